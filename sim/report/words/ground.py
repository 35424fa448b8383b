"""A board in words."""

from __future__ import annotations

from sim.messages import DATA
from sim.report.formats.document import Block, Heading, Note, Paragraph, Table
from sim.report.language import _, pgettext
from sim.report.words.glossary import translated
from sim.report.words.naming import titled
from sim.scenario.boards import Board
from sim.scenario.models.terrain import Area, Border


def border_name(kind: str) -> str:
    return {
        "open": _("open border"),
        "flap": _("flap"),
        "doorway": _("doorway"),
        "wooden-wall": _("wooden wall"),
        "wall": _("wall"),
        "window": _("window"),
        "cliff": _("cliff"),
        "climb": _("climb"),
        "rubble": _("rubble"),
        "drop": _("drop"),
        "leap": _("leap"),
        "passage": _("passage"),
        "none": _("not adjacent"),
    }[kind]


def border_notes(border: Border) -> str:
    """Empty for a plain open border."""
    notes = [
        border.kind != "open" and border_name(border.kind),
        border.cost and f"+{border.cost}",
        border.fall and _("fall {dice}").format(dice=border.fall),
        border.fall_with_leap and _("{dice} with Leap").format(dice=border.fall_with_leap),
        border.difficulty and _("difficulty {number}").format(number=border.difficulty),
        border.secret and _("secret"),
        border.free_for and _("free for {who}").format(who=", ".join(border.free_for)),
        border.wreckable and _("wreckable"),
    ]
    return ", ".join(str(note) for note in notes if note)


def area_notes(area: Area) -> str:
    flags = [
        flag
        for flag in ("closed", "edge", "indoors", "water", "deadly", "slush", "stairs", "furniture")
        if getattr(area, flag)
    ]
    return ", ".join([*flags, *area.tags])


def ways_from(board: Board, origin: int) -> dict[int, str]:
    """Each area that can be entered from this one, with what stands on the way."""
    one_way = ("drop", "leap", "passage")
    back = {start: "" for (start, to), each in board.borders.items() if to == origin and each.kind not in one_way}
    stated = {to: border for (start, to), border in board.borders.items() if start == origin}
    ways = back | {to: border_notes(border) for to, border in stated.items()}
    shut = {to for to, border in stated.items() if border.kind in ("wall", "window", "cliff")}
    return {to: notes for to, notes in sorted(ways.items()) if to not in shut}


def areas_table(board: Board) -> Table:
    """It gives ids, which are what an author types."""
    rows = []
    for number, (label, area) in enumerate(zip(board.names, board.areas, strict=True)):
        ways = [board.names[to].id + (f" ({notes})" if notes else "") for to, notes in ways_from(board, number).items()]
        rows.append((label.id, area.capacity, area.elevation, area_notes(area), ", ".join(ways)))
    return Table([_("area"), _("room"), _("level"), _("tags"), _("leads to")], rows, _("Areas"))


def sight_table(board: Board) -> Table:
    rows = [
        (label.id, ", ".join(board.names[to].id for start, to in sorted(board.sight) if start == origin))
        for origin, label in enumerate(board.names)
    ]
    return Table([_("area"), _("sees")], rows, _("Lines of sight"))


def board_title(board: Board) -> str:
    return titled(board.name, board.french)


def board_sheet(board: Board) -> list[Block]:
    blocks: list[Block] = [
        Heading(board_title(board)),
        Paragraph(pgettext(DATA, board.description or "") or _("A board for Conan.")),
    ]
    blocks += [Paragraph(_("Box: {box}.").format(box=board.box))] if board.box else []
    blocks += [areas_table(board), sight_table(board), *map(Paragraph, board.sources)]
    if board.estimated:
        blocks.append(Note(_("Estimated: {what}.").format(what=translated(board.estimated.strip().rstrip(".")))))
    return blocks
