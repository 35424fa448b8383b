"""A document as plain text, for a terminal or a pipe."""

import shutil
import textwrap
from itertools import zip_longest

from sim.report.formats.document import Bullets, Code, Document, Heading, Paragraph, Plain, Table, one_line, unfolded

_GAP = "  "
_PROSE_WIDTH = 100


def to_text(document: Document, width: int | None = None) -> str:
    """Words wrap to the width (by default the terminal's); a word or a figure is never cut."""
    width = width or shutil.get_terminal_size((120, 24)).columns - 1
    return "\n\n".join("\n".join(_lines(block, width)) for block in unfolded(document)) + "\n"


def _lines(block: Plain, width: int) -> list[str]:
    prose = min(width, _PROSE_WIDTH)
    match block:
        case Heading(text, level):
            lines = _wrap(text, prose)
            return [*lines, ("=" if level == 1 else "-") * max(map(len, lines))]
        case Paragraph(text):
            return _wrap(text, prose)
        case Bullets(items):
            return [("  " if at else "- ") + line for item in items for at, line in enumerate(_wrap(item, prose - 2))]
        case Code(text):
            return [f"  {one_line(line)}".rstrip() for line in text.splitlines()]
        case Table():
            return (_wrap(block.title, prose) if block.title else []) + _table(block, width)


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(one_line(text), max(width, 1), break_long_words=False, break_on_hyphens=False) or [""]


def _table(table: Table, width: int) -> list[str]:
    head, body = [one_line(column) for column in table.columns], table.texts()
    widths = _column_widths([head, *body], width)
    aligners = [str.rjust if numeric else str.ljust for numeric in table.numeric()]

    def lines(row: list[str]) -> list[str]:
        cells = [[text] if len(text) <= room else _wrap(text, room) for text, room in zip(row, widths, strict=True)]
        return [
            _GAP.join(align(text, room) for text, room, align in zip(line, widths, aligners, strict=True)).rstrip()
            for line in zip_longest(*cells, fillvalue="")
        ]

    return [*lines(head), _GAP.join("-" * room for room in widths), *(line for row in body for line in lines(row))]


def _column_widths(rows: list[list[str]], width: int) -> list[int]:
    """Narrow the columns with the most to give, until the table fits or only whole words are left."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    least = [max((len(word) for text in column for word in text.split(" ")), default=0) for column in columns]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > width and widths != least:
        widths[max(range(len(widths)), key=lambda at: widths[at] - least[at])] -= 1
    return widths
