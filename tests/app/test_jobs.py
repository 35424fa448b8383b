import threading

import pytest

from sim.app.jobs.lane import Job, Lane

JOBS = "tests.support.jobs"


@pytest.fixture(scope="module")
def news():
    return threading.Condition()


@pytest.fixture(scope="module")
def lane(news):
    def changed():
        with news:
            news.notify_all()

    lane = Lane(changed)
    yield lane
    lane.close()


def until(news, holds):
    with news:
        assert news.wait_for(holds, timeout=120)


def test_a_crash_fails_its_job_and_the_next_is_done(lane, news):
    jobs = [Job("os:_exit", (1,)), Job("sim:odds", ("9Z",)), Job("math:sqrt", (-1,)), Job("math:sqrt", (9,))]
    for job in jobs:
        lane.submit(job)
    until(news, lambda: not jobs[-1].is_pending)
    assert [job.state for job in jobs] == ["failed", "failed", "failed", "done"]
    assert (jobs[0].error, "9Z" in jobs[1].error, jobs[2].error[:10], jobs[3].result) == (None, True, "ValueError", 3)


def test_a_job_tells_its_progress_and_gives_what_it_has_when_stopped(lane, news):
    kept = []
    endless = lane.submit(Job(f"{JOBS}:play_until_stopped", keep=kept.append))
    older, newer = (lane.submit(Job("math:sqrt", (each,), topic="root")) for each in (4, 16))
    until(news, lambda: endless.progress.stage == "playing")
    assert (endless.progress.done, endless.progress.wanted) == (3, 10)
    lane.stop(endless)
    until(news, lambda: not newer.is_pending)
    assert (kept, older.state, newer.result) == (["so far"], "dropped", 4)
