"""The Play tab's dialogs."""

from __future__ import annotations

import datetime

import htpy as h
from htpy import Node

from sim.app.commands.looking import back
from sim.app.commands.playing import resign
from sim.app.commands.registry import do
from sim.app.commands.sitting import enter_table_game, take_over
from sim.app.pages.parts import button, modal
from sim.app.pages.play.lobby import seating
from sim.app.visit import Visit
from sim.report.language import _


def resign_dialog(_visit: Visit) -> Node:
    text = h.p[_("The game ends as a loss. The secrets are then shown, and the coach can go over it.")]
    buttons = h.div(".row")[button(_("Resign"), do(resign), "primary"), button(_("Go on"), do(back))]
    return modal(_("Resign"), h.div(".stack")[text, buttons])


def take_over_dialog(visit: Visit) -> Node:
    side, level, choices = seating(visit)
    note = h.p(".faint")[_("A new game begins at this point. It is left out of your record.")]
    start = button(_("Start the game"), do(take_over, *visit.view.dialog[1:], side, level), "primary big", "play")
    return modal(_("Play from here"), h.div(".stack")[note, choices, start])


def table_game_dialog(_visit: Visit) -> Node:
    def field(name: str, control: Node) -> Node:
        return h.label(".setting")[h.span[name], control]

    winners = h.select(name="winner")[h.option(value="heroes")[_("Heroes")], h.option(value="overlord")[_("Overlord")]]
    form = h.form(".stack", data_submit=do(enter_table_game))[
        h.div(".row")[
            field(_("Winner"), winners),
            field(_("In round"), h.input(type="number", name="round", min="1", max="99")),
            field(_("Date"), h.input(type="date", name="date", value=datetime.date.today().isoformat(), required=True)),
        ],
        field(_("Who played, and how it went"), h.input(type="text", name="notes", maxlength="500")),
        h.button(".primary.big", type="submit")[_("Add to the record")],
    ]
    return modal(_("Enter a game at a real table"), form)
