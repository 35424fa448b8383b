"""A board as a file states it: areas, borders and lines of sight."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from sim.engine.state.limits import MAX_LINE
from sim.messages import Message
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

BorderKind = Literal[
    "open", "flap", "doorway", "wooden-wall", "wall", "window", "cliff", "climb", "rubble", "drop", "leap", "passage"
]
Percent = Annotated[float, Field(ge=0, le=100, allow_inf_nan=False)]
Pair = Annotated[list[Name], Field(min_length=2, max_length=2)]
Spot = Annotated[list[Percent], Field(min_length=2, max_length=2)]
Centimetres = Annotated[float, Field(ge=0, le=500, allow_inf_nan=False)]
Offset = Annotated[list[Centimetres], Field(min_length=2, max_length=2)]
Size = Annotated[list[Annotated[Centimetres, Field(ge=10)]], Field(min_length=2, max_length=2)]

MAX_CORNERS = 200
MAX_BOARDS = 4  # in one table of `boards`
WALLS = ("wall", "wooden-wall", "window")

_CORNER = re.compile(r"[0-9]{1,3}(\.[0-9]+)?,[0-9]{1,3}(\.[0-9]+)?")
_ONLY_FOR = {"fall": "drop", "fall_with_leap": "drop", "difficulty": "leap", "over": "leap"}
_ONLY_FOR |= dict.fromkeys(("among", "secret", "free_for"), "passage")


def corners(outline: str) -> list[complex]:
    """Each as x + y j."""
    return [complex(*map(float, corner.split(","))) for corner in outline.split()]


def _outline(given: str) -> str:
    written = given.split()
    if not (3 <= len(written) <= MAX_CORNERS and all(map(_CORNER.fullmatch, written))):
        hint = Message(
            'Write each as x,y with a space before the next, and decimals with a point: "0,0 12.5,0 12.5,20".'
        )
        raise problem(Message("an outline is a text of 3 to {most} corners", most=MAX_CORNERS), hint)
    if any(max(corner.real, corner.imag) > 100 for corner in corners(given)):
        raise problem(Message("an outline's corners are in percent of the board, from 0 to 100"))
    return given


Corners = Annotated[str, StringConstraints(max_length=8000), AfterValidator(_outline)]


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
    deadly: bool = key("With water: others may enter too, and die at once.", False)
    slush: bool = key("A hero who moves from it pays one more gem, once for each Move action.", False)
    unstable: bool = key("A marsh or the like: leaving it costs 1 more point, or an open border's `cost`.", False)
    stairs: bool = key("For Reach, it is on the level of each area that it joins.", False)
    furniture: bool = key("A bar or a table: melee from it gains a yellow die and reaches adjacent areas.", False)
    closed: bool = key("Nobody enters it; a scenario may set this to false.", False)
    tags: Names = key("Words for rules to pick it by.", [])


class Border(Table):
    between: Pair | None = key("The two areas, for a border that is the same both ways.", None)
    start: Name | None = key("For one direction only: the area left.", None, alias="from")
    to: Name | None = key("For one direction only: the area entered.", None)
    among: Names = key("For passages: areas of which each two are joined.", [], max_length=16)
    kind: Annotated[BorderKind, Loosely] = key("What stands on the border.", "open")
    cost: Count | None = key("Extra movement points: by default 1 for a flap, 2 for rubble or a passage.", None)
    fall: Dice | None = key("For a drop: the dice of damage.", None)
    fall_with_leap: Dice | None = key("For a drop: the dice of damage with Leap; by default the same.", None)
    difficulty: Count | None = key("For a leap: what the red die must reach; 1 by default.", None)
    over: Names = key("For a leap: the areas jumped over.", [])
    wreckable: bool = key("Wall Wrecker can break through beside it; a wooden wall always can be.", False)
    secret: bool = key("For a passage: nobody uses it while an enemy is at either end.", False)
    free_for: Names = key("For a passage: the models that heed neither its cost nor a door on it.", [])
    at: Spot | None = key("Where its door or its mark is drawn, as [x, y], on a board with outlines.", None)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.stated("between", "start", "to", "among") not in (["between"], ["start", "to"], ["among"]):
            raise problem(
                Message("a border needs its two areas"), Message('Write between = ["a", "b"], or from = "a", to = "b".')
            )
        for field, kind in _ONLY_FOR.items():
            if self.stated(field) and self.kind != kind:
                raise problem(
                    Message("{field} is only for a {kind}", field=field, kind=kind),
                    Message('Add kind = "{kind}".', kind=kind),
                )
        if self.kind == "drop" and self.between:
            raise problem(Message("a drop goes one way"), Message('Write from = "upper area", to = "lower area".'))
        return self


class SightLine(Table):
    between: Pair = key("The two areas that see each other.")
    through: Names = key("The areas that the line crosses, from the first area to the second.", max_length=MAX_LINE - 1)


class Caption(Table):
    name: Name = key("What is written.")
    french: Name | None = key("The same in French.", None)
    at: Spot = key("Where its middle is, as [x, y].")


class Laid(Table):
    board: Annotated[BoardFile, short_for(lambda given: given, written=str | dict[str, Any])] = key(
        "A bundled board or a board file."
    )
    name: Name | None = key("What tells its areas from those of the same name; by default the board's name.", None)
    french: Name | None = key("The same in French.", None)
    at: Offset | None = key("Its top left corner in centimetres; by default to the right of the boards before.", None)
    without: Names = key("Its areas to leave out, by id or by tag.", [])


class BoardPart(Table):
    """What a board file and a scenario's `[board]` have in common."""

    name: Name | None = key("The name shown in results.", None)
    french: Name | None = key("The French name.", None)
    box: Name | None = key("The box that it comes in.", None)
    description: Text = key("A few words on the board.", "")
    sources: list[Text] = key("Where the data comes from.", [])
    estimated: Text | None = key("What in the board is not from the publisher. Results repeat it.", None)
    boards: dict[Name, Annotated[Laid, short_for(text_as("board"), written=str | Laid)]] = key(
        "Boards to lay together, each under a word that becomes a tag of its areas.", {}
    )
    areas: dict[Name, Area] = key("The areas, by id.", {})
    borders: list[Border] = key("The borders. A later one replaces an earlier one between the same areas.", [])
    sight: dict[Name, Names] = key("For each area, the areas that it sees. Sight is mutual.", {})
    one_way_sight: dict[Name, Names] = key("For each area, the areas that it sees without being seen.", {})
    no_sight: dict[Name, Names] = key("Lines of sight to remove, both ways.", {})
    sight_lines: list[SightLine] = key("What lines of sight cross, for throws and for models that block sight.", [])
    slush_spares: Names = key("The heroes who pay nothing for slush, by id or by sheet.", [])
    size: Size = key("The width and the height in centimetres, for a board with outlines.", [73, 63])
    outlines: dict[Name, Corners] = key('For each area, its corners in percent: "0,0 12.5,0 12.5,20".', {})
    captions: list[Caption] = key("Words to write on a board with outlines, such as the names of its floors.", [])


class BoardFile(BoardPart):
    """A board that several scenarios share."""

    format: Literal[1] = key("The version of this file format.")


class BoardTable(BoardPart):
    base: Annotated[BoardFile | None, short_for(lambda given: given, written=str | BoardFile)] = key(
        "A bundled board or a board file, which the other keys change.", None
    )

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        self.one_of(
            "base", "boards", needed=False, hint=Message('Name each board in boards: { a = "inn", b = "port" }.')
        )
        return self


BoardOrName = Annotated[BoardTable, short_for(text_as("base"), written=str | BoardTable)]
