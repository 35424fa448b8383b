"""Changes to a model's figures, skills and permissions."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from sim.engine.state.limits import MAX_GEMS
from sim.scenario.language.phrases import Condition, Selector
from sim.scenario.text.tables import Count, Dice, Loosely, Name, Names, Table, key, listed, short_for

Shift = Annotated[int, Field(ge=-MAX_GEMS, le=MAX_GEMS)]
Deed = Annotated[
    Literal[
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
    ],
    Loosely,
]
Deeds = TypeAliasType("Deeds", Annotated[list[Deed], short_for(listed, written=Deed | list[Deed])])


class Change(Table):
    movement: Shift | None = key("Added to base movement.", None)
    movement_is: Count | None = key("Replaces base movement.", None)
    armor: Shift | None = key("Added to fixed armor.", None)
    armor_is: Count | None = key("Replaces fixed armor.", None)
    recovery: Shift | None = key("Added to a hero's recovery.", None)
    move_cost: Count | None = key("Extra movement points for each border.", None)
    spell_tax: Count | None = key("Gems moved from Reserve to Fatigue for each spell cast.", None)
    melee: Dice | None = key("Dice added to melee attacks.", None)
    ranged: Dice | None = key("Dice added to ranged attacks.", None)
    guard: Dice | None = key("Dice added to a Guard.", None)
    manipulation: Dice | None = key("Dice added to complex manipulations.", None)
    stealth: Dice | None = key("Dice added to stealth rolls.", None)
    perception: Dice | None = key("Dice added to perception rolls.", None)
    gains: Names = key("Skills gained.", [])
    loses: Names = key("Skills lost.", [])
    cannot: Deeds = key("What is forbidden.", [])
    can: Deeds = key("What is allowed again.", [])
    with_: Selector | None = key("Only in attacks made with these weapons.", None, alias="with")
    against: Selector | None = key("Only in attacks with one of these on the other side.", None)


class Standing(Change):
    """A change that lasts for as long as its condition holds."""

    name: Name | None = key("The name shown in results.", None)
    who: Selector = key("Who bears it.")
    while_: Condition | None = key("It applies only while this holds.", None, alias="while")
