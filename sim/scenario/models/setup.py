"""What a scenario puts on the table: heroes, units, allies, things, doors and chests."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from sim.messages import Message
from sim.scenario.language.changes import Deeds
from sim.scenario.language.phrases import Chooser, Condition, Plain, Selector, Shift, SideName
from sim.scenario.language.rules import Price
from sim.scenario.models.cards import Life, Sheet, Tile
from sim.scenario.models.terrain import Pair
from sim.scenario.text.spelling import fold
from sim.scenario.text.tables import (
    Count,
    Dice,
    Loosely,
    Name,
    Names,
    Positive,
    Table,
    key,
    listed,
    problem,
    short_for,
    text_as,
)

_SHARED_LIFE = "It and these are parts of one whole: they lose life, and die, together."


class SpellEntry(Table):
    name: Name = key("The spell, in English or French.")
    cast: bool = key("It is already running when the game starts, as a halo can be.", False)


_SpellOrName = Annotated[SpellEntry, short_for(text_as("name"), written=str | SpellEntry)]


class Equipped(Table):
    items: Names = key("The items that each model carries.", [])
    spells: Annotated[list[_SpellOrName], short_for(listed, written=str | list[_SpellOrName])] = key(
        "Spells: names, or { name, cast = true }.", []
    )
    cannot: Deeds = key("What it may not do, or have done to it.", [])


class Hero(Equipped, Sheet):
    area: Names = key("The starting area, or a list for the heroes to choose from.", min_length=1)
    fatigue: Count = key("Gems that start in Fatigue; the others start in Reserve.", 0)
    recovery: Shift = key("Added to the gems recovered each turn.", 0)


def _no_side(given: Any) -> Any:
    if isinstance(given, str) and fold(given) in ("heroes", "overlord"):
        hint = Message(
            "For the heroes list it under [allies], and for the Overlord under [units]. To change it, use modify."
        )
        raise problem(Message("a model's side is that of its table, unless it is neutral"), hint)
    return given


class Unit(Equipped, Tile):
    """A unit of the Overlord, or an ally of the heroes."""

    areas: Names = key("One starting area for each model.", [])
    stock: Count = key("Models that start beside the board, for reinforcements or a rule to bring in.", 0)
    role: Annotated[Literal["minion", "leader"], Loosely] | None = key(
        "By default a minion if it has 1 life and either several models or a reinforcement cost.", None
    )
    oversized: bool = key("It has Reach and Evasive.", False)
    color: Name | None = key("The color of its bases, for pictures.", None)
    side: Annotated[Literal["neutral"], Loosely, BeforeValidator(_no_side)] | None = key(
        "It is on neither side: both may attack it, and nobody pays for it.", None
    )
    shares_life_with: Selector | None = key(_SHARED_LIFE, None)


class Lock(Table):
    difficulty: Positive | None = key("A complex manipulation of this difficulty opens it.", None)
    keys: Selector | None = key("Whoever holds one of these opens it with a simple manipulation.", None, alias="key")


class Porters(Table):
    who: Selector = key("The units and allies that can pick it up.")
    price: Price | None = key("What that costs; nothing by default.", None)
    if_: Condition | None = key("They can only if this holds.", None, alias="if")


class Thing(Lock):
    """A token, a hostage, an altar, a barricade, or an item that no model starts with."""

    name: Name | None = key("The name shown in results.", None)
    french: Name | None = key("The French name.", None)
    tags: Names = key("Words for rules to pick it by.", [])
    item: Name | None = key("The item that it is; by default the one that this table is named after, if any.", None)
    areas: Names = key("One starting area for each copy.", [])
    area: Name | None = key("The area of a single one.", None)
    between: Pair | None = key("Or the border that it stands on.", None)
    held_by: Name | None = key("Or the model that starts with it.", None)
    stock: Count = key("Copies that start beside the board; one if it has no other place.", 0)
    dropped_by: Selector | None = key("It appears where the last of these models dies.", None)
    hidden_among: Selector | None = key(
        "The Overlord secretly picks one of these areas; a hero entering finds it.", None
    )
    hostage: bool = key("Encumbrance 6 and 1 life, and the side that kills it loses.", False)
    encumbrance: Count | None = key("Its weight. Without one, it cannot be picked up.", None)
    life: Life | None = key("Its life. Without it, it cannot be hurt.", None)
    armor: Count = key("Its fixed armor.", 0)
    side: SideName | None = key("Only the other side may attack it. By default both may, if it is no hostage.", None)
    blocks_movement: bool = key("Nobody crosses its border, or enters its area.", False)
    blocks_sight: bool = key("Nobody sees across its border, or through its area.", False)
    move_cost: Count = key("Extra movement points to cross its border, or to enter its area.", 0)
    wreckable: bool = key("Wall Wrecker breaks through it.", False)
    improvised: Dice | None = key("A chair: a melee attacker in its area may use it up for these extra dice.", None)
    cloud: Dice | None = key("A poison cloud of this virulence, which acts when it appears and on entry.", None)
    attacked_by: Selector | None = key("Only these models may make melee or ranged attacks on it.", None)
    picked_up_by: Annotated[Porters, short_for(text_as("who"), written=str | Porters)] | None = key(
        "Units or allies that can pick it up, as heroes can.", None
    )
    shares_life_with: Selector | None = key(_SHARED_LIFE, None)

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        self.one_of("areas", "area", "between", "held_by", "dropped_by", "hidden_among", needed=False)
        return self


class Door(Lock):
    """Blocks sight. With no difficulty and no key, it costs movement and stays open once crossed."""

    name: Name | None = key("The name shown in results.", None)
    tags: Names = key("Words for rules to pick it by.", [])
    between: Pair = key("The two areas that it parts.")
    cost: Count = key("Extra movement points to cross it, for those who can.", 1)
    locked: bool = key("Nobody can cross it until a rule opens it. A difficulty or a key implies this.", False)
    wreckable: bool = key("Wall Wrecker breaks through it.", True)
    life: Life | None = key("Its life, if attacks can break it.", None)
    armor: Count = key("Its fixed armor.", 0)


class Chests(Table):
    areas: Names = key("One area for each chest.")
    contents: Names = key("The items shuffled into the asset deck.")
    difficulty: Positive = key("The difficulty of their locks.", 2)


class Secret(Table):
    """Things hidden when the game starts, each in a different area."""

    name: Name | None = key("The name of the search, in results.", None)
    things: Selector = key("What is hidden.")
    among: Selector = key("The areas where they may be.")
    by: Chooser = key("Who picks the areas, and so knows them.", "overlord")
    search: Price | None = key("What searching an area costs. By default, entering it is enough.", None)
    searchers: Selector = key("The models that can find them.", "heroes")


class FaceDown(Table):
    """Values dealt face down, one to each of some things or models."""

    name: Name | None = key("The name shown in results.", None)
    on: Selector | None = key("The things or models; by default one token, named after this table.", None)
    values: list[Plain] = key(
        "Numbers or words, one entry for each copy. Some may be left over.", min_length=1, max_length=128
    )
    by: Chooser = key("Who picks the values, and so knows them.", "chance")
    known_to: SideName | None = key("A side that looks at them once they are dealt.", None)
    later: bool = key("They are not dealt at set-up, but by a `deal` step.", False)


class Exits(Table):
    areas: Selector = key("The areas from which a model can leave, as if crossing a border.", [])
    who: Selector = key("The models that may leave.", ["heroes", "allies"])
