"""Going over a game: the chance of winning after each decision, what the dice did to it, and the costly decisions."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from sim.ai.search.luck import action_in
from sim.batches.playthrough import Occurrence
from sim.batches.sitting import Sitting
from sim.engine.state.codes import Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Game
from sim.jit.records import copy_into
from sim.study.coaching import Coach, compared

_SCREENING, _CONFIRMING = 16, 300  # rollouts of each move: at every decision, and at the suspects
_SUSPECTS = 12
_LEAST_LOSS = 0.02
_ROLLS = 48  # over which the critic's expectation is taken
_CHANCE = (Happening.DIE, Happening.REROLLS, Happening.SEARCHES, Happening.OPENS, Happening.TURNED_UP)
_FRESH_STARTS = (Decision.HERO_ACTION, Decision.UNIT_ACTION, Decision.TILE, Decision.STANCE)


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
    again = sitting.cut(0)
    game, chances, luck, began = again.game, [coach.glance(again.game, side)], dict[int, float](), 0
    suspects: list[tuple[float, int, int, Game]] = []
    for at, move in enumerate(sitting.decisions):
        before, played = Game(), action_in(move)
        copy_into(before, game)
        began = at if game.decision in _FRESH_STARTS else began
        moment = again.apply(move)
        chances.append(coach.glance(game, side))
        if moment and any(map(_is_chance, moment.events)):
            luck[began] = luck.get(began, 0.0) + chances[-1] - coach.glance(before, side, played, _ROLLS)
        if at in judged and (moves := coach.candidates(before)):
            ranked = coach.rank(before, list(dict.fromkeys([played, *moves])), _SCREENING)
            loss = next(each.loss for each in ranked if each.move == played)
            suspects += [(loss, at, ranked[0].move, before)] * (loss > 0)
    suspects = sorted(suspects, reverse=True)[:_SUSPECTS]
    lapses = [_confirmed(coach, there, at, sitting.decisions[at], better) for _loss, at, better, there in suspects]
    clear = [each for each in lapses if each.loss > max(_LEAST_LOSS, each.margin)]
    return ReviewFindings(chances, luck, sorted(clear, key=lambda each: -each.loss))


def _confirmed(coach: Coach, game: Game, at: int, played: int, better: int) -> Lapse:
    """On fresh dice: those that raised the suspicion would flatter it."""
    hoped, got = (coach.values(game, move, _CONFIRMING, stream=3) for move in (better, action_in(played)))
    worth = compared(better, hoped, got, _SUSPECTS)
    return Lapse(at, better, worth.loss, worth.margin)


def _is_chance(event: Occurrence) -> bool:
    return event.kind in _CHANCE or (event.kind == Happening.CHOOSES and event.actor == Side.NEITHER)
