"""The best use of arrows and paid rerolls, for any payoff of the final total and the gems left."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from benchmarks.duels.duel import Choice, Die, Do, Roll
from sim.dice.pot import Faces, Pot

Values = NDArray[np.float64]

NO_ARROWS = (0, 0, 0)
_BLOCK = 64  # cases worked on at once, so that the graph's values stay in the processor's cache


class Throw(NamedTuple):
    """A reroll whose die is still in the air."""

    others: Roll
    colour: int
    free: bool


def roll_of(dice: Iterable[Die], arrows: tuple[int, ...]) -> Roll:
    """That a die has had an arrow matters only while another of its colour is left."""
    return Roll(tuple(sorted(Die(colour, face, had and arrows[colour] > 0) for colour, face, had in dice)), arrows)


def rerolls(roll: Roll) -> Iterator[tuple[Choice, Throw]]:
    """Whatever gems are left. A paid reroll gives up the arrows."""
    for die in dict.fromkeys(roll.dice):
        others = list(roll.dice)
        others.remove(die)
        if roll.arrows[die.colour] and not die.had_arrow:
            arrows = tuple(left - (colour == die.colour) for colour, left in enumerate(roll.arrows))
            yield Choice(Do.REROLL, 0, die=die), Throw(roll_of(others, arrows), die.colour, True)
        yield Choice(Do.REROLL, 1, die=die), Throw(roll_of(others, NO_ARROWS), die.colour, False)


def _landings(throw: Throw, faces: Faces) -> Iterator[tuple[Roll, float]]:
    dice, arrows = throw.others
    for face, sides in Counter(faces[throw.colour]).items():
        yield roll_of((*dice, Die(throw.colour, face, throw.free)), arrows), sides / len(faces[throw.colour])


def _handfuls(colour: int, count: int, faces: Faces) -> Iterator[tuple[list[Die], float]]:
    sides = faces[colour]
    for shown in combinations_with_replacement(sorted(set(sides)), count):
        orders = factorial(count) / prod(map(factorial, Counter(shown).values()))
        yield [Die(colour, face) for face in shown], orders * prod(sides.count(face) / len(sides) for face in shown)


def _first_rolls(pot: Pot, faces: Faces) -> Iterator[tuple[Roll, float]]:
    for parts in product(*(_handfuls(colour, count, faces) for colour, count in enumerate(pot.dice))):
        yield roll_of((die for dice, _ in parts for die in dice), pot.arrows), prod(chance for _, chance in parts)


class Graph:
    """Every roll and throw that a pot can lead to. The last row is the pot itself, before it is rolled."""

    def __init__(self, pot: Pot, faces: Faces) -> None:
        first: dict[Roll | Throw, float] = dict(_first_rolls(pot, faces))
        links: dict[Roll | Throw, dict[Roll | Throw, float]] = {}
        waiting: list[Roll | Throw] = list(first)
        while waiting:
            node = waiting.pop()
            if node not in links:
                leads = _landings(node, faces) if isinstance(node, Throw) else ((to, 1.0) for _, to in rerolls(node))
                links[node] = dict(leads)
                waiting += links[node]
        nodes = sorted(links, key=_working_order)
        self.rows = {node: row for row, node in enumerate(nodes)}
        rows = [*(links[node] for node in nodes), first]
        totals = [sum(die.face for die in node.dice) if isinstance(node, Roll) else -1 for node in nodes]
        self.highest = max(totals)
        self._arrays = (
            np.array([*totals, -1]),
            np.cumsum([0, *map(len, rows)]),
            np.array([self.rows[to] for row in rows for to in row]),
            np.array([chance for row in rows for chance in row.values()]),
        )

    def play(self, payoffs: Values, outcomes: NDArray[np.int64], sign: int) -> tuple[Values, Values]:
        """Ending on `total` with `gems` left is worth `payoffs[outcomes[total], gems, case]`.

        The roller wants much of it if `sign` is 1, little if -1. Gives the pot's value by gems and case, and each
        row's value in the last case with all the gems.
        """
        values: tuple[Values, Values] = _play(*self._arrays, np.ascontiguousarray(payoffs), outcomes, float(sign))
        return values


def _working_order(node: Roll | Throw) -> tuple[int, int]:
    """Paid throws come first, so that they still find the values of the rolls with one gem fewer."""
    if isinstance(node, Roll):
        return sum(node.arrows), 0
    return (sum(node.others.arrows), 1) if node.free else (-1, 0)


graph_of = cache(Graph)


@njit(cache=True, nogil=True)
def _play(totals, starts, leads, chances, payoffs, outcomes, sign):  # type: ignore[no-untyped-def]
    _, levels, cases = payoffs.shape
    values, worth, width = np.empty((levels, cases)), np.empty((len(totals), min(cases, _BLOCK))), 0
    for offset in range(0, cases, _BLOCK):
        width = min(_BLOCK, cases - offset)
        worth[:] = -np.inf  # with no gems, nobody picks a paid throw
        for gems in range(levels):
            for row in range(len(totals)):
                here = worth[row]
                if totals[row] < 0:
                    here[:] = 0.0
                    for link in range(starts[row], starts[row + 1]):
                        there, chance = worth[leads[link]], chances[link]
                        for case in range(width):
                            here[case] += chance * there[case]
                else:
                    kept = payoffs[outcomes[totals[row]], gems, offset:]
                    for case in range(width):
                        here[case] = sign * kept[case]
                    for link in range(starts[row], starts[row + 1]):
                        there = worth[leads[link]]
                        for case in range(width):
                            here[case] = max(here[case], there[case])
            for case in range(width):
                values[gems, offset + case] = sign * worth[-1, case]
    return values, sign * worth[:, width - 1]
