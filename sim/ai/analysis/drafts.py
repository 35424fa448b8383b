"""Goals in the making, and what a condition asks of whoever sets a rule off. Plain Python."""

from __future__ import annotations

from dataclasses import dataclass, field

from sim.ai.analysis.goals import Want
from sim.ai.analysis.script_trees import ANYTHING, Node
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Op, Slot
from sim.jit.bits import EMPTY, Bits


@dataclass(frozen=True)
class Draft:
    """The fields of a `Goal`."""

    want: Want = Want.NOTHING
    targets: Bits = EMPTY
    areas: Bits = EMPTY
    near: Bits = EMPTY
    afar: bool = False
    who: Bits = ANYTHING
    together: bool = field(default=False, compare=False)
    needs: Bits = EMPTY
    aims: Bits = ANYTHING
    step: int = 0
    subjects: int = 0
    tests: tuple[int, ...] = ()
    enough: int = 0
    shields: Bits = EMPTY
    after: Bits = EMPTY
    unless: Bits = EMPTY
    unless_place: int = 0
    optional: bool = False
    planned: bool = False
    met_by: Bits = field(default=EMPTY, compare=False)
    serves: Bits = field(default=EMPTY, compare=False)
    requires: Bits = field(default=EMPTY, compare=False)


@dataclass
class Occasion:
    """What a condition asks of the slots of the rule or the action that it belongs to."""

    slots: dict[int, Bits] = field(default_factory=dict)
    near: Bits = EMPTY
    afar: bool = False
    together: bool = False
    needs: Bits = EMPTY

    def narrow(self, slot: int, members: Bits) -> None:
        self.slots[slot] = self.of(slot) & members

    def of(self, slot: int) -> Bits:
        return self.slots.get(slot, ANYTHING)

    @property
    def areas(self) -> Bits:
        return EMPTY if self.of(Slot.HERE) == ANYTHING else self.of(Slot.HERE)

    def locate(self, scenario: Scenario, areas: Node) -> None:
        """The actor is to be in one of these."""
        inner = areas.operands[0] if areas.operands else areas
        if areas.op == Op.AREAS_OF and not areas.uses(Op.IN_SLOT):
            self.near |= inner.at_most()
        elif areas.op in (Op.ADJACENT, Op.IN_SIGHT, Op.WITHIN) and inner.op == Op.MEMBERS:
            self.narrow(Slot.HERE, Bits.of(area for each in inner.members for area in _around(scenario, areas, each)))
        elif areas.op in (Op.ADJACENT, Op.IN_SIGHT, Op.WITHIN):
            self.afar = True
            self.locate(scenario, inner)
        else:
            self.afar |= areas.at_most() == ANYTHING and not areas.is_slot(Slot.HERE)
            self.narrow(Slot.HERE, areas.at_most())

    def fields(self) -> dict[str, Bits | bool]:
        """Those of a `Draft` that it gives."""
        place: dict[str, Bits | bool] = {"areas": self.areas, "near": self.near, "afar": self.afar}
        return {**place, "who": self.of(Slot.ACTOR), "together": self.together, "needs": self.needs}


def _around(scenario: Scenario, relation: Node, area: int) -> Bits:
    if relation.op == Op.WITHIN:
        return Bits.of(to for to in range(scenario.area_count) if scenario.distance[area][to] <= relation.value)
    spec = scenario.areas[area]
    return spec.neighbours if relation.op == Op.ADJACENT else Bits.of((*spec.sight, area))
