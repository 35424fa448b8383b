"""Drawing the areas of a board with their borders, and the key to both."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from sim.report.charts.boards.borders import STROKES, draw_arrow, draw_borders, draw_letter, exit_costs, letters, stroke
from sim.report.charts.boards.canvas import FAINT, Key, write, xy
from sim.report.charts.boards.fitting import Plate, plate
from sim.report.charts.boards.geometry import Geometry, Line
from sim.report.charts.boards.outline import Point
from sim.report.formats.document import one_line
from sim.report.language import _
from sim.report.words.ground import border_name
from sim.report.words.naming import called
from sim.scenario.boards import Board
from sim.scenario.models.terrain import Area

# The fill, and the hatching with its colour, which shows on a heat map and in grey too.
_GROUNDS = {
    "outdoors": ("#E3EBCF", "", "none"),
    "indoors": ("#F6E7CB", "", "none"),
    "water": ("#C3E0F2", "--", "#7FB2D6"),
    "shallows": ("#D2E8E6", "-", "#86B5B8"),
    "closed": ("#D4D4D4", "xx", "#A5A5A5"),
}
_SOLID, _SHADOW = "#989186", "#1C1C1C55"
_SHADES = 4  # of height
_ON_THE_WAY_OUT = "\u2197"


class Shade(NamedTuple):
    color: str
    text: str


def draw_ground(
    axes: Axes, board: Board, shape: Geometry, exits: Sequence[int] = (), shades: Sequence[Shade] = ()
) -> None:
    """With `shades`, each area shows its own in place of its terrain."""
    frame = partial(Rectangle, (0, 0), shape.width, shape.height)
    table = axes.add_patch(frame(facecolor=_SOLID if shape.traced else "none", edgecolor="none", zorder=0))
    highest, costs, marks = (
        max(_SHADES, *(each.height for each in shape.areas)),
        exit_costs(board, shape),
        _marks(board, shape),
    )
    for number, (area, place) in enumerate(zip(board.areas, shape.areas, strict=True)):
        fill = shades[number].color if shades else _fill(area, place.height / highest)
        layer = 1 + place.height / (highest + 1)
        if shape.traced and place.height:
            shadow = _path([[corner + 4 + 5j for corner in ring] for ring in place.rings])
            axes.add_patch(PathPatch(shadow, facecolor=_SHADOW, linewidth=0, zorder=layer - 0.01)).set_clip_path(table)
        _paint(axes, _path(place.rings), _ground_of(area), fill, layer)
        words = plate(shape, number, called(board.names[number]))
        facts = shades[number].text if shades else _facts(area, costs.get(number, []), number in exits)
        _draw_plate(axes, words, facts, fill, stressed=bool(shades))
        for at, (letter, kind) in enumerate(() if shades else marks[number].items()):
            across = words.down / 1j * 17 * (at - (len(marks[number]) - 1) / 2)
            draw_letter(axes, words.row(len(words.lines) + 1.3) + across, letter, kind)
    draw_borders(axes, board, shape, priced=not shades)
    for middle, caption in shape.captions:
        box = {"boxstyle": "round,pad=0.25", "fc": "white", "ec": FAINT}
        write(axes, middle, one_line(caption), 17, weight="bold", bbox=box)
    axes.add_patch(frame(fill=False, edgecolor=FAINT, zorder=4))


def _ground_of(area: Area) -> str:
    if area.closed or area.water:
        return "closed" if area.closed else "water"
    return "shallows" if "water" in area.tags else "indoors" if area.indoors else "outdoors"


def _fill(area: Area, height: float) -> str:
    """Darker as it rises, from 0 to 1."""
    shade = 1 if area.closed or area.water else 1 - 0.2 * height
    red, green, blue = to_rgb(_GROUNDS[_ground_of(area)][0])
    return to_hex((red * shade, green * shade, blue * shade**1.6))


def _path(rings: Sequence[Line]) -> Path:
    return Path.make_compound_path(*(Path(list(map(xy, ring)), closed=True) for ring in rings))


def _paint(axes: Axes, path: Path, ground: str, fill: str, layer: float = 1) -> None:
    hatch, ink = _GROUNDS[ground][1:]
    axes.add_patch(PathPatch(path, facecolor=fill, edgecolor=fill, linewidth=0.8, zorder=layer))
    if hatch:
        axes.add_patch(PathPatch(path, fill=False, hatch=hatch, edgecolor=ink, linewidth=0, zorder=layer))


def _marks(board: Board, shape: Geometry) -> dict[int, dict[str, str]]:
    """By area, the letter and the kind of each border that leads to somewhere drawn apart."""
    marks = defaultdict[int, dict[str, str]](dict)
    for way, letter in letters(board, shape).items():
        for area in way:
            marks[area][letter] = shape.borders[way].kind
    return marks


def _facts(area: Area, exit_costs: list[int], is_exit: bool) -> str:
    facts = [_("closed") if area.closed else f"[{area.capacity}]"]
    facts += [f"\u25b2{area.elevation}"] * bool(area.elevation)
    facts += [_ON_THE_WAY_OUT + "/".join(f"+{cost}" for cost in exit_costs)] * bool(exit_costs)
    return " ".join(facts + ["\u2020"] * area.deadly + ["*"] * area.slush + [_("EXIT")] * is_exit)


def _draw_plate(axes: Axes, words: Plate, facts: str, fill: str, *, stressed: bool) -> None:
    style: dict[str, Any] = {"rotation": 90 * (words.down == 1)}
    style["path_effects"] = [withStroke(linewidth=3, foreground=fill)]
    for row, line in enumerate(words.lines):
        write(axes, words.row(row), line, words.size, **style)
    if stressed:
        write(axes, words.row(len(words.lines) + 0.4), facts, 1.4 * words.size, weight="bold", **style)
    else:
        write(axes, words.row(len(words.lines)), facts, max(8, 0.78 * words.size), color=FAINT, **style)


def ground_keys(board: Board, shape: Geometry) -> list[Key]:
    def line(axes: Axes, at: Point, kind: str) -> None:
        swatch(axes, at, "outdoors")
        stroke(axes, [[at - 15, at + 15]], kind)
        if kind == "drop":
            draw_arrow(axes, at)

    def swatch(axes: Axes, at: Point, ground: str) -> None:
        corners = [at + corner for corner in (-17 - 11j, 17 - 11j, 17 + 11j, -17 + 11j, -17 - 11j)]
        _paint(axes, _path([corners]), ground, _GROUNDS[ground][0])

    def sign(axes: Axes, at: Point, text: str) -> None:
        write(axes, at, text, 12, color=FAINT)

    areas, lettered = board.areas, letters(board, shape)
    kinds: set[str] = {border.kind for border in board.borders.values()}
    kinds |= set() if shape.traced else {border.kind for border in shape.borders.values()}
    keys: list[Key] = [(partial(line, kind=kind), border_name(kind)) for kind in reversed(STROKES) if kind in kinds]
    grounds = {"indoors": _("indoors"), "water": _("water"), "shallows": _("shallow water")}
    keys += [(partial(swatch, ground=each), name) for each, name in grounds.items() if each in map(_ground_of, areas)]
    linked = {way for way, border in shape.borders.items() if border.linked and border.kind != "leap"}
    signs = {
        "[6]": (True, _("room for models")),
        "\u25b21": (any(area.elevation for area in areas), _("elevation")),
        "+1": (any(border.cost for border in board.borders.values()), _("extra movement")),
        f"{_ON_THE_WAY_OUT}+1": (bool(exit_costs(board, shape)), _("extra to leave")),
        "\u2020": (any(area.deadly for area in areas), _("swim or drown")),
        "*": (any(area.slush for area in areas), _("slush")),
        "\u2194": (bool(linked - set(lettered)), _("also adjacent")),
    }
    keys += [(partial(sign, text=text), meaning) for text, (used, meaning) in signs.items() if used]
    return keys + [(partial(draw_letter, letter="A"), _("leads to its twin"))] * bool(lettered)
