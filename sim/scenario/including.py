"""Reading the files that a document names."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from sim.messages import Message
from sim.scenario.files import BOARDS, find, suggest_file
from sim.scenario.models.terrain import MAX_BOARDS
from sim.scenario.text.document import Document, Layer, merged, value_at
from sim.scenario.text.mistakes import KeyPath, ScenarioError, shorten
from sim.scenario.text.reading import Source, read_file
from sim.scenario.text.spelling import find_key
from sim.scenario.text.tables import describe

_DEEPEST_LAYOUT = 2


def read_named(document: Document, path: KeyPath, name: Any, shelf: Path | None, what: str) -> Source:
    """The file that a key names. Nothing can be checked without it, so a mistake here is final."""
    beside = document.origin(path)[0].folder
    if not isinstance(name, str):
        document.refuse(
            path, Message("expected the name of a {what} between quotes, not {name}", what=what, name=describe(name))
        )
    elif found := find(name, shelf, beside):
        return read_file(found)
    else:
        document.refuse(
            path,
            Message('there is no {what} called "{name}"', what=what, name=shorten(name)),
            suggest_file(name, shelf, beside),
        )
    raise ScenarioError(document.mistakes)


def include_laid_boards(document: Document, at: KeyPath, depth: int = 0) -> None:
    """Copy in each board that the board at this path names in `boards`, and so on."""
    at = (*at, "boards")
    laid = value_at(document.tables, at)
    if not isinstance(laid, dict):
        return
    if len(laid) > MAX_BOARDS or depth > _DEEPEST_LAYOUT:
        cause = Message(
            "at most {most} boards can be laid together, and a board cannot be laid inside itself", most=MAX_BOARDS
        )
        raise ScenarioError([document.place(at, cause)])
    for key, entry in laid.items():
        table = laid[key] = entry if isinstance(entry, dict) else {"board": entry}
        if (word := find_key(table, "board")) and not isinstance(table[word], dict):
            source = read_named(document, (*at, key, "board"), table[word], BOARDS, Message("board"))
            table[word] = merged(None, source.tables)
            document.layers.append(Layer(source, at=(*at, key, "board")))
        include_laid_boards(document, (*at, key, "board"), depth + 1)
