"""A run's typical win and typical loss, for its report. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from sim.batches.playthrough import Moment, Occurrence
from sim.batches.retracing import retrace
from sim.engine.state.codes import Place, Role, Side
from sim.engine.state.events import Happening
from sim.report.formats.document import Cell, Heading, Note, Paragraph, Table
from sim.report.language import _
from sim.report.pages.page import Inset, Part
from sim.report.replay.page import replay_page
from sim.report.results.run_tables import RunTables
from sim.report.words.naming import ending_name
from sim.report.words.narration import Narrator
from sim.scenario.load import LoadedScenario
from sim.study.saved import Setup


def typical_games(setup: Setup, tables: RunTables, moves: Mapping[int, Sequence[int]]) -> Iterator[Part]:
    scenario, titles = tables.scenario, (_("A typical win for the heroes"), _("A typical win for the Overlord"))
    for side in (Side.HEROES, Side.OVERLORD):
        if (game := tables.typical(side)) is None:
            continue
        yield Heading(titles[side], 3)
        told, narrator = [], Narrator(scenario)
        for moment in retrace(scenario, setup.seed, game, moves.get(game, ())):
            for event in filter(lambda event: _turns_the_game(scenario, event), moment.events):
                told.append((moment.game.round, narrator.tell(Moment(None, [event], moment.game))[0].text))
        end = moment.game
        if not end.over or tables.totals["examples"][side, end.ending, end.round] != game + 1:
            yield Note(_("Game {game} cannot be shown: its moves do not fit this version's rules.").format(game=game))
            continue
        text = _("Game {game} ends in round {round}: {ending}.")
        yield Paragraph(text.format(game=game, round=end.round, ending=ending_name(scenario.names, end.ending)))
        rows: list[list[Cell]] = [
            [str(played), " ".join(line for _round, line in lines)]
            for played, lines in groupby(told, lambda each: each[0])
        ]
        if rows:
            yield Table([_("round"), _("turning points")], rows)
        page = replay_page(setup, scenario, game, retrace(scenario, setup.seed, game, moves[game]))
        yield Inset(_("Step through game {game} on the board").format(game=game), page)
    if tables.wins(Side.NEITHER) < tables.games:
        yield Note(
            _("A typical game is the first that a side won in its commonest way, in the median round of that way.")
        )


def _turns_the_game(scenario: LoadedScenario, event: Occurrence) -> bool:
    """A hero or a leader dies, a secret is found, or a hero leaves the board."""
    pieces = scenario.record.pieces
    if event.kind == Happening.DIES:
        return pieces[event.target].role in (Role.HERO, Role.LEADER)
    if event.kind == Happening.PLACED:
        return event.item == Place.FLED and pieces[event.actor].role == Role.HERO
    return event.kind == Happening.SEARCHES and event.amount == 1
