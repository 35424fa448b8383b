"""`seasoned` takes a win that is there to take, and drops a goal that is already met."""

import pytest

from tests.support.seasoned import hero_win_rate
from tests.support.table import small_scenario

GAMES = 200

# A hero who cannot defend himself is the bait, and the Overlord has one turn to do better than take it.
BAIT = """
    rounds = 1
    heroes.hero = { cannot = ["move", "attack"], fatigue = 10 }
    overlord = { reserve = 1, river = ["ogre", "event"] }
    units.ogre = { life = 5, areas = ["b"] }
    dice.red = [3, 3, 3, 3, 3, 3]
    victory.time_out = "heroes"
"""
OVERLORDS_WINS = {
    "a blow": """
        things.altar = { area = "c", life = 1, side = "heroes" }
        victory.overlord.dead = "altar"
    """,
    "a blow by a model that must not die": """
        things.altar = { area = "c", life = 1, side = "heroes" }
        victory = { overlord.dead = "altar", heroes.dead = "ogre" }
    """,
    "an area": 'victory.overlord = { who = "ogre", in = "d" }',
    "an area to hold": 'victory.overlord.hold = "d"',
    "an exit": """
        exits = { areas = "c", who = "ogre" }
        victory.overlord.fled = "ogre"
    """,
    "an action": """
        actions.summon = { who = "ogre", in = "d", price = "free", do = { win = "overlord" } }
    """,
}


@pytest.mark.parametrize("win", OVERLORDS_WINS)
def test_the_overlord_takes_a_win_in_his_reach(win):
    assert hero_win_rate(small_scenario(BAIT, OVERLORDS_WINS[win]), GAMES) == 0


# One turn, and a hunt that cannot succeed to spend it on.
HUNT = """
    rounds = 1
    heroes.hero = { area = "b", items = ["sword"], fatigue = 7 }
    overlord.reserve = 0
    units.ogre = { life = 30, areas = ["b"] }
    victory.time_out = "overlord"
"""
HEROES_WINS = {
    "an exit": """
        exits = "a"
        victory.heroes.any = [{ dead = "ogre" }, { fled = "hero" }]
    """,
    "an area": 'victory.heroes.any = [{ dead = "ogre" }, { who = "hero", in = "d" }]',
    "the last point of a counter": """
        counters.bells = 2
        actions.ring = { in = "d", price = { gems = 1 }, do = { increase = "bells" } }
        victory.heroes.any = [{ dead = "ogre" }, { counter = "bells", at_least = 3 }]
    """,
}


@pytest.mark.parametrize("win", HEROES_WINS)
def test_a_hero_takes_a_win_in_his_reach(win):
    assert hero_win_rate(small_scenario(HUNT, HEROES_WINS[win]), GAMES) == 1


BELLS = """
    rounds = 1
    exits = "a"
    heroes.hero = {}
    things.gem = { area = "a", encumbrance = 1 }
    actions.ring = { in = "b", price = { gems = 1 }, do = { increase = "bells" } }
    victory = { heroes = { carried_out = "gem", counter = "bells", at_least = 2 }, time_out = "overlord" }
"""


def test_a_goal_that_is_met_from_the_start_is_dropped():
    assert hero_win_rate(small_scenario(BELLS, "counters.bells = 2"), GAMES) == 1


def test_a_goal_is_pursued_until_it_is_met_and_no_further():
    scenario = small_scenario("""
        rounds = 1
        exits = "a"
        heroes.hero = {}
        counters.bells = 0
        actions.ring = { in = "a", price = { gems = 1 }, do = { increase = "bells" } }
        victory = { heroes = { fled = "hero", counter = "bells", equals = 2 }, time_out = "overlord" }
    """)
    assert hero_win_rate(scenario, GAMES) == 1


def test_a_goal_is_dropped_when_another_that_would_do_as_well_is_met():
    scenario = small_scenario("""
        rounds = 1
        exits = "a"
        heroes = { hero = {}, friend = {} }
        counters.bells = 1
        units.ogre = { life = 30, areas = ["d"] }
        victory.heroes = { escaped = "heroes", any = [{ dead = "ogre" }, { counter = "bells", at_least = 1 }] }
    """)
    assert hero_win_rate(scenario, GAMES) == 1


def test_a_hero_goes_to_an_ally_who_moves_only_in_his_company():
    scenario = small_scenario("""
        rounds = 4
        exits = "b"
        heroes.hero = {}
        allies.child = { areas = ["c"] }
        special.follow = { when.end_of_turn = "heroes", if = { who = "heroes", in = "child" }, do.activate = "child" }
        victory.heroes.fled = "child"
    """)
    assert hero_win_rate(scenario, GAMES) == 1
