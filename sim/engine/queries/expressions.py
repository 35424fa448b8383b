"""The value of a script's expression. Evaluating one changes nothing."""

from typing import Annotated

from sim.engine.queries.operators import (
    arithmetic,
    combined,
    compared,
    landed,
    mapped,
    measure,
    plain_number,
    plain_set,
    sifted,
    up_to,
)
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_COUNT, MAX_OPERANDS, MAX_SLOTS
from sim.engine.state.script import ABSENT, Bindings, Op, Slot
from sim.jit.bits import EMPTY, NONE, Bits, first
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
def _evaluate(game: Game, expression: int, bindings: Bindings, stop: int) -> tuple[int, Bits]:
    """The top of each stack, which stays in a register. Ops that take and give the same are numbered together."""
    below, program = scratch(Operands), game.scenario.instructions
    numbers, sets, number, members = below.numbers, below.sets, 0, EMPTY
    n = s = 0  # how many are below
    while program[expression].op != Op.END and expression != stop:
        instruction = program[expression]
        op = instruction.op
        expression += 1
        if Op.MEMBERS <= op < Op.UP_TO:
            sets[s], members, s = members, plain_set(game, instruction, bindings), s + 1
        elif op < Op.NOT:
            numbers[n], number, n = number, plain_number(game, instruction, bindings), n + 1
        elif op == Op.BOTH:
            members, s = sets[s - 1] & members, s - 1
        elif op == Op.NOT:
            number = int(number == 0)
        elif op < Op.COUNT:
            number, n = max(-MAX_COUNT, min(MAX_COUNT, arithmetic(op, numbers[n - 1], number))), n - 1
        elif op < Op.ALL_AMONG:
            numbers[n], number, n = number, measure(game, instruction, members), n + 1
            members, s = sets[s - 1], s - 1
        elif op < Op.MEMBERS:
            numbers[n], number, n = number, compared(game, op, sets[s - 1], members), n + 1
            members, s = sets[s - 2], s - 2
        elif op == Op.UP_TO:
            sets[s], members, s = members, up_to(number), s + 1
            number, n = numbers[n - 1], n - 1
        elif op < Op.WHEN:
            members = mapped(game, instruction, members)
        elif op < Op.BOTH:
            members, number, n = sifted(game, instruction, members, number), numbers[n - 1], n - 1
        elif op < Op.LANDING:
            members, s = combined(game, op, sets[s - 1], members), s - 1
        else:
            members, s = landed(game, first(sets[s - 1]), first(members), number), s - 1
            number, n = numbers[n - 1], n - 1
        while instruction.shortcut and expression != stop:
            parent = program[instruction.shortcut]
            if bool(members) if parent.op == Op.BOTH else (number != 0) == (parent.op == Op.AND):
                break
            if parent.op == Op.OR:
                number = 1
            expression, instruction = instruction.shortcut + 1, parent
    return number, members


@kernel
def number(game: Game, expression: int, bindings: Bindings) -> int:
    return _evaluate(game, expression, bindings, ABSENT)[0]


@kernel
def members(game: Game, expression: int, bindings: Bindings) -> Bits:
    return _evaluate(game, expression, bindings, ABSENT)[1]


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
    return _evaluate(game, start, unbound(scratch(Bindings)), stop)[0]


@kernel
def members_of_part(game: Game, start: int, stop: int) -> Bits:
    return _evaluate(game, start, unbound(scratch(Bindings)), stop)[1]
