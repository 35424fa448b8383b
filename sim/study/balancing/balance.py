"""Balancing a scenario: measure the knobs, search, then confirm on games that the search never saw."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from sim.batches.plugins import address_of
from sim.batches.policies import Policy, find_policy
from sim.engine.state.codes import Side
from sim.messages import Message
from sim.study.balancing.knobs import Knob
from sim.study.balancing.rewriting import Original, original_of
from sim.study.balancing.scouting import Effect, Scout, glance_of, settings_at, values_at
from sim.study.balancing.search import Point
from sim.study.balancing.swaps import Swap
from sim.study.core import FRESH, Study
from sim.study.statistics import Interval
from sim.study.variants import Difference, Doubt, Score

log = logging.getLogger("sim.study")

FIXES = 3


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
    # With trained players
    swap: Swap | None = None
    bracket: Interval | None = None  # against challengers
    doubts: list[Doubt] = field(default_factory=list)


@dataclass
class BalanceFindings:
    target: float
    tolerance: float
    base: Fix
    original: Original | None
    effects: list[Effect] = field(default_factory=list)  # strongest first
    fixes: list[Fix] = field(default_factory=list)  # those on target first
    swaps: list[tuple[Swap, Difference]] = field(default_factory=list)  # the most promising, near the target
    measured_at: list[str] = field(default_factory=list)  # the settings around which the knobs and swaps were tried

    def on_target(self, fix: Fix) -> bool:
        return abs(fix.score.rate - self.target) <= self.tolerance + 1e-12


class Balancer:
    def __init__(self, study: Study, knobs: Sequence[Knob], levels: Sequence[str], level_games: int | None) -> None:
        self._study, self._knobs = study, knobs
        self._origin: Point = (0,) * len(knobs)
        self._scout = Scout(study, knobs, study.match, study.games)
        self._level_games = level_games or glance_of(study.games)
        self._pairings = _pairings(study, levels)

    def balance(self, target: float, tolerance: float) -> BalanceFindings:
        """After Ctrl-C, what was known by then."""
        study = self._study
        findings = BalanceFindings(target, tolerance, self._base(), original_of(study))
        try:
            for pairing in self._pairings:
                for policy in pairing:
                    address_of(policy)  # so that a mistake in one is not told after the search
            log.info(Message("Measuring each knob."))
            effects = self._effects(findings)
            findings.effects = sorted(effects, key=lambda effect: (not effect.swing.clear, -abs(effect.per_step)))
            if not findings.on_target(findings.base):
                log.info(Message("Searching for fixes."))
                self._find_fixes(findings, effects)
            if self._pairings:
                log.info(Message("Trying other levels of play."))
            for fix in (findings.base, *findings.fixes):
                fix.pairings = self._at_other_levels(fix)
        except KeyboardInterrupt:
            study.stop()
        findings.fixes.sort(key=lambda fix: (not findings.on_target(fix), bool(fix.doubts)))
        return findings

    def _base(self) -> Fix:
        return self._confirmed(self._origin)

    def _effects(self, findings: BalanceFindings) -> list[Effect]:
        return self._scout.effects(self._origin)

    def _find_fixes(self, findings: BalanceFindings, effects: Sequence[Effect]) -> None:
        dials = [effect.dial(self._study.scenario) for effect in effects]
        search = self._scout.search(dials, findings.target, findings.tolerance)
        findings.fixes = [self._confirmed(point) for point in search.fixes(FIXES) or search.nearest()]

    def _confirmed(self, point: Point) -> Fix:
        study, settings = self._study, settings_at(self._knobs, point)
        (sample,) = study.play([study.match(settings)], study.games, FRESH)
        return Fix(values_at(self._knobs, point), settings, Score.of(sample.winners))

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
