"""Drawing the areas and borders of a board, and their key."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.patches import Polygon, Rectangle
from matplotlib.patheffects import withStroke

from sim.report.charts.boards.canvas import FAINT, Key, write, xy
from sim.report.charts.boards.outline import Outline, Point, Segment, pair
from sim.report.charts.boards.tokens import LINE_HEIGHT, caption
from sim.report.formats.document import one_line
from sim.report.language import _
from sim.report.words.ground import border_name
from sim.scenario.boards import Board
from sim.scenario.models.terrain import Area

_STONE, _WOOD = "#33373B", "#96571F"
_OUTDOORS, _INDOORS, _WATER, _CLOSED = "#E3EBCF", "#F6E7CB", "#C3E0F2", "#D4D4D4"
# Colour, width and dashes. Where the two ways over a border differ, the earlier kind here is drawn.
_STROKES: dict[str, tuple[str, float, Any]] = {
    "drop": ("#7B3FA0", 4, "-"),
    "climb": ("#0B7A52", 4.5, (0, (0.4, 0.6))),
    "rubble": ("#8A7B66", 6, (0, (0.7, 0.7))),
    "flap": ("#E07B00", 4, (0, (1.2, 0.6))),
    "doorway": ("#FFFFFF", 5, "-"),
    "wooden-wall": (_WOOD, 4, "-"),
    "wall": (_STONE, 6.5, "-"),
    "window": (_STONE, 6.5, (0, (0.5, 0.5))),
    "cliff": ("#6E8091", 5, (0, (2.5, 0.5))),
    "leap": ("#C2185B", 2, (0, (3, 2))),
    "passage": ("#C2185B", 2, (0, (1, 2))),
    "open": ("#6F6A5E", 1.2, (0, (4, 3))),
    "none": ("#FFFFFF", 9, "-"),
}
_OPENING = 17  # half the width of a doorway


class Shade(NamedTuple):
    color: str
    text: str


def _stroke(axes: Axes, segments: Sequence[Segment], kind: str) -> None:
    color, width, dashes = _STROKES[kind]
    lines = [[xy(start), xy(end)] for start, end in segments]
    layer, cap = (2 if kind == "none" else 3), ("round" if dashes == "-" and kind != "doorway" else "butt")
    style: dict[str, Any] = {"linestyles": [dashes], "capstyle": cap, "zorder": layer}
    if kind == "doorway":
        axes.add_collection(LineCollection(lines, colors=_STONE, linewidths=width + 2, **style))
    axes.add_collection(LineCollection(lines, colors=color, linewidths=width, **style))


def _fill(area: Area, lowest: int) -> str:
    if area.closed or area.water:
        return _CLOSED if area.closed else _WATER
    shade = 1 - 0.055 * min(area.elevation - lowest, 4)
    red, green, blue = to_rgb(_INDOORS if area.indoors else _OUTDOORS)
    return to_hex((red * shade, green * shade, blue * shade**1.6))


def _kinds(board: Board, shape: Outline) -> dict[tuple[int, int], str]:
    """What to draw between each two areas that touch or share a border."""
    kinds = dict.fromkeys(shape.contacts, "none")
    for way, border in board.borders.items():
        kinds[pair(*way)] = min(kinds.get(pair(*way), "none"), border.kind, key=list(_STROKES).index)
    return kinds


def draw_ground(
    axes: Axes, board: Board, shape: Outline, exits: Sequence[int] = (), shades: Sequence[Shade] = ()
) -> None:
    """With `shades`, each area shows its own in place of its terrain."""
    lowest = min(area.elevation for area in board.areas)
    for number, area in enumerate(board.areas):
        fill, centre = shades[number].color if shades else _fill(area, lowest), shape.centres[number]
        polygons = [list(map(xy, corners)) for corners in shape.shapes[number]]
        axes.add_collection(PolyCollection(polygons, facecolors=fill, edgecolors=fill, linewidths=0.8))
        halo = [withStroke(linewidth=3, foreground=fill)]
        facts = [_("closed") if area.closed else f"[{area.capacity}]"]
        facts += [f"\u25b2{area.elevation}"] * bool(area.elevation) + [_("EXIT")] * (number in exits)
        if shades:
            write(axes, centre + 2j, shades[number].text, 19, weight="bold", path_effects=halo)
        else:
            write(axes, centre - 7j, " ".join(facts), 10, color=FAINT, path_effects=halo)
        for row, line in enumerate(reversed(caption(board.names[number]))):
            write(axes, centre - (20 + row * LINE_HEIGHT) * 1j, one_line(line), 13, path_effects=halo)
    for (one, other), kind in _kinds(board, shape).items():
        _draw_border(axes, board, shape, one, other, kind)
    for (origin, to), border in board.borders.items():
        gate, heading = shape.gate(origin, to), _heading(shape, origin, to)
        if border.kind == "drop":
            _draw_arrow(axes, gate, heading)
        if border.cost and not shades and (origin < to or not border.between):
            box = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": _STROKES[border.kind][0], "lw": 0.8}
            aside = 0 if border.between else heading * (9 + 16j * (border.kind == "climb"))
            write(axes, gate + aside, f"+{border.cost}", 9, bbox=box, zorder=5)
    axes.add_patch(Rectangle((0, 0), shape.width, shape.height, fill=False, edgecolor=FAINT, zorder=4))


def _heading(shape: Outline, origin: int, to: int) -> Point:
    """Square to the border, toward the area entered."""
    start, end = shape.crossing(origin, to)
    onward = shape.centres[to] - shape.centres[origin]
    across = (end - start) * 1j or onward or 1
    return across / abs(across) * (1 if (onward / across).real >= 0 else -1)


def _draw_border(axes: Axes, board: Board, shape: Outline, one: int, other: int, kind: str) -> None:
    segments = shape.contacts.get((one, other), [])
    if kind != "none" and (kind == "leap" or not shape.touch(one, other)):
        _stroke(axes, segments, "none" if kind == "leap" else kind)
        if kind not in ("wall", "cliff"):
            _draw_link(axes, shape.centres[one] - 10j, shape.centres[other] - 10j, kind)
    elif kind in ("flap", "doorway"):
        border = board.borders.get((one, other)) or board.borders[other, one]
        (start, end), gate = shape.crossing(one, other), shape.gate(one, other)
        half = (end - start) * min(0.5, _OPENING / abs(end - start))
        rest = [each for each in segments if each != (start, end)] + [(start, gate - half), (gate + half, end)]
        _stroke(axes, rest, "wooden-wall" if border.wreckable else "wall")
        _stroke(axes, [(gate - half, gate + half)], kind)
    else:
        _stroke(axes, segments, kind)


def _draw_link(axes: Axes, start: Point, end: Point, kind: str) -> None:
    """For a border between areas that do not touch on the picture."""
    trim = (end - start) * min(0.3, 36 / (abs(end - start) or 1))
    color = _STROKES["leap" if kind == "leap" else "wall" if kind == "doorway" else kind][0]
    style = {"arrowstyle": "<|-|>", "color": color, "lw": 1.6, "ls": "--" if kind == "leap" else "-"}
    axes.annotate("", xy(end - trim), xy(start + trim), arrowprops=style, zorder=4)


def _draw_arrow(axes: Axes, at: Point, heading: Point = 1j) -> None:
    corners = [xy(at + heading * corner) for corner in (-8j, 8j, 12)]
    axes.add_patch(Polygon(corners, color=_STROKES["drop"][0], zorder=4))


def ground_keys(board: Board, shape: Outline) -> list[Key]:
    def stroke(axes: Axes, at: Point, kind: str) -> None:
        swatch(axes, at, _OUTDOORS)
        _stroke(axes, [(at - 15, at + 15)], kind)
        if kind == "drop":
            _draw_arrow(axes, at)

    def swatch(axes: Axes, at: Point, color: str) -> None:
        axes.add_patch(Rectangle(xy(at - 17 - 11j), 34, 22, color=color))

    def sign(axes: Axes, at: Point, text: str) -> None:
        write(axes, at, text, 12, color=FAINT)

    kinds, areas = _kinds(board, shape), board.areas
    keys: list[Key] = [(partial(stroke, kind=k), border_name(k)) for k in reversed(_STROKES) if k in kinds.values()]
    grounds = {_INDOORS: ("indoors", _("indoors")), _WATER: ("water", _("water"))}
    keys += [(partial(swatch, color=c), name) for c, (k, name) in grounds.items() if any(getattr(a, k) for a in areas)]
    signs = {
        "[6]": (True, _("room for models")),
        "\u25b21": (any(area.elevation for area in areas), _("elevation")),
        "+1": (any(border.cost for border in board.borders.values()), _("extra movement")),
        "\u2194": (
            any(k not in ("none", "wall", "cliff", "leap") and not shape.touch(*w) for w, k in kinds.items()),
            _("also adjacent"),
        ),
    }
    return keys + [(partial(sign, text=text), meaning) for text, (used, meaning) in signs.items() if used]
