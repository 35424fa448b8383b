"""What a model has left to give this turn or activation: movement points and its attack."""

from sim.engine.queries.board import is_blocked
from sim.engine.queries.gems import benefactor, space_for, spendable
from sim.engine.queries.stats import can_change, has, is_banned, is_banned_against, is_hero, modified, on_board
from sim.engine.state.codes import MOVEMENT_POINTS, Ban, Skill, Space, Stat
from sim.engine.state.game import Game, Task
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.jit.compile import kernel


@kernel
def is_barred(game: Game, model: int, ban: int) -> bool:
    """A ban on the model, or on the activation under way."""
    return is_banned(game, model, ban) or top(game).bans & ban != 0


@kernel
def payer_for(game: Game, model: int) -> int:
    return NONE if top(game).bans & Ban.BENEFITS else benefactor(game, model)


@kernel
def slush_toll(game: Game, model: int) -> int:
    """The gem that a hero owes before he spends any movement point, once in each Move action."""
    if model not in game.scenario.mired or model in game.underway:
        return 0
    area = game.pieces[model].area
    return int(area != NONE and game.scenario.areas[area].slush)


@kernel
def gems_for_points(game: Game, model: int) -> int:
    """After the toll; below 0 if he cannot pay it."""
    return spendable(game, payer_for(game, model), space_for(game, model, Space.MOVE)) - slush_toll(game, model)


@kernel
def base_points(game: Game, model: int) -> int:
    state = game.pieces[model]
    if slush_toll(game, model) and gems_for_points(game, model) < 0:
        return 0
    return 0 if state.halted else max(0, state.movement - state.moved)


@kernel
def most_bought(game: Game, model: int) -> int:
    """For a unit's model or an ally, in one activation (OL-5)."""
    movement = game.pieces[model].movement
    return modified(game, model, Stat.BOUGHT_MOVEMENT, movement) if can_change(game, Stat.BOUGHT_MOVEMENT) else movement


@kernel
def buyable_points(game: Game, model: int) -> int:
    if is_banned(game, model, Ban.BUY_MOVEMENT):
        return 0
    gems = gems_for_points(game, model)
    if is_hero(game, model):
        return max(0, gems)
    return max(0, min(gems, most_bought(game, model) - game.pieces[model].bought))


@kernel
def can_pay_points(game: Game, model: int, points: int) -> bool:
    missing = points - base_points(game, model)
    return missing <= 0 or missing <= buyable_points(game, model)


@kernel
def has_attack(game: Game, model: int) -> bool:
    return top(game).task != Task.ACTIVATION or not game.pieces[model].attacked


@kernel
def points_available(game: Game, model: int) -> int:
    return min(NO_WAY - 1, base_points(game, model) + buyable_points(game, model))


@kernel
def is_caught(game: Game, model: int) -> bool:
    """In a web, in coils, or by a blocker."""
    state = game.pieces[model]
    coiled = state.constrictor != NONE and not has(game, model, Skill.EVASIVE)
    return state.webbed or coiled or is_blocked(game, model, state.area)


@kernel
def is_held(game: Game, model: int) -> bool:
    """Whether it cannot leave its area at any price."""
    return is_barred(game, model, Ban.MOVE) or is_caught(game, model)


@kernel
def can_spend(game: Game, model: int, space: int) -> int:
    """The most that a rule can have it put on a Space, or spend of its MOVEMENT_POINTS."""
    if model not in game.scenario.models & on_board(game):
        return 0
    if space == MOVEMENT_POINTS:
        return points_available(game, model)
    if space == Space.GUARD and is_banned_against(game, model, Ban.BUY_GUARD, NONE, NONE):
        return 0
    if is_hero(game, model):
        return spendable(game, model, space)
    buys = space in (Space.GUARD, Space.MOVE, Space.REROLL)
    return spendable(game, benefactor(game, model), space_for(game, model, space)) if buys else 0
