"""What the chances say of the games together: when they are decided, how often they turn, what the set-up is worth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.batches.chronicles import Chronicle
from sim.engine.state.codes import Side
from sim.study.statistics import wilson
from sim.study.story.calibration import Floats
from sim.study.variants import Score

SURE = 0.9  # a game is decided once its winner's chance stays this high
AHEAD = 0.6  # a side leads from this chance on, until the other does

_LUCKIEST = 0.2  # of the games


@dataclass(frozen=True)
class Outlook:
    """The heroes' chance as a round ends, in one winner's games. A finished game stays at 0 or 1."""

    winner: int
    round: int
    mean: float
    p25: float
    p75: float


@dataclass(frozen=True)
class Luck:
    """The games whose set-up the critic liked best for the heroes, and those it liked least."""

    best: Score
    worst: Score

    @property
    def is_clear(self) -> bool:
        return wilson(self.best.wins, self.best.games)[0] > wilson(self.worst.wins, self.worst.games)[1]


@dataclass(frozen=True)
class Suspense:
    outlooks: list[Outlook]
    decided: list[int]  # games, by round; round 0 is before the first turn
    lead_changes: list[int]  # games, by their number of changes
    luck: Luck | None  # None if the critic sees the same set-up in all the games


def suspense(games: Sequence[Chronicle], forecasts: Sequence[Floats]) -> Suspense:
    """Each game's chances at the start of its turns."""
    last = max(int(game.readings["round"].max()) for game in games)
    by_round, decided, changes = np.empty((len(games), last + 1)), Counter[int](), Counter[int]()
    for row, game, chances in zip(by_round, games, forecasts, strict=True):
        won = game.winner == Side.HEROES
        curve, after = np.append(chances, won), np.append(0, game.readings["round"][:-1])  # the round that led there
        row[:] = curve[0]
        for chance, played in zip(curve[1:], after[1:], strict=True):
            row[max(1, played) :] = chance
        doubts = np.flatnonzero((curve if won else 1 - curve) < SURE)
        decided[max(1, int(after[doubts[-1] + 1])) if len(doubts) else 0] += 1
        leads = curve[(curve >= AHEAD) | (curve <= 1 - AHEAD)] > 0.5
        changes[int((leads[1:] != leads[:-1]).sum())] += 1
    winners = np.array([game.winner for game in games])
    outlooks = [
        Outlook(side, played, float(column.mean()), *np.quantile(column, (0.25, 0.75)).tolist())
        for side in (Side.HEROES.value, Side.OVERLORD.value)
        if (winners == side).any()
        for played, column in enumerate(by_round[winners == side].T)
    ]
    return Suspense(outlooks, _listed(decided), _listed(changes), _luck(by_round[:, 0], winners == Side.HEROES))


def _listed(counts: Counter[int]) -> list[int]:
    return [counts[at] for at in range(max(counts) + 1)]


def _luck(first: Floats, won: NDArray[np.bool_]) -> Luck | None:
    """The critic only sorts the games, before they are played. What the set-up is worth is then counted."""
    if first.min() == first.max():
        return None
    low, high = np.quantile(first, (_LUCKIEST, 1 - _LUCKIEST), method="nearest")
    best, worst = first >= high, first <= low
    if low == high:  # one set-up is far the commonest
        best = first > high if (first > high).any() else best
        worst = worst & ~best
    return Luck(*(Score(int(games.sum()), int(won[games].sum()), 0) for games in (best, worst)))
