"""What changes as training goes on: rates, regularisers, opponents, and the help given to a side that is losing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

import numpy as np
from numpy.typing import NDArray

from sim.ai.players import CRITIC
from sim.engine.state.codes import Side
from sim.jit.records import clear, layout
from sim.training.settings import MAX_RIVALS, PAIRINGS, Lesson, Settings
from sim.training.shard import LEARNERS, Tally

_RECALL = 400  # games that a running win rate is over
_HANDICAP_PACE = 0.01  # gems, for each game and for each unit by which the rate is too low
_STIFFNESS = 4  # the power of the policy's excess of entropy, by which exploration is cut
_ANY_RIVAL = 0.15  # of the most games against `seasoned`, for a side that always beats it
_DESPAIR = 8  # a side resigns only at odds this many times worse than its usual ones
_NAMESAKES = layout(Lesson).keys() & {each.name for each in fields(Settings)}
_AS_SET = _NAMESAKES - {"imitating", "guided", "consolation", "resign"}


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


@dataclass
class Standing:
    """How the training is going."""

    handicaps: NDArray[np.float64] = field(default_factory=lambda: np.zeros(PAIRINGS))  # in the heroes' favour
    hero_rates: NDArray[np.float64] = field(default_factory=lambda: np.full(PAIRINGS, 0.5))  # lately, with those
    entropies: NDArray[np.float64] = field(default_factory=lambda: np.zeros(2))  # of a side's decision, lately


class Curriculum:
    def __init__(self, settings: Settings, sides: Sequence[Side], steps: int | None) -> None:
        """`steps` are those of the whole course, or None for players who go on from earlier ones."""
        self.settings, self.sides, self.standing, self._steps = settings, sides, Standing(), steps
        self._main = Side.NEITHER if len(sides) > 1 else 1 - sides[0]  # the pairing of most games

    def rate(self, network: int, progress: float) -> float:
        """The fewer the steps, the longer an actor's. Its first are short, while the critic knows little."""
        settings = self.settings
        if progress < settings.imitating:
            return settings.imitation_rate
        if network == CRITIC:
            return _between(settings.critic_rate, progress)
        if self._steps is None:
            return _between(settings.actor_rate, progress)
        hurry = min(settings.most_hurry, max(1.0, settings.steps / self._steps) ** 0.5)
        warmth = min(1.0, (progress - settings.imitating) * self._steps / settings.warm_up)
        return float(_between(settings.actor_rate, progress) * hurry * warmth)

    def set_lesson(self, lesson: Lesson, progress: float, pasts: int) -> None:
        settings, helping = self.settings, self._help_left(progress)
        for name in _AS_SET:
            value = getattr(settings, name)
            setattr(lesson, name, _between(value, progress) if isinstance(value, tuple) else value)
        lesson.imitating = progress < settings.imitating
        if len(self.sides) == 1:  # they make a player robust, which a best response need not be
            lesson.anchor = lesson.exploratory = lesson.exploratory_if_pivotal = 0.0
        for pairing, handicap in enumerate(self.standing.handicaps):
            lesson.handicaps[pairing] = handicap
        for side in (Side.HEROES, Side.OVERLORD):
            lesson.resign[side] = 0.0 if lesson.imitating else min(settings.resign, self._win_rate(side) / _DESPAIR)
        for side in self.sides:
            need = max(0.0, 1 - self._win_rate(side) / settings.hopeless)
            lesson.consolation[side] = need * settings.consolation
            lesson.guided[side] = min(1.0, 3 * helping) * (settings.guided + need * settings.guided_if_hopeless)
            lesson.recited[side] = need * helping
            lesson.exploring[side] = self._exploring(side, progress)
        self._seat_rivals(lesson, progress, pasts)

    def review(self, tallies: Sequence[Tally], progress: float) -> None:
        """Move each pairing's handicap so that its weaker side wins often enough to learn from."""
        settings, standing, withdrawn = self.settings, self.standing, 1 - self._help_left(progress)
        games, wins, decisions, entropy = (
            np.sum([list(getattr(tally, name)) for tally in tallies], axis=0)
            for name in ("games", "hero_wins", "decisions", "entropy")
        )
        even, most = _between(settings.even, withdrawn**2), _between(settings.most_handicap, withdrawn)
        raised = standing.handicaps + _HANDICAP_PACE * (even * games - wins)
        lowered = standing.handicaps + _HANDICAP_PACE * ((1 - even) * games - wins)
        standing.handicaps = np.clip(np.maximum(raised, np.minimum(0.0, lowered)), -most, most)
        standing.hero_rates = standing.hero_rates + (wins - standing.hero_rates * games) / (games + _RECALL)
        standing.entropies = entropy / np.maximum(1, decisions)
        for tally in tallies:
            clear(tally)

    def _win_rate(self, side: Side) -> float:
        rate = float(self.standing.hero_rates[self._main])
        return rate if side == Side.HEROES else 1 - rate

    def _exploring(self, side: Side, progress: float) -> float:
        """Unchecked, exploration loses games, and lost games teach nothing that would hold it back."""
        helped = max(0.0, self.standing.handicaps[self._main] * (1 if side == Side.HEROES else -1))
        ceiling = _between(self.settings.ceiling, progress) / (1 + self.settings.thrift * helped)
        return float((ceiling / max(ceiling, self.standing.entropies[side])) ** _STIFFNESS)

    def _help_left(self, progress: float) -> float:
        return max(0.0, 1 - progress / self.settings.help_ends)

    def _seat_rivals(self, lesson: Lesson, progress: float, pasts: int) -> None:
        if len(self.sides) == 1:
            other = 1 - self.sides[0]
            lesson.rivals[other][0], lesson.main_seating = 1.0, 1 + other * MAX_RIVALS
            return
        lesson.main_seating = LEARNERS
        most = 0.0 if lesson.imitating else _between(self.settings.against_seasoned, progress)
        rates = self.standing.hero_rates[Side.HEROES], 1 - self.standing.hero_rates[Side.OVERLORD]  # `seasoned`'s own
        weights = [_ANY_RIVAL + (1 - _ANY_RIVAL) * rate**2 for rate in rates]
        for side in self.sides:
            lesson.rivals[side][0] = most * weights[side] / max(1.0, sum(weights))
            for past in range(pasts):
                lesson.rivals[side][1 + past] = self.settings.against_past / 2 / pasts
