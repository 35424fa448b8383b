"""Can a side win at all? The search of `go_explore`, against less and less opposition."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from sim.ai.search.go_explore import WON, Opposition, Search, find_plan
from sim.ai.search.novelty import named_pieces
from sim.batches.faults import policy_exception
from sim.batches.match import Match
from sim.batches.stalls import watched
from sim.engine.machine import new_game
from sim.engine.state.actions import Act, actor_of, kind_of, target_of
from sim.engine.state.codes import Side
from sim.jit.bits import NONE
from sim.jit.hashing import signed
from sim.jit.records import sparse

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # `map`, or its like on threads

_BUDGET = 1_000_000  # actions applied in one search: a second or two
_SET_UPS = 2  # tried against each opposition, since a set-up can be a matter of chance


@dataclass(frozen=True)
class Plan:
    """A game that a side wins, or else the furthest that it got. `retrace` plays it again."""

    opposition: Opposition
    index: int
    moves: list[int]
    merit: float

    @property
    def wins(self) -> bool:
        return self.merit == WON


def search_once(match: Match, side: Side, opposition: Opposition, seed: int, index: int) -> Plan:
    """The side's policy in the match advises the search, and the other's is the one that resists."""
    search = sparse(Search)
    search.game, search.ours, search.theirs = (
        new_game(match.scenario.record),
        match.mind(side),
        match.mind(Side(1 - side)),
    )
    search.opposition, search.seed, search.index = opposition, signed(seed), index
    goals = match.briefing.goals[side]
    search.novelty.side, search.novelty.named = side, named_pieces(match.scenario.record) | goals.quarry | goals.cargo
    find_plan.load()
    try:
        merit = watched(lambda: find_plan(search, _BUDGET), match, search.game, seed, lambda: index)
    except Exception as error:  # only a policy raises any
        mind = search.ours if search.game.decider == side else search.theirs
        raise policy_exception(match, search.game, mind, error, seed, index) from None
    return Plan(opposition, index, [search.played.moves[step] for step in range(search.played.count)], merit)


def plans(match: Match, side: Side, seed: int, parallel: Map = map) -> Iterator[Plan]:
    """Each try, down to the stiffest opposition that allows a win."""
    for opposition in Opposition:
        won = False
        for plan in parallel(partial(search_once, match, side, opposition, seed), range(_SET_UPS)):
            won |= plan.wins
            yield plan
        if won:
            return


def best_plans(match: Match, side: Side, seed: int, parallel: Map) -> list[Plan]:
    """The wins, or else the try that came nearest."""
    tries = list(plans(match, side, seed, parallel))
    return [plan for plan in tries if plan.wins] or [max(tries, key=lambda plan: plan.merit)]


def ends_of_walks(plan: Plan) -> list[int]:
    """For each step, the area where its model stops. NONE for any other action."""
    ends: list[int] = []
    for walker, run in groupby(plan.moves, lambda move: actor_of(move) if kind_of(move) == Act.MOVE else NONE):
        moves = list(run)
        ends += [NONE if walker == NONE else target_of(moves[-1])] * len(moves)
    return ends
