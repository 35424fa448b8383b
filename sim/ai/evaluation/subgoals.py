"""Turning a side's goals into what can be done about them now."""

from typing import Annotated

from sim.ai.analysis.goals import Goal, Want
from sim.ai.evaluation.action_sites import Sites, find_sites, goal_areas
from sim.ai.evaluation.combat_strength import gear_of
from sim.ai.evaluation.goal_status import has_lapsed, wins_by_leaving
from sim.ai.evaluation.travel_time import captors, teleport_of
from sim.ai.mind import Mind, Subgoal, our_goals
from sim.engine.queries.board import areas_of
from sim.engine.queries.observation import whereabouts
from sim.engine.queries.stats import beside, card_of, is_banned, on_board, side_of
from sim.engine.state.codes import Ban, Place, Side, Tag
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Record, scratch

MAX_SUBGOALS = 32
_MOST_SITES = 8  # that are shared out one by one
_OPTIONAL = 1.8
_FETCHING = 8.0  # the worth of each step, where that of a search is 1
_ARMING = 8.0
_RELAY = 2.2
_CARRYING = 2.5
_ACTING = 6.0
_WAITING = 0.15  # where an action cannot be taken yet, as a share of that
_STALKING = 0.1  # likewise, a quarry that cannot be hurt yet
_ESCORT = 0.34
_RESCUE = 0.26
_WATCH = 0.18
_RELIEF = 2.8


class Subgoals(Record):
    count: int
    open: Annotated[Array[Subgoal], MAX_SUBGOALS + 1]


@kernel
def _add(subgoals: Subgoals, want: int, goal: int, target: int, areas: Bits, who: Bits, worth: float) -> Subgoal:
    subgoal = subgoals.open[subgoals.count]
    subgoal.want, subgoal.goal, subgoal.target, subgoal.ability = want, goal, target, NONE
    subgoal.areas, subgoal.who, subgoal.worth = areas, who, worth
    subgoal.together = False
    if who and subgoals.count < MAX_SUBGOALS:
        subgoals.count += 1
    return subgoal


@kernel
def destination_of(game: Game, goal: Goal) -> Bits:
    """Of what must be carried."""
    return goal_areas(game, goal) if goal.areas | goal.near else game.tags[Tag.EXITS]


@kernel
def _add_search(game: Game, mind: Mind, subgoals: Subgoals, index: int, thing: int, who: Bits, worth: float) -> None:
    ability = NONE
    for search in mind.briefing.searches:
        if thing in mind.briefing.profiles[search].sought:
            ability = search
    if ability != NONE:
        for model in who:
            who -= EMPTY if ability in game.pieces[model].abilities else only(model)
    else:
        mind.memory.suspects |= whereabouts(game, thing, mind.side)
    for area in whereabouts(game, thing, mind.side):
        _add(subgoals, Want.SEARCH, index, thing, only(area), who, worth).ability = ability


@kernel
def _add_for_thing(game: Game, mind: Mind, subgoals: Subgoals, index: int, thing: int, who: Bits, worth: float) -> bool:
    """The next step toward having or delivering a thing. Whether the goal is still open for it."""
    goal, state = our_goals(mind).steps[index], game.pieces[thing]
    delivered = bool(areas_of(game, thing) & goal_areas(game, goal)) and not goal.needs
    if mind.memory.homeward and goal.serves and state.place != Place.HELD:  # they have enough without it
        return False
    if state.place == Place.HIDDEN:
        _add_search(game, mind, subgoals, index, thing, who, worth)
    elif goal.want == Want.SEARCH or state.place >= Place.DEAD or delivered:
        return False
    elif state.place == Place.BOARD:
        _add(subgoals, Want.TAKE, index, thing, areas_of(game, thing), who, _FETCHING * worth)
    elif state.place == Place.DECK:
        for chest in mind.briefing.chests & on_board(game):
            _add(subgoals, Want.OPEN, index, chest, areas_of(game, chest), who, worth)
    elif state.place == Place.HELD and side_of(game, state.holder) != mind.side:
        _add(subgoals, Want.KILL, index, state.holder, areas_of(game, thing), who, worth)
    elif state.place == Place.HELD and goal.want == Want.CARRY:
        carrier = state.holder
        _add(subgoals, Want.CARRY, index, thing, destination_of(game, goal), only(carrier), _CARRYING * worth)
        if carrier in game.scenario.heroes & on_board(game):
            _add(subgoals, Want.TAKE, index, thing, areas_of(game, thing), who - only(carrier), _RELAY * worth)
            _add(subgoals, Want.PROTECT, index, carrier, areas_of(game, thing), who - only(carrier), _ESCORT * worth)
            captor = first(captors(game, carrier, game.pieces[carrier].area))
            if captor != NONE and teleport_of(game, mind, carrier) == NONE:
                _add(subgoals, Want.KILL, index, captor, areas_of(game, captor), who - only(carrier), _RESCUE * worth)
    else:
        return state.place == Place.STOCK
    return True


@kernel
def _add_site(subgoals: Subgoals, goal: int, ability: int, areas: Bits, model: int, worth: float) -> Subgoal:
    """Those who would do the same in the same place share one subgoal."""
    for index in range(subgoals.count):
        subgoal = subgoals.open[index]
        if subgoal.goal == goal and subgoal.ability == ability and subgoal.areas == areas and subgoal.worth == worth:
            subgoal.who |= only(model)
            return subgoal
    subgoal = _add(subgoals, Want.ACT, goal, NONE, areas, only(model), worth)
    subgoal.ability = ability
    return subgoal


@kernel
def _add_action(game: Game, subgoals: Subgoals, goal: Goal, index: int, ability: int, model: int, worth: float) -> None:
    sites = scratch(Sites)
    find_sites(game, goal, model, ability, sites)
    areas = sites.ready or sites.pending
    worth *= 1.0 if sites.ready or goal.together else _WAITING
    if not (goal.areas | goal.near or goal.afar):
        if sites.ready:
            _add_site(subgoals, index, ability, EMPTY, model, worth)
    elif goal.afar or goal.needs or len(areas) > _MOST_SITES:  # any will do, and each holder has his own to use
        if areas:
            _add_site(subgoals, index, ability, areas, model, worth).together = goal.together or bool(goal.needs)
    else:
        for area in areas:
            _add_site(subgoals, index, ability, only(area), model, worth).together = goal.together


@kernel
def _add_actions(game: Game, subgoals: Subgoals, goal: Goal, index: int, who: Bits, worth: float) -> None:
    for ability in goal.targets:
        for model in who & game.scenario.heroes:
            state = game.pieces[model]
            if ability in state.abilities and (not goal.needs or goal.needs & state.things):
                _add_action(game, subgoals, goal, index, ability, model, _ACTING * worth)


@kernel
def _add_watch(game: Game, subgoals: Subgoals, goal: Goal, index: int, who: Bits, worth: float) -> None:
    """Stand by each thing, and kill whoever has reached it. Of a plan's goals, the first counts most."""
    worth /= 1 + index * goal.planned
    watched = EMPTY
    for piece in goal.targets & game.placed[Place.BOARD] - game.scenario.heroes:
        areas = areas_of(game, piece)
        if areas - watched and (piece in game.scenario.things or not goal.planned):
            watched |= areas
            _add_post(game, subgoals, index, piece, areas, beside(game, piece), who, worth)
    for area in goal.areas - watched:
        _add_post(game, subgoals, index, NONE, only(area), game.areas[area].pieces, who, worth)


@kernel
def _add_post(
    game: Game, subgoals: Subgoals, index: int, ward: int, areas: Bits, present: Bits, who: Bits, worth: float
) -> None:
    _add(subgoals, Want.HOLD, index, ward, areas, who, _WATCH * worth)
    for foe in present & game.sides[Side.OVERLORD]:
        _add(subgoals, Want.KILL, index, foe, areas, who, _RELIEF * worth)


@kernel
def _holders(game: Game, models: Bits, things: Bits) -> Bits:
    """Those that hold one of these; all of them, if none is asked for."""
    for model in models if things else EMPTY:
        models -= only(NONE if game.pieces[model].things & things else model)
    return models


@kernel
def _unarmed(game: Game, mind: Mind, models: Bits) -> Bits:
    found = EMPTY
    for hero in models & game.scenario.heroes:
        found |= only(hero if gear_of(game, mind, hero).weapon == NONE else NONE)
    return found


@kernel
def _add_for_goal(game: Game, mind: Mind, subgoals: Subgoals, index: int) -> bool:
    """Whether later goals must still wait for this one."""
    goal, before, waiting = our_goals(mind).steps[index], subgoals.count, False
    who, worth = goal.who & game.sides[mind.side] & on_board(game), _OPTIONAL if goal.optional else 1.0
    if goal.want == Want.KILL:
        for piece in goal.targets & on_board(game):
            share = _STALKING if is_banned(game, piece, Ban.BE_HURT | Ban.BE_TARGETED) else 1.0
            _add(subgoals, Want.KILL, index, piece, areas_of(game, piece), who, worth * share)
    elif goal.want == Want.OPEN:
        carried = EMPTY
        for hero in game.scenario.heroes & on_board(game):
            carried |= game.pieces[hero].things
        for lock in goal.targets & (on_board(game) | carried):
            card, waiting = card_of(game, lock), True
            able = who if card.difficulty else _holders(game, who, card.keys)
            _add(subgoals, Want.OPEN, index, lock, areas_of(game, lock), able, worth)
    elif goal.want == Want.EQUIP:
        for weapon in goal.targets & on_board(game):
            _add(subgoals, Want.TAKE, index, weapon, areas_of(game, weapon), _unarmed(game, mind, who), _ARMING)
    elif goal.want == Want.TAKE or goal.want == Want.CARRY or goal.want == Want.SEARCH:
        for thing in goal.targets:
            waiting |= _add_for_thing(game, mind, subgoals, index, thing, who, worth)
    elif goal.want == Want.ACT:
        _add_actions(game, subgoals, goal, index, who, worth)
    elif goal.want == Want.PROTECT:
        _add_watch(game, subgoals, goal, index, who, worth)
        return False
    elif goal.want == Want.REACH or goal.want == Want.HOLD:
        for area in goal_areas(game, goal):
            subgoal = _add(subgoals, goal.want, index, NONE, only(area), _holders(game, who, goal.needs), worth)
            subgoal.together = goal.together
    return goal.want != Want.HOLD and (waiting or subgoals.count > before)


@kernel
def has_work_left(game: Game, mind: Mind) -> bool:
    """Whether the heroes have more to do than to get out."""
    return not mind.memory.homeward and bool(mind.memory.undelivered | our_goals(mind).quarry & on_board(game))


@kernel
def list_subgoals(game: Game, mind: Mind, subgoals: Subgoals) -> None:
    goals, memory = our_goals(mind), mind.memory
    subgoals.count, unfinished, required, memory.suspects = 0, EMPTY, 0, EMPTY
    memory.homeward = wins_by_leaving(game, mind)
    for index in range(goals.count):
        goal = goals.steps[index]
        if goal.want == Want.REACH:
            for area in goal_areas(game, goal):
                if _holders(game, game.areas[area].pieces & goal.who & game.sides[mind.side], goal.needs):
                    memory.achieved |= only(index)
        if index in memory.achieved or has_lapsed(game, mind, index):
            continue
        if goal.after & unfinished or _add_for_goal(game, mind, subgoals, index):
            unfinished |= only(index)
            required += int(not goal.optional and goal.want != Want.EXIT)
    memory.undelivered = EMPTY
    for thing in goals.cargo - mind.briefing.keys - game.placed[Place.FLED] - game.placed[Place.DEAD]:
        memory.undelivered |= only(NONE if game.pieces[thing].holder in game.scenario.heroes else thing)
    for index in range(goals.count):  # nobody leaves while there is work to do
        goal = goals.steps[index]
        wins = (index in memory.winning or memory.homeward) and not goal.after & unfinished
        if goal.want == Want.EXIT and (wins or not required) and index not in memory.met and game.tags[Tag.EXITS]:
            for model in goal.targets & on_board(game):
                _add(subgoals, Want.EXIT, index, model, game.tags[Tag.EXITS], only(model), 4.0)
