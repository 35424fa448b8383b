"""Milestones: the parts of a condition that can be counted, so that a policy can tell how far each is from holding."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, islice, product
from typing import NamedTuple

from sim.ai.analysis.script_trees import Node, conjuncts
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.expressions import members_of_part, number_of_part
from sim.engine.state.codes import Place
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_COUNT
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Op
from sim.jit.bits import EMPTY, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Long, Record

MAX_MILESTONES = 48
MAX_WAYS = 16
_POSITIONAL = (Op.PIECES_IN, Op.AREAS_OF)
_ON_BOARD = Node(Op.PLACED, Place.BOARD)


class Milestone(Record):
    """A quantity between two bounds. Where `op` gives a set, the quantity is how many of `members` are in it.

    Where it compares, its operands are the instructions from `start` to `middle`, and on to `stop`. The quantity is
    then the first less the second, or whether they differ for Op.NOT.
    """

    op: int
    value: Long
    members: Bits
    operand: Bits
    least: Long
    most: Long
    start: int
    middle: int
    stop: int


class Bound(NamedTuple):
    """The fields of a `Milestone`, and one more."""

    op: Op
    value: int = 0
    members: Bits = EMPTY
    operand: Bits = EMPTY
    least: int = -MAX_COUNT
    most: int = MAX_COUNT
    start: int = 0
    middle: int = 0
    stop: int = 0
    lasting: bool = True  # False if it may hold only for as long as somebody stays somewhere


BY_RULE = Bound(Op.PLACED, least=1)  # always one step away: it stands for a win that a rule or an action declares


@kernel
def _difference(game: Game, milestone: Milestone) -> int:
    start, middle, stop = milestone.start, milestone.middle, milestone.stop
    if milestone.op == Op.ALL_AMONG:
        return len(members_of_part(game, start, middle) - members_of_part(game, middle, stop))
    if milestone.op == Op.COUNT:
        return len(members_of_part(game, start, stop))
    difference = number_of_part(game, start, middle) - number_of_part(game, middle, stop)
    return int(difference != 0) if milestone.op == Op.NOT else difference


@kernel
def _quantity(game: Game, milestone: Milestone) -> int:
    op, total = milestone.op, 0
    if milestone.stop:
        return _difference(game, milestone)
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
    if not others and test.op in _POSITIONAL and test.operands[0].op == Op.MEMBERS:
        return Bound(test.op, 0, group.at_most(), test.operands[0].members, lasting=False)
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
    if not count or not (group.op == Op.MEMBERS or (truth and count.op in _POSITIONAL)):
        return None
    size = len(group.at_most())
    return count._replace(least=size) if truth else count._replace(most=size - 1)


def _plain_bound(node: Node, truth: bool) -> Bound | None:
    """The commonest milestones are read straight from the game."""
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


def _face_down_bound(scenario: Scenario, total: Node, least: int) -> Bound:
    """No side knows the total, so it is counted in pieces, as if they had the lowest values."""
    (group,) = total.operands
    deals = [scenario.deals[index] for index in range(scenario.deal_count)]
    dealt = (deal for deal in deals if deal.pieces & group.at_most())
    values = sorted(value for deal in dealt for value in deal.values for _ in range(deal.copies[value]))
    pieces = sum(subtotal < least for subtotal in accumulate(values, initial=0))
    return Bound(Op.COUNT, least=pieces, start=group.start, stop=group.stop, lasting=False)


def bound_of(scenario: Scenario, node: Node, truth: bool) -> Bound | None:
    """The milestone that is reached just when a comparison has this truth. None if a side could not tell."""
    if plain := _plain_bound(node, truth):
        return plain
    if node.op not in (Op.AT_LEAST, Op.EQUAL, Op.ALL_AMONG) or node.needs_an_occasion or not node.stop:
        return None
    left, right = node.operands
    if node.uses(Op.SECRET_FACE):
        is_total = (node.op, left.op, right.op, truth) == (Op.AT_LEAST, Op.SECRET_FACE, Op.NUMBER, True)
        return _face_down_bound(scenario, left, right.value) if is_total else None
    lasting = not any(map(node.uses, (*_POSITIONAL, Op.HOLDERS, Op.HELD_BY, Op.ACTIVE_SIDE)))
    bound = Bound(node.op, start=left.start, middle=right.start, stop=right.stop, lasting=lasting)
    if node.op == Op.AT_LEAST:
        return bound._replace(least=0) if truth else bound._replace(most=-1)
    if truth:
        return bound._replace(least=0, most=0)
    return bound._replace(op=Op.NOT if node.op == Op.EQUAL else node.op, least=1)


def ways_to(scenario: Scenario, node: Node, truth: bool) -> list[list[Bound | None]]:
    """A condition in disjunctive normal form, up to MAX_WAYS of it. None stands for a part that is no milestone."""
    if node.op == Op.NOT:
        return ways_to(scenario, node.operands[0], not truth)
    if node.op not in (Op.AND, Op.OR):
        return [[bound_of(scenario, node, truth)]]
    left, right = (ways_to(scenario, operand, truth) for operand in node.operands)
    return (left + right if (node.op == Op.OR) == truth else [a + b for a, b in product(left, right)])[:MAX_WAYS]


class Ways:
    """A side's ways to win, each as a set of milestones, which are numbered as they come."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.milestones: list[Bound] = []
        self.each: list[Bits] = []

    def numbered(self, bounds: Iterable[Bound | None]) -> Bits:
        """Those that are milestones, for as long as there is room for them."""
        found = EMPTY
        for bound in filter(None, bounds):
            if bound not in self.milestones and len(self.milestones) < MAX_MILESTONES:
                self.milestones.append(bound)
            found |= only(self.milestones.index(bound)) if bound in self.milestones else EMPTY
        return found

    def add(self, bounds: Sequence[Bound | None]) -> None:
        """BY_RULE stands in for the parts that cannot be counted."""
        wanted = {bound or BY_RULE: None for bound in bounds}
        way = self.numbered(wanted)
        if len(way) == len(wanted) and way not in self.each and len(self.each) < MAX_WAYS:
            self.each.append(way)

    def add_condition(self, conditions: Iterable[Node], *also: Bound) -> None:
        for parts in islice(product(*(ways_to(self._scenario, each, True) for each in conditions)), MAX_WAYS):
            self.add([*chain(*parts), *also])

    def needed_by(self, conditions: Iterable[Node]) -> Bits:
        needed: list[Bound | None] = []
        for first, *others in (ways_to(self._scenario, condition, True) for condition in conditions):
            needed += [bound for bound in first if all(bound in way for way in others)]
        return self.numbered(needed)

    def enough_for(self, condition: Node, truth: bool) -> Bits:
        """The milestones that each settle it, and stay reached when everyone walks away."""
        ways = ways_to(self._scenario, condition, truth)
        return self.numbered(way[0] for way in ways if len(way) == 1 and way[0] and way[0].lasting)
