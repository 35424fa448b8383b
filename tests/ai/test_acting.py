"""`seasoned` in a tile's activation, and when it could counterattack."""

import pytest

from sim.ai.mind import wake
from sim.engine.machine import apply
from sim.engine.state.actions import PASS
from sim.engine.state.codes import Side
from sim.engine.state.game import Decision
from sim.jit.compile import call
from tests.support.seasoned import SeasonedMatch, heroes_mind, heroes_turn
from tests.support.table import Table

GAP = 'board.borders = [{ between = ["a", "d"], kind = "leap", over = ["b"] }]\n'


def activation(text, tile, *faces):
    """The Overlord's actions in it, rerolls aside. The heroes decline all."""
    table, played = Table(text).activate(tile), []
    mind = SeasonedMatch(table.scenario).mind(Side.OVERLORD)
    wake(mind, 1, 0)
    table.force(*faces)
    while table.game.active == Side.OVERLORD and table.decision != Decision.TILE and not table.game.over:
        played.append(call(mind.policy, table.game, mind) if table.decision == Decision.UNIT_ACTION else PASS)
        assert apply(table.game, played[-1])
    return table, played


def test_the_nearest_model_takes_the_last_room_beside_a_hero():
    table, played = activation('board.areas.a.capacity = 2\nunits.guards.areas = ["c", "b"]', "guards")
    assert played[0] == table.action("guards-2 move a")
    assert {table.action(f"guards-{number} melee hero") for number in (1, 2)} <= set(played)


def test_the_archer_with_one_target_shoots_before_the_one_with_two():
    text = """
        heroes = { hero = {}, other.area = "b" }
        board.no_sight.d = ["b"]
        units.archers = { areas = ["c", "d"], movement = 0, ranged = "2R" }
    """
    table, played = activation(text, "archers")
    assert played[0] == table.action("archers-2 ranged hero")


def test_a_model_does_not_fill_the_area_from_which_it_would_strike():
    text = """
        board = { areas = { a.capacity = 1, b.capacity = 1 }, borders = [{ between = ["a", "d"] }] }
        units.ogre.areas = ["c"]
    """
    table, played = activation(text, "ogre")
    assert played[:2] == [table.action("ogre move d"), table.action("ogre melee hero")]


def test_a_unit_leaps_out_of_a_crowd_that_it_could_not_walk_out_of():
    text = """
        heroes = { one = {}, two = {}, three = {} }
        units.ogre.skills = ["leap"]
        overlord.reserve = 1
        victory.overlord = { who = "ogre", in = "d" }
    """
    assert activation(GAP + text, "ogre", 3)[0].winner == "overlord"


def test_a_hero_leaps_out_of_a_crowd_that_he_could_not_walk_out_of():
    table = Table(f"""{GAP}
        heroes.hero = {{ skills = ["leap"], cannot = "attack" }}
        units.ogres.areas = ["a", "a", "a", "a", "a"]
        board.areas.a.capacity = 6
        victory.heroes = {{ who = "hero", in = "d" }}
    """)
    table.force(3)
    assert heroes_turn(table).winner == "heroes"


@pytest.mark.parametrize(
    ("more", "strikes"),
    [
        ("units.ogre = {}", True),
        ('units.ogre = {}\nplan.heroes = [{ protect = "ogre" }]', False),
        ('units.ogre.skills = ["attack-from-beyond"]', False),
        ('units.ogre.skills = ["attack-from-beyond"]\nvictory.heroes.dead = "ogre"', True),
    ],
)
def test_a_counterattack_is_declined_only_if_the_attackers_death_would_be_a_loss(more, strikes):
    table = Table(f"heroes.valeria = {{}}\n{more}").activate("ogre").do("ogre melee valeria", 0, until="counterattack")
    mind = heroes_mind(table)
    assert call(mind.policy, table.game, mind) == (table.action("valeria counterattack") if strikes else PASS)
