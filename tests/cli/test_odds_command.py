import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.cli.main import main

DOCS = Path(__file__).parents[2] / "docs" / "odds.md"


@pytest.fixture
def odds(capsys):
    def run(line, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(["odds", *shlex.split(line)])
        output = capsys.readouterr()
        assert stopped.value.code == code, output.err
        return output

    return run


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=False, timeout=60, **options)


def test_json_has_the_mean_and_at_least(odds):
    result = json.loads(odds("1Y~ --format json --fractions").out)
    assert (result["mean"], result["at_least"], result["exactly"]) == (1, [1, 0.75, 11 / 36], [0.25, 0.5, 0.25])
    assert result["fractions"]["at_least"] == ["1", "3/4", "11/36"]


def test_the_table_says_when_at_least_is_not_a_distribution(odds):
    assert "not one distribution" in " ".join(odds("1Y~").out.split())
    assert "not one distribution" not in " ".join(odds("1Y").out.split())


def test_need_gives_the_gems_and_the_die_to_reroll(odds):
    result = json.loads(odds("1Y --need 1 --rerolls 2 --format json").out)
    assert (result["chance"], result["gems"]) == (7 / 8, 3 / 4)
    assert [each["reroll"] for each in result["advice"]] == [{"colour": "yellow", "face": 0, "paid": True}]


@pytest.mark.parametrize("words", ["2 red 1 yellow", "2r + y", "2R+ Y", "'2 rouges 1 jaune'"])
def test_a_pot_that_the_shell_split_is_one_pot(odds, words):
    assert json.loads(odds(f"{words} --format json").out)["pot"] == "2R+1Y"


def test_pots_side_by_side_may_each_have_their_rerolls(odds):
    assert odds("1O 1Y --rerolls 0 --rerolls 1 --fractions --format csv").out == (
        'k or more,1O,"1Y, 1 reroll"\nmean,1,1\n1,2/3,3/4\n2,1/3,11/36\n'
    )


def test_pots_under_different_conditions_are_told_apart():
    result = sim.odds_side_by_side("2R", sim.odds("2R", armor=1))
    assert "(2) Armor takes 1" in str(result)
    assert result.table["pot"].unique().sort().to_list() == ["(1) 2R", "(2) 2R"]


def test_other_faces_and_samples_reach_the_result(odds):
    result = json.loads(odds("2R --faces R=1,1,1,1,1,1 --sample 10 --format json").out)
    assert result["sample"]["counts"] == [0, 0, 10]


def test_notes_go_to_stderr_beside_csv(odds):
    assert "Circular Strike" in odds("--hero conan --target hyenas --gems 1 --format csv").err


@pytest.mark.parametrize(
    ("line", "stem", "figure"),
    [
        ("1O --need 2 --rerolls 1", "odds", "55.56%"),
        ("1O 0 --lowest", "odds", "66.67%"),
        ("--grid O --up-to 2", "grid", "88.9%"),
        ("--hero conan --target hyenas --gems 1", "attack", "16.67%"),
        ("--hero conan --attacker hyenas --gems 1", "guard", "66.67%"),
        ("--hero conan --lock 2 --gems 1", "lock", "33.33%"),
    ],
)
def test_every_kind_of_table_comes_in_every_format_and_as_files(odds, tmp_path, line, stem, figure):
    for format in ("table", "markdown", "bbcode"):
        assert figure in odds(f"{line} --format {format}").out
    printed = odds(f"{line} --format json --out '{tmp_path}'").out
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        f"{stem}.{end}" for end in ("csv", "json", "png", "svg")
    ]
    assert (tmp_path / f"{stem}.json").read_text() == printed


def test_the_sheet_is_one_page(odds, tmp_path):
    odds(f"--sheet --out '{tmp_path}'")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "sheet.pdf").read_bytes())) == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "give a pot"),
        ("2X", "character 2"),
        ("2R --vs 1Z", "1Z"),
        ("2R --rerolls -1", "rerolls must be"),
        ("2R --repeat 0", "repeat must be"),
        ("2R --sample 0", "sample must be"),
        ("2R --seed 1", "--seed needs --sample"),
        ("2R --faces R=1,2", "6 faces"),
        ("2R --faces red", "six faces"),
        ("R O Y --rerolls 1 --rerolls 2", "once for each"),
        ("2R --life 3", "--life does not go with a pot"),
        ("--hero conan", "needs --target"),
        ("--target thak", "needs --hero"),
        ("--hero conan --target thak --fractions", "--fractions does not go with --target"),
        ("--hero conan --attacker princess", "has no attack"),
        ("20R+20O+20Y --rerolls 5", "states"),
    ],
)
def test_bad_input_exits_2_with_a_message(odds, line, message):
    output = odds(line, code=2)
    assert message in output.err
    assert not output.out


def test_ctrl_c_exits_130(odds, monkeypatch):
    def interrupt(question):
        raise KeyboardInterrupt

    monkeypatch.setattr("sim.api.odds.pot.answer", interrupt)
    assert not odds("2R", code=130).out


def test_a_plain_call_loads_nothing_heavy():
    imports = python("-X", "importtime", "-m", "sim", "odds", "2R+1Y~", capture_output=True, text=True).stderr
    loaded = set(re.findall(r"\| +(\w+)", imports))
    assert "numpy" in loaded
    assert not loaded & {"numba", "polars", "pandas", "pydantic", "matplotlib"}


def test_output_survives_a_cp1252_pipe():
    done = python("-m", "sim", "odds", "2ê骰", capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 2
    assert "2ê" in done.stderr.decode("cp1252")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "sim", "odds", "2R", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_the_manuals_examples_run_and_print_what_it_shows(odds):
    examples = re.findall(r"^\$ conan-sim odds (.*)\n((?:(?!\$|```).*\n)*)", DOCS.read_text("utf-8"), re.MULTILINE)
    assert len(examples) > 5
    for line, shown in examples:
        printed = odds(line).out
        assert all(row in printed for row in shown.splitlines() if row != "..."), line
    for code in re.findall(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL):
        exec(code)
