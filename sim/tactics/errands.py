"""Turning a side's goals into what can be done about them now, and sharing that out among the heroes."""

from typing import Annotated

from sim.engine.board import areas_of, is_blocked, move_hindering
from sim.engine.codes import Ban, Place, Skill, Tag
from sim.engine.game import Game
from sim.engine.gems import life
from sim.engine.jit.bits import EMPTY, NONE, Bits, first, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.hashing import mix
from sim.engine.jit.records import Array, Record, scratch
from sim.engine.limits import MAX_HEROES
from sim.engine.manipulation import can_lift
from sim.engine.scenario import NO_WAY
from sim.engine.secrets import whereabouts
from sim.engine.stats import card_of, has, is_banned, on_board, side_of
from sim.engine.triggers import is_allowed
from sim.tactics.goals import Goal, Want
from sim.tactics.kit import burden
from sim.tactics.mind import Errand, Mind, our_goals
from sim.tactics.routes import chart_for, nearest
from sim.tactics.tempers import whim
from sim.tactics.threats import blow_past_armor
from sim.tactics.tricks import Use

MAX_ERRANDS = 32
_PATIENCE = 1.0  # rounds: keeps a near errand from outweighing all else


class Errands(Record):
    count: int
    open: Annotated[Array[Errand], MAX_ERRANDS + 1]


class Appeals(Record):
    of: Annotated[Array[Annotated[Array[float], MAX_ERRANDS]], MAX_HEROES]


@kernel
def _add(errands: Errands, want: int, goal: int, target: int, areas: Bits, who: Bits, worth: float) -> Errand:
    errand = errands.open[errands.count]
    errand.want, errand.goal, errand.target, errand.ability = want, goal, target, NONE
    errand.areas, errand.who, errand.worth = areas, who, worth
    if who and errands.count < MAX_ERRANDS:
        errands.count += 1
    return errand


@kernel
def goal_areas(game: Game, goal: Goal) -> Bits:
    areas = goal.areas
    for piece in goal.near:
        areas |= areas_of(game, piece)
    return areas


@kernel
def _add_search(game: Game, mind: Mind, errands: Errands, index: int, thing: int, who: Bits, worth: float) -> None:
    ability = NONE
    for search in mind.briefing.searches:
        if thing in mind.briefing.tricks[search].sought:
            ability = search
    if ability != NONE:
        for model in who:
            who -= EMPTY if ability in game.pieces[model].abilities else only(model)
    for area in whereabouts(game, thing, mind.side):
        _add(errands, Want.SEARCH, index, thing, only(area), who, worth).ability = ability


@kernel
def _add_for_thing(game: Game, mind: Mind, errands: Errands, index: int, thing: int, who: Bits, worth: float) -> bool:
    """The next step toward having or delivering a thing. Whether the goal is still open for it."""
    goal, state = our_goals(mind).steps[index], game.pieces[thing]
    destination = goal_areas(game, goal)
    if state.place == Place.HIDDEN:
        _add_search(game, mind, errands, index, thing, who, worth)
    elif goal.want == Want.SEARCH or state.place >= Place.DEAD or areas_of(game, thing) & destination:
        return False
    elif state.place == Place.BOARD:
        _add(errands, Want.TAKE, index, thing, areas_of(game, thing), who, 2 * worth)
    elif state.place == Place.DECK:
        for chest in mind.briefing.chests & on_board(game):
            _add(errands, Want.OPEN, index, chest, areas_of(game, chest), who, worth)
    elif state.place == Place.HELD and side_of(game, state.holder) != mind.side:
        _add(errands, Want.KILL, index, state.holder, areas_of(game, thing), who, worth)
    elif state.place == Place.HELD and goal.want == Want.CARRY:
        areas = destination if goal.areas | goal.near else game.tags[Tag.EXITS]
        _add(errands, Want.CARRY, index, thing, areas, only(state.holder), 4 * worth)
    else:
        return state.place == Place.STOCK
    return True


@kernel
def _add_actions(game: Game, errands: Errands, goal: Goal, index: int, who: Bits, worth: float) -> None:
    areas = goal_areas(game, goal)
    for ability in goal.targets:
        able = EMPTY
        for model in who:
            state = game.pieces[model]
            allowed = is_allowed(game, game.scenario.abilities[ability].allowance, game.ability_usage[ability], model)
            if allowed and ability in state.abilities and (not goal.needs or goal.needs & state.things):
                able |= only(model)
        if areas or not goal.near:
            _add(errands, Want.ACT, index, NONE, areas, able, 2 * worth).ability = ability


@kernel
def _add_for_goal(game: Game, mind: Mind, errands: Errands, index: int) -> bool:
    """Whether later goals must still wait for this one."""
    goal, before, waiting = our_goals(mind).steps[index], errands.count, False
    who, worth = goal.who & game.scenario.sides[mind.side] & on_board(game), 0.8 if goal.optional else 1.0
    if goal.want == Want.KILL or goal.want == Want.OPEN:
        for piece in goal.targets & on_board(game):
            _add(errands, goal.want, index, piece, areas_of(game, piece), who, worth)
    elif goal.want == Want.TAKE or goal.want == Want.CARRY or goal.want == Want.SEARCH:
        for thing in goal.targets:
            waiting |= _add_for_thing(game, mind, errands, index, thing, who, worth)
    elif goal.want == Want.ACT:
        _add_actions(game, errands, goal, index, who, worth)
    elif goal.want == Want.REACH or goal.want == Want.HOLD:
        for area in goal_areas(game, goal):
            _add(errands, goal.want, index, NONE, only(area), who, worth)
    return goal.want != Want.HOLD and (waiting or errands.count > before)


@kernel
def list_errands(game: Game, mind: Mind, errands: Errands) -> None:
    goals, memory = our_goals(mind), mind.memory
    errands.count, unfinished, required = 0, EMPTY, 0
    for index in range(goals.count):
        goal = goals.steps[index]
        if goal.want == Want.REACH:
            for area in goal_areas(game, goal):
                if game.areas[area].pieces & goal.who & game.scenario.sides[mind.side]:
                    memory.achieved |= only(index)
        if index in memory.achieved or (goal.unless and not goal.unless & game.placed[goal.unless_place]):
            continue
        if goal.after & unfinished or _add_for_goal(game, mind, errands, index):
            unfinished |= only(index)
            required += int(not goal.optional and goal.want != Want.EXIT)
    memory.open_errands = required
    for index in range(goals.count):  # nobody leaves while there is work to do
        if goals.steps[index].want == Want.EXIT and not required and game.tags[Tag.EXITS]:
            for model in goals.steps[index].targets & on_board(game):
                _add(errands, Want.EXIT, index, model, game.tags[Tag.EXITS], only(model), 4.0)


@kernel
def teleport_of(game: Game, mind: Mind, model: int) -> int:
    if has(game, model, Skill.SPELL_CASTER):
        for ability in game.pieces[model].abilities - mind.memory.refused:
            if mind.briefing.tricks[ability].use == Use.TELEPORT:
                return ability
    return NONE


@kernel
def teleport_price(game: Game, mind: Mind, ability: int, origin: int, to: int) -> int:
    trick = mind.briefing.tricks[ability]
    return trick.price + trick.price_per_area * game.scenario.distance[origin][to]


@kernel
def journey(game: Game, mind: Mind, model: int, origin: int, areas: Bits) -> int:
    """Movement points, or gems to teleport, to the nearest of these areas."""
    if not areas:
        return 0
    least, ability = nearest(chart_for(game, mind, model), origin, areas), teleport_of(game, mind, model)
    if ability != NONE:
        for area in areas:
            least = min(least, teleport_price(game, mind, ability, origin, area))
    return least


@kernel
def _appeal(game: Game, mind: Mind, hero: int, errand: Errand) -> float:
    """Worth for each round that it would take him."""
    state = game.pieces[hero]
    points = journey(game, mind, hero, state.area, errand.areas)
    if points >= NO_WAY or (points > 0 and is_banned(game, hero, Ban.MOVE)):
        return 0.0
    worth, speed, area = errand.worth, state.movement + 2, first(errand.areas)
    if errand.want == Want.KILL:
        blow = blow_past_armor(game, mind, hero, errand.target, life(game, hero))
        worth *= mind.weights.hunting * min(1.0, 0.1 + blow / (life(game, errand.target) + 2))
    elif errand.want == Want.TAKE:
        if not can_lift(game, hero, errand.target):
            return 0.0
        points += int(burden(game, hero, card_of(game, errand.target).encumbrance))
    if area != NONE and errand.want != Want.KILL and teleport_of(game, mind, hero) == NONE:
        points += move_hindering(game, hero, area) + (4 if is_blocked(game, hero, area) else 0)
    return worth / (_PATIENCE + points / speed)


@kernel
def _situation(game: Game, mind: Mind) -> int:
    """Changes when the errands may have."""
    key = mix(game.turn, len(game.tags[Tag.EXITS]) + len(game.scenario.heroes & on_board(game)))
    for piece in our_goals(mind).watched:
        state = game.pieces[piece]
        key = mix(key, state.place + 8 * (state.holder + 256 * len(state.suspects)))
    return key


@kernel
def _keeps_him_here(game: Game, mind: Mind, errand: Errand) -> bool:
    """The last hero on the board does not leave with part of the load while there is more to do."""
    leaves = errand.want == Want.CARRY and errand.areas == game.tags[Tag.EXITS]
    if not leaves or len(game.scenario.heroes & on_board(game)) > 1:
        return False
    carried = game.pieces[first(errand.who)].things | game.placed[Place.FLED]
    return bool(our_goals(mind).cargo - carried - mind.briefing.keys - game.placed[Place.DEAD]) or bool(
        our_goals(mind).quarry & on_board(game)
    )


@kernel
def assign_errands(game: Game, mind: Mind) -> bool:
    """Give each hero the errand that suits him best, the best match first. Whether anything had changed."""
    memory, situation = mind.memory, _situation(game, mind)
    if memory.situation == situation:
        return False
    memory.situation = situation
    errands, appeals = scratch(Errands), scratch(Appeals)
    list_errands(game, mind, errands)
    idle = game.scenario.heroes & on_board(game)
    for hero in idle:
        _add(errands, Want.NOTHING, NONE, NONE, EMPTY, EMPTY, 0.0)
        memory.intents[hero].errand, memory.intents[hero].steps = errands.open[errands.count], 0
        for index in range(errands.count):
            errand = errands.open[index]
            suits = hero in errand.who and not _keeps_him_here(game, mind, errand)
            appeals.of[hero][index] = (
                _appeal(game, mind, hero, errand) * whim(mind, hero * MAX_ERRANDS + index) if suits else 0.0
            )
    while idle:
        taker, taken, most = NONE, NONE, 0.0
        for hero in idle:
            for index in range(errands.count):
                if appeals.of[hero][index] > most:
                    taker, taken, most = hero, index, appeals.of[hero][index]
        if taker == NONE:
            break
        memory.intents[taker].errand = errands.open[taken]
        idle -= only(taker)
        for hero in idle:  # the rest would only escort him
            appeals.of[hero][taken] *= mind.weights.teamwork if errands.open[taken].want == Want.KILL else 0.1
    return True
