"""The SplitMix64 hash, which needs 64-bit arithmetic that wraps."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

_GOLDEN, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_MASK = (1 << 64) - 1


def signed(number: int) -> int:
    """The low 64 bits, as compiled code would hold them."""
    return (number + (1 << 63) & _MASK) - (1 << 63)


def mix(key: int, count: int) -> int:
    """The `count`th number of the stream `key`: any signed 64-bit integer."""
    z = key + (count + 1) * _GOLDEN & _MASK
    z = (z ^ z >> 30) * _FIRST & _MASK
    z = (z ^ z >> 27) * _SECOND & _MASK
    return signed(z ^ z >> 31)


type_callable(mix)(lambda context: lambda key, count: types.int64(types.int64, types.int64))


@lower_builtin(mix, types.int64, types.int64)
def _mix(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (key, count), word = args, ir.IntType(64)
    z = builder.add(key, builder.mul(builder.add(count, word(1)), word(signed(_GOLDEN))))
    for shift, factor in ((30, _FIRST), (27, _SECOND)):
        z = builder.mul(builder.xor(z, builder.lshr(z, word(shift))), word(signed(factor)))
    return builder.xor(z, builder.lshr(z, word(31)))
