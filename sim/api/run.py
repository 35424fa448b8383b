"""Playing a scenario many times."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, Unpack

import numpy as np

from sim.api.door import guarded
from sim.api.study_result import StudyResult, log
from sim.batches.counts import Totals, check_shapes
from sim.batches.match import Match
from sim.batches.retracing import moves_of
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.formats.sheets import frame
from sim.report.results.run import idle_notes, run_document
from sim.report.results.run_tables import COLUMNS, RunTables
from sim.scenario.load import LoadedScenario, load_tables
from sim.study import run as running
from sim.study.core import Options, PathLike, Study
from sim.study.energy import WINNERS
from sim.study.run import RunFindings, Spool
from sim.study.saved import Setup
from sim.study.statistics import wilson

if TYPE_CHECKING:
    import polars as pl

    from sim.report.charts.style import Chart
    from sim.report.pages.page import Part


def run(scenario: PathLike, *, rows: bool = False, **options: Unpack[Options]) -> Run:
    """Play a scenario: a bundled name, a file or a saved result.

    Options, which `compare`, `sweep` and `balance` share:
        games: 10,000 by default. Or `precision`: enough games for an interval of this many points either way.
        seed: from 0 to 2**64 - 1; by default a random one, or 1 where players are trained.
        heroes, overlord: each side's policy: a bundled name, a .py file, a .toml file of weights or trained players.
        variant, settings: one of the file's variants, and changes such as `["overlord.recovery=7"]`.
        jobs, cluster: the number of threads, or the address of a Dask scheduler. Neither changes the result.
        out: a folder for the result's files, from which an interrupted call goes on.

    `rows` keeps a row for each game, as `out` does. Ctrl-C raises `Interrupted`, which holds the partial result.
    """
    with Study(scenario, "run", **options) as study:
        match = study.match()
        findings, spool = running.run(study, rows, match)
        result = Run(study.setup(), findings, match, spool)
        for note in idle_notes(result._tables):
            log.warning("%s", note.text)
        return result._delivered(study)


def _played(setup: Setup, totals: Totals) -> LoadedScenario:
    """An older saved run may have counted together some endings that are now told apart."""
    scenario = load_tables(setup.scenario, label=setup.source)
    if len(scenario.names.endings) == totals["endings"].shape[1]:
        return scenario
    return load_tables(setup.scenario, label=setup.source, brief_endings=True)


class Run(StudyResult[RunFindings]):
    """`table` says how and when games ended; `tables` has all the others, by name."""

    _kind = "run"
    _findings_type: ClassVar[type[RunFindings]] = RunFindings

    def __init__(
        self, setup: Setup, findings: RunFindings, match: Match | None = None, spool: Spool | None = None
    ) -> None:
        super().__init__(setup, findings)
        totals = {name: np.array(counts, np.int64) for name, counts in findings.counts.items()}
        self._tables = RunTables(match.scenario if match else _played(setup, totals), totals, findings.counters)
        if match is None:
            check_shapes(totals, self._tables.scenario)
        self._match, self._spool = match, spool
        self._parquet: Path | None = None
        self.games = findings.games
        self.hero_wins, self.overlord_wins, self.unfinished = map(self._tables.wins, Side)
        self.hero_win_rate = self.hero_wins / self.games
        self.interval = wilson(self.hero_wins, self.games)
        self.typical_win, self.typical_loss = self._tables.typical(Side.HEROES), self._tables.typical(Side.OVERLORD)

    @cached_property
    def tables(self) -> Mapping[str, pl.DataFrame]:
        """Everything that was counted, as polars tables: `energy`, `heroes`, `tiles`, `kills` and others."""
        return {name: frame(self._tables.rows(name), columns.split()) for name, columns in COLUMNS.items()}

    @property
    def rows(self) -> pl.DataFrame:
        """One row for each game."""
        import polars as pl

        if self._parquet:
            return pl.read_parquet(self._parquet, glob=False)
        if self._spool is None:
            raise InputError(Message("this run kept no rows: ask for them with rows=True"))
        return pl.concat(self._row_blocks(self._spool))

    def document(self) -> Document:
        return run_document(self._setup, self._tables)

    @guarded
    def chart(self, name: str = "energy") -> Chart:
        """One of the report's charts, by the name of its file: `endings`, `tiles`, `presence-heroes` and others."""
        drawers = self._drawers()
        if name not in drawers:
            raise InputError(
                Message("this run has no chart {name}: choose from {names}", name=repr(name), names=", ".join(drawers))
            )
        return drawers[name]()

    def _drawers(self) -> dict[str, Callable[[], Chart]]:
        from sim.report.charts.run import RunCharts

        return RunCharts(self._setup, self._tables).drawers

    def _keep_moves(self) -> None:
        if self._match and not self._findings.moves:
            games = (game for game in (self.typical_win, self.typical_loss) if game is not None)
            moves = {game: moves_of(self._match, self.seed, game) for game in games}
            self._findings = replace(self._findings, moves=moves)

    def _saved(self) -> str:
        self._keep_moves()
        return super()._saved()

    @guarded
    def save(self, folder: str | os.PathLike[str]) -> list[Path]:
        files = super().save(folder)
        if self._spool is not None or self._parquet:
            files.append(self._write_rows(files[0].with_name("games.parquet")))
        return files

    def _delivered(self, study: Study) -> Self:
        super()._delivered(study)
        if study.out and self._spool:
            self._spool, self._parquet = None, study.out / "games.parquet"
        return self

    def _frames(self) -> dict[str, pl.DataFrame]:
        return {f"run-{name}": table for name, table in self.tables.items()}

    def _report(self) -> list[Part]:
        from sim.report.pages.run import run_page

        return run_page(self._setup, self._tables, self._findings.moves)

    def _rows(self) -> list[dict[str, Any]]:
        return self._tables.rows("endings")

    def _figures(self) -> dict[str, Any]:
        keys = ("games", "hero_wins", "overlord_wins", "unfinished", "hero_win_rate")
        return {
            **{key: getattr(self, key) for key in keys},
            "interval": list(self.interval),
            **{name: self._tables.rows(name) for name in ("endings", "heroes", "energy", "counters")},
            "typical_win": self.typical_win,
            "typical_loss": self.typical_loss,
        }

    def _row_blocks(self, spool: Spool) -> Iterator[pl.DataFrame]:
        import polars as pl

        endings = [ending.id for ending in self._tables.scenario.names.endings]
        first = 0
        for block in spool.blocks():
            words = {
                name: pl.Series(values, dtype=pl.Enum(values)).gather(block[name].astype(np.int64))
                for name, values in (("winner", WINNERS), ("ending", endings))
            }
            lives = {f"{hero}_life": block["life"][:, at] for at, hero in enumerate(self._tables.purses[:-1])}
            numbers = {"round": block["round"], **lives, "overlord_reserve": block["overlord_reserve"]}
            games = {"game": np.arange(first, first + len(block))}
            yield pl.DataFrame(games | words | {name: column.astype(np.int16) for name, column in numbers.items()})
            first += len(block)

    def _write_rows(self, path: Path) -> Path:
        import polars as pl
        from polars.io.plugins import register_io_source

        try:
            with tempfile.TemporaryDirectory(dir=path.parent) as aside:
                draft = Path(aside, path.name)
                if spool := self._spool:
                    schema = next(self._row_blocks(spool)).schema
                    register_io_source(lambda *_: self._row_blocks(spool), schema=schema).sink_parquet(draft)
                elif self._parquet:
                    shutil.copyfile(self._parquet, draft)
                draft.replace(path)
        except (OSError, pl.exceptions.PolarsError) as error:
            raise InputError(Message("cannot write {path}: {cause}", path=path, cause=system_cause(error))) from None
        return path
