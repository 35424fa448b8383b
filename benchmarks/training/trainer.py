"""Improving the networks of one genre by policy gradient."""

import threading
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from scipy.special import log_ndtr

from benchmarks.training.critic import Critic
from benchmarks.training.curriculum import Course
from benchmarks.training.episodes import Classroom, Player, Trials
from benchmarks.training.network import Floats, Network
from sim.ai.multipliers.heads import BOUND, MULTIPLIERS_OF, Head, Multiplier
from sim.ai.multipliers.network import NODES, Networks, read_layers, read_networks, set_layers, write_layers
from sim.engine.state.codes import Side

_MATCHES = 6  # for each step
_CRITIC_EPISODES = 80  # for each share of a course, before the first step
_FEWEST_EPISODES = 12
_RESTRAINT = 0.0002  # draws every output toward 0, so that the rules of thumb decide what has not been learnt
_OUT_OF_BOUNDS = 0.01  # and harder, past where it has any effect
_AGAINST_CRANKS = 0.3  # of the episodes: against odd play, which self-play never shows and `expert` will try
_CRANKINESS = 1.5
_AGAINST_ELDERS = 0.1  # and against earlier networks, or a side would forget how to beat them
_FLOOR = 0.15  # see `Network`
_OVERLORDS = (Head.TILE, Head.PREY, Head.OVERLORD_GUARD, Head.OVERLORD_REROLL)


def _noise_given_the_answer(outputs: Floats, noise: Floats, thresholds: Floats, spread: float) -> Floats:
    """Of a yes or a no, only the answer matters. The mean noise that gives it varies less than the noise drawn."""
    gap = (outputs - thresholds[:, None]) / spread
    sign = np.where(gap + noise > 0, 1, -1)
    return (sign * np.exp(-gap * gap / 2 - log_ndtr(sign * gap)) / np.sqrt(2 * np.pi)).astype(np.float32)


class School:
    def __init__(self, path: Path, courses: list[Course], sides: Sequence[Side], afresh: bool, seed: int) -> None:
        text = "{}" if afresh else path.read_text("utf-8")
        self.networks, self._layers = read_networks(text), read_layers(text)
        self._elders = [read_networks(text)]
        self.path, self.courses = path, courses
        self.games, self._sides = 0, sides
        self._chance, self._lock, self._own = np.random.default_rng(seed), threading.Lock(), threading.local()
        self._critics = {course.name: Critic(self._chance) for course in self.courses}
        self._networks: dict[Head, Network] = {}

    def _players(self, noise: float) -> list[Player]:
        players = [Player(self.networks, noise * (side in self._sides)) for side in (Side.HEROES, Side.OVERLORD)]
        lot, side = self._chance.random(), self._chance.integers(2)
        if len(self._sides) == len(players) and lot < _AGAINST_ELDERS:
            players[side] = Player(self._elders[self._chance.integers(len(self._elders))], 0.0)
        elif len(self._sides) == len(players) and lot < _AGAINST_ELDERS + _AGAINST_CRANKS:
            players[side] = Player(self._crank(), 0.0)
        return players

    def _crank(self) -> Networks:
        """The present networks, with each multiplier far off for a whole episode."""
        crank = Networks()
        for head, layers in self._layers.items():
            biases = self._chance.normal(layers.output_bias, _CRANKINESS)
            set_layers(crank, head, layers._replace(output_bias=biases))
        return crank

    def _episode(self, course: Course, noise: float) -> Trials:
        if not hasattr(self._own, "classroom"):
            self._own.classroom = Classroom()
        match, seed = course.draw(self._chance), int(self._chance.integers(2**62))
        trials, wins = self._own.classroom.teach(match, self._players(noise), self._critics[course.name], seed)
        course.note(match, float(np.mean(wins)))
        self.games += len(wins)
        return trials

    def _episodes(self, courses: list[Course], noise: float) -> Trials:
        each = [self._episode(course, noise) for course in courses]
        return Trials(*(np.concatenate([getattr(one, field.name) for one in each]) for field in fields(Trials)))

    def _teach_critic(self, course: Course, noise: float) -> None:
        for _ in range(_FEWEST_EPISODES + round(_CRITIC_EPISODES * course.share)):
            self._episode(course, noise)

    def prepare(self, noise: float, jobs: int) -> None:
        """Teach the critics, and set the networks to the networks as they are."""
        sample = self._episodes(self.courses * (1 + 16 // len(self.courses)), noise)
        Parallel(jobs, prefer="threads")(delayed(self._teach_critic)(course, noise) for course in self.courses)
        for head in map(Head, np.unique(sample.heads)):
            leans = MULTIPLIERS_OF[head]
            network = Network(sample.features[sample.heads == head], NODES, len(leans), self._chance, _FLOOR)
            if self._layers[head].from_features.any():
                network.start_from(self._layers[head])
            self._networks[head] = network

    def step(self, noise: float, rate: float) -> None:
        """Move each output the way in which its noise went with a better result."""
        shares = np.array([course.share for course in self.courses])
        picks = self._chance.choice(len(shares), _MATCHES, p=shares / shares.sum())
        trials = self._episodes([self.courses[index] for index in picks], noise)
        for head, network in self._networks.items():
            rows, count = np.flatnonzero(trials.heads == head), len(MULTIPLIERS_OF[head])
            features, outputs, drawn = trials.features[rows], trials.outputs[rows, :count], trials.noise[rows, :count]
            if MULTIPLIERS_OF[head] == (Multiplier.YES,):
                drawn = _noise_given_the_answer(outputs, drawn, trials.thresholds[rows], noise)
            slopes = trials.advantages[rows, None] * drawn * (-1 if head in _OVERLORDS else 1)
            slopes -= _RESTRAINT * outputs + _OUT_OF_BOUNDS * (outputs - outputs.clip(-BOUND, BOUND))
            with self._lock:
                network.climb(features, network.forward(features)[0], slopes / len(trials.heads) * _MATCHES, rate)
                self._layers[head] = network.layers
                set_layers(self.networks, head, self._layers[head])

    def save(self) -> None:
        text = write_layers(self._layers)
        self.path.write_text(text, "utf-8")
        self._elders.append(read_networks(text))
        rates = (f"{course.name} {course.rates[course.matches[0]]:.0%}" for course in self.courses if course.share >= 1)
        print(f"{self.games:,} games. The heroes win:", ", ".join(rates), flush=True)
