"""Intervals for win rates and for their differences. They assume that the number of games was fixed beforehand."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

RISK = 0.05

Interval = tuple[float, float]


def z_score(comparisons: int = 1) -> float:
    """Standard errors on each side, so that this many intervals all hold but for the risk (Bonferroni)."""
    return NormalDist().inv_cdf(1 - RISK / (2 * max(comparisons, 1)))


def wilson(wins: int, games: int, comparisons: int = 1) -> Interval:
    z = z_score(comparisons)
    centre = (wins + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return 0.0 if wins == 0 else centre - reach, 1.0 if wins == games else centre + reach


def games_for(precision: float) -> int:
    """The games that keep an interval within this many points either way, whatever the win rate."""
    return math.ceil((z_score() * 50 / precision) ** 2)


def paired(won: NDArray[np.bool_], base: NDArray[np.bool_], comparisons: int = 1) -> tuple[float, Interval]:
    """How much more often one side of the same games was won, with Bonett and Price's adjusted Wald interval."""
    gained, lost, games = int(np.sum(won & ~base)), int(np.sum(base & ~won)), len(won)
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    reach = z_score(comparisons) * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    return (gained - lost) / games, (max(-1.0, up - down - reach), min(1.0, up - down + reach))


def quantile(histogram: NDArray[np.int64], share: float) -> int:
    """The least value that this share of the cases do not pass."""
    return int(np.searchsorted(np.cumsum(histogram), share * histogram.sum()))


def clear_losers(won: Sequence[NDArray[np.bool_]], looks: int, entrants: int) -> list[int]:
    """Those clearly behind the leader. Over all the looks, the truly best entrant is dropped in under 2.5% of races."""
    leader = max(won, key=lambda games: int(games.sum()))
    return [at for at, games in enumerate(won) if paired(games, leader, looks * (entrants - 1))[1][1] < 0]


def hull(*intervals: Interval) -> Interval:
    return min(low for low, _ in intervals), max(high for _, high in intervals)


@functools.cache
def t_score(freedom: int, comparisons: int = 1) -> float:
    """As `z_score`, for an error that is itself estimated, with these degrees of freedom (Student)."""
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        angle = (low + high) / 2
        low, high = (angle, high) if _t_mass(angle, freedom) < 1 - RISK / max(comparisons, 1) else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _t_mass(angle: float, freedom: int) -> float:
    """The chance that |t| is below sqrt(freedom) * tan(angle). The series is finite, and saves depending on scipy."""
    powers = np.arange(freedom % 2, freedom - 1, 2)
    weights = np.cumprod([1, *((powers + 1) / (powers + 2))])[:-1]
    series = math.sin(angle) * float(weights @ math.cos(angle) ** powers)
    return 2 / math.pi * (angle + series) if freedom % 2 else series


def _room(rates: NDArray[np.float64]) -> NDArray[np.float64]:
    """What the variance of each row goes by: a rate near 0 or 1 has little room to vary, by dice or by training."""
    means = rates.mean(axis=-1)
    room: NDArray[np.float64] = means * (1 - means) + 1e-6
    return room


def _informative(room: NDArray[np.float64]) -> float:
    """How many rows of equal room would tell as much of their variance (Satterthwaite)."""
    return float(room.sum() ** 2 / (room**2).sum()) + 1e-9


def _around(mean: float, variance: float, seeds: int, score: float, least: float) -> Interval:
    reach = score * math.sqrt(variance / seeds)
    return max(least, mean - reach), min(1.0, mean + reach)


def seeded_rate(rates: Sequence[float], peers: Sequence[Sequence[float]] = ()) -> Interval:
    """For the mean of win rates from independent trainings. `peers`, trained apart, help to gauge the noise."""
    table, seeds = np.array([rates, *peers]), len(rates)
    if seeds < 2:
        return 0.0, 1.0
    variances, room = table.var(axis=1, ddof=1), _room(table)
    variance = max(variances[0], variances.sum() / room.sum() * room[0])
    return _around(float(table[0].mean()), variance, seeds, t_score(int((seeds - 1) * _informative(room))), 0.0)


class SeededDifferences:
    """From a table of win rates: a row for each variant, and a column for each independent training of them all.

    A few seeds tell little of one pair's noise, so it is pooled over the table, as in a two-way analysis of variance.
    A pair that is noisier than that keeps its own.
    """

    def __init__(self, rates: Sequence[Sequence[float]]) -> None:
        self._rates = np.array(rates)
        table = np.unique(self._rates, axis=0)  # variants that play alike to the last game are one witness
        (count, self._seeds), room = table.shape, _room(table)
        residuals = table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()
        self._freedom = int((self._seeds - 1) * max(1, _informative(room) - 1))
        self._noise = (residuals**2).sum() * count / max(1, (count - 1) * (self._seeds - 1)) / room.sum()

    def interval(self, row: int, base: int, comparisons: int = 1) -> Interval:
        if not self._freedom:
            return -1.0, 1.0
        gaps = self._rates[row] - self._rates[base]
        variance = max(gaps.var(ddof=1), self._noise * _room(self._rates[[row, base]]).sum())
        return _around(float(gaps.mean()), variance, self._seeds, t_score(self._freedom, comparisons), -1.0)
