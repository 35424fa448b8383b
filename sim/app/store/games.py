"""The folder's games: a file for each that was played in the app, and the results of those at a real table."""

from __future__ import annotations

import datetime
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from sim.api.playing.saved import MOST_BYTES as MOST_BYTES
from sim.api.playing.saved import SUFFIX, Heading, read_game, read_heading
from sim.app.store import records
from sim.app.store.folder import PRIVATE, Folder
from sim.errors import InputError
from sim.report.formats.document import Table
from sim.report.formats.files import file_stem
from sim.report.formats.markup import to_csv
from sim.report.language import _

HOME = "games"

_COLUMNS = (
    *("date", "where", "scenario", "rules", "this_version", "side", "opponent"),
    *("winner", "round", "ending", "unaided", "notes"),
)


class TableGame(BaseModel):
    source: str
    rules: str  # the scenario's fingerprint at the time
    date: datetime.date
    winner: Literal["heroes", "overlord"]
    round: int | None = Field(default=None, ge=1, le=99)
    notes: str = Field(default="", max_length=500)


class TableGames(records.Record):
    games: list[TableGame] = []


@dataclass(frozen=True)
class Listed:
    name: str
    heading: Heading


class Games:
    """A game's name is its file's, less the suffix. It belongs to a scenario of the same name or the same rules."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def path(self, name: str) -> Path:
        return self._folder.inside(HOME, f"{name}{SUFFIX}")

    def heading(self, name: str) -> Heading:
        if not self.path(name).is_file():
            raise InputError(_("{file} is no longer in the folder.").format(file=f"{name}{SUFFIX}"))
        return _heading(self.path(name), self.path(name).stat().st_mtime_ns)

    def new_name(self, scenario: str) -> str:
        stem = f"{file_stem(scenario)}-{datetime.datetime.now():%Y%m%d-%H%M%S}"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if not self.path(name).exists())

    def add(self, scenario: str, data: bytes) -> str:
        records.write(path := self.path(name := self.new_name(scenario)), data)
        try:
            read_game(path)
        except InputError:
            path.unlink()
            raise InputError(_("This is not a game that this conan-sim can read.")) from None
        return name

    def of(self, source: str, rules: str) -> list[Listed]:
        """The latest first. A file that cannot be read is left out, and left alone."""
        found = []
        for path in self._folder.inside(HOME).glob(f"*{SUFFIX}"):
            with suppress(InputError, OSError):
                found.append(Listed(name := path.name.removesuffix(SUFFIX), self.heading(name)))
        ours = [each for each in found if each.heading.source == source or each.heading.rules == rules]
        return sorted(ours, key=lambda each: (each.heading.started, each.name), reverse=True)

    def discard(self, name: str) -> None:
        self._discarded(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).replace(self._discarded(name))

    def bring_back(self, name: str) -> None:
        self._discarded(name).replace(self.path(name))

    def at_tables(self, source: str, rules: str) -> list[TableGame]:
        ours = [each for each in self._table_games().games if each.source == source or each.rules == rules]
        return sorted(ours, key=lambda each: each.date)[::-1]

    def enter(self, game: TableGame, *, is_struck_out: bool = False) -> None:
        kept = self._table_games()
        if not is_struck_out:
            kept.games.append(game)
        elif game in kept.games:
            kept.games.remove(game)
        records.write(self._folder.inside(HOME, "at-the-table.json"), kept)

    def as_csv(self, source: str, rules: str) -> str:
        """The finished games. Like JSON, it is the same in any language."""
        rows: list[list[Any]] = []
        for game in (each.heading for each in self.of(source, rules)):
            if end := game.outcome:
                played = [game.started[:10], "app", game.source, game.rules, int(game.rules == rules), game.side]
                rows.append([*played, game.opponent, end.winner, end.round, end.ending, int(game.is_unaided), ""])
        for each in self.at_tables(source, rules):
            played = [each.date.isoformat(), "table", each.source, each.rules, int(each.rules == rules), ""]
            rows.append([*played, "", each.winner, each.round, "", 1, each.notes])
        return to_csv([Table(list(_COLUMNS), sorted(rows, key=lambda row: str(row[0])))])

    def _table_games(self) -> TableGames:
        return records.read(TableGames, self._folder.inside(HOME, "at-the-table.json")) or TableGames()

    def _discarded(self, name: str) -> Path:
        return self._folder.inside(PRIVATE, "discarded-games", f"{name}{SUFFIX}")


@lru_cache(maxsize=1024)
def _heading(path: Path, _changed: int) -> Heading:
    return read_heading(path)
