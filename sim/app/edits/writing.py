"""Putting a value into a TOML document, in the style of the bundled files, and leaving all the rest as it is."""

from __future__ import annotations

import difflib
import json
import textwrap
from collections.abc import MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Item

from sim.api.editing.tables import find_key, fold

_WIDTH = 100
# Their entries have a heading each, as in [heroes.conan].
_OF_ENTRIES = ("heroes", "allies", "units", "things", "doors", "secrets", "actions", "special", "modifiers", "events")
_OF_CARDS = ("sheets", "tiles", "items", "spells")


def written(value: Any) -> str:
    """On one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {written(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return str(tomlkit.item(value).as_string())


def spelling(table: Any, keys: tuple[str, ...]) -> str | None:
    """The table's key for `keys[0]`. Of two spellings, the one that holds the next key."""
    same = [key for key in table if fold(key) == fold(keys[0])]
    holding = (key for key in same if keys[1:] and isinstance(table[key], dict) and find_key(table[key], keys[1]))
    return next(holding, None) or find_key(table, keys[0])


def put(holder: Any, keys: tuple[str, ...], value: Any, *, headings: bool, above: tuple[str, ...] = ()) -> None:
    """None removes the key. Without `headings`, new tables are written inline."""
    key = spelling(holder, keys)
    old = None if key is None else holder[key]
    key = keys[0] if key is None else key
    if isinstance(old, InlineTable) and "#" not in old.as_string():  # written afresh, for its spacing
        plain = {key: old.unwrap()}
        put_plain(plain, (key, *keys[1:]), value)
        keys, value = (key,), plain.get(key)
    elif keys[1:] and isinstance(old, MutableMapping):
        put(old, keys[1:], value, headings=headings, above=(*above, key))
        return
    if value is None:
        if old is not None and not keys[1:]:
            del holder[key]
        return
    for inner in keys[:0:-1]:
        value = {inner: value}
    if isinstance(old, MutableMapping) and isinstance(value, dict) and not isinstance(old, InlineTable):
        for inner in [*old, *(each for each in value if each not in old)]:
            put(old, (inner,), value.get(inner), headings=headings, above=(*above, key))
    elif old is None or _plain(old) != value or type(_plain(old)) is not type(value):
        if isinstance(value, list) and (isinstance(old, AoT) or (isinstance(old, Array) and "#" in old.as_string())):
            _amend(old, value)
        else:
            holder[key] = _item(value, (*above, key), headings and not isinstance(holder, InlineTable))


def put_plain(holder: dict[str, Any], keys: tuple[str, ...], value: Any) -> None:
    """What `put` must come to, on plain tables."""
    key = spelling(holder, keys) or keys[0]
    if keys[1:]:
        if not isinstance(holder.get(key), dict) and value is not None:
            holder[key] = {}
        if isinstance(holder.get(key), dict):
            put_plain(holder[key], keys[1:], value)
    elif value is None:
        holder.pop(key, None)
    else:
        holder[key] = value


def _plain(item: Any) -> Any:
    return item.unwrap() if hasattr(item, "unwrap") else item


def _amend(array: Any, wanted: list[Any]) -> None:
    """Entry by entry, so that the comments between them stay."""
    old, new = ([json.dumps(each, default=str) for each in entries] for entries in (array.unwrap(), wanted))
    for change, start, stop, first, last in reversed(difflib.SequenceMatcher(None, old, new).get_opcodes()):
        if change == "equal":
            continue
        fresh = [each if isinstance(array, AoT) else tomlkit.value(written(each)) for each in wanted[first:last]]
        for at, each in enumerate(fresh, start):
            if at < stop:
                array[at] = each
            else:
                array.insert(at, each)
        for at in reversed(range(start + len(fresh), stop)):
            del array[at]


def _item(value: Any, path: tuple[str, ...], headings: bool) -> Item:
    of_entries = fold(path[0]) in (*_OF_ENTRIES, *_OF_CARDS)
    if isinstance(value, dict) and headings and len(path) <= 1 + of_entries:
        table = tomlkit.table(is_super_table=of_entries and len(path) == 1 and bool(value))
        for key, each in value.items():
            table[key] = _item(each, (*path, key), headings)
        return table
    text = written(value)
    if isinstance(value, list) and len(text) > _WIDTH:
        lines = [f"{written(each)}," for each in value]
        if all(isinstance(each, str) and " " not in each for each in value):
            lines = textwrap.wrap(" ".join(lines), _WIDTH, break_on_hyphens=False, break_long_words=False)
        text = "\n  ".join(["[", *lines]) + "\n]"
    return tomlkit.value(text)
