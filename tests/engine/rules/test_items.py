"""The expansions' items that have a rule, and the dice of those that have only dice."""

import pytest

from sim.scenario.catalog import load_catalog
from tests.support.table import Table

ITEMS = load_catalog().items
LATER = {name: item for name, item in ITEMS.items() if name not in ITEMS.originals}
CHEST = 'chests = { areas = ["a"], contents = ["key"], difficulty = 3 }'


def carrying(*items, more="", hero="", **options):
    return Table(f"heroes.hero = {{ items = {list(items)}{hero and ', '}{hero} }}\n{more}", **options)


@pytest.mark.parametrize(
    ("item", "skill"),
    [
        ("akbitanas-claymore", "counterattack"),
        ("anchor", "circular-strike"),
        ("boris-hammer", "wall-wrecker"),
        ("khitan-staff", "reach"),
        ("nemedian-poniard", "ambidextrous"),
        ("net", "web-projection"),
        ("shadow-mantel", "untouchable"),
        ("spiked-shield", "counterattack"),
        ("zamorian-chain", "constriction"),
    ],
)
def test_a_lent_skill_goes_with_the_item(item, skill):
    table = carrying(item, more="heroes.friend = {}")
    assert (table.has("hero", skill), table.has("friend", skill)) == (True, False)
    table.do(f"hero give friend {item}")
    assert (table.has("hero", skill), table.has("friend", skill)) == (False, True)


@pytest.mark.parametrize(("verb", "lives"), [("melee", [0, 0]), ("precision-strike", [0, 1])])
def test_an_anchor_makes_a_precise_hero_choose(verb, lives):
    table = carrying("anchor", hero='sheet = "king-conan"', more='units.guard = { armor = 1, areas = ["a", "a"] }')
    table.do(f"hero {verb} guard-1 anchor 1", 2, 2, 0, until="victim" if verb == "melee" else None)
    if verb == "melee":
        table.do("choose guard-2")
    assert [table.life("guard-1"), table.life("guard-2")] == lives


@pytest.mark.parametrize(("items", "damage"), [(["caestus"], 4), ([], 2)])
def test_a_caestus_lifts_the_unarmed_penalty(items, damage):
    assert carrying(*items, more="units.ogre.life = 9").do("hero melee ogre - 2", 2, 2).life("ogre") == 9 - damage


def test_dagons_circlet_keeps_skills_for_one_more_point_and_not_movement():
    table = carrying("dagons-circlet", "scale-mail", hero='sheet = "hadrathus"', more='things.dagger.area = "a"')
    assert table.has("hero", "spell-caster") and table.piece("hero").movement == 1
    assert not table.do("hero pick-up dagger").has("hero", "spell-caster")
    assert not table.do("hero drop dagger").do("hero drop dagons-circlet").has("hero", "spell-caster")


@pytest.mark.parametrize(
    ("item", "cautious", "recovered"),
    [("mantle-of-gullah", ["hero"], 6), ("mantle-of-gullah", [], 2), ("stygian-cloak", ["hero"], 5),
     ("stygian-cloak", [], 3)],
)  # fmt: skip
def test_a_mantle_or_a_cloak_adds_a_gem_in_its_own_stance(item, cautious, recovered):
    table = carrying(item, hero="fatigue = 10", more="heroes.friend = {}", cautious=cautious)
    assert table.reserve("hero") == recovered


def test_a_lockpick_pays_one_gem_a_turn_within_the_limit():
    table = carrying("lockpick", more=CHEST).do("hero open chest - 2", 0, 0)
    assert table.reserve("hero") == 9
    assert table.can("hero open chest - 3") and not table.can("hero open chest - 4")
    assert table.do("hero open chest - 1", 0).reserve("hero") == 8
    assert table.next_round().do("hero open chest - 1", 0).reserve("hero") == 10


def test_a_lockpicks_gem_serves_a_hero_who_has_none_and_only_at_a_lock():
    table = carrying("lockpick", hero="fatigue = 10, recovery = -2", more=CHEST + '\nthings.dagger.area = "a"')
    assert table.can("hero open chest - 1")
    assert not any(map(table.can, ["hero open chest - 2", "hero pick-up dagger", "hero throw lockpick b - 1"]))


def test_a_lockpick_handed_on_does_not_bring_its_gem_again():
    table = carrying("lockpick", more=CHEST + "\nheroes.friend = {}").do("hero open chest - 1", 0)
    assert table.do("hero give friend lockpick").do("friend open chest - 1", 0).reserve("friend") == 9


def test_a_lockpick_does_not_pay_for_turning_a_key():
    table = carrying("lockpick", "key", more='doors.gate = { between = ["a", "b"], key = "key" }')
    assert table.do("hero open gate key 1").reserve("hero") == 9


@pytest.mark.parametrize(("faces", "caught"), [((1, 1, 0), True), ((1, 0, 0), False)])
def test_a_net_webs_for_one_gem_and_stays_where_it_falls(faces, caught):
    table = carrying("net", more='units.ogre = { armor = 1, areas = ["c"] }').do("hero web ogre", *faces)
    assert (table.piece("ogre").webbed, table.life("ogre"), table.reserve("hero")) == (caught, 1, 9)
    assert table.where("net") == "c" and not table.can("hero web ogre")


def test_a_pictish_drink_gives_two_gems_for_a_wound():
    table = carrying("pictish-drink", hero="fatigue = 7").do("hero use pictish-drink")
    assert (table.gems("hero"), table.where("pictish-drink")) == ((7, 0, 2, 1), "dead")


def test_the_armbands_add_their_die_to_a_lock():
    table = carrying("armbands-of-bel", more=CHEST).do("hero open chest armbands-of-bel 1", 2, 1)
    assert (table.pots, table.where("chest")) == (["2O"], "dead")


def test_boots_add_a_point_of_base_movement():
    assert carrying("kordava-boots").do("hero move b").do("hero move c").do("hero move d").reserve("hero") == 10


@pytest.mark.parametrize("name", [name for name, item in LATER.items() if item.guard])
def test_only_shields_and_staffs_parry_a_shot(name):
    table = carrying(name, more='units.archer = { ranged = "1R", areas = ["b"] }').activate("archer")
    table.do("archer ranged hero", 3, until="guard")
    assert table.can(f"hero guard {name} 1") == ("shield" in name or name in ("black-staff", "mitras-staff"))


@pytest.mark.parametrize("name", [name for name, item in LATER.items() if item.ranged])
def test_all_but_bows_stay_where_they_are_thrown(name):
    table = carrying(name, more='units.ogre = { life = 20, areas = ["b"] }').do(f"hero ranged ogre {name} 1")
    assert table.where(name) == ("hero" if name.endswith("bow") else "b")
