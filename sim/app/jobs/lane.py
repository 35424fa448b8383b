"""A queue of jobs, and the child process that does them. If it crashes, that job fails and another child takes over."""

from __future__ import annotations

import multiprocessing
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from sim.api.editing.progress import Progress
from sim.app.jobs.worker import STOP, work
from sim.errors import InputError
from sim.library_messages import system_cause

_PATIENCE = 15  # seconds for a job to stop by itself


@dataclass(eq=False)
class Job:
    function: str  # as module:name, so that the server need not import it
    arguments: tuple[Any, ...] = ()
    keep: Callable[[Any], None] | None = None  # given the result, in place of `result`
    topic: str | None = None  # a job takes the place of those that wait with the same topic
    state: Literal["waiting", "running", "stopping", "done", "failed", "dropped"] = "waiting"
    progress: Progress = field(default_factory=Progress)
    started: float = 0.0
    result: Any = None
    error: str | None = None  # None if its process died

    @property
    def is_pending(self) -> bool:
        return self.state in ("waiting", "running", "stopping")

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self.started) if self.started else 0


class Lane:
    """`changed` is called, from another thread, whenever a job has news."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.running: Job | None = None
        self._changed, self._waiting = changed, list[Job]()
        self._turn = threading.Condition()
        self._child: Any = None
        self._pipe: Any = None
        self._is_closed = False
        threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, job: Job) -> Job:
        with self._turn:
            for older in [each for each in self._waiting if job.topic and each.topic == job.topic]:
                self.stop(older)
            self._waiting.append(job)
            self._turn.notify_all()
        return job

    def wait(self, job: Job, seconds: float) -> None:
        with self._turn:
            self._turn.wait_for(lambda: not job.is_pending or self._is_closed, seconds)

    def stop(self, job: Job) -> None:
        with self._turn:
            if job.state == "waiting":
                self._waiting.remove(job)
                job.state = "dropped"
            elif job.state == "running":
                job.state = "stopping"
                with suppress(OSError):
                    self._pipe.send(STOP)
                timer = threading.Timer(_PATIENCE, self._child.kill)
                timer.daemon = True
                timer.start()

    def close(self) -> None:
        with self._turn:
            self._is_closed = True
            self._turn.notify_all()
            self._dismiss()

    def _serve(self) -> None:
        while job := self._next():
            outcome, value = self._follow(job)
            if outcome == "done" and job.keep:
                try:
                    value = job.keep(value)
                except (InputError, OSError) as error:
                    outcome, value = "failed", error.message if isinstance(error, InputError) else system_cause(error)
            with self._turn:
                was_stopped = job.state == "stopping"
                if was_stopped or outcome == "died":
                    self._dismiss()
                if outcome == "done":
                    job.result, job.state = value, "done"
                else:
                    job.error, job.state = value, "dropped" if was_stopped else "failed"
                self.running = None
                self._turn.notify_all()
            self._changed()

    def _next(self) -> Job | None:
        with self._turn:
            self._turn.wait_for(lambda: self._waiting or self._is_closed)
            if self._is_closed:
                return None
            if self._child is None or not self._child.is_alive():
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                self._child = context.Process(target=work, args=(theirs,), daemon=True)
                self._child.start()
                theirs.close()
            job = self.running = self._waiting.pop(0)
            job.state, job.started = "running", time.monotonic()
            with suppress(OSError):
                self._pipe.send((job.function, job.arguments))
        self._changed()
        return job

    def _follow(self, job: Job) -> tuple[str, Any]:
        try:
            while (news := self._pipe.recv())[0] == "progress":
                job.progress = news[1]
                self._changed()
        except (EOFError, OSError):
            return "died", None
        return news[0], news[1]

    def _dismiss(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child.join()
            self._child = None
