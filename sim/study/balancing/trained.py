"""Balancing with trained players: search with players on loan, then confirm with players trained on each fix alone.

Their games are slow, so the search runs on a forecast, and only its drafts are played. Players on loan misjudge a
point the more the further it is from what they learned. So they train a little on each draft, and correct the forecast.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.policies import SIDE_KEYS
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
from sim.training.trainer import Course

log = logging.getLogger("sim.study")

_SEEDS = {Effort.QUICK: 2, Effort.NORMAL: 2, Effort.THOROUGH: 3}
_SCOUTING = 4  # the search judges a point on this fraction of the games
_LOPSIDED = 1.5  # in log-odds from the target: 18% or 82%, for an even one
_MOVES = 2  # in search of a centre that is not so
_ROUNDS = 3  # of steering a draft, at most
_SECOND_TRIES = 2  # if no fix is confirmed
_SHORTLIST = 4  # swaps that are measured again


@dataclass(frozen=True)
class _Draft:
    point: Point
    swap: Swap | None = None

    def adds_to(self, other: _Draft) -> bool:
        """Then it is no different fix."""
        return self.swap == other.swap and touched(other.point) <= touched(self.point)


class TrainedBalancer(Balancer):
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
        study.regimen = self._regimen = replace(regimen, seeds=_SEEDS[Effort(regimen.effort)])
        self._swaps, self._games = swaps, max(glance_of(study.games), study.games // _SCOUTING)
        self._tried: dict[_Draft, Fix] = {}
        self._centre = _Draft(self._origin)  # where the knobs are measured
        self._players: PlayersFile  # who learned that, and are lent to the search

    def _base(self) -> Fix:
        log.info(Message("Training players on the scenario as it stands."))
        (base,) = self._confirm([self._centre])
        self._players = self._study.all_trained([self._root()])[0]
        return base

    def _effects(self, findings: BalanceFindings) -> list[Effect]:
        """In a lopsided game no knob seems to matter, so they are measured where it is near the target."""
        scenario, rate = self._study.scenario, findings.base.score.rate
        dials = [Dial(knob.value - knob.low, knob.high - knob.value, knob.favours(scenario)) for knob in self._knobs]
        for _ in range(_MOVES if dials and not findings.on_target(findings.base) else 0):
            if abs(log_odds(rate) - log_odds(findings.target)) > _LOPSIDED:
                self._centre = _Draft(self._lending().search(dials, findings.target, findings.tolerance).all_together())
                self._players = self._adapted(self._centre, self._players)
                rate = self._rate(self._centre, self._players)
        findings.measured_at = self._settings(self._centre)
        return self._lending().effects(self._centre.point)

    def _find_fixes(self, findings: BalanceFindings, effects: Sequence[Effect]) -> None:
        dials, rate = [effect.dial(self._study.scenario) for effect in effects], self._rate(self._centre, self._players)
        forecast = Forecast.of(effects, dials, self._centre.point, rate, lambda point: self._is_legal(_Draft(point)))
        drafts = self._drafts(findings, forecast)
        log.info(Message("Training new players on each fix, and challengers against them."))
        for group in [drafts] if self._study.cluster else [[draft] for draft in drafts]:
            findings.fixes += self._confirm(group)
        for attempt in range(1, _SECOND_TRIES + 1):
            if not drafts or any(map(findings.on_target, findings.fixes)):
                return
            at = min(range(len(drafts)), key=lambda each: abs(findings.fixes[each].score.rate - findings.target))
            rate = findings.fixes[at].score.rate
            if (draft := self._mended(drafts[at], rate, forecast, findings)) in self._tried:
                return
            log.info(Message("No fix holds with new players. Trying again ({attempt}).", attempt=attempt))
            (new,) = self._confirm([draft])
            if abs(new.score.rate - findings.target) < abs(rate - findings.target):
                drafts[at], findings.fixes[at] = draft, new

    def _drafts(self, findings: BalanceFindings, forecast: Forecast) -> list[_Draft]:
        """The smallest first. If a swap clearly helps, one of them is built on it."""
        origin, wanted = _Draft(self._origin), findings.target - findings.base.score.rate
        findings.swaps = self._shortlist(wanted)
        swapped = [_Draft(self._origin, swap) for swap, gap in findings.swaps if gap.clear and gap.value * wanted > 0]
        points = forecast.fixes(findings.target, findings.tolerance / 2, FIXES - bool(swapped))
        drafts = [self._steered(each, forecast, findings) for each in [*map(_Draft, points), *swapped][:FIXES]]
        kept = list[_Draft]()
        for draft in sorted(drafts, key=lambda each: size(each.point) + 2 * bool(each.swap)):
            if draft != origin and not any(draft.adds_to(other) for other in kept):
                kept.append(draft)
        return kept

    def _steered(self, draft: _Draft, forecast: Forecast, aim: BalanceFindings) -> _Draft:
        """The nearest to the target of the drafts that its players were led through."""
        players, misses = self._players, dict[_Draft, float]()
        draft, is_far = self._mended(draft, self._rate(draft, players), forecast, aim), True
        while draft not in misses and len(misses) < _ROUNDS:
            players = self._adapted(draft, players) if is_far else players
            rate = self._rate(draft, players)
            misses[draft] = miss = abs(rate - aim.target)
            draft, is_far = self._mended(draft, rate, forecast, aim), miss > 2 * aim.tolerance
        return min(misses, key=misses.__getitem__)

    def _mended(self, draft: _Draft, rate: float, forecast: Forecast, aim: BalanceFindings) -> _Draft:
        if abs(rate - aim.target) <= aim.tolerance / 2:
            return draft
        point = forecast.through(draft.point, rate).mended(draft.point, aim.target, aim.tolerance / 2)
        return mended if self._is_legal(mended := replace(draft, point=point)) else draft

    def _shortlist(self, wanted: float) -> list[tuple[Swap, Difference]]:
        """The swaps that come nearest to moving the rate by `wanted`, measured again on other games."""
        study, glance, plain = self._study, glance_of(self._games), self._lent(self._centre, self._players)
        par, gains = study.play([plain], glance)[0].rate, dict[Swap, float]()
        for swap in self._swaps:
            there = replace(self._centre, swap=swap)
            if swap.may_help(wanted > 0) and all(map(self._is_legal, {there, _Draft(self._origin, swap)})):
                gains[swap] = study.play([self._lent(there, self._players)], glance)[0].rate - par
        best = sorted(gains, key=lambda swap: abs(gains[swap] - wanted))[:_SHORTLIST]
        if not best:
            return []
        matches = [self._lent(replace(self._centre, swap=swap), self._players) for swap in best]
        base, *samples = study.play([plain, *matches], self._games, glance)
        gaps = [Difference.between(sample.won, base.won, len(best)) for sample in samples]
        return sorted(zip(best, gaps, strict=True), key=lambda pair: abs(pair[1].value - wanted))

    def _settings(self, draft: _Draft) -> list[str]:
        return [*([draft.swap.setting] if draft.swap else []), *settings_at(self._knobs, draft.point)]

    def _is_legal(self, draft: _Draft) -> bool:
        try:
            self._study.changed(self._settings(draft))
        except ScenarioError:
            return False
        return fits_the_boxes(self._study.scenario, self._knobs, draft.point)

    def _root(self) -> Course:
        return self_play(self._study.scenario, self._regimen.games, self._study.seed)

    def _adapted(self, draft: _Draft, players: PlayersFile) -> PlayersFile:
        scenario = self._study.changed(self._settings(draft))
        return self._study.all_trained([going_on(self._root(), players, scenario, self._regimen.further)])[0]

    def _lent(self, draft: _Draft, players: PlayersFile) -> Match:
        return lent(players, self._study.changed(self._settings(draft)))

    def _rate(self, draft: _Draft, players: PlayersFile) -> float:
        return self._study.play([self._lent(draft, players)], self._games)[0].rate

    def _lending(self) -> Scout:
        study, players = self._study, self._players
        return Scout(study, self._knobs, lambda settings: lent(players, study.changed(settings)), self._games)

    def _confirm(self, drafts: Sequence[_Draft]) -> list[Fix]:
        """These players start from nothing, as those of `assess` do. A challenger starts from the second seed's, and
        learns to beat the first's."""
        study, regimen = self._study, self._regimen
        seeds = study.seeds(regimen.seeds)
        scenarios = [study.changed(self._settings(draft)) for draft in drafts]
        files = study.all_trained([self_play(each, regimen.games, seed) for each in scenarios for seed in seeds])
        sets = [files[at : at + len(seeds)] for at in range(0, len(files), len(seeds))]
        courses = [
            best_response(lent(first, scenario), side, regimen.further, study.seed, second)
            for scenario, (first, second, *_) in zip(scenarios, sets, strict=True)
            for side in SIDE_KEYS
        ]
        challenges = (seated(*each) for each in zip(courses, study.all_trained(courses), strict=True))
        for draft, scenario, players in zip(drafts, scenarios, sets, strict=True):
            samples = [
                study.play([lent(each, scenario)], len(games), FRESH + games.start)[0]
                for each, games in zip(players, shares(study.games, len(seeds)), strict=True)
            ]
            rates = tuple(sample.rate for sample in samples)
            score = replace(Score.of(b"".join(sample.winners for sample in samples)), seed_rates=rates)
            high, low = study.play([next(challenges)[name] for name in SIDE_KEYS.values()], self._games, FRESH)
            bracket = min(low.rate, score.rate), max(high.rate, score.rate)
            doubts: dict[Doubt, bool] = {
                "bracket": bracket[1] - bracket[0] > WIDEST,
                "seeds": max(rates) - min(rates) > SPREAD,
            }
            fix = Fix(values_at(self._knobs, draft.point), self._settings(draft), score, [], draft.swap, bracket)
            fix.doubts = [doubt for doubt, holds in doubts.items() if holds]
            self._tried[draft] = fix
        self._pool_the_noise()
        return [self._tried[draft] for draft in drafts]

    def _pool_the_noise(self) -> None:
        """Two seeds tell little of it, so each fix's interval draws on all that were trained."""
        fixes = list(self._tried.values())
        for fix in fixes:
            peers = [other.score.seed_rates for other in fixes if other is not fix]
            fix.score = replace(fix.score, reach=seeded_rate(fix.score.seed_rates, peers))
