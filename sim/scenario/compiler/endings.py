"""The words for a way to win that states no `reason`. `report/words/glossary.py` knows their shapes."""

from __future__ import annotations

from sim.scenario.compiler.build import Build
from sim.scenario.language.phrases import COMPARISONS, QUANTITIES, SUBJECTS, TESTS, Condition
from sim.scenario.names import Named
from sim.scenario.text.spelling import fold
from sim.scenario.text.tables import Table

_FATES = {
    "dead": "dead",
    "opened": "opened",
    "found": "found",
    "carried_out": "carried out",
    "fled": "fled",
    "escaped": "escaped",
    "hold": "held",
}


def reason_for(build: Build, way: Condition, side: str) -> str:
    """Several conditions are all named. A lone one that is not a fate is just that side's objective."""
    parts = _parts(build, way)
    if len(parts) == 1 or build.brief_endings:
        parts = _fates(build, way)
    return ", ".join(parts) or ("The heroes' objective" if side == "heroes" else "The Overlord's objective")


def _fates(build: Build, way: Condition) -> list[str]:
    return [f"{called(build, getattr(way, key))} {_FATES[key]}" for key in way.stated(*_FATES)]


def _parts(build: Build, way: Condition) -> list[str]:
    parts = _fates(build, way) + [f"{called(build, way.alive)} alive" for _ in way.stated("alive")]
    for key in way.stated(*SUBJECTS):
        subject = f"{called(build, getattr(way, key))} {_keys(build, way, *TESTS) or 'in play'}"
        parts.append(f"not {subject}" if key == "nobody" else subject)
    if way.stated(*QUANTITIES):
        quantity = called(build, way.counter) if way.counter else _keys(build, way, *QUANTITIES)
        parts.append(f"{quantity} {_keys(build, way, *COMPARISONS)}")
    parts += [_keys(build, way, key) for key in way.stated("round", "from_round", "turn")]
    parts += [part for each in way.all or () for part in _told(build, each)]
    if way.any:
        parts.append(" or ".join(" and ".join(_told(build, each)) for each in way.any))
    if way.not_:
        parts.append("not " + " and ".join(_told(build, way.not_)))
    return parts


def _told(build: Build, way: Condition) -> list[str]:
    return [way.reason] if way.reason else _parts(build, way)


def _keys(build: Build, table: Table, *keys: str) -> str:
    """Keys are English words, so they read as they stand: `in Yard`, `at least 2`."""
    said = ((table.spelling(key).replace("_", " "), getattr(table, key)) for key in table.stated(*keys))
    return " ".join(
        key if value is True else f"not {key}" if value is False else f"{key} {called(build, value)}"
        for key, value in said
    )


def called(build: Build, given: object) -> str:
    """A selector or a number."""
    if isinstance(given, list):
        return " and ".join(called(build, part) for part in given)
    if isinstance(given, Table):
        if hasattr(given, "is_"):
            return called(build, given.is_ or "targets")
        return _keys(build, given, *type(given).model_fields)
    labels = (*build.names.units, *build.names.pieces, *build.names.areas, *build.names.counters)
    word = str(given)
    return next((label.name for label in labels if isinstance(given, str) and fold(word) in _spellings(label)), word)


def _spellings(label: Named) -> set[str]:
    return {fold(label.id), fold(label.name), fold(label.french or label.id)}
