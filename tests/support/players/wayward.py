"""Plays at random until round 2, then misbehaves in the way that the Overlord's recovery picks."""

import sim
from sim.engine.machine import is_legal
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Counter
from sim.engine.state.game import Decision
from sim.jit.hashing import mix

at_random = sim.bundled("random")
ILLEGAL, RAISES, SLOW, STALLS, LOOPS = 11, 12, 13, 14, 15


def decide(game, mind):
    how = game.counters[Counter.RECOVERY]
    if how == STALLS:
        if is_legal(game, action(Act.USE, 0, item=0)):
            return action(Act.USE, 0, item=0)
        return action(Act.AGGRESSIVE, 0) if game.decision == Decision.STANCE else PASS
    if how == SLOW:
        for step in range(20_000_000):
            mind.memory.notes[0] = mix(mind.memory.notes[0], step)
    while game.round == 2 and how == LOOPS:
        mind.memory.notes[0] = mix(mind.memory.notes[0], 1)
    if game.round == 2 and how == ILLEGAL:
        return action(Act.FLEE, 0)
    if game.round == 2 and how == RAISES:
        raise ValueError("out of ideas")
    return at_random(game, mind)
