"""A plan's move: an action that brings its own dice, so that it rolls the same whatever was played before it."""

from sim.engine.machine import apply, is_legal
from sim.engine.state.chance import below, open_stream
from sim.engine.state.codes import Side
from sim.engine.state.game import Game, Stream
from sim.jit.compile import entry, kernel

_LUCK = 48  # the first bit that no action uses
_LUCKS = (1 << 14) - 1


@kernel
def with_luck(action: int, stream: Stream) -> int:
    return action | 1 + below(stream, _LUCKS) << _LUCK


@kernel
def action_in(move: int) -> int:
    return move & (1 << _LUCK) - 1


@entry
def apply_with_luck(game: Game, move: int) -> bool:
    """`apply`, for a plan's move or a plain action."""
    if move >> _LUCK and is_legal(game, action_in(move)):
        for dice in range(Side.NEITHER + 1):
            open_stream(game.secrets.dice[dice], move >> _LUCK, 0, dice)
    return apply(game, action_in(move))
