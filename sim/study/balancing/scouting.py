"""Trying points of the knobs with one set of players, on as few games as will do."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sim.batches.match import Match
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import ScenarioError
from sim.study.balancing.knobs import Knob, fits_the_boxes
from sim.study.balancing.search import Dial, Point, Search
from sim.study.core import Study
from sim.study.variants import Difference, Score

_GLANCE = 5  # a first look at a point takes this fraction of the games
_LEAST_GLANCE = 200
_FAR = 2.5  # standard errors beyond the tolerance


@dataclass(frozen=True)
class Effect:
    knob: Knob
    at_low: Score
    at_high: Score
    swing: Difference  # from the low end to the high end

    @property
    def per_step(self) -> float:
        return self.swing.value / (self.knob.high - self.knob.low)

    def dial(self, scenario: LoadedScenario) -> Dial:
        """A usual knob turns only the way that it should: if more gems lose more games, a policy is misplaying them."""
        knob, way = self.knob, self.knob.favours(scenario)
        contrary = self.swing.clear and self.per_step * way < 0
        if contrary and knob.kind != "other":
            return Dial(0, 0, 0.0)
        slope = self.per_step if self.swing.clear else way * (abs(self.per_step) + 1e-9)
        return Dial(knob.value - knob.low, knob.high - knob.value, slope)


def glance_of(games: int) -> int:
    return min(games, max(_LEAST_GLANCE, games // _GLANCE))


def values_at(knobs: Sequence[Knob], point: Point) -> dict[str, int]:
    return {knob.key: knob.value + steps for knob, steps in zip(knobs, point, strict=True) if steps}


def settings_at(knobs: Sequence[Knob], point: Point) -> list[str]:
    return [knob.setting(knob.value + steps) for knob, steps in zip(knobs, point, strict=True) if steps]


class Scout:
    """`match_of` seats the players in the scenario with some settings. `games` judge a point."""

    def __init__(self, study: Study, knobs: Sequence[Knob], match_of: Callable[[list[str]], Match], games: int) -> None:
        self._study, self._knobs, self._match_of = study, knobs, match_of
        self._games, self._glance = games, glance_of(games)
        self._rates: dict[Point, float] = {}  # at the ends of each knob

    def effects(self, around: Point) -> list[Effect]:
        """Each knob at each of its bounds, with the others as at this point."""
        effects = []
        for at, knob in enumerate(self._knobs):
            ends = [(*around[:at], end - knob.value, *around[at + 1 :]) for end in (knob.low, knob.high)]
            matches = [self._match(end) or self._match_of(settings_at(self._knobs, around)) for end in ends]
            low, high = self._study.play(matches, self._glance)
            self._rates |= {ends[0]: low.rate, ends[1]: high.rate}
            swing = Difference.between(high.won, low.won, len(self._knobs))
            effects.append(Effect(knob, Score.of(low.winners), Score.of(high.winners), swing))
        return effects

    def search(self, dials: Sequence[Dial], target: float, tolerance: float) -> Search:
        # A fix must be well inside the tolerance here to stay inside it on fresh games.
        aim = max(tolerance / 2, tolerance - 0.5 / math.sqrt(self._games))
        noise = 0.5 / math.sqrt(self._glance)
        return Search(dials, lambda point: self._look(point, target, tolerance), self._judge, target, aim, noise)

    def _judge(self, point: Point) -> float | None:
        # Not on the games of the first look, where this point may have been lucky.
        match = self._match(point)
        return None if match is None else self._study.play([match], self._games, self._glance)[0].rate

    def _look(self, point: Point, target: float, tolerance: float) -> float | None:
        """Most points are far from the target, and a few games show it."""
        if point in self._rates:
            return self._rates[point]
        if (match := self._match(point)) is None:
            return None
        few = glance_of(self._glance)
        (first,) = self._study.play([match], few)
        if few == self._glance or abs(first.rate - target) > tolerance + _FAR * 0.5 / math.sqrt(few):
            return first.rate
        (rest,) = self._study.play([match], self._glance - few, few)
        return (first.wins() + rest.wins()) / self._glance

    def _match(self, point: Point) -> Match | None:
        if not fits_the_boxes(self._study.scenario, self._knobs, point):
            return None
        try:
            return self._match_of(settings_at(self._knobs, point))
        except ScenarioError:  # legal apart, but not together: two more models in one hut, say
            return None
