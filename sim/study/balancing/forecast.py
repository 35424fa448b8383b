"""Guessing a point's win rate without a game.

The knobs' effects add up in log-odds. They were measured with players on loan, so the sum is corrected by what players
trained from nothing have reached, the more the nearer their point is: kriging, with an exponential kernel.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from sim.study.balancing.scouting import Effect
from sim.study.balancing.search import Dial, Point, Search, size

_SUREST = 0.005  # a few hundred games cannot tell a smaller rate from none
_SHUT = Dial(0, 0, 0.0)
_CHOICES = 3
# In log-odds, or their squares
_REACH = 4.0  # of a correction, along the knobs' effects
_QUIRK = 0.02  # the variance of one point that its neighbours do not share; that of the whole correction is 1
_LUCK = 0.08  # the variance of one training of an even game: 7 points either way
_A_STEP = 0.03  # what a fix may miss by, to be one step smaller


def log_odds(rate: float) -> float:
    rate = min(1 - _SUREST, max(_SUREST, rate))
    return math.log(rate / (1 - rate))


@dataclass(frozen=True)
class Forecast:
    dials: Sequence[Dial]
    centre: Point
    slopes: Sequence[tuple[float, float]]  # of each knob, below the centre and above it
    level: float  # at the centre
    trainings: Mapping[Point, Sequence[float]] = field(default_factory=dict)  # the rate from each seed

    @classmethod
    def of(cls, effects: Sequence[Effect], dials: Sequence[Dial], centre: Point, rate: float) -> Forecast:
        """From effects measured around a centre of this rate. A knob without a clear one is left alone, if any has."""
        level, slopes = log_odds(rate), []
        for effect, steps in zip(effects, centre, strict=True):
            knob, low, high = effect.knob, log_odds(effect.at_low.rate), log_odds(effect.at_high.rate)
            middle, value = sorted((low, level, high))[1], knob.value + steps
            mean = (high - low) / (knob.high - knob.low)
            below = (middle - low) / (value - knob.low) if value > knob.low else mean
            slopes.append((below, (high - middle) / (knob.high - value) if value < knob.high else mean))
        if any(effect.swing.clear for effect in effects):
            dials = [dial if effect.swing.clear else _SHUT for dial, effect in zip(dials, effects, strict=True)]
        return cls(dials, centre, slopes, level)

    def with_switch(self, gain: float) -> Forecast:
        """One more knob, of one step that adds these log-odds. With no gain it stays off."""
        dials, slopes = [*self.dials, Dial(0, int(gain != 0), gain)], [*self.slopes, (gain, gain)]
        return Forecast(dials, (*self.centre, 0), slopes, self.level)

    def told(self, point: Point, rates: Sequence[float]) -> Forecast:
        return replace(self, trainings={**self.trainings, point: rates})

    def rate(self, point: Point) -> float:
        return (1 + math.tanh(self._estimate(point)[0] / 2)) / 2

    def may_reach(self, point: Point, target: float, tolerance: float) -> bool:
        mean, variance = self._estimate(point)
        reach = 2 * math.sqrt(variance)
        return mean - reach <= log_odds(target + tolerance) and mean + reach >= log_odds(target - tolerance)

    def best_try(self, target: float, tolerance: float, is_wanted: Callable[[Point], bool]) -> Point | None:
        """The point without a training that should miss least, for its size. One near a known point is the surer."""

        def cost(point: Point) -> float:
            mean, variance = self._estimate(point)
            return (mean - log_odds(target)) ** 2 + variance + _A_STEP * size(point)

        search = Search(self.dials, self.rate, self.rate, target, tolerance / 2, 0.0)
        points = {*search.fixes(_CHOICES), *search.nearest(), *self._one_knob_away()} - set(self.trainings)
        return next(filter(is_wanted, sorted(sorted(points), key=cost)), None)

    def _one_knob_away(self) -> Iterator[Point]:
        for point in self.trainings:
            for at, dial in enumerate(self.dials):
                yield from ((*point[:at], steps, *point[at + 1 :]) for steps in range(-dial.down, dial.up + 1))

    def _gains(self, point: Point) -> NDArray[np.float64]:
        moves = (steps - centre for steps, centre in zip(point, self.centre, strict=True))
        return np.array([move * slopes[move > 0] for move, slopes in zip(moves, self.slopes, strict=True)])

    def _likeness(self, point: Point) -> NDArray[np.float64]:
        """To each point that has had a training."""
        gains = self._gains(point)
        near = [math.exp(-np.abs(gains - self._gains(other)).sum() / _REACH) for other in self.trainings]
        return np.array([each + _QUIRK * (point == other) for each, other in zip(near, self.trainings, strict=True)])

    @cached_property
    def _evidence(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The errors of the plain sums, and their precision."""
        errors, noise = [], []
        for point, rates in self.trainings.items():
            rate = min(1 - _SUREST, max(_SUREST, fmean(rates)))
            errors.append(log_odds(rate) - self.level - self._gains(point).sum())
            noise.append(_LUCK / (4 * rate * (1 - rate) * len(rates)))
        likeness = np.reshape([self._likeness(point) for point in self.trainings], (len(noise), len(noise)))
        return np.array(errors), np.linalg.inv(likeness + np.diag(noise))

    def _estimate(self, point: Point) -> tuple[float, float]:
        """Its log-odds, and their variance."""
        (errors, precision), likeness = self._evidence, self._likeness(point)
        mean = self.level + self._gains(point).sum() + likeness @ precision @ errors
        return float(mean), float(1 + _QUIRK - likeness @ precision @ likeness)
