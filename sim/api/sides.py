"""A side, as an argument names it."""

from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.scenario.text.spelling import Index


def side_of(given: object, purpose: str) -> Side:
    sides = Index({name: each for each, name in SIDE_KEYS.items()})
    if str(given) not in sides:
        raise InputError(f"the side to {purpose} is heroes or overlord, not {given!r}")
    return sides[str(given)]
