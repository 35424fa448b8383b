"""Putting pieces on the board, moving them, and taking them away."""

from __future__ import annotations

from typing import Any

from sim.api.editing.cards import Card
from sim.api.editing.pieces import COLORS, Piece
from sim.api.editing.sketch import Sketch
from sim.api.editing.tables import KeyPath, as_list, as_names, as_table, fold, folded, value_at
from sim.app.edits.draft import Draft
from sim.errors import InputError
from sim.report.language import _

RIVER = ("overlord", "river")
CHESTS = ("chests", "areas")
REINFORCEMENT = ("event", "reinforce", "areas")

_FATIGUE, _REINFORCEMENT_POINTS = 5, 4  # as most scenarios have them


def place_card(draft: Draft, table: str, card: Card, area: str) -> str:
    """A hero who is already there moves. A model joins the latest unit of its tile. Gives the piece's key."""
    pointer = "sheet" if table == "heroes" else "tile"
    same = [each for each in draft.sketch.pieces if each.table == table and each[pointer] == card.id]
    if same:
        add_model(draft, same[-1], area)
        return same[-1].key
    key = draft.free_key(table, card.id)
    start = {"area": area, "fatigue": _usual_fatigue(draft.sketch)} if table == "heroes" else {"areas": [area]}
    draft.set((table, key), {pointer: card.id, **start})
    if table == "units":
        _join_river(draft, key)
    return key


def add_model(draft: Draft, piece: Piece, area: str) -> None:
    if piece.table == "heroes":
        draft.set((*piece.path, "area"), area)
    else:
        _place_at(draft, piece, [*piece.areas, area])


def another_tile(draft: Draft, unit: Piece) -> str:
    """More of the same, on bases of another color."""
    taken = {piece.color for piece in draft.sketch.pieces}
    color, tile = next((each for each in COLORS if each not in taken), "grey"), str(unit["tile"] or unit.key)
    key = draft.free_key(unit.table, f"{color}-{tile}")
    entry: dict[str, Any] = {"tile": tile, "color": color, "areas": []}
    if card := draft.sketch.cards("tiles").get(tile):
        letter = chr(ord("A") + sum(piece["tile"] == tile for piece in draft.sketch.pieces))
        names = {"name": card.label.name, "french": card.label.french}
        entry |= {word: f"{name} {letter}" for word, name in names.items() if name}
    if unit.color:
        draft.set((*unit.path, "color"), unit.color)  # or it could change with the spare ones
    draft.set((unit.table, key), entry)
    if unit.table == "units":
        _join_river(draft, key)
    return key


def add_thing(draft: Draft, name: str, entry: dict[str, Any], table: str = "things") -> str:
    key = draft.free_key(table, name)
    draft.set((table, key), entry)
    return key


def add_chest(draft: Draft, area: str) -> None:
    chests = as_table(draft.get(("chests",)))
    if chests:
        draft.append(CHESTS, area)
    else:
        draft.set(("chests",), {"areas": [area], "contents": []})


def exits_path(sketch: Sketch) -> KeyPath:
    return ("exits", "areas") if isinstance(sketch.at("exits"), dict) else ("exits",)


def mark(draft: Draft, marker: str, area: str, *, wanted: bool) -> None:
    """Make an area an exit or a point of reinforcement, or not."""
    sketch = draft.sketch
    path = exits_path(sketch) if marker == "exit" else REINFORCEMENT
    terrain, stated = sketch.terrain, as_list(draft.get(path))
    if terrain is None or (terrain.number(area) in terrain.picked(stated)) == wanted:
        return
    if wanted:
        areas = [*stated, area]
    else:  # a tag that covers it gives way to its other areas
        number = terrain.number(area)
        areas = []
        for each in stated:
            picked = terrain.picked(each)
            areas += [terrain.ids[other] for other in picked if other != number] if number in picked else [each]
    if marker == "exit":
        draft.set(path, areas or None)
    elif not areas:
        draft.set(path[:-1], None)
    elif sketch.at(*path[:-1]) is None:
        add_reinforcements(draft, areas)
    else:
        draft.set(path, areas)


def add_reinforcements(draft: Draft, areas: Any) -> None:
    draft.set(REINFORCEMENT[:-1], {"points": _REINFORCEMENT_POINTS, "areas": areas})
    add_event_tile(draft)


def add_event_tile(draft: Draft) -> None:
    if "event" not in map(fold, as_names(draft.get(RIVER))):
        draft.append(RIVER, "event")


def move(draft: Draft, piece: Piece, index: int, area: str) -> None:
    areas = piece.areas
    areas[index : index + 1] = [area]
    _place_at(draft, piece, areas)


def remove_model(draft: Draft, piece: Piece, index: int) -> None:
    """With its last model goes the piece itself."""
    areas = piece.areas
    del areas[index : index + 1]
    if areas or piece["stock"]:
        _place_at(draft, piece, areas)
    else:
        remove_piece(draft, piece)


def remove_piece(draft: Draft, piece: Piece) -> None:
    sketch, river = draft.sketch, as_names(draft.get(RIVER))
    if (kept := [name for name in river if sketch.piece(name, "units") != piece]) != river:
        draft.set(RIVER, kept)
    draft.set(piece.path, None)


def remove_chest(draft: Draft, index: int) -> None:
    is_last = len(as_list(draft.get(CHESTS))) < 2 and not draft.get(("chests", "contents"))
    draft.set(("chests",) if is_last else (*CHESTS, index), None)


def reorder(draft: Draft, path: KeyPath, start: int, to: int) -> None:
    entries = as_list(draft.get(path))
    if 0 <= start < len(entries) and 0 <= to < len(entries):
        entries.insert(to, entries.pop(start))
        draft.set(path, entries)


def change_border(draft: Draft, one: str, other: str, kind: str) -> None:
    """In place of the scenario's own earlier word on these two areas. A drop goes from `one`."""
    if kind == "none":
        raise InputError(_("A border cannot be taken away. Make it a wall."))

    def ends(border: Any) -> set[str | int]:
        names = [*as_names(value_at(border, ("between",))), *(value_at(border, (end,)) for end in ("from", "to"))]
        return set(folded(tuple(name for name in names if isinstance(name, str))))

    path = ("board", "borders")
    kept = [border for border in as_list(draft.get(path)) if ends(border) != {fold(one), fold(other)}]
    way: dict[str, Any] = {"from": one, "to": other} if kind == "drop" else {"between": [one, other]}
    draft.set(path, [*kept, way | {"kind": kind}])


def change_sight(draft: Draft, one: str, other: str, *, sees: bool) -> None:
    for table in ("sight", "no_sight", "one_way_sight"):
        for start, to in ((one, other), (other, one)):
            names = as_names(draft.get(("board", table, start)))
            if (kept := [name for name in names if fold(name) != fold(to)]) != names:
                draft.set(("board", table, start), kept or None)
    terrain = draft.sketch.terrain
    if terrain and (terrain.number(other) in terrain.sees(terrain.number(one) or 0)) != sees:
        draft.append(("board", "sight" if sees else "no_sight", one), other)


def _place_at(draft: Draft, piece: Piece, areas: list[str]) -> None:
    if piece.table == "things" and piece.place_key == "area" and len(areas) != 1:
        draft.set((*piece.path, "area"), None)
        draft.set((*piece.path, "areas"), areas or None)
    else:
        draft.set((*piece.path, piece.place_key), areas[0] if piece.place_key == "area" and len(areas) == 1 else areas)


def _join_river(draft: Draft, key: str) -> None:
    river = as_names(draft.get(RIVER))
    river.insert(len(river) - (river[-1:] == ["event"]), key)
    draft.set(RIVER, river)


def _usual_fatigue(sketch: Sketch) -> Any:
    return next((piece["fatigue"] or 0 for piece in sketch.pieces if piece.table == "heroes"), _FATIGUE)
