"""Melee, ranged and area attacks, and the attack skills."""

import pytest

from sim.engine.state.events import Happening
from tests.support.table import Table

OGRE = "units.ogre.life = 20\n"


@pytest.mark.rules("T-1", "MELEE-2", "MELEE-3", "DMG-1", "DMG-5")
@pytest.mark.parametrize(("faces", "fate"), [((2, 2, 0), "dead"), ((2, 0, 1), "dead"), ((1, 1, 0), "a")])
def test_shevatas_strikes_a_guard(faces, fate):
    table = Table(OGRE + 'heroes.shevatas.items = ["kris"]\nunits.guard.tile = "bossonian-guards"')
    table.do("shevatas melee guard kris 2", *faces, until="reroll")
    assert table.can("reroll 2 arrow")
    assert (table.do("pass").pots, table.where("guard")) == (["2O+1Y"], fate)
    assert [table.can(f"shevatas melee ogre kris {gems}") for gems in (0, 1, 2, 3)] == [False, True, True, False]
    for _ in range(2):
        assert table.do("shevatas melee ogre kris 1").pots == ["1O+1Y"]


@pytest.mark.rules("MELEE-1", "A-21")
def test_melee_needs_an_enemy_in_the_same_area():
    table = Table('heroes = { hero = {}, friend = {} }\nunits = { near = {}, far.areas = ["b"] }')
    assert [table.can(f"hero melee {target} 1") for target in ("near", "far", "friend")] == [True, False, False]


@pytest.mark.rules("MELEE-4", "MELEE-5", "GENE-4", "A-19")
def test_only_a_hero_is_unarmed_and_a_tile_buys_no_dice():
    table = Table(OGRE + 'units.rats.areas = ["a", "a"]')
    assert table.do("hero melee ogre 2", 2, 1).life("ogre") == 19
    assert table.do("hero melee ogre 1", 0).life("ogre") == 19
    assert not table.activate("ogre").can("ogre melee hero 1")
    assert table.do("ogre melee hero", 1, until="reroll").do("reroll 0 paid", 3).wounds("hero") == 3


@pytest.mark.rules("RANGED-2", "RANGED-3", "RANGED-4")
def test_shooting_needs_ranged_dice_and_a_thrown_weapon_stays_with_its_target():
    table = Table("""
        heroes.hero.items = ["bossonian-bow", "sword", "javelin"]
        units = { ogre = { areas = ["b"], life = 20 }, bossonian-archers.areas = ["b"] }
    """)
    assert not any(table.can(f"hero ranged ogre {arm}") for arm in ("1", "sword 1", "bossonian-bow"))
    assert [table.do(f"hero ranged ogre bossonian-bow {gems}").pots for gems in (1, 2)] == [["2O"], ["3O"]]
    assert table.do("hero ranged ogre javelin 1", 0, 0).where("javelin") == "b"
    assert table.do("hero move b").do("hero pick-up javelin").reserve("hero") == 5
    assert not table.activate("ogre").can("ogre ranged hero")
    assert not table.activate("bossonian-archers").can("bossonian-archers ranged hero 1")
    assert table.do("bossonian-archers ranged hero").pots == ["2Y"]


@pytest.mark.rules("T-2", "GENE-3", "ATTACK-1", "C-36")
@pytest.mark.parametrize(("reroll", "power"), [(1, 3), (2, 4)])
def test_conan_throws_his_axe_and_hindering_comes_off_after_the_rerolls(reroll, power):
    table = Table("""
        heroes.conan.items = ["battle-axe"]
        units = { giant-snake = {}, zogar-sag = { areas = ["b"], life = 5 } }
    """)
    assert not table.can("conan move b")
    table.do("conan ranged zogar-sag battle-axe 3", 0, 1, 1, 1, until="reroll").do("reroll 0 arrow", reroll)
    assert (table.pots, table.where("battle-axe"), table.life("zogar-sag")) == (["1R+3O"], "b", 5 - (power - 3))


@pytest.mark.rules("AREA-3", "AREA-4", "C-30")
@pytest.mark.parametrize(
    ("between", "room", "reaches"),
    [
        ("board.no_sight.a = ['b']\nboard.borders = [{ between = ['a', 'b'], kind = 'flap' }]", 1, True),
        ("", 2, False),
        ("doors.door.between = ['a', 'b']", 1, False),
        ("board.borders = [{ between = ['a', 'b'], kind = 'wall' }]", 1, False),
    ],
)
def test_melee_reaches_into_an_occupied_area_and_not_out_of_it(between, room, reaches):
    table = Table(f"""
        board.areas.b.capacity = {room}
        units.ogre.areas = ['b']
        heroes.hero.items = ['key']
        {between}
    """)
    assert table.can("hero melee ogre 1") == reaches
    assert not table.activate("ogre").can("ogre melee hero")


@pytest.mark.rules("AREA-3", "SKILL-reach")
@pytest.mark.parametrize(("room", "skills", "strikes"), [(2, [], True), (1, [], False), (1, ["reach"], True)])
def test_only_reach_strikes_from_one_full_area_into_the_next(room, skills, strikes):
    table = Table(f"""
        board.areas = {{ a.capacity = {room}, b.capacity = 1 }}
        heroes.hero.skills = {skills}
        units.ogre.areas = ['b']
    """)
    assert table.can("hero melee ogre 1") == strikes
    assert not table.activate("ogre").can("ogre melee hero")


@pytest.mark.rules("SKILL-reach")
@pytest.mark.parametrize(
    ("board", "reaches"),
    [
        ("", True),
        ("board.areas.b.elevation = 1", False),
        ("board.areas.b = { elevation = 1, stairs = true }", True),
        ("board.no_sight.a = ['b']", False),
        ("board.borders = [{ between = ['a', 'b'], kind = 'flap' }]", False),
        ("doors.door.between = ['a', 'b']", False),
    ],
)
def test_reach_strikes_the_next_area_in_sight_and_on_the_level(board, reaches):
    table = Table(f"""
        heroes.hero.skills = ['reach']
        units = {{ near.areas = ['b'], far.areas = ['c'] }}
        {board}
    """)
    assert (table.can("hero melee near 1"), table.can("hero melee far 1")) == (reaches, False)


@pytest.mark.rules("SKILL-ambidextrous", "EQUIP-4", "C-3")
def test_ambidextrous_joins_two_one_handed_weapons():
    table = Table(
        OGRE
        + """
        heroes.hero = { skills = ["ambidextrous"], items = ["sword", "dagger", "halberd"] }
        heroes.other.items = ["kris", "tribal-mace"]
    """
    )
    assert not table.can("other melee ogre kris tribal-mace 1")
    assert not table.can("hero melee ogre dagger halberd 1")
    assert table.do("hero melee ogre sword dagger 1").pots == ["2O+1Y"]


@pytest.mark.rules("SKILL-constriction", "T-27", "A-28")
@pytest.mark.parametrize(
    ("faces", "skills", "held"), [((1, 2, 0), [], True), ((1, 1, 1), [], False), ((1, 2, 0), ["evasive"], False)]
)
def test_a_die_of_two_axes_seizes_until_the_creature_dies(faces, skills, held):
    table = Table(f"""
        heroes.hero = {{ skills = {skills}, items = ["dagger"] }}
        units.serpent = {{ melee = "3O", skills = ["constriction", "reach"], areas = ["b"] }}
    """).activate("serpent")
    table.do("serpent melee hero", *faces)
    assert (table.wounds("hero"), table.where("hero")) == (3, "b" if held else "a")
    step = "hero move c" if held else "hero move b"
    assert table.next_round().can(step) != held
    assert table.do("hero ranged serpent dagger 1", 2, 2).can(step)


@pytest.mark.rules("SKILL-constriction")
def test_a_constrictor_that_leaves_lets_go():
    table = Table('units.serpent.skills = ["constriction"]').activate("serpent")
    assert table.do("serpent melee hero", 2).do("serpent move b").next_round().can("hero move b")


SWEEP = 'units.guards = { armor = 1, areas = ["a", "a", "a"] }\n'


@pytest.mark.rules("SKILL-circular-strike", "ITEM-two-handed", "EQUIP-4", "C-31")
@pytest.mark.parametrize(
    ("weapon", "faces", "killed"), [("battle-axe", (3, 2), 2), ("halberd", (3, 3, 0), 3), ("sword", (3, 2), 1)]
)
def test_circular_strike_passes_on_what_is_left_of_a_two_handed_blow(weapon, faces, killed):
    table = Table(SWEEP + f'heroes.conan.items = ["{weapon}"]')
    table.do(f"conan melee guards-1 {weapon} 1", *faces, until="victim" if killed > 1 else None)
    if killed > 1:
        table.do("choose guards-2", until="victim").do("choose guards-3")
    assert [table.where(f"guards-{number}") for number in (1, 2, 3)].count("dead") == killed


@pytest.mark.rules("A-22", "SKILL-circular-strike")
def test_an_attack_is_a_circular_strike_or_a_precision_strike_never_both():
    text = SWEEP + 'heroes.hero = { items = ["battle-axe"], skills = ["circular-strike", "precision-strike"] }'
    assert Table(text).do("hero melee guards-1 battle-axe 1", 1, 0).where("guards-1") == "a"
    assert Table(text).do("hero precision-strike guards-1 battle-axe 1", 1, 0).where("guards-1") == "dead"
    Table(text).do("hero precision-strike guards-1 battle-axe 1", 3, 2, until="guard").do("pass", until="hero_action")


@pytest.mark.rules("SKILL-circular-strike", "DEF-9")
def test_a_sweep_waits_for_guards_rerolls_and_a_rule_on_death():
    table = Table("""
        heroes.conan.items = ["battle-axe"]
        units.guards = { armor = 1, areas = ["a", "a", "a"] }
        special.spite = { when.dies = "guards-1", do = { attack = "actor", dice = "1R" } }
    """)
    table.do("conan melee guards-1 battle-axe 2", 3, 0, 3, until="reroll").do("reroll 1 arrow", 2, until="guard")
    table.do("guards-1 guard 1", 0, until="reroll").do("reroll 0 paid", 2, until="reroll")  # 8 - 1 - 2 - 1 life
    table.do("pass", 3, until="guard")  # the rule strikes Conan before he sweeps on
    table.do("conan guard 1", 0, until="reroll").do("reroll 0 paid", 1, until="victim")
    table.do("choose guards-2", until="guard").do("guards-2 guard 1", 1, until="victim").do("choose guards-3")
    assert [table.where(f"guards-{number}") for number in (1, 2, 3)] == ["dead", "dead", "a"]
    assert (table.gems("conan"), table.reserve("overlord")) == ((7, 2, 0, 2), 7)


@pytest.mark.rules("SKILL-precision-strike", "SKILL-precision-shot", "A-19")
@pytest.mark.parametrize(
    ("skill", "verb", "other"), [("precision-strike", "melee", "ranged"), ("precision-shot", "ranged", "melee")]
)
@pytest.mark.parametrize(("armor", "guard", "precise", "plain"), [(2, 0, 2, 1), (0, 2, 2, 1), (0, 0, 3, 3)])
def test_precision_ignores_a_point_of_defence_if_there_is_one(skill, verb, other, armor, guard, precise, plain):
    text = f"""
        heroes = {{ hero = {{ skills = ['{skill}'], items = ['dagger'] }}, friend = {{}} }}
        {OGRE}units.ogre.armor = {armor}
    """
    for how, damage in ((verb, precise), (other, plain)):
        table = Table(text).do(f"hero {how} ogre dagger 1", 2, 1, until="guard").do("ogre guard 1", guard)
        assert table.life("ogre") == 20 - damage


@pytest.mark.rules("SKILL-attack-from-beyond", "A-16")
def test_a_dying_model_strikes_back_with_three_red_dice_and_no_reroll():
    table = Table("""
        heroes = { belit = { gems = 2, items = ["sword"] }, other.area = "d" }
        units = { ogre = { life = 20, skills = ["counterattack"] }, rat = {} }
    """).activate("rat")
    table.do("rat melee belit", 3, until="victim").do("choose ogre", 1, 2, 0, until="guard").do("pass")
    assert (table.where("belit"), table.pots, table.life("ogre")) == ("dead", ["1R", "3R"], 17)


@pytest.mark.rules("SKILL-counterattack", "A-16", "A-17")
def test_a_survivor_of_melee_strikes_back_for_free_and_only_once():
    text = """
        heroes.valeria = {}
        units.ogre = { life = 20, armor = 1, ranged = "1R", skills = ["counterattack"] }
    """
    table = Table(text, cautious=["valeria"]).activate("ogre")
    table.do("ogre melee valeria", 0, until="counterattack").do("valeria counterattack", 3, until="guard")
    table.do("pass", until="unit_action")
    assert (table.pots, table.life("ogre"), table.reserve("valeria")) == (["1R", "1R"], 18, 10)
    with pytest.raises(AssertionError, match="not counterattack"):
        table.activate("ogre").do("ogre ranged valeria", until="counterattack")


@pytest.mark.rules("SKILL-counterattack")
def test_a_counterattack_can_be_declined_and_the_journal_says_so():
    table = Table("heroes.valeria = {}\nunits.ogre = {}").activate("ogre")
    table.do("ogre melee valeria", 0, until="counterattack").do("pass")
    (declined,) = table.events(Happening.HOLDS_BACK)
    assert (table.pots, declined.actor, declined.target) == (["1R"], table.index("valeria"), table.index("ogre"))


@pytest.mark.rules("SKILL-elite-shooter", "SKILL-protected")
def test_protected_needs_an_escort_and_fails_against_elite_shooters_and_area_attacks():
    table = Table("""
        heroes.hero = { items = ["crossbow"], skills = ["spell-caster"], spells = ["boris-rage", "lightning-storm"] }
        heroes.sniper = { items = ["bossonian-bow"], skills = ["elite-shooter"] }
        units = { priests = { skills = ["protected"], life = 9, areas = ["a", "a"] }, escort = {} }
    """)
    deeds = ["hero melee priests-1 1", "hero ranged priests-1 crossbow 1", "hero use boris-rage priests-1"]
    assert not any(table.can(deed) for deed in [*deeds, "sniper melee priests-1 1"])
    assert table.do("sniper ranged priests-1 bossonian-bow 1", 1, 1).life("priests-1") == 7
    table.do("hero use lightning-storm a", 1, 0)
    assert (table.life("priests-1"), table.where("escort")) == (6, "dead")
    assert all(table.can(deed) for deed in deeds)


@pytest.mark.rules("SKILL-fascination", "A-27")
def test_only_a_model_that_it_has_attacked_may_target_the_fascinating():
    table = Table("heroes = { hadrathus.spells = ['mind-control'], other = {} }\nunits.thalis.life = 9")
    deeds = ["hadrathus melee thalis 1", "hadrathus use mind-control thalis", "other melee thalis 1"]
    assert [table.can(deed) for deed in deeds] == [False, False, False]
    table.activate("thalis").do("thalis melee hadrathus", 0).next_round().next_round()
    assert [table.can(deed) for deed in deeds] == [True, True, False]


@pytest.mark.rules("A-27")
def test_a_minion_that_comes_back_is_fascinated_afresh():
    table = Table("""
        heroes.hero.skills = ["fascination"]
        units.hyenas.areas = ["a"]
        event.reinforce = { points = 1, areas = ["a"] }
    """)
    table.do("hero melee hyenas 2", 2, 1).activate("event").do("hyenas reinforce a")
    assert not table.activate("hyenas").can("hyenas melee hero")


@pytest.mark.rules("SKILL-counterattack", "SKILL-reach")
def test_a_counterattack_must_reach_the_attacker():
    text = "heroes.hero.skills = ['reach']\nunits.ogre = { life = 9, areas = ['b'], skills = ['counterattack', %s] }"
    assert Table(text % "'reach'").do("hero melee ogre 1", 0, until="counterattack").can("ogre counterattack")
    with pytest.raises(AssertionError, match="not counterattack"):
        Table(text % "").do("hero melee ogre 1", 0, until="counterattack")


@pytest.mark.rules("SKILL-horror")
def test_horror_does_not_cap_rerolls():
    table = Table("units.thog.life = 9").do("hero melee thog 1", 0, until="reroll")
    assert table.do("reroll 0 paid", 0, until="reroll").do("reroll 0 paid", 0, until="reroll").can("reroll 0 paid")


@pytest.mark.rules("SKILL-horror", "A-26")
def test_horror_caps_every_limit_at_two_but_guard():
    table = Table("""
        heroes.hadrathus.spells = ["lightning-storm"]
        units = { thog.life = 9, ogre.areas = ["b"] }
    """)
    assert [table.can(f"hadrathus melee thog {gems}") for gems in (2, 3)] == [True, False]
    assert table.can("hadrathus use lightning-storm b")
    assert not table.do("hadrathus melee thog 2").can("hadrathus melee thog 1")
    assert table.do("hadrathus move b").can("hadrathus melee ogre 3")
    table.activate("thog").do("thog move b").do("thog melee hadrathus", 1, 1, 1, until="guard")
    assert table.can("hadrathus guard 3")


@pytest.mark.rules("AOE-1", "AOE-2", "AOE-3", "AOE-4", "DEF-4", "C-7")
def test_an_area_attack_is_one_roll_on_everyone_in_the_order_that_the_attacker_likes():
    table = Table(
        OGRE + "heroes = { hero.items = ['explosive-orb'], friend.items = ['sword', 'shield', 'leather-armor'] }"
    )
    table.do("hero drop explosive-orb", 2, 2, until="victim")
    assert not table.can("pass")
    table.do("choose friend", until="guard")
    assert [table.can(f"friend guard {parry} 1") for parry in ("-", "shield", "sword")] == [True, True, False]
    table.do("friend guard shield 1", 1, 1, 1, until="victim")
    assert (table.wounds("friend"), table.wounds("hero"), table.life("ogre")) == (1, 0, 20)
    table.do("choose ogre")
    assert (table.wounds("hero"), table.life("ogre"), table.where("explosive-orb")) == (4, 16, "dead")
