"""The best rerolls for one roll, in whole numbers, so that results and ties are exact.

A payoff gives the worth of each total. Values are multiplied by six for each reroll that is left.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.dice.induction import Induction, Option, Roll, Stage, Values, refuse_beyond
from sim.dice.pot import SIDES, Faces
from sim.messages import Message

MAX_STATES = 20_000_000
MAX_LONG_STATES = 1_000_000  # where values outgrow 64 bits, and each costs far more
STOP = -1

Whole = NDArray[Any]  # int64, or Python's integers where those would overflow
Choices = Mapping[Stage, NDArray[np.int8]]  # by stage and state: the colour whose worst die to reroll, or STOP


@dataclass(frozen=True)
class Advice:
    """The first reroll to make after one roll."""

    shown: Faces  # by colour, the faces on the table
    chance: Fraction  # of this roll
    colour: int
    face: int
    paid: bool
    worth: Fraction  # the payoff to be expected from here


@dataclass(frozen=True)
class Play:
    """One way of playing a roll."""

    totals: Whole  # the ways of ending on each total, out of the roll's `outcomes`
    gems: Fraction  # spent on rerolls, on average
    choices: Choices
    advice: Callable[[], list[Advice]]  # for each first roll that is not kept


def whole(values: Any, bound: int) -> Whole:
    """An array in which sums up to `bound` are exact."""
    return np.asarray(values, dtype=np.int64 if bound < 2**63 else object)


def best_values(roll: Roll, payoffs: Whole) -> Whole:
    """For each column of payoffs (rows by total), its expectation when played for alone, times `roll.outcomes`."""
    solver = _Solver(roll, payoffs)
    return solver.summed(solver.solve())


def best_play(roll: Roll, payoff: Whole) -> Play:
    """The play for one payoff. On a tie it stops; among equal dice it takes the worst face, strongest colour first."""
    count = len(payoff)
    solver = _Follower(roll, np.column_stack([payoff, np.zeros(count, np.int64), np.eye(count, dtype=np.int64)]))
    values = solver.solve()
    _, gems, *totals = solver.summed(values).tolist()
    worth = values[..., 0].copy()
    return Play(
        whole(totals, roll.outcomes), Fraction(gems, roll.outcomes), solver.choices, lambda: list(solver.advice(worth))
    )


def check_size(roll: Roll, targets: int, highest_payoff: int) -> None:
    """Refuse, before any work, a roll with too many states. Each target counts them anew."""
    limit = MAX_STATES if _bound(roll, highest_payoff) < 2**63 else MAX_LONG_STATES
    refuse_beyond(
        limit,
        roll.states * targets,
        Message("{pot} with its rerolls", pot=roll.pot),
        Message("Take away dice, arrows or rerolls."),
    )


def _bound(roll: Roll, highest_payoff: int) -> int:
    return int(max(highest_payoff, roll.rerolls, 1) * SIDES**roll.second_chances)


class _Solver(Induction):
    """Plays for each payoff apart."""

    def __init__(self, roll: Roll, payoffs: Whole) -> None:
        highest = int(payoffs.max())
        check_size(roll, payoffs.shape[1], highest)
        super().__init__(roll)
        self.bound = _bound(roll, highest)
        self.payoffs = whole(payoffs, self.bound)

    def solve(self) -> Values:
        """The value of each first roll."""
        kept = values = self.payoffs[self.totals()]
        for left in range(1, self.roll.rerolls + self.roll.support + 1):
            values = self.choose(left, kept * SIDES**left, self.any_die(values))
        return self.with_arrows(values)

    def choose(self, stage: Stage, values: Values, options: list[Option]) -> Values:
        for option in options:
            np.maximum(values, option.values, out=values)
        return values

    def summed(self, values: Values) -> Whole:
        """Over all first rolls."""
        bound = self.bound
        for colour, dice in zip(self.colours, self.roll.pot.dice, strict=True):
            bound *= SIDES**dice
            values = whole(colour.ways, bound) @ whole(values, bound).reshape(len(colour.ways), -1)
        return values


class _Follower(_Solver):
    """Plays for the first payoff. The second counts the gems spent, and the others are carried along."""

    def __init__(self, roll: Roll, payoffs: Whole) -> None:
        super().__init__(roll, payoffs)
        self.choices: dict[Stage, NDArray[np.int8]] = {}

    def choose(self, stage: Stage, values: Values, options: list[Option]) -> Values:
        colours, faces = np.full(values.shape[:3], STOP, np.int8), np.zeros(values.shape[:3], np.int64)
        for option in reversed(options):
            if isinstance(stage, int) and stage <= self.roll.rerolls:
                option.values[..., 1] += SIDES**stage
            worse_face = option.face > faces if self.roll.lowest else option.face < faces
            tie = (option.values[..., 0] == values[..., 0]) & (colours != STOP)
            better = (option.values[..., 0] > values[..., 0]) | (tie & worse_face)
            values[better] = option.values[better]
            colours[better] = option.colour
            faces = np.where(better, option.face, faces)
        self.choices[stage] = colours
        return values

    def advice(self, worth: Values) -> Iterator[Advice]:
        roll = self.roll
        stages = [stage for stage in (roll.pot.arrows, roll.support + roll.rerolls) if stage in self.choices]
        shown = [
            [tuple(sorted(np.repeat(colour.faces, counts).tolist())) for counts in colour.counts]
            for colour in self.colours
        ]
        for state in np.ndindex(worth.shape):
            stage = next((stage for stage in stages if self.choices[stage][state] != STOP), None)
            if stage is None:
                continue
            chosen = int(self.choices[stage][state])
            ways = prod(colour.ways[at] for colour, at in zip(self.colours, state, strict=True))
            yield Advice(
                shown=(shown[0][state[0]], shown[1][state[1]], shown[2][state[2]]),
                chance=Fraction(ways, SIDES**roll.pot.size),
                colour=chosen,
                face=int(self.colours[chosen].rerolls[0].face[state[chosen]]),
                paid=isinstance(stage, int) and not roll.support,
                worth=Fraction(int(worth[state]), SIDES**roll.second_chances),
            )
