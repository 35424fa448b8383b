"""The cards that a scenario may use: the catalog's, and its own."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from pydantic import ValidationError

from sim.api.editing.labels import per_language
from sim.api.editing.tables import Tables, as_list, as_names, as_table, as_text, fold, value_at
from sim.dice.notation import parse_pot
from sim.errors import InputError
from sim.report.formats.document import Table as Printed
from sim.report.words import cards as printing
from sim.report.words.naming import called
from sim.report.words.rules import Reader
from sim.scenario.catalog import load_catalog
from sim.scenario.models.cards import Item, Sheet, Skill, Spell, Tile
from sim.scenario.names import Named, named
from sim.scenario.text.spelling import Index
from sim.scenario.text.tables import Table

MODELS: dict[str, type[Table]] = {"sheets": Sheet, "tiles": Tile, "items": Item, "spells": Spell, "skills": Skill}

_PRINTERS: dict[str, Callable[[Reader, Any], Printed]] = {
    "items": printing.items_table,
    "spells": printing.spells_table,
    "skills": printing.skills_table,
}
_MOST_DICE = 12


@dataclass(frozen=True, eq=False)
class Card:
    kind: str
    label: Named
    figures: Tables
    is_own: bool = False  # the scenario states it, or changes it

    @property
    def id(self) -> str:
        return self.label.id

    @property
    def name(self) -> str:
        return called(self.label)

    @cached_property
    def boxes(self) -> list[str]:
        return [*as_names(self["box"]), *as_table(self["also_in"])]

    @property
    def rank(self) -> tuple[int, str]:
        """The scenario's own cards come first, then those of the core box."""
        return 0 if self.is_own else 1 if first_box() in self.boxes[:1] else 2, fold(self.name)

    @property
    def may_start_cast(self) -> bool:
        return any(value_at(step, ("modify",)) == "actor" for step in as_list(self["do"]))

    def skills(self) -> list[str]:
        known = catalog("skills")
        return [known[name].name if name in known else name for name in as_names(self["skills"])]

    @cached_property
    def model(self) -> Any:
        """None while it has a mistake."""
        return checked(MODELS[self.kind], self.figures)

    def __getitem__(self, key: str) -> Any:
        return value_at(self.figures, (key,))

    def matches(self, search: str) -> bool:
        """By every word typed, in either language."""
        names = f"{self.id} {self.label.name} {self.label.french or ''}"
        return all(fold(word) in fold(names) for word in search.split())

    def effect(self) -> str:
        """What an item, a spell or a skill does, in words."""
        if self.kind not in _PRINTERS or self.model is None:
            return ""
        return str(_PRINTERS[self.kind](_reader(), [("", self.model)]).rows[0][-1])


def checked(model: type[Table], figures: Tables) -> Any:
    """The keys that the model knows, checked; None if they hold a mistake."""
    known = {fold(model.spelling(field)) for field in model.model_fields}
    try:
        return model.model_validate({key: value for key, value in figures.items() if fold(key) in known})
    except ValidationError:
        return None


@per_language
def _reader() -> Reader:
    return Reader()


def card_of(kind: str, key: str, figures: Tables) -> Card:
    name, french = (as_text(value_at(figures, (word,))) for word in ("name", "french"))
    return Card(kind, named((kind, key), key, name, french), figures)


@cache
def catalog(kind: str) -> Index[Card]:
    stated = getattr(load_catalog(), kind).stated.items()
    return _indexed(card_of(kind, key, figures) for key, figures in stated)


def with_own(kind: str, stated: Any) -> Index[Card]:
    """A scenario's own cards come first."""
    own = [replace(card_of(kind, key, as_table(each)), is_own=True) for key, each in as_table(stated).items()]
    changed = {catalog(kind).id_of(card.id) for card in own}
    return (
        _indexed([*own, *(card for card in catalog(kind).values() if card.id not in changed)]) if own else catalog(kind)
    )


def _indexed(cards: Iterable[Card]) -> Index[Card]:
    index: Index[Card] = Index()
    for card in cards:
        index.add(card.id, card, (card.label.name, card.label.french))
    return index


@cache
def first_box() -> str:
    return next(iter(catalog("boxes").values())).label.name


def boxes() -> dict[str, str]:
    """By the name that cards give each: its name in the language spoken."""
    return {card.label.name: card.name for card in catalog("boxes").values()}


def dice_of(pot: Any) -> list[str]:
    """One by one: `2R+1Y~` gives R, R and Y~. None at all if it is not a pot."""
    try:
        terms = re.findall(r"(\d+)([YOR]~*)", str(parse_pot(pot))) if isinstance(pot, str) else []
    except InputError:
        return []
    return [die for count, die in terms for _ in range(int(count))][:_MOST_DICE]


def pot_of(dice: Iterable[str]) -> str:
    return str(parse_pot(written)) if (written := "+".join(f"1{die}" for die in dice)) else ""


def with_die(dice: list[str], die: str, step: int) -> list[str]:
    """One more of a die, or with a negative step one fewer."""
    counts = Counter(dice) + Counter({die: step})
    return sorted(counts.elements(), key=lambda each: ("ROY".find(each[:1]), each))[:_MOST_DICE]
