"""Balancing with trained players: measure the knobs with players on loan, then train new ones on the likeliest fixes.

Players on loan can misjudge a fix by 30 points, even after training on it a little. So each try is one training from
nothing, which corrects the forecast for the next. A try that lands near the target is confirmed from more seeds.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.policies import SIDE_KEYS
from sim.batches.sample import Sample
from sim.messages import Message
from sim.scenario.text.mistakes import ScenarioError
from sim.study.adapting import shares
from sim.study.balancing.balance import FIXES, BalanceFindings, Balancer, Fix
from sim.study.balancing.forecast import Forecast, log_odds
from sim.study.balancing.knobs import Knob, fits_the_boxes
from sim.study.balancing.scouting import Effect, Scout, glance_of, settings_at, values_at
from sim.study.balancing.search import Dial, Point, size, touched
from sim.study.balancing.swaps import Swap
from sim.study.core import FRESH, Study
from sim.study.statistics import seeded_rate
from sim.study.variants import SPREAD, WIDEST, Difference, Doubt, Score
from sim.training.budget import Effort, Regimen
from sim.training.courses import best_response, going_on, lent, seated, self_play

log = logging.getLogger("sim.study")

_SEEDS = {Effort.QUICK: 3, Effort.NORMAL: 3, Effort.THOROUGH: 5}
_SCOUTING = 4  # the knobs are measured on this fraction of the games
_LOPSIDED = 1.5  # in log-odds from the target: 18% or 82%, for an even one
_MOVES = 2  # in search of a centre that is not so
_SHORTLIST = 4  # swaps that are measured again
_ENOUGH, _MOST = 3, 5  # trainings for each seed, after which no try begins: with a fix, and without


class TrainedBalancer(Balancer):
    """A point here has one more knob, the last: whether the best swap is made."""

    def __init__(
        self,
        study: Study,
        regimen: Regimen,
        knobs: Sequence[Knob],
        swaps: Sequence[Swap],
        levels: Sequence[str],
        level_games: int | None,
    ) -> None:
        super().__init__(study, knobs, levels, level_games)
        study.regimen = regimen = replace(regimen, seeds=_SEEDS[Effort(regimen.effort)])
        self._regimen, self._swaps = regimen, swaps
        self._games = max(glance_of(study.games), study.games // _SCOUTING)
        self._shares = dict(zip(study.seeds(regimen.seeds), shares(study.games, regimen.seeds), strict=True))
        self._rows: dict[Point, Fix] = {}  # those confirmed, and the base
        self._swap: Swap | None = None
        self._centre = self._origin  # where the knobs are measured
        self._players: PlayersFile  # who learned that, and are lent

    def _base(self) -> Fix:
        log.info(Message("Training players on the scenario as it stands."))
        return self._confirmed((*self._origin, 0))

    def _effects(self, findings: BalanceFindings) -> list[Effect]:
        """In a lopsided game no knob seems to matter, so they are measured where it is near the target."""
        study, scenario, rate = self._study, self._study.scenario, findings.base.score.rate
        root = self_play(scenario, self._regimen.games, study.seed)
        (self._players,) = study.all_trained([root])
        dials = [Dial(knob.value - knob.low, knob.high - knob.value, knob.favours(scenario)) for knob in self._knobs]
        for _ in range(_MOVES if dials and not findings.on_target(findings.base) else 0):
            if abs(log_odds(rate) - log_odds(findings.target)) > _LOPSIDED:
                self._centre = self._lending().search(dials, findings.target, findings.tolerance).all_together()
                there = study.changed(settings_at(self._knobs, self._centre))
                (self._players,) = study.all_trained([going_on(root, self._players, there, self._regimen.further)])
                rate = study.play([self._at_centre()], self._games)[0].rate
        findings.measured_at = settings_at(self._knobs, self._centre)
        return self._lending().effects(self._centre)

    def _find_fixes(self, findings: BalanceFindings, effects: Sequence[Effect]) -> None:
        target, tolerance, seeds = findings.target, findings.tolerance, self._regimen.seeds
        forecast, tries, reached, spent = self._forecast(findings, effects), list[Point](), list[Point](), 0

        def is_wanted(point: Point) -> bool:
            """One that only adds to a fix is no other fix."""
            return not any(touched(other) <= touched(point) for other in reached) and self._is_legal(point)

        while len(reached) < FIXES and spent < seeds * (_ENOUGH if reached else _MOST):
            point = forecast.best_try(target, tolerance, is_wanted)
            if point is None or (tries and not forecast.may_reach(point, target, tolerance)):
                break
            log.info(Message("Training new players on: {settings}.", settings="; ".join(self._settings(point))))
            forecast = forecast.told(point, [self._played(point, [self._study.seed])[0].rate])
            if abs(forecast.rate(point) - target) <= tolerance:
                fix = self._added(point, findings)
                forecast = forecast.told(point, fix.score.seed_rates)
                reached += [point] if findings.on_target(fix) else []
            tries.append(point)
            spent += len(forecast.trainings[point])
        if not reached and (left := [point for point in tries if point not in self._rows]):
            self._added(min(left, key=lambda point: abs(forecast.rate(point) - target)), findings)

    def _added(self, point: Point, findings: BalanceFindings) -> Fix:
        """Confirmed. The findings keep those nearest the target, the smallest first."""
        log.info(Message("Confirming that with more seeds, and with challengers."))
        fix, rows = self._confirmed(point), self._rows
        nearest = sorted(filter(any, rows), key=lambda each: abs(rows[each].score.rate - findings.target))
        findings.fixes = [rows[each] for each in sorted(nearest[:FIXES], key=size)]
        return fix

    def _forecast(self, findings: BalanceFindings, effects: Sequence[Effect]) -> Forecast:
        study, wanted = self._study, findings.target - findings.base.score.rate
        rate, findings.swaps = study.play([self._at_centre()], self._games)[0].rate, self._shortlist(wanted)
        helpful = ((swap, gap.value) for swap, gap in findings.swaps if gap.clear and gap.value * wanted > 0)
        self._swap, gain = next(helpful, (None, 0.0))
        forecast = Forecast.of(effects, [effect.dial(study.scenario) for effect in effects], self._centre, rate)
        forecast = forecast.with_switch(log_odds(rate + gain) - log_odds(rate))
        return forecast.told((*self._origin, 0), findings.base.score.seed_rates)

    def _shortlist(self, wanted: float) -> list[tuple[Swap, Difference]]:
        """The swaps that come nearest to moving the rate by `wanted`, measured again on other games."""
        study, glance, plain = self._study, glance_of(self._games), self._at_centre()
        par, gains = study.play([plain], glance)[0].rate, dict[Swap, float]()
        for swap in self._swaps:
            fits = (self._loads([swap.setting, *settings_at(self._knobs, at)]) for at in {self._origin, self._centre})
            if swap.may_help(wanted > 0) and all(fits):
                gains[swap] = study.play([self._at_centre(swap.setting)], glance)[0].rate - par
        best = sorted(gains, key=lambda swap: abs(gains[swap] - wanted))[:_SHORTLIST]
        if not best:
            return []
        base, *samples = study.play([plain, *(self._at_centre(swap.setting) for swap in best)], self._games, glance)
        gaps = [Difference.between(sample.won, base.won, len(best)) for sample in samples]
        return sorted(zip(best, gaps, strict=True), key=lambda pair: abs(pair[1].value - wanted))

    def _swap_at(self, point: Point) -> Swap | None:
        return self._swap if point[-1] else None

    def _settings(self, point: Point) -> list[str]:
        return [*([swap.setting] if (swap := self._swap_at(point)) else []), *settings_at(self._knobs, point[:-1])]

    def _loads(self, settings: Sequence[str]) -> bool:
        try:
            self._study.changed(settings)
        except ScenarioError:
            return False
        return True

    def _is_legal(self, point: Point) -> bool:
        return fits_the_boxes(self._study.scenario, self._knobs, point[:-1]) and self._loads(self._settings(point))

    def _at_centre(self, *settings: str) -> Match:
        return lent(self._players, self._study.changed([*settings, *settings_at(self._knobs, self._centre)]))

    def _lending(self) -> Scout:
        study, players = self._study, self._players
        return Scout(study, self._knobs, lambda settings: lent(players, study.changed(settings)), self._games)

    def _trained(self, point: Point, seeds: Sequence[int]) -> list[PlayersFile]:
        """From nothing, as for `assess`."""
        scenario = self._study.changed(self._settings(point))
        return self._study.all_trained([self_play(scenario, self._regimen.games, seed) for seed in seeds])

    def _played(self, point: Point, seeds: Sequence[int]) -> list[Sample]:
        scenario, ranges = self._study.changed(self._settings(point)), [self._shares[seed] for seed in seeds]
        return [
            self._study.play([lent(players, scenario)], len(games), FRESH + games.start)[0]
            for players, games in zip(self._trained(point, seeds), ranges, strict=True)
        ]

    def _confirmed(self, point: Point) -> Fix:
        """A challenger starts from the second seed's players, and learns to beat the first's."""
        study, seeds, settings = self._study, list(self._shares), self._settings(point)
        samples, (first, second) = self._played(point, seeds), self._trained(point, seeds[:2])
        match = lent(first, study.changed(settings))
        courses = [best_response(match, side, self._regimen.further, study.seed, second) for side in SIDE_KEYS]
        challenges = zip(courses, study.all_trained(courses), SIDE_KEYS.values(), strict=True)
        high, low = study.play([seated(course, own)[side] for course, own, side in challenges], self._games, FRESH)
        rates = tuple(sample.rate for sample in samples)
        score = replace(Score.of(b"".join(sample.winners for sample in samples)), seed_rates=rates)
        bracket = min(low.rate, score.rate), max(high.rate, score.rate)
        doubts: dict[Doubt, bool] = {
            "bracket": bracket[1] - bracket[0] > WIDEST,
            "seeds": max(rates) - min(rates) > SPREAD,
        }
        fix = Fix(values_at(self._knobs, point[:-1]), settings, score, [], self._swap_at(point), bracket)
        fix.doubts = [doubt for doubt, holds in doubts.items() if holds]
        self._rows[point] = fix
        self._pool_the_noise()
        return fix

    def _pool_the_noise(self) -> None:
        """A few seeds tell little of it, so each row's interval draws on all that were trained."""
        for fix in self._rows.values():
            peers = [other.score.seed_rates for other in self._rows.values() if other is not fix]
            fix.score = replace(fix.score, reach=seeded_rate(fix.score.seed_rates, peers))
