"""Playing games with noise on the networks, and judging how well each use of one turned out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.playing import play_decision, sit_down
from benchmarks.training.critic import WIDEST, Critic, View, survey
from benchmarks.training.network import Floats
from sim.ai.mind import Mind
from sim.ai.multipliers.heads import FEATURES
from sim.ai.multipliers.network import Networks
from sim.ai.multipliers.samples import MAX_SAMPLES, Episode, Sample
from sim.batches.match import Match
from sim.engine.machine import new_game
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_ROUNDS
from sim.jit.compile import entry
from sim.jit.records import Array, Record, sparse
from sim.jit.vectors import ONE

_TRIAL = np.dtype(Sample)
_TURNS = 600  # of a episode
_MOST_TURNS = _TURNS + 2 * MAX_ROUNDS + 1


class Diary(Record):
    """The turns of a episode's games."""

    count: int
    views: Annotated[Array[View], _MOST_TURNS]
    first_trials: Annotated[Array[int], _MOST_TURNS]


@entry
def _play(game: Game, heroes: Mind, overlord: Mind, diary: Diary, seed: int, index: int) -> bool:
    """Whether the heroes win."""
    sit_down(game, heroes, overlord, seed, index)
    turn = -1
    while not game.over:
        if game.turn != turn:
            survey(game, overlord, diary.views[diary.count])
            diary.first_trials[diary.count] = min(heroes.episode.count, MAX_SAMPLES)
            turn, diary.count = game.turn, diary.count + 1
        play_decision(game, heroes, overlord)
    return game.winner == Side.HEROES


@dataclass
class Trials:
    heads: NDArray[np.int64]
    features: Floats
    thresholds: Floats
    outputs: Floats
    noise: Floats
    advantages: Floats  # to the heroes


class Player(NamedTuple):
    networks: Networks
    noise: float  # 0 for one that is not learning


class Classroom:
    """What one thread plays with."""

    def __init__(self) -> None:
        self._episode, self._diary = sparse(Episode), sparse(Diary)
        self._tables: dict[Match, tuple[Game, Mind, Mind]] = {}

    def _table(self, match: Match, players: Sequence[Player]) -> tuple[Game, Mind, Mind]:
        if match not in self._tables:
            self._tables[match] = new_game(match.scenario.record), match.mind(Side.HEROES), match.mind(Side.OVERLORD)
        for mind, policy, player in zip(self._tables[match][1:], match.policies, players, strict=True):
            mind.networks, mind.episode = player.networks, self._episode
            mind.noise = player.noise if policy.name == "seasoned" else 0.0
        return self._tables[match]

    def teach(self, match: Match, players: Sequence[Player], critic: Critic, seed: int) -> tuple[Trials, list[bool]]:
        """The trials of some games, and whether the heroes won each."""
        episode, diary, table = self._episode, self._diary, self._table(match, players)
        episode.count, diary.count, ends, wins = 0, 0, [], []
        while diary.count < _TURNS:
            wins.append(_play(*table, diary, seed, len(ends)))
            ends.append(diary.count)
        views = np.frombuffer(diary.views, float).reshape(-1, 1 + WIDEST)[: diary.count, 1 : 1 + diary.views[0].width]
        trials = np.frombuffer(episode.samples, _TRIAL, min(episode.count, MAX_SAMPLES))
        each_turn = np.diff(np.frombuffer(diary.first_trials, np.int32, diary.count), append=len(trials))
        advantages = critic.judge(views.astype(np.float32), ends, wins).repeat(each_turn)
        features, outputs, noises = (trials[part]["of"] / np.float32(ONE) for part in ("features", "outputs", "noise"))
        thresholds = trials["threshold"].astype(np.float32)
        return Trials(trials["head"].copy(), features[:, :FEATURES], thresholds, outputs, noises, advantages), wins
