"""What a form calls each key of the format. A key that is not here is shown as the file spells it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, wraps
from typing import TypeVar

from sim.api.editing.grammar import spaced
from sim.api.editing.tables import fold
from sim.report.language import _, language, pgettext

T = TypeVar("T")


def per_language(make: Callable[[], T]) -> Callable[[], T]:
    """Made once in each language."""
    made = cache(lambda _language: make())
    return wraps(make)(lambda: made(language()))


def label(key: str) -> str:
    return _labels().get(fold(key)) or spaced(key)


@per_language
def _labels() -> dict[str, str]:
    return {fold(key): text for key, text in (_tables() | _figures() | _scenery() | _rules() | _options()).items()}


def _tables() -> dict[str, str]:
    return {
        "name": _("name"),
        "french": _("French name"),
        "description": _("description"),
        "board": _("board"),
        "rounds": _("rounds"),
        "first": _("first to play"),
        "exits": _("exits"),
        "heroes": _("Heroes"),
        "allies": _("Allies"),
        "units": _("Units"),
        "overlord": _("Overlord"),
        "event": _("Event"),
        "events": _("Events"),
        "chests": _("Chests"),
        "doors": _("Doors"),
        "things": _("Things"),
        "secrets": _("Secrets"),
        "counters": _("Counters"),
        "actions": _("Actions"),
        "special": _("Special rules"),
        "modifiers": _("Lasting changes"),
        "victory": _("Victory"),
        "sheets": _("Hero sheets"),
        "tiles": _("Tiles"),
        "rules": _("Optional rules"),
        "borders": _("borders"),
        "capacity": _("room"),
        "elevation": _("level"),
        "closed": _("closed"),
    }


def _figures() -> dict[str, str]:
    return {
        "area": pgettext("key", "area"),
        "areas": _("areas"),
        "reserve": _("Reserve"),
        "fatigue": _("Fatigue"),
        "recovery": _("recovery"),
        "river": _("River"),
        "activations": _("tiles in a turn"),
        "items": _("equipment"),
        "spells": _("spells"),
        "skills": _("skills"),
        "cannot": _("cannot"),
        "gems": _("gems"),
        "melee": _("melee"),
        "ranged": _("ranged"),
        "guard": _("Guard"),
        "manipulation": _("manipulation"),
        "move": _("move"),
        "movement": _("move"),
        "reroll": _("rerolls"),
        "die": pgettext("key", "die"),
        "limit": _("limit"),
        "encumbrance": _("encumbrance"),
        "max": _("at most"),
        "slowed_at": _("slowed from"),
        "lost_at": _("lost from"),
        "cast": _("already cast"),
        "size": _("size"),
        "life": _("life"),
        "armor": _("armor"),
        "reinforcement": _("reinforcement cost"),
        "stock": _("beside the board"),
        "role": _("role"),
        "oversized": _("oversized"),
        "color": _("color"),
        "perception": _("perception"),
        "poison": _("poison"),
        "weak_to": _("weak to"),
        "item": _("item"),
        "tags": _("tags"),
        "thrown": _("thrown"),
        "shield": _("shield"),
        "blast": _("explosion"),
        "gives": _("gives its holder"),
        "use": pgettext("key", "use"),
        "cost": _("cost"),
        "cost_per_area": _("cost for each border"),
        "reaction": _("a reaction"),
        "side": _("side"),
    }


def _scenery() -> dict[str, str]:
    return {
        "contents": _("Asset deck"),
        "difficulty": _("difficulty"),
        "key": pgettext("key", "opened with"),
        "locked": _("locked"),
        "wreckable": _("wreckable"),
        "between": _("between"),
        "held_by": _("carried by"),
        "dropped_by": _("dropped on the death of"),
        "hidden_among": _("hidden among"),
        "hostage": _("a hostage"),
        "blocks_movement": _("blocks movement"),
        "blocks_sight": _("blocks sight"),
        "move_cost": _("extra movement to cross"),
        "improvised": _("improvised weapon"),
        "cloud": _("poison cloud"),
        "among": _("hidden among"),
        "search": _("a search costs"),
        "searchers": _("found by"),
    }


def _rules() -> dict[str, str]:
    return {
        "when": _("when"),
        "if": _("only if"),
        "do": _("then"),
        "times": _("times at most"),
        "per": _("counted over"),
        "who": _("who"),
        "where": _("where"),
        "in": _("where"),
        "by": _("by"),
        "of": _("kept on"),
        "price": _("price"),
        "target": _("aimed at"),
        "target_area": _("aimed at an area"),
        "hostile": _("hostile"),
        "single_use": _("then discarded"),
        "start": _("starts at"),
        "counter": _("a counter"),
        "dice": _("dice"),
        "state": _("its state"),
        "within": _("within"),
        "reinforce": _("Reinforcements"),
        "points": _("points"),
        "at_most": _("at most"),
        "choices": _("choices"),
        "time_out": _("after the last round, victory goes to"),
        "survive": _("must survive to the end"),
    }


def _options() -> dict[str, str]:
    return {
        "melee_elevation": _("higher ground counts in melee"),
        "dead_tile_stays": _("a dead tile keeps its slot"),
        "overload_ends_halo": _("too much equipment ends a halo"),
        "overlord_opens_round": _("the Overlord opens each round"),
        "no_upward_sight": _("no sight from below"),
        "early_sacrifice": _("Sacrifice comes before the roll"),
        "occupied_blocks_sight": _("a full area blocks sight"),
        "spell_is_attack": _("a spell takes a unit's attack"),
        "cheap_teleportation": _("Teleportation's gem pays for the first area"),
        "stealth": _("stealth"),
    }
