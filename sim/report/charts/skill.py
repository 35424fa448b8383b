"""Charts of a ladder and of a tuning. Importing this loads matplotlib."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.report.charts.plots import frame, label, win_rates
from sim.report.charts.style import EITHER_SIDE, NEUTRAL, Chart, chart
from sim.report.formats.document import Percent
from sim.report.language import _
from sim.report.results import ladder, tune
from sim.study.ladder import LadderFindings
from sim.study.saved import Setup
from sim.study.tune import TuneFindings


def ladder_chart(setup: Setup, findings: LadderFindings) -> Chart:
    styles = findings.styles()
    with chart(11 if styles else 7, 5.2) as figure:
        panels = figure.subplots(1, 2 if styles else 1, squeeze=False)[0]
        _levels(panels[0], findings)
        if styles:
            sides = {"heroes": _("Heroes"), "overlord": _("Overlord")}
            text = _("{subject}: {text}")
            scores = [
                (text.format(subject=sides[pair.style_of or ""], text=ladder.style_name(pair)), pair.score)
                for pair in styles
            ]
            win_rates(panels[1], scores, findings.base.score.rate)
            panels[1].set_title(_("Each style"))
        frame(figure, setup, [ladder.verdict(findings), _("Bars are 95% intervals.")])
    return figure


def tune_chart(setup: Setup, findings: TuneFindings) -> Chart:
    with chart(9, 4.8) as figure:
        axes = figure.subplots()
        axes.plot(range(1, len(findings.history) + 1), findings.history, label=_("mean of a generation"))
        for name, score, line in ((_("tuned"), findings.tuned, "-"), (_("untuned"), findings.untuned, ":")):
            if score:
                axes.axhline(findings.wins(score) / score.games, color=NEUTRAL, linestyle=line, label=name)
        axes.set(xlabel=_("generation"), ylabel=tune.side_wins(findings))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(loc="upper left", bbox_to_anchor=(1.02, 1))
        frame(figure, setup, [tune.verdict(findings)])
    return figure


def _levels(axes: Axes, findings: LadderFindings) -> None:
    heroes, overlord, pairs = ladder.grid(findings)
    rates = np.full((len(heroes), len(overlord)), np.nan)
    for (down, across), pair in pairs.items():
        row, column, rate = heroes.index(down), overlord.index(across), pair.score.rate
        rates[row, column] = rate
        text = f"{Percent(rate, 0)}\n{ladder.margin(pair)}"
        axes.text(column, row, text, ha="center", va="center")
    axes.imshow(rates, vmin=0, vmax=1, aspect="auto", cmap=EITHER_SIDE)
    axes.set_xticks(range(len(overlord)), [label(name, 14) for name in overlord])
    axes.set_yticks(range(len(heroes)), [label(name, 14) for name in heroes])
    axes.set(title=_("The heroes' win rate"), xlabel=_("Overlord"), ylabel=_("Heroes"))
    axes.grid(False)
