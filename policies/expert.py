"""`seasoned`, looking ahead: at important decisions it tries other options on copies of the game, played to the end.

Each copy has its secrets and dice drawn anew. The weight `playouts` sets how many it plays.
"""

from sim.engine.game import Game
from sim.engine.jit.compile import address_of, entry
from sim.study.plugins import bundled
from sim.tactics.lookahead import look_ahead
from sim.tactics.mind import Mind

seasoned = bundled("seasoned")


@entry
def decide(game: Game, mind: Mind) -> int:
    mind.model = address_of(seasoned)
    return look_ahead(game, mind)
