"""Drawing the borders of a board: walls, doors, drops, and what they cost."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon

from sim.report.charts.boards.canvas import INK, write, xy
from sim.report.charts.boards.geometry import DOORS, BorderShape, Geometry, Line
from sim.report.charts.boards.outline import Point, pair
from sim.scenario.boards import Board, Way

_STONE, _WOOD = "#33373B", "#96571F"
# Colour, width and dashes. No two kinds differ by colour alone.
STROKES: dict[str, tuple[str, float, Any]] = {
    "drop": ("#7B3FA0", 4, "-"),
    "climb": ("#0B7A52", 4.5, (0, (0.4, 0.6))),
    "rubble": ("#8A7B66", 6, (0, (0.7, 0.7))),
    "flap": ("#E07B00", 4, (0, (1.2, 0.6))),
    "doorway": ("#FFFFFF", 5, "-"),
    "wooden-wall": (_WOOD, 5, "-"),
    "wall": (_STONE, 6.5, "-"),
    "window": (_STONE, 6.5, (0, (0.4, 0.5))),
    "cliff": ("#4F6478", 5, (0, (2.5, 0.5))),
    "leap": ("#C2185B", 2, (0, (3, 2))),
    "passage": ("#C2185B", 2, (0, (1, 1.5))),
    "open": ("#6F6A5E", 1.2, (0, (4, 3))),
    "none": ("#FFFFFF", 9, "-"),
}
_BACKED = {"doorway": (_STONE, 7), "window": ("#FFFFFF", 6.5), "flap": ("#FFFFFF", 6), "cliff": ("#FFFFFF", 6)}


def stroke(axes: Axes, lines: Sequence[Line], kind: str) -> None:
    def draw(color: str, width: float, dashes: Any = "-") -> None:
        cap = "round" if dashes == "-" and kind not in _BACKED else "butt"
        layer = 2 if kind in ("none", "open") else 3.5 if kind in DOORS else 3
        style: dict[str, Any] = {"linestyles": [dashes], "capstyle": cap, "joinstyle": "round", "zorder": layer}
        paths = [list(map(xy, line)) for line in lines]
        axes.add_collection(LineCollection(paths, colors=color, linewidths=width, **style))

    if kind in _BACKED:
        draw(*_BACKED[kind])
    draw(*STROKES[kind])
    if kind == "wooden-wall":
        draw("#F0D9B5", 1.2)


def draw_arrow(axes: Axes, at: Point, heading: Point = 1j) -> None:
    corners = [xy(at + heading * corner) for corner in (-8j, 8j, 12)]
    axes.add_patch(Polygon(corners, color=STROKES["drop"][0], zorder=4))


def draw_letter(axes: Axes, at: Point, letter: str, kind: str = "open") -> None:
    color = INK if kind in ("open", *DOORS) else STROKES[kind][0]
    box = {"boxstyle": "square,pad=0.18", "fc": color, "ec": "white", "lw": 0.8}
    write(axes, at, letter, 10, color="white", weight="bold", bbox=box, zorder=6.5)


def exit_costs(board: Board, shape: Geometry) -> dict[int, list[int]]:
    """The areas, such as a marsh, whose every open way out costs more: their figures say so once for all."""
    costs = defaultdict(list)
    for (origin, to), border in board.borders.items():
        if border.kind == "open" and shape.traced:
            costs[origin].append(border.cost or 0)
            costs[to] += [0] * ((to, origin) not in board.borders)
    return {area: sorted(set(each)) for area, each in costs.items() if len(each) > 1 and all(each)}


def letters(board: Board, shape: Geometry) -> dict[Way, str]:
    """For borders between areas that are drawn apart, on a board with outlines. Arrows would cross all of it."""
    far = {pair(*way): at for way, at in board.stated_at.items() if shape.is_far(*way)}
    numbers = {at: number for number, at in enumerate(dict.fromkeys(far.values()))}  # a network of passages is one
    return {way: ascii_uppercase[numbers[at] % 26] + str(numbers[at] // 26 or "") for way, at in far.items()}


def draw_borders(axes: Axes, board: Board, shape: Geometry, *, priced: bool) -> None:
    lines, lettered = defaultdict[str, list[Line]](list), letters(board, shape)
    for (one, other), border in shape.borders.items():
        lines[border.kind] += [border.opening] if border.opening else []
        lines[_kind_of_lines(board, (one, other), border)] += border.lines
        if border.linked and (one, other) not in lettered:
            _draw_link(axes, *shape.link(one, other), border.kind)
    for kind, each in lines.items():
        if each and not (kind == "none" and shape.traced):
            stroke(axes, each, kind)
    told = exit_costs(board, shape)
    for (origin, to), stated in board.borders.items():
        if pair(origin, to) in lettered:
            continue
        border = shape.borders[pair(origin, to)]
        heading = border.heading if origin < to else -border.heading
        if stated.kind == "drop":
            draw_arrow(axes, border.gate, heading)
        is_told = stated.kind == "open" and origin in told and (to in told or not stated.between)
        if priced and stated.cost and not (is_told or board.areas[to].closed) and (origin < to or not stated.between):
            box = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": STROKES[stated.kind][0], "lw": 0.8}
            aside = 0 if stated.between else heading * (9 + 20j * (stated.kind == "climb"))
            write(axes, border.gate + aside, f"+{stated.cost}", 9, bbox=box, zorder=5)


def _kind_of_lines(board: Board, way: Way, border: BorderShape) -> str:
    if border.kind in DOORS:
        stated = board.borders.get(way) or board.borders[way[1], way[0]]
        return "wooden-wall" if stated.wreckable else "wall"
    return "none" if border.kind in ("leap", "passage") else border.kind


def _draw_link(axes: Axes, start: Point, end: Point, kind: str) -> None:
    color = STROKES["wall" if kind == "doorway" else kind][0]
    style = {"arrowstyle": "<|-|>", "color": color, "lw": 1.6, "ls": "--" if kind == "leap" else "-"}
    axes.annotate("", xy(end), xy(start), arrowprops=style, zorder=4)
