"""Shapes for a board without outlines. It gives at most a point for each area, so every spot goes to the nearest."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.scenario.boards import Board, Way

Point = complex  # x + y j, from the top left corner
Segment = tuple[Point, Point]
Cell = list[tuple[Point, int]]  # each corner, with the seed that lies beyond the side that starts there

_FRAME = -1
_ASPECT = 63 / 73  # of the printed boards
_APART = 104  # room for a name between two points
_MARGIN = 42
_SHORTEST = 24  # a shorter contact is too small to show a border on
_STRIDE = 22


@dataclass(frozen=True)
class Outline:
    width: int
    height: int
    centres: list[Point]
    shapes: list[list[list[Point]]]  # each area's polygons
    contacts: dict[Way, list[Segment]]  # where two areas touch, the lower number first

    def touch(self, one: int, other: int) -> bool:
        return sum(abs(b - a) for a, b in self.contacts.get(pair(one, other), ())) >= _SHORTEST


def pair(one: int, other: int) -> Way:
    return min(one, other), max(one, other)


def outline(board: Board) -> Outline:
    width = max(820, round(205 * math.sqrt(len(board.areas))))
    height = round(width * (_ASPECT if len(board.areas) > 12 else 0.6))
    points = _spread(positions(board, {}) @ np.array([width, height * 1j]) / 100, width, height)
    seeds = [(point, area) for area, point in enumerate(points)]
    best = _divide(seeds, width, height)
    # Long areas touch neighbours that their one point is far from: grow them toward each other.
    wanted = sorted({pair(*way) for way, border in board.borders.items() if border.kind not in ("leap", "wall")})
    for one, other in wanted[: 4 * len(points)]:
        if not best.touch(one, other) and (more := _bridge(points, one, other)):
            tried = _divide(seeds + more, width, height)
            if sum(tried.touch(*way) for way in wanted) > sum(best.touch(*way) for way in wanted):
                best, seeds = tried, seeds + more
    return best


def positions(board: Board, known: Mapping[int, NDArray[np.float64]]) -> NDArray[np.float64]:
    """In percent. Areas without a position are placed so that distances on paper follow those in borders."""
    given = np.array([known.get(number, [area.x, area.y]) for number, area in enumerate(board.areas)], float)
    missing, count = np.isnan(given), len(given)
    if not missing.any():
        return given
    steps = np.full((count, count), float(count))
    for one, other in board.borders:
        steps[one, other] = steps[other, one] = 1
    np.fill_diagonal(steps, 0)
    for via in range(count):
        steps = np.minimum(steps, steps[:, [via]] + steps[[via]])
    steps = np.minimum(steps, steps[steps < count].max() + 1)  # islands lie just off the rest
    wished = steps * 80 / max(steps.max(), 1)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ wished**2 @ centring / 2)
    axes = (vectors * np.sqrt(values.clip(0)) * np.where(vectors[0] > 0, -1, 1))[:, [-1, -min(2, count)]]
    places = np.where(missing, 50 + axes, given)
    if missing.all():
        return np.asarray(50 + 38 * axes / np.maximum(abs(axes).max(0), 1))
    places += missing * np.sin(np.arange(2 * count)).reshape(count, 2)  # off any line of symmetry
    weights = (np.maximum(steps, 1) ** -3 * (steps > 0))[..., None]
    for _ in range(100):
        gaps = places[:, None] - places[None]
        pulls = places[None] + wished[..., None] * gaps / (np.linalg.norm(gaps, axis=2, keepdims=True) + 1e-9)
        places = np.where(missing, (weights * pulls).sum(1) / np.maximum(weights.sum(1), 1e-9), given).clip(0, 100)
    return places


def _spread(points: NDArray[np.complex128], width: int, height: int) -> list[Point]:
    points = points + 0.01 * np.exp(2.4j * np.arange(len(points)))  # so that equal points can part
    for _ in range(60):
        gaps = points[:, None] - points[None]
        points = points + (gaps / (abs(gaps) + 1e-9) * (_APART - abs(gaps)).clip(0)).sum(1) / 3
        points = points.real.clip(_MARGIN, width - _MARGIN) + 1j * points.imag.clip(_MARGIN, height - _MARGIN)
    return [complex(point) for point in points]


def _bridge(points: list[Point], one: int, other: int) -> list[tuple[Point, int]]:
    """Seeds along the way between two areas, bent to keep as clear of the others as it can."""
    start, end = points[one], points[other]
    others = np.array([point for area, point in enumerate(points) if area not in (one, other)] or [1e9])
    count = 2 * max(2, round(abs(end - start) / _STRIDE / 2))
    along = (np.arange(count) + 0.5) / count
    ways = [start + (end - start) * (along + 4j * bend * along * (1 - along)) for bend in np.arange(-4, 5) * 0.06]
    clearances = [abs(way[:, None] - others).min() for way in ways]
    if max(clearances) < _APART / 2:
        return []
    return [(complex(seed), one if 2 * at < count else other) for at, seed in enumerate(ways[np.argmax(clearances)])]


def _divide(seeds: list[tuple[Point, int]], width: int, height: int) -> Outline:
    points = [point for point, _ in seeds]
    shapes: dict[int, list[list[Point]]] = defaultdict(list)
    contacts: dict[Way, list[Segment]] = defaultdict(list)
    centres = []
    for index, (point, area) in enumerate(seeds):
        cell = _cell(points, index, complex(width, height))
        corners = [corner for corner, _ in cell]
        if index == area:
            centres.append((point + _centroid(corners or [point])) / 2)
        shapes[area] += [corners] if corners else []
        for (start, beyond), end in zip(cell, corners[1:] + corners[:1], strict=True):
            if beyond != _FRAME and area < seeds[beyond][1]:
                contacts[area, seeds[beyond][1]].append((start, end))
    return Outline(width, height, centres, list(shapes.values()), dict(contacts))


def _cell(points: list[Point], index: int, size: Point) -> Cell:
    own = points[index]
    cell: Cell = [(corner, _FRAME) for corner in (0j, complex(size.real), size, size.imag * 1j)]
    for other in sorted(range(len(points)), key=lambda each: abs(points[each] - own)):
        away = points[other] - own
        if not cell or abs(away) > 2 * max(abs(corner - own) for corner, _ in cell):
            break
        if not away:
            continue
        past = [((corner - own - away / 2) / away).real for corner, _ in cell]
        kept: Cell = []
        for at, (corner, beyond) in enumerate(cell):
            after = (at + 1) % len(cell)
            if past[at] <= 0:
                kept.append((corner, beyond))
            if (past[at] <= 0) != (past[after] <= 0):
                cut = corner + (cell[after][0] - corner) * past[at] / (past[at] - past[after])
                kept.append((cut, other if past[at] <= 0 else beyond))
        cell = kept
    return cell


def _centroid(corners: list[Point]) -> Point:
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    areas = [(a.conjugate() * b).imag for a, b in sides]
    if not sum(areas):
        return corners[0]
    return sum((a + b) * area for (a, b), area in zip(sides, areas, strict=True)) / (3 * sum(areas))
