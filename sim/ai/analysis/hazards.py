"""Areas that hurt whoever enters them: poison clouds, flames, traps in plain sight."""

from typing import Annotated

from sim.ai.analysis.goal_inference import occasion_for
from sim.ai.analysis.script_trees import conjuncts, guarded_steps, tree
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.expressions import bind, holds
from sim.engine.queries.stats import is_hero
from sim.engine.rules.combat.rolls import plain_mean
from sim.engine.rules.triggers import is_allowed
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY, Scenario
from sim.engine.state.script import Bindings, Effect, Slot, Trigger
from sim.jit.bits import EMPTY, NONE, Bits
from sim.jit.compile import kernel
from sim.jit.records import Array, Long, Record, scratch

MAX_HAZARDS = 16
_A_WOUND = 2  # movement points
_DEADLY = 1.5  # wounds: a model with one life does not try


class Hazard(Record):
    rule: int
    areas: Bits
    near: Bits  # pieces whose areas count among `areas`
    pot: Long
    damage: int


class Hazards(Record):
    count: int
    each: Annotated[Array[Hazard], MAX_HAZARDS]


def read_hazards(hazards: Hazards, scenario: Scenario) -> None:
    for index in scenario.rules_on[Trigger.ENTERS]:
        rule = scenario.rules[index]
        for step, guards in guarded_steps(scenario, rule.program):
            on_entrant = any(part.is_slot(Slot.ACTOR) for part in conjuncts(tree(scenario, step.who)))
            if step.effect == Effect.HURT and on_entrant and not guards and hazards.count < MAX_HAZARDS:
                hazard, occasion = hazards.each[hazards.count], occasion_for(scenario, Side.HEROES, rule.condition)
                hazard.rule, hazard.areas, hazard.near = index, occasion.areas, occasion.near
                hazard.pot, hazard.damage = step.pot, max(0, tree(scenario, step.amount).estimate())
                hazards.count += bool(hazard.areas | hazard.near)


@kernel
def _zone(game: Game, hazard: Hazard) -> Bits:
    return hazard.areas | areas_of_all(game, hazard.near)


@kernel
def hazardous_areas(game: Game, hazards: Hazards) -> Bits:
    areas = EMPTY
    for index in range(hazards.count):
        areas |= _zone(game, hazards.each[index])
    return areas


@kernel
def toll(game: Game, hazards: Hazards, model: int, area: int) -> int:
    """The harm of entering an area, as movement points."""
    wounds, bindings = 0.0, scratch(Bindings)
    bind(bindings, model, NONE, NONE, area, game.pieces[model].area, 0)
    for index in range(hazards.count):
        hazard = hazards.each[index]
        rule = game.scenario.rules[hazard.rule]
        if area not in _zone(game, hazard) or (rule.subjects and model not in rule.subjects):
            continue
        armed = is_allowed(game, rule.allowance, game.rule_usage[hazard.rule], model)
        if armed and holds(game, rule.condition, bindings):
            wounds += plain_mean(game, hazard.pot) + hazard.damage
    if not is_hero(game, model) and game.scenario.pieces[model].life == 1:
        return NO_WAY if wounds >= _DEADLY else int(2 * _A_WOUND * wounds + 0.5)
    return min(NO_WAY, int(_A_WOUND * wounds + 0.5))
