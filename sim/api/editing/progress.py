"""How far a study has come, as data."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from sim.api.editing.findings import Curve
from sim.batches.players_file import Origin


@dataclass(frozen=True)
class Progress:
    stage: Literal["starting", "compiling", "training", "playing"] = "starting"
    done: int = 0  # games, or parts of the rules compiled
    wanted: int | None = None
    curves: tuple[Curve, ...] = ()


@contextmanager
def watched(tell: Callable[[Progress], None]) -> Iterator[None]:
    logger, handler = logging.getLogger("sim"), _Watcher(tell)
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


class _Watcher(logging.Handler):
    def __init__(self, tell: Callable[[Progress], None]) -> None:
        super().__init__()
        self._tell, self._now = tell, Progress()
        self._curves: dict[tuple[str, int], Curve] = {}
        self._compiled = 0

    def emit(self, record: logging.LogRecord) -> None:
        facts = record.__dict__
        if record.name == "sim.progress":
            self._now = replace(self._now, stage="playing", done=facts["games"], wanted=facts["wanted"])
        elif "origin" in facts:
            self._now = self._trained(facts["origin"])
        elif "entry" in facts:
            self._compiled += 1
            self._now = replace(self._now, stage="compiling", done=self._compiled, wanted=None)
        else:
            return
        self._tell(self._now)

    def _trained(self, origin: Origin) -> Progress:
        seat = list(origin.curve[-1].rates)[-1]
        points = [(point.games / origin.games, point.rates[seat]) for point in origin.curve]
        self._curves[seat, origin.seed] = Curve(seat=seat, points=points)
        return Progress("training", origin.curve[-1].games, origin.games, tuple(self._curves.values()))
