"""What the length of a scenario's games decides: the budget and the settings. The clock plays no part."""

from __future__ import annotations

from enum import StrEnum

from sim.batches.match import Match
from sim.batches.policies import SEASONED
from sim.batches.retracing import moves_of
from sim.scenario.load import LoadedScenario
from sim.training.settings import FOR_SHORT_GAMES, SHORT_GAME, Settings


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    THOROUGH = "thorough"


SEEDS = {Effort.QUICK: 1, Effort.NORMAL: 1, Effort.THOROUGH: 3}

_SHARES = {Effort.QUICK: 0.2, Effort.NORMAL: 1.0, Effort.THOROUGH: 2.0}
_DECISIONS = 14_000_000
_FEWEST, _MOST = 30_000, 200_000
_SAMPLE = 20  # games that show how long one is


def _decisions(scenario: LoadedScenario) -> int:
    """In the sample."""
    match = Match(scenario, SEASONED, SEASONED)
    return sum(len(moves_of(match, 0, index)) for index in range(_SAMPLE))


def budget(scenario: LoadedScenario, effort: Effort) -> int:
    """A short game is cheap, and gets more."""
    games = max(_FEWEST, min(_MOST, _DECISIONS * _SAMPLE // max(1, _decisions(scenario))))
    return int(round(games * _SHARES[effort], -3))


def settings_for(scenario: LoadedScenario) -> Settings:
    return FOR_SHORT_GAMES if _decisions(scenario) < SHORT_GAME * _SAMPLE else Settings()
