"""Any legal action, each as likely as the next."""

from sim.engine.chance import below
from sim.engine.game import Game
from sim.engine.jit.compile import entry
from sim.engine.machine import legal_actions
from sim.tactics.mind import Mind


@entry
def decide(game: Game, mind: Mind) -> int:
    legal_actions(game, mind.legal)
    return mind.legal.actions[below(mind.stream, mind.legal.count)]
