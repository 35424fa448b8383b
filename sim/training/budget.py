"""What the length of a scenario's games decides: the budget and the settings. The clock plays no part."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from sim.ai.analysis.routes import Atlas
from sim.ai.heuristic.rules_of_thumb import rules_of_thumb
from sim.ai.search.go_explore import find_plan
from sim.batches.match import Match
from sim.batches.players_file import rules_digest
from sim.batches.playthrough import playthrough
from sim.batches.policies import SEASONED
from sim.errors import InputError
from sim.jit.compile import compile_together
from sim.jit.records import sparse
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.training.episodes import gather, play_episodes, update
from sim.training.gradients import initialise
from sim.training.settings import FOR_SHORT_GAMES, SHORT_GAME, Settings


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    THOROUGH = "thorough"


SEEDS = {Effort.QUICK: 1, Effort.NORMAL: 1, Effort.THOROUGH: 3}

_SHARES = {Effort.QUICK: 0.2, Effort.NORMAL: 1.0, Effort.THOROUGH: 2.0}
_WORK = 20_000_000  # decisions
_A_TRIAL = 3  # as many, for an action that `seasoned` tries on a copy of the game
_FEWEST, _MOST = 30_000, 200_000
_SAMPLE = 20  # games that show how long one is
_FURTHER, _LEAST_FURTHER = 6, 2_000  # players adapt to a change for this fraction of their budget, or these games

_sampled: dict[str, tuple[int, int]] = {}  # a study asks about a scenario once for each of its trainings


@dataclass(frozen=True)
class Regimen:
    """How a study trained its players."""

    effort: str
    games: int  # of a training from nothing
    further: int  # of one that goes on from other players
    seeds: int  # the independent trainings behind each figure


def effort_of(given: str) -> Effort:
    if str(given).lower() not in list(Effort):
        raise InputError(Message("effort is one of {names}, not {given}", names=", ".join(Effort), given=repr(given)))
    return Effort(given.lower())


def _sample(scenario: LoadedScenario) -> tuple[int, int]:
    """Its decisions, and its trials."""
    if (name := rules_digest(scenario)) not in _sampled:
        compile_together(initialise, gather, update, play_episodes, find_plan, rules_of_thumb)  # training starts here
        match, atlas = Match(scenario, SEASONED, SEASONED), sparse(Atlas)
        games = (playthrough(match, 0, index, atlas) for index in range(_SAMPLE))
        decisions = sum(moment.action is not None for game in games for moment in game)
        _sampled[name] = decisions, atlas.trials
    return _sampled[name]


def budget(scenario: LoadedScenario, effort: Effort) -> int:
    """A game that is cheap to play gets more."""
    decisions, trials = _sample(scenario)
    games = max(_FEWEST, min(_MOST, _WORK * _SAMPLE // max(1, decisions + _A_TRIAL * trials)))
    return int(round(games * _SHARES[effort], -3))


def further_budget(games: int) -> int:
    """For players who have had these games, and meet a small change."""
    return max(games // _FURTHER, min(games // 2, _LEAST_FURTHER))


def settings_for(scenario: LoadedScenario) -> Settings:
    return FOR_SHORT_GAMES if _sample(scenario)[0] < SHORT_GAME * _SAMPLE else Settings()
