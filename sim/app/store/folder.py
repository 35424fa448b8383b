"""The scenarios of the user's folder, and its trash."""

from __future__ import annotations

import re
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sim.api.editing.tables import MAX_BYTES, is_inside
from sim.app.store import records
from sim.app.store.history import History, Origin, digest_of
from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message
from sim.report.formats.files import file_stem
from sim.report.language import _

PRIVATE = ".conan-sim"

_NAME = re.compile(r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]{0,200}")


class Conflict(InputError):
    """The file is no longer the one that the page showed."""


@dataclass(frozen=True)
class Trashed:
    id: str
    name: str
    time: float


class Folder:
    """A scenario's name is that of its file, less `.toml`."""

    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        self.private = self.root / PRIVATE
        try:
            self.private.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                Message("cannot use the folder {root}: {cause}", root=self.root, cause=system_cause(error))
            ) from None

    def inside(self, *parts: str) -> Path:
        """A path in the folder, which no link leads out of."""
        path = self.root.joinpath(*parts)
        if not all(part == PRIVATE or _NAME.fullmatch(part) for part in parts) or not is_inside(path, self.root):
            raise InputError(_("The app opens no file outside its folder."))
        return path

    def path(self, name: str) -> Path:
        return self.inside(f"{name}.toml")

    def names(self) -> list[str]:
        """The latest changed first."""
        paths = (path for path in self.root.glob("*.toml") if _NAME.fullmatch(path.name) and path.is_file())
        ours = [path for path in paths if is_inside(path, self.root)]
        return [path.stem for path in sorted(ours, key=lambda path: -path.stat().st_mtime)]

    def stamp(self) -> list[tuple[str, int, int]]:
        """It changes when a file does."""
        stamp = []
        for path in sorted(self.root.glob("*.toml")):
            with suppress(FileNotFoundError):  # an editor may save by replacing it
                stamp.append((path.name, (status := path.lstat()).st_mtime_ns, status.st_size))
        return stamp

    def read(self, name: str) -> bytes:
        if not self.path(name).is_file():
            raise InputError(_("{file} is no longer in the folder.").format(file=f"{name}.toml"))
        with self.path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return _within_limit(data)

    def history(self, name: str) -> History:
        return History(self._history_home(name))

    def open(self, name: str) -> tuple[bytes, History]:
        """What the file holds. A change made elsewhere becomes a version like any other."""
        data, history = self.read(name), self.history(name)
        history.record(data, "outside")
        return data, history

    def save(self, name: str, data: bytes, seen: str, origin: Origin = "edit") -> None:
        """`seen` is the digest of the version that was changed."""
        present, history = self.open(name)
        if digest_of(present) != seen:
            raise Conflict(
                _("The file was changed elsewhere, so this edit was not made. Here is the file as it is now.")
            )
        if data != present:
            records.write(self.path(name), _within_limit(data))
            history.record(data, origin)

    def create(self, stem: str, data: bytes) -> str:
        name = self._free(stem)
        records.write(self.path(name), _within_limit(data))
        shutil.rmtree(self._history_home(name), ignore_errors=True)  # of a file that was deleted by hand
        self.open(name)
        return name

    def rename(self, name: str, stem: str) -> str:
        if file_stem(stem) == name:
            return name
        new = self._free(stem)
        self._move(self.path(name), self._history_home(name), new)
        return new

    def trash(self, name: str) -> str:
        self.open(name)
        entry = f"{time.time_ns()}-{name}"
        home = self.inside(PRIVATE, "trash", entry)
        home.mkdir(parents=True)
        self.path(name).replace(home / "scenario.toml")
        self._history_home(name).replace(home / "history")
        return entry

    def trashed(self) -> list[Trashed]:
        files = sorted(self.inside(PRIVATE, "trash").glob("*/scenario.toml"), reverse=True)
        found = (re.fullmatch(r"(\d+)-(.+)", file.parent.name) for file in files)
        return [Trashed(each[0], each[2], int(each[1]) / 1e9) for each in found if each]

    def bring_back(self, entry: str) -> str:
        trashed = next((each for each in self.trashed() if each.id == entry), None)
        if trashed is None:
            raise InputError(_("It is no longer in the trash."))
        home = self.inside(PRIVATE, "trash", entry)
        name = self._free(trashed.name)
        self._move(home / "scenario.toml", home / "history", name)
        shutil.rmtree(home, ignore_errors=True)
        return name

    def _history_home(self, name: str) -> Path:
        return self.inside(PRIVATE, "history", f"{name}.toml")

    def _move(self, file: Path, history: Path, name: str) -> None:
        file.replace(self.path(name))
        shutil.rmtree(self._history_home(name), ignore_errors=True)
        if history.is_dir():
            history.replace(self._history_home(name))

    def _free(self, stem: str) -> str:
        """A name that is already good is kept, as other files may refer to it."""
        stem = (
            stem
            if re.fullmatch(r"[\w -]{1,80}", stem) and file_stem(stem) != f"{stem.lower()}-file"
            else file_stem(stem)
        )
        taken = {path.stem.casefold() for path in self.root.glob("*.toml")}
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if name.casefold() not in taken)


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise InputError(_("A scenario's file holds at most {size} kB.").format(size=MAX_BYTES // 1000))
    return data
