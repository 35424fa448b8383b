"""Fitting one side's weights to a scenario with CMA-ES, then judging them on games that the search never saw."""

from __future__ import annotations

import logging
import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sim.ai.weights import WEIGHTS
from sim.batches.match import Match
from sim.batches.policies import SIDE_KEYS, scenario_weights, weights_of
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.study.core import FRESH, Study
from sim.study.variants import Difference, Score

log = logging.getLogger("sim.study")

CANDIDATES = 20  # in a generation: more than CMA-ES would choose, as each is measured with noise
_BUDGET = "playouts"  # more is always better, so there is nothing to fit
_FIRST_SPREAD = 0.15  # of a weight's range, as `_position` scales it

Weights = dict[str, float]


@dataclass
class TuneFindings:
    side: str
    before: Weights  # those that were fitted
    after: Weights
    history: list[float]  # the side's mean win rate in each generation
    searched: int  # games
    untuned: Score | None = None  # on fresh games; these three are None if it was stopped before those
    tuned: Score | None = None
    gain: Difference | None = None  # in the side's own win rate

    def wins(self, score: Score) -> int:
        return score.wins if self.side == SIDE_KEYS[Side.HEROES] else score.games - score.wins - score.unfinished


def tunable(side: Side, listed: Sequence[str]) -> list[str]:
    known = weights_of(side)
    for name in listed:
        if name not in known:
            raise InputError(
                Message('there is no weight called "{name}" for this side. {hint}', name=name, hint=known.suggest(name))
            )
    return list(dict.fromkeys(known[name] for name in listed)) or [name for name in known if name != _BUDGET]


def tune(study: Study, side: Side, names: Sequence[str], generations: int, trial_games: int) -> TuneFindings:
    """The candidates of a generation play the same games, and each generation plays new ones.

    After Ctrl-C, the weights that the last whole generation points to.
    """
    own = study.match().policies[side]
    stated = scenario_weights(study.scenario, side) | own.weights
    before = {name: float(stated.get(name, WEIGHTS[name].default)) for name in names}
    base, history = study.match(), list[float]()
    findings = TuneFindings(SIDE_KEYS[side], before, before, history, 0)

    def match(weights: Weights) -> Match:
        return base.played_by(side, replace(own, weights=own.weights | weights))

    def rates(candidates: Sequence[Weights]) -> list[float]:
        samples = study.play([match(each) for each in candidates], trial_games, len(history) * trial_games)
        found = [sample.wins(side) / sample.games for sample in samples]
        history.append(sum(found) / len(found))
        findings.searched += len(candidates) * trial_games
        return found

    log.info(
        Message(
            "Trying {generations} generations of {candidates} sets of weights.",
            generations=generations,
            candidates=CANDIDATES,
        )
    )
    try:
        for centre in centres(before, rates, generations, study.seed):
            findings.after = centre
        finalists = _on_the_way(before, findings.after)
        # A short or noisy search can end below its start, so the games of one more generation go to a run-off.
        each_plays = CANDIDATES // len(finalists) * trial_games
        run_off = study.play([match(each) for each in finalists], each_plays, generations * trial_games)
        findings.after = finalists[int(np.argmax([sample.wins(side) for sample in run_off]))]
        findings.searched += len(finalists) * each_plays
        samples = study.play([base, match(findings.after)], study.games, FRESH)
    except KeyboardInterrupt:
        if not history:
            raise
        study.stop()
        return findings
    untuned, tuned = (np.array(sample.winners) == side for sample in samples)
    findings.untuned, findings.tuned = (Score.of(sample.winners) for sample in samples)
    findings.gain = Difference.between(tuned, untuned, 1)
    return findings


def centres(
    start: Weights, rates: Callable[[Sequence[Weights]], list[float]], generations: int, seed: int
) -> Iterator[Weights]:
    """The centre after each generation. The best candidate seen would mostly be the luckiest."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns of what a noisy win rate does all the time, such as a tie
        import cma

        chance = np.random.default_rng(seed)
        # CMA-ES needs two dimensions, so a lone weight gets an idle companion.
        positions = [_position(name, value) for name, value in start.items()] + [0.5] * (len(start) == 1)
        quiet = {"verbose": -9, "verb_log": 0, "signals_filename": ""}
        seeded = {"seed": math.nan, "randn": lambda *shape: chance.standard_normal(shape)}
        search = cma.CMAEvolutionStrategy(
            positions, _FIRST_SPREAD, {"bounds": [0, 1], "popsize": CANDIDATES, **quiet, **seeded}
        )
        for _ in range(generations):
            asked = search.ask()
            found = rates([dict(_values(start, each)) for each in asked])
            search.tell(asked, [-rate for rate in found])
            yield dict(_values(start, search.result.xfavorite))


def _on_the_way(start: Weights, end: Weights) -> list[Weights]:
    """The two, and the weights halfway between them."""
    halfway = [(_position(name, start[name]) + _position(name, end[name])) / 2 for name in start]
    return [start, dict(_values(start, halfway)), end]


def _position(name: str, value: float) -> float:
    """From 0 to 1. The root gives small values, where a weight tells most, more of the room."""
    weight = WEIGHTS[name]
    return math.sqrt((value - weight.least) / (weight.most - weight.least))


def _values(names: Weights, positions: Sequence[float]) -> Iterator[tuple[str, float]]:
    for name, position in zip(names, positions, strict=False):
        weight = WEIGHTS[name]
        value = float(f"{weight.least + (weight.most - weight.least) * position**2:.3g}")
        yield name, min(max(round(value, 3), weight.least), weight.most)
