"""The panel of a selected piece or card: a hero's sheet, a unit's tile, a door, a thing."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.editing.cards import card_of
from sim.api.editing.labels import label
from sim.api.editing.pieces import COLORS, Burden, Piece, burden_of, color_names
from sim.api.editing.tables import KeyPath, as_int, as_list, as_names, value_at
from sim.api.editing.vocabulary import entry_name, say
from sim.app.commands.board import another_tile, drop
from sim.app.commands.fields import enter, put
from sim.app.commands.looking import ask, take
from sim.app.commands.registry import do
from sim.app.pages import parts
from sim.app.pages.catalog import face, tile_figures
from sim.app.pages.controls import remover
from sim.app.pages.forms import Forms
from sim.app.pages.parts import button, dice, icon, icon_button, panel_head, pressed, ref, sections, stat
from sim.app.pages.tokens import badge, look_of
from sim.app.visit import Visit
from sim.report.language import _, language

_FIRST = {
    "things": ("name", "encumbrance", "life", "hostage", "hidden_among", "dropped_by", "held_by"),
    "doors": ("name", "cost", "difficulty", "key", "life"),
    "sheets": ("name", "gems", "melee", "ranged", "guard", "manipulation", "move", "encumbrance", "skills"),
    "tiles": ("name", "movement", "armor", "melee", "ranged", "life", "reinforcement", "skills"),
    "items": ("name", "encumbrance", "melee", "ranged", "thrown", "guard", "shield", "armor", "use"),
    "spells": ("name", "cost", "limit", "target", "do"),
}
_LIFE_TRACK = 16
_PLACES = ("area", "areas", "between", "item")


def piece_panel(visit: Visit, piece: Piece) -> Node:
    forms, what = Forms(visit), ("piece", *piece.path)
    match piece.table:
        case "heroes":
            body = _hero(visit, forms, piece)
        case "units" | "allies":
            body = _unit(visit, forms, piece)
        case _:
            body = [_places(visit, forms, piece), forms.fields(piece.path, _FIRST[piece.table], _PLACES)]
    away = icon_button("trash", _("Remove: {name}").format(name=piece.name), do(drop, what, ("away",)))
    return [
        panel_head([badge(look_of(piece)), piece.name], away),
        h.div(".scroll", data_key=ref(*what), data_drop=ref(*what))[body],
        h.footer(".remarks")[forms.remarks(piece.path)],
    ]


def card_panel(visit: Visit, table: str, key: str) -> Node:
    forms, path, name = Forms(visit), (table, key), entry_name(visit.sketch, table, key)
    body = forms.fields(path, _FIRST[table], _PLACES)
    what = ("card", {"sheets": "heroes", "tiles": "units"}.get(table, table), card_of(table, key, {}).id)
    use = button(
        _("Put it into play"), do(take, what), "primary", "hand", aria_pressed=pressed(visit.view.hand == what)
    )
    return [
        panel_head(name, icon_button("trash", _("Remove: {name}").format(name=name), do(put, path, None))),
        h.div(".scroll", data_key=str(path))[body],
        h.footer(".remarks")[forms.remarks(path)],
        h.footer(".row")[use],
    ]


def _hero(visit: Visit, forms: Forms, hero: Piece) -> Node:
    burden, fatigue = burden_of(hero, visit.sketch.cards("items")), as_int(hero["fatigue"])
    top = [parts.gems("heroes", as_int(hero["gems"]) - fatigue, fatigue), _spaces(burden) if burden else None]
    start = h.div(".fields")[
        forms.field((*hero.path, "fatigue"), _("Gems in Fatigue")), forms.field((*hero.path, "area"), _("Starts in"))
    ]
    groups = [
        (_("Equipment"), [_cards(visit, forms, hero, "items"), _load(burden) if burden else None]),
        (_("Skills"), _skills(visit, burden) if burden else None),
        (_("Spells"), _cards(visit, forms, hero, "spells")),
    ]
    return [
        h.div(".sheet")[top],
        start,
        sections(groups),
        forms.fields(hero.path, (), ("area", "fatigue", "items", "spells")),
    ]


def _spaces(burden: Burden) -> Node:
    sheet = burden.sheet

    def space(symbol: str, name: str, shown: Node, limit: int | None) -> Node:
        most = limit is not None and h.small(title=_("exertion limit"))[f"\u2264{limit}"]
        return h.div(title=name)[icon(symbol), h.span(".unseen")[name], shown, most or None]

    spaces = (
        ("sword", "melee", sheet.melee),
        ("bow", "ranged", sheet.ranged),
        ("shield", "guard", sheet.guard),
        ("hand", "manipulation", sheet.manipulation),
    )
    pace = h.b[
        [h.s[str(sheet.move.base)], " "] if burden.slowed else None, str(max(0, sheet.move.base - burden.slowed))
    ]
    return h.div(".spaces")[
        [space(symbol, label(key), dice(str(each.die)), each.limit) for symbol, key, each in spaces],
        space("boot", _("move"), pace, sheet.move.limit),
    ]


def _load(burden: Burden) -> Node:
    limits = burden.sheet.encumbrance
    cells = [
        h.i(class_={"full": at <= burden.load, "over": at > limits.max})[
            icon("boot") if at in limits.slowed_at else None
        ]
        for at in range(1, min(max(limits.max, burden.load), 40) + 1)
    ]
    text = _("Encumbrance {load} of {most}").format(load=burden.load, most=limits.max)
    slowed = _("movement {value}").format(value=f"\u2212{burden.slowed}") if burden.slowed else None
    return h.div(".load")[
        h.div(".row.apart")[h.span[text], h.b(".lost")[slowed]], h.div(".track", aria_hidden="true")[cells]
    ]


def _skills(visit: Visit, burden: Burden) -> Node:
    skills, chips = visit.sketch.cards("skills"), []
    for skill in burden.sheet.skills:
        name, effect = say(visit.sketch, skill.name), skills[skill.name].effect() if skill.name in skills else None
        limit = skill.lost_at and stat("weight", _("lost from"), str(skill.lost_at))
        is_lost = skill.name in burden.lost
        text = [h.s[name], h.b(".lost")[_("lost")]] if is_lost else name
        chips.append(h.li(".chip", title=effect)[text, limit or None])
    return h.ul(".chips")[chips] if chips else None


def _cards(visit: Visit, forms: Forms, bearer: Piece, table: str) -> Node:
    path: KeyPath = (*bearer.path, table)
    cards, lines = visit.sketch.cards(table), []
    for at, (entry, name) in enumerate(zip(as_list(bearer[table]), as_names(bearer[table]), strict=True)):
        card, cast = cards.get(name), None
        if card and table == "spells" and card.may_start_cast:
            cast = parts.check(label("cast"), bool(value_at(entry, ("cast",))), do(put, (*path, at, "cast")))
        shown = h.div(".card")[face(card, language()) if card else name, cast]
        lines.append(h.li[shown, remover((*path, at), card.name if card else name)])
    text = _("Add an item") if table == "items" else _("Add a spell")
    more = button(text, do(ask, path, table, "list" if table == "items" else "some"), "blank", "plus")
    return [h.ul(".cards.kit")[lines], more, forms.remarks(path)]


def _unit(visit: Visit, forms: Forms, unit: Piece) -> Node:
    card, what = card_of("tiles", unit.key, unit.figures), ("piece", *unit.path)
    top = h.div(".sheet")[h.div(".figures")[tile_figures(card)], h.p(".faint")[", ".join(card.skills())]]
    colors = {"": "\u2013"} | {color: color_names().get(color, color) for color in COLORS}
    color = parts.dropdown(_("Color"), colors, unit.color or "", do(enter, (*unit.path, "color"), "text"))
    figures = h.div(".fields")[
        forms.field((*unit.path, "life")),
        forms.field((*unit.path, "stock")),
        h.div(".field")[h.span(".name")[_("Color")], h.div(".held")[color]],
    ]
    groups = [
        (_("Spells"), _cards(visit, forms, unit, "spells")),
        (_("Equipment"), _cards(visit, forms, unit, "items")),
    ]
    track = [
        button(str(life), do(put, (*unit.path, "life"), life), aria_pressed=pressed(life == as_int(unit["life"], 1)))
        for life in range(1, _LIFE_TRACK + 1)
    ]
    lives = sections([(_("Life points"), h.div(".life")[track])]) if unit.stands_alone else None
    another = button(_("Start another tile"), do(another_tile, what), "blank", "copy")
    rest = forms.fields(unit.path, (), ("areas", "life", "stock", "color", "items", "spells"))
    return [
        top,
        lives,
        figures,
        _places(visit, forms, unit),
        None if unit.stands_alone else another,
        sections(groups),
        rest,
    ]


def _places(visit: Visit, forms: Forms, piece: Piece) -> Node:
    view, sketch, what = visit.view, visit.sketch, ("piece", *piece.path)
    if ends := as_names(piece["between"]):
        text = " \u2194 ".join(say(sketch, end) for end in ends)
        return h.div(".row.apart")[text, button(_("Move it"), do(take, what), aria_pressed=pressed(view.hand == what))]
    lines = []
    for index, area in enumerate(piece.areas):
        token, name = ("token", *piece.path, index, area), say(sketch, area)
        move = icon_button("move", _("Move from: {name}").format(name=name), do(take, token))
        away = icon_button("close", _("Remove from: {name}").format(name=name), do(drop, token, ("away",)))
        lines.append(h.li(".chip", data_mark=area, aria_current=pressed(view.selected == token))[name, move, away])
    more = button(_("Place one more"), do(take, what), "blank", "plus", aria_pressed=pressed(view.hand == what))
    return sections(
        [(_("On the board"), [h.ul(".chips")[lines, h.li[more]], forms.remarks((*piece.path, piece.place_key))])]
    )
