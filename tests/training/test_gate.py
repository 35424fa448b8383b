"""Deliberating only some decisions."""

import numpy as np
import pytest

from sim.ai.mind import wake
from sim.ai.network.gate import Gate, foreseen, take_glance
from sim.ai.network.menus import weigh_groups
from sim.batches.plugins import address_of
from sim.batches.policies import SEASONED
from sim.engine.machine import apply, new_game, start
from sim.engine.state.codes import Side
from sim.jit.compile import call
from sim.scenario.load import load_scenario
from sim.training.courses import BOTH, seated, self_play, trained


def decisions(name, budget, games):
    """Each decision of trained players, with its hint, which is then played."""
    course = self_play(load_scenario(name), budget, 1)
    match = seated(course, trained(course, 1))[BOTH]
    game, minds = new_game(match.scenario.record), [match.mind(side) for side in (Side.HEROES, Side.OVERLORD)]
    for index in range(games):
        for mind in minds:
            wake(mind, 1, index)
        start(game, 1, index)
        while not game.over:
            mind = minds[game.decider]
            hint = call(address_of(SEASONED), game, mind)
            yield game, mind, hint
            apply(game, hint)


def first_menu(mind):
    return mind.deliberation.options[: mind.deliberation.menus[0].options.end]


def test_the_gate_foresees_where_the_policy_leaves_the_hint():
    expected, straying = [], []
    for game, mind, hint in decisions("tutorial", 6000, 6):
        expected.append(foreseen(take_glance(game, mind, hint), Gate.STRAYING))
        weigh_groups(game, mind, hint, True)
        straying.append(sum(option.chance for option in first_menu(mind) if not option.hinted))
    assert np.corrcoef(expected, straying)[0, 1] > 0.4


def test_a_hint_that_is_mostly_played_at_a_glance_is_that_much_less_likely_when_deliberated():
    game, mind, hint = next(decisions("tutorial", 200, 1))
    mind.deliberation.neglect = 0.75
    weigh_groups(game, mind, hint, True)
    hinted = next(each for each in first_menu(mind) if each.hinted)
    other = next(each for each in first_menu(mind) if not each.hinted)
    assert hinted.tried / other.tried == pytest.approx(0.25 * hinted.chance / other.chance)
    assert sum(option.tried for option in first_menu(mind)) == pytest.approx(1)
