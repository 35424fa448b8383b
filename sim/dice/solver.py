"""The best rerolls, by backward induction over every way in which the dice can lie.

Arrows come first, in any order; then Support; then paid rerolls. Values are whole numbers, multiplied by six for each
reroll that is left, so results and ties are exact. A payoff gives the worth of each total. It must never fall as the
total rises (or never rise, for a roller who wants the lowest).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.dice.pot import SIDES, STANDARD_FACES, Faces, Pot
from sim.dice.states import Colour, Indices, colour_states, count_states
from sim.errors import InputError

MAX_STATES = 20_000_000
MAX_LONG_STATES = 1_000_000  # where values outgrow 64 bits, and each costs some twenty times more
STOP = -1

Whole = NDArray[Any]  # int64, or Python's integers where those would overflow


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


@dataclass(frozen=True)
class Advice:
    """What to do with one first roll."""

    shown: Faces  # by colour, the faces on the table
    chance: Fraction  # of this roll
    colour: int | None  # of the die to reroll; None to stop
    face: int | None
    paid: bool
    worth: Fraction  # the payoff to be expected from here


@dataclass(frozen=True)
class Play:
    """One way of playing a roll. `totals` is out of the roll's `outcomes`."""

    totals: Whole
    gems: Fraction
    advice: Callable[[], list[Advice]]


@dataclass(frozen=True)
class _Option:
    colour: int
    face: Indices  # shaped to spread over the states
    values: Whole


def whole(values: Any, bound: int) -> Whole:
    """An array in which sums up to `bound` are exact."""
    return np.asarray(values, dtype=np.int64 if bound < 2**63 else object)


def best_values(roll: Roll, payoffs: Whole) -> Whole:
    """For each column of payoffs (rows by total), its expectation when played for alone, times `roll.outcomes`."""
    solver = _Solver(roll, payoffs)
    return solver.average(solver.solve())


def best_play(roll: Roll, payoff: Whole) -> Play:
    """The play for one payoff. On a tie it stops; among equal dice it takes the worst face, strongest colour first."""
    count = len(payoff)
    solver = _Follower(roll, np.column_stack([payoff, np.zeros(count, np.int64), np.eye(count, dtype=np.int64)]))
    values = solver.solve()
    _, gems, *totals = solver.average(values).tolist()
    worth = values[..., 0].copy()
    return Play(whole(totals, roll.outcomes), Fraction(gems, roll.outcomes), lambda: list(solver.advice(worth)))


def check_size(roll: Roll, targets: int, highest_payoff: int = 1) -> None:
    """Refuse, before any work, a roll with too many states: ways to lie, by rerolls left, by target."""
    counts = [count_states(*colour) for colour in zip(roll.faces, roll.pot.dice, roll.pot.arrows, strict=True)]
    states = targets * (prod(map(sum, counts)) + (roll.support + roll.rerolls) * prod(count[0] for count in counts))
    limit = MAX_STATES if _bound(roll, highest_payoff) < 2**63 else MAX_LONG_STATES
    if states > limit:
        raise TooLargeError(
            f"{roll.pot} with these rerolls is too large to solve exactly: it has {states:,} states and the limit is "
            f"{limit:,}. Take away some dice, arrows or rerolls"
        )


def _bound(roll: Roll, highest_payoff: int) -> int:
    return int(max(highest_payoff, roll.rerolls, 1) * SIDES**roll.second_chances)


class _Solver:
    """Values are arrays by the yellow dice's state, the orange's, the red's, and payoff."""

    def __init__(self, roll: Roll, payoffs: Whole) -> None:
        highest = int(payoffs.max())
        check_size(roll, payoffs.shape[1], highest)
        self.roll = roll
        self.bound = _bound(roll, highest)
        self.payoffs = whole(payoffs, self.bound)
        self.colours: list[Colour] = [
            colour_states(*colour, roll.lowest)
            for colour in zip(roll.faces, roll.pot.dice, roll.pot.arrows, strict=True)
        ]

    def solve(self) -> Whole:
        """The value of each first roll."""
        roll = self.roll
        yellow, orange, red = np.ix_(*(colour.totals for colour in self.colours))
        kept = values = self.payoffs[yellow + orange + red]
        if not roll.pot.size:
            return values
        for left in range(1, roll.rerolls + roll.support + 1):
            options = [self._reroll(colour, 0, values) for colour in range(3) if roll.pot.dice[colour]]
            values = self._choose(kept * SIDES**left, options, price=SIDES**left if left <= roll.rerolls else 0)
        return self._solve_arrows(values)

    def _solve_arrows(self, without_arrows: Whole) -> Whole:
        layers: dict[tuple[int, ...], Whole] = {(0, 0, 0): without_arrows}
        for left in list(product(*(range(arrows + 1) for arrows in self.roll.pot.arrows)))[1:]:
            options = [
                self._reroll(colour, arrows, layers[(*left[:colour], arrows - 1, *left[colour + 1 :])])
                for colour, arrows in enumerate(left)
                if arrows
            ]
            same_faces = np.ix_(*(colour.plain[arrows] for colour, arrows in zip(self.colours, left, strict=True)))
            layers[left] = self._choose(without_arrows[same_faces] * SIDES ** sum(left), options, price=None)
        return layers[self.roll.pot.arrows]

    def _reroll(self, colour: int, arrows_left: int, following: Whole) -> _Option:
        states = self.colours[colour]
        reroll = states.rerolls[arrows_left]
        values = following.take(reroll.after[0], axis=colour) * states.sides[0]
        for after, sides in zip(reroll.after[1:], states.sides[1:], strict=True):
            values += following.take(after, axis=colour) * sides
        return _Option(colour, reroll.face.reshape([-1 if axis == colour else 1 for axis in range(3)]), values)

    def _choose(self, values: Whole, options: list[_Option], price: int | None) -> Whole:
        """Improve on the values of stopping. The price is one gem on their scale, 0 for Support, None for an arrow."""
        for option in options:
            np.maximum(values, option.values, out=values)
        return values

    def average(self, values: Whole) -> Whole:
        """The sum over all first rolls."""
        bound = self.bound
        for colour, dice in zip(self.colours, self.roll.pot.dice, strict=True):
            bound *= SIDES**dice
            values = whole(colour.ways, bound) @ whole(values, bound).reshape(len(colour.ways), -1)
        return values


class _Follower(_Solver):
    """Plays for the first payoff. The second counts the gems spent, and the others are carried along."""

    def __init__(self, roll: Roll, payoffs: Whole) -> None:
        super().__init__(roll, payoffs)
        # The choice among the first rolls for each kind of reroll, the kind that is offered first coming last.
        self.choices: dict[str, tuple[Indices, Indices]] = {}

    def _choose(self, values: Whole, options: list[_Option], price: int | None) -> Whole:
        colours, faces = np.full(values.shape[:3], STOP), np.zeros(values.shape[:3], np.int64)
        for option in reversed(options):
            option.values[..., 1] += price or 0
            worse_face = option.face > faces if self.roll.lowest else option.face < faces
            tie = (option.values[..., 0] == values[..., 0]) & (colours != STOP)
            better = (option.values[..., 0] > values[..., 0]) | (tie & worse_face)
            values[better] = option.values[better]
            colours[better] = option.colour
            faces = np.where(better, option.face, faces)
        self.choices["arrow" if price is None else "paid" if price else "support"] = colours, faces
        return values

    def advice(self, worth: Whole) -> Iterator[Advice]:
        # Whoever turns down Support has stopped, so paid rerolls come first only without it.
        kinds = [kind for kind in ("arrow", "support" if self.roll.support else "paid") if kind in self.choices]
        shown = [
            [tuple(sorted(np.repeat(colour.faces, counts).tolist())) for counts in colour.counts]
            for colour in self.colours
        ]
        for state in np.ndindex(worth.shape):
            kind = next((kind for kind in kinds if self.choices[kind][0][state] != STOP), None)
            ways = prod(colour.ways[at] for colour, at in zip(self.colours, state, strict=True))
            yield Advice(
                shown=(shown[0][state[0]], shown[1][state[1]], shown[2][state[2]]),
                chance=Fraction(ways, SIDES**self.roll.pot.size),
                colour=int(self.choices[kind][0][state]) if kind else None,
                face=int(self.choices[kind][1][state]) if kind else None,
                paid=kind == "paid",
                worth=Fraction(int(worth[state]), SIDES**self.roll.second_chances),
            )
