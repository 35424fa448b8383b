"""Pots and rerolls, and the engine's dice against their exact odds."""

import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

from benchmarks.testbed.small import small_scenario
from sim.dice.notation import parse_pot
from sim.dice.odds import at_least, exactly
from sim.engine.machine import apply, new_game, start
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.game import Decision, Game, Reroll
from sim.jit.bits import NONE
from sim.jit.compile import entry
from tests.support.table import Table

AXE = 'heroes.conan.items = ["battle-axe"]\nunits.ogre.life = 20\n'
GAMES = 20_000


@pytest.mark.rules("DICE-1", "DICE-2")
def test_a_pot_is_rolled_whole_and_its_faces_are_added():
    table = Table('heroes.conan.items = ["sword"]\nunits.ogre.life = 20')
    table.do("conan melee ogre sword 2", 3, 1, 2, until="reroll")
    assert (table.pots, table.game.roll.total) == (["2R+1O"], 6)
    assert not table.can("conan melee ogre sword 1")
    assert table.do("pass").life("ogre") == 14


@pytest.mark.rules("DICE-3", "T-26", "C-28")
@pytest.mark.parametrize("die", range(3))
def test_an_arrow_rerolls_any_one_die_of_its_colour_and_the_new_face_stands(die):
    table = Table(AXE).do("conan melee ogre battle-axe 2", 2, 2, 2, until="reroll")
    table.do(f"reroll {die} arrow", 0, until="reroll")
    assert (table.game.roll.total, table.reserve("conan")) == (4, 9)
    assert not any(table.can(f"reroll {other} arrow") for other in range(3))


@pytest.mark.rules("DICE-3", "DICE-4")
def test_no_die_takes_two_arrows_or_one_of_another_colour():
    table = Table('units.ogre.melee = "1R+2Y~"').activate("ogre").do("ogre melee hero", 0, 0, 0, until="reroll")
    table.do("reroll 1 arrow", 0, until="reroll")
    assert [table.can(f"reroll {die} arrow") for die in range(3)] == [False, False, True]


@pytest.mark.rules("DICE-5", "DICE-6", "C-24")
def test_paid_rerolls_repeat_and_end_the_free_ones():
    table = Table(AXE).do("conan melee ogre battle-axe 1", 0, 0, until="reroll")
    table.do("reroll 0 paid", 1, until="reroll")
    assert not table.can("reroll 1 arrow")
    assert table.life("ogre") == 20
    table.do("reroll 0 paid", 3)
    assert (table.life("ogre"), table.gems("conan")) == (17, (8, 3, 0, 0))


@pytest.mark.rules("SKILL-support", "DICE-4", "A-25", "A-18")
def test_support_gives_a_friend_one_more_reroll_of_any_die():
    table = Table("""
        heroes.conan.items = ["battle-axe", "leather-armor"]
        heroes.belit.items = ["dagger"]
        heroes.zelata = {}
        units.ogre.life = 20
    """)
    table.do("conan melee ogre battle-axe 1", 0, 0, until="reroll").do("reroll 0 arrow", 0, until="reroll")
    table.do("reroll 0 support", 3, until="reroll")
    assert not table.can("reroll 1 support")
    assert table.do("pass").reserve("conan") == 10
    table.do("zelata move b").do("belit melee ogre dagger 1", until="reroll")
    assert not table.can("reroll 0 support")
    table.do("pass").activate("ogre").do("ogre melee conan", 3, until="guard").do("pass", 0, until="reroll")
    assert table.do("reroll 0 support", 2).wounds("conan") == 1


@pytest.mark.rules("SKILL-jinx", "A-25")
def test_jinx_stops_every_reroll_of_the_enemies_in_its_area():
    table = Table(AXE + 'heroes.belit = {}\nunits.mummies = {}\nunits.wolf.areas = ["b"]')
    table.do("conan melee ogre battle-axe 1", 1, 0, until="guard").do("pass")
    table.do("conan move b").do("conan melee wolf battle-axe 1", until="reroll")
    assert table.can("reroll 0 arrow")


@entry
def roll_ogre(game: Game, index: int, below: int) -> int:
    """The ogre's attack, with its arrows spent on the dice that show less than `below`."""
    start(game, 7, index)
    apply(game, action(Act.ACTIVATE, NONE, 0))
    apply(game, action(Act.MELEE, 1, 0))
    for die in range(game.roll.count):
        if game.decision == Decision.REROLL and game.roll.dice[die].face < below:
            apply(game, action(Act.REROLL, NONE, die, Reroll.ARROW))
    if game.decision == Decision.REROLL:
        apply(game, PASS)
    return game.roll.total


def totals(pot, below, more=""):
    scenario = small_scenario(f'first = "overlord"\nunits.ogre.melee = "{pot}"\n{more}')
    game = new_game(scenario.record)
    return np.bincount([roll_ogre(game, index, below) for index in range(GAMES)])


@pytest.mark.rules("DICE-1", "DICE-3")
@pytest.mark.parametrize(("pot", "below"), [("1Y", 0), ("1O", 0), ("1R", 0), ("1R+1O+2Y", 0), ("2Y~", 1), ("2R~", 2)])
def test_the_engine_rolls_the_exact_odds(pot, below):
    assert chisquare(totals(pot, below), exactly(parse_pot(pot)) * GAMES).pvalue > 1e-4


def test_rerolling_for_a_number_reaches_it_as_often_as_the_solver_says():
    assert binomtest(int(totals("1Y~", 2)[2]), GAMES, at_least(parse_pot("1Y~"))[2]).pvalue > 1e-4


def test_a_scenario_can_change_the_faces():
    assert set(np.flatnonzero(totals("1R", 0, "dice.red = [4, 4, 4, 9, 9, 9]"))) == {4, 9}
