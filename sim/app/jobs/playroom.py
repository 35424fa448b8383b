"""Games that are being played. One child process keeps them open, and another coaches, so that play never waits."""

from __future__ import annotations

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from sim.api.playing.scenes import Focus, Scene
from sim.app.jobs.lane import Job, Lane
from sim.errors import InputError

_HOST = "sim.api.playing.hosting"
_PATIENCE = 0.6  # seconds that a request waits for its job. Most take a few hundredths, and then need no second look
_REMEMBERED = 16


class Playroom:
    def __init__(self) -> None:
        self.news = 0  # it grows whenever a page may have more to show
        self._late: set[Job] = set()  # that a page has shown as under way
        self._play, self._coach = Lane(self._played), Lane(self._changed)
        self._orders: dict[Path, Job] = {}  # the latest for each game
        self._scenes: dict[Hashable, Job] = {}
        self._advice: dict[Hashable, Job] = {}
        self._shown: dict[Path, Scene] = {}

    def close(self) -> None:
        self._play.close()
        self._coach.close()

    @property
    def is_slow(self) -> bool:
        """With something whose seconds a page counts."""
        return any(job and job.progress.stage != "starting" for job in (self._play.running, self._coach.running))

    def order(self, function: str, path: Path, *arguments: Any) -> None:
        """Change a game. A failure is raised if it comes at once, and else is told by `scene`."""
        job = self._orders[path] = self._awaited(Job(f"{_HOST}:{function}", (path, *arguments)))
        if job.state == "failed" and job.error:
            del self._orders[path]
            raise InputError(job.error)

    def scene(self, path: Path, step: int | None, focus: Focus, language: str) -> tuple[Scene | None, Job | None]:
        """With the job that stands in its way, if one does. The scene is then the last that was shown."""
        job = self._orders.get(path)
        if job is None or job.state in ("done", "dropped"):
            key = (path, path.is_file() and path.stat().st_mtime_ns, job, step, focus, language)
            if (job := self._scenes.get(key)) is None or job.state == "dropped":
                job = self._scenes[key] = self._awaited(Job(f"{_HOST}:scene", (path, step, focus, language)))
                _thin(self._scenes)
        if job.state != "done":
            return self._shown.get(path), job
        self._shown = {path: job.result}
        return job.result, None

    def advice(self, function: str, path: Path, about: Hashable, *arguments: Any, asks: bool = True) -> Job | None:
        """`about` tells one position of the game from another. Unless it `asks`, only what has been asked before."""
        key = (function, path, about)
        if asks and (key not in self._advice or self._advice[key].state == "dropped"):
            self._advice[key] = self._coach.submit(Job(f"{_HOST}:{function}", (path, *arguments), topic=function))
            _thin(self._advice)
        job = self._advice.get(key)
        return job if job and job.state != "dropped" else None

    def stop(self, *, only_coach: bool = False) -> None:
        for job in list(self._advice.values()):
            self._coach.stop(job)
        for job in () if only_coach else [*self._orders.values(), *self._scenes.values()]:
            self._play.stop(job)

    def forget_failures(self) -> None:
        """So that they are tried again."""
        kept: list[dict[Any, Job]] = [self._orders, self._scenes, self._advice]
        for jobs in kept:
            for key in [each for each, job in jobs.items() if job.state == "failed"]:
                del jobs[key]

    def _awaited(self, job: Job) -> Job:
        is_free = not any(each.is_pending for each in self._late)
        self._play.wait(self._play.submit(job), _PATIENCE if is_free else 0)
        self._late = {each for each in self._late if each.is_pending} | {job}
        if not job.is_pending:
            self._late = self._late - {job}
        return job

    def _played(self) -> None:
        self.news += bool(self._late)

    def _changed(self) -> None:
        self.news += 1


def _thin(jobs: dict[Hashable, Job]) -> None:
    for old in [key for key, job in jobs.items() if not job.is_pending][:-_REMEMBERED]:
        del jobs[old]
