"""What the charts of played games are built from. Importing this loads matplotlib."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import cast

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from sim.report.charts.boards.canvas import clipped
from sim.report.charts.style import HEROES, NEUTRAL, Chart
from sim.report.formats.document import Percent, one_line
from sim.report.language import _, localized
from sim.report.words import provenance
from sim.study.saved import Setup
from sim.study.variants import Score

WIDTH = 6.6  # inches: the letters of such a chart can still be read on a phone

Estimate = tuple[str, float, float, float]  # a label, a value and its interval


def frame(figure: Chart, setup: Setup, sentences: Sequence[str], subject: str = "") -> None:
    """A picture travels alone, so it says who played, and whether it is partial, in doubt or estimated."""
    figure.frame(
        [*provenance.alerts(setup), *sentences, *provenance.estimates(setup)],
        provenance.title(setup),
        subject,
        provenance.players(setup).text,
    )


def label(text: str, width: int = 48) -> str:
    """On two lines at most."""
    return "\n".join(textwrap.wrap(one_line(text), width, max_lines=2, placeholder="\u2026", break_on_hyphens=False))


def by_round(axes: Axes) -> None:
    axes.set_xlabel(_("round"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def in_percent(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _position: localized(f"{round(100 * share, 6) + 0:g}%"))


def win_rates(axes: Axes, scores: Sequence[tuple[str, Score]], mark: float) -> None:
    estimates(axes, [(name, score.rate, *score.interval) for name, score in scores], mark)
    for row, (_name, score) in enumerate(scores):
        axes.annotate(
            str(Percent(score.rate, 1)), (score.rate, row), (0, 5), textcoords="offset points", ha="center", size=8
        )
    axes.set_xlabel(_("heroes win"))
    in_percent(axes.xaxis)


def estimates(axes: Axes, rows: Sequence[Estimate], mark: float, colour: str = HEROES) -> None:
    axes.axvline(mark, color=NEUTRAL, linewidth=1)
    for row, (_name, value, low, high) in enumerate(rows):
        axes.hlines(row, low, high, color=colour, linewidth=2)
        axes.plot(value, row, color=colour, marker="o", markersize=6)
    axes.set_yticks(range(len(rows)), [label(each[0], 36) for each in rows], fontsize=9)
    axes.set_ylim(max(len(rows), 1) - 0.5, -0.7)


def shaded_table(
    axes: Axes,
    cells: Mapping[tuple[str, str], float],
    rows: Mapping[str, str],
    columns: Mapping[str, str],
    written: Callable[[float], object],
    colour: str = HEROES,
) -> None:
    """Figures on a ground that darkens with them. `rows` and `columns` give the names of the keys of `cells`."""
    values = [[cells.get((row, column), float("nan")) for column in columns] for row in rows]
    most = max((cells.get((row, column), 0) for row in rows for column in columns), default=0) or 1
    shades = LinearSegmentedColormap.from_list("", ["#F7F7F7", colour])
    axes.pcolormesh(
        values, cmap=shades, vmin=0, vmax=1.6 * most, edgecolors="white", linewidth=1.5
    )  # black stays legible
    for down, row in enumerate(rows):
        for across, column in enumerate(columns):
            if (row, column) in cells:
                text = str(written(cells[row, column]))
                axes.text(across + 0.5, down + 0.5, text, ha="center", va="center", size=min(9, 105 / len(columns)))
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.set_yticks([at + 0.5 for at in range(len(rows))], [label(name, 22) for name in rows.values()], fontsize=9)
    axes.set_xticks(
        [at + 0.5 for at in range(len(columns))], [label(name, 16) for name in columns.values()], fontsize=9
    )
    heads = [line for tick in axes.get_xticklabels() for line in tick.get_text().splitlines()]
    if len(columns) * max(map(len, heads), default=0) > 52:
        figure = cast(Chart, axes.figure)
        figure.set_figheight(figure.get_figheight() + 0.5)
        slanted = [clipped(name, 22) for name in columns.values()]
        axes.set_xticklabels(slanted, fontsize=9, rotation=35, ha="left", rotation_mode="anchor")
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.grid(False)
