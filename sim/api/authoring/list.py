"""Listing what comes with conan-sim."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sim.api.authoring.catalog import KINDS, kind_called, shelf, table_of
from sim.report.formats.document import Block, Document, Heading, Paragraph, Table
from sim.report.formats.markup import to_csv
from sim.report.formats.result import FORMAT, Format, Result
from sim.report.formats.sheets import frame
from sim.report.language import _

if TYPE_CHECKING:
    import polars as pl


def list(kind: str | None = None) -> Listing:
    """The bundled scenarios, boards, heroes, tiles, items, spells, skills or policies; by default all."""
    return Listing(None if kind is None else kind_called(kind))


class Listing(Result):
    def __init__(self, kind: str | None) -> None:
        self._shelves = {each: [*shelf(each).values()] for each in ([kind] if kind else KINDS)}

    @property
    def table(self) -> pl.DataFrame:
        """The kind, id, names and description of each, as a polars table."""
        return frame(self.to_dict()["entries"])

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "entries": [entry.row() for entries in self._shelves.values() for entry in entries]}

    def document(self) -> Document:
        if len(self._shelves) == 1:
            return [table_of(kind, entries) for kind, entries in self._shelves.items()]
        blocks: tuple[Block, ...] = ()
        for kind, entries in self._shelves.items():
            blocks += Heading(kind, 2), Paragraph(", ".join(entry.id for entry in entries))
        return [*blocks, Paragraph(_("For more, try: conan-sim list items, or conan-sim show picts."))]

    def render(self, format: str = "table") -> str:
        if format == Format.CSV and len(self._shelves) > 1:
            return to_csv([Table(self.table.columns, self.table.rows())])
        return super().render(format)
