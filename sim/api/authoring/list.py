"""Listing what comes with conan-sim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sim.api.authoring.catalog import CARDS, KINDS, Entry, kind_called, shelf, table_of
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Block, Document, Heading, Paragraph, Table
from sim.report.formats.markup import to_csv
from sim.report.formats.result import FORMAT, Format, Result
from sim.report.formats.sheets import frame
from sim.report.language import Language, _, language
from sim.scenario.boxes import box_called

if TYPE_CHECKING:
    import polars as pl


def list(kind: str | None = None, *, box: str | None = None) -> Listing:
    """The bundled scenarios, boards, heroes, tiles, items, spells, skills, policies or boxes; by default all.

    box: only the cards and boards of this box, by its English or French name.
    """
    return Listing(None if kind is None else kind_called(kind), None if box is None else box_called(box))


class Listing(Result):
    def __init__(self, kind: str | None, box: str | None = None) -> None:
        self._kind = kind
        self._shelves = {each: [*shelf(each).values()] for each in ([kind] if kind else KINDS)}
        if box is not None:
            if not any(entry.boxes for entries in self._shelves.values() for entry in entries):
                raise InputError(
                    Message("{kind} do not come in a box. List boards, heroes, tiles, items or spells.", kind=kind)
                )
            held = {each: [entry for entry in entries if box in entry.boxes] for each, entries in self._shelves.items()}
            self._shelves = {each: entries for each, entries in held.items() if entries or kind}

    @property
    def table(self) -> pl.DataFrame:
        """The kind, id, names and description of each, as a polars table."""
        return frame(self.to_dict()["entries"], [*Entry("", "", {}).row()])

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "entries": [entry.row() for entries in self._shelves.values() for entry in entries]}

    def document(self) -> Document:
        if self._kind:
            return [_with_names(table_of(self._kind, entries), entries) for entries in self._shelves.values()]
        blocks: tuple[Block, ...] = ()
        for kind, entries in self._shelves.items():
            blocks += Heading(kind, 2), Paragraph(", ".join(entry.id for entry in entries))
        return [*blocks, Paragraph(_("For more, try: conan-sim list items, or conan-sim show picts."))]

    def render(self, format: str = "table") -> str:
        if format == Format.CSV and not self._kind:
            return to_csv([Table(self.table.columns, self.table.rows())])
        return super().render(format)


def _with_names(table: Table, entries: Sequence[Entry]) -> Table:
    """A card's id is its English name, so a French reader also needs the name on his card."""
    if language() == Language.ENGLISH or not all(entry.kind in CARDS for entry in entries):
        return table
    names = [entry.stated.get("french", entry.stated["name"]) for entry in entries]
    rows = [(*row, name) for row, name in zip(table.rows, names, strict=True)]
    return replace(table, columns=[*table.columns, _("name")], rows=rows)
