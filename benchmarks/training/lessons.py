"""Playing games with noise on the instincts, and judging how well each use of one turned out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.playing import play_decision, sit_down
from benchmarks.training.critic import WIDEST, Critic, View, survey
from benchmarks.training.network import Floats
from sim.engine.codes import Side
from sim.engine.game import Game
from sim.engine.jit.compile import entry
from sim.engine.jit.records import Array, Record, sparse
from sim.engine.jit.vectors import ONE
from sim.engine.limits import MAX_ROUNDS
from sim.engine.machine import new_game
from sim.study.match import Match
from sim.tactics.leanings import CUES
from sim.tactics.mind import Mind
from sim.tactics.networks import Instincts
from sim.tactics.trials import MAX_TRIALS, Lesson, Trial

_TRIAL = np.dtype(Trial)
_TURNS = 600  # of a lesson
_MOST_TURNS = _TURNS + 2 * MAX_ROUNDS + 1


class Diary(Record):
    """The turns of a lesson's games."""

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
            diary.first_trials[diary.count] = min(heroes.lesson.count, MAX_TRIALS)
            turn, diary.count = game.turn, diary.count + 1
        play_decision(game, heroes, overlord)
    return game.winner == Side.HEROES


@dataclass
class Trials:
    moments: NDArray[np.int64]
    cues: Floats
    thresholds: Floats
    outputs: Floats
    noise: Floats
    advantages: Floats  # to the heroes


class Player(NamedTuple):
    instincts: Instincts
    noise: float  # 0 for one that is not learning


class Classroom:
    """What one thread plays with."""

    def __init__(self) -> None:
        self._lesson, self._diary = sparse(Lesson), sparse(Diary)
        self._tables: dict[Match, tuple[Game, Mind, Mind]] = {}

    def _table(self, match: Match, players: Sequence[Player]) -> tuple[Game, Mind, Mind]:
        if match not in self._tables:
            self._tables[match] = new_game(match.scenario.record), match.mind(Side.HEROES), match.mind(Side.OVERLORD)
        for mind, policy, player in zip(self._tables[match][1:], match.policies, players, strict=True):
            mind.instincts, mind.lesson = player.instincts, self._lesson
            mind.noise = player.noise if policy.name == "seasoned" else 0.0
        return self._tables[match]

    def teach(self, match: Match, players: Sequence[Player], critic: Critic, seed: int) -> tuple[Trials, list[bool]]:
        """The trials of some games, and whether the heroes won each."""
        lesson, diary, table = self._lesson, self._diary, self._table(match, players)
        lesson.count, diary.count, ends, wins = 0, 0, [], []
        while diary.count < _TURNS:
            wins.append(_play(*table, diary, seed, len(ends)))
            ends.append(diary.count)
        views = np.frombuffer(diary.views, float).reshape(-1, 1 + WIDEST)[: diary.count, 1 : 1 + diary.views[0].width]
        trials = np.frombuffer(lesson.trials, _TRIAL, min(lesson.count, MAX_TRIALS))
        each_turn = np.diff(np.frombuffer(diary.first_trials, np.int32, diary.count), append=len(trials))
        advantages = critic.judge(views.astype(np.float32), ends, wins).repeat(each_turn)
        cues, outputs, noises = (trials[part]["of"] / np.float32(ONE) for part in ("cues", "outputs", "noise"))
        thresholds = trials["threshold"].astype(np.float32)
        return Trials(trials["moment"].copy(), cues[:, :CUES], thresholds, outputs, noises, advantages), wins
