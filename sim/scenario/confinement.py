"""Keeping the files that a scenario names within one folder, as the app does."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sim.folders import SCENARIOS
from sim.messages import Message
from sim.scenario.text.mistakes import Mistake, ScenarioError, shorten

_confinement: ContextVar[tuple[Path, set[Path]] | None] = ContextVar("confinement", default=None)


@contextmanager
def confined(home: Path) -> Iterator[set[Path]]:
    """Meanwhile, only `home` and the bundled files can be named. Gives the paths that were looked for in `home`."""
    sought: set[Path] = set()
    token = _confinement.set((home, sought))
    try:
        yield sought
    finally:
        _confinement.reset(token)


def is_inside(path: Path, home: Path) -> bool:
    """As it is written, before the system is asked, which would reach out to a network share; then through links."""
    if "\0" in str(path):
        return False
    return all(Path(whole(path)).is_relative_to(whole(home)) for whole in (os.path.abspath, os.path.realpath))


def admit(beside: Path, name: str) -> Path:
    """The path of a file that is about to be looked for."""
    path = beside / name
    if confinement := _confinement.get():
        home, sought = confinement
        if is_inside(path, home):
            sought.add(Path(os.path.normpath(path)))
        elif not is_inside(path, SCENARIOS):
            cause = Message("the app opens no file outside its folder")
            raise ScenarioError([Mistake(shorten(name), None, cause, Message("Copy that file into the folder."))])
    return path
