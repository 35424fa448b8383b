"""Turning the critic's value into a chance, and checking that chance against how games really end.

The critic learned with handicaps and consolations, so its value ranks positions, and is no chance as it stands.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.study.statistics import Interval, wilson

FEWEST_WINS = 25  # of each side, for a check
WORST_GAP = 0.1
LEAST_SKILL = 0.05

_EDGES = (0.1, 0.3, 0.5, 0.7, 0.9)  # between the bands
_SUREST = 1e-4
_BENDS = np.array([-2, 0, 2])  # in log odds
_TURNS = 24  # the later ones are alike
_RIDGE = 1.0
_STEPS = 50

Floats = NDArray[np.float64]
Outcome = Literal["holds", "one_sided", "off", "blind"]


@dataclass(frozen=True)
class Band:
    """The positions that were given about the same chance."""

    games: int
    forecast: float
    won: float
    interval: Interval  # of `won`; those of all the bands hold together

    @property
    def is_off(self) -> bool:
        return abs(self.won - self.forecast) > WORST_GAP and not self.interval[0] <= self.forecast <= self.interval[1]


@dataclass(frozen=True)
class Check:
    outcome: Outcome
    games: int
    bands: list[Band]
    gap: float  # between forecast and wins, on average over the positions
    skill: float  # Brier's: 0 for always giving the win rate, 1 for knowing the winner

    @property
    def holds(self) -> bool:
        return self.outcome == "holds"


def features(value: ArrayLike, lateness: ArrayLike, side: ArrayLike, turn: ArrayLike) -> Floats:
    """Platt's scaling, bent at three places, with an offset and a slope for each turn. The ridge heeds the scales."""
    kept = np.clip(np.asarray(value, float), _SUREST, 1 - _SUREST)[..., None]
    odds, late = np.log(kept / (1 - kept)), np.asarray(lateness, float)[..., None]
    shared = [np.ones_like(odds), odds, late, odds * late, np.asarray(side, float)[..., None]]
    by_turn = np.eye(_TURNS + 1)[np.minimum(turn, _TURNS)]
    return np.concatenate([*shared, 0.5 * np.maximum(0, odds - _BENDS), by_turn, 0.3 * by_turn * odds], axis=-1)


def forecast(weights: Floats, rows: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(rows @ weights / 2)) / 2
    return chances


def fitted(rows: Floats, won: NDArray[Any]) -> Floats:
    """A logistic regression, by Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(_STEPS):
        chances = forecast(weights, rows)
        curvature = (rows.T * chances * (1 - chances)) @ rows + _RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, rows.T @ (won - chances) - _RIDGE * weights)
        weights = weights + step / max(1.0, float(np.abs(step).max()))
    return weights


def is_one_sided(won: NDArray[np.bool_]) -> bool:
    return bool(min(won.sum(), (~won).sum()) < FEWEST_WINS)


def check(forecasts: Sequence[Floats], won: NDArray[np.bool_]) -> Check:
    """Each game's forecasts, and whether the heroes won it."""
    game = np.repeat(np.arange(len(won)), [len(each) for each in forecasts])
    if not len(game):
        return Check("blind", len(won), [], 0.0, 0.0)
    said, truth = np.concatenate(forecasts), won[game]
    places = np.digitize(said, _EDGES)
    members = [inside for band in range(len(_EDGES) + 1) if (inside := places == band).any()]
    bands = [_band(said[inside], truth[inside], game[inside], len(members)) for inside in members]
    gap = sum(abs(band.won - band.forecast) * inside.mean() for band, inside in zip(bands, members, strict=True))
    skill = 1 - np.mean((said - truth) ** 2) / truth.var() if truth.var() else 0.0
    failures: dict[Outcome, bool] = {
        "one_sided": is_one_sided(won),
        "off": any(band.is_off for band in bands),
        "blind": bool(skill < LEAST_SKILL),
    }
    outcome: Outcome = next((failure for failure, happened in failures.items() if happened), "holds")
    return Check(outcome, len(won), bands, float(gap), float(skill))


def _band(said: Floats, truth: NDArray[np.bool_], game: NDArray[Any], bands: int) -> Band:
    """The positions of one game share its ending, so the interval rests on Kish's effective number of games."""
    positions = np.bincount(game)
    games, won = max(1, round(positions.sum() ** 2 / (positions**2).sum())), float(truth.mean())
    low, high = wilson(round(won * games), games, bands)
    return Band(int((positions > 0).sum()), float(said.mean()), won, (min(low, won), max(high, won)))
