"""Backward induction over every way in which a pot can lie: what the solvers share.

Arrows come first, in any order; then Support; then paid rerolls. So values are worked out from the last paid reroll
back to the first arrow. A higher total must never be worse than a lower one (or never better, with `lowest`).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.dice.pot import SIDES, STANDARD_FACES, Faces, Pot
from sim.dice.states import Colour, Indices, colour_states, count_states
from sim.errors import InputError
from sim.messages import Message

Values = NDArray[Any]  # by the yellow dice's state, the orange's and the red's; further axes are the solver's own
# A moment of choice: the arrows left of each colour or, once those are done, the number of other rerolls left.
Stage = tuple[int, ...] | int


class TooLargeError(InputError):
    """The exact answer would take too long."""


@dataclass(frozen=True)
class Roll:
    """A pot, with all that its roller may do about it."""

    pot: Pot
    faces: Faces = STANDARD_FACES
    support: int = 0
    rerolls: int = 0
    lowest: bool = False

    @property
    def second_chances(self) -> int:
        return sum(self.pot.arrows) + self.support + self.rerolls if self.pot.size else 0

    @property
    def highest(self) -> int:
        return sum(dice * max(die) for dice, die in zip(self.pot.dice, self.faces, strict=True))

    @property
    def outcomes(self) -> int:
        """The denominator of every chance."""
        return int(SIDES ** (self.pot.size + self.second_chances))

    @property
    def states(self) -> int:
        """The ways in which the dice can lie, over all stages."""
        counts = [count_states(*colour) for colour in zip(self.faces, self.pot.dice, self.pot.arrows, strict=True)]
        return prod(map(sum, counts)) + (self.support + self.rerolls) * prod(count[0] for count in counts)

    def colours(self) -> list[Colour]:
        return [
            colour_states(*colour, self.lowest)
            for colour in zip(self.faces, self.pot.dice, self.pot.arrows, strict=True)
        ]

    def arrow_stages(self) -> list[tuple[int, ...]]:
        """Those with an arrow left, each after all that can follow it."""
        return list(product(*(range(arrows + 1) for arrows in self.pot.arrows)))[1:]


@dataclass(frozen=True)
class Option:
    """Rerolling the worst die of one colour."""

    colour: int
    face: Indices  # what that die shows, shaped to spread over the states
    values: Values  # summed over the six sides, not averaged


def refuse_beyond(limit: int, states: int, what: str, remedy: str) -> None:
    if states > limit:
        raise TooLargeError(
            Message(
                "{what} is too large to solve exactly: it has {states:,} states and the limit is {limit:,}. {remedy}",
                what=what,
                states=states,
                limit=limit,
                remedy=remedy,
            )
        )


class Induction(ABC):
    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        self.colours = roll.colours()

    @abstractmethod
    def choose(self, stage: Stage, values: Values, options: list[Option]) -> Values:
        """The best of stopping (`values`, which may be overwritten) and each option."""

    def totals(self) -> Indices:
        yellow, orange, red = np.ix_(*(colour.totals for colour in self.colours))
        return np.asarray(yellow + orange + red)

    def any_die(self, following: Values) -> list[Option]:
        return [self._reroll(colour, 0, following) for colour in range(3) if self.roll.pot.dice[colour]]

    def with_arrows(self, without: Values) -> Values:
        """The value of each first roll, multiplied by six for each arrow."""
        stages: dict[tuple[int, ...], Values] = {(0, 0, 0): without}
        for left in self.roll.arrow_stages():
            options = [
                self._reroll(colour, arrows, stages[(*left[:colour], arrows - 1, *left[colour + 1 :])])
                for colour, arrows in enumerate(left)
                if arrows
            ]
            same_faces = np.ix_(*(colour.plain[arrows] for colour, arrows in zip(self.colours, left, strict=True)))
            stages[left] = self.choose(left, without[same_faces] * SIDES ** sum(left), options)
        return stages[self.roll.pot.arrows]

    def _reroll(self, colour: int, arrows_left: int, following: Values) -> Option:
        states = self.colours[colour]
        reroll = states.rerolls[arrows_left]
        values = following.take(reroll.after[0], axis=colour) * states.sides[0]
        for after, sides in zip(reroll.after[1:], states.sides[1:], strict=True):
            values += following.take(after, axis=colour) * sides
        return Option(colour, reroll.face.reshape([-1 if axis == colour else 1 for axis in range(3)]), values)
