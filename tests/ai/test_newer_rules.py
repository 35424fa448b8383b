"""The bundled policies make use of barred areas, changed sides, tiles as values and units that carry things."""

import pytest

from benchmarks.testbed.small import small_scenario
from tests.support.seasoned import hero_win_rate

RING = "board.borders = [{ between = ['a', 'd'] }]\n"
STILL = "heroes.hero.cannot = ['move', 'attack']\n"
HEROES_WIN = {
    "go round a barred area": RING
    + """
        rounds = 1
        heroes.hero.move.limit = 0
        modifiers.m = { who = "hero", cannot = "move", into = "b" }
        victory.heroes = { who = "hero", in = "c" }
    """,
    "turn a model on its leader": STILL
    + """
        rounds = 3
        overlord.reserve = 0
        units = { ogre = { melee = "3R", areas = ["c"] }, captain.areas = ["d"] }
        special.r = { when.end_of_turn = "heroes", do = { activate = "ogre", by = "heroes", against = "captain" } }
        victory.heroes.dead = "captain"
    """,
    "command a turncoat": """
        rounds = 3
        overlord.reserve = 0
        heroes.hero = { cannot = ["move", "attack"], skills = ["leadership"] }
        units = { ogre = { melee = "3R", areas = ["c"] }, captain.areas = ["d"] }
        actions.charm = { price.gems = 1, times = 1, do = { modify = "ogre", side = "heroes" } }
        victory.heroes.dead = "captain"
    """,
    "shoot what is in range": """
        rounds = 2
        overlord.reserve = 0
        heroes.hero = { items = ["bossonian-bow"], cannot = ["melee"] }
        units.captain.areas = ["d"]
        modifiers.m = { who = "hero", range = 1 }
        victory.heroes.dead = "captain"
    """,
    "strike a hut from outside": """
        rounds = 2
        heroes.hero = { items = ["sword"], cannot = "move" }
        things.hut = { area = "b", life = 1 }
        modifiers.m = { who = "hero", can = "strike-adjacent" }
        victory.heroes.dead = "hut"
    """,
    "bar the tile that would kill them": """
        rounds = 1
        heroes.hero = { gems = 2, cannot = ["move", "attack"] }
        units = { rat = { melee = "1Y", movement = 0, areas = ["d"] }, ogre.melee = "8R" }
        special.r = { when = "setup", do = [{ choose_tile = "tiles", by = "heroes", as = "one" }, { bar = "one" }] }
        victory.time_out = "heroes"
    """,
}
OVERLORD_WINS = {
    "carry gold off": STILL
    + """
        rounds = 3
        overlord.recovery = 5
        exits = { areas = "b", who = "units" }
        units.thieves.areas = ["c", "c"]
        things.gold = { areas = ["d", "d"], encumbrance = 2, picked_up_by = "thieves" }
        face_down.worth = { on = "gold", values = [1, 2] }
        victory = { time_out = "heroes", overlord = { secret_value = { is = "gold", state = "fled" }, at_least = 3 } }
    """,
    "set a neutral beast on the heroes": """
        rounds = 3
        heroes.hero = { gems = 2, cannot = ["move", "attack"] }
        units.bear = { side = "neutral", melee = "6R", areas = ["c"] }
        victory.time_out = "heroes"
    """,
    "shield a thing": """
        rounds = 1
        heroes.hero = { items = ["sword"], melee.limit = 1 }
        units.monk = { skills = ["sacrifice"], life = 20 }
        things.idol = { area = "a", life = 1 }
        modifiers.m = { who = "idol", can = "be-shielded" }
        victory.heroes.dead = "idol"
    """,
}


@pytest.mark.parametrize("deed", HEROES_WIN)
def test_seasoned_heroes(deed):
    assert hero_win_rate(small_scenario(HEROES_WIN[deed]), 40) > 0.9


@pytest.mark.parametrize("deed", OVERLORD_WINS)
def test_a_seasoned_overlord(deed):
    assert hero_win_rate(small_scenario(OVERLORD_WINS[deed]), 40) < 0.1
