"""What a spell needs of its scenario, and what it goes on doing after it is cast."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.messages import Message
from sim.scenario.language.effects import Effects
from sim.scenario.language.rules import Special
from sim.scenario.text.tables import Loosely, Names, Table, Text, key, problem


class Needs(Table):
    any: Names = key("Models, things or tags. A scenario that has none of them gets a warning.", min_length=1)
    hint: Text = key("What that warning says to add.", "")


class Lasting(Table):
    until: Annotated[Literal["end-of-game", "end-of-turn", "end-of-round", "next-turn", "caster-acts"], Loosely] = key(
        "When it ends.", "end-of-game"
    )
    rules: Annotated[list[Special], Field(max_length=10)] = key("Special rules that apply while it lasts.", [])
    then: Effects = key("The steps to do when it ends.", [])

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.then and self.until == "end-of-game":
            raise problem(Message("then needs an until"), Message('Add until = "next-turn".'))
        if not (self.rules or self.then):
            raise problem(Message("nothing happens while this lasts, or when it ends"), Message("Add rules, or then."))
        return self
