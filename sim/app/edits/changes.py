"""What changed between two versions of a scenario, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sim.api.editing.labels import label
from sim.api.editing.pieces import TABLES
from sim.api.editing.sketch import Sketch
from sim.api.editing.tables import KeyPath, as_list, as_names, find_key, lengthened, value_at
from sim.api.editing.vocabulary import entry_name, say
from sim.app.edits.writing import written
from sim.report.language import _

_NAMED = (*TABLES, "secrets", "counters", "actions", "special", "modifiers", "events", "sheets", "tiles", "items")
_LONGEST = 70


def place_name(sketch: Sketch, path: KeyPath) -> str:
    """Such as "Conan, equipment"."""
    keys = [part for part in path if isinstance(part, str)]
    if keys[1:] and keys[0] in (*_NAMED, "spells"):
        piece = sketch.piece(keys[1], keys[0])
        words = [piece.name if piece else entry_name(sketch, *keys[:2]), *map(label, keys[2:3])]
    elif keys[:2] == ["board", "areas"] and keys[2:]:
        words = [say(sketch, keys[2]), *map(label, keys[3:4])]
    else:
        words = [*map(label, keys[: 2 + (keys[:1] == ["event"])])]
    text = ", ".join(words)
    return text[:1].upper() + text[1:]


def changes(old: Sketch, new: Sketch) -> list[str]:
    return [_in_words(old, new, *change) for change in _differences((), old.tables, new.tables)]


def _differences(path: KeyPath, old: Any, new: Any) -> Iterator[tuple[KeyPath, Any, Any]]:
    is_entry = len(path) == 2 and path[0] in _NAMED and (old is None or new is None)
    if not is_entry and len(path) < 4 and (isinstance(old, dict) or isinstance(new, dict)):
        old, new = lengthened(path, old), lengthened(path, new)
        for key in [*new, *(key for key in old if find_key(new, key) is None)]:
            yield from _differences((*path, key), value_at(old, (key,)), value_at(new, (key,)))
    elif old != new:
        yield path, old, new


def _in_words(old: Sketch, new: Sketch, path: KeyPath, before: Any, after: Any) -> str:
    before = old.at(*path) if before is None and len(path) > 2 else before  # a card's own figure
    place = place_name(old if after is None else new, path)

    def told(value: Any) -> str:
        text = say(new, value) if isinstance(value, str) else written(value)
        return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"

    if isinstance(before, list) or isinstance(after, list):
        if any(isinstance(each, dict) and "name" not in each for each in (*as_list(before), *as_list(after))):
            return _("{place}: changed").format(place=place)
        had, has = Counter(as_names(before)), Counter(as_names(after))
        signed = (("+", has - had), ("\u2212", had - has))
        moves = [f"{sign} {told(name)}" for sign, names in signed for name in names.elements()]
        return _("{subject}: {text}").format(subject=place, text=", ".join(moves) or _("in another order"))
    if after is None:
        return _("{place}: removed").format(place=place)
    if before is None and isinstance(after, dict):
        return _("{place}: added").format(place=place)
    text = f"{told(before)} → {told(after)}" if before not in (None, "") else told(after) or "…"
    return _("{subject}: {text}").format(subject=place, text=text)
