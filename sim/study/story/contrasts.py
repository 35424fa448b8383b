"""The same games with one thing changed: a side played by `seasoned`, or a hero who idles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.batches.chronicles import Chronicle, chronicles
from sim.batches.match import Match
from sim.engine.state.codes import Side
from sim.study.statistics import Interval, paired, z_score
from sim.study.story.deeds import ANY, Deed, Tale, Verb
from sim.study.story.interest import NOTABLE, Interest
from sim.study.story.ledger import Ledger
from sim.study.story.lines import without_repeats

SLIGHT = 0.1  # the share of the heroes' wins that a hero who hardly matters may cost by idling
FEWEST_WINS = 30

_LEAST_SHIFT = 0.2
_MOST_HABITS = 3
_LOOKS = (200, 1000)  # games: most heroes are seen to matter in the first few


@dataclass(frozen=True)
class Habit:
    """A deed that trained players do much more often than `seasoned`, or much less, against the same opponent."""

    deed: Deed
    games: int
    trained: int
    seasoned: int


@dataclass(frozen=True)
class Idler:
    """The same games, with and without a hero who is Cautious in every turn."""

    hero: int
    games: int
    wins: int
    idle_wins: int
    loss: Interval  # in the win rate; those of all the heroes hold together

    @property
    def hardly_matters(self) -> bool:
        """The cost is slight as counted, and cannot well be more than twice that."""
        is_slight = self.wins - self.idle_wins <= SLIGHT * self.wins
        return self.wins >= FEWEST_WINS and is_slight and self.loss[1] < 2 * SLIGHT * self.wins / self.games

    @property
    def matters(self) -> bool:
        return self.loss[0] > 0 and self.wins - self.idle_wins > SLIGHT * self.wins


def habits(trained: Sequence[Tale], seasoned: Sequence[Tale], interest: Interest, side: int) -> list[Habit]:
    """The shifts must be clear by McNemar's test, allowing for all the deeds that were looked at."""
    games, ledger, ranked = len(seasoned), Ledger([*trained[: len(seasoned)], *seasoned]), []
    ours = [deed for deed in ledger.deeds if deed.side == side and deed.verb != Verb.ENDS]
    for deed in ours:
        after, before = np.split(ledger.games_with(deed), 2)
        gained, lost = int((after & ~before).sum()), int((before & ~after).sum())
        shift = (gained - lost) / games
        if abs(shift) >= _LEAST_SHIFT and (gained - lost) ** 2 > z_score(len(ours)) ** 2 * (gained + lost):
            detail = 1 + 0.1 * (deed.who != ANY) + 0.1 * (deed.detail != ANY)
            rank = min(NOTABLE, interest.of(deed)) * abs(shift) * detail * (1 if shift > 0 else 0.7)
            ranked.append((rank, Habit(deed, games, int(after.sum()), int(before.sum()))))
    best: dict[Verb, Habit] = {}
    for _rank, habit in sorted(ranked, key=lambda each: -each[0]):
        best.setdefault(habit.deed.verb, habit)
    told = without_repeats([habit.deed for habit in best.values()])
    return [habit for habit in best.values() if habit.deed in told][:_MOST_HABITS]


def idlers(match: Match, seed: int, played: Sequence[Chronicle], jobs: int) -> list[Idler]:
    """None for a lone hero, or for heroes with too few wins to lose."""
    heroes, won = list(match.scenario.record.heroes), _won(played)
    if len(heroes) < 2 or won.sum() < FEWEST_WINS:
        return []
    found = []
    for hero in heroes:
        idle: list[Chronicle] = []
        for games in (min(look, len(played)) for look in _LOOKS):
            idle += chronicles(match, seed, range(len(idle), games), jobs, idler=hero)
            _cost, loss = paired(won[:games], _won(idle), len(heroes) * len(_LOOKS))
            idler = Idler(hero, games, int(won[:games].sum()), int(_won(idle).sum()), loss)
            if idler.matters or idler.hardly_matters:
                break
        found.append(idler)
    return found


def _won(games: Sequence[Chronicle]) -> NDArray[np.bool_]:
    return np.array([game.winner == Side.HEROES for game in games], bool)
