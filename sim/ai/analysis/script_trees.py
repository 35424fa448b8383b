"""Reading a scenario's compiled scripts back as trees, to see what they want and what they do. Plain Python."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from sim.engine.state.codes import Place
from sim.engine.state.finalize import instructions, operand_count, steps
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Effect, Op, Step
from sim.jit.bits import EMPTY, WIDTH, Bits

ANYTHING = Bits.of(range(WIDTH))


@dataclass(frozen=True)
class Node:
    op: Op
    value: int = 0
    members: Bits = EMPTY
    operands: tuple[Node, ...] = ()
    start: int = field(default=0, compare=False)  # its instructions, if it was read from a scenario
    stop: int = field(default=0, compare=False)

    def walk(self) -> Iterator[Node]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def uses(self, op: Op, value: int | None = None) -> bool:
        return any(node.op == op and value in (None, node.value) for node in self.walk())

    def is_slot(self, slot: int) -> bool:
        return self.op == Op.IN_SLOT and self.value == slot

    def at_most(self, slots: Mapping[int, Bits] | None = None) -> Bits:
        """All that could ever be in this set, given all that could be in these slots."""
        if self.op == Op.MEMBERS:
            return self.members
        if self.op == Op.IN_SLOT and slots:
            return slots.get(self.value, ANYTHING)
        if self.op == Op.BOTH:
            return self.operands[0].at_most(slots) & self.operands[1].at_most(slots)
        if self.op == Op.EITHER:
            return self.operands[0].at_most(slots) | self.operands[1].at_most(slots)
        if self.op == Op.EXCEPT:
            return self.operands[0].at_most(slots) - self.operands[1].members
        if self.op in (Op.WHEN, Op.NEAREST, Op.NTH_TILE, Op.WITH_TOKENS, Op.WITH_TRACK, Op.SHOWING):
            return self.operands[0].at_most(slots)
        return EMPTY if self.op == Op.END else ANYTHING

    def without_the_carried(self) -> Node:
        """`in play` as `on the board`, and `there or held by someone there` as `there`."""
        if self == _IN_PLAY or (
            self.op == Op.EITHER and self.operands[1] == Node(Op.HELD_BY, operands=self.operands[:1])
        ):
            return self.operands[0]
        return self

    @property
    def needs_an_occasion(self) -> bool:
        return any(node.op in (Op.SLOT, Op.IN_SLOT, Op.BLOW) for node in self.walk())

    def estimate(self, distance: int = 0) -> int:
        """This number, taking what depends on the game as 1."""
        values = [operand.estimate(distance) for operand in self.operands]
        if self.op == Op.ADD:
            return values[0] + values[1]
        if self.op == Op.SUBTRACT:
            return values[0] - values[1]
        if self.op == Op.MULTIPLY:
            return values[0] * values[1]
        return {Op.NUMBER: self.value, Op.DISTANCE: distance, Op.END: 0}.get(self.op, 1)


_IN_PLAY = Node(Op.EITHER, operands=(Node(Op.PLACED, Place.BOARD), Node(Op.PLACED, Place.HELD)))


def parts_of(node: Node, op: Op) -> Iterator[Node]:
    """The operands of a chain of one op."""
    if node.op == op:
        for operand in node.operands:
            yield from parts_of(operand, op)
    else:
        yield node


def conjuncts(node: Node) -> Iterator[Node]:
    return parts_of(node, Op.BOTH)


def negation(condition: Node) -> Node:
    return Node(Op.NOT, operands=(condition,))


def some(group: Node) -> Node:
    return Node(Op.AT_LEAST, operands=(Node(Op.COUNT, operands=(group,)), Node(Op.NUMBER, 1)))


def tree(scenario: Scenario, expression: int) -> Node:
    """An expression that is not given reads as Op.END."""
    stack = [Node(Op.END)]
    for index, instruction in enumerate(instructions(scenario, expression), expression):
        count = operand_count(instruction.op)
        operands = tuple(stack[len(stack) - count :])
        start = operands[0].start if operands else index
        node = Node(Op(instruction.op), instruction.value, instruction.members, operands, start, index + 1)
        stack[len(stack) - count :] = [node]
    return stack[-1]


def guarded_steps(scenario: Scenario, program: int) -> Iterator[tuple[Step, list[Node]]]:
    """Each step of a program, with the conditions of the IFs that it stands in."""
    open_ifs: list[Step] = []
    for index, step in enumerate(steps(scenario, program), program):
        open_ifs = [test for test in open_ifs if index < test.jump]
        yield step, [tree(scenario, test.amount) for test in open_ifs]
        if step.effect == Effect.IF:
            open_ifs.append(step)
