"""Studies whose players learn each variant. The budgets are tiny, so nothing here depends on what they learn."""

import json
import logging
from operator import itemgetter

import pytest
from distributed import LocalCluster

import sim
from sim.batches.policies import Policy
from sim.study import adapting
from sim.study.blind_spots import is_blind
from sim.study.core import FRESH
from sim.training import courses
from sim.training.trainer import Trainer
from tests.support.duel import DUEL, figures

pytestmark = pytest.mark.usefixtures("hasty")

BRIEFLY = {"effort": "quick", "training_games": 100, "games": 120, "jobs": 1}
IDLE_ITEM = "items.pebble={encumbrance=0}"  # nobody holds it


def test_the_base_trains_further_as_long_as_a_variant_from_each_seed(begun):
    result = sim.compare(DUEL, "long", "units.ogre.life=1", **BRIEFLY).to_dict()
    roots = {course.seed: courses.digest(course) for course in begun if course.games == 100}
    further = [course for course in begun if course.start]
    assert sorted(roots) == [1, 2, 3] and len(further) == 9
    assert {(course.games, course.start.origin.course == roots[course.seed]) for course in further} == {(50, True)}
    assert result["training"] == {"games": 100, "further_games": 50, "seeds": 3}
    best = result["variants"][0]
    assert best["variant"] == "units.ogre.life=1" and best["difference"] > 0
    for row in result["variants"]:
        assert row["games"] == 120 and row["hero_win_rate"] == pytest.approx(sum(row["seed_rates"]) / 3)
        assert row["low"] <= min(row["seed_rates"]) and max(row["seed_rates"]) <= row["high"]


def test_a_variant_that_is_another_game_gets_players_of_its_own(begun):
    sim.compare(DUEL, "victory.heroes={dead=rats}", **BRIEFLY)
    further = [course for course in begun if course.start]
    assert len(further) == 8  # a lone variant has a fourth seed
    assert all(course.start.origin.scenario == courses.rules_digest(course.match.scenario) for course in further)


def test_players_who_are_outdone_by_newcomers_give_way_to_players_from_nothing(begun, monkeypatch):
    play = adapting.Study.play

    def with_lost_heroes(study, matches, games, first=0):
        """In the easy variant, the heroes that came from the base play at random."""
        if first == FRESH and matches[0].scenario.model.units["ogre"].life == 4:
            matches[0] = matches[0].played_by(0, Policy("random", "random"))
        return play(study, matches, games, first)

    monkeypatch.setattr(adapting.Study, "play", with_lost_heroes)
    monkeypatch.setattr("sim.study.blind_spots.SHORTFALL", 0.1)
    base = {"settings": ["units.ogre.life=60", "rounds=1"]} | BRIEFLY
    result = sim.compare(DUEL, "units.ogre.life=4", "units.ogre.life=61", **base)
    assert [row["variant"] for row in result.to_dict()["variants"] if row["afresh"]] == ["units.ogre.life=4"]
    assert [course.match.scenario.model.units["ogre"].life for course in begun if course.games == 100] == [60] * 3 + [
        4
    ] * 3
    assert "started from nothing: units.ogre.life=4" in result.render("markdown")
    assert (
        sim.assess(DUEL, **BRIEFLY, settings=["units.ogre.life=4", "rounds=1"], start=DUEL).to_dict()["started_from"]
        is None
    )


def test_what_newcomers_gain_on_the_base_too_is_no_blind_spot(monkeypatch):
    monkeypatch.setattr("sim.study.blind_spots.SHORTFALL", 0.1)
    assert is_blind((0.3, -0.2), usual=(0.1, 0.0))
    assert not is_blind((0.3, 0.05), usual=(0.25, -0.3))


def test_a_variant_that_changes_no_game_differs_by_nothing():
    rows = sim.compare(DUEL, "name=Other", IDLE_ITEM, **BRIEFLY).to_dict()["variants"]
    assert [(row["difference"], row["clear"]) for row in rows] == [(0, False)] * 3


def test_the_seeds_are_judged_on_different_games():
    assert adapting.shares(10, 3) == [range(3), range(3, 6), range(6, 10)]
    assert all(adapting.shares(1, 3))


def test_a_sweep_says_what_it_rests_on_and_opens_again(tmp_path):
    result = sim.sweep(DUEL, "rounds=3..3", **BRIEFLY)
    (tmp_path / "sweep.saved.json").write_text(result._saved())
    assert "the intervals include the luck of training" in result.render("markdown")
    assert sim.load_result(tmp_path / "sweep.saved.json").to_dict() == result.to_dict()
    assert result.render("csv").splitlines()[0].endswith(",settled")
    plain = sim.sweep(DUEL, "rounds=2..3", games=20)
    assert "This rests on players who do not learn" in plain.render("markdown")
    assert (plain.to_dict()["effort"], plain.to_dict()["settled"]) == (None, None)


def test_a_side_that_plays_worse_than_seasoned_leaves_its_figure_unsettled(monkeypatch):
    play = adapting.Study.play

    def with_random_heroes(study, matches, games, first=0):
        if len(matches) == 3 and first < FRESH:  # the tests against `seasoned`
            matches[1] = matches[1].played_by(0, Policy("random", "random"))
        return play(study, matches, games, first)

    monkeypatch.setattr(adapting.Study, "play", with_random_heroes)
    result = sim.sweep(DUEL, "rounds=3..3", settings=["units.ogre.life=8"], **BRIEFLY)
    assert not result.to_dict()["settled"] and "weak_player" in result.to_dict()["base"]["doubts"]
    said = result.render("markdown")
    assert "Not every figure is settled. As the" in said and "--effort normal" in said


def test_a_stopped_study_gives_its_whole_seeds_and_goes_on_from_them(begun, monkeypatch):
    stage = Trainer.train_stage

    def stopping(trainer, parallel):
        if trainer.course.start and trainer.course.seed == 2:
            raise KeyboardInterrupt
        stage(trainer, parallel)

    with monkeypatch.context() as patch, pytest.raises(sim.Interrupted) as stopped:
        patch.setattr(Trainer, "train_stage", stopping)
        sim.compare(DUEL, "long", "rounds=2", **BRIEFLY)
    partial = stopped.value.result.to_dict()
    assert (partial["training"]["seeds"], partial["games"], partial["settled"]) == (1, 40, False)
    assert not any(row["clear"] for row in partial["variants"])
    begun.clear()
    name = itemgetter("variant")
    resumed = sim.compare(DUEL, "long", "rounds=2", **BRIEFLY)
    assert {course.seed for course in begun} == {2, 3}
    assert [row["seed_rates"][:1] for row in sorted(resumed.to_dict()["variants"], key=name)] == [
        row["seed_rates"] for row in sorted(partial["variants"], key=name)
    ]


def test_threads_and_a_cluster_train_the_same_players(monkeypatch):
    monkeypatch.setattr("sim.training.cache.fetch", lambda name: None)
    alone = sim.compare(DUEL, "long", "rounds=5", **BRIEFLY | {"jobs": 3}), sim.assess(DUEL, **BRIEFLY)
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL, "protocol": "tcp"}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **local) as workers:
        monkeypatch.setattr("sim.training.school._on_threads", None)
        monkeypatch.setattr("sim.study.core.trained", None)
        there = BRIEFLY | {"cluster": workers.scheduler_address}
        assert figures(sim.compare(DUEL, "long", "rounds=5", **there)) == figures(alone[0])
        assert figures(sim.assess(DUEL, **there)) == figures(alone[1])


def test_balance_confirms_each_fix_with_new_players_and_challengers(begun, tmp_path):
    asked = {"settings": ["units.ogre.life=30"], "knobs": ["units.ogre.life=4..30"], "tolerance": 25, "levels": ()}
    result = sim.balance(DUEL, write=tmp_path / "even.toml", **asked, **BRIEFLY)
    (fix,) = result.to_dict()["fixes"]
    assert fix["on_target"] and fix["bracket"][0] <= fix["hero_win_rate"] <= fix["bracket"][1]
    life = int(fix["settings"][0].partition("=")[2])
    own = [course for course in begun if course.match.scenario.model.units["ogre"].life == life]
    assert [course.seed for course in own if course.start is None] == [1, 2, 3]
    assert [course.sides for course in own if len(course.sides) == 1] == [(0,), (1,)]
    assert f"life = {life}" in (tmp_path / "even.toml").read_text()
    (tmp_path / "balance.saved.json").write_text(result._saved())
    assert sim.load_result(tmp_path / "balance.saved.json").render("table") == result.render("table")


def test_balance_offers_a_change_that_is_not_a_number(cli):
    words = ["--set", "units.ogre.life=5", "--set", "heroes.conan.items=[battle-axe]", "--knob", "heroes.conan.items"]
    words += ["--set", "rounds=1", "--target", "5", "--training-games", "100", "--games", "200", "--format", "json"]
    result = json.loads(cli("balance", DUEL, *words).out)
    assert result["knobs"] == [] and result["tolerance"] == 0.05
    assert [fix["settings"] for fix in result["fixes"]] == [["heroes.conan.items=[]"]]
    assert result["fixes"][0]["changes"] == "Conan starts without: Battle Axe."


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["compare", "picts", "rounds=9", "--effort", "hard"], "effort is one of"),
        (["sweep", "picts", "rounds=7..9", "--effort", "quick", "--heroes", "novice"], "name no policy"),
        (["sweep", "picts", "rounds=0..9", "--effort", "quick"], "rounds"),
        (["balance", "picts", "--training-games", "5"], "training games must be"),
        (["balance", "picts", "--effort", "quick", "--knob", "river", "--lock", "overlord"], "no knob is left"),
        (["balance", "picts", "--knob", "overlord.river"], "not a whole number"),
        (["assess", "picts", "--afresh", "--start", "picts"], "not both"),
        (["assess", "picts", "--start", "tutorial"], "too different"),
    ],
)
def test_bad_input_is_refused_before_any_training(cli, begun, words, cause):
    assert cause in cli(*words, code=2).err
    assert not begun
