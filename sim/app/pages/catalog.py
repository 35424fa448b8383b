"""The cards to take from, and the list of what has been placed."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing.cards import Card, boxes, first_box
from sim.api.editing.labels import label
from sim.api.editing.pieces import TABLES
from sim.api.editing.tables import as_names, as_table, value_at
from sim.api.editing.vocabulary import say
from sim.app.commands.fields import make_card
from sim.app.commands.library import own_box, own_only
from sim.app.commands.looking import select, show_dialog, take
from sim.app.commands.registry import do
from sim.app.pages import parts
from sim.app.pages.parts import button, dice, icon_button, modal, pressed, ref, remark_mark, stat
from sim.app.pages.tokens import badge, look, look_of
from sim.app.visit import Visit
from sim.report.language import _, language

_KINDS = {"heroes": "sheets", "units": "tiles", "allies": "tiles", "items": "items", "spells": "spells"}
_MARKERS = {"chest": "chests", "door": "doors", "exit": "exit", "reinforcement": "reinforcement"}


def marker_names() -> dict[str, str]:
    return {
        "chest": _("Chest"),
        "door": _("Door"),
        "exit": _("Exit"),
        "reinforcement": _("Reinforcements"),
        "hostage": _("Hostage"),
        "token": _("Token"),
    }


def shelf_names() -> dict[str, str]:
    return {
        "heroes": _("Heroes"),
        "units": _("Units"),
        "allies": _("Allies"),
        "items": _("Items"),
        "spells": _("Spells"),
    }


def catalog(visit: Visit) -> Node:
    view, names = visit.view, shelf_names()
    shelf, typed = view.text("shelf", "heroes"), view.text("search")
    shelf = shelf if shelf in names else "heroes"
    held = view.hand if view.hand[:1] == ("card",) else None
    own = [visit.sketch.at(kind) for kind in _KINDS.values()]
    cards = parts.large(
        visit, h.div, (shelf, typed, held, own, visit.settings.missing_boxes), lambda: _lists(visit, shelf, typed)
    )
    owned = len(set(boxes()) - set(visit.settings.missing_boxes))
    return [
        h.div(".markers", role="group", aria_label=_("Markers"))[
            [_marker(visit, *each) for each in marker_names().items()]
        ],
        parts.search(_("Search the catalog"), "search", typed),
        parts.switch(_("Catalog"), "shelf", names, shelf),
        h.a(".skip", href="#after-cards")[_("Skip the cards")],
        h.div(".scroll", data_key=f"{shelf} {typed}")[cards],
        h.footer("#after-cards.row", tabindex="-1")[
            button(
                _("My boxes ({owned}/{all})").format(owned=owned, all=len(boxes())),
                do(show_dialog, "boxes"),
                symbol="box",
            ),
            button(_("Make a card"), do(show_dialog, "card"), symbol="quill"),
        ],
    ]


def _lists(visit: Visit, shelf: str, typed: str) -> Node:
    names = shelf_names()
    # A search looks on every shelf, but for the tiles it keeps to the side that is showing.
    shelves = [shelf, *(each for each in names if typed and each != "allies" and _KINDS[each] != _KINDS[shelf])]
    groups: dict[str, list[Node]] = defaultdict(list)
    origins = (_("Your own"), parts.capital(boxes()[first_box()]), _("Other boxes"))
    for each in shelves:
        for card in matching(visit, _KINDS[each], typed):
            groups[names[each] if typed else origins[card.rank[0]]].append(_entry(visit, each, card))
    lists = parts.sections((title, h.ul(".cards")[cards]) for title, cards in groups.items())
    nothing = h.p(".faint")[
        _("No card of your boxes has that name. Try its other language, tick more boxes, or make your own.")
    ]
    return lists or nothing


def matching(visit: Visit, kind: str, typed: str) -> list[Card]:
    missing = set(visit.settings.missing_boxes)
    owned = (
        card for card in visit.sketch.cards(kind).values() if card.is_own or not card.boxes or set(card.boxes) - missing
    )
    return sorted((card for card in owned if card.matches(typed)), key=lambda card: card.rank)


@lru_cache(maxsize=2048)
def face(card: Card, _language: str) -> Markup:
    """Its name and its figures, in two lines."""
    figures: Node = card.effect()
    corner: Node = None
    if card.kind == "sheets":
        spaces = {"melee": "sword", "ranged": "bow", "guard": "shield", "manipulation": "hand"}
        figures = [
            stat(symbol, label(key), dice(as_table(card[key]).get("die", card[key]))) for key, symbol in spaces.items()
        ]
        corner = stat("gem", _("gems"), str(card["gems"]))
    elif card.kind == "tiles":
        figures = [tile_figures(card), h.span(".skills")[", ".join(card.skills())]]
    elif card.kind == "items":
        corner = stat("weight", _("encumbrance"), str(card["encumbrance"] or 0))
    elif card.kind == "spells":
        corner = stat("gem", _("cost"), str(card["cost"]))
    return Markup(
        h.fragment[h.span(".title")[h.b[card.name], corner], h.span(".figures", title=card.effect() or None)[figures]]
    )


def tile_figures(card: Card) -> Node:
    attacks = [
        stat(symbol, label(key), dice(card[key]))
        for key, symbol in (("melee", "sword"), ("ranged", "bow"))
        if card[key]
    ]
    return [stat("boot", _("move"), str(card["movement"])), stat("shield", _("armor"), str(card["armor"])), attacks]


def _entry(visit: Visit, shelf: str, card: Card) -> Markup:
    return _drawn_entry(shelf, card, visit.view.hand == ("card", shelf, card.id), language())


@lru_cache(maxsize=2048)
def _drawn_entry(shelf: str, card: Card, is_held: bool, language: str) -> Markup:
    what = ("card", shelf, card.id)
    holder = button(
        face(card, language),
        do(take, what),
        "card",
        aria_pressed=pressed(is_held),
        data_drag=ref(*what),
        data_name=card.name,
    )
    change = icon_button(
        "quill", _("Change: {name}").format(name=card.name), do(select, ("card", card.kind, card.label.key[1]))
    )
    same = None if card.is_own else f"{ref(*what)} {is_held} {language}"
    return Markup(h.li(data_same=same)[holder, change if card.is_own else None])


def _marker(visit: Visit, kind: str, name: str) -> Node:
    what, drawn = ("marker", kind), look(_MARKERS.get(kind, "things"), name[:1])
    is_held = pressed(visit.view.hand == what)
    return button(
        [badge(drawn), name], do(take, what), aria_pressed=is_held, data_drag=ref(*what), data_on_border=kind == "door"
    )


def roster(visit: Visit) -> Node:
    """Also what stands on no area, and so cannot be clicked on the board."""
    sketch, groups = visit.sketch, []
    for table in TABLES:
        lines = []
        for piece in (each for each in sketch.pieces if each.table == table):
            places = ", ".join(dict.fromkeys(say(sketch, area) for area in piece.areas or as_names(piece["between"])))
            count = f"\u00d7{len(piece.areas)}" if table != "heroes" and piece.areas[1:] else None
            title = h.span(".title")[h.b[piece.name], count, remark_mark(visit.opened.remarks_in(piece.path))]
            content = [badge(look_of(piece)), h.span[title, h.span(".figures")[places or _("beside the board")]]]
            lines.append(
                h.li[
                    button(
                        content, do(select, ("piece", *piece.path)), "card placed", data_drop=ref("piece", *piece.path)
                    )
                ]
            )
        groups.append((label(table), lines and h.ul(".cards")[lines]))
    if chests := as_names(value_at(sketch.filled, ("chests", "areas"))):
        content = [badge(look("chests")), h.span(".title")[h.b[_("Chests")], f"\u00d7{len(chests)}"]]
        groups.append((_("Chests"), h.ul(".cards")[h.li[button(content, do(select, ("chests",)), "card placed")]]))
    nothing = h.p(".faint")[_("Nothing is placed yet. Take a card from the catalog.")]
    return h.div(".scroll", data_key="roster")[parts.sections(groups) or nothing]


def boxes_dialog(visit: Visit) -> Node:
    missing = visit.settings.missing_boxes
    ticks = [parts.check(parts.capital(name), box not in missing, do(own_box, box)) for box, name in boxes().items()]
    return modal(
        _("My boxes"),
        h.p(".faint")[_("The catalog shows only the cards of the boxes that you tick.")],
        h.div(".columns")[ticks],
        h.div(".columns")[
            button(_("Only the core box"), do(own_only, [first_box()])),
            button(_("All the boxes"), do(own_only, list(boxes()))),
        ],
    )


def card_dialog(_visit: Visit) -> Node:
    kinds = {"sheets": _("A hero"), "tiles": _("A unit or an ally"), "items": _("An item"), "spells": _("A spell")}
    form = h.form(".stack", data_submit=do(make_card))[
        h.label(".setting")[
            h.span[_("Name")],
            h.input(type="text", name="name", maxlength="80", autofocus=True, placeholder=_("My card")),
        ],
        h.div(".columns", role="radiogroup", aria_label=_("Kind of card"))[
            [
                h.label(".check")[h.input(type="radio", name="table", value=key, checked=key == "tiles"), text]
                for key, text in kinds.items()
            ]
        ],
        h.button(".primary")[_("Make it")],
    ]
    return modal(_("Make a card"), form)
