"""A side, as an argument names it."""

from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.scenario.text.spelling import Index


def side_of(given: object, refusal: Message) -> Side:
    """The `refusal` has a place for what was `given`."""
    sides = Index({name: each for each, name in SIDE_KEYS.items()})
    if str(given) not in sides:
        raise InputError(refusal.with_values(given=repr(given)))
    return sides[str(given)]
