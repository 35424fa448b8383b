"""Milestones: the parts of a condition that can be counted, so that a policy can tell how far each is from holding."""

from itertools import product
from typing import NamedTuple

from sim.ai.analysis.script_trees import Node, conjuncts
from sim.engine.queries.board import areas_of_all
from sim.engine.state.codes import Place
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_COUNT
from sim.engine.state.script import Op
from sim.jit.bits import EMPTY, Bits
from sim.jit.compile import kernel
from sim.jit.records import Long, Record

MAX_MILESTONES = 32
MAX_WAYS = 16
POSITIONAL = (Op.PIECES_IN, Op.AREAS_OF)  # they hold only for as long as somebody stays there
_ON_BOARD = Node(Op.PLACED, Place.BOARD)


class Milestone(Record):
    """A quantity between two bounds. Where `op` gives a set, the quantity is how many of `members` are in it."""

    op: int
    value: Long
    members: Bits
    operand: Bits
    least: Long
    most: Long


class Bound(NamedTuple):
    """The fields of a `Milestone`."""

    op: Op
    value: int = 0
    members: Bits = EMPTY
    operand: Bits = EMPTY
    least: int = -MAX_COUNT
    most: int = MAX_COUNT


BY_RULE = Bound(Op.PLACED, least=1)  # always one step away: it stands for a win that a rule or an action declares


@kernel
def _quantity(game: Game, milestone: Milestone) -> int:
    op, total = milestone.op, 0
    if op == Op.PLACED:
        return len(milestone.members & game.placed[milestone.value])
    if op == Op.COUNTER:
        return game.counters[milestone.value]
    if op == Op.TAGGED:
        return len(milestone.members & game.tags[milestone.value])
    if op == Op.AREAS_OF:
        return len(milestone.members & areas_of_all(game, milestone.operand))
    if op == Op.ROUND:
        return game.round
    for piece in milestone.members:
        state = game.pieces[piece]
        total += state.tokens[milestone.value] if op == Op.TOKENS else int(state.area in milestone.operand)
    return total


@kernel
def shortfall(game: Game, milestone: Milestone) -> int:
    """How far its quantity is out of bounds: 0 once it is reached."""
    quantity = _quantity(game, milestone)
    return max(0, milestone.least - quantity, quantity - milestone.most)


def _count_of(group: Node) -> Bound | None:
    """Of some fixed pieces or areas, those that pass one test."""
    parts = set(conjuncts(group))
    tests = {part for part in parts if part.op != Op.MEMBERS}
    if len(tests) == len(parts):
        return None
    if any(test.op == Op.PIECES_IN for test in tests):
        tests -= {_ON_BOARD}  # it goes without saying
    test, *others = tests or [group]
    if not others and test.op in (Op.PLACED, Op.TAGGED):
        return Bound(test.op, test.value, group.at_most())
    if not others and test.op in POSITIONAL and test.operands[0].op == Op.MEMBERS:
        return Bound(test.op, 0, group.at_most(), test.operands[0].members)
    return None


def _quantity_of(node: Node) -> Bound | None:
    if node.op in (Op.COUNTER, Op.ROUND):
        return Bound(node.op, node.value)
    if node.op == Op.TOKENS and node.operands[0].op == Op.MEMBERS:
        return Bound(node.op, node.value, node.operands[0].members)
    return _count_of(node.operands[0]) if node.op == Op.COUNT else None


def _bound_of_all(node: Node, truth: bool) -> Bound | None:
    """Of a group that changes, it is enough that all pass who could ever be in it. Only a position is read that way."""
    group, count = node.operands[0], _count_of(Node(Op.BOTH, operands=node.operands))
    if not count or not (group.op == Op.MEMBERS or (truth and count.op in POSITIONAL)):
        return None
    size = len(group.at_most())
    return count._replace(least=size) if truth else count._replace(most=size - 1)


def bound_of(node: Node, truth: bool) -> Bound | None:
    """The milestone that is reached just when a comparison has this truth, if there is one."""
    if node.op == Op.ALL_AMONG:
        return _bound_of_all(node, truth)
    if node.op not in (Op.AT_LEAST, Op.EQUAL):
        return None
    left, right = node.operands
    number, quantity = (right, _quantity_of(left)) if right.op == Op.NUMBER else (left, _quantity_of(right))
    if number.op != Op.NUMBER or not quantity:
        return None
    if node.op == Op.EQUAL:
        return quantity._replace(least=number.value, most=number.value) if truth else None
    if (number is right) == truth:
        return quantity._replace(least=number.value + (not truth))
    return quantity._replace(most=number.value - (not truth))


def ways_to(node: Node, truth: bool) -> list[list[Bound | None]]:
    """A condition in disjunctive normal form, up to MAX_WAYS of it. None stands for a part that is no milestone."""
    if node.op == Op.NOT:
        return ways_to(node.operands[0], not truth)
    if node.op not in (Op.AND, Op.OR):
        return [[bound_of(node, truth)]]
    left, right = (ways_to(operand, truth) for operand in node.operands)
    return (left + right if (node.op == Op.OR) == truth else [a + b for a, b in product(left, right)])[:MAX_WAYS]
