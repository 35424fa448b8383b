"""Playing an activation: every model moves, then each casts and attacks."""

from sim.ai.analysis.ability_profiles import Use
from sim.ai.analysis.routes import crossing, nearest, peril, planned_cost, step_clear
from sim.ai.candidates import NOTHING_TO_DO, Candidate, Means, consider, no_candidate
from sim.ai.evaluation.combat_strength import best_weapon
from sim.ai.evaluation.gem_prices import price_of_gem
from sim.ai.evaluation.goal_status import note_goal_status
from sim.ai.evaluation.piece_values import is_ours
from sim.ai.heuristic.overlord.acting_order import next_attacker, next_mover
from sim.ai.heuristic.overlord.casters import improve_order
from sim.ai.heuristic.overlord.errands import errand_action
from sim.ai.heuristic.overlord.porters import haul
from sim.ai.heuristic.overlord.unit_orders import Order, attack_worth, plan_order
from sim.ai.heuristic.spells import consider_spells
from sim.ai.mind import Mind, our_goals, routes_for
from sim.engine.legality import actors
from sim.engine.machine import is_legal
from sim.engine.queries.board import step_hindering
from sim.engine.queries.exertion import base_points, buyable_points, payer_for
from sim.engine.queries.gems import purse_of, reserve
from sim.engine.queries.stats import has, is_hero, on_board, side_of, unit_of
from sim.engine.queries.targets import foes_of, is_in_melee_range, is_in_sight
from sim.engine.rules.movement import ways_out
from sim.engine.rules.stealth import may_search
from sim.engine.state.actions import PASS, Act, action, item_of
from sim.engine.state.codes import Blow, Skill
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import Aim
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import scratch


@kernel
def gem_price(game: Game, mind: Mind, purse: int) -> float:
    return 1.0 if purse == NONE else price_of_gem(game, mind, purse, reserve(game, purse))


@kernel
def step_toward(game: Game, mind: Mind, model: int, heading: Bits, allowance: int) -> int:
    """Downhill, on at most `allowance` gems in all. A model that may not stop where it is must go on."""
    here, best, least = game.pieces[model].area, NOTHING_TO_DO, 2 * NO_WAY
    forced = game.passing == model
    if not forced and (not heading or here in heading):
        return NOTHING_TO_DO
    routes, spare = routes_for(game, mind, model), base_points(game, model) + allowance
    spare -= game.pieces[model].bought
    away = nearest(routes, here, heading)
    for to in routes.ways[here] if forced or spare > 0 else EMPTY:
        rest = nearest(routes, to, heading)
        if not forced and rest >= away:
            continue
        cost, kind = crossing(game, model, here, to)
        total = cost + peril(game, model, here, to) + routes.tolls[to] + rest
        if (
            total < least
            and (forced or (cost + step_hindering(game, model, here, to) <= spare and total <= away + 1))
            and is_legal(game, action(kind, model, to))
        ):
            best, least = action(kind, model, to), total
    return best


@kernel
def _next_step(game: Game, mind: Mind, model: int) -> int:
    return step_toward(game, mind, model, mind.memory.heading, mind.memory.allowance)


@kernel
def _hidden_areas(game: Game) -> Bits:
    areas = EMPTY
    for hero in game.unseen:
        areas |= only(game.pieces[hero].area)
    return areas


@kernel
def _give_casters_order(game: Game, mind: Mind, model: int, order: Order) -> int:
    means = stand(game, mind, model, 0, scratch(Means))
    spell = improve_order(game, mind, means, base_points(game, model), buyable_points(game, model), order)
    mind.memory.heading, mind.memory.allowance = order.heading, order.gems
    if spell == NONE:
        return NOTHING_TO_DO
    aim = game.scenario.abilities[spell].aim
    target = first(order.heading) if aim == Aim.AREA else model if aim == Aim.PIECE else NONE
    move = action(Act.USE, model, target, spell)
    return move if is_legal(game, move) else NOTHING_TO_DO


@kernel
def _give_order(game: Game, mind: Mind, model: int) -> int:
    """The spell that it starts with, or NOTHING_TO_DO."""
    memory = mind.memory
    memory.mover, memory.heading, memory.allowance = model, EMPTY, 0
    memory.moved |= only(model)
    if top(game).kind:  # a patrol
        memory.heading, memory.allowance = _hidden_areas(game), min(1, buyable_points(game, model))
    elif not is_hero(game, model):
        price = gem_price(game, mind, payer_for(game, model))
        order = plan_order(
            game, mind, model, base_points(game, model), buyable_points(game, model), price, scratch(Order)
        )
        if game.pieces[model].abilities and side_of(game, model) == mind.side:
            return _give_casters_order(game, mind, model, order)
        memory.heading, memory.allowance = order.heading, order.gems
    elif is_hero(game, model) and side_of(game, model) == mind.side:
        memory.heading = memory.intents[model].subgoal.areas
    return NOTHING_TO_DO


@kernel
def _stands_in_the_way(game: Game, mind: Mind, model: int, thing: int) -> bool:
    beyond = game.pieces[thing].beyond
    here, to = game.pieces[model].area, game.pieces[thing].area
    to = beyond if to == here and beyond != NONE else to
    return to != here and to in ways_out(game, here) and planned_cost(game, model, here, to) < NO_WAY


@kernel
def _consider_attacks(game: Game, mind: Mind, means: Means, candidate: Candidate) -> None:
    model, unit, gems = means.model, unit_of(game, means.model), int(is_hero(game, means.model))
    targets = foes_of(game, model) & on_board(game)
    for target in targets:
        if is_ours(game, mind, target):
            continue
        nuisance = 0.5 if target in game.scenario.things and _stands_in_the_way(game, mind, model, target) else 0.0
        if unit.melee and is_in_melee_range(game, model, target):
            move = action(Act.MELEE, model, target, best_weapon(game, mind, model), gems)
            gain = attack_worth(game, mind, model, means.area, target, Blow.MELEE) + nuisance + 0.01
            if gain > candidate.worth and is_legal(game, move):
                consider(candidate, means, move, gems, gain)
        if (unit.ranged or has(game, model, Skill.WEB_PROJECTION)) and is_in_sight(game, model, target):
            blow = Blow.WEB if has(game, model, Skill.WEB_PROJECTION) else Blow.RANGED
            move = action(Act.WEB if blow == Blow.WEB else Act.RANGED, model, target)
            gain = attack_worth(game, mind, model, means.area, target, blow) + nuisance
            if gain > candidate.worth and is_legal(game, move):
                consider(candidate, means, move, 0, gain)


@kernel
def stand(game: Game, mind: Mind, model: int, spent: int, means: Means) -> Means:
    """A tile's model where it is, once `spent` gems have gone."""
    purse = purse_of(game, model)
    means.model, means.area, means.pace, means.leaving = model, game.pieces[model].area, 1.0, False
    means.gems = 0 if purse == NONE else reserve(game, purse) - spent
    means.price = 1.0 if purse == NONE else price_of_gem(game, mind, purse, means.gems)
    return means


@kernel
def _may_serve_a_tile(game: Game, mind: Mind, ability: int) -> bool:
    """Whether it could make another tile worth activating, as by bringing models in."""
    return game.scenario.abilities[ability].spell and mind.briefing.profiles[ability].use in (Use.UNKNOWN, Use.EMPOWER)


@kernel
def _act(game: Game, mind: Mind, model: int) -> int:
    if top(game).kind:
        return action(Act.SEARCH, model) if may_search(game, model) else NOTHING_TO_DO
    move = errand_action(game, mind, model) if our_goals(mind).count else NOTHING_TO_DO
    if move != NOTHING_TO_DO:
        return move
    candidate, means = no_candidate(scratch(Candidate)), stand(game, mind, model, 0, scratch(Means))
    if game.pieces[model].abilities and side_of(game, model) == mind.side:
        consider_spells(game, mind, means, True, candidate)
        if candidate.move != NOTHING_TO_DO and _may_serve_a_tile(game, mind, item_of(candidate.move)):
            mind.memory.weighed = EMPTY
    if not game.pieces[model].attacked and (candidate.move == NOTHING_TO_DO or game.scenario.options.spell_is_attack):
        _consider_attacks(game, mind, means, candidate)
    return candidate.move


@kernel
def _would_break_web(game: Game, model: int) -> bool:
    """A model that never moves would pay for nothing."""
    return game.pieces[model].movement > 0 and is_legal(game, action(Act.BREAK_WEB, model))


@kernel
def choose_unit_action(game: Game, mind: Mind) -> int:
    memory, models = mind.memory, actors(game)
    note_goal_status(game, mind)
    activation = mix(game.turn * 64 + game.depth, game.activations * 256 + first(top(game).members)) + len(
        game.commanded
    )
    if memory.activation != activation:
        memory.activation, memory.moved, memory.acted, memory.mover = activation, EMPTY, EMPTY, NONE
    if game.passing != NONE:
        move = _next_step(game, mind, game.passing)
        return step_clear(game) if move == NOTHING_TO_DO else move
    while True:
        move = _next_step(game, mind, memory.mover) if memory.mover in models else NOTHING_TO_DO
        if move == NOTHING_TO_DO and memory.mover in models:
            move = haul(game, mind, memory.mover)
            memory.moved -= only(NONE if move == NOTHING_TO_DO else memory.mover)  # it sets out anew with its load
        if move != NOTHING_TO_DO:
            return move
        memory.mover = next_mover(game, mind, models - memory.moved)
        if memory.mover == NONE:
            break
        if game.pieces[memory.mover].webbed and _would_break_web(game, memory.mover):
            return action(Act.BREAK_WEB, memory.mover)
        move = _give_order(game, mind, memory.mover)
        if move != NOTHING_TO_DO:
            return move
    while models - memory.acted:
        model = next_attacker(game, models - memory.acted)
        move = _act(game, mind, model)
        if move != NOTHING_TO_DO:
            return move
        memory.acted |= only(model)
        if model in our_goals(mind).wards and game.pieces[model].attacked:  # he may withdraw
            move = _give_order(game, mind, model)
            move = _next_step(game, mind, model) if move == NOTHING_TO_DO else move
            if move != NOTHING_TO_DO:
                return move
    return PASS
