"""The win rate for each pair of levels of play, and for each style."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

from sim.api.study_result import StudyResult
from sim.batches.policies import LEAST_BUDGET, MOST_BUDGET
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.results.ladder import ladder_document, style_name
from sim.report.results.standings import difference_row, score_row
from sim.study.core import MAX_GAMES, Options, PathLike, Study, whole
from sim.study.ladder import LadderFindings, Pair, climb

if TYPE_CHECKING:
    from sim.report.charts.style import Chart


def ladder(
    scenario: PathLike,
    *,
    expert_games: int | None = None,
    training_games: int | None = None,
    **options: Unpack[Options],
) -> Ladder:
    """Play each level of the heroes against each level of the Overlord, and each bundled style.

    `expert` and `master` are slow, so their pairs play `expert_games`: by default one for every hundred games, and 0
    leaves them out. `training_games` is the budget of `trained` and `master`; 0 leaves those out, and is the default
    where `expert_games` is 0.
    The options are those of `run`. `heroes` and `overlord` are the base, which the styles play against.
    """
    expert_games = None if expert_games is None else whole(Message("expert games"), expert_games, 0, MAX_GAMES)
    if training_games is None:
        training_games = 0 if expert_games == 0 else None
    elif training_games != 0:
        whole(Message("training games"), training_games, LEAST_BUDGET, MOST_BUDGET)
    with Study(scenario, "ladder", trains=training_games != 0, **options) as study:
        findings = climb(study, expert_games, training_games)
        return Ladder(study.setup(), findings)._delivered(study)


class Ladder(StudyResult[LadderFindings]):
    """`table` has a row for each pair of policies."""

    _kind = "ladder"
    _findings_type = LadderFindings

    @property
    def depends_on_skill(self) -> bool:
        """Whether two players of another level would clearly judge the scenario otherwise."""
        return bool(self._findings.dissenting())

    @property
    def broken_by(self) -> list[str]:
        """The styles that gain much for their side, and leave it the favourite."""
        return [style_name(pair) for pair in self._findings.breaking()]

    def document(self) -> Document:
        return ladder_document(self._setup, self._findings)

    def chart(self) -> Chart:
        from sim.report.charts.skill import ladder_chart

        return ladder_chart(self._setup, self._findings)

    def _rows(self) -> list[dict[str, Any]]:
        return [_row(pair) for pair in self._findings.pairs]

    def _figures(self) -> dict[str, Any]:
        base = self._findings.base
        flags = {"depends_on_skill": self.depends_on_skill, "broken_by": self.broken_by}
        return {"games": base.score.games, "base": score_row(base.score), **flags, "pairs": self._rows()}


def _row(pair: Pair) -> dict[str, Any]:
    players = {"heroes": pair.heroes, "overlord": pair.overlord, "style_of": pair.style_of}
    return players | score_row(pair.score) | difference_row(pair.difference)
