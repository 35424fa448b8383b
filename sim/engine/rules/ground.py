"""Making the ground stable or unstable, for good or for a round."""

from sim.engine.rules.placing import refresh_terrain
from sim.engine.state.codes import Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Game
from sim.engine.state.stack import note
from sim.jit.bits import EMPTY, Bits
from sim.jit.compile import kernel


@kernel
def _toggled(areas: Bits, toggles: Bits) -> Bits:
    return areas - toggles | toggles - areas


@kernel
def _toggle(game: Game, areas: Bits) -> None:
    game.unstable = _toggled(game.unstable, areas)
    for area in areas:
        note(game, Happening.GROUND, target=area, amount=int(area in game.unstable))
    refresh_terrain(game)


@kernel
def shift_ground(game: Game, areas: Bits, unstable: bool, for_a_round: bool) -> None:
    """It takes the place of an earlier change to these areas, which would have ended no later."""
    lasting = _toggled(game.unstable, game.shifted[Side.HEROES] | game.shifted[Side.OVERLORD])
    game.shifted[Side.HEROES] -= areas
    game.shifted[Side.OVERLORD] -= areas
    if for_a_round:
        game.shifted[game.active] |= areas - lasting if unstable else areas & lasting
    _toggle(game, areas - game.unstable if unstable else areas & game.unstable)


@kernel
def restore_ground(game: Game, side: int) -> None:
    """As a side's turn starts, undo what was changed for a round in its last."""
    if game.shifted[side]:
        _toggle(game, game.shifted[side])
        game.shifted[side] = EMPTY
