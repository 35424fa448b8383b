"""What a goal of its side asks of a unit's model or an ally: where to go, what that is worth, and what to do there."""

from sim.ai.analysis.goals import Goal, Want
from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.action_sites import Sites, find_sites, goal_areas, useful_aim
from sim.ai.evaluation.goal_status import has_lapsed
from sim.ai.evaluation.piece_values import turns_left
from sim.ai.heuristic.overlord.porters import haul_areas
from sim.ai.mind import Mind, our_goals
from sim.engine.machine import is_legal
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.stats import on_board
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Tag
from sim.engine.state.game import Game
from sim.engine.state.script import Aim
from sim.jit.bits import EMPTY, NONE, Bits
from sim.jit.compile import kernel
from sim.jit.records import scratch

_POST = 1.8  # standing where a goal of the side wants a model
_SHARED = 0.23  # what is left of that where another already does
_HAUL = 5.0  # reaching a thing that the side wants, or the place where it wants it
_PRESSING = 12.0  # either, to a side that cannot win by waiting
_LONG_WAY = 0.15  # and how much more for each point still to go, or a far goal would never be set out for
_LATE = 3.0  # and in its last turn
_MOST_ACTIONS = 400  # in a turn: a free action that is always wanted must not be taken for ever


@kernel
def _sites(game: Game, model: int, goal: Goal) -> Bits:
    sites, areas = scratch(Sites), EMPTY
    for ability in goal.targets & game.pieces[model].abilities:
        find_sites(game, goal, model, ability, sites)
        areas |= sites.ready or sites.pending
    return areas


@kernel
def errand_areas(game: Game, mind: Mind, model: int, goal: Goal) -> Bits:
    if goal.want == Want.CARRY or goal.want == Want.TAKE:
        return haul_areas(game, mind, model, goal)
    if goal.needs and not goal.needs & game.pieces[model].things:
        return EMPTY
    if goal.want == Want.HOLD or goal.want == Want.REACH:
        return goal_areas(game, goal)
    if goal.want == Want.ACT:
        return _sites(game, model, goal)
    if goal.want == Want.WOUND and len(goal.who & game.sides[mind.side]) < len(game.sides[mind.side]):
        return areas_of_all(game, goal.targets & on_board(game))
    return game.tags[Tag.EXITS] if goal.want == Want.EXIT and model in goal.targets else EMPTY


@kernel
def presses(game: Game, mind: Mind, goal: Goal) -> bool:
    return not (goal.planned or goal.optional or game.scenario.time_out == mind.side)


@kernel
def errand_worth(game: Game, mind: Mind, goal: Goal, is_held: bool, points_short: int) -> float:
    """`is_held`: whether a friend is there already. `points_short`: how far it is beyond this activation's reach."""
    hauls = goal.want == Want.CARRY or goal.want == Want.TAKE
    one_will_do = (goal.want == Want.HOLD or goal.want == Want.REACH) and not goal.together
    if is_held and one_will_do:
        return _POST * _SHARED
    if not presses(game, mind, goal):
        return _HAUL if hauls else _POST
    return _PRESSING * (1 + _LONG_WAY * points_short) * (1 + _LATE / (1 + turns_left(game, mind.side)))


@kernel
def errand_action(game: Game, mind: Mind, model: int) -> int:
    """Where it stands, or NOTHING_TO_DO."""
    goals, leaves = our_goals(mind), False
    for index in range(goals.count if game.actions < _MOST_ACTIONS else 0):
        goal = goals.steps[index]
        if (goal.want != Want.ACT and goal.want != Want.EXIT) or has_lapsed(game, mind, index):
            continue
        leaves |= goal.want == Want.EXIT and model in goal.targets
        for ability in goal.targets & game.pieces[model].abilities if goal.want == Want.ACT else EMPTY:
            target = useful_aim(game, goal, model, ability)
            move = action(
                Act.USE, model, NONE if game.scenario.abilities[ability].aim == Aim.NOTHING else target, ability
            )
            if target != NONE and is_legal(game, move):
                return move
    return action(Act.FLEE, model) if leaves and is_legal(game, action(Act.FLEE, model)) else NOTHING_TO_DO
