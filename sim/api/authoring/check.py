"""Checking a file before it is trusted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Side
from sim.messages import Message, Translations
from sim.report.formats.document import Block, Bullets, Document, Heading, Note, Paragraph, Table, bullets
from sim.report.formats.markup import to_csv
from sim.report.formats.result import FORMAT, Format, Result
from sim.report.formats.sheets import frame
from sim.report.language import Language, _, ngettext, speaking
from sim.report.words.glossary import translated
from sim.report.words.goals import goal_sentence
from sim.report.words.naming import side_name
from sim.report.words.winnable import unmet_sentences, win_sentence
from sim.scenario.boards import load_board
from sim.scenario.files import BOARDS, FIRST_BOARDS, bundled, file_name, find, is_bundled, kind_of_file
from sim.scenario.load import LoadedScenario, find_scenario, load_scenario
from sim.scenario.settings import without_folders
from sim.scenario.text.mistakes import Mistake
from sim.scenario.text.reading import read_file
from sim.study.checking.components import component_warnings
from sim.study.checking.files import check_catalog, sound_variants
from sim.study.checking.objectives import Objectives, goals_of, victory_key
from sim.study.checking.quick import quick_warnings
from sim.study.checking.trial import aimless_sides, play_trial, trial_warnings
from sim.study.checking.unused import unused_warnings
from sim.study.core import MAX_GAMES, PathLike, Study, whole
from sim.study.winnable import Win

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
    `games` is the length of the trial that looks for rules that never fire; 0 plays none, and searches for no win.
    """
    games = whole("games", games, 0, MAX_GAMES)
    given = scenario if isinstance(scenario, str) else Path(scenario)
    is_board = isinstance(given, str) and is_bundled(given, BOARDS)
    is_board = is_board and (bundled(BOARDS).id_of(str(given)) in FIRST_BOARDS or not find(str(given), None, Path()))
    path = bundled(BOARDS)[str(given)] if is_board else find_scenario(given)[0]
    if (kind := kind_of_file(read_file(path))) != "scenario":
        (load_board if kind == "board" else check_catalog)(path)
        return Check(str(given), [])
    found: dict[Mistake, Mistake] = {}
    searched: dict[Side, Win] = {}
    loaded = [
        load_scenario(given, variant=each, settings=settings) for each in sound_variants(given, variant, settings)
    ]
    for each in loaded:
        totals, wins = None, dict[Side, Win]()
        if games:
            with Study(
                given, quiet=True, games=games, seed=seed, variant=each.variant, settings=settings, jobs=jobs
            ) as study:
                totals, wins = play_trial(study)
        warnings = quick_warnings(each)
        explained = {".".join(warning.key.split(".")[:2]) for warning in warnings if warning.key.startswith("victory.")}
        warnings += [w for w in (*Objectives(each).warnings(), *aimless_sides(each, totals)) if w.key not in explained]
        warnings += [*component_warnings(each), *unused_warnings(each), *_winless(each, wins)]
        searched = wins if each is loaded[0] else searched
        for warning in [*warnings, *(trial_warnings(each, totals) if totals else ())]:
            cause = (
                warning.cause
                if each is loaded[0]
                else Message("in the variant {variant}, {cause}", variant=each.variant, cause=warning.cause)
            )
            found.setdefault(warning, replace(warning, cause=cause))
    warnings = sorted(found.values(), key=lambda each: (each.file, each.line or 0))
    return Check(str(given), warnings, loaded[0], games, searched)


def _winless(scenario: LoadedScenario, wins: Mapping[Side, Win]) -> Iterator[Mistake]:
    for side, win in wins.items():
        if not win.found and getattr(scenario.model.victory, SIDE_KEYS[side]) is not None:
            cause = (
                Message("a search found no win for the heroes, even unopposed and with kind dice")
                if side == Side.HEROES
                else Message("a search found no win for the Overlord, even unopposed and with kind dice")
            )
            yield scenario.warning(victory_key(side), cause, _unmet(scenario, side, win))


def _unmet(scenario: LoadedScenario, side: Side, win: Win) -> str:
    said: dict[str, str] = {}
    for each in Language:
        with speaking(each):
            said[each] = " ".join(unmet_sentences(scenario, SIDE_KEYS[side], win))
    return Translations.of(said)


def _without_folders(place: str) -> str:
    flag, _space, setting = place.partition(" ")
    return f"{flag} {without_folders(setting)}" if flag == "--set" else file_name(place)


class Check(Result):
    """A file without mistakes. Each of its `warnings` has a `file`, `line`, `key`, `cause` and `suggestion`."""

    def __init__(
        self,
        file: str,
        warnings: list[Mistake],
        scenario: LoadedScenario | None = None,
        games: int = 0,
        wins: Mapping[Side, Win] | None = None,
    ) -> None:
        self.file, self.games, self._scenario = file_name(file), games, scenario
        self.warnings = [replace(each, file=_without_folders(each.file)) for each in warnings]
        self._wins = {SIDE_KEYS[side]: win for side, win in (wins or {}).items()}
        self.caveats = list(scenario.caveats) if scenario else []

    @property
    def table(self) -> pl.DataFrame:
        """The warnings, as a polars table."""
        return frame(list(map(asdict, self.warnings)), [field.name for field in fields(Mistake)])

    def to_dict(self) -> dict[str, Any]:
        warnings = list(map(asdict, self.warnings))
        found = {side: win.found for side, win in self._wins.items()}
        figures = {"games": self.games, "warnings": warnings, "win_found": found, "caveats": self.caveats}
        return {"format": FORMAT, "file": self.file, **figures}

    def document(self) -> Document:
        count = len(self.warnings)
        verdict = ngettext("{file}: no mistakes, {count} warning.", "{file}: no mistakes, {count} warnings.", count)
        verdict = verdict if count else _("{file}: no mistakes, no warnings.")
        blocks: list[Block] = [Paragraph(verdict.format(file=self.file, count=count))]
        blocks += bullets(map(str, self.warnings))
        if scenario := self._scenario:
            if self._wins:
                said = [win_sentence(scenario, key, win) for key, win in self._wins.items()]
                watch = _("To watch a win, give conan-sim replay --win heroes, or --win overlord.")
                blocks += [Heading(_("Can each side win?"), 2), Bullets(said), Paragraph(watch)]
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
