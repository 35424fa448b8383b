"""Shapes for a board with outlines. Walls lie in the gaps between them, so a border runs down the middle of a gap."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import numpy as np
import shapely
from shapely import Geometry as Shape

from sim.report.charts.boards.outline import positions
from sim.scenario.boards import Board, Way

# In centimetres
_WIDEST_GAP = 4
_SEAM = 0.25  # outlines that come within twice this are meant to meet
_STEP = 0.4  # between the points that stand for an outline
_TOKEN = 2.6  # the radius of an area that has no outline
_SPECK = 1  # square centimetres

_POINTS_PER_CM = 18
_SIDES = (820, 2600)  # the least width of a picture, and the most for either side


@dataclass(frozen=True, eq=False)
class Tracing:
    """In points of the picture."""

    width: int
    height: int
    grounds: list[Shape]
    contacts: dict[Way, Shape]  # the lines between two areas, the lower number first


def trace(board: Board) -> Tracing:
    return _traced(board.size, tuple(_stated(board)))


@lru_cache(maxsize=32)  # an edit to a border or a line of sight leaves the shapes as they are
def _traced(size: complex, shapes: tuple[Shape, ...]) -> Tracing:
    scale = min(max(_POINTS_PER_CM, _SIDES[0] / size.real), _SIDES[1] / max(size.real, size.imag))
    frame = shapely.box(0, 0, size.real, size.imag)
    grounds = _without_overlaps(list(shapes))
    if min(ground.area for ground in grounds) < _SPECK:
        grounds = _without_overlaps(list(map(_rescued, count(), shapes, grounds)))
    cells = _nearest_to_each(grounds, frame)
    reach = shapely.buffer(grounds, _WIDEST_GAP / 2)
    # Without this, a line would run on past the last area into the solid around the board.
    built = shapely.union_all(reach).buffer(2 * _SEAM - _WIDEST_GAP / 2)
    contacts = {}
    for one, other in shapely.STRtree(cells).query(cells, "intersects").T.tolist():
        if one < other:
            between = cells[one].boundary & cells[other].boundary & reach[one] & reach[other] & built
            lines = [part for part in shapely.get_parts(between) if part.length]
            contacts[one, other] = shapely.line_merge(shapely.MultiLineString(lines)).simplify(_STEP / 3)
    grown = shapely.buffer(grounds, _SEAM, join_style="mitre", mitre_limit=2) & cells

    def scaled(shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: points * scale)

    return Tracing(
        max(_SIDES[0], round(size.real * scale)),
        round(size.imag * scale),
        [scaled(each.simplify(_STEP / 8)) for each in grown],
        {way: scaled(lines) for way, lines in contacts.items() if lines.length},
    )


def _stated(board: Board) -> list[Shape]:
    """An area without an outline, such as a gangway that a scenario adds, is a disc."""
    cm = np.array([board.size.real, board.size.imag]) / 100
    shapes = {
        number: shapely.make_valid(
            shapely.Polygon(cm * [(each.real, each.imag) for each in corners]), method="structure", keep_collapsed=False
        )
        for number, corners in board.outlines.items()
    }
    known = {number: shape.point_on_surface().coords[0] / cm for number, shape in shapes.items() if shape.area}
    spots = cm * positions(board, known)
    return [
        shapes[number] if number in known else shapely.Point(spot).buffer(_TOKEN) for number, spot in enumerate(spots)
    ]


def _without_overlaps(shapes: list[Shape]) -> list[Shape]:
    """The smaller of two areas lies on top."""
    covered, result = shapely.Polygon(), list(shapes)
    for number in sorted(range(len(shapes)), key=lambda each: shapes[each].area):
        result[number] = shapes[number] - covered
        covered |= shapes[number]
    return result


def _rescued(number: int, stated: Shape, left: Shape) -> Shape:
    """An area that others hide, or too small to see, becomes a small disc beside its place."""
    if left.area >= _SPECK:
        return stated
    aside = _TOKEN * np.array([np.cos(number), np.sin(number)])
    return shapely.Point(stated.point_on_surface().coords[0] + aside).buffer(0.8 * _TOKEN)


def _nearest_to_each(grounds: list[Shape], frame: Shape) -> np.ndarray:
    """The whole board shared out, each spot to the nearest area."""
    rims = shapely.segmentize(shapely.buffer(grounds, -_SEAM, join_style="mitre"), _STEP)
    points, owners = shapely.get_coordinates(rims, return_index=True)
    points, kept = np.unique(points.round(3), axis=0, return_index=True)
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(points), extend_to=frame, ordered=True))
    owned = [shapely.union_all(shapely.make_valid(cells[owners[kept] == number])) for number in range(len(grounds))]
    return np.asarray(shapely.intersection(owned, frame))
