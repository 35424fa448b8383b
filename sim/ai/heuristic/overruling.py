"""The heuristics remember their plans as if they were played. This tells them when one was not."""

from sim.ai.mind import Mind
from sim.engine.state.actions import actor_of
from sim.engine.state.game import Decision, Game
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import kernel


@kernel
def overrule(game: Game, mind: Mind, advised: int, played: int) -> None:
    memory = mind.memory
    if advised == played:
        return
    concerned = only(actor_of(advised)) | only(actor_of(played))
    if game.decision == Decision.HERO_ACTION:
        for hero in concerned & game.scenario.heroes:
            memory.intents[hero].steps, memory.intents[hero].arrived = 0, False
        memory.finished -= concerned
        memory.situation, memory.watched = 0, EMPTY
    elif game.decision == Decision.UNIT_ACTION and actor_of(played) != NONE:
        memory.acted -= only(actor_of(played))
        if actor_of(played) == memory.mover:
            memory.moved -= only(memory.mover)
            memory.mover = NONE
