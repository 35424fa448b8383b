"""What each of the engine's indices is called."""

from __future__ import annotations

from dataclasses import dataclass, field

from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import slug

FIRST_WORD = 64  # the lower face-down values are numbers


@dataclass(frozen=True)
class Named:
    id: str
    name: str
    french: str | None = None
    key: KeyPath = ()  # where the scenario states it, for `LoadedScenario.warning`; empty if it is built in


def named(key: KeyPath, written: str, name: str | None = None, french: str | None = None) -> Named:
    """`written` is a table's key, which also gives the name if there is no other."""
    words = written.replace("-", " ").replace("_", " ").strip()
    return Named(slug(written), name or words[:1].upper() + words[1:], french, key)


@dataclass(frozen=True)
class Names:
    """Each list is indexed as the record is. Ids are unique among areas, among pieces and among units."""

    areas: list[Named] = field(default_factory=list)
    pieces: list[Named] = field(default_factory=list)  # `guards-1`, `guards-2`; just `captain` for the only one
    units: list[Named] = field(default_factory=list)
    tiles: list[Named] = field(default_factory=list)
    abilities: list[Named] = field(default_factory=list)
    modifiers: list[Named] = field(default_factory=list)
    counters: list[Named] = field(default_factory=list)
    tokens: list[Named] = field(default_factory=list)  # counters kept on pieces
    tags: list[Named] = field(default_factory=list)  # those that change during a game
    rules: list[Named] = field(default_factory=list)
    options: list[Named] = field(default_factory=list)  # the members of every Choice.OPTION
    endings: list[Named] = field(default_factory=list)
    faces: list[Named] = field(default_factory=list)  # face-down values that are words, from FIRST_WORD on
    tracks: list[Named] = field(default_factory=list)  # from track 1 on
