"""The records that games of training are played with."""

from typing import Annotated

from sim.ai.mind import Memory, Mind
from sim.ai.players import CRITIC, Players
from sim.engine.state.codes import Side
from sim.engine.state.game import Game, Stream
from sim.jit.compile import kernel
from sim.jit.records import BY_ADDRESS, Array, Long, Record
from sim.training.gradients import Moments
from sim.training.settings import MAX_RIVALS, PAIRINGS, SHARDS, Lesson
from sim.training.tape import Gradients, Tape

KEPT_POSITIONS = 24
GUIDE_STEPS = 128
LEARNERS = 0  # the seating in which the learners play both sides; any other is 1 + side * MAX_RIVALS + rival


class Seat(Record):
    mind: Annotated[Mind, BY_ADDRESS]


class Position(Record):
    game: Game
    memories: Annotated[Array[Memory], 2]
    seating: int
    handicap: float


class Guide(Record):
    """A side's decisions along its plans."""

    count: int
    moves: Annotated[Array[Long], GUIDE_STEPS]
    areas: Annotated[Array[int], GUIDE_STEPS]  # for a step, where its walk ends
    games: Annotated[Array[Game], GUIDE_STEPS]


class Guides(Record):
    of: Annotated[Array[Guide], 2]


class Tally(Record):
    """Of a batch."""

    games: Annotated[Array[int], PAIRINGS]  # that began at the set-up
    hero_wins: Annotated[Array[float], PAIRINGS]
    decisions: Annotated[Array[int], 2]  # by side
    entropy: Annotated[Array[float], 2]  # theirs, summed


class Shard(Record):
    """All that one part of a batch is played with."""

    gradients: Gradients
    tape: Annotated[Tape, BY_ADDRESS]
    players: Annotated[Players, BY_ADDRESS]
    lesson: Annotated[Lesson, BY_ADDRESS]
    guides: Annotated[Guides, BY_ADDRESS]
    learners: Annotated[Array[Seat], 2]
    rivals: Annotated[Array[Seat], 2 * MAX_RIVALS]
    stream: Stream
    game: Game
    seating: int
    handicap: float
    index: Long  # of the game, and the last action, for the message about a fault
    action: Long
    tally: Tally
    kept: int
    positions: Annotated[Array[Position], KEPT_POSITIONS]


class ShardAt(Record):
    shard: Annotated[Shard, BY_ADDRESS]


class Learner(Record):
    total: Gradients
    players: Annotated[Players, BY_ADDRESS]
    shards: Annotated[Array[ShardAt], SHARDS]
    moments: Annotated[Array[Moments], CRITIC + 1]


@kernel
def is_rival(shard: Shard, side: int) -> bool:
    return shard.seating != LEARNERS and (shard.seating - 1) // MAX_RIVALS == side


@kernel
def pairing_of(shard: Shard) -> int:
    """Earlier selves count as learners."""
    return shard.seating // MAX_RIVALS if shard.seating % MAX_RIVALS == 1 else Side.NEITHER


@kernel
def mind_of(shard: Shard, side: int) -> Mind:
    return shard.rivals[shard.seating - 1].mind if is_rival(shard, side) else shard.learners[side].mind
