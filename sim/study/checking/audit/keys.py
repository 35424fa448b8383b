"""What each key of the language that takes a selector can act on. A test fails if one is left out."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from sim.engine.state.codes import Place
from sim.scenario.language import changes, effects, phrases, rules, secrets
from sim.scenario.models import scenario, setup
from sim.scenario.text.tables import Table
from sim.study.checking.audit import sorts
from sim.study.checking.audit.sorts import Sort

ANYWHERE = frozenset(Place)
ON_BOARD = frozenset({Place.BOARD})
IN_PLAY = ON_BOARD | {Place.HELD}
OFF_BOARD = ANYWHERE - ON_BOARD
_LADEN = ON_BOARD | {Place.STOCK, Place.AWAY}  # the dead drop what they carry, and it flees with those who flee
_DEAD, _FLED, _HELD, _HIDDEN = (frozenset({place}) for place in (Place.DEAD, Place.FLED, Place.HELD, Place.HIDDEN))


class Pieces(NamedTuple):
    sort: Sort = sorts.ANYTHING
    places: frozenset[Place] = ANYWHERE
    own: bool = False  # a table with no `is` picks among the sort, and not among models
    all: bool = False  # it holds only if each of them can get there


class Other(Enum):
    AREAS = auto()
    KEEPERS = auto()  # of the counter beside it
    EITHER = auto()  # areas or pieces, as the rest of the table decides
    OPTIONAL = auto()  # nothing is lost if it picks nothing


_ANY, _AREAS = Pieces(), Other.AREAS
_MODELS, _STANDING = Pieces(sorts.MODELS), Pieces(sorts.MODELS, ON_BOARD)
_VICTIMS, _HIDDEN_THINGS = Pieces(sorts.MORTAL, IN_PLAY, own=True), Pieces(sorts.THINGS, _HIDDEN, own=True)
_DEALT = Pieces(own=True)  # the compiler refuses what has no face-down value

TAKES: dict[type[Table], dict[str, Pieces | Other]] = {
    # Selectors
    phrases.Tests: {
        **dict.fromkeys(("is_", "also"), Other.EITHER),
        "except_": Other.OPTIONAL,
        **dict.fromkeys(("in_", "adjacent_to", "in_sight_of", "nearest_to", "fell_in", "towards"), _AREAS),
        **dict.fromkeys(("friend_of", "enemy_of"), Pieces(sorts.SIDED)),
        "with_room_for": _ANY,
        **dict.fromkeys(("one_step_from", "can_trade_with"), _STANDING),
        "targetable_by": _MODELS,
        "where_fell": _ANY,
        "holding": Pieces(sorts.PORTABLE, _HELD),
        "held_by": Pieces(sorts.MODELS, _LADEN),
    },
    phrases.Within: {"of": _AREAS},
    phrases.Landing: {"from_": _AREAS, "towards": _AREAS},
    phrases.TileFilter: {"of": Pieces(sorts.ALLIES_AND_UNITS)},
    # Numbers and conditions
    phrases.Spending: {"who": _MODELS},
    phrases.Quantities: {
        "of": Other.KEEPERS,
        "move_cost": Other.EITHER,
        **dict.fromkeys(("count_areas", "distance", "room"), _AREAS),
        **dict.fromkeys(("reserve", "fatigue", "wounds", "max_encumbrance"), Pieces(sorts.HEROES)),
        **dict.fromkeys(("value", "secret_value"), _DEALT),
        "count": _ANY,
        "life": Pieces(sorts.MORTAL),
        "encumbrance": Pieces(sorts.WEIGHTY),
        "hindering": _STANDING,
        "reinforcement_cost": Pieces(sorts.RECRUITS),
    },
    phrases.Condition: {
        **dict.fromkeys(("who", "every", "nobody"), _ANY),
        **dict.fromkeys(("hold", "where"), _AREAS),
        **dict.fromkeys(("carried_out", "fled"), Pieces(places=_FLED, all=True)),
        "dead": Pieces(places=_DEAD, all=True),
        "opened": Pieces(sorts.THINGS, _DEAD, all=True),
        "alive": Pieces(places=IN_PLAY | {Place.AWAY}),
        "found": Pieces(sorts.THINGS, _HIDDEN),
        "escaped": Pieces(places=_FLED),
    },
    # Steps
    effects.Tally: {"of": Other.KEEPERS},
    effects.Mark: {"who": _ANY, "where": _AREAS},
    effects.Put: {"put": _ANY, "in_": _AREAS, "between": _AREAS},
    effects.Give: {"give": Pieces(sorts.PORTABLE, own=True), "to": _STANDING},
    effects.Remove: {
        "kill": Pieces(places=ANYWHERE - _DEAD),
        "discard": Pieces(sorts.THINGS, ANYWHERE - _DEAD),
        "open": Pieces(sorts.DOORS, ANYWHERE - _DEAD),
        "remove": Pieces(places=ANYWHERE - {Place.STOCK}),
        "flee": Pieces(places=ANYWHERE - _FLED),
    },
    effects.Arrivals: {"who": Pieces(sorts.RECRUITS, frozenset({Place.DEAD, Place.STOCK}))},
    effects.Reinforce: {"in_": _AREAS},
    effects.Hurt: dict.fromkeys(("attack", "hurt", "poison", "fall"), _VICTIMS),
    effects.Heal: {"heal": Pieces(sorts.WOUNDABLE, IN_PLAY)},
    effects.Gems: {"of": Pieces(sorts.GEM_OWNERS, ON_BOARD), "give_to": Pieces(sorts.HEROES, ANYWHERE - _DEAD)},
    effects.Activate: {"activate": Pieces(sorts.ALLIES_AND_UNITS, ON_BOARD), "against": Pieces(sorts.MORTAL, ON_BOARD)},
    effects.Modify: {"modify": _ANY},
    effects.Lift: {"from_": _ANY},
    effects.Coat: {"coat": Pieces(sorts.WEAPONS, own=True)},
    effects.Roll: {"by": _STANDING},
    effects.RollFor: {"by": _STANDING},
    effects.Spend: {"of": _STANDING},
    effects.Strike: {"strike": _VICTIMS, "by": Pieces(sorts.ALLIES_AND_UNITS, ON_BOARD)},
    effects.Vanish: {"vanish": _STANDING},
    effects.Exchange: {"exchange": _STANDING},
    effects.Unlock: {"unlock": Pieces(sorts.THINGS, ON_BOARD, own=True)},
    effects.LendSight: {"lend_sight": _AREAS, "to": _STANDING},
    effects.Ground: {"stabilize": _AREAS, "destabilize": _AREAS},
    effects.Split: {"among": _VICTIMS},
    effects.Breach: {"breach": _AREAS},
    effects.Choose: {"choose": _ANY, "choose_area": _AREAS},
    effects.Each: {"each": _ANY, "each_area": _AREAS},
    secrets.Hide: {"hide": Pieces(sorts.THINGS, own=True), "among": _AREAS},
    secrets.Search: {"search": _HIDDEN_THINGS, "in_": _AREAS},
    secrets.Reveal: {"reveal": _HIDDEN_THINGS},
    secrets.TurnUp: {"turn_up": _DEALT},
    secrets.Peek: {"peek": _DEALT},
    secrets.Guess: {"guess": _DEALT},
    secrets.RuleOut: {"rule_out": _DEALT},
    # Changes
    changes.Change: {
        **dict.fromkeys(("into", "from_", "over"), _AREAS),
        "with_": Pieces(sorts.THINGS),
        "against": Pieces(sorts.MORTAL),
        **dict.fromkeys(("allies", "leads"), Pieces(sorts.ALLIES_AND_UNITS)),
    },
    changes.Standing: {"who": _ANY},
    # Triggers and actions
    rules.When: {
        **dict.fromkeys(("enters", "rolls"), _STANDING),
        **dict.fromkeys(("in_", "from_"), _AREAS),
        "attacked": Pieces(sorts.MORTAL),
        "hit": Pieces(sorts.MORTAL, IN_PLAY),
        "placed": Pieces(sorts.PLACEABLE, ON_BOARD),
        "reinforced": Pieces(sorts.RECRUITS, ON_BOARD),
        "takes_stance": Pieces(sorts.HEROES, ON_BOARD),
        "dies": Pieces(sorts.MORTAL, _DEAD),
        "taken": Pieces(sorts.PORTABLE, _HELD),
        "dropped": Pieces(sorts.PORTABLE, ON_BOARD),
        "opened": Pieces(sorts.LOCKS, _DEAD),
        "explodes": Pieces(sorts.ORBS, _DEAD),
        "wrecks": Pieces(sorts.WRECKERS, ON_BOARD),
        "fails_leap": Pieces(sorts.LEAPERS, ON_BOARD),
        "flees": Pieces(sorts.MODELS, _FLED),
        "by": _ANY,
        "with_": Pieces(sorts.PORTABLE),
    },
    rules.Aimed: {"target": _ANY, "target_area": _AREAS},
    rules.Action: {"who": _STANDING, "in_": _AREAS},
    rules.Reinforcements: {"areas": _AREAS},
    # The set-up
    setup.Unit: {"shares_life_with": Pieces(sorts.MORTAL)},
    setup.Lock: {"keys": Pieces(sorts.PORTABLE)},
    setup.Thing: {
        "dropped_by": Pieces(sorts.MORTAL),
        "hidden_among": _AREAS,
        "attacked_by": _MODELS,
        "shares_life_with": Pieces(sorts.MORTAL),
    },
    setup.Porters: {"who": Pieces(sorts.ALLIES_AND_UNITS)},
    setup.Secret: {"things": Pieces(sorts.THINGS), "among": _AREAS, "searchers": _MODELS},
    setup.FaceDown: {"on": _ANY},
    setup.Exits: {"areas": Other.OPTIONAL, "who": _MODELS},
    scenario.Counter: {"of": _ANY, "in_": _AREAS},
    scenario.Victory: {"survive": Pieces(places=_DEAD)},
    scenario.Goal: {
        "kill": Pieces(places=_DEAD),
        "take": Pieces(sorts.PORTABLE),
        "open": Pieces(sorts.THINGS, _DEAD),
        "search": Pieces(sorts.THINGS, _HIDDEN),
        "reach": _AREAS,
        "exit": Pieces(places=_FLED),
        "protect": _ANY,
        "who": _MODELS,
    },
}

# What the subject of each test must be. One that is `false` asks nothing of it.
TESTED = {
    **dict.fromkeys(("in_", "adjacent_to", "in_sight_of", "within"), Pieces(places=IN_PLAY)),
    **dict.fromkeys(("with_room_for", "one_step_from", "where_fell", "landing"), Pieces(places=IN_PLAY)),
    **dict.fromkeys(("friend_of", "enemy_of", "side", "skill"), _MODELS),
    "can_trade_with": _STANDING,
    "targetable_by": Pieces(sorts.MORTAL, ON_BOARD),
    "holding": Pieces(sorts.MODELS, _LADEN),
    "held_by": Pieces(sorts.PORTABLE, _HELD),
    "weighs_at_most": Pieces(sorts.PORTABLE),
    "cautious": Pieces(sorts.HEROES),
    "unseen": Pieces(sorts.SNEAKS, ON_BOARD),
    "fell_in": Pieces(places=OFF_BOARD),
    "nearest_to": Pieces(places=ON_BOARD),
}

# Who can bear each figure of a change, or each deed. The compiler refuses the misuse of those not listed.
BORNE = {
    **dict.fromkeys(("movement", "movement_is", "move_cost", "guard", "gains", "loses"), sorts.MODELS),
    **dict.fromkeys(("move", "attack", "shoot", "cast", "manipulate", "use-benefits"), sorts.MODELS),
    **dict.fromkeys(("flee", "cross-doors", "be-controlled"), sorts.MODELS),
    **dict.fromkeys(("armor", "armor_is", "be-hurt", "be-attacked", "be-shot"), sorts.MORTAL),
    **dict.fromkeys(("recovery", "manipulation", "manipulation_bonus"), sorts.HEROES),
    **dict.fromkeys(("melee", "melee_bonus"), sorts.FIGHTERS),
    **dict.fromkeys(("ranged", "ranged_bonus", "range"), sorts.SHOOTERS),
    **dict.fromkeys(("spell_tax", "spell_gems"), sorts.CASTERS),
    "bought_movement": sorts.ALLIES_AND_UNITS,
    "leap_difficulty": sorts.LEAPERS,
    "reinforcement_cost": sorts.RECRUITS,
    "stealth": sorts.SNEAKS,
    "perception": sorts.WATCHERS,
}


def taken_by(kind: type[Table], field: str) -> Pieces | Other | None:
    """None if the key takes no selector."""
    return next((TAKES[each][field] for each in kind.__mro__ if field in TAKES.get(each, ())), None)
