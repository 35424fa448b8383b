"""A pot: a handful of dice, with the free rerolls that come with them."""

from __future__ import annotations

from dataclasses import dataclass

COLOURS = "YOR"  # weakest first; every triple in this package is in this order

Triple = tuple[int, int, int]
Faces = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]

STANDARD_FACES: Faces = ((0, 0, 0, 1, 1, 2), (0, 0, 1, 1, 2, 2), (0, 1, 1, 2, 2, 3))


@dataclass(frozen=True)
class Pot:
    """How many dice of each colour, and how many arrows (free rerolls) of each colour."""

    dice: Triple = (0, 0, 0)
    arrows: Triple = (0, 0, 0)
