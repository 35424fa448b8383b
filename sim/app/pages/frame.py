"""What surrounds every page: the top bar, a dialog, a notice, and the document that a tab first loads."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.app.commands.library import speak
from sim.app.commands.looking import go
from sim.app.commands.registry import do
from sim.app.pages import catalog, library, scenario
from sim.app.pages.dice import dice_page
from sim.app.pages.parts import button, empty, icon, pressed
from sim.app.pages.play import dialogs
from sim.app.visit import Notice, Visit
from sim.errors import InputError
from sim.report.language import Language, _, language

_DIALOGS: dict[object, Callable[[Visit], Node]] = {
    "new": library.new_dialog,
    "rename": library.rename_dialog,
    "trash": library.trash_dialog,
    "boxes": catalog.boxes_dialog,
    "card": catalog.card_dialog,
    "resign": dialogs.resign_dialog,
    "take-over": dialogs.take_over_dialog,
    "table-game": dialogs.table_game_dialog,
}
_LANGUAGES = {Language.ENGLISH: "English", Language.FRENCH: "Français"}


def drawn(visit: Visit) -> dict[str, Any]:
    """All that the browser needs to show the tab's view."""
    view, title, middle = visit.view, "conan-sim", None
    try:
        if view.page == "scenario":
            view.version, title = visit.opened.version, f"{visit.opened.title} · {title}"
            middle, body = scenario.bar(visit), scenario.page(visit)
        else:
            body = dice_page(visit) if view.page == "dice" else library.library(visit)
        body = [body, _DIALOGS[view.dialog[0]](visit) if view.dialog and view.dialog[0] in _DIALOGS else None]
    except (InputError, OSError) as error:
        view.dialog = ()
        body = h.main[
            empty("mistake", _("This cannot be shown"), str(error), button(_("Library"), do(go, "library"), "primary"))
        ]
    return {
        "html": str(h.fragment[_top(visit, middle), body, _troubles()]),
        "notice": str(_notice(visit.notice)) if visit.notice else None,
        "view": view.model_dump(mode="json"),
        "address": view.address,
        "title": title,
    }


def document(state: dict[str, Any]) -> str:
    first = json.dumps(state | {"html": None})
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[state["title"]],
        h.link(rel="icon", href="/static/icon.svg"),
        [h.link(rel="stylesheet", href=f"/static/{name}.css") for name in ("base", "board", "panels", "pages", "play")],
        h.script(type="module", src="/static/main.js"),
    ]
    body = h.body[h.div("#app", data_state=first)[Markup(state["html"])], h.div("#notice", role="status")]
    return str(h.html(lang=language())[head, body])


def _top(visit: Visit, middle: Node) -> Node:
    page, ref = visit.view.page, visit.view.scenario
    back = button(_("Back to the scenario"), do(go, "scenario", ref), symbol="back") if page == "dice" and ref else None
    home = h.a(".home", href="/", data_do=do(go, "library"), aria_label=_("Library"), title=_("Library"))[
        h.img(src="/static/icon.svg", alt=""), _("Library") if middle else h.b["conan-sim"]
    ]
    library_link = h.a(href="/", data_do=do(go, "library"), aria_current=pressed(page == "library"))[_("Scenarios")]
    dice_link = h.a(href="/?page=dice", data_do=do(go, "dice", ref), aria_current=pressed(page == "dice"))[
        icon("dice"), _("Dice")
    ]
    other = next(each for each in Language if each != language())
    tongue = button(
        other.upper(), do(speak, other), "plain", lang=other, aria_label=_LANGUAGES[other], title=_LANGUAGES[other]
    )
    return h.header(".top")[home, middle, back, h.nav[None if middle else library_link, dice_link, tongue]]


def _notice(notice: Notice) -> Node:
    offer = notice.offer and button(notice.offer[0], json.dumps(notice.offer[1]))
    kind = "mistake" if notice.is_error else "check"
    return h.div(class_=["notice", kind], role="alert" if notice.is_error else None)[
        icon(kind), h.span[notice.text], offer
    ]


def _troubles() -> Node:
    """For the browser to show when the server cannot."""
    gone = _("The app has stopped. Your saved work is safe. Start it again, and use the page that it opens.")
    failed = _("That did not work, and nothing was changed. The window that started the app tells why.")
    return h.div(".troubles")[
        h.div(".notice.mistake.gone", role="alert")[icon("mistake"), gone],
        h.div("#failed", hidden=True)[h.div(".notice.mistake", role="alert")[icon("mistake"), failed]],
    ]
