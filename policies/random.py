"""Any legal action, each as likely as the next."""

from sim.policy import Game, Mind, below, legal_actions


def decide(game: Game, mind: Mind) -> int:
    legal_actions(game, mind.legal)
    return mind.legal.actions[below(mind.stream, mind.legal.count)]
