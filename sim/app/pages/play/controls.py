"""Around a game's table: the bar above it, the log, and the buttons that step through the game."""

from __future__ import annotations

from itertools import groupby

import htpy as h
from htpy import Node

from sim.api.playing.scenes import Scene, Told, when
from sim.app.commands.looking import show_dialog
from sim.app.commands.playing import delegate, set_pace, show_step, take_back
from sim.app.commands.registry import do
from sim.app.commands.sitting import open_game
from sim.app.pages.parts import check, dropdown, icon, icon_button, quoted, remembered
from sim.app.pages.play.naming import chore_names, pairing
from sim.app.visit import Visit
from sim.report.language import _


def bar(visit: Visit, scene: Scene) -> Node:
    file = h.a(".button", href=f"/games/{quoted(visit.view.game)}", download=True)[
        icon("download"), _("The game's file")
    ]
    resign = icon_button("banner", _("Resign"), do(show_dialog, "resign"), disabled=bool(scene.frozen))
    return h.div(".board-bar")[
        icon_button("back", _("All games"), do(open_game, "")),
        h.b(class_=["when", scene.frame.side])[when(scene.cast, scene.frame)],
        [h.span(".tag")[str(each)] for each in scene.frame.counters],
        h.span(".board-name")[pairing(scene.heading)],
        file if scene.heading.outcome else resign,
    ]


def log(scene: Scene) -> Node:
    """It is laid out from the bottom, so that the latest step is always in view."""
    steps = [
        _step(step, tuple(line for _at, line in lines), step == scene.step)
        for step, lines in groupby(scene.log, lambda each: each[0])
    ]
    return h.div(".log", tabindex="0", role="group", aria_label=_("What has happened"))[h.ol[steps]]


@remembered
def _step(step: int, lines: tuple[Told, ...], is_shown: bool) -> Node:
    return h.li(data_key=f"step-{step}", data_do=do(show_step, step), aria_current="step" if is_shown else None)[
        [h.p(class_=line.level)[str(line.text)] for line in lines]
    ]


def footer(visit: Visit, scene: Scene) -> Node:
    step, is_running, heading = scene.step, visit.view.look.is_running, scene.heading
    paces = dict(enumerate((_("Slow"), _("Steady"), _("Brisk"), _("Fast"), _("At once"))))
    run = (
        icon_button("pause", _("Pause"), do(show_step, step))
        if is_running
        else icon_button(
            "play",
            _("Play"),
            do(show_step, 0 if scene.is_latest else step + 1, True),
            disabled=scene.is_latest and not heading.outcome,
        )
    )
    moves = [
        icon_button("first", _("To the start"), do(show_step, 0), disabled=not step, aria_keyshortcuts="Home"),
        icon_button(
            "back", _("Previous step"), do(show_step, step - 1), disabled=not step, aria_keyshortcuts="ArrowLeft"
        ),
        run,
        icon_button(
            "forward", _("Next step"), do(show_step, step + 1), disabled=scene.is_latest, aria_keyshortcuts="ArrowRight"
        ),
        icon_button("last", _("To the end"), do(show_step, None), disabled=scene.is_latest, aria_keyshortcuts="End"),
    ]
    undo = icon_button(
        "undo", _("Take back my last move"), do(take_back), disabled=not scene.can_undo, aria_keyshortcuts="Control+Z"
    )
    chores = [
        check(name, chore in heading.delegated, do(delegate, step, sorted({chore} ^ set(heading.delegated))))
        for chore, name in chore_names().items()
    ]
    return h.footer[
        h.div(".row.steps-bar")[undo, h.span[moves], dropdown(_("Pace"), paces, visit.settings.pace, do(set_pace))],
        None
        if heading.outcome or scene.frozen
        else h.div(".row.chores")[h.span(".faint")[_("Leave to the computer:")], chores],
    ]
