"""The names that a scenario's rules may use, and what to call each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from sim.api.editing.cards import card_of
from sim.api.editing.sketch import Sketch, digest
from sim.api.editing.tables import KeyPath, as_names, as_table, as_text, fold, value_at
from sim.report.language import _
from sim.report.words import phrasebook
from sim.report.words.glossary import translated

Names = dict[str, str]  # as a file writes it: as people read it

_MODELS = ("heroes", "allies", "units", "minions", "leaders", "models")
_THINGS = ("chests", "doors", "things", "weapons")
_OCCASION = ("actor", "target", "item", "friends", "enemies")
_NAMED = ("counters", "actions", "events")
_RULES = ("special", "actions", "spells", "items")


def say(sketch: Sketch, name: str) -> str:
    terrain, built_in = sketch.terrain, phrasebook.built_in_names() | phrasebook.newer_names()
    if terrain and (area := terrain.number(name)) is not None:
        return terrain.name(area)
    if piece := sketch.piece(name):
        return piece.name
    for kind in ("items", "spells", "skills", "tiles"):
        if name in sketch.cards(kind):
            return sketch.cards(kind)[name].name
    for table in _NAMED:
        if sketch.at(table, name) is not None:
            return entry_name(sketch, table, name)
    return _("Event") if fold(name) == "event" else built_in.get(name) or translated(name)


def entry_name(sketch: Sketch, *path: str | int) -> str:
    return card_of("", str(path[-1]), as_table(sketch.at(*path))).name


@lru_cache(maxsize=8)
def names_digest(sketch: Sketch) -> str:
    """It changes with anything that `say` knows."""
    entries = [(key, entry_name(sketch, table, key)) for table in _NAMED for key in sketch.entries(table)]
    cards = [sketch.at(kind) for kind in ("items", "spells", "tiles")]
    return digest([[piece.label for piece in sketch.pieces], entries, cards, sketch.terrain and sketch.terrain.key])


def offered(sketch: Sketch, shelf: str, path: KeyPath) -> dict[str, Names]:
    """What may fill the blank at `path`, under headings."""
    in_rule = fold(str(path[0])) in _RULES
    named = _named_by(sketch.at(*path[:2]), "as")

    def said(names: Iterable[str]) -> Names:
        return {name: say(sketch, name) for name in names}

    def pieces(*tables: str) -> Names:
        return {piece.id: piece.name for piece in sketch.pieces if piece.table in tables}

    match shelf:
        case "area":
            groups = {_("Areas"): _areas(sketch)}
        case "areas":
            tags = [*_area_tags(sketch), "exits"]
            groups = {
                _("In this rule"): said(["here", "from"] * in_rule + named),
                _("Kinds of area"): said(tags),
                _("Areas"): _areas(sketch),
                _("Where a model stands"): pieces("heroes", "allies", "units"),
            }
        case "units":
            groups = {_("Tiles"): pieces("units") | said(["event", *sketch.entries("events"), *named])}
        case "counters":
            groups = {_("Counters"): said([*sketch.entries("counters"), *named, "round", "recovery", "activations"])}
        case "abilities":
            groups = {_("Actions"): said(sketch.entries("actions")), _("Cards"): said(_cards_in_play(sketch))}
        case _:
            tags = [tag for piece in sketch.pieces for tag in as_names(piece["tags"])]
            groups = {
                _("In this rule"): said([*_OCCASION] * in_rule + named),
                _("Heroes"): pieces("heroes", "allies"),
                _("Overlord"): pieces("units"),
                _("Things"): pieces("things", "doors"),
                _("Groups"): said([*_MODELS, *_THINGS, *tags, *_named_by(sketch.tables, "tag"), "overlord"]),
                _("Items"): said(name for name in _cards_in_play(sketch) if name in sketch.cards("items")),
            }
    return {heading: names for heading, names in groups.items() if names}


def _areas(sketch: Sketch) -> Names:
    terrain = sketch.terrain
    names = {area: terrain.name(number) for number, area in enumerate(terrain.ids)} if terrain else {}
    return dict(sorted(names.items(), key=lambda each: fold(each[1])))


def _area_tags(sketch: Sketch) -> list[str]:
    terrain = sketch.terrain
    return [tag for number in range(len(terrain.ids)) for tag in terrain.tags(number)] if terrain else []


def _cards_in_play(sketch: Sketch) -> Iterator[str]:
    for piece in sketch.pieces:
        yield from (*as_names(piece["items"]), *as_names(piece["spells"]))
    yield from as_names(sketch.at("chests", "contents"))


def _named_by(value: Any, key: str) -> list[str]:
    """The names that steps bring in, with this key."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    own = as_text(value_at(as_table(value), (key,)))
    return ([own] if own else []) + [name for each in inner for name in _named_by(each, key)]
