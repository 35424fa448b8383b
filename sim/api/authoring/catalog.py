"""All that comes with conan-sim, by kind: what `list` lists and `show` looks a name up in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sim.batches.policies import bundled_policies, summary_of
from sim.errors import InputError
from sim.folders import SCENARIOS
from sim.messages import Message
from sim.report.formats.document import Table
from sim.report.language import _
from sim.report.words import cards
from sim.report.words.boxes import boxes_table
from sim.report.words.glossary import translated
from sim.report.words.rules import Reader
from sim.scenario.boards import load_board
from sim.scenario.boxes import boxes_of
from sim.scenario.catalog import load_catalog
from sim.scenario.files import BOARDS, FIRST_BOARDS, FIRST_SCENARIOS, bundled
from sim.scenario.text.mistakes import shorten
from sim.scenario.text.reading import Tables, read_file
from sim.scenario.text.spelling import Index

KINDS = {
    "scenarios": ("scenario",),
    "boards": ("board", "plateau", "plateaux"),
    "heroes": ("hero", "sheet", "sheets", "héros"),
    "tiles": ("tile", "unit", "units", "ally", "allies", "tuile", "tuiles"),
    "items": ("item", "objet", "objets"),
    "spells": ("spell", "sort", "sorts"),
    "skills": ("skill", "compétence", "compétences"),
    "policies": ("policy",),
    "boxes": ("box", "boîte", "boîtes", "expansion", "expansions", "extension", "extensions"),
}
# kind: its table in the catalog, and how it is printed
CARDS: Mapping[str, tuple[str, Callable[[Reader, Any], Table]]] = {
    "heroes": ("sheets", cards.sheets_table),
    "tiles": ("tiles", cards.tiles_table),
    "items": ("items", cards.items_table),
    "spells": ("spells", cards.spells_table),
    "skills": ("skills", cards.skills_table),
}


@dataclass(frozen=True)
class Entry:
    kind: str
    id: str
    stated: Tables = field(repr=False)  # as its file has it

    @property
    def is_original(self) -> bool:
        """A box, or a later card, board or scenario, yields its name to an author's file, and to its namesakes."""
        if self.kind in ("boards", "scenarios"):
            return self.id in (*FIRST_BOARDS, *FIRST_SCENARIOS)
        if self.kind in CARDS:
            return self.id in getattr(load_catalog(), CARDS[self.kind][0]).originals
        return self.kind != "boxes"

    @property
    def boxes(self) -> list[str]:
        return boxes_of(self.stated)

    def row(self) -> dict[str, Any]:
        words = {key: self.stated.get(key) for key in ("name", "french", "description", "estimated")}
        origin = {"boxes": ", ".join(self.boxes) or None, "source": self.stated.get("source")}
        return {"kind": self.kind, "id": self.id, **words, "name": words["name"] or self.id, **origin}


def kinds() -> Index[str]:
    index: Index[str] = Index()
    for kind, aliases in KINDS.items():
        index.add(kind, kind, aliases)
    return index


def kind_called(word: str) -> str:
    if word not in kinds():
        raise InputError(
            Message('"{word}" is not a kind of thing. {hint}', word=shorten(word), hint=kinds().suggest(word))
        )
    return kinds()[word]


def shelf(kind: str) -> Index[Entry]:
    if kind in CARDS:
        stated = getattr(load_catalog(), CARDS[kind][0]).stated
    elif kind == "boxes":
        stated = load_catalog().boxes.stated
    elif kind == "policies":
        stated = {name: summary_of(name) for name in bundled_policies()}
    else:
        stated = {
            name: read_file(path).tables for name, path in bundled(BOARDS if kind == "boards" else SCENARIOS).items()
        }
    entries: Index[Entry] = Index()
    for key, tables in sorted(stated.items()):
        entries.add(key, Entry(kind, key, tables), (tables.get("name"), tables.get("french")))
    return entries


def table_of(kind: str, entries: Sequence[Entry]) -> Table:
    """Each row starts with the id, which is what an author types."""
    if kind in CARDS:
        section, table = CARDS[kind]
        return table(Reader(), [(each.id, getattr(load_catalog(), section)[each.id]) for each in entries])
    if kind == "boxes":
        return boxes_table(each.id for each in entries)
    if kind == "boards":
        rows: list[Any] = [
            (
                each.id,
                len(load_board(bundled(BOARDS)[each.id]).areas),
                each.stated["box"],
                translated(each.stated["description"]),
            )
            for each in entries
        ]
        return Table([_("board"), _("areas"), _("box"), _("description")], rows, _("Boards"))
    if kind == "policies":
        rows = [(each.id, _side(each.stated), translated(each.stated["description"])) for each in entries]
        return Table([_("policy"), _("side"), _("description")], rows, _("Policies"))
    rows = [
        (
            *(each.id, each.stated["name"], _board(each.stated["board"]), ", ".join(each.stated.get("variants", ()))),
            _("estimated") if "estimated" in each.stated else "",
        )
        for each in entries
    ]
    return Table([_("scenario"), _("title"), _("board"), _("variants"), _("set-up")], rows, _("Scenarios"))


def _side(policy: Tables) -> str:
    sides = [name for key, name in (("heroes", _("Heroes")), ("overlord", _("Overlord"))) if key in policy]
    return sides[0] if len(sides) == 1 else _("both")


def _board(stated: str | Tables) -> str:
    return stated if isinstance(stated, str) else str(stated.get("base", _("its own")))
