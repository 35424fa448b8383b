"""Players that have learned this very scenario, by playing it against each other. They train on first use.

A small network weighs every legal action, with `seasoned`'s choice as a hint.
"""

from sim.policy import Game, Mind, address_of, bundled, play_trained

seasoned = bundled("seasoned")


def decide(game: Game, mind: Mind) -> int:
    return play_trained(game, mind, address_of(seasoned))
