"""The verdict: train both sides, play them, and see how much a fresh challenger can still gain on each."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from sim.batches.match import Match
from sim.batches.players_file import Point
from sim.batches.policies import BUDGET, DEFAULT, SIDE_KEYS, TRAINED, Policy, TrainedPolicy, find_policy
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.study.core import MAX_SEED, Study
from sim.study.run import RunFindings, Spool, run
from sim.study.statistics import Interval
from sim.study.variants import Score
from sim.study.winnable import Win, find_win
from sim.training.budget import SEEDS, Effort, budget
from sim.training.courses import BOTH, TrainingStopped, best_response, seated, self_play, trained

LEVELS = ("novice", DEFAULT)
WIDEST = 0.2  # of a bracket that settles the verdict
SPREAD = 0.1  # likewise, of the rates from several seeds
SHORTFALL = 0.1  # by which a player may fall behind one that it should match

_SIDE_GAMES = 3_000  # at most, for each figure but the main one
_PROVISIONAL_GAMES = 500

Doubt = Literal["stopped", "bracket", "seeds", "weak_challenger", "weak_player"]


@dataclass(frozen=True, kw_only=True)
class AssessFindings(RunFindings):
    """Every score is the heroes'. The dictionaries by side are keyed by the side that is being tried."""

    effort: str
    training_games: int
    rate: float
    curve: list[Point]
    levels: dict[str, Score] = field(default_factory=dict)
    against_seasoned: dict[str, Score] = field(default_factory=dict)
    challengers: dict[str, Score] = field(default_factory=dict)
    other_seeds: list[Score] = field(default_factory=list)
    wins: dict[str, Win] = field(default_factory=dict)

    @property
    def bracket(self) -> Interval:
        """Until a side's challenger has played, that end is unknown."""
        low, high = (
            self.challengers[side].rate if side in self.challengers else end
            for side, end in (("overlord", 0.0), ("heroes", 1.0))
        )
        return min(low, self.rate), max(high, self.rate)

    @property
    def seed_rates(self) -> list[float]:
        return [self.rate, *(score.rate for score in self.other_seeds)]

    def doubts(self) -> list[Doubt]:
        """Why the verdict is not settled."""
        if len(self.wins) < len(SIDE_KEYS):
            return ["stopped"]
        found: dict[Doubt, bool] = {
            "bracket": self.bracket[1] - self.bracket[0] > WIDEST,
            "seeds": max(self.seed_rates) - min(self.seed_rates) > SPREAD,
            "weak_challenger": _falls_short(self.challengers, self.rate),
            "weak_player": _falls_short(self.against_seasoned, self.levels[DEFAULT].rate),
        }
        return [doubt for doubt, holds in found.items() if holds]


def _falls_short(scores: dict[str, Score], par: float) -> bool:
    return max(par - scores["heroes"].rate, scores["overlord"].rate - par) > SHORTFALL


def assess(study: Study, effort: Effort, games: int | None, rows: bool) -> tuple[AssessFindings, Match, Spool | None]:
    """`games` is a budget of training in place of the effort's. After Ctrl-C, as much as is known."""
    usual = games is None and effort == Effort.NORMAL
    games = games or budget(study.scenario, effort)
    study.heroes = study.overlord = find_policy(TRAINED if usual else f"{TRAINED}:{BUDGET}={games}", Side.HEROES)
    course = self_play(study.scenario, games, study.seed)
    try:
        players = trained(course, study.jobs)
    except TrainingStopped as stop:
        players, study.games = stop.players, min(study.games, _PROVISIONAL_GAMES)
        study.stop()
    policy = TrainedPolicy(study.heroes.name, TRAINED, None, study.heroes.weights, players=players)
    match = study.match(heroes=policy, overlord=policy)
    played, spool = run(study, rows, match)
    rate = sum(map(sum, played.counts["endings"][Side.HEROES])) / played.games
    findings = AssessFindings(
        played.games,
        played.asked,
        played.counts,
        effort=effort.value,
        training_games=games,
        rate=rate,
        curve=players.origin.curve,
    )
    if not study.stopped:
        try:
            _challenge(study, match, findings, seated(course, players))
        except KeyboardInterrupt:
            study.stop()
    return findings, match, spool


def _challenge(study: Study, match: Match, findings: AssessFindings, seats: dict[str, Match]) -> None:
    """Fill in the findings, one figure at a time."""
    games, weaker, resisted = findings.training_games, [], {}

    def play(each: Match) -> Sample:
        return study.play([each], min(study.games, _SIDE_GAMES))[0]

    for level in LEVELS:
        weaker.append(play(study.match((), Policy(level, level), Policy(level, level))))
        findings.levels[level] = Score.of(weaker[-1].winners)
    for name in SIDE_KEYS.values():
        weaker.append(play(seats[name]))
        findings.against_seasoned[name] = Score.of(weaker[-1].winners)
    for side, name in SIDE_KEYS.items():
        course = best_response(match, side, games, study.seed)
        resisted[side] = play(seated(course, trained(course, study.jobs))[name])
        findings.challengers[name] = Score.of(resisted[side].winners)
    for later in range(1, SEEDS[Effort(findings.effort)]):
        course = self_play(study.scenario, games, (study.seed + later) % (MAX_SEED + 1))
        findings.other_seeds.append(Score.of(play(seated(course, trained(course, study.jobs))[BOTH]).winners))
    own = play(match)
    for side, name in SIDE_KEYS.items():
        findings.wins[name] = find_win(match, side, study.seed, [own, *resisted.values()], weaker)
