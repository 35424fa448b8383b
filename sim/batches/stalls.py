"""A user's policy that never answers. Compiled code hears no Ctrl-C, so it runs aside while its caller watches."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from sim.batches.faults import stall
from sim.batches.match import Match
from sim.engine.state.game import Game

T = TypeVar("T")

THREAD = "conan-sim"  # the name of every thread that may be left in compiled code
_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.1

log = logging.getLogger("sim.study")


def watched(
    play: Callable[[], T],
    match: Match,
    game: Game,
    seed: int,
    index: Callable[[], int],
    warn: Callable[[str], object] = log.warning,
) -> T:
    """The result of `play`, which works on `game`. A long decision is told once, and goes on: it may be only slow."""
    if all(policy.source is None for policy in match.policies):
        return play()
    result: Future[T] = Future()
    threading.Thread(target=_settle, args=(result, play), name=THREAD, daemon=True).start()
    moment, since, told = None, 0.0, False
    while not wait([result], _POLL_SECONDS).done:
        if moment != (now := (index(), game.turn, game.actions)):
            moment, since = now, time.monotonic()
        elif not told and time.monotonic() - since > _PATIENCE_SECONDS and match.policies[game.decider].source:
            warn(stall(match, game, _PATIENCE_SECONDS, seed, index()))
            told = True
    return result.result()


def _settle(result: Future[T], play: Callable[[], T]) -> None:
    try:
        result.set_result(play())
    except BaseException as error:
        result.set_exception(error)
