"""The panel that asks: the dice on the table, the question, and its answers with their odds."""

from __future__ import annotations

from dataclasses import asdict
from math import isclose
from typing import Any

import htpy as h
from htpy import Node

from sim.api.playing.menus import Control, Menu, Row
from sim.api.playing.scenes import Scene, gems_text, piece_notes
from sim.app.commands.playing import focus_on, make, point, show_step
from sim.app.commands.registry import do
from sim.app.jobs.lane import Job
from sim.app.pages.parts import button, dice, die_name, icon, icon_button, percent
from sim.app.pages.play.table import look_of
from sim.app.pages.play.waiting import under_way
from sim.app.pages.tokens import badge
from sim.app.visit import Visit
from sim.report.formats.document import Number
from sim.report.language import _

_SYMBOLS = {
    **{"move": "boot", "wreck": "door", "leap": "up", "flee": "exit", "melee": "sword", "ranged": "bow", "web": "bow"},
    **{"pick_up": "hand", "give": "hand", "drop": "download", "throw": "upload", "open": "chest", "use": "scroll"},
    **{"aggressive": "sword", "cautious": "shield", "command": "banner", "hide": "eye", "counterattack": "sword"},
}


def panel(visit: Visit, scene: Scene, job: Job | None) -> Node:
    menu = None if job else scene.menu
    body = under_way(visit, job, _("The computer is thinking…")) if job else _asking(scene, menu) if menu else None
    return h.section(".deciding", aria_live="polite")[
        _status(visit, scene) if not menu and not job else None,
        _tray(scene, menu),
        body,
        _card(scene, visit.view.look.focus.target),
        h.p(".remark.warning")[icon("warning"), h.span[scene.frozen]] if scene.frozen else None,
    ]


def _status(visit: Visit, scene: Scene) -> Node:
    outcome = scene.heading.outcome
    if outcome and scene.is_latest:
        title = {"heroes": _("The heroes win"), "overlord": _("The Overlord wins"), None: _("Nobody wins")}
        return h.div(class_=["outcome", outcome.winner])[
            icon("laurel"), h.h2[title[outcome.winner]], h.p[str(outcome.ending)]
        ]
    lines = [line for line in scene.frame.lines if line.level == "action"] or scene.frame.lines
    text = _("Skip to my turn") if visit.view.look.is_running else _("Back to the game")
    return [
        h.p(".happening")[str(lines[0].text) if lines else None],
        None if outcome or scene.is_latest else button(text, do(show_step, None), symbol="last", data_once=True),
    ]


def _tray(scene: Scene, menu: Menu | None) -> Node:
    """The last roll's dice can be clicked, while they can be rerolled."""
    frame, drawn = scene.frame, list[Node]()
    for number, roll in enumerate(frame.rolls):
        faces: list[Node] = []
        for at, (color, face, was_rerolled) in enumerate(roll.dice):
            name = f"{die_name(color)}: {face}"
            die = h.span(class_=["die", color, {"rerolled": was_rerolled}], role="img", aria_label=name)[str(face)]
            control = menu.on_table.get(("die", at)) if menu and number == len(frame.rolls) - 1 else None
            if control:
                price = h.small[_price(control.gems) or _("free")]
                die = h.button(
                    ".reroll", type="button", data_do=do(point, ("die", at)), aria_label=control.label, data_once=True
                )[die, price]
            faces.append(die)
        total = h.b(".total")[f"= {sum(face for _color, face, _again in roll.dice)}"]
        drawn.append(
            h.div(".thrown", data_key=f"{roll.caption}{len(roll.dice)}")[
                h.small[str(roll.caption)], h.div[faces, total]
            ]
        )
    wounds = [
        h.li[str(scene.cast.figures[piece].name), h.b[f"\u2212{damage}" if damage else _("unhurt")]]
        for piece, damage in frame.wounds
    ]
    return h.div(".dice-tray")[drawn, h.ul(".wounds")[wounds] if wounds else None] if drawn else None


def _asking(scene: Scene, menu: Menu) -> Node:
    rows = [row for row in menu.rows if row.controls[0].kind != "reroll"]  # the dice themselves are their controls
    passing = menu.passing and menu.back is None and _control(scene, menu.passing, "pass", aria_keyshortcuts="P")
    return h.div(".asking")[
        _subject(scene, menu),
        h.p(".remark.warning", role="alert")[icon("warning"), h.span[menu.refusal]] if menu.refusal else None,
        h.p(".faint")[menu.about] if menu.about else None,
        [_row(scene, row) for row in rows],
        _legend(rows),
        passing or None,
    ]


def _subject(scene: Scene, menu: Menu) -> Node:
    if menu.back is not None:
        back = icon_button("back", _("Back"), do(focus_on, asdict(menu.back)))
        return h.header(".panel-head")[back, h.h2[menu.title]]
    models = [
        button(
            badge(look_of(scene.cast.figures[at])),
            do(focus_on, {"model": at}),
            "plain model",
            **_naming(scene, at, menu),
        )
        for at in menu.models
    ]
    advice = None
    if menu.model is not None:
        advice = _("Click a lit area to move there, or a ringed piece to act on it.") if menu.on_table else None
    elif ("die", 0) in menu.on_table or any(kind == "die" for kind, _at in menu.on_table):
        advice = _("Click a die to reroll it.")
    name = None if menu.model is None else h.b[str(scene.cast.figures[menu.model].name)]
    return [
        h.h2(".question")[menu.question.text],
        h.p(".faint")[" ".join(filter(None, (menu.question.detail, advice)))],
        h.div(".row.models")[models, name] if models else None,
    ]


def _naming(scene: Scene, model: int, menu: Menu) -> dict[str, Any]:
    name = str(scene.cast.figures[model].name)
    return {"aria_label": name, "title": name, "aria_pressed": "true" if model == menu.model else "false"}


def _row(scene: Scene, row: Row) -> Node:
    if not row.is_scale:
        return h.div(".answers")[
            h.h3[row.title] if row.title else None, [_control(scene, each) for each in row.controls]
        ]
    cells = []
    for control in row.controls:
        odds = control.odds
        label = ", ".join(filter(None, (control.label, row.title, gems_text(control.gems), str(odds or ""))))
        face = [
            _price(control.gems) or "0",
            h.strong[percent(odds.chance)] if odds else None,
            h.small[str(Number(odds.damage or 0, 1))] if odds and _tells_damage(row) else None,
        ]
        style = f"--chance: {odds.chance:.0%}" if odds else None
        cells.append(button(face, _order(scene, control), aria_label=label, title=label, style=style, data_once=True))
    first = row.controls[0]
    return h.div(".scale")[h.h3[row.title or first.label, dice(first.odds.dice) if first.odds else None], h.div[cells]]


def _tells_damage(row: Row) -> bool:
    """Not where one point is all that is at stake, as the chance then says it."""
    known = [(odds.damage, odds.chance) for each in row.controls if (odds := each.odds) and odds.damage]
    return not all(isclose(damage, chance) or isclose(damage, 1 - chance) for damage, chance in known)


def _legend(rows: list[Row]) -> Node:
    odds = next((each.odds for row in rows for each in row.controls if row.is_scale and each.odds), None)
    damage = _("Under it, the mean damage.") if any(row.is_scale and _tells_damage(row) for row in rows) else None
    legends = {
        "kill": _("For each number of gems: the chance to kill, if there is no Guard."),
        "unhurt": _("For each number of gems: the chance to be unhurt."),
        "success": _("For each number of gems: the chance to succeed."),
    }
    return h.p(".faint")[legends[odds.aim], " ", damage] if odds else None


def _control(scene: Scene, control: Control, kind: str = "", **more: Any) -> Node:
    note = str(control.odds) if control.odds else control.note
    area = list(scene.cast.areas)[control.target[1]] if control.target and control.target[0] == "area" else None
    face = [h.span[control.label, h.small[note] if note else None], _price(control.gems)]
    kinds = " ".join(filter(None, ("answer", kind or control.kind, "leads" * (not control.moves))))
    symbol = "" if control.target and control.kind == "move" else _SYMBOLS.get(control.kind, "")
    return button(face, _order(scene, control), kinds, symbol, data_mark=area, data_once=True, **more)


def _order(scene: Scene, control: Control) -> str:
    return do(make, scene.ticket, scene.step, control.moves) if control.moves else do(focus_on, asdict(control.focus))


def _price(gems: int) -> Node:
    return h.span(".cost", role="img", aria_label=gems_text(gems))[str(gems), icon("gem")] if gems else None


def _card(scene: Scene, target: tuple[str, int] | None) -> Node:
    """Of the piece that was clicked."""
    if target is None or target[0] != "piece" or target[1] not in scene.frame.stands:
        return None
    figure = scene.cast.figures[target[1]]
    return h.div(".inspected")[
        h.header[badge(look_of(figure)), h.b[str(figure.name)]],
        h.p[", ".join(piece_notes(scene.cast, scene.frame, target[1]))],
        [h.p(".faint")[str(each)] for each in figure.about],
    ]
