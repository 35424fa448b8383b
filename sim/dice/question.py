"""From a roll's total to successes or damage: penalties, a defender's pot, repeated attacks. All in exact fractions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import accumulate

import numpy as np

from sim.dice.constants import UNARMED_PENALTY
from sim.dice.induction import Roll, TooLargeError
from sim.dice.odds import expected, play, play_for_mean
from sim.dice.pot import Pot
from sim.dice.solver import Advice, Play, Whole, check_size
from sim.messages import Message

MAX_REPEATED_TOTAL = 1000
_MAX_REPEATED_BITS = 10_000  # of the denominator


@dataclass(frozen=True)
class Question:
    roll: Roll
    hindering: int = 0
    unarmed: bool = False
    armor: int = 0
    vs: Pot | None = None  # rolled after the attacker's rerolls, unseen
    repeat: int = 1
    need: int | None = None

    @property
    def penalty(self) -> int:
        return self.hindering + UNARMED_PENALTY * self.unarmed + self.armor

    @property
    def defence(self) -> Roll:
        return Roll(self.vs or Pot(), self.roll.faces)

    @property
    def plays_for_need(self) -> bool:
        """Repeated attacks are each played for the mean, whatever is needed of their sum."""
        return self.need is not None and self.repeat == 1


@dataclass(frozen=True)
class Answer:
    question: Question
    mean: Fraction  # under the best rerolls for the mean
    at_least: list[Fraction]  # each under the best rerolls for its k; with `lowest`, the least it can be made
    exactly: list[Fraction]  # under `play`
    play: Play  # of one roll: for the need if there is one, else for the mean
    defence: Play

    @property
    def at_most(self) -> list[Fraction]:
        return [1 - chance for chance in [*self.at_least[1:], Fraction(0)]]

    @property
    def chances(self) -> list[Fraction]:
        """Of what the roller hopes for: k or more or, with `lowest`, k or fewer."""
        return self.at_most if self.question.roll.lowest else self.at_least

    def chance(self, k: int) -> Fraction:
        return self.chances[k] if k < len(self.at_least) else Fraction(self.question.roll.lowest)

    @property
    def gems(self) -> Fraction:
        return self.play.gems * self.question.repeat

    def advice(self) -> list[Advice]:
        """For the need, the likeliest roll first. Each `worth` is the chance of meeting it."""
        rolls = self.play.advice() if self.question.plays_for_need else []
        scale = self.question.defence.outcomes
        return [replace(roll, worth=roll.worth / scale) for roll in sorted(rolls, key=lambda roll: -roll.chance)]


def answer(question: Question) -> Answer:
    roll = question.roll
    _check_size(question)
    defence = play_for_mean(question.defence)
    results = _results(question, defence.totals)
    outcomes = roll.outcomes * question.defence.outcomes
    ks = np.arange(results.shape[1])
    # Each payoff is to be made as high as can be. For the lowest, k or more is thus scored by its opposite.
    payoffs = results.cumsum(axis=1) if roll.lowest else results[:, ::-1].cumsum(axis=1)[:, ::-1]
    chosen = play(roll, results @ (ks[::-1] if roll.lowest else ks))
    ways = reduce(np.convolve, [chosen.totals.astype(object) @ results] * question.repeat)
    exactly = _fractions(ways, outcomes**question.repeat)
    mean = sum((k * chance for k, chance in enumerate(exactly)), Fraction(0))
    if question.repeat > 1:
        return Answer(question, mean, list(accumulate(exactly[::-1]))[::-1], exactly, chosen, defence)

    best = _fractions(expected(roll, payoffs), outcomes)
    at_least = [1 - chance for chance in [Fraction(0), *best[:-1]]] if roll.lowest else best
    if question.need is not None:
        meets = ks <= question.need if roll.lowest else ks >= question.need
        chosen = play(roll, results @ meets.astype(np.int64))
        exactly = _fractions(chosen.totals.astype(object) @ results, outcomes)
    return Answer(question, mean, at_least, exactly, chosen, defence)


def _check_size(question: Question) -> None:
    roll, defence = question.roll, question.defence
    if roll.second_chances:
        # A play carries a value for each total, and two of its own.
        check_size(roll, roll.highest + 3, defence.outcomes * roll.highest)
    if question.repeat > 1 and (
        roll.highest * question.repeat > MAX_REPEATED_TOTAL
        or (roll.outcomes * defence.outcomes).bit_length() * question.repeat > _MAX_REPEATED_BITS
    ):
        raise TooLargeError(
            Message(
                "{repeat} rolls of {pot} are too many to sum exactly. Repeat fewer times.",
                repeat=question.repeat,
                pot=roll.pot,
            )
        )


def _results(question: Question, guards: Whole) -> Whole:
    """By total and result: in how many of the defender's ways the one gives the other."""
    totals = np.arange(question.roll.highest + 1)
    results = np.zeros((len(totals), max(1, len(totals) - question.penalty)), dtype=object)
    for guard, ways in enumerate(guards.tolist()):
        results[totals, np.maximum(totals - question.penalty - guard, 0)] += ways
    return results


def _fractions(ways: Whole | list[int], outcomes: int) -> list[Fraction]:
    return [Fraction(int(count), outcomes) for count in ways]
