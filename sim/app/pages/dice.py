"""The Dice page: a pot clicked together, or a hero's attack on a unit."""

from __future__ import annotations

from collections.abc import Callable

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing.cards import Card, catalog, pot_of
from sim.api.editing.tables import as_names
from sim.app.commands.looking import choose, roll_with
from sim.app.commands.registry import do
from sim.app.pages import parts
from sim.app.pages.parts import button, check, die_face, die_name, empty, numbers, setting
from sim.app.visit import Visit
from sim.errors import InputError
from sim.report.formats.document import Document, Note, Number, Percent, unfolded
from sim.report.formats.markup import to_html
from sim.report.language import _

DICE = ("Y", "O", "R", "Y~", "O~", "R~")

_UNLIKELY = 0.0005


def dice_page(visit: Visit) -> Node:
    kinds = {"pot": _("A handful of dice"), "attack": _("A hero's attack")}
    kind = "attack" if visit.view.text("dice") == "attack" else "pot"
    form, answer = (_attack if kind == "attack" else _pot)(visit)
    try:
        outcome = answer()
    except InputError as error:
        outcome = h.p(".remark.mistake", role="alert")[parts.icon("mistake"), str(error)]
    return h.main(".document")[
        h.div(".row.bar")[parts.switch(_("Dice"), "dice", kinds, kind)],
        h.div(".study", data_key=kind)[
            h.div(".study-form.stack")[form], h.section(".study-outcome", aria_label=_("Odds"))[outcome]
        ],
    ]


def tray(dice: list[str], order: Callable[[str, int], str]) -> Node:
    """`order` gives the command that adds a die, or takes one away."""
    held = [
        button(die_face(die), order(die, -1), "plain", aria_label=_("Remove: {name}").format(name=die_name(die)))
        for die in dice
    ]
    more = [
        button(die_face(die), order(die, 1), "plain", aria_label=_("Add: {name}").format(name=die_name(die)))
        for die in DICE
    ]
    return h.div(".tray")[
        h.h3[_("Click to add a die")],
        h.div(".supply")[more],
        h.p(".faint")[_("An arrow is a free reroll.")],
        h.h3[_("Your dice")],
        h.div(".pot", role="group", aria_label=_("Your dice"))[held],
        h.p(".faint")[_("Click one to take it away.")],
    ]


def _pot(visit: Visit) -> tuple[Node, Callable[[], Node]]:
    view = visit.view
    dice = [die for die in as_names(view.form.get("pot")) if die in DICE]
    rerolls, armor = view.number("rerolls", 0, 0, 3), view.number("armor", 0, 0, 9)
    form = [
        tray(dice, lambda die, step: do(roll_with, die, step)),
        h.div(".row")[
            setting(_("Paid rerolls"), "rerolls", numbers(0, 3), rerolls),
            setting(_("Armor"), "armor", numbers(0, 9), armor),
        ],
        check(_("Support"), bool(view.form.get("support")), do(choose, "support")),
    ]

    def answer() -> Node:
        from sim.api.odds.pot import odds

        if not dice:
            return empty("dice", _("No dice yet"), _("Click dice on the left, and their odds appear here."))
        found = odds(pot_of(dice), rerolls=rerolls, armor=armor, support=bool(view.form.get("support")))
        chances = [(_("{count} or more").format(count=at), float(each)) for at, each in enumerate(found.at_least) if at]
        mean = _("{mean} successes on average").format(mean=Number(found.mean))
        return [
            h.p(".headline", role="status")[mean],
            _bars(_("Successes"), _("Chance"), [each for each in chances if each[1] > _UNLIKELY]),
            _notes(found.document()),
        ]

    return form, answer


def _attack(visit: Visit) -> tuple[Node, Callable[[], Node]]:
    view, missing = visit.view, set(visit.settings.missing_boxes)

    def owned(kind: str, keep: Callable[[Card], object] = bool) -> dict[str, str]:
        cards = [card for card in catalog(kind).values() if keep(card)]
        cards = [card for card in cards if set(card.boxes) - missing] or cards
        return {card.id: card.name for card in sorted(cards, key=lambda card: card.rank)}

    def chosen(key: str, options: dict[str, str]) -> str:
        return view.text(key) if view.text(key) in options else next(iter(options))

    heroes, targets = owned("sheets"), owned("tiles")
    weapons = {"": _("Unarmed")} | owned("items", lambda card: card["melee"] or card["ranged"])
    hero, weapon, target = chosen("hero", heroes), chosen("weapon", weapons), chosen("target", targets)
    life, hindering = view.number("life", 1, 1, 20), view.number("hindering", 0, 0, 5)
    flags = {key: bool(view.form.get(key)) for key in ("ranged", "higher", "support")}
    names = {"ranged": _("At range"), "higher": _("From higher ground"), "support": _("Support")}
    form = [
        setting(_("Hero"), "hero", heroes, hero),
        setting(_("Weapon"), "weapon", weapons, weapon),
        setting(_("Target"), "target", targets, target),
        h.div(".row")[
            setting(_("Its life"), "life", numbers(1, 20), life),
            setting(_("Hindering"), "hindering", numbers(0, 5), hindering),
        ],
        [check(names[key], is_on, do(choose, key)) for key, is_on in flags.items()],
    ]

    def answer() -> Node:
        from sim.api.odds.cards import attack_odds

        ranged, higher, support = flags.values()
        found = attack_odds(
            hero,
            target,
            weapon=[weapon] * bool(weapon),
            life=life,
            hindering=hindering,
            ranged=ranged,
            higher=higher,
            support=support,
        )
        kills = [(str(plan["gems"]), plan["kill"]) for plan in found.to_dict()["for_kill"]]
        enough = next((at for at, (_gems, chance) in enumerate(kills) if chance > 1 - _UNLIKELY), len(kills))
        details = h.details(".prose")[h.summary[_("The figures")], Markup(to_html(found.document()))]
        return [
            h.p(".headline")[_("Chance to kill")],
            _bars(_("Gems spent"), _("Chance"), kills[: enough + 1]),
            _notes(found.document()),
            details,
        ]

    return form, answer


def _bars(what: str, measure: str, chances: list[tuple[str, float]]) -> Node:
    rows = [
        h.tr[
            h.th(scope="row")[name],
            h.td[str(Percent(chance, 1))],
            h.td(".bar")[h.i(".chance", style=f"width:{chance:.1%}")],
        ]
        for name, chance in chances
    ]
    return h.table(".options.odds")[h.thead[h.tr[h.th[what], h.th(colspan="2")[measure]]], h.tbody[rows]]


def _notes(document: Document) -> Node:
    return [h.p(".faint")[block.text] for block in unfolded(document) if isinstance(block, Note)]
