"""Expressions under construction. Constants are folded, so a selector that never changes costs one instruction."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

from sim.engine.state.codes import Place
from sim.engine.state.script import Op
from sim.jit.bits import EMPTY, Bits


@dataclass(frozen=True)
class Expr:
    code: tuple[tuple[Op, int, Bits], ...]  # postfix
    depth: int = 1  # of the stack that it needs

    @property
    def fixed(self) -> Bits | None:
        """The members of a set that never changes."""
        return self.code[0][2] if len(self.code) == 1 and self.code[0][0] == Op.MEMBERS else None

    @property
    def named(self) -> Bits | None:
        """The members of a set that changes only by where they are, as a name that stands for those in play does."""
        placing = all(op in (Op.PLACED, Op.BOTH, Op.EITHER) for op, *_ in self.code[1:])
        return self.code[0][2] if self.code[0][0] == Op.MEMBERS and placing else None

    def __and__(self, other: Expr) -> Expr:
        if self.fixed is not None and other.fixed is not None:
            return members(self.fixed & other.fixed)
        return NOTHING if NOTHING in (self, other) else apply(Op.BOTH, self, other)

    def __or__(self, other: Expr) -> Expr:
        if self.fixed is not None and other.fixed is not None:
            return members(self.fixed | other.fixed)
        return other if self == NOTHING else self if other == NOTHING else apply(Op.EITHER, self, other)

    def __sub__(self, other: Expr) -> Expr:
        if self.fixed is not None and other.fixed is not None:
            return members(self.fixed - other.fixed)
        return self if NOTHING in (self, other) else apply(Op.EXCEPT, self, other)


def apply(op: Op, *operands: Expr, value: int = 0) -> Expr:
    code = tuple(instruction for operand in operands for instruction in operand.code)
    depth = max((below + operand.depth for below, operand in enumerate(operands)), default=1)
    return Expr((*code, (op, value, EMPTY)), depth)


def members(bits: Bits) -> Expr:
    return Expr(((Op.MEMBERS, 0, bits),))


def number(value: int) -> Expr:
    return apply(Op.NUMBER, value=value)


NOTHING = members(EMPTY)
FALSE, TRUE = number(0), number(1)


def placed(place: Place) -> Expr:
    return apply(Op.PLACED, value=place)


def in_slot(slot: int) -> Expr:
    return apply(Op.IN_SLOT, value=slot)


def slot_value(slot: int) -> Expr:
    return apply(Op.SLOT, value=slot)


def chain(op: Op, operands: list[Expr]) -> Expr:
    return reduce(lambda left, right: apply(op, left, right), operands)


def union(sets: list[Expr]) -> Expr:
    return reduce(Expr.__or__, sets, NOTHING)


def all_of(*truths: Expr) -> Expr:
    return FALSE if FALSE in truths else chain(Op.AND, [truth for truth in truths if truth != TRUE] or [TRUE])


def any_of(*truths: Expr) -> Expr:
    return TRUE if TRUE in truths else chain(Op.OR, [truth for truth in truths if truth != FALSE] or [FALSE])


def negated(truth: Expr) -> Expr:
    return {TRUE: FALSE, FALSE: TRUE}.get(truth) or apply(Op.NOT, truth)


def at_least(left: Expr, right: Expr) -> Expr:
    return apply(Op.AT_LEAST, left, right)


def equal(left: Expr, right: Expr) -> Expr:
    return apply(Op.EQUAL, left, right)


def some(group: Expr) -> Expr:
    if group.fixed is not None:
        return TRUE if group.fixed else FALSE
    return at_least(apply(Op.COUNT, group), TRUE)


def every(group: Expr, among: Expr) -> Expr:
    """Unlike a logician's, it is false of nobody."""
    return all_of(some(group), apply(Op.ALL_AMONG, group, among))
