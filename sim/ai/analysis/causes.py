"""Every step of a scenario's rules and actions, with what must hold for it to run. Plain Python."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sim.ai.analysis.script_trees import ANYTHING, Node, conjuncts, negation, parts_of, some, tree
from sim.engine.state.finalize import steps
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import ABSENT, Ability, Aim, Choice, Effect, Op, Rule, Slot, Step, Trigger
from sim.jit.bits import Bits, only

_NAMING = (Effect.EACH, Effect.CHOOSE, Effect.PICK)
_PROBING = (Effect.SEARCH, Effect.GUESS)
# The ops that read what an effect changes, where both have the same `value`
READERS = {
    Effect.SET_COUNTER: (Op.COUNTER,),
    Effect.SET_TOKENS: (Op.TOKENS, Op.WITH_TOKENS),
    Effect.SET_TRACK: (Op.TRACK, Op.WITH_TRACK),
    Effect.TAG: (Op.TAGGED,),
    Effect.UNTAG: (Op.TAGGED,),
}
_FACES = (Op.FACE, Op.FACE_UP, Op.FACE_DOWN, Op.SHOWING)


@dataclass(frozen=True, eq=False)
class Cause:
    script: Rule | Ability
    index: int  # of the rule, or of the ability
    at: int  # of the step
    step: Step
    who: Node  # what it falls on or, if an earlier step picks that, what it is picked from
    slots: dict[int, Bits]  # all that could be in each
    conditions: tuple[Node, ...]  # the script's own, and those of the branches and loops that the step stands in
    tests: tuple[int, ...]  # of those branches, the ones that can be told beforehand: see `Goal.tests`
    probe: int  # the search or the guess on whose result it hangs, or 0

    @property
    def subjects(self) -> Bits:
        """All that it could fall on."""
        return self.who.at_most(self.slots)

    @property
    def foreseen_subjects(self) -> int:
        """`who` as an expression, if it can be worked out before the program starts."""
        return ABSENT if any(map(_is_own, self.who.walk())) else self.who.start

    def falls_on(self, members: Bits) -> bool:
        """A step that could fall on anything singles nothing out."""
        return self.subjects != ANYTHING and bool(self.subjects & members)


def owners_of(scenario: Scenario, ability: int) -> Bits:
    return Bits.of(piece for piece in range(scenario.piece_count) if ability in scenario.pieces[piece].abilities)


def causes_in(scenario: Scenario) -> list[Cause]:
    """Spells are left out: they are means in any fight, and no way to win."""
    found: list[Cause] = []
    for index in range(scenario.rule_count):
        found += _causes(scenario, scenario.rules[index], index, _rule_slots(scenario, scenario.rules[index]))
    for index in range(scenario.ability_count):
        if not scenario.abilities[index].spell:
            found += _causes(scenario, scenario.abilities[index], index, _ability_slots(scenario, index))
    return found


def _rule_slots(scenario: Scenario, rule: Rule) -> dict[int, Bits]:
    quick = Slot.TARGET if rule.trigger in (Trigger.HIT, Trigger.DIES) else Slot.ACTOR
    slots: dict[int, Bits] = {quick: rule.subjects} if rule.subjects else {}
    for part in parts_of(tree(scenario, rule.condition), Op.AND):
        if part.op == Op.AT_LEAST and part.operands[0].op == Op.COUNT:
            (group,) = part.operands[0].operands
            for slot in (each.value for each in conjuncts(group) if each.op == Op.IN_SLOT):
                slots[slot] = group.at_most(slots)
    return slots


def _ability_slots(scenario: Scenario, index: int) -> dict[int, Bits]:
    ability, owners = scenario.abilities[index], owners_of(scenario, index)
    slots: dict[int, Bits] = {Slot.ITEM if owners & scenario.things else Slot.ACTOR: owners}
    if ability.aim != Aim.NOTHING:
        slots[Slot.TARGET] = tree(scenario, ability.targets).at_most()
    return slots


@dataclass(frozen=True)
class _Branch:
    end: int
    condition: Node
    test: int = 0


def _causes(scenario: Scenario, script: Rule | Ability, index: int, slots: dict[int, Bits]) -> Iterator[Cause]:
    own, program = tree(scenario, script.condition), list(steps(scenario, script.program))
    branches: list[_Branch] = []
    naming: dict[int, int] = {}  # the step that last filled each slot
    for at, step in enumerate(program, script.program):
        ended = [branch for branch in branches if branch.end == at + 1]
        branches = [branch for branch in branches if at < branch.end]
        who = tree(scenario, step.who)
        read = [node.value for each in (*(b.condition for b in branches), who) for node in each.walk() if _is_own(node)]
        sources = [naming[slot] for slot in dict.fromkeys(read) if slot in naming]
        picks = [scenario.steps[source] for source in sources if scenario.steps[source].effect == Effect.CHOOSE]
        conditions = [own, *(branch.condition for branch in branches)]
        conditions += [need for pick in picks for need in _offered(scenario, pick, conditions)]
        probe = next((source for source in sources if scenario.steps[source].effect in _PROBING), 0)
        tests = tuple(branch.test for branch in branches if branch.test)
        source = scenario.steps[naming[who.value]] if who.op == Op.IN_SLOT and who.value in naming else step
        yield Cause(script, index, at, step, tree(scenario, source.who), slots, tuple(conditions), tests, probe)

        if step.effect == Effect.IF:
            test = tree(scenario, step.amount)
            foreseen = _can_be_foreseen(scenario, test, program[: at - script.program], slots)
            branches.append(_Branch(step.jump, test, step.amount * foreseen))
        elif step.effect == Effect.JUMP and ended:  # over an `else`
            branches.append(_Branch(step.jump, negation(ended[-1].condition), -ended[-1].test))
        elif step.effect == Effect.EACH:
            branches.append(_Branch(step.jump, some(who)))
        if step.effect in (*_NAMING, *_PROBING, Effect.ROLL, Effect.ROLL_FOR):
            naming[step.slot] = at
            slots = slots | {step.slot: who.at_most(slots) if step.effect in _NAMING else ANYTHING}


def _is_own(node: Node) -> bool:
    return node.op in (Op.SLOT, Op.IN_SLOT) and node.value >= Slot.OWN


def _offered(scenario: Scenario, pick: Step, conditions: list[Node]) -> list[Node]:
    """What must hold for a choice to offer what is wanted of it."""
    offers = tree(scenario, pick.who)
    if pick.value != Choice.OPTION:
        return [some(offers)]
    taken = [
        only(c.operands[1].value) for c in conditions if c.op == Op.EQUAL and c.operands[0] == Node(Op.SLOT, pick.slot)
    ]
    return [
        offer.operands[1] for offer in parts_of(offers, Op.EITHER) if offer.op == Op.WHEN and offer.at_most() in taken
    ]


def _can_be_foreseen(scenario: Scenario, test: Node, earlier: list[Step], slots: dict[int, Bits]) -> bool:
    """Whether a test gives the same before the program starts as when its turn comes."""
    if test.uses(Op.SECRET_FACE) or test.uses(Op.SLOT) or any(map(_is_own, test.walk())):
        return False
    groups = [node for node in test.walk() if node.op in (Op.COUNT, Op.ALL_AMONG, Op.LIFE, Op.ENCUMBRANCE, Op.GEMS)]
    read = Bits.of(piece for group in groups for piece in group.operands[0].at_most(slots))
    for step in earlier:
        if any(test.uses(op, step.value) for op in READERS.get(Effect(step.effect), ())):
            return False
        if step.effect in (Effect.GUESS, Effect.TURN_UP, Effect.DEAL) and any(map(test.uses, _FACES)):
            return False
        moves = step.effect in (Effect.PUT, Effect.HURT, Effect.SEARCH, Effect.HEAL, Effect.GEMS)
        if moves and tree(scenario, step.who).at_most(slots) & read:
            return False
    return True
