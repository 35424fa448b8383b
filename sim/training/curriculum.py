"""What changes as training goes on: rates, regularisers, opponents, and the help given to a side that is losing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields

from sim.ai.players import CRITIC
from sim.engine.state.codes import Side
from sim.jit.records import clear, layout
from sim.training.settings import MAX_RIVALS, Lesson, Settings
from sim.training.shard import LEARNERS, Tally

_RECALL = 400  # games that the running win rate is over
_HANDICAP_PACE = 0.01  # gems, for each game and for each unit by which the rate is too low
_AS_SET = layout(Lesson).keys() - {"imitating", "guided", "consolation"}


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


class Curriculum:
    def __init__(self, settings: Settings, sides: Sequence[Side]) -> None:
        self.settings, self.sides = settings, sides
        self.handicap = 0.0  # in the heroes' favour
        self.hero_rate = 0.5  # in recent games of training, with their handicaps

    def rate(self, network: int, progress: float) -> float:
        settings = self.settings
        if progress < settings.imitating:
            return settings.imitation_rate
        return _between(settings.critic_rate if network == CRITIC else settings.actor_rate, progress)

    def set_lesson(self, lesson: Lesson, progress: float, pasts: int) -> None:
        settings, helping = self.settings, self._help_left(progress)
        for field in fields(settings):
            if field.name in _AS_SET:
                value = getattr(settings, field.name)
                setattr(lesson, field.name, _between(value, progress) if isinstance(value, tuple) else value)
        lesson.imitating, lesson.handicap = progress < settings.imitating, self.handicap
        lesson.whims = settings.whims if len(self.sides) > 1 else 0.0  # against a fixed policy, they only waste games
        lesson.resign = 0.0 if lesson.imitating else settings.resign
        for side in self.sides:
            need = max(0.0, 1 - (self.hero_rate if side == Side.HEROES else 1 - self.hero_rate) / settings.hopeless)
            lesson.consolation[side] = need * settings.consolation
            lesson.guided[side] = min(1.0, 3 * helping) * (settings.guided + need * settings.guided_if_hopeless)
            lesson.recited[side] = need * helping
        self._seat_rivals(lesson, progress, pasts)

    def review(self, tallies: Sequence[Tally], progress: float) -> None:
        """Move the handicap so that the weaker side wins often enough to learn from."""
        settings, games = self.settings, sum(tally.games for tally in tallies)
        if games:
            rate = sum(tally.hero_wins for tally in tallies) / games
            self.hero_rate += (rate - self.hero_rate) * games / (games + _RECALL)
            withdrawn = 1 - self._help_left(progress)
            even, most = _between(settings.even, withdrawn**2), _between(settings.most_handicap, withdrawn)
            raised = self.handicap + _HANDICAP_PACE * games * (even - rate)
            lowered = self.handicap + _HANDICAP_PACE * games * (1 - even - rate)
            self.handicap = max(-most, min(most, max(raised, min(0.0, lowered))))
        for tally in tallies:
            clear(tally)

    def _help_left(self, progress: float) -> float:
        return max(0.0, 1 - progress / self.settings.help_ends)

    def _seat_rivals(self, lesson: Lesson, progress: float, pasts: int) -> None:
        if len(self.sides) == 1:
            other = 1 - self.sides[0]
            lesson.rivals[other][0], lesson.main_seating = 1.0, 1 + other * MAX_RIVALS
            return
        lesson.main_seating = LEARNERS
        for side in self.sides:
            lesson.rivals[side][0] = 0.0 if lesson.imitating else _between(self.settings.against_seasoned, progress) / 2
            for past in range(pasts):
                lesson.rivals[side][1 + past] = self.settings.against_past / 2 / pasts
