"""Verdicts and studies, kept under the fingerprint of the game that they are about."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from sim.api.editing.findings import Options, Verdict
from sim.app.store import records
from sim.app.store.folder import PRIVATE, Folder


class Kept(records.Record):
    result: Verdict | Options


class Results:
    """A `kind` is rough, assess, or the name of a study."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def keep(self, fingerprint: str, kind: str, result: Verdict | Options, saved: str | None = None) -> None:
        if saved is not None:
            records.write(self.saved(fingerprint, kind), saved)
        records.write(self._path(fingerprint, f"{kind}.json"), Kept(result=result))

    def saved(self, fingerprint: str, kind: str) -> Path:
        """The file that `conan-sim report` reads too."""
        return self._path(fingerprint, f"{kind}.saved.json")

    def verdict(self, fingerprint: str, kind: str) -> Verdict | None:
        found = self._read(fingerprint, kind)
        return found if isinstance(found, Verdict) else None

    def best(self, fingerprint: str) -> Verdict | None:
        return self.verdict(fingerprint, "assess") or self.verdict(fingerprint, "rough")

    def needs_rough(self, fingerprint: str) -> bool:
        rough = self.verdict(fingerprint, "rough")
        return rough is None or rough.is_outdated

    def options(self, fingerprint: str, kind: str) -> Options | None:
        found = self._read(fingerprint, kind)
        return found if isinstance(found, Options) else None

    def _path(self, fingerprint: str, file: str) -> Path:
        return self._folder.inside(PRIVATE, "results", fingerprint, file)

    def _read(self, fingerprint: str, kind: str) -> Verdict | Options | None:
        path = self._path(fingerprint, f"{kind}.json")
        return _read(path, path.stat().st_mtime_ns) if path.is_file() else None


@lru_cache(maxsize=256)
def _read(path: Path, _changed: int) -> Verdict | Options | None:
    kept = records.read(Kept, path)
    return kept.result if kept else None
