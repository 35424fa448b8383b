import logging
import socket

import psutil
import pytest
from distributed import LocalCluster

import sim
from sim.batches import cluster
from sim.batches.sample import Sample
from tests.support.duel import BRAWL, DUEL, figures


def test_a_cluster_gives_identical_results_though_a_worker_is_killed(monkeypatch):
    asked = BRAWL | {"games": 6000}
    expected = figures(sim.compare(DUEL, "long", **asked))
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as workers:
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


def test_a_scheduler_that_does_not_answer_is_bad_input(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(sim.InputError, match="cannot reach a Dask scheduler"):
            sim.run(DUEL, cluster=f"127.0.0.1:{closed.getsockname()[1]}", **BRAWL)
