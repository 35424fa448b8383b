"""Fitting an area's name, and the pieces that stand in it, inside its shape."""

from __future__ import annotations

import math
import textwrap
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
import shapely

from sim.report.charts.boards.geometry import Geometry
from sim.report.charts.boards.outline import Point
from sim.report.formats.document import one_line

RADIUS = 14  # of a piece
LEADING = 1.08  # from line to line, in text sizes

_SIZES = (14, 12.5, 11, 10, 9, 8)
_WRAPS = (12, 22, 9)  # letters on a line
_LETTER = 0.58  # its usual width, in text sizes
_OVERHANG = 3
_LIFT = 0.4  # of the room around the label


@dataclass(frozen=True)
class Plate:
    """An area's name, with one more line below it for figures."""

    lines: list[str]
    size: float
    middle: Point
    down: Point = 1j  # from line to line: 1 where the text is turned to read upward

    def row(self, number: float) -> Point:
        return self.middle + self.down * (number - len(self.lines) / 2) * self.size * LEADING

    def box(self) -> shapely.Geometry:
        half = complex(_LETTER * max([5, *map(len, self.lines)]), LEADING * (len(self.lines) + 1)) * self.size / 2
        one, other = (self.middle + sign * half * self.down / 1j for sign in (1, -1))
        return shapely.box(one.real, one.imag, other.real, other.imag)


def plate(shape: Geometry, area: int, name: str) -> Plate:
    """The largest that fits, upright if it can be. Where there is room, it leaves the middle to the pieces."""
    place = shape.areas[area]
    if not shape.traced:
        lines = _wrapped(name, _WRAPS[0])
        return Plate(lines, 13, place.label - 7j * (len(lines) + 1))
    bounds = {_LIFT: place.ground.buffer(-_OVERHANG), 0: place.ground.buffer(_OVERHANG)}
    tries = [*product((1j,), _SIZES[:3]), *((down, size) for size in _SIZES[3:] for down in (1j, 1))]
    for (down, size), wrap, lift in product(tries, _WRAPS, bounds):
        fitted = Plate(_wrapped(name, wrap), size, place.label - 1j * lift * place.room, down)
        if "\u2026" not in "".join(fitted.lines) and bounds[lift].contains(fitted.box()):
            return fitted
    return Plate(_wrapped(name, _WRAPS[0]), _SIZES[-1], place.label)


@lru_cache(maxsize=512)  # a replay asks at every step
def spots(shape: Geometry, area: int, name: str, count: int) -> list[tuple[Point, float]]:
    """A centre and a radius for each piece: inside the area and off its name, as far as there is room."""
    place = shape.areas[area]
    if not shape.traced:
        return _rows(place.label + 1j, count)
    ground, words = place.ground, plate(shape, area, name).box()
    for covers_name, radius in product((False, True), (RADIUS, 12, 10, 8)):
        free = ground.buffer(1 - radius)
        free = free if covers_name else free - words.buffer(radius - 2)
        grid = place.label + (2 * radius + 1) * _LATTICE
        if len(inside := grid[shapely.contains_xy(free, grid.real, grid.imag)]) >= count:
            return [(complex(centre), radius) for centre in inside[:count]]
    return _rows(place.label - 1j * RADIUS, count)


def _rows(top: Point, count: int) -> list[tuple[Point, float]]:
    columns = 3 if count <= 3 else max(4, math.ceil(math.sqrt(2 * count)))
    radius, result = min(RADIUS, 50 / columns), []
    for at in range(count):
        row, column = divmod(at, columns)
        across = min(columns, count - row * columns)
        result.append((top + complex(2 * column - across + 1, 2 * row + 1) * (radius + 1), radius))
    return result


def _wrapped(name: str, width: int) -> list[str]:
    longest = min(max(map(len, name.split()), default=0), _WRAPS[1])
    return textwrap.wrap(one_line(name), max(width, longest), max_lines=3, placeholder="\u2026")


# A honeycomb, from just below its middle outward.
_LATTICE = np.array(
    sorted(
        (complex(column + row % 2 / 2, row * 0.87) for column, row in product(range(-12, 13), repeat=2)),
        key=lambda point: abs(point - 0.6j),
    )
)
