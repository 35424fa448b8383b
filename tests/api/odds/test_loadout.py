"""The tables of odds and the engine agree on what is rolled and on what it does, for every card of the catalog."""

import random
from dataclasses import dataclass
from itertools import cycle, islice

import pytest

from benchmarks.testbed.small import small_scenario
from sim.api.odds.loadout import Hero, Unit
from sim.dice.pot import STANDARD_FACES, Pot
from sim.engine.machine import apply, copy_game
from sim.engine.queries.board import hindering
from sim.engine.state.actions import PASS, Act, actor_of, amount_of, item_of, kind_of
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Game, Purpose, Reroll
from sim.errors import InputError
from sim.scenario.catalog import load_catalog
from tests.support.table import Table

CATALOG = load_catalog()
WEAPONS = [name for name, item in CATALOG.items.items() if item.melee or item.ranged]
ARMED_TILES = [name for name, tile in CATALOG.tiles.items() if tile.melee or tile.ranged]
SHARE = 6


@dataclass
class Case:
    sheet: str
    tile: str
    items: list
    lots: random.Random

    def __post_init__(self):
        self.support, self.higher = (self.lots.random() < 0.3 for _ in range(2))
        self.crowd = self.lots.choice([0, 2, 3])

    def table(self, *, ranged, hinders="hero"):
        """The foe is in the hero's area or, for a shot, in the next. A crowd stands round whoever `hinders` names."""
        there = "b" if ranged else "a"
        tables = {
            "board": {"areas": {"a": {"capacity": 20, "elevation": int(self.higher)}, "b": {"capacity": 20}}},
            "heroes": {"hero": {"sheet": self.sheet, "items": self.items}},
            "units": {"foe": {"tile": self.tile, "areas": [there], "life": 90}},
            "chests": {"areas": ["a"], "contents": ["empty-chest"]},
        }
        if "protected" in [skill.name for skill in CATALOG.sheets[self.sheet].skills]:  # the tables leave it out
            tables["modifiers"] = {"exposed": {"who": "hero", "loses": "protected"}}
        if self.support:
            tables["heroes"]["friend"] = {"skills": ["support"]}
        if hinders == "hero" and self.crowd:
            tables["units"]["crowd"] = {"areas": ["a"] * self.crowd, "skills": ["protected"]}  # so no escort
        if hinders == "foe" and self.crowd:
            tables["allies"] = {"crowd": {"areas": [there] * self.crowd}}
        table = Table(small_scenario(tables), index=self.lots.randrange(10**6))
        for piece in table.game.pieces:  # the tables take it that Fascination is broken
            piece.provoked = table.game.scenario.models
        return table

    def hero(self, weapons=()):
        rest = [item for item in self.items if item not in weapons]
        return Hero(self.sheet, weapons, rest, None, self.support, STANDARD_FACES)


def cases(sheet, tiles):
    """The sheets share out the tiles and the items, so that each is met or carried twice at least."""
    lots, limit = random.Random(sheet), CATALOG.sheets[sheet].encumbrance.max
    items, first = list(CATALOG.items), list(CATALOG.sheets).index(sheet) * SHARE
    assert SHARE * len(CATALOG.sheets) >= 2 * max(len(items), len(tiles))
    for item, tile in islice(zip(cycle(items), cycle(tiles)), first, first + SHARE):
        weakness = CATALOG.tiles[tile].weak_to
        wanted = [*([weakness.item] if weakness else []), *lots.sample(WEAPONS, 2), *lots.sample(items, 3)]
        carried = [item]
        for other in wanted[: lots.randint(1, len(wanted))]:
            if other not in carried and sum(CATALOG.items[each].encumbrance for each in (*carried, other)) <= limit:
                carried.append(other)
        yield Case(sheet, tile, carried, lots)


def roll_of(table, move, purpose):
    """Play an action. The pot rolled, with the arrows on offer; whether Support is; whether rerolls can be bought."""
    table.journal.count = table._since = 0
    assert apply(table.game, move)
    dice = []
    for event in table.journal.events[: table.journal.count]:
        if event.kind == Happening.DIE:
            dice.append(event.item)
        elif event.kind == Happening.ROLLS:
            break
    asked = table.decision == Decision.REROLL and table.game.roll.purpose == purpose
    offered = {item_of(move) for move in table.legal()} if asked else ()
    arrows = tuple(table.game.roll.arrows) if Reroll.ARROW in offered else (0, 0, 0)
    pot = Pot(tuple(dice.count(colour) for colour in range(3)), arrows)
    return pot, Reroll.SUPPORT in offered, Reroll.PAID in offered


def stated(roll, rerolls):
    return roll.pot, bool(roll.support and roll.pot.size), bool(rerolls and roll.pot.size)


def play_to(table, *decisions):
    while table.decision not in (*decisions, Decision.HERO_ACTION, Decision.UNIT_ACTION, Decision.TILE):
        assert apply(table.game, PASS)


def first(table, kind):
    return table.events(kind)[0]


def hindering_of(table, name):
    return hindering(table.game, table.index(name), table.piece(name).area)


def check_attack(case, weapons, ranged):
    table, foe = case.table(ranged=ranged), Unit(case.tile)
    verb = f"hero {'ranged' if ranged else 'melee'} foe {' '.join(sorted(weapons, key=table.index)) or '-'}"
    affordable = [gems for gems in range(1, 12) if table.can(f"{verb} {gems}")]
    hero, hindered = case.hero(weapons), hindering_of(table, "hero") * ranged
    try:
        attack = hero.attack(foe, ranged=ranged, hindering=hindered, higher=case.higher and ranged)
    except InputError:
        assert not affordable
        return
    assert affordable == [purchase.cost for purchase in attack.purchases]
    purchase = case.lots.choice(attack.purchases)
    if table.can(precise := f"{verb} 1".replace(" melee ", " precision-strike ")):  # the tables have one target
        verb = precise.removesuffix(" 1")
    assert roll_of(table, table.action(f"{verb} {purchase.cost}"), Purpose.ATTACK) == stated(
        purchase.roll, attack.rerolls
    )
    play_to(table, Decision.GUARD)
    assert first(table, Happening.POWER).amount == max(0, first(table, Happening.ROLLS).amount - attack.penalty)
    assert attack.once == any(table.where(weapon) != "hero" for weapon in weapons)
    defence, guarded = hero.defence_of(foe, ranged=ranged, armor=None, gems=3), 0
    if table.decision == Decision.GUARD:
        guard = case.lots.choice(defence.purchases[1:])
        assert roll_of(table, table.action(f"foe guard {guard.cost}"), Purpose.DEFENCE) == stated(
            guard.roll, defence.rerolls
        )
        guarded = first(table, Happening.ROLLS).amount
    play_to(table, Decision.COUNTERATTACK)
    assert first(table, Happening.DAMAGE).extra == max(0, defence.armor - defence.pierced + guarded)


@pytest.mark.parametrize("sheet", CATALOG.sheets)
def test_a_heros_attacks(sheet):
    for case in cases(sheet, list(CATALOG.tiles)):
        weapons = [item for item in case.items if item in WEAPONS]
        check_attack(case, weapons[: case.lots.choice([0, 1, 1, 2, 2])], ranged=False)
        if weapons:
            check_attack(case, [max(weapons, key=lambda weapon: bool(CATALOG.items[weapon].ranged))], ranged=True)


@pytest.mark.parametrize("sheet", CATALOG.sheets)
def test_a_heros_guard(sheet):
    for case in cases(sheet, ARMED_TILES):
        case.higher, ranged = False, CATALOG.tiles[case.tile].melee is None
        table, hero, foe = case.table(ranged=ranged, hinders="foe").activate("foe"), case.hero(), Unit(case.tile)
        hero.gems = 0  # spares the planning
        blow = hero.guard(foe, hindering=hindering_of(table, "foe") * ranged)
        hero.gems = table.reserve("hero")
        defence = hero.defence_against(foe, ranged=ranged)

        table.force(*[9] * blow.pot.size)  # more than any armor stops
        attack = table.action(f"foe {'ranged' if ranged else 'melee'} hero")
        assert roll_of(table, attack, Purpose.ATTACK)[0] == blow.pot
        play_to(table, Decision.GUARD)
        assert first(table, Happening.POWER).amount == 9 * blow.pot.size - blow.hindering

        asked, found = copy_game(Game(), table.game), set()
        for move in [move for move in table.legal() if kind_of(move) != Act.USE]:
            copy_game(table.game, asked).recording = True
            found.add((amount_of(move), *roll_of(table, move, Purpose.DEFENCE)))
        offered = {
            (each.cost, *stated(each.roll, defence.rerolls and each.cost < hero.gems)) for each in defence.purchases
        }
        assert offered <= found
        for gems, pot, *_ in found - offered:  # the tables leave out a Guard that forgoes its parry
            assert any(gems == paid and better.size > pot.size for paid, better, *_ in offered)

        copy_game(table.game, asked).recording = True
        roll_of(table, PASS, Purpose.DEFENCE)
        worn = sum(event.amount for event in table.events(Happening.ROLLS)[:1] if event.item == Purpose.DEFENCE)
        while not table.events(Happening.DAMAGE):
            assert apply(table.game, PASS)
        assert first(table, Happening.DAMAGE).extra == max(0, defence.armor - defence.pierced + worn)


@pytest.mark.parametrize("sheet", CATALOG.sheets)
def test_a_heros_tries_at_a_lock(sheet):
    for case in cases(sheet, ["pict-hunters"]):
        table, hero = case.table(ranged=True), case.hero()
        attempt, lost = hero.lock_picking(), hero.hindered_at_lock(hindering_of(table, "hero"))
        tries = [move for move in table.legal() if kind_of(move) == Act.OPEN and actor_of(move) == table.index("hero")]
        assert {amount_of(move) for move in tries} == {purchase.cost for purchase in attempt.purchases}
        purchase, before, rolls = case.lots.choice(attempt.purchases), copy_game(Game(), table.game), []
        for move in [move for move in tries if amount_of(move) == purchase.cost]:
            copy_game(table.game, before).recording = True
            rolls.append(roll_of(table, move, Purpose.MANIPULATION))
        assert max(rolls, key=lambda roll: roll[0].dice[::-1]) == stated(purchase.roll, attempt.rerolls)
        assert table.game.roll.need == 2 + lost
