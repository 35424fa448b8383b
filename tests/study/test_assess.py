import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import sim
from sim.report.results.assess import verdict
from sim.study.variants import Score
from tests.support.duel import DUEL

BRIEFLY = {"training_games": 1500, "games": 400, "afresh": True}


@pytest.fixture(scope="module")
def assessed():
    return sim.assess(DUEL, **BRIEFLY)


def test_it_has_all_of_a_run_of_the_trained_players(assessed):
    trained = "trained:games=1500"
    run = sim.run(DUEL, games=400, heroes=trained, overlord=trained).to_dict()
    figures = json.loads(assessed.render("json"))
    assert {key: figures[key] for key in run if key != "timing"} == {key: run[key] for key in run if key != "timing"}
    assert figures["bracket"][0] <= figures["hero_win_rate"] <= figures["bracket"][1]
    assert figures["win_found"] == {"heroes": True, "overlord": True}
    assert list(figures["levels"]) == ["novice", "seasoned", "trained"]


def test_a_challenger_is_what_train_gives_against_the_trained_players(assessed, tmp_path):
    sim.train(DUEL, side="overlord", against="trained:games=1500", games=1500, write=tmp_path / "challenger")
    run = sim.run(DUEL, games=400, heroes="trained:games=1500", overlord=tmp_path / "challenger")
    assert assessed.to_dict()["challengers"]["overlord"]["hero_wins"] == run.hero_wins


def percent(heroes, overlord):
    return {"heroes": Score(100, heroes, 0), "overlord": Score(100, overlord, 0)}


@pytest.mark.parametrize(
    ("changes", "doubts", "bracket"),
    [
        ({}, [], (0.45, 0.55)),
        ({"challengers": percent(45, 55)}, [], (0.5, 0.5)),
        ({"challengers": percent(70, 45)}, ["bracket"], (0.45, 0.7)),
        ({"challengers": percent(55, 65)}, ["weak_challenger"], (0.5, 0.55)),
        ({"other_seeds": [Score(100, 62, 0)]}, ["seeds"], (0.45, 0.55)),
        ({"against_seasoned": percent(35, 40)}, ["weak_player"], (0.45, 0.55)),
    ],
)
def test_an_unsettled_verdict_says_so_first_and_what_to_do(assessed, changes, doubts, bracket):
    even = {"rate": 0.5, "levels": {"seasoned": Score(100, 50, 0)}, "challengers": percent(55, 45)}
    findings = replace(assessed._findings, **even | {"against_seasoned": percent(60, 40)} | changes)
    said = verdict(findings, assessed._tables)
    assert (findings.doubts(), findings.bracket) == (doubts, bracket)
    assert said.startswith("Not settled.") == ("--effort thorough" in said) == bool(doubts)


def test_a_thorough_assessment_trains_from_three_seeds():
    rates = sim.assess(DUEL, effort="thorough", training_games=2000, games=1000, afresh=True).to_dict()["seed_rates"]
    assert len(rates) == 3
    assert len(set(rates)) > 1  # they play the same dice, so equal players would give equal rates


def test_the_command_shows_its_progress_and_writes_a_report_that_opens_again(cli, monkeypatch):
    monkeypatch.setattr("sim.training.cache.fetch", lambda name: None)
    output = cli("assess", str(DUEL), "--training-games", "400", "--games", "30", "--seed", "77", "--out", "here")
    assert len(re.findall(r"\*.* Training both sides: \d+ of 400 games", output.err)) == 10
    assert all(Path("here", name).exists() for name in ("assess.html", "verdict.png", "learning.png", "games.parquet"))
    assert sim.load_result("here/assess.saved.json").render("table") == output.out
    assert "héros entraînés" in cli("report", "here/assess.saved.json", "--lang", "fr", "--format", "markdown").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["assess", "picts", "--effort", "hard"], "effort is one of quick, normal, thorough"),
        (["assess", "picts", "--training-games", "5"], "training games must be a whole number from 100"),
        (["train", "picts", "--against", "novice"], "against needs a side"),
        (["train", "picts", "--side", "picts"], "heroes or overlord"),
        (["train", "picts", "--write", "nowhere/mine"], "there is no folder"),
        (["run", "picts", "--heroes", "trained:games=1.5"], "games is a whole number"),
        (["run", "picts", "--heroes", "seasoned:games=500"], "no such weight"),
    ],
)
def test_bad_input_is_refused_before_any_training(cli, words, cause):
    assert cause in cli(*words, code=2).err
