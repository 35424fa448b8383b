"""Where each area and border of a board lies on a picture, for whatever draws it.

A point is x + y j from the top left corner, in the unit of text sizes: 13 suits an area's name.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import shapely
from shapely import Geometry as Shape
from shapely.ops import substring

from sim.report.charts.boards.outline import Point, outline, pair
from sim.report.charts.boards.tracing import Tracing, trace
from sim.report.words.naming import titled
from sim.scenario.boards import Board, Way
from sim.scenario.models.terrain import Area

Line = list[Point]

# Where the two ways over a border differ, the earlier kind is drawn.
KINDS = (
    "drop",
    "climb",
    "rubble",
    "flap",
    "doorway",
    "wooden-wall",
    "wall",
    "window",
    "cliff",
    "leap",
    "passage",
    "open",
    "none",
)
DOORS = ("flap", "doorway")

_SHORTEST = 9  # a shorter contact is too small to show a border on
_OPENING = 19  # half the width of a doorway
_WIDEST_OPENING = 260


@dataclass(frozen=True, eq=False)
class AreaShape:
    rings: list[Line]  # closed, with holes wound the other way
    label: Point  # well inside it
    room: float  # the radius that is free around the label
    kind: str  # closed, water, indoors or outdoors
    height: int  # levels above the board's lowest
    ground: Shape  # the same as `rings`, to measure with


@dataclass(frozen=True)
class BorderShape:
    kind: str  # one of KINDS; "none" where two areas meet and are not adjacent
    lines: list[Line]  # where the two areas meet, but for the opening; empty if they lie apart
    opening: Line  # of a doorway or a flap, whose `lines` are the wall beside it
    gate: Point  # where a door or a mark goes
    heading: Point  # of length 1: across the border at the gate, toward the area with the higher number
    linked: bool  # it is crossed, but not where the areas meet: a leap, or stairs to a floor drawn elsewhere


@dataclass(frozen=True, eq=False)
class Geometry:
    width: int
    height: int
    traced: bool  # from the board's outlines; what no area covers is then solid
    areas: list[AreaShape]
    borders: dict[Way, BorderShape]  # the lower number first
    captions: list[tuple[Point, str]]

    def is_far(self, one: int, other: int) -> bool:
        """Whether the border between them leads to elsewhere on a traced board, as stairs between floors do."""
        border = self.borders.get(pair(one, other))
        return border is not None and self.traced and border.linked and border.kind != "leap"

    def link(self, one: int, other: int) -> tuple[Point, Point]:
        """The ends of an arrow between two areas that do not meet."""
        start, end = (self.areas[each].label for each in (one, other))
        if self.traced:  # from edge to edge, by way of the gate
            gate = _spot(self.gate(one, other))
            start, end = (_line(shapely.shortest_line(self.areas[each].ground, gate))[0] for each in (one, other))
        trim = (end - start) / (abs(end - start) or 1) * (-12 if self.traced else min(36, 0.3 * abs(end - start)))
        return start + trim, end - trim

    def gate(self, one: int, other: int) -> Point:
        border = self.borders.get(pair(one, other))
        return border.gate if border else (self.areas[one].label + self.areas[other].label) / 2


def geometry(board: Board) -> Geometry:
    """From the board's outlines. Without any, each area gets the ground that is nearest to its position."""
    if board.outlines:
        tracing = trace(board)
        labels = [_label(ground) for ground in tracing.grounds]
    else:
        tracing, labels = _cells(board)

    def place(x: float, y: float) -> Point:
        return complex(x * tracing.width, y * tracing.height) / 100

    lowest = min(area.elevation for area in board.areas)
    areas = [
        AreaShape(_rings(ground), label, _room(ground, label), ground_kind(area), area.elevation - lowest, ground)
        for area, ground, label in zip(board.areas, tracing.grounds, labels, strict=True)
    ]
    traced = bool(board.outlines)
    kinds, spots = dict.fromkeys(tracing.contacts, "none"), {}
    for way, border in board.borders.items():
        kinds[pair(*way)] = min(kinds.get(pair(*way), "none"), border.kind, key=KINDS.index)
        if border.at and traced:
            spots[pair(*way)] = place(*border.at)
    borders = {way: _border(tracing, tuple(labels), way, kind, spots.get(way), traced) for way, kind in kinds.items()}
    captions = [(place(*each.at), titled(each.name, each.french)) for each in board.captions if traced]
    return Geometry(tracing.width, tracing.height, traced, areas, borders, captions)


def _cells(board: Board) -> tuple[Tracing, list[Point]]:
    cells = outline(board)
    grounds = [
        shapely.union_all([shapely.multipoints(_pairs(cell)).convex_hull.buffer(0.1, 1) for cell in each])
        for each in cells.shapes
    ]
    contacts = {
        way: shapely.line_merge(shapely.set_precision(shapely.multilinestrings(list(map(_pairs, segments))), 0.01))
        for way, segments in cells.contacts.items()
        if cells.touch(*way)
    }
    return Tracing(cells.width, cells.height, grounds, contacts), cells.centres


def ground_kind(area: Area) -> str:
    return "closed" if area.closed else "water" if area.water else "indoors" if area.indoors else "outdoors"


@lru_cache(maxsize=512)  # an edit to one border leaves the shapes, and the other borders, as they are
def _label(ground: Shape) -> Point:
    """As near the middle as it can be with nearly the most room."""
    if not ground.area:
        return 0j
    core = ground.buffer(-0.8 * shapely.maximum_inscribed_circle(ground, 0.5).length)
    return _line(shapely.shortest_line(core, ground.centroid))[0]


def _room(ground: Shape, label: Point) -> float:
    return float(ground.boundary.distance(_spot(label))) if ground.area else 0.0


def _rings(ground: Shape) -> list[Line]:
    return [_line(ring) for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(ground)))]


@lru_cache(maxsize=1024)
def _border(
    tracing: Tracing, labels: tuple[Point, ...], way: Way, kind: str, spot: Point | None, traced: bool
) -> BorderShape:
    one, other = way
    parts = [part for part in shapely.get_parts(tracing.contacts.get(way)) if part.length >= _SHORTEST]
    if not parts or kind in ("leap", "passage"):
        onward = labels[other] - labels[one] or 1
        gate = spot or (labels[one] + labels[other]) / 2
        linked = kind not in ("wall", "window", "cliff", "none")
        return BorderShape(kind, list(map(_line, parts)), [], gate, onward / abs(onward), linked)
    gap = _gap(tracing.grounds[one], tracing.grounds[other], parts) if kind in DOORS and traced and not spot else None
    stretch = gap or max(parts, key=lambda part: part.length)
    wanted = _spot(spot) if spot else stretch.interpolate(0.5, normalized=True)
    line = min(parts, key=wanted.distance)
    half = min(max(_OPENING, gap.length / 2 if gap else 0), line.length / 2)
    middle = min(max(line.project(wanted), half), line.length - half)
    gate, opening = _line(line.interpolate(middle))[0], _line(substring(line, middle - half, middle + half))
    across = (opening[-1] - opening[0]) * 1j or 1
    across /= abs(across)
    ahead, behind = (tracing.grounds[other].distance(_spot(gate + step * across)) for step in (5, -5))
    if kind in DOORS:
        parts.remove(line)
        parts += [substring(line, 0, middle - half), substring(line, middle + half, line.length)]
    lines = [_line(part) for part in parts if part.length]
    return BorderShape(kind, lines, opening * (kind in DOORS), gate, across if ahead <= behind else -across, False)


def _gap(one: Shape, other: Shape, parts: list[Shape]) -> Shape | None:
    """The longest stretch with no wall between the two outlines, if it can pass for a door."""
    touching = shapely.line_merge(shapely.union_all(parts) & one.buffer(1.5) & other.buffer(1.5))
    gaps = [part for part in shapely.get_parts(touching) if _SHORTEST < part.length < _WIDEST_OPENING]
    return max(gaps, key=lambda part: part.length, default=None)


def _spot(point: Point) -> Shape:
    return shapely.Point(point.real, point.imag)


def _pairs(points: Line | tuple[Point, Point]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


def _line(shape: Shape) -> Line:
    return [complex(x, y) for x, y in shape.coords]
