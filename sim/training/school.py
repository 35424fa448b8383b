"""Many courses at once, on threads or on a Dask cluster. The players are those that each would give alone."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from sim.batches.cluster import Cluster
from sim.batches.players_file import Origin, PlayersFile
from sim.batches.stalls import THREAD
from sim.errors import InputError
from sim.training.courses import cached, digest, keep, seen_through, threads
from sim.training.settings import SHARDS
from sim.training.trainer import Course

log = logging.getLogger("sim.progress")

_AT_ONCE = 8  # courses in one process, at about 100 MB each
_POLL_SECONDS = 0.2
_GRACE_SECONDS = 1.0  # for a batch to end


def all_trained(courses: Sequence[Course], jobs: int, cluster: Cluster | None = None) -> list[PlayersFile]:
    """Equal courses are trained once. After Ctrl-C, the cache has what was done."""
    distinct = {digest(course): course for course in courses}
    known = {name: players for name, course in distinct.items() if (players := cached(course))}
    if left := [course for name, course in distinct.items() if name not in known]:
        new = _on_cluster(left, cluster) if cluster else _on_threads(left, jobs)
        known |= {players.origin.course: players for players in new}
    return [known[digest(course)] for course in courses]


def _report(games: int, courses: Sequence[Course]) -> None:
    wanted = sum(course.games for course in courses)
    log.debug("%d of %d games", games, wanted, extra={"games": games, "wanted": wanted})


def _on_threads(courses: Sequence[Course], jobs: int) -> list[PlayersFile]:
    """The courses share the threads that play, which one alone leaves idle between its batches."""
    stop, done = threading.Event(), dict[str, int]()

    def tell(origin: Origin) -> None:
        done[origin.course] = origin.curve[-1].games

    def name_thread() -> None:
        threading.current_thread().name = THREAD

    with threads(jobs) as shared:

        def parallel(function: Callable[[Any], Any], tasks: Iterable[Any]) -> Iterable[Any]:
            if stop.is_set():
                raise KeyboardInterrupt
            return shared(function, tasks)

        pool = ThreadPoolExecutor(min(jobs, _AT_ONCE), initializer=name_thread)
        futures = [pool.submit(seen_through, course, parallel, tell) for course in courses]
        try:
            while (state := wait(futures, _POLL_SECONDS, FIRST_EXCEPTION)).not_done:
                for future in state.done:
                    future.result()
                _report(sum(done.copy().values()), courses)
            return [future.result() for future in futures]
        finally:
            stop.set()
            busy = wait([future for future in futures if not future.cancel()], _GRACE_SECONDS).not_done
            pool.shutdown(wait=not busy)


def _on_cluster(courses: Sequence[Course], cluster: Cluster) -> list[PlayersFile]:
    """Each course is one task."""
    task, found = partial(_task, max(1, cluster.threads // len(courses))), list[PlayersFile]()
    _report(0, courses)
    for outcome in cluster.map(task, iter(courses)):
        if isinstance(outcome, InputError):
            raise outcome
        keep(outcome)
        found.append(outcome)
        _report(sum(players.origin.games for players in found), courses)
    return found


def _task(share: int, course: Course, _warn: Callable[[str], object]) -> PlayersFile | InputError:
    """With fewer courses than threads, each takes its share of its worker's."""
    from distributed import get_worker

    try:
        with threads(min(share, get_worker().state.nthreads, SHARDS)) as parallel:
            return seen_through(course, parallel, lambda _origin: None)
    except InputError as error:
        return error
