"""A document as Markdown, BBCode, HTML or CSV. In each, text stays text."""

import csv
import html
import io
import re
from collections.abc import Iterable

from sim.report.formats.document import (
    Block,
    Bullets,
    Cell,
    Code,
    Details,
    Document,
    Heading,
    Note,
    Number,
    Paragraph,
    Plain,
    Table,
    one_line,
    unfolded,
)

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|~&#$]")
_MARKDOWN_LIST = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=]))")
_BBCODE_TAG = re.compile(r"\[(?=\s*[/*a-zA-Z])")
_FORMULA_SIGNS = ("=", "+", "-", "@")


def to_markdown(document: Document) -> str:
    return "\n\n".join(map(_markdown, _posted(document))) + "\n"


def to_bbcode(document: Document) -> str:
    return "\n\n".join(map(_bbcode, _posted(document))) + "\n"


def to_html(document: Document) -> str:
    """A fragment, for a notebook or the body of a page."""
    return "\n".join(map(_html, document)) + "\n"


def to_csv(document: Document) -> str:
    """The tables alone, with figures in full. Several tables are set apart by an empty line, each under its title."""
    tables = [block for block in unfolded(document) if isinstance(block, Table)]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for at, table in enumerate(tables):
        if at:
            writer.writerow([])
        if table.title and len(tables) > 1:
            writer.writerow([_csv_cell(table.title)])
        writer.writerows(map(_csv_cell, row) for row in [table.columns, *table.rows])
    return out.getvalue()


def _posted(document: Document) -> list[Plain]:
    return [block for block in document if not isinstance(block, Details)]


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, Number):
        return repr(float(cell.value))
    if isinstance(cell, str):
        text = one_line(cell)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text  # a spreadsheet would run it
    return "" if cell is None else str(cell)


def _markdown_text(text: str) -> str:
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", one_line(text).strip())


def _markdown_line(text: str) -> str:
    return _MARKDOWN_LIST.sub(r"\1\\", _markdown_text(text))


def _markdown(block: Plain) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * (level + 1)} {_markdown_text(text)}"
        case Paragraph(text):
            return _markdown_line(text)
        case Bullets(items):
            return "\n".join(f"- {_markdown_line(item)}" for item in items)
        case Code(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return "\n".join([fence, *map(one_line, text.splitlines()), fence])
        case Table():
            head, *body = ([_markdown_text(text) for text in row] for row in [block.columns, *block.texts()])
            rule = ["---:" if numeric else "---" for numeric in block.numeric()]
            title = f"**{_markdown_text(block.title)}**\n\n" if block.title else ""
            return title + "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])


def _bbcode_text(text: str) -> str:
    # Forums share no escape. A space after the bracket ends the tag on all of them, in any encoding.
    return _BBCODE_TAG.sub("[ ", one_line(text))


def _bbcode(block: Plain) -> str:
    match block:
        case Heading(text, _):
            return f"[b][u]{_bbcode_text(text)}[/u][/b]"
        case Paragraph(text):
            return _bbcode_text(text)
        case Bullets(items):
            return "\n".join(["[list]", *(f"[*]{_bbcode_text(item)}" for item in items), "[/list]"])
        case Code(text):
            lines = (re.sub(r"(?i)\[(?=/code)", "[ ", one_line(line)) for line in text.splitlines())
            return "\n".join(["[code]", *lines, "[/code]"])
        case Table():
            head = "".join(f"[td][b]{_bbcode_text(text)}[/b][/td]" for text in block.columns)
            body = ("".join(f"[td]{_bbcode_text(text)}[/td]" for text in row) for row in block.texts())
            title = [f"[b]{_bbcode_text(block.title)}[/b]"] if block.title else []
            return "\n".join([*title, "[table]", *(f"[tr]{row}[/tr]" for row in [head, *body]), "[/table]"])


def _html_text(text: str) -> str:
    # Notebooks would read what stands between two dollars in one element as mathematics.
    return html.escape(text).replace("$", "<span>$</span>")


def _html_row(tag: str, texts: Iterable[str], numeric: list[bool]) -> str:
    cells = (
        f'<{tag} style="text-align:{"right" if figures else "left"}">{_html_text(text)}</{tag}>'
        for text, figures in zip(texts, numeric, strict=True)
    )
    return f"<tr>{''.join(cells)}</tr>"


def _html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level + 1}>{_html_text(text)}</h{level + 1}>"
        case Details(blocks, title):
            inner = to_html(blocks)
            return f"<details><summary>{_html_text(title)}</summary>\n{inner}</details>" if title else inner
        case Note(text):
            return f'<p class="note">{_html_text(text)}</p>'
        case Paragraph(text):
            return f"<p>{_html_text(text)}</p>"
        case Bullets(items):
            return f"<ul>{''.join(f'<li>{_html_text(item)}</li>' for item in items)}</ul>"
        case Code(text):
            return f"<pre>{html.escape(text)}</pre>"
        case Table():
            numeric = block.numeric()
            caption = f"<caption>{_html_text(block.title)}</caption>" if block.title else ""
            head = _html_row("th", block.columns, numeric)
            body = "\n".join(_html_row("td", row, numeric) for row in block.texts())
            table = f"<table>{caption}\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table>"
            return f'<div style="overflow-x:auto">{table}</div>'
