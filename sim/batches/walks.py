"""Where a model can walk to, and at what cost. The engine plays each step on a copy, so no rule is told twice."""

from __future__ import annotations

import heapq
from dataclasses import dataclass
from itertools import count

from sim.batches.playthrough import Occurrence, take_events
from sim.engine.machine import apply, is_legal
from sim.engine.rules.movement import ways_out
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Place, Space
from sim.engine.state.events import Happening, Journal
from sim.engine.state.game import Game, Purpose
from sim.jit.bits import NONE
from sim.jit.records import copy_into, sparse

_SURPRISES = (Happening.DIE, Happening.DAMAGE, Happening.CHOOSES, Happening.TURNED_UP, Happening.TURN)


@dataclass(frozen=True, order=True)
class Walk:
    """The lesser of two walks is the better."""

    falls: int = 0
    gems: int = 0
    points: int = 0
    moves: tuple[int, ...] = ()


def walks(game: Game, model: int) -> dict[int, list[Walk]]:
    """By area: the best walk there, and then the single step there if that is another. Give it no real secrets."""
    journal, order, origin = sparse(Journal), count(), game.pieces[model].area
    frontier, found, seen = [(Walk(), next(order), origin, game)], dict[int, list[Walk]](), set[int]()
    while frontier:
        walk, _order, area, there = heapq.heappop(frontier)
        is_best = area not in seen
        seen.add(area)
        if len(walk.moves) == 1 or (is_best and walk.moves and there.passing == NONE):
            found.setdefault(area, []).append(walk)
        goes_on = is_best and there.turn == game.turn and there.pieces[model].area == area
        for to in ways_out(there, area) if goes_on else ():
            move = action(Act.MOVE, model, to)
            if to not in seen and is_legal(there, move):
                copy = Game()
                copy_into(copy, there)
                copy.journal, copy.recording = journal, True
                apply(copy, move)
                heapq.heappush(frontier, (_longer(walk, move, take_events(journal)), next(order), to, copy))
    return found


def _longer(walk: Walk, move: int, events: list[Occurrence]) -> Walk:
    """With its last point spent, the engine goes on to the next turn unasked. That is no part of the walk."""
    own = events[: next((at for at, each in enumerate(events) if each.kind == Happening.TURN), None)]
    falls = any(each.kind == Happening.ROLLS and each.item == Purpose.HARM for each in own)
    gems = sum(each.amount for each in own if each.kind == Happening.SPENDS and each.item in (Space.MOVE, Space.ALLY))
    points = next(each.amount for each in own if each.kind == Happening.MOVES)
    return Walk(walk.falls + falls, walk.gems + gems, walk.points + points, (*walk.moves, move))


def is_eventful(events: list[Occurrence]) -> bool:
    """Whether a step met something that a walker would stop to think about. A door that is pushed open is not."""
    return any(
        each.kind in _SURPRISES or (each.kind == Happening.PLACED and each.item != Place.DEAD) for each in events
    )
