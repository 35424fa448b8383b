"""Balancing a scenario: measure the knobs, search, then confirm on games that the search never saw."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from sim.batches.match import Match
from sim.batches.plugins import address_of
from sim.batches.policies import Policy, find_policy
from sim.engine.state.codes import Side
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import ScenarioError
from sim.study.balancing.knobs import Knob, fits_the_boxes
from sim.study.balancing.rewriting import Original, original_of
from sim.study.balancing.search import Dial, Point, Search
from sim.study.core import FRESH, Study
from sim.study.variants import Difference, Score

log = logging.getLogger("sim.study")

FIXES = 3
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


@dataclass(frozen=True)
class Pairing:
    heroes: str
    overlord: str
    score: Score


@dataclass
class Fix:
    values: dict[str, int]  # by the knob's key; none for the scenario as it stands
    settings: list[str]
    score: Score  # on fresh games
    pairings: list[Pairing] = field(default_factory=list)  # with other policies


@dataclass
class BalanceFindings:
    target: float
    tolerance: float
    base: Fix
    original: Original | None
    effects: list[Effect] = field(default_factory=list)  # strongest first
    fixes: list[Fix] = field(default_factory=list)  # those on target first

    def on_target(self, fix: Fix) -> bool:
        return abs(fix.score.rate - self.target) <= self.tolerance + 1e-12


class Balancer:
    def __init__(self, study: Study, knobs: Sequence[Knob], levels: Sequence[str], level_games: int | None) -> None:
        self._study, self._knobs = study, knobs
        self._glance = min(study.games, max(_LEAST_GLANCE, study.games // _GLANCE))
        self._level_games = level_games or self._glance
        self._pairings = _pairings(study, levels)
        self._rates: dict[Point, float] = {}  # at the ends of each knob

    def balance(self, target: float, tolerance: float) -> BalanceFindings:
        """After Ctrl-C, what was known by then."""
        study = self._study
        findings = BalanceFindings(target, tolerance, self._confirmed((0,) * len(self._knobs)), original_of(study))
        try:
            for pairing in self._pairings:
                for policy in pairing:
                    address_of(policy)  # so that a mistake in one is not told after the search
            log.info(Message("Measuring each knob."))
            effects = self._effects()
            findings.effects = sorted(effects, key=lambda effect: (not effect.swing.clear, -abs(effect.per_step)))
            if not findings.on_target(findings.base):
                log.info(Message("Searching for fixes."))
                # A fix must be well inside the tolerance here to stay inside it on fresh games.
                aim = max(tolerance / 2, tolerance - 0.5 / math.sqrt(study.games))
                look = partial(self._look, target=target, tolerance=tolerance)
                dials = [effect.dial(study.scenario) for effect in effects]
                search = Search(dials, look, self._judge, target, aim, 0.5 / math.sqrt(self._glance))
                fixes = [self._confirmed(point) for point in search.fixes(FIXES) or search.nearest()]
                findings.fixes = sorted(fixes, key=lambda fix: not findings.on_target(fix))
            if self._pairings:
                log.info(Message("Trying other levels of play."))
            for fix in (findings.base, *findings.fixes):
                fix.pairings = self._at_other_levels(fix)
        except KeyboardInterrupt:
            study.stop()
        return findings

    def _settings(self, point: Point) -> list[str]:
        return [knob.setting(knob.value + steps) for knob, steps in zip(self._knobs, point, strict=True) if steps]

    def _effects(self) -> list[Effect]:
        study, effects = self._study, []
        for knob in self._knobs:
            ends = [tuple((end - knob.value) * (each is knob) for each in self._knobs) for end in (knob.low, knob.high)]
            low, high = study.play([study.match(self._settings(end)) for end in ends], self._glance)
            self._rates |= {ends[0]: low.rate, ends[1]: high.rate}
            swing = Difference.between(high.won, low.won, len(self._knobs))
            effects.append(Effect(knob, Score.of(low.winners), Score.of(high.winners), swing))
        return effects

    def _look(self, point: Point, target: float, tolerance: float) -> float | None:
        """Most points are far from the target, and a few games show it."""
        if point in self._rates:
            return self._rates[point]
        if (match := self._match(point)) is None:
            return None
        few = min(self._glance, max(_LEAST_GLANCE, self._glance // _GLANCE))
        (first,) = self._study.play([match], few)
        if few == self._glance or abs(first.rate - target) > tolerance + _FAR * 0.5 / math.sqrt(few):
            return first.rate
        (rest,) = self._study.play([match], self._glance - few, few)
        return (first.wins() + rest.wins()) / self._glance

    def _judge(self, point: Point) -> float | None:
        # Not on the games of the first look, where this point may have been lucky.
        match = self._match(point)
        return None if match is None else self._study.play([match], self._study.games, self._glance)[0].rate

    def _match(self, point: Point) -> Match | None:
        if not fits_the_boxes(self._study.scenario, self._knobs, point):
            return None
        try:
            return self._study.match(self._settings(point))
        except ScenarioError:  # legal apart, but not together: two more models in one hut, say
            return None

    def _confirmed(self, point: Point) -> Fix:
        study, settings = self._study, self._settings(point)
        (sample,) = study.play([study.match(settings)], study.games, FRESH)
        values = {knob.key: knob.value + steps for knob, steps in zip(self._knobs, point, strict=True) if steps}
        return Fix(values, settings, Score.of(sample.winners))

    def _at_other_levels(self, fix: Fix) -> list[Pairing]:
        scenario = self._study.changed(fix.settings)
        samples = self._study.play(
            [self._study.match_on(scenario, *pairing) for pairing in self._pairings], self._level_games, FRESH
        )
        return [
            Pairing(heroes.name, overlord.name, Score.of(sample.winners))
            for (heroes, overlord), sample in zip(self._pairings, samples, strict=True)
        ]


def _pairings(study: Study, levels: Sequence[str]) -> list[tuple[Policy, Policy]]:
    """Each level against itself, and on either side against the study's own policy."""
    pairings = []
    for level in levels:
        heroes, overlord = find_policy(level, Side.HEROES), find_policy(level, Side.OVERLORD)
        for pairing in ((heroes, overlord), (heroes, study.overlord), (study.heroes, overlord)):
            if pairing not in pairings and pairing != (study.heroes, study.overlord):
                pairings.append(pairing)
    return pairings
