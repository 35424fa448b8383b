"""Seeing a course of training through: from the cache, from where it stopped, or from the start."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import safetensors.numpy

from sim.batches.checkpoint import program_digest
from sim.batches.chunks import play_chunk
from sim.batches.match import Match
from sim.batches.players_file import Origin, PlayersFile, Point, packed, rules_digest, unpacked
from sim.batches.policies import BUDGET, SEASONED, SIDE_KEYS, TRAINED, Policy, TrainedPolicy, lacks_players
from sim.engine.state.codes import Side
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.training import cache
from sim.training.budget import Effort, budget, settings_for
from sim.training.planning import Map
from sim.training.settings import SHARDS, STAGES
from sim.training.trainer import Course, Trainer

log = logging.getLogger("sim.training")

BOTH = "both"

_POINTS, _BRIEF_POINTS = 10, 2  # of a learning curve
_FEWEST_GAMES, _MOST_GAMES = 20, 200  # for each rate
_LOOKING = 100  # games of training for each of those
_FIRST_LOOK = 2 * 10**12  # no study judges players on the games from here on


class TrainingStopped(KeyboardInterrupt):
    """Ctrl-C. `players` are the latest, and the same course goes on from them."""

    def __init__(self, players: PlayersFile) -> None:
        super().__init__()
        self.players = players


class Probe(Course):
    """A short self-play from nothing, whose learning curve nobody reads."""


def self_play(scenario: LoadedScenario, games: int, seed: int) -> Course:
    match = Match(scenario, SEASONED, SEASONED)
    return Course(match, (Side.HEROES, Side.OVERLORD), games, seed, settings_for(scenario))


def going_on(course: Course, players: PlayersFile, scenario: LoadedScenario, games: int) -> Course:
    """From the players of a self-play, on a version of its scenario. Its settings stay, so that versions compare."""
    return replace(course, match=Match(scenario, SEASONED, SEASONED), games=games, start=players)


def probe(course: Course) -> Probe:
    """As long as a course that goes on from other players, but without them."""
    return Probe(course.match, course.sides, course.games, course.seed, course.settings)


def _is_brief(course: Course) -> bool:
    return course.start is not None or isinstance(course, Probe)


def best_response(match: Match, side: Side, games: int, seed: int, start: PlayersFile | None = None) -> Course:
    """To the match's other policy."""
    return Course(match.played_by(side, SEASONED), (side,), games, seed, settings_for(match.scenario), start)


def digest(course: Course) -> str:
    facts: list[object] = [rules_digest(course.match.scenario), course.sides, course.games, course.seed]
    facts += [course.start and course.start.checksum, _is_brief(course)]
    for policy in course.match.policies:
        players = policy.players.checksum if isinstance(policy, TrainedPolicy) else None
        facts += [policy.source or policy.file, policy.weights, players]
    return hashlib.sha256(json.dumps([*facts, asdict(course.settings), program_digest()]).encode()).hexdigest()[:24]


def seated(course: Course, players: PlayersFile) -> dict[str, Match]:
    """The players on each side that they learned, against the course's policy, and on both."""
    policy, match = TrainedPolicy(TRAINED, TRAINED, players=players), course.match
    matches = {SIDE_KEYS[side]: match.played_by(side, policy) for side in course.sides}
    if len(matches) > 1:
        matches[BOTH] = match.played_by(Side.HEROES, policy).played_by(Side.OVERLORD, policy)
    return matches


def lent(players: PlayersFile, scenario: LoadedScenario) -> Match:
    """Players on both sides of a version of their scenario that they have not learned."""
    moved = replace(players, origin=replace(players.origin, scenario=rules_digest(scenario)))
    vars(moved)["record"] = players.record  # the same networks, which need not be laid out again
    policy = TrainedPolicy(TRAINED, TRAINED, players=moved)
    return Match(scenario, policy, policy)


def cached(course: Course) -> PlayersFile | None:
    name = digest(course)
    return unpacked(data, name) if (data := cache.fetch(f"{name}.players")) else None


def keep(players: PlayersFile) -> None:
    cache.store(f"{players.origin.course}.players", players.data)
    cache.discard(f"{players.origin.course}.unfinished")


def show(origin: Origin) -> None:
    log.debug("%s", origin.curve[-1], extra={"origin": origin})


@contextmanager
def threads(count: int) -> Iterator[Map]:
    pool = ThreadPoolExecutor(count)
    try:
        yield pool.map if count > 1 else map
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # a user's policy may never answer


def trained(course: Course, jobs: int) -> PlayersFile:
    with threads(min(jobs, SHARDS)) as parallel:
        return seen_through(course, parallel, show)


def seen_through(course: Course, parallel: Map, tell: Callable[[Origin], None]) -> PlayersFile:
    """`tell` hears of each new point of the learning curve."""
    if players := cached(course):
        return players
    name, trainer = digest(course), Trainer(course, parallel)
    if data := cache.fetch(f"{name}.unfinished"):
        state = safetensors.numpy.load(data)
        players = unpacked(state.pop("players").tobytes(), name)
        trainer.restore(state)
        log.info(Message("Training goes on from {games:,} games.", games=players.origin.curve[-1].games))
    try:
        while players is None or trainer.stage < STAGES:
            for _ in range(STAGES // (_BRIEF_POINTS if _is_brief(course) else _POINTS)):
                trainer.train_stage(parallel)
            players = _looked_at(trainer, players.origin.curve if players else [], parallel)
            if trainer.stage < STAGES:
                state = trainer.state() | {"players": np.frombuffer(players.data, np.uint8)}
                cache.store(f"{name}.unfinished", safetensors.numpy.save(state))
            tell(players.origin)
    except KeyboardInterrupt:
        if players is None:
            raise
        raise TrainingStopped(players) from None
    keep(players)
    return players


def ready(policy: Policy, scenario: LoadedScenario, seed: int, train: Callable[[Course], PlayersFile]) -> Policy:
    """A learned policy with its players, trained if need be. Any other as it is."""
    if not lacks_players(policy):
        return policy
    games = int(policy.weights.get(BUDGET, 0)) or budget(scenario, Effort.NORMAL)
    players = train(self_play(scenario, games, seed))
    return TrainedPolicy(policy.name, policy.file, None, policy.weights, players=players)


def _looked_at(trainer: Trainer, curve: list[Point], parallel: Map) -> PlayersFile:
    """The players as they stand, with one more point on their curve."""
    course, weights, scenario = trainer.course, trainer.result(), trainer.course.match.scenario
    sides = [SIDE_KEYS[side] for side in course.sides]
    against = Path(course.match.policies[1 - course.sides[0]].file).name if len(sides) == 1 else None
    origin = Origin(
        scenario.model.name, rules_digest(scenario), sides, against, course.games, course.seed, digest(course), curve
    )
    matches = seated(course, packed(weights, course.sides, origin))
    games = max(_FEWEST_GAMES, min(_MOST_GAMES, course.games // _LOOKING))
    rates = {seat: _hero_rate(match, course.seed, games, parallel) for seat, match in matches.items()}
    point = Point(course.games * trainer.stage // STAGES, rates)
    return packed(weights, course.sides, replace(origin, curve=[*curve, point]))


def _hero_rate(match: Match, seed: int, games: int, parallel: Map) -> float:
    half = games // 2
    chunks = parallel(
        lambda first: play_chunk(match, seed, first, half, False, None), (_FIRST_LOOK, _FIRST_LOOK + half)
    )
    return sum(int((chunk.rows["winner"] == Side.HEROES).sum()) for chunk in chunks) / (2 * half)
