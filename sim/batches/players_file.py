"""Trained players as a file: safetensors, whose metadata say what they were trained for. It holds no code."""

from __future__ import annotations

import functools
import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import TypeAdapter
from safetensors import SafetensorError

from sim.ai.players import BUCKETS, CRITIC, MAX_ROWS, Players
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.jit.records import sparse
from sim.jit.simd import LANES, as_array
from sim.library_messages import system_cause
from sim.messages import Message
from sim.scenario.load import LoadedScenario

FORMAT = 1
SUFFIXES = (".players", ".safetensors")

_MOST_BYTES = 64 << 20  # more than three full networks
_HUGE = 1e4  # no weight gets there, and sums of larger ones could overflow
_NETWORKS = ("heroes", "overlord", "critic")
_KEY = "conan-sim"  # all the metadata are under one key, so that the same players are always the same bytes
NOT_RULES = ("name", "french", "description", "sources", "variants")

Tensors = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Point:
    """Of a learning curve: the heroes' win rate in a few hundred games that trained nobody."""

    games: int  # of training so far
    rates: dict[str, float]  # by the side that the players took against the fixed policy; `both` for each other


@dataclass(frozen=True)
class Origin:
    """How players came about."""

    title: str
    scenario: str  # see `rules_digest`
    sides: list[str]
    against: str | None  # None for self-play
    games: int  # the budget
    seed: int
    course: str  # a digest of all that decides the players
    curve: list[Point]

    @property
    def finished(self) -> bool:
        return self.curve[-1].games == self.games


@dataclass(frozen=True)
class PlayersFile:
    origin: Origin
    checksum: str
    data: bytes = field(repr=False, compare=False)

    def __hash__(self) -> int:
        return hash(self.checksum)

    def __reduce__(self) -> tuple[Any, ...]:
        return PlayersFile, (self.origin, self.checksum, self.data)

    @property
    def tensors(self) -> Tensors:
        return safetensors.numpy.load(self.data)

    @functools.cached_property
    def record(self) -> Players:
        players = sparse(Players)
        fill_players(players, self.tensors)
        return players

    def check(self, scenario: LoadedScenario, side: Side, name: str) -> None:
        origin = self.origin
        if origin.scenario != rules_digest(scenario):
            same = origin.title == scenario.model.name
            raise InputError(
                Message(
                    "{name}: these players were trained for another version of this scenario. "
                    "Train new ones, or play `trained`.",
                    name=name,
                )
                if same
                else Message(
                    '{name}: these players were trained for another scenario, "{title}". '
                    "Train new ones, or play `trained`.",
                    name=name,
                    title=origin.title,
                )
            )
        if _NETWORKS[side] not in origin.sides:
            raise InputError(
                Message("{name}: this file holds a player for --{sides} only", name=name, sides=origin.sides[0])
            )


def rules_digest(scenario: LoadedScenario) -> str:
    """A new title or description leaves it as it is."""
    rules = {key: value for key, value in scenario.resolved.items() if key not in NOT_RULES}
    return hashlib.sha256(json.dumps(rules).encode()).hexdigest()[:24]


def tensors_of(players: Players, networks: Iterable[int]) -> Tensors:
    tensors: Tensors = {}
    for which in networks:
        network = players.networks[which]
        row_of = np.frombuffer(network.row_of, np.int32)  # type: ignore[call-overload]
        buckets = np.flatnonzero(row_of).astype(np.int32)
        tensors[f"{_NETWORKS[which]}.buckets"] = buckets[row_of[buckets].argsort()]
        tensors[f"{_NETWORKS[which]}.rows"] = as_array(network.rows)[1 : network.count + 1].copy()
    return tensors


def fill_players(players: Players, tensors: Tensors) -> None:
    for which, name in enumerate(_NETWORKS):
        if f"{name}.rows" in tensors:
            network, buckets = players.networks[which], tensors[f"{name}.buckets"]
            network.count = len(buckets)
            as_array(network.rows)[1 : len(buckets) + 1] = tensors[f"{name}.rows"]
            row_of = np.frombuffer(network.row_of, np.int32)  # type: ignore[call-overload]
            row_of[:] = 0
            row_of[buckets] = np.arange(1, len(buckets) + 1)


def _checksum(origin: Origin, tensors: Tensors) -> str:
    return hashlib.sha256(json.dumps(asdict(origin)).encode() + safetensors.numpy.save(tensors)).hexdigest()[:32]


def packed(players: Players, sides: Sequence[Side], origin: Origin) -> PlayersFile:
    tensors = tensors_of(players, [*sides, CRITIC])
    checksum = _checksum(origin, tensors)
    header = json.dumps({"format": FORMAT, "checksum": checksum, "origin": asdict(origin)})
    return PlayersFile(origin, checksum, safetensors.numpy.save(tensors, {_KEY: header}))


def looks_like_players(path: Path) -> bool:
    """Whatever its name, since `train --write` takes any."""
    try:
        with path.open("rb") as file:
            return f'"__metadata__":{{"{_KEY}"'.encode() in file.read(64)
    except OSError:
        return False


def _is_sound(tensors: Tensors, name: str) -> bool:
    """Compiled code trusts these shapes and numbers."""
    buckets, rows = tensors[f"{name}.buckets"], tensors[f"{name}.rows"]
    if buckets.dtype != np.int32 or rows.shape != (buckets.size, LANES) or buckets.shape != rows.shape[:1]:
        return False
    return len(rows) < MAX_ROWS and bool(((buckets >= 0) & (buckets < BUCKETS)).all() and (abs(rows) < _HUGE).all())


def unpacked(data: bytes, label: object) -> PlayersFile:
    damaged = InputError(
        Message("{label} is damaged, or is not a file of players. Write it again with `conan-sim train`.", label=label)
    )
    try:
        tensors = safetensors.numpy.load(data)
        header = json.loads(json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"][_KEY])
        if not (newer := header["format"] > FORMAT):
            origin = TypeAdapter(Origin).validate_python(header["origin"])
            names = {name.partition(".")[0] for name in tensors}
            whole = origin.sides and origin.curve and names == {*origin.sides, _NETWORKS[CRITIC]}
            sound = header["checksum"] == _checksum(origin, tensors) and all(_is_sound(tensors, n) for n in names)
    except (SafetensorError, ValueError, KeyError, TypeError, RecursionError):
        raise damaged from None
    if newer:
        raise InputError(
            Message("{label} was written in a newer format than this conan-sim reads. Upgrade conan-sim.", label=label)
        )
    if not (whole and sound):
        raise damaged
    return PlayersFile(origin, header["checksum"], data)


def read_players(path: Path) -> PlayersFile:
    try:
        with path.open("rb") as file:
            return unpacked(file.read(_MOST_BYTES), path)
    except OSError as error:
        raise InputError(Message("cannot read {path}: {cause}", path=path, cause=system_cause(error))) from None
