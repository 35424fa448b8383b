"""Reading the arguments of the public functions. It imports nothing heavy, as `odds` uses it."""

from collections.abc import Sequence

from sim.errors import InputError
from sim.messages import Message

_MOST = 99


def checked(name: str, value: int, low: int = 0, high: int = _MOST) -> int:
    if not hasattr(value, "__index__") or not low <= value <= high:
        raise InputError(
            Message(
                "{name} must be a whole number from {low} to {high:,}, not {value}",
                name=name,
                low=low,
                high=high,
                value=repr(value),
            )
        )
    return int(value)


def listed(given: Sequence[str]) -> list[str]:
    """One text stands for a list of one, not for its letters."""
    return [given] if isinstance(given, str) else list(given)
