"""A scenario's file with some keys changed, and its comments and layout kept."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, MutableMapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from sim.errors import InputError
from sim.folders import SCENARIOS
from sim.messages import Message
from sim.scenario.files import BOARDS, file_name, find
from sim.scenario.load import find_scenario, load_tables, load_text
from sim.scenario.settings import parse_setting
from sim.scenario.text.reading import read_file
from sim.scenario.text.scanning import quote_keys
from sim.scenario.text.spelling import find_key
from sim.study.core import Study
from sim.study.saved import Setup, is_saved

log = logging.getLogger("sim.study")


@dataclass(frozen=True)
class Original:
    text: str
    folder: str  # where the files that it names are


def original_of(study: Study) -> Original | None:
    if is_saved(study.given):
        return None
    path = find_scenario(study.given)[0]
    return Original(read_file(path).text, str(path.parent.resolve()))


def without_folders(original: Original) -> Original | None:
    """As a saved result keeps it. The files that it names are then looked for in the current folder."""
    try:
        document = _parsed(original.text)
    except TOMLKitError:
        return None
    _rename_files(document, lambda name, _: file_name(name))
    return Original(tomlkit.dumps(document), os.curdir)


def rewritten(setup: Setup, original: Original | None, settings: Sequence[str], folder: Path) -> str:
    """The text of a file in `folder` that loads as the study's scenario with these settings."""
    wanted = load_tables(setup.scenario, settings=settings)
    if original is not None:
        with suppress(TOMLKitError, InputError, LookupError, TypeError, ValueError):
            text = _edited(original, setup.variant, [*setup.settings, *settings], folder)
            if load_text(text, folder=folder).model == wanted.model:
                return text
        log.warning(Message("The original's layout could not be kept, so the new file has none of its comments."))
    return tomlkit.dumps(wanted.resolved)


def _parsed(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError:
        return tomlkit.parse(quote_keys(text))


def _edited(original: Original, variant: str | None, settings: Sequence[str], folder: Path) -> str:
    document = _parsed(original.text)
    _repoint(document, Path(original.folder), folder)
    if variant:
        _put(document, ("variant",), variant)
    for setting in map(parse_setting, settings):
        # A variant was balanced, so the others stay as they were.
        _put(document, ("variants", variant, *setting.keys) if variant else setting.keys, setting.value)
    return tomlkit.dumps(document)


def _put(holder: Any, keys: Sequence[str], value: Any) -> None:
    key: str | int = int(keys[0]) - 1 if isinstance(holder, list) else find_key(holder, keys[0]) or keys[0]
    is_new = isinstance(key, str) and key not in holder
    if len(keys) > 1 and not is_new:
        _put(holder[key], keys[1:], value)
    elif isinstance(value, dict) and not is_new and isinstance(holder[key], MutableMapping):
        for inner, each in value.items():
            _put(holder[key], (inner,), each)
    else:
        for inner in keys[:0:-1]:
            table = tomlkit.inline_table()
            table[inner] = value
            value = table
        holder[key] = value


def _repoint(document: Any, old: Path, new: Path) -> None:
    """Keep the files that the scenario names within its reach."""

    def moved(name: str, shelf: Path | None) -> str:
        found = find(name, shelf, old)
        return Path(os.path.relpath(found, new.resolve())).as_posix() if found and found.parent != shelf else name

    if old.resolve() != new.resolve():
        _rename_files(document, moved)


def _rename_files(document: Any, rename: Callable[[str, Path | None], str]) -> None:
    def moved(name: Any, shelf: Path | None) -> Any:
        return rename(name, shelf) if isinstance(name, str) else name

    variants = document.get(find_key(document, "variants") or "variants", {})
    for variant in variants.values():
        _rename_files(variant, rename)
    board = document.get(find_key(document, "board") or "board")
    places = [
        (document, "extends", SCENARIOS),
        (document, "catalog", None),
        (board, "base", BOARDS) if isinstance(board, dict) else (document, "board", BOARDS),
    ]
    laid = board.get(find_key(board, "boards") or "boards", {}) if isinstance(board, dict) else {}
    places += [(each, "board", BOARDS) if isinstance(each, dict) else (laid, key, BOARDS) for key, each in laid.items()]
    for holder, name, shelf in places:
        if key := find_key(holder, name):
            given = holder[key]
            now = [moved(each, shelf) for each in given] if isinstance(given, list) else moved(given, shelf)
            if now != given:
                holder[key] = now
