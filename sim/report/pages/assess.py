"""The report of an assessment: a first screen, and all the rest folded away. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Iterator

from sim.batches.retracing import retrace
from sim.engine.state.codes import Side
from sim.report.charts.training import learning_chart, verdict_chart
from sim.report.formats.document import Details, Heading, Note, Paragraph, bullets
from sim.report.language import _
from sim.report.pages.page import Fold, Inset, Part, Picture, Range
from sim.report.pages.run import run_sections
from sim.report.pages.story import story_sections
from sim.report.replay.page import replay_page
from sim.report.results import assess
from sim.report.results.edit import edit_blocks
from sim.report.results.highlights import highlights
from sim.report.results.run_tables import RunTables
from sim.report.words import provenance
from sim.report.words.winnable import win_sentence
from sim.study.assess import AssessFindings
from sim.study.saved import Setup


def assess_page(setup: Setup, findings: AssessFindings, tables: RunTables) -> list[Part]:
    story = findings.story
    rest: list[Part] = [
        *(story_sections(setup, story, tables) if story else ()),
        Heading(_("How far to trust it"), 2),
        Picture("verdict", verdict_chart(setup, findings, tables)),
        Details([assess.levels_table(findings, tables), *assess.trials(findings)], _("The figures")),
        Picture("learning", learning_chart(setup, findings.curve)),
        *[Heading(_("Can each side win?"), 2)] * bool(findings.wins),
        *_wins(setup, findings, tables),
        *run_sections(setup, tables, None if story else findings.moves),
        *assess.closing(setup, findings),
    ]
    low, high = findings.bracket
    return [
        *provenance.opening(setup),
        Paragraph(assess.verdict(findings, tables)),
        *[Range(low, findings.rate, high)] * (findings.doubts() != ["stopped"]),
        *bullets(highlights(findings, tables)),
        *(Heading(each.text, 3) if isinstance(each, Heading) else each for each in edit_blocks(findings.edit)),
        provenance.players(setup),
        *map(Note, provenance.estimates(setup)),
        *(Fold(part.text) if isinstance(part, Heading) and part.level == 2 else part for part in rest),
    ]


def _wins(setup: Setup, findings: AssessFindings, tables: RunTables) -> Iterator[Part]:
    """A side that won some of the games has one to watch elsewhere."""
    scenario = tables.scenario
    for side, (key, win) in enumerate(findings.wins.items()):
        yield Paragraph(win_sentence(scenario, key, win))
        if win.found and not (findings.story.sides[side].wins if findings.story else tables.wins(Side(side))):
            page = replay_page(setup, scenario, win.game, retrace(scenario, setup.seed, win.game, win.moves))
            yield Inset(_("Step through that win on the board"), page)
