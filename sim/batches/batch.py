"""Filling samples with games, on threads or on a cluster.

The work is directed from a thread of its own. The main thread only waits, so it hears Ctrl-C at once, even while
something compiles, and an interruption never falls in the middle of a sum.
"""

from __future__ import annotations

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from joblib import Parallel, delayed

from sim.batches.chunks import Chunk, Order, play_chunk
from sim.batches.cluster import Cluster
from sim.batches.loop import MAX_CHUNK, Signal, play_games
from sim.batches.plugins import address_of
from sim.batches.sample import Sample
from sim.batches.stalls import THREAD
from sim.errors import InputError

log = logging.getLogger("sim.progress")

QUIET_SECONDS = 1.5  # shorter work shows no progress
_CHUNK_SECONDS = 0.3  # short enough to share out evenly, and to lose on Ctrl-C
_LIGHT_CHUNKS = 8  # in one, for a match that is loaded again for each
_LAST_CHUNKS = 8  # of the smallest, in a full one
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 1.0  # for a policy to finish its decision


@dataclass(frozen=True)
class Threads:
    """Those of this process."""

    threads: int

    def play(self, orders: Iterator[Order], signal: Signal) -> Iterator[Chunk]:
        play_games.load()
        parallel = Parallel(self.threads, backend="threading", return_as="generator", batch_size=1)
        chunks: Iterator[Chunk] = parallel(delayed(play_chunk)(*order, signal) for order in orders)
        return chunks


class Batch:
    """`checkpoint` is called often, with the samples at rest.

    `sizes` is the games in a chunk, by the policies that set the pace. It is learnt, and can serve the next batch.
    """

    def __init__(
        self,
        samples: Sequence[Sample],
        workers: Threads | Cluster,
        *,
        checkpoint: Callable[[], None] = lambda: None,
        sizes: dict[tuple[str, ...], int] | None = None,
        chunk: int | None = None,
    ) -> None:
        self.seconds = 0.0  # of play, without compiling
        self._samples, self._workers, self._checkpoint = samples, workers, checkpoint
        self._chunk = chunk
        self._signal, self._lock, self._done = Signal(), threading.Lock(), threading.Event()
        self._failure: BaseException | None = None
        self._sent: deque[Sample] = deque()
        self._sizes = {} if sizes is None else sizes

    def play(self) -> None:
        threading.Thread(target=self._direct, name=THREAD, daemon=True).start()
        wanted = sum(sample.wanted for sample in self._samples)
        try:
            while not self._done.wait(_POLL_SECONDS):
                games = sum(sample.games for sample in self._samples)
                if self.seconds > QUIET_SECONDS:
                    log.debug("%d of %d games", games, wanted, extra={"games": games, "wanted": wanted})
                with self._lock:
                    self._checkpoint()
        finally:
            with self._lock:
                self._signal.stop = True
            self._done.wait(_GRACE_SECONDS)
        if self._failure is not None:
            raise self._failure

    def _direct(self) -> None:
        try:
            for sample in self._samples:
                for policy in sample.match.policies:
                    address_of(policy)  # here too for a cluster, so that a mistake is told before any game
            self._gather(self._workers.play(self._orders(), self._signal))
        except BaseException as failure:
            self._failure = failure
        finally:
            self._done.set()

    def _gather(self, chunks: Iterator[Chunk]) -> None:
        began = time.perf_counter()
        for chunk in chunks:  # to the last, which is soon after a stop, so that no thread is left playing
            sample = self._sent.popleft()
            with self._lock:
                if self._signal.stop:
                    continue
                if chunk.rule_fault:
                    chunk.error = chunk.rule_fault.error(sample.match.loaded(), sample.seed)
                try:
                    if chunk.error:
                        raise chunk.error
                    sample.add(chunk)
                except (InputError, OSError) as failure:  # the second from a disk that has no room for the rows
                    self._failure, self._signal.stop = failure, True
                    continue
                self.seconds = time.perf_counter() - began
            games = len(chunk.rows)
            fitting = int(games * _CHUNK_SECONDS / max(chunk.seconds, 1e-6))
            self._sizes[_pace(sample)] = max(1, min(fitting, 64 * games, MAX_CHUNK))

    def _orders(self) -> Iterator[Order]:
        """The samples take turns, so that a stopped study has about as many games of each."""
        waiting = deque((sample, sample.games) for sample in self._samples if sample.games < sample.wanted)
        left, parts = sum(sample.wanted - sent for sample, sent in waiting), 2 * self._workers.threads
        share = max(1, left // parts)  # every worker gets a share of a small batch too
        while waiting and not self._signal.stop:
            sample, sent = waiting.popleft()
            # Until the pace is known, chunks grow with what has been sent.
            size = self._sizes.get(_pace(sample)) or min(1 + sent - sample.games, MAX_CHUNK)
            if sample.match.is_light:
                size = min(max(size, sent), _LIGHT_CHUNKS * size, MAX_CHUNK)
            # The last chunks shrink, so that the workers end together.
            size = min(size, share, max(left // parts, 1 + size // _LAST_CHUNKS))
            count = min(self._chunk or size, sample.wanted - sent)
            left -= count
            if sent + count < sample.wanted:
                waiting.append((sample, sent + count))
            self._sent.append(sample)
            yield Order(sample.match, sample.seed, sample.first + sent, count, sample.detailed)


def _pace(sample: Sample) -> tuple[str, ...]:
    return tuple(policy.name for policy in sample.match.policies)
