"""Every version of one scenario, with undo and redo. It is all on disk, so it outlives the page and the server."""

from __future__ import annotations

import hashlib
import time
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from sim.app.store import records

MOST_VERSIONS = 1000

Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]
Origin = Literal["opened", "edit", "outside", "undo", "redo", "restore", "aside"]


class Version(BaseModel):
    digest: Digest
    before: Digest | None
    time: float
    origin: Origin


class Log(records.Record):
    versions: list[Version] = []
    current: Digest | None = None
    undo: list[Digest] = []
    redo: list[Digest] = []
    studied: dict[str, Digest] = {}  # for the verdict and each study: the fingerprint that last had one


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class History:
    def __init__(self, home: Path) -> None:
        self._home = home
        self.log = records.read(Log, home / "log.json") or Log()

    def content(self, digest: str) -> bytes:
        return (self._home / f"{digest}.toml").read_bytes()

    def has(self, digest: str) -> bool:
        return any(version.digest == digest for version in self.log.versions)

    def record(self, data: bytes, origin: Origin) -> None:
        """Note what the file now holds. What is set aside is kept, but never was the file's."""
        log, digest = self.log, digest_of(data)
        if digest == log.current:
            return
        records.write(self._home / f"{digest}.toml", data)
        origin = origin if log.current else "opened"
        log.versions.append(Version(digest=digest, before=log.current, time=time.time(), origin=origin))
        left = [log.current] if log.current else []
        if origin == "undo":
            log.undo, log.redo = log.undo[:-1], log.redo + left
        elif origin == "redo":
            log.undo, log.redo = log.undo + left, log.redo[:-1]
        elif origin != "aside":
            log.undo, log.redo = (log.undo + left)[-MOST_VERSIONS:], []
        log.current = log.current if origin == "aside" else digest
        self._forget_the_oldest()
        self._save()

    def note_study(self, kind: str, fingerprint: str) -> None:
        if self.log.studied.get(kind) != fingerprint:
            self.log.studied[kind] = fingerprint
            self._save()

    def _forget_the_oldest(self) -> None:
        log = self.log
        gone, log.versions = log.versions[:-MOST_VERSIONS], log.versions[-MOST_VERSIONS:]
        if gone:
            kept = {digest for version in log.versions for digest in (version.digest, version.before)}
            for digest in {each for old in gone for each in (old.digest, old.before)} - kept - {*log.undo, *log.redo}:
                (self._home / f"{digest}.toml").unlink(missing_ok=True)

    def _save(self) -> None:
        records.write(self._home / "log.json", self.log)
