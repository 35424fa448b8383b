"""Charts of comparisons, sweeps and balancings. Importing this loads matplotlib."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.report.charts.plots import WIDTH, by_round, estimates, frame, in_percent, label, win_rates
from sim.report.charts.style import EITHER_SIDE, HEROES, NEUTRAL, OVERLORD, PALETTE, Chart, chart
from sim.report.formats.document import Percent
from sim.report.language import _
from sim.report.results import balance, compare, sweep
from sim.report.results.run import energy_note
from sim.report.results.standings import name_of
from sim.report.words.naming import key_name
from sim.study.balancing.balance import BalanceFindings
from sim.study.comparing.compare import CompareFindings
from sim.study.saved import Setup
from sim.study.sweep import SweepFindings

_MOST_BARS = 40


def compare_chart(setup: Setup, findings: CompareFindings) -> Chart:
    order = compare.ranked(findings)[:_MOST_BARS]
    with chart(WIDTH, 2 + 0.36 * len(order)) as figure:
        axes = figure.subplots()
        if findings.prices:
            gaps = [(compare.price_name(findings, each), each.difference) for each in order[1:]]
            estimates(axes, [(name, 100 * gap.value, 100 * gap.low, 100 * gap.high) for name, gap in gaps], 0)
            axes.set_xlabel(_("points of the heroes' win rate"))
        else:
            win_rates(axes, [(name_of(each), each.score) for each in order], findings.standings[0].score.rate)
        frame(figure, setup, [compare.verdict(findings), _("Bars are 95% intervals.")], compare.subject(findings))
    return figure


def compare_energy_chart(setup: Setup, findings: CompareFindings) -> Chart:
    base = findings.standings[0]
    order = [base, *(each for each in compare.ranked(findings) if each.energy and each is not base)][: len(PALETTE)]
    with chart(WIDTH, 6 + 0.2 * len(order)) as figure:
        rows = figure.add_gridspec(2, height_ratios=(4.4, 0.2 * len(order)))
        grid, key = rows[0].subgridspec(2, 2).subplots(squeeze=False), figure.add_subplot(rows[1])
        key.set_axis_off()
        for axes, (zone, title) in zip(grid.flat, compare.curve_titles().items(), strict=True):
            for each in order:
                axes.plot(compare.curves(each)[zone])
            axes.set(title=title, ylabel=_("gems"), ylim=(0, None))
            by_round(axes)
        key.legend(grid[0, 0].lines, [label(name_of(each), 80) for each in order], loc="upper left", fontsize=9)
        frame(figure, setup, [energy_note()], _("Gems at the end of each round"))
    return figure


def sweep_chart(setup: Setup, findings: SweepFindings) -> Chart:
    first, scores = findings.axes[0], [cell.score for cell in findings.cells]
    numbers = [value for value in first.values if isinstance(value, int)]
    is_curve = len(findings.axes) == 1 and len(numbers) == len(first.values)
    with chart(WIDTH, 4.6 if is_curve else 2.6 + 0.42 * min(len(first.values), _MOST_BARS)) as figure:
        axes = figure.subplots()
        if len(findings.axes) == 2:
            _heat_map(axes, findings)
        elif is_curve:
            values, rates, lows, highs = zip(
                *sorted((value, score.rate, *score.interval) for value, score in zip(numbers, scores, strict=True)),
                strict=True,
            )
            axes.axhline(0.5, color=NEUTRAL, linewidth=1)
            axes.plot(values, rates, clip_on=False)
            axes.fill_between(values, lows, highs, color=HEROES, alpha=0.2, linewidth=0)
            axes.set(xlabel=key_name(first.key), ylabel=_("heroes win"), ylim=(0, 1))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            in_percent(axes.yaxis)
        else:
            best = sorted(zip(map(str, first.values), scores, strict=True), key=lambda pair: -pair[1].rate)
            win_rates(axes, best[:_MOST_BARS], findings.base.score.rate)
            axes.set_ylabel(key_name(first.key))
        frame(figure, setup, [sweep.verdict(findings), *[_("The band is a 95% interval.")] * is_curve])
    return figure


def balance_chart(setup: Setup, findings: BalanceFindings) -> Chart:
    fixes, effects = [findings.base, *findings.fixes], findings.effects[:_MOST_BARS]
    heights = [0.6 + 0.33 * len(fixes), 0.6 + 0.28 * len(effects)]
    with chart(WIDTH, 2.6 + sum(heights)) as figure:
        above, below = figure.subplots(2, height_ratios=heights)
        win_rates(above, [(balance.fix_name(findings, fix), fix.score) for fix in fixes], findings.target)
        band = findings.target - findings.tolerance, findings.target + findings.tolerance
        above.axvspan(*band, color=NEUTRAL, alpha=0.2, linewidth=0)
        above.set_title(_("Fixes, and the target"))
        steps = [
            (key_name(each.knob.key, each.knob.subject), each.swing, 100 / (each.knob.high - each.knob.low))
            for each in effects
        ]
        estimates(below, [(key, gap.value * by, gap.low * by, gap.high * by) for key, gap, by in steps], 0, OVERLORD)
        below.set(title=_("One step up of each knob"), xlabel=_("points of the heroes' win rate"))
        frame(
            figure,
            setup,
            [balance.verdict(setup, findings), *balance.fix_lines(findings), _("Bars are 95% intervals.")],
        )
    return figure


def _heat_map(axes: Axes, findings: SweepFindings) -> None:
    down, across = findings.axes
    rates = np.array([cell.score.rate for cell in findings.cells]).reshape(len(down.values), len(across.values))
    picture = axes.imshow(rates, vmin=0, vmax=1, aspect="auto", cmap=EITHER_SIDE)
    axes.figure.colorbar(picture, ax=axes, label=_("heroes win"), format=PercentFormatter(1))
    wordy = any(len(str(value)) > 6 for value in across.values)
    labels = [label(str(value)) for value in across.values]
    axes.set_xticks(range(len(labels)), labels, rotation=90 if wordy else 0, fontsize=9)
    axes.set_yticks(range(len(down.values)), [label(str(value)) for value in down.values], fontsize=9)
    axes.set(xlabel=key_name(across.key), ylabel=key_name(down.key))
    axes.grid(False)
    for (row, column), rate in np.ndenumerate(rates) if len(across.values) <= 16 else ():
        axes.text(column, row, str(Percent(float(rate), 0)), ha="center", va="center", fontsize=9)
