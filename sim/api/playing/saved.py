"""A game as a file. The scenario, the seed and the decisions resume it. Its frames replay it under any rules."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message
from sim.report.playing.frames import Cast, Frame, Said, SideName
from sim.study.saved import parsed

FORMAT = 1
SUFFIX = ".game.json"
MOST_BYTES = 20_000_000

Seat = Literal["heroes", "overlord", "both"]
Chore = Literal["guard", "rerolls"]

_KIND = "game"
_ADAPTERS = cache(TypeAdapter)


@dataclass(frozen=True)
class Outcome:
    winner: SideName | None
    ending: Said
    round: int


@dataclass(frozen=True)
class Heading:
    """All that a list of games needs."""

    title: Said
    source: str  # the scenario's name or file, with no folder
    rules: str  # a digest of its tables, titles aside
    started: str  # local time, as in 2025-03-01T20:15
    side: Seat
    opponent: str
    delegated: tuple[Chore, ...] = ()
    undos: int = 0
    hints: int = 0
    is_taken_over: bool = False
    outcome: Outcome | None = None

    @property
    def is_unaided(self) -> bool:
        return not (self.undos or self.hints or self.is_taken_over)


@dataclass(frozen=True)
class SavedGame:
    version: str  # of conan-sim
    heading: Heading
    scenario: dict[str, Any]
    seed: Annotated[int, Field(ge=0, lt=2**64)]
    game: Annotated[int, Field(ge=0, lt=2**63)]  # its number under that seed
    decisions: list[int]
    hands: Annotated[str, Field(pattern="^[pwc]*$")]  # who made each: the person, the same walk, or the computer
    cast: Cast
    frames: list[Frame]


def is_game_file(path: str | os.PathLike[str]) -> bool:
    """By its name or else, as a browser may rename it, by its first words."""
    if (name := os.fspath(path).lower()).endswith(SUFFIX) or not name.endswith(".json"):
        return name.endswith(SUFFIX)
    try:
        with Path(path).open("rb") as file:
            return f'"kind": "{_KIND}"'.encode() in file.read(64)
    except OSError:
        return False


def dumps(game: SavedGame) -> str:
    """A frame to a line, each with only what has changed."""
    parts = _ADAPTERS(SavedGame).dump_python(replace(game, frames=[]), mode="json", exclude={"frames"})
    frames = ",\n".join(_changes(before, frame) for before, frame in pairwise([None, *game.frames]) if frame)
    return f'{json.dumps({"format": FORMAT, "kind": _KIND, **parts})[:-1]}, "frames": [\n{frames}\n]}}\n'


@lru_cache(maxsize=8192)  # a game is saved after each decision
def _changes(before: Frame | None, frame: Frame) -> str:
    changed = {each.name for each in fields(frame)}
    if before:
        changed = {name for name in changed if getattr(frame, name) != getattr(before, name)}
        stands = {piece: stand for piece, stand in frame.stands.items() if stand != before.stands[piece]}
        purses = {at: purse for at, purse in frame.purses.items() if purse != before.purses[at]}
        frame = replace(frame, stands=stands, purses=purses)
    adapter = _ADAPTERS(Frame)
    stated = adapter.dump_python(frame, mode="json", include=changed, exclude_defaults=True)
    emptied = adapter.dump_python(frame, mode="json", include=changed - set(stated))
    return json.dumps(stated | emptied, separators=(",", ":"))


def read_heading(path: Path) -> Heading:
    return parsed(Heading, _read(path).get("heading"), path)


def read_game(path: Path) -> SavedGame:
    stated = _read(path)
    whole, state = list[dict[str, Any]](), dict[str, Any]()
    for changes in parsed(list[dict[str, Any]], stated.get("frames"), path):
        whole.append(state := state | {"stands": {}, "purses": {}} | changes)
    game = parsed(SavedGame, stated | {"frames": whole}, path)
    for at in range(1, len(frames := game.frames)):
        before, frame = frames[at - 1 : at + 1]
        frames[at] = replace(frame, stands=before.stands | frame.stands, purses=before.purses | frame.purses)
    if not _holds_together(game):
        raise InputError(Message("{path} is damaged: {where} is missing or wrong", path=path, where="frames"))
    return game


def _holds_together(game: SavedGame) -> bool:
    figures, tiles, counts = game.cast.figures, game.cast.tiles, [frame.decisions for frame in game.frames]
    pieces, purses = set(range(len(figures))), set(range(1 + sum(each.kind == "heroes" for each in figures)))
    named = {model for _name, model in tiles}
    for frame in game.frames:
        if set(frame.stands) != pieces or set(frame.purses) != purses:
            return False
        if not all(0 <= tile < len(tiles) for tile, _price, _is_dead in frame.river):
            return False
        named |= {frame.actor, frame.target, *(each.piece for each in frame.secrets), *dict(frame.wounds)}
        named |= {each.holder for each in frame.stands.values()}
    is_counted = counts == sorted(counts) and counts[-1:] == [len(game.decisions)] == [len(game.hands)]
    return is_counted and named <= {None, *pieces}


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            stated = json.loads(file.read(MOST_BYTES))
    except OSError as error:
        raise InputError(Message("cannot read {path}: {cause}", path=path, cause=system_cause(error))) from None
    except (ValueError, RecursionError):
        stated = None
    if not isinstance(stated, dict) or stated.get("kind") != _KIND or not isinstance(stated.get("format"), int):
        raise InputError(Message("{path} is not a saved game", path=path))
    if stated["format"] > FORMAT:
        raise InputError(
            Message("{path} was saved in a newer format than this conan-sim reads. Upgrade conan-sim.", path=path)
        )
    return stated
