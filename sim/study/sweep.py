"""Varying one key of a scenario, or two."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from sim.errors import InputError
from sim.messages import Message
from sim.scenario.settings import parse_key, without_folders, written
from sim.scenario.text.spelling import Index, fold
from sim.study.adapting import standings
from sim.study.core import Study
from sim.study.variants import Standing, Variant, base_of, check_count, varied

RIVER = "overlord.river"

_RANGE = re.compile(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})(?:\s*/\s*([1-9]\d{0,8}))?")
_WHOLE = re.compile(r"-?\d{1,9}")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_EXAMPLE = Message("Write KEY=LOW..HIGH or KEY=A,B,C, as in overlord.recovery=3..8; or river.")


@dataclass(frozen=True)
class Axis:
    key: str
    values: list[int | str]


@dataclass(frozen=True)
class SweepFindings:
    axes: list[Axis]
    base: Standing
    cells: list[Standing]  # the last axis varies fastest


def sweep(study: Study, keys: Sequence[str]) -> SweepFindings:
    if not 1 <= len(keys) <= 2:
        raise InputError(
            Message("a sweep takes one key or two, not {count}. {example}", count=len(keys), example=_EXAMPLE)
        )
    axes = [_axis(study, key) for key in keys]
    if len({fold(axis.key) for axis in axes}) < len(axes):
        raise InputError(Message("{key} is given twice", key=axes[0].key))
    check_count(math.prod(len(axis.values) for axis in axes), Message("variants"))
    base, *cells = standings(study, _variants(study, axes))
    return SweepFindings(list(map(_shown, axes)), base, cells)


def _variants(study: Study, axes: Sequence[Axis]) -> Iterator[Variant]:
    """One at a time, since hundreds of scenarios would fill the memory."""
    yield base_of(study)
    for values in product(*(axis.values for axis in axes)):
        settings = [_setting(axis.key, value) for axis, value in zip(axes, values, strict=True)]
        yield varied(study, "; ".join(map(without_folders, settings)), settings)


def _shown(axis: Axis) -> Axis:
    def shown(value: str) -> str:
        return without_folders(f"{axis.key}={value}").partition("=")[2]

    return Axis(axis.key, [shown(value) if isinstance(value, str) else value for value in axis.values])


def whole_range(text: str) -> range | None:
    """`3..8`, or `2..10/2` for every second number."""
    found = _RANGE.fullmatch(text.strip())
    return range(int(found[1]), int(found[2]) + 1, int(found[3] or 1)) if found else None


def _setting(key: str, value: int | str) -> str:
    if key == RIVER and isinstance(value, str) and "[" not in value:
        return written(key, [tile.strip() for tile in value.split(",")])
    return f"{key}={value}"


def _axis(study: Study, text: str) -> Axis:
    key, _, given = (part.strip() for part in text.partition("="))
    keys, sign = parse_key(key)
    if ".".join(map(fold, keys)) == RIVER and sign == 0:
        if not set(given) & set(",;["):
            return Axis(RIVER, [", ".join(order) for order in _orders(study, given)])
        return Axis(RIVER, _distinct(text, [order.strip() for order in given.split(";") if order.strip()]))
    if not key or not given:
        raise InputError(Message("{text}: this is not a key and its values. {example}", text=text, example=_EXAMPLE))
    if (numbers := whole_range(given)) is not None:
        if not numbers:
            raise InputError(Message("{text}: put the lower number first", text=text))
        check_count(len(numbers), Message("variants"))
        return Axis(key, list(numbers))
    # Values that are lists or tables have commas of their own.
    separator = ";" if set(given) & set(";[{") else ","
    words = [word.strip() for word in given.split(separator) if word.strip()]
    if not words or any(re.fullmatch(r"[-\d\s/]*\.\..*", word) for word in words):
        raise InputError(
            Message("{text}: this is not a range of whole numbers, or a list. {example}", text=text, example=_EXAMPLE)
        )
    if separator == "," and fold(keys[0]) == "weights" and _may_hold_decimal_commas(given, words):
        raise InputError(
            Message(
                "{text}: these commas may be decimal commas. "
                "Write decimals with a point, as in 0.5,1.5, or part whole numbers with semicolons",
                text=text,
            )
        )
    return Axis(key, _distinct(text, words))


def _may_hold_decimal_commas(given: str, words: Sequence[str]) -> bool:
    """Whole numbers in order and evenly spaced, such as `0,1,5`, are taken as they stand."""
    if not all(map(_WHOLE.fullmatch, words)):
        return False
    numbers = list(map(int, words))
    in_order = sorted(set(numbers)) in (numbers, numbers[::-1])
    return not in_order or list(map(str, numbers)) != list(words) or 0 < given.count(", ") < given.count(",")


def _distinct(text: str, words: Sequence[str]) -> list[int | str]:
    """The values, none of which may come twice under any spelling."""
    seen: set[object] = set()
    for word in words:
        meaning = float(word) if _NUMBER.fullmatch(word) else re.sub(r"[^\W\d][\w'-]*|\s", _folded, word)
        if meaning in seen:
            raise InputError(
                Message(
                    "{text}: the value {word} is given twice. A comma parts two values; a decimal has a point",
                    text=text,
                    word=word,
                )
            )
        seen.add(meaning)
    return [int(word) if _WHOLE.fullmatch(word) else word for word in words]


def _folded(found: re.Match[str]) -> str:
    return fold(found[0])


def _orders(study: Study, how: str) -> list[tuple[str, ...]]:
    """Each tile brought to the front; or one tile in each slot; or a number of orders, drawn by the seed."""
    river = tuple(study.scenario.model.overlord.river)
    if not river:
        raise InputError(Message("this scenario's River is empty"))
    if not how:
        return list(dict.fromkeys((tile, *river[:at], *river[at + 1 :]) for at, tile in enumerate(river)))
    if how.isdecimal() and len(how) < 10:
        possible = math.factorial(len(river)) // math.prod(map(math.factorial, Counter(river).values()))
        count = min(int(how), possible)
        check_count(count, Message("orders"))
        chance, orders = np.random.default_rng(study.seed), {river: None}
        while len(orders) < count:
            orders[tuple(river[at] for at in chance.permutation(len(river)))] = None
        return list(orders)
    tiles = Index({tile: river.index(tile) for tile in river})
    if how not in tiles:
        raise InputError(
            Message('there is no tile called "{how}" in the River. {hint}', how=how, hint=tiles.suggest(how))
        )
    at = tiles[how]
    rest = (*river[:at], *river[at + 1 :])
    return list(dict.fromkeys((*rest[:slot], river[at], *rest[slot:]) for slot in range(len(river))))
