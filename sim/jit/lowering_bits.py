"""`Bits` as a numba type: one 128-bit integer."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_constant
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from sim.jit.bits import NONE, WIDTH, Bits, first, only

WORD, _LONG = ir.IntType(WIDTH), ir.IntType(64)


class _BitsType(types.IterableType):
    @property
    def iterator_type(self) -> Any:
        return _MEMBERS


class _MembersType(types.SimpleIteratorType):
    """Points to the members still to come."""


BITS = _BitsType("Bits")
_MEMBERS = _MembersType("members of Bits", types.int64)

register_model(_BitsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))
register_model(_MembersType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.ArrayType(_LONG, 3).as_pointer())
)
typeof_impl.register(Bits)(lambda bits, context: BITS)
lower_constant(_BitsType)(lambda context, builder, kind, bits: WORD(bits.word))


def _define(functions: tuple[Any, ...], signature: Any, emit: Callable[..., Any]) -> None:
    def match(*args: Any) -> Any:
        plain = tuple(types.int64 if isinstance(arg, types.Integer) else arg for arg in args)
        return signature if plain == signature.args else None

    typer = (lambda a: match(a)) if len(signature.args) == 1 else (lambda a, b: match(a, b))
    for function in functions:
        type_callable(function)(lambda context: typer)
        lower_builtin(function, *signature.args)(lambda context, builder, _, args: emit(builder, *args))


def _any(builder: Any, bits: Any) -> Any:
    return builder.icmp_unsigned("!=", bits, WORD(0))


def _only(builder: Any, member: Any) -> Any:
    fits = builder.icmp_unsigned("<", member, _LONG(WIDTH))
    return builder.select(fits, builder.shl(WORD(1), builder.zext(member, WORD)), WORD(0))


def _halves(builder: Any, bits: Any) -> tuple[Any, Any]:
    return builder.trunc(bits, _LONG), builder.trunc(builder.lshr(bits, WORD(64)), _LONG)


def _contains(builder: Any, bits: Any, member: Any) -> Any:
    low, high = _halves(builder, bits)
    half = builder.select(builder.icmp_unsigned("<", member, _LONG(WIDTH)), high, _LONG(0))
    half = builder.select(builder.icmp_unsigned("<", member, _LONG(64)), low, half)
    return builder.trunc(builder.lshr(half, builder.and_(member, _LONG(63))), ir.IntType(1))


def _lowest(builder: Any, bits: Any) -> Any:
    return builder.trunc(builder.cttz(bits, cgutils.false_bit), _LONG)


_define((operator.and_, operator.iand), BITS(BITS, BITS), lambda builder, a, b: builder.and_(a, b))
_define((operator.or_, operator.ior), BITS(BITS, BITS), lambda builder, a, b: builder.or_(a, b))
_define((operator.sub, operator.isub), BITS(BITS, BITS), lambda builder, a, b: builder.and_(a, builder.not_(b)))
_define((operator.eq,), types.boolean(BITS, BITS), lambda builder, a, b: builder.icmp_unsigned("==", a, b))
_define((operator.ne,), types.boolean(BITS, BITS), lambda builder, a, b: builder.icmp_unsigned("!=", a, b))
_define((bool, operator.truth), types.boolean(BITS), _any)
_define((operator.not_,), types.boolean(BITS), lambda builder, bits: builder.not_(_any(builder, bits)))
_define((len,), types.int64(BITS), lambda builder, bits: builder.trunc(builder.ctpop(bits), _LONG))
_define((only,), BITS(types.int64), _only)
_define(
    (first,),
    types.int64(BITS),
    lambda builder, bits: builder.select(_any(builder, bits), _lowest(builder, bits), _LONG(NONE)),
)
_define((operator.contains,), types.boolean(BITS, types.int64), _contains)


def _has_more(builder: Any, cell: Any) -> Any:
    """The cell holds what is left of one half, the other half, and the number at which the first starts."""
    rest, later, base = (cgutils.gep_inbounds(builder, cell, 0, index) for index in range(3))
    with builder.if_then(cgutils.is_null(builder, builder.load(rest))):
        builder.store(builder.load(later), rest)
        builder.store(_LONG(0), later)
        builder.store(_LONG(64), base)
    return cgutils.is_not_null(builder, builder.load(rest))


def _take(builder: Any, cell: Any) -> Any:
    rest = builder.load(address := cgutils.gep_inbounds(builder, cell, 0, 0))
    builder.store(builder.and_(rest, builder.sub(rest, _LONG(1))), address)
    return builder.add(builder.cttz(rest, cgutils.true_bit), builder.load(cgutils.gep_inbounds(builder, cell, 0, 2)))


def _iterator(builder: Any, bits: Any) -> Any:
    """One half at a time, as most scenarios leave the high one empty."""
    return cgutils.alloca_once_value(builder, cgutils.pack_array(builder, (*_halves(builder, bits), _LONG(0))))


def members_of(builder: Any, bits: Any) -> tuple[Callable[[], Any], Callable[[], Any]]:
    """How to ask whether there is another member, and how to take it."""
    cell = _iterator(builder, bits)
    return lambda: _has_more(builder, cell), lambda: _take(builder, cell)


lower_builtin("getiter", _BitsType)(lambda context, builder, signature, args: _iterator(builder, args[0]))


@lower_builtin("iternext", _MembersType)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    result.set_valid(more := _has_more(builder, args[0]))
    with builder.if_then(more):
        result.yield_(_take(builder, args[0]))
