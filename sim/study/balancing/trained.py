"""Balancing with trained players: search with players on loan, then confirm with players trained on each fix alone.

Players on loan cost nothing, and misjudge a point the more the further it is from what they learned. So each draft is
steered: they train on it a little, and move it if they now find it off the target.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.policies import SIDE_KEYS
from sim.messages import Message
from sim.scenario.text.mistakes import ScenarioError
from sim.study.adapting import shares
from sim.study.balancing.balance import FIXES, BalanceFindings, Balancer, Fix
from sim.study.balancing.knobs import Knob
from sim.study.balancing.scouting import Scout, glance_of, settings_at, values_at
from sim.study.balancing.search import Dial, Point, size, touched
from sim.study.balancing.swaps import Swap
from sim.study.core import FRESH, Study
from sim.study.statistics import seeded_rate
from sim.study.variants import SPREAD, WIDEST, Difference, Doubt, Score
from sim.training.budget import Effort, Regimen
from sim.training.courses import best_response, going_on, lent, seated, self_play

log = logging.getLogger("sim.study")

_SEEDS = {Effort.QUICK: 2, Effort.NORMAL: 2, Effort.THOROUGH: 3}
_SCOUTING = 3  # the search judges a point on this fraction of the games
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
        self._tried: dict[_Draft, tuple[Fix, PlayersFile]] = {}  # with the players of the first seed

    def _base(self) -> Fix:
        log.info(Message("Training players on the scenario as it stands."))
        return self._confirm([_Draft(self._origin)])[0]

    def _first_scout(self) -> Scout:
        return self._scout(self._tried[_Draft(self._origin)][1])

    def _find_fixes(self, findings: BalanceFindings, scout: Scout, dials: Sequence[Dial]) -> None:
        drafts = self._drafts(findings, scout, dials)
        log.info(Message("Training new players on each fix, and challengers against them."))
        for group in [drafts] if self._study.cluster else [[draft] for draft in drafts]:
            findings.fixes += self._confirm(group)
        for attempt in range(1, _SECOND_TRIES + 1):
            if not drafts or any(map(findings.on_target, findings.fixes)):
                return
            log.info(Message("No fix holds with new players. Trying again ({attempt}).", attempt=attempt))
            at = min(range(len(drafts)), key=lambda each: abs(findings.fixes[each].score.rate - findings.target))
            fix, players = self._tried[drafts[at]]
            own = fix.score.seed_rates[0]  # these players are one seed's, and the target is for the mean of all
            aim = replace(findings, target=findings.target + own - fix.score.rate)
            if (draft := self._nudged(drafts[at], players, own, dials, aim)) in self._tried:
                return
            (new,) = self._confirm([draft])
            if abs(new.score.rate - findings.target) < abs(fix.score.rate - findings.target):
                drafts[at], findings.fixes[at] = draft, new

    def _drafts(self, findings: BalanceFindings, scout: Scout, dials: Sequence[Dial]) -> list[_Draft]:
        """The first is found by the base's players. They learn an even game on it, and so judge the others better."""
        target, tolerance, origin = findings.target, findings.tolerance, _Draft(self._origin)
        search = scout.search(dials, target, tolerance)
        first, players = origin, self._tried[origin][1]
        for point in search.fixes(1) or search.nearest():
            first, players = self._steered(_Draft(point), players, dials, findings)
        points = self._scout(players).search(dials, target, tolerance).fixes(FIXES - 1)
        others = [_Draft(point) for point in points if not _Draft(point).adds_to(first)]
        findings.swaps = self._shortlist(first, players, target - findings.base.score.rate)
        helpful = [
            swap for swap, gap in findings.swaps if gap.clear and (gap.value > 0) == (target > findings.base.score.rate)
        ]
        others = others[: FIXES - 1 - bool(helpful)]
        for swap in helpful[: FIXES - (first != origin) - len(others)]:
            draft = _Draft(self._origin, swap)
            others.append(self._nudged(draft, players, self._rate(draft, players), dials, findings))
        steered = [first, *(self._steered(draft, players, dials, findings)[0] for draft in others)]
        kept = list[_Draft]()
        for draft in sorted(steered, key=lambda each: size(each.point) + 2 * bool(each.swap)):
            if draft != origin and not any(draft.adds_to(other) for other in kept):
                kept.append(draft)
        return kept

    def _settings(self, draft: _Draft) -> list[str]:
        return [*([draft.swap.setting] if draft.swap else []), *settings_at(self._knobs, draft.point)]

    def _lent(self, players: PlayersFile, draft: _Draft) -> Match:
        return lent(players, self._study.changed(self._settings(draft)))

    def _rate(self, draft: _Draft, players: PlayersFile) -> float:
        return self._study.play([self._lent(players, draft)], self._games)[0].rate

    def _scout(self, players: PlayersFile, swap: Swap | None = None) -> Scout:
        study, fixed = self._study, self._settings(_Draft(self._origin, swap))
        return Scout(study, self._knobs, lambda settings: lent(players, study.changed(fixed + settings)), self._games)

    def _nudged(
        self, draft: _Draft, players: PlayersFile, rate: float, dials: Sequence[Dial], aim: BalanceFindings
    ) -> _Draft:
        if abs(rate - aim.target) <= aim.tolerance / 2:
            return draft
        scout = self._scout(players, draft.swap)
        return replace(draft, point=scout.nudged(draft.point, rate, dials, aim.target, aim.tolerance))

    def _steered(
        self, draft: _Draft, players: PlayersFile, dials: Sequence[Dial], aim: BalanceFindings
    ) -> tuple[_Draft, PlayersFile]:
        study, root = self._study, self_play(self._study.scenario, self._regimen.games, self._study.seed)
        for _ in range(_ROUNDS):
            scenario = study.changed(self._settings(draft))
            (players,) = study.all_trained([going_on(root, players, scenario, self._regimen.further)])
            rate = self._rate(draft, players)
            draft, before = self._nudged(draft, players, rate, dials, aim), draft
            if draft == before or abs(rate - aim.target) <= 2 * aim.tolerance:  # so short a step needs no learning
                break
        return draft, players

    def _shortlist(self, draft: _Draft, players: PlayersFile, wanted: float) -> list[tuple[Swap, Difference]]:
        """The swaps that come nearest to moving the rate by `wanted`. They are tried at a draft: in a lopsided game,
        nothing moves it."""
        study, glance, plain = self._study, glance_of(self._games), self._lent(players, draft)
        par, gains = study.play([plain], glance)[0].rate, dict[Swap, float]()
        for swap in self._swaps:
            if swap.may_help(wanted > 0):
                with suppress(ScenarioError):
                    study.changed([swap.setting])  # it must be legal alone too
                    gains[swap] = study.play([self._lent(players, replace(draft, swap=swap))], glance)[0].rate - par
        best = sorted(gains, key=lambda swap: abs(gains[swap] - wanted))[:_SHORTLIST]
        if not best:
            return []
        matches = [self._lent(players, replace(draft, swap=swap)) for swap in best]
        base, *samples = study.play([plain, *matches], self._games, glance)
        gaps = [Difference.between(sample.won, base.won, len(best)) for sample in samples]
        return sorted(zip(best, gaps, strict=True), key=lambda pair: abs(pair[1].value - wanted))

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
            self._tried[draft] = fix, players[0]
        self._pool_the_noise()
        return [self._tried[draft][0] for draft in drafts]

    def _pool_the_noise(self) -> None:
        """Two seeds tell little of it, so each fix's interval draws on all that were trained."""
        fixes = [fix for fix, _ in self._tried.values()]
        for fix in fixes:
            peers = [other.score.seed_rates for other in fixes if other is not fix]
            fix.score = replace(fix.score, reach=seeded_rate(fix.score.seed_rates, peers))
