"""Variants of a scenario, scored on the same games as their base."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.batches.match import Match
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.scenario.load import LoadedScenario
from sim.study.core import MAX_VARIANTS, Study
from sim.study.energy import energy_rows
from sim.study.models import placement
from sim.study.statistics import Interval, paired, wilson

BASE = "base"


@dataclass(frozen=True)
class Variant:
    name: str
    scenario: LoadedScenario
    settings: list[str] = field(default_factory=list)  # none for a file or a named variant


@dataclass(frozen=True)
class Score:
    games: int
    wins: int  # the heroes'
    unfinished: int

    @classmethod
    def of(cls, winners: bytes | bytearray) -> Score:
        return cls(len(winners), winners.count(Side.HEROES), winners.count(Side.NEITHER))

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> Interval:
        return wilson(self.wins, self.games)


@dataclass(frozen=True)
class Difference:
    """In the heroes' win rate. The interval allows for all the differences shown beside it."""

    value: float = 0.0
    low: float = 0.0
    high: float = 0.0

    @classmethod
    def between(cls, won: NDArray[np.bool_], base: NDArray[np.bool_], comparisons: int) -> Difference:
        value, interval = paired(won, base, comparisons)
        return cls(value, *interval)

    @property
    def clear(self) -> bool:
        return self.low > 0 or self.high < 0

    def __neg__(self) -> Difference:
        return Difference(0 - self.value, 0 - self.high, 0 - self.low)


@dataclass(frozen=True)
class Standing:
    name: str
    settings: list[str]
    score: Score
    difference: Difference  # from the base
    behind: bool  # clearly below the variant with the most wins
    energy: list[dict[str, Any]]
    purses: dict[str, str]  # the heroes' names, by the ids of `energy`


def base_of(study: Study) -> Variant:
    return Variant(BASE, study.scenario)


def varied(study: Study, name: str, settings: Sequence[str]) -> Variant:
    plain = [setting(*areas) if (areas := placement(study.scenario, each)) else each for each in settings]
    return Variant(name, study.changed(plain), plain)


def check_count(count: int, what: str) -> None:
    if count > MAX_VARIANTS:
        raise InputError(f"this makes {count:,} {what}, and a study takes at most {MAX_VARIANTS}")


def matches(study: Study, variants: Sequence[Variant]) -> list[Match]:
    return [study.match_on(variant.scenario) for variant in variants]


def standings(study: Study, variants: Sequence[Variant], first: int = 0, comparisons: int = 0) -> list[Standing]:
    """Play the variants, of which the first is the base. After Ctrl-C, the games that all of them had finished."""
    samples = study.samples(matches(study, variants), study.games, first)
    try:
        study.fill(samples)
    except KeyboardInterrupt:
        if not all(sample.games for sample in samples):
            raise
    games = min(sample.games for sample in samples)
    distinct = len({sample.key for sample in samples})
    best = max(samples, key=lambda sample: int(sample.won[:games].sum()))
    # The best is picked after the games, so its lead must hold among all pairs.
    pairs = distinct * (distinct - 1) // 2

    def difference(sample: Sample, other: Sample, among: int) -> Difference:
        return Difference() if sample is other else Difference.between(sample.won[:games], other.won[:games], among)

    return [
        Standing(
            variant.name,
            variant.settings,
            Score.of(sample.winners[:games]),
            difference(sample, samples[0], comparisons or distinct - 1),
            difference(sample, best, pairs).clear,
            energy_rows(variant.scenario, sample.totals),
            {hero.id: hero.name for hero in variant.scenario.names.pieces[: variant.scenario.record.hero_count]},
        )
        for variant, sample in zip(variants, samples, strict=True)
    ]


def setting(key: str, value: Any) -> str:
    """As `--set` takes it."""
    return f"{key}={_toml(value)}"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}={_toml(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return f"'{value}'" if isinstance(value, str) and '"' in value else json.dumps(value, ensure_ascii=False)
