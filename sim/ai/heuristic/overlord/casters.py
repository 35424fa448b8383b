"""What spells add to the order of a tile's model: a place to cast from, wings, or Teleportation."""

from sim.ai.analysis.ability_profiles import Use
from sim.ai.analysis.routes import RouteTable
from sim.ai.candidates import Candidate, Means, no_candidate
from sim.ai.evaluation.travel_time import teleport_of, teleport_price
from sim.ai.heuristic.ability_values import gems_for
from sim.ai.heuristic.movement_spells import hastened
from sim.ai.heuristic.overlord.unit_orders import March, Order, plan_order, weigh_orders
from sim.ai.heuristic.reachable_areas import is_stuck
from sim.ai.heuristic.spells import consider_spells, is_at_hand
from sim.ai.mind import Mind, our_goals, routes_for
from sim.engine.queries.board import has_room, is_blocked, move_hindering
from sim.engine.queries.stats import beside, enemies_of
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import entry, kernel
from sim.jit.records import copy_into, scratch


@kernel
def _casting_worth(game: Game, mind: Mind, means: Means, area: int, spent: int) -> float:
    there, candidate = scratch(Means), no_candidate(scratch(Candidate))
    copy_into(there, means)
    there.area, there.gems = area, means.gems - spent
    consider_spells(game, mind, there, False, candidate)
    return candidate.worth


@kernel
def _seek_a_view(game: Game, mind: Mind, means: Means, base: int, bought: int, order: Order) -> None:
    """For a caster who has nothing to strike from where he stands."""
    model, here = means.model, means.area
    if is_stuck(game, model) or is_blocked(game, model, here) or _casting_worth(game, mind, means, here, 0) > 0:
        return
    base -= move_hindering(game, model, here)
    for area in range(game.scenario.area_count):
        gems = max(0, routes_for(game, mind, model).cost[here][area] - base)
        if area != here and gems <= min(bought, game.pieces[model].movement) and has_room(game, model, area):
            worth = _casting_worth(game, mind, means, area, gems) - gems * means.price
            if worth > order.worth:
                order.heading, order.gems, order.worth = only(area), gems, worth


@kernel
def _consider_teleporting(game: Game, mind: Mind, means: Means, ability: int, order: Order) -> bool:
    """The usual orders, with routes by which every area is as far off as the spell is dear."""
    routes, march, before = scratch(RouteTable), scratch(March), order.worth
    for area in range(game.scenario.area_count):
        price = min(NO_WAY, teleport_price(game, mind, ability, means.area, area))
        routes.cost[means.area][area] = price if has_room(game, means.model, area) else NO_WAY
    routes.cost[means.area][means.area] = 0
    march.base, march.bought, march.price = 0, means.gems, means.price
    weigh_orders(game, mind, means.model, march, routes, order)
    return order.worth > before


@kernel
def _consider_haste(game: Game, mind: Mind, means: Means, ability: int, base: int, bought: int, order: Order) -> bool:
    profile, gems = mind.briefing.profiles[ability], gems_for(game, mind, means.model, ability)
    swift = hastened(game, means.model, profile, scratch(Game))
    bought = min(bought, means.gems - gems)
    plan = plan_order(swift, mind, means.model, base + profile.amount, bought, means.price, scratch(Order))
    if plan.worth - gems * means.price <= order.worth:
        return False
    order.heading, order.gems, order.worth = plan.heading, plan.gems, plan.worth - gems * means.price
    return True


@entry
def improve_order(game: Game, mind: Mind, means: Means, base: int, bought: int, order: Order) -> int:
    """The spell that the order now starts with, or NONE."""
    model, spell = means.model, NONE
    abilities = game.pieces[model].abilities
    engaged = beside(game, model) & enemies_of(game, model)
    if abilities & game.scenario.harmful and model not in our_goals(mind).wards and not engaged:
        _seek_a_view(game, mind, means, base, bought, order)
    for ability in abilities if means.gems else EMPTY:
        use = mind.briefing.profiles[ability].use
        if use == Use.HASTE and is_at_hand(game, mind, means, ability):
            spell = ability if _consider_haste(game, mind, means, ability, base, bought, order) else spell
        elif ability == teleport_of(game, mind, model) and is_at_hand(game, mind, means, ability):
            spell = ability if _consider_teleporting(game, mind, means, ability, order) else spell
    return spell
