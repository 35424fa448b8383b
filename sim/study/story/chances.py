"""The heroes' chance of winning as a game goes on, if trained players were to play the rest of it.

forecaster = Forecaster(scenario, players, seed)  # it will play some games: keep it
if forecaster.check().holds:
    curve = forecaster.curve(retrace(scenario, seed, game, moves))
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from sim.ai.network.value import value_of
from sim.batches.chronicles import Chronicle, chronicles
from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.playthrough import Moment
from sim.batches.policies import SIDE_KEYS, TRAINED, TrainedPolicy
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.scenario.load import LoadedScenario
from sim.study.story import calibration
from sim.study.story.calibration import Check, Floats

FITTING_GAMES = 800
TURNING = 0.15  # the least that a turning point moves the chance

_FIRST_FITTED = 3 * 10**12  # no study judges players on the games from here on
_FITTED_WINS, _MOST_FITTED = 80, 6 * FITTING_GAMES  # a side that seldom wins needs more games
_USUAL_ROUNDS = 12  # of a scenario with no limit
_MOST_TURNING_POINTS = 3


@dataclass(frozen=True)
class Chance:
    """At a turn's first decision. The last of a finished game's curve is its end: 0 or 1, one turn later."""

    turn: int
    round: int
    side: int  # whose turn it is
    heroes: float


Curve = list[Chance]


def turning_points(curve: Sequence[Chance]) -> list[tuple[Chance, Chance]]:
    """The turns that moved the chance most, in order: each with the chance after it."""
    moves = sorted(pairwise(curve), key=lambda turn: -abs(turn[1].heroes - turn[0].heroes))[:_MOST_TURNING_POINTS]
    great = [(before, after) for before, after in moves if abs(after.heroes - before.heroes) >= TURNING]
    return sorted(great, key=lambda turn: turn[0].turn)


def critic_of(match: Match) -> PlayersFile | None:
    """The players of either side, if they learned both sides together."""
    files = (policy.players for policy in match.policies if isinstance(policy, TrainedPolicy))
    return next((players for players in files if len(players.origin.sides) == len(SIDE_KEYS)), None)


def _fewer_wins(games: Sequence[Chronicle]) -> int:
    won = sum(each.winner == Side.HEROES for each in games)
    return min(won, len(games) - won)


class Forecaster:
    """The players' critic, calibrated on games of their own. It sees the secrets: show it to nobody during a game."""

    def __init__(self, scenario: LoadedScenario, players: PlayersFile, seed: int, jobs: int = 1) -> None:
        policy = TrainedPolicy(TRAINED, TRAINED, players=players)
        self._match, self._seed, self._jobs = Match(scenario, policy, policy), seed, jobs
        self._mind, self._rounds = self._match.mind(Side.HEROES), scenario.record.rounds or _USUAL_ROUNDS

    def check(self, games: Sequence[Chronicle] = ()) -> Check:
        """Against judged games of the same players, by default new ones. Trust no chance unless it `holds`."""
        games = games or self._played(_FIRST_FITTED + _MOST_FITTED)
        won = np.array([each.winner == Side.HEROES for each in games])
        if calibration.is_one_sided(won):  # which spares the games of the fit
            return Check("one_sided", len(games), [], 0.0, 0.0)
        return calibration.check([self.along(each) for each in games], won)

    def chance(self, game: Game) -> float:
        """It is checked at the start of turns only."""
        if game.over:
            return float(game.winner == Side.HEROES)
        late = min(1, game.round / self._rounds)
        row = calibration.features(value_of(game, self._mind), late, game.active, game.turn)
        return float(calibration.forecast(self._weights, row))

    def curve(self, moments: Iterable[Moment]) -> Curve:
        """Of any game of the scenario, whoever played it."""
        curve, turn = Curve(), 0
        for game in (moment.game for moment in moments):
            if game.over or game.turn != turn:
                turn = game.turn + game.over
                curve.append(Chance(turn, game.round, game.active, round(self.chance(game), 4)))
        return curve

    def along(self, game: Chronicle) -> Floats:
        """The chance at each of a judged game's readings but its end."""
        return calibration.forecast(self._weights, self._rows(game))

    @cached_property
    def _weights(self) -> Floats:
        games: list[Chronicle] = []
        while len(games) < _MOST_FITTED and _fewer_wins(games) < _FITTED_WINS:
            games += self._played(_FIRST_FITTED + len(games))
        rows = [self._rows(each) for each in games]
        won = np.repeat([each.winner == Side.HEROES for each in games], [len(each) for each in rows])
        return calibration.fitted(np.concatenate(rows), won)

    def _rows(self, game: Chronicle) -> Floats:
        readings = game.readings[:-1]
        late = np.minimum(1, readings["round"] / self._rounds)
        return calibration.features(readings["value"], late, readings["side"], readings["turn"])

    def _played(self, first: int) -> list[Chronicle]:
        return chronicles(self._match, self._seed, range(first, first + FITTING_GAMES), self._jobs, judged=True)
