"""The sections of an assessment's report that say how each side wins. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Iterator

from sim.batches.retracing import retrace
from sim.engine.state.codes import Side
from sim.report.charts.story import story_charts
from sim.report.formats.document import Heading, Note, Paragraph
from sim.report.language import _
from sim.report.pages.page import Inset, Part, Picture
from sim.report.replay.page import replay_page
from sim.report.results import chances, lines
from sim.report.results.flags import flags_section
from sim.report.results.run_tables import RunTables
from sim.report.words.deeds import account
from sim.scenario.load import LoadedScenario
from sim.study.saved import Setup
from sim.study.story.lines import Line
from sim.study.story.telling import Story


def story_sections(setup: Setup, story: Story, tables: RunTables) -> Iterator[Part]:
    scenario = tables.scenario
    drawers = story_charts(setup, scenario, story)
    for side in (Side.HEROES, Side.OVERLORD):
        yield Heading(lines.side_heading(side), 2)
        yield lines.sample_note(story, side)
        for told in lines.told_lines(story, side):
            yield Heading(lines.line_heading(scenario, told), 3)
            yield Paragraph(account(scenario, told.line))
            yield Picture(told.name, drawers[told.name](), titled=False)
            yield _replay(setup, scenario, side, told.line)
        yield from [lines.key_note()] * bool(story.sides[side].lines)
    yield from flags_section(story, tables)
    yield Heading(chances.chances_heading(), 2)
    yield from chances.findings(story)
    yield from [Picture("chances", drawers["chances"]())] if "chances" in drawers else []
    yield chances.check_note(story.check)
    yield from [Picture("calibration", drawers["calibration"](), folded=True)] if "calibration" in drawers else []
    yield from chances.figures(story)
    yield from lines.habits_section(scenario, story)


def _replay(setup: Setup, scenario: LoadedScenario, side: int, line: Line) -> Part:
    *_earlier, last = retrace(scenario, setup.seed, line.game, line.moves)
    if not last.game.over or last.game.winner != side:
        return Note(_("Game {game} cannot be shown: its moves do not fit this version's rules.").format(game=line.game))
    moments = retrace(scenario, setup.seed, line.game, line.moves)
    page = replay_page(setup, scenario, line.game, moments, curve=line.curve)
    return Inset(_("Step through game {game} on the board").format(game=line.game), page)
