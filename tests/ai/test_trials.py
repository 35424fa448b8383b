"""`seasoned` judges a scenario's own spells by trying them on a copy of the game."""

import pytest

from benchmarks.testbed.small import small_scenario
from sim.ai.analysis.routes import Atlas
from sim.batches.chunks import play_chunk
from sim.batches.match import Match
from sim.batches.playthrough import playthrough
from sim.batches.policies import SEASONED
from sim.engine.state.actions import Act, kind_of
from sim.jit.records import sparse


def casts_and_trials(tables):
    atlas = sparse(Atlas)
    moves = [moment.action for moment in playthrough(Match(small_scenario(tables), SEASONED, SEASONED), 1, 0, atlas)]
    return sum(kind_of(move) == Act.USE for move in moves[1:]), atlas.trials


@pytest.mark.parametrize("price", ["cost = 0", "cost = 1", "cost = 0, extra_cost.counter = 'omens'"])
def test_a_spell_that_gains_nothing_is_not_cast_at_any_price(price):
    casts, trials = casts_and_trials(f"""
        rounds = 2
        counters = {{ omens = 0, chants = 0 }}
        spells.chant = {{ {price}, do.increase = "chants" }}
        heroes.hero = {{ skills = ["spell-caster"], spells = ["chant"] }}
    """)
    assert trials and not casts


def warded_against_an_ogre(useless_wards):
    names = [f"ward{index}" for index in range(useless_wards)]
    spells = "\n".join(f'spells.{name} = {{ cost = 1, reaction = true, do.increase = "chants" }}' for name in names)
    return f"""
        rounds = 3
        counters.chants = 0
        {spells}
        heroes.hero = {{ skills = ["spell-caster"], spells = {names}, cannot = ["move", "attack"] }}
        units.ogre = {{ areas = ["a"], melee = "2R" }}
    """


def test_a_useless_reaction_does_not_take_the_gems_that_the_guard_needs():
    def deaths(wards):
        match = Match(small_scenario(warded_against_an_ogre(wards)), SEASONED, SEASONED)
        return (play_chunk(match, 1, 0, 1000, False, None).rows["life"][:, 0] == 0).mean()

    assert deaths(1) < deaths(0) + 0.03


def test_twice_the_reactions_take_about_twice_the_trials_and_not_four_times():
    few, many = (casts_and_trials(warded_against_an_ogre(wards))[1] for wards in (8, 16))
    assert few < many < 3 * few
