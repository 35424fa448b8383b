"""A pot: a handful of dice, with the free rerolls that come with them."""

from __future__ import annotations

from dataclasses import dataclass

COLOURS = "YOR"  # weakest first; every triple in this package is in this order
COLOUR_NAMES = ("yellow", "orange", "red")
SIDES = 6
HIGHEST_FACE = 9

Triple = tuple[int, int, int]
Faces = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]

STANDARD_FACES: Faces = ((0, 0, 0, 1, 1, 2), (0, 0, 1, 1, 2, 2), (0, 1, 1, 2, 2, 3))


@dataclass(frozen=True)
class Pot:
    """How many dice of each colour, and how many arrows (free rerolls) of each colour."""

    dice: Triple = (0, 0, 0)
    arrows: Triple = (0, 0, 0)

    def __post_init__(self) -> None:
        if not all(0 <= arrows <= dice for dice, arrows in zip(self.dice, self.arrows, strict=True)):
            raise ValueError(f"each arrow comes with a die of its colour: {self.dice=}, {self.arrows=}")

    @property
    def size(self) -> int:
        """The number of dice."""
        return sum(self.dice)

    def without_arrows(self) -> Pot:
        return Pot(self.dice)

    def __add__(self, other: Pot) -> Pot:
        return Pot(_sum(self.dice, other.dice), _sum(self.arrows, other.arrows))

    def __mul__(self, times: int) -> Pot:
        return Pot(_scaled(self.dice, times), _scaled(self.arrows, times))

    __rmul__ = __mul__

    def __str__(self) -> str:
        """The canonical spelling: strongest colour first, plain dice before those with arrows. No dice is `0`."""
        terms = []
        for letter, dice, arrows in reversed(list(zip(COLOURS, self.dice, self.arrows, strict=True))):
            if dice > arrows:
                terms.append(f"{dice - arrows}{letter}")
            if arrows:
                terms.append(f"{arrows}{letter}~")
        return "+".join(terms) or "0"


def dice_of(colour: int, count: int = 1, *, arrows: bool = False) -> Pot:
    """A pot of one colour, given as an index into `COLOURS`."""
    dice = _scaled((int(colour == 0), int(colour == 1), int(colour == 2)), count)
    return Pot(dice, dice if arrows else (0, 0, 0))


def _sum(left: Triple, right: Triple) -> Triple:
    return left[0] + right[0], left[1] + right[1], left[2] + right[2]


def _scaled(triple: Triple, times: int) -> Triple:
    return triple[0] * times, triple[1] * times, triple[2] * times
