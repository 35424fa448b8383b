"""The odds of a roll's total: the one source of dice mathematics, for tables and policies alike."""

from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sim.dice.induction import Roll
from sim.dice.pot import SIDES, STANDARD_FACES, Faces, Pot
from sim.dice.solver import Play, Whole, best_play, best_values, whole


def at_least(pot: Pot, faces: Faces = STANDARD_FACES, *, support: int = 0, rerolls: int = 0) -> NDArray[np.float64]:
    """The chance of k or more, from k = 0 to the highest total, each under the best rerolls for that k."""
    roll = Roll(pot, faces, support, rerolls)
    if roll.second_chances:
        ways = best_values(roll, np.tri(roll.highest + 1, dtype=np.int64))
    else:
        ways = first_roll(pot, faces)[::-1].cumsum()[::-1]
    return np.asarray(ways / roll.outcomes, dtype=np.float64)


def exactly(pot: Pot, faces: Faces = STANDARD_FACES, *, rerolls: int = 0) -> NDArray[np.float64]:
    """The chance of each total from 0, under the best rerolls for the mean."""
    roll = Roll(pot, faces, rerolls=rerolls)
    return np.asarray(play_for_mean(roll).totals / roll.outcomes, dtype=np.float64)


def expected(roll: Roll, payoffs: Whole) -> list[int]:
    """For each column of payoffs (rows by total), the most that can be expected, times `roll.outcomes`."""
    if roll.second_chances:
        return [int(value) for value in best_values(roll, payoffs)]
    return [int(value) for value in first_roll(roll.pot, roll.faces).astype(object) @ payoffs.astype(object)]


def play(roll: Roll, payoff: Whole) -> Play:
    """The best play for one payoff by total."""
    if roll.second_chances:
        return best_play(roll, payoff)
    return Play(first_roll(roll.pot, roll.faces), Fraction(0), {}, list)


def play_for_mean(roll: Roll) -> Play:
    return play(roll, np.arange(roll.highest + 1))


def first_roll(pot: Pot, faces: Faces) -> Whole:
    """In how many ways each total comes up before any reroll."""
    bound = SIDES**pot.size
    yellow, orange, red = (whole(_one_colour(die, dice), bound) for die, dice in zip(faces, pot.dice, strict=True))
    return np.convolve(np.convolve(yellow, orange), red)


@lru_cache(maxsize=512)
def _one_colour(die: tuple[int, ...], dice: int) -> Whole:
    if dice == 0:
        return np.ones(1, np.int64)
    return np.convolve(whole(_one_colour(die, dice - 1), SIDES**dice), whole(np.bincount(die), SIDES**dice))
