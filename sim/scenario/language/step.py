"""What every step has."""

from __future__ import annotations

from sim.scenario.language.phrases import Condition
from sim.scenario.text.tables import Table, key


class Effect(Table):
    if_: Condition | None = key("The step is skipped unless this holds.", None, alias="if")
