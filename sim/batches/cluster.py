"""Playing on a Dask cluster, and noticing when it is lost."""

from __future__ import annotations

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypeVar

from sim.batches.checkpoint import program_digest
from sim.batches.chunks import Chunk, Order, play_chunk
from sim.batches.loop import Signal
from sim.errors import InputError
from sim.messages import Message, Translations, in_each_language

log = logging.getLogger("sim.study")

_SECONDS = 10  # to connect
_SILENT_SECONDS = 15  # without a sign of life. A worker that crashes is restarted well within them
_POLL_SECONDS = 0.5

T = TypeVar("T")
R = TypeVar("R")
Warn = Callable[[str], object]


class ClusterLost(KeyboardInterrupt):
    """It stops a study as Ctrl-C does, with what has been played. `Study` makes an ordinary error of it."""


class Cluster:
    """The scheduler at an address, whose workers all run this very program."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(Message('--cluster needs Dask: pip install "conan-sim[dask]"')) from None
        for logger in ("distributed", "distributed.client"):  # what goes wrong is told here, in fewer words
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                Message(
                    "--cluster {address}: cannot reach a Dask scheduler there ({error})", address=address, error=error
                )
            ) from None
        self._address, self._topic = address, f"warnings-{self._client.id}"
        self._heartbeats: set[float] = set()
        self._heard = self._asked = time.monotonic()
        try:
            self._check_workers()
            self._client.subscribe_topic(self._topic, lambda event: log.warning("%s", Translations.of(event[1])))
            self.threads: int = sum(self._client.nthreads().values())
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        try:
            self._client.close(timeout=1)
        except TimeoutError:
            log.debug("The scheduler did not answer the farewell.")

    def play(self, orders: Iterator[Order], signal: Signal) -> Iterator[Chunk]:
        return self.map(_play, orders, signal)

    def map(self, task: Callable[[T, Warn], R], orders: Iterator[T], signal: Signal | None = None) -> Iterator[R]:
        """The results, in the order asked for. Each thread of the cluster has one to work on and one waiting."""
        sent: deque[Any] = deque()
        self._heard = time.monotonic()
        while signal is None or not signal.stop:
            try:
                for order in islice(orders, max(0, 2 * self.threads - len(sent))):
                    sent.append(self._client.submit(_work, _Parcel(task, order), self._topic, pure=False))
                if not sent:
                    return
                result = sent[0].result(_POLL_SECONDS)
            except TimeoutError:
                result = None
            except Exception as error:  # Dask has many kinds, for a closed client, lost work and killed workers
                self._check_scheduler()
                raise self._lost(
                    Message(
                        "the workers could not play the games ({name}: {error})", name=type(error).__name__, error=error
                    )
                ) from None
            if result is not None:
                sent.popleft()
                self._heard = time.monotonic()
                yield result
            if time.monotonic() - self._asked > _POLL_SECONDS:
                self._check_alive()

    def _check_alive(self) -> None:
        """The scheduler itself takes five minutes to give up on a machine that was switched off."""
        workers = self._check_scheduler()
        heartbeats = {worker["last_seen"] for worker in workers}
        self._asked = time.monotonic()
        if heartbeats - self._heartbeats:
            self._heard = self._asked
        self._heartbeats, self.threads = heartbeats, max(1, sum(worker["nthreads"] for worker in workers))
        if self._asked - self._heard > _SILENT_SECONDS:
            raise self._lost(Message("all the workers are lost"))

    def _check_scheduler(self) -> list[dict[str, Any]]:
        """What it knows of its workers."""
        client = self._client
        try:
            known = client.sync(client.scheduler.identity, n_workers=-1, callback_timeout=_SILENT_SECONDS)
        except (OSError, AttributeError, RuntimeError):  # a client that has lost it has no `scheduler`, then no loop
            raise self._lost(Message("the scheduler is lost")) from None
        return list(known["workers"].values())

    def _lost(self, cause: str) -> ClusterLost:
        return ClusterLost(
            Message(
                "--cluster {address}: {cause}. The same command goes on from here.", address=self._address, cause=cause
            )
        )

    def _check_workers(self) -> None:
        address = self._address
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS)
        except TimeoutError:
            raise InputError(Message("--cluster {address}: the scheduler has no workers", address=address)) from None
        try:
            digests = self._client.run(program_digest)
        except ImportError:
            raise InputError(
                Message("--cluster {address}: conan-sim is not installed on every worker", address=address)
            ) from None
        for worker, digest in digests.items():
            if digest != program_digest():
                raise InputError(
                    Message(
                        "--cluster {address}: the worker {worker} has another version of conan-sim",
                        address=address,
                        worker=worker,
                    )
                )


class _Parcel:
    """Dask takes tuples apart, and would look through every match for its own objects."""

    def __init__(self, task: Callable[[Any, Warn], Any], order: Any) -> None:
        self.task, self.order = task, order


def _work(parcel: _Parcel, topic: str) -> Any:
    from distributed import get_worker

    worker = get_worker()
    return parcel.task(parcel.order, lambda warning: worker.log_event(topic, in_each_language(warning)))


def _play(order: Order, warn: Warn) -> Chunk:
    return play_chunk(*order, None, warn)
