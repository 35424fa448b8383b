"""The sheet that boards are drawn on. One unit of its axes is one point, so sizes of text and of shapes agree."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.axes import Axes

from sim.report.charts.boards.geometry import Geometry
from sim.report.charts.boards.outline import Point
from sim.report.charts.style import chart
from sim.report.formats.document import one_line

INK, FAINT = "#1C1C1C", "#5A5347"
PAD = 16
_KEY_WIDTH, _KEY_HEIGHT, _TITLE_HEIGHT = 200, 32, 50

Key = tuple[Callable[[Axes, Point], None], str]  # draws a sample at a point; what it means


@contextmanager
def canvas(shape: Geometry, title: str, below: float) -> Iterator[Axes]:
    above, side = (_TITLE_HEIGHT, PAD) if title else (0, 0)
    with chart((shape.width + 2 * side) / 72, (above + shape.height + below + PAD) / 72) as figure:
        figure.set_layout_engine("none")
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set(xlim=(-side, shape.width + side), ylim=(shape.height + below + PAD, -above))
        axes.set_axis_off()
        write(axes, -above / 2 * 1j, clipped(title, shape.width // 16), 22, ha="left", weight="bold")
        yield axes


def xy(point: Point) -> tuple[float, float]:
    return point.real, point.imag


def clipped(text: str, most: int) -> str:
    return one_line(text if len(text) <= most else text[: most - 1] + "\u2026")


def write(axes: Axes, at: Point, text: str, size: float, **style: Any) -> None:
    usual: dict[str, Any] = {"ha": "center", "va": "center", "color": INK, "zorder": 6}
    axes.text(*xy(at), text, fontsize=size, **(usual | style))


def keys_height(shape: Geometry, keys: list[Key]) -> int:
    return -(-len(keys) // (shape.width // _KEY_WIDTH)) * _KEY_HEIGHT + 8


def draw_keys(axes: Axes, shape: Geometry, keys: list[Key], top: float) -> None:
    columns = shape.width // _KEY_WIDTH
    for number, (draw, meaning) in enumerate(keys):
        row, column = divmod(number, columns)
        at = complex(column * shape.width / columns + 20, top + (row + 0.5) * _KEY_HEIGHT)
        draw(axes, at)
        write(axes, at + 24, clipped(meaning, 23), 12.5, ha="left")
