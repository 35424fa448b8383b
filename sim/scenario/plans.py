"""The goals that a scenario's `[plan]` gives each side, as the engine's indices."""

from __future__ import annotations

from dataclasses import dataclass

from sim.engine.state.codes import Side
from sim.jit.bits import Bits
from sim.scenario.text.mistakes import KeyPath


@dataclass(frozen=True)
class PlanStep:
    goal: str  # kill, take, open, search, reach, act, exit or protect
    targets: Bits  # areas for reach, abilities for act, otherwise pieces
    who: Bits  # the models that should do it: the whole side, unless the file says
    key: KeyPath


Plans = dict[Side, tuple[PlanStep, ...]]  # both sides are there, each with its steps in order
