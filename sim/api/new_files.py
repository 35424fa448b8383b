"""Writing a file that must not exist yet."""

import os
from pathlib import Path

from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message


def check_new(given: str | os.PathLike[str]) -> Path:
    """Call it before the games too, so that none is played in vain."""
    path = Path(given).expanduser()
    if os.path.lexists(path):
        raise InputError(Message("{path} exists already, and no file is ever replaced: choose another name", path=path))
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(Message("cannot write {path}: there is no folder {parent}", path=path, parent=path.parent))
    if not os.access(path.parent, os.W_OK):
        raise InputError(Message("cannot write {path}: its folder is read-only", path=path))
    return path


def write_new(given: str | os.PathLike[str], content: str | bytes) -> Path:
    path = check_new(given)
    try:
        with path.open("x", encoding="utf-8") if isinstance(content, str) else path.open("xb") as file:
            file.write(content)  # type: ignore[arg-type]
    except OSError as error:
        if not isinstance(error, FileExistsError) and os.path.lexists(path):
            path.unlink()
        raise InputError(Message("cannot write {path}: {cause}", path=path, cause=system_cause(error))) from None
    return path
