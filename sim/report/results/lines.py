"""The words and tables of each side's lines of play, and of what the players learned."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.engine.state.codes import Side
from sim.report.formats.document import Block, Cell, Heading, Note, Paragraph, Percent, Table, bullets
from sim.report.formats.shares import Shares
from sim.report.language import _, grouped, ngettext
from sim.report.words import deeds
from sim.report.words.rules import as_sentence
from sim.scenario.load import LoadedScenario
from sim.study.energy import WINNERS
from sim.study.story.branching import FEWEST_GAMES
from sim.study.story.contrasts import Habit
from sim.study.story.lines import Line
from sim.study.story.telling import Story

LINE_COLUMNS = ["side", "wins", "share", "game", "title", "account"]


class Told(NamedTuple):
    """A line, with its number from 1 and its share of its side's wins."""

    side: int
    number: int
    share: Percent
    line: Line

    @property
    def name(self) -> str:
        return f"routes-{WINNERS[self.side]}-{self.number}"


def told_lines(story: Story, side: int) -> list[Told]:
    lines = story.sides[side].lines
    return [Told(side, at + 1, share, lines[at]) for at, share in enumerate(_shares(story, side)[:-1])]


def _shares(story: Story, side: int) -> list[Percent]:
    """The last is that of the wins in no line."""
    ways = story.sides[side]
    counts = [line.games for line in ways.lines]
    return Shares(ways.wins or 1, 0).split([*counts, ways.wins - sum(counts)])


def side_heading(side: int) -> str:
    return (_("How the heroes win"), _("How the Overlord wins"))[side]


def line_heading(scenario: LoadedScenario, told: Told) -> str:
    texts = _("In {share} of their wins, {marks}"), _("In {share} of his wins, {marks}")
    if not told.line.marks:
        return _("All these wins together")
    return texts[told.side].format(share=told.share, marks=deeds.title(scenario, told.line))


def sample_note(story: Story, side: int) -> Note:
    wins = story.sides[side].wins
    text = ngettext(
        "Counted from {wins} win in the first {games} games.",
        "Counted from {wins} wins in the first {games} games.",
        wins,
    )
    said = [text.format(wins=grouped(wins), games=grouped(story.games))]
    if not wins:
        return Note(_("There is no such win in the first {games} games.").format(games=grouped(story.games)))
    if wins < FEWEST_GAMES:
        said.append(_("That is too few to call this a line of play."))
    if (others := _shares(story, side)[-1]).value:
        said.append(_("The other {share} follow none of these lines.").format(share=others))
    return Note(" ".join(said))


def key_note() -> Note:
    return Note(
        _(
            "A line's title is true of all its games. Each step is taken in two thirds of them or more, and its share "
            "is given if it is under 90%. Rounds are medians, for the first time that a step is taken."
        )
    )


def lines_section(scenario: LoadedScenario, story: Story) -> Iterator[Block]:
    for side in (Side.HEROES, Side.OVERLORD):
        yield Heading(side_heading(side), 2)
        yield from bullets(
            f"{line_heading(scenario, told)}. {deeds.account(scenario, told.line)} "
            + _("See game {game}.").format(game=told.line.game)
            for told in told_lines(story, side)
        )
        yield sample_note(story, side)
    yield key_note()


def main_line(scenario: LoadedScenario, story: Story, side: int) -> list[str]:
    if story.sides[side].wins < FEWEST_GAMES:
        return []
    told = told_lines(story, side)[0]
    texts = (
        _("The heroes' main line ({share} of their wins) usually goes like this: {steps}."),
        _("The Overlord's main line ({share} of his wins) usually goes like this: {steps}."),
    )
    return [texts[side].format(share=told.share, steps=deeds.gist(scenario, told.line))]


def line_rows(scenario: LoadedScenario, story: Story) -> list[dict[str, Any]]:
    rows = [
        (WINNERS[side], line.games, share.value, line.game, deeds.title(scenario, line), deeds.account(scenario, line))
        for each in (Side.HEROES, Side.OVERLORD)
        for side, _number, share, line in told_lines(story, each)
    ]
    return [dict(zip(LINE_COLUMNS, row, strict=True)) for row in rows]


def habit_sentence(scenario: LoadedScenario, habit: Habit) -> str:
    return _("With trained players, {deed} in {trained} of games; with seasoned, in {seasoned}.").format(
        deed=deeds.clause(scenario, habit.deed),
        trained=Percent(habit.trained / habit.games, 0),
        seasoned=Percent(habit.seasoned / habit.games, 0),
    )


def habits_section(scenario: LoadedScenario, story: Story) -> Iterator[Block]:
    yield Heading(_("What the trained players found"), 2)
    titles = _("The heroes, against the trained Overlord"), _("The Overlord, against the trained heroes")
    alike = (
        _("No deed of the trained heroes clearly sets them apart from seasoned."),
        _("No deed of the trained Overlord clearly sets him apart from seasoned."),
    )
    for ways, title, same in zip(story.sides, titles, alike, strict=True):
        rows: list[list[Cell]] = [
            [
                as_sentence(deeds.clause(scenario, habit.deed)),
                *(Percent(count / habit.games, 0) for count in (habit.trained, habit.seasoned)),
            ]
            for habit in ways.habits
        ]
        yield Table([_("share of games in which"), "trained", "seasoned"], rows, title) if rows else Paragraph(same)
    yield Note(
        _(
            "These are the largest clear differences in what a side does, in the same games against the same "
            "opponent. They need not be why it wins more, and finer play, such as how it spends gems, does not show."
        )
    )
