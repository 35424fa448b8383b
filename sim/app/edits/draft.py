"""The text of a scenario while one command changes it.

Paths are those of the scenario as it is played. A change to a variant, or to a file that extends another, is written
as the format wants it: under the variant, a list whole, and a removal as `without`.
"""

from __future__ import annotations

import copy
import tomllib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from sim.api.editing.sketch import Sketch
from sim.api.editing.tables import (
    KeyPath,
    as_list,
    as_table,
    editable,
    find_key,
    fold,
    folded,
    lengthened,
    slug,
    value_at,
    whole_part,
)
from sim.app.edits.writing import put, put_plain
from sim.errors import InputError
from sim.report.language import _

_OF_THE_FILE = ("name", "french", "description")


class Draft:
    def __init__(self, text: str, read: Callable[[str], Sketch]) -> None:
        self.text, self._read = text, read

    @property
    def sketch(self) -> Sketch:
        return self._read(self.text)

    def get(self, path: KeyPath) -> Any:
        return copy.deepcopy(value_at(self.sketch.filled, path))

    def set(self, path: KeyPath, value: Any) -> None:
        """None removes the key, or the entry of a list."""
        anchor = self._anchor(path)
        if anchor != path:
            value = _with(self.get(anchor), anchor, path[len(anchor) :], value)
        keys = tuple(map(str, anchor))
        self._write(keys, value)
        if self.sketch.inherits:
            self._leave_out(keys, value)

    def append(self, path: KeyPath, value: Any) -> None:
        self.set(path, [*as_list(self.get(path)), value])

    def free_key(self, table: str, wanted: str) -> str:
        """An id that nothing else has. A number would be taken for one of a unit's models, so it ends in a letter."""
        sketch, stem = self.sketch, slug(wanted)[:60] or "new"
        names = (stem + (f"-{chr(ord('a') + at % 26)}" * (1 + at // 26) if at else "") for at in count())
        is_area = sketch.terrain.number if sketch.terrain else lambda _name: None
        return next(
            name
            for name in names
            if sketch.at(table, name) is None
            and is_area(name) is None
            and all(fold(piece.key) != fold(name) for piece in sketch.pieces)
        )

    def _anchor(self, path: KeyPath) -> KeyPath:
        """What has to be written whole: a list, a rule's part, or a short form that must become a table."""
        path = whole_part(path)
        starts = (path[:length] for length in range(1, len(path)))
        return next((each for each in starts if not isinstance(self.sketch.at(*each), dict | None)), path)

    def _place(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        variant = self.sketch.variant
        return ("variants", variant, *keys) if variant and keys[0] not in _OF_THE_FILE else keys

    def _write(self, keys: tuple[str, ...], value: Any) -> None:
        """The new text is read back, and is kept only if it says just what was meant."""
        keys = self._place(keys)
        for headings in (True, False):
            document = editable(self.text)
            wanted = document.unwrap()
            if keys[0] == "board" and keys[1:] and isinstance(base := value_at(wanted, ("board",)), str):
                keys, value = keys[:1], _with(base, keys[:1], keys[1:], value)  # the name of the user's own board
            put_plain(wanted, keys, value)
            with suppress(TOMLKitError, tomllib.TOMLDecodeError, ValueError, KeyError):
                put(document, keys, value, headings=headings)
                text = tomlkit.dumps(document)
                if _without_empties(tomllib.loads(text)) == _without_empties(wanted):
                    self.text = text
                    return
        raise InputError(_("This part of the file is written in a way that the forms cannot change. Use the Text tab."))

    def _leave_out(self, keys: tuple[str, ...], value: Any) -> None:
        """Bring `without` into line: what is inherited and unwanted is in it, and what was just stated is not."""
        if keys[0] in _OF_THE_FILE:
            return
        stated = as_list(value_at(editable(self.text).unwrap(), self._place(("without",))))

        def overlaps(dotted: Any) -> bool:
            other = folded(tuple(str(dotted).split(".")))
            return other[: len(keys)] == folded(keys) or (value is not None and folded(keys)[: len(other)] == other)

        if (kept := [each for each in stated if not overlaps(each)]) != stated:
            self._write(("without",), kept or None)
        if unwanted := _extras(keys, value_at(self.sketch.tables, keys), value):
            self._write(("without",), [*kept, *unwanted])


def _with(holder: Any, at: KeyPath, path: KeyPath, value: Any) -> Any:
    """`holder`, which lies `at` a path, with a value put inside it."""
    if not path:
        return value
    part, rest = path[0], path[1:]
    if isinstance(part, int):
        entries = as_list(holder)
        inner = _with(entries[part] if part < len(entries) else None, (*at, part), rest, value)
        entries[part : part + 1] = [] if inner is None else [inner]
        return entries[0] if len(entries) == 1 and holder is not None and not isinstance(holder, list) else entries
    table = lengthened(at, holder)
    key = find_key(table, part) or part
    table[key] = _with(table.get(key), (*at, part), rest, value)
    return {key: each for key, each in table.items() if each is not None}


def _extras(keys: tuple[str, ...], found: Any, wanted: Any) -> list[str]:
    if wanted is None:
        return [] if found is None else [".".join(keys)]
    inner = as_table(found) if isinstance(wanted, dict) and keys != ("board",) else {}
    return [extra for key, each in inner.items() for extra in _extras((*keys, key), each, value_at(wanted, (key,)))]


def _without_empties(tables: dict[str, Any]) -> dict[str, Any]:
    """A table of entries vanishes with its last one."""
    return {key: value for key, value in tables.items() if value != {}}
