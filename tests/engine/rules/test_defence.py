"""Guard, armor, the defence skills and poison."""

import pytest

from sim.engine.machine import apply
from sim.engine.state.actions import PASS
from sim.engine.state.game import Decision
from tests.support.table import Table

OGRE = 'units.ogre = { melee = "2R", ranged = "2R", life = 9 }\n'


def attacked(text, deed, *faces, until="guard"):
    return Table(OGRE + text).activate("ogre").do(f"ogre {deed}", *faces, until=until)


@pytest.mark.rules("T-3", "DEF-1", "DEF-2", "DMG-1")
def test_shevatas_dodges_once_the_power_is_known():
    table = attacked("heroes.shevatas = {}", "melee shevatas", 3, 2)
    assert not table.can("shevatas guard")
    table.do("shevatas guard 2", 1, 1, until="reroll")
    assert not table.can("shevatas guard 1")
    assert (table.do("pass").pots, table.wounds("shevatas")) == (["2R", "2O"], 3)


@pytest.mark.rules("T-4", "T-5", "DEF-5", "DEF-6")
@pytest.mark.parametrize(
    ("blow", "answer", "faces", "pot", "gems"),
    [
        ((1, 0), "conan guard 1", (0, 0), "1O+1Y", (10, 0, 0, 1)),  # the wound takes the gem that was spent
        ((1, 0), "pass", (0,), "1Y", (10, 0, 0, 1)),
        ((3, 0), "conan guard 1", (1, 2), "1O+1Y", (10, 1, 0, 0)),
        ((3, 0), "pass", (2,), "1Y", (10, 0, 0, 1)),
        ((2, 0), "pass", (2,), "1Y", (11, 0, 0, 0)),
    ],
)
def test_armor_is_rolled_with_the_guard_or_without_it(blow, answer, faces, pot, gems):
    table = attacked("heroes.conan.items = ['leather-armor']", "melee conan", *blow).do(answer, *faces)
    assert (table.pots[1], table.gems("conan")) == (pot, gems)


@pytest.mark.rules("ITEM-armour", "DEF-5", "C-21")
@pytest.mark.parametrize(
    ("answer", "pot"), [("pass", "1R"), ("hero guard - chain-mail", "1O"), ("hero guard - leather-armor", "1Y")]
)
def test_one_armor_card_counts_the_best_unless_another_is_named(answer, pot):
    table = attacked("heroes.hero.items = ['leather-armor', 'scale-mail', 'chain-mail']", "melee hero", 3, 0)
    assert (table.do(answer, 2).pots[1:], table.wounds("hero")) == ([pot], 1)


@pytest.mark.rules("DEF-3", "DEF-4", "ITEM-shield", "C-20")
@pytest.mark.parametrize(
    ("item", "pot", "shield"),
    [
        ("buckler", "1O+1Y", True),
        ("shield", "2O", True),
        ("tribal-shield", "2O", True),
        ("conans-sword", "2O", False),
        ("sword", "1O+1Y", False),
        ("parrying-dagger", "1O+1Y", False),
        ("halberd", "1O+1Y", False),
    ],
)
def test_a_parry_takes_a_gem_and_one_card_and_a_shield_against_shots(item, pot, shield):
    text = f"heroes.hero.items = ['{item}']\nthings.spare = {{ item = 'shield', held_by = 'hero' }}"
    table = attacked(text, "melee hero", 3, 3)
    assert not table.can(f"hero guard {item}")
    assert not table.can(f"hero guard {item} spare 1")
    assert table.do(f"hero guard {item} 1", 0, 0).pots[1] == pot
    table = attacked(text, "ranged hero", 3, 3)
    assert (table.can(f"hero guard {item} 1"), table.can("hero guard 1")) == (shield, True)


@pytest.mark.rules("DEF-7", "DEF-9", "OL-6", "DMG-5", "GENE-4")
def test_a_unit_has_fixed_armor_and_guards_with_plain_orange_dice():
    table = Table("""
        heroes = { conan.items = ["sword"], x = {}, y = {} }
        units.ogre = { armor = 2, life = 5, items = ["shield"] }
    """)
    table.do("conan melee ogre sword 2", 3, 3, 1, until="guard")
    assert not table.can("ogre guard shield 1")
    table.do("ogre guard 2", 0, 1, until="reroll")
    assert not table.can("reroll 0 arrow")
    table.do("reroll 0 paid", 2)
    assert (table.pots[1], table.life("ogre"), table.reserve("overlord")) == ("2O", 5 - (7 - 2 - 3), 7)
    assert (table.do("conan melee ogre sword 1", 3, 2).where("ogre"), table.river[-1]) == ("dead", "(ogre)")


@pytest.mark.rules("DEF-8", "DEF-6", "SPELL-mitra-halo", "A-48")
def test_a_reaction_comes_first_then_guard_parry_and_armor_then_rerolls():
    text = "heroes.zelata = { items = ['buckler', 'chain-mail'], spells = ['mitras-halo'] }"
    table = attacked(text, "melee zelata", 3, 3).do("zelata use mitras-halo", until="guard")
    table.do("zelata guard buckler 1", 1, 0, 1, until="reroll")
    assert not table.can("zelata use mitras-halo")
    assert (table.do("reroll 1 paid", 1).pots[1], table.wounds("zelata")) == ("1O+2Y", 6 - 2 - 3)


@pytest.mark.rules("SKILL-untouchable")
@pytest.mark.parametrize(("verb", "wounds"), [("melee", 3), ("ranged", 2)])
def test_untouchable_is_a_point_of_armor_against_shots(verb, wounds):
    table = attacked("heroes.shevatas = {}\nunits.rat = {}", f"{verb} shevatas", 3, 0)
    assert table.do("pass").wounds("shevatas") == wounds


@pytest.mark.rules("SKILL-untouchable", "SKILL-web-projection")
@pytest.mark.parametrize(("power", "caught"), [(1, False), (2, True)])
def test_untouchable_counts_against_a_web(power, caught):
    table = Table("heroes.shevatas = {}\nunits.giant-spider.areas = ['b']").activate("giant-spider")
    assert table.do("giant-spider web shevatas", power, 0, 0).piece("shevatas").webbed == caught


@pytest.mark.rules("SKILL-counterattack", "DEF-3")
def test_a_weapon_parries_a_counterattack():
    table = Table("heroes.hero.items = ['sword']\nunits.ogre = { life = 9, skills = ['counterattack'] }")
    table.do("hero melee ogre sword 1", 0, 0, until="counterattack").do("ogre counterattack", 3, until="guard")
    assert table.do("hero guard sword 1", 1, 1).wounds("hero") == 1


@pytest.mark.rules("SKILL-bodyguard", "A-24")
def test_a_bodyguard_parries_for_a_friend_who_keeps_his_armor_and_takes_the_rest():
    text = "heroes = { hero.items = ['leather-armor'], ngora.items = ['sword', 'shield'] }"
    table = attacked(text, "ranged hero", 3, 3, until="intercept")
    assert [table.can(f"ngora bodyguard {parry} 1") for parry in ("shield", "sword", "-")] == [True, False, False]
    table = attacked(text, "melee hero", 3, 3, until="intercept").do("ngora bodyguard sword 2", 1, 1, 1, 1)
    assert (table.pots[1], table.gems("hero"), table.gems("ngora")) == ("2O+2Y", (8, 0, 0, 2), (9, 2, 0, 0))


ESCORT = "heroes.conan.items = ['sword']\nunits.ogre.life = 9\nunits.captain = { life = 9 }\nunits.skeletons = {}\n"


@pytest.mark.rules("SKILL-sacrifice", "C-22", "A-23")
def test_a_sacrifice_takes_the_rolled_attack_on_its_own_armor_with_no_guard():
    table = Table(ESCORT).do("conan melee ogre sword 1", 3, 2, until="intercept")
    table.do("captain sacrifice", until="hero_action")
    assert (table.life("ogre"), table.life("captain"), table.reserve("overlord")) == (9, 7, 10)


@pytest.mark.rules("SKILL-sacrifice", "A-23")
@pytest.mark.parametrize("early", ["false", "true"])
def test_a_sacrifice_is_offered_no_guard_and_no_second_sacrifice(early):
    table = Table(ESCORT + f"units.zealot.skills = ['sacrifice']\nrules.early_sacrifice = {early}")
    table.do("conan melee ogre sword 1", 3, 2, until="intercept")
    apply(table.game, table.action("captain sacrifice"))
    while table.decision == Decision.REROLL:
        apply(table.game, PASS)
    assert (table.decision, table.life("captain")) == (Decision.HERO_ACTION, 7)


@pytest.mark.rules("SKILL-sacrifice", "SKILL-bodyguard", "A-23", "C-22")
def test_no_bodyguard_parries_for_an_early_sacrifice():
    text = (
        "heroes = { hero = {}, friend.skills = ['sacrifice'], ngora.items = ['sword'] }\nrules.early_sacrifice = true"
    )
    table = attacked(text, "melee hero", until="intercept")
    table.do("pass", 3, 3, until="intercept")
    assert table.can("ngora bodyguard sword 1")
    with pytest.raises(AssertionError, match="not intercept"):
        attacked(text, "melee hero", until="intercept").do("friend sacrifice", 3, 3, until="intercept")


@pytest.mark.rules("C-22")
def test_an_early_sacrifice_is_declared_before_the_dice():
    table = Table(ESCORT + "rules.early_sacrifice = true").do("conan melee ogre sword 1", until="intercept")
    assert table.pots == []
    assert (table.do("captain sacrifice", 3, 2).life("ogre"), table.life("captain")) == (9, 7)
    table.do("conan melee ogre sword 1", until="intercept").do("pass", 3, 2, until="reroll").do("pass", until="guard")


@pytest.mark.rules("A-23")
def test_a_sacrifice_in_an_area_attack_takes_both_hits():
    table = Table("""
        heroes.hadrathus.spells = ["lightning-storm"]
        units = { ogre.areas = ["b"], captain = { areas = ["b"], life = 9 } }
    """)
    table.do("hadrathus use lightning-storm b", 3, 2, until="victim").do("choose ogre", until="intercept")
    assert (table.do("captain sacrifice").where("ogre"), table.life("captain")) == ("b", 9 - 2 - 2)


@pytest.mark.rules("POISON-1", "POISON-2", "POISON-3", "A-50")
def test_a_cloud_poisons_when_it_appears_and_on_entry_past_all_defences():
    table = Table("""
        heroes.hero.items = ["chain-mail"]
        units.ogre = { areas = ["b"], armor = 5, life = 9 }
        things.gas.cloud = "1R"
        actions.uncork = { price = "free", do = { put = "gas", in = "b" } }
    """)
    table.do("hero use uncork", 3, until="reroll").do("reroll 0 paid", 2)
    assert (table.life("ogre"), table.reserve("overlord")) == (7, 9)
    assert table.do("hero move b", 3).wounds("hero") == 3


@pytest.mark.rules("POISON-4", "POISON-5", "A-50")
@pytest.mark.parametrize(("faces", "life"), [((2, 0, 3), 9 - 1 - 3), ((1, 0), 9)])
def test_a_dose_poisons_the_next_attack_if_it_wounds_and_is_then_gone(faces, life):
    table = Table("""
        heroes.hero.items = ["dagger"]
        units.ogre = { armor = 1, life = 9 }
        actions.coat = { price = "simple", target.held_by = "actor", do = { coat = "target", dice = "1R" } }
    """)
    assert table.do("hero use coat dagger").reserve("hero") == 9
    assert table.do("hero melee ogre dagger 1", *faces).life("ogre") == life
    assert table.do("hero melee ogre dagger 1", 2, 0).life("ogre") == life - 1


@pytest.mark.rules("SKILL-poison", "SKILL-alchemy", "C-29")
@pytest.mark.parametrize(
    ("venom", "faces", "wounds"), [("", (1,), 1), (", poison = '1Y'", (1, 2), 3), (", poison = '1Y'", (0,), 0)]
)
def test_poison_and_alchemy_do_only_what_the_scenario_gives_them(venom, faces, wounds):
    table = Table(f"""
        heroes = {{ zelata = {{}}, other = {{}} }}
        units.scorpion = {{ skills = ["poison"]{venom} }}
        actions.brew = {{ who = {{ skill = "alchemy" }}, price = "free", do = {{ heal = "actor", by = 1 }} }}
    """)
    assert (table.can("zelata use brew"), table.can("other use brew")) == (True, False)
    assert table.activate("scorpion").do("scorpion melee other", *faces).wounds("other") == wounds
