"""The sixteen spells, cast by heroes and by the Overlord's units."""

import pytest

from tests.support.table import Table

OGRE = "units.ogre = { areas = ['b'], life = 20 }\n"


def mage(*spells, keys=""):
    return f"heroes.mage = {{ skills = [{{ name = 'spell-caster', lost_at = 5 }}], spells = {list(spells)}{keys} }}\n"


def witch(*spells, area="b", life=9):
    return (
        f"units.witch = {{ skills = ['spell-caster'], spells = {list(spells)}, areas = ['{area}'], life = {life} }}\n"
    )


@pytest.mark.rules("MAGIC-1", "MAGIC-3", "MAGIC-6", "SPELL-bori-rage", "SKILL-spell-caster", "GENE-4")
def test_boris_rage_is_two_orange_dice_in_sight_once_a_turn_for_a_spell_caster():
    table = Table(
        mage("boris-rage", keys=", items = ['scale-mail']")
        + OGRE
        + "units.rats.areas = ['a', 'd']\nboard.no_sight.a = ['d']"
    )
    assert not table.can("mage use boris-rage ogre")
    table.do("mage drop scale-mail")
    assert not table.can("mage use boris-rage rats-2")
    assert not table.can("mage use boris-rage ogre 3")
    table.do("mage use boris-rage ogre", 2, 0, until="reroll").do("reroll 1 paid", 1)
    assert (table.pots, table.life("ogre"), table.gems("mage")) == (["2O"], 17, (7, 3, 0, 0))
    assert not table.can("mage use boris-rage ogre")
    assert table.end_turn().gems("mage") == (7, 0, 3, 0)
    assert table.next_round().can("mage use boris-rage ogre")


@pytest.mark.rules("MAGIC-4", "A-20")
def test_an_attack_spell_is_neither_melee_nor_ranged():
    table = Table(witch("boris-rage") + "heroes.shevatas.items = ['sword', 'buckler']\nboard.areas.b.elevation = 1")
    table.activate("witch").do("witch use boris-rage shevatas", 2, 2, until="guard")
    assert not table.can("shevatas guard sword 1")
    assert (table.do("shevatas guard buckler 1", 1, 1).wounds("shevatas"), table.pots) == (2, ["2O", "1O+1Y"])


@pytest.mark.rules("OL-3", "MAGIC-2", "C-35", "A-40")
@pytest.mark.parametrize(("option", "attacks"), [("false", True), ("true", False)])
def test_a_unit_casts_in_its_activation_besides_its_attack_within_a_limit_for_the_turn(option, attacks):
    table = Table(witch("boris-rage", area="a") + f"rules.spell_is_attack = {option}").end_turn()
    assert not table.can("witch use boris-rage hero")
    table.activate("witch").do("witch use boris-rage hero", 0, 0)
    assert (table.reserve("overlord"), table.can("witch melee hero")) == (7, attacks)
    assert not table.activate("witch").can("witch use boris-rage hero")


@pytest.mark.rules("SPELL-lightning-storm", "AOE-1", "A-21")
def test_lightning_storm_strikes_everyone_in_an_area_in_sight():
    table = Table(mage("lightning-storm") + OGRE + "heroes.friend.area = 'b'\nboard.no_sight.a = ['d']")
    assert [table.can(f"mage use lightning-storm {area}") for area in "acd"] == [True, True, False]
    table.do("mage use lightning-storm b", 3, 1)
    assert (table.pots, table.life("ogre"), table.wounds("friend"), table.gems("mage")) == (["2R"], 16, 4, (7, 3, 0, 0))
    assert not table.can("mage use lightning-storm b")


@pytest.mark.rules("SPELL-mind-control", "A-41")
def test_mind_control_leads_an_enemy_three_harmless_steps_at_any_range():
    table = Table(
        mage("mind-control")
        + """
        heroes.blocker = { area = "c", skills = ["blocking"] }
        units.ogre.areas = ["c"]
        board.areas = { pit = {}, cell = {} }
        board.no_sight.a = ["c"]
        board.borders = [
            { from = "c", to = "pit", kind = "drop", fall = "1R" },
            { between = ["c", "cell"], kind = "wall" },
            { between = ["c", "d"], cost = 5 },
        ]
    """
    )
    table.do("mage use mind-control ogre", until="choice")
    assert table.legal() == [table.action("choose b"), table.action("choose d")]
    assert table.do("choose d").do("mage use mind-control ogre").where("ogre") == "c"
    table.do("mage use mind-control ogre").do("choose b")
    assert (table.where("ogre"), table.reserve("mage"), table.can("mage use mind-control ogre")) == ("b", 7, False)


@pytest.mark.rules("SPELL-gift-of-life", "A-44")
@pytest.mark.parametrize(("gems", "given"), [(10, 2), (3, 1), (2, 0)])
def test_gift_of_life_hands_over_gems_for_good(gems, given):
    table = Table(mage("gift-of-life", keys=f", gems = {gems}") + "heroes.friend.area = 'c'")
    assert (table.can("mage use gift-of-life mage"), table.can("mage use gift-of-life friend")) == (False, given > 0)
    if given:
        table.do("mage use gift-of-life friend")
        assert (table.gems("mage"), table.reserve("friend")) == ((gems - 2 - given, 2, 0, 0), 10 + given)


@pytest.mark.rules("SPELL-mitra-healing", "GEM-5", "A-44")
@pytest.mark.parametrize(("wounds", "left"), [(3, 1), (1, 0)])
def test_mitras_healing_brings_back_wounds_with_a_free_reroll(wounds, left):
    table = Table(
        mage("mitras-healing")
        + f"""
        heroes.friend = {{}}
        heroes.far.area = "b"
        special.trap = {{ when = "setup", do = {{ hurt = "heroes", damage = {wounds} }} }}
    """
    )
    assert (table.can("mage use mitras-healing mage"), table.can("mage use mitras-healing far")) == (True, False)
    table.do("mage use mitras-healing friend", 0, until="reroll").do("reroll 0 arrow", 2)
    assert (table.pots, table.gems("friend")) == (["1O"], (10 - left, 0, 0, left))


@pytest.mark.rules("DMG-5", "A-44")
def test_a_unit_is_healed_up_to_its_starting_life():
    table = Table(witch("mitras-healing", area="a")).do("hero melee witch 2", 2, 1)
    assert table.life("witch") == 8
    assert table.activate("witch").do("witch use mitras-healing witch", 2).life("witch") == 9


@pytest.mark.rules("SPELL-mitra-halo", "SPELL-set-halo", "SPELL-halo-expiry", "A-39")
@pytest.mark.parametrize(("halo", "cost", "armor"), [("mitras-halo", 3, 2), ("sets-halo", 2, 1)])
def test_a_halo_lasts_until_its_hero_goes_from_cautious_to_aggressive(halo, cost, armor):
    table = Table(mage(halo) + "units.ogre = {}")

    def wounds():
        before = table.wounds("mage")
        return table.activate("ogre").do("ogre melee mage", 3).wounds("mage") - before

    assert table.do(f"mage use {halo}").reserve("mage") == 10 - cost
    assert not table.next_round().can(f"mage use {halo}")
    assert wounds() == 3 - armor
    table.next_round("mage")
    assert wounds() == 3 - armor
    table.next_round()
    assert wounds() == 3


@pytest.mark.rules("SPELL-halo-expiry", "MAGIC-2")
def test_a_unit_casts_a_halo_under_attack_and_loses_it_when_activated():
    table = Table(witch("mitras-halo", area="a") + "heroes.hero.items = ['dagger']")
    table.do("hero melee witch dagger 1", 2, 1, until="guard").do("witch use mitras-halo")
    assert table.do("hero melee witch dagger 1", 2, 1).life("witch") == 7
    assert table.activate("witch").next_round().do("hero melee witch dagger 1", 2, 1).life("witch") == 4


@pytest.mark.rules("MAGIC-5", "C-4")
@pytest.mark.parametrize(("option", "wounds"), [("false", 1), ("true", 3)])
def test_a_halo_outlasts_the_loss_of_spell_caster_unless_the_option_ends_it(option, wounds):
    table = Table(
        mage("mitras-halo")
        + f"""
        units.ogre = {{}}
        things.idol = {{ area = 'a', encumbrance = 5 }}
        rules.overload_ends_halo = {option}
    """
    )
    table.do("mage use mitras-halo").do("mage pick-up idol")
    assert table.activate("ogre").do("ogre melee mage", 3).wounds("mage") == wounds


@pytest.mark.rules("C-4")
@pytest.mark.parametrize(
    ("change", "figure", "value"), [("movement = 2", "movement", 2), ("encumbrance = -1", "encumbrance", 6)]
)
def test_all_that_a_halo_changed_ends_with_it_under_overload(change, figure, value):
    table = Table(
        mage("aura")
        + f"""
        spells.aura = {{ cost = 1, do = {{ modify = 'actor', until = 'roused', {change} }} }}
        things.idol = {{ area = 'a', encumbrance = 6 }}
        rules.overload_ends_halo = true
    """
    )
    assert getattr(table.do("mage use aura").do("mage pick-up idol").piece("mage"), figure) == value


@pytest.mark.rules("SPELL-set-bite", "A-42")
def test_sets_bite_tires_the_targets_player_then_attacks():
    table = Table(mage("sets-bite") + witch("sets-bite"))
    table.do("mage use sets-bite witch", 2, 1)
    assert (table.gems("overlord"), table.life("witch")) == ((9, 0, 1, 0), 6)
    assert table.activate("witch").do("witch use sets-bite mage", 0, 0).gems("mage") == (7, 0, 3, 0)
    table = Table(witch("sets-bite") + "heroes.belit = {}\nallies.wolf = {}")
    assert table.activate("witch").do("witch use sets-bite wolf", 0, 0).reserve("belit") == 9


@pytest.mark.rules("SPELL-set-possession", "A-43")
def test_sets_possession_roots_a_unit_for_its_next_activation_or_takes_its_blocking():
    table = Table(
        mage("sets-possession")
        + """
        units = { ogre.areas = ["c"], far.areas = ["d"], thak = {} }
        board.no_sight.a = ["c"]
    """
    )
    assert not table.can("mage use sets-possession far")
    table.do("mage use sets-possession ogre").do("mage use sets-possession thak").next_round()
    assert not table.can("mage move b")
    assert table.activate("ogre").can("activate thak")  # the ogre could do nothing
    assert table.activate("thak").can("thak move b")
    assert table.next_round().can("mage move b")
    assert table.activate("ogre").can("ogre move b")
    assert not table.next_round().can("mage move b")


@pytest.mark.rules("SPELL-set-possession", "A-43")
def test_a_possessed_hero_cannot_walk_in_his_next_aggressive_turn_but_can_teleport():
    table = Table(mage("teleportation") + witch("sets-possession"))
    table.activate("witch").do("witch use sets-possession mage").next_round("mage").next_round()
    assert (table.can("mage move b"), table.can("mage use teleportation b")) == (False, True)
    assert table.next_round().can("mage move b")


@pytest.mark.rules("SPELL-teleport", "SPELL-teleport-move", "C-39", "A-45")
@pytest.mark.parametrize(("cheap", "cost"), [("false", 4), ("true", 3)])
def test_teleportation_costs_a_gem_and_one_an_area_and_heeds_only_room(cheap, cost):
    table = Table(
        mage("teleportation")
        + f"""
        rules.cheap_teleportation = {cheap}
        board = {{ areas.b.capacity = 1, borders = [{{ between = ["b", "c"], kind = "wall" }}], no_sight.a = ["d"] }}
        units = {{ thak = {{}}, ogre.areas = ["b"] }}
        things.girl = {{ held_by = "mage", encumbrance = 4, life = 1 }}
    """
    )
    assert not table.can("mage use teleportation b")
    table.do("mage use teleportation d").do("mage move c")
    assert (table.reserve("mage"), table.where("girl")) == (10 - cost, "mage")
    assert table.can("mage use teleportation a")


@pytest.mark.rules("A-30")
def test_teleportation_frees_its_caster_from_a_web():
    table = Table(mage("teleportation") + "units.giant-spider.areas = ['d']")
    assert not table.activate("giant-spider").do("giant-spider web mage", 2, 2, 2).next_round().can("mage move b")
    assert table.do("mage use teleportation b").can("mage move c")


def test_borne_by_the_wind_gives_flying_for_the_turn():
    table = Table(mage("borne-by-the-wind") + "board.borders = [{ between = ['a', 'b'], kind = 'wall' }]")
    assert not table.can("mage move b")
    assert table.do("mage use borne-by-the-wind").do("mage move b").reserve("mage") == 9
    assert not table.next_round().can("mage move a")


def test_energy_drain_tires_an_adjacent_hero_and_refreshes_the_overlord():
    table = Table(
        witch("energy-drain") + "heroes = { near = {}, close.area = 'b', far.area = 'd' }\noverlord.fatigue = 5"
    )
    table.activate("witch")
    assert [table.can(f"witch use energy-drain {hero}") for hero in ("close", "far")] == [False, False]
    table.do("witch use energy-drain near")
    assert (table.gems("near"), table.gems("overlord")) == ((9, 0, 1, 0), (11, 1, 3, 0))


def test_kiss_of_death_strikes_all_others_in_the_area_and_ends_its_caster():
    table = Table(witch("kiss-of-death") + OGRE + "heroes.hero.area = 'b'").activate("witch")
    table.do("witch use kiss-of-death", 0, 1, 1, until="reroll").do("reroll 0 arrow", 3)
    assert (table.pots, table.wounds("hero"), table.life("ogre"), table.where("witch")) == (["3R"], 5, 15, "dead")


def test_magical_dizziness_taxes_each_spell_until_its_caster_acts_again():
    table = Table(mage("magical-dizziness") + witch("boris-rage") + OGRE)
    assert not table.can("mage use magical-dizziness ogre")
    table.do("mage use magical-dizziness witch").activate("witch").do("witch use boris-rage mage", 0, 0)
    assert table.gems("overlord") == (6, 2, 2, 0)
    assert table.next_round().activate("witch").do("witch use boris-rage mage", 0, 0).reserve("overlord") == 6 - 3 - 2


def test_magical_dizziness_does_not_outlive_its_caster():
    table = Table(mage("boris-rage") + witch("magical-dizziness", life=1) + OGRE)
    table.activate("witch").do("witch use magical-dizziness mage").next_round()
    assert table.do("mage use boris-rage witch", 2, 2).reserve("mage") == 7
    assert table.next_round().do("mage use boris-rage ogre").reserve("mage") == 9 - 2


def test_pestilential_swarm_greets_an_enemy_with_no_defence_and_spares_the_undead():
    table = Table(witch("pestilential-swarm") + "units.skeletons.areas = ['b']\nheroes.hero.items = ['scale-mail']")
    table.do("hero move b", until="react").do("witch use pestilential-swarm", 2, 1, 0)
    assert (table.pots, table.wounds("hero"), table.life("witch"), table.where("skeletons")) == (["3Y"], 3, 9, "b")


def test_an_attack_on_a_model_that_a_reaction_has_killed_comes_to_nothing():
    table = Table(mage("pestilential-swarm") + "heroes.friend.gems = 2\nunits.giant-spider.areas = ['b']")
    table.activate("giant-spider").do("giant-spider web friend", 2, 2, 2, until="guard")
    table.do("mage use pestilential-swarm", 2, 0, 0)
    assert (table.where("friend"), table.piece("friend").webbed) == ("dead", False)


def test_telekinesis_fetches_a_light_object_in_sight():
    table = Table(
        mage("telekinesis")
        + """
        things = { halberd.area = "c", scale-mail.area = "c", key.area = "d" }
        board.no_sight.a = ["d"]
    """
    )
    assert [table.can(f"mage use telekinesis {thing}") for thing in ("scale-mail", "key")] == [False, False]
    assert (table.do("mage use telekinesis halberd").where("halberd"), table.reserve("mage")) == ("mage", 9)
