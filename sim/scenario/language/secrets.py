"""The steps that hide things, deal values face down, and give either away."""

from __future__ import annotations

from sim.scenario.language.phrases import Chooser, Number, Selector, SideName
from sim.scenario.language.step import Effect
from sim.scenario.text.tables import Name, key


class Hide(Effect):
    hide: Selector = key("Hides these things, each in a different area.")
    among: Selector = key("The areas where they may be.")
    by: Chooser = key("Who picks the areas, and so knows them.", "overlord")


class Search(Effect):
    search: Selector = key("Brings out those of these hidden things that are in the areas.")
    in_: Selector = key("The areas searched.", "here", alias="in")
    as_: Name | None = key("A name for the number found.", None, alias="as")


class Reveal(Effect):
    reveal: Selector = key("Tells both sides where these hidden things are.")


class Deal(Effect):
    deal: Name = key("Deals these face-down values anew.")


class TurnUp(Effect):
    turn_up: Selector = key("Shows both sides the values of these.")


class Peek(Effect):
    peek: Selector = key("One side looks at the face-down values of these.")
    by: SideName = key("The side.")


class Guess(Effect):
    guess: Selector = key("Those of these that have the value are turned up; the others are known not to.")
    value: Number = key("The value guessed.")
    as_: Name | None = key("A name for the number that have it.", None, alias="as")


class RuleOut(Effect):
    rule_out: Selector = key("A clue for both sides: an area that hides none of these, or a value that one lacks.")
    by: Chooser = key("Who picks the clue. Chance does, for a side that does not know the secret.", "chance")
