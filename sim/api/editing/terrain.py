"""A scenario's board, to draw and to point at."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, get_args

import numpy as np
import shapely

from sim.api.editing.tables import as_list, find_key, fold, lengthened, value_at
from sim.errors import InputError
from sim.report.charts.boards.geometry import Geometry, geometry, ground_kind
from sim.report.words.ground import board_title, border_name, ways_from
from sim.report.words.naming import called, titled
from sim.scenario.boards import Board, lay_out
from sim.scenario.confinement import confined
from sim.scenario.files import BOARDS
from sim.scenario.filling import fill_in
from sim.scenario.models.terrain import BoardPart, BoardTable, BorderKind
from sim.scenario.text.document import Document
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.reading import Source
from sim.scenario.text.tables import Table, check

_TOKENS_ACROSS = 23  # the board, at their full size
_SCALES = (1.0, 0.82, 0.66, 0.52, 0.4)
_RINGS = 6


@dataclass(frozen=True)
class Neighbour:
    id: str
    kind: str  # of the border; "none" if the areas only touch
    notes: str | None  # what stands on the way; None if there is no way


class _OnlyBoard(Table):
    board: BoardTable


class Terrain:
    def __init__(self, board: Board, key: str) -> None:
        self.board, self.key = board, key
        self.ids = [label.id for label in board.names]
        self._spots: dict[tuple[int, float], list[complex]] = {}

    @cached_property
    def geometry(self) -> Geometry:
        return geometry(self.board)

    @cached_property
    def token_radius(self) -> float:
        return max(self.geometry.width, self.geometry.height * 1.15) / _TOKENS_ACROSS / 2

    @property
    def title(self) -> str:
        return board_title(self.board)

    @property
    def captions(self) -> list[tuple[complex, str]]:
        """The geometry's are in the language of the time when it was made."""
        placed = zip(self.geometry.captions, self.board.captions, strict=False)
        return [(point, titled(each.name, each.french)) for (point, _text), each in placed]

    def number(self, area: Any) -> int | None:
        return self.board.numbers.get(area) if isinstance(area, str) else None

    def name(self, number: int) -> str:
        return called(self.board.names[number])

    def tags(self, number: int) -> list[str]:
        area = self.board.areas[number]
        flags = {"edge": area.edge, "indoors": area.indoors, "outdoors": not area.indoors, "water": area.water}
        return ["anywhere", *(tag for tag, holds in flags.items() if holds), *area.tags]

    def picked(self, selector: Any) -> list[int]:
        """The areas that a selector names by id or by tag. What it picks by tests depends on the game."""
        found: list[int] = []
        for name in (each for each in as_list(selector) if isinstance(each, str)):
            number = self.number(name)
            tagged = (at for at in range(len(self.ids)) if fold(name) in map(fold, self.tags(at)))
            found += tagged if number is None else [number]
        return list(dict.fromkeys(found))

    def sees(self, number: int) -> list[int]:
        return sorted(to for start, to in self.board.sight if start == number and to != number)

    def neighbours(self, number: int) -> list[Neighbour]:
        borders, ways = self.board.borders, ways_from(self.board, number)
        others = {sum(way) - number for way in (*borders, *self.geometry.borders) if number in way}

        def kind(other: int) -> str:
            border = borders.get((number, other)) or borders.get((other, number))
            return border.kind if border else "none"

        return [Neighbour(self.ids[other], kind(other), ways.get(other)) for other in sorted(others)]

    def sketched(self) -> tuple[complex, list[tuple[str, list[complex]]]]:
        """Its size, and each area's kind and outline. A board with outlines gives them without its geometry."""
        board = self.board
        if not board.outlines:
            shapes = self.geometry
            return complex(shapes.width, shapes.height), [
                (each.kind, next(iter(each.rings), [])) for each in shapes.areas
            ]
        size = 10 * board.size
        rings = (
            [complex(each.real * size.real, each.imag * size.imag) / 100 for each in board.outlines.get(at, ())]
            for at in range(len(self.ids))
        )
        return size, [
            ("water" if "water" in area.tags else ground_kind(area), ring)
            for area, ring in zip(board.areas, rings, strict=True)
        ]

    def spots(self, number: int, count: int) -> tuple[list[complex], float]:
        """Where so many tokens stand in an area, and their radius: the largest at which they all fit."""
        for scale in _SCALES:
            if len(spots := self._grid(number, scale)) >= count:
                break
        return [spots[at % len(spots)] for at in range(count)], scale * self.token_radius

    def _grid(self, number: int, scale: float) -> list[complex]:
        if (number, scale) not in self._spots:
            shape, radius = self.geometry.areas[number], scale * self.token_radius
            ground = shape.ground.buffer(-0.55 * radius)
            steps = np.arange(-_RINGS, _RINGS + 1)
            offsets = 2.1 * radius * (steps[:, None] + steps * np.exp(1j * np.pi / 3)).ravel()
            points = shape.label + offsets[np.hypot(offsets.real, 1.1 * offsets.imag).argsort(kind="stable")]
            inside = points[shapely.contains_xy(ground, points.real, points.imag)]
            self._spots[number, scale] = [complex(point) for point in inside] or [shape.label]
        return self._spots[number, scale]


def border_kinds() -> dict[str, str]:
    return {kind: border_name(kind) for kind in (*get_args(BorderKind), "none")}


def terrain_of(stated: Any) -> Terrain | None:
    """From the `board` of a scenario's tables. With a mistake in its changes, as much as can be laid out."""
    table = lengthened(("board",), stated)
    attempts = (_terrain(json.dumps(each, default=str)) for each in (table, {"base": value_at(table, ("base",))}))
    return next(filter(None, attempts), None)


@lru_cache(maxsize=64)
def _terrain(stated: str) -> Terrain | None:
    tables = json.loads(stated)
    base = tables.pop(find_key(tables, "base") or "", None)
    document = Document.of(Source("", {"board": tables}))
    try:
        parts: list[tuple[KeyPath, BoardPart]] = [(("board",), check(_OnlyBoard, document).board)]
        if base is not None and (start := _base(json.dumps(base))):
            parts.insert(0, (("board", "base"), start))
        board = lay_out(document, parts)
    except InputError:
        return None
    return Terrain(board, hashlib.sha256(stated.encode()).hexdigest()[:12]) if board.areas else None


@lru_cache(maxsize=64)
def _base(stated: str) -> BoardPart | None:
    document = Document.of(Source("", {"board": {"base": json.loads(stated)}}))
    with confined(BOARDS):
        fill_in(document)
    return check(_OnlyBoard, document).board.base
