"""The players learn small puzzles that `seasoned` fails, from the rules alone."""

import tomllib
from pathlib import Path

import pytest

import sim
from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.heuristic.overruling import is_order
from sim.ai.mind import wake
from sim.ai.network.menus import weigh_details, weigh_groups
from sim.engine.machine import apply, new_game, start
from sim.jit.compile import call
from sim.study.core import Study

PUZZLES = Path(__file__).parents[2] / "benchmarks" / "learning" / "puzzles"
ANSWERS = tomllib.loads((PUZZLES / "_answers.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", ["dying-curse", "two-idols", "ring-and-fire", "priest-and-thief"])
def test_a_puzzle_is_solved(name):
    result = sim.train(PUZZLES / f"{name}.toml", games=15_000).to_dict()
    assert abs(result["before"]["hero_win_rate"] - ANSWERS[name]["rate"]) > 0.5
    assert result["after"]["both"]["hero_win_rate"] == pytest.approx(ANSWERS[name]["rate"], abs=0.01)


def test_a_guessing_game_is_played_mixed_so_that_no_challenger_gains_much():
    result = sim.assess(PUZZLES / "barn-or-keep.toml", training_games=60_000, games=3000)
    assert result.hero_win_rate == pytest.approx(0.75, abs=0.04)
    assert result.bracket == pytest.approx((0.75, 0.75), abs=0.1)


def test_a_side_trained_against_a_policy_of_ones_own_exploits_it(tmp_path):
    first = tmp_path / "first.py"
    first.write_text(
        "from sim.policy import legal_actions\n\n\ndef decide(game, mind):\n"
        "    legal_actions(game, mind.legal)\n    return mind.legal.actions[0]\n"
    )
    wells, players = PUZZLES / "three-wells.toml", tmp_path / "answer"
    sim.train(wells, side="heroes", against=first, games=10_000, write=players)
    assert sim.run(wells, heroes=players, overlord=first, games=300).hero_win_rate > 0.98
    assert sim.run(wells, heroes=players, games=300, seed=1).hero_win_rate < 0.5


def test_every_legal_action_has_a_chance():
    with Study("picts", heroes="trained:games=100", overlord="trained:games=100") as study:
        match = study.match()
    game, minds, most = new_game(match.scenario.record), [match.mind(side) for side in (0, 1)], 0
    start(game, 1, 0)
    for mind in minds:
        wake(mind, 1, 0)
    while not game.over:
        mind, offered = minds[game.decider], []
        weigh_groups(game, mind, NOTHING_TO_DO, True)
        groups, details = mind.deliberation.menus
        for group in range(groups.options.end):
            groups.chosen = group
            weigh_details(game, mind, True)
            options = mind.deliberation.options[details.options.start : details.options.end]
            offered += [option.move for option in options if option.chance > 0]
        assert sorted(move for move in offered if not is_order(move)) == sorted(mind.legal.actions[: mind.legal.count])
        most = max(most, len(offered))
        assert apply(game, call(mind.policy, game, mind))
    assert most > 100


def test_the_top_rung_mends_what_too_short_a_training_left():
    options = {"games": 60, "seed": 1, "overlord": "trained:games=100"}
    trained, master = (
        sim.run(PUZZLES / "priest-and-thief.toml", heroes=f"{name}:games=100", **options).hero_win_rate
        for name in ("trained", "master")
    )
    assert master > trained + 0.1
