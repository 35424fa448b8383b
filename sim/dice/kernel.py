"""Dice in bulk. Importing this loads numba."""

import numba
import numpy as np
from numpy.typing import NDArray

_U = np.uint64
_DIGITS = 4  # dice from one fraction of 32 bits: no outcome is off by more than 3 parts in ten million
_BLOCK = 4096  # rolls that stay in the cache while every die is added to them


def _add_dice(totals: NDArray[np.int16], dice: NDArray[np.uint64], keys: NDArray[np.uint64]) -> None:
    """Each die is six faces of four bits. A roll's sides are the leading digits, in base 6, of a random fraction.

    Each of splitmix64's draws from a key makes two fractions. No draw depends on the one before, so the
    inner loops compile to vector instructions.
    """
    draws = np.empty(_BLOCK // 2, np.uint64)
    fractions = draws.view(np.uint32)
    for start in range(0, totals.size, _BLOCK):
        block = totals[start : start + _BLOCK]
        for die in range(dice.size):
            faces, key = np.uint32(dice[die]), keys[die]
            for at in range(0 if die % _DIGITS else (block.size + 1) // 2):
                bits = key + _U(start + at) * _U(0x9E3779B97F4A7C15)
                bits = (bits ^ (bits >> _U(30))) * _U(0xBF58476D1CE4E5B9)
                bits = (bits ^ (bits >> _U(27))) * _U(0x94D049BB133111EB)
                draws[at] = bits ^ (bits >> _U(31))
            for at in range(block.size):
                scaled = _U(fractions[at]) * _U(6)
                fractions[at] = np.uint32(scaled & _U(0xFFFFFFFF))
                block[at] += np.int16(np.uint32(faces >> np.uint32(scaled >> _U(32) << _U(2))) & np.uint32(15))


try:
    _compiled = numba.njit(nogil=True, cache=True)(_add_dice)
except RuntimeError:  # nowhere to write the cache
    _compiled = numba.njit(nogil=True)(_add_dice)


def roll_dice(dice: list[tuple[int, ...]], count: int, random: np.random.Generator) -> NDArray[np.int16]:
    """The totals of `count` rolls of these dice, each given by its six faces."""
    packed = np.array([sum(face << 4 * side for side, face in enumerate(die)) for die in dice], dtype=np.uint64)
    totals = np.zeros(count, np.int16)
    with np.errstate(over="ignore"):  # matters only when numba is switched off
        _compiled(totals, packed, random.bit_generator.random_raw(len(dice)))
    return totals
