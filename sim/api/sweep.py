"""The win rate as one or two keys of a scenario vary."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, Any, Unpack

from sim.api.study_result import StudyResult
from sim.report.formats.document import Document
from sim.report.results.standings import difference_row, score_row
from sim.report.results.sweep import sweep_document
from sim.study import sweep as sweeping
from sim.study.core import Options, PathLike, Study
from sim.study.sweep import SweepFindings

if TYPE_CHECKING:
    from sim.report.charts.style import Chart


def sweep(scenario: PathLike, *keys: str, **options: Unpack[Options]) -> Sweep:
    """Vary one key or two: `"overlord.recovery=3..8"`, `"first=heroes,overlord"`, or `"river"` for its order.

    The options are those of `run`.
    """
    with Study(scenario, "sweep", **options) as study:
        findings = sweeping.sweep(study, keys)
        return Sweep(study.setup(), findings)._delivered(study)


class Sweep(StudyResult[SweepFindings]):
    """`table` has a row for each value, or each pair of values, with a column named after each key."""

    _kind = "sweep"
    _findings_type = SweepFindings

    def document(self) -> Document:
        return sweep_document(self._setup, self._findings)

    def chart(self) -> Chart:
        from sim.report.charts.studies import sweep_chart

        return sweep_chart(self._setup, self._findings)

    def _rows(self) -> list[dict[str, Any]]:
        axes = self._findings.axes
        return [
            {axis.key: value for axis, value in zip(axes, values, strict=True)}
            | score_row(cell.score)
            | difference_row(cell.difference)
            for values, cell in zip(product(*(axis.values for axis in axes)), self._findings.cells, strict=True)
        ]

    def _figures(self) -> dict[str, Any]:
        base = self._findings.base.score
        keys = [axis.key for axis in self._findings.axes]
        return {"games": base.games, "keys": keys, "base": score_row(base), "variants": self._rows()}
