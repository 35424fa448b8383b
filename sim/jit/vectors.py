"""Arrays of small integers, worked on whole: quick, small in the cache, and the same on every machine."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from sim.jit.lowering import ArrayType
from sim.jit.simd import repeated

FRACTION_BITS = 10
ONE = 1 << FRACTION_BITS  # of an input, a weight or an output; a bias is in ONE * ONE
LARGEST = 2**15 - 1

_SHORT, _INT, _LONG = map(ir.IntType, (16, 32, 64))


def apply_layer(weights: Any, biases: Any, inputs: Any, outputs: Any, least: int) -> None:
    """Of a neural network. No output is below `least`.

    The weights are by pair of inputs, then output, then the input within its pair.
    It is quick only where the number of outputs is a power of two.
    """
    pairs = np.frombuffer(inputs, np.int16).reshape(-1, 2).astype(np.int32)
    sums = np.einsum("pi,poi->o", pairs, np.frombuffer(weights, np.int16).reshape(len(pairs), -1, 2))
    np.frombuffer(outputs, np.int16)[:] = ((sums + np.frombuffer(biases, np.int32)) >> FRACTION_BITS).clip(
        least, LARGEST
    )


@type_callable(apply_layer)
def _type(context: Any) -> Any:
    return lambda weights, biases, inputs, outputs, least: types.none(weights, biases, inputs, outputs, types.int64)


@lower_builtin(apply_layer, ArrayType, ArrayType, ArrayType, ArrayType, types.int64)
def _lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """In the form for which processors have an instruction: products of 16 bits, added in pairs."""
    weights, biases, inputs, outputs, least = args
    pairs, width = signature.args[2].storage._length_ // 2, signature.args[3].storage._length_
    row, wide, sums = ir.VectorType(_SHORT, 2 * width), ir.VectorType(_INT, 2 * width), ir.VectorType(_INT, width)

    def load(array: Any, kind: Any, index: Any) -> Any:
        size = context.get_abi_sizeof(kind) if kind is _INT else kind.count * kind.element.width // 8
        address = builder.gep(array, [builder.mul(index, _LONG(size))])
        return builder.load(builder.bitcast(address, kind.as_pointer()), align=2)

    total = cgutils.alloca_once_value(builder, load(biases, sums, _LONG(0)))
    with cgutils.for_range(builder, _LONG(pairs)) as loop:
        pair = builder.bitcast(repeated(builder, load(inputs, _INT, loop.index), width), row)
        products = builder.mul(builder.sext(pair, wide), builder.sext(load(weights, row, loop.index), wide))
        halves = (builder.shuffle_vector(products, products, sums(list(range(at, 2 * width, 2)))) for at in (0, 1))
        builder.store(builder.add(builder.load(total), builder.add(*halves)), total)
    result = builder.ashr(builder.load(total), repeated(builder, _INT(FRACTION_BITS), width))
    for beyond, bound in (("<", builder.trunc(least, _INT)), (">", _INT(LARGEST))):
        bounds = repeated(builder, bound, width)
        result = builder.select(builder.icmp_signed(beyond, result, bounds), bounds, result)
    result = builder.trunc(result, ir.VectorType(_SHORT, width))
    builder.store(result, builder.bitcast(outputs, result.type.as_pointer()), align=2)
    return context.get_dummy_value()


def lower_to_sum(least: Any, others: Any, more: int) -> None:
    """For arrays of bytes: keep in each place the lesser of what it holds, and of the other's plus `more`."""
    kept = np.frombuffer(least, np.uint8)
    np.minimum(kept, np.frombuffer(others, np.uint8) + np.uint8(more), out=kept)


type_callable(lower_to_sum)(lambda context: lambda least, others, more: types.none(least, others, types.int64))


@lower_builtin(lower_to_sum, ArrayType, ArrayType, types.int64)
def _lower_to_sum(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = ir.VectorType(ir.IntType(8), signature.args[0].storage._length_)
    least, others = (builder.bitcast(array, row.as_pointer()) for array in args[:2])
    kept = builder.load(least, align=1)
    sums = builder.add(builder.load(others, align=1), repeated(builder, builder.trunc(args[2], row.element), row.count))
    builder.store(builder.select(builder.icmp_unsigned("<", sums, kept), sums, kept), least, align=1)
    return context.get_dummy_value()
