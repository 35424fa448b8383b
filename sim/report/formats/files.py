"""Writing the files of `--out`."""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def write_files(folder: str | os.PathLike[str], files: Mapping[str, str | bytes]) -> list[Path]:
    """Write files into a folder, made if need be. Text is UTF-8; CSV gets the mark by which Excel knows it.

    All are written aside before any takes its name, so a full disk or an open file leaves the earlier results whole.
    """
    home = place = Path(folder).expanduser()
    drafts: dict[Path, Path] = {}
    try:
        home.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            place = home / name
            place.parent.mkdir(exist_ok=True)
            drafts[place] = place.with_name(f".{place.name}.{os.urandom(4).hex()}.part")
            encoding = "utf-8-sig" if place.suffix == ".csv" else "utf-8"
            drafts[place].write_bytes(content.encode(encoding, "replace") if isinstance(content, str) else content)
        for place in filter(Path.exists, drafts):
            place.replace(place)  # which fails on Windows if a program has it open
        for place, draft in drafts.items():
            draft.replace(place)
    except OSError as error:
        cause = Message("it is a file, not a folder") if isinstance(error, FileExistsError) else system_cause(error)
        raise InputError(Message("cannot write {place}: {cause}", place=place, cause=cause)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    return list(drafts)


def file_stem(text: str) -> str:
    """Users' text as part of a file name that every system takes."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:60] or "unnamed"
    return f"{stem}-file" if _WINDOWS_DEVICE.fullmatch(stem) else stem
