"""What each Op gives, by what it takes. `expressions` runs them."""

from sim.engine.queries.board import (
    areas_of,
    crossing_cost,
    harmless_steps,
    has_room,
    landing,
    may_stand_in,
    move_hindering,
    neighbours,
    pieces_in,
    sight,
    steps_towards,
)
from sim.engine.queries.exertion import can_spend, is_caught
from sim.engine.queries.gems import exertion_limit, life
from sim.engine.queries.relations import related
from sim.engine.queries.stats import enemies_of, friends_of, having, is_hero, live_tiles, on_board, river_tiles, unit_of
from sim.engine.state.game import OVERLORD_PURSE, Game, Task
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import Bindings, Instruction, Op, Slot
from sim.jit.bits import EMPTY, NONE, WIDTH, Bits, only
from sim.jit.compile import kernel


@kernel
def plain_number(game: Game, instruction: Instruction, bindings: Bindings) -> int:
    op = instruction.op
    if op == Op.NUMBER:
        return instruction.value
    if op == Op.COUNTER:
        return game.counters[instruction.value]
    if op == Op.SLOT:
        return bindings.slots[instruction.value]
    if op == Op.OVERLORD_GEMS:
        return game.purses[OVERLORD_PURSE].gems[instruction.value]
    return game.round if op == Op.ROUND else game.active


@kernel
def arithmetic(op: int, a: int, b: int) -> int:
    if op == Op.ADD:
        return a + b
    if op == Op.SUBTRACT:
        return a - b
    if op == Op.MULTIPLY:
        return a * b
    if op == Op.AT_LEAST:
        return int(a >= b)
    if op == Op.EQUAL:
        return int(a == b)
    if op in (Op.AND, Op.OR):
        return int(a != 0 and b != 0) if op == Op.AND else int(a != 0 or b != 0)
    if op == Op.DIVIDE:
        return a // b if b else 0
    return min(a, b) if op == Op.LESSER else max(a, b)


@kernel
def _share(game: Game, instruction: Instruction, member: int) -> int:
    """What one member adds to a sum."""
    op, value = instruction.op, instruction.value
    if op == Op.LIFE:
        return life(game, member)
    if op in (Op.TOKENS, Op.WITH_TOKENS):
        return game.pieces[member].tokens[value]
    if op in (Op.TRACK, Op.WITH_TRACK):
        return game.tracks[value][member]
    if op == Op.ENCUMBRANCE:
        return game.pieces[member].encumbrance
    if op == Op.SPENDABLE:
        return can_spend(game, member, value)
    if op == Op.HINDERING:
        return move_hindering(game, member, game.pieces[member].area)
    if op == Op.ROOM:
        return max(0, game.scenario.areas[member].capacity - game.areas[member].load)
    if op == Op.EXERTION_LIMIT:
        return min(exertion_limit(game, member, value), NO_WAY)
    if op == Op.MAX_ENCUMBRANCE:
        return game.scenario.sheets[member].max_encumbrance
    if op == Op.GEMS:
        return game.purses[member].gems[value] if is_hero(game, member) else 0
    readable = game.face_up | game.face_down if op == Op.SECRET_FACE else game.face_up
    return game.secrets.faces[member] if member in readable else 0


@kernel
def measure(game: Game, instruction: Instruction, members: Bits) -> int:
    if instruction.op == Op.COUNT:
        return len(members)
    if instruction.op == Op.SLOT_OF:
        for slot in range(game.river_length):
            if game.river[slot] in members:
                return slot + 1
        return 0
    total = 0
    for member in members:
        total += _share(game, instruction, member)
    return total


@kernel
def distance(game: Game, origins: Bits, destinations: Bits) -> int:
    least = NO_WAY
    for origin in origins:
        for to in destinations:
            least = min(least, game.scenario.distance[origin][to])
    return least


@kernel
def _step_cost(game: Game, model: int, areas: Bits) -> int:
    origin, least = game.pieces[model].area, NO_WAY
    for to in EMPTY if origin == NONE or is_caught(game, model) else areas & neighbours(game, origin):
        if has_room(game, model, to):
            least = min(least, crossing_cost(game, model, origin, to) + move_hindering(game, model, origin))
    return least


@kernel
def compared(game: Game, op: int, a: Bits, b: Bits) -> int:
    if op == Op.ALL_AMONG:
        return int(not a - b)
    if op == Op.DISTANCE:
        return distance(game, a, b)
    most = 0
    for model in a & game.scenario.models:
        most = max(most, _step_cost(game, model, b))
    return most


@kernel
def _blow_on(game: Game, victim: int) -> int:
    for depth in range(game.depth - 1, -1, -1):
        if game.stack[depth].task == Task.HIT and game.stack[depth].target == victim:
            return game.stack[depth].kind
    return NONE


@kernel
def plain_set(game: Game, instruction: Instruction, bindings: Bindings) -> Bits:
    op, value, found = instruction.op, instruction.value, EMPTY
    if op == Op.MEMBERS:
        return instruction.members
    if op == Op.IN_SLOT:
        return only(bindings.slots[value]) if bindings.slots[value] >= 0 else EMPTY
    if op == Op.PLACED:
        return game.placed[value]
    if op == Op.TAGGED:
        return game.tags[value]
    if op == Op.SKILLED:
        return having(game, game.scenario.models, value)
    if op == Op.MODIFIED:
        for piece in game.marked:
            found |= only(piece) if value in game.pieces[piece].modifiers | game.pieces[piece].awaited else EMPTY
        return found
    if op == Op.CAUTIOUS:
        for hero in game.scenario.heroes:
            found |= only(hero) if game.heroes[hero].cautious else EMPTY
        return found
    if op == Op.UNSEEN:
        return game.unseen
    if op == Op.ON_SIDE:
        return game.sides[value]
    if op == Op.BLOW:
        return only(_blow_on(game, bindings.slots[Slot.TARGET]))
    if op in (Op.FACE_DOWN, Op.FACE_UP):
        return game.face_down if op == Op.FACE_DOWN else game.face_up
    if op == Op.DREDGED:
        return game.dredged
    return river_tiles(game) if op == Op.RIVER else live_tiles(game)


@kernel
def up_to(number: int) -> Bits:
    found = EMPTY
    for member in range(min(number + 1, WIDTH)):
        found |= only(member)
    return found


@kernel
def _related(game: Game, instruction: Instruction, member: int) -> Bits:
    """What one member contributes to an op that maps a set to a set."""
    op, found = instruction.op, EMPTY
    if op == Op.AREAS_OF:
        return areas_of(game, member)
    if op == Op.ADJACENT:
        return neighbours(game, member)
    if op == Op.IN_SIGHT:
        return sight(game, member)
    if op == Op.HELD_BY:
        return game.pieces[member].things
    if op == Op.HOLDERS:
        return only(game.pieces[member].holder)
    if op == Op.FRIENDS:
        return friends_of(game, member) | only(member) & game.scenario.models
    if op == Op.ENEMIES:
        return enemies_of(game, member)
    if op == Op.STEPS:
        return harmless_steps(game, member)
    if Op.TARGETS <= op <= Op.UNSTABLE:
        return related(game, op, member)
    if op == Op.LEFT_AT:
        return only(game.pieces[member].left_at)
    if op == Op.LEFT_FROM:
        for piece in range(game.scenario.piece_count):
            found |= only(piece if game.pieces[piece].left_at == member else NONE)
        return found
    if op == Op.TILES_OF:
        return unit_of(game, member).tiles if member in game.scenario.models else EMPTY
    if op == Op.MODELS_OF:
        unit = game.scenario.tiles[member]
        return EMPTY if unit == NONE else game.scenario.units[unit].models
    for area in range(game.scenario.area_count):
        within = op == Op.WITHIN and game.scenario.distance[member][area] <= instruction.value
        if within or (op == Op.ROOM_FOR and may_stand_in(game, member, area)):
            found |= only(area)
    return found


@kernel
def mapped(game: Game, instruction: Instruction, members: Bits) -> Bits:
    if instruction.op == Op.PIECES_IN:
        return pieces_in(game, members)
    found = EMPTY
    for member in members:
        found |= _related(game, instruction, member)
    return found - members if instruction.op == Op.ADJACENT else found


@kernel
def _nth_tile(game: Game, tiles: Bits, rank: int) -> int:
    if rank < 0:
        rank += len(tiles & river_tiles(game)) + 1
    for slot in range(game.river_length):
        rank -= int(game.river[slot] in tiles)
        if rank == 0 and game.river[slot] in tiles:
            return game.river[slot]
    return NONE


@kernel
def sifted(game: Game, instruction: Instruction, members: Bits, number: int) -> Bits:
    op, found = instruction.op, EMPTY
    if op == Op.WHEN:
        return members if number else EMPTY
    if op == Op.NTH_TILE:
        return only(_nth_tile(game, members, number))
    for member in members & game.face_up if op == Op.SHOWING else members:
        share = _share(game, instruction, member)
        if share == number or (share > number and op != Op.SHOWING):
            found |= only(member)
    return found


@kernel
def combined(game: Game, op: int, a: Bits, b: Bits) -> Bits:
    if op == Op.EITHER:
        return a | b
    if op == Op.EXCEPT:
        return a - b
    found, least = EMPTY, NO_WAY
    for piece in a & on_board(game):
        if op == Op.TOWARDS:
            found |= steps_towards(game, piece, b)
            continue
        away = distance(game, areas_of(game, piece), b)
        if away < least:
            found, least = EMPTY, away
        if away == least:
            found |= only(piece)
    return found


@kernel
def landed(game: Game, origin: int, to: int, successes: int) -> Bits:
    return EMPTY if origin == NONE or to == NONE else only(landing(game, origin, to, successes))
