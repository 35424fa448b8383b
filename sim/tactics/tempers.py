"""A temper is another way of playing one turn: the same rules of thumb, with leanings and preferences drawn by lot."""

from sim.engine.jit.bits import EMPTY
from sim.engine.jit.compile import kernel
from sim.engine.jit.hashing import mix
from sim.tactics.mind import Mind

_MOOD = 0.15
_TEMPER = 0.6


@kernel
def lot(mind: Mind, topic: int) -> float:
    """From -1 to 1, the same all this turn."""
    return (mix(mind.memory.temper or mind.memory.mood, topic) & 1023) / 511.5 - 1


@kernel
def whim(mind: Mind, topic: int) -> float:
    """A factor for one preference, this turn.

    Even without a temper, close calls go either way. Otherwise every game would open alike, and a win rate would jump
    when a small change to the scenario tipped one of them.
    """
    return 1 + (_TEMPER if mind.memory.temper else _MOOD) * lot(mind, topic)


@kernel
def take_temper(mind: Mind, temper: int) -> None:
    """Until the turn ends. What was planned is forgotten."""
    mind.memory.temper, mind.memory.situation, mind.memory.weighed = temper, 0, EMPTY
    mind.memory.sized_up = False
