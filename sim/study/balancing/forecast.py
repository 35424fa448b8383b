"""Guessing a point's win rate without a game, from each knob's effect. The effects add up in log-odds."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sim.study.balancing.scouting import Effect
from sim.study.balancing.search import Dial, Point, Search, touched

_SUREST = 0.005  # a few hundred games cannot tell a smaller rate from none
_SHUT = Dial(0, 0, 0.0)
_CHOICES = 3


def log_odds(rate: float) -> float:
    rate = min(1 - _SUREST, max(_SUREST, rate))
    return math.log(rate / (1 - rate))


@dataclass(frozen=True)
class Forecast:
    dials: Sequence[Dial]
    centre: Point
    slopes: Sequence[tuple[float, float]]  # of each knob, below the centre and above it
    level: float  # at the centre
    is_legal: Callable[[Point], bool]

    @classmethod
    def of(
        cls,
        effects: Sequence[Effect],
        dials: Sequence[Dial],
        centre: Point,
        rate: float,
        is_legal: Callable[[Point], bool],
    ) -> Forecast:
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
        return cls(dials, centre, slopes, level, is_legal)

    def rate(self, point: Point) -> float:
        return (1 + math.tanh((self.level + self._gain(point)) / 2)) / 2

    def through(self, point: Point, rate: float) -> Forecast:
        """Shifted to agree with a rate that was measured."""
        return replace(self, level=log_odds(rate) - self._gain(point))

    def fixes(self, target: float, tolerance: float, count: int) -> list[Point]:
        """The smallest, or else the nearest miss."""
        search = self._search(self.dials, target, tolerance)
        return search.fixes(count) or list(filter(self.is_legal, search.nearest()))

    def mended(self, point: Point, target: float, tolerance: float) -> Point:
        """A fix like this one: with its own knobs, if they will do. It is the same point if none is better."""
        own = [dial if at in touched(point) else _SHUT for at, dial in enumerate(self.dials)]
        found = self._search(own, target, tolerance).fixes(1) or self.fixes(target, tolerance, _CHOICES)
        best = min(found, key=lambda each: math.dist(each, point), default=point)
        return min(point, best, key=lambda each: abs(self.rate(each) - target))

    def _gain(self, point: Point) -> float:
        moves = (steps - centre for steps, centre in zip(point, self.centre, strict=True))
        return sum(move * slopes[move > 0] for move, slopes in zip(moves, self.slopes, strict=True))

    def _search(self, dials: Sequence[Dial], target: float, tolerance: float) -> Search:
        def judge(point: Point) -> float | None:
            return self.rate(point) if self.is_legal(point) else None

        return Search(dials, self.rate, judge, target, tolerance, 0.0)
