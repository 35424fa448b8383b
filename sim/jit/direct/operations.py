"""Typed values, and what numba does with them."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing import fold_arguments

from sim.jit.direct.source import Unsupported

_typing = cpu_target.typing_context


class Value(NamedTuple):
    type: Any  # numba's
    ir: Any


def unified(one: Any, other: Any) -> Any:
    if (both := _typing.unify_pairs(one, other)) is None:
        raise Unsupported(f"{one} or {other}")
    return both


@functools.cache
def _resolved(function: Any, given: tuple[Any, ...], named: tuple[tuple[str, Any], ...]) -> tuple[Any, Any]:
    callee = _typing.resolve_value_type(function)
    if (signature := _typing.resolve_function_type(callee, given, dict(named))) is None:
        raise Unsupported(f"{function}{given}")
    return callee, signature


class Operations:
    """Emitted where the builder stands."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def constant(self, value: Any) -> Value:
        kind = _typing.resolve_value_type(value)
        return Value(kind, self.context.get_constant_generic(self.builder, kind, value))

    def cast(self, value: Value, kind: Any) -> Any:
        return value.ir if value.type == kind else self.context.cast(self.builder, value.ir, value.type, kind)

    def call(self, function: Any, *given: Value, **named: Value) -> Value:
        names = tuple((name, value.type) for name, value in named.items())
        callee, signature = _resolved(function, tuple(value.type for value in given), names)
        arguments = self._bound(signature.pysig, given, named) if signature.pysig else given
        emit = getattr(callee, "emit", None)
        cast = [self.cast(value, kind) for value, kind in zip(arguments, signature.args, strict=True)]
        if emit:
            return Value(signature.return_type, emit(self.context, self.builder, signature, cast))
        return Value(signature.return_type, self.context.get_function(callee, signature)(self.builder, cast))

    def truth(self, value: Value) -> Any:
        return value.ir if value.type == types.boolean else self.call(bool, value).ir

    def field(self, record: Value, name: str) -> Value:
        if (kind := _typing.resolve_getattr(record.type, name)) is None:
            raise Unsupported(f"{record.type}.{name}")
        read = self.context.get_getattr(record.type, name)
        return Value(kind, read(self.context, self.builder, record.type, record.ir, name))

    def set_field(self, record: Value, name: str, value: Value) -> None:
        if (signature := _typing.resolve_setattr(record.type, name, value.type)) is None:
            raise Unsupported(f"{record.type}.{name} = {value.type}")
        self.context.get_setattr(name, signature)(self.builder, (record.ir, self.cast(value, signature.args[1])))

    def looked_up(self, table: Sequence[int], index: Value) -> Value:
        builder, cells = self.builder, ir.ArrayType(ir.IntType(64), len(table))(list(table))
        array = cgutils.global_constant(builder, builder.module.get_unique_name("table"), cells)
        return Value(types.int64, builder.load(cgutils.gep_inbounds(builder, array, 0, self.cast(index, types.int64))))

    def packed(self, members: Sequence[Value]) -> Value:
        kind = types.BaseTuple.from_types([member.type for member in members])
        return Value(kind, self.context.make_tuple(self.builder, kind, [member.ir for member in members]))

    def unpacked(self, whole: Value) -> list[Value]:
        if not isinstance(whole.type, types.BaseTuple):
            raise Unsupported(f"unpacking {whole.type}")
        return list(map(Value, whole.type, cgutils.unpack_tuple(self.builder, whole.ir, len(whole.type))))

    def _bound(self, parameters: Any, given: Sequence[Value], named: Mapping[str, Value]) -> Sequence[Value]:
        bound: Sequence[Value] = fold_arguments(
            parameters,
            given,
            named,
            lambda index, parameter, value: value,
            lambda index, parameter, default: self.constant(default),
            lambda index, parameter, values: self.packed(values),
        )
        return bound
