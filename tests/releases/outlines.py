"""Values as plain data to store, and what a later one lacks of a stored one. Additions never count."""

import math
from functools import reduce
from numbers import Number

EACH = "[each]"  # what the items of a list have between them
ROWS = "[rows]"  # the rows that it must hold, by their labels
_LABELS = ("kind", "id", "variant", "knob", "weight", "heroes", "overlord")


def keys_of(value):
    """JSON without its values: the keys, each with its type. None stands for a type not seen."""
    if isinstance(value, dict):
        return {key: keys_of(each) for key, each in value.items()}
    if isinstance(value, list):
        labels = (" ".join(row[key] for key in _LABELS if isinstance(row.get(key), str)) for row in _rows(value))
        return {EACH: reduce(joined, map(keys_of, value), None), ROWS: dict.fromkeys(sorted(filter(None, labels)))}
    return type_of(value)


def _rows(items):
    return [each for each in items if isinstance(each, dict)]


def type_of(value):
    if value is None:
        return None
    for name, kind in (("bool", bool), ("number", Number), ("text", str)):
        if isinstance(value, kind):
            return name
    return type(value).__name__


def joined(one, other):
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: joined(one.get(key), other.get(key)) for key in one | other}
    return other if one is None else one


def values_of(value):
    """JSON without its sentences, which may be reworded."""
    if isinstance(value, dict):
        return {key: values_of(each) for key, each in value.items()}
    if isinstance(value, list):
        return [values_of(each) for each in value]
    if isinstance(value, str) and value.endswith(".") and " " in value:
        return "a sentence"
    return float(f"{value:.12g}") if isinstance(value, float) else value


def broken(promised, found, at=""):
    """A line for each part of `promised` that `found` lacks or contradicts. None promises only its key."""
    if isinstance(promised, dict) and isinstance(found, dict):
        gone = [f"{at}/{key} is gone" for key in promised if key not in found]
        return gone + [
            line for key in promised if key in found for line in broken(promised[key], found[key], f"{at}/{key}")
        ]
    if isinstance(promised, list) and isinstance(found, list) and len(promised) == len(found):
        pairs = enumerate(zip(promised, found, strict=True))
        return [line for index, pair in pairs for line in broken(*pair, f"{at}/{index}")]
    if promised is None or promised == found:
        return []
    if type_of(promised) == type_of(found) == "number" and math.isclose(promised, found, rel_tol=1e-9, abs_tol=1e-11):
        return []
    return [f"{at} was {promised!r:.200}, and is {found!r:.200}"]
