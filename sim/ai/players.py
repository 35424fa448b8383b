"""The records of trained players, which a mind refers to. `sim.ai.network` computes with them."""

from typing import Annotated

from sim.engine.state.limits import MAX_AREAS, MAX_OPTIONS
from sim.jit.records import Array, Long, Record, Single
from sim.jit.simd import Vector

BUCKETS = 1 << 18  # that features are hashed to
MAX_ROWS = 1 << 16  # features that one network can learn; a large scenario has about 15,000
MAX_FEATURES = 1 << 19  # of one decision, all its options included
GLIMPSES = 10  # features that decide whether to deliberate
CRITIC = 2  # the network after those of the two sides


class Network(Record):
    """A row of weights for each feature met in training. Row 0 is all zeros, and stands for every other feature."""

    rows: Annotated[Array[Vector], MAX_ROWS]
    row_of: Annotated[Array[int], BUCKETS]
    count: int
    padding: Annotated[Array[int], 15]  # keeps the next network's rows on cache lines


class Players(Record):
    networks: Annotated[Array[Network], CRITIC + 1]


class Feature(Record):
    bucket: int
    value: Single


class Features(Record):
    count: int
    at: Annotated[Array[Feature], MAX_FEATURES]


class Span(Record):
    start: int
    end: int


class Hidden(Record):
    """What a network makes of a position."""

    first: Vector
    second: Vector
    output: Vector


class Option(Record):
    """An action or an order; in a first menu, a group of them that differ only in their details."""

    move: Long
    area: int  # where a walk ends
    actions: Span  # of `mind.legal`
    features: Span
    hinted: bool  # it is, or holds, what `seasoned` would play
    logit: float
    chance: float
    tried: float  # the chance of drawing it, once the decision is deliberated


class Menu(Record):
    options: Span
    chosen: int


class Glance(Record):
    """What the gate makes of a hint."""

    buckets: Annotated[Array[int], GLIMPSES]
    logits: Annotated[Array[float], 2]  # by Gate


class Deliberation(Record):
    """One decision: first a group of actions is chosen, then one action of the group."""

    hidden: Hidden
    hint: Long
    glance: Glance
    neglect: float  # in training, the chance that there was of playing the hint without deliberating
    public: Span  # the features that both sides know
    known: Span  # those, and the decider's own secrets
    menus: Annotated[Array[Menu], 2]
    options: Annotated[Array[Option], MAX_OPTIONS + MAX_AREAS + 2]
    features: Features
