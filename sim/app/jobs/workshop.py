"""The app's jobs, each known by a key so that it is asked for once. Four lanes keep the short from the long."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from sim.api.editing.findings import Remark
from sim.api.editing.sketch import Sketch, digest
from sim.app.jobs.lane import Job, Lane
from sim.app.store.results import Results

STUDIES = {"loadouts": "compare_loadouts", "sweep": "sweep_number", "balance": "find_fixes"}

_API = "sim.api.editing"
_REMEMBERED = 24  # finished jobs of a lane


class Workshop:
    def __init__(self, results: Results) -> None:
        self.news = 0  # it grows whenever a page may have more to show
        self.remarks: dict[str, list[Remark]] = {}  # by topic: the latest known, which stand until the next review ends
        self._results = results
        self._lanes = {name: Lane(self._changed) for name in ("review", "rough", "long", "pages")}
        self._jobs: dict[str, dict[Hashable, Job]] = {name: {} for name in self._lanes}

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.close()

    @property
    def compiling(self) -> Job | None:
        running = (lane.running for lane in self._lanes.values())
        return next((job for job in running if job and job.progress.stage == "compiling"), None)

    @property
    def is_busy(self) -> bool:
        """With something whose seconds a page counts."""
        return bool(self.compiling or self._lanes["long"].running)

    def warm_up(self) -> None:
        self._once("rough", "warm-up", lambda: Job(f"{_API}.judging:warm_up"))

    def review(self, topic: str, text: str, folder: Path, sketch: Sketch) -> Job:
        key = (digest(text), sketch.fingerprint, sketch.variant)
        arguments = (text, folder, sketch.variant)
        job = self._once("review", key, lambda: Job(f"{_API}.review:review", arguments, topic=topic))
        if job.state == "done":
            self.remarks[topic] = job.result
        return job

    def rough(self, topic: str, sketch: Sketch) -> Job | None:
        """None if the figure is known."""
        if not self._results.needs_rough(fingerprint := sketch.fingerprint):
            return None

        def keep(verdict: Any) -> None:
            self._results.keep(fingerprint, "rough", verdict)

        return self._once(
            "rough", fingerprint, lambda: Job(f"{_API}.judging:rough_verdict", (sketch.tables,), keep, topic)
        )

    def start(self, kind: str, sketch: Sketch, *arguments: Any) -> None:
        """`kind` is assess, or one of STUDIES."""
        fingerprint = sketch.fingerprint

        def keep(outcome: Any) -> None:
            before = self._results.verdict(fingerprint, kind)
            if before is None or before.state == "stopped" or outcome[0].state != "stopped":
                self._results.keep(fingerprint, kind, *outcome)

        if not ((job := self.long_job(kind, fingerprint)) and job.is_pending):
            function = f"{_API}.studies:{STUDIES[kind]}" if kind in STUDIES else f"{_API}.judging:full_verdict"
            self._jobs["long"].pop((kind, fingerprint), None)
            self._once("long", (kind, fingerprint), lambda: Job(function, (sketch.tables, *arguments), keep))

    def long_job(self, kind: str, fingerprint: str) -> Job | None:
        return self._jobs["long"].get((kind, fingerprint))

    def long_jobs(self) -> dict[Any, Job]:
        """Those still to finish, by kind and fingerprint."""
        return {key: job for key, job in self._jobs["long"].items() if job.is_pending}

    def stop(self, kind: str, fingerprint: str) -> None:
        if job := self.long_job(kind, fingerprint):
            self._lanes["long"].stop(job)

    def page(self, key: str, topic: str, *arguments: Any) -> Job:
        return self._once("pages", key, lambda: Job(f"{_API}.pages:page", arguments, topic=topic))

    def finished_page(self, key: str) -> str | None:
        job = self._jobs["pages"].get(key)
        return job.result if job else None

    def forget_failures(self) -> None:
        """So that they are tried again."""
        for name, jobs in self._jobs.items():
            self._jobs[name] = {key: job for key, job in jobs.items() if job.state != "failed"}

    def _once(self, lane: str, key: Hashable, make: Callable[[], Job]) -> Job:
        jobs = self._jobs[lane]
        job = jobs.pop(key, None)
        jobs[key] = self._lanes[lane].submit(make()) if job is None or job.state == "dropped" else job
        for old in [each for each in jobs if not jobs[each].is_pending][:-_REMEMBERED]:
            del jobs[old]
        return jobs[key]

    def _changed(self) -> None:
        self.news += 1
