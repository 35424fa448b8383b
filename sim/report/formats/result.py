"""What every result can do: print itself in each format, in a terminal or a notebook."""

import json
from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Any

from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.formats.markup import to_bbcode, to_csv, to_html, to_markdown
from sim.report.formats.terminal import to_text

FORMAT = 1  # of the JSON


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


_RENDERERS = {Format.CSV: to_csv, Format.MARKDOWN: to_markdown, Format.BBCODE: to_bbcode}


class Result(ABC):
    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The figures, as `--format json` prints them."""

    @abstractmethod
    def document(self) -> Document:
        """The headings, sentences and tables that every other format prints."""

    def render(self, format: str = "table") -> str:
        """The result as text: `table`, `json`, `csv`, `markdown` or `bbcode`."""
        if format not in list(Format):
            raise InputError(
                Message("unknown format {format}: choose from {names}", format=repr(format), names=", ".join(Format))
            )
        if format == Format.JSON:
            return json.dumps(self.to_dict(), indent=2, allow_nan=False) + "\n"
        if format == Format.TABLE:
            return to_text(self.document())
        return _RENDERERS[Format(format)](self.document())

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return to_html(self.document())
