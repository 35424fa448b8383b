"""The charts of how each side wins. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from sim.engine.state.codes import Side
from sim.jit.bits import NONE
from sim.report.charts.boards.routes import routes_picture
from sim.report.charts.plots import WIDTH, by_round, frame, in_percent
from sim.report.charts.style import HEROES, NEUTRAL, OVERLORD, Chart, chart
from sim.report.formats.document import Percent
from sim.report.language import _
from sim.report.results import chances
from sim.report.results.lines import Told, line_heading, side_heading, told_lines
from sim.report.words.deeds import clause
from sim.report.words.rules import as_sentence
from sim.scenario.load import LoadedScenario
from sim.study.saved import Setup
from sim.study.story.calibration import Check
from sim.study.story.lines import TRODDEN
from sim.study.story.suspense import Suspense
from sim.study.story.telling import Story


def story_charts(setup: Setup, scenario: LoadedScenario, story: Story) -> dict[str, Callable[[], Chart]]:
    """Those that there is anything to show in, by the names of their files."""
    drawers: dict[str, Callable[[], Chart]] = {
        told.name: partial(_routes, setup, scenario, told)
        for side in (Side.HEROES, Side.OVERLORD)
        for told in told_lines(story, side)
    }
    if story.suspense:
        drawers["chances"] = partial(_chances, setup, story.suspense)
    if story.check.bands:
        drawers["calibration"] = partial(_calibration, setup, story.check)
    return drawers


def _routes(setup: Setup, scenario: LoadedScenario, told: Told) -> Chart:
    pinned = [step for step in told.line.steps if step.area != NONE]
    figure = routes_picture(scenario, told.line, pinned)
    figure.drop_halos()
    key = _("An arrow is a move made in {share} of these games or more: the thicker, the more.")
    pins = [f"({number}) {as_sentence(clause(scenario, step.deed))}" for number, step in enumerate(pinned, 1)]
    subject = f"{side_heading(told.side)}. {line_heading(scenario, told)}."
    frame(figure, setup, [key.format(share=Percent(TRODDEN, 0)), *pins], subject)
    return figure


def _chances(setup: Setup, suspense: Suspense) -> Chart:
    names = _("the heroes won"), _("the Overlord won")
    with chart(WIDTH, 5.6) as figure:
        above, below = figure.subplots(2, sharex=True, height_ratios=(3, 1.3))
        for side, colour in enumerate((HEROES, OVERLORD)):
            points = [each for each in suspense.outlooks if each.winner == side]
            rounds = [each.round for each in points]
            above.plot(rounds, [each.mean for each in points], label=names[side], clip_on=False)
            above.fill_between(
                rounds, [each.p25 for each in points], [each.p75 for each in points], color=colour, alpha=0.13, lw=0
            )
        above.set(ylabel=_("the heroes' chance"), ylim=(0, 1))
        total = sum(suspense.decided)
        below.bar(range(len(suspense.decided)), [games / total for games in suspense.decided], color=NEUTRAL)
        below.set_ylabel(_("games decided"))
        below.grid(False, axis="x")
        for axes in (above, below):
            in_percent(axes.yaxis)
        below.locator_params(axis="y", nbins=3)
        by_round(below)
        figure.key_from(above)
        key = _("Round 0 is the set-up. A finished game stays at 0% or 100%.")
        bands = _("Lines are means; bands hold the middle half of the games.")
        frame(figure, setup, [bands, key], _("The heroes' chance of winning as each round ends"))
    return figure


def _calibration(setup: Setup, check: Check) -> Chart:
    with chart(WIDTH, 4.6) as figure:
        axes = figure.subplots()
        axes.plot((0, 1), (0, 1), color=NEUTRAL, linewidth=1, marker="")
        for band in check.bands:
            colour = OVERLORD if band.is_off else HEROES
            axes.vlines(band.forecast, *band.interval, color=colour, linewidth=2)
            axes.plot(band.forecast, band.won, color=colour, marker="o", markersize=6, clip_on=False)
        axes.set(xlabel=_("chance given"), ylabel=_("heroes win"), xlim=(0, 1), ylim=(0, 1))
        in_percent(axes.xaxis)
        in_percent(axes.yaxis)
        key = _("True chances lie on the diagonal. The bars all hold together, 95 times in 100.")
        frame(figure, setup, [chances.check_note(check).text, key], _("The chances against real endings"))
    return figure
