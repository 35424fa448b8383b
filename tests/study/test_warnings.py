"""A scenario's warnings reach every command, format and file."""

import json

import pytest

import sim
from sim.report.formats.result import Format
from sim.study.checking.trial import play_trial, trial_warnings
from sim.study.core import Study
from tests.support.duel import AT_RANDOM, DUEL

IDLE = ["units.shade={ tile = 'hyenas', stock = 1 }"]
SAID = "Shade is on no tile"
FEW = AT_RANDOM | {"games": 2, "settings": IDLE, "jobs": 1}
COMMANDS = {
    "run": lambda: sim.run(DUEL, **FEW),
    "ladder": lambda: sim.ladder(DUEL, expert_games=0, training_games=0, **FEW),
    "compare": lambda: sim.compare(DUEL, "rounds=2", **FEW),
    "sweep": lambda: sim.sweep(DUEL, "rounds=2,3", **FEW),
    "balance": lambda: sim.balance(DUEL, knobs=["rounds=2..3"], levels=["random"], level_games=2, **FEW),
    "tune": lambda: sim.tune(DUEL, "heroes", weights=["rest", "loot"], generations=1, trial_games=1, **FEW),
    "replay": lambda: sim.replay(DUEL, settings=IDLE, **AT_RANDOM),
    "show": lambda: sim.show(DUEL, settings=IDLE),
    "check": lambda: sim.check(DUEL, games=0, settings=IDLE),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_result_gives_them_in_every_format_that_has_room(command):
    result = COMMANDS[command]()
    for format in set(Format) - {Format.CSV}:
        assert SAID in " ".join(result.render(format).split()), format
    assert SAID in str(result.to_dict()["warnings"])


def test_the_files_of_a_run_give_them_and_so_does_a_result_saved_without_them(tmp_path):
    result = sim.run(DUEL, out=tmp_path, **FEW)
    for name in ("run.html", "run.json", "run.saved.json"):
        assert SAID in (tmp_path / name).read_text("utf-8"), name
    assert "The scenario has 1 warning: see the report." in result.chart().sentences
    assert SAID in sim.replay(DUEL, settings=IDLE, **AT_RANDOM).page()

    path = tmp_path / "run.saved.json"
    assert sim.load_result(path).warnings == result.warnings
    saved = json.loads(path.read_bytes())
    del saved["setup"]["warnings"]
    path.write_text(json.dumps(saved), "utf-8")
    assert SAID in str(sim.load_result(path).warnings)


def test_one_of_a_variant_alone_is_given_and_one_of_all_variants_is_given_once(caplog):
    assert SAID in str(sim.compare(DUEL, IDLE[0], **FEW | {"settings": []}).warnings)
    assert SAID in caplog.text
    assert str(sim.sweep(DUEL, "rounds=2,3", **FEW).warnings).count(SAID) == 1


def test_they_name_the_file_and_not_its_folder(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("extends = 'tutorial'\nunits.shade = { tile = 'hyenas', stock = 1 }\n", "utf-8")
    assert sim.show(path).warnings[0].startswith("mine.toml, line 2: units.shade: ")


@pytest.mark.parametrize(("more", "warned"), [([], False), (["heroes.conan.cannot=[attack, be-hurt]"], True)])
def test_a_scenario_with_no_round_limit_is_warned_only_if_earnest_games_stall(more, warned):
    with Study(DUEL, games=2, jobs=1, seed=1, settings=["without=rounds", *more]) as study:
        warnings = trial_warnings(study.scenario, play_trial(study)[0])
    endless = [each for each in warnings if "still going" in each.cause]
    assert ["no round limit on purpose" in each.suggestion for each in endless] == [True] * warned
