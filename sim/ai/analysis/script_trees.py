"""Reading a scenario's compiled scripts back as trees, to see what they want and what they do. Plain Python."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.state.finalize import instructions, steps
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Effect, Op, Step
from sim.jit.bits import EMPTY, WIDTH, Bits

ANYTHING = Bits.of(range(WIDTH))

# How many operands the ops take, from each of these on
_OPERANDS = {Op.NOT: 1, Op.ADD: 2, Op.COUNT: 1, Op.ALL_AMONG: 2, Op.MEMBERS: 0, Op.UP_TO: 1, Op.WHEN: 2, Op.LANDING: 3}


@dataclass(frozen=True)
class Node:
    op: Op
    value: int = 0
    members: Bits = EMPTY
    operands: tuple[Node, ...] = ()

    def walk(self) -> Iterator[Node]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def uses(self, op: Op, value: int | None = None) -> bool:
        return any(node.op == op and value in (None, node.value) for node in self.walk())

    def is_slot(self, slot: int) -> bool:
        return self.op == Op.IN_SLOT and self.value == slot

    def at_most(self) -> Bits:
        """All that could ever be in this set."""
        if self.op == Op.MEMBERS:
            return self.members
        if self.op == Op.BOTH:
            return self.operands[0].at_most() & self.operands[1].at_most()
        if self.op == Op.EITHER:
            return self.operands[0].at_most() | self.operands[1].at_most()
        if self.op == Op.EXCEPT:
            return self.operands[0].at_most() - self.operands[1].members
        if self.op in (Op.WHEN, Op.NEAREST, Op.NTH_TILE, Op.WITH_TOKENS, Op.WITH_TRACK, Op.SHOWING):
            return self.operands[0].at_most()
        return EMPTY if self.op == Op.END else ANYTHING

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


def conjuncts(node: Node) -> Iterator[Node]:
    if node.op == Op.BOTH:
        for operand in node.operands:
            yield from conjuncts(operand)
    else:
        yield node


def tree(scenario: Scenario, expression: int) -> Node:
    """An expression that is not given reads as Op.END."""
    stack = [Node(Op.END)]
    for instruction in instructions(scenario, expression):
        count = next((_OPERANDS[op] for op in reversed(_OPERANDS) if instruction.op >= op), 0)
        operands = tuple(stack[len(stack) - count :])
        stack[len(stack) - count :] = [Node(Op(instruction.op), instruction.value, instruction.members, operands)]
    return stack[-1]


def guarded_steps(scenario: Scenario, program: int) -> Iterator[tuple[Step, list[Node]]]:
    """Each step of a program, with the conditions of the IFs that it stands in."""
    open_ifs: list[Step] = []
    for index, step in enumerate(steps(scenario, program), program):
        open_ifs = [test for test in open_ifs if index < test.jump]
        yield step, [tree(scenario, test.amount) for test in open_ifs]
        if step.effect == Effect.IF:
            open_ifs.append(step)
