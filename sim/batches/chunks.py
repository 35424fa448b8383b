"""Playing one chunk of games, in any thread of any machine."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.ai.analysis.briefing import Briefing
from sim.ai.analysis.routes import Atlas
from sim.batches.counts import ROW, Counts, Totals, trimmed
from sim.batches.faults import RuleFault, illegal_action, policy_exception
from sim.batches.loop import Bench, Halt, Signal, play_games
from sim.batches.match import Match
from sim.batches.stalls import log, watched
from sim.engine.machine import new_game
from sim.engine.state.codes import Side
from sim.engine.state.events import Journal
from sim.errors import InputError
from sim.jit.hashing import signed
from sim.jit.records import sparse

_KEPT_ATLASES = 12  # for the scenarios that a study plays in turn


class _Shelf(threading.local):
    """The routes that one thread has worked out. Finding them again for each chunk would add a tenth to its time."""

    def __init__(self) -> None:
        self._kept: deque[tuple[Briefing, Atlas]] = deque(maxlen=_KEPT_ATLASES)

    def atlas_for(self, briefing: Briefing) -> Atlas:
        for owner, atlas in self._kept:
            if owner is briefing:
                return atlas
        self._kept.append((briefing, sparse(Atlas)))
        return self._kept[-1][1]


_shelf = _Shelf()


class Order(NamedTuple):
    """A chunk to play."""

    match: Match
    seed: int
    first: int
    games: int
    detailed: bool


@dataclass
class Chunk:
    """Games played, or what stopped them. A fault is handed back so that the first in game order is the one told."""

    seconds: float = 0
    totals: Totals = field(default_factory=dict)
    rows: NDArray[np.void] = field(default_factory=lambda: np.empty(0, ROW))
    error: InputError | None = None
    rule_fault: RuleFault | None = None  # put into words by the caller, whose scenario knows its lines


def play_chunk(
    match: Match,
    seed: int,
    first: int,
    count: int,
    detailed: bool,
    signal: Signal | None,
    warn: Callable[[str], object] = log.warning,
) -> Chunk:
    match = match.loaded()
    bench = sparse(Bench)
    try:
        bench.heroes, bench.overlord = match.mind(Side.HEROES), match.mind(Side.OVERLORD)
    except InputError as error:
        return Chunk(error=error)
    bench.heroes.atlas = bench.overlord.atlas = _shelf.atlas_for(match.briefing)
    bench.game = game = new_game(match.scenario.record, sparse(Journal))
    bench.counts, bench.signal, bench.detailed = sparse(Counts), signal or Signal(), detailed
    play_games.load()
    began = time.perf_counter()
    try:
        halt = watched(
            lambda: play_games(bench, signed(seed), first, count), match, game, seed, lambda: first + bench.played, warn
        )
    except Exception as error:
        if not bench.deciding:
            raise
        mind = bench.heroes if game.decider == Side.HEROES else bench.overlord
        return Chunk(error=policy_exception(match, game, mind, error, seed, first + bench.played))
    if halt == Halt.ILLEGAL:
        return Chunk(error=illegal_action(match, game, bench.action, seed, first + bench.played))
    if halt == Halt.RULE_FAULT:
        return Chunk(rule_fault=RuleFault.of(game, first + bench.played))
    if halt == Halt.STOPPED:
        return Chunk()
    rows = np.frombuffer(bench.rows, ROW, count).copy()  # type: ignore[call-overload]
    return Chunk(time.perf_counter() - began, trimmed(bench.counts, match.scenario, detailed), rows)
