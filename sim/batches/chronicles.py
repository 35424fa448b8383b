"""A bounded sample of games, each written down, for what sums over all games cannot tell."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from sim.ai.mind import Mind
from sim.batches.match import Match
from sim.batches.playthrough import playthrough
from sim.batches.scribe import Desk, Mention, Reading, appraise, write_down
from sim.engine.machine import new_game
from sim.engine.state.codes import Side
from sim.engine.state.events import Journal
from sim.jit.bits import NONE
from sim.jit.hashing import signed
from sim.jit.records import sparse

_CHUNK = 100  # games: few enough to wait for after Ctrl-C
_MENTION, _READING = np.dtype(Mention), np.dtype(Reading)


@dataclass(frozen=True)
class Chronicle:
    game: int
    winner: int
    ending: int
    mentions: NDArray[Any]  # with the fields of `Mention`
    readings: NDArray[Any]  # likewise of `Reading`; the last is the end


def chronicles(
    match: Match, seed: int, games: range, jobs: int = 1, *, judged: bool = False, idler: int = NONE
) -> list[Chronicle]:
    """The very games that a batch plays, unless a hero idles. To be `judged`, they need trained heroes' critic."""
    match = match.loaded()
    chunks = [games[at : at + _CHUNK] for at in range(0, len(games), _CHUNK)]
    parallel = Parallel(jobs, backend="threading", batch_size=1)
    written = parallel(delayed(_written)(match, seed, chunk, judged, idler) for chunk in chunks)
    return [chronicle for chunk in written for chronicle in chunk]


def _written(match: Match, seed: int, games: range, judged: bool, idler: int) -> list[Chronicle]:
    desk: Any = sparse(Desk)
    minds: list[Mind] = [match.mind(side) for side in (Side.HEROES, Side.OVERLORD, Side.HEROES)]
    for mind in minds[1:]:
        mind.atlas = minds[0].atlas
    desk.heroes, desk.overlord, desk.judge = minds
    desk.game = game = new_game(match.scenario.record, sparse(Journal))
    desk.appraise, desk.idler = appraise.load() if judged else 0, idler
    written = []
    for index in games:
        if not write_down(desk, signed(seed), index):
            list(playthrough(match, seed, index))  # which raises the fault, in words
        mentions = np.frombuffer(desk.mentions, _MENTION, desk.mention_count).copy()
        readings = np.frombuffer(desk.readings, _READING, desk.reading_count).copy()
        written.append(Chronicle(index, game.winner, game.ending, mentions, readings))
    return written
