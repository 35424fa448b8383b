"""Going for the nearest enemy without weighing anything, as `novice` does."""

from sim.ai.analysis.goals import Want
from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.combat_strength import best_weapon
from sim.ai.heuristic.overlord.activation import step_toward
from sim.ai.mind import Mind, our_goals
from sim.engine.legality import actors
from sim.engine.machine import is_legal
from sim.engine.queries.stats import beside, enemies_of, on_board, unit_of
from sim.engine.state.actions import Act, action
from sim.engine.state.chance import one_of
from sim.engine.state.game import Game
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, only
from sim.jit.compile import kernel


@kernel
def hit_a_neighbour(game: Game, mind: Mind, model: int, gems: int) -> int:
    """A melee attack with its best weapon on an enemy in its area: the quarry, or else one by lot."""
    foes = beside(game, model) & enemies_of(game, model)
    foes = foes & our_goals(mind).quarry if foes & our_goals(mind).quarry else foes
    move = action(Act.MELEE, model, one_of(mind.stream, foes), best_weapon(game, mind, model), gems)
    return move if foes and is_legal(game, move) else NOTHING_TO_DO


@kernel
def _has_a_post(mind: Mind, model: int) -> bool:
    goals = our_goals(mind)
    for index in range(goals.count):
        goal = goals.steps[index]
        if model in goal.who and goal.want in (Want.REACH, Want.HOLD, Want.ACT, Want.EXIT):
            return True
    return model in goals.wards


@kernel
def charge(game: Game, mind: Mind, gems: int) -> int:
    """Each model runs at the nearest enemy, for up to `gems`. Then each hits one. Not for those with a goal."""
    for model in actors(game):
        if _has_a_post(mind, model) or not unit_of(game, model).melee or top(game).kind:
            return NOTHING_TO_DO
        heading = EMPTY
        for foe in enemies_of(game, model) & on_board(game) - game.unseen:
            heading |= only(game.pieces[foe].area)
        move = step_toward(game, mind, model, heading, gems)
        if move != NOTHING_TO_DO:
            return move
    for model in actors(game):
        move = hit_a_neighbour(game, mind, model, 0)
        if move != NOTHING_TO_DO:
            return move
    return NOTHING_TO_DO
