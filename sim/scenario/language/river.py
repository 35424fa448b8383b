"""The steps that act on tiles."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import model_validator

from sim.messages import Message
from sim.scenario.language.phrases import AnyPositive, Face, Number, Tiles
from sim.scenario.language.step import Effect
from sim.scenario.text.tables import Loosely, key, listed, problem, short_for

TollDuration = Annotated[
    Literal["end-of-game", "end-of-turn", "end-of-round", "end-of-overlord-turn", "activated"], Loosely
]


class Insert(Effect):
    insert: Tiles = key("Puts this tile into the River, or moves it there.")
    slot: Annotated[list[AnyPositive], short_for(listed, written=AnyPositive | list[AnyPositive])] = key(
        "Its slot, by default the last. Two slots give a unit two tiles.", [], max_length=4
    )


class Withdraw(Effect):
    withdraw: Tiles = key("Takes these tiles out of the River.")


class Replace(Effect):
    replace: Tiles = key("Takes this tile out of the River.")
    with_: Tiles = key("The tile that takes its slot.", alias="with")


class Swap(Effect):
    swap: list[Tiles] = key("Swaps these two tiles in the River.", min_length=2, max_length=2)


class Flip(Effect):
    flip: Tiles = key("Turns these tiles over in their slots. One that is face down activates nothing.")
    face: Face = key("The face that they then show.", "down")


class Toll(Effect):
    tax: Tiles | None = key("These tiles cost more to activate.", None)
    bar: Tiles | None = key("The Overlord cannot pay to activate these tiles.", None)
    by: Number = key("With tax: by how many gems; below 0 for fewer.", 1)
    until: TollDuration = key("When it ends.", "end-of-game")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.bar is not None and self.stated("by"):
            raise problem(Message("by goes with tax"), Message("Remove it."))
        return self


class Release(Effect):
    release: Tiles = key("Ends all taxes and bars on these tiles.")


class Dredge(Effect):
    dredge: Tiles = key("Dredges these tiles from the River, at no cost.")


class ActivateTile(Effect):
    activate_tile: Tiles = key("Activates these tiles now, events too, at no cost and beyond the turn's limit.")
    moves: bool = key("Each goes to the end of the River, as if paid for.", False)
