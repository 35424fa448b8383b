"""Units and allies that pick up what their side wants, and carry it off."""

from sim.ai.analysis.goals import Goal, Want
from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.action_sites import goal_areas
from sim.ai.mind import Mind, our_goals
from sim.engine.machine import is_legal
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.operators import distance
from sim.engine.queries.stats import beside, on_board
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Tag
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, Bits, only
from sim.jit.compile import kernel

_ONWARD = 0.3  # for each border


@kernel
def haul_areas(game: Game, mind: Mind, model: int, goal: Goal) -> Bits:
    """For a goal to take or to carry: where a model brings what it holds, or else where it could fetch some."""
    state = game.pieces[model]
    if not state.abilities & mind.briefing.hauls:
        return EMPTY
    destination = goal_areas(game, goal)
    if goal.targets & state.things:
        return EMPTY if goal.want == Want.TAKE else destination if destination else game.tags[Tag.EXITS]
    return areas_of_all(game, goal.targets & on_board(game)) - destination


@kernel
def onward_share(game: Game, model: int, goal: Goal, area: int) -> float:
    """Fetching a thing from an area is worth less the further it then has to be carried."""
    if goal.want != Want.CARRY or goal.targets & game.pieces[model].things:
        return 1.0
    return 1 / (1 + _ONWARD * distance(game, only(area), goal_areas(game, goal) or game.tags[Tag.EXITS]))


@kernel
def haul(game: Game, mind: Mind, model: int) -> int:
    """Picking up such a thing, or leaving the board with it, or NOTHING_TO_DO."""
    goals, state = our_goals(mind), game.pieces[model]
    for index in range(goals.count if state.abilities & mind.briefing.hauls else 0):
        goal = goals.steps[index]
        if (goal.want != Want.CARRY and goal.want != Want.TAKE) or index in mind.memory.met:
            continue
        leaves = goal.want == Want.CARRY and not (goal.areas | goal.near)
        if leaves and goal.targets & state.things and is_legal(game, action(Act.FLEE, model)):
            return action(Act.FLEE, model)
        for thing in EMPTY if state.area in goal_areas(game, goal) else goal.targets & beside(game, model):
            for ability in state.abilities & mind.briefing.hauls:
                if is_legal(game, action(Act.USE, model, thing, ability)):
                    return action(Act.USE, model, thing, ability)
    return NOTHING_TO_DO
