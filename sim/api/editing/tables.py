"""Reading tables that may hold mistakes, under any spelling and in any of the format's short forms."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from sim.errors import InputError
from sim.messages import Message
from sim.report.language import _
from sim.scenario.confinement import is_inside
from sim.scenario.settings import parse_setting
from sim.scenario.text.document import folded, is_whole, value_at
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.reading import MAX_BYTES, Tables, decode, parse, read_text
from sim.scenario.text.scanning import quote_keys
from sim.scenario.text.spelling import find_key, fold, slug

__all__ = ["MAX_BYTES", "KeyPath", "Tables", "decode", "find_key", "fold", "folded", "is_inside", "slug", "value_at"]

_SHORT_FOR = {"board": "base", "exits": "areas", "guard": "die", "spells": "name", "skills": "name"}
_FLAGS = ("price", "search", "when")


def as_table(value: Any) -> Tables:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    """A lone value stands for a list of one. An empty text is a blank that is still to be filled in."""
    return [] if value is None or value == "" else list(value) if isinstance(value, list) else [value]


def as_names(value: Any) -> list[str]:
    """One for each entry, so that their positions hold."""
    return [str(value_at(each, ("name",)) if isinstance(each, dict) else each) for each in as_list(value)]


def as_text(value: Any) -> str | None:
    return value if isinstance(value, str) and value else None


def as_int(value: Any, default: int = 0) -> int:
    return value if type(value) is int else default


def lengthened(path: KeyPath, value: Any) -> Tables:
    """The table that the value at this path is short for."""
    keys = [fold(part) for part in path if isinstance(part, str)]
    if isinstance(value, dict) or value in (None, "") or not keys:
        return as_table(value)
    if keys[-2:-1] == ["counters"]:
        return {"start": value}
    if keys[-1] in _FLAGS and isinstance(value, str):
        return {value: True}
    return {_SHORT_FOR[keys[-1]]: value} if keys[-1] in _SHORT_FOR else {}


def whole_part(path: KeyPath) -> KeyPath:
    """The start of a path that a variant must state whole: a list, a condition or the steps of a rule."""
    for length in range(1, len(path)):
        if isinstance(path[length], int) or is_whole(folded(path[:length])[-2:]):
            return path[:length]
    return path


def read_tables(text: str) -> Tables:
    """What the text itself states."""
    return read_text(text, "", Path()).tables


def read_value(text: str) -> Any:
    return parse(f"value = {text}", _("This value"))["value"]


def read_setting(text: str) -> tuple[KeyPath, Any]:
    setting = parse_setting(text)
    return tuple(int(key) - 1 if key.isdecimal() else key for key in setting.keys), setting.value


def editable(text: str) -> tomlkit.TOMLDocument:
    try:
        try:
            return tomlkit.parse(text)
        except TOMLKitError:
            return tomlkit.parse(quote_keys(text))
    except TOMLKitError:
        raise InputError(Message("The file's text has a mistake. Mend it in the Text tab first.")) from None
