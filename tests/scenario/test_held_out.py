"""The six published scenarios that no player is tuned on. Every die shows 2 unless a test says otherwise."""

import pytest

from sim.engine.queries.board import crossing_cost
from sim.engine.queries.gems import exertion_limit
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.state.codes import Blow, Space
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import NONE
from tests.scenario.scripted import Script

TIME = "Time ran out"
WADE = ("south-walk", "west-pool-2", "altar-pool", "fork-north", "east-pool-3", "east-walk-south", "east-water-3")
# The top of the asset deck is forced, as the dice are.
DRAWN = {
    "curse-of-the-scorpion": ("sorcerers-scepter", "spellbook", "stygian-artifact"),
    "shadow-from-acheron": ("key",),
}
# scenario, winner, reason: the errands
GAMES = {
    ("when-the-dead-walk", "heroes", "Skuthus dead"): [
        "amra-the-lion walk skuthus, kill plain-skeletons-1 1, kill skuthus"
    ],
    ("when-the-dead-walk", "overlord", TIME): [],
    ("magnificent-three", "heroes", "Shuang Miàn dead"): [
        "conan walk road, kill honor-guards-2 1, kill artifact-3 1, wait 7, kill shuang-mian",
        "shentu walk stall-1, kill khitan-guards-1 1, kill artifact-1 1, run stall-4, kill khitan-guards-2 1, "
        "kill artifact-2 1",
        "hadrathus walk shrine, kill artifact-4",
    ],
    ("magnificent-three", "overlord", TIME): [],
    ("treasure-chest", "heroes", "The sarcophagus is out of the swamp"): [
        "zelata use let-go",
        "ngora " + ", ".join(f"use bear {area}" for area in (*WADE, "south-east-bank", "away")),
    ],
    ("treasure-chest", "overlord", TIME): [],
    ("price-of-success", "heroes", "The alarm is sounded"): [
        "zaporavo " + ", ".join(f"walk fire-{n}, use light-a-fire 1" for n in (1, 2, 3))
    ],
    ("price-of-success", "overlord", "All heroes dead"): [
        "zaporavo walk gate",
        "pallantides wait 2, kill zaporavo",
        "guards-1 kill zaporavo",
    ],
    ("curse-of-the-scorpion", "heroes", "The curse is broken"): [
        "shevatas run chest-2, open chest-2 1, run chest-1, open chest-1 1, walk quay-lane, run quay-3, "
        "throw sorcerers-scepter harbor-3 1, throw spellbook harbor-3 1",
        "ikhmet wait 3, run chest-6, open chest-6 1, run harbor-3",
    ],
    ("curse-of-the-scorpion", "overlord", TIME): [],
    ("shadow-from-acheron", "heroes", "Xaltotun reaches Hadrathus"): [
        "shevatas run south-aisle-west, open south-door 2, run chest-2, open chest-2 1, walk choir-south, "
        "open sealed-door key 1",
        "xaltotun walk choir-south, run rotunda",
    ],
    ("shadow-from-acheron", "overlord", "Xaltotun dead"): [
        "overlord " + ", ".join(["activate event, choose collapse, choose nave-south"] * 2)
    ],
}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game[0]}-{game[1]}")
def test_a_side_can_win(game):
    scenario, *ending = game
    script = Script(scenario)
    for place, card in enumerate(DRAWN.get(scenario, ())):
        script.game.secrets.deck[place] = script.index(card)
    assert script.play(*GAMES[game]).finish() == tuple(ending)


def cost(game, model, origin, to):
    return crossing_cost(game.game, game.index(model), game.index(origin, "areas"), game.index(to, "areas"))


def armor(game, model):
    return fixed_armor(game.game, game.index(model), Blow.MELEE, NONE, game.index("ngora"))


def on_board(game, prefix):
    return [
        game.where(piece.id)
        for piece in game.names.pieces
        if piece.id.startswith(prefix) and game.where(piece.id) not in ("stock", "dead")
    ]


def test_dead_walk_each_skeleton_is_a_point_of_armor():
    game = Script("when-the-dead-walk", "heroes.ngora.area=inner-ruin").play()
    assert armor(game, "skuthus") == 7
    assert armor(game.play("ngora kill plain-skeletons-1"), "skuthus") == 6


def test_dead_walk_the_demon_replaces_the_event_that_was_not_played():
    game = Script("when-the-dead-walk").play("overlord activate event, choose summon-the-demon")
    assert (game.river[-2], game.life("dark-demon")) == ("dark-demon", 8)
    assert game.river[-1].startswith("event") and len(game.river) == 7


def test_magnificent_three_only_a_blow_of_3_destroys_an_artifact():
    game = Script("magnificent-three", "heroes.conan.area=road", "heroes.conan.items=sword,crossbow",
                  "units.honor-guards.areas=shrine").play()  # fmt: skip
    assert not game.can("conan ranged artifact-3 crossbow 1")
    game.face = 1
    assert game.do("conan melee artifact-3 sword 1").where("artifact-3") == "road"
    assert game.do("conan melee artifact-3 sword 2").where("artifact-3") == "dead"


def test_magnificent_three_the_sorcerer_takes_the_place_and_the_slot_of_the_demon():
    game = Script("magnificent-three", "things.artifact.areas=shop").play("conan kill artifact")
    assert (game.where("shuang-mian"), game.river[0], game.result()) == ("cemetery", "shuang-mian", False)
    assert game.index("shuang-mian", "tiles") not in game.game.dead_tiles and "outer-dark-demon" not in game.river


def test_treasure_chest_the_bearers_share_the_load_and_do_nothing_else():
    game = Script("treasure-chest", "heroes.zelata.items=life-potion").play()
    laden = game.piece("zelata").encumbrance
    assert not game.can("zelata use boris-rage ngora") and not game.can("zelata use life-potion")
    assert not game.can("ngora move south-walk")
    game.do("ngora use let-go")
    assert game.piece("zelata").encumbrance == laden + 1
    game.do("zelata use bear south-walk")
    assert [game.where(name) for name in ("sarcophagus", "savage-belit", "ngora")] == [
        "south-walk",
        "south-walk",
        "south-west-hut",
    ]


def test_treasure_chest_nobody_bears_more_than_he_can_nor_where_all_do_not_fit():
    game = Script("treasure-chest").play("ngora use let-go", "amra-the-lion use let-go", "savage-belit use let-go")
    assert not game.can("zelata use bear south-walk")
    game = Script("treasure-chest", "units.pict-archers.areas=south-walk").play()
    assert game.can("ngora use bear west-walk") and not game.can("ngora use bear south-walk")
    assert game.do("zelata use let-go").can("ngora use bear south-walk")


def test_treasure_chest_a_blocker_holds_the_bearers():
    game = Script("treasure-chest", "units.pict-warriors.areas=south-west-hut").play()
    assert not game.can("ngora use bear south-walk")


def test_price_of_success_each_fire_adds_a_pirate_to_an_order():
    game = Script("price-of-success", "heroes.zaporavo.area=terrace-west").play("zaporavo use light-a-fire 1")
    gems = game.reserve("zaporavo")
    game.do("zaporavo use give-an-order pirates-2").do("choose pirates-3")
    assert [game.can(f"pirates-{n} move pit") for n in (1, 2, 3)] == [False, True, True]
    assert game.do("pass").reserve("zaporavo") == gems - 1
    assert [game.can(f"zaporavo use give-an-order pirates-{n}") for n in (1, 2, 3)] == [True, False, False]


def test_price_of_success_the_cape_pays_for_three_orders_a_turn():
    game = Script("price-of-success").play()
    for n in (1, 2, 3):
        game.do(f"zaporavo use give-an-order-by-the-cape pirates-{n}").do("pass")
    assert game.reserve("zaporavo") == 10 and not game.can("zaporavo use give-an-order-by-the-cape pirates-4")
    assert game.play("zaporavo wait 2").can("zaporavo use give-an-order-by-the-cape pirates-1")


def test_price_of_success_a_lever_needs_more_models_than_the_hero_has():
    game = Script("price-of-success", "units.valeria.areas=balcony", "units.balthus.areas=hall-passage")
    assert on_board(game.play("zaporavo wait 2"), "lever") == ["guardroom-south", "balcony"]
    game.play("kothian-archer run gallery-north", "balthus run guardroom-south")
    assert game.finish() == ("overlord", "Conan is free")


def test_price_of_success_the_dragons_return():
    game = Script("price-of-success").play("overlord activate event, choose return-of-the-dragons")
    assert len(on_board(game, "black-dragons")) == 5


def limits(game, hero):
    return [exertion_limit(game.game, game.index(hero), space) for space in (Space.MELEE, Space.MOVE)]


def stung(hero, *settings):
    return Script("curse-of-the-scorpion", f"heroes.{hero}.area=alley-south", *settings)


@pytest.mark.parametrize(("hero", "stings"), [("conan", 9), ("shevatas", 8), ("ikhmet", 8)])
def test_scorpion_poison_kills_when_both_limits_are_gone(hero, stings):
    assert sum(limits(stung(hero).play(), hero)) == stings
    for damage, left in ((stings - 1, [0, 1]), (stings, None)):
        game = stung(hero, f"heroes.{hero}.items=kris", f"modifiers.big={{who='scorpions',melee_bonus={damage - 2}}}")
        game.play(f"scorpions-1 melee {hero}")
        assert (limits(game, hero), game.wounds(hero)) == (left, 0) if left else game.where(hero) == "dead"


def test_scorpion_ikhmet_sheds_a_token_in_each_turn_and_an_antidote_clears_a_space():
    game = stung("ikhmet", "heroes.ikhmet.items=antidote", "modifiers.big={who='scorpions',melee_bonus=1}")
    assert limits(game.play("scorpions-1 melee ikhmet"), "ikhmet") == [1, 4]
    assert limits(game.play("ikhmet wait 2"), "ikhmet") == [2, 4]
    assert limits(game.play("ikhmet use antidote, choose cure-melee"), "ikhmet") == [4, 4]


def test_scorpion_the_trapped_chest_springs_once():
    game = Script(
        "curse-of-the-scorpion", "chests.areas=street-1", "chests.contents=trapped-chest",
        "heroes.conan.items=sorcerers-scepter,stygian-artifact,spellbook",
    )  # fmt: skip
    game.play("shevatas open chest 1")
    assert (game.where("trapped-chest"), game.wounds("ikhmet"), game.wounds("shevatas")) == ("dead", 2, 2)


def test_scorpion_a_surge_brings_up_to_six():
    game = Script("curse-of-the-scorpion").play("overlord activate event" + ", choose street-3" * 5)
    assert on_board(game, "scorpions").count("street-3") == 5 and len(on_board(game, "scorpions")) == 9


def test_acheron_thalis_steals_the_artifact_for_an_acolyte_who_drops_it_when_he_dies():
    game = Script("shadow-from-acheron", "units.thalis.areas=nave-south", "units.elite-acolytes.areas=nave-north")
    game.play("thalis use steal, choose elite-acolytes")
    assert game.where("stygian-artifact") == "elite-acolytes"
    assert game.play("baal-pteor kill elite-acolytes").where("stygian-artifact") == "nave-north"


def test_acheron_the_statue_is_mere_stone_until_it_wakes():
    game = Script("shadow-from-acheron", "units.statue.areas=nave-north").play()
    assert not game.can("baal-pteor melee statue - 1") and "statue" not in game.river
    game.play("overlord activate event, choose wake-the-statue", "baal-pteor wait 2")
    assert game.can("baal-pteor melee statue - 1") and game.river[-1] == "statue"


def test_acheron_a_collapse_hurts_and_slows_those_without_climb():
    game = Script("shadow-from-acheron").play("overlord activate event, choose collapse, choose nave-south")
    assert game.wounds("xaltotun") == 6
    assert [cost(game, "xaltotun", "nave-south", "nave-north"), cost(game, "xaltotun", "nave-north", "nave-south")] == [
        2,
        2,
    ]
    assert cost(game, "nyaga", "nave-south", "nave-north") == 1


def test_acheron_a_barricade_closes_a_border():
    game = Script("shadow-from-acheron")
    game.play("overlord activate event, choose barricade, choose nave-south, choose nave-north")
    assert cost(game, "xaltotun", "nave-south", "nave-north") == NO_WAY


def test_acheron_units_open_all_doors_but_the_sealed_one_and_not_under_mind_control():
    game = Script("shadow-from-acheron").play()
    game.do("xaltotun use mind-control black-acolytes-1")
    assert game.can("choose altar") and not game.can("choose library-south")
    game.do("choose altar").play("overlord activate black-acolytes")
    assert cost(game, "black-acolytes-1", "choir-north", "library-south") == 2
    assert cost(game, "black-acolytes-2", "choir-south", "rotunda") == NO_WAY
