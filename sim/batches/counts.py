"""What is counted over many games. All are whole numbers, so that sums do not depend on their order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from sim.engine.state.codes import Place, Side, Space
from sim.engine.state.game import OVERLORD_PURSE, PURSES
from sim.engine.state.limits import (
    MAX_ABILITIES,
    MAX_AREAS,
    MAX_ENDINGS,
    MAX_GEMS,
    MAX_HEROES,
    MAX_PIECES,
    MAX_ROUNDS,
    MAX_RULES,
    MAX_TILES,
)
from sim.jit.bits import WIDTH
from sim.jit.records import Array, Byte, Code, Long, Record
from sim.scenario.load import LoadedScenario

SIDES = len(Side)
ROUNDS = MAX_ROUNDS + 1  # round 0 is the set-up
MOST_GEMS = 2 * MAX_GEMS  # in one zone: a rule can hand a hero the gems of another
MOST_LIFE = MAX_HEROES * MAX_GEMS
NOBODY = MAX_PIECES  # as a killer: a fall, a poison, a rule


class Gauge(Code):
    RESERVE = 0
    FATIGUE = 1
    WOUNDS = 2


class Effort(Code):
    MOVEMENT = 0  # points, with those for hindering
    MOVEMENT_LOST = 1
    SUCCESSES_LOST = 2


class TileFigure(Code):
    ACTIVATIONS = 0
    GEMS = 1
    DAMAGE = 2
    DREDGED = 3


class Handling(Code):
    USED = 0  # to attack or parry, or thrown
    TAKEN = 1


_ByRound = Annotated[Array[Long], ROUNDS]
_ByEnding = Annotated[Array[_ByRound], MAX_ENDINGS]
_ByGems = Annotated[Array[Long], MOST_GEMS + 1]
_ByPurse = Annotated[Array[Annotated[Array[_ByGems], len(Gauge)]], PURSES]
_ByArea = Annotated[Array[Long], MAX_AREAS]
_ByPiece = Annotated[Array[Long], MAX_PIECES]
_ByPlace = Annotated[Array[Long], Place.AWAY]  # a model that ends the game away counts as beside the board


class Counts(Record):
    """`AXES` says what indexes each."""

    endings: Annotated[Array[_ByEnding], SIDES]
    examples: Annotated[Array[_ByEnding], SIDES]  # 1 + the number of the first such game
    energy: Annotated[Array[Annotated[Array[_ByPurse], ROUNDS]], SIDES]
    stalls: Annotated[Array[Long], SIDES]
    life_left: Annotated[Array[Annotated[Array[Long], MOST_LIFE + 1]], SIDES]
    fates: Annotated[Array[Annotated[Array[_ByPlace], MAX_PIECES]], SIDES]
    secrets: Annotated[Array[Annotated[Array[_ByArea], MAX_PIECES]], SIDES]
    stances: Annotated[Array[Annotated[Array[_ByRound], 2]], MAX_HEROES]
    gems: Annotated[Array[Annotated[Array[Long], len(Space)]], PURSES]
    hindering: Annotated[Array[_ByPiece], len(Effort)]
    tiles: Annotated[Array[Annotated[Array[Long], MAX_TILES]], len(TileFigure)]
    damage: Annotated[Array[_ByPiece], NOBODY + 1]
    kills: Annotated[Array[_ByPiece], NOBODY + 1]
    items: Annotated[Array[_ByPiece], len(Handling)]
    abilities: Annotated[Array[Long], MAX_ABILITIES]
    rules: Annotated[Array[Long], MAX_RULES]
    options: Annotated[Array[Long], WIDTH]  # chosen from a menu
    presence: Annotated[Array[_ByArea], SIDES]  # models there as a turn starts
    deaths: Annotated[Array[_ByArea], SIDES]


AXES = {
    "endings": ("winner", "ending", "round"),
    "examples": ("winner", "ending", "round"),
    "energy": ("winner", "round", "purse", "gauge", "gems"),
    "stalls": ("side",),
    "life_left": ("winner", "life"),
    "fates": ("winner", "piece", "place"),
    "secrets": ("winner", "piece", "area"),
    "stances": ("hero", "cautious", "round"),
    "gems": ("purse", "space"),
    "hindering": ("effort", "piece"),
    "tiles": ("tile_figure", "tile"),
    "damage": ("attacker", "piece"),
    "kills": ("attacker", "piece"),
    "items": ("handling", "piece"),
    "abilities": ("ability",),
    "rules": ("rule",),
    "options": ("option",),
    "presence": ("side", "area"),
    "deaths": ("side", "area"),
}
LEAN = ("endings", "examples", "energy", "stalls")

Totals = dict[str, NDArray[np.int64]]


class Row(Record):
    """How one game ended."""

    winner: Byte
    ending: Byte
    round: Byte
    overlord_reserve: Byte
    life: Annotated[Array[Byte], MAX_HEROES]


ROW = np.dtype(
    [*((name, "u1") for name in ("winner", "ending", "round", "overlord_reserve")), ("life", "u1", MAX_HEROES)]
)


def trimmed(counts: Counts, scenario: LoadedScenario, detailed: bool) -> Totals:
    """The counts as arrays of the scenario's size. The last purse is the Overlord's; the last attacker is nobody."""
    record, names = scenario.record, scenario.names
    heroes, pieces = range(record.hero_count), range(record.piece_count)
    used: dict[str, Sequence[int]] = {
        "ending": range(len(names.endings)),
        "round": range((record.rounds or MAX_ROUNDS) + 1),
        "hero": heroes,
        "purse": [*heroes, OVERLORD_PURSE],
        "piece": pieces,
        "attacker": [*pieces, NOBODY],
        "area": range(record.area_count),
        "tile": range(record.tile_count),
        "ability": range(record.ability_count),
        "rule": range(record.rule_count),
        "option": range(len(names.options)),
    }
    totals = {}
    for name in AXES if detailed else LEAN:
        array = np.asarray(memoryview(getattr(counts, name)))
        kept = [np.array(used.get(axis, range(size)), int) for axis, size in zip(AXES[name], array.shape, strict=True)]
        totals[name] = array[np.ix_(*kept)].astype(np.int64)
    histograms = totals["energy"] if detailed else totals.pop("energy")  # too big to keep for hundreds of variants
    return totals | {"energy_sums": histograms.sum(axis=0) @ np.arange(MOST_GEMS + 1)}


def check_shapes(totals: Totals, scenario: LoadedScenario) -> None:
    """For counts that were read from a file."""
    for name, empty in trimmed(Counts(), scenario, detailed=True).items():
        if (empty.size and totals[name].shape != empty.shape) or (totals[name] < 0).any():
            raise ValueError(f"{name} does not fit the scenario")


def summed(earlier: Totals, later: Totals) -> Totals:
    if not earlier:
        return later
    totals = {name: earlier[name] + later[name] for name in later}
    return totals | {"examples": np.where(earlier["examples"] > 0, earlier["examples"], later["examples"])}
