"""The Rules tab: victory, the event tile and the special rules, as sentences with blanks."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing import sentences
from sim.api.editing.grammar import slot_at
from sim.api.editing.sketch import digest
from sim.api.editing.tables import KeyPath, as_table
from sim.api.editing.vocabulary import entry_name, names_digest
from sim.app.commands.fields import add_condition, add_entry, add_pattern, put
from sim.app.commands.registry import do
from sim.app.edits.patterns import patterns
from sim.app.edits.placing import exits_path
from sim.app.pages.controls import menu, remover
from sim.app.pages.forms import Forms
from sim.app.pages.parts import button, icon, icon_button
from sim.app.visit import Visit
from sim.report.language import _, language

_FIRST = {
    "special": ("name", "when", "if", "do", "times"),
    "actions": ("name", "who", "in", "price", "do", "times"),
    "secrets": ("things", "among", "by", "search"),
    "face_down": ("on", "values", "by"),
    "counters": ("name", "start"),
    "events": ("reinforce", "choices", "do"),
}


def panel(visit: Visit) -> Node:
    forms, sketch = Forms(visit), visit.sketch
    ready = [
        button(each.name, do(add_pattern, key), "chip", each.symbol, title=each.hint)
        for key, each in patterns().items()
    ]
    exits = forms.field(exits_path(sketch), _("Exits"), like=("exits", "areas"))
    game = h.div(".fields")[forms.field(("rounds",)), forms.field(("first",)), exits]
    is_survival = sketch.at("victory", "survive") is not None
    victory = [
        _side(visit, forms, "heroes", _("The heroes win as soon as")),
        _side(visit, forms, "overlord", _("The Overlord wins once all heroes are dead, or as soon as")),
        _survival(visit, forms) if is_survival else h.div(".fields.long")[forms.field(("victory", "time_out"))],
        forms.remarks(("victory",)),
    ]
    kinds = {
        "special": (_("+ Special rule"), _("rule")),
        "actions": (_("+ Action"), _("action")),
        "modifiers": (_("+ Lasting change"), _("change")),
        "counters": (_("+ Counter"), _("counter")),
    }
    tables = (*kinds, "secrets", "face_down", "events")
    entries = [_kept(visit, forms, (table, key)) for table in tables for key in sketch.entries(table)]
    more = [button(text, do(add_entry, (table,), name), "blank") for table, (text, name) in kinds.items()]
    about = [forms.field(("description",)), h.div(".optional")[forms.fields(("rules",), more=_("Optional rules"))]]
    return h.div(".scroll.rules", data_key="rules")[
        h.section(aria_label=_("Ready patterns"))[h.h3[_("Ready patterns")], h.div(".chips.patterns")[ready]],
        _card("laurel", _("Victory"), victory),
        _card("hourglass", _("The game"), game),
        _kept(visit, forms, ("event",)),
        entries,
        h.div(".row")[more],
        _card("quill", _("Other settings"), about),
    ]


def _card(symbol: str, title: str, body: Node, *actions: Node) -> Node:
    return h.section(".rule", aria_label=title, data_key=title)[h.header[icon(symbol), h.h2[title], actions], body]


def _side(visit: Visit, forms: Forms, side: str, title: str) -> Node:
    path, stated = ("victory", side), as_table(visit.sketch.at("victory", side))
    said = forms.condition(path, stated, title)
    others: Node = None
    if stated and not {"all", "any"} & set(stated):
        openings = {wording: [None, table] for wording, table in sentences.conditions().openings.items()}
        joins = {"all": _("+ and"), "any": _("+ or")}
        others = h.div(".row")[
            [menu(text, f"{title} {text}", openings, do(add_condition, side, join)) for join, text in joins.items()]
        ]
    line = h.div(".line")[said, remover(path, title) if stated else None]
    return h.div(class_=["way", side], role="group", aria_label=title)[h.p[title], line, forms.remarks(path), others]


def _survival(visit: Visit, forms: Forms) -> Node:
    path, title = ("victory", "survive"), _("The heroes win after the last round, unless all of these are dead")
    who = forms.control(replace(slot_at(path), required=True), path, visit.sketch.at(*path), title)
    return h.div(".way.heroes", role="group", aria_label=title)[
        h.p[title], h.div(".line")[h.span(".sentence")[who], remover(path, title)]
    ]


def _kept(visit: Visit, forms: Forms, path: KeyPath) -> Node:
    """A scenario may have thirty rules and an edit changes one, so each is drawn only when what it shows changes."""
    pick = visit.view.pick.path if visit.view.pick and visit.view.pick.path[: len(path)] == path else None
    key = digest(
        [path, visit.sketch.at(*path), pick, visit.opened.remarks_in(path), language(), names_digest(visit.sketch)]
    )
    if not (drawn := _drawings(key)):
        drawn.append(Markup(h.div(data_key=str(path), data_same=key)[_entry(visit, forms, path)]))
    return drawn[0]


@lru_cache(maxsize=256)
def _drawings(_key: str) -> list[Markup]:
    return []


def _entry(visit: Visit, forms: Forms, path: KeyPath) -> Node:
    table, name = str(path[0]), entry_name(visit.sketch, *path)
    if table == "event":
        return _card("eye", _("The event tile"), [forms.fields(path, _FIRST["events"]), forms.remarks(path)])
    if table == "modifiers" and (model := slot_at(path).model):
        body = forms.sentence(sentences.plain(model), path, visit.sketch.entries(*path))
    else:
        body = forms.fields(path, _FIRST[table])
    symbol = {"actions": "hand", "secrets": "search", "counters": "hourglass", "events": "eye"}.get(table, "scroll")
    away = icon_button("trash", _("Remove: {name}").format(name=name), do(put, path, None))
    return _card(symbol, name, [body, forms.remarks(path)], away)
