"""How far a side has come towards its win, from 0 to 1. It guides search and training where no win is in sight."""

from typing import Annotated

from sim.ai.analysis.briefing import Briefing
from sim.ai.analysis.milestones import MAX_MILESTONES, shortfall
from sim.ai.evaluation.terminal_score import spoils
from sim.engine.state.game import Game
from sim.jit.compile import kernel
from sim.jit.records import Array, Record

_SPOILS = 0.3  # their share; the rest is the milestones'


class Yardstick(Record):
    """For one side: each milestone's shortfall at the set-up."""

    side: int
    shortfalls: Annotated[Array[int], MAX_MILESTONES]


@kernel
def measure_from(game: Game, briefing: Briefing, side: int, yardstick: Yardstick) -> None:
    goals, yardstick.side = briefing.goals[side], side
    for index in range(goals.milestone_count):
        yardstick.shortfalls[index] = shortfall(game, goals.milestones[index])


@kernel
def progress(game: Game, briefing: Briefing, yardstick: Yardstick) -> float:
    goals, best = briefing.goals[yardstick.side], 0.0
    for way in range(goals.way_count):
        left = 0.0
        for index in goals.ways[way]:
            left += min(1.0, shortfall(game, goals.milestones[index]) / max(1, yardstick.shortfalls[index]))
        best = max(best, 1 - left / max(1, len(goals.ways[way])))
    return (1 - _SPOILS) * best + _SPOILS * spoils(game, goals)
