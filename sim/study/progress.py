"""Whether a side's players ever did anything towards its goal. If not, its win rate says nothing of the scenario."""

from __future__ import annotations

from sim.ai.analysis.drafts import Draft
from sim.ai.analysis.goals import Want
from sim.batches.counts import Handling, TileFigure, Totals
from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Place, Side
from sim.scenario.load import LoadedScenario
from sim.study.checking.objectives import goals_of

_ENOUGH_GAMES = 50


def idle_sides(scenario: LoadedScenario, totals: Totals) -> list[Side]:
    """Those with a victory of their own that never won, and never took one step of it."""
    return [
        side
        for side, key in SIDE_KEYS.items()
        if getattr(scenario.model.victory, key) is not None
        and totals["endings"].sum() >= _ENOUGH_GAMES
        and not totals["endings"][side].any()
        and not any(_advanced(scenario, side, goal, totals) for goal in goals_of(scenario, side) if not goal.optional)
    ]


def _advanced(scenario: LoadedScenario, side: Side, goal: Draft, totals: Totals) -> bool:
    targets, ends = list(goal.targets), totals["fates"].sum(axis=0)
    match goal.want:
        case Want.KILL | Want.WOUND:
            return bool(totals["damage"][:, targets].any() or ends[targets, Place.DEAD].any())
        case Want.TAKE | Want.CARRY:
            return bool(totals["items"][Handling.TAKEN, targets].any() or ends[targets, Place.FLED].any())
        case Want.OPEN:
            return bool(ends[targets, Place.DEAD].any())
        case Want.SEARCH:
            return bool((ends[targets, Place.HIDDEN] < totals["endings"].sum()).any())
        case Want.EXIT:
            return bool(ends[targets, Place.FLED].any())
        case Want.ACT:
            return bool(totals["abilities"][targets].any())
        case Want.EVENT:
            return bool(totals["tiles"][TileFigure.ACTIVATIONS, targets].any())
        case Want.REACH | Want.HOLD:
            return bool(totals["presence"][side, list(goal.areas)].any())
    return False
