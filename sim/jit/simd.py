"""Vectors of real numbers, worked on whole. The order of every sum is fixed, so results never depend on the threads."""

from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from sim.jit.bits import Bits
from sim.jit.lowering import RecordType
from sim.jit.lowering_bits import BITS, WORD
from sim.jit.records import Array, Record, Single

LANES = 32

_INT, _REAL = ir.IntType(32), ir.FloatType()
_VECTOR = ir.VectorType(_REAL, LANES)


class Vector(Record):
    at: Annotated[Array[Single], LANES]


def as_array(vectors: Any) -> NDArray[np.float32]:
    """A view of a record or an array that holds only vectors, with a row for each. Not for compiled code."""
    return np.frombuffer(vectors, np.float32).reshape(-1, LANES)


def add_scaled(target: Vector, source: Vector, factor: float) -> None:
    as_array(target)[:] += as_array(source) * np.float32(factor)


def dot(one: Vector, other: Vector) -> float:
    return float(np.vdot(as_array(one), as_array(other)))


def where_positive(target: Vector, source: Vector, gate: Vector) -> None:
    """The source where the gate is above 0, and 0 elsewhere: a ReLU, or its gradient."""
    as_array(target)[:] = np.where(as_array(gate) > 0, as_array(source), 0)


def firing(vector: Vector) -> Bits:
    """The lanes that are above 0."""
    return Bits.of(map(int, np.flatnonzero(as_array(vector) > 0)))


type_callable(firing)(lambda context: lambda vector: BITS)
type_callable(add_scaled)(lambda context: lambda target, source, factor: types.none(target, source, types.float64))
type_callable(dot)(lambda context: lambda one, other: types.float64)
type_callable(where_positive)(lambda context: lambda target, source, gate: types.none)


def repeated(builder: Any, value: Any, times: int) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, times)(ir.Undefined), value, _INT(0))
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, times)(None))


def _load(builder: Any, address: Any) -> Any:
    return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)


def _store(context: Any, builder: Any, vector: Any, address: Any) -> Any:
    builder.store(vector, builder.bitcast(address, _VECTOR.as_pointer()), align=4)
    return context.get_dummy_value()


@lower_builtin(add_scaled, RecordType, RecordType, types.float64)
def _add_scaled(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, source, factor = args
    kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f32")
    factors = repeated(builder, builder.fptrunc(factor, _REAL), LANES)
    total = builder.call(fused, [_load(builder, source), factors, _load(builder, target)])
    return _store(context, builder, total, target)


@lower_builtin(dot, RecordType, RecordType)
def _dot(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    sums = builder.fmul(_load(builder, args[0]), _load(builder, args[1]))
    while half := sums.type.count // 2:
        halves = (ir.VectorType(_INT, half)(list(range(start, start + half))) for start in (0, half))
        sums = builder.fadd(*(builder.shuffle_vector(sums, sums, lanes) for lanes in halves))
    return builder.fpext(builder.extract_element(sums, _INT(0)), ir.DoubleType())


@lower_builtin(where_positive, RecordType, RecordType, RecordType)
def _where_positive(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, source, gate = args
    open_lanes = builder.fcmp_ordered(">", _load(builder, gate), _VECTOR(None))
    return _store(context, builder, builder.select(open_lanes, _load(builder, source), _VECTOR(None)), target)


@lower_builtin(firing, RecordType)
def _firing(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    above = builder.fcmp_ordered(">", _load(builder, args[0]), _VECTOR(None))
    return builder.zext(builder.bitcast(above, ir.IntType(LANES)), WORD)
