"""Distances over the terrain as it stands, models aside."""

from sim.engine.actions import Act, action
from sim.engine.board import border, crossing_cost, fall_dice, obstacles_between
from sim.engine.codes import Ban, Edge, Skill, Stat
from sim.engine.game import Game
from sim.engine.jit.bits import EMPTY, NONE, Bits, first, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.hashing import mix
from sim.engine.movement import WRECKING_COST, is_wreckable, ways_out
from sim.engine.rolls import plain_mean
from sim.engine.scenario import NO_WAY
from sim.engine.stats import card_of, has, is_hero, modified, on_board, side_of, unit_of
from sim.engine.targets import foes_of
from sim.tactics.mind import FIELDS, Field, Mind

_WAYS = Skill.CLIMB | Skill.SWIMMING | Skill.FLYING | Skill.INTANGIBLE | Skill.LEAP | Skill.WALL_WRECKER
_OUTWARD = 1 << 60
STRETCH = 2  # bought points that a threat is reckoned with


@kernel
def survey(game: Game, mind: Mind) -> None:
    """Note the state of walls and doors. Call it before asking for distances, if they may have changed."""
    terrain = 0
    for thing in game.scenario.obstacles & on_board(game):
        terrain ^= mix(thing, game.pieces[thing].area)
    if game.scenario.skills_in_play & Skill.WALL_WRECKER:
        for area in range(game.scenario.area_count):
            for other in game.areas[area].breached:
                terrain ^= mix(area + NONE, other)
    mind.memory.terrain = terrain


@kernel
def crossing(game: Game, model: int, origin: int, to: int) -> tuple[int, int]:
    """The cheapest way across a border now: its cost and its Act."""
    cost = crossing_cost(game, model, origin, to)
    if cost > WRECKING_COST and has(game, model, Skill.WALL_WRECKER) and is_wreckable(game, origin, to):
        return WRECKING_COST, Act.WRECK
    if cost == NO_WAY and has(game, model, Skill.LEAP) and border(game, origin, to).edge == Edge.GAP:
        return border(game, origin, to).cost, Act.LEAP
    return cost, Act.MOVE


@kernel
def step(game: Game, model: int, origin: int, to: int) -> int:
    return action(crossing(game, model, origin, to)[1], model, to)


@kernel
def peril(game: Game, model: int, origin: int, to: int) -> int:
    """What a fall or a leap adds to a border, as movement points."""
    way = border(game, origin, to)
    if way.edge == Edge.GAP:
        return 0 if has(game, model, Skill.FLYING) else max(0, way.difficulty - 1)
    fall = fall_dice(game, model, origin, to)
    if not fall:
        return 0
    frail = not is_hero(game, model) and game.scenario.pieces[model].life == 1
    return NO_WAY if frail else int(2 * plain_mean(game, fall) + 0.5)


@kernel
def barrier(game: Game, model: int, origin: int, to: int) -> int:
    """The thing that shuts a border and that this model could open or smash, or NONE."""
    edge = border(game, origin, to).edge
    if edge == Edge.OPEN or edge == Edge.FLAP:
        for thing in obstacles_between(game, origin, to):
            card = card_of(game, thing)
            opens = is_hero(game, model) and (card.difficulty > 0 or bool(card.keys & game.pieces[model].things))
            if card.blocks_movement and (opens or thing in foes_of(game, model)):
                return thing
    return NONE


@kernel
def planned_cost(game: Game, model: int, origin: int, to: int) -> int:
    cost = crossing(game, model, origin, to)[0]
    if cost < NO_WAY:
        return cost + peril(game, model, origin, to)
    thing = barrier(game, model, origin, to)
    if thing == NONE:
        return NO_WAY
    return 2 + max(card_of(game, thing).difficulty, game.scenario.pieces[thing].life // 2)


@kernel
def _spread(game: Game, model: int, areas: Bits, outward: bool, field: Field) -> None:
    for area in range(game.scenario.area_count):
        field.cost[area] = 0 if area in areas else NO_WAY
    frontier = areas
    while frontier:
        area = first(frontier)
        frontier -= only(area)
        for other in ways_out(game, area):
            origin, to = (area, other) if outward else (other, area)
            cost = field.cost[area] + planned_cost(game, model, origin, to)
            if cost < field.cost[other]:
                field.cost[other] = cost
                frontier |= only(other)


@kernel
def _mark_reach(game: Game, model: int, field: Field) -> None:
    movement = game.pieces[model].movement
    field.reach = field.stretch = EMPTY
    for area in range(game.scenario.area_count):
        struck = game.areas[area].sight if unit_of(game, model).ranged and not is_hero(game, model) else only(area)
        if has(game, model, Skill.REACH):
            struck |= game.scenario.areas[area].neighbours & game.areas[area].sight
        if field.cost[area] <= movement:
            field.reach |= struck
        if field.cost[area] <= movement + min(movement, STRETCH):
            field.stretch |= struck


@kernel
def _field(game: Game, mind: Mind, model: int, areas: Bits, outward: bool) -> Field:
    state = game.pieces[model]
    # All that `planned_cost` and `_mark_reach` read of the model.
    mover = state.skills & (_WAYS | Skill.REACH) | (state.bans & Ban.DOORS) << 33 | side_of(game, model) << 42
    mover |= int(is_hero(game, model)) << 44 | int(game.scenario.pieces[model].life == 1) << 45
    if state.modifiers:
        mover ^= mix(modified(game, model, Stat.MOVE_COST, 0), 0)
    if outward:
        mover ^= _OUTWARD | state.movement << 47 | int(unit_of(game, model).ranged != 0) << 46
    key = mind.memory.terrain ^ mover
    for area in areas:
        key = mix(key, area)
    for thing in state.things & mind.briefing.keys:
        key = mix(key, NONE + thing)
    field = mind.atlas.fields[key & (FIELDS - 1)]
    if field.key != key | 1:
        field.key = key | 1
        _spread(game, model, areas, outward, field)
        if outward:
            _mark_reach(game, model, field)
    return field


@kernel
def toward(game: Game, mind: Mind, model: int, areas: Bits) -> Field:
    """From every area to the nearest of these. The next call may reuse the field."""
    return _field(game, mind, model, areas, False)


@kernel
def around(game: Game, mind: Mind, model: int) -> Field:
    """From the model's area to every other."""
    return _field(game, mind, model, only(game.pieces[model].area), True)
