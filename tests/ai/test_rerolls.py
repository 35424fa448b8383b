"""A reroll is played for what it can still bring about."""

import pytest

from sim.engine.state.actions import PASS, Act, kind_of
from sim.jit.compile import call
from tests.support.seasoned import hero_win_rate, heroes_mind
from tests.support.table import Table, small_scenario

# Two red dice, one free reroll, and five successes to kill.
ONE_GEM = """
    heroes.conan = { items = ["battle-axe"], gems = 1 }
    overlord.reserve = 0
    units.ogre = { armor = 2, life = 3 }
    victory = { heroes.dead = "ogre", time_out = "overlord" }
"""


def test_the_last_blow_kills_as_often_as_the_dice_allow():
    games = 40_000  # the standard error is 0.23 points, and keeping a pair of twos would lose 1.85
    assert hero_win_rate(small_scenario(ONE_GEM, "rounds = 1"), games) == pytest.approx(8 / 27, abs=0.007)


@pytest.mark.parametrize(("rounds", "rerolls"), [(1, True), (8, False)])
def test_two_sure_wounds_are_staked_on_a_kill_only_when_no_blow_will_follow(rounds, rerolls):
    table = Table(small_scenario(ONE_GEM, f"rounds = {rounds}"))
    mind = heroes_mind(table)
    call(mind.policy, table.game, mind)  # he takes up the hunt
    table.do("conan melee ogre battle-axe 1", 2, 2, until="reroll")
    move = call(mind.policy, table.game, mind)
    assert kind_of(move) == Act.REROLL if rerolls else move == PASS
