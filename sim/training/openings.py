"""Where a game of training begins, and against whom: at the set-up, along a plan, or at a kept position."""

from sim.ai.mind import wake
from sim.ai.network.policy import uniform
from sim.engine.machine import copy_game, start
from sim.engine.rules.secrets import shuffle_deck
from sim.engine.state.chance import below, open_stream
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.jit.compile import kernel
from sim.jit.records import copy_into
from sim.training.settings import MAX_RIVALS
from sim.training.shard import KEPT_POSITIONS, LEARNERS, Shard, is_rival, mind_of, pairing_of


@kernel
def _draw_seating(shard: Shard) -> int:
    left = uniform(shard.stream)
    for seat in range(2 * MAX_RIVALS):
        left -= shard.lesson.rivals[seat // MAX_RIVALS][seat % MAX_RIVALS]
        if left < 0:
            return 1 + seat
    return LEARNERS


@kernel
def _take_seats(shard: Shard) -> None:
    for side in range(2):
        wake(mind_of(shard, side), shard.lesson.seed, shard.index)


@kernel
def _resume(shard: Shard, game: Game) -> None:
    """With new dice and a new deck. What a player has hidden stays where it is."""
    copy_game(shard.game, game)
    for dice in range(Side.NEITHER + 1):
        open_stream(shard.game.secrets.dice[dice], shard.lesson.seed, shard.index, dice)
    shuffle_deck(shard.game, shard.stream)
    _take_seats(shard)


@kernel
def begin(shard: Shard) -> bool:
    """Whether the game begins at the set-up."""
    lesson, stream = shard.lesson, shard.stream
    shard.seating = _draw_seating(shard)
    shard.handicap = lesson.handicaps[pairing_of(shard)] * uniform(stream)
    for side in range(2):
        guide = shard.guides.of[side]
        if guide.count and not is_rival(shard, side) and uniform(stream) < lesson.guided[side]:
            _resume(shard, guide.games[below(stream, guide.count)])
            return False
    if shard.kept >= KEPT_POSITIONS and uniform(stream) < lesson.restarts:
        position = shard.positions[below(stream, KEPT_POSITIONS)]
        shard.seating, shard.handicap = position.seating, position.handicap
        _resume(shard, position.game)
        for side in range(2):
            copy_into(mind_of(shard, side).memory, position.memories[side])
        return False
    _take_seats(shard)
    start(shard.game, lesson.seed, shard.index)
    return True


@kernel
def keep_position(shard: Shard) -> None:
    position = shard.positions[shard.kept % KEPT_POSITIONS]
    shard.kept += 1
    copy_game(position.game, shard.game)
    position.seating, position.handicap = shard.seating, shard.handicap
    for side in range(2):
        copy_into(position.memories[side], mind_of(shard, side).memory)
