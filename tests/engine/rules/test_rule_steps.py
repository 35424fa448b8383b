"""Steps that reach into the rules of the game: water, free rerolls, fleeing, Guard and locks."""

import pytest

from sim.engine.state.events import Happening
from tests.support.seasoned import heroes_turn
from tests.support.table import Table


def tide(verb, more=""):
    return Table(f'actions.tide = {{ price = "free", times = 1, do = {{ {verb} = "water", where = "b" }} }}\n{more}')


@pytest.mark.rules("TERRAIN-6")
def test_an_area_tagged_water_is_water():
    table = tide("tag", 'heroes = { hero = {}, fish.skills = ["swimming"], wader.area = "b" }')
    assert table.can("hero move b")
    dry = table.game.terrain
    assert not table.do("hero use tide").can("hero move b")
    assert table.can("fish move b")
    assert table.do("wader move c").points == 2
    assert table.game.terrain != dry, "routes are cached by it"


@pytest.mark.parametrize("deadly", ["true", "false"])
def test_water_that_is_untagged_is_dry_land(deadly):
    table = tide("untag", f"board.areas.b = {{ water = true, deadly = {deadly} }}")
    assert table.do("hero use tide").do("hero move b").where("hero") == "b"


def test_a_boards_own_tag_called_water_stays_a_word():
    assert tide("tag", 'board.areas.c.tags = ["water"]').do("hero use tide").can("hero move b")


TRAP = 'units.ogre = {{ life = {life}, areas = ["d"] }}\nspecial.trap = {{ when = {when}, do = {{ {step} }} }}'


@pytest.mark.rules("DICE-4")
@pytest.mark.parametrize(
    ("dice", "life", "faces", "left"),
    [
        ("1O~", 1, (0, 1), 0),
        ("1O~", 1, (1,), 0),
        ("1O~", 2, (1, 2), 0),
        ("1O~", 9, (2,), 7),
        ("1O~+1O", 9, (0, 0, 0), 9),
        ("2O~", 9, (0, 0, 0, 2), 7),
    ],
)
def test_a_roll_that_is_nobodys_uses_its_free_rerolls(dice, life, faces, left):
    table = Table(TRAP.format(life=life, when='{ end_of_turn = "heroes" }', step=f'hurt = "ogre", dice = "{dice}"'))
    assert table.do("pass", *faces).life("ogre") == left


def test_a_traps_free_reroll_is_not_its_victims():
    table = Table(TRAP.format(life=1, when='{ enters = "heroes" }', step='hurt = "actor", dice = "1O~"'))
    assert table.do("hero move b", 0, 2).wounds("hero") == 2


def test_a_roll_that_wants_little_rerolls_its_highest_die():
    step = '{ roll = "1R~", wants_little = true, as = "harm" }, { hurt = "hero", damage = "harm" }'
    table = Table(f'special.curse = {{ when = {{ enters = "heroes" }}, do = [{step}] }}')
    assert table.do("hero move b", 3, 1).wounds("hero") == 1
    assert len(table.events(Happening.REROLLS)) == 1


def test_a_model_that_a_step_makes_flee_sets_off_the_rules_on_fleeing():
    table = Table("""
        heroes = { hero = {}, other = {} }
        counters.saved = 0
        actions.rope = { price = "free", do = { flee = "other" } }
        special.cheer = { when = { flees = "heroes", from = "a" }, do = { increase = "saved" } }
    """)
    assert table.do("hero use rope").counter("saved") == 1


@pytest.mark.parametrize(("attacker", "pot"), [("ogre", "1R+1O"), ("troll", "1O")])
def test_guard_dice_against_one_attacker_are_rolled_against_him_alone(attacker, pot):
    table = Table(
        'units = { ogre = {}, troll = {} }\nmodifiers.wary = { who = "hero", guard = "1R", against = "ogre" }'
    )
    table.activate(attacker).do(f"{attacker} melee hero", 3, until="guard")
    assert table.do("hero guard 1", *[0] * len(pot.split("+"))).pots == ["1R", pot]


CASKET = """
    heroes = {{ hero.items = ["key"], other = {{}} }}
    things.casket = {{ held_by = "{holder}", encumbrance = 1, key = "key", difficulty = 9 }}
    victory.heroes.opened = "casket"
"""


@pytest.mark.parametrize("holder", ["hero", "other"])
def test_a_lock_can_be_opened_while_a_hero_carries_it(holder):
    table = Table(CASKET.format(holder=holder))
    assert table.can("hero open casket 2")
    assert table.do("hero open casket key 1").winner == "heroes"
    assert heroes_turn(Table(CASKET.format(holder=holder))).winner == "heroes"


def test_but_not_while_an_enemy_does():
    assert not Table(CASKET.format(holder="ogre") + "units.ogre = {}").can("hero open casket key 1")
