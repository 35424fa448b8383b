"""The words and tables of an assessment."""

from __future__ import annotations

from collections.abc import Iterator

from sim.batches.policies import TRAINED
from sim.engine.state.codes import Side
from sim.report.formats.document import Block, Cell, Details, Heading, Note, Paragraph, Percent, Table, bullets
from sim.report.language import _, grouped
from sim.report.results import run
from sim.report.results import standings as cells
from sim.report.results.chances import chances_section
from sim.report.results.edit import edit_blocks
from sim.report.results.flags import flags_section
from sim.report.results.highlights import highlights
from sim.report.results.lines import habits_section, lines_section
from sim.report.results.run_tables import RunTables
from sim.report.results.training import curve_note, curve_table, seat_name
from sim.report.words import provenance
from sim.report.words.winnable import win_sentence
from sim.study.assess import AssessFindings
from sim.study.ladder import EVEN
from sim.study.saved import Setup
from sim.study.story.telling import Story
from sim.study.variants import Score
from sim.training.budget import Effort


def assess_summary(setup: Setup, findings: AssessFindings, tables: RunTables) -> list[Block]:
    """One screen, for a terminal."""
    more = _(
        "For each side's lines of play, with routes and replays, and all the other figures, add --out FOLDER. "
        "For a longer text, add --format markdown."
    )
    return [*_first_screen(setup, findings, tables), Paragraph(more), *closing(setup, findings)]


def _first_screen(setup: Setup, findings: AssessFindings, tables: RunTables) -> list[Block]:
    return [
        *provenance.opening(setup),
        Paragraph(verdict(findings, tables)),
        *bullets(highlights(findings, tables)),
        provenance.players(setup),
        *edit_blocks(findings.edit),
        levels_table(findings, tables),
    ]


def _story(story: Story, tables: RunTables) -> Iterator[Block]:
    yield from lines_section(tables.scenario, story)
    yield from flags_section(story, tables)
    yield from chances_section(story)
    yield from habits_section(tables.scenario, story)


def assess_document(setup: Setup, findings: AssessFindings, tables: RunTables) -> list[Block]:
    return [
        *_first_screen(setup, findings, tables),
        *trials(findings),
        *(_story(findings.story, tables) if findings.story else ()),
        *[Heading(_("Can each side win?"), 2)] * bool(findings.wins),
        *bullets(win_sentence(tables.scenario, side, win) for side, win in findings.wins.items()),
        Heading(_("The trained players' games"), 2),
        *run.findings(tables),
        Details([curve_table(findings.curve), Note(curve_note())], _("How they learned")),
        *closing(setup, findings),
    ]


def verdict(findings: AssessFindings, tables: RunTables) -> str:
    """An unsettled one says so first, and what to do."""
    doubts, (low, high) = findings.doubts(), findings.bracket
    figures = _("Trained heroes win {rate} of {games} games against a trained Overlord.").format(
        rate=Percent(findings.rate, 1), games=grouped(findings.games)
    )
    if doubts == ["stopped"]:
        return " ".join([_("Not settled: the assessment was stopped. The same command goes on."), figures])
    span = _("With good play on both sides, expect {low} to {high}.").format(low=Percent(low, 0), high=Percent(high, 0))
    if str(Percent(low, 0)) == str(Percent(high, 0)):
        span = _("Neither challenger moved that figure.")
    if not doubts:
        return " ".join([judgement(findings, tables), figures, span, _("This verdict is settled.")])
    return " ".join(
        [_("Not settled."), *reasons(findings), _advice(findings), figures, span, judgement(findings, tables)]
    )


def judgement(findings: AssessFindings, tables: RunTables) -> str:
    """It is firm only if the whole bracket agrees, with the chance of the dice."""
    if tables.wins(Side.NEITHER) > run.MANY_UNFINISHED * tables.games and findings.rate <= EVEN[1]:
        return _("Too many games had no winner to say whether the scenario is even.")
    rates = [*findings.bracket, *findings.seed_rates, *own_score(tables).interval]
    if min(rates) > EVEN[1]:
        return _("The scenario favours the heroes.")
    if max(rates) < EVEN[0]:
        return _("The scenario favours the Overlord.")
    if min(rates) >= EVEN[0] and max(rates) <= EVEN[1]:
        return _("The scenario is even.")
    low, high = findings.bracket
    if len(findings.challengers) > 1 and low < EVEN[0] and high > EVEN[1]:
        return _("The scenario may favour either side.")
    if EVEN[0] <= findings.rate <= EVEN[1]:
        return _("The scenario seems to be even.")
    heroes = findings.rate > EVEN[1]
    return _("The scenario seems to favour the heroes.") if heroes else _("The scenario seems to favour the Overlord.")


def reasons(findings: AssessFindings) -> list[str]:
    texts = {
        "bracket": _("A challenger found much better play than the trained players had."),
        "seeds": _("Training from other seeds gave other rates: {rates}.").format(
            rates="; ".join(str(Percent(rate, 0)) for rate in findings.seed_rates)
        ),
        "weak_challenger": _("A challenger learned too little to be a fair test."),
        "weak_player": _("A trained side still plays worse than seasoned."),
    }
    return [texts[doubt] for doubt in findings.doubts()]


def _advice(findings: AssessFindings) -> str:
    if findings.effort == Effort.THOROUGH:
        text = _("Trust the range and not the single figure, or train longer with --training-games {games}.")
        return text.format(games=3 * findings.training_games)
    more = Effort.NORMAL if findings.effort == Effort.QUICK else Effort.THOROUGH
    return _("Run it again with --effort {effort}.").format(effort=more.value)


def own_score(tables: RunTables) -> Score:
    return Score(tables.games, tables.wins(Side.HEROES), tables.wins(Side.NEITHER))


def levels(findings: AssessFindings, tables: RunTables) -> dict[str, Score]:
    return findings.levels | {TRAINED: own_score(tables)}


def tests(findings: AssessFindings) -> dict[str, Score]:
    names = {"heroes": _("challenger heroes, trained Overlord"), "overlord": _("trained heroes, challenger Overlord")}
    seed = _("both trained, from another seed ({number})")
    return (
        {names[side]: score for side, score in findings.challengers.items()}
        | {seed.format(number=number): score for number, score in enumerate(findings.other_seeds, 2)}
        | {seat_name(side, True): score for side, score in findings.against_seasoned.items()}
    )


def _table(first: str, scores: dict[str, Score], title: str) -> Table:
    rows: list[list[Cell]] = [[name, score.games, *cells.score_cells(score)] for name, score in scores.items()]
    return Table([first, _("games"), *cells.score_columns()], rows, title)


def levels_table(findings: AssessFindings, tables: RunTables) -> Table:
    return _table(_("both sides"), levels(findings, tables), _("By the players' skill"))


def trials(findings: AssessFindings) -> list[Table]:
    return [_table(_("players"), tests(findings), _("The trained players put to the test"))] * bool(tests(findings))


def closing(setup: Setup, findings: AssessFindings) -> list[Block]:
    text = _(
        "The players trained for {games} games. A challenger is a new player, trained as long to beat one of them. "
        "The range is what the challengers could find: people may find more."
    )
    heading, *notes = provenance.closing(setup)
    return [heading, Note(text.format(games=grouped(findings.curve[-1].games))), *notes]
