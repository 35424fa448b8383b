"""A line of play on the board: where its models usually walk, and where its steps are taken."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Polygon
from numpy.typing import NDArray

from sim.engine.state.codes import Side, Tag
from sim.report.charts.boards.canvas import INK, PAD, Key, canvas, draw_keys, keys_height, write, xy
from sim.report.charts.boards.geometry import Geometry, geometry
from sim.report.charts.boards.ground import draw_ground
from sim.report.charts.boards.outline import Point, pair
from sim.report.charts.boards.tokens import tokens
from sim.report.charts.style import Chart
from sim.report.words.deeds import piece_name
from sim.scenario.load import LoadedScenario
from sim.study.story.lines import Leg, Line, Step

_INKS = ("#0072B2", "#B3261E", "#007A55", "#8E3B9E", "#1C1C1C")  # dark, to stand out on any ground
_DASHES = ("-", (0, (3, 1)), (0, (1, 1)), (0, (4, 1, 1, 1)), (0, (2, 2)))
_LANE = 4
_PIN = 13
_SHUT = ("wooden-wall", "wall", "window", "cliff", "none")

_Look = tuple[str, Any]  # a colour and dashes


def routes_picture(scenario: LoadedScenario, line: Line, pinned: list[Step]) -> Chart:
    """`pinned` are numbered from 1, each in its area."""
    shape, walkers = geometry(scenario.board), list(dict.fromkeys(leg.who for leg in line.legs))
    looks = [_look(scenario, who, lane) for lane, who in enumerate(walkers)]
    keys: list[Key] = [
        (partial(_draw_sample, look=look), piece_name(scenario, who)) for look, who in zip(looks, walkers, strict=True)
    ]
    with canvas(shape, "", PAD + keys_height(shape, keys)) as axes:
        draw_ground(axes, scenario.board, shape, exits=list(scenario.record.tags[Tag.EXITS]))
        for leg in line.legs:
            walker = walkers.index(leg.who)
            _draw_arrow(axes, _way(shape, leg, walker), looks[walker], leg.games / line.games)
        _draw_pins(axes, shape, pinned)
        draw_keys(axes, shape, keys, shape.height + PAD)
    return axes.figure  # type: ignore[return-value]


def _look(scenario: LoadedScenario, who: int, lane: int) -> _Look:
    """The Overlord's units keep their bases' colours. The heroes' are all white."""
    is_theirs = scenario.record.pieces[who].side == Side.OVERLORD
    return tokens(scenario)[who].color if is_theirs else _INKS[lane % len(_INKS)], _DASHES[lane % len(_DASHES)]


def _draw_sample(axes: Axes, at: Point, look: _Look) -> None:
    _draw_arrow(axes, np.linspace(at - 16, at + 12, 5), look, 0.5)


def _way(shape: Geometry, leg: Leg, walker: int) -> NDArray[Any]:
    """A curve through the door or the open border. Each walker has a lane for each direction."""
    start, end = (shape.areas[area].label for area in (leg.origin, leg.to))
    border, middle = shape.borders.get(pair(leg.origin, leg.to)), (start + end) / 2
    aside = (end - start) / (abs(end - start) or 1) * 1j * _LANE * (walker + 0.6)
    bend = 2 * (border.gate if border and border.kind not in _SHUT else middle + aside) - middle
    along = np.linspace(0.12, 0.88, 14)
    way: NDArray[Any] = (1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end + aside
    return way


def _draw_arrow(axes: Axes, way: NDArray[Any], look: _Look, share: float) -> None:
    ink: dict[str, Any] = {"color": look[0], "zorder": 5.5}  # under the names
    shaft, size = way[:-1], 9 + 7 * share
    axes.plot(shaft.real, shaft.imag, linewidth=1 + 4 * share, linestyle=look[1], marker="", **ink)
    onward = (way[-1] - way[-2]) / (abs(way[-1] - way[-2]) or 1)
    axes.add_patch(Polygon([xy(way[-2] + onward * size * corner) for corner in (1, 0.45j, -0.45j)], **ink))


def _draw_pins(axes: Axes, shape: Geometry, pinned: list[Step]) -> None:
    together, drawn = Counter(step.area for step in pinned), Counter[int]()
    for number, step in enumerate(pinned, 1):
        across = (2 * drawn[step.area] - together[step.area] + 1) * (_PIN + 1)
        at = shape.areas[step.area].label + across + 6j
        drawn[step.area] += 1
        axes.add_patch(Circle(xy(at), _PIN, facecolor="#FDE08B", edgecolor=INK, linewidth=1.6, zorder=8))
        write(axes, at + 1j, str(number), 16, weight="bold", zorder=9)
