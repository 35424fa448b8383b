"""Where a model can walk to this turn."""

from typing import Annotated

from sim.ai.analysis.routes import RouteTable, peril, step, step_cost
from sim.ai.mind import LONGEST_PATH, Intent, Mind
from sim.engine.queries.board import has_room, is_blocked, move_hindering, step_hindering
from sim.engine.queries.stats import enemies_of, has, is_banned
from sim.engine.state.codes import Ban, Skill
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_AREAS
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Record


class Walks(Record):
    """The areas that a model can walk to, with the points and the way."""

    reached: Bits
    points: Annotated[Array[int], MAX_AREAS]
    risk: Annotated[Array[int], MAX_AREAS]
    previous: Annotated[Array[int], MAX_AREAS]


@kernel
def is_stuck(game: Game, hero: int) -> bool:
    state = game.pieces[hero]
    coiled = state.constrictor != NONE and not has(game, hero, Skill.EVASIVE)
    return coiled or state.webbed or is_banned(game, hero, Ban.MOVE)


@kernel
def explore(game: Game, mind: Mind, routes: RouteTable, hero: int, budget: int, walks: Walks) -> None:
    here = game.pieces[hero].area
    walks.reached, walks.points[here], walks.risk[here] = only(here), 0, 0
    frontier = EMPTY if is_stuck(game, hero) else only(here)
    while frontier:
        area = first(frontier)
        frontier -= only(area)
        spent, hindered = walks.points[area], 0
        if spent < budget and game.areas[area].pieces & enemies_of(game, hero):
            spent += NO_WAY * is_blocked(game, hero, area)
            hindered = move_hindering(game, hero, area)
        for to in routes.ways[area] if spent < budget else EMPTY:
            points = spent + step_cost(game, routes, area, to)
            points += step_hindering(game, hero, area, to) if hindered else 0
            if points > budget or (to in walks.reached and walks.points[to] + walks.risk[to] <= points):
                continue
            risk = walks.risk[area] + routes.tolls[to] + (peril(game, hero, area, to) if mind.briefing.rough else 0)
            better = to not in walks.reached or points + risk < walks.points[to] + walks.risk[to]
            if better and has_room(game, hero, to):
                walks.points[to], walks.risk[to], walks.previous[to] = points, risk, area
                walks.reached |= only(to)
                frontier |= only(to)


@kernel
def lay_path(game: Game, hero: int, area: int, walks: Walks, intent: Intent) -> None:
    """Put the steps to an area that is reached before those that he means to take."""
    while area != game.pieces[hero].area:
        if intent.steps == LONGEST_PATH:  # keep the start of the way, and plan again at its end
            intent.steps = 0
        intent.path[intent.steps] = step(game, hero, walks.previous[area], area)
        intent.steps += 1
        area = walks.previous[area]
