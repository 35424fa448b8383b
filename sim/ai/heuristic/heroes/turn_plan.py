"""Where a hero should go this turn, and what he would do there.

Every area in his reach is weighed: progress on his subgoal, plus the best action there, less gems and drawbacks.
"""

from sim.ai.analysis.goals import Want
from sim.ai.candidates import Candidate, Means, no_candidate
from sim.ai.evaluation.blockers import pace_of
from sim.ai.evaluation.gem_prices import price_of_gem
from sim.ai.evaluation.goal_status import is_winning
from sim.ai.evaluation.piece_values import WINNING, turns_left
from sim.ai.evaluation.subgoals import has_work_left
from sim.ai.evaluation.travel_time import (
    distance_left,
    is_kept,
    leaves_the_board,
    route,
    takes_the_long_way,
    teleport_of,
    teleport_price,
)
from sim.ai.heuristic.attacks import consider_melee, consider_ranged, room_on
from sim.ai.heuristic.heroes.area_value import AreaValues, drawbacks, lure_of, value_areas
from sim.ai.heuristic.heroes.manipulations import consider_manipulations, subgoal_gain
from sim.ai.heuristic.heroes.nets import consider_web
from sim.ai.heuristic.reachable_areas import Walks, explore, is_stuck, lay_path
from sim.ai.heuristic.spells import consider_spells
from sim.ai.mind import Intent, Mind, Subgoal, multiplier, routes_for
from sim.ai.multipliers.heads import Multiplier
from sim.engine.queries.board import has_room, is_blocked, move_hindering
from sim.engine.queries.stats import has, is_banned
from sim.engine.state.actions import Act, action, kind_of
from sim.engine.state.codes import Ban, Side, Skill, Space, Tag
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import NONE, only
from sim.jit.compile import kernel
from sim.jit.records import Record, copy_into, scratch

_CHANCE_FIND = 0.16  # searching a place that is not his subgoal, as a share of one that is
_INERTIA = 0.2  # gems that a move must gain


class TurnPlan(Record):
    """The best place found. Its worth is relative to staying put and doing nothing."""

    area: int
    teleports: bool
    flees: bool
    gems: int  # for the move and the candidate there
    strikes: bool  # whether that candidate is a melee attack
    worth: float


@kernel
def take_stock(game: Game, mind: Mind, hero: int, gems: int, means: Means) -> Means:
    subgoal, area = mind.memory.intents[hero].subgoal, game.pieces[hero].area
    means.model, means.area, means.gems, means.price = hero, area, gems, price_of_gem(game, mind, hero, gems)
    means.pace = pace_of(mind, hero) * multiplier(mind, Multiplier.PACE)
    means.leaving = bool(subgoal.areas) and (area not in subgoal.areas or subgoal.want != Want.KILL)
    return means


@kernel
def worth_there(game: Game, mind: Mind, means: Means, area: int, gems: int, candidate: Candidate) -> float:
    """Of the best candidate in another area, once `gems` have gone on getting there."""
    there = scratch(Means)
    copy_into(there, means)
    there.area, there.gems = area, means.gems - gems
    return best_candidate(game, mind, there, False, candidate).worth


@kernel
def best_candidate(game: Game, mind: Mind, means: Means, in_earnest: bool, candidate: Candidate) -> Candidate:
    no_candidate(candidate)
    if means.gems > 0:
        consider_melee(game, mind, means, candidate)
        consider_ranged(game, mind, means, in_earnest, candidate)
        if in_earnest and has(game, means.model, Skill.WEB_PROJECTION):
            consider_web(game, mind, means, candidate)
    consider_manipulations(game, mind, means, in_earnest, candidate)
    if game.pieces[means.model].abilities:
        consider_spells(game, mind, means, in_earnest, candidate)
    return candidate


@kernel
def arrival_gain(game: Game, mind: Mind, means: Means, subgoal: Subgoal, area: int) -> float:
    """For the subgoals that are done by being there."""
    if area in mind.memory.suspects:
        return subgoal_gain(game, mind, means) * (1.0 if area in subgoal.areas else _CHANCE_FIND)
    if area not in subgoal.areas or not (subgoal.want in (Want.REACH, Want.HOLD) or is_kept(mind, subgoal)):
        return 0.0
    return WINNING if is_winning(mind, subgoal) else subgoal_gain(game, mind, means)


@kernel
def exit_gain(game: Game, mind: Mind, means: Means) -> float:
    done = is_winning(mind, mind.memory.intents[means.model].subgoal) or not has_work_left(game, mind)
    return WINNING if done or turns_left(game, Side.HEROES) == 0 else 3 * subgoal_gain(game, mind, means)


@kernel
def _note(
    plan: TurnPlan, area: int, teleports: bool, flees: bool, gems: int, worth: float, strikes: bool = False
) -> None:
    if worth > plan.worth + 1e-6:
        plan.area, plan.teleports, plan.flees = area, teleports, flees
        plan.gems, plan.worth, plan.strikes = gems, worth, strikes


@kernel
def _consider_fleeing(game: Game, mind: Mind, means: Means, base: int, walks: Walks, plan: TurnPlan) -> None:
    hero, bought = means.model, room_on(game, means, Space.MOVE)
    if is_banned(game, hero, Ban.FLEE):
        return
    teleport, gain = teleport_of(game, mind, hero), exit_gain(game, mind, means)
    for area in game.tags[Tag.EXITS]:
        if is_blocked(game, hero, area):
            continue
        out = 1 + move_hindering(game, hero, area)
        if area in walks.reached and not is_stuck(game, hero) and walks.points[area] + out <= base + bought:
            gems = max(0, walks.points[area] + out - base)
            _note(plan, area, False, True, gems, gain - means.price * gems)
        if teleport != NONE and area != means.area and has_room(game, hero, area):
            gems = max(0, out - (0 if game.pieces[hero].moved else base))
            if gems <= bought and gems + teleport_price(game, mind, teleport, means.area, area) <= means.gems:
                gems += teleport_price(game, mind, teleport, means.area, area)
                _note(plan, area, True, False, gems, gain - means.price * gems)


@kernel
def _is_next_to_subgoal(game: Game, subgoal: Subgoal, area: int) -> bool:
    """Where its last step might be taken: a door is opened, and some quarry struck, from next door."""
    return area in subgoal.areas or (
        bool(game.scenario.obstacles) and bool(game.areas[area].pieces & game.scenario.obstacles)
    )


@kernel
def plan_turn(game: Game, mind: Mind, means: Means, base: int, walks: Walks, plan: TurnPlan) -> TurnPlan:
    """Candidates are looked at closely where his subgoal is, and in the one other area that promises most."""
    hero, here, subgoal = means.model, means.area, mind.memory.intents[means.model].subgoal
    plan.area, plan.teleports, plan.flees, plan.gems, plan.worth = here, False, False, 0, 0.0
    plan.strikes = False
    routes, teleport = routes_for(game, mind, hero), teleport_of(game, mind, hero)
    explore(game, mind, routes, hero, base + max(0, room_on(game, means, Space.MOVE)), walks)
    if leaves_the_board(mind, subgoal):
        _consider_fleeing(game, mind, means, base, walks, plan)
    areas = walks.reached - only(here)
    if teleport != NONE and means.gems > 1:  # next door is enough to get free
        areas |= (subgoal.areas | mind.memory.suspects | game.scenario.areas[here].neighbours) - only(here)
    if plan.worth > 0 or not areas or hero in mind.memory.posted:
        return plan
    values, candidate = value_areas(game, mind, means, teleport != NONE, scratch(AreaValues)), scratch(Candidate)
    routed = takes_the_long_way(game, mind, hero)
    if routed:
        route(game, mind, hero)
    away = mind.memory.to_go[here] if routed else distance_left(game, mind, routes, teleport, here, subgoal.areas)
    staying = arrival_gain(game, mind, means, subgoal, here) - drawbacks(game, mind, means, values, here, means.gems)
    staying += _INERTIA * multiplier(mind, Multiplier.STAYING)
    tempting, temptation = scratch(TurnPlan), 0.0
    tempting.area = NONE
    for area in areas:
        gems, teleports = max(0, walks.points[area] - base) if area in walks.reached else NO_WAY, False
        if teleport != NONE and teleport_price(game, mind, teleport, here, area) < gems and has_room(game, hero, area):
            gems, teleports = teleport_price(game, mind, teleport, here, area), True
        if gems > means.gems:
            continue
        strikes = False
        left = mind.memory.to_go[area] if routed else distance_left(game, mind, routes, teleport, area, subgoal.areas)
        worth = means.pace * (away - left) - staying
        worth += arrival_gain(game, mind, means, subgoal, area) - (0 if teleports else walks.risk[area])
        worth -= means.price * multiplier(mind, Multiplier.STRIDING) * gems
        worth -= drawbacks(game, mind, means, values, area, means.gems - gems)
        if subgoal.want != Want.NOTHING and _is_next_to_subgoal(game, subgoal, area):
            worth += worth_there(game, mind, means, area, gems, candidate)
            gems, strikes = gems + candidate.gems, kind_of(candidate.move) == Act.MELEE
        elif gems < means.gems:
            lure = lure_of(game, mind, values, area)
            if lure and worth + lure > temptation:
                tempting.area, tempting.teleports, tempting.gems, tempting.worth = area, teleports, gems, worth
                temptation = worth + lure
        _note(plan, area, teleports, False, gems, worth, strikes)
    snipes = values.shoots and subgoal.want == Want.KILL and tempting.area != NONE
    snipes = snipes and bool(game.areas[tempting.area].sight & subgoal.areas)
    if tempting.area != NONE and (snipes or temptation > plan.worth):
        worth = tempting.worth + worth_there(game, mind, means, tempting.area, tempting.gems, candidate)
        _note(plan, tempting.area, tempting.teleports, False, tempting.gems + candidate.gems, worth)
    return plan


@kernel
def set_out(game: Game, mind: Mind, hero: int, plan: TurnPlan, walks: Walks, intent: Intent) -> None:
    """Turn a plan into the actions that get him there."""
    intent.steps = 0
    if plan.teleports:
        intent.steps, intent.path[0] = 1, action(Act.USE, hero, plan.area, teleport_of(game, mind, hero))
        return
    if plan.flees:
        intent.steps, intent.path[0] = 1, action(Act.FLEE, hero)
    lay_path(game, hero, plan.area, walks, intent)
