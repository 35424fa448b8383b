"""What training reads: each use of an instinct, with the noise that was put on it."""

from typing import Annotated

from sim.engine.jit.records import Array, Long, Record
from sim.tactics.networks import Cues, Outputs

MAX_TRIALS = 32_768


class Trial(Record):
    """One use of an instinct, in training."""

    moment: Long
    threshold: float  # that the output must pass for a yes
    cues: Cues
    outputs: Outputs
    noise: Outputs  # in standard deviations


class Lesson(Record):
    count: int
    trials: Annotated[Array[Trial], MAX_TRIALS]
