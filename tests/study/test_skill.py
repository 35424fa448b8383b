"""`tune` and `run --ladder`. No test here depends on how well a bundled policy plays."""

import json
import math
import tomllib
from itertools import product

import numpy as np
import polars as pl
import pytest

import sim
from sim.batches.batch import Batch
from sim.batches.policies import bundled_styles, find_policy
from sim.cli.main import main
from sim.engine.state.codes import Side
from sim.report.formats.result import Format
from sim.report.results.ladder import verdict
from sim.study.core import FRESH, Study
from sim.study.ladder import LEVELS, LadderFindings, Pair
from sim.study.tune import centres
from sim.study.variants import Difference, Score
from tests.support.duel import BRAWL, DUEL, HOME, flags

TIMID = str(HOME / "players" / "timid.py")
QUICK = {"games": 200, "seed": 1, "settings": ["weights.heroes.playouts=10", "weights.overlord.playouts=10"]}
BRIEFLY = {"generations": 2, "trial_games": 5, "games": 50, "seed": 1}


def test_the_search_finds_the_peak_of_a_noisy_hill():
    chance = np.random.default_rng(1)

    def rates(candidates):
        true = [0.2 + 0.6 * math.exp(-((w["pace"] - 3) ** 2) / 4 - (w["loot"] - 1) ** 2 / 16) for w in candidates]
        return list(chance.binomial(300, true) / 300)

    *_, found = centres({"pace": 1.2, "loot": 3}, rates, 30, seed=1)
    assert found == pytest.approx({"pace": 3, "loot": 1}, abs=0.5)


def test_tune_mends_a_weight_that_was_set_badly_and_confirms_it_on_fresh_games():
    asked = BRAWL | {"heroes": f"{TIMID}:caution=1.2", "games": 1000, "settings": ["units.ogre.life=3"]}
    result = sim.tune(DUEL, "heroes", weights=["caution"], generations=6, trial_games=30, **asked)
    found = result.to_dict()
    assert result.weights["caution"] < 1
    assert found["untuned"]["hero_wins"] == 0
    assert found["gain"]["difference_low"] > 0.5
    study = Study(DUEL, **asked | {"heroes": result.policy})
    assert study.play([study.match()], 1000, FRESH)[0].wins() == found["tuned"]["hero_wins"]
    with pytest.raises(sim.InputError, match="which is code"):
        result.write("never.toml")


def test_a_search_that_ends_below_its_start_gives_the_start(monkeypatch):
    monkeypatch.setattr("sim.study.tune.centres", lambda *_: [{"caution": 3.0}])
    asked = BRAWL | {"heroes": f"{TIMID}:caution=0.5", "games": 100, "settings": ["units.ogre.life=3"]}
    assert sim.tune(DUEL, "heroes", weights=["caution"], trial_games=10, **asked).weights == {"caution": 0.5}


def test_a_weight_that_does_nothing_gains_nothing():
    result = sim.tune(DUEL, "overlord", weights=["harm"], **BRAWL | BRIEFLY)
    assert result.to_dict()["gain"]["difference"] == 0
    assert "no clear gain" in " ".join(str(result).split())


def test_the_file_that_tune_writes_is_the_tuned_policy_and_replaces_no_other(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    found = []
    for jobs in "12":
        words = ["tune", DUEL, "overlord", "--format", "json", "--jobs", jobs, *flags(BRIEFLY)]
        with pytest.raises(SystemExit, match="0"):
            main([word.replace("trial_games", "trial-games") for word in words])
        found.append(json.loads(capsys.readouterr().out) | {"timing": None})
    assert found[0] == found[1]
    first, second = tmp_path / "tuned-overlord.toml", tmp_path / "tuned-overlord-2.toml"
    assert tomllib.loads(first.read_text("utf-8")) == tomllib.loads(second.read_text("utf-8"))
    assert find_policy(first, Side.OVERLORD).weights == find_policy(found[0]["policy"], Side.OVERLORD).weights != {}


@pytest.mark.parametrize(
    ("side", "options", "said"),
    [
        ("both", {}, "heroes or overlord"),
        ("heroes", {"weights": ["paec"]}, 'Did you mean "pace"'),
        ("overlord", {"weights": ["pace"]}, "for this side"),
        ("heroes", {"generations": 0}, "generations must be"),
        ("heroes", {"write": DUEL}, "exists already"),
        ("heroes", {"heroes": TIMID, "write": "new.toml"}, "--no-write"),
    ],
)
def test_a_bad_tuning_is_refused_before_any_game(monkeypatch, side, options, said):
    monkeypatch.setattr(Batch, "play", lambda self: pytest.fail("games were played"))
    with pytest.raises(sim.InputError, match=said):
        sim.tune(DUEL, side, **options)


@pytest.fixture(scope="module")
def ladder():
    return sim.ladder(DUEL, expert_games=3, training_games=300, **QUICK)


def test_a_ladder_has_each_pair_of_levels_and_each_style_with_the_rate_of_its_own_run(ladder):
    rows = {(row["heroes"], row["overlord"]): row for row in ladder.table.to_dicts()}
    levels = {*product(LEVELS[:5], LEVELS[:5]), *product(LEVELS[4:], LEVELS[4:])}
    assert {pair for pair, row in rows.items() if not row["style_of"]} == levels
    assert len(rows) == 28 + len(bundled_styles(Side.HEROES)) + len(bundled_styles(Side.OVERLORD)) >= 34
    trained = sim.run(DUEL, heroes="trained:games=300", **QUICK)
    assert rows["trained", "seasoned"]["hero_wins"] == trained.hero_wins and rows["master", "master"]["games"] == 3
    for heroes, overlord in [("novice", "random"), ("seasoned", "expert"), ("loot", "seasoned"), ("seasoned", "hoard")]:
        row = rows[heroes, overlord]
        games = 3 if "expert" in (heroes, overlord) else 200
        own = sim.run(DUEL, heroes=heroes, overlord=overlord, **QUICK | {"games": games})
        assert (row["games"], row["hero_wins"]) == (games, own.hero_wins)


def test_a_policy_of_ones_own_joins_the_ladder_as_its_base():
    result = sim.ladder(DUEL, games=20, expert_games=0, heroes=TIMID, seed=1)
    levels = result.table.filter(pl.col("style_of").is_null())
    assert levels["heroes"].unique(maintain_order=True).to_list() == ["random", "novice", "seasoned", "timid.py"]
    assert result.to_dict()["base"]["hero_wins"] == sim.run(DUEL, games=20, heroes=TIMID, seed=1).hero_wins


def test_a_ladder_can_start_from_a_style_on_each_side():
    asked = {"heroes": "rush", "overlord": "hoard", "games": 5, "seed": 1}
    base = sim.ladder(DUEL, expert_games=0, **asked).to_dict()["base"]
    assert (base["games"], base["hero_wins"]) == (5, sim.run(DUEL, **asked).hero_wins)


def test_a_ladder_and_a_tuning_are_saved_drawn_and_printed(ladder, tmp_path):
    for result in (ladder, sim.tune(DUEL, "heroes", **BRIEFLY)):
        loaded = sim.load_result(result.save(tmp_path)[0])
        assert all(loaded.render(format) == result.render(format) for format in Format)


def pair(heroes, overlord, rate, margin=0.02, style_of=None):
    gap = rate - 0.5
    difference = Difference(gap, gap - margin, gap + margin)
    return Pair(heroes, overlord, Score(100, round(100 * rate), 0), difference, style_of)


@pytest.mark.parametrize(
    ("other", "flag"),
    [
        (pair("novice", "novice", 0.2), "depends on the players' skill"),
        (pair("novice", "novice", 0.2, margin=0.4), None),
        (pair("novice", "novice", 0.45), None),
        (pair("random", "random", 0), None),
        (pair("expert", "novice", 0.9), None),
        (pair("rush", "seasoned", 0.8, style_of="heroes"), "style rush breaks it"),
        (pair("rush", "seasoned", 0.2, style_of="heroes"), None),
        (pair("seasoned", "block", 0.2, style_of="overlord"), "style block breaks it"),
        (pair("seasoned", "block", 0.2, margin=0.4, style_of="overlord"), None),
    ],
)
def test_only_a_large_and_clear_change_of_verdict_is_flagged(other, flag):
    base = pair("seasoned", "seasoned", 0.5)
    findings = LadderFindings(base, [base, other])
    assert findings.dissenting() + findings.breaking() == ([other] if flag else [])
    assert (flag or "it is even") in verdict(findings)
