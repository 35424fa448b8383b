"""Orders that trained players give, and that the heuristics carry out."""

import pytest

from sim.ai.heuristic.overruling import end_of_walk, hold_back, walk_to, walks_of
from sim.ai.heuristic.reachable_areas import Walks
from sim.ai.mind import wake
from sim.ai.network.policy import commit
from sim.engine.machine import apply
from sim.engine.state.actions import PASS
from sim.engine.state.game import Decision
from sim.jit.compile import call
from tests.support.seasoned import SeasonedMatch
from tests.support.table import Table

HUNT = """
heroes.hero = { area = "b" }
units.ogre = { life = 9, areas = ["a"] }
victory.heroes = { dead = "ogre" }
"""


def advised(table):
    mind = SeasonedMatch(table.scenario).mind(table.game.decider)
    wake(mind, 1, 0)
    return mind, call(mind.policy, table.game, mind)


def carry_out(table, move):
    """Then `seasoned` plays the rest of the turn or the activation."""
    game, (mind, hint) = table.game, advised(table)
    turn = game.turn
    assert apply(game, commit(game, mind, mind.policy, hint, hint if move is None else move))
    while game.turn == turn and game.decision != Decision.TILE and not game.over:
        assert apply(game, call(mind.policy, game, mind) if game.decider == mind.side else PASS)


def area_of(table, model):
    return table.names.areas[table.game.pieces[table.index(model)].area].id


def test_left_to_himself_the_hero_goes_for_the_ogre():
    carry_out(table := Table(HUNT), None)
    assert area_of(table, "hero") == "a"


@pytest.mark.parametrize("area", ["b", "d"])
def test_a_hero_goes_where_he_is_sent_and_does_not_walk_back(area):
    table = Table(HUNT)
    carry_out(table, walk_to(table.index("hero"), table.index(area, "areas")))
    assert area_of(table, "hero") == area


def test_a_single_step_against_the_advice_is_not_undone():
    table = Table(HUNT)
    carry_out(table, table.action("hero move c"))
    assert area_of(table, "hero") == "c"


@pytest.mark.parametrize("area", ["a", "c", "d"])
def test_a_unit_goes_where_it_is_sent_and_buys_the_points(area):
    table = Table(HUNT).activate("ogre")
    carry_out(table, walk_to(table.index("ogre"), table.index(area, "areas")))
    assert area_of(table, "ogre") == area


def test_a_hero_who_is_held_back_keeps_his_gems_while_the_other_fights():
    table = Table(HUNT + 'heroes.other = { area = "b" }')
    carry_out(table, hold_back(table.index("hero")))
    assert (area_of(table, "hero"), area_of(table, "other")) == ("b", "a")
    assert table.game.purses[table.index("hero")].gems[0] == 10


@pytest.mark.parametrize(("walker", "end"), [("hero", "a"), ("ogre", "d")])
def test_the_advised_walk_is_known_by_its_end(walker, end):
    table = Table(HUNT.replace('"b"', '"d"'))
    table = table.activate("ogre") if walker == "ogre" else table
    mind, hint = advised(table)
    walks = walks_of(table.game, mind, table.index(walker), Walks())
    assert end_of_walk(table.game, mind, hint, walks) == table.index(end, "areas")
