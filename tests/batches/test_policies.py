import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import sim
import sim.policy
from sim.batches import policies
from sim.batches.policies import find_policy
from sim.engine.state.codes import Side
from sim.study.core import Study
from tests.support.duel import AT_RANDOM, BRAWL, BRAWLER, DUEL, ILLEGAL, RAISES, WAYWARD, figures, flags


def refusal(**options):
    with pytest.raises(sim.InputError) as caught:
        sim.run(DUEL, **AT_RANDOM | {"games": 20} | options)
    return str(caught.value)


def line_of(text):
    return next(at for at, line in enumerate(Path(WAYWARD).read_text().splitlines(), 1) if text in line)


def test_a_policy_that_falls_back_on_a_bundled_one_plays_its_very_games():
    own, bundled = (sim.run(DUEL, games=200, rows=True, **AT_RANDOM | {"heroes": p}) for p in (WAYWARD, "random"))
    assert own.rows.equals(bundled.rows)


@pytest.mark.parametrize("name", policies.coded_policies())
def test_a_bundled_policy_imports_only_what_a_users_may(name):
    imported = set()
    for node in ast.walk(ast.parse(policies.bundled_policies()[name].read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imported |= {(getattr(node, "module", None), alias.name) for alias in node.names}
    assert imported and imported <= {("sim.policy", public) for public in sim.policy.__all__}


def test_an_illegal_action_is_told_with_the_file_the_game_and_the_decision():
    said = refusal(heroes=WAYWARD, settings=[ILLEGAL])
    assert said.startswith(f"{WAYWARD}: the policy chose action(Act.FLEE, actor=0), which is not legal")
    assert "in round 2 of game 0, seed 1" in said


def test_an_exception_is_told_with_its_line():
    said = refusal(overlord=WAYWARD, settings=[RAISES])
    assert said.startswith(f"{WAYWARD}, line {line_of('out of ideas')}: the policy raised ValueError: out of ideas")
    assert "at the Overlord's decision" in said


def test_a_replay_tells_the_same_fault_as_a_run():
    with pytest.raises(sim.InputError) as caught:
        sim.replay(DUEL, **AT_RANDOM | {"heroes": WAYWARD}, settings=[ILLEGAL])
    assert str(caught.value) == refusal(heroes=WAYWARD, settings=[ILLEGAL])


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def decide(game, mind):\n    x = 1\n    return game.ruond\n", ["line 3", "does not compile", "ruond"]),
        ("def decide(game, mind):\n    if game.round:\n        return 0\n", ["line 2", "must return"]),
        (
            "from sim.policy import Act\ndef decide(game, mind):\n    return Act.MELLE\n",
            ["line 3", 'no Act.MELLE. Did you mean "MELEE"'],
        ),
        ("def decide(game, mind):\n    return game.round + 'a'\n", ["line 2", "cannot do add(int64, "]),
        (
            "from functools import wraps\ndef pick(game, mind):\n    return 0\n"
            "@wraps(pick)\ndef decide(*args):\n    return pick(*args)\n",
            ["line 6", "does not compile"],
        ),
        ("def decide(game, mind)\n", ["line 1", "expected ':'"]),
        ("x = 1\nimport no_such_thing\n", ["line 2", "ModuleNotFoundError"]),
        ("import sim\nf = sim.bundled('randon')\n", ["line 2", 'Did you mean "random"']),
        ("def choose(game, mind):\n    return 0\n", ["decide(game, mind)"]),
        ("def decide(game):\n    return 0\n", ["decide(game, mind)"]),
        (
            "from sim.jit.compile import entry\n@entry\ndef decide(game: int, mind: int) -> int:\n    return 0",
            ["game: Game, mind: Mind"],
        ),
    ],
)
def test_a_mistake_in_a_policy_names_its_file_and_line(tmp_path, source, said):
    path = tmp_path / "policy.py"
    path.write_text(source)
    message = refusal(heroes=path)
    assert message.startswith(str(path))
    assert all(part in message for part in said), message


def test_a_users_own_indexes_are_checked_even_where_the_engines_are_not(tmp_path):
    path = tmp_path / "policy.py"
    path.write_text("def decide(game, mind):\n    return game.pieces[game.round - 1].area\n")
    script = f"""
from sim.policy import Game
from sim.policy import Mind
from sim.batches import plugins
from sim.batches import policies
plugins.decide_of(policies.find_policy({str(path)!r}, 0))(Game(), Mind())
"""
    unchecked = os.environ | {"CONAN_SIM_BOUNDS_CHECKS": "0", "CONAN_SIM_CACHE": str(tmp_path)}
    ended = subprocess.run([sys.executable, "-c", script], env=unchecked, capture_output=True, text=True, check=False)
    assert "IndexError: index out of bounds" in ended.stderr


def test_two_files_named_policy_py_are_never_confused(tmp_path):
    fights, rests = (tmp_path / name / "policy.py" for name in "ab")
    source = Path(BRAWLER).read_text()
    for path, text in ((fights, source), (rests, source.replace("Act.AGGRESSIVE", "Act.CAUTIOUS"))):
        path.parent.mkdir()
        path.write_text(text)
    both = {"heroes": fights, "overlord": rests, "seed": 1, "games": 200}
    assert sim.run(DUEL, **both).hero_wins == sim.run(DUEL, games=200, **BRAWL).hero_wins > 100
    assert sim.run(DUEL, **both | {"heroes": rests, "overlord": fights}).hero_wins == 0
    # Another process reads both from the cache.
    command = [sys.executable, "-m", "sim", "run", DUEL, "--format", "json", *flags(both)]
    again = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert figures(sim.run(DUEL, **both)).items() <= again.items()


@pytest.fixture
def weights(monkeypatch):
    monkeypatch.setitem(policies.WEIGHTS, "zeal", (1, 0, 5, "heroes", ""))


def test_weights_come_from_the_scenario_then_the_file_then_the_colon(tmp_path):
    style = tmp_path / "style.toml"
    style.write_text('format = 1\npolicy = "random"\n[heroes]\nplayouts = 20\n')

    def playouts(heroes):
        study = Study(DUEL, heroes=heroes, overlord="random", settings=["weights.heroes.playouts=10"])
        return study.match().mind(Side.HEROES).weights.playouts

    assert [playouts(each) for each in ("random", style, f"{style}:playouts=30")] == [10, 20, 30]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            'policy = "random"\n[overlord]\nplayuots = 3',
            'line 4: overlord.playuots: there is no such weight. Did you mean "playouts"',
        ),
        ('policy = "random"\n[overlord]\nzeal = 3', "only the other side has this weight"),
        ('policy = "random"\n[overlord]\nplayouts = nan', "expected a number from"),
        ('policy = "random"\n[heroes]\nzeal = 3', "for the other side"),
        ('policy = "mine.py"', 'no bundled policy called "mine.py"'),
        ('polcy = "random"', 'unknown key. Did you mean "policy"'),
    ],
)
def test_a_mistake_in_a_file_of_weights_is_refused(tmp_path, weights, text, said):
    (tmp_path / "style.toml").write_text(f"format = 1\n{text}\n")
    with pytest.raises(sim.InputError, match=said):
        find_policy(tmp_path / "style.toml", Side.OVERLORD)


def test_unknown_policies_and_weights_get_a_suggestion():
    assert 'Did you mean "random"' in refusal(heroes="randm")
    assert 'Did you mean "playouts"' in refusal(heroes="random:playout=3")
    assert "expected a number" in refusal(heroes="random:playouts=many")
    assert 'Did you mean "playouts"' in refusal(settings=["weights.heroes.playout=3"])
