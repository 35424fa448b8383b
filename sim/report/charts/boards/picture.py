"""A board, a set-up or a heat map, as a matplotlib figure."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.patches import Circle, FancyBboxPatch, Rectangle

from sim.engine.rules.river import slot_price
from sim.engine.state.codes import Place, Tag
from sim.report.charts.boards.canvas import INK, PAD, Key, canvas, clipped, draw_keys, keys_height, write, xy
from sim.report.charts.boards.fitting import RADIUS
from sim.report.charts.boards.geometry import Geometry, geometry
from sim.report.charts.boards.ground import Shade, draw_ground, ground_keys
from sim.report.charts.boards.outline import Point
from sim.report.charts.boards.tokens import Token, stand, tile_colors, tokens
from sim.report.charts.style import Chart
from sim.report.formats.document import one_line
from sim.report.language import _
from sim.report.words.ground import board_title
from sim.report.words.naming import called
from sim.scenario.boards import Board
from sim.scenario.load import LoadedScenario

_TILE_HEIGHT = 62
# From light to dark in lightness alone, and never too dark for black names.
_HEAT = LinearSegmentedColormap.from_list("heat", ["#FAF7F0", "#FDE08B", "#F9A64A", "#E8603C"])
_SCALE_STEPS = 40


def board_picture(
    board: Board, shape: Geometry | None = None, *, titled: bool = True, exits: Sequence[int] = ()
) -> Chart:
    """Without a title, the figure starts at the board's own top left corner."""
    shape = shape or geometry(board)
    keys = ground_keys(board, shape)
    with canvas(shape, board_title(board) if titled else "", keys_height(shape, keys)) as axes:
        draw_ground(axes, board, shape, exits)
        draw_keys(axes, shape, keys, shape.height + PAD)
    return axes.figure  # type: ignore[return-value]


def heat_picture(board: Board, values: Sequence[float], written: Callable[[float], str]) -> Chart:
    """Each area shaded by its value, from 0 to the highest, with the value as `written` gives it."""
    shape, most = geometry(board), max(values)
    shades = [Shade(to_hex(_HEAT(value / (most or 1.0))), written(value) if value else "") for value in values]
    with canvas(shape, "", 2 * PAD + 8) as axes:
        draw_ground(axes, board, shape, shades=shades)
        start = complex(70, shape.height + PAD)
        for step in range(_SCALE_STEPS):
            axes.add_patch(Rectangle(xy(start + 7 * step), 7, 20, color=_HEAT(step / (_SCALE_STEPS - 1))))
        write(axes, start - 8 + 11j, written(0), 16, ha="right")
        write(axes, start + 7 * _SCALE_STEPS + 8 + 11j, written(most), 16, ha="left")
    return axes.figure  # type: ignore[return-value]


def setup_picture(scenario: LoadedScenario, title: str) -> Chart:
    board, record, looks = scenario.board, scenario.record, tokens(scenario)
    shape = geometry(board)
    title = (
        _("{scenario} (estimated set-up)").format(scenario=clipped(title, 30)) if scenario.model.estimated else title
    )
    areas = {at: record.pieces[at].area for at in range(record.piece_count) if record.pieces[at].place == Place.BOARD}
    pieces: list[Key] = [
        (partial(_draw_token, token=token), token.name if count == 1 else f"{token.name} \u00d7{count}")
        for token, count in Counter(looks[piece] for piece in areas).items()
    ]
    ground = ground_keys(board, shape)
    river = 2 * PAD + _TILE_HEIGHT + 18
    with canvas(shape, title, river + keys_height(shape, pieces) + keys_height(shape, ground)) as axes:
        draw_ground(axes, board, shape, exits=list(record.tags[Tag.EXITS]))
        for piece, (centre, radius) in stand(scenario, shape, areas).items():
            _draw_token(axes, centre, looks[piece], radius)
        _draw_river(axes, scenario, shape)
        draw_keys(axes, shape, pieces, shape.height + river)
        draw_keys(axes, shape, ground, shape.height + river + keys_height(shape, pieces))
    return axes.figure  # type: ignore[return-value]


def _draw_token(axes: Axes, at: Point, token: Token, radius: float = RADIUS - 1) -> None:
    style: dict[str, Any] = {"facecolor": token.color, "edgecolor": INK, "linewidth": 1.4, "zorder": 7}
    side = 1.8 * radius
    square = Rectangle(xy(at - side * (0.5 + 0.5j)), side, side, **style)
    axes.add_patch(Circle(xy(at), radius, **style) if token.round else square)
    write(axes, at + 0.8j, token.letters, radius * 0.9, color=token.ink, weight="bold", zorder=8)


def _draw_river(axes: Axes, scenario: LoadedScenario, shape: Geometry) -> None:
    record, overlord, top = scenario.record, scenario.model.overlord, shape.height + PAD
    heading = _("River. The Overlord has {reserve} gems in Reserve and {fatigue} in Fatigue, and recovers {recovery}.")
    write(axes, (top + 4) * 1j, heading.format_map(dict(overlord)), 14, ha="left")
    width = min(160, shape.width / max(record.river_length, 1))
    size = min(13, width / 9)
    for slot, color in enumerate(tile_colors(scenario)[: record.river_length]):
        corner = complex(slot * width + 3, top + 22)
        axes.add_patch(FancyBboxPatch(xy(corner), width - 12, _TILE_HEIGHT - 8, "round,pad=3", color=color))
        name = textwrap.fill(one_line(called(scenario.names.tiles[slot])), 12, max_lines=2, placeholder="\u2026")
        write(axes, corner + 9j + 8, str(slot_price(slot)), 14, color="white", weight="bold")
        write(axes, corner + complex(width / 2 - 6, 33), name, size, color="white")
