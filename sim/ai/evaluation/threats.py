"""What the Overlord can do next turn."""

from sim.ai.evaluation.piece_values import has_a_future, turns_left
from sim.ai.mind import Mind, routes_for
from sim.engine.queries.board import neighbours
from sim.engine.queries.gems import reserve, tired
from sim.engine.queries.stats import beside, has, on_board, unit_of
from sim.engine.rules.river import tile_price
from sim.engine.state.codes import Counter, Side, Skill
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.jit.bits import EMPTY, NONE, first, only
from sim.jit.compile import kernel

_ARMOR_SHARE = 2.0  # how far a point of defence blunts the usual attack
_RELUCTANCE = 2.1  # the higher, the likelier a dear tile
_STRETCH = 2  # bought points that a threat is reckoned with; a model that needs them counts for half


@kernel
def weigh_river(game: Game, mind: Mind) -> None:
    """Note how likely the Overlord is to activate each unit next turn: the cheaper, the likelier."""
    memory = mind.memory
    gems = reserve(game, OVERLORD_PURSE) + min(tired(game, OVERLORD_PURSE), game.counters[Counter.RECOVERY])
    for unit in range(game.scenario.unit_count):
        memory.likelihood[unit] = 0.0
    if turns_left(game, Side.OVERLORD) == 0 or not has_a_future(game, Side.HEROES):
        return
    for slot in range(game.river_length):
        unit = game.scenario.tiles[game.river[slot]]
        if unit != NONE and tile_price(game, slot) <= gems:
            memory.likelihood[unit] = max(memory.likelihood[unit], 1 - tile_price(game, slot) / (gems + _RELUCTANCE))


@kernel
def _count_attacker(game: Game, mind: Mind, model: int, count: int) -> None:
    """Add so many like this model to the threats; below 0, take them away."""
    memory, unit = mind.memory, game.scenario.pieces[model].unit
    if not memory.likelihood[unit]:
        return
    share, movement = count * memory.likelihood[unit] / 2, game.pieces[model].movement
    row, wounds = routes_for(game, mind, model).cost[memory.posts[model]], share * mind.briefing.menace[unit]
    if unit_of(game, model).ranged or has(game, model, Skill.REACH | Skill.WEB_PROJECTION):
        struck = EMPTY
        for area in range(game.scenario.area_count):
            if row[area] <= movement:
                near = neighbours(game, area) | only(area)
                struck |= game.areas[area].sight & near if has(game, model, Skill.REACH) else game.areas[area].sight
        for area in struck:
            memory.threat[area] += 2 * wounds
        return
    stretched, pins = movement + min(movement, _STRETCH), share * has(game, model, Skill.BLOCKING)
    for area in range(game.scenario.area_count):
        halves = int(row[area] <= movement) + int(row[area] <= stretched)
        memory.threat[area] += halves * wounds
        if pins:
            memory.pinning[area] += halves * pins
            memory.trapping[area] += halves * pins * (game.scenario.pieces[model].life > 1)


@kernel
def watch_overlord(game: Game, mind: Mind) -> None:
    """Note where his models are and can strike. Set `memory.watched` to nothing if they may have moved."""
    memory, present = mind.memory, game.sides[Side.OVERLORD] & on_board(game)
    if present == memory.watched and present:
        return
    if not memory.watched:
        for area in range(game.scenario.area_count):
            memory.threat[area] = memory.pinning[area] = memory.trapping[area] = 0.0
    for model in present - memory.watched:
        memory.posts[model] = game.pieces[model].area
    for model in memory.watched - present:
        _count_attacker(game, mind, model, -1)
    come = present - memory.watched
    while come:
        model = first(come)
        alike = only(model) if model in game.marked else beside(game, model) & unit_of(game, model).models - game.marked
        _count_attacker(game, mind, model, len(alike & come | only(model)))
        come -= alike | only(model)
    memory.watched, memory.foe_areas, memory.packed, memory.routed = present, EMPTY, EMPTY, EMPTY
    for piece in game.foes[Side.HEROES] & on_board(game):
        memory.foe_areas |= only(game.pieces[piece].area)
    for area in memory.foe_areas:
        memory.packed |= only(area if game.areas[area].load >= game.scenario.areas[area].capacity else NONE)


@kernel
def can_strike(game: Game, mind: Mind, model: int, area: int) -> bool:
    """Whether a model of the Overlord's is likely to attack this area next turn."""
    state = game.pieces[model]
    if not mind.memory.likelihood[game.scenario.pieces[model].unit] or state.area == NONE:
        return False
    in_sight = unit_of(game, model).ranged != 0 and area in game.areas[state.area].sight
    return in_sight or routes_for(game, mind, model).cost[state.area][area] <= state.movement + _STRETCH


@kernel
def blunted(defence: float) -> float:
    """The share of the usual wounds that gets through."""
    return 1 / (1 + _ARMOR_SHARE * defence * (1 + defence / 2))


@kernel
def expected_wounds(game: Game, mind: Mind, area: int, defence: float) -> float:
    """To a model of the heroes' in this area, next turn."""
    return max(0.0, mind.memory.threat[area]) * blunted(defence)
