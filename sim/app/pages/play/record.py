"""The games that people have played, beside the simulated rate."""

from __future__ import annotations

from collections import defaultdict

import htpy as h
from htpy import Node

from sim.api.playing.scenes import wilson
from sim.app.commands.registry import do
from sim.app.commands.sitting import open_game
from sim.app.pages import figures
from sim.app.pages.parts import button, percent, span
from sim.app.pages.play.naming import pairing
from sim.app.visit import Visit
from sim.report.language import _


def tallies(visit: Visit) -> dict[str, list[bool]]:
    """Whether the heroes won each unaided game of this very version, by who played it."""
    games, source, rules, won = visit.desk.games, visit.opened.file, visit.sketch.fingerprint, defaultdict(list)
    for game in sorted((each.heading for each in games.of(source, rules)), key=lambda each: (each.side, each.opponent)):
        if game.outcome and game.is_unaided and game.rules == rules:
            won[pairing(game)].append(game.outcome.winner == "heroes")
    for each in games.at_tables(source, rules):
        if each.rules == rules:
            won[_("At a real table")].append(each.winner == "heroes")
    return won


def _score(won: list[bool]) -> str:
    return _("{wins} of {games}").format(wins=sum(won), games=len(won))


def in_short(visit: Visit) -> Node:
    """For the column beside the board."""
    lines = [h.li[h.span[who], h.b[_score(won)]] for who, won in tallies(visit).items()]
    if not lines:
        return h.div(".stack.invitation")[button(_("Play it yourself"), do(open_game, ""), symbol="play")]
    return h.section[h.h3[_("The heroes' wins in your games")], h.ul(".endings")[lines]]


def table(visit: Visit) -> Node:
    def row(who: Node, score: str, rate: float, reach: tuple[float, float], kind: str | None = None) -> Node:
        cells = [h.td[h.b[score]], h.td(".bar")[figures.gauge(rate, reach)], h.td(".faint")[span(*reach)]]
        return h.tr(class_=kind)[h.th(scope="row")[who], cells]

    visit.desk.workshop.rough(visit.opened.ref, visit.sketch)
    verdict, rows = visit.desk.results.best(visit.sketch.fingerprint), list[Node]()
    if verdict:
        who = [_("Simulated"), " ", h.span(class_=["tag", verdict.state])[figures.state_name(verdict)]]
        rows.append(row(who, percent(verdict.rate), verdict.rate, verdict.bracket or verdict.interval, "base"))
    rows += [
        row(who, _score(won), sum(won) / len(won), wilson(sum(won), len(won))) for who, won in tallies(visit).items()
    ]
    head = h.thead[h.tr[h.th[_("Who played")], h.th(colspan="2")[_("Heroes win")], h.th[_("What chance allows")]]]
    note = _("Only finished games of this version count, and none with a hint, an undo or a take-over.")
    return [h.table(".options")[head, h.tbody[rows]] if rows else None, h.p(".faint")[note]]
