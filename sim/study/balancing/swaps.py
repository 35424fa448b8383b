"""The changes that `balance` may offer besides numbers: the River's order, an item, a start area."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sim.scenario.load import LoadedScenario
from sim.scenario.names import named
from sim.scenario.settings import written
from sim.study.comparing.equipment import Bearer, bearers, gear_of
from sim.study.comparing.loadouts import free_copies
from sim.study.sweep import RIVER

_GIFTS = ("chain-mail", "leather-armor", "shield", "battle-axe", "crossbow", "life-potion")  # all of the core box
_MOST_AREAS = 4  # for each hero


@dataclass(frozen=True)
class Swap:
    kind: Literal["first", "last", "gains", "loses", "area"]
    key: str
    setting: str
    what: str  # the tile, the item or the area
    hero: str = ""

    def may_help(self, heroes: bool) -> bool:
        """If an item seems to do the opposite, the players are misusing it."""
        return self.kind != ("loses" if heroes else "gains")


def swaps_of(scenario: LoadedScenario) -> list[Swap]:
    """Some may be illegal, which only loading them tells."""
    heroes = bearers(scenario).values()
    return [*_river(scenario), *(swap for who in heroes for find in (_items, _areas) for swap in find(scenario, who))]


def _river(scenario: LoadedScenario) -> Iterator[Swap]:
    """Each tile brought to the cheapest slot, or one of the first two sent to the dearest."""
    river = list(scenario.model.overlord.river)
    names = {unit.id: unit.name for unit in scenario.names.units}
    seen = [river]
    for at, tile in enumerate(river):
        rest, label = [*river[:at], *river[at + 1 :]], named((), tile)
        orders: dict[Literal["first", "last"], list[str]] = {"first": [tile, *rest]}
        if at < 2:
            orders["last"] = [*rest, tile]
        for kind, order in orders.items():
            if order not in seen:
                seen.append(order)
                yield Swap(kind, RIVER, written(RIVER, order), names.get(label.id, label.name))


def _items(scenario: LoadedScenario, who: Bearer) -> Iterator[Swap]:
    key, items = f"{who.key}.items", list(who.sheet.items)
    own = gear_of(scenario, items)
    for gear, at in {gear: at for at, gear in enumerate(own)}.items():
        yield Swap("loses", key, written(key, [*items[:at], *items[at + 1 :]]), gear.name, who.name)
    free, _held, in_chests = free_copies(scenario, who, Counter(gear_of(scenario, _GIFTS)))
    for gear in free:
        if gear not in own and gear.name not in in_chests and who.can_carry([*own, gear]):
            yield Swap("gains", key, written(key, [*items, gear.id]), gear.name, who.name)


def _areas(scenario: LoadedScenario, who: Bearer) -> Iterator[Swap]:
    """Where another hero starts, or next door; but not among foes, and not for a hero who has a choice."""
    board, model, key = scenario.board, scenario.model, f"{who.key}.area"
    if len(who.sheet.area) > 1:
        return
    here = board.numbers.get(who.sheet.area[0])
    taken = {board.numbers.get(area) for unit in model.units.values() for area in unit.areas}
    friends = [board.numbers.get(area) for hero in model.heroes.values() for area in hero.area]
    near = dict.fromkeys([*friends, *(to for start, to in board.borders if start == here)])
    for area in [each for each in near if each is not None and each not in {here, *taken}][:_MOST_AREAS]:
        label = board.names[area]
        yield Swap("area", key, written(key, board.long_ids.get(area, label.id)), label.name, who.name)
