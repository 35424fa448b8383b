"""Areas that hurt whoever enters them: poison clouds, flames, traps in plain sight."""

from typing import Annotated

from sim.ai.analysis.causes import Cause, causes_in
from sim.ai.analysis.goal_inference import occasion_for
from sim.ai.analysis.script_trees import Node, conjuncts, some, tree
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.expressions import bind, holds, members, number, unbound
from sim.engine.queries.position_hash import mix_set
from sim.engine.queries.stats import is_hero
from sim.engine.rules.combat.rolls import plain_mean
from sim.engine.rules.triggers import is_allowed
from sim.engine.state.codes import Place, Side
from sim.engine.state.finalize import steps
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY, Scenario
from sim.engine.state.script import ABSENT, Bindings, Effect, Op, Rule, Slot, Trigger
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import Array, Long, Record, scratch

MAX_HAZARDS = 16
_HERE = Node(Op.IN_SLOT, Slot.HERE)
_A_WOUND = 2  # movement points
_DEADLY = 1.5  # wounds: a model with one life does not try


class Hazard(Record):
    rule: int
    areas: Bits
    near: Bits  # pieces whose areas count among `areas`
    tagged: int  # expression: more areas, where a spell lasts
    tag: int  # or else that of the areas, or NONE
    plain: bool  # whether entering one of those is all that it takes
    pot: Long
    damage: int
    rolled: int  # expression: more damage, which that spell keeps


class Hazards(Record):
    count: int
    each: Annotated[Array[Hazard], MAX_HAZARDS]


def _read_lasting(hazard: Hazard, scenario: Scenario, index: int) -> bool:
    """A spell that lasts keeps its area in a tag and its roll in a counter, and its rules start by recalling them."""
    program = list(steps(scenario, scenario.rules[index].program))
    sources = {step.slot: step for step in program if step.effect in (Effect.PICK, Effect.SET_SLOT)}
    entered = (node for node in tree(scenario, scenario.rules[index].condition).walk() if node.op == Op.BOTH)
    zones = [node.operands[0] for node in entered if node.operands[1].is_slot(Slot.HERE)]
    kept = [step.who for step in sources.values() if tree(scenario, step.who) in zones]
    entrants = [slot for slot, step in sources.items() if tree(scenario, step.who).is_slot(Slot.ACTOR)]
    for step in (step for step in program if step.effect == Effect.HURT and kept):
        if any(tree(scenario, step.who).uses(Op.IN_SLOT, slot) for slot in entrants):
            damage = tree(scenario, step.amount)
            recalled = sources.get(damage.value) if damage.op == Op.SLOT else None
            hazard.rule, hazard.tagged, hazard.pot = index, kept[0], step.pot
            hazard.rolled, hazard.damage = (recalled.amount, 0) if recalled else (ABSENT, max(0, damage.estimate()))
            return True
    return False


def _harms(cause: Cause) -> bool:
    return cause.step.effect == Effect.HURT or (cause.step.effect == Effect.PUT and cause.step.value == Place.DEAD)


def _rules_on(causes: list[Cause], *triggers: int) -> list[Cause]:
    return [cause for cause in causes if isinstance(cause.script, Rule) and cause.script.trigger in triggers]


def read_hazards(hazards: Hazards, scenario: Scenario) -> None:
    lasting = EMPTY
    for index in scenario.rules_on[Trigger.ENTERS]:
        if hazards.count < MAX_HAZARDS and _read_lasting(hazards.each[hazards.count], scenario, index):
            hazards.each[hazards.count].tag = NONE
            hazards.count, lasting = hazards.count + 1, lasting | only(index)
    for cause in _rules_on(causes_in(scenario), Trigger.ENTERS):
        (condition, *guards), step = cause.conditions, cause.step
        on_entrant = any(part.is_slot(Slot.ACTOR) for part in conjuncts(cause.who))
        if _harms(cause) and on_entrant and not guards and cause.index not in lasting and hazards.count < MAX_HAZARDS:
            hazard, occasion = hazards.each[hazards.count], occasion_for(scenario, Side.HEROES, cause.script.condition)
            hazard.rule, hazard.areas, hazard.near = cause.index, occasion.areas, occasion.near
            hazard.tag = next((node.value for node in condition.walk() if node.op == Op.TAGGED), NONE)
            hazard.tag = NONE if hazard.areas | hazard.near else hazard.tag
            hazard.plain = condition == some(Node(Op.BOTH, operands=(Node(Op.TAGGED, hazard.tag), _HERE)))
            hazard.plain &= not cause.script.allowance.times
            hazard.pot, hazard.damage = step.pot, max(0, tree(scenario, step.amount).estimate())
            hazard.damage += NO_WAY * (step.effect == Effect.PUT)
            hazards.count += bool(hazard.areas | hazard.near) or hazard.tag != NONE


def is_ominous(scenario: Scenario) -> bool:
    """A rule that lets somebody choose cannot be foreseen."""
    timed = _rules_on(causes_in(scenario), Trigger.TURN_STARTS, Trigger.TURN_ENDS)
    chosen = {cause.index for cause in timed if cause.step.effect == Effect.CHOOSE}
    return any(
        _harms(cause)
        and cause.index not in chosen
        and cause.subjects & scenario.models
        and any(node.uses(Op.PIECES_IN) for node in (cause.who, *cause.conditions))
        for cause in timed
    )


@kernel
def _zone(game: Game, hazard: Hazard) -> Bits:
    if hazard.tag != NONE:
        return game.tags[hazard.tag]
    lasting = members(game, hazard.tagged, unbound(scratch(Bindings))) if hazard.tagged else EMPTY
    return hazard.areas | areas_of_all(game, hazard.near) | lasting


@kernel
def _is_frail(game: Game, model: int) -> bool:
    return not is_hero(game, model) and game.scenario.pieces[model].life == 1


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
            wounds += plain_mean(game, hazard.pot) + hazard.damage + number(game, hazard.rolled, bindings)
    if _is_frail(game, model):
        return NO_WAY if wounds >= _DEADLY else int(2 * _A_WOUND * wounds + 0.5)
    return min(NO_WAY, int(_A_WOUND * wounds + 0.5))


@kernel
def mix_tolls(game: Game, hazards: Hazards, model: int, key: int) -> int:
    """Add to a hash what the model would pay in each area."""
    areas = EMPTY
    for index in range(hazards.count):
        hazard = hazards.each[index]
        subjects = game.scenario.rules[hazard.rule].subjects
        if not hazard.plain:
            areas |= _zone(game, hazard)
        elif not subjects or model in subjects:
            key = mix_set(mix(key, 2 * index + int(_is_frail(game, model))), _zone(game, hazard))
    for area in areas:
        key = mix(key, area << 8 | toll(game, hazards, model, area))
    return key
