"""The exact odds of the pots that a scenario is likely to roll, tabulated for compiled code."""

import functools
from collections.abc import Iterator
from itertools import islice, product
from typing import Annotated, cast

import numpy as np
from numpy.typing import NDArray

from sim.dice.odds import at_least
from sim.dice.pot import Faces
from sim.engine.rules.combat.rolls import plain_mean
from sim.engine.state.codes import Space
from sim.engine.state.game import Game
from sim.engine.state.limits import FACES
from sim.engine.state.pots import COLOURS, ORANGE, RED, YELLOW, unpack
from sim.engine.state.scenario import Scenario
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import Array, Long, Record

TOTALS = 64
ROWS = 1024
_SLOTS = 4096
_MOST_GEMS = 7  # on one roll; more are rare enough to be estimated
_MOST_DICE, _MOST_ARROWS = 10, 4  # past these, solving for the arrows would slow the start
_MEANS = 4 * TOTALS  # in quarters


class Chances(Record):
    """For one pot, with its arrows played for each target."""

    pot: Long
    at_least: Annotated[Array[float], TOTALS]
    beyond: Annotated[Array[float], TOTALS]  # the mean of what the total has above k


class OddsTable(Record):
    slots: Annotated[Array[int], _SLOTS + ROWS]  # a row for each pot, by open addressing; 0 is both free and no dice
    by_mean: Annotated[Array[int], _MEANS]
    rows: Annotated[Array[Chances], ROWS]


@kernel
def _slot_of(pot: int) -> int:
    return mix(pot, 0) & _SLOTS - 1


@kernel
def row_of(game: Game, table: OddsTable, pot: int) -> int:
    """Exact for a tabulated pot; for any other, the row with the nearest mean."""
    slot = _slot_of(pot)
    while table.slots[slot] != 0:
        if table.rows[table.slots[slot]].pot == pot:
            return table.slots[slot]
        slot += 1
    return table.by_mean[min(_MEANS - 1, int(4 * plain_mean(game, pot) + 0.5))]


@kernel
def chances(game: Game, table: OddsTable, pot: int) -> Chances:
    return table.rows[row_of(game, table, pot)]


@kernel
def chance_of(odds: Chances, total: int) -> float:
    return odds.at_least[max(0, min(total, TOTALS - 1))]


@kernel
def mean_above(odds: Chances, floor: int) -> float:
    return odds.beyond[min(floor, TOTALS - 1)] if floor >= 0 else odds.beyond[0] - floor


@kernel
def mean_past(odds: Chances, defence: float) -> float:
    """`mean_above` for a defence that is itself a mean."""
    whole = int(defence)
    share = defence - whole
    return mean_above(odds, whole) * (1 - share) + mean_above(odds, whole + 1) * share


def _likely_pots(scenario: Scenario) -> Iterator[int]:
    cards = [scenario.pieces[thing].card for thing in scenario.things]
    gems = range(1, _MOST_GEMS + 1)
    yield 0
    yield from (die * count for die, count in product((YELLOW, ORANGE, RED), range(1, 21)))
    yield from (card.blast for card in cards)
    yield from (scenario.steps[step].pot for step in range(len(scenario.steps)))  # type: ignore[arg-type]
    for unit in (scenario.units[index] for index in range(scenario.hero_count, scenario.unit_count)):
        yield from (unit.melee, unit.ranged, unit.ranged + YELLOW)
    for hero in scenario.heroes:
        unit, limits = scenario.units[hero], scenario.sheets[hero].limits
        for die, space, bonuses in (
            (unit.melee, Space.MELEE, {card.melee for card in cards}),
            (unit.ranged, Space.RANGED, {card.ranged + high for card in cards for high in (0, YELLOW)}),
            (unit.manipulation, Space.MANIPULATION, {RED, *(card.manipulation for card in cards)}),
            (unit.guard, Space.GUARD, {a.guard + b.armor for a in cards for b in cards} | {c.armor for c in cards}),
        ):
            yield from (die * count + bonus for count in gems[: limits[space]] for bonus in sorted({0, *bonuses}))


def _is_quick(pot: int) -> bool:
    unpacked = unpack(pot)
    return not any(unpacked.arrows) or (sum(unpacked.dice) <= _MOST_DICE and sum(unpacked.arrows) <= _MOST_ARROWS)


@functools.lru_cache(4 * ROWS)
def _solve(pot: int, faces: Faces) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    exact = np.pad(at_least(unpack(pot), faces), (0, TOTALS))
    return exact[:TOTALS], exact[::-1].cumsum()[::-1][1 : TOTALS + 1]


def tabulate(table: OddsTable, scenario: Scenario) -> None:
    faces = cast(Faces, tuple(tuple(scenario.faces[c][f] for f in range(FACES)) for c in range(COLOURS)))
    pots = list(islice(filter(_is_quick, dict.fromkeys(_likely_pots(scenario))), ROWS))
    for index, pot in enumerate(pots):
        row = table.rows[index]
        row.pot = pot
        np.ctypeslib.as_array(row.at_least)[:], np.ctypeslib.as_array(row.beyond)[:] = _solve(pot, faces)
        slot = _slot_of(pot)
        while table.slots[slot]:
            slot += 1
        table.slots[slot] = index
    means = np.array([table.rows[index].beyond[0] for index in range(len(pots))])
    for quarters in range(_MEANS):
        table.by_mean[quarters] = int(np.abs(means - quarters / 4).argmin())
