"""Crossing a border, wrecking a wall, leaping, fleeing, and what happens on arrival."""

from typing import Annotated

from sim.engine.queries.board import (
    border,
    crossing_cost,
    drowns,
    fall_dice,
    has_room,
    is_blocked,
    is_unimpeded,
    is_watched,
    is_way_barred,
    leap_difficulty,
    may_pass_through,
    move_hindering,
    nearest_room,
    neighbours,
    obstacles_between,
    passes_walls,
    terrain_cost,
    water_cost,
)
from sim.engine.queries.exertion import (
    base_points,
    can_pay_points,
    gems_for_points,
    is_barred,
    is_held,
    payer_for,
    points_available,
    slush_toll,
)
from sim.engine.queries.gems import exertion_limit
from sim.engine.queries.stats import beside, card_of, enemies_of, has, has_right, is_hero, on_board, side_of
from sim.engine.rules.combat.death import kill
from sim.engine.rules.combat.harm import afflict
from sim.engine.rules.combat.rolls import roll_pot
from sim.engine.rules.modifiers import expire
from sim.engine.rules.placing import breach, put, relocate, remove_model
from sim.engine.rules.spending import pay_points
from sim.engine.rules.stealth import arrive_by_stealth, reveal_if_witnessed
from sim.engine.rules.triggers import fire
from sim.engine.state.codes import Ban, Blow, Edge, Place, Right, Skill, Space, Tag, Until
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Purpose, Task
from sim.engine.state.limits import MAX_AREAS
from sim.engine.state.pots import RED
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import Trigger
from sim.engine.state.stack import ask, note, pop, push
from sim.jit.bits import NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Code, Record, clear, scratch

WRECKING_COST = 3
WEB_COST = 4
LEAP_DICE = RED


class Stage(Code):
    """Of an arrival: `actor` has come from `extra` to `area`; `amount` is 1 if it was put there."""

    FALL = 0
    RULES = 1
    STEALTH = 2
    REACTIONS = 3
    DONE = 4


class PointsLeft(Record):
    at: Annotated[Array[int], MAX_AREAS]


@kernel
def ways_out(game: Game, area: int) -> Bits:
    return neighbours(game, area) | game.scenario.areas[area].gaps | game.scenario.areas[area].passages


@kernel
def step_price(game: Game, model: int, origin: int, to: int) -> int:
    """As `crossing_cost`, for a model that moves of its own will, now: no route and no rule leads it to drown."""
    if is_watched(game, model, origin, to):
        return NO_WAY
    if drowns(game, model, to) and border(game, origin, to).edge == Edge.OPEN:
        return NO_WAY if obstacles_between(game, origin, to) or is_way_barred(game, model, origin, to) else 1
    return crossing_cost(game, model, origin, to)


@kernel
def can_get_clear(game: Game, model: int, start: int, points: int) -> bool:
    """Whether a model in an area where it may not stop can go on to one where it may."""
    left = scratch(PointsLeft)
    clear(left)
    left.at[start] = points
    frontier = only(start)
    while frontier:
        area = first(frontier)
        frontier -= only(area)
        if is_blocked(game, model, area):
            continue
        for to in ways_out(game, area):
            rest = left.at[area] - step_price(game, model, area, to) - move_hindering(game, model, area)
            if rest >= 0 and to != start and has_room(game, model, to):
                return True
            if rest > left.at[to] and may_pass_through(game, model, to):
                left.at[to] = rest
                frontier |= only(to)
    return False


@kernel
def _can_leave(game: Game, model: int, cost: int) -> bool:
    if cost >= NO_WAY or is_held(game, model):
        return False
    return can_pay_points(game, model, cost + move_hindering(game, model, game.pieces[model].area))


@kernel
def may_move(game: Game, model: int, to: int) -> bool:
    origin = game.pieces[model].area
    if to not in ways_out(game, origin):
        return False
    cost = step_price(game, model, origin, to)
    if not _can_leave(game, model, cost):
        return False
    if has_room(game, model, to):
        return True
    rest = points_available(game, model) - cost - move_hindering(game, model, origin)
    return may_pass_through(game, model, to) and can_get_clear(game, model, to, rest)


@kernel
def _leave(game: Game, model: int, to: int, cost: int) -> None:
    origin = game.pieces[model].area
    hindered = move_hindering(game, model, origin)
    note(game, Happening.MOVES, model, to, origin, cost + hindered, hindered)
    pay_points(game, model, cost + hindered)
    reveal_if_witnessed(game, model)


@kernel
def arrive(game: Game, model: int, origin: int, was_put: int, fall: int = 0) -> None:
    """Start what follows a model's coming into its area."""
    area = game.pieces[model].area
    if fall or game.scenario.options.stealth or game.scenario.ambushers or drowns(game, model, area):
        frame = push(game, Task.ARRIVAL, model)
        frame.area, frame.extra, frame.amount, frame.pot = area, origin, was_put, fall
    else:
        fire(game, Trigger.ENTERS, model, NONE, NONE, area, origin, was_put)


@kernel
def resume_arrival(game: Game, frame: Frame) -> None:
    model, stage = frame.actor, frame.stage
    frame.stage += 1
    if stage == Stage.DONE or game.pieces[model].area != frame.area:
        pop(game)
    elif stage == Stage.FALL and frame.pot:
        afflict(game, model, model, Blow.FALL, frame.pot)
    elif stage == Stage.RULES:
        fire(game, Trigger.ENTERS, model, NONE, NONE, frame.area, frame.extra, frame.amount)
    elif stage == Stage.STEALTH and drowns(game, model, frame.area):  # after the rules, which may save it
        kill(game, model, NONE)
    elif stage == Stage.STEALTH and game.scenario.options.stealth:
        arrive_by_stealth(game, model)
    elif stage == Stage.REACTIONS and model not in game.unseen:
        frame.members = beside(game, model) & enemies_of(game, model) & game.scenario.ambushers
        if frame.members:
            ask(game, 1 - side_of(game, model), Decision.REACT)


@kernel
def carry_to(game: Game, model: int, to: int) -> None:
    """Bring a model to an area by other means than its own movement."""
    origin = game.pieces[model].area
    reveal_if_witnessed(game, model)
    put(game, model, Place.BOARD, to)
    arrive(game, model, origin, 1)


@kernel
def move(game: Game, model: int, to: int) -> None:
    origin = game.pieces[model].area
    _leave(game, model, to, step_price(game, model, origin, to))
    if not (is_unimpeded(game, model, origin, to) or passes_walls(game, model, origin, to)):
        for thing in obstacles_between(game, origin, to):
            if card_of(game, thing).door and not has_right(game, model, Right.IGNORE_OBSTACLES, thing):
                put(game, thing, Place.DEAD)
    fits = has_room(game, model, to)
    relocate(game, model, to)
    expire(game, only(model), Until.MOVED)
    game.passing = NONE if fits else model
    arrive(game, model, origin, 0, fall_dice(game, model, origin, to))


@kernel
def is_stranded(game: Game) -> bool:
    """Whether the model that is passing through an area has lost its way out, as a rule can make it."""
    model = game.passing
    return is_held(game, model) or not can_get_clear(
        game, model, game.pieces[model].area, points_available(game, model)
    )


@kernel
def push_clear(game: Game) -> None:
    model = game.passing
    to = nearest_room(game, model, only(game.pieces[model].area))
    game.passing = NONE
    if to == NONE:
        remove_model(game, model, Place.STOCK)
    elif to != game.pieces[model].area:
        carry_to(game, model, to)


@kernel
def is_wreckable(game: Game, origin: int, to: int) -> bool:
    """Whether there is a wooden wall or a door to break on this border, and nothing sturdier."""
    way = border(game, origin, to)
    wooden = way.wreckable and to not in game.areas[origin].breached
    for thing in obstacles_between(game, origin, to):
        if card_of(game, thing).wreckable and way.edge != Edge.WALL:
            wooden = True
        elif card_of(game, thing).blocks_movement:
            return False
    return wooden and way.edge != Edge.PASSAGE


@kernel
def may_wreck(game: Game, model: int, to: int) -> bool:
    origin = game.pieces[model].area
    if not has(game, model, Skill.WALL_WRECKER) or to not in neighbours(game, origin):
        return False
    if not (is_wreckable(game, origin, to) and has_room(game, model, to)) or is_way_barred(game, model, origin, to):
        return False
    # A door or a barricade in the way makes no cliff passable.
    walled = border(game, origin, to).wreckable
    ground = water_cost(game, model, origin, to) if walled else terrain_cost(game, model, origin, to)
    return ground < NO_WAY and _can_leave(game, model, WRECKING_COST)


@kernel
def wreck(game: Game, model: int, to: int) -> None:
    origin = game.pieces[model].area
    note(game, Happening.WRECKS, model, to, origin)
    _leave(game, model, to, WRECKING_COST)
    way = border(game, origin, to)
    opens = way.wreckable
    for thing in obstacles_between(game, origin, to):
        if card_of(game, thing).wreckable or card_of(game, thing).door:
            opens = opens or (card_of(game, thing).door and way.edge <= Edge.FLAP)
            put(game, thing, Place.DEAD)
    if opens:
        breach(game, origin, to)
    relocate(game, model, to)
    arrive(game, model, origin, 0, fall_dice(game, model, origin, to))
    fire(game, Trigger.WRECKS, model, NONE, NONE, to, origin)


@kernel
def may_leap(game: Game, model: int, to: int) -> bool:
    origin = game.pieces[model].area
    if not has(game, model, Skill.LEAP) or to not in game.scenario.areas[origin].gaps:
        return False
    if is_way_barred(game, model, origin, to):
        return False
    can_land = has_room(game, model, to) and water_cost(game, model, origin, to) < NO_WAY
    return can_land and not is_held(game, model) and can_pay_points(game, model, border(game, origin, to).cost)


@kernel
def leap(game: Game, model: int, to: int) -> None:
    gap, payer = border(game, game.pieces[model].area, to), payer_for(game, model)
    pay_points(game, model, gap.cost)
    push(game, Task.LEAP, model, to)
    roll_pot(game, Purpose.LEAP, model, payer, LEAP_DICE, leap_difficulty(game, model, gap.origin, to))


@kernel
def resume_leap(game: Game, frame: Frame) -> None:
    model, to = frame.actor, frame.target
    gap = border(game, game.pieces[model].area, to)
    pop(game)
    note(game, Happening.LEAPS, model, to, gap.origin, int(game.roll.total >= game.roll.need))
    if game.roll.total >= game.roll.need:
        reveal_if_witnessed(game, model)
        relocate(game, model, to)
        arrive(game, model, gap.origin, 0)
    else:
        fire(game, Trigger.FAILS_LEAP, model, NONE, NONE, gap.over, gap.origin)


@kernel
def may_flee(game: Game, model: int) -> bool:
    at_exit = game.pieces[model].area in game.tags[Tag.EXITS]
    if not at_exit or is_barred(game, model, Ban.FLEE) or is_way_barred(game, model, game.pieces[model].area, NONE):
        return False
    return _can_leave(game, model, 1)


@kernel
def flee(game: Game, model: int) -> None:
    origin = game.pieces[model].area
    _leave(game, model, NONE, 1)
    remove_model(game, model, Place.FLED)
    fire(game, Trigger.FLEES, model, NONE, NONE, origin, origin)


@kernel
def web_cost(game: Game, model: int) -> int:
    """A hero who could never raise four points pays all that he could (A-30)."""
    if not is_hero(game, model):
        return WEB_COST
    gems = exertion_limit(game, model, Space.MOVE) - slush_toll(game, model)
    return max(1, min(WEB_COST, game.pieces[model].movement + gems))


@kernel
def may_break_web(game: Game, model: int) -> bool:
    caught = game.pieces[model].webbed and model in on_board(game) and not is_barred(game, model, Ban.MOVE)
    gems = gems_for_points(game, model)  # past a unit's cap
    return caught and base_points(game, model) + gems >= web_cost(game, model)


@kernel
def break_web(game: Game, model: int) -> None:
    note(game, Happening.BREAKS_FREE, model)
    pay_points(game, model, web_cost(game, model))
    game.pieces[model].webbed = False
