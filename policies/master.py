"""`trained`, looking ahead: it tries its likeliest actions on copies of the game, which the trained players play on.

Each copy has its secrets and dice drawn anew. The weight `playouts` sets how long it thinks.
"""

from sim.policy import Game, Mind, address_of, bundled, roll_out_trained

seasoned = bundled("seasoned")


def decide(game: Game, mind: Mind) -> int:
    return roll_out_trained(game, mind, address_of(seasoned))
