"""Manipulations, chests, throws, encumbrance and items."""

import pytest

from sim.engine.state.actions import Act, item_of, kind_of
from sim.engine.state.game import Decision
from sim.scenario.catalog import load_catalog
from tests.support.table import Table

OGRE = "units.ogre.life = 20\n"


def chest(content="key", area="a"):
    return f'chests = {{ areas = ["{area}"], contents = ["{content}"] }}\n'


@pytest.mark.rules("MANIP-1", "MANIP-2", "MANIP-4", "GENE-4", "A-37")
def test_a_simple_manipulation_costs_its_doer_one_gem_within_the_limit():
    table = Table(
        chest()
        + """
        heroes = { conan = {}, friend = {}, far.area = "b" }
        units.rats.areas = ["a", "a", "a"]
        things.sword.area = "a"
    """
    )
    assert table.do("conan pick-up sword").can("conan melee rats-1 sword 1")
    assert not table.can("conan give far sword")
    assert not table.can("far pick-up sword")
    assert (table.do("conan give friend sword").where("sword"), table.reserve("friend")) == ("friend", 10)
    assert [table.can(f"conan open chest {gems}") for gems in (1, 2)] == [True, False]
    table.do("conan pick-up sword")
    assert (table.where("sword"), table.reserve("conan"), table.reserve("friend")) == ("conan", 8, 10)
    assert not table.can("conan give friend sword")


@pytest.mark.rules("A-36")
def test_a_cautious_hero_can_be_handed_what_he_can_carry():
    table = Table(
        "heroes = { hero.items = ['key', 'scale-mail'], hadrathus.items = ['halberd', 'shield'] }",
        cautious=["hadrathus"],
    )
    assert [table.can(f"hero give hadrathus {item}") for item in ("key", "scale-mail")] == [True, False]


@pytest.mark.rules("T-6", "MANIP-5", "MANIP-6")
def test_conan_opens_a_chest_with_two_rerolls_and_takes_its_content_for_free():
    table = Table(chest() + "heroes = { conan = {}, far.area = 'b' }")
    assert not table.can("far open chest 1")
    table.do("conan open chest 2", 1, 0, until="reroll").do("reroll 1 paid", 0, until="reroll")
    table.do("reroll 1 paid", 2, until="loot").do("conan pick-up key")
    assert (table.where("chest"), table.where("key"), table.gems("conan")) == ("dead", "conan", (7, 4, 0, 0))


@pytest.mark.rules("MANIP-3", "MANIP-6", "A-37")
def test_successes_do_not_add_up_and_a_content_that_is_left_costs_a_gem():
    table = Table(chest() + "heroes.hero.items = ['picks']\nitems.picks.manipulation = '1Y'")
    assert table.do("hero open chest 1", 1).do("hero open chest 1", 1).where("chest") == "a"
    assert (table.do("hero open chest picks 1", 1, 1).pots, table.where("key")) == (["1O+1Y"], "a")
    assert table.do("hero pick-up key").reserve("hero") == 6


@pytest.mark.rules("T-19", "T-20", "T-15", "GENE-3")
@pytest.mark.parametrize(
    ("friend", "total", "opens"), [("b", 4, False), ("b", 5, True), ("a", 3, False), ("a", 4, True)]
)
def test_hindering_takes_successes_from_a_complex_manipulation(friend, total, opens):
    table = Table(chest() + f"heroes = {{ conan = {{}}, belit.area = '{friend}' }}\nunits.rats.areas = ['a', 'a', 'a']")
    assert table.do("conan open chest 3", 2, 1, total - 3).where("chest") == ("dead" if opens else "a")


@pytest.mark.rules("T-8", "MANIP-7", "MANIP-8", "ITEM-orb", "A-38")
@pytest.mark.parametrize(("faces", "struck"), [((0, 0), "a"), ((1, 1), "c"), ((2, 2), "d")])
def test_a_thrown_orb_explodes_as_far_along_as_its_successes(faces, struck):
    table = Table("""
        heroes.hero.items = ["explosive-orb"]
        units = { wolf = { areas = ["c"], life = 9 }, ogre = { areas = ["d"], life = 9 } }
    """)
    table.do("hero throw explosive-orb d 2", *faces, 3, 1)
    damage = {"a": table.wounds("hero"), "c": 9 - table.life("wolf"), "d": 9 - table.life("ogre")}
    assert damage == {area: 4 * (area == struck) for area in "acd"}
    assert (table.pots, table.where("explosive-orb")) == (["2O", "2R"], "dead")


@pytest.mark.rules("SKILL-lock-picking")
def test_lock_picking_adds_its_die_at_a_lock_and_nowhere_else():
    table = Table(chest() + "heroes.hero = { skills = ['lock-picking'], items = ['life-potion'] }")
    assert table.do("hero throw life-potion b 1").pots == ["1O"]
    assert table.do("hero open chest 1").pots == ["1R+1O"]


@pytest.mark.rules("MANIP-7", "MANIP-9", "ITEM-potion")
def test_a_light_object_is_thrown_in_sight_and_caught_for_a_gem():
    table = Table("""
        heroes = { hero.items = ["life-potion", "scale-mail"], friend.area = "c" }
        board.no_sight.a = ["d"]
    """)
    assert not table.can("hero throw scale-mail c 1")
    assert not table.can("hero throw life-potion d 1")
    table.do("hero throw life-potion c 1", 2).do("friend pick-up life-potion")
    assert (table.where("life-potion"), table.reserve("friend")) == ("friend", 9)


@pytest.mark.rules("MANIP-10", "ITEM-orb-handling", "A-38")
def test_dropping_is_free_and_sets_off_an_orb_which_handing_over_or_dying_does_not():
    table = Table("""
        heroes = { hero.items = ["key", "sword", "explosive-orb"], friend.gems = 3 }
        units.ogre = {}
    """)
    assert table.do("hero drop key").do("hero drop sword").reserve("hero") == 10
    assert table.do("hero give friend explosive-orb").pots == []
    table.activate("ogre").do("ogre melee friend", 3)
    assert table.where("explosive-orb") == "a"
    table.next_round().do("hero pick-up explosive-orb").do("hero drop explosive-orb", 1, 0)
    assert (table.wounds("hero"), table.where("ogre"), table.reserve("hero")) == (1, "dead", 9)


@pytest.mark.rules("ENC-1", "ENC-4", "C-23", "A-38")
def test_an_overloaded_hero_drops_at_once_and_at_a_chest_an_orb_is_left_in_peace():
    table = Table(chest("dagger") + "heroes.hadrathus.items = ['scale-mail', 'shield', 'explosive-orb']")
    table.do("hadrathus open chest 1", 2, until="loot").do("hadrathus pick-up dagger", until="shed")
    assert not table.can("pass")
    table.do("hadrathus drop explosive-orb")
    assert (table.decision, table.where("explosive-orb")) == (Decision.HERO_ACTION, "a")
    assert table.piece("hadrathus").encumbrance == 8


@pytest.mark.rules("ENC-1", "C-23")
def test_a_hero_who_starts_overloaded_leaves_something_behind():
    table = Table("heroes.hadrathus.items = ['scale-mail', 'halberd', 'explosive-orb']")
    assert not table.can("pass")
    assert (table.do("hadrathus drop explosive-orb").where("explosive-orb"), table.decision) == ("a", Decision.STANCE)


@pytest.mark.rules("T-21", "T-25", "ENC-2", "ENC-5")
@pytest.mark.parametrize(("kit", "load"), [("'kris', 'crossbow'", "chain-mail"), ("", "princess")])
def test_shevatas_loses_his_skills_under_a_load(kit, load):
    table = Table(f"""
        heroes.shevatas.items = [{kit}]
        things = {{ chain-mail.area = 'a', princess = {{ area = 'a', hostage = true }} }}
    """)
    assert table.has("shevatas", "evasive")
    table.do(f"shevatas pick-up {load}")
    assert [table.has("shevatas", skill) for skill in ("evasive", "untouchable", "leap")] == [False, False, True]
    assert table.do(f"shevatas drop {load}").has("shevatas", "evasive")


@pytest.mark.rules("ENC-2")
@pytest.mark.parametrize("skill", load_catalog().skills)
def test_any_skill_is_off_from_its_red_number(skill):
    table = Table(f"heroes.hero = {{ skills = [{{ name = '{skill}', lost_at = 3 }}], items = ['sword', 'dagger'] }}")
    assert not table.has("hero", skill)
    assert table.do("hero drop dagger").has("hero", skill)


@pytest.mark.rules("ENC-3", "A-35")
def test_a_load_slows_base_movement_at_once_and_leaves_bought_points_alone():
    table = Table("heroes.conan.items = ['scale-mail', 'halberd', 'shield']")
    assert table.do("conan move b").reserve("conan") == 10
    assert table.do("conan drop shield").do("conan move c").reserve("conan") == 10
    assert table.do("conan move d").reserve("conan") == 9
    assert table.do("conan drop halberd").do("conan move c").do("conan move b").reserve("conan") == 8


@pytest.mark.rules("T-23", "T-24")
def test_the_first_turn_in_the_village():
    table = Table(
        chest(area="d")
        + """
        board.areas.hut = {}
        board.borders = [{ between = ["a", "hut"], kind = "flap" }, { between = ["c", "d"], kind = "flap" }]
        heroes = { conan.items = ["battle-axe"], shevatas = {} }
        units.picts = { tile = "pict-hunters", areas = ["hut", "hut", "hut"] }
    """
    )
    assert table.do("conan move hut").reserve("conan") == 11
    table.do("conan melee picts-1 battle-axe 4", 2, 2, 1, 1, 0, until="reroll").do("reroll 4 arrow", 1, until="victim")
    assert table.do("choose picts-2", until="victim").do("choose picts-3").pots == ["5R"]
    table.do("shevatas move b").do("shevatas move c").do("shevatas move d").do("shevatas open chest 1", 1, 1)
    assert table.do("conan move a").points == 2
    assert (table.end_turn().gems("conan")[2], table.gems("shevatas")[2], table.where("chest")) == (6, 2, "dead")


@pytest.mark.rules("EQUIP-1", "EQUIP-2", "EQUIP-3", "C-15")
def test_any_carried_item_serves_for_any_action_at_no_cost():
    table = Table(OGRE + "heroes.hero.items = ['conans-sword', 'halberd', 'crossbow']")
    deeds = ["melee ogre halberd 1", "ranged ogre crossbow 1", "melee ogre conans-sword 1"]
    assert [table.do(f"hero {deed}").pots for deed in deeds] == [["2R+1O"], ["1R+1O"], ["2O"]]
    assert (table.reserve("hero"), table.piece("hero").encumbrance) == (7, 8)


@pytest.mark.rules("EQUIP-5", "EQUIP-1")
def test_an_item_is_used_once_or_by_charges_or_without_limit():
    table = Table(
        OGRE
        + """
        heroes.hero.items = ["scroll", "wand", "ring"]
        items.scroll.use = { single_use = true, do = { hurt = "ogre", damage = 1 } }
        items.wand.use = { times = 2, do = { hurt = "ogre", damage = 1 } }
        items.ring.use = { do = { hurt = "ogre", damage = 1 } }
    """
    )
    for item, uses, more in (("scroll", 1, False), ("wand", 2, False), ("ring", 5, True)):
        for _ in range(uses):
            table.do(f"hero use {item}")
        assert table.can(f"hero use {item}") == more
    assert (table.life("ogre"), table.reserve("hero"), table.where("scroll")) == (12, 10, "dead")


@pytest.mark.rules("EQUIP-6", "MELEE-5", "A-15")
def test_a_unit_fights_with_its_card_and_drops_it_but_picks_nothing_up():
    table = Table(chest() + "units.ogre.items = ['sword']\nthings.kris.area = 'a'").activate("ogre")
    assert not table.can("ogre pick-up kris")
    assert not table.can("ogre open chest")
    assert table.do("ogre melee hero sword", 0, 0).pots == ["1R+1O"]
    assert table.next_round().do("hero melee ogre 2", 2, 1).where("sword") == "a"


@pytest.mark.rules("ITEM-potion", "C-8")
@pytest.mark.parametrize(("wounds", "gems"), [(0, (8, 0, 2, 0)), (1, (8, 0, 2, 0)), (3, (8, 0, 1, 1))])
def test_a_potion_brings_two_gems_to_the_reserve_wounds_first(wounds, gems):
    table = Table(f"""
        heroes.hero = {{ fatigue = 6, items = ["life-potion"] }}
        actions.trap = {{ price = "free", do = {{ hurt = "actor", damage = {wounds} }} }}
    """)
    table.do("hero use trap").do("hero use life-potion")
    assert (table.gems("hero"), table.where("life-potion")) == (gems, "dead")


@pytest.mark.rules("ITEM-yuetshi")
@pytest.mark.parametrize(("weapon", "life"), [("yuetshi-knife", 6), ("tribal-mace", 9)])
def test_khosatral_khel_has_armor_three_against_the_yuetshi_knife(weapon, life):
    table = Table("heroes.hero.items = ['yuetshi-knife', 'tribal-mace']\nunits.khosatral-khel.life = 9")
    assert table.do(f"hero melee khosatral-khel {weapon} 2", 2, 2, 2).life("khosatral-khel") == life


THROWN = ["dagger", "parrying-dagger", "kris", "yuetshi-knife", "tribal-mace", "ornamental-spear", "conans-sword"]


@pytest.mark.rules("ITEM-thrown", "ITEM-crossbow")
@pytest.mark.parametrize(
    ("weapon", "thrown", "melee"),
    [
        *((weapon, True, True) for weapon in [*THROWN, "battle-axe"]),
        ("javelin", True, False),
        *((weapon, False, False) for weapon in ("crossbow", "bossonian-bow", "throwing-knives")),
    ],
)
def test_which_ranged_weapons_are_thrown_and_which_also_melee(weapon, thrown, melee):
    table = Table(f"heroes.hero.items = ['{weapon}']\nunits = {{ near = {{}}, far.areas = ['c'] }}")
    assert table.can(f"hero melee near {weapon} 1") == melee
    assert table.do(f"hero ranged far {weapon} 1").where(weapon) == ("c" if thrown else "hero")


@pytest.mark.rules("ITEM-misc")
@pytest.mark.parametrize(
    ("item", "weight"),
    [
        ("key", 0),
        ("sorcerers-scepter", 1),
        ("pictish-fetish", 1),
        ("stygian-artifact", 1),
        ("xuthal-crown", 1),
        ("spellbook", 2),
        ("tools", 1),
        ("empty-chest", 3),
        ("shamans-staff", 1),
    ],
)
def test_a_plain_object_can_only_be_carried_dropped_and_thrown(item, weight):
    table = Table(OGRE + chest("sword") + f"heroes.hero.items = ['{item}']")
    assert {kind_of(move) for move in table.legal() if item_of(move) == table.index(item)} == {Act.DROP, Act.THROW}
    assert (table.piece("hero").encumbrance, len(table.piece("hero").abilities)) == (weight, 0)
