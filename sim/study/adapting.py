"""Variants played by players who have learned each, with the luck of that learning in every interval.

Each seed trains the base from nothing. Its players then train further on each variant, and as long on the base. So the
seeds share no training and no games, and the spread between them holds both kinds of luck.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.batches.counts import Totals, summed
from sim.batches.match import Match
from sim.batches.players_file import PlayersFile, rules_digest
from sim.batches.policies import SEASONED
from sim.engine.state.codes import Side
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.study import variants as fixed
from sim.study.blind_spots import gains_of_newcomers, is_blind
from sim.study.core import Study
from sim.study.edits import is_small
from sim.study.energy import energy_rows
from sim.study.statistics import SeededDifferences, hull, paired, seeded_rate
from sim.study.variants import SHORTFALL, SPREAD, Difference, Doubt, Score, Standing, Variant, heroes_of
from sim.training.budget import Regimen
from sim.training.courses import BOTH, going_on, seated, self_play
from sim.training.trainer import Course

log = logging.getLogger("sim.study")

T = TypeVar("T")

_WAVE = 16  # sets of players in memory, at several megabytes each; on a cluster, enough to keep it busy
_TEST_GAMES = 600  # at most, of each side against `seasoned`


@dataclass
class _Record:
    """What the players of one scenario did, by seed."""

    scenario: LoadedScenario
    is_far: bool  # from the base, whose players would only mislead it
    winners: list[bytearray] = field(default_factory=list)
    totals: list[Totals] = field(default_factory=list)
    tests: list[list[NDArray[np.bool_]]] = field(default_factory=list)  # `seasoned` alone, then against each side

    def cut(self, seeds: int) -> _Record:
        return replace(self, winners=self.winners[:seeds], totals=self.totals[:seeds], tests=self.tests[:seeds])

    @property
    def rates(self) -> list[float]:
        return [Score.of(winners).rate for winners in self.winners]

    @property
    def won(self) -> NDArray[np.bool_]:
        won: NDArray[np.bool_] = np.frombuffer(b"".join(self.winners), np.uint8) == Side.HEROES
        return won

    @property
    def is_weak(self) -> bool:
        par, heroes, overlord = (np.concatenate(each) for each in zip(*self.tests, strict=True))
        behind = Difference.between(par, heroes, 2), Difference.between(overlord, par, 2)
        return any(each.clear and each.value > SHORTFALL for each in behind)


def standings(study: Study, variants: Iterable[Variant], first: int = 0, comparisons: int = 0) -> list[Standing]:
    """As `variants.standings`, with players that learn each variant if the study has a regimen."""
    if study.regimen is None:
        return fixed.standings(study, variants, first, comparisons)
    given, records = list(variants), dict[str, _Record]()
    for variant in given:
        study.heed(variant.scenario)
        records.setdefault(
            rules_digest(variant.scenario), _Record(variant.scenario, not is_small(study.scenario, variant.scenario))
        )
    # A lone variant has no others to tell how noisy training is.
    study.regimen = regimen = replace(study.regimen, seeds=study.regimen.seeds + (len(records) == 2))
    try:
        _train_and_play(study, regimen, list(records.values()))
    except KeyboardInterrupt:
        if not all(record.winners for record in records.values()):
            raise
        study.stop()
    study.regimen = replace(regimen, seeds=min(len(record.winners) for record in records.values()))
    places = [list(records).index(rules_digest(variant.scenario)) for variant in given]
    measured = _measured([record.cut(study.regimen.seeds) for record in records.values()])
    return [
        replace(measured[at], name=each.name, settings=each.settings) for each, at in zip(given, places, strict=True)
    ]


def shares(games: int, seeds: int) -> list[range]:
    """The games that each seed's players are judged on."""
    games = max(games, seeds)
    return [range(games * at // seeds, games * (at + 1) // seeds) for at in range(seeds)]


def _train_and_play(study: Study, regimen: Regimen, records: Sequence[_Record]) -> None:
    """Seed after seed, so that Ctrl-C leaves whole seeds."""
    seeds = study.seeds(regimen.seeds)
    log.info(
        Message(
            "Training from {seeds} seeds: {games:,} games each, then {further:,} more on each of {count} variants.",
            seeds=len(seeds),
            games=regimen.games,
            further=regimen.further,
            count=len(records),
        )
    )
    roots = {seed: self_play(study.scenario, regimen.games, seed) for seed in seeds}
    firsts = dict(zip(seeds, study.all_trained(list(roots.values())), strict=True))
    size = max(_WAVE, 2 * study.cluster.threads) if study.cluster else min(_WAVE, len(records))

    def further(seed: int, record: _Record, start: PlayersFile | None = None) -> Course:
        return going_on(roots[seed], start or firsts[seed], record.scenario, regimen.further)

    log.info(Message("Looking for habits that do not suit a variant."))
    near = [record for record in records if not record.is_far]
    gains = [
        each
        for wave in _waves(near, size)
        for each in gains_of_newcomers(study, [further(study.seed, record) for record in wave])
    ]
    for record, gain in zip(near, gains, strict=True):
        record.is_far = is_blind(gain, usual=gains[0])
    games = dict(zip(seeds, shares(study.games, len(seeds)), strict=True))
    for wave in _waves(list(product(seeds, records)), size):
        log.info(Message("Seed {number} of {seeds}.", number=seeds.index(wave[0][0]) + 1, seeds=len(seeds)))
        apart = [self_play(record.scenario, regimen.games, seed) for seed, record in wave if record.is_far]
        own = iter(study.all_trained(apart))
        courses = [further(seed, record, next(own) if record.is_far else None) for seed, record in wave]
        for (seed, record), course, players in zip(wave, courses, study.all_trained(courses), strict=True):
            _play(study, record, seated(course, players), games[seed], _TEST_GAMES // len(seeds))


def _waves(tasks: Sequence[T], size: int) -> list[Sequence[T]]:
    return [tasks[at : at + size] for at in range(0, len(tasks), size)]


def _play(study: Study, record: _Record, seats: dict[str, Match], games: range, most_tests: int) -> None:
    (sample,) = study.play([seats[BOTH]], len(games), games.start)
    par = seats["heroes"].played_by(Side.HEROES, SEASONED)
    tests = study.play([par, seats["heroes"], seats["overlord"]], min(len(games), most_tests), games.start)
    record.tests.append([each.won for each in tests])
    record.totals.append(sample.totals)
    record.winners.append(sample.winners)


def _measured(records: Sequence[_Record]) -> list[Standing]:
    """Without their names. The first is the base."""
    count, noise = len(records), SeededDifferences([record.rates for record in records])
    best = max(range(count), key=lambda at: int(records[at].won.sum()))

    def difference(at: int, other: int, among: int) -> Difference:
        if at == other:
            return Difference()
        value, dice = paired(records[at].won, records[other].won, among)
        return Difference(value, *hull(dice, noise.interval(at, other, among)))

    def standing(at: int, record: _Record) -> Standing:
        rates, heroes = record.rates, heroes_of(record.scenario)
        score = replace(Score.of(b"".join(record.winners)), seed_rates=tuple(rates), reach=seeded_rate(rates))
        figures = np.subtract(rates, records[0].rates if at else 0)
        doubts: dict[Doubt, bool] = {
            "stopped": len(rates) < 2,
            "seeds": bool(np.ptp(figures) > SPREAD),
            "weak_player": record.is_weak,
        }
        behind = difference(at, best, count * (count - 1) // 2).clear
        energy = energy_rows(heroes, reduce(summed, record.totals))
        found = [doubt for doubt, holds in doubts.items() if holds]
        return Standing("", [], score, difference(at, 0, count - 1), behind, energy, heroes, found, record.is_far)

    return [standing(at, record) for at, record in enumerate(records)]
