import re

import pytest

import sim
from sim.scenario.files import bundled_boards
from sim.scenario.load import load_scenario, load_text
from tests.support.duel import AT_RANDOM


@pytest.mark.parametrize("board", bundled_boards())
def test_a_new_scenario_runs_on_each_board_and_so_do_its_ideas(cli, tmp_path, board):
    cli("new", "Bêlit's raid", "--board", board.replace("-", " ").upper())
    path = tmp_path / "Bêlit's raid.toml"
    assert sim.check(path, games=0).warnings == []
    assert sim.run(path, games=5, jobs=1, **AT_RANDOM).to_dict()["scenario"] == "Bêlit's raid"
    start, ideas = path.read_text("utf-8").split("take the # off its lines.")
    assert load_text(start + re.sub("(?m)^# ", "", ideas), variant="hard").model.special


def test_a_new_scenario_finds_the_authors_board_from_its_own_folder(cli, tmp_path):
    cli("new", "my-inn", "--copy", "inn")
    (tmp_path / "raids").mkdir()
    cli("new", "raids/first.toml", "--board", "my-inn.toml")
    assert 'board = "../my-inn.toml"' in (tmp_path / "raids" / "first.toml").read_text("utf-8")
    assert len(load_scenario("raids/first.toml").board.areas) == 38


@pytest.mark.parametrize(("capacity", "code"), [(9, 0), (8, 2)])
def test_a_board_of_one_area_will_do_if_the_models_fit(cli, tmp_path, capacity, code):
    (tmp_path / "pit.toml").write_text(f"format = 1\nareas.pit.capacity = {capacity}")
    said = cli("new", "duel", "--board", "pit.toml", code=code).err
    assert "room for 9 models" in said if code else load_scenario("duel.toml").record.area_count == 1
    assert (tmp_path / "duel.toml").exists() == (code == 0)


def test_a_copy_is_the_bundled_scenario(cli):
    cli("new", "mine", "--copy", "picts")
    assert bytes(load_scenario("mine.toml").record) == bytes(load_scenario("picts").record)


def test_a_new_policy_makes_its_own_decision(cli, tmp_path):
    cli("new", "careful", "--policy")
    first_stances = []
    for fatigue in (8, 9):  # the policy rests Conan below 3 gems of his 11
        settings = [f"heroes.conan.fatigue={fatigue}"]
        lines = sim.replay("tutorial", heroes="careful.py", overlord="random", seed=1, settings=settings).table["text"]
        first_stances.append(next(line for line in lines if line.startswith("Conan is")))
    assert first_stances == ["Conan is Aggressive.", "Conan is Cautious."]


@pytest.mark.parametrize("words", [["mine"], ["mine.toml", "--copy", "picts"], ["mine", "--policy"], ["mine.py"]])
def test_new_never_overwrites(cli, tmp_path, words):
    for name in ("mine.toml", "mine.py"):
        (tmp_path / name).write_text("hours of work")
    assert "exists already" in cli("new", *words, code=2).err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["hours of work"] * 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["mine", "--board", "in"], 'Did you mean "inn"'),
        (["mine", "--copy", "pict"], 'Did you mean "picts"'),
        (["mine", "--copy", "picts", "--board", "inn"], "one of these"),
        (["nowhere/mine"], "there is no folder"),
        ([""], "not a name"),
        (["x" * 300], "cannot write"),
    ],
)
def test_a_bad_request_writes_nothing(cli, tmp_path, words, said):
    assert said in cli("new", *words, code=2).err
    assert list(tmp_path.iterdir()) == []
