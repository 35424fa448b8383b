"""`seasoned`, looking ahead: at important decisions it tries other options on copies of the game, played to the end.

Each copy has its secrets and dice drawn anew. The weight `playouts` sets how many it plays.
"""

from sim.ai.mind import Mind
from sim.ai.search.lookahead import look_ahead
from sim.batches.plugins import bundled
from sim.engine.state.game import Game
from sim.jit.compile import address_of, entry

seasoned = bundled("seasoned")


@entry
def decide(game: Game, mind: Mind) -> int:
    mind.model = address_of(seasoned)
    return look_ahead(game, mind)
