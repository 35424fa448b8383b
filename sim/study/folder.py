"""The folder of `out`, which one study of a kind may use at a time."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message, rewritten


@contextmanager
def claimed(out: str | os.PathLike[str], kind: str) -> Iterator[Path]:
    """Made and tried before any game, so that none is played in vain. The system frees the lock of a killed study."""
    from filelock import FileLock, Timeout

    folder = Path(os.path.expanduser(out))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    lock = FileLock(folder / f".{kind}.lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock.acquire()
    except Timeout:
        raise InputError(
            Message(
                "another {kind} is writing in {folder}: wait for it, or choose another folder", kind=kind, folder=folder
            )
        ) from None
    except FileExistsError:
        raise InputError(Message("cannot write in {folder}: it is a file, not a folder", folder=folder)) from None
    except (OSError, ValueError) as error:
        raise InputError(
            Message("cannot write in {folder}: {cause}", folder=folder, cause=system_cause(error))
        ) from None
    try:
        yield folder
    finally:
        with suppress(OSError):  # on Windows it is the release that removes the file
            Path(lock.lock_file).unlink()
        lock.release()


def all_or_none(folder: Path, kind: str, save: Callable[[Path], list[Path]]) -> list[Path]:
    """Save aside in a claimed folder, then move every file in. A full disk leaves the earlier result whole."""
    aside = folder / f".{kind}.part"
    try:
        places = {draft: folder / draft.relative_to(aside) for draft in save(aside)}
        for place in places.values():
            place.parent.mkdir(exist_ok=True)
            if place.is_dir():
                raise InputError(Message("cannot write {place}: it is a folder", place=place))
            if place.exists():
                place.open("r+b").close()
                place.replace(place)  # Windows cannot replace a file that any program has open
        for draft, place in places.items():
            draft.replace(place)
    except InputError as error:
        raise InputError(rewritten(error.message, lambda said: said.replace(str(aside), str(folder)))) from None
    except OSError as error:
        raise InputError(
            Message(
                "cannot write {folder}: {cause}",
                folder=error.filename2 or error.filename or folder,
                cause=system_cause(error),
            )
        ) from None
    finally:
        shutil.rmtree(aside, ignore_errors=True)
    return list(places.values())
