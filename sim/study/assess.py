"""The verdict: train both sides, play them, and see how much a fresh challenger can still gain on each."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field, replace

from sim.batches.match import Match
from sim.batches.players_file import PlayersFile, Point
from sim.batches.policies import DEFAULT, SIDE_KEYS, TRAINED, Policy, TrainedPolicy
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.study.blind_spots import gains_of_newcomers, is_blind
from sim.study.core import Study
from sim.study.earlier import Earlier, Edit, remember
from sim.study.edits import changes
from sim.study.effort import trained_policy
from sim.study.run import RunFindings, Spool, run
from sim.study.statistics import Interval
from sim.study.story.telling import Story, tell
from sim.study.variants import SHORTFALL, SPREAD, WIDEST, Doubt, Score
from sim.study.winnable import Win, find_win
from sim.training.budget import SEEDS, Effort, budget, further_budget
from sim.training.courses import BOTH, TrainingStopped, best_response, digest, going_on, seated, self_play
from sim.training.trainer import Course

log = logging.getLogger("sim.study")

LEVELS = ("novice", DEFAULT)

_SIDE_GAMES, _SIDE_GAMES_AFTER_EDIT = 3_000, 1_000  # at most, for each figure but the main one
_PROVISIONAL_GAMES = 500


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
    edit: Edit | None = None  # if it started from the players of an earlier version
    story: Story | None = None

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


@dataclass(frozen=True)
class _Syllabus:
    """The courses of an assessment. With a `first` version, each goes on from its like in that one's assessment."""

    study: Study
    scenario: LoadedScenario
    games: int
    first: _Syllabus | None = None
    known: dict[str, PlayersFile] = field(default_factory=dict)  # the cache may be unwritable, or small

    def trained(self, course: Course) -> PlayersFile:
        if (name := digest(course)) not in self.known:
            self.known[name] = self.study.trained(course)
        return self.known[name]

    def players(self, seed: int) -> Course:
        if self.first is None:
            return self_play(self.scenario, self.games, seed)
        root = self.first.players(seed)
        return going_on(root, self.first.trained(root), self.scenario, self.games)

    def challenger(self, side: Side) -> Course:
        seed, weights = self.study.seed, self.study.heroes.weights
        policy = TrainedPolicy(TRAINED, TRAINED, None, weights, players=self.trained(self.players(seed)))
        start = self.first.trained(self.first.challenger(side)) if self.first else None
        return best_response(Match(self.scenario, policy, policy), side, self.games, seed, start)


def assess(
    study: Study, effort: Effort, asked: int | None, rows: bool, earlier: Earlier | None = None
) -> tuple[AssessFindings, Match, Spool | None]:
    """`asked` is a budget of training in place of the effort's. After Ctrl-C, as much as is known."""
    source = earlier.first if earlier else study.scenario
    games = asked or budget(source, effort)
    study.heroes = study.overlord = trained_policy(None if asked is None and effort == Effort.NORMAL else games)
    syllabus, edit = _Syllabus(study, source, games), None
    if earlier:
        log.info(Message("Starting from the players of an earlier version. With --afresh, they start from nothing."))
        syllabus = _Syllabus(study, study.scenario, further_budget(games), syllabus)
    course = syllabus.players(study.seed)
    if earlier and course.start:
        if is_blind(*gains_of_newcomers(study, [course])):
            log.info(Message("Their habits do not suit this version, so the players start from nothing after all."))
            return assess(study, effort, asked, rows)
        told = [changes(each, study.scenario) for each in (earlier.first, earlier.last)]
        edit = Edit(
            earlier.first.resolved, earlier.last.resolved, course.start.checksum, course.games, told[0], told[1]
        )
    try:
        players = syllabus.trained(course)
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
        counters=played.counters,
        effort=effort.value,
        training_games=games,
        rate=rate,
        curve=players.origin.curve,
        edit=edit,
    )
    if not study.stopped:
        try:
            findings = replace(findings, story=tell(match, players, study.seed, played.games, study.jobs))
            if earlier and edit:
                before = replace(syllabus, scenario=earlier.last).players(study.seed)
                pair = study.play(
                    [seated(before, study.trained(before))[BOTH], match], min(study.games, _SIDE_GAMES_AFTER_EDIT)
                )
                edit.scores = [Score.of(sample.winners) for sample in pair]
            _challenge(study, syllabus, match, findings, seated(course, players))
            remember(study, effort, asked, earlier)
        except KeyboardInterrupt:
            study.stop()
    return findings, match, spool


def _challenge(
    study: Study, syllabus: _Syllabus, match: Match, findings: AssessFindings, seats: dict[str, Match]
) -> None:
    """Fill in the findings, one figure at a time."""
    weaker, resisted, others = [], {}, study.seeds(SEEDS[Effort(findings.effort)])[1:]

    def play(each: Match) -> Sample:
        return study.play([each], min(study.games, _SIDE_GAMES_AFTER_EDIT if findings.edit else _SIDE_GAMES))[0]

    for level in LEVELS:
        weaker.append(play(study.match((), Policy(level, level), Policy(level, level))))
        findings.levels[level] = Score.of(weaker[-1].winners)
    for name in SIDE_KEYS.values():
        weaker.append(play(seats[name]))
        findings.against_seasoned[name] = Score.of(weaker[-1].winners)
    log.info(Message("Training a challenger for each side."))
    at_once = study.all_trained([*map(syllabus.challenger, SIDE_KEYS), *map(syllabus.players, others)])
    syllabus.known.update({players.origin.course: players for players in at_once})
    for side, name in SIDE_KEYS.items():
        course = syllabus.challenger(side)
        resisted[side] = play(seated(course, syllabus.trained(course))[name])
        findings.challengers[name] = Score.of(resisted[side].winners)
    for seed in others:
        course = syllabus.players(seed)
        findings.other_seeds.append(Score.of(play(seated(course, syllabus.trained(course))[BOTH]).winners))
    own = play(match)
    for side, name in SIDE_KEYS.items():
        findings.wins[name] = find_win(match, side, study.seed, [own, *resisted.values()], weaker)
