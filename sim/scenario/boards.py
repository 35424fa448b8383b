"""A board with its base and its changes worked into one layout."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path

from sim.errors import InputError
from sim.messages import Message
from sim.scenario.files import BOARDS, find, suggest_file
from sim.scenario.including import include_laid_boards
from sim.scenario.laying import Part, lay_together
from sim.scenario.models.terrain import Area, BoardFile, BoardPart, Border, Caption, Laid, corners
from sim.scenario.names import Named, named
from sim.scenario.text.document import Document
from sim.scenario.text.mistakes import KeyPath, shorten
from sim.scenario.text.reading import read_file
from sim.scenario.text.spelling import Index, fold
from sim.scenario.text.tables import check

Way = tuple[int, int]  # from one area to another


@dataclass
class Board:
    """Areas are numbered as in the engine."""

    name: str = "Board"
    french: str | None = None
    box: str | None = None
    description: str = ""
    sources: list[str] = field(default_factory=list)
    estimated: str | None = None
    areas: list[Area] = field(default_factory=list)
    names: list[Named] = field(default_factory=list)
    numbers: Index[int] = field(default_factory=Index)
    long_ids: dict[int, str] = field(default_factory=dict)  # of laid boards' areas: the board's key, then the id
    borders: dict[Way, Border] = field(default_factory=dict)  # the way back over a one-way border may be missing
    leapt_over: dict[Way, list[int]] = field(default_factory=dict)
    sight: set[Way] = field(default_factory=set)
    lines: dict[Way, list[int]] = field(default_factory=dict)  # the areas crossed
    stated_at: dict[Way, KeyPath] = field(default_factory=dict)  # of each border
    slush_spares: dict[str, KeyPath] = field(default_factory=dict)
    size: complex = 73 + 63j  # in centimetres
    outlines: dict[int, list[complex]] = field(default_factory=dict)  # in percent, as x + y j
    captions: list[Caption] = field(default_factory=list)


def load_board(name_or_path: str | Path) -> Board:
    path = find(str(name_or_path), BOARDS, Path())
    if path is None:
        hint = suggest_file(str(name_or_path), BOARDS, Path())
        raise InputError(
            Message(
                'There is no board called "{name_or_path}". {hint}', name_or_path=shorten(str(name_or_path)), hint=hint
            )
        )
    document = Document.of(read_file(path))
    include_laid_boards(document, ())
    board = lay_out(document, [((), check(BoardFile, document))])
    document.raise_mistakes()
    return board


def lay_out(document: Document, parts: list[tuple[KeyPath, BoardPart]]) -> Board:
    board = Board()
    for at, part in parts:
        if part.boards:
            lay_together(board, [_part(document, (*at, "boards", key), laid) for key, laid in part.boards.items()])
        for key in part.stated("name", "french", "box", "description", "sources", "estimated"):
            setattr(board, key, getattr(part, key))
        _add_areas(document, board, at, part)
    for at, part in parts:
        for number, border in enumerate(part.borders):
            _add_border(document, board, (*at, "borders", number), border)
        board.slush_spares |= {name: (*at, "slush_spares", each) for each, name in enumerate(part.slush_spares)}
        _add_sight(document, board, at, part)
        _add_drawing(document, board, at, part)
    return board


def _part(document: Document, at: KeyPath, laid: Laid) -> Part:
    board = lay_out(document, [((*at, "board"), laid.board)])
    groups = Index({tag: set[int]() for area in board.areas for tag in area.tags})
    for number, area in enumerate(board.areas):
        for tag in area.tags:
            groups[tag].add(number)
    for number, label in enumerate(board.names):
        groups.add(label.id, {number}, (label.name, label.french))
    found = [
        document.look_up((*at, "without", each), name, groups, Message("area"))
        for each, name in enumerate(laid.without)
    ]
    return Part.of(named(at, str(at[-1])), laid, board, set[int]().union(*filter(None, found)))


def _add_areas(document: Document, board: Board, at: KeyPath, part: BoardPart) -> None:
    seen = set()
    for written, area in part.areas.items():
        path = (*at, "areas", written)
        if fold(written) in seen:
            document.refuse(
                path, Message("this area is given twice, in two spellings"), Message("Keep one of the two.")
            )
        seen.add(fold(written))
        number = board.numbers.get(written)
        if number is None or board.names[number].key[:-2] == at:
            board.areas.append(area)
            board.names.append(named(path, written, area.name, area.french))
            board.numbers.add(board.names[-1].id, len(board.areas) - 1, (area.name, area.french))
        else:
            changed = board.areas[number].model_copy(update={key: getattr(area, key) for key in area.model_fields_set})
            board.areas[number] = changed
            board.names[number] = named(path, board.names[number].id, changed.name, changed.french)


def _numbers(document: Document, board: Board, at: KeyPath, names: list[str]) -> list[int]:
    found = [document.look_up((*at, index), name, board.numbers, Message("area")) for index, name in enumerate(names)]
    return [number for number in found if number is not None]


def _add_border(document: Document, board: Board, at: KeyPath, border: Border) -> None:
    ends = _numbers(document, board, (*at, "between"), border.between or [])
    for key, name in (("from", border.start), ("to", border.to)):
        ends += _numbers(document, board, (*at, key), [name] if name else [])
    over = _numbers(document, board, (*at, "over"), border.over)
    ends += _numbers(document, board, (*at, "among"), border.among)
    if len(set(ends)) < len(ends) or (border.stated("among") and len(border.among) < 2):
        document.refuse(at, Message("a border parts two different areas"))
        return
    for way in list(permutations(ends, 2))[: 1 if border.start else None]:
        if not (border.among and way in board.borders and board.borders[way].kind in ("open", "doorway")):
            board.borders[way], board.leapt_over[way], board.stated_at[way] = border, over, at


def _add_sight(document: Document, board: Board, at: KeyPath, part: BoardPart) -> None:
    for key in ("sight", "no_sight", "one_way_sight"):
        for name, others in getattr(part, key).items():
            seen = _numbers(document, board, (*at, key, name), others)
            ways = {(origin, to) for origin in _numbers(document, board, (*at, key, name), [name]) for to in seen}
            back = {(to, origin) for origin, to in ways}
            board.sight -= ways | back
            board.sight |= {"sight": ways | back, "one_way_sight": ways, "no_sight": set()}[key]
    for number, line in enumerate(part.sight_lines):
        ends = _numbers(document, board, (*at, "sight_lines", number, "between"), line.between)
        crossed = _numbers(document, board, (*at, "sight_lines", number, "through"), line.through)
        if len(set(ends)) == 2:
            first, second = ends
            board.sight |= {(first, second), (second, first)}
            board.lines[first, second], board.lines[second, first] = crossed, crossed[::-1]


def _add_drawing(document: Document, board: Board, at: KeyPath, part: BoardPart) -> None:
    if part.stated("size"):
        board.size = complex(*part.size)
    board.captions += part.captions
    for name, outline in part.outlines.items():
        for number in _numbers(document, board, (*at, "outlines", name), [name]):
            board.outlines[number] = corners(outline)
