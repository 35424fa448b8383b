"""Changes to a model's figures, skills and permissions."""

from __future__ import annotations

from typing import Annotated, Literal

from typing_extensions import TypeAliasType

from sim.scenario.language.phrases import Allegiance, AnyCount, AnyShift, Condition, Rolled, Selector
from sim.scenario.text.tables import Loosely, Name, Names, Table, key, listed, short_for

_Deed = Literal[
    "move",
    "attack",
    "melee",
    "shoot",
    "cast",
    "manipulate",
    "use-benefits",
    "flee",
    "cross-doors",
    "be-targeted",
    "be-controlled",
    "be-hurt",
    "hinder",
    "be-commanded",
    "be-activated",
    "be-reinforced",
    "be-aggressive",
    "command",
    "buy-movement",
    "buy-guard",
    "buy-rerolls",
    "pick-up",
    "drop",
    "throw",
    "jump-down",
    "be-attacked",
    "be-shot",
]
Deed = Annotated[_Deed, Loosely]
Permission = Annotated[
    Literal[_Deed, "attack-friends", "strike-adjacent", "open-doors", "ignore-obstacles", "be-shielded"], Loosely
]
Permissions = TypeAliasType(
    "Permissions", Annotated[list[Permission], short_for(listed, written=Permission | list[Permission])]
)
_Blow = Literal["melee", "ranged", "area", "spell"]
Blow = Annotated[_Blow, Loosely]
Manner = Annotated[Literal[_Blow, "fall", "poison", "walking", "placed"], Loosely]
Deeds = TypeAliasType("Deeds", Annotated[list[Deed], short_for(listed, written=Deed | list[Deed])])
_Space = Annotated[Literal["melee", "ranged", "guard", "manipulation"], Loosely]


class Change(Table):
    movement: AnyShift | None = key("Added to base movement.", None)
    movement_is: AnyCount | None = key("Replaces base movement.", None)
    bought_movement: AnyCount | None = key("The most points that can be bought for a unit or an ally.", None)
    armor: AnyShift | None = key("Added to fixed armor.", None)
    armor_is: AnyCount | None = key("Replaces fixed armor.", None)
    recovery: AnyShift | None = key("Added to a hero's recovery.", None)
    cautious_recovery: AnyShift | None = key("Added to a hero's recovery when he is Cautious.", None)
    aggressive_recovery: AnyShift | None = key("Added to a hero's recovery when he is Aggressive.", None)
    unarmed_penalty_is: AnyCount | None = key("Replaces the 2 successes that a hero loses without a weapon.", None)
    skills_lost_later: AnyShift | None = key("Added to the encumbrance at which a hero loses each skill.", None)
    move_cost: AnyShift | None = key("Added to the movement points for each border, which stay 1 or more.", None)
    spell_tax: AnyCount | None = key("Gems moved from Reserve to Fatigue for each spell cast.", None)
    melee: Rolled | None = key("Dice added to melee attacks.", None)
    ranged: Rolled | None = key("Dice added to ranged attacks.", None)
    guard: Rolled | None = key("Dice added to a Guard.", None)
    manipulation: Rolled | None = key("Dice added to complex manipulations.", None)
    stealth: Rolled | None = key("Dice added to stealth rolls.", None)
    perception: Rolled | None = key("Dice added to perception rolls.", None)
    melee_is: Rolled | None = key("Replaces a tile's melee dice, or a hero's die for each gem.", None)
    ranged_is: Rolled | None = key("Likewise, for ranged attacks.", None)
    melee_bonus: AnyShift | None = key("Successes added to melee attacks.", None)
    ranged_bonus: AnyShift | None = key("Successes added to ranged attacks.", None)
    guard_bonus: AnyShift | None = key("Successes added to a Guard.", None)
    manipulation_bonus: AnyShift | None = key("Successes added to complex manipulations.", None)
    range: AnyCount | None = key("The most borders between it and the target of its ranged attacks.", None)
    leap_difficulty: AnyShift | None = key("Added to the difficulty of its leaps.", None)
    difficulty: AnyShift | None = key("Added to the difficulty of a lock, which stays 1 or more.", None)
    encumbrance: AnyShift | None = key(
        "Added to what a model carries. When one below 0 ends, a hero drops the excess.", None
    )
    reinforcement_cost: AnyCount | None = key("Added to the points that bring a model back.", None)
    spell_gems: Name | None = key("A counter that pays for its spells before its own gems do.", None)
    side: Allegiance | None = key("The side that a unit's or an ally's model is on.", None)
    other_attacks: Rolled | None = key("Dice added to attack spells, blasts, webs and the attacks of skills.", None)
    upgrade: Annotated[list[_Space], short_for(listed, written=_Space | list[_Space])] = key(
        "The dice printed for these go up one color.", []
    )
    move_limit: AnyShift | None = key("Added to a hero's exertion limit for Move.", None)
    melee_limit: AnyShift | None = key("Added to a hero's exertion limit for melee.", None)
    ranged_limit: AnyShift | None = key("Added to a hero's exertion limit for ranged attacks.", None)
    manipulation_limit: AnyShift | None = key("Added to a hero's exertion limit for manipulation.", None)
    passes_walls: Literal[True] | None = key("Every border to an area of the same elevation is open to it.", None)
    leads: Selector | None = key("A hero has Leadership for these allies alone.", None)
    gains: Names = key("Skills gained.", [])
    loses: Names = key("Skills lost.", [])
    cannot: Deeds = key("What is forbidden.", [])
    can: Permissions = key("What is allowed again, or for the first time.", [])
    with_: Selector | None = key("Only with these weapons, doors or things.", None, alias="with")
    against: Selector | None = key("Only in attacks with one of these on the other side.", None)
    how: Annotated[list[Blow], short_for(listed, written=Blow | list[Blow])] = key(
        "For armor: only against these kinds of attack.", []
    )
    allies: Selector | None = key("For command and buy-guard: only for these allies.", None)
    into: Selector | None = key("Only on the way into these areas.", None)
    from_: Selector | None = key("Only on the way out of these areas.", None, alias="from")
    over: Selector | None = key("Only for a leap over these areas.", None)


class Standing(Change):
    """A change that lasts for as long as its condition holds."""

    name: Name | None = key("The name shown in results.", None)
    who: Selector = key("Who bears it.")
    while_: Condition | None = key("It applies only while this holds.", None, alias="while")
