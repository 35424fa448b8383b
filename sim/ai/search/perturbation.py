"""A perturbation is another way to play one turn: the same rules of thumb, with preferences drawn by lot."""

from sim.ai.mind import Mind
from sim.jit.bits import EMPTY
from sim.jit.compile import kernel
from sim.jit.hashing import mix

_MOOD = 0.15
_PERTURBATION = 0.6


@kernel
def lot(mind: Mind, topic: int) -> float:
    """From -1 to 1, the same all this turn."""
    return (mix(mind.memory.perturbation or mind.memory.mood, topic) & 1023) / 511.5 - 1


@kernel
def jitter(mind: Mind, topic: int) -> float:
    """A factor for one preference, this turn.

    Even unperturbed, close calls go either way. Else every game would open alike, and a win rate would jump
    when a small change to the scenario tipped one of them.
    """
    return 1 + (_PERTURBATION if mind.memory.perturbation else _MOOD) * lot(mind, topic)


@kernel
def take_perturbation(mind: Mind, perturbation: int) -> None:
    """Until the turn ends. What was planned is forgotten."""
    mind.memory.perturbation, mind.memory.situation, mind.memory.weighed = perturbation, 0, EMPTY
    mind.memory.sized_up = False
