"""The format's models as forms: each key is a slot of some kind, and each table of a rule a sentence with blanks.

It is all read from the models and the phrasebook, so a new step of the rule language has its form at once.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from typing_extensions import TypeAliasType

from sim.api.editing.tables import KeyPath, Tables, fold
from sim.scenario.language.phrases import Condition, Filter, Multiple, TileFilter
from sim.scenario.language.rules import PriceTable, When
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.text.tables import Table

Model = type[Table]

_PHRASES: dict[Model, str] = {Condition: "condition", When: "trigger", PriceTable: "price"}
_PLAIN = {bool: "flag", int: "whole", str: "text"}
# What a key names, where its type says no more than "a name" or "a selector".
_SHELVES = {
    "areas": "in from where hold among areas hidden_among target_area choose_area each_area count_areas reach "
    "into over fell_in breach",
    "area": "area between",
    "items": "items contents",
    "spells": "spells",
    "skills": "skills skill gains loses",
    "units": "river activated live_tiles has_acted dredged",
    "counters": "set increase decrease counter",
    "abilities": "used act",
    "pieces": "held_by",
}
_SHELF_OF = {key: shelf for shelf, keys in _SHELVES.items() for key in keys.split()}


@dataclass(frozen=True)
class Slot:
    """`kind` says which control suits it. `shelf` is what its names are chosen from."""

    key: str = ""
    kind: str = "other"
    many: bool = False
    model: Model | None = None  # of a table or of its entries
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 99
    shelf: str | None = None
    required: bool = False
    default: Any = None

    def blank(self) -> Any:
        """What a key starts with. An empty text is a mistake, so that nothing unfinished gets a verdict."""
        if self.kind == "table" and self.model:
            table = required_part(self.model)
            return [table] if self.many else table
        plain = {"flag": not self.default, "word": True, "whole": max(self.low, 1), "number": 1, "dice": "1O"}
        plain |= {"steps": [], "entries": {}, "condition": {}, "price": "simple", "trigger": "start_of_round"}
        value = self.choices[0] if self.kind == "choice" else plain.get(self.kind, "")
        return [value] if self.many and self.kind in ("condition", "number", "whole", "selector") else value


# A selector and dice may be written as a table too, of the slot's model.
_ALIASES = {
    "Name": Slot(kind="name"),
    "Selector": Slot(kind="selector", model=Filter, shelf="pieces"),
    "Tiles": Slot(kind="selector", model=TileFilter, shelf="units"),
    "Dice": Slot(kind="dice"),
    "Rolled": Slot(kind="dice", model=Multiple),
    "Effects": Slot(kind="steps"),
    "AnyPositive": Slot(kind="number", low=1),
    "AnyCount": Slot(kind="number"),
    **dict.fromkeys(("Number", "Plain", "AnyShift"), Slot(kind="number", low=-99)),
}


@cache
def slots(model: Model) -> dict[str, Slot]:
    """By the name of the field."""
    found = {}
    for name, hint in get_type_hints(model, include_extras=True).items():
        if field := model.model_fields.get(name):
            slot, key = _slot(hint), model.spelling(name)
            shelf = _SHELF_OF.get(key, slot.shelf)
            shelf = "area" if shelf == "areas" and slot.kind == "name" else shelf
            is_named = slot.kind in ("name", "selector") or (slot.kind == "table" and slot.many)
            default = None if field.is_required() else field.default
            found[name] = replace(
                slot, key=key, shelf=shelf if is_named else None, required=field.is_required(), default=default
            )
    return found


def slot_named(model: Model, key: str) -> Slot | None:
    return next((slot for slot in slots(model).values() if fold(slot.key) == fold(key)), None)


def slot_at(path: KeyPath) -> Slot:
    """Of a key outside the rules' steps, such as `("overlord", "recovery")`. For an entry, that of its table."""
    slot = Slot(kind="table", model=ScenarioFile)
    for part in path:
        if slot.kind == "entries":
            slot = Slot(str(part), "table", model=slot.model)
        elif slot.model and isinstance(part, str):
            slot = slot_named(slot.model, part) or Slot(part)
    return slot


def required_part(model: Model) -> Tables:
    return {slot.key: slot.blank() for slot in slots(model).values() if slot.required}


def _slot(hint: Any) -> Slot:
    origin, inner = get_origin(hint), [each for each in get_args(hint) if each is not NoneType]
    if isinstance(hint, TypeAliasType):
        return _ALIASES.get(hint.__name__) or _slot(hint.__value__)
    if origin is Annotated:
        return replace(_slot(inner[0]), **dict(_bounds(inner[1:])))
    if origin in (Union, UnionType):
        return _slot(inner[0]) if len(inner) == 1 else Slot()
    if origin is Literal:
        return Slot(kind="word") if inner == [True] else Slot(kind="choice", choices=tuple(map(str, inner)))
    if origin is list:
        each = _slot(inner[0])
        return Slot() if each.many or each.kind in ("text", "other") else replace(each, many=True)
    if origin is dict:
        model = _slot(inner[1]).model
        return Slot(kind="entries", model=model) if model else Slot()
    if isinstance(hint, type) and issubclass(hint, Table):
        return Slot(kind=_PHRASES.get(hint, "table"), model=hint)
    return Slot(kind=_PLAIN.get(hint, "other"))


def _bounds(notes: list[Any]) -> Iterator[tuple[str, Any]]:
    for limit in (limit for note in notes for limit in getattr(note, "metadata", ())):
        yield from (
            (end, getattr(limit, word)) for end, word in (("low", "ge"), ("high", "le")) if hasattr(limit, word)
        )


def spaced(key: str) -> str:
    """For a key that has no words of its own."""
    return re.sub("[-_]", " ", key).strip()
