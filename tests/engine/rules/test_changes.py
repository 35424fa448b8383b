"""Changes that are computed, that are narrowed to areas or things, and that forbid or allow a deed."""

import pytest

from sim.engine.state.game import Decision
from tests.support.table import Table

ARMED = "heroes.hero.items = ['dagger', 'bossonian-bow']\nunits.ogre = { life = 20, armor = 0 }\n"
LEAP = "heroes.hero.skills = ['leap']\nboard.borders = [{ between = ['a', 'c'], kind = 'leap', over = 'b' }]\n"


def changed(change, stage="", who="hero"):
    return Table(f"{stage}\nmodifiers.m = {{ who = '{who}', {change} }}")


def test_a_standing_figure_follows_the_game():
    table = changed("armor_is = { count = 'rats' }", ARMED + "units.rats.areas = ['a', 'a']", who="ogre")
    assert table.do("hero melee ogre dagger 1", 2, 2).life("ogre") == 18
    table.do("hero melee rats-1 dagger 1", 1, 0)
    assert table.do("hero melee ogre dagger 1", 2, 2).life("ogre") == 15


def test_a_laid_figure_is_worked_out_once_and_for_each_bearer():
    table = Table("""
        counters.n = 1
        units = { ogre = {}, wolf = {} }
        [actions.haste]
        price = "free"
        target = "units"
        do = [{ modify = "target", movement = "n" }, { increase = "n" }]
    """)
    table.do("hero use haste ogre").do("hero use haste wolf")
    assert (table.piece("ogre").movement, table.piece("wolf").movement) == (3, 4)


def test_a_standing_change_asks_its_condition_of_each_bearer():
    pack = "while = { count = { is = 'rats', in = 'here' }, at_least = 2 }, movement = { life = 'actor' }"
    table = changed(pack, "units.rats = { areas = ['b', 'b', 'c'], life = 3 }", who="rats")
    assert [table.piece(f"rats-{number}").movement for number in (1, 2, 3)] == [5, 5, 2]


@pytest.mark.parametrize(
    ("change", "pot"),
    [("melee = { dice = '1R', times = { count = 'models' } }", "2R+1O+1Y"), ("melee_is = '1R'", "1R+1Y")],
)
def test_dice_are_computed_or_replaced(change, pot):
    assert changed(change, ARMED).do("hero melee ogre dagger 1").pots == [pot]


def test_the_dice_of_a_step_are_computed():
    table = Table(ARMED + "actions.a = { price = 'free', do = { hurt = 'ogre', dice = { dice = '1Y', times = 3 } } }")
    assert table.do("hero use a", 1, 1, 2).life("ogre") == 16


@pytest.mark.parametrize(
    ("change", "deed", "life"),
    [
        ("melee_bonus = 2", "melee ogre dagger 1", 16),
        ("melee_bonus = -1", "melee ogre dagger 1", 19),
        ("melee_bonus = 2, with = 'bossonian-bow'", "melee ogre dagger 1", 18),
        ("ranged_bonus = 3", "ranged ogre bossonian-bow 1", 16),  # and 1 of hindering
    ],
)
def test_a_flat_bonus_joins_an_attack(change, deed, life):
    assert changed(change, ARMED).do(f"hero {deed}", 1, 1).life("ogre") == life


def test_a_flat_bonus_joins_a_guard():
    table = changed("guard_bonus = 1", "units.ogre = {}").activate("ogre").do("ogre melee hero", 3, until="guard")
    assert table.do("hero guard 1", 1).wounds("hero") == 1


@pytest.mark.parametrize(("who", "change"), [("hero", "manipulation_bonus = 1"), ("chests", "difficulty = -1")])
def test_a_lock_gives_way_to_a_bonus_or_a_lower_difficulty(who, change):
    chest = "chests = { areas = ['a'], contents = ['sword'] }"
    assert Table(chest).do("hero open chest 1", 1).where("chest") == "a"
    assert changed(change, chest, who).do("hero open chest 1", 1).where("chest") == "dead"


def test_armor_can_count_against_one_kind_of_attack():
    table = changed("armor = 2, how = 'melee'", ARMED, who="ogre")
    assert table.do("hero melee ogre dagger 1", 1, 1).life("ogre") == 20
    assert table.do("hero ranged ogre bossonian-bow 1", 1, 2).life("ogre") == 18


def test_a_range_limits_ranged_attacks():
    table = changed("range = 1", "heroes.hero.items = ['bossonian-bow']\nunits.rats.areas = ['b', 'c']")
    assert [table.can(f"hero ranged rats-{number} bossonian-bow 1") for number in (1, 2)] == [True, False]


def test_encumbrance_is_added_to_what_a_hero_carries():
    assert not changed("encumbrance = 6", "heroes.hero.skills = [{ name = 'leap', lost_at = 6 }]").has("hero", "leap")


def test_a_spell_has_a_computed_cost_and_a_counter_pays_first():
    stage = """
        counters.staff = 2
        heroes.hero = { skills = ["spell-caster"], spells = ["hex"] }
        units.ogre.life = 2
        spells.hex = { cost = 1, extra_cost.life = "target", target = "units", do = { heal = "target", by = 1 } }
    """
    assert Table(stage).do("hero use hex ogre").reserve("hero") == 7
    table = changed("spell_gems = 'staff'", stage).do("hero use hex ogre")
    assert (table.reserve("hero"), table.counter("staff")) == (9, 0)


def test_an_area_is_barred_to_some_models_only():
    table = changed("cannot = 'move', into = 'b'", "heroes = { hero = {}, other = {} }")
    assert (table.can("hero move b"), table.can("other move b")) == (False, True)


@pytest.mark.parametrize(
    ("stage", "deed", "into"),
    [
        (LEAP, "leap c", "c"),
        (
            "heroes.hero.skills = ['wall-wrecker']\nboard.borders = [{ between = ['a', 'b'], kind = 'wooden-wall' }]",
            "wreck b",
            "b",
        ),
        ("heroes.hero.skills = ['flying']", "move b", "b"),
        ("heroes.hero = { skills = ['spell-caster'], spells = ['teleportation'] }", "use teleportation c", "c"),
    ],
)
def test_no_way_of_moving_leads_into_a_barred_area(stage, deed, into):
    assert Table(stage).can(f"hero {deed}")
    assert not changed(f"cannot = 'move', into = '{into}'", stage).can(f"hero {deed}")


def test_an_area_is_barred_for_a_time():
    wall = "{ modify = 'units', cannot = 'move', into = 'target', until = 'end-of-round' }"
    table = Table(
        f"units.ogre.areas = ['c']\nactions.wall = {{ price = 'free', target_area = 'anywhere', do = {wall} }}"
    )
    table.do("hero use wall b").activate("ogre")
    assert (table.can("ogre move b"), table.can("ogre move d")) == (False, True)
    assert table.next_round().do("hero use wall d").activate("ogre").can("ogre move b")


def test_what_is_barred_moves_with_the_models_that_bar_it():
    table = changed("cannot = 'move', into = 'rats'", "units.rats.areas = ['b', 'c']", who="rats").activate("rats")
    assert not table.can("rats-1 move c")
    assert table.do("rats-2 move d").can("rats-1 move c")


@pytest.mark.parametrize(("change", "points"), [("2, into = 'b'", [4, 1]), ("2, from = 'b'", [2, 3]), ("-5", [1, 1])])
def test_a_border_costs_more_or_less_by_its_areas(change, points):
    table = changed(f"move_cost = {change}", "board.borders = [{ between = ['a', 'b'], cost = 1 }]")
    assert [table.do(f"hero move {area}").points for area in "bc"] == points


@pytest.mark.parametrize(("over", "lands"), [("b", "a"), ("d", "c")])
def test_a_leap_is_harder_over_some_areas(over, lands):
    assert changed(f"leap_difficulty = 1, over = '{over}'", LEAP).do("hero leap c", 1).where("hero") == lands


def test_a_model_may_be_forbidden_to_jump_down():
    drop = "board.borders = [{ from = 'a', to = 'b', kind = 'drop', fall = '1Y' }]"
    assert Table(drop).can("hero move b") and not changed("cannot = 'jump-down'", drop).can("hero move b")


@pytest.mark.parametrize(("right", "points", "door"), [("open-doors", 2, "dead"), ("ignore-obstacles", 1, "a")])
def test_a_locked_door_lets_some_units_through(right, points, door):
    stage = "doors.gate = { between = ['a', 'b'], difficulty = 4 }\nunits.ogre.skills = ['evasive']"
    table = changed(f"can = '{right}', with = 'gate'", stage, who="ogre")
    assert not table.can("hero move b")
    assert (table.activate("ogre").do("ogre move b").points, table.where("gate")) == (points, door)


def test_a_model_that_does_not_hinder_is_left_out_of_the_count():
    assert Table("units = { ogre.cannot = 'hinder', wolf = {} }").do("hero move b").points == 2


def test_a_sleeper_is_activated_only_once_a_rule_on_its_tile_wakes_it():
    rule = "special.wake = { when.activated = 'rats', do = { untag = 'asleep', who = 'rats-1' } }"
    table = changed(
        "cannot = 'be-activated'", f"units.rats = {{ areas = ['c', 'c'], tags = 'asleep' }}\n{rule}", "asleep"
    )
    assert [table.activate("rats").can("rats-1 move b"), table.can("rats-2 move b")] == [True, False]


@pytest.mark.parametrize(
    ("ban", "allowed"),
    [
        ("drop", [False, False, False, True]),
        ("throw", [True, True, False, True]),
        ("pick-up", [True, True, True, False]),
    ],
)
def test_handling_some_things_is_forbidden(ban, allowed):
    stage = "heroes = { hero.items = ['dagger', 'sword'], other = {} }\nthings.kris.area = 'a'"
    table = changed(f"cannot = '{ban}', with = ['dagger', 'kris']", stage)
    deeds = ("hero drop dagger", "other pick-up dagger", "hero throw dagger b 1", "hero pick-up kris")
    assert [table.can(deed) for deed in deeds] == allowed
    assert table.can("hero drop sword")


def test_each_benefit_can_be_forbidden_apart():
    assert not changed("cannot = 'buy-movement'").do("hero move b").do("hero move c").can("hero move d")
    table = changed("cannot = 'buy-guard'", "units.ogre = {}").activate("ogre")
    assert table.do("ogre melee hero", 2, until="reroll").do("pass", until="unit_action").wounds("hero") == 2
    assert changed("cannot = 'buy-rerolls'", ARMED).do("hero melee ogre dagger 1", 0, 0, until="hero_action")


def test_a_hero_who_cannot_be_aggressive_is_not_asked():
    table = Table("heroes = { hero.cannot = 'be-aggressive', other = {} }")
    assert table.decision == Decision.HERO_ACTION
    assert (table.can("hero move b"), table.can("other move b")) == (False, True)


def test_melee_reaches_some_targets_in_an_adjacent_area():
    table = changed("can = 'strike-adjacent', against = 'ogre'", "units = { ogre.areas = ['b'], wolf.areas = ['b'] }")
    assert (table.can("hero melee ogre 1"), table.can("hero melee wolf 1")) == (True, False)


def test_whom_a_model_may_not_attack_changes_with_the_game():
    stage = "units.ogre = {}\nthings.idol = { area = 'a', life = 1 }"
    table = changed("cannot = 'attack', against = { is = 'idol', in = 'heroes' }", stage, who="ogre")
    assert not table.activate("ogre").can("ogre melee idol")
    assert table.next_round().do("hero move b").activate("ogre").can("ogre melee idol")


def test_an_attack_is_allowed_again_against_some_only():
    table = changed(
        "can = 'attack', against = 'ogre'", "heroes.hero.cannot = 'attack'\nunits = { ogre = {}, wolf = {} }"
    )
    assert (table.can("hero melee ogre 1"), table.can("hero melee wolf 1")) == (True, False)
