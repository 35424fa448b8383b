"""The verdict on a scenario, by players who have learned it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from sim.api.run import Run
from sim.batches.match import Match
from sim.batches.policies import TRAINED
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.formats.result import Format
from sim.report.formats.sheets import frame
from sim.report.formats.terminal import to_text
from sim.report.language import Language, speaking
from sim.report.results.assess import assess_document, assess_summary, levels
from sim.report.results.chances import OUTLOOK_COLUMNS, chances_dict, outlook_rows
from sim.report.results.edit import edit_dict
from sim.report.results.flags import flags
from sim.report.results.lines import LINE_COLUMNS, line_rows
from sim.report.results.standings import score_row
from sim.report.results.training import curve_rows
from sim.study import assess as assessing
from sim.study.assess import AssessFindings
from sim.study.core import PathLike, Study
from sim.study.earlier import start_for
from sim.study.effort import checked_budget
from sim.study.run import Spool
from sim.study.saved import Setup
from sim.study.story.telling import check_fit
from sim.training.budget import effort_of

if TYPE_CHECKING:
    import polars as pl

    from sim.report.charts.style import Chart
    from sim.report.pages.page import Part


def assess(
    scenario: PathLike,
    *,
    effort: str = "normal",
    training_games: int | None = None,
    afresh: bool = False,
    start: PathLike | None = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    variant: str | None = None,
    settings: Sequence[str] = (),
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    rows: bool = False,
) -> Assessment:
    """Train both sides, play them against each other, and train a fresh challenger against each.

    `effort` is `quick`, `normal` or `thorough`, which trains from three seeds. It sets the games of each training,
    unless `training_games` does. `games` are those that judge the trained players. The other options are those of
    `run`, but the seed is 1 by default. After Ctrl-C the same call goes on, with or without `out`.

    After a small edit it starts from the players of the last assessment, and says what the edit did. `start` names the
    earlier version, or its saved result, whatever the cache holds. With `afresh` the players start from nothing.
    """
    chosen, budget = effort_of(effort), checked_budget(training_games)
    if afresh and start is not None:
        raise InputError(Message("give afresh or a start, not both"))
    with Study(
        scenario,
        "assess",
        games=games,
        precision=precision,
        seed=seed,
        heroes=TRAINED,
        overlord=TRAINED,
        variant=variant,
        settings=settings,
        jobs=jobs,
        cluster=cluster,
        out=out,
    ) as study:
        earlier = None if afresh else start_for(study, chosen, budget, start)
        findings, match, spool = assessing.assess(study, chosen, budget, rows, earlier)
        return Assessment(study.setup(), findings, match, spool)._delivered(study)


class Assessment(Run):
    """All that a `Run` has, for `trained` against `trained`, and how far to trust it.

    `bracket` is the range of the heroes' rate against fresh challengers, `settled` whether the verdict stands, and
    `win_found` whether any game or plan ended in each side's win.
    """

    _kind = "assess"
    _findings_type = AssessFindings
    _findings: AssessFindings

    def __init__(
        self, setup: Setup, findings: AssessFindings, match: Match | None = None, spool: Spool | None = None
    ) -> None:
        super().__init__(setup, findings, match, spool)
        if match is None and findings.story:
            check_fit(findings.story, self._tables.scenario)
        self.bracket, self.settled = findings.bracket, not findings.doubts()
        self.win_found = {
            side: bool(wins) or (side in findings.wins and findings.wins[side].found)
            for side, wins in (("heroes", self.hero_wins), ("overlord", self.overlord_wins))
        }

    def document(self) -> Document:
        return assess_document(self._setup, self._findings, self._tables)

    def render(self, format: str = "table") -> str:
        """The result as text: `table`, which is only its first screen, `json`, `csv`, `markdown` or `bbcode`."""
        if format == Format.TABLE:
            return to_text(assess_summary(self._setup, self._findings, self._tables))
        return super().render(format)

    @cached_property
    def tables(self) -> Mapping[str, pl.DataFrame]:
        """A run's polars tables, with the `lines` of play and the heroes' `chances` by round."""
        story = self._findings.story
        lines, chances = (line_rows(self._tables.scenario, story), outlook_rows(story)) if story else ([], [])
        return {**super().tables, "lines": frame(lines, LINE_COLUMNS), "chances": frame(chances, OUTLOOK_COLUMNS)}

    def chart(self, name: str = "verdict") -> Chart:
        """`verdict`, `learning`, `chances`, `calibration`, `routes-heroes-1` and the like, or one of a run's charts."""
        return super().chart(name)

    def _drawers(self) -> dict[str, Callable[[], Chart]]:
        from sim.report.charts.story import story_charts
        from sim.report.charts.training import learning_chart, verdict_chart

        setup, findings = self._setup, self._findings
        return {
            "verdict": partial(verdict_chart, setup, findings, self._tables),
            "learning": partial(learning_chart, setup, findings.curve),
            **(story_charts(setup, self._tables.scenario, findings.story) if findings.story else {}),
            **super()._drawers(),
        }

    def _story(self) -> dict[str, Any] | None:
        if not (story := self._findings.story):
            return None
        with speaking(Language.ENGLISH):
            return {
                "games": story.games,
                "lines": line_rows(self._tables.scenario, story),
                "flags": [flag._asdict() for flag in flags(story, self._tables)],
                "chances": chances_dict(story),
            }

    def _frames(self) -> dict[str, pl.DataFrame]:
        return super()._frames() | {"assess-learning": frame(curve_rows(self._findings.curve))}

    def _report(self) -> list[Part]:
        from sim.report.pages.assess import assess_page

        return assess_page(self._setup, self._findings, self._tables)

    def _figures(self) -> dict[str, Any]:
        findings = self._findings
        scores = {
            "levels": levels(findings, self._tables),
            "against_seasoned": findings.against_seasoned,
            "challengers": findings.challengers,
        }
        return {
            "bracket": list(self.bracket),
            "settled": self.settled,
            "doubts": findings.doubts(),
            "win_found": self.win_found,
            "can_win": {side: {"verdict": win.verdict, "unmet": win.unmet} for side, win in findings.wins.items()},
            "effort": findings.effort,
            "training_games": findings.training_games,
            **{key: {name: score_row(score) for name, score in each.items()} for key, each in scores.items()},
            "seed_rates": findings.seed_rates,
            **edit_dict(findings.edit),
            "story": self._story(),
            "learning": curve_rows(findings.curve),
            **super()._figures(),
        }
