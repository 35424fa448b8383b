"""Rollouts: playing a copy of a game on, knowing only what one side knows."""

from typing import Annotated

from sim.ai.mind import Mind, wake
from sim.engine.machine import apply, copy_game, determinize
from sim.engine.rules.secrets import redraw_dice
from sim.engine.state.chance import POLICY_STREAMS, open_stream
from sim.engine.state.codes import Ending, Side
from sim.engine.state.game import Game
from sim.engine.state.stack import finish
from sim.jit.compile import call, entry, kernel
from sim.jit.hashing import mix
from sim.jit.records import Array, Long, Record, copy_before, copy_into

TO_THE_END = -1
TO_THE_TURNS_END = 0


class Rollout(Record):
    """A copy of a game, with a mind for each side."""

    game: Game
    minds: Annotated[Array[Mind], 2]
    key: Long  # of its luck
    decisions: int  # that `roll_out` went through
    trace: Long  # a hash of their actions


@kernel
def imagine(game: Game, mind: Mind, key: int, rollout: Rollout) -> None:
    """Copy a game, with every secret and die drawn anew from `key`."""
    rollout.key = key
    copy_game(rollout.game, game)
    determinize(rollout.game, mind.side, key)


@kernel
def seat_minds(mind: Mind, rollout: Rollout) -> None:
    """The opponent gets a fresh one."""
    key = rollout.key
    for side in range(2):
        imagined = rollout.minds[side]
        copy_before(imagined, mind, mind.memory)
        imagined.side, imagined.policy, imagined.depth = side, mind.model, mind.depth + 1
        if side == mind.side:
            copy_into(imagined.memory, mind.memory)
        else:
            wake(imagined, key, 0)
        open_stream(imagined.stream, key, 0, POLICY_STREAMS + side)


@kernel
def start_rollout(game: Game, mind: Mind, key: int, rollout: Rollout) -> None:
    imagine(game, mind, key, rollout)
    seat_minds(mind, rollout)


@entry
def roll_out(rollout: Rollout, move: int, depth: int) -> None:
    """Play an action, and on TO_THE_END, or else until no more than `depth` frames are pending or the turn is over."""
    game, turn = rollout.game, rollout.game.turn
    rollout.decisions = rollout.trace = 0
    while not game.over:
        rollout.decisions, rollout.trace = rollout.decisions + 1, mix(rollout.trace, move)
        if not apply(game, move):
            finish(game, Side.NEITHER, Ending.STALLED)
        if game.over or game.depth <= depth or (depth != TO_THE_END and game.turn != turn):
            return
        if game.turn != turn:
            turn = game.turn
            # So that two rollouts of one key meet the same luck again after they have rolled apart
            redraw_dice(game, rollout.key)
        mind = rollout.minds[game.decider]
        move = call(mind.policy, game, mind)
