"""Variants of a scenario, scored on the same games as their base."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sim.batches.match import Match
from sim.batches.policies import lacks_players
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.study.core import MAX_VARIANTS, Study
from sim.study.energy import energy_rows
from sim.study.statistics import Interval, hull, paired, wilson

BASE = "base"
_HELD = 32  # the variants whose scenarios stay in memory, at about a megabyte each

WIDEST = 0.2  # of a bracket that settles a figure
SPREAD = 0.1  # likewise, of the rates from several seeds
SHORTFALL = 0.1  # by which a player may fall behind one that it should match

Doubt = Literal["stopped", "bracket", "seeds", "weak_challenger", "weak_player"]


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
    seed_rates: tuple[float, ...] = ()  # if several trainings shared the games
    reach: Interval | None = None  # what the luck of those trainings leaves open

    @classmethod
    def of(cls, winners: bytes | bytearray) -> Score:
        return cls(len(winners), winners.count(Side.HEROES), winners.count(Side.NEITHER))

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> Interval:
        dice = wilson(self.wins, self.games)
        return hull(dice, self.reach) if self.reach else dice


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
    doubts: list[Doubt] = field(default_factory=list)  # of trained players
    afresh: bool = False  # they started from nothing, and not from the base's


def base_of(study: Study) -> Variant:
    return Variant(BASE, study.scenario)


def varied(study: Study, name: str, settings: Sequence[str]) -> Variant:
    scenario = study.changed(settings)
    return Variant(name, scenario, scenario.settings)


def check_count(count: int, what: str) -> None:
    if count > MAX_VARIANTS:
        raise InputError(
            Message(
                "this makes {count:,} {what}, and a study takes at most {most}",
                count=count,
                what=what,
                most=MAX_VARIANTS,
            )
        )


def matches(study: Study, variants: Sequence[Variant]) -> list[Match]:
    return [study.match_on(variant.scenario) for variant in variants]


@dataclass(frozen=True)
class _Entrant:
    name: str
    settings: list[str]
    heroes: dict[str, str]  # their names, by id
    match: Match


def _enter(study: Study, variant: Variant, light: bool) -> _Entrant:
    scenario, match = variant.scenario, study.match_on(variant.scenario)
    study.heed(scenario)
    if light:
        match.lighten()
    return _Entrant(variant.name, variant.settings, heroes_of(scenario), match)


def heroes_of(scenario: LoadedScenario) -> dict[str, str]:
    return {hero.id: hero.name for hero in scenario.names.pieces[: scenario.record.hero_count]}


def standings(study: Study, variants: Iterable[Variant], first: int = 0, comparisons: int = 0) -> list[Standing]:
    """Play the variants, of which the first is the base. After Ctrl-C, the games that all of them had finished."""
    if lacks_players(study.heroes) or lacks_players(study.overlord):
        variants = list(variants)  # so that a mistake in the last is told before the first is trained
    entrants = [_enter(study, variant, at >= _HELD) for at, variant in enumerate(variants)]
    samples = study.samples([each.match for each in entrants], study.games, first)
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
            energy_rows(variant.heroes, sample.totals),
            variant.heroes,
        )
        for variant, sample in zip(entrants, samples, strict=True)
    ]
