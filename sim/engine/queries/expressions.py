"""The value of a script's expression. Evaluating one changes nothing."""

from typing import Annotated

from sim.engine.queries.board import landing
from sim.engine.queries.operators import (
    arithmetic,
    combined,
    compared,
    mapped,
    measure,
    plain_number,
    plain_set,
    sifted,
)
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_COUNT, MAX_OPERANDS, MAX_SLOTS
from sim.engine.state.script import ABSENT, Bindings, Op, Slot
from sim.jit.bits import EMPTY, NONE, WIDTH, Bits, first, only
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
def _evaluate(game: Game, expression: int, bindings: Bindings, operands: Operands, stop: int) -> None:
    """Leave the result at the bottom of its stack. Ops that take and give the same are numbered together."""
    numbers, sets = operands.numbers, operands.sets
    n = s = -1  # the top of each
    while game.scenario.instructions[expression].op != Op.END and expression != stop:
        instruction = game.scenario.instructions[expression]
        op = instruction.op
        expression += 1
        if op < Op.NOT:
            n += 1
            numbers[n] = plain_number(game, instruction, bindings)
        elif op == Op.NOT:
            numbers[n] = int(numbers[n] == 0)
        elif op < Op.COUNT:
            n -= 1
            numbers[n] = max(-MAX_COUNT, min(MAX_COUNT, arithmetic(op, numbers[n], numbers[n + 1])))
        elif op < Op.ALL_AMONG:
            n, s = n + 1, s - 1
            numbers[n] = measure(game, instruction, sets[s + 1])
        elif op < Op.MEMBERS:
            n, s = n + 1, s - 2
            numbers[n] = compared(game, op, sets[s + 1], sets[s + 2])
        elif op < Op.UP_TO:
            s += 1
            sets[s] = plain_set(game, instruction, bindings)
        elif op == Op.UP_TO:
            n, s = n - 1, s + 1
            sets[s] = EMPTY
            for member in range(min(numbers[n + 1] + 1, WIDTH)):
                sets[s] |= only(member)
        elif op < Op.WHEN:
            sets[s] = mapped(game, instruction, sets[s])
        elif op < Op.BOTH:
            n -= 1
            sets[s] = sifted(game, instruction, sets[s], numbers[n + 1])
        elif op < Op.LANDING:
            s -= 1
            sets[s] = combined(game, op, sets[s], sets[s + 1])
        else:
            n, s = n - 1, s - 1
            origin, to = first(sets[s]), first(sets[s + 1])
            sets[s] = EMPTY if origin == NONE or to == NONE else only(landing(game, origin, to, numbers[n + 1]))
        while instruction.shortcut and expression != stop:
            parent = game.scenario.instructions[instruction.shortcut]
            if bool(sets[s]) if parent.op == Op.BOTH else (numbers[n] != 0) == (parent.op == Op.AND):
                break
            if parent.op == Op.OR:
                numbers[n] = 1
            expression, instruction = instruction.shortcut + 1, parent


@kernel
def number(game: Game, expression: int, bindings: Bindings) -> int:
    operands = scratch(Operands)
    operands.numbers[0] = 0
    _evaluate(game, expression, bindings, operands, ABSENT)
    return operands.numbers[0]


@kernel
def members(game: Game, expression: int, bindings: Bindings) -> Bits:
    operands = scratch(Operands)
    operands.sets[0] = EMPTY
    _evaluate(game, expression, bindings, operands, ABSENT)
    return operands.sets[0]


@kernel
def holds(game: Game, condition: int, bindings: Bindings) -> bool:
    return condition == ABSENT or number(game, condition, bindings) != 0


@kernel
def unbound(bindings: Bindings) -> Bindings:
    """Bindings for an expression that has no occasion."""
    bind(bindings, NONE, NONE, NONE, NONE, NONE, 0)
    return bindings


@kernel
def number_of_part(game: Game, start: int, stop: int) -> int:
    """Of an operand within an expression, which needs no occasion."""
    operands = scratch(Operands)
    _evaluate(game, start, unbound(scratch(Bindings)), operands, stop)
    return operands.numbers[0]


@kernel
def members_of_part(game: Game, start: int, stop: int) -> Bits:
    operands = scratch(Operands)
    _evaluate(game, start, unbound(scratch(Bindings)), operands, stop)
    return operands.sets[0]
