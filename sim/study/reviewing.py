"""Going over a game: the chance of winning after each decision, what the dice did to it, and the costly decisions."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from sim.ai.search.luck import action_in
from sim.batches.imagining import is_between_actions
from sim.batches.playthrough import Occurrence
from sim.batches.sitting import Sitting
from sim.engine.state.codes import Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Game
from sim.jit.records import copy_into
from sim.study.coaching import Coach, compared

_SCREENING, _CONFIRMING = 16, 300  # rollouts of each move: at every decision, and at the suspects
_SUSPECTS, _MOST_LAPSES = 10, 5
_LEAST_LOSS = 0.02
_CHANCE = (Happening.DIE, Happening.REROLLS, Happening.SEARCHES, Happening.OPENS, Happening.TURNED_UP)


@dataclass(frozen=True)
class Lapse:
    """A decision, counted from 0, and how much of the decider's chance of winning another would have saved."""

    decision: int
    better: int
    loss: float
    margin: float


@dataclass(frozen=True)
class ReviewFindings:
    chances: list[float]  # the heroes', by the critic: at the start, and after each decision
    luck: dict[int, float]  # what chance gave the heroes, by the decision that began each action
    lapses: list[Lapse]  # the costliest first


def review(coach: Coach, sitting: Sitting, side: int, judged: Collection[int]) -> ReviewFindings:
    """With what `side` knew at the time. `judged` are the decisions that may be found wanting.

    Luck is the critic's figure after a roll, less its mean over the rolls that might have been. So it is nil on
    average, however poor the critic.
    """
    again, moves = sitting.cut(0), list(map(action_in, sitting.decisions))
    game, chances, luck, began = again.game, [coach.glance(again.game, side)], dict[int, float](), 0
    suspects, pauses = list[tuple[float, int, int, Game]](), list[int]()
    for at, move in enumerate(sitting.decisions):
        copy_into(before := Game(), game)
        began = at if is_between_actions(game) else began
        moment = again.apply(move)
        chances.append(coach.glance(game, side))
        if is_lucky := bool(moment and any(map(_is_chance, moment.events))):
            luck[began] = luck.get(began, 0.0) + chances[-1] - coach.glance(before, side, moves[at])
        if is_lucky or (game.turn, game.decider) != (before.turn, before.decider):
            pauses.append(at)
        if at in judged and (others := coach.candidates(before)):
            means = {each: coach.values(before, [each], _SCREENING, stream=2).mean() for each in {moves[at], *others}}
            better = max(means, key=means.__getitem__)
            suspects += [(means[better] - means[moves[at]], at, better, before)] * bool(better != moves[at])
    lapses = []
    for _loss, at, better, there in sorted(suspects, reverse=True)[:_SUSPECTS]:
        end = next((each for each in pauses if each >= at), len(moves))
        lapses.append(_confirmed(coach, there, at, moves[at : end + 1], better))
    clear = [each for each in lapses if each.loss > max(_LEAST_LOSS, each.margin)]
    return ReviewFindings(chances, luck, costliest(clear, pauses))


def costliest(lapses: Sequence[Lapse], pauses: Sequence[int]) -> list[Lapse]:
    """One between two pauses: the steps of a bad plan are one mistake."""
    worst = dict[int, Lapse]()
    for lapse in sorted(lapses, key=lambda each: -each.loss):
        worst.setdefault(bisect_left(pauses, lapse.decision), lapse)
    return list(worst.values())[:_MOST_LAPSES]


def _confirmed(coach: Coach, game: Game, at: int, line: Sequence[int], better: int) -> Lapse:
    """On fresh dice: those that raised the suspicion would flatter it.

    `line` is what was played, up to the next roll or the other side's turn. If that serves the move better than the
    trained players' own sequel does, the move is credited with it: their blunders are not the person's.
    """
    sequels = dict.fromkeys([(line[0],), tuple(line)])
    got = max((coach.values(game, each, _CONFIRMING, stream=3) for each in sequels), key=np.mean)
    worth = compared(better, coach.values(game, [better], _CONFIRMING, stream=3), got, _SUSPECTS)
    return Lapse(at, better, worth.loss, worth.margin)


def _is_chance(event: Occurrence) -> bool:
    return event.kind in _CHANCE or (event.kind == Happening.CHOOSES and event.actor == Side.NEITHER)
