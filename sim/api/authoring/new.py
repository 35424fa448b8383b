"""Starting a file of one's own."""

from __future__ import annotations

import os
from pathlib import Path

from sim.api.new_files import check_new, write_new
from sim.errors import InputError
from sim.folders import SCENARIOS
from sim.messages import Message
from sim.scenario.boards import load_board
from sim.scenario.files import BOARDS, bundled, find
from sim.scenario.starter import starter_policy, starter_scenario
from sim.scenario.text.mistakes import shorten
from sim.scenario.text.spelling import Index, fold

_DEFAULT_BOARD = "pict-village"
_LONGEST_TITLE = 80


def new(
    file: str | os.PathLike[str],
    *,
    board: str | os.PathLike[str] | None = None,
    copy: str | None = None,
    policy: bool = False,
) -> Path:
    """Write a commented scenario that runs as it stands, and give its path. No file is ever replaced.

    board: the board to set it on, a bundled name or a file; the Pict village by default.
    copy: a bundled scenario or board to copy instead.
    policy: write a policy in Python instead, as a name that ends in .py does too.
    """
    given = os.fspath(file)
    policy = policy or given.lower().endswith(".py")
    if (board is not None) + (copy is not None) + policy > 1:
        raise InputError(Message("a new file is one of these: a scenario on a board, a copy or a policy"))
    if not fold(Path(given).name) or given.endswith(("/", "\\")) or "\0" in given:
        raise InputError(Message('"{given}" is not a name for a file. Try my-scenario.toml.', given=shorten(given)))
    suffix = ".py" if policy else ".toml"
    path = check_new(given if given.lower().endswith(suffix) else given + suffix)
    if policy:
        return write_new(path, starter_policy(path.name))
    return write_new(path, _scenario(path, _DEFAULT_BOARD if board is None else board) if copy is None else _copy(copy))


def _copy(name: str) -> str:
    shelf = Index({**bundled(SCENARIOS), **bundled(BOARDS)})
    if name not in shelf:
        raise InputError(
            Message(
                'no bundled scenario or board is called "{name}". {hint}', name=shorten(name), hint=shelf.suggest(name)
            )
        )
    return shelf[name].read_text("utf-8")


def _scenario(path: Path, board: str | os.PathLike[str]) -> str:
    layout, found = load_board(os.fspath(board)), find(os.fspath(board), BOARDS, Path())
    assert found is not None
    if found.parent == BOARDS:
        name = found.stem
    else:
        try:
            name = Path(os.path.relpath(found.resolve(), path.parent.resolve())).as_posix()
        except ValueError:  # on another drive
            name = found.resolve().as_posix()
    words = path.stem.replace("-", " ").replace("_", " ").strip()[:_LONGEST_TITLE]
    return starter_scenario(path.name, words[0].upper() + words[1:] if fold(words) else "My scenario", name, layout)
