"""Commands of the board and the River: a click, and a drop. A click with something in hand is a drop."""

from __future__ import annotations

from sim.api.editing.pieces import Piece, stands_alone
from sim.api.editing.sketch import Sketch
from sim.app.commands.fields import picked
from sim.app.commands.looking import select
from sim.app.commands.registry import command
from sim.app.edits import placing
from sim.app.edits.draft import Draft
from sim.app.view import Ref
from sim.app.visit import Visit
from sim.errors import InputError
from sim.report.language import _

MARKS = ("exit", "reinforcement")


def area_of(ref: Ref) -> str | None:
    return str(ref[-1]) if ref[:1] in (("area",), ("token",)) and ref[-1] else None


def piece_of(sketch: Sketch, ref: Ref) -> Piece | None:
    return sketch.piece(str(ref[2]), str(ref[1])) if ref[:1] in (("piece",), ("token",)) else None


@command
def touch(visit: Visit, where: Ref) -> None:
    view = visit.view
    if view.pick:
        piece, wants_area = piece_of(visit.sketch, where), view.pick.shelf in ("area", "areas")
        if name := area_of(where) if wants_area else piece.id if piece and view.pick.shelf == "pieces" else None:
            picked(visit, name)
    elif view.hand:
        drop(visit, view.hand, where)
    elif where != view.selected:
        select(visit, where)
    else:  # a second click on a token reaches the area, which its tokens may cover
        select(visit, ("area", where[-1]) if where[0] == "token" else ())


@command
def drop(visit: Visit, what: Ref, where: Ref) -> None:
    """What there are usually several of stays in hand, and what needs more said of it is selected."""
    view = visit.view
    with visit.editing() as draft:
        placed = _remove(draft, what) if where == ("away",) else _drop(draft, what, where)
    if where == ("away",):
        stays = what != view.selected and piece_of(visit.sketch, view.selected)
        view.selected, view.hand = ("piece", *stays.path) if stays else (), ()
    elif placed is not None:
        select(visit, placed)
    elif what[0] in ("token", "tile"):
        view.hand = ()
        view.selected = view.selected[:-1] + where[-1:] if view.selected == what else view.selected


@command
def discard(visit: Visit) -> None:
    """Remove what is selected."""
    if visit.view.tab == "setup" and visit.view.selected[:1] in (("token",), ("piece",), ("tile",)):
        drop(visit, visit.view.selected, ("away",))


@command
def another_tile(visit: Visit, unit: Ref) -> None:
    with visit.editing() as draft:
        if piece := piece_of(draft.sketch, unit):
            visit.view.hand = ("piece", piece.table, placing.another_tile(draft, piece))
            visit.view.selected = ()


@command
def mark(visit: Visit, marker: str, area: str, wanted: bool) -> None:
    with visit.editing() as draft:
        placing.mark(draft, marker, area, wanted=wanted)


@command
def change_border(visit: Visit, one: str, other: str, kind: str) -> None:
    with visit.editing() as draft:
        placing.change_border(draft, one, other, kind)


def _drop(draft: Draft, what: Ref, where: Ref) -> Ref | None:
    """Gives what to select."""
    sketch, area, piece = draft.sketch, area_of(where), piece_of(draft.sketch, what)
    match what, where:
        case ("tile", int(start)), ("tile", int(to)):
            placing.reorder(draft, placing.RIVER, start, to)
        case ("card", "items" | "spells" as table, str(name)), _:
            return _give(draft, table, name, where)
        case ("marker", "door"), ("border", one, other):
            placing.add_thing(draft, _("door"), {"between": [one, other]}, "doors")
        case _, ("border", one, other) if piece and piece["between"]:
            draft.set((*piece.path, "between"), [one, other])
        case _ if what == ("marker", "door") or (piece and piece["between"]):
            raise InputError(_("It stands between two areas. Put it on one of the dots."))
        case _ if area is None or what[0] == "tile":
            raise InputError(_("Put it in an area of the board."))
        case ("card", "heroes" | "units" | "allies" as table, str(name)), _ if area:
            card = sketch.cards("sheets" if table == "heroes" else "tiles")[name]
            key = placing.place_card(draft, table, card, area)
            return ("piece", table, key) if table == "heroes" or stands_alone(card.figures) else None
        case ("marker", "chest"), _ if area:
            placing.add_chest(draft, area)
        case ("marker", "exit" | "reinforcement" as marker), _ if area:
            placing.mark(draft, marker, area, wanted=True)
        case ("marker", "hostage"), _ if area:
            return "piece", "things", placing.add_thing(draft, _("hostage"), {"area": area, "hostage": True})
        case ("marker", _kind), _ if area:
            return "piece", "things", placing.add_thing(draft, _("token"), {"area": area, "encumbrance": 1})
        case ("token", "chests", _key, int(index), _area), _:
            draft.set((*placing.CHESTS, index), area)
        case ("token", "exit" | "reinforcement" as marker, _key, _index, str(start)), _ if area and area != start:
            placing.mark(draft, marker, area, wanted=True)
            placing.mark(draft, marker, start, wanted=False)
        case ("token", _table, _key, int(index), _area), _ if piece and area:
            placing.move(draft, piece, index, area)
        case ("piece", *_rest), _ if piece and area:
            placing.add_model(draft, piece, area)
            return what if piece.table == "heroes" else None
    return None


def _give(draft: Draft, table: str, card: str, where: Ref) -> Ref | None:
    """To a model, a chest or the ground."""
    bearer, area = piece_of(draft.sketch, where), area_of(where)
    if bearer and bearer.table in ("heroes", "allies", "units"):
        draft.append((*bearer.path, table), card)
        return "piece", bearer.table, bearer.key
    if table == "items" and where[:2] == ("token", "chests"):
        draft.append(("chests", "contents"), card)
        return ("chests",)
    if table == "items" and area:
        return "piece", "things", placing.add_thing(draft, card, {"item": card, "area": area})
    raise InputError(_("Give it to a hero or a unit."))


def _remove(draft: Draft, what: Ref) -> Ref | None:
    piece = piece_of(draft.sketch, what)
    match what:
        case ("tile", int(slot)):
            draft.set((*placing.RIVER, slot), None)
        case ("token", "chests", _key, int(index), _area):
            placing.remove_chest(draft, index)
        case ("token", "exit" | "reinforcement" as marker, _key, _index, str(area)):
            placing.mark(draft, marker, area, wanted=False)
        case ("token", _table, _key, int(index), _area) if piece:
            placing.remove_model(draft, piece, index)
        case _ if piece:
            placing.remove_piece(draft, piece)
    return None
