"""Choosing among the things that a model could do in one area."""

from sim.jit.compile import kernel
from sim.jit.records import Long, Record

NOTHING_TO_DO = -1


class Means(Record):
    """A model as it would stand, perhaps after a move that it has yet to make."""

    model: int
    area: int
    gems: int
    price: float  # of a gem
    pace: float  # what a movement point is worth to it
    leaving: bool  # whether it has somewhere else to be


class Candidate(Record):
    """The best action found so far. Its worth is net of its gems."""

    move: Long
    gems: int
    worth: float


@kernel
def no_candidate(candidate: Candidate) -> Candidate:
    candidate.move, candidate.gems, candidate.worth = NOTHING_TO_DO, 0, 0.0
    return candidate


@kernel
def consider(candidate: Candidate, means: Means, move: int, gems: int, gain: float, times: float = 1.0) -> None:
    """`times` is how often the same could be done over."""
    worth = (gain - means.price * gems) * times
    if gems <= means.gems and worth > candidate.worth + 1e-6:
        candidate.move, candidate.gems, candidate.worth = move, gems, worth


@kernel
def what_follows(candidate: Candidate, gems: int) -> float:
    """What is left of a candidate if something else comes first, to prepare it, and leaves these gems."""
    return candidate.worth * (min(1.0, gems / candidate.gems) if candidate.gems else 1.0)
