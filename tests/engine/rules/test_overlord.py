"""The River, activations, reinforcements and allies."""

import pytest

from sim.engine.state.game import Decision
from tests.support.table import Table

THREE = 'units = { x.areas = ["d"], y.areas = ["d"], z.areas = ["d"] }\n'
SLAY = 'actions.slay = { price = "free", target = "models", do = { kill = "target" } }\n'


def slay(table, *names):
    for name in names:
        table.do(f"hero use slay {name}")
    return table


@pytest.mark.rules("T-9", "RIVER-1", "RIVER-2", "RIVER-3", "RIVER-4", "C-18")
def test_a_tile_costs_its_slot_and_goes_last_twice_a_turn_at_most():
    table = Table(THREE).activate("z")
    assert (table.gems("overlord"), table.river) == ((7, 0, 3, 0), ["x", "y", "event", "z"])
    assert table.activate("z").reserve("overlord") == 3
    assert table.do("pass").game.round == 2
    table.take_stances().end_turn()
    assert (table.can("activate event"), table.can("activate z"), table.can("pass")) == (True, False, True)


@pytest.mark.rules("A-6")
def test_slots_past_the_eighth_cost_eight():
    table = Table("".join(f"units.u{number}.areas = ['d']\n" for number in range(10)))
    assert table.activate("u9").reserve("overlord") == 2


@pytest.mark.rules("OL-2", "OL-3", "OL-4", "OL-5", "C-12", "C-13", "A-12", "A-13")
def test_a_tile_moves_then_attacks_once_with_each_model_and_buys_up_to_its_base():
    table = Table("""
        units.x.areas = ["d"]
        heroes.hero.area = "b"
        units.picts = { tile = "pict-hunters", areas = ["a", "a"] }
    """).activate("picts")
    assert not table.can("x move c")
    table.do("picts-1 move b").do("picts-1 melee hero", 0, 0)
    assert (table.pots, table.can("picts-1 melee hero"), table.reserve("overlord")) == (["2Y"], False, 8)
    assert table.do("picts-2 move b").reserve("overlord") == 7
    assert table.do("picts-1 move c").do("picts-1 move d").reserve("overlord") == 5
    assert (table.can("picts-1 move c"), table.can("picts-2 melee hero")) == (False, True)


@pytest.mark.rules("OL-7", "OL-8", "OL-9")
def test_rerolls_and_abilities_cost_a_gem_that_reaches_fatigue_at_the_end_of_the_turn():
    table = Table("""
        units.ogre = {}
        actions.roar = { who = "ogre", price.gems = 1, do = { hurt = "hero", damage = 1 } }
    """).activate("ogre")
    table.do("ogre use roar").do("ogre melee hero", 0, until="reroll").do("reroll 0 paid", 2)
    assert (table.wounds("hero"), table.gems("overlord")) == (3, (7, 2, 1, 0))
    assert table.end_turn().gems("overlord") == (7, 0, 3, 0)


@pytest.mark.rules("T-10", "T-11", "T-12", "OL-1")
def test_the_overlords_turn_in_the_village():
    table = Table("""
        heroes = { hadrathus = {}, conan = { area = "c", items = ["leather-armor"] } }
        board = { areas.hut = {}, borders = [{ between = ["d", "hut"], kind = "flap" }] }
        overlord = { reserve = 3, fatigue = 7, recovery = 5, river = ["hunters", "event", "warriors"] }
        units.warriors = { tile = "pict-warriors", areas = ["a", "b", "d"] }
        units.hunters = { tile = "pict-hunters", areas = ["hut", "hut", "hut", "hut"] }
    """)
    assert table.end_turn().reserve("overlord") == 8
    table.activate("warriors").do("warriors-1 move b").do("warriors-1 move c")
    assert table.do("warriors-2 move c").do("warriors-3 move c").reserve("overlord") == 8 - 3 - 1
    assert table.do("warriors-1 melee conan", 2, 1).wounds("conan") == 1
    assert table.do("warriors-2 melee conan", 3, until="guard").do("conan guard 1", 1, 1).wounds("conan") == 2
    assert table.do("warriors-3 melee conan", 2, until="guard").do("conan guard 1", 2, 0).wounds("conan") == 2
    table.activate("hunters")
    for number in range(1, 5):
        table.do(f"hunters-{number} move d")
    assert (table.reserve("overlord"), table.river) == (8 - 5, ["event", "warriors", "hunters"])


@pytest.mark.rules("RIVER-6", "C-2")
@pytest.mark.parametrize(("stays", "river"), [("false", ["event", "(rats)"]), ("true", ["(rats)", "event"])])
def test_a_tile_dies_with_its_last_model(stays, river):
    table = Table(SLAY + f"units.rats.areas = ['d', 'd']\nrules.dead_tile_stays = {stays}")
    assert slay(table, "rats-1").river == ["rats", "event"]
    assert slay(table, "rats-2").river == river


@pytest.mark.rules("RIVER-5", "A-9")
def test_either_of_twin_tiles_activates_their_model_and_both_die_with_it():
    table = Table(SLAY + THREE + "overlord.river = ['x', 'y', 'x', 'z']")
    twins = [table.names.tiles[tile].id for tile in (0, 2)]
    for tile in twins:
        assert table.activate(tile).can("x move c")
    slay(table.next_round(), "x")
    assert table.river == ["y", "z", *(f"({tile})" for tile in twins)]


@pytest.mark.rules("RIVER-7", "A-8")
def test_a_dead_tile_can_be_activated_to_send_it_last():
    table = slay(Table(SLAY + THREE), "x", "y").activate("x")
    assert (table.river, table.reserve("overlord"), table.game.activations) == (["z", "event", "(y)", "(x)"], 7, 1)


@pytest.mark.rules("RIVER-8", "C-19", "A-14")
def test_dredging_loses_two_gems_for_good_fatigue_first_and_is_no_activation():
    table = slay(Table(SLAY + THREE + "overlord = { reserve = 2, fatigue = 3 }"), "x", "y", "z").end_turn()
    assert not table.can("dredge event")
    assert table.do("dredge x").gems("overlord") == (2, 0, 1, 0)
    assert table.do("dredge y").gems("overlord") == (1, 0, 0, 0)
    assert (table.river, table.can("dredge z"), table.game.activations) == (["event", "(z)"], False, 0)


@pytest.mark.rules("RIVER-8", "A-14")
def test_dredging_needs_no_gem_in_reserve():
    table = slay(Table(SLAY + THREE + "overlord = { reserve = 0, fatigue = 3 }"), "x").end_turn()
    assert table.do("dredge x").gems("overlord") == (0, 0, 1, 0)


FALLEN = (
    SLAY
    + """
    units.hunters = { tile = "pict-hunters", areas = ["b", "b", "b", "b"] }
    units.warriors = { tile = "pict-warriors", areas = ["b", "b", "b"] }
    units.captain.areas = ["b"]
    board.areas.d.capacity = 3
    event.reinforce = { points = 4, areas = ["d"] }
"""
)
HUNTERS, WARRIORS = [f"hunters-{n}" for n in (1, 2, 3, 4)], [f"warriors-{n}" for n in (1, 2, 3)]


@pytest.mark.rules("T-13", "T-14", "REINF-1", "REINF-3", "REINF-4")
def test_four_hunters_come_back_and_the_last_stands_beside_the_full_area():
    table = Table(
        FALLEN
        + "overlord.river = ['warriors', 'captain', 'warriors', 'captain', 'warriors', 'captain', 'event', 'hunters']"
    )
    slay(table, *HUNTERS).activate("event")
    assert (table.reserve("overlord"), table.river[-2:]) == (3, ["(hunters)", "event"])
    for hunter in HUNTERS[:3]:
        assert not table.can(f"{hunter} reinforce c")
        table.do(f"{hunter} reinforce d")
    table.do("hunters-4 reinforce c")
    assert (table.river[-2:], table.decision) == (["hunters", "event"], Decision.TILE)


@pytest.mark.rules("T-13", "REINF-1", "REINF-2", "A-10")
def test_only_dead_minions_of_tiles_still_in_the_river_come_back_each_at_its_cost():
    table = slay(Table(FALLEN), *WARRIORS, "captain").activate("event")
    assert [table.can(f"{model} reinforce d") for model in ("hunters-1", "captain")] == [False, False]
    assert table.do("warriors-1 reinforce d").do("warriors-2 reinforce d").decision == Decision.TILE
    table = slay(Table(FALLEN), *WARRIORS).end_turn().do("dredge warriors")
    assert table.activate("event").decision == Decision.TILE


@pytest.mark.rules("RIVER-9", "SETUP-6", "REINF-2")
def test_the_event_tile_gives_one_event_or_reinforcements():
    table = Table("""
        units.hyenas = { areas = ["d"], stock = 1 }
        event = { reinforce = { points = 1, areas = ["c"] }, choices.quake.do = { hurt = "heroes", damage = 1 } }
    """)
    assert (table.activate("event").do("choose quake").wounds("hero"), table.where("hyenas-2")) == (1, "stock")
    table.activate("event").do("choose reinforce").do("hyenas-2 reinforce c")
    assert (table.wounds("hero"), table.where("hyenas-2")) == (1, "c")


BAND = """
    heroes = { belit = {}, zelata = {}, hero = {} }
    allies.guards = { tile = "belits-guards", movement = 2, areas = ["d", "d"] }
    units.ogre = { areas = ["c"], life = 9 }
    board.no_sight.a = ["d"]
"""


@pytest.mark.rules("ALLY-1", "ALLY-2", "ALLY-6", "ALLY-7", "SKILL-leadership", "C-9")
def test_any_leader_activates_each_ally_once_a_turn_for_a_gem():
    table = Table(BAND)
    assert not table.can("hero command guards-1")
    assert not table.can("guards-1 move c")
    assert not table.do("belit command guards-1").can("guards-2 move c")
    assert [table.do("pass").can("zelata command guards-1"), table.can("zelata command guards-2")] == [False, True]
    assert (table.gems("belit"), table.end_turn().gems("belit")) == ((8, 1, 0, 0), (8, 0, 1, 0))
    assert [table.next_round("belit").can("belit command guards-1"), table.can("zelata command guards-1")] == [
        False,
        True,
    ]


@pytest.mark.rules("ALLY-3", "ALLY-4", "MELEE-5", "A-46")
def test_an_ally_moves_attacks_once_and_then_only_buys_points_up_to_its_base():
    table = Table(BAND).do("zelata command guards-1").do("guards-1 move c")
    table.do("guards-1 melee ogre", 0, until="reroll").do("reroll 0 paid", 2)
    assert (table.life("ogre"), table.can("guards-1 melee ogre"), table.reserve("zelata")) == (7, False, 7)
    table.do("guards-1 move b")
    assert (table.reserve("zelata"), table.reserve("belit"), table.decision) == (5, 9, Decision.HERO_ACTION)


@pytest.mark.rules("ALLY-5")
def test_a_leader_in_either_stance_buys_an_ally_guard_and_rerolls():
    table = (
        Table(BAND, cautious=["belit"]).activate("ogre").do("ogre move d").do("ogre melee guards-1", 3, until="guard")
    )
    assert not table.can("hero guard 1")
    table.do("belit guard 2", 1, 0, until="reroll").do("reroll 1 paid", 1)
    assert (table.pots[1], table.where("guards-1"), table.reserve("belit")) == ("2O", "d", 6)


@pytest.mark.rules("ALLY-5")
def test_the_richest_leader_buys_the_rerolls_that_no_leader_has_taken_on():
    table = Table(BAND + "allies.wolf.items = ['leather-armor']").do("belit command guards-1")
    table.do("pass").activate("ogre").do("ogre move b").do("ogre move a").do("ogre melee wolf", 1, until="guard")
    table.do("pass", 0, until="reroll").do("reroll 0 paid", 1)
    assert (table.where("wolf"), table.reserve("belit"), table.reserve("zelata")) == ("a", 8, 8)


@pytest.mark.rules("ALLY-8", "A-46")
def test_allies_leave_with_the_last_leader_and_only_idle_while_he_is_overloaded():
    table = Table(SLAY + BAND)
    assert slay(table, "belit").where("guards-1") == "d"
    assert slay(table, "zelata").where("guards-1") == "stock"
    table = Table("""
        heroes.hero = { items = ["sword"], skills = [{ name = "leadership", lost_at = 2 }] }
        allies.wolf = {}
    """)
    assert (table.where("wolf"), table.can("hero command wolf")) == ("a", False)
    assert table.do("hero drop sword").can("hero command wolf")
