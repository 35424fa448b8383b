"""Any legal action, each as likely as the next."""

from sim.ai.mind import Mind
from sim.engine.machine import legal_actions
from sim.engine.state.chance import below
from sim.engine.state.game import Game
from sim.jit.compile import entry


@entry
def decide(game: Game, mind: Mind) -> int:
    legal_actions(game, mind.legal)
    return mind.legal.actions[below(mind.stream, mind.legal.count)]
