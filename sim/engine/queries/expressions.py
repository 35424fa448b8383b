"""The value of a script's expression. Evaluating one changes nothing."""

from typing import Annotated

from sim.engine.queries.board import areas_of, harmless_steps, has_room, neighbours, sight
from sim.engine.queries.gems import life
from sim.engine.queries.stats import enemies_of, friends_of, having, is_hero, live_tiles, on_board
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.engine.state.limits import MAX_COUNT, MAX_OPERANDS, MAX_SLOTS
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import ABSENT, Bindings, Instruction, Op, Slot
from sim.jit.bits import EMPTY, NONE, WIDTH, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Record, scratch


class Operands(Record):
    numbers: Annotated[Array[int], MAX_OPERANDS]
    sets: Annotated[Array[Bits], MAX_OPERANDS]


@kernel
def bind(bindings: Bindings, actor: int, target: int, item: int, here: int, origin: int, amount: int) -> None:
    slots = bindings.slots
    slots[Slot.ACTOR], slots[Slot.TARGET], slots[Slot.ITEM] = actor, target, item
    slots[Slot.HERE], slots[Slot.FROM], slots[Slot.AMOUNT] = here, origin, amount
    for slot in range(Slot.OWN, MAX_SLOTS):
        slots[slot] = 0


@kernel
def _plain_number(game: Game, instruction: Instruction, bindings: Bindings) -> int:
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
def _arithmetic(op: int, a: int, b: int) -> int:
    if op == Op.ADD:
        return a + b
    if op == Op.SUBTRACT:
        return a - b
    if op == Op.MULTIPLY:
        return a * b
    if op == Op.LESSER:
        return min(a, b)
    if op == Op.AT_LEAST:
        return int(a >= b)
    if op == Op.EQUAL:
        return int(a == b)
    return int(a != 0 and b != 0) if op == Op.AND else int(a != 0 or b != 0)


@kernel
def _measure(game: Game, instruction: Instruction, pieces: Bits) -> int:
    op, total = instruction.op, 0
    if op == Op.COUNT:
        return len(pieces)
    for piece in pieces:
        if op == Op.LIFE:
            total += life(game, piece)
        elif op == Op.TOKENS:
            total += game.pieces[piece].tokens[instruction.value]
        elif op == Op.ENCUMBRANCE:
            total += game.pieces[piece].encumbrance
        elif is_hero(game, piece):
            total += game.purses[piece].gems[instruction.value]
    return total


@kernel
def distance(game: Game, origins: Bits, destinations: Bits) -> int:
    least = NO_WAY
    for origin in origins:
        for to in destinations:
            least = min(least, game.scenario.distance[origin][to])
    return least


@kernel
def _plain_set(game: Game, instruction: Instruction, bindings: Bindings) -> Bits:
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
    return game.unseen if op == Op.UNSEEN else live_tiles(game)


@kernel
def _related(game: Game, instruction: Instruction, member: int) -> Bits:
    """What one piece or area contributes to an op that maps a set to a set."""
    op, found = instruction.op, EMPTY
    if op == Op.AREAS_OF:
        return areas_of(game, member)
    if op == Op.PIECES_IN:
        return game.areas[member].pieces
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
    for area in range(game.scenario.area_count):
        within = op == Op.WITHIN and game.scenario.distance[member][area] <= instruction.value
        if within or (op == Op.ROOM_FOR and has_room(game, member, area)):
            found |= only(area)
    return found


@kernel
def _map(game: Game, instruction: Instruction, members: Bits) -> Bits:
    found = EMPTY
    for member in members:
        found |= _related(game, instruction, member)
    return found - members if instruction.op == Op.ADJACENT else found


@kernel
def _combine(game: Game, op: int, a: Bits, b: Bits) -> Bits:
    if op == Op.BOTH:
        return a & b
    if op == Op.EITHER:
        return a | b
    if op == Op.EXCEPT:
        return a - b
    nearest, least = EMPTY, NO_WAY
    for piece in a & on_board(game):
        away = distance(game, areas_of(game, piece), b)
        if away < least:
            nearest, least = EMPTY, away
        if away == least:
            nearest |= only(piece)
    return nearest


@kernel
def _evaluate(game: Game, expression: int, bindings: Bindings, operands: Operands) -> None:
    """Leave the result at the bottom of its stack. Ops that take and give the same are numbered together."""
    numbers, sets = operands.numbers, operands.sets
    n = s = -1  # the top of each
    while game.scenario.instructions[expression].op != Op.END:
        instruction = game.scenario.instructions[expression]
        op = instruction.op
        expression += 1
        if op < Op.NOT:
            n += 1
            numbers[n] = _plain_number(game, instruction, bindings)
        elif op == Op.NOT:
            numbers[n] = int(numbers[n] == 0)
        elif op < Op.COUNT:
            n -= 1
            numbers[n] = max(-MAX_COUNT, min(MAX_COUNT, _arithmetic(op, numbers[n], numbers[n + 1])))
        elif op < Op.ALL_AMONG:
            n, s = n + 1, s - 1
            numbers[n] = _measure(game, instruction, sets[s + 1])
        elif op < Op.MEMBERS:
            n, s = n + 1, s - 2
            a, b = sets[s + 1], sets[s + 2]
            numbers[n] = int(not a - b) if op == Op.ALL_AMONG else distance(game, a, b)
        elif op < Op.UP_TO:
            s += 1
            sets[s] = _plain_set(game, instruction, bindings)
        elif op == Op.UP_TO:
            n, s = n - 1, s + 1
            sets[s] = EMPTY
            for member in range(min(numbers[n + 1] + 1, WIDTH)):
                sets[s] |= only(member)
        elif op < Op.WHEN:
            sets[s] = _map(game, instruction, sets[s])
        elif op == Op.WHEN:
            n -= 1
            sets[s] = sets[s] if numbers[n + 1] else EMPTY
        else:
            s -= 1
            sets[s] = _combine(game, op, sets[s], sets[s + 1])


@kernel
def number(game: Game, expression: int, bindings: Bindings) -> int:
    operands = scratch(Operands)
    operands.numbers[0] = 0
    _evaluate(game, expression, bindings, operands)
    return operands.numbers[0]


@kernel
def members(game: Game, expression: int, bindings: Bindings) -> Bits:
    operands = scratch(Operands)
    operands.sets[0] = EMPTY
    _evaluate(game, expression, bindings, operands)
    return operands.sets[0]


@kernel
def holds(game: Game, condition: int, bindings: Bindings) -> bool:
    return condition == ABSENT or number(game, condition, bindings) != 0


@kernel
def unbound(bindings: Bindings) -> Bindings:
    """Bindings for an expression that has no occasion."""
    bind(bindings, NONE, NONE, NONE, NONE, NONE, 0)
    return bindings
