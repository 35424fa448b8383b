"""Distances over the terrain as it stands, models aside."""

from typing import Annotated

from sim.ai.analysis.briefing import Briefing
from sim.ai.analysis.hazards import Hazards, mix_tolls, toll
from sim.engine.machine import is_legal
from sim.engine.queries.board import (
    border,
    crossing_cost,
    fall_dice,
    has_room,
    is_way_barred,
    leap_difficulty,
    move_hindering,
    obstacles_between,
)
from sim.engine.queries.position_hash import mix_set
from sim.engine.queries.stats import amount_for, card_of, has, is_hero, side_of
from sim.engine.queries.targets import foes_of
from sim.engine.rules.combat.rolls import plain_mean
from sim.engine.rules.movement import WRECKING_COST, is_wreckable, ways_out
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Ban, Edge, Skill
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_AREAS, MAX_BORDERS
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import ABSENT, FACETS
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import Array, Byte, Long, Record
from sim.jit.vectors import lower_to_sum

_SHELVES, _WAYS = 64, 4  # of the atlas: a key has its shelf, where it takes the place of the table unused for longest


class RouteTable(Record):
    """Movement points between any two areas, for one way of moving over one state of the terrain."""

    ways: Annotated[Array[Bits], MAX_AREAS]  # the areas that are one step from each
    steps: Annotated[Array[Byte], MAX_BORDERS]  # the cost of each such step
    tolls: Annotated[Array[Byte], MAX_AREAS]  # for entering each area, as `hazards` counts them
    cost: Annotated[Array[Annotated[Array[Byte], MAX_AREAS]], MAX_AREAS]  # from, to; with perils, and doors to open


class Atlas(Record):
    """A cache that outlives a game. What it holds follows from its keys, so results do not depend on it."""

    trials: Long  # actions tried on copies of a game, by the minds that share it: a measure of their work
    clock: Long
    keys: Annotated[Array[Long], _SHELVES * _WAYS]
    used: Annotated[Array[Long], _SHELVES * _WAYS]
    route_tables: Annotated[Array[RouteTable], _SHELVES * _WAYS]


@kernel
def crossing(game: Game, model: int, origin: int, to: int) -> tuple[int, int]:
    """The cheapest way across a border now: its cost and its Act."""
    cost = crossing_cost(game, model, origin, to)
    if cost == NO_WAY and is_way_barred(game, model, origin, to):
        return NO_WAY, Act.MOVE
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
        return 0 if has(game, model, Skill.FLYING) else max(0, leap_difficulty(game, model, origin, to) - 1)
    fall = fall_dice(game, model, origin, to)
    if not fall:
        return 0
    frail = not is_hero(game, model) and game.scenario.pieces[model].life == 1
    return NO_WAY if frail else int(2 * plain_mean(game, fall) + 0.5)


@kernel
def barrier(game: Game, model: int, origin: int, to: int) -> int:
    """The thing that shuts a border and that this model could open or smash, or NONE."""
    edge = border(game, origin, to).edge
    if edge in (Edge.OPEN, Edge.FLAP, Edge.PASSAGE) and not is_way_barred(game, model, origin, to):
        for thing in obstacles_between(game, origin, to):
            card = card_of(game, thing)
            opens = is_hero(game, model) and (card.difficulty > 0 or bool(card.keys & game.pieces[model].things))
            if card.blocks_movement and (opens or thing in foes_of(game, model)):
                return thing
    return NONE


@kernel
def _forcing(game: Game, model: int, origin: int, to: int) -> int:
    """Opening or smashing what shuts a border, as movement points."""
    thing = barrier(game, model, origin, to)
    if thing == NONE:
        return NO_WAY
    return 2 + max(card_of(game, thing).difficulty, game.scenario.pieces[thing].life // 2)


@kernel
def planned_cost(game: Game, model: int, origin: int, to: int) -> int:
    cost = crossing(game, model, origin, to)[0]
    return cost + peril(game, model, origin, to) if cost < NO_WAY else _forcing(game, model, origin, to)


@kernel
def _draw_steps(game: Game, model: int, origin: int, routes: RouteTable) -> None:
    row, ways = routes.cost[origin], EMPTY
    for to in range(MAX_AREAS):
        row[to] = NO_WAY
    for to in ways_out(game, origin):
        cost = crossing(game, model, origin, to)[0]
        routes.steps[game.scenario.border_between[origin][to]] = cost
        ways |= only(to if cost < NO_WAY else NONE)
        cost = cost + peril(game, model, origin, to) if cost < NO_WAY else _forcing(game, model, origin, to)
        row[to] = min(NO_WAY, cost + routes.tolls[to])
    routes.ways[origin], row[origin] = ways, 0


@kernel
def _draw(game: Game, hazards: Hazards, model: int, routes: RouteTable) -> None:
    """Floyd and Warshall's shortest paths."""
    count = game.scenario.area_count
    for area in range(count):
        routes.tolls[area] = toll(game, hazards, model, area) if hazards.count else 0
    for origin in range(count):
        _draw_steps(game, model, origin, routes)
    for via in range(count):
        for origin in range(count):
            lower_to_sum(routes.cost[origin], routes.cost[via], routes.cost[origin][via])


@kernel
def _particulars(game: Game, briefing: Briefing, model: int) -> int:
    """A hash of all that `planned_cost` and `toll` read of a model, but for its skills."""
    state, hazards, key = game.pieces[model], briefing.hazards, 0
    if briefing.rough:
        key |= state.bans & (Ban.DOORS | Ban.JUMP_DOWN) | side_of(game, model) << 2
        key |= int(is_hero(game, model)) << 1 | int(game.scenario.pieces[model].life == 1)
    if model in briefing.privileged:
        key = mix(key, MAX_AREAS + model)
    for index in state.modifiers & game.scenario.wayward:
        modifier = game.scenario.modifiers[index]
        key = mix(mix(key, index), amount_for(game, modifier, model))
        for facet in range(FACETS if modifier.narrowed else 0):
            if modifier.narrowing[facet] != ABSENT:
                key = mix_set(key, game.scopes[modifier.scope].facets[facet])
    for thing in state.things & briefing.keys:
        key = mix(key, thing)
    return mix(mix_tolls(game, hazards, model, key), 0)


@kernel
def look_up_routes(game: Game, briefing: Briefing, atlas: Atlas, model: int) -> RouteTable:
    """The next call may reuse it."""
    key = (game.pieces[model].skills & briefing.ways | 1) ^ game.terrain  # never 0, as a blank table's is
    if briefing.particular:
        key ^= _particulars(game, briefing, model)
    shelf = place = _WAYS * (mix(key, 0) & _SHELVES - 1)
    for index in range(shelf, shelf + _WAYS):
        if atlas.keys[index] == key:
            atlas.used[index] = atlas.clock
            return atlas.route_tables[index]
        place = index if atlas.used[index] < atlas.used[place] else place
    atlas.clock += 1
    atlas.keys[place], atlas.used[place] = key, atlas.clock
    _draw(game, briefing.hazards, model, atlas.route_tables[place])
    return atlas.route_tables[place]


@kernel
def nearest(routes: RouteTable, origin: int, areas: Bits) -> int:
    least = NO_WAY
    for area in areas:
        least = min(least, routes.cost[origin][area])
    return least


@kernel
def step_cost(game: Game, routes: RouteTable, origin: int, to: int) -> int:
    """For one of `routes.ways[origin]`."""
    return routes.steps[game.scenario.border_between[origin][to]]


@kernel
def count_hindering(game: Game, model: int, routes: RouteTable, hindered: RouteTable) -> RouteTable:
    """Fill in the costs from where a leaper stands, with the hindering that he pays unless he sets out by a leap."""
    here = game.pieces[model].area
    for area in range(game.scenario.area_count):
        least = routes.cost[here][area] + move_hindering(game, model, here)
        for far in routes.ways[here] & game.scenario.areas[here].gaps:
            least = min(least, planned_cost(game, model, here, far) + routes.tolls[far] + routes.cost[far][area])
        hindered.cost[here][area] = 0 if area == here else min(least, NO_WAY)
    return hindered


@kernel
def step_clear(game: Game) -> int:
    """For a flier over a full area, where it may not stop: any way on, to room if there is one. PASS if stranded."""
    model, move = game.passing, PASS
    for to in ways_out(game, game.pieces[model].area):
        if (move == PASS or has_room(game, model, to)) and is_legal(game, action(Act.MOVE, model, to)):
            move = action(Act.MOVE, model, to)
    return move
