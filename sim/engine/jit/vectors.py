"""Arithmetic on whole arrays of floats. Left to itself, numba unrolls a short loop and works on one at a time."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from sim.engine.jit.lowering import ArrayType


def add_scaled(target: Any, source: Any, factor: float) -> None:
    """`target += factor * source`, for two arrays of one length."""
    for index, number in enumerate(source):
        target[index] += factor * number


@type_callable(add_scaled)
def _type(context: Any) -> Any:
    def typer(target: Any, source: Any, factor: Any) -> Any:
        return types.none(target, source, types.float64) if isinstance(target, ArrayType) and target == source else None

    return typer


@lower_builtin(add_scaled, ArrayType, ArrayType, types.float64)
def _lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    length, lane = signature.args[0].storage._length_, ir.IntType(32)
    vector = ir.VectorType(ir.DoubleType(), length)
    target, source = (builder.bitcast(array, vector.as_pointer()) for array in args[:2])
    factors = builder.insert_element(vector(ir.Undefined), args[2], lane(0))
    factors = builder.shuffle_vector(factors, factors, ir.VectorType(lane, length)(None))
    total = builder.fadd(builder.load(target, align=8), builder.fmul(factors, builder.load(source, align=8)))
    builder.store(total, target, align=8)
    return context.get_dummy_value()
