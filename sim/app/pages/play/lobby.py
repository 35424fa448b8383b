"""Before a game: choosing a side and a level, the record, and the games so far."""

from __future__ import annotations

from urllib.parse import urlencode

import htpy as h
from htpy import Node

from sim.app.commands.looking import choose, show_dialog
from sim.app.commands.registry import do
from sim.app.commands.sitting import begin, discard_game, open_game, strike_table_game
from sim.app.pages import parts
from sim.app.pages.parts import button, check, icon, icon_button, quoted, upload
from sim.app.pages.play import record
from sim.app.pages.play.naming import chore_names, level_names, level_notes, pairing, side_names
from sim.app.pages.reports import unplayable
from sim.app.store.games import Listed, TableGame
from sim.app.visit import Visit
from sim.report.language import _


def lobby(visit: Visit) -> Node:
    if not visit.opened.is_playable:
        return unplayable()
    side, level, choices = seating(visit)
    chores = [chore for chore in chore_names() if visit.view.form.get(f"delegate-{chore}")]
    form = h.section(".study-form.stack", aria_label=_("A new game"))[
        h.h2[_("A new game")],
        h.p(".faint")[visit.sketch.description],
        choices,
        h.div(".setting")[
            h.span[_("Leave to the computer:")],
            h.div(".row")[
                [check(name, key in chores, do(choose, f"delegate-{key}")) for key, name in chore_names().items()]
            ],
        ],
        button(_("Start the game"), do(begin, side, level, chores), "primary big", "play", data_once=True),
    ]
    export = f"/record/{quoted(visit.opened.ref)}?{urlencode({'variant': visit.view.variant})}"
    actions = [
        button(_("Enter a game at a real table"), do(show_dialog, "table-game"), symbol="plus"),
        h.a(".button", href=export, download=True)[icon("download"), _("Export the results")],
        upload(_("Open a game's file"), "game", ".json", "upload"),
    ]
    outcome = [h.h2[_("People against the simulation")], record.table(visit), h.div(".row")[actions], _games(visit)]
    return h.div(".document")[h.div(".study.lobby")[form, h.section(".study-outcome")[outcome]]]


def seating(visit: Visit) -> tuple[str, str, Node]:
    """The side and the level that are chosen, and their controls."""
    side = visit.view.text("seat") if visit.view.text("seat") in side_names() else "heroes"
    level = visit.view.text("level") if visit.view.text("level") in level_names() else "trained"
    against = [parts.setting(_("Against"), "level", level_names(), level), h.p(".faint")[level_notes()[level]]]
    sides = h.div(".setting")[h.span[_("You play")], parts.switch(_("You play"), "seat", side_names(), side)]
    return (side, "seasoned", sides) if side == "both" else (side, level, [sides, against])


def _games(visit: Visit) -> Node:
    games, source, rules = visit.desk.games, visit.opened.file, visit.sketch.fingerprint
    rows = [(each.heading.started, _played(each, rules)) for each in games.of(source, rules)]
    rows += [(each.date.isoformat(), _at_table(each, rules)) for each in games.at_tables(source, rules)]
    if not rows:
        return h.p(".faint")[_("No game yet. Each is saved as you play, and waits for you here.")]
    latest = sorted(rows, key=lambda each: each[0], reverse=True)
    return [h.h2[_("Your games")], h.table(".options.games")[h.tbody[[row for _when, row in latest]]]]


def _result(winner: str | None, in_round: int | None) -> str:
    text = {"heroes": _("The heroes win"), "overlord": _("The Overlord wins")}.get(winner or "", _("Nobody wins"))
    return f"{text} \u00b7 {_('Round {round}').format(round=in_round)}" if in_round else text


def _row(date: str, who: Node, tags: dict[str, bool], result: Node, *actions: Node) -> Node:
    marks = [[" ", h.span(".tag")[name]] for name, holds in tags.items() if holds]
    return h.tr[h.td(".faint")[date], h.th(scope="row")[who, marks], h.td[result], h.td[h.div(".row")[actions]]]


def _played(game: Listed, rules: str) -> Node:
    heading, end = game.heading, game.heading.outcome
    tags = {
        _("another version"): heading.rules != rules,
        _("taken over"): heading.is_taken_over,
        _("with hints"): bool(heading.hints),
        _("with undo"): bool(heading.undos),
    }
    return _row(
        heading.started.replace("T", " "),
        pairing(heading),
        tags,
        _result(end.winner, end.round) if end else h.span(".faint")[_("Under way")],
        button(_("Watch") if end else _("Go on"), do(open_game, game.name), "" if end else "primary"),
        icon_button("trash", _("Delete this game"), do(discard_game, game.name)),
    )


def _at_table(game: TableGame, rules: str) -> Node:
    who = [_("At a real table"), h.p(".faint")[game.notes]]
    strike = icon_button("trash", _("Delete this game"), do(strike_table_game, game.model_dump(mode="json")))
    return _row(
        game.date.isoformat(),
        who,
        {_("another version"): game.rules != rules},
        _result(game.winner, game.round),
        strike,
    )
