"""The steps that hide things, deal values face down, and give either away."""

from __future__ import annotations

from sim.engine.state.codes import Place
from sim.engine.state.script import Choice, Effect
from sim.jit.bits import EMPTY, NONE
from sim.messages import Message
from sim.scenario.compiler.build import SIDES, Build
from sim.scenario.compiler.scripts.algebra import members, negated, placed, some
from sim.scenario.compiler.scripts.conditions import amount
from sim.scenario.compiler.scripts.emitting import Program
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import all_dealt, among, areas, dealt, pieces
from sim.scenario.compiler.scripts.steps import compile_step
from sim.scenario.language import secrets
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.tables import walk


@compile_step.register
def _hide(step: secrets.Hide, scope: Scope, at: KeyPath, program: Program) -> None:
    things = among(scope, (*at, "hide"), step.hide, "things")
    program.add(Effect.HIDE, who=things, where=areas(scope, (*at, "among"), step.among), side=SIDES[step.by])


@compile_step.register
def _search(step: secrets.Search, scope: Scope, at: KeyPath, program: Program) -> None:
    things, where = among(scope, (*at, "search"), step.search, "things"), areas(scope, (*at, "in"), step.in_)
    program.add(Effect.SEARCH, who=things, where=where, slot=scope.bind(at, step.as_, "number") if step.as_ else NONE)


@compile_step.register
def _reveal(step: secrets.Reveal, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.REVEAL, who=among(scope, (*at, "reveal"), step.reveal, "things"))


def add_deal(build: Build, index: int, program: Program) -> None:
    program.add(Effect.DEAL, value=index)
    if side := list(build.model.face_down.values())[index].known_to:
        program.add(Effect.PEEK, who=members(build.record.deals[index].pieces), side=SIDES[side])


@compile_step.register
def _deal(step: secrets.Deal, scope: Scope, at: KeyPath, program: Program) -> None:
    index = scope.build.look_up((*at, "deal"), step.deal, scope.build.deals, Message("table of face_down"))
    if index is not None:
        add_deal(scope.build, index, program)


@compile_step.register
def _turn_up(step: secrets.TurnUp, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.TURN_UP, who=dealt(scope, (*at, "turn_up"), step.turn_up))


@compile_step.register
def _peek(step: secrets.Peek, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.PEEK, who=dealt(scope, (*at, "peek"), step.peek), side=SIDES[step.by])


@compile_step.register
def _guess(step: secrets.Guess, scope: Scope, at: KeyPath, program: Program) -> None:
    chosen, value = dealt(scope, (*at, "guess"), step.guess), amount(scope, (*at, "value"), step.value)
    program.add(Effect.GUESS, who=chosen, amount=value, slot=scope.bind(at, step.as_, "number") if step.as_ else NONE)


@compile_step.register
def _rule_out(step: secrets.RuleOut, scope: Scope, at: KeyPath, program: Program) -> None:
    """A place, for as long as one of them is hidden; then a value."""
    build, path = scope.build, (*at, "rule_out")
    chosen = pieces(scope, path, step.rule_out, default=build.groups["things"] | all_dealt(build))
    hides = any(isinstance(table, secrets.Hide) for _, table in walk(build.model))
    hides = hides or bool(build.model.secrets) or any(thing.hidden_among for thing in build.model.things.values())
    possible = all_dealt(build) | (build.groups["things"] if hides else EMPTY)
    if not possible or (chosen.fixed and not chosen.fixed & possible):
        build.refuse(
            path, Message("none of these is hidden or has a face-down value"), Message("See [secrets] and [face_down].")
        )
    with program.only_if(negated(some(chosen & placed(Place.HIDDEN)))):
        program.add(Effect.RULE_OUT, who=chosen, value=Choice.FACE, side=SIDES[step.by])
    program.add(Effect.RULE_OUT, who=chosen, value=Choice.AREA, side=SIDES[step.by])
