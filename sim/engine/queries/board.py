"""Sight, room, hindering and the price of a border."""

from sim.engine.queries.stats import (
    bonus,
    card_of,
    change_on_way,
    enemies_of,
    friends_of,
    has,
    has_right,
    is_banned,
    is_banned_against,
    is_kept_from,
    side_of,
)
from sim.engine.state.codes import Ban, Edge, Right, Side, Skill, Stat
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY, Border
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def border(game: Game, origin: int, to: int) -> Border:
    return game.scenario.borders[game.scenario.border_between[origin][to]]


@kernel
def neighbours(game: Game, area: int) -> Bits:
    return game.scenario.areas[area].neighbours


@kernel
def areas_of(game: Game, piece: int) -> Bits:
    """Where a piece is: its holder's area if it is held, and two areas if it is on a border."""
    state = game.pieces[piece]
    if state.area != NONE:
        return only(state.area) | only(state.beyond)
    return EMPTY if state.holder == NONE else only(game.pieces[state.holder].area)


@kernel
def areas_of_all(game: Game, pieces: Bits) -> Bits:
    areas = EMPTY
    for piece in pieces:
        areas |= areas_of(game, piece)
    return areas


@kernel
def pieces_in(game: Game, areas: Bits) -> Bits:
    pieces = EMPTY
    for area in areas:
        pieces |= game.areas[area].pieces
    return pieces


@kernel
def _is_screened(game: Game, origin: int, to: int) -> bool:
    line = game.scenario.lines[origin][to]
    if line.drawn:
        for index in range(line.length - 1):
            if game.areas[line.areas[index]].load >= game.scenario.areas[line.areas[index]].capacity:
                return True
    return False


@kernel
def sight(game: Game, area: int) -> Bits:
    seen = game.areas[area].sight
    if game.scenario.options.occupied_blocks_sight:
        for other in seen:
            if _is_screened(game, area, other):
                seen -= only(other)
    return seen


@kernel
def glimpse_of(game: Game, model: int) -> Bits:
    """The area that it has been lent sight of, if any."""
    return only(game.pieces[model].glimpse) if model in game.seers else EMPTY


@kernel
def sight_of(game: Game, model: int) -> Bits:
    return sight(game, game.pieces[model].area) | glimpse_of(game, model)


@kernel
def has_room(game: Game, piece: int, area: int) -> bool:
    """Whether a piece fits in an area: the opposite of occupied."""
    size = 0 if game.pieces[piece].area == area else game.scenario.pieces[piece].size
    return game.areas[area].load + size <= game.scenario.areas[area].capacity


@kernel
def is_full_with(game: Game, piece: int, area: int) -> bool:
    """Whether nobody else could enter an area, were the piece in it."""
    size = 0 if game.pieces[piece].area == area else game.scenario.pieces[piece].size
    return game.areas[area].load + size >= game.scenario.areas[area].capacity


@kernel
def may_pass_through(game: Game, model: int, area: int) -> bool:
    """Whether a model that does not fit may cross all the same: in the air, or too big for the area at best (A-3)."""
    capacity = game.scenario.areas[area].capacity
    squeezes = game.scenario.pieces[model].size > capacity and game.areas[area].load < capacity
    return squeezes or has(game, model, Skill.FLYING)


@kernel
def hindering(game: Game, model: int, area: int) -> int:
    """Enemies less other friends, were the model in this area (GENE-1)."""
    if model in game.unseen or side_of(game, model) == Side.NEITHER:
        return 0
    present = game.areas[area].pieces - game.unseen - game.bystanders
    enemies = present & game.scenario.models - game.sides[side_of(game, model)]
    return max(0, len(enemies) - len(present & friends_of(game, model))) if enemies else 0


@kernel
def dice_hindering(game: Game, model: int, area: int) -> int:
    return 0 if has(game, model, Skill.CONCENTRATION | Skill.INTANGIBLE) else hindering(game, model, area)


@kernel
def move_hindering(game: Game, model: int, area: int) -> int:
    if has(game, model, Skill.EVASIVE | Skill.FLYING | Skill.INTANGIBLE):
        return 0
    return max(0, hindering(game, model, area) - (1 if has(game, model, Skill.FELINE_GRACE) else 0))


@kernel
def step_hindering(game: Game, model: int, origin: int, to: int) -> int:
    """A gap is leapt or flown over, and neither is hindered (A-32)."""
    return 0 if to in game.scenario.areas[origin].gaps else move_hindering(game, model, origin)


@kernel
def is_blocked(game: Game, model: int, area: int) -> bool:
    if not game.areas[area].pieces & game.blockers & enemies_of(game, model) - game.unseen:
        return False
    return not (has(game, model, Skill.EVASIVE) or model in game.unseen)


@kernel
def obstacles_between(game: Game, origin: int, to: int) -> Bits:
    """The things on this border, and those that lie in the far area."""
    found = EMPTY
    for thing in game.areas[to].pieces & game.scenario.obstacles:
        if game.pieces[thing].beyond == NONE or thing in game.areas[origin].pieces:
            found |= only(thing)
    return found


@kernel
def flies_over_walls(game: Game, model: int, origin: int, to: int) -> bool:
    indoors = game.scenario.areas[origin].indoors or game.scenario.areas[to].indoors
    return has(game, model, Skill.FLYING) and not (indoors or border(game, origin, to).covered)


@kernel
def is_unimpeded(game: Game, model: int, origin: int, to: int) -> bool:
    """Whether neither the ground nor a door counts for this model here."""
    way = border(game, origin, to)
    if way.edge == Edge.PASSAGE and model in way.free_for:
        return True
    return has(game, model, Skill.INTANGIBLE) or flies_over_walls(game, model, origin, to)


@kernel
def is_watched(game: Game, model: int, origin: int, to: int) -> bool:
    """Whether this is a secret passage with an enemy at either end."""
    if not border(game, origin, to).secret:
        return False
    return bool((game.areas[origin].pieces | game.areas[to].pieces) & enemies_of(game, model) - game.unseen)


@kernel
def drowns(game: Game, model: int, area: int) -> bool:
    deadly = game.scenario.areas[area].deadly and is_water(game, area)
    return deadly and not has(game, model, Skill.SWIMMING | Skill.FLYING | Skill.INTANGIBLE)


@kernel
def passes_walls(game: Game, model: int, origin: int, to: int) -> bool:
    """Whether a modifier opens this border to it."""
    if not bonus(game, model, Stat.PASSES_WALLS):
        return False
    return game.scenario.areas[origin].elevation == game.scenario.areas[to].elevation


@kernel
def _obstacle_cost(game: Game, model: int, origin: int, to: int) -> int:
    cost = 0
    for thing in obstacles_between(game, origin, to):
        if has_right(game, model, Right.IGNORE_OBSTACLES, thing):
            continue
        card = card_of(game, thing)
        shut = card.blocks_movement and not (card.door and has_right(game, model, Right.OPEN_DOORS, thing))
        if shut or (card.door and is_banned_against(game, model, Ban.DOORS, thing, NONE)):
            return NO_WAY
        if card.door or not has(game, model, Skill.FLYING):
            cost += card.move_cost
    return cost


@kernel
def is_water(game: Game, area: int) -> bool:
    tag = game.scenario.water_tag
    return game.scenario.areas[area].water if tag == NONE else area in game.tags[tag]


@kernel
def water_cost(game: Game, model: int, origin: int, to: int) -> int:
    if is_water(game, to):
        return 0 if has(game, model, Skill.SWIMMING | Skill.FLYING) else NO_WAY
    return 1 if is_water(game, origin) and not has(game, model, Skill.FLYING) else 0


@kernel
def _footing(game: Game, origin: int, way: Border) -> int:
    """What the ground left adds to a border's cost. Out of a marsh, an open border's cost is the marsh's own."""
    printed = way.cost if origin in game.scenario.unstable and way.edge == Edge.OPEN and not way.climbers_waive else 0
    return max(0, 1 - printed) if origin in game.unstable else -printed


@kernel
def _open_cost(game: Game, model: int, origin: int, to: int) -> int:
    """What the two areas add to a crossing, with nothing between them."""
    bogged = origin in game.unstable and not has(game, model, Skill.FLYING)
    return water_cost(game, model, origin, to) + int(bogged)


@kernel
def terrain_cost(game: Game, model: int, origin: int, to: int) -> int:
    """What the ground adds to a crossing, or NO_WAY and more."""
    way = border(game, origin, to)
    if to in game.areas[origin].breached:
        return _open_cost(game, model, origin, to)
    if way.edge == Edge.WALL:
        return NO_WAY
    if has(game, model, Skill.FLYING):
        return way.cost if way.edge == Edge.FLAP or way.edge == Edge.PASSAGE else 0
    climbs = has(game, model, Skill.CLIMB)
    if way.edge == Edge.CLIFF or (way.edge == Edge.CLIMB and not climbs):
        return NO_WAY
    cost = (0 if climbs and way.climbers_waive else way.cost) + water_cost(game, model, origin, to)
    return cost + _footing(game, origin, way) if game.unstable | game.scenario.unstable else cost


@kernel
def is_way_barred(game: Game, model: int, origin: int, to: int) -> bool:
    """Whether a rule keeps this model from going this way, by any means of its own."""
    if game.scenario.bans_in_play & Ban.JUMP_DOWN and is_banned(game, model, Ban.JUMP_DOWN):
        falls = origin != NONE and to != NONE and border(game, origin, to).edge == Edge.DROP
        if falls and not has(game, model, Skill.FLYING | Skill.INTANGIBLE):
            return True
    return bool(game.scenario.wayward) and is_kept_from(game, model, Ban.MOVE, origin, to)


@kernel
def may_stand_in(game: Game, model: int, area: int) -> bool:
    here = game.pieces[model].area
    return has_room(game, model, area) and (area == here or not is_kept_from(game, model, Ban.MOVE, here, area))


@kernel
def leap_difficulty(game: Game, model: int, origin: int, to: int) -> int:
    gap = border(game, origin, to)
    return max(0, gap.difficulty + change_on_way(game, model, Stat.LEAP_DIFFICULTY, origin, to, gap.over))


@kernel
def crossing_cost(game: Game, model: int, origin: int, to: int) -> int:
    """Movement points from one area to another, hindering aside, or NO_WAY."""
    way = border(game, origin, to)
    if way.edge == Edge.NOTHING or is_way_barred(game, model, origin, to):
        return NO_WAY
    if way.edge == Edge.GAP:
        return way.cost if has(game, model, Skill.FLYING) else NO_WAY
    cost = 1
    if not is_unimpeded(game, model, origin, to):
        if passes_walls(game, model, origin, to):
            cost += _open_cost(game, model, origin, to)
        else:
            cost += terrain_cost(game, model, origin, to)
            if game.areas[to].pieces & game.scenario.obstacles:
                cost += _obstacle_cost(game, model, origin, to)
    if game.scenario.wayward and cost < NO_WAY:
        cost = max(1, cost + change_on_way(game, model, Stat.MOVE_COST, origin, to))
    return min(cost, NO_WAY)


@kernel
def fall_dice(game: Game, model: int, origin: int, to: int) -> int:
    way = border(game, origin, to)
    if way.edge != Edge.DROP or has(game, model, Skill.FLYING | Skill.INTANGIBLE):
        return 0
    return way.soft_fall if has(game, model, Skill.LEAP) else way.fall


@kernel
def harmless_steps(game: Game, model: int) -> Bits:
    """Where Mind Control can lead a model (A-41)."""
    origin = game.pieces[model].area
    steps = EMPTY
    if origin != NONE and not is_banned(game, model, Ban.BE_CONTROLLED):
        for to in neighbours(game, origin):
            if crossing_cost(game, model, origin, to) < NO_WAY and not fall_dice(game, model, origin, to):
                steps |= only(to) if has_room(game, model, to) else EMPTY
    return steps


@kernel
def steps_towards(game: Game, model: int, areas: Bits) -> Bits:
    """The areas that start its shortest walks, in borders, to the nearest of these. None if it is there."""
    origin, tried = game.pieces[model].area, areas
    while areas and origin != NONE and origin not in tried:
        further, steps = EMPTY, EMPTY
        for area in areas:
            for before in neighbours(game, area) - tried:
                if crossing_cost(game, model, before, area) < NO_WAY and not fall_dice(game, model, before, area):
                    further |= only(before)
                    steps |= only(area if before == origin else NONE)
        if steps:
            return steps
        areas, tried = further, tried | further
    return EMPTY


@kernel
def landing(game: Game, origin: int, to: int, successes: int) -> int:
    """A short throw lands on the way (MANIP-8)."""
    line = game.scenario.lines[origin][to]
    return line.areas[min(successes, line.length) - 1] if successes > 0 and line.length else origin


@kernel
def nearest_room(game: Game, piece: int, areas: Bits) -> int:
    """The first of these areas that a piece fits in, else the nearest that it could walk to from them, else NONE."""
    tried = EMPTY
    while areas:
        further = EMPTY
        for area in areas:
            if has_room(game, piece, area):
                return area
            for to in neighbours(game, area):
                further |= only(to) if crossing_cost(game, piece, area, to) < NO_WAY else EMPTY
        tried |= areas
        areas = further - tried
    return NONE
