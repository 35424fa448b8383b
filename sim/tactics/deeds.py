"""Choosing among the things that a model could do in one area."""

from sim.engine.jit.compile import kernel
from sim.engine.jit.records import Long, Record

NOTHING_TO_DO = -1


class Means(Record):
    """A model as it would stand, perhaps after a move that it has yet to make."""

    model: int
    area: int
    gems: int
    price: float  # of a gem
    pace: float  # what a movement point is worth to it
    leaving: bool  # whether it has somewhere else to be


class Deed(Record):
    """The best action found so far. Its worth is net of its gems."""

    move: Long
    gems: int
    worth: float


@kernel
def no_deed(deed: Deed) -> Deed:
    deed.move, deed.gems, deed.worth = NOTHING_TO_DO, 0, 0.0
    return deed


@kernel
def consider(deed: Deed, means: Means, move: int, gems: int, gain: float, times: float = 1.0) -> None:
    """`times` is how often the same could be done over."""
    worth = (gain - means.price * gems) * times
    if gems <= means.gems and worth > deed.worth + 1e-6:
        deed.move, deed.gems, deed.worth = move, gems, worth


@kernel
def what_follows(deed: Deed, gems: int) -> float:
    """What is left of a deed if something else comes first, to prepare it, and leaves these gems."""
    return deed.worth * (min(1.0, gems / deed.gems) if deed.gems else 1.0)
