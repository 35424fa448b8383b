"""Where, and aimed at what, an action would do what a goal wants of it."""

from sim.ai.analysis.goals import MAX_TESTS, Goal
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.expressions import holds, members, number
from sim.engine.queries.stats import on_board
from sim.engine.rules.abilities import ability_targets, occasion
from sim.engine.rules.placing import put
from sim.engine.rules.triggers import is_allowed_on
from sim.engine.state.codes import Place
from sim.engine.state.copying import copy_game
from sim.engine.state.game import Game
from sim.engine.state.script import Aim, Bindings, Effect, Step
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import entry, kernel
from sim.jit.records import Record, scratch

UNAIMED = 0  # stands for the target of an ability that has none


class Sites(Record):
    ready: Bits  # areas where it could be done now, its price aside
    pending: Bits  # and where only its condition is still to be met


@kernel
def goal_areas(game: Game, goal: Goal) -> Bits:
    return goal.areas | areas_of_all(game, goal.near)


@kernel
def _may_have(game: Game, piece: int, value: int) -> bool:
    """For all that everyone knows: it is not ruled out, and no other piece must have its only copy."""
    for index in range(game.scenario.deal_count):
        deal = game.scenario.deals[index]
        taken = 0
        for other in deal.pieces - only(piece) if piece in deal.pieces else EMPTY:
            shown = other in game.face_up and game.secrets.faces[other] == value
            taken += int(shown or (other in game.face_down and game.candidates[other] == only(value)))
        if taken and taken >= deal.copies[value]:
            return False
    return value in game.candidates[piece]


@kernel
def _changes(game: Game, goal: Goal, step: Step, member: int, bindings: Bindings) -> bool:
    effect = step.effect
    if effect == Effect.TAG or effect == Effect.UNTAG:
        return (member in game.tags[step.value]) == (effect == Effect.UNTAG)
    if effect == Effect.SEARCH:
        hidden = member in game.placed[Place.HIDDEN]
        return hidden and bool(game.pieces[member].suspects & members(game, step.where, bindings))
    if effect == Effect.GUESS:
        return member in game.face_down and _may_have(game, member, number(game, step.amount, bindings))
    if effect == Effect.TURN_UP:
        return member in game.face_down
    if effect == Effect.SET_TOKENS and goal.enough:
        return game.pieces[member].tokens[step.value] < goal.enough
    if effect == Effect.SET_TRACK and goal.enough:
        return game.tracks[step.value][member] < goal.enough
    return True


@kernel
def _is_of_use(game: Game, goal: Goal, bindings: Bindings) -> bool:
    """Whether the step that is wanted would run, and would not do what is done already."""
    for index in range(MAX_TESTS):
        if goal.tests[index] and holds(game, abs(goal.tests[index]), bindings) != (goal.tests[index] > 0):
            return False
    step = game.scenario.steps[goal.step]
    for member in members(game, goal.subjects, bindings):
        if _changes(game, goal, step, member, bindings):
            return True
    return not goal.subjects


@kernel
def _aims(game: Game, goal: Goal, model: int, index: int) -> tuple[Bits, Bits]:
    ability, bindings, ready, pending = game.scenario.abilities[index], scratch(Bindings), EMPTY, EMPTY
    unaimed = ability.aim == Aim.NOTHING
    for target in only(UNAIMED) if unaimed else ability_targets(game, model, index) & goal.aims:
        occasion(game, model, index, NONE if unaimed else target, bindings)
        allowed = is_allowed_on(game, ability.allowance, game.ability_usage[index], bindings)
        if allowed and _is_of_use(game, goal, bindings):
            is_ready = holds(game, ability.condition, bindings)
            ready, pending = ready | only(target if is_ready else NONE), pending | only(NONE if is_ready else target)
    return ready, pending


@entry
def useful_aim(game: Game, goal: Goal, model: int, index: int) -> int:
    """From where the model stands: a target, UNAIMED or NONE."""
    for target in _aims(game, goal, model, index)[0]:
        return target
    return NONE


@entry
def find_sites(game: Game, goal: Goal, model: int, index: int, sites: Sites) -> None:
    """By setting the model down in each area of a copy of the game. A goal with no place is judged where he stands."""
    sites.ready = sites.pending = EMPTY
    imagined, areas = scratch(Game), goal_areas(game, goal)
    copy_game(imagined, game)
    for area in range(game.scenario.area_count if model in on_board(game) else 0):
        if goal.afar or area in areas or (area == game.pieces[model].area and not goal.areas | goal.near):
            put(imagined, model, Place.BOARD, area)
            ready, pending = _aims(imagined, goal, model, index)
            sites.ready |= only(area if ready else NONE)
            sites.pending |= only(area if pending and (area in areas or not areas) else NONE)
