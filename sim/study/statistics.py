"""Intervals for win rates and for their differences. They assume that the number of games was fixed beforehand."""

from __future__ import annotations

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
