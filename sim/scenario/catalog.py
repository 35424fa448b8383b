"""The bundled cards. Imports nothing from the engine, so that tables of odds start at once."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from sim.folders import SCENARIOS
from sim.scenario.files import CARD_KINDS
from sim.scenario.models.cards import CatalogFile, Item, Sheet, Skill, Spell, Tile
from sim.scenario.text.document import Document
from sim.scenario.text.reading import Source, read_file
from sim.scenario.text.spelling import Index
from sim.scenario.text.tables import check


@dataclass(frozen=True)
class Catalog:
    """Cards by id. `catalog.items["Hache de bataille"]` works too, as does `catalog.items.suggest("batle axe")`."""

    sheets: Index[Sheet] = field(default_factory=Index)
    tiles: Index[Tile] = field(default_factory=Index)
    items: Index[Item] = field(default_factory=Index)
    spells: Index[Spell] = field(default_factory=Index)
    skills: Index[Skill] = field(default_factory=Index)


@cache
def catalog_sources() -> tuple[Source, ...]:
    return tuple(read_file(path) for path in sorted((SCENARIOS / "catalog").glob("*.toml")))


@cache
def load_catalog() -> Catalog:
    catalog = Catalog()
    for source in catalog_sources():
        document = Document.of(source)
        file = check(CatalogFile, document)
        document.raise_mistakes()
        for kind in (*CARD_KINDS, "skills"):
            for card_id, card in getattr(file, kind).items():
                getattr(catalog, kind).add(card_id, card, (card.name, card.french))
    return catalog
