"""The game's components: hero sheets, unit tiles, items, spells and skills."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from sim.dice.pot import Pot
from sim.engine.state.limits import MAX_LIFE
from sim.messages import Message
from sim.scenario.language.changes import Change
from sim.scenario.language.effects import Effects
from sim.scenario.language.lasting import Lasting, Needs
from sim.scenario.language.phrases import Number, SideName
from sim.scenario.language.rules import Aimed, Limited, Use
from sim.scenario.text.tables import (
    Count,
    Dice,
    Loosely,
    Name,
    Names,
    Positive,
    Table,
    Text,
    key,
    listed,
    problem,
    short_for,
    text_as,
)


def _one_die(pot: Pot) -> Pot:
    if pot.size != 1:
        raise problem(
            Message("a sheet shows one die, rolled once for each gem"),
            Message('Write "Y", "O" or "R"; add ~ for a reroll.'),
        )
    return pot


Die = Annotated[Dice, AfterValidator(_one_die)]
Life = Annotated[int, Field(ge=1, le=MAX_LIFE)]


class SkillEntry(Table):
    name: Name = key("The skill, in English or French.")
    lost_at: Positive | None = key("The encumbrance from which the skill is off.", None)


_SkillOrName = Annotated[SkillEntry, short_for(text_as("name"), written=str | SkillEntry)]
Skills = Annotated[list[_SkillOrName], short_for(listed, written=str | list[_SkillOrName])]


class Card(Table):
    name: Name | None = key("The name shown in results.", None)
    french: Name | None = key("The French name, which is accepted wherever the id is.", None)
    box: Name | None = key("The box that it comes in.", None)
    copies: Positive | None = key("How many copies the box holds, where known.", None)
    also_in: dict[Name, Positive] = key("Other boxes that hold it, each with its number of copies.", {})
    source: Text | None = key("Where its figures come from.", None)
    unconfirmed: dict[str, Text] = key("Figures that no source confirms: the key, and why. Results repeat it.", {})
    tags: Names = key("Words for rules to pick it by.", [])


class Space(Table):
    die: Die = key("The die rolled for each gem.")
    limit: Count = key("The exertion limit: the most gems spent here in one turn.")


class GuardSpace(Table):
    die: Die = key("The die rolled for each gem.")
    limit: Count | None = key("An exertion limit; the printed sheets have none.", None)


class MoveSpace(Table):
    base: Count = key("Free movement points each turn.")
    limit: Count = key("The most movement points bought in one turn.")


class RerollSpace(Table):
    limit: Count | None = key("An exertion limit; the printed sheets have none.", None)


class Encumbrance(Table):
    max: Count = key("The most that the hero can carry.")
    slowed_at: list[Positive] = key("The loads from which base movement is 1, then 2, lower.", [], max_length=2)


class Sheet(Card):
    sheet: Name | None = key("The sheet to start from; by default the one that this table is named after.", None)
    model: Name | None = key("The model that stands for the hero, if it is another card's.", None)
    gems: Positive = key("Gems in all: both energy and life.")
    melee: Space = key("The Melee Attack space.")
    ranged: Space = key("The Ranged Attack space.")
    guard: Annotated[GuardSpace, short_for(text_as("die"), written=str | GuardSpace)] = key(
        "The Guard space, or its die."
    )
    manipulation: Space = key("The Manipulation space.")
    move: MoveSpace = key("The Move space.")
    reroll: RerollSpace | None = key("The Reroll space.", None)
    encumbrance: Encumbrance = key("What the hero can carry.")
    skills: Skills = key("Skills: names, or { name, lost_at }.", [])
    size: Positive = key("The room that the model takes in an area.", 1)


class Weakness(Table):
    item: Name = key("The weapon.")
    armor: Count = key("The armor that counts against it.")


class Tile(Card):
    tile: Name | None = key("The tile to start from; by default the one that this table is named after.", None)
    model: Name | None = key("The model that stands for it, if it is another card's.", None)
    movement: Count = key("Base movement points.")
    armor: Count = key("Fixed armor.")
    melee: Dice | None = key("The dice of its melee attack.", None)
    ranged: Dice | None = key("The dice of its ranged attack.", None)
    skills: Skills = key("Skills, by name.", [])
    reinforcement: Positive | None = key("Reinforcement points to bring back one model; none if it cannot.", None)
    life: Life = key("Life points of each model.", 1)
    size: Positive = key("The room that a model takes in an area: 1 for a person, 2 for a monster.", 1)
    perception: Dice | None = key("Perception dice of each model in the stealth variant; 1Y by default.", None)
    poison: Dice | None = key("The virulence of a poison that follows each of its attacks that deals damage.", None)
    weak_to: Weakness | None = key("A weapon against which it has other armor.", None)


class Item(Card):
    item: Name | None = key("The card to start from; by default the one that this table is named after.", None)
    encumbrance: Count = key("Its weight. A melee weapon of 3 or more is two-handed.", 0)
    melee: Dice | None = key("Dice added to a melee attack.", None)
    ranged: Dice | None = key("Dice added to a ranged attack.", None)
    thrown: bool = key("A ranged attack, or a web that it lends, leaves it in the target's area.", False)
    guard: Dice | None = key("Dice added to a parry.", None)
    shield: bool = key("It also parries ranged and area attacks.", False)
    armor: Dice | None = key("Armor dice, rolled against every attack.", None)
    manipulation: Dice | None = key("Dice added to a complex manipulation.", None)
    lock_gems: Count = key("Gems of its own, which only buy dice to pick a lock, and come back each turn.", 0)
    blast: Dice | None = key("It explodes where it is thrown or dropped, as an area attack of these dice.", None)
    gives: Change | None = key("A change to whoever carries it.", None)
    use: Use | None = key("What its holder can do with it.", None)


class Spell(Aimed, Limited, Card):
    spell: Name | None = key("The card to start from; by default the one that this table is named after.", None)
    cost: Count = key("Gems to cast it.")
    cost_per_area: Count = key("More gems for each border between the caster and the target.", 0)
    extra_cost: Number | None = key("More gems, or fewer, worked out for each casting.", None)
    or_more: bool = key("The caster may pay more, within the limit; `amount` is all that he paid.", False)
    side: SideName | None = key("The side that it is meant for. The other draws a warning.", None)
    limit: Positive | None = key("The most gems put on it in one turn; none by default.", None)
    reaction: bool = key("It may be cast in the other side's turn, and when cautious.", False)
    needs: Needs | None = key("What it needs of the scenario.", None)
    lasts: Lasting | None = key("What it goes on doing after it is cast.", None)


class CatalogSpell(Spell):
    """Some cards show a name and nothing else, for a scenario to define."""

    cost: Count = 0
    do: Effects = Field([])


def is_blank(spell: Spell) -> bool:
    return "do" not in spell.model_fields_set


class Skill(Card):
    kind: Annotated[Literal["attack", "movement", "miscellaneous", "defense", "magic"], Loosely] = key(
        "The skill's family."
    )


class Box(Table):
    name: Name = key("The name by which cards refer to it.")
    french: Name | None = key("The French name.", None)
    models: dict[Name, Positive] = key("How many of each model it holds.", {})
