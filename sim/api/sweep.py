"""The win rate as one or two keys of a scenario vary."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, Any, Unpack

from sim.api.study_result import StudyResult
from sim.report.formats.document import Document
from sim.report.results.footing import doubt_row, footing_dict
from sim.report.results.standings import difference_row, score_row
from sim.report.results.sweep import sweep_document
from sim.study import sweep as sweeping
from sim.study.core import Options, PathLike
from sim.study.effort import opened
from sim.study.sweep import SweepFindings

if TYPE_CHECKING:
    from sim.report.charts.style import Chart


def sweep(
    scenario: PathLike,
    *keys: str,
    effort: str | None = None,
    training_games: int | None = None,
    **options: Unpack[Options],
) -> Sweep:
    """Vary one key or two: `"overlord.recovery=3..8"`, `"first=heroes,overlord"`, or `"river"` for its order.

    With an `effort` or `training_games`, as for `assess`, players learn each variant, from several seeds. The other
    options are those of `run`.
    """
    with opened(scenario, "sweep", effort, training_games, options) as study:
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
            | doubt_row(self._setup, cell.doubts, afresh=cell.afresh)
            for values, cell in zip(product(*(axis.values for axis in axes)), self._findings.cells, strict=True)
        ]

    def _figures(self) -> dict[str, Any]:
        base = self._findings.base
        footing = footing_dict(self._setup, [each.doubts for each in (base, *self._findings.cells)])
        row = score_row(base.score) | doubt_row(self._setup, base.doubts)
        keys = [axis.key for axis in self._findings.axes]
        return {"games": base.score.games, **footing, "keys": keys, "base": row, "variants": self._rows()}
