"""The SplitMix64 hash, which needs 64-bit arithmetic that wraps."""

from typing import Any

import numpy as np
from numba.extending import overload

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


@overload(mix)
def _compiled_mix(key: Any, count: Any) -> Any:
    word = np.uint64
    golden, first, second = word(_GOLDEN), word(_FIRST), word(_SECOND)

    def compiled(key: Any, count: Any) -> Any:
        z = word(key) + word(count + 1) * golden
        z = (z ^ z >> word(30)) * first
        z = (z ^ z >> word(27)) * second
        return np.int64(z ^ z >> word(31))

    return compiled
