"""Turning a side's goals into what can be done about them now."""

from typing import Annotated

from sim.ai.analysis.goals import Goal, Want
from sim.ai.evaluation.goal_status import wins_by_leaving
from sim.ai.evaluation.travel_time import captors, teleport_of
from sim.ai.mind import Mind, Subgoal, our_goals
from sim.engine.queries.board import areas_of, areas_of_all
from sim.engine.queries.observation import whereabouts
from sim.engine.queries.stats import beside, on_board, side_of
from sim.engine.rules.triggers import is_allowed
from sim.engine.state.codes import Place, Side, Tag
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Record

MAX_SUBGOALS = 32
_OPTIONAL = 1.8
_FETCHING = 8.0  # the worth of each step, where that of a search is 1
_RELAY = 2.2
_CARRYING = 2.5
_ACTING = 6.0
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
    if who and subgoals.count < MAX_SUBGOALS:
        subgoals.count += 1
    return subgoal


@kernel
def goal_areas(game: Game, goal: Goal) -> Bits:
    return goal.areas | areas_of_all(game, goal.near)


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
    destination = goal_areas(game, goal)
    if mind.memory.homeward and goal.serves and state.place != Place.HELD:  # they have enough without it
        return False
    if state.place == Place.HIDDEN:
        _add_search(game, mind, subgoals, index, thing, who, worth)
    elif goal.want == Want.SEARCH or state.place >= Place.DEAD or areas_of(game, thing) & destination:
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
def _add_actions(game: Game, subgoals: Subgoals, goal: Goal, index: int, who: Bits, worth: float) -> None:
    areas = goal_areas(game, goal)
    for ability in goal.targets:
        able = EMPTY
        for model in who:
            state = game.pieces[model]
            allowed = is_allowed(game, game.scenario.abilities[ability].allowance, game.ability_usage[ability], model)
            if allowed and ability in state.abilities and (not goal.needs or goal.needs & state.things):
                able |= only(model)
        if areas or not goal.near:
            _add(subgoals, Want.ACT, index, NONE, areas, able, _ACTING * worth).ability = ability


@kernel
def _add_watch(game: Game, subgoals: Subgoals, goal: Goal, index: int, who: Bits, worth: float) -> None:
    """Stand by each thing, and kill whoever has reached it. The goal that is listed first counts most."""
    worth /= 1 + index
    for thing in goal.targets & game.scenario.things & game.placed[Place.BOARD]:
        _add(subgoals, Want.HOLD, index, thing, areas_of(game, thing), who, _WATCH * worth)
        for foe in beside(game, thing) & game.sides[Side.OVERLORD]:
            _add(subgoals, Want.KILL, index, foe, areas_of(game, thing), who, _RELIEF * worth)


@kernel
def _add_for_goal(game: Game, mind: Mind, subgoals: Subgoals, index: int) -> bool:
    """Whether later goals must still wait for this one."""
    goal, before, waiting = our_goals(mind).steps[index], subgoals.count, False
    who, worth = goal.who & game.sides[mind.side] & on_board(game), _OPTIONAL if goal.optional else 1.0
    if goal.want == Want.KILL or goal.want == Want.OPEN:
        for piece in goal.targets & on_board(game):
            _add(subgoals, goal.want, index, piece, areas_of(game, piece), who, worth)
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
            _add(subgoals, goal.want, index, NONE, only(area), who, worth)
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
                if game.areas[area].pieces & goal.who & game.sides[mind.side]:
                    memory.achieved |= only(index)
        if index in memory.achieved | memory.met or (goal.unless and not goal.unless & game.placed[goal.unless_place]):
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
