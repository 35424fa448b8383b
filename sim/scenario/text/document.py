"""Tables merged from several sources, which remember where each key came from, and collect the mistakes."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sim.messages import Message
from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError, dotted, shorten
from sim.scenario.text.reading import Source, Tables
from sim.scenario.text.spelling import Index, find_key, fold

T = TypeVar("T")

MOST_MISTAKES = 200  # then checking stops: each suggestion takes a search


@dataclass(frozen=True)
class Layer:
    """The part `inside` of a source, which was merged in `at` a key of the document."""

    source: Source
    at: KeyPath = ()
    inside: KeyPath = ()


@dataclass
class Document:
    tables: Tables
    layers: list[Layer]  # later ones override earlier ones
    mistakes: list[Mistake] = field(default_factory=list)
    _dropped: set[KeyPath] = field(default_factory=set)
    _lost_names: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, source: Source) -> Document:
        return cls(copy.deepcopy(source.tables), [Layer(source)])

    def origin(self, path: KeyPath) -> tuple[Source, KeyPath]:
        """The last source that states the most of this path, and the path there."""
        best, most = (self.layers[-1].source, path), -1
        for layer in self.layers:
            if folded(path[: len(layer.at)]) == folded(layer.at):
                there = layer.inside + path[len(layer.at) :]
                stated = there[: _depth(layer.source.tables, there)]
                is_short_form = stated != there and not isinstance(value_at(layer.source.tables, stated), dict | list)
                depth = len(layer.at) + len(stated) + is_short_form - len(layer.inside)
                # A key that nobody states is missing from a file, not from a setting.
                if depth > most or (depth == most and (depth == len(path) or layer.source.text)):
                    best, most = (layer.source, there), depth
        return best

    def place(self, path: KeyPath, cause: str, suggestion: str = "") -> Mistake:
        source, there = self.origin(path)
        return Mistake(source.label, source.line(there), cause, suggestion, dotted(_stated(source.tables, there)))

    def refuse(self, path: KeyPath, cause: str, suggestion: str = "") -> None:
        """Note a mistake, unless it may only follow from a key that was dropped."""
        here = folded(path)
        if not any(here == gone[: len(here)] or gone == here[: len(gone)] for gone in self._dropped):
            self._note(self.place(path, cause, suggestion))

    def look_up(self, path: KeyPath, name: str, known: Index[T], what: str) -> T | None:
        """What a name stands for; a mistake if it stands for nothing."""
        if name in known:
            return known[name]
        if fold(name) not in self._lost_names:
            cause = Message('there is no {what} called "{name}"', what=what, name=shorten(name))
            self._note(self.place(path, cause, known.suggest(name)))
        return None

    def _note(self, mistake: Mistake) -> None:
        self.mistakes.append(mistake)
        if len(self.mistakes) > MOST_MISTAKES:
            self.raise_mistakes()

    def drop(self, path: KeyPath) -> None:
        """Remove a key that was refused, so that the rest can still be checked."""
        while path and (isinstance(path[-1], int) or not isinstance(value_at(self.tables, path[:-1]), dict)):
            path = path[:-1]
        if path:
            table = value_at(self.tables, path[:-1])
            value = table.pop(find_key(table, str(path[-1])), None)
            self._lost_names.update(map(fold, _words({path[-1]: value})))
            self._lost_names.update(fold(str(entry)) for entry in path[1:2])  # it may have no models without that key
            self._dropped.add(folded(path))

    def was_dropped(self, path: KeyPath) -> bool:
        return folded(path) in self._dropped

    def raise_mistakes(self) -> None:
        if self.mistakes:
            raise ScenarioError(self.mistakes)


def folded(path: KeyPath) -> KeyPath:
    return tuple(fold(part) if isinstance(part, str) else part for part in path)


def value_at(tables: Any, path: KeyPath) -> Any:
    """The value under any spelling of this path, or None."""
    for part in path:
        if isinstance(tables, dict) and isinstance(part, str):
            key = find_key(tables, part)
            tables = None if key is None else tables[key]
        elif isinstance(tables, list) and isinstance(part, int) and part < len(tables):
            tables = tables[part]
        elif part != 0:  # a lone value may stand for a list of one
            return None
    return tables


def merged(base: Any, changes: Any, *path: str) -> Any:
    """Tables merge key by key. Any other value is replaced whole, as is a condition or a part of a rule."""
    if not (isinstance(base, dict) and isinstance(changes, dict)) or is_whole(folded(path[-2:])):
        return copy.deepcopy(changes)
    result = copy.deepcopy(base)
    spellings = {fold(key): key for key in base}
    for key, value in changes.items():
        same = spellings.pop(fold(key), key)  # popped, so that a key given twice stays to be reported
        result[same] = merged(base.get(same), value, *path, key)
    return result


def is_whole(path: KeyPath) -> bool:
    return path[-1:] in (("when",), ("if",), ("do",)) or path in (("victory", "heroes"), ("victory", "overlord"))


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(each)
    elif isinstance(value, str):
        yield value


def _stated(tables: Tables, path: KeyPath) -> KeyPath:
    """The path as the file has it, without the parts that a short form leaves out."""
    path = path[: _depth(tables, path)]
    return tuple(part for at, part in enumerate(path) if part != 0 or isinstance(value_at(tables, path[:at]), list))


def _depth(tables: Tables, path: KeyPath) -> int:
    return next((length for length in range(len(path)) if value_at(tables, path[: length + 1]) is None), len(path))
