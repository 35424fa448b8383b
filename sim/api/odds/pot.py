"""The exact odds of one pot, and rolls of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sim.api.arguments import checked
from sim.api.door import guarded
from sim.api.odds.result import FaceChanges, OddsResult, faces_dict
from sim.dice.induction import Roll
from sim.dice.notation import parse_pot, replace_faces
from sim.dice.pot import COLOUR_NAMES
from sim.dice.question import MAX_REPEATED_TOTAL, Answer, Question, answer
from sim.report.formats.document import Document
from sim.report.formats.result import FORMAT
from sim.report.results import odds as report

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_SAMPLE = 100_000_000


def odds(
    pot: str,
    *,
    rerolls: int = 0,
    support: bool = False,
    need: int | None = None,
    hindering: int = 0,
    unarmed: bool = False,
    armor: int = 0,
    vs: str | None = None,
    repeat: int = 1,
    lowest: bool = False,
    faces: FaceChanges | None = None,
    fractions: bool = False,
    sample: int | None = None,
    seed: int = 0,
) -> Odds:
    """The exact odds of a pot such as `"2R+1Y~"`, under the best rerolls.

    Arrows are played first, then Support, then up to `rerolls` paid ones. `hindering`, `unarmed`, `armor` and a
    defender's pot `vs` come off the total. `need` is the result to play for, and `lowest` plays for little instead of
    much. `repeat` sums separate rolls. `faces` replaces dice, as in `{"red": [0, 1, 1, 2, 3, 3]}`. `fractions` prints
    fractions, and `sample` shows that many real rolls beside the exact values.
    """
    roll = Roll(
        parse_pot(pot),
        replace_faces(faces or {}),
        checked("support", support, 0, 1),
        checked("rerolls", rerolls),
        lowest,
    )
    question = Question(
        roll,
        hindering=checked("hindering", hindering),
        unarmed=bool(unarmed),
        armor=checked("armor", armor),
        vs=None if vs is None else parse_pot(vs),
        repeat=checked("repeat", repeat, 1),
        need=None if need is None else checked("need", need, 0, MAX_REPEATED_TOTAL),
    )
    rolls = 0 if sample is None else checked("sample", sample, 1, MAX_SAMPLE)
    return Odds(answer(question), fractions, rolls, _checked_seed(seed))


def _checked_seed(seed: int) -> int:
    return checked("seed", seed, 0, 2**64 - 1)


class Odds(OddsResult):
    """The odds of one pot. The lists go by result, from 0, and all figures are exact fractions."""

    def __init__(self, solved: Answer, fractions: bool, rolls: int, seed: int) -> None:
        self._answer, self._fractions, self._rolls, self._seed = solved, fractions, rolls, seed

    @property
    def mean(self) -> Fraction:
        """Under the best rerolls for the mean."""
        return self._answer.mean

    @property
    def at_least(self) -> list[Fraction]:
        """The chance of k or more, each under the best rerolls for that k. It is not a distribution."""
        return list(self._answer.at_least)

    @property
    def at_most(self) -> list[Fraction]:
        """The chance of k or fewer, which `lowest` plays for: one minus `at_least[k + 1]`."""
        return self._answer.at_most

    @property
    def exactly(self) -> list[Fraction]:
        """The distribution of results, playing for `need` or else for the mean."""
        return list(self._answer.exactly)

    @property
    def gems(self) -> Fraction:
        """The gems spent on rerolls, on average, in the play that `exactly` describes."""
        return self._answer.gems

    @guarded
    def sample(self, count: int, seed: int = 0) -> NDArray[np.int16]:
        """Roll the dice `count` times, in the play that `exactly` describes, and give each result."""
        return np.concatenate(list(self._batches(checked("count", count, 1, MAX_SAMPLE), _checked_seed(seed))))

    def to_dict(self) -> dict[str, Any]:
        question = self._answer.question
        roll = question.roll
        result: dict[str, Any] = {
            "format": FORMAT,
            "pot": str(roll.pot),
            "rerolls": roll.rerolls,
            "support": bool(roll.support),
            "need": question.need,
            "hindering": question.hindering,
            "unarmed": question.unarmed,
            "armor": question.armor,
            "vs": None if question.vs is None else str(question.vs),
            "repeat": question.repeat,
            "lowest": bool(roll.lowest),
            "faces": faces_dict(roll.faces),
            **self._figures(float),
        }
        if question.plays_for_need:
            result["advice"] = [
                {
                    "roll": faces_dict(advice.shown),
                    "comes_up": float(advice.chance),
                    "reroll": {"colour": COLOUR_NAMES[advice.colour], "face": advice.face, "paid": advice.paid},
                    "chance": float(advice.worth),
                }
                for advice in self._answer.advice()
            ]
        if self._fractions:
            result["fractions"] = self._figures(str)
        if self._counts is not None:
            result["sample"] = {"rolls": self._rolls, "seed": self._seed, "counts": self._counts}
        return result

    def document(self) -> Document:
        return report.pot_document(self._answer, self._counts, self._seed, self._fractions)

    def chart(self) -> Figure:
        from sim.report.charts.odds import pot_chart

        return pot_chart(self._answer)

    def _rows(self) -> list[dict[str, Any]]:
        columns = {name: values for name, values in self._figures(float).items() if isinstance(values, list)}
        if self._counts is not None:
            columns["sampled"] = [count / self._rolls for count in self._counts]
        return [{"k": k} | {name: values[k] for name, values in columns.items()} for k in range(len(self.exactly))]

    def _figures(self, convert: Callable[[Fraction], Any]) -> dict[str, Any]:
        question = self._answer.question
        figures = {"mean": convert(self.mean), "at_least": list(map(convert, self.at_least))}
        if question.roll.lowest:
            figures["at_most"] = list(map(convert, self.at_most))
        figures |= {"exactly": list(map(convert, self.exactly)), "gems": convert(self.gems)}
        if question.need is not None:
            figures["chance"] = convert(self._answer.chance(question.need))
        return figures

    @cached_property
    def _counts(self) -> list[int] | None:
        if not self._rolls:
            return None
        counts = [np.bincount(batch, minlength=len(self.exactly)) for batch in self._batches(self._rolls, self._seed)]
        return [int(count) for count in np.sum(counts, axis=0)]

    def _batches(self, count: int, seed: int) -> Iterator[NDArray[np.int16]]:
        from sim.dice.sampling import sample_results

        return sample_results(self._answer, count, seed)
