"""A temper is another way of playing one turn: the same heuristics, with weights and preferences drawn by lot."""

from math import exp
from typing import Annotated

from sim.engine.game import Game
from sim.engine.jit.bits import EMPTY
from sim.engine.jit.compile import kernel
from sim.engine.jit.hashing import mix
from sim.engine.jit.records import Array, Record, copy_into, scratch
from sim.tactics.mind import Mind, sober_up
from sim.tactics.threats import weigh_stakes
from sim.tactics.weights import WEIGHTS

_SPREAD = 1.1  # a weight is multiplied or divided by up to e to this power
_MOOD = 0.15
_COUNT = len(WEIGHTS) - 1  # not `playouts`


class WeightRow(Record):
    values: Annotated[Array[float], len(WEIGHTS)]


@kernel
def whim(mind: Mind, topic: int) -> float:
    """A factor for one preference, this turn.

    Even without a temper, close calls go either way. Otherwise every game would open alike, and a win rate would jump
    when a small change to the scenario tipped one of them.
    """
    lot = (mix(mind.memory.temper or mind.memory.mood, topic) & 1023) / 511.5 - 1
    return exp(_SPREAD * lot) if mind.memory.temper else 1 + _MOOD * lot


@kernel
def take_temper(game: Game, mind: Mind, temper: int) -> None:
    """Until the turn ends. What was planned is forgotten."""
    memory, row = mind.memory, scratch(WeightRow)
    sober_up(mind)
    memory.sober, memory.temper = mind.weights, temper
    copy_into(row, mind.weights)
    for index in range(_COUNT):
        row.values[index] *= whim(mind, -index - 2)
    copy_into(mind.weights, row)
    memory.situation, memory.weighed = 0, EMPTY
    weigh_stakes(game, mind)
