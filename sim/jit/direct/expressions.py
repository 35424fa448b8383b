"""Expressions, as values and as conditions."""

from __future__ import annotations

import ast
import builtins
import enum
import operator
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from numba import types

from sim.jit.branches import Branches
from sim.jit.direct.operations import Operations, Value, unified
from sim.jit.direct.source import Unsupported
from sim.jit.lowering import BOUNDS_CHECKS

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_NUMBERS = (types.int64, types.float64)
_VARIABLE = object()


def _is_a_table(constant: Any) -> bool:
    """One that is read as an array is, with no check that could raise."""
    return isinstance(constant, tuple) and all(type(member) is int for member in constant) and not BOUNDS_CHECKS


class Expressions(Operations):
    def __init__(self, context: Any, builder: Any, function: Any) -> None:
        super().__init__(context, builder)
        self.function = function
        self.variables: dict[str, Value] = {}  # each with its address
        self._branches = Branches(f"{function.__module__}.{function.__qualname__}", builder)

    def value(self, node: ast.expr) -> Value:
        if (known := self.known(node)) is not _VARIABLE:
            return self.constant(known)
        match node:
            case ast.Name(name) if name in self.variables:
                return Value(self.variables[name].type, self.builder.load(self.variables[name].ir))
            case ast.Attribute(record, name):
                return self.field(self.value(record), name)
            case ast.Subscript(whole, index) if _is_a_table(table := self.known(whole)):
                return self.looked_up(table, self.value(index))
            case ast.Subscript(whole, index):
                return self._item(self.value(whole), index)
            case ast.BinOp(left, ast.Pow(), ast.Constant(int(2))):
                return self.call(operator.mul, *[self.value(left)] * 2)
            case ast.Call(function, given, named):
                return self._call(self.known(function), [*map(self.value, given)], named)
            case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
                return self.call(OPERATORS[type(sign)], self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return Value(types.boolean, self.builder.not_(self.truth(self.value(operand))))
            case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
                return self.call(OPERATORS[type(sign)], self.value(operand))
            case ast.Compare():
                return self._comparison(node)
            case ast.BoolOp():
                return self._and_or(node)
            case ast.IfExp():
                return self._either(node)
            case ast.Tuple(members):
                return self.packed([*map(self.value, members)])
        raise Unsupported(ast.unparse(node))

    def known(self, node: ast.expr) -> Any:
        """The value of a literal or a global, or of a name within a module or a set of codes."""
        match node:
            case ast.Constant(literal):
                return literal
            case ast.Name(name) if name not in self.function.__code__.co_varnames:
                return self.function.__globals__.get(name, getattr(builtins, name, _VARIABLE))
            case ast.Attribute(owner, name) if isinstance(holder := self.known(owner), ModuleType | enum.EnumType):
                return getattr(holder, name, _VARIABLE)
        return _VARIABLE

    def branch(self, node: ast.expr, yes: Any, no: Any) -> None:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.branch(operand, no, yes)
            case ast.BoolOp(sign, [*others, last]):
                for operand in others:
                    onward = self.builder.append_basic_block()
                    self.branch(operand, *((onward, no) if isinstance(sign, ast.And) else (yes, onward)))
                    self.builder.position_at_end(onward)
                self.branch(last, yes, no)
            case _:
                self.fork(self.truth(self.value(node)), yes, no, node)

    def fork(self, condition: Any, yes: Any, no: Any, node: ast.expr) -> None:
        self._branches.weigh(self.builder.cbranch(condition, yes, no), self.function.__code__.co_filename, node.lineno)

    def _item(self, whole: Value, index: ast.expr) -> Value:
        if isinstance(whole.type, types.BaseTuple) and isinstance(place := self.known(index), int):
            return self.unpacked(whole)[place]
        return self.call(operator.getitem, whole, self.value(index))

    def _call(self, function: Any, given: list[Value], named: Sequence[ast.keyword]) -> Value:
        if function is _VARIABLE:
            raise Unsupported("a call of a variable")
        if function in (int, float) and len(given) == 1 and given[0].type in (types.boolean, *_NUMBERS):
            kind = _NUMBERS[function is float]  # numba's is a call that may raise, as could then every caller
            return Value(kind, self.cast(given[0], kind))
        if function in (min, max) and len(given) > 1 and all(value.type in _NUMBERS for value in given):
            return self._extreme(operator.lt if function is min else operator.gt, given)
        return self.call(function, *given, **{str(each.arg): self.value(each.value) for each in named})

    def _extreme(self, beats: Any, values: Sequence[Value]) -> Value:
        """numba's is a function of its own, which LLVM would have to inline hundreds of times."""
        best, *others = values
        for other in others:
            kind, better = unified(best.type, other.type), self.call(beats, other, best).ir
            best = Value(kind, self.builder.select(better, self.cast(other, kind), self.cast(best, kind)))
        return best

    def _comparison(self, node: ast.Compare) -> Value:
        left, arms = self.value(node.left), list[tuple[Value, Any]]()
        for sign, operand in zip(node.ops, node.comparators, strict=True):
            if arms:
                self.fork(arms[-1][0].ir, onward := self.builder.append_basic_block(), self._arm(arms), operand)
                self.builder.position_at_end(onward)
            right = self.value(operand)
            arms.append((Value(types.boolean, self._compared(sign, left, right)), self.builder.block))
            left = right
        return self._joined(arms) if arms[1:] else arms[0][0]

    def _compared(self, sign: ast.cmpop, left: Value, right: Value) -> Any:
        if type(sign) in OPERATORS:
            return self.call(OPERATORS[type(sign)], left, right).ir
        if not isinstance(sign, ast.In | ast.NotIn):
            raise Unsupported(type(sign).__name__)
        if isinstance(right.type, types.BaseTuple):
            found = self.constant(False).ir
            for member in self.unpacked(right):
                found = self.builder.or_(found, self.call(operator.eq, left, member).ir)
        else:
            found = self.call(operator.contains, right, left).ir
        return found if isinstance(sign, ast.In) else self.builder.not_(found)

    def _and_or(self, node: ast.BoolOp) -> Value:
        arms: list[tuple[Value, Any]] = []
        for operand in node.values[:-1]:
            arms.append((self.value(operand), None))
            onward, settled = self.builder.append_basic_block(), self._arm(arms)
            targets = (onward, settled) if isinstance(node.op, ast.And) else (settled, onward)
            self.fork(self.truth(arms[-1][0]), *targets, operand)
            self.builder.position_at_end(onward)
        return self._joined([*arms, (self.value(node.values[-1]), self.builder.block)])

    def _either(self, node: ast.IfExp) -> Value:
        blocks, arms = (self.builder.append_basic_block(), self.builder.append_basic_block()), []
        self.branch(node.test, *blocks)
        for block, operand in zip(blocks, (node.body, node.orelse), strict=True):
            self.builder.position_at_end(block)
            arms.append((self.value(operand), self.builder.block))
        return self._joined(arms)

    def _arm(self, arms: list[tuple[Value, Any]]) -> Any:
        """A block of its own for the last arm, whose value may need a cast."""
        arms[-1] = (arms[-1][0], self.builder.append_basic_block())
        return arms[-1][1]

    def _joined(self, arms: Sequence[tuple[Value, Any]]) -> Value:
        """Each arm is a value, and the unfinished block in which it stands."""
        kind, end, incoming = arms[0][0].type, self.builder.append_basic_block(), []
        for value, _ in arms:
            kind = unified(kind, value.type)
        for value, block in arms:
            self.builder.position_at_end(block)
            incoming.append((self.cast(value, kind), self.builder.block))
            self.builder.branch(end)
        self.builder.position_at_end(end)
        joined = self.builder.phi(incoming[0][0].type)
        for pair in incoming:
            joined.add_incoming(*pair)
        return Value(kind, joined)
