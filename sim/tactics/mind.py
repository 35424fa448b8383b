"""What a policy has besides the game: its weights, its random stream and its memory."""

from collections.abc import Mapping
from typing import Annotated

from sim.engine.chance import POLICY_STREAMS, open_stream
from sim.engine.game import Stream
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import BY_ADDRESS, Array, Long, Record, clear
from sim.engine.listing import Legal
from sim.tactics.briefing import Briefing
from sim.tactics.weights import Weights, fill

NOTES = 64


class Memory(Record):
    """All zeros when a game starts."""

    notes: Annotated[Array[Long], NOTES]  # for a user's policy; the bundled ones leave them alone


class Mind(Record):
    side: int
    policy: Long  # the address of its `decide`, in this process
    briefing: Annotated[Briefing, BY_ADDRESS]
    legal: Annotated[Legal, BY_ADDRESS]  # room for `legal_actions`
    weights: Weights
    stream: Stream
    memory: Memory


def new_mind(side: int, policy: int, briefing: Briefing, weights: Mapping[str, float]) -> Mind:
    """One for each side in each thread. The briefing can be shared."""
    mind = Mind()
    mind.side, mind.policy, mind.briefing, mind.legal = side, policy, briefing, Legal()
    fill(mind.weights, weights)
    return mind


@kernel
def wake(mind: Mind, seed: int, index: int) -> None:
    """Make a mind ready for a new game."""
    open_stream(mind.stream, seed, index, POLICY_STREAMS + mind.side)
    clear(mind.memory)
