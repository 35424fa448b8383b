"""The catalog's spells and the Life Potion do what their cards say. Every die shows 1."""

import pytest

from sim.engine.state.actions import Act
from sim.engine.state.codes import Side, Skill
from tests.scenario.playing import play

TARGET = '[units.thak]\nlife = 9\narmor = 0\nareas = "gate"\n[units.mummies]\narmor = 0\nareas = "road"\n'


def knowing(spell, *settings):
    return play(TARGET, f"heroes.hadrathus.spells={spell}", *settings)


def facing(spell, area, *settings):
    skuthus = f'[units.skuthus]\nareas = "{area}"\nspells = "{spell}"'
    return play(skuthus, "overlord.river=skuthus,guards", *settings).activate("skuthus")


def spent(game):
    return game.gems("hadrathus", "spent")


def test_boris_rage_attacks_an_enemy_in_sight_once_a_turn():
    game = knowing("boris-rage")
    assert not game.can(game.using("hadrathus", "boris-rage", "captain"))
    assert (game.use("hadrathus", "boris-rage", "thak").piece("thak").life, spent(game)) == (7, 2)
    assert not game.can(game.using("hadrathus", "boris-rage", "thak"))


def test_lightning_storm_strikes_friends_too():
    game = knowing("lightning-storm").use("hadrathus", "lightning-storm", area="road")
    assert (game.where("mummies"), game.gems("conan", "wounds"), game.gems("hadrathus", "wounds")) == ("dead", 2, 2)


def test_pestilential_swarm_spares_the_caster_and_the_undead():
    game = knowing("pestilential-swarm").use("hadrathus", "pestilential-swarm")
    assert (game.where("mummies"), game.gems("conan", "wounds"), game.gems("hadrathus", "wounds")) == ("road", 3, 0)


def test_kiss_of_death_costs_the_caster_his_life():
    game = facing("kiss-of-death", "road").use("skuthus", "kiss-of-death")
    assert (game.where("skuthus"), game.gems("conan", "wounds"), game.gems("hadrathus", "wounds")) == ("dead", 3, 3)


def test_energy_drain_tires_a_hero_and_rests_the_overlord():
    game = facing("energy-drain", "gate").use("skuthus", "energy-drain", "conan")
    assert (game.gems("conan", "fatigue"), game.gems("overlord", "reserve")) == (1, 6 - 1 - 1 + 3)


def test_sets_bite_drains_a_gem_and_then_attacks():
    game = facing("sets-bite", "yard").use("skuthus", "sets-bite", "conan")
    assert (game.gems("conan", "reserve"), game.gems("conan", "wounds")) == (9, 2)


def test_gift_of_life_passes_two_more_gems_for_good():
    game = knowing("gift-of-life").use("hadrathus", "gift-of-life", "conan")
    assert (game.gems("conan", "reserve"), game.gems("hadrathus", "reserve"), spent(game)) == (13, 5, 2)


def test_mitras_healing_mends_wounds():
    game = knowing("pestilential-swarm,mitras-healing").use("hadrathus", "pestilential-swarm")
    assert game.use("hadrathus", "mitras-healing", "conan").gems("conan", "wounds") == 2


@pytest.mark.parametrize(("halo", "wounds"), [("mitras-halo", 0), ("sets-halo", 1)])
def test_a_halo_cast_before_the_game_is_armor_and_does_not_stack(halo, wounds):
    game = knowing(f"[lightning-storm,{{name={halo},cast=true}}]")
    assert not game.can(game.using("hadrathus", halo))
    assert game.use("hadrathus", "lightning-storm", area="road").gems("hadrathus", "wounds") == wounds


@pytest.mark.rules("C-39")
@pytest.mark.parametrize(("cheap", "price"), [(False, 4), (True, 3)])
def test_teleportation_costs_a_gem_and_one_for_each_area(cheap, price):
    game = knowing("teleportation", f"rules.cheap_teleportation={cheap}").use(
        "hadrathus", "teleportation", area="tower"
    )
    assert (game.where("hadrathus"), spent(game)) == ("tower", price)


def test_borne_by_the_wind_gives_flying():
    assert knowing("borne-by-the-wind").use("hadrathus", "borne-by-the-wind").piece("hadrathus").skills & Skill.FLYING


def test_mind_control_moves_an_enemy_out_of_sight_one_area_a_gem():
    game = knowing("mind-control").use("hadrathus", "mind-control", "captain")
    assert (game.where("captain"), spent(game)) == ("yard", 1)


def test_telekinesis_takes_a_light_thing_in_sight():
    game = knowing("telekinesis", "things.kris={area=yard}", "things.scale-mail={area=yard}")
    assert not game.can(game.using("hadrathus", "telekinesis", "scale-mail"))
    assert game.use("hadrathus", "telekinesis", "kris").where("kris") == "hadrathus"


def test_sets_possession_roots_a_unit_but_only_takes_blocking_from_a_blocker():
    game = knowing("sets-possession", "overlord.river=guards,thak")
    game.use("hadrathus", "sets-possession", "guards-1").use("hadrathus", "sets-possession", "thak").activate("guards")
    assert [game.can(game.moving(guard, "tower")) for guard in ("guards-1", "guards-2")] == [False, True]
    game.act(Act.PASS, None).activate("thak")
    assert (game.can(game.moving("thak", "yard")), game.piece("thak").skills & Skill.BLOCKING) == (True, 0)


def test_magical_dizziness_taxes_each_spell():
    game = facing("magical-dizziness", "gate", "heroes.hadrathus.spells=borne-by-the-wind")
    game.use("skuthus", "magical-dizziness", "hadrathus").pass_until(lambda state: state.active == Side.HEROES)
    before = game.gems("hadrathus", "reserve")
    assert game.use("hadrathus", "borne-by-the-wind").gems("hadrathus", "reserve") == before - 2


def test_the_life_potion_mends_wounds_first_then_fatigue_and_is_discarded():
    graze = '[special.graze]\nwhen = "setup"\ndo = { hurt = "conan", damage = 1 }'
    game = play(graze, "heroes.conan.items=life-potion", "heroes.conan.fatigue=6").use("conan", "life-potion")
    assert (game.gems("conan", "wounds"), game.gems("conan", "fatigue"), game.where("life-potion")) == (0, 2, "dead")
