"""What a scenario puts on the table, and how each piece looks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from sim.api.editing.cards import Card, card_of, checked
from sim.api.editing.tables import KeyPath, Tables, as_int, as_names, as_table, fold, value_at
from sim.report.charts.boards.tokens import BASES, initials
from sim.report.language import _
from sim.report.words.naming import called
from sim.scenario.models.cards import Sheet
from sim.scenario.names import Named
from sim.scenario.text.spelling import Index
from sim.study.comparing.equipment import slowing

COLORS = {words[0]: color for words, color in BASES.items()}
TABLES = ("heroes", "allies", "units", "things", "doors")


@dataclass(frozen=True)
class Piece:
    """A hero, all the models of a unit, a door, or all the copies of a thing."""

    table: str
    key: str  # as the file spells it
    label: Named
    figures: Tables  # filled in from its card
    letters: str
    color: str | None  # of a unit's bases: one of COLORS

    @property
    def id(self) -> str:
        return self.label.id

    @property
    def path(self) -> KeyPath:
        return self.table, self.key

    @property
    def name(self) -> str:
        return called(self.label)

    @property
    def place_key(self) -> str:
        return "area" if self.table == "heroes" or self["area"] is not None else "areas"

    @property
    def areas(self) -> list[str]:
        return as_names(self[self.place_key])

    @property
    def stands_alone(self) -> bool:
        return stands_alone(self.figures)

    def __getitem__(self, key: str) -> Any:
        return value_at(self.figures, (key,))


@dataclass(frozen=True)
class Burden:
    sheet: Sheet
    load: int
    slowed: int  # movement points lost
    lost: list[str]  # skills, as the sheet names them


def stands_alone(figures: Tables) -> bool:
    """Whether to draw it as a lieutenant or a monster."""
    life, recruited, areas = (value_at(figures, (key,)) for key in ("life", "reinforcement", "areas"))
    return as_int(life, 1) > 1 or (recruited is None and len(as_names(areas)) < 2)


def color_names() -> dict[str, str]:
    return {
        "red": _("red"),
        "green": _("green"),
        "purple": _("purple"),
        "orange": _("orange"),
        "blue": _("blue"),
        "brown": _("brown"),
        "pink": _("pink"),
        "teal": _("teal"),
        "yellow": _("yellow"),
        "grey": _("grey"),
    }


def color_named(word: Any) -> str | None:
    return next((words[0] for words in BASES if fold(str(word)) in words), None)


def pieces_of(filled: Tables, items: Index[Card]) -> Iterator[Piece]:
    units = as_table(value_at(filled, ("units",))).values()
    chosen = {color_named(value_at(unit, ("color",))) for unit in units}
    spare, taken = cycle([color for color in COLORS if color not in chosen] or COLORS), set[str]()
    for table in TABLES:
        for key, stated in as_table(value_at(filled, (table,))).items():
            figures = as_table(stated)
            label = card_of(table, key, figures).label
            if table == "things" and value_at(figures, ("name",)) is None and key in items:
                label = Named(label.id, items[key].label.name, items[key].label.french)
            color = color_named(value_at(figures, ("color",)))
            color = color or (next(spare) if table == "units" and not stands_alone(figures) else None)
            taken.add(letters := initials(called(label).partition(" (")[0], taken))
            yield Piece(table, key, label, figures, letters, color)


def burden_of(hero: Piece, items: Index[Card]) -> Burden | None:
    """What his equipment costs him. None while his sheet has a mistake."""
    if (sheet := checked(Sheet, hero.figures)) is None:
        return None
    load = sum(as_int(items[name]["encumbrance"]) for name in as_names(hero["items"]) if name in items)
    return Burden(sheet, load, *slowing(sheet, load))
