"""Charts of odds. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.dice.question import Answer
from sim.report.charts.style import NEUTRAL, PALETTE, chart
from sim.report.formats.document import Number, Percent
from sim.report.language import _
from sim.report.results import odds

_PAGE = 8.27, 11.0  # fits both A4 and US Letter
_PRINTER_MARGIN = 0.45
_MOST_COLUMNS = 36  # that a heat map can label


def pot_chart(answer: Answer) -> Figure:
    question, ks = answer.question, range(len(answer.exactly))
    with chart() as figure:
        axes = figure.subplots()
        axes.bar(ks, [float(chance) for chance in answer.exactly], color=NEUTRAL, label=_("exactly k"))
        axes.plot(ks, [float(chance) for chance in answer.chances], color=PALETTE[0], label=odds.target_name(question))
        _chance_axes(axes, _("Odds of {pot}").format(pot=odds.label(question)))
        figure.frame([*odds.conditions([answer]), *(note.text for note in odds.reading_note([answer]))])
    return figure


def comparison_chart(answers: Sequence[Answer]) -> Figure:
    ks = range(max(len(answer.at_least) for answer in answers))
    with chart() as figure:
        axes = figure.subplots()
        for name, answer in zip(odds.labels(answers), answers, strict=True):
            axes.plot(ks, [float(answer.chance(k)) for k in ks], label=name)
        _chance_axes(axes, _("Chance of {target}").format(target=odds.target_name(answers[0].question)))
        figure.frame([*odds.conditions(answers), *(note.text for note in odds.reading_note(answers))])
    return figure


def grid_chart(title: str, notes: Sequence[str], sections: Sequence[odds.Section], *, page: bool) -> Figure:
    """A heat map for each section, its cells in percent. With `page`, on one sheet of paper."""
    answers = [answer for section in sections for answer in section.answers]
    ks = odds.targets(answers)
    width = max(8, 2.5 + 0.42 * min(len(ks), _MOST_COLUMNS))
    size = _PAGE if page else (width, 1.4 + 0.7 * len(sections) + 0.26 * len(answers))
    with chart(*size) as figure:
        ratios = [len(section.answers) for section in sections]
        for axes, section in zip(
            figure.subplots(len(ratios), height_ratios=ratios, squeeze=False)[:, 0], sections, strict=True
        ):
            _heat_map(axes, section, ks, "Greys" if page else None)
        target = odds.target_name(answers[0].question)
        legend = _("Cells: the chance of {target}, in percent. In brackets: the mean.").format(target=target)
        caption = [legend, *notes, *(note.text for note in odds.reading_note(answers))]
        figure.frame(caption, title, paper=_PRINTER_MARGIN if page else 0)
    return figure


def budget_chart(
    title: str,
    notes: Sequence[str],
    gems: Sequence[int],
    panels: Sequence[tuple[str, Sequence[float], bool]],
    across: str = "",
) -> Figure:
    """Figures by gem budget, or by what `across` names. A panel is a title, its values and whether they are chances."""
    with chart(max(7, 3.6 * len(panels)), 4.4) as figure:
        figure.frame(notes, title)
        for axes, (name, values, chances) in zip(
            figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True
        ):
            axes.plot(gems, values, clip_on=False)
            axes.set_title(name, fontsize=10)
            axes.set(xlabel=across or _("gems spent, at most"), ylim=(0, 1 if chances else None))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            if chances:
                axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _chance_axes(axes: Axes, title: str) -> None:
    axes.set(title=title, xlabel=_("k"), ylim=(0, 1.03))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()


def _heat_map(axes: Axes, section: odds.Section, ks: range, colours: str | None) -> None:
    answers = section.answers
    cells = np.array(
        [[answer.chance(k) if k < len(answer.at_least) else np.nan for k in ks] for answer in answers], float
    )
    # On paper, the darkest cell is a light grey: it spares ink, and black figures show on it.
    axes.imshow(cells, vmin=0, vmax=2.5 if colours else 1, cmap=colours, aspect="auto")
    step = -(-len(ks) // _MOST_COLUMNS)
    axes.set_xticks(range(len(ks))[::step], [odds.target_heading(answers[0].question, k) for k in ks[::step]])
    axes.set_yticks(range(len(answers)), [f"{odds.label(each.question)} ({Number(each.mean)})" for each in answers])
    axes.set_title(section.title, fontsize=10)
    axes.tick_params(length=0, labelsize=8, labeltop=True, labelbottom=False)
    axes.grid(False)
    axes.spines[:].set_visible(False)
    for row, column in np.argwhere(~np.isnan(cells)).tolist() if step == 1 else []:
        chance = answers[row].chance(ks[column])
        ink = "black" if colours or chance > 0.5 else "white"
        axes.text(column, row, str(Percent(chance, 0))[:-1].strip(), ha="center", va="center", fontsize=8, color=ink)
