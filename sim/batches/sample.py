"""The games of one match, and what is known of them so far."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from sim.batches.chunks import Chunk
from sim.batches.counts import Totals, summed
from sim.batches.match import Match
from sim.engine.state.codes import Side


@dataclass
class Sample:
    """Games `first` to `first + games - 1` of a seed. It grows in order, so a stopped one is still a fair sample."""

    match: Match
    seed: int
    first: int
    wanted: int
    detailed: bool = False  # every count; otherwise the lean ones, and each game's winner
    spool: BinaryIO | None = None  # takes a row for each game
    checksum: int = 0  # of those rows
    games: int = 0
    totals: Totals = field(default_factory=dict)
    winners: bytearray = field(default_factory=bytearray)

    @property
    def key(self) -> str:
        return f"{self.match.key}-{self.seed}-{self.first}-{self.wanted}-{int(self.detailed)}"

    @property
    def won(self) -> NDArray[np.bool_]:
        """For each game of a lean sample, whether the heroes won."""
        won: NDArray[np.bool_] = np.frombuffer(bytes(self.winners), np.uint8) == Side.HEROES
        return won

    def wins(self, side: Side = Side.HEROES) -> int:
        """For NEITHER, the unfinished games."""
        return int(self.totals["endings"][side].sum()) if self.games else 0

    @property
    def rate(self) -> float:
        return self.wins() / self.games

    def add(self, chunk: Chunk) -> None:
        if self.spool is not None:
            rows = chunk.rows.tobytes()
            self.spool.write(rows)
            self.spool.flush()  # a checkpoint may count on them at any moment
            self.checksum = zlib.crc32(rows, self.checksum)
        if not self.detailed:
            self.winners += chunk.rows["winner"].tobytes()
        self.totals = summed(self.totals, chunk.totals)
        self.games += len(chunk.rows)
