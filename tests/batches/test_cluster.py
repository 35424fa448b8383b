import json
import logging
import os
import queue
import socket
from unittest.mock import Mock

import dask
import psutil
import pytest
from distributed import LocalCluster

import sim
from sim.batches import cluster, stalls
from sim.batches.sample import Sample
from sim.study.core import Study
from tests.support.duel import BRAWL, DUEL, SLOW, WAYWARD, figures, flags

LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}


@pytest.fixture
def one_thread(monkeypatch):
    monkeypatch.setattr(cluster, "_SILENT_SECONDS", 2)
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "2s"}),  # or it looks long for a scheduler that is gone
        LocalCluster(n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", **LOCAL) as workers,
    ):
        yield workers


def test_a_cluster_gives_identical_results_though_a_worker_is_killed(monkeypatch):
    asked = BRAWL | {"games": 6000}
    expected = figures(sim.compare(DUEL, "long", **asked))
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOCAL) as workers:
        victim, add, killed_at = psutil.Process(workers.workers[0].pid), Sample.add, []

        def adding(sample, chunk):
            add(sample, chunk)
            if sample.games > 1000 and not killed_at:
                killed_at.append(sample.games)
                victim.kill()

        monkeypatch.setattr(Sample, "add", adding)
        result = sim.compare(DUEL, "long", cluster=workers.scheduler_address, **asked)
    assert killed_at[0] < 6000
    assert figures(result) == expected


def test_a_cluster_of_one_thread_plays_the_games(one_thread):
    result = sim.run(DUEL, games=50, cluster=one_thread.scheduler_address, **BRAWL)
    assert one_thread.workers[0].state.executed_count > 0
    assert figures(result) == figures(sim.run(DUEL, games=50, **BRAWL))


@pytest.mark.parametrize("lost", ["the scheduler is lost", "all the workers are lost"])
def test_a_lost_cluster_gives_what_was_played_and_the_same_command_goes_on(one_thread, cli, monkeypatch, lost):
    words = ["run", DUEL, "--games", "3000", "--format", "json", *flags(BRAWL | {"seed": os.getpid()})]
    victim = one_thread.scheduler if "scheduler" in lost else one_thread.workers[0]
    add, ended = Sample.add, []

    def adding(sample, chunk):
        add(sample, chunk)
        if not ended:
            ended.append(one_thread.sync(victim.close))

    with monkeypatch.context() as patch:
        patch.setattr(Sample, "add", adding)
        stopped = cli(*words, "--cluster", one_thread.scheduler_address, code=2)
    assert f"{lost}. The same command goes on from here." in stopped.err
    partial = json.loads(stopped.out)
    assert partial["partial"]

    resumed, whole = cli(*words), cli(*words)
    assert f"Going on from {partial['games']:,} games" in resumed.err
    assert "Going on" not in whole.err
    assert json.loads(resumed.out) | {"timing": 0} == json.loads(whole.out) | {"timing": 0}


def test_a_long_decision_on_a_worker_is_told_at_home(one_thread, monkeypatch):
    monkeypatch.setattr(stalls, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(stalls, "_POLL_SECONDS", 0.001)
    told = queue.Queue()
    monkeypatch.setattr(cluster, "log", Mock(warning=lambda _, text: told.put(text)))
    with Study(DUEL, heroes=WAYWARD, settings=[SLOW, "rounds=1"], cluster=one_thread.scheduler_address) as study:
        study.play([study.match(overlord=study.heroes)], 1)
        assert "wayward.py: the policy has not answered" in told.get(timeout=60)


def test_a_scheduler_that_does_not_answer_is_bad_input(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(sim.InputError, match="cannot reach a Dask scheduler"):
            sim.run(DUEL, cluster=f"127.0.0.1:{closed.getsockname()[1]}", **BRAWL)
