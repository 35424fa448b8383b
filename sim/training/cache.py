"""Trained players and unfinished trainings on disk. The least recently used go when there are too many."""

from __future__ import annotations

import hashlib
import logging
import tempfile
from contextlib import suppress
from pathlib import Path

from sim.jit import cache

log = logging.getLogger("sim.study")

MOST_BYTES = 400 << 20

_CHECKSUM = hashlib.sha256().digest_size


def _folder() -> Path:
    return cache.folder() / "players"


def fetch(name: str) -> bytes | None:
    """Unless it is missing or damaged."""
    path = _folder() / name
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        path.touch()
    return data[_CHECKSUM:] if hashlib.sha256(data[_CHECKSUM:]).digest() == data[:_CHECKSUM] else None


def store(name: str, payload: bytes) -> None:
    home = _folder()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as aside:
            draft = Path(aside, "draft")
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(home / name)
    except OSError as error:
        log.warning("Cannot keep trained players in %s (%s), so they will be trained again.", home, error.strerror)
    with suppress(OSError):
        room = MOST_BYTES
        for path in sorted(filter(Path.is_file, home.iterdir()), key=lambda each: -each.stat().st_mtime):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()


def discard(name: str) -> None:
    with suppress(OSError):
        (_folder() / name).unlink()
