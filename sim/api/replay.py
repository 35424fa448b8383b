"""One game, told in full."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from joblib import cpu_count

from sim.api.door import guarded
from sim.api.play import Playtest, take_over
from sim.api.playing.saved import is_game_file
from sim.api.sides import side_of
from sim.api.study_result import log
from sim.batches.match import Match
from sim.batches.playthrough import Moment, playthrough
from sim.batches.policies import SIDE_KEYS
from sim.batches.retracing import retrace
from sim.batches.sitting import Sitting
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Block, Code, Document, Heading, Note, Paragraph, Table
from sim.report.formats.files import write_files
from sim.report.formats.markup import to_csv
from sim.report.formats.result import Format, Result
from sim.report.formats.sheets import frame
from sim.report.language import _
from sim.report.results.chances import check_note
from sim.report.words import provenance
from sim.report.words.narration import Level, Line, Narrator, heading
from sim.report.words.winnable import win_sentence
from sim.study.core import FRESH, PathLike, Study, whole
from sim.study.energy import WINNERS
from sim.study.saved import Setup
from sim.study.story.chances import Curve, Forecaster, critic_of
from sim.study.winnable import Win, find_win

if TYPE_CHECKING:
    import polars as pl


def replay(
    scenario: PathLike,
    *,
    seed: int | None = None,
    game: int = 0,
    heroes: PathLike | None = None,
    overlord: PathLike | None = None,
    variant: str | None = None,
    settings: Sequence[str] = (),
    out: PathLike | None = None,
    win: str | None = None,
) -> Replay:
    """The game of this number, from 0, that `run` plays with the same seed and options.

    `out` is a folder in which to write it as a page to watch in a browser. With `win`, the game is instead a win for
    that side, which a search with kind dice finds: against the other side's policy if it can, or else unopposed.
    In place of a scenario, the file of a game that you played gives that game.
    """
    index = whole("game", game, 0, 1000 * FRESH)
    if is_game_file(scenario):
        if any((seed is not None, index, heroes, overlord, variant, settings, win)):
            raise InputError(Message("a saved game keeps its side, its seed and its scenario"))
        return _saved_replay(Path(scenario), out)
    study = Study(scenario, seed=seed, heroes=heroes, overlord=overlord, variant=variant, settings=settings)
    match, planned = study.match(), None
    if win is not None:
        side = side_of(win, Message("the side to win is heroes or overlord, not {given}"))
        if index:
            raise InputError(Message("give game or win, not both: the search makes a game of its own"))
        if not (planned := find_win(match, side, study.seed)).found:
            raise InputError(win_sentence(match.scenario, SIDE_KEYS[side], planned))
    result = Replay(study.setup(), match, planned.game if planned else index, planned)
    if out is not None:
        result.files += result.save(out)
    return result


def _saved_replay(path: Path, out: PathLike | None) -> Replay:
    from sim.api.playing.replaying import SavedReplay

    result = SavedReplay(path)
    result.files += [] if out is None else result.save(out)
    return result


class Replay(Result):
    def __init__(self, setup: Setup, match: Match, index: int, planned: Win | None = None) -> None:
        narrator = Narrator(match.scenario)
        self._setup, self._match, self._lines = setup, match, narrator.setting()
        self.seed, self.game, self._planned = setup.seed, index, planned
        for moment in self._moments():
            self._lines += narrator.tell(moment)
        end = moment.game
        self.round = end.round
        self.winner, self.ending = WINNERS[end.winner], match.scenario.names.endings[end.ending].id
        self.caveats, self.warnings = setup.caveats, setup.warnings
        self.files: list[Path] = []  # written because of `out`

    def page(self) -> str:
        """The game as one HTML page, which needs no network."""
        from sim.report.replay.page import replay_page

        return replay_page(self._setup, self._match.scenario, self.game, self._moments(), curve=self._curve())

    @guarded
    def save(self, folder: PathLike) -> list[Path]:
        """Write the page, in place of an earlier one of the same game number."""
        return write_files(folder, {f"replay-{self._name()}.html": self.page()})

    @guarded
    def take_over(self, decision: int, *, side: str = "heroes", opponent: PathLike = "trained") -> Playtest:
        """Play on yourself, after so many of this game's decisions. See `sim.play`."""
        return take_over(self._sitting(), self._setup.source, decision, side, opponent)

    @property
    def table(self) -> pl.DataFrame:
        """The lines, as a polars table."""
        return frame(self._rows())

    def to_dict(self) -> dict[str, Any]:
        outcome = {"game": self.game, "winner": self.winner, "ending": self.ending, "round": self.round}
        figures = provenance.setup_dict(self._setup, outcome | {"lines": self._rows()})
        return {key: value for key, value in figures.items() if key not in ("timing", "partial")}

    def document(self) -> Document:
        key = _("A die is written as its color (Y, O or R) and its face. Secrets are shown as they are drawn.")
        blocks: list[Block] = [
            Heading(heading(self._setup, self.game)),
            *provenance.warning_notes(self._setup.warnings),
            provenance.players(self._setup),
            Paragraph(key),
        ]
        if self._planned:
            found = _("This game was found by a search, with kind dice and all secrets known.")
            unopposed = _("The other side puts up no resistance.") * (self._planned.verdict == "if_allowed")
            blocks.append(Note(f"{found} {unopposed}".strip()))
        for is_heading, group in groupby(self._lines, lambda line: line.level == Level.ROUND):
            lines = list(group)
            if is_heading:
                blocks += [Heading(line.text, 2) for line in lines]
            else:
                blocks.append(Code("\n".join(map(_indented, lines))))
        return [*blocks, *map(Note, provenance.caveats(self._setup))]

    def render(self, format: str = "table") -> str:
        if format == Format.CSV:
            return to_csv([Table([_("level"), _("text")], [list(row.values()) for row in self._rows()])])
        return super().render(format)

    def _name(self) -> str:
        return self.winner if self._planned else str(self.game)

    def _sitting(self) -> Sitting:
        moves = (moment.action for moment in self._moments() if moment.action is not None)
        return Sitting(self._match.scenario, self.seed, self.game, moves)

    def _moments(self) -> Iterator[Moment]:
        if self._planned:
            return retrace(self._match.scenario, self.seed, self.game, self._planned.moves)
        return playthrough(self._match, self.seed, self.game)

    def _curve(self) -> Curve:
        """If trained players took part, and their chances pass the check. A search's kind dice would belie them."""
        if self._planned or not (players := critic_of(self._match)):
            return []
        forecaster = Forecaster(self._match.scenario, players, self.seed, cpu_count())
        if not (check := forecaster.check()).holds:
            log.warning("%s", check_note(check).text)
            return []
        return forecaster.curve(self._moments())

    def _rows(self) -> list[dict[str, Any]]:
        return [{"level": line.level.name.lower(), "text": line.text} for line in self._lines]


def _indented(line: Line) -> str:
    return "  " * (line.level - Level.TURN) + line.text
