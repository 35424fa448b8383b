"""Small pieces that every page uses."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, wraps
from typing import Any, ParamSpec
from urllib.parse import quote

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing.cards import dice_of
from sim.api.editing.findings import Remark
from sim.api.editing.sketch import digest
from sim.app.commands.looking import back, choose, select
from sim.app.commands.registry import do
from sim.app.view import Ref
from sim.app.visit import Visit
from sim.report.formats.document import Percent
from sim.report.language import _, language, pgettext

P = ParamSpec("P")


@lru_cache
def icon(name: str) -> Markup:
    return Markup(h.svg(".icon", aria_hidden="true")[h.use(href=f"/static/icons.svg#{name}")])


def button(text: Node, order: str, kind: str = "", symbol: str = "", **more: Any) -> Node:
    return h.button(type="button", class_=kind or None, data_do=order, **more)[symbol and icon(symbol), text]


@lru_cache(maxsize=2048)  # a page of rules has hundreds
def icon_button(symbol: str, name: str, order: str, **more: Any) -> Markup:
    return Markup(button(None, order, "plain", symbol, aria_label=name, title=name, **more))


def upload(text: str, kind: str, accept: str, symbol: str) -> Node:
    return h.label(".button")[icon(symbol), text, h.input(".unseen", type="file", accept=accept, data_upload=kind)]


def ref(*parts: str | int) -> str:
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def pressed(is_pressed: bool) -> str:
    return "true" if is_pressed else "false"


def percent(share: float) -> str:
    return str(Percent(share, 0))


def span(low: float, high: float) -> str:
    return _("{low} to {high}").format(low=percent(low), high=percent(high))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def dropdown(name: str, options: Mapping[Any, str], chosen: Any, order: str, **more: Any) -> Node:
    listed = (h.option(value=str(value), selected=value == chosen)[text] for value, text in options.items())
    return h.select(aria_label=name, data_change=order, **more)[list(listed)]


def setting(name: str, key: str, options: Mapping[Any, str], chosen: Any) -> Node:
    """A choice that belongs to the tab, not to the scenario."""
    return h.label(".setting")[h.span[name], dropdown(name, options, chosen, do(choose, key))]


def numbers(low: int, high: int) -> dict[int, str]:
    return {each: str(each) for each in range(low, high + 1)}


def check(text: Node, is_on: bool, order: str, **more: Any) -> Node:
    return h.label(".check")[h.input(type="checkbox", checked=is_on, data_change=order, **more), text]


def switch(name: str, key: str, options: Mapping[str, str], chosen: str) -> Node:
    choices = [
        button(text, do(choose, key, value), aria_pressed=pressed(value == chosen)) for value, text in options.items()
    ]
    return h.div(".switch", role="group", aria_label=name)[choices]


def search(name: str, key: str, typed: str, **more: Any) -> Node:
    field = h.input(type="search", aria_label=name, placeholder=name, value=typed, data_input=do(choose, key), **more)
    return h.div(".search")[icon("search"), field]


def die_name(die: str) -> str:
    color = {"Y": _("yellow die"), "O": _("orange die"), "R": _("red die")}[die[0]]
    return _("{die} with a free reroll").format(die=color) if "~" in die else color


def die_face(die: str) -> Markup:
    """Its letter tells it, as well as its color."""
    letter = {"Y": pgettext("die", "Y"), "O": pgettext("die", "O"), "R": pgettext("die", "R")}[die[0]]
    arrow = icon("again") if "~" in die else ""
    return Markup('<span class="die {}" role="img" aria-label="{}">{}{}</span>').format(
        die[0], die_name(die), letter, arrow
    )


def dice(pot: Any) -> Node:
    return h.span(".dice")[[die_face(die) for die in dice_of(pot)]]


def stat(symbol: str, name: str, value: Node) -> Node:
    return h.span(".stat", title=name)[icon(symbol), h.span(".unseen")[name], value]


def gems(side: str, reserve: int, fatigue: int) -> Node:
    """Gems in Reserve are full, and those in Fatigue hollow."""
    name = f"{_('Reserve')} {reserve}, {_('Fatigue')} {fatigue}"
    shown = [h.i(".gem")] * min(max(reserve, 0), 40) + [h.i(".gem.spent")] * min(max(fatigue, 0), 40)
    return h.span(class_=["gems", side], role="img", aria_label=name, title=name)[shown]


def remark_line(remark: Remark) -> Node:
    kind, name = ("mistake", _("Mistake")) if remark.is_mistake else ("warning", _("Warning"))
    return h.span(class_=["remark", kind])[icon(kind), h.span(".unseen")[name, " "], h.span[str(remark.text)]]


def remark_mark(remarks: list[Remark]) -> Node:
    if not remarks:
        return None
    kind, text = "mistake" if remarks[0].is_mistake else "warning", str(remarks[0].text)
    return h.span(class_=["remark", kind], role="img", aria_label=text, title=text)[icon(kind)]


def empty(symbol: str, title: str, advice: str, *actions: Node) -> Node:
    return h.div(".empty")[icon(symbol), h.h2[title], h.p[advice], actions and h.div(".row")[actions]]


def waiting(text: str) -> Node:
    return h.p(".waiting", role="status")[h.i(".spinner"), text]


def panel_head(title: Node, *more: Node) -> Node:
    return h.header(".panel-head")[icon_button("back", _("Back to the catalog"), do(select, ())), h.h2[title], more]


def modal(title: str, *content: Node, kind: str = "") -> Node:
    head = h.header(".row.apart")[h.h2("#dialog-title")[title], icon_button("close", _("Close"), do(back))]
    return h.dialog(class_=kind or None, aria_labelledby="dialog-title", data_key=title)[h.div[head, content]]


def is_about(selected: Ref, table: str, key: str) -> bool:
    return selected[:1] in (("piece",), ("token",)) and selected[1:3] == (table, key)


def sections(groups: Iterable[tuple[str, Node]]) -> Node:
    return [h.section(aria_label=title)[h.h3[title], content] for title, content in groups if content]


def quoted(part: str) -> str:
    """For an address."""
    return quote(part, errors="replace")


def large(visit: Visit, tag: h.Element, facts: object, draw: Callable[[], Node]) -> Node:
    """A part that `facts` decide. It is neither drawn nor sent if the tab has it already."""
    key = digest([facts, language()])
    return tag(data_same=key, data_large=True)[None if key in visit.held else draw()]


def remembered(draw: Callable[P, Node]) -> Callable[P, Markup]:
    """For one element that its arguments decide. It is drawn once, and the browser skips it while it stays the same."""

    @lru_cache(maxsize=1024)
    def drawn(_language: str, *arguments: Any, **keywords: Any) -> Markup:
        html = str(Markup(draw(*arguments, **keywords)))  # a plain str, or `re.sub` would escape it
        return Markup(re.sub(r"^<\w+", rf'\g<0> data-same="{digest(html)}"', html))

    return wraps(draw)(lambda *arguments, **keywords: drawn(language(), *arguments, **keywords))
