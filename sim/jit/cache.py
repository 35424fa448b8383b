"""Compiled code on disk, keyed by exactly what it was compiled from."""

from __future__ import annotations

import contextlib
import ctypes
import enum
import functools
import hashlib
import logging
import opcode
import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any

import numpy as np
import platformdirs

from sim.jit.records import Record, layout

log = logging.getLogger("sim.compile")

_UNUSED_FOR = 30 * 24 * 3600  # seconds after which a file is taken for an older release's
_LOAD_GLOBAL = re.compile(re.escape(bytes([opcode.opmap["LOAD_GLOBAL"]])))
_LITERALS = frozenset({NoneType, bool, int, float, str, bytes})
_DEFINITIONS = FunctionType | type
_CHECKSUM = hashlib.sha256().digest_size


class Fingerprint:
    """A digest of a function's code and of every function, constant and record layout that it reaches."""

    def __init__(self, function: FunctionType | type, *others: object) -> None:
        self.reached: set[Any] = set()
        self.entries: list[Any] = []  # called by address: only their names and signatures matter
        self._parts = [sys.version, _compiler_digest()]
        self._root = function
        self._value((function, *others), ())
        digest = hashlib.sha256("\0".join(self._parts).encode())
        self.key = f"{function.__name__}-{digest.hexdigest()[:24]}"

    def _value(self, value: Any, names: tuple[str, ...]) -> None:
        if type(value) in _LITERALS:  # most are
            self._parts.append(repr(value))
            return
        if hasattr(value, "py_func") and hasattr(value, "load"):
            self.entries.append(value)
            value = (value.__module__, value.__qualname__, *value.py_func.declared)
        value = getattr(value, "py_func", value)  # a user's own njit function
        if isinstance(value, ModuleType):
            self._parts.append(value.__name__)
            if (value, names) not in self.reached:
                self.reached.add((value, names))
                for name in names:
                    self._value(vars(value).get(name), names)
        elif isinstance(value, _DEFINITIONS):
            self._parts.append(f"{value.__module__}.{value.__qualname__}")
            if value not in self.reached:
                self.reached.add(value)
                self._definition(value)
        elif isinstance(value, tuple):
            for member in value:
                self._value(member, names)
        elif isinstance(value, CodeType):
            self._parts.append(repr((value.co_code, value.co_names, value.co_varnames)))
            self._value(value.co_consts, names)
        elif isinstance(value, np.ndarray):
            self._parts.append(repr((value.dtype, value.shape, value.tobytes())))
        elif isinstance(value, frozenset):
            self._parts.append(repr(sorted(map(repr, value))))
        else:
            self._parts.append(repr(value).partition(" at 0x")[0])

    def _definition(self, value: FunctionType | type) -> None:
        if value is not self._root and value.__module__.startswith("sim."):
            self._parts.append((own := _bundled(value)).key)
            self.entries += [entry for entry in own.entries if entry not in self.entries]
        elif isinstance(value, FunctionType):
            self._function(value)
        else:
            self._class(value)

    def _function(self, function: FunctionType) -> None:
        names = _names(function.__code__)
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        hints = tuple(getattr(function, "declared", ()))
        self._value((function.__code__, function.__defaults__, cells, hints), names)
        # An ordinary function is not compiled from its globals: it has a twin in this folder, or is numba's own.
        if (
            hints
            or hasattr(function, "_numba_type_")
            or not function.__module__.startswith(("sim.", "numba.", "numpy."))
        ):
            for name in _globals(function.__code__):
                self._value(function.__globals__.get(name), names)

    def _class(self, kind: Any) -> None:
        if issubclass(kind, enum.Enum):
            self._parts.append(repr([(member.name, member.value) for member in kind]))
        elif issubclass(kind, Record) and kind is not Record:
            for name, (storage, offset) in layout(kind).items():
                self._value((name, offset, storage), ())
        elif issubclass(kind, ctypes.Array | ctypes._Pointer):
            self._value((getattr(kind, "_length_", 0), kind._type_), ())


@functools.cache
def _bundled(definition: FunctionType | type) -> Fingerprint:
    """Most are reached from many entries. None reaches itself through another."""
    return Fingerprint(definition)


@functools.cache
def _compiler_digest() -> str:
    sources = sorted(path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".json"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


@functools.cache
def _names(code: CodeType) -> tuple[str, ...]:
    inner = (name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names(constant))
    return (*code.co_names, *inner)


@functools.cache
def _globals(code: CodeType) -> tuple[str, ...]:
    """The globals that a function reads. `dis` would add a tenth of a second to every start."""
    found, operations, arguments = [], code.co_code[::2], code.co_code[1::2]
    for at in map(re.Match.start, _LOAD_GLOBAL.finditer(operations)):
        high = arguments[at - 1] << 8 if operations[at - 1] == opcode.EXTENDED_ARG else 0
        found.append(code.co_names[(high | arguments[at]) >> 1])
    inner = (name for constant in code.co_consts if isinstance(constant, CodeType) for name in _globals(constant))
    return tuple(dict.fromkeys((*found, *inner)))


def folder() -> Path:
    return Path(os.environ.get("CONAN_SIM_CACHE") or platformdirs.user_cache_path("conan-sim", appauthor=False))


def read_whole(path: Path) -> bytes | None:
    """What `write_whole` wrote, unless it is missing or damaged. The file counts as used."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        path.touch()
    checksum, payload = data[:_CHECKSUM], data[_CHECKSUM:]
    return payload if hashlib.sha256(payload).digest() == checksum else None


def write_whole(path: Path, payload: bytes) -> None:
    """Whole or not at all, so that two runs at once do no harm."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as aside:
        draft = Path(aside, "draft")
        draft.write_bytes(hashlib.sha256(payload).digest() + payload)
        draft.replace(path)


@contextlib.contextmanager
def claimed(key: str) -> Iterator[None]:
    """Makes a second process wait for the first one's work, and not compile the same again."""
    import filelock  # slow to import, and a warm start has no use for it

    lock = folder() / f"{key}.lock"
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):  # `store` says that the folder cannot be written to
            held.enter_context(filelock.FileLock(lock))
        yield
    with contextlib.suppress(OSError):
        lock.unlink()


def _file(key: str) -> Path:
    return folder() / f"{key}.compiled"


def has(key: str) -> bool:
    return os.access(_file(key), os.R_OK)


def fetch(key: str) -> bytes | None:
    return read_whole(_file(key))


def store(key: str, payload: bytes) -> None:
    home = folder()
    try:
        write_whole(_file(key), payload)
    except OSError as error:
        log.warning(
            "Cannot cache compiled code in %s (%s), so the next run compiles again. "
            "Set CONAN_SIM_CACHE to a folder that you can write to.",
            home,
            error.strerror,
        )
    with contextlib.suppress(OSError):
        for path in home.glob("*.compiled"):
            if path.stat().st_mtime < time.time() - _UNUSED_FOR:
                path.unlink()
