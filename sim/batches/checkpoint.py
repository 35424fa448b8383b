"""The games that an unfinished study has played, kept so that the same command goes on from there.

A study is a function of its arguments and its seed. So it resumes by starting again, and finding its samples here.
"""

from __future__ import annotations

import functools
import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from sim.batches.sample import Sample
from sim.errors import InputError
from sim.folders import PACKAGE, POLICIES
from sim.library_messages import system_cause
from sim.messages import Message

FORMAT = 1


@functools.cache
def program_digest() -> str:
    """Of all that decides how a game goes. Games of two different programs must not be added up."""
    layers = ("jit", "dice", "engine", "scenario", "ai", "batches", "training", "study")
    homes = [*(PACKAGE / layer for layer in layers), POLICIES]
    digest = hashlib.sha256()
    for home in homes:
        for path in sorted([*home.rglob("*.py"), *home.rglob("*.json")], key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def _arrays_of(sample: Sample) -> dict[str, Any]:
    own: dict[str, Any] = sample.totals | {
        "games": sample.games,
        "winners": np.frombuffer(bytes(sample.winners), np.uint8),
        "checksum": sample.checksum,
    }
    return {f"{sample.key}.{name}": array for name, array in own.items()}


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._arrays: dict[str, Any] = {}
        self._samples: dict[str, Sample] = {}
        # Damage shows as many kinds of exception, and each only means that the games are played again.
        with suppress(Exception), path.open("rb") as file:
            stored = np.load(file)
            if stored["format"] == FORMAT and stored["program"] == program_digest():
                self._arrays = dict(stored)

    @property
    def seed(self) -> int | None:
        return int(self._arrays["seed"]) if "seed" in self._arrays else None

    def restore(self, sample: Sample) -> None:
        """Give a sample the games that it had, and keep it from now on."""
        for key, done in list(self._samples.items()):
            if done.games == done.wanted:  # a search tries hundreds of scenarios, of megabytes each
                self._arrays |= _arrays_of(self._samples.pop(key))
        self._samples[sample.key] = sample
        prefix = f"{sample.key}."
        own = {name.removeprefix(prefix): array for name, array in self._arrays.items() if name.startswith(prefix)}
        if own:
            sample.games, sample.winners = int(own.pop("games")), bytearray(own.pop("winners").tobytes())
            sample.checksum = int(own.pop("checksum"))
            sample.totals = own

    def save(self, seed: int) -> None:
        arrays: dict[str, Any] = self._arrays | {"format": FORMAT, "program": program_digest(), "seed": str(seed)}
        for sample in self._samples.values():
            arrays |= _arrays_of(sample)
        draft = self.path.with_suffix(".part")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                np.savez_compressed(file, **arrays)
            draft.replace(self.path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise InputError(
                Message("cannot write {path}: {cause}", path=self.path, cause=system_cause(error))
            ) from None

    def discard(self) -> None:
        """With the files of rows that went with it."""
        with suppress(OSError):
            for path in [*self.path.parent.glob(f"{self.path.stem}-*.unfinished"), self.path]:
                path.unlink()
