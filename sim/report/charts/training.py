"""Charts of a training and of an assessment. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Sequence

from sim.batches.players_file import Point
from sim.report.charts.plots import WIDTH, frame, in_percent, win_rates
from sim.report.charts.style import HEROES, OVERLORD, PALETTE, Chart, chart
from sim.report.language import _, grouped
from sim.report.results import assess
from sim.report.results.run_tables import RunTables
from sim.report.results.training import curve_note, seat_name
from sim.study.assess import AssessFindings
from sim.study.saved import Setup

_COLOURS = {"heroes": HEROES, "overlord": OVERLORD, "both": PALETTE[6]}


def learning_chart(setup: Setup, curve: Sequence[Point]) -> Chart:
    seats = list(curve[0].rates)
    with chart(WIDTH, 4.6) as figure:
        axes = figure.subplots()
        for seat in seats:
            rates = [point.rates[seat] for point in curve]
            name = seat_name(seat, len(seats) > 1)
            axes.plot([point.games for point in curve], rates, color=_COLOURS[seat], label=name, clip_on=False)
        axes.set(xlabel=_("games of training"), ylabel=_("heroes win"), ylim=(0, 1))
        axes.set_xlim(left=0)
        axes.xaxis.set_major_formatter(lambda games, _position: grouped(round(games)))
        axes.locator_params(axis="x", nbins=6)
        in_percent(axes.yaxis)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, fontsize=9)
        frame(figure, setup, [curve_note()], _("The heroes' win rate as training went on"))
    return figure


def verdict_chart(setup: Setup, findings: AssessFindings, tables: RunTables) -> Chart:
    level = _("both {level}")
    scores = [(level.format(level=name), score) for name, score in assess.levels(findings, tables).items()]
    scores += assess.tests(findings).items()
    with chart(WIDTH, 1.9 + 0.38 * len(scores)) as figure:
        axes = figure.subplots()
        axes.axvspan(*findings.bracket, color=HEROES, alpha=0.15, linewidth=0)
        win_rates(axes, scores, 0.5)
        axes.set_xlim(-0.05, 1.05)
        key = _("Bars are 95% intervals. The shaded band is the range between the two challengers.")
        frame(figure, setup, [assess.verdict(findings, tables), key])
    return figure
