"""Trained players and unfinished trainings on disk. The least recently used go when there are too many."""

from __future__ import annotations

import logging
from contextlib import suppress
from pathlib import Path

from sim.jit import cache
from sim.library_messages import system_cause
from sim.messages import Message

log = logging.getLogger("sim.study")

MOST_BYTES = 400 << 20


def _folder() -> Path:
    return cache.folder() / "players"


def fetch(name: str) -> bytes | None:
    return cache.read_whole(_folder() / name)


def store(name: str, payload: bytes) -> None:
    home = _folder()
    try:
        cache.write_whole(home / name, payload)
    except OSError as error:
        log.warning(
            Message(
                "Cannot keep trained players in {home} ({cause}), so they will be trained again.",
                home=home,
                cause=system_cause(error),
            )
        )
    with suppress(OSError):
        room = MOST_BYTES
        for path in sorted(filter(Path.is_file, home.iterdir()), key=lambda each: -each.stat().st_mtime):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()


def discard(name: str) -> None:
    with suppress(OSError):
        (_folder() / name).unlink()
