"""The heroes' actions: one hero at a time until none has anything worth doing."""

from sim.ai.analysis.ability_profiles import Use
from sim.ai.analysis.goals import Want
from sim.ai.analysis.routes import step_clear
from sim.ai.candidates import NOTHING_TO_DO, Candidate, Means, no_candidate
from sim.ai.evaluation.blockers import note_blockers
from sim.ai.evaluation.combat_strength import gear_of
from sim.ai.evaluation.goal_status import is_winning, note_goal_status
from sim.ai.evaluation.item_values import least_needed
from sim.ai.evaluation.piece_values import WINNING
from sim.ai.evaluation.threats import watch_overlord
from sim.ai.heuristic.heroes.hand_over import consider_handing
from sim.ai.heuristic.heroes.stealth import choose_stealth
from sim.ai.heuristic.heroes.subgoal_assignment import assign_subgoals
from sim.ai.heuristic.heroes.turn_plan import TurnPlan, best_candidate, plan_turn, set_out, take_stock
from sim.ai.heuristic.multiplier_features import read_features
from sim.ai.heuristic.multipliers import set_multipliers
from sim.ai.heuristic.overlord.unit_orders import Order, plan_order
from sim.ai.heuristic.reachable_areas import Walks
from sim.ai.mind import Mind, our_goals
from sim.ai.multipliers.heads import Head
from sim.ai.multipliers.network import Features
from sim.ai.search.perturbation import jitter
from sim.engine.legality import actors
from sim.engine.machine import is_legal
from sim.engine.queries.exertion import base_points
from sim.engine.queries.gems import is_a_leader, reserve
from sim.engine.queries.stats import card_of, on_board
from sim.engine.rules.activation import takes_orders
from sim.engine.rules.manipulation import may_drop
from sim.engine.rules.movement import may_break_web
from sim.engine.state.actions import PASS, Act, action, item_of, kind_of, target_of
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import scratch

_BOOSTER = 2.0  # how much earlier a hero acts whose spells serve the others' actions
_LONGEST_TURN = 500  # actions. Where moving is free, his multipliers could send a hero to and fro for ever


@kernel
def take_bearings(game: Game, mind: Mind) -> None:
    memory = mind.memory
    note_goal_status(game, mind)
    watch_overlord(game, mind)
    if assign_subgoals(game, mind):
        memory.finished = EMPTY


@kernel
def best_command(game: Game, mind: Mind, hero: int, price: float) -> tuple[int, float]:
    best, most, order = NONE, 0.0, scratch(Order)
    for ally in game.allies & on_board(game) - game.commanded:
        if not takes_orders(game, ally, hero):
            continue
        plan_order(game, mind, ally, game.pieces[ally].movement, reserve(game, hero) - 1, price, order)
        if order.worth - price > most:
            best, most = ally, order.worth - price
    return best, most


@kernel
def _free_action(game: Game, mind: Mind, hero: int) -> int:
    """What he does before planning: drop what slows him, hide, tear off a web."""
    state = game.pieces[hero]
    hampered = state.skills != game.scenario.units[hero].skills or state.movement < game.scenario.units[hero].movement
    can_move = base_points(game, hero) + reserve(game, hero) > 1  # or else his armor serves him one turn more
    if hampered and can_move and not gear_of(game, mind, hero).travels_light:
        thing, gain = least_needed(game, mind, hero, True)
        if gain > 0 and may_drop(game, hero, thing):
            return action(Act.DROP, hero, item=thing)
        gear_of(game, mind, hero).travels_light = True
    if state.webbed and may_break_web(game, hero) and mind.memory.intents[hero].subgoal.areas - only(state.area):
        return action(Act.BREAK_WEB, hero)
    return choose_stealth(game, mind, hero) if game.scenario.options.stealth else NOTHING_TO_DO


@kernel
def _next_action(game: Game, mind: Mind, hero: int) -> int:
    intent, move = mind.memory.intents[hero], _free_action(game, mind, hero)
    if move != NOTHING_TO_DO:
        return move
    if mind.memory.blockers_noted != game.actions:
        note_blockers(game, mind)
    if not intent.arrived:  # or else he does what he came for
        set_multipliers(mind, Head.HERO_ACTION, hero, read_features(game, mind, hero, scratch(Features)))
    means, walks = take_stock(game, mind, hero, reserve(game, hero), scratch(Means)), scratch(Walks)
    candidate = best_candidate(game, mind, means, True, scratch(Candidate))
    arrived, intent.arrived = intent.arrived, False
    if arrived and not is_a_leader(game, hero):  # he has just chosen this place over all others
        return candidate.move
    plan = plan_turn(game, mind, means, base_points(game, hero), walks, scratch(TurnPlan))
    if is_a_leader(game, hero) and means.gems:
        ally, worth = best_command(game, mind, hero, means.price)
        if ally != NONE and (means.gems > max(candidate.gems, plan.gems) or worth > max(candidate.worth, plan.worth)):
            return action(Act.COMMAND, hero, ally)
    wins = is_winning(mind, intent.subgoal) and plan.worth > max(candidate.worth, WINNING / 2)
    if candidate.move != NOTHING_TO_DO and not wins:  # a blow on the way, with its rerolls, might leave him short
        forfeited = base_points(game, hero) * means.price if game.pieces[hero].moved and candidate.gems else 0.0
        both = candidate.gems + plan.gems <= means.gems and candidate.worth > forfeited
        both = both and not (plan.strikes and kind_of(candidate.move) == Act.MELEE)  # they would share one limit
        if both or candidate.worth >= plan.worth:
            return candidate.move
    set_out(game, mind, hero, plan, walks, intent)
    if not intent.steps:
        return NOTHING_TO_DO
    intent.steps -= 1
    intent.arrived = not plan.teleports
    return intent.path[intent.steps]


@kernel
def _next_hero(game: Game, mind: Mind, heroes: Bits) -> int:
    """Searchers go first, for what they learn may change the others' plans. Carriers go last, once the way is clear."""
    best, most = NONE, 0.0
    for hero in heroes:
        want, initiative = mind.memory.intents[hero].subgoal.want, mind.memory.intents[hero].initiative
        rank = (3.0 if want == Want.SEARCH else 1.0 if want == Want.CARRY else 2.0) * initiative
        rank *= jitter(mind, NONE * NONE - 1 - hero) * (_BOOSTER if hero in mind.briefing.boosters else 1.0)
        if rank > most:
            best, most = hero, rank
    return best


@kernel
def _hand_out(game: Game, mind: Mind, hero: int) -> int:
    candidate, spares = no_candidate(scratch(Candidate)), gear_of(game, mind, hero).spares
    mind.memory.offered |= only(hero)
    if spares:
        consider_handing(
            game, mind, take_stock(game, mind, hero, reserve(game, hero), scratch(Means)), spares, candidate
        )
    return candidate.move


@kernel
def _changes_plans(game: Game, mind: Mind, move: int) -> bool:
    """Whether even the heroes who had finished should think again."""
    if kind_of(move) == Act.USE:
        use = mind.briefing.profiles[item_of(move)].use
        aids = use in (Use.GIFT, Use.HEAL) and target_of(move) != NONE
        is_a_goal = item_of(move) in our_goals(mind).actions
        return aids or is_a_goal or use in (Use.UNKNOWN, Use.LEAD, Use.HASTE, Use.UPGRADE, Use.EMPOWER)
    return kind_of(move) == Act.GIVE or (kind_of(move) == Act.THROW and not card_of(game, item_of(move)).blast)


@kernel
def choose_hero_action(game: Game, mind: Mind) -> int:
    memory = mind.memory
    if game.passing != NONE:  # an area on his way has filled since he set out
        memory.intents[game.passing].steps = 0
        return step_clear(game)
    for hero in actors(game):
        intent = memory.intents[hero]
        if intent.steps:
            intent.steps -= 1
            if is_legal(game, intent.path[intent.steps]):
                return intent.path[intent.steps]
            intent.steps, intent.arrived = 0, False
    if game.actions > _LONGEST_TURN:
        return PASS
    take_bearings(game, mind)
    for hero in actors(game) - memory.offered:
        move = _hand_out(game, mind, hero)
        if move != NOTHING_TO_DO and is_legal(game, move):
            memory.situation = 0
            return move
    while actors(game) - memory.finished - memory.held_back:
        hero = _next_hero(game, mind, actors(game) - memory.finished - memory.held_back)
        move = _next_action(game, mind, hero)
        if move != NOTHING_TO_DO and is_legal(game, move):
            if _changes_plans(game, mind, move):
                memory.situation, memory.watched = 0, EMPTY
            return move
        memory.intents[hero].steps = 0
        if move != NOTHING_TO_DO and kind_of(move) == Act.USE and item_of(move) not in memory.refused:
            memory.refused |= only(item_of(move))
        else:
            memory.finished |= only(hero)
    return PASS
