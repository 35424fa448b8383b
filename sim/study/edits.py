"""How two versions of a scenario differ, and whether the players of one are a fair start for the other."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sim.batches.players_file import NOT_RULES
from sim.scenario.load import LoadedScenario
from sim.scenario.text.document import value_at
from sim.scenario.text.spelling import fold

MOST_CHANGES = 8  # keys, in a small edit


@dataclass(frozen=True)
class Change:
    key: str
    before: Any  # None if there was no such thing
    after: Any


def changes(old: LoadedScenario, new: LoadedScenario) -> list[Change]:
    """A value that only one of the two files states is set against the other's card or default."""
    filled = [each.model.model_dump(mode="json", by_alias=True, warnings=False) for each in (old, new)]
    found = []
    for path, *stated in _differences(old.resolved, new.resolved, ()):
        before, after = (
            value_at(whole, path) if value is None else value for value, whole in zip(stated, filled, strict=True)
        )
        if before != after and path[0] not in NOT_RULES:
            found.append(Change(".".join(path), before, after))
    return found


def is_small(old: LoadedScenario, new: LoadedScenario) -> bool:
    """The same heroes after the same victory in the same areas, with a few keys changed."""

    def outline(scenario: LoadedScenario) -> object:
        names = scenario.names
        heroes = names.pieces[: scenario.record.hero_count]
        return [each.id for each in (*heroes, *names.areas)], scenario.model.victory

    return outline(old) == outline(new) and len(changes(old, new)) <= MOST_CHANGES


def _differences(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {fold(key): key for key in (*old, *new)}.values():
            yield from _differences(value_at(old, (key,)), value_at(new, (key,)), (*path, key))
    elif old != new:
        yield path, old, new
