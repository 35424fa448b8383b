"""What a spell is worth that lets a hero fly, slip away or run faster."""

from sim.ai.analysis.ability_profiles import AbilityProfile
from sim.ai.analysis.routes import nearest
from sim.ai.candidates import Means
from sim.ai.evaluation.piece_values import turns_left
from sim.ai.evaluation.position_value import bound_for
from sim.ai.evaluation.travel_time import journey, leaves_the_board
from sim.ai.mind import Mind, routes_for
from sim.engine.machine import copy_game
from sim.engine.queries.board import is_blocked, move_hindering
from sim.engine.queries.exertion import base_points, buyable_points
from sim.engine.queries.gems import reserve
from sim.engine.queries.stats import friends_of, is_hero
from sim.engine.state.codes import Side, Space
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import copy_into, scratch

_MOST_SAVED = 6  # movement points that haste is reckoned to save


@kernel
def hastened(game: Game, model: int, profile: AbilityProfile, copy: Game) -> Game:
    """The game as it would be after the spell, as far as moving goes."""
    copy_game(copy, game)
    copy.pieces[model].skills |= profile.gains
    copy.pieces[model].movement += profile.amount
    if is_hero(game, model):
        copy.heroes[model].exerted[Space.MOVE] -= profile.more_moves
    return copy


@kernel
def _points(game: Game, hero: int, gems: int) -> int:
    blocked = is_blocked(game, hero, game.pieces[hero].area)
    return 0 if blocked else base_points(game, hero) + min(gems, buyable_points(game, hero))


@kernel
def _within_reach(game: Game, mind: Mind, hero: int, gems: int) -> Bits:
    here, found = game.pieces[hero].area, EMPTY
    points = _points(game, hero, gems) - move_hindering(game, hero, here)
    costs = routes_for(game, mind, hero).cost[here]
    for area in range(game.scenario.area_count):
        found |= only(area if costs[area] <= points else NONE)
    return found | only(here)


@kernel
def _left_to_walk(game: Game, mind: Mind, hero: int, origins: Bits, areas: Bits) -> int:
    routes, least = routes_for(game, mind, hero), NO_WAY
    for origin in origins:
        least = min(least, nearest(routes, origin, areas))
    return least


@kernel
def _haste_worth(game: Game, mind: Mind, means: Means, profile: AbilityProfile, price: int) -> float:
    """By the gems that it saves if he can arrive anyway, and else by how much nearer it gets him this turn."""
    hero = means.model
    areas = bound_for(game, mind, hero) if is_hero(game, hero) and not game.pieces[hero].moved else EMPTY
    if not areas or means.area in areas:
        return 0.0
    swift, pace = hastened(game, hero, profile, scratch(Game)), max(means.pace, mind.weights.pace)
    walking = journey(game, mind, hero, means.area, areas) + move_hindering(game, hero, means.area)
    flying = journey(swift, mind, hero, means.area, areas) + move_hindering(swift, hero, means.area)
    if walking >= NO_WAY:
        return mind.weights.errand if flying < NO_WAY else 0.0
    left = _left_to_walk(game, mind, hero, _within_reach(game, mind, hero, means.gems), areas)
    if turns_left(game, Side.HEROES) == 0:  # now or never
        to_exit = int(leaves_the_board(mind, mind.memory.intents[hero].subgoal))
        if walking + to_exit > _points(game, hero, means.gems):
            arrives = flying + to_exit <= _points(swift, hero, means.gems - price)
            return mind.weights.errand + means.price * price if arrives else 0.0
    if not left:
        return means.price * min(walking - flying + profile.amount, walking - base_points(game, hero))
    left -= _left_to_walk(game, mind, hero, _within_reach(swift, mind, hero, means.gems - price), areas)
    return pace * min(left, _MOST_SAVED)


@kernel
def haste_worth_for(game: Game, mind: Mind, means: Means, profile: AbilityProfile, bearer: int) -> float:
    """For the caster himself, or for a hero who has yet to set out."""
    if bearer == means.model:
        return _haste_worth(game, mind, means, profile, profile.price)
    if bearer not in friends_of(game, means.model) & game.scenario.heroes or game.heroes[bearer].cautious:
        return 0.0
    his = scratch(Means)
    copy_into(his, means)
    his.model, his.area, his.gems = bearer, game.pieces[bearer].area, reserve(game, bearer)
    return _haste_worth(game, mind, his, profile, 0)
