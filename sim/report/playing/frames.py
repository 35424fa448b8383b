"""What a replay shows, as data that need no engine and hold every language. Saved games store them, so only add."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from sim.messages import Language, Translations, in_each_language, speaking

SideName = Literal["heroes", "overlord"]
SIDE_NAMES: tuple[SideName, SideName] = ("heroes", "overlord")


def _translations(texts: dict[str, str]) -> str:
    return Translations.of({Language.ENGLISH: "", **texts})


_BY_LANGUAGE = core_schema.no_info_after_validator_function(
    _translations,
    core_schema.dict_schema(core_schema.str_schema(), core_schema.str_schema()),
    serialization=core_schema.plain_serializer_function_ser_schema(in_each_language),
)
Said = Annotated[str, GetPydanticSchema(lambda _type, _handler: _BY_LANGUAGE)]  # `str` of it is the reader's
Die = tuple[Literal["Y", "O", "R"], int, bool]  # its color, its face, and whether it was rerolled


def said(say: Callable[[], str]) -> Said:
    texts = {}
    for each in Language:
        with speaking(each):
            texts[each.value] = say()
    return Translations.of(texts)


@dataclass(frozen=True)
class Figure:
    """A model or a thing. Heroes come first."""

    name: Said
    kind: Literal["heroes", "allies", "units", "leader", "things", "chests", "doors"]
    letters: Said
    color: str | None = None
    life: int = 0
    about: tuple[Said, ...] = ()  # what its card says
    spaces: tuple[tuple[str, int | None], ...] = ()  # of a hero's sheet: each one's die and exertion limit


@dataclass(frozen=True)
class Cast:
    """What never changes in a game."""

    figures: tuple[Figure, ...]
    tiles: tuple[tuple[Said, int | None], ...]  # each one's name, and one of its models
    areas: dict[str, Said]
    rounds: int  # 0 for no limit


@dataclass(frozen=True)
class Stand:
    """Where a piece is. With no area and no holder, it is hidden or beside the board."""

    area: str | None = None
    beyond: str | None = None
    holder: int | None = None
    suspects: tuple[str, ...] = ()  # where a hidden thing may be
    life: int = 0
    marks: tuple[Said, ...] = ()
    is_faded: bool = False  # a hero who hides, or a thing that is hidden
    face: Said | None = None  # the value that it was dealt; "?" while that is unknown


@dataclass(frozen=True)
class Purse:
    gems: tuple[int, int, int, int]  # Reserve, spent, Fatigue, Wounds
    state: Literal["aggressive", "cautious", "dead", "away", "overlord"]
    exerted: tuple[int, ...] = ()  # on each space of a sheet
    movement: int = 0  # a hero's base points that are left
    load: tuple[int, int] = (0, 0)  # his encumbrance, and the most that he can carry
    lost: tuple[Said, ...] = ()  # the skills on his sheet that he now lacks
    recovery: int = 0  # the Overlord's


@dataclass(frozen=True)
class Secret:
    piece: int
    known_to: tuple[SideName, ...]
    area: str | None = None
    face: Said | None = None


@dataclass(frozen=True)
class Told:
    level: Literal["round", "turn", "action", "detail"]
    text: Said
    known_to: tuple[SideName, ...] = SIDE_NAMES
    cover: Said | None = None  # what the others are told


@dataclass(frozen=True)
class Thrown:
    caption: Said
    dice: tuple[Die, ...]


@dataclass(frozen=True, eq=False)
class Frame:
    """One step of a game: what was said, and the table after it."""

    decisions: int  # made so far
    round: int
    side: SideName  # whose turn it is
    stands: dict[int, Stand]
    purses: dict[int, Purse]  # the heroes', then the Overlord's
    river: tuple[tuple[int, int | None, bool], ...]  # each tile, its price unless it is barred, and whether it is dead
    counters: tuple[Said, ...] = ()
    exits: tuple[str, ...] = ()
    ground: tuple[tuple[str, Said], ...] = ()  # what rules have laid on areas
    breaches: tuple[tuple[str, str], ...] = ()
    secrets: tuple[Secret, ...] = ()
    lines: tuple[Told, ...] = ()
    rolls: tuple[Thrown, ...] = ()
    actor: int | None = None
    target: int | None = None
    tile: int | None = None  # the one that is being played
    trail: tuple[str, ...] = ()  # the areas that the actor has just walked through
    wounds: tuple[tuple[int, int], ...] = ()  # each piece that was just struck, and the damage


def lines_for(frame: Frame, side: SideName | None) -> tuple[Told, ...]:
    """As told to a side or, for None, to someone who sees all."""
    return tuple(
        Told(line.level, line.text if side is None or side in line.known_to else line.cover or "")
        for line in frame.lines
    )


def seen_by(frame: Frame, side: SideName | None) -> Frame:
    """The secrets that a side knows are laid on the table, and the others are gone.

    So is the count of decisions: a choice with one answer is not asked, and that could tell what was chosen before.
    """
    stands = dict(frame.stands)
    for secret in frame.secrets:
        if side is None or side in secret.known_to:
            stand = stands[secret.piece]
            stands[secret.piece] = replace(stand, area=secret.area or stand.area, face=secret.face or stand.face)
    return replace(frame, decisions=0, stands=stands, secrets=(), lines=lines_for(frame, side))
