"""What policies work out about a scenario before any game is played."""

from collections.abc import Mapping, Sequence
from typing import Any

from sim.engine.jit.records import Record
from sim.engine.scenario import Scenario


class Briefing(Record):
    goal_count: int


def brief(scenario: Scenario, plans: Mapping[Any, Sequence[Any]]) -> Briefing:
    return Briefing()
