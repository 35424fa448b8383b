"""The search for a win, as `check`, `replay --win` and `run` use it."""

from pathlib import Path

import pytest

import sim
from sim.batches.retracing import retrace
from sim.engine.state.codes import Side
from sim.study.core import Study
from sim.study.winnable import clauses, find_win

PUZZLES = Path(__file__).parents[2] / "benchmarks" / "learning" / "puzzles"


def searched(name, side, **options):
    match = Study(PUZZLES / f"{name}.toml", quiet=True, **options).match()
    return match.scenario, find_win(match, side, 1)


@pytest.mark.parametrize(
    ("name", "side", "verdict"),
    [
        ("ring-and-fire", Side.HEROES, "sometimes"),
        ("priest-and-thief", Side.HEROES, "sometimes"),
        ("two-idols", Side.OVERLORD, "sometimes"),
        ("dying-curse", Side.OVERLORD, "sometimes"),
    ],
)
def test_a_plan_is_a_game_that_the_engine_plays_to_that_win(name, side, verdict):
    scenario, win = searched(name, side)
    *_, last = retrace(scenario, 1, win.game, win.moves)
    assert (win.verdict, last.game.over, last.game.winner) == (verdict, True, side)


def test_a_win_that_the_other_side_can_stop_is_told_apart():
    assert searched("sleeping-warden", Side.HEROES, overlord="trained:games=10000")[1].verdict == "if_allowed"


def test_the_condition_that_was_never_met_is_named_and_no_proof_is_claimed():
    result = sim.check(PUZZLES / "three-candles.toml", games=10)
    assert result.to_dict()["win_found"] == {"heroes": False, "overlord": True}
    (warning,) = [each for each in result.warnings if "no win" in each.cause]
    assert warning.suggestion == "Never met: Burning is 3 or more."
    assert "no proof" in result.render("markdown")


def test_of_two_conditions_only_the_one_out_of_reach_is_blamed():
    settings = ["victory.heroes={ all = [{ from_round = 1 }, { from_round = 30 }] }"]
    assert searched("three-levers", Side.HEROES, settings=settings)[1].unmet == [{"from_round": 30}]


def test_a_condition_splits_into_parts_that_stand_alone():
    condition = {"dead": ["a", "b"], "counter": "c", "at_least": 1, "any": [{"who": "d", "in": "e"}], "reason": "f"}
    assert list(clauses(condition)) == [
        {"counter": "c", "at_least": 1},
        {"dead": "a"},
        {"dead": "b"},
        {"who": "d", "in": "e"},
    ]


def test_a_found_win_is_told_as_a_replay(cli):
    told = cli("replay", str(PUZZLES / "ring-and-fire.toml"), "--win", "heroes", "--seed", "1", "--out", "here").out
    assert "found by a search" in told and Path("here/replay-heroes.html").exists()
    assert "No win was found" in cli("replay", str(PUZZLES / "long-road.toml"), "--win", "heroes", code=2).err


def test_a_fault_of_the_policy_that_resists_is_placed_in_its_file(tmp_path):
    (tmp_path / "faulty.py").write_text("def decide(game, mind):\n    return mind.memory.notes[64 + game.round]\n")
    with pytest.raises(sim.InputError, match=r"faulty\.py, line 2"):
        sim.replay("picts", win="heroes", overlord=tmp_path / "faulty.py")


def test_a_run_warns_of_a_side_that_never_made_progress(cli):
    idle = cli("run", str(PUZZLES / "ring-and-fire.toml"), "--games", "60", "--heroes", "novice")
    assert "The heroes never made progress" in idle.err and "conan-sim assess" in " ".join(idle.out.split())
    assert "progress" not in cli("run", "picts", "--games", "60", "--heroes", "novice", "--seed", "1").err
