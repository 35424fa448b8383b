"""No bundled policy's choice depends on what its side cannot know."""

import random

import pytest

from benchmarks.testbed.small import small_scenario
from sim.ai.mind import wake
from sim.ai.network.position_features import note_secrets
from sim.ai.players import Features
from sim.batches.policies import bundled_policies
from sim.engine.machine import apply, legal_actions, new_game, start
from sim.engine.state.codes import Side
from sim.jit.bits import first
from sim.jit.compile import call
from sim.scenario.load import load_scenario
from sim.study.core import Study
from tests.support.duel import DUEL
from tests.support.secrets import BLUFFS, GAMBLES, with_other_secrets
from tests.support.table import Table

SIDES = (Side.HEROES, Side.OVERLORD)
GAMES = {
    "random": 3,
    "novice": 5,
    "seasoned": 5,
    "expert:playouts=40": 1,
    "trained:games=200": 3,
    "master:games=200,playouts=2": 1,
}


@pytest.fixture(scope="module", params=["picts", "trapped-like-rats", "gambles", "bluffs"])
def scenario(request):
    text = {"gambles": GAMBLES, "bluffs": BLUFFS}.get(request.param)
    return small_scenario(text) if text else load_scenario(request.param)


def by_its_policy(game, mind):
    return call(mind.policy, game, mind)


def leaks(scenario, policy, games, decide=by_its_policy):
    """The sides whose choice changed with the secrets.

    A second mind is shown other secrets at every decision, so a secret that is noted now and used later shows too.
    """
    match, lots = Study(DUEL, heroes=policy, overlord=policy).match_on(scenario), random.Random(1)
    minds, deceived = ([match.mind(side) for side in SIDES] for _ in range(2))
    game, found = new_game(scenario.record), set()
    for index in range(games):
        for mind in minds + deceived:
            wake(mind, 1, index)
        start(game, 1, index)
        while not game.over:
            move = decide(game, minds[game.decider])
            if decide(with_other_secrets(game, game.decider, lots), deceived[game.decider]) != move:
                found.add(Side(game.decider))
            assert apply(game, move)
    return found


@pytest.mark.parametrize(("policy", "games"), GAMES.items())
def test_no_choice_changes_with_a_secret(scenario, policy, games):
    assert not leaks(scenario, policy, games)


def test_every_coded_policy_is_checked():
    coded = {name for name, path in bundled_policies().items() if path.suffix == ".py"}
    assert coded == {policy.partition(":")[0] for policy in GAMES}


@pytest.mark.parametrize(
    ("peek", "caught"),
    [
        (lambda game: game.secrets.dice[game.decider].key, set(SIDES)),
        (lambda game: game.secrets.deck[0], set(SIDES)),
        (lambda game: sum(game.secrets.hiding_places), {Side.HEROES}),  # the Overlord hid the princess himself
    ],
    ids=["dice", "deck", "hiding-place"],
)
def test_a_policy_that_peeks_is_caught(peek, caught):
    def cheat(game, mind):
        legal_actions(game, mind.legal)
        return mind.legal.actions[(peek(game) + game.actions) % mind.legal.count]

    assert leaks(load_scenario("picts"), "random", 2, cheat) == caught


def test_a_policy_that_reads_a_face_down_value_is_caught():
    def cheat(game, mind):
        legal_actions(game, mind.legal)
        return mind.legal.actions[game.secrets.faces[first(game.scenario.deals[0].pieces)] % mind.legal.count]

    assert leaks(small_scenario(BLUFFS), "random", 4, cheat) == {Side.HEROES}  # the Overlord dealt it himself


@pytest.mark.parametrize(("side", "count"), [(Side.HEROES, 1), (Side.OVERLORD, 3), (Side.NEITHER, 6)])
def test_a_network_is_shown_the_values_that_its_side_knows_and_the_critic_all(side, count):
    table, features = Table(BLUFFS, stances=False), Features()
    for value in (0, 1, 2, 2):  # three bags, then the plot
        table.do(f"choose {value}")
    note_secrets(table.game, side, features)
    assert features.count == count
