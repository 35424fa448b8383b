"""The most that a scenario's rules could ever do for a piece. It errs on the generous side, so warnings are sure."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sim.ai.analysis.script_trees import Node, tree
from sim.engine.state.finalize import steps
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Effect, Modifier, Op, Slot, Step, Trigger
from sim.jit.bits import EMPTY, NONE, Bits


class Deed(NamedTuple):
    """A step of a rule or of an ability."""

    step: Step
    who: Bits  # all that it could act on
    fallen: Bits  # in a rule on a death: whose, if the rule says


class Outlook:
    def __init__(self, record: Scenario) -> None:
        self.record = record
        self._deeds: list[Deed] = []
        for rule in (record.rules[index] for index in range(record.rule_count)):
            self._read(rule.program, None, rule.subjects if rule.trigger == Trigger.DIES else EMPTY)
        for index in range(record.ability_count):
            owners = Bits.of(piece for piece in range(record.piece_count) if index in record.pieces[piece].abilities)
            self._read(record.abilities[index].program, None if owners & record.things else owners, EMPTY, owners)

    def _read(self, program: int, actors: Bits | None, fallen: Bits, items: Bits = EMPTY) -> None:
        for step in steps(self.record, program):
            who = tree(self.record, step.who)
            if actors is not None and _is_actor(who):
                self._deeds.append(Deed(step, actors, fallen))
            else:
                self._deeds.append(Deed(step, items if items and who.is_slot(Slot.ITEM) else who.at_most(), fallen))

    def deeds(self, effect: Effect, piece: int = NONE) -> list[Deed]:
        return [deed for deed in self._deeds if deed.step.effect == effect and (piece == NONE or piece in deed.who)]

    def modifiers(self, model: int) -> Iterator[Modifier]:
        """Those that the model might come to bear."""
        record = self.record
        laid = {deed.step.value for deed in self.deeds(Effect.MODIFY, model)} | {*record.pieces[model].modifiers}
        for index in range(record.modifier_count):
            modifier = record.modifiers[index]
            if index in laid or (modifier.standing and model in tree(record, modifier.who).at_most()):
                yield modifier

    def gains(self, model: int) -> int:
        skills = 0
        for modifier in self.modifiers(model):
            skills |= modifier.gains
        return skills

    def skills(self, model: int) -> int:
        return self.record.units[self.record.pieces[model].unit].skills | self.gains(model)


def _is_actor(node: Node) -> bool:
    return node.is_slot(Slot.ACTOR) or (node.op == Op.BOTH and any(map(_is_actor, node.operands)))
