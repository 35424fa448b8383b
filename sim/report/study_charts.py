"""Charts of comparisons, sweeps and balancings. Importing this loads matplotlib."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.report import balance, compare, sweep
from sim.report.document import Percent
from sim.report.language import _
from sim.report.plots import estimates, frame, label, win_rates
from sim.report.run import energy_note
from sim.report.standings import name_of
from sim.report.style import HEROES, NEUTRAL, OVERLORD, PALETTE, Chart, chart
from sim.study.balance import BalanceFindings
from sim.study.compare import CompareFindings
from sim.study.saved import Setup
from sim.study.sweep import SweepFindings

_MOST_BARS = 40


def compare_chart(setup: Setup, findings: CompareFindings) -> Chart:
    order = compare.ranked(findings)[:_MOST_BARS]
    with chart(9, 2.2 + 0.34 * len(order)) as figure:
        axes = figure.subplots()
        if findings.prices:
            gaps = [(compare.price_name(findings, each), each.difference) for each in order[1:]]
            estimates(axes, [(name, 100 * gap.value, 100 * gap.low, 100 * gap.high) for name, gap in gaps], 0)
            axes.set_xlabel(_("points of the heroes' win rate"))
        else:
            win_rates(axes, [(name_of(each), each.score) for each in order], findings.standings[0].score.rate)
        frame(figure, setup, [compare.verdict(findings), _("Bars are 95% intervals.")])
    return figure


def compare_energy_chart(setup: Setup, findings: CompareFindings) -> Chart:
    base = findings.standings[0]
    order = [base, *(each for each in compare.ranked(findings) if each.energy and each is not base)][: len(PALETTE)]
    with chart(11, 7) as figure:
        grid = figure.subplots(2, 2, sharex=True)
        for axes, (zone, title) in zip(grid.flat, compare.curve_titles().items(), strict=True):
            for each in order:
                axes.plot(compare.curves(each)[zone])
            axes.set(title=title, xlabel=_("round"), ylabel=_("gems"), ylim=(0, None))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        labels = [label(name_of(each), 28) for each in order]
        grid[0, 1].legend(grid[0, 1].lines, labels, loc="upper left", bbox_to_anchor=(1.02, 1), fontsize=8)
        frame(figure, setup, [energy_note()])
    return figure


def sweep_chart(setup: Setup, findings: SweepFindings) -> Chart:
    first, scores = findings.axes[0], [cell.score for cell in findings.cells]
    numbers = [value for value in first.values if isinstance(value, int)]
    is_curve = len(findings.axes) == 1 and len(numbers) == len(first.values)
    with chart(9, 5 if is_curve else 2.6 + 0.42 * min(len(first.values), _MOST_BARS)) as figure:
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
            axes.set(xlabel=first.key, ylabel=_("heroes win"), ylim=(0, 1))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        else:
            best = sorted(zip(map(str, first.values), scores, strict=True), key=lambda pair: -pair[1].rate)
            win_rates(axes, best[:_MOST_BARS], findings.base.score.rate)
            axes.set_ylabel(first.key)
        frame(figure, setup, [sweep.verdict(findings)])
    return figure


def balance_chart(setup: Setup, findings: BalanceFindings) -> Chart:
    fixes, effects = [findings.base, *findings.fixes], findings.effects[:_MOST_BARS]
    heights = [0.6 + 0.45 * len(fixes), 0.6 + 0.28 * len(effects)]
    with chart(9, 2.4 + sum(heights)) as figure:
        above, below = figure.subplots(2, height_ratios=heights)
        changes = ("; ".join(f"{key}={value}" for key, value in fix.values.items()) for fix in fixes)
        names = [said or balance.fix_name(findings, fix) for said, fix in zip(changes, fixes, strict=True)]
        win_rates(above, [(name, fix.score) for name, fix in zip(names, fixes, strict=True)], findings.target)
        band = findings.target - findings.tolerance, findings.target + findings.tolerance
        above.axvspan(*band, color=NEUTRAL, alpha=0.2, linewidth=0)
        above.set_title(_("Fixes, and the target"))
        steps = [(each.knob.key, each.swing, 100 / (each.knob.high - each.knob.low)) for each in effects]
        estimates(below, [(key, gap.value * by, gap.low * by, gap.high * by) for key, gap, by in steps], 0, OVERLORD)
        below.set(title=_("One step up of each knob"), xlabel=_("points of the heroes' win rate"))
        frame(figure, setup, [balance.verdict(setup, findings), _("Bars are 95% intervals.")])
    return figure


def _heat_map(axes: Axes, findings: SweepFindings) -> None:
    down, across = findings.axes
    rates = np.array([cell.score.rate for cell in findings.cells]).reshape(len(down.values), len(across.values))
    picture = axes.imshow(rates, vmin=0, vmax=1, aspect="auto")
    axes.figure.colorbar(picture, ax=axes, label=_("heroes win"), format=PercentFormatter(1))
    wordy = any(len(str(value)) > 6 for value in across.values)
    labels = [label(str(value)) for value in across.values]
    axes.set_xticks(range(len(labels)), labels, rotation=90 if wordy else 0, fontsize=8)
    axes.set_yticks(range(len(down.values)), [label(str(value)) for value in down.values], fontsize=8)
    axes.set(xlabel=across.key, ylabel=down.key)
    axes.grid(False)
    for (row, column), rate in np.ndenumerate(rates) if len(across.values) <= 16 else ():
        ink = "black" if rate > 0.5 else "white"
        axes.text(column, row, str(Percent(float(rate), 0)), ha="center", va="center", fontsize=9, color=ink)
