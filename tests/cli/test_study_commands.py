import json
import os
import signal
import subprocess
import sys

import pytest

import sim
from sim.cli.main import main
from sim.report.charts.style import image
from sim.report.formats.result import Format
from tests.support.duel import AT_RANDOM, BRAWL, DUEL, RAISES, SLOW, WAYWARD, flags


@pytest.fixture
def cli(capsys):
    def run(*words, code=0):
        with pytest.raises(SystemExit) as stopped:
            main([*words[:2], *flags(BRAWL), *words[2:]])
        output = capsys.readouterr()
        assert stopped.value.code == code, output.err
        return output

    return run


def command(*words):
    return [sys.executable, "-m", "sim", *words]


def test_the_json_of_a_run_has_its_promised_keys(cli):
    result = json.loads(cli("run", DUEL, "--precision", "5", "--format", "json").out)
    assert result["games"] == result["hero_wins"] + result["overlord_wins"] + result["unfinished"] == 385
    assert result["interval"][0] < result["hero_win_rate"] < result["interval"][1]
    assert result["energy"][0] == {"round": 0, "who": "conan", "games": 385, "reserve": 6, "fatigue": 5, "wounds": 0}
    assert (result["seed"], result["timing"].keys()) == (1, {"seconds", "games_per_second"})


def test_a_run_without_a_seed_shows_one_that_repeats_it():
    first, second = (sim.run(DUEL, games=200, **BRAWL | {"seed": None}) for _ in range(2))
    assert first.seed != second.seed
    assert str(sim.run(DUEL, games=200, **BRAWL | {"seed": first.seed})) == str(first)
    assert str(first.seed) in str(first)


def test_out_holds_the_curves_the_rows_and_the_saved_result(cli, tmp_path):
    output = cli("run", DUEL, "--games", "20", "--out", str(tmp_path / "[new]"))
    names = {path.name for path in (tmp_path / "[new]").iterdir()}
    assert names >= {"energy.png", "energy.svg", "games.parquet", "run.csv", "run.json", "run.saved.json"}
    assert not [name for name in names if name.startswith(".") or name.endswith(".unfinished")]
    assert f"Wrote {tmp_path / '[new]' / 'run.saved.json'}" in output.err


@pytest.mark.parametrize(
    "words",
    [
        ["run", DUEL, "--games", "1"],
        ["compare", DUEL, "--games", "1"],
        ["compare", DUEL, "--price", "--games", "1"],
        ["compare", DUEL, "--hero", "conan", "--pool", "kris,dagger", "--cards", "1", "--games", "1"],
        ["sweep", DUEL, "river", "--games", "1"],
        ["balance", DUEL, "--knob", "rounds", "--level", "random", "--games", "1"],
        ["replay", DUEL],
    ],
)
def test_every_command_prints_one_game_in_every_format_with_the_caveats(cli, words):
    for format in Format:
        output = cli(*words, "--format", format)
        assert output.out
        assert "red die" in " ".join((output.out + output.err).split())


@pytest.mark.parametrize(("life", "rate"), [(1, 1), (99, 0)])
def test_all_wins_and_all_losses_are_reported_and_drawn(life, rate):
    asked = BRAWL | {"games": 20, "settings": [f"units.ogre.life={life}", "units.ogre.armor=0", "name=A $b$ [/b] $"]}
    results = sim.run(DUEL, **asked), sim.sweep(DUEL, "rounds=3,4", **asked)
    assert results[0].hero_win_rate == rate
    assert all(len(table.columns) > 1 for table in results[0].tables.values())
    for result in results:
        assert "A $b$ [/b] $" in str(result)
        assert image(result.chart()).startswith(b"\x89PNG")


def test_set_is_a_variant_only_when_there_is_nothing_else_to_compare(cli):
    def names(*words):
        result = json.loads(cli("compare", DUEL, *words, "--games", "5", "--format", "json").out)
        return {row["variant"] for row in result["variants"]}, result["settings"]

    assert names("--set", "rounds=2") == ({"base", "rounds=2"}, [])
    assert names("overlord.recovery=1", "--set", "rounds=2") == ({"base", "overlord.recovery=1"}, ["rounds=2"])


def test_a_fault_of_a_policy_exits_2_with_no_traceback(cli):
    output = cli("run", DUEL, "--heroes", WAYWARD, "--set", RAISES, code=2)
    assert "out of ideas" in output.err
    assert not output.out


def test_output_is_the_same_in_any_process_and_survives_cp1252():
    words = command("run", "picts:four-heroes", "--games", "50", *flags(AT_RANDOM))
    outputs = {
        subprocess.run(
            words,
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONIOENCODING": "cp1252"},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    }
    assert len(outputs) == 1
    assert "Bêlit" in outputs.pop().decode("cp1252")


@pytest.mark.skipif(sys.platform == "win32", reason="a console's Ctrl-C cannot be sent to one child alone")
def test_ctrl_c_stops_a_slow_policy_and_what_is_printed_is_partial():
    words = command("run", DUEL, "--set", SLOW, "--jobs", "1", *flags(AT_RANDOM | {"heroes": WAYWARD}))

    def listening():  # a shell's background job ignores SIGINT, and so would its children
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=listening
    ) as run:
        try:
            assert any("of 10,000 games" in line for line in run.stderr)
            run.send_signal(signal.SIGINT)
            out, err = run.communicate(timeout=30)
        finally:
            run.kill()
    assert (run.returncode, err) == (130, "Stopped.\n")
    assert "Partial result" in out
