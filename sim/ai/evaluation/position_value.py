"""How much better one position is than another, in gems."""

from typing import Annotated

from sim.ai.analysis.goals import Goals, Want
from sim.ai.analysis.milestones import shortfall
from sim.ai.analysis.routes import nearest
from sim.ai.evaluation.action_sites import goal_areas
from sim.ai.evaluation.combat_strength import passive_defence
from sim.ai.evaluation.piece_values import WINNING, is_carrier, is_ours, piece_value
from sim.ai.evaluation.subgoals import destination_of
from sim.ai.mind import Mind, mean_of, our_goals, routes_for, their_goals
from sim.engine.queries.board import areas_of, areas_of_all
from sim.engine.queries.gems import life, reserve
from sim.engine.queries.operators import distance
from sim.engine.queries.stats import bonus_dice, can_change, enemies_of, has, is_banned, is_hero, on_board, side_of
from sim.engine.rules.river import tile_price
from sim.engine.state.codes import SIDES, Ban, Counter, Place, Side, Skill, Stat, Tag
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.engine.state.limits import MAX_COUNTERS
from sim.engine.state.script import Op
from sim.jit.bits import EMPTY, NONE, Bits
from sim.jit.compile import kernel
from sim.jit.records import Array, Record, scratch

_FARTHEST = 12  # movement points
_BLOCKED = 3  # as many for a blocker on the way
_A_STEP = 0.5  # a point of base movement
_A_SKILL = 1.0
_A_MILESTONE = 3.0  # each step towards one
_A_ROUND = 8.0
_A_HEROS_BLOW = 3.0  # wounds


class Fronts(Record):
    foes: Annotated[Array[Bits], SIDES]  # the areas where each Side has enemies


@kernel
def bound_for(game: Game, mind: Mind, hero: int) -> Bits:
    """Where a hero wants to be: by his subgoal, or as anyone would guess from the heroes' goals."""
    if mind.side == Side.HEROES and mind.memory.intents[hero].subgoal.areas:
        return mind.memory.intents[hero].subgoal.areas
    goals, leaves = mind.briefing.goals[Side.HEROES], is_carrier(game, mind, hero)
    areas = EMPTY if leaves else areas_of_all(game, (goals.quarry | goals.cargo) & on_board(game))
    for thing in EMPTY if leaves else goals.cargo & game.placed[Place.HIDDEN]:
        areas |= game.pieces[thing].suspects
    for index in range(goals.count):
        goal = goals.steps[index]
        leaves |= goal.want == Want.EXIT and hero in goal.targets
        if hero in goal.who and goal.want != Want.PROTECT:
            areas |= goal_areas(game, goal)
    return game.tags[Tag.EXITS] if leaves and not areas else areas


@kernel
def _remoteness(game: Game, mind: Mind, hero: int, areas: Bits) -> int:
    here, routes = game.pieces[hero].area, routes_for(game, mind, hero)
    away = nearest(routes, here, areas)
    if away >= _FARTHEST:
        return _FARTHEST
    blockers = enemies_of(game, hero) & on_board(game) & game.blockers
    for blocker in EMPTY if has(game, hero, Skill.EVASIVE) or not away else blockers:
        post = game.pieces[blocker].area
        if routes.cost[here][post] + nearest(routes, post, areas) <= away:
            return min(_FARTHEST, away + _BLOCKED)
    return away


@kernel
def _fronts(game: Game, fronts: Fronts) -> Fronts:
    for side in range(2):
        fronts.foes[side] = areas_of_all(game, game.sides[1 - side] & on_board(game))
    fronts.foes[Side.NEITHER] = EMPTY
    return fronts


@kernel
def _pressure(game: Game, mind: Mind, fronts: Fronts, model: int) -> float:
    """A model counts for more the nearer it is to an enemy."""
    if model not in on_board(game):
        return 0.0
    foes = fronts.foes[side_of(game, model)]
    return (
        2 * mind.briefing.menace[game.scenario.pieces[model].unit] / (1 + distance(game, areas_of(game, model), foes))
    )


@kernel
def _fitness(game: Game, mind: Mind, model: int, wound: float) -> float:
    """All that a modifier can give to a model or take from it."""
    state, unit = game.pieces[model], game.scenario.pieces[model].unit
    blow = _A_HEROS_BLOW if is_hero(game, model) else mind.briefing.menace[unit]
    blow += mean_of(game, mind, bonus_dice(game, model, Stat.MELEE) + bonus_dice(game, model, Stat.RANGED))
    worth = blow * (2 - int(is_banned(game, model, Ban.MELEE)) - int(is_banned(game, model, Ban.RANGED)))
    worth *= not is_banned(game, model, Ban.BE_ACTIVATED)
    worth += wound * (passive_defence(game, mind, model) + mean_of(game, mind, bonus_dice(game, model, Stat.GUARD)))
    worth += 0 if is_banned(game, model, Ban.MOVE) else _A_STEP * state.movement
    worth += 2 * wound * is_banned(game, model, Ban.BE_HURT | Ban.BE_TARGETED)
    worth -= 2 * _A_SKILL * (is_banned(game, model, Ban.CAST) and has(game, model, Skill.SPELL_CASTER))
    skills = state.skills
    while skills:
        skills, worth = skills & (skills - 1), worth + _A_SKILL
    return worth


@kernel
def _change(before: Game, after: Game, mind: Mind, old: Fronts, new: Fronts, piece: int) -> float:
    """What has happened to a piece is worth this much to its owner."""
    was, now = piece in on_board(before), piece in on_board(after)
    if not (was or now) or piece in after.placed[Place.FLED] | after.placed[Place.HELD]:
        return 0.0
    altered = before.pieces[piece].modifiers != after.pieces[piece].modifiers
    harmed = was != now or life(after, piece) != life(before, piece)
    wound, death = piece_value(before if was else after, mind, piece) if harmed or altered else (0.0, 0.0)
    change = wound * (life(after, piece) * now - life(before, piece) * was) + death * (int(now) - int(was))
    moved = before.pieces[piece].area != after.pieces[piece].area
    faces_others = old.foes[side_of(before, piece)] != new.foes[side_of(after, piece)]
    if (moved or faces_others) and piece in before.scenario.models - before.scenario.heroes:
        change += 0.5 * (_pressure(after, mind, new, piece) - _pressure(before, mind, old, piece))
    if was and now and altered and piece in before.scenario.models:
        wound = wound if wound else death / 3
        change += _fitness(after, mind, piece, wound) - _fitness(before, mind, piece, wound)
    return change


@kernel
def _converts(before: Game, after: Game, mind: Mind) -> float:
    """A model that changes side is one more for one side, and one fewer for the other."""
    gain = 0.0
    for side in range(2 if can_change(after, Stat.SIDE) else 0):
        won, lost = after.sides[side] - before.sides[side], before.sides[side] - after.sides[side]
        for model in (won | lost) & on_board(after):
            worth = _A_SKILL + mind.briefing.menace[after.scenario.pieces[model].unit]
            gain += worth if (model in won) == (side == mind.side) else -worth
    return gain


@kernel
def _hurry(before: Game, after: Game, mind: Mind) -> float:
    """Of a round marker that a rule has moved, to the side that time favours."""
    rounds = after.round - before.round if after.turn == before.turn else 0
    return _A_ROUND * rounds * (1 if after.scenario.time_out == mind.side else -1)


@kernel
def _river_worth(game: Game, mind: Mind, fronts: Fronts) -> float:
    """To the Overlord: the harm that each tile can do, the cheaper the better."""
    worth = 0.0
    for slot in range(game.river_length):
        tile = game.river[slot]
        if tile not in game.dead_tiles and game.scenario.tiles[tile] != NONE:
            for model in game.scenario.units[game.scenario.tiles[tile]].models:
                worth += _pressure(game, mind, fronts, model) / (1 + tile_price(game, slot))
    return worth


@kernel
def _way_to_go(game: Game, goals: Goals) -> float:
    """What a side's ways to win still lack, but for the counters and the deaths, which are valued as such."""
    lacking = 0.0
    for index in range(goals.heeded):
        milestone = goals.milestones[index]
        if milestone.op != Op.COUNTER and not (milestone.op == Op.PLACED and milestone.value == Place.DEAD):
            lacking += _A_MILESTONE * min(_FARTHEST, shortfall(game, milestone))
    return lacking


@kernel
def _haul_left(game: Game, mind: Mind) -> float:
    """The borders that the Overlord's cargo has yet to cross."""
    goals, borders = mind.briefing.goals[Side.OVERLORD], 0
    for index in range(goals.count if goals.cargo else 0):
        goal = goals.steps[index]
        for thing in goal.targets & on_board(game) if goal.want == Want.CARRY else EMPTY:
            borders += min(_FARTHEST, distance(game, areas_of(game, thing), destination_of(game, goal)))
    return borders


@kernel
def appraise(before: Game, after: Game, mind: Mind) -> float:
    if after.over:
        return WINNING if after.winner == mind.side else -WINNING
    gain, old, new = 0.0, _fronts(before, scratch(Fronts)), _fronts(after, scratch(Fronts))
    for piece in before.scenario.models | before.scenario.fragile:
        change = _change(before, after, mind, old, new, piece)
        gain += change if not change or is_ours(before, mind, piece) else -change
    heroes_gain = float(reserve(before, OVERLORD_PURSE) - reserve(after, OVERLORD_PURSE))
    heroes_gain += 2 * (before.counters[Counter.RECOVERY] - after.counters[Counter.RECOVERY])
    for hero in before.scenario.heroes & on_board(before) & on_board(after):
        areas = bound_for(before, mind, hero)
        heroes_gain += reserve(after, hero) - reserve(before, hero)
        heroes_gain += 2 * (len(after.pieces[hero].things) - len(before.pieces[hero].things))
        heroes_gain += _remoteness(before, mind, hero, areas) - _remoteness(after, mind, hero, areas)
    gain += _converts(before, after, mind) + _hurry(before, after, mind)
    if before.scenario.reorders:
        heroes_gain += _river_worth(before, mind, old) - _river_worth(after, mind, new)
    heroes_gain += _haul_left(after, mind) - _haul_left(before, mind)
    gain += _way_to_go(before, our_goals(mind)) - _way_to_go(after, our_goals(mind))
    gain -= _way_to_go(before, their_goals(mind)) - _way_to_go(after, their_goals(mind))
    for counter in range(MAX_COUNTERS):
        gain += 3 * our_goals(mind).counters[counter] * (after.counters[counter] - before.counters[counter])
    return gain + (heroes_gain if mind.side == Side.HEROES else -heroes_gain)
