"""Filling both sides' `Goals`, from the author's plans and from what is inferred. Plain Python."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sim.ai.analysis.causes import causes_in
from sim.ai.analysis.drafts import Draft, Occasion
from sim.ai.analysis.goal_inference import GoalInference
from sim.ai.analysis.goals import MAX_GOALS, Goal, Goals, Want
from sim.ai.analysis.milestones import Bound, Ways
from sim.ai.analysis.script_trees import tree
from sim.ai.analysis.side_goals import clear_the_way, expose_the_quarry, targets_of, thwart
from sim.engine.state.codes import Place, Side
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Op
from sim.jit.bits import EMPTY, Bits
from sim.scenario.plans import PlanStep

_SIDES = (Side.HEROES, Side.OVERLORD)
_Plans = Mapping[Side, Sequence[PlanStep]]


def _infer(scenario: Scenario, plans: _Plans) -> list[GoalInference]:
    causes = causes_in(scenario)
    inferences = [GoalInference(scenario, side, causes) for side in _SIDES]
    for inference in inferences:
        inference.derive()
    aims = [[*_planned(scenario, side, plans.get(side, ())), *inferences[side].drafts] for side in _SIDES]
    for inference in inferences:
        if not plans.get(inference.side):
            thwart(inference, aims[1 - inference.side])
        expose_the_quarry(inference)
    if inferences[Side.HEROES].drafts:
        clear_the_way(inferences[Side.HEROES])
    return inferences


def _planned(scenario: Scenario, side: Side, plan: Sequence[PlanStep]) -> list[Draft]:
    """Each step waits for the earlier ones that fall to the same models."""
    drafts: list[Draft] = []
    for step in plan:
        after = Bits.of(n for n, d in enumerate(drafts[:MAX_GOALS]) if d.who & step.who and d.want != Want.PROTECT)
        draft = Draft(Want[step.goal.upper()], step.targets, who=step.who, after=after, planned=True)
        if draft.want == Want.REACH:
            draft = replace(draft, targets=EMPTY, areas=step.targets)
        elif draft.want == Want.EXIT and step.targets & scenario.things:
            draft = replace(draft, want=Want.CARRY, targets=step.targets & scenario.things)
        for index in draft.targets if draft.want == Want.ACT else ():  # a plan does not say where
            reading, occasion = GoalInference(scenario, side), Occasion()
            reading.make(tree(scenario, scenario.abilities[index].condition), True, occasion)
            reading.aim(index, occasion)
            draft = replace(draft, areas=occasion.areas, near=occasion.near, afar=occasion.afar, needs=occasion.needs)
        drafts.append(draft)
    return drafts


def _in_order(inference: GoalInference, plans: _Plans) -> list[Draft]:
    """A plan comes first; what it leaves out follows it."""
    drafts = _planned(inference.scenario, inference.side, plans.get(inference.side, ()))
    planned = Bits.of(n for n, draft in enumerate(drafts[:MAX_GOALS]) if draft.want != Want.PROTECT)
    shift = len(drafts)
    for draft in inference.drafts:
        after = planned | Bits.of(n + shift for n in draft.after if n + shift < MAX_GOALS)
        drafts.append(replace(draft, after=after, planned=shift > 0))
    return drafts[:MAX_GOALS]


def draft_goals(scenario: Scenario, side: Side, plans: _Plans) -> list[Draft]:
    return _in_order(_infer(scenario, plans)[side], plans)


def wins_by_a_death_of_its_own(scenario: Scenario, side: Side) -> bool:
    """Which only the other side can bring about."""
    return bool(_infer(scenario, {})[side].martyrs)


def _set_goal(goal: Goal, draft: Draft) -> None:
    for name, value in vars(draft).items():
        if name != "tests":
            setattr(goal, name, value)
    for index, test in enumerate(draft.tests):
        goal.tests[index] = test


def _set_ways(goals: Goals, ways: Ways, scenario: Scenario, side: Side) -> None:
    goals.heeded = len(ways.milestones)
    if side == Side.OVERLORD:
        ways.add([Bound(Op.PLACED, Place.DEAD, scenario.heroes, least=scenario.hero_count)])
    if side == scenario.time_out and scenario.rounds:
        ways.add([Bound(Op.ROUND, least=scenario.rounds + 1)])
    goals.milestone_count, goals.way_count = len(ways.milestones), len(ways.each)
    for index, bound in enumerate(ways.milestones):
        for name in set(bound._fields) - {"lasting"}:
            setattr(goals.milestones[index], name, getattr(bound, name))
    for index, way in enumerate(ways.each):
        goals.ways[index] = way
    counted = Bits.of(milestone for way in ways.each for milestone in way)
    for index in range(goals.count):
        goals.steps[index].serves &= counted


def set_goals(both: Sequence[Goals], scenario: Scenario, plans: _Plans) -> None:
    inferences = _infer(scenario, plans)
    all_drafts = [_in_order(inference, plans) for inference in inferences]
    for side, goals in zip(_SIDES, both, strict=True):
        drafts, ours, theirs = all_drafts[side], inferences[side], inferences[1 - side]
        goals.count = len(drafts)
        for index, draft in enumerate(drafts):
            _set_goal(goals.steps[index], draft)
            goals.watched |= draft.unless | draft.near | draft.needs
        goals.quarry, goals.cargo = targets_of(drafts, Want.KILL), targets_of(drafts, Want.TAKE, Want.CARRY)
        goals.leaves = bool(targets_of(drafts, Want.EXIT))
        goals.actions, goals.events = targets_of(drafts, Want.ACT), targets_of(drafts, Want.EVENT)
        goals.watched |= goals.quarry | goals.cargo | targets_of(drafts, Want.OPEN, Want.SEARCH, Want.EXIT, Want.EQUIP)
        hunted = targets_of(all_drafts[1 - side], Want.KILL) & (scenario.sides[side] | scenario.sides[Side.NEITHER])
        goals.wards = targets_of(drafts, Want.PROTECT) | (hunted | theirs.martyrs) - goals.quarry
        goals.delicate, goals.finishers = theirs.martyrs & goals.quarry, ours.finishers
        for counter, way in theirs.counters.items():
            goals.counters[counter] = -way
        for counter, way in ours.counters.items():
            goals.counters[counter] = way
        _set_ways(goals, ours.ways, scenario, side)
