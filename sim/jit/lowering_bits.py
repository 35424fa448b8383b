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
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.ArrayType(_LONG, 2).as_pointer())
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


@lower_builtin("getiter", _BitsType)
def _members(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.alloca_once_value(builder, cgutils.pack_array(builder, _halves(builder, args[0])))


@lower_builtin("iternext", _MembersType)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    """One half at a time, as most scenarios leave the high one empty."""
    done = builder.append_basic_block()
    for half in range(2):
        cell = cgutils.gep_inbounds(builder, args[0], 0, half)
        rest = builder.load(cell)
        with builder.if_then(cgutils.is_true(builder, rest), likely=False if half else None):
            result.set_valid(True)
            result.yield_(builder.add(builder.cttz(rest, cgutils.true_bit), _LONG(64 * half)))
            builder.store(builder.and_(rest, builder.sub(rest, _LONG(1))), cell)
            builder.branch(done)
    result.set_exhausted()
    builder.branch(done)
    builder.position_at_end(done)
