"""The special rules of the published scenarios. Every die shows 2 unless a test says otherwise."""

import pytest

from sim.engine.queries.board import crossing_cost, leap_difficulty
from sim.engine.state.codes import Side
from sim.engine.state.scenario import NO_WAY
from tests.scenario.scripted import Script


def cost(game, model, origin, to):
    return crossing_cost(game.game, game.index(model), game.index(origin, "areas"), game.index(to, "areas"))


def test_unmasked_pirate_only_weightless_equipment_is_left_to_the_heroes():
    game = Script("unmasked-pirate", "heroes.zelata.items=dagger,key").play()
    assert (game.where("sword"), game.where("key")) == ("guardroom-south", "zelata")


@pytest.mark.parametrize("captain_first", [False, True])
def test_unmasked_pirate_gitaras_death_rouses_the_captain_or_else_brings_reinforcements(captain_first):
    alone = ("units.gitara.areas=south-cell", "units.captain.areas=prison-south", "units.hyenas.stock=1")
    game = Script("unmasked-pirate", *alone).play("ngora walk captain, melee captain - 3")
    assert game.life("captain") < 6
    game.play(*["amra-the-lion kill captain, walk gitara"] * captain_first)
    game.do("savage-belit melee gitara - 3")
    assert game.decision.name == ("REINFORCE" if captain_first else "UNIT_ACTION")
    assert (game.game.active, game.life("captain")) == (Side.HEROES, 0 if captain_first else 6)


def test_unmasked_pirate_a_hero_who_dies_after_gitara_loses_the_game():
    game = Script(
        "unmasked-pirate", "units.gitara.areas=south-cell", "heroes.zelata.gems=4", "units.captain.areas=prison-south"
    )
    game.play("ngora kill captain", "amra-the-lion wait 3, kill gitara")
    assert game.play("red-guards-1 kill zelata").result() == ("overlord", "A hero died after Gitara")


def test_key_of_kuthchemes_the_key_yields_the_spellbook():
    game = Script("key-of-kuthchemes", "heroes.conan.area=bedroom-5", "heroes.conan.items=key", "chests.contents=axe")
    assert game.play("conan open red-chest key 1").where("spellbook") == "conan"


def test_key_of_kuthchemes_a_table_holds_one_model_and_lends_a_die_until_he_leaves():
    game = Script("key-of-kuthchemes").play("conan use jump-on-a-table")
    assert game.piece("conan").modifiers and not game.can("shevatas use jump-on-a-table")
    game.play("conan walk hall-north-west")
    assert not game.piece("conan").modifiers and game.can("shevatas use jump-on-a-table")


def test_vandal_anyone_falls_in_but_only_swimmers_move_on():
    game = Script("approached-by-the-vandal").play()
    ways = (("north-port-2", "sea-north-3"), ("sea-north-3", "sea-north-2"), ("sea-north-3", "north-port-2"))
    assert [cost(game, "ngora", *way) for way in ways] == [1, 2, 3]
    assert [cost(game, "zelata", *way) for way in ways] == [1, NO_WAY, 3]


def test_vandal_a_tentacle_makes_a_leap_harder():
    game = Script("approached-by-the-vandal").play()
    gaps = [(game.index(f"north-starboard-{n}", "areas"), game.index(f"south-port-{n}", "areas")) for n in (1, 2)]
    assert [leap_difficulty(game.game, game.index("ngora"), *gap) for gap in gaps] == [2, 1]


def test_vandal_a_keg_stays_aboard():
    game = Script("approached-by-the-vandal").play("ngora carry keg-3 north-port-2, move sea-north-3")
    assert (game.where("ngora"), game.where("keg-3")) == ("sea-north-3", "north-port-2")


def test_vandal_tentacles_come_back_to_empty_water_and_pirates_to_their_ship():
    game = Script("approached-by-the-vandal", "units.red-tentacles.stock=1", "units.plain-pirates.stock=1").play()
    game.do("activate event").do("choose reinforce")
    areas = ("channel-2", "channel-1", "south-stern")
    assert [game.can(f"red-tentacles-4 reinforce {area}") for area in areas] == [True, False, False]
    assert [game.can(f"plain-pirates-5 reinforce {area}") for area in areas] == [False, False, True]


def test_resurrected_horde_yazdigerd_is_hurt_only_once_three_knolls_are_searched():
    game = Script("resurrected-horde", "units.yazdigerd.areas=north-west-knoll")
    game.play("shevatas use search-the-corpses 1", "conan use search-the-corpses 2, melee yazdigerd battle-axe 1")
    assert game.life("yazdigerd") == 6 and not game.can("conan use search-the-corpses 1")
    assert (
        game.play("niord use search-the-corpses 1, rest", "conan wait 2, melee yazdigerd battle-axe 1").life(
            "yazdigerd"
        )
        < 6
    )


def test_resurrected_horde_the_overlord_gains_two_gems_a_turn():
    assert Script("resurrected-horde").play("conan wait 3").reserve("overlord") == 3 + 3 * 2


def test_smoke_screen_the_fire_climbs_and_spares_the_grounds():
    game = Script("smoke-screen", "heroes.conan.area=road", "heroes.shevatas.area=hall-west").play("conan wait 2")
    assert (game.where("shentu"), game.where("shevatas")) == ("dead", "hall-west")
    game.play("conan wait 4")
    assert [game.where(model) for model in ("conan", "shevatas", "plain-guards-1")] == ["road", "dead", "library-north"]


def test_smoke_screen_the_hound_takes_the_slot_of_a_dead_tile():
    game = Script("smoke-screen", "heroes.conan.area=road", "units.foo-dogs.areas=cellar")
    game.play("overlord activate shuang-mian, choose foo-dogs, choose study")
    assert game.where("evil-hound") == "study" and "evil-hound" in game.river and "(foo-dogs)" not in game.river
