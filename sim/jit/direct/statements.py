"""Statements, and the function that they make up."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from sim.jit.direct.expressions import OPERATORS, Expressions
from sim.jit.direct.operations import Value, unified
from sim.jit.direct.source import Unsupported, definition
from sim.jit.lowering_bits import BITS, members_of

_LONG = ir.IntType(64)


class Widened(Exception):
    """A variable needs a wider type than it was given, as after `total = 0`. Lower the function again."""


class Body(Expressions):
    def __init__(
        self, context: Any, target: Any, function: Any, signature: Any, widths: dict[str, Any], may_raise: bool
    ) -> None:
        """`target` is the empty LLVM function. `widths` keeps the variables' types from one try to the next."""
        super().__init__(context, ir.IRBuilder(target.append_basic_block()), function)
        self._result, self._widths, self._returns = signature.return_type, widths, 0
        self._may_raise = may_raise
        self._loops: list[tuple[Any, Any]] = []  # where `continue` and `break` go
        given = context.call_conv.decode_arguments(self.builder, signature.args, target)
        for name, kind, argument in zip(function.__code__.co_varnames, signature.args, given, strict=False):
            self._store(name, Value(kind, argument))

    def lower(self) -> bool:
        """Whether the function can raise an exception."""
        self._run(definition(self.function).body)
        if self._result == types.none:
            self._return(self.constant(None))
        self.builder.unreachable()
        blocks = self.builder.function.blocks
        return sum(isinstance(block.terminator, ir.Ret) for block in blocks) > self._returns

    def _run(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            match statement:
                case ast.Pass() | ast.Expr(ast.Constant()):
                    pass
                case ast.Expr(value):
                    self.value(value)
                case ast.Assign(targets, value):
                    assigned = self.value(value)
                    for target in targets:
                        self._assign(target, assigned)
                case ast.AugAssign(target, sign, value) if type(sign) in OPERATORS:
                    read, write = self._place(target)
                    write(self.call(OPERATORS[type(sign)], read(), self.value(value)))
                case ast.Return(value):
                    self._return(self.value(value) if value else self.constant(None))
                case ast.If():
                    self._if(statement)
                case ast.While(test, body, []):
                    self._while(test, body)
                case ast.For(target, members, body, []):
                    self._for(target, members, body)
                case ast.Continue() | ast.Break():
                    self._jump(self._loops[-1][isinstance(statement, ast.Break)], self.builder.append_basic_block())
                case _:
                    raise Unsupported(ast.unparse(statement))

    def _store(self, name: str, value: Value) -> None:
        kind = self._widths[name] = unified(self._widths.get(name, value.type), value.type)
        if name not in self.variables:
            self.variables[name] = Value(kind, cgutils.alloca_once(self.builder, self.context.get_value_type(kind)))
        elif self.variables[name].type != kind:
            raise Widened
        self.builder.store(self.cast(value, kind), self.variables[name].ir)

    def _place(self, node: ast.expr) -> tuple[Callable[[], Value], Callable[[Value], object]]:
        """How to read it, and how to write it."""
        match node:
            case ast.Name(name):
                return lambda: self.value(node), lambda value: self._store(name, value)
            case ast.Attribute(owner, name):
                record = self.value(owner)
                return lambda: self.field(record, name), lambda value: self.set_field(record, name, value)
            case ast.Subscript(owner, index):
                at = self.value(owner), self.value(index)
                return lambda: self.call(operator.getitem, *at), lambda value: self.call(operator.setitem, *at, value)
        raise Unsupported(ast.unparse(node))

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Tuple):
            for member, part in zip(target.elts, self.unpacked(value), strict=True):
                self._assign(member, part)
        elif not (isinstance(target, ast.Name) and target.id == "_"):
            self._place(target)[1](value)

    def _return(self, value: Value) -> None:
        result = self.cast(value, self._result)
        if self._may_raise:
            result = self.context.get_return_value(self.builder, self._result, result)
            self.context.call_conv.return_value(self.builder, result)
        else:
            self.builder.ret(result)
        self._returns += 1
        self.builder.position_at_end(self.builder.append_basic_block())

    def _jump(self, to: Any, then: Any) -> None:
        self.builder.branch(to)
        self.builder.position_at_end(then)

    def _blocks(self, count: int) -> list[Any]:
        return [self.builder.append_basic_block() for _ in range(count)]

    def _if(self, statement: ast.If) -> None:
        yes, no, end = self._blocks(3)
        self.branch(statement.test, yes, no)
        self.builder.position_at_end(yes)
        self._run(statement.body)
        self._jump(end, no)
        self._run(statement.orelse)
        self._jump(end, end)

    def _repeat(self, body: Sequence[ast.stmt], head: Any, end: Any) -> None:
        self._loops.append((head, end))
        self._run(body)
        self._loops.pop()
        self._jump(head, end)

    def _while(self, test: ast.expr, body: Sequence[ast.stmt]) -> None:
        head, inside, end = self._blocks(3)
        self._jump(head, head)
        self.branch(test, inside, end)
        self.builder.position_at_end(inside)
        self._repeat(body, head, end)

    def _for(self, target: ast.expr, members: ast.expr, body: Sequence[ast.stmt]) -> None:
        has_more, take = self._iterator(members)
        head, inside, end = self._blocks(3)
        self._jump(head, head)
        self.fork(has_more(), inside, end, members)
        self.builder.position_at_end(inside)
        self._assign(target, Value(types.int64, take()))
        self._repeat(body, head, end)

    def _iterator(self, node: ast.expr) -> tuple[Callable[[], Any], Callable[[], Any]]:
        """Over a range or over Bits: how to ask whether there is another number, and how to take it."""
        if isinstance(node, ast.Call) and self.known(node.func) is range:
            return self._range(node.args)
        if (members := self.value(node)).type != BITS:
            raise Unsupported(f"a loop over {members.type}")
        return members_of(self.builder, members.ir)

    def _range(self, arguments: Sequence[ast.expr]) -> tuple[Callable[[], Any], Callable[[], Any]]:
        builder, bounds = self.builder, [self.value(argument) for argument in arguments[:2]]
        step = ast.unparse(arguments[2]) if arguments[2:] else "1"
        if step not in ("1", "-1") or not all(isinstance(bound.type, types.Integer) for bound in bounds):
            raise Unsupported("a range of this kind")
        *_, start, stop = _LONG(0), *(self.cast(bound, types.int64) for bound in bounds)
        cell = cgutils.alloca_once_value(builder, start)

        def take() -> Any:
            builder.store(builder.add(number := builder.load(cell), _LONG(int(step)), flags=["nsw"]), cell)
            return number

        return lambda: builder.icmp_signed("<" if step == "1" else ">", builder.load(cell), stop), take
