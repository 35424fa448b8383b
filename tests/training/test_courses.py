"""One seed gives one set of players, however the work is shared out or broken off."""

import logging
import os

import numpy as np
import pytest

import sim
from sim.scenario.load import load_scenario
from sim.training import cache, courses
from sim.training.settings import STAGES
from sim.training.trainer import Trainer
from tests.support.duel import DUEL


def players(tmp_path, name, **options):
    sim.train(DUEL, games=600, write=tmp_path / name, **options)
    return (tmp_path / name).read_bytes()


@pytest.fixture
def uncached(monkeypatch):
    monkeypatch.setattr(cache, "fetch", lambda name: None)


@pytest.fixture
def stop_once(monkeypatch):
    """Ctrl-C, in the middle of the training."""
    stage, stops = Trainer.train_stage, [9]

    def stopping(trainer, parallel):
        stage(trainer, parallel)
        if trainer.stage in stops:
            stops.clear()
            raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "train_stage", stopping)


def test_the_players_follow_from_the_seed_and_not_from_the_threads(tmp_path, uncached):
    alone = players(tmp_path, "one", jobs=1)
    assert players(tmp_path, "three", jobs=3) == alone
    assert players(tmp_path, "other", seed=2)[2000:] != alone[2000:]


def test_a_stopped_training_keeps_its_players_and_goes_on_to_the_same_end(tmp_path, stop_once, monkeypatch, caplog):
    with pytest.raises(sim.Interrupted) as stopped:
        players(tmp_path, "kept")
    assert stopped.value.result.partial and stopped.value.result.to_dict()["games"] == 240
    assert sim.run(DUEL, heroes=tmp_path / "kept", games=5).games == 5
    with caplog.at_level(logging.INFO, "sim"):
        resumed = players(tmp_path, "kept")
    assert "Training goes on from 240 games." in caplog.messages
    monkeypatch.setattr(cache, "fetch", lambda name: None)
    assert players(tmp_path, "unbroken") == resumed


def test_a_stopped_assessment_says_so_first(stop_once):
    with pytest.raises(sim.Interrupted) as stopped:
        sim.assess(DUEL, training_games=600, games=50)
    result = stopped.value.result
    assert not result.settled and result.bracket == (0, 1)
    assert "Not settled: the assessment was stopped" in result.render("markdown")


def test_players_train_once_for_a_scenario_a_budget_and_a_seed(begun):
    for options, trainings in (
        ({}, 1),
        ({"overlord": "master:games=200,playouts=1"}, 1),
        ({"settings": ["name=Renamed"]}, 1),
        ({"seed": 2}, 2),
        ({"heroes": "trained:games=300"}, 3),
        ({"settings": ["units.ogre.life=2"]}, 4),
    ):
        sim.run(DUEL, **{"games": 3, "heroes": "trained:games=200"} | options)
        assert len(begun) == trainings, options


def test_a_further_training_starts_from_its_players_and_can_be_stopped_too(stop_once, monkeypatch):
    scenario = load_scenario(DUEL, variant="long")
    with pytest.raises(courses.TrainingStopped):
        courses.trained(first := courses.self_play(load_scenario(DUEL), 400, 1), 1)
    start = courses.trained(first, 1)
    course = courses.going_on(first, start, scenario, 200)
    trainer = Trainer(course)
    assert all(np.array_equal(trainer.state()[name], array) for name, array in start.tensors.items())
    trainer.train_stage(map)
    assert not trainer._lesson.imitating
    whole = courses.trained(course, 1)
    whole.check(scenario, 0, "further")
    assert whole.checksum != courses.trained(courses.self_play(scenario, 200, 1), 1).checksum

    def stop(origin):
        raise KeyboardInterrupt

    cache.discard(f"{whole.origin.course}.players")
    with pytest.raises(courses.TrainingStopped):
        courses.seen_through(course, map, stop)
    assert courses.trained(course, 2).data == whole.data


def test_no_game_of_training_is_one_that_a_study_plays():
    assert Trainer(courses.self_play(load_scenario(DUEL), 100, 7)).seed != 7


def test_the_cache_drops_the_least_recently_used_and_ignores_damage(players_cache, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    for age, name in enumerate("ab"):
        cache.store(name, bytes(1000))
        os.utime(players_cache / name, (age, age))
    assert cache.fetch("a") == bytes(1000)
    cache.store("c", bytes(1000))
    assert sorted(path.name for path in players_cache.iterdir()) == ["a", "c"]
    (players_cache / "c").write_bytes((players_cache / "c").read_bytes()[:-1])
    assert cache.fetch("c") is None


def test_the_order_in_which_threads_take_the_work_changes_no_weight():
    def shuffled(function, tasks):
        tasks = list(tasks)
        done = {index: function(tasks[index]) for index in chance.permutation(len(tasks))}
        return [done[index] for index in range(len(tasks))]

    chance, course = np.random.default_rng(1), courses.self_play(load_scenario(DUEL), 1000, 1)
    states = []
    for parallel in (map, shuffled):
        trainer = Trainer(course, parallel)
        for _ in range(STAGES):
            trainer.train_stage(parallel)
        states.append(trainer.state())
    assert states[0]["mean0"].any()
    np.testing.assert_equal(*states)
