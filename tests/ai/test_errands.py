"""When a hero of `seasoned` stops for a chest, and when he leaves the board."""

import pytest

from tests.support.seasoned import hero_win_rate, heroes_turn
from tests.support.table import Table, small_scenario


@pytest.mark.parametrize(("content", "opened"), [("chain-mail", True), ("battle-axe", True), ("empty-chest", False)])
def test_a_chest_is_opened_for_what_it_may_hold(content, opened):
    table = Table(f"""
        heroes.hero.fatigue = 3
        dice.orange = [2, 2, 2, 2, 2, 2]
        units.ogre = {{ life = 30, areas = ["d"] }}
        chests = {{ areas = ["a"], contents = ["{content}"] }}
        victory.heroes.dead = "ogre"
    """)
    assert (heroes_turn(table).where(content) == "hero") == opened


# The bearer stands on the exit with one half of the win. Only he can still get the other.
HALVES = """
    exits = "a"
    heroes.bearer = {}
    heroes.friend = { area = "b", cannot = ["move", "manipulate"] }
    things.head = { held_by = "bearer", encumbrance = 1 }
    things.idol.encumbrance = 1
    victory.heroes.carried_out = ["head", "idol"]
"""


@pytest.mark.parametrize(
    "time",
    ["rounds = 8", 'rounds = 2\nheroes.bearer = { sheet = "hadrathus", spells = ["teleportation"] }'],
    ids=["on foot", "by teleportation"],
)
def test_a_carrier_finds_the_rest_of_the_win_before_he_leaves(time):
    assert hero_win_rate(small_scenario(HALVES, 'things.idol.hidden_among = ["b", "c"]', time), 200) == 1


def test_a_carrier_does_not_leave_in_the_last_turn_with_half_of_a_win():
    table = Table(small_scenario(HALVES, 'rounds = 1\nboard.areas.island = {}\nthings.idol.area = "island"'))
    assert heroes_turn(table).where("head") == "bearer"


def test_a_carrier_leaves_as_soon_as_he_holds_enough():
    enough = """
        rounds = 1
        exits = "a"
        heroes.bearer = {}
        things.head = { held_by = "bearer", encumbrance = 1 }
        things.crown = { held_by = "bearer", encumbrance = 1 }
        things.idol = { area = "d", encumbrance = 1 }
        victory.heroes.any = [{ carried_out = ["head", "crown"] }, { carried_out = ["head", "idol"] }]
    """
    assert hero_win_rate(small_scenario(enough), 200) == 1


def test_a_caster_who_is_hemmed_in_saves_his_gems_to_get_out():
    scenario = small_scenario("""
        rounds = 4
        exits = "a"
        heroes.hadrathus = { fatigue = 10, spells = ["mitras-healing", "sets-possession", "mind-control"] }
        overlord = { reserve = 4, recovery = 2 }
        units.guards = { areas = ["a", "a", "a", "a", "a"], armor = 3, melee = "1Y" }
        victory.heroes.fled = "hadrathus"
    """)
    assert hero_win_rate(scenario, 200) > 0.9
