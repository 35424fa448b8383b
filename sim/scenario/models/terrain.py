"""A board as a file states it: areas, borders and lines of sight."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.engine.state.limits import MAX_LINE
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
    problem,
    short_for,
    text_as,
)

BorderKind = Literal["open", "flap", "doorway", "wooden-wall", "wall", "cliff", "climb", "rubble", "drop", "leap"]
Percent = Annotated[float, Field(ge=0, le=100, allow_inf_nan=False)]
Pair = Annotated[list[Name], Field(min_length=2, max_length=2)]

_ONLY_FOR = {"fall": "drop", "fall_with_leap": "drop", "difficulty": "leap", "over": "leap"}


class Area(Table):
    name: Name | None = key("The name shown in results.", None)
    french: Name | None = key("The French name, which is accepted wherever the id is.", None)
    x: Percent | None = key("Where it is drawn, in percent from the left.", None)
    y: Percent | None = key("Where it is drawn, in percent from the top.", None)
    capacity: Positive = key("How many human-sized models fit.", 12)
    elevation: Count = key("Its level. A ranged attack on a lower area gains a yellow die.", 0)
    edge: bool = key("It touches the edge of the board. Such areas have the tag `edge`.", False)
    indoors: bool = key("It has a roof: nothing flies over its walls. Such areas have the tag `indoors`.", False)
    water: bool = key("Only swimmers and fliers enter. Such areas have the tag `water`.", False)
    stairs: bool = key("For Reach, it is on the level of each area that it joins.", False)
    furniture: bool = key("A bar or a table: melee from it gains a yellow die and reaches adjacent areas.", False)
    closed: bool = key("Nobody enters it; a scenario may set this to false.", False)
    tags: Names = key("Words for rules to pick it by.", [])


class Border(Table):
    between: Pair | None = key("The two areas, for a border that is the same both ways.", None)
    start: Name | None = key("For one direction only: the area left.", None, alias="from")
    to: Name | None = key("For one direction only: the area entered.", None)
    kind: Annotated[BorderKind, Loosely] = key("What stands on the border.", "open")
    cost: Count | None = key("Extra movement points: by default 1 for a flap, 2 for rubble, otherwise 0.", None)
    fall: Dice | None = key("For a drop: the dice of damage.", None)
    fall_with_leap: Dice | None = key("For a drop: the dice of damage with Leap; by default the same.", None)
    difficulty: Count | None = key("For a leap: what the red die must reach; 1 by default.", None)
    over: Names = key("For a leap: the areas jumped over.", [])
    wreckable: bool = key("Wall Wrecker can break through beside it; a wooden wall always can be.", False)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.stated("between", "start", "to") not in (["between"], ["start", "to"]):
            raise problem("a border needs its two areas", 'Write between = ["a", "b"], or from = "a", to = "b".')
        for field, kind in _ONLY_FOR.items():
            if self.stated(field) and self.kind != kind:
                raise problem(f"{field} is only for a {kind}", f'Add kind = "{kind}".')
        if self.kind == "drop" and self.between:
            raise problem("a drop goes one way", 'Write from = "upper area", to = "lower area".')
        return self


class SightLine(Table):
    between: Pair = key("The two areas that see each other.")
    through: Names = key("The areas that the line crosses, from the first area to the second.", max_length=MAX_LINE - 1)


class BoardPart(Table):
    """What a board file and a scenario's `[board]` have in common."""

    name: Name | None = key("The name shown in results.", None)
    french: Name | None = key("The French name.", None)
    description: Text = key("A few words on the board.", "")
    sources: list[Text] = key("Where the data comes from.", [])
    estimated: Text | None = key("What in the board is not from the publisher. Results repeat it.", None)
    areas: dict[Name, Area] = key("The areas, by id.", {})
    borders: list[Border] = key("The borders. A later one replaces an earlier one between the same areas.", [])
    sight: dict[Name, Names] = key("For each area, the areas that it sees. Sight is mutual.", {})
    one_way_sight: dict[Name, Names] = key("For each area, the areas that it sees without being seen.", {})
    no_sight: dict[Name, Names] = key("Lines of sight to remove, both ways.", {})
    sight_lines: list[SightLine] = key("What lines of sight cross, for throws and for models that block sight.", [])


class BoardFile(BoardPart):
    """A board that several scenarios share."""

    format: Literal[1] = key("The version of this file format.")


class BoardTable(BoardPart):
    base: Annotated[BoardFile | None, short_for(lambda given: given, written=str | BoardFile)] = key(
        "A bundled board or a board file, which the other keys change.", None
    )


BoardOrName = Annotated[BoardTable, short_for(text_as("base"), written=str | BoardTable)]
