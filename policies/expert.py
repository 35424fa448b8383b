"""`seasoned`, looking ahead: at important decisions it tries other options on copies of the game, played to the end.

Each copy has its secrets and dice drawn anew. The weight `playouts` sets how many it plays.
"""

from sim.policy import Game, Mind, address_of, bundled, look_ahead

seasoned = bundled("seasoned")


def decide(game: Game, mind: Mind) -> int:
    return look_ahead(game, mind, address_of(seasoned))
