"""Goals that no victory condition names: what clears the way to one, and what stands in the way of the other side's."""

from __future__ import annotations

from collections.abc import Sequence

from sim.ai.analysis.drafts import Draft, Occasion
from sim.ai.analysis.goal_inference import GoalInference
from sim.ai.analysis.goals import Want
from sim.ai.analysis.script_trees import ANYTHING, Node, tree
from sim.engine.state.codes import Ban, Place, Side, Stat
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import ABSENT, Effect, Facet, Modifier, Op, Rule, Trigger
from sim.jit.bits import EMPTY, Bits, only

_PROOF = Ban.BE_HURT | Ban.BE_TARGETED
_HEAVY_ARMOR = 3  # points, on top of its own
_FEW = 2  # models that a way to win hangs on, and that are then worth hunting


def targets_of(drafts: Sequence[Draft], *wants: Want) -> Bits:
    return Bits.of(target for draft in drafts if draft.want in wants for target in draft.targets)


def expose_the_quarry(inference: GoalInference) -> None:
    """Lift what makes it proof against blows, and use the rules that wound it."""
    scenario, quarry = inference.scenario, targets_of(inference.drafts, Want.KILL)
    for index in range(scenario.modifier_count if quarry else 0):
        modifier, bearers = scenario.modifiers[index], _bearers(inference, index) & quarry
        armored = modifier.stat == Stat.ARMOR and modifier.amount >= _HEAVY_ARMOR and not modifier.replaces
        if bearers and (modifier.bans & _PROOF or armored):
            with inference.giving(shields=only(index)):
                _lift(inference, index, bearers)
        elif bearers and _is_weakness(modifier):
            with inference.giving(unless=bearers, unless_place=Place.BOARD, optional=True):
                inference.add(Want.TAKE, _not_yet_held(scenario, tree(scenario, modifier.narrowing[Facet.THING])))
    with inference.giving(unless=quarry, unless_place=Place.BOARD, optional=True):
        inference.cause(
            Effect.HURT, lambda c: c.step.effect == Effect.HURT and _singles_out(c.subjects, quarry), quarry
        )


def _bearers(inference: GoalInference, index: int) -> Bits:
    scenario = inference.scenario
    if scenario.modifiers[index].standing:
        return tree(scenario, scenario.modifiers[index].who).at_most()
    laid = [c.subjects for c in inference.causes if c.step.effect == Effect.MODIFY and c.step.value == index]
    born = (piece for piece in range(scenario.piece_count) if index in scenario.pieces[piece].modifiers)
    return Bits.of((*born, *(piece for subjects in laid for piece in subjects)))


def _lift(inference: GoalInference, index: int, bearers: Bits) -> None:
    scenario, modifier = inference.scenario, inference.scenario.modifiers[index]
    if not modifier.standing:
        inference.fill(Node(Op.MODIFIED, index), False, bearers, Occasion())
        return
    inference.make(tree(scenario, modifier.condition), False, Occasion())
    for tag in (node for node in tree(scenario, modifier.who).walk() if node.op == Op.TAGGED):
        inference.fill(tag, False, bearers, Occasion())


def _is_weakness(modifier: Modifier) -> bool:
    lowers = modifier.stat == Stat.ARMOR and (modifier.replaces or modifier.amount < 0)
    return lowers and modifier.narrowing[Facet.THING] != ABSENT


def _not_yet_held(scenario: Scenario, weapons: Node) -> Bits:
    named = EMPTY if weapons.at_most() == ANYTHING else weapons.at_most() & scenario.things
    return EMPTY if any(scenario.pieces[weapon].holder in scenario.heroes for weapon in named) else named


def _singles_out(victims: Bits, quarry: Bits) -> bool:
    return bool(victims) and not victims - quarry


def clear_the_way(inference: GoalInference) -> None:
    """Keys, levers, hidden equipment and lost weapons: worth having, though the game can end without them."""
    scenario, opened = inference.scenario, targets_of(inference.drafts, Want.OPEN)
    for lock in scenario.things:
        card = scenario.pieces[lock].card
        if (card.blocks_movement or lock in opened) and not card.difficulty:
            with inference.giving(unless=only(lock), unless_place=Place.BOARD, optional=True):
                inference.add(Want.TAKE, card.keys)
                inference.put(only(lock), Place.DEAD, Place.STOCK)
    sought = targets_of(inference.drafts, Want.TAKE, Want.CARRY, Want.SEARCH)
    probes = {draft.step for draft in inference.drafts}
    for cause in inference.causes:
        if cause.step.effect == Effect.SEARCH and cause.at not in probes:
            inference.add(Want.SEARCH, cause.who.at_most() & scenario.things - sought, optional=True)
    inference.add(Want.EQUIP, _loose_weapons(inference) - sought, optional=True)


def _loose_weapons(inference: GoalInference) -> Bits:
    """Those that lie on the board when the game starts."""
    scenario = inference.scenario
    loose = Bits.of(thing for thing in scenario.things if scenario.pieces[thing].place == Place.BOARD)
    for cause in inference.causes:
        at_set_up = isinstance(cause.script, Rule) and cause.script.trigger == Trigger.SETUP
        if at_set_up and cause.step.effect == Effect.PUT and cause.step.value == Place.BOARD:
            loose |= cause.subjects & scenario.things
    cards = ((thing, scenario.pieces[thing].card) for thing in loose)
    return Bits.of(thing for thing, card in cards if card.melee and card.portable)


def thwart(inference: GoalInference, theirs: Sequence[Draft]) -> None:
    """Heroes who win by holding out guard what the Overlord is after. He contests the ground that they must hold."""
    scenario = inference.scenario
    for goal in (goal for goal in theirs if not goal.optional):
        if inference.side == Side.HEROES and scenario.time_out != Side.OVERLORD:
            _defend(inference, goal)
        elif inference.side == Side.OVERLORD and goal.want == Want.HOLD and goal.areas and not goal.planned:
            inference.add(Want.HOLD, EMPTY, areas=goal.areas, optional=True)


def _defend(inference: GoalInference, goal: Draft) -> None:
    scenario = inference.scenario
    doers = _doers(scenario, goal) & scenario.sides[Side.OVERLORD]
    replaceable = any(scenario.units[scenario.pieces[model].unit].reinforcement_cost for model in doers)
    if len(doers) <= _FEW and not replaceable and goal.want != Want.KILL:  # a hunted killer would hang back
        inference.note(Want.KILL, doers - targets_of(inference.drafts, Want.KILL))
    elif goal.want in (Want.KILL, Want.TAKE, Want.CARRY):
        inference.add(Want.PROTECT, goal.targets - scenario.heroes)
    elif goal.want in (Want.ACT, Want.REACH, Want.HOLD):
        inference.add(Want.PROTECT, goal.near & scenario.things, areas=goal.areas)


def _doers(scenario: Scenario, goal: Draft) -> Bits:
    if goal.want == Want.EVENT:
        units = (scenario.tiles[tile] for tile in goal.targets if scenario.tiles[tile] < scenario.unit_count)
        return Bits.of(model for unit in units for model in scenario.units[unit].models)
    if goal.want == Want.ACT:
        return Bits.of(model for model in goal.who & scenario.models if scenario.pieces[model].abilities & goal.targets)
    return goal.targets if goal.want == Want.EXIT else goal.who
