"""What training reads: each use of a network, with the noise that was put on it."""

from typing import Annotated

from sim.ai.multipliers.network import Features, Outputs
from sim.jit.records import Array, Long, Record

MAX_SAMPLES = 32_768


class Sample(Record):
    """One use of a network, in training."""

    head: Long
    threshold: float  # that the output must pass for a yes
    features: Features
    outputs: Outputs
    noise: Outputs  # in standard deviations


class Episode(Record):
    count: int
    samples: Annotated[Array[Sample], MAX_SAMPLES]
