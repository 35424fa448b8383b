"""Random streams, keyed by seed, game and purpose, so that a game is the same wherever it is played."""

from sim.engine.state.codes import SIDES
from sim.engine.state.game import Game, Stream
from sim.engine.state.limits import FACES
from sim.jit.bits import NONE, Bits
from sim.jit.compile import kernel
from sim.jit.hashing import mix

POLICY_STREAMS = SIDES  # the first purposes are the dice of each Side; a policy's is this plus its side


@kernel
def open_stream(stream: Stream, seed: int, index: int, purpose: int) -> None:
    stream.key = mix(mix(mix(seed, 0), index), purpose)
    stream.count = 0


@kernel
def draw(stream: Stream) -> int:
    stream.count += 1
    return mix(stream.key, stream.count)


@kernel
def below(stream: Stream, bound: int) -> int:
    """From 0 to `bound` - 1, for bounds under a million."""
    return (draw(stream) & (1 << 42) - 1) * bound >> 42


@kernel
def one_of(stream: Stream, members: Bits) -> int:
    skipped = below(stream, len(members))
    for member in members:
        if skipped == 0:
            return member
        skipped -= 1
    return NONE


@kernel
def cast_die(game: Game, side: int, colour: int) -> int:
    secrets = game.secrets
    if secrets.forced_count:
        secrets.forced_count -= 1
        return secrets.forced[secrets.forced_count]
    face = below(secrets.dice[side], FACES)
    return game.scenario.faces[colour][FACES - 1 - face if secrets.mirrored else face]
