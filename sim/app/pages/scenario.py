"""A scenario's page: its bar and its tabs. A new tab is one more line in `tabs`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import htpy as h
from htpy import Node

from sim.app.commands.fields import redo, retitle, undo
from sim.app.commands.looking import show_tab, show_variant
from sim.app.commands.registry import do
from sim.app.pages import history, reports, rules, setup, studies, text, verdict
from sim.app.pages.board import board
from sim.app.pages.parts import button, dropdown, empty, icon_button, pressed, ref
from sim.app.pages.picker import picker
from sim.app.pages.play.tab import play
from sim.app.pages.river import river
from sim.app.visit import Visit
from sim.report.language import _, pgettext


@dataclass(frozen=True)
class Tab:
    name: str
    draw: Callable[[Visit], Node]
    has_board: bool = False  # then `draw` gives the panel beside it
    has_verdict: bool = True
    needs_sketch: bool = True


def tabs() -> dict[str, Tab]:
    return {
        "setup": Tab(_("Set-up"), setup.panel, has_board=True),
        "rules": Tab(_("Rules"), rules.panel, has_board=True),
        "text": Tab(_("Text"), text.panel, has_board=True, needs_sketch=False),
        "play": Tab(pgettext("tab", "Play"), play, has_verdict=False, needs_sketch=False),
        "report": Tab(_("Report"), reports.report, has_verdict=False),
        "studies": Tab(_("Studies"), studies.studies),
        "history": Tab(_("History"), history.history, needs_sketch=False),
        "share": Tab(_("Share"), reports.share, has_verdict=False),
    }


def bar(visit: Visit) -> Node:
    opened, view = visit.opened, visit.view
    log, sketch = opened.history and opened.history.log, opened.sketch
    title = h.input(
        ".title",
        type="text",
        aria_label=_("Title"),
        value=opened.title,
        maxlength="80",
        data_input=do(retitle),
        disabled=sketch is None,
    )
    variants = None
    if sketch and sketch.variants:
        plain = {} if visit.desk.sketch(opened.text).variant else {"": _("No variant")}
        names = plain | {each: each for each in sketch.variants}
        variants = dropdown(
            _("Variant"),
            names,
            sketch.variant or "",
            do(show_variant),
            title=_("Changes go into the variant that is shown."),
        )
    links = [
        button(tab.name, do(show_tab, key), role="tab", aria_selected=pressed(key == view.tab), aria_controls="tab")
        for key, tab in tabs().items()
    ]
    edits: list[Node] = [
        h.span("#saved.faint", data_saving=_("Saving…"))[_("Saved") if log else _("Bundled")],
        icon_button("undo", _("Undo"), do(undo), disabled=not (log and log.undo), data_shortcut="undo"),
        icon_button("redo", _("Redo"), do(redo), disabled=not (log and log.redo), data_shortcut="redo"),
    ]
    return [
        h.h1(".unseen")[opened.title],
        title,
        None if view.tab == "play" and view.game else [variants, edits],  # a game has its own rules, and its own undo
        h.div(".tabs", role="tablist", aria_label=_("Scenario"))[links],
    ]


def page(visit: Visit) -> Node:
    view = visit.view
    view.tab = view.tab if view.tab in tabs() else "setup"
    tab, is_readable = tabs()[view.tab], visit.opened.sketch is not None
    if tab.needs_sketch and not is_readable:
        advice = _("Your work is saved. Mend the text, or undo the last change.")
        actions = [button(_("Text"), do(show_tab, "text"), "primary"), button(_("Undo"), do(undo))]
        content = empty("mistake", _("The text has a mistake"), advice, *actions)
    else:
        content = tab.draw(visit)
    if tab.has_board:
        away = {"data-drop": ref("away"), "data-away": _("Drop it here to remove it")}
        content = [
            h.section(".panel.left", away, aria_label=tab.name)[content],
            h.div(".table-top")[board(visit), river(visit)],
        ]
    side = picker(visit, view.pick) if view.pick and is_readable else verdict.column(visit) if tab.has_verdict else None
    return h.main[h.div("#tab", class_=["workbench", view.tab], role="tabpanel", aria_label=tab.name)[content, side]]
