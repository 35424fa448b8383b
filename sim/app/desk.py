"""What every tab shares: the folder and the jobs."""

from __future__ import annotations

import os
import time
from functools import lru_cache
from pathlib import Path

from sim.api.editing.sketch import Sketch, digest
from sim.app.jobs.playroom import Playroom
from sim.app.jobs.workshop import Workshop
from sim.app.store.folder import Folder
from sim.app.store.games import Games
from sim.app.store.results import Results


class Desk:
    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self.results = Results(self.folder)
        self.workshop = Workshop(self.results)
        self.games, self.playroom = Games(self.folder), Playroom()
        self._sketches = lru_cache(maxsize=256)(self._sketch)

    def close(self) -> None:
        self.workshop.close()
        self.playroom.close()

    def stamp(self) -> str:
        """It changes whenever a page may look different."""
        clock = (self.workshop.is_busy or self.playroom.is_slow) and int(time.monotonic())
        return digest([self.folder.stamp(), self.workshop.news, self.playroom.news, clock])

    def sketch(self, text: str, variant: str | None = None) -> Sketch:
        sketch, seen = self._sketches(text, variant)
        if seen != _times(sketch):  # a file that it names has changed
            self._sketches.cache_clear()
            sketch, seen = self._sketches(text, variant)
        return sketch

    def _sketch(self, text: str, variant: str | None) -> tuple[Sketch, list[int | None]]:
        sketch = Sketch(text, self.folder.root, variant)
        return sketch, _times(sketch)


def _times(sketch: Sketch) -> list[int | None]:
    return [path.stat().st_mtime_ns if os.path.isfile(path) else None for path in sketch.sought]  # noqa: PTH113
