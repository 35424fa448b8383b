"""The special rules of the published scenarios. Every die shows 2 unless a test says otherwise."""

import pytest

from sim.engine.queries.board import crossing_cost, leap_difficulty
from sim.engine.queries.exertion import buyable_points
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.state.codes import Blow, Side
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import NONE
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


def test_mad_shaman_one_reinforcement_comes_to_an_area():
    game = Script("mad-shaman", "units.skeletons.stock=3").play().activate("event").do("skeletons-6 reinforce fork")
    assert not game.can("skeletons-7 reinforce fork") and game.can("skeletons-7 reinforce altar")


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


def test_crawling_shadow_only_the_sleepers_that_he_wakes_act_and_can_be_attacked():
    game = Script("crawling-shadow", "heroes.conan.area=campfire").play()
    assert not game.can("conan melee orange-guards-3 battle-axe 1")
    game.activate("orange-guards").do("choose orange-guards-3")
    while game.decision.name == "CHOICE":
        game.do("pass")
    assert game.can("orange-guards-3 melee conan") and not game.can("orange-guards-4 melee conan")


def test_crawling_shadow_thog_eats_once_in_an_activation():
    game = Script("crawling-shadow", "units.thog.areas=campfire").play("thog use devour orange-guards-3")
    assert game.counter("energy") == 1 and not game.can("thog use devour orange-guards-4")


def test_crawling_shadow_a_crown_moves_the_round_marker_once():
    game = Script("crawling-shadow", "chests.areas=breach", "chests.contents=xuthal-crown")
    assert game.play("conan open chest 1, drop xuthal-crown, pick-up xuthal-crown").game.round == 2


def test_crawling_shadow_the_event_takes_the_heroes_base_movement_for_one_turn():
    game = Script("crawling-shadow").play("overlord activate event", "conan wait 2")
    assert game.piece("conan").movement == 0
    assert game.play("conan wait 3").piece("conan").movement == 2


def test_explosive_enigma_a_wrong_guess_and_a_chest_each_rule_out_a_pair():
    game = Script("explosive-enigma", "things.red-orb.area=straw-hut")
    game.play("overlord choose 1, choose 2", "ngora carry red-orb straw-hut, use place-an-orb red-orb")
    assert (game.where("red-orb"), list(game.game.candidates[game.index("red-orb")])) == ("straw-hut", [1, 2])
    game.play("zelata walk chest-1, open chest-1 2")
    assert sum(len(game.game.candidates[game.index(f"{color}-orb")]) for color in ("red", "green", "blue")) == 7


def test_tranicos_a_unit_with_a_bag_does_not_attack_buys_one_point_and_puts_it_down():
    game = Script("treasure-of-tranicos", "heroes.taurus.area=study", "units.red-pirates.areas=study,study").play()
    game.activate("red-pirates").do("red-pirates-1 use gold-bag-pick-up gold-bag-8")
    assert not game.can("red-pirates-1 melee taurus") and buyable_points(game.game, game.index("red-pirates-1")) == 1
    assert not game.do("red-pirates-2 melee taurus").can("red-pirates-2 use gold-bag-pick-up gold-bag-9")
    assert game.do("pass").where("gold-bag-8") == "study"


def test_tranicos_a_human_chain_passes_a_bag_to_the_exit():
    game = Script("treasure-of-tranicos", "units.hyenas.areas=guardroom-north")
    chain = "choose courtyard-south, choose courtyard-north, choose courtyard-west, choose gate, choose guards-1"
    game.play(f"overlord activate event, choose human-chain, choose gold-bag-11, {chain}")
    assert (game.where("gold-bag-11"), game.where("guards-1")) == ("fled", "fled")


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


def test_white_witch_a_gem_leads_two_wolves_once_a_turn():
    game = Script("white-witch").play("zelata use lead-the-pack giant-wolves-1", "heroes choose giant-wolves-2")
    assert game.can("giant-wolves-1 move long-hut-west") and game.can("giant-wolves-2 move long-hut-west")
    assert game.do("pass").reserve("zelata") == 8 and not game.can("zelata use lead-the-pack giant-wolves-2")


@pytest.mark.parametrize(("wolves", "armors"), [(1, (1, 2)), (2, (2, 1))])
def test_white_witch_wolves_that_outnumber_gain_armor_and_take_it(wolves, armors):
    game = Script("white-witch", "allies.giant-wolves.areas=" + ",".join(["altar-pool"] * wolves + ["jetty"])).play()
    wolf, demon = game.index("giant-wolves-1"), game.index("swamp-demon")
    assert tuple(fixed_armor(game.game, a, Blow.MELEE, NONE, b) for a, b in ((wolf, demon), (demon, wolf))) == armors


def test_white_witch_a_totem_wounds_the_demon_and_a_spell_needs_its_item():
    game = Script("white-witch").play("zelata walk totem-1, use destroy-a-totem totem-1 1")
    assert game.life("swamp-demon") == 6 and not game.can("zelata use pestilential-swarm")


def test_riddle_of_diplomacy_the_haunter_breaks_out_and_a_tie_gives_it_to_the_overlord():
    game = Script("riddle-of-diplomacy", face=1).play("conan wait 3")
    assert game.life("cellar-door") == 5 - 2 * (3 - 1)
    assert game.play("conan wait 5").piece("haunter").side == Side.OVERLORD


def test_riddle_of_diplomacy_the_mantle_tames_the_haunter():
    game = Script("riddle-of-diplomacy")
    game.play("octavia walk behind-bar-west, use take-the-hide 1", "heroes choose 1", "conan use urge-on-the-beast")
    assert game.piece("haunter").side == Side.HEROES and game.can("haunter move behind-bar-south")
