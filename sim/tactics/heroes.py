"""The heroes' turn: stances, then one hero at a time until none has anything worth doing."""

from sim.engine.actions import PASS, Act, action, item_of, kind_of
from sim.engine.codes import Skill, Space, Zone
from sim.engine.exertion import base_points
from sim.engine.game import Game
from sim.engine.gems import leaders, reserve
from sim.engine.jit.bits import EMPTY, NONE, first, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import scratch
from sim.engine.legality import actors
from sim.engine.machine import is_legal
from sim.engine.movement import may_break_web
from sim.engine.stack import top
from sim.engine.stats import has, on_board
from sim.engine.turns import recovery
from sim.tactics.deeds import NOTHING_TO_DO, Deed, Means
from sim.tactics.errands import assign_errands, journey
from sim.tactics.goals import Want
from sim.tactics.kit import least_needed
from sim.tactics.mind import Mind
from sim.tactics.orders import Order, plan_order
from sim.tactics.outings import Outing, Walks, best_deed, plan_outing, set_out, slack, take_stock
from sim.tactics.routes import survey
from sim.tactics.sneaking import choose_stealth
from sim.tactics.stakes import turns_left
from sim.tactics.threats import watch_overlord
from sim.tactics.tricks import Use


@kernel
def take_bearings(game: Game, mind: Mind) -> None:
    memory = mind.memory
    survey(game, mind)
    watch_overlord(game, mind)
    if assign_errands(game, mind):
        memory.finished = EMPTY


@kernel
def _should_muster(game: Game, mind: Mind, hero: int, gems: int) -> bool:
    """Whether he is within a move of his quarry, but short of the gems to get there and strike in full."""
    errand, state, limits = mind.memory.intents[hero].errand, game.pieces[hero], game.scenario.sheets[hero].limits
    if errand.want != Want.KILL or slack(game, mind, hero) < 1:
        return False
    bought = max(0, journey(game, mind, hero, state.area, errand.areas) - state.movement)
    return bought <= limits[Space.MOVE] and gems < bought + min(limits[Space.MELEE], 5)


@kernel
def choose_stance(game: Game, mind: Mind) -> int:
    hero = top(game).actor
    take_bearings(game, mind)
    fatigue = game.purses[hero].gems[Zone.FATIGUE]
    active, resting = min(fatigue, recovery(game, hero, False)), min(fatigue, recovery(game, hero, True))
    if resting == active:
        return action(Act.AGGRESSIVE, hero)
    means = take_stock(game, mind, hero, reserve(game, hero) + active, scratch(Means))
    outing = plan_outing(game, mind, means, game.pieces[hero].movement, scratch(Walks), scratch(Outing))
    deed = best_deed(game, mind, means, False, scratch(Deed))
    doing = max(outing.worth, deed.worth) + (
        min(outing.worth, deed.worth) if outing.gems + deed.gems <= means.gems else 0
    )
    if hero in leaders(game):
        doing += _best_command(game, mind, hero, means.price)[1] * 2
    rest = (resting - active) * mind.weights.rest * means.price
    if _should_muster(game, mind, hero, means.gems):
        rest += mind.weights.muster
    if turns_left(game, mind.side) == 0 and game.scenario.time_out != mind.side:
        rest = 0.0
    return action(Act.CAUTIOUS if rest > doing else Act.AGGRESSIVE, hero)


@kernel
def _best_command(game: Game, mind: Mind, hero: int, price: float) -> tuple[int, float]:
    best, most, order = NONE, 0.0, scratch(Order)
    for ally in game.scenario.allies & on_board(game) - game.commanded:
        plan_order(game, mind, ally, game.pieces[ally].movement, reserve(game, hero) - 1, price, order)
        if order.worth - price > most:
            best, most = ally, order.worth - price
    return best, most


@kernel
def _free_action(game: Game, mind: Mind, hero: int) -> int:
    """What he does before planning: drop what slows him, hide, tear off a web."""
    state = game.pieces[hero]
    if state.skills != game.scenario.units[hero].skills or state.movement < game.scenario.units[hero].movement:
        thing, gain = least_needed(game, mind, hero, True)
        if gain > 0:
            return action(Act.DROP, hero, item=thing)
    if state.webbed and may_break_web(game, hero) and mind.memory.intents[hero].errand.areas - only(state.area):
        return action(Act.BREAK_WEB, hero)
    return choose_stealth(game, mind, hero) if game.scenario.options.stealth else NOTHING_TO_DO


@kernel
def _next_action(game: Game, mind: Mind, hero: int) -> int:
    intent, move = mind.memory.intents[hero], _free_action(game, mind, hero)
    if move != NOTHING_TO_DO:
        return move
    means, walks = take_stock(game, mind, hero, reserve(game, hero), scratch(Means)), scratch(Walks)
    outing = plan_outing(game, mind, means, base_points(game, hero), walks, scratch(Outing))
    deed = best_deed(game, mind, means, True, scratch(Deed))
    if has(game, hero, Skill.LEADERSHIP) and means.gems:
        ally, worth = _best_command(game, mind, hero, means.price)
        if ally != NONE and (means.gems > max(deed.gems, outing.gems) or worth > max(deed.worth, outing.worth)):
            return action(Act.COMMAND, hero, ally)
    if deed.move != NOTHING_TO_DO:
        forfeited = base_points(game, hero) * means.price if game.pieces[hero].moved and deed.gems else 0.0
        both = deed.gems + outing.gems <= means.gems and deed.worth > forfeited
        if both or deed.worth >= outing.worth:
            return deed.move
    set_out(game, mind, hero, outing, walks, intent)
    if not intent.steps:
        return NOTHING_TO_DO
    intent.steps -= 1
    return intent.path[intent.steps]


@kernel
def choose_hero_action(game: Game, mind: Mind) -> int:
    memory = mind.memory
    for hero in actors(game):
        intent = memory.intents[hero]
        if intent.steps:
            intent.steps -= 1
            if is_legal(game, intent.path[intent.steps]):
                return intent.path[intent.steps]
            intent.steps = 0
    take_bearings(game, mind)
    while actors(game) - memory.finished:
        hero = first(actors(game) - memory.finished)
        move = _next_action(game, mind, hero)
        if move != NOTHING_TO_DO and is_legal(game, move):
            if kind_of(move) == Act.USE and mind.briefing.tricks[item_of(move)].use in (Use.UNKNOWN, Use.LEAD):
                memory.situation, memory.watched = 0, EMPTY  # it may have changed anything
            return move
        memory.intents[hero].steps = 0
        if move != NOTHING_TO_DO and kind_of(move) == Act.USE and item_of(move) not in memory.refused:
            memory.refused |= only(item_of(move))
        else:
            memory.finished |= only(hero)
    return PASS
