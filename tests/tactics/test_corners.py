"""Corners where `seasoned` must still find a legal action."""

from sim.engine.codes import Side
from sim.engine.jit.compile import call
from sim.engine.machine import apply
from sim.study.match import Match
from sim.study.policies import find_policy
from sim.tactics.mind import wake
from tests.support.table import Table


def test_a_flying_hero_who_finds_an_area_full_flies_on():
    table = Table("""
        heroes.hero.skills = ["flying"]
        units.ogre.areas = ["b"]
        board.areas.b.capacity = 1
    """).do("hero move b")
    mind = Match(table.scenario, *(find_policy("seasoned", Side(side)) for side in range(2))).mind(Side.HEROES)
    wake(mind, 1, 0)
    assert apply(table.game, call(mind.policy, table.game, mind))
    assert table.where("hero") in ("a", "c")
