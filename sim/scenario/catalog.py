"""The bundled cards. Imports nothing from the engine, so that tables of odds start at once.

The cards of `expansions/` came after authors had begun to name their own, so they only answer to the names that a
scenario leaves free. Those beside that folder are the *originals*: a table of the same name always starts from them.
"""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Container
from functools import cache, cached_property
from typing import Generic, TypeVar

from sim.folders import SCENARIOS
from sim.scenario.models.cards import Box, CatalogSpell, Item, Sheet, Skill, Spell, Tile
from sim.scenario.text.document import value_at
from sim.scenario.text.reading import Tables
from sim.scenario.text.spelling import Index, fold
from sim.scenario.text.tables import Table

C = TypeVar("C", bound=Table)
T = TypeVar("T")

_FOLDER = SCENARIOS / "catalog"
_LATER_NAMES = ("Bâton de Shaman",)  # given to an original after the first release, so it yields as expansions do


class Shelf(Index[C], Generic[C]):
    """The cards of one kind. A game uses few of them, so each is checked only when it is asked for."""

    def __init__(self, kind: str, model: type[C]) -> None:
        super().__init__()
        self._model, self._checked = model, dict[str, C]()
        originals = _read(f"{kind}.toml", kind)
        self.stated: dict[str, Tables] = originals | _read(f"expansions/{kind}.toml", kind)  # as the files have them
        self.originals: Index[str] = Index()
        for card_id in originals:
            self.originals.add(card_id, card_id, self.original_names(card_id))
        for card_id, card in self.stated.items():
            self.add(card_id, card, names_of(card))  # type: ignore[arg-type]

    def __getitem__(self, name: str) -> C:
        card_id = self._ids[fold(name)]
        if card_id not in self._checked:
            self._checked[card_id] = self._model.model_validate(self.stated[card_id])
        return self._checked[card_id]

    def original_names(self, card_id: str) -> list[str]:
        return [name for name in names_of(self.stated[card_id]) if name not in _LATER_NAMES]

    def originals_as(self, value: Callable[[str], T]) -> Index[T]:
        """The originals under their names, each with the value made from its id."""
        index: Index[T] = Index()
        for card_id in self.originals:
            index.add(card_id, value(card_id), self.original_names(card_id))
        return index

    def fill_up(self, index: Index[T], value: Callable[[str], T]) -> Index[T]:
        """A copy of `index`, with the catalog's cards under whichever of their names it leaves free."""
        filled = index.copy()
        for card_id, card in self.stated.items():
            if card_id not in index:
                filled.add(card_id, value(card_id), names_of(card))
            elif card_id in self.originals and index.id_of(card_id) == card_id:
                filled.add(card_id, index[card_id], names_of(card))
        return filled

    def id_for(self, written: str, start: object, own: Container[str]) -> str:
        """The id of a scenario's card, given the id that it starts from and the names of its `own` other cards.

        It is the catalog's id if the table only changes the catalog's card of that name.
        """
        card_id = self.id_of(written)
        changes_it = written in self.originals or (start == card_id and card_id not in own)
        return card_id if card_id and changes_it else written


class Catalog:
    """Cards by id. `catalog.items["Hache de bataille"]` works too, as does `catalog.items.suggest("batle axe")`."""

    @cached_property
    def sheets(self) -> Shelf[Sheet]:
        return Shelf("sheets", Sheet)

    @cached_property
    def tiles(self) -> Shelf[Tile]:
        return Shelf("tiles", Tile)

    @cached_property
    def items(self) -> Shelf[Item]:
        return Shelf("items", Item)

    @cached_property
    def spells(self) -> Shelf[Spell]:
        return Shelf[Spell]("spells", CatalogSpell)

    @cached_property
    def skills(self) -> Shelf[Skill]:
        return Shelf("skills", Skill)

    @cached_property
    def boxes(self) -> Shelf[Box]:
        return Shelf("boxes", Box)


@cache
def load_catalog() -> Catalog:
    return Catalog()


def names_of(card: Tables) -> list[str]:
    """The English and French names that a card's table states."""
    return [name for key in ("name", "french") if isinstance(name := value_at(card, (key,)), str)]


def _read(name: str, kind: str) -> dict[str, Tables]:
    path = _FOLDER / name
    return tomllib.loads(path.read_text("utf-8"))[kind] if path.exists() else {}
