"""Set-up, turns, stances, gems and the end of a game."""

import pytest

from sim.engine.state.codes import Ending, Place, Side
from sim.engine.state.game import Decision
from sim.engine.state.limits import MAX_ROUNDS
from sim.scenario.load import load_scenario
from tests.support.table import Table


def turns_of(table):
    """(round, side) of every turn, with nobody doing anything."""
    turns = []
    while not table.game.over:
        turns.append((table.game.round, Side(table.game.active).name[0]))
        table.take_stances().end_turn()
    return turns


@pytest.mark.rules("GAME-2", "GAME-3", "GAME-4", "GAME-5", "A-1")
@pytest.mark.parametrize(("first", "order"), [("heroes", "HO"), ("overlord", "OH")])
def test_a_round_is_one_turn_of_each_side_and_the_overlord_wins_on_time(first, order):
    table = Table(f'first = "{first}"\nrounds = 2')
    assert turns_of(table) == [(number, side) for number in (1, 2) for side in order]
    assert (table.winner, table.game.ending) == ("overlord", Ending.TIME_OUT)


@pytest.mark.rules("T-31", "C-11")
def test_when_the_overlord_opens_rounds_the_heroes_close_the_last():
    turns = turns_of(Table("rounds = 5\nrules.overlord_opens_round = true"))
    assert turns[0] == (0, "H")
    assert turns[-2:] == [(5, "O"), (5, "H")]


@pytest.mark.rules("A-1")
def test_a_game_with_no_round_limit_stops_unfinished():
    table = Table(load_scenario("picts"), stances=False)
    table.game.scenario.rounds = 0
    table.do("choose south-hut")
    assert len(turns_of(table)) == 2 * MAX_ROUNDS
    assert (table.winner, table.game.ending) == ("neither", Ending.ROUND_CAP)


@pytest.mark.rules("SETUP-1", "SETUP-3", "SETUP-4", "SETUP-5", "SETUP-6")
def test_everything_starts_where_the_scenario_says():
    table = Table(
        """
        heroes.hadrathus = { area = "b", fatigue = 4, items = ["dagger"], spells = ["mitras-halo"] }
        allies.wolf = { areas = ["b"] }
        units.guards = { areas = ["c", "d"], stock = 1 }
        units.ogre = { areas = ["d"], life = 7 }
        overlord = { reserve = 6, fatigue = 2, recovery = 3, river = ["ogre", "event", "guards"] }
        chests = { areas = ["c"], contents = ["sword"] }
        doors.gate = { between = ["c", "d"] }
        """,
        stances=False,
    )
    places = {"hadrathus": "b", "dagger": "hadrathus", "wolf": "b", "guards-1": "c", "guards-2": "d"}
    places |= {"guards-3": "stock", "chest": "c", "sword": "deck", "gate": "c"}
    assert {name: table.where(name) for name in places} == places
    assert (table.gems("hadrathus"), table.gems("overlord")) == ((6, 0, 4, 0), (6, 0, 2, 0))
    assert (table.river, table.life("ogre"), table.counter("recovery")) == (["ogre", "event", "guards"], 7, 3)
    assert table.take_stances().can("hadrathus use mitras-halo")


@pytest.mark.rules("SETUP-2")
def test_the_asset_deck_is_shuffled_evenly():
    scenario = Table('chests = { areas = ["a"], contents = ["sword", "kris", "key"] }').scenario
    orders = [tuple(Table(scenario, index=index).game.secrets.deck[:3]) for index in range(300)]
    cards = set(Table(scenario).game.placed[Place.DECK])
    assert all(set(order) == cards for order in orders)
    assert len(set(orders)) == 6
    assert all(25 <= orders.count(order) <= 75 for order in set(orders))  # 50, give or take four deviations


@pytest.mark.rules("TURN-1", "TURN-3", "TURN-4", "TURN-5", "T-22")
def test_every_hero_takes_a_stance_and_recovers_before_anyone_acts():
    table = Table("heroes = { conan.fatigue = 6, shevatas.fatigue = 6, hadrathus.fatigue = 6 }", stances=False)
    table.do("conan aggressive").do("shevatas aggressive")
    assert not table.can("conan move b")
    assert not table.can("pass")
    table.do("hadrathus cautious")
    assert [table.gems(hero)[2] for hero in ("conan", "shevatas", "hadrathus")] == [6 - 2, 6 - 2, 6 - 5]
    assert table.can("conan move b")
    assert table.do("pass").decision == Decision.TILE


@pytest.mark.rules("TURN-4", "TURN-5", "A-46")
@pytest.mark.parametrize(("dead", "bonus"), [(["wolf"], 0), (["x"], 1), (["x", "y"], 2), (["x", "y", "z"], 2)])
def test_dead_heroes_speed_recovery(dead, bonus):
    text = f"""
        heroes = {{ bold.fatigue = 10, wary.fatigue = 10, x = {{}}, y = {{}}, z = {{}} }}
        allies.wolf = {{}}
        special.doom = {{ when = "setup", do = {{ kill = {dead} }} }}
    """
    table = Table(text, cautious=["wary"])
    assert (table.reserve("bold"), table.reserve("wary")) == (2 + bonus, 5 + bonus)


@pytest.mark.rules("TURN-5", "TURN-8", "MAGIC-2", "C-25", "A-36")
def test_a_cautious_hero_only_guards_rerolls_and_reacts():
    table = Table(
        """
        heroes.zelata = { items = ["dagger", "life-potion"], spells = ["sets-halo", "boris-rage"] }
        allies.wolf = { areas = ["d"] }
        units.ogre = {}
        chests = { areas = ["a"], contents = ["key"] }
        """,
        cautious=["zelata"],
    )
    assert table.legal() == [table.action("pass"), table.action("zelata use sets-halo")]
    table.activate("ogre").do("ogre melee zelata", 3, until="guard")
    table.do("zelata guard 1", 0, until="reroll").do("reroll 0 paid", 2)
    assert table.wounds("zelata") == 1


@pytest.mark.rules("TURN-6")
def test_heroes_interleave_their_actions():
    table = Table("heroes = { one = {}, two = {} }")
    table.do("one move b").do("two move b").do("one move c")
    assert (table.where("one"), table.where("two"), table.reserve("one")) == ("c", "b", 10)


@pytest.mark.rules("GEM-1", "TURN-7", "TURN-2", "TURN-8", "OL-1", "A-11")
def test_spent_gems_reach_fatigue_before_their_owner_recovers():
    table = Table("heroes.hero.items = ['dagger']\nunits.ogre.life = 9\noverlord.recovery = 5")
    table.do("hero melee ogre dagger 1", 1, 0, until="guard").do("ogre guard 2", 0, 0)
    assert (table.gems("hero"), table.gems("overlord")) == ((9, 1, 0, 0), (8, 2, 0, 0))
    table.end_turn()
    assert (table.gems("hero"), table.gems("overlord")) == ((9, 0, 1, 0), (10, 0, 0, 0))
    table.activate("ogre").do("ogre melee hero", 1, until="guard").do("hero guard 3", 1, 0, 0)
    assert table.gems("hero") == (6, 3, 1, 0)
    assert table.next_round("hero").gems("hero") == (10, 0, 0, 0)


@pytest.mark.rules("GEM-2", "GEM-3")
def test_each_space_has_its_own_die_and_its_own_limit_for_the_turn():
    table = Table("""
        heroes.conan = { gems = 20, items = ["crossbow"], manipulation = { die = "Y", limit = 3 } }
        units.ogre = { life = 99, areas = ["a"] }
        chests = { areas = ["a"], contents = ["key"], difficulty = 9 }
    """)
    assert table.do("conan melee ogre 3").pots == ["3R"]
    assert [table.can(f"conan melee ogre {gems}") for gems in (2, 3)] == [True, False]
    assert table.do("conan ranged ogre crossbow 4").pots == ["1R+4O"]
    assert table.do("conan open chest 3").pots == ["3Y"]
    assert not table.can("conan ranged ogre crossbow 1")
    assert not table.can("conan open chest 1")
    assert table.next_round().can("conan melee ogre 5")


@pytest.mark.rules("GEM-4", "C-27")
@pytest.mark.parametrize(("sheet", "most"), [("", 10), ("guard = { die = 'O', limit = 2 }", 2)])
def test_guard_and_reroll_have_no_limit_unless_the_sheet_gives_one(sheet, most):
    table = Table(f"heroes.hero = {{ {sheet} }}\nunits.ogre = {{}}").activate("ogre")
    table.do("ogre melee hero", 3, until="guard")
    assert [table.can(f"hero guard {gems}") for gems in (most, most + 1)] == [True, False]
    table.do("hero guard 1", 0, until="reroll")
    for _ in range(8):
        table.do("reroll 0 paid", 0, until="reroll")
    assert table.reserve("hero") == 1


@pytest.mark.rules("DMG-2", "DMG-3", "GEM-5", "C-16", "A-7")
@pytest.mark.parametrize(("damage", "gems"), [(1, (3, 5, 1, 1)), (4, (3, 3, 0, 4)), (8, (2, 0, 0, 8))])
def test_wounds_come_from_fatigue_then_spent_gems_then_reserve_and_free_no_limit(damage, gems):
    table = Table(f"""
        heroes.hero.fatigue = 4
        units.ogre.life = 99
        actions.trap = {{ price = "free", do = {{ hurt = "actor", damage = {damage} }} }}
    """)
    table.do("hero melee ogre 5").do("hero use trap")
    assert table.gems("hero") == gems
    assert not table.can("hero melee ogre 1")
    assert table.next_round("hero").next_round("hero").gems("hero") == (10 - damage, 0, 0, damage)


@pytest.mark.rules("DMG-4", "A-2")
def test_a_dead_hero_drops_his_cards_and_the_last_to_die_loses_the_game():
    table = Table("""
        heroes.one = { gems = 3, items = ["dagger", "key"] }
        heroes.two.gems = 3
        units.ogres.areas = ["a", "a"]
    """).activate("ogres")
    table.do("ogres-1 melee one", 3)
    assert [table.where(name) for name in ("one", "dagger", "key")] == ["dead", "a", "a"]
    assert table.winner is None
    table.do("ogres-2 melee two", 3)
    assert (table.winner, table.game.ending) == ("overlord", Ending.HEROES_DEAD)


@pytest.mark.rules("GAME-3", "A-2")
@pytest.mark.parametrize("acting", ["heroes", "overlord"])
def test_when_both_sides_win_at_once_the_acting_side_does(acting):
    table = Table("""
        heroes.hero.gems = 2
        units.ogre = {}
        victory.heroes.dead = "ogre"
        actions.doom = { who = "models", price = "free", do = { hurt = "models", damage = 5 } }
    """)
    table.do("hero use doom") if acting == "heroes" else table.activate("ogre").do("ogre use doom")
    assert (table.where("hero"), table.where("ogre"), table.winner) == ("dead", "dead", acting)
