"""The tokens on the board. Shapes and letters tell them apart, as well as colors."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing.pieces import COLORS, Piece
from sim.api.editing.sketch import Sketch
from sim.api.editing.tables import KeyPath, as_names, value_at
from sim.api.editing.terrain import Terrain
from sim.app.edits import placing
from sim.app.view import Ref
from sim.report.language import _

# Each is drawn around (0, 0), with a radius of 10.
_DISC = "M-9.5 0a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0Z"
_SQUARE = "M-6-8.5H6Q8.5-8.5 8.5-6V6Q8.5 8.5 6 8.5H-6Q-8.5 8.5-8.5 6V-6Q-8.5-8.5-6-8.5Z"
_SHIELD = "M0-11L9.5-8V1Q9.5 8 0 11.5Q-9.5 8-9.5 1V-8Z"
_SPIKED = "M0-12L4-9L8.5-8.5L9-4L12 0L9 4L8.5 8.5L4 9L0 12L-4 9L-8.5 8.5L-9 4L-12 0L-9-4L-8.5-8.5L-4-9Z"
_DIAMOND = "M0-10L10 0L0 10L-10 0Z"
_SHAPES = {"heroes": _SHIELD, "allies": _SHIELD, "units": _DISC, "leader": _SPIKED, "hidden": _DIAMOND}
_SYMBOLS = {"chests": "chest", "doors": "door", "exit": "exit", "reinforcement": "banner"}


@dataclass(frozen=True)
class Token:
    ref: Ref
    name: str
    look: Markup
    path: KeyPath  # of the remarks that concern it
    area: int
    beyond: int | None = None  # for one that stands on a border
    is_fixed: bool = False


@lru_cache(maxsize=512)
def look(kind: str, letters: str = "", color: str | None = None) -> Markup:
    shape = Markup('<path class="base" d="{}"{}/>').format(
        _SHAPES.get(kind, _SQUARE), Markup(' style="fill:{}"').format(COLORS[color]) if color else ""
    )
    if kind in _SYMBOLS:
        face = Markup('<use href="/static/icons.svg#{}" x="-7" y="-7" width="14" height="14"/>').format(_SYMBOLS[kind])
    else:
        face = Markup('<text y="3.3">{}</text>').format(letters)
    return Markup('<g class="look {}{}">{}{}</g>').format(kind, " colored" * bool(color), shape, face)


def look_of(piece: Piece) -> Markup:
    return look("leader" if piece.table == "units" and piece.stands_alone else piece.table, piece.letters, piece.color)


def badge(drawn: Markup) -> Node:
    """A token outside the board."""
    return h.svg(".badge", viewBox="-13 -13 26 26", aria_hidden="true")[drawn]


def tokens_of(sketch: Sketch, terrain: Terrain) -> Iterator[Token]:
    """An area gets one question mark, however many things may be hidden in it."""
    hiding: dict[int, KeyPath] = {}
    for piece in sketch.pieces:
        drawn = look_of(piece)
        yield from _standing(terrain, piece.path, piece.areas, piece.name, drawn, piece.path)
        one, other, *_more = [*map(terrain.number, as_names(piece["between"])), None, None]
        if one is not None and other is not None:
            yield Token(("piece", *piece.path), piece.name, drawn, piece.path, one, other)
        hiding |= dict.fromkeys(terrain.picked(piece["hidden_among"]), piece.path)
    chests = as_names(sketch.at(*placing.CHESTS))
    yield from _standing(terrain, ("chests", ""), chests, _("Chest"), look("chests"), ("chests",))
    marks = {
        "exit": (placing.exits_path(sketch), _("Exit")),
        "reinforcement": (placing.REINFORCEMENT, _("Reinforcements")),
    }
    for kind, (path, name) in marks.items():
        areas = [terrain.ids[area] for area in terrain.picked(sketch.at(*path))]
        if len(areas) < len(terrain.ids):  # a mark in every area would say nothing
            yield from _standing(terrain, (kind, ""), areas, name, look(kind), path)
    for key, secret in sketch.entries("secrets").items():
        hiding |= dict.fromkeys(terrain.picked(value_at(secret, ("among",))), ("secrets", key))
    for area, path in hiding.items():
        where = ("area", terrain.ids[area]) if path[0] == "secrets" else ("piece", *path)
        yield Token(where, _("Hiding place"), look("hidden", "?"), path, area, is_fixed=True)


def _standing(
    terrain: Terrain, owner: KeyPath, areas: list[str], name: str, drawn: Markup, path: KeyPath
) -> Iterator[Token]:
    for index, area in enumerate(map(terrain.number, areas)):
        if area is not None:
            yield Token(("token", *owner, index, terrain.ids[area]), name, drawn, path, area)
