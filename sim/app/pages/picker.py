"""The choices for one blank. They cover the verdict, so that the form and the board both stay in view."""

from __future__ import annotations

from collections import Counter

import htpy as h
from htpy import Node

from sim.api.editing.cards import dice_of
from sim.api.editing.tables import as_names, fold
from sim.api.editing.vocabulary import offered
from sim.app.commands.fields import change_dice, narrow, picked
from sim.app.commands.looking import back
from sim.app.commands.registry import do
from sim.app.edits.changes import place_name
from sim.app.pages import catalog, parts
from sim.app.pages.dice import tray
from sim.app.pages.parts import button, pressed
from sim.app.view import Pick
from sim.app.visit import Visit
from sim.report.language import _, language


def picker(visit: Visit, pick: Pick) -> Node:
    sketch, typed = visit.sketch, visit.view.text("pick")
    value, hint = sketch.at(*pick.path), None
    if pick.shelf == "dice":
        body: Node = h.div(".scroll")[tray(dice_of(value), lambda die, step: do(change_dice, pick.path, die, step))]
    else:
        choices = (
            _cards(visit, pick, typed) if pick.shelf in ("items", "spells", "skills") else _names(visit, pick, typed)
        )
        nothing = h.p(".faint")[_("Nothing has that name.") if typed else _("There is nothing to choose from yet.")]
        body = [parts.search(_("Find by name"), "pick", typed, data_focus=True), h.div(".scroll")[choices or nothing]]
        hint = {"area": _("Or click areas on the board."), "pieces": _("Or click pieces on the board.")}.get(
            pick.shelf.replace("areas", "area")
        )
    may_narrow = pick.shelf == "pieces" and pick.how == "some" and not isinstance(value, dict) and pick.path[-1] != "is"
    title = _("Lines of sight") if pick.how == "sight" else place_name(sketch, pick.path)
    return h.aside(".panel.picker", aria_label=_("Choices"), data_key=str(pick.path))[
        h.header(".panel-head")[h.h2[title], button(_("Done"), do(back), "primary")],
        hint and h.p(".faint")[hint],
        body,
        h.footer[button(_("Only those in an area…"), do(narrow, pick.path))] if may_narrow else None,
    ]


def _chosen(visit: Visit, pick: Pick) -> Counter[str]:
    sketch = visit.sketch
    if pick.how == "sight" and (terrain := sketch.terrain):
        return Counter(fold(terrain.ids[area]) for area in terrain.sees(terrain.number(pick.path[-1]) or 0))
    return Counter(map(fold, as_names(sketch.at(*pick.path))))


def _tick(pick: Pick, count: int) -> Node:
    return h.span(".tick")[f"\u00d7{count}" if pick.how == "list" else parts.icon("check")] if count else None


def _names(visit: Visit, pick: Pick, typed: str) -> Node:
    chosen, groups = _chosen(visit, pick), []
    for heading, names in offered(visit.sketch, pick.shelf, pick.path).items():
        chips = [
            button(
                [text, _tick(pick, chosen[fold(name)])],
                do(picked, name),
                "chip",
                aria_pressed=pressed(fold(name) in chosen),
                data_mark=name,
            )
            for name, text in names.items()
            if fold(typed) in fold(f"{name} {text}")
        ]
        groups.append((heading, chips and h.div(".chips")[chips]))
    return parts.sections(groups)


def _cards(visit: Visit, pick: Pick, typed: str) -> Node:
    chosen = _chosen(visit, pick)
    lines = [
        h.li[
            button(
                [catalog.face(card, language()), _tick(pick, chosen[fold(card.id)])],
                do(picked, card.id),
                "card",
                aria_pressed=pressed(fold(card.id) in chosen),
            )
        ]
        for card in catalog.matching(visit, pick.shelf, typed)
    ]
    return h.ul(".cards")[lines] if lines else None
