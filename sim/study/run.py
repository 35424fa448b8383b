"""A run: one match, with every count and, if asked for, a row for each game."""

from __future__ import annotations

import tempfile
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from sim.batches.counts import ROW
from sim.batches.match import Match
from sim.batches.sample import Sample
from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message
from sim.study.core import Study
from sim.study.counters import Level, counter_levels

_ROWS_AT_ONCE = 250_000


@dataclass(frozen=True)
class RunFindings:
    games: int
    asked: int
    counts: dict[str, list[Any]]  # the arrays of `counts.trimmed`
    moves: dict[int, list[int]] = field(default_factory=dict)  # of the typical games, by game, once it is saved
    counters: list[Level] = field(default_factory=list)


class Spool:
    """The rows of a run, on disk so that memory stays flat. Without a path they last as long as this object."""

    def __init__(self, path: Path | None) -> None:
        if path is None:
            self._home = tempfile.TemporaryDirectory(prefix="conan-sim-", ignore_cleanup_errors=True)
            path = Path(self._home.name, "rows")
        self.path = path

    def opened_for(self, sample: Sample) -> BinaryIO:
        """Ready to take the sample's next game. A sample whose rows were lost or damaged starts again."""
        file = self.path.open("ab")
        file.truncate(sample.games * ROW.itemsize)
        if reduce(lambda checksum, rows: zlib.crc32(rows.data, checksum), self.blocks(), 0) != sample.checksum:
            sample.games, sample.totals, sample.checksum = 0, {}, 0
            file.truncate(0)
        return file

    def blocks(self) -> Iterator[NDArray[np.void]]:
        with self.path.open("rb") as file:
            while data := file.read(_ROWS_AT_ONCE * ROW.itemsize):
                yield np.frombuffer(data, ROW)


def run(study: Study, rows: bool, match: Match) -> tuple[RunFindings, Spool | None]:
    """After Ctrl-C, the games that were finished."""
    (sample,) = study.samples([match], study.games, detailed=True)
    spool = None
    if rows or study.out:
        spool = Spool(study.out and study.out / f"{study.name}-{sample.key}.unfinished")
    try:
        sample.spool = spool.opened_for(sample) if spool else None
        with sample.spool or nullcontext():
            try:
                study.fill([sample])
            except KeyboardInterrupt:
                if not sample.games:
                    raise
    except OSError as error:
        raise InputError(Message("cannot write the games' rows: {cause}", cause=system_cause(error))) from None
    counts = {name: array.tolist() for name, array in sample.totals.items()}
    return RunFindings(sample.games, sample.wanted, counts, counters=_counters(study, match, sample.games)), spool


def _counters(study: Study, match: Match, games: int) -> list[Level]:
    try:
        return [] if study.stopped else counter_levels(match, study.seed, games, study.jobs)
    except KeyboardInterrupt:
        study.stop()
        return []
