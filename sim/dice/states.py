"""The ways in which the dice of one colour can lie, and what a reroll makes of each.

Dice of a colour are alike, so a state only counts how many show each face. A higher face is never worse than a lower
one, so of each colour only the worst die is ever worth rerolling: one move for each state.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Reroll:
    """Rerolling the worst die that may be rerolled."""

    face: Indices  # by state: what that die shows
    after: Indices  # by new face and state: the state that follows


@dataclass(frozen=True)
class Colour:
    """The states of some dice of one colour. In a plain state, no arrow is left.

    While some arrows are spent and some are not, a state also says which dice have had theirs.
    """

    faces: tuple[int, ...]  # the distinct ones, worst first
    sides: tuple[int, ...]  # how many sides show each
    counts: Indices  # by plain state and face: how many dice show it
    totals: Indices  # by plain state
    ways: tuple[int, ...]  # by plain state: how many of the first rolls give it
    plain: tuple[Indices, ...]  # by arrows left and state: the plain state with the same faces
    # By arrows left: spending one. With none left, the reroll of any die, from one plain state to another.
    rerolls: tuple[Reroll, ...]

    def state_of(self, shown: Indices) -> Indices:
        """The plain states of many rolls, given by die and roll as indices into `faces`."""
        digit = (len(shown) + 1) ** np.arange(len(self.faces), dtype=np.int64)
        return np.asarray(np.searchsorted(self.counts @ digit, digit[shown].sum(axis=0)))


def count_states(faces: tuple[int, ...], dice: int, arrows: int) -> list[int]:
    """How many states there are for each number of arrows left, without listing them."""
    kinds = len(set(faces))
    return [
        comb(spent + kinds - 1, spent) * comb(dice - spent + kinds - 1, dice - spent)
        for spent in _rerolled_dice(arrows)
    ]


@lru_cache(maxsize=256)
def colour_states(die: tuple[int, ...], dice: int, arrows: int, lowest: bool) -> Colour:
    faces, sides = zip(*sorted(Counter(die).items(), reverse=lowest), strict=True)
    # A handful of dice is coded as a number whose digits count each face, so that handfuls add as numbers do.
    base = dice + 1
    digit = base ** np.arange(len(faces), dtype=np.int64)

    def handfuls(size: int) -> Indices:
        return np.sort([sum(chosen) for chosen in combinations_with_replacement(digit.tolist(), size)])

    plain = handfuls(dice)
    # By arrows left: the handfuls that have had their arrow, and those that have not. A state is one of each.
    halves = [(handfuls(spent), handfuls(dice - spent)) for spent in _rerolled_dice(arrows)]
    layers = [(np.repeat(done, len(fresh)), np.tile(fresh, len(done))) for done, fresh in halves]
    rerolls = []
    for left, (done, fresh) in enumerate(layers if dice else []):
        worst = np.argmax(fresh[:, None] // digit % base > 0, axis=1)
        rest, new = fresh - digit[worst], digit[:, None]
        if left <= 1:
            after = np.searchsorted(plain, done + rest + new)
        else:
            next_done, next_fresh = halves[left - 1]
            after = np.searchsorted(next_done, done + new) * len(next_fresh) + np.searchsorted(next_fresh, rest)
        rerolls.append(Reroll(np.array(faces)[worst], after))
    counts = plain[:, None] // digit % base
    return Colour(
        faces=faces,
        sides=sides,
        counts=counts,
        totals=counts @ np.array(faces),
        ways=tuple(_ways(row, sides) for row in counts.tolist()),
        plain=tuple(np.searchsorted(plain, done + fresh) for done, fresh in layers),
        rerolls=tuple(rerolls),
    )


def _rerolled_dice(arrows: int) -> list[int]:
    """By arrows left: how many dice must be told apart as already rerolled."""
    return [0, *range(arrows - 1, -1, -1)]


def _ways(counts: list[int], sides: tuple[int, ...]) -> int:
    orders = factorial(sum(counts)) // prod(map(factorial, counts))
    return orders * prod(map(pow, sides, counts))
