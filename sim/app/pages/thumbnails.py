"""A small picture of a board or of a set-up, for the library. It needs only the outlines, and so is quick."""

from __future__ import annotations

import htpy as h

from sim.api.editing import shelf
from sim.api.editing.pieces import COLORS
from sim.api.editing.terrain import Terrain, terrain_of
from sim.app.desk import Desk
from sim.app.opened import Opened
from sim.app.pages.ground import line

_SVG = "http://www.w3.org/2000/svg"
EMPTY = f'<svg xmlns="{_SVG}"/>'

_GROUNDS = {"closed": "#6b5f52", "water": "#6f9aa6", "indoors": "#c39a68", "outdoors": "#d9c79c"}
_SIDES = {"heroes": "#fff8e6", "allies": "#cde7f7", "units": "#1c1c1c"}


def picture(desk: Desk, ref: str) -> str:
    """`ref` is a scenario's, or `boards/NAME`."""
    board = ref.removeprefix("boards/")
    sketch = None if board in shelf.bundled_boards() and board != ref else Opened(desk, ref).shown
    terrain: Terrain | None = (
        sketch.terrain if sketch else terrain_of(board) if board in shelf.bundled_boards() else None
    )
    if terrain is None:
        return EMPTY
    size, shapes = terrain.sketched()
    areas = [h.path(d=f"{line(ring)}Z", fill=_GROUNDS[kind]) for kind, ring in shapes]
    radius, counts, dots = max(size.real, size.imag) / 52, [0] * len(shapes), []
    for piece in (each for each in sketch.pieces if each.table in _SIDES) if sketch else ():
        for number in (each for each in map(terrain.number, piece.areas) if each is not None):
            ring, at = shapes[number][1], counts[number]
            spot = sum(ring) / max(1, len(ring)) + (2 * radius * 1j ** (at * 2 / 3) if at else 0)
            counts[number] += 1
            fill = COLORS[piece.color] if piece.color else _SIDES[piece.table]
            dots.append(h.circle(cx=f"{spot.real:.0f}", cy=f"{spot.imag:.0f}", r=f"{radius:.0f}", fill=fill))
    pen = {"stroke": "#2b2118", "stroke-width": f"{radius / 5:.1f}", "stroke-linejoin": "round"}
    return str(h.svg(xmlns=_SVG, viewBox=f"0 0 {size.real:.0f} {size.imag:.0f}")[h.g(pen)[areas, dots]])
