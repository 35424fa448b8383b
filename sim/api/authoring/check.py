"""Checking a file before it is trusted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.batches.policies import SIDE_KEYS
from sim.report.formats.document import Block, Bullets, Document, Heading, Note, Paragraph, Table, bullets
from sim.report.formats.markup import to_csv
from sim.report.formats.result import FORMAT, Format, Result
from sim.report.formats.sheets import frame
from sim.report.language import _, ngettext
from sim.report.words.glossary import translated
from sim.report.words.goals import goal_sentence
from sim.report.words.naming import side_name
from sim.scenario.boards import load_board
from sim.scenario.files import BOARDS, bundled, is_bundled, kind_of_file
from sim.scenario.load import LoadedScenario, find_scenario, load_scenario
from sim.scenario.text.mistakes import Mistake
from sim.scenario.text.reading import read_file
from sim.study.checking.files import check_catalog, sound_variants
from sim.study.checking.objectives import Objectives, goals_of
from sim.study.checking.roster import roster_warnings
from sim.study.checking.trial import aimless_sides, play_trial, trial_warnings
from sim.study.core import MAX_GAMES, PathLike, Study, whole

if TYPE_CHECKING:
    import polars as pl


def check(
    scenario: PathLike,
    *,
    games: int = 400,
    seed: int = 0,
    variant: str | None = None,
    settings: Sequence[str] = (),
    jobs: int | None = None,
) -> Check:
    """Check a scenario with all its variants, a board file or a catalog file.

    Mistakes raise one `InputError`, which lists them all. What is legal but surely wrong is in the result's `warnings`.
    `games` is the length of the trial that looks for rules that never fire; 0 plays none.
    """
    games = whole("games", games, 0, MAX_GAMES)
    given = scenario if isinstance(scenario, str) else Path(scenario)
    is_board = isinstance(given, str) and is_bundled(given, BOARDS)
    path = bundled(BOARDS)[str(given)] if is_board else find_scenario(given)[0]
    if (kind := kind_of_file(read_file(path))) != "scenario":
        (load_board if kind == "board" else check_catalog)(path)
        return Check(str(given), [])
    found: dict[Mistake, Mistake] = {}
    loaded = [
        load_scenario(given, variant=each, settings=settings) for each in sound_variants(given, variant, settings)
    ]
    for each in loaded:
        totals = None
        if games:
            with Study(
                given, quiet=True, games=games, seed=seed, variant=each.variant, settings=settings, jobs=jobs
            ) as study:
                totals = play_trial(study)
        warnings = [*each.warnings, *roster_warnings(each), *Objectives(each).warnings(), *aimless_sides(each, totals)]
        for warning in [*warnings, *(trial_warnings(each, totals) if totals else ())]:
            cause = warning.cause if each is loaded[0] else f"in the variant {each.variant}, {warning.cause}"
            found.setdefault(warning, replace(warning, cause=cause))
    return Check(str(given), sorted(found.values(), key=lambda each: (each.file, each.line or 0)), loaded[0], games)


class Check(Result):
    """A file without mistakes. Each of its `warnings` has a `file`, `line`, `key`, `cause` and `suggestion`."""

    def __init__(
        self, file: str, warnings: list[Mistake], scenario: LoadedScenario | None = None, games: int = 0
    ) -> None:
        self.file, self.warnings, self.games, self._scenario = file, warnings, games, scenario
        self.caveats = list(scenario.caveats) if scenario else []

    @property
    def table(self) -> pl.DataFrame:
        """The warnings, as a polars table."""
        return frame(list(map(asdict, self.warnings)), [field.name for field in fields(Mistake)])

    def to_dict(self) -> dict[str, Any]:
        warnings = list(map(asdict, self.warnings))
        return {"format": FORMAT, "file": self.file, "games": self.games, "warnings": warnings, "caveats": self.caveats}

    def document(self) -> Document:
        count = len(self.warnings)
        verdict = ngettext("{file}: no mistakes, {count} warning.", "{file}: no mistakes, {count} warnings.", count)
        verdict = verdict if count else _("{file}: no mistakes, no warnings.")
        blocks: list[Block] = [Paragraph(verdict.format(file=self.file, count=count))]
        blocks += bullets(map(str, self.warnings))
        if scenario := self._scenario:
            for side in SIDE_KEYS:
                goals = dict.fromkeys(goal_sentence(scenario.names, goal) for goal in goals_of(scenario, side))
                title = _("{side}: the goals that the simulated players see").format(side=side_name(side))
                blocks += [Heading(title, 2), Bullets(list(goals))] * bool(goals)
        return blocks + [Heading(_("What to distrust"), 2), *(Note(translated(each)) for each in self.caveats)] * bool(
            self.caveats
        )

    def render(self, format: str = "table") -> str:
        if format == Format.CSV:
            return to_csv([Table(self.table.columns, self.table.rows())])
        return super().render(format)
