"""Where each key stands in a TOML text, which no TOML library tells.

tomlkit keeps no positions, regroups repeated tables so that its lines cannot be counted, and refuses loose keys.
Only run when there is a mistake to place or a key to quote. It never fails: on broken text it does its best.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG = r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|''' + r"'''(?:[^']|'(?!''))*+'{3,5}"
_LOOSE = r"[\w\-][\w\-\u0300-\u036f'\u2019 ]*+"  # a bare key, with the accents and spaces that TOML forbids
_PART = re.compile(f"{_QUOTED}|{_LOOSE}")
_KEY = rf"(?:{_PART.pattern})[ \t]*+(?:\.[ \t]*+(?:{_PART.pattern})[ \t]*+){{0,40}}+"
_HEADER = re.compile(rf"(\[\[?)[ \t]*+({_KEY})\]\]?")
_ASSIGNMENT = re.compile(rf"()({_KEY})=")
_SKIPPED = re.compile(r"(?:\s|#[^\n]*+)*+")
_TOKEN = re.compile(rf"{_LONG}|{_QUOTED}|[\[\]{{}},]|[^\[\]{{}},#\n]++")
_DEEPEST = 64


@dataclass(frozen=True)
class Spot:
    """A key, or an entry of a list, whose `end` is then its `start`."""

    path: KeyPath  # folded
    start: int
    end: int


@dataclass
class _Open:
    """A list or an inline table that is not closed yet."""

    path: KeyPath
    is_list: bool
    entries: int = 0


def key_lines(text: str) -> dict[KeyPath, int]:
    """The line of every key and list entry, by folded path."""
    lines: dict[KeyPath, int] = {}
    line, counted = 1, 0
    for spot in _spots(text):
        line += text.count("\n", counted, spot.start)
        counted = spot.start
        for length in range(1, len(spot.path)):
            lines.setdefault(spot.path[:length], line)
        lines[spot.path] = line
    return lines


def quote_keys(text: str) -> str:
    """Make `[heroes.Bêlit]` and `Battle Axe = ...` valid TOML. Lines stay where they are."""
    pieces, copied = [], 0
    for spot in _spots(text):
        pieces += [text[copied : spot.start], _PART.sub(_quoted, text[spot.start : spot.end])]
        copied = spot.end
    return "".join(pieces) + text[copied:]


def _quoted(part: re.Match[str]) -> str:
    return part[0] if part[0][0] in "\"'" else f'"{part[0].strip()}"'


def _spots(text: str) -> Iterator[Spot]:
    table: KeyPath = ()
    value: KeyPath | None = None  # whose value comes next
    repeats: dict[KeyPath, int] = {}  # the current entry of each [[table]]
    opened: list[_Open] = []
    at = _skip(text, 0)
    while at < len(text) and len(opened) < _DEEPEST:
        wants_key = value is None and not (opened and opened[-1].is_list)
        if wants_key and not opened and (found := _HEADER.match(text, at)):
            table = _table_path(_parts(found[2]), found[1] == "[[", repeats)
            yield Spot(table, *found.span(2))
        elif wants_key and (found := _ASSIGNMENT.match(text, at)):
            value = (opened[-1].path if opened else table) + _parts(found[2])
            yield Spot(value, *found.span(2))
        elif found := _TOKEN.match(text, at):
            if found[0] in "]}":
                del opened[-1:]
            elif found[0] != "," and opened and opened[-1].is_list:
                value = (*opened[-1].path, opened[-1].entries)
                opened[-1].entries += 1
                yield Spot(value, at, at)
            if found[0] in "[{":
                opened.append(_Open(value or (), is_list=found[0] == "["))
            value = None
        at = _skip(text, found.end() if found else at + 1)


def _skip(text: str, at: int) -> int:
    skipped = _SKIPPED.match(text, at)
    return skipped.end() if skipped else at


def _table_path(parts: KeyPath, repeated: bool, repeats: dict[KeyPath, int]) -> KeyPath:
    path: KeyPath = ()
    for number, part in enumerate(parts, 1):
        path += (part,)
        if repeated and number == len(parts):
            repeats[path] = repeats.get(path, -1) + 1
        if path in repeats:
            path += (repeats[path],)
    return path


def _parts(key: str) -> KeyPath:
    return tuple(fold(_unescaped(part)) for part in _PART.findall(key))


def _unescaped(part: str) -> str:
    try:
        return str(tomllib.loads(f"key = {part}")["key"]) if "\\" in part else part
    except tomllib.TOMLDecodeError:
        return part
