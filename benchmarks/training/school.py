"""Improving the instincts of one genre by policy gradient."""

import threading
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from scipy.special import log_ndtr

from benchmarks.training.critic import Critic
from benchmarks.training.curriculum import Course
from benchmarks.training.lessons import Classroom, Player, Trials
from benchmarks.training.network import Floats, Network
from sim.engine.codes import Side
from sim.tactics.leanings import BOUND, LEANINGS_OF, Lean, Moment
from sim.tactics.networks import NODES, Instincts, instil, read_instincts, read_layers, write_layers

_MATCHES = 6  # for each step
_CRITIC_LESSONS = 80  # for each share of a course, before the first step
_FEWEST_LESSONS = 12
_RESTRAINT = 0.0002  # draws every output toward 0, so that the rules of thumb decide what has not been learnt
_OUT_OF_BOUNDS = 0.01  # and harder, past where it has any effect
_AGAINST_CRANKS = 0.3  # of the lessons: against odd play, which self-play never shows and `expert` will try
_CRANKINESS = 1.5
_AGAINST_ELDERS = 0.1  # and against earlier instincts, or a side would forget how to beat them
_FLOOR = 0.15  # see `Network`
_OVERLORDS = (Moment.TILE, Moment.PREY, Moment.OVERLORD_GUARD, Moment.OVERLORD_REROLL)


def _noise_given_the_answer(outputs: Floats, noise: Floats, thresholds: Floats, spread: float) -> Floats:
    """Of a yes or a no, only the answer matters. The mean noise that gives it varies less than the noise drawn."""
    gap = (outputs - thresholds[:, None]) / spread
    sign = np.where(gap + noise > 0, 1, -1)
    return (sign * np.exp(-gap * gap / 2 - log_ndtr(sign * gap)) / np.sqrt(2 * np.pi)).astype(np.float32)


class School:
    def __init__(self, path: Path, courses: list[Course], sides: Sequence[Side], afresh: bool, seed: int) -> None:
        text = "{}" if afresh else path.read_text("utf-8")
        self.instincts, self._layers = read_instincts(text), read_layers(text)
        self._elders = [read_instincts(text)]
        self.path, self.courses = path, courses
        self.games, self._sides = 0, sides
        self._chance, self._lock, self._own = np.random.default_rng(seed), threading.Lock(), threading.local()
        self._critics = {course.name: Critic(self._chance) for course in self.courses}
        self._networks: dict[Moment, Network] = {}

    def _players(self, noise: float) -> list[Player]:
        players = [Player(self.instincts, noise * (side in self._sides)) for side in (Side.HEROES, Side.OVERLORD)]
        lot, side = self._chance.random(), self._chance.integers(2)
        if len(self._sides) == len(players) and lot < _AGAINST_ELDERS:
            players[side] = Player(self._elders[self._chance.integers(len(self._elders))], 0.0)
        elif len(self._sides) == len(players) and lot < _AGAINST_ELDERS + _AGAINST_CRANKS:
            players[side] = Player(self._crank(), 0.0)
        return players

    def _crank(self) -> Instincts:
        """The present instincts, with each leaning far off for a whole lesson."""
        crank = Instincts()
        for moment, layers in self._layers.items():
            biases = self._chance.normal(layers.output_bias, _CRANKINESS)
            instil(crank, moment, layers._replace(output_bias=biases))
        return crank

    def _lesson(self, course: Course, noise: float) -> Trials:
        if not hasattr(self._own, "classroom"):
            self._own.classroom = Classroom()
        match, seed = course.draw(self._chance), int(self._chance.integers(2**62))
        trials, wins = self._own.classroom.teach(match, self._players(noise), self._critics[course.name], seed)
        course.note(match, float(np.mean(wins)))
        self.games += len(wins)
        return trials

    def _lessons(self, courses: list[Course], noise: float) -> Trials:
        each = [self._lesson(course, noise) for course in courses]
        return Trials(*(np.concatenate([getattr(one, field.name) for one in each]) for field in fields(Trials)))

    def _teach_critic(self, course: Course, noise: float) -> None:
        for _ in range(_FEWEST_LESSONS + round(_CRITIC_LESSONS * course.share)):
            self._lesson(course, noise)

    def prepare(self, noise: float, jobs: int) -> None:
        """Teach the critics, and set the networks to the instincts as they are."""
        sample = self._lessons(self.courses * (1 + 16 // len(self.courses)), noise)
        Parallel(jobs, prefer="threads")(delayed(self._teach_critic)(course, noise) for course in self.courses)
        for moment in map(Moment, np.unique(sample.moments)):
            leans = LEANINGS_OF[moment]
            network = Network(sample.cues[sample.moments == moment], NODES, len(leans), self._chance, _FLOOR)
            if self._layers[moment].from_cues.any():
                network.start_from(self._layers[moment])
            self._networks[moment] = network

    def step(self, noise: float, rate: float) -> None:
        """Move each output the way in which its noise went with a better result."""
        shares = np.array([course.share for course in self.courses])
        picks = self._chance.choice(len(shares), _MATCHES, p=shares / shares.sum())
        trials = self._lessons([self.courses[index] for index in picks], noise)
        for moment, network in self._networks.items():
            rows, count = np.flatnonzero(trials.moments == moment), len(LEANINGS_OF[moment])
            cues, outputs, drawn = trials.cues[rows], trials.outputs[rows, :count], trials.noise[rows, :count]
            if LEANINGS_OF[moment] == (Lean.YES,):
                drawn = _noise_given_the_answer(outputs, drawn, trials.thresholds[rows], noise)
            slopes = trials.advantages[rows, None] * drawn * (-1 if moment in _OVERLORDS else 1)
            slopes -= _RESTRAINT * outputs + _OUT_OF_BOUNDS * (outputs - outputs.clip(-BOUND, BOUND))
            with self._lock:
                network.climb(cues, network.forward(cues)[0], slopes / len(trials.moments) * _MATCHES, rate)
                self._layers[moment] = network.layers
                instil(self.instincts, moment, self._layers[moment])

    def save(self) -> None:
        text = write_layers(self._layers)
        self.path.write_text(text, "utf-8")
        self._elders.append(read_instincts(text))
        rates = (f"{course.name} {course.rates[course.matches[0]]:.0%}" for course in self.courses if course.share >= 1)
        print(f"{self.games:,} games. The heroes win:", ", ".join(rates), flush=True)
