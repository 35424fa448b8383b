"""How many games an effort is worth in a scenario. The clock plays no part."""

from __future__ import annotations

from enum import StrEnum

from sim.batches.match import Match
from sim.batches.policies import DEFAULT, Policy
from sim.batches.retracing import moves_of
from sim.scenario.load import LoadedScenario


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    THOROUGH = "thorough"


SEEDS = {Effort.QUICK: 1, Effort.NORMAL: 1, Effort.THOROUGH: 3}

_SHARES = {Effort.QUICK: 0.2, Effort.NORMAL: 1.0, Effort.THOROUGH: 2.0}
_DECISIONS = 14_000_000
_FEWEST, _MOST = 30_000, 200_000
_SAMPLE = 20  # games that show how long one is


def budget(scenario: LoadedScenario, effort: Effort) -> int:
    """A short game is cheap, and gets more."""
    match = Match(scenario, Policy(DEFAULT, DEFAULT), Policy(DEFAULT, DEFAULT))
    decisions = sum(len(moves_of(match, 0, index)) for index in range(_SAMPLE))
    games = max(_FEWEST, min(_MOST, _DECISIONS * _SAMPLE // max(1, decisions)))
    return int(round(games * _SHARES[effort], -3))
