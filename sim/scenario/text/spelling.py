"""Names as people type them: any case, accents, spaces, underscores or apostrophes."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from sim.messages import Message, either

T = TypeVar("T")

_SAME = {"armour": "armor", "colour": "color", "sceptre": "scepter", "centre": "center", "œ": "oe", "æ": "ae"}
_SHORT_WORD = 4  # names that share only such a word are not alike
_LISTED = 24  # the most names that a message lists


def slug(name: str) -> str:
    """The id that results use: `Bêlit's Guards` gives `belits-guards`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)).casefold()
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", plain)))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    folded = slug(name).replace("-", "")
    for variant, usual in _SAME.items():
        folded = folded.replace(variant, usual)
    return folded


def find_key(table: Mapping[str, object], name: str) -> str | None:
    """The table's own spelling of this key."""
    if name in table:
        return name
    wanted = fold(name)
    return next((key for key in table if fold(key) == wanted), None)


def suggest(name: str, known: Iterable[str], listed: Iterable[str] | None = None) -> str:
    """The nearest known name, or else the names to choose from if they are few."""
    spellings = {fold(each): each for each in known}
    wanted = fold(name)[:60]
    close = difflib.get_close_matches(wanted, spellings, n=1, cutoff=0.7)
    close = close or [each for each in spellings if len(wanted) > 2 and wanted in each][:3]
    words = {word for word in slug(name[:200]).split("-") if len(word) > _SHORT_WORD}
    close = close or [each for each, spelt in spellings.items() if words & set(slug(spelt).split("-"))][:3]
    if close:
        return did_you_mean(spellings[each] for each in close)
    choices = list(spellings.values() if listed is None else listed)
    if not choices:
        return Message("There is none to choose from.")
    names = ", ".join(choices[:_LISTED])
    return (
        Message("Choose from: {names}, ...", names=names)
        if len(choices) > _LISTED
        else Message("Choose from: {names}.", names=names)
    )


def did_you_mean(names: Iterable[str]) -> str:
    return Message("Did you mean {names}?", names=either(f'"{name}"' for name in names))


class Index(Mapping[str, T]):
    """A mapping by id, which also answers to any spelling of an id or of its aliases."""

    def __init__(self, entries: Mapping[str, T] | None = None) -> None:
        self._values: dict[str, T] = {}
        self._ids: dict[str, str] = {}
        self.spellings: list[str] = []
        for name, value in (entries or {}).items():
            self.add(name, value)

    def add(self, name: str, value: T, aliases: Iterable[str | None] = ()) -> None:
        """An id wins over another entry's alias."""
        if name not in self._values:
            self.spellings.append(name)
        self._values[name] = value
        self._ids[fold(name)] = name
        for alias in aliases:
            if alias and fold(alias) not in self._ids:
                self._ids[fold(alias)] = name
                self.spellings.append(alias)

    def copy(self) -> Index[T]:
        twin: Index[T] = Index()
        twin._values, twin._ids, twin.spellings = dict(self._values), dict(self._ids), list(self.spellings)
        return twin

    def id_of(self, name: str) -> str | None:
        return self._ids.get(fold(name))

    def suggest(self, name: str) -> str:
        """All that a name could be short for, if they are several; or else the nearest."""
        words = {fold(word) for word in slug(name[:200]).split("-") if not word.isdecimal()} - {""}
        fitting = [each for each in self.spellings if words and words <= set(map(fold, slug(each).split("-")))]
        ids = list(dict.fromkeys(self._ids[fold(each)] for each in fitting))
        if 1 < len(ids) <= _LISTED:
            return did_you_mean(ids)
        return suggest(name, self.spellings, self._values)

    def __getitem__(self, name: str) -> T:
        return self._values[self._ids[fold(name)]]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
