"""The steps that roll dice, or call on a model to roll, spend or strike."""

from __future__ import annotations

from sim.engine.state.codes import Place
from sim.engine.state.script import Choice, Effect, Op
from sim.jit.bits import NONE
from sim.messages import Message
from sim.scenario.compiler.build import space_of
from sim.scenario.compiler.scripts.algebra import apply, in_slot, members, placed, slot_value
from sim.scenario.compiler.scripts.conditions import amount, rolled
from sim.scenario.compiler.scripts.emitting import Program
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import among, pieces
from sim.scenario.compiler.scripts.steps import compile_step, vulnerable
from sim.scenario.language import effects
from sim.scenario.text.mistakes import KeyPath


@compile_step.register
def _roll(step: effects.Roll, scope: Scope, at: KeyPath, program: Program) -> None:
    roller = None if step.by is None else among(scope, (*at, "by"), step.by, "models") & placed(Place.BOARD)
    pot, multiple = rolled(scope, (*at, "roll"), step.roll)
    slot, least = scope.bind(at, step.as_, "number"), step.counting or 0
    roll = program.add(Effect.ROLL, pot=pot, figure=multiple, who=roller, slot=slot, value=step.wants_little)
    roll.extra, roll.plus = least, scope.build.pot(step.plus)


@compile_step.register
def _roll_for(step: effects.RollFor, scope: Scope, at: KeyPath, program: Program) -> None:
    """The slot holds the gems until it holds the result."""
    models, space = among(scope, (*at, "by"), step.by, "models") & placed(Place.BOARD), space_of(step.roll_for)
    pot, multiple = rolled(scope, (*at, "plus"), step.plus)
    slot = scope.bind(at, step.as_, "number")
    chosen = scope.inner().bind(at, None, "piece")
    roller = in_slot(chosen)
    program.add(Effect.PICK, who=models, slot=chosen)
    gems = apply(Op.UP_TO, apply(Op.SPENDABLE, roller, value=space))
    program.add(Effect.CHOOSE, who=gems, where=roller, value=Choice.NUMBER, slot=slot)
    gems, least = slot_value(slot), step.counting or 0
    program.add(Effect.ROLL_FOR, who=roller, amount=gems, value=space, pot=pot, figure=multiple, slot=slot, extra=least)


@compile_step.register
def _reroll(step: effects.Reroll, scope: Scope, at: KeyPath, program: Program) -> None:
    if not scope.can_reroll:
        scope.build.refuse(
            (*at, "reroll"), Message("there is no roll to change here"), Message("Use it with when = { rolls = ... }.")
        )
    program.add(Effect.REROLL, value={"best": 1, "worst": -1, "all": 0}[step.reroll])


@compile_step.register
def _spend(step: effects.Spend, scope: Scope, at: KeyPath, program: Program) -> None:
    group = "heroes" if step.on in ("melee", "ranged", "manipulation") else "models"
    who, most = among(scope, (*at, "of"), step.of, group), amount(scope, (*at, "spend"), step.spend)
    slot = scope.bind(at, step.as_, "number") if step.as_ else NONE
    program.add(Effect.SPEND, who=who, amount=most, value=space_of(step.on), slot=slot)


@compile_step.register
def _strike(step: effects.Strike, scope: Scope, at: KeyPath, program: Program) -> None:
    build, mortal = scope.build, vulnerable(scope.build)
    strikers, figures = pieces(scope, (*at, "by"), step.by), build.groups["models"] - build.groups["heroes"]
    if strikers.fixed and not strikers.fixed & figures:
        build.refuse(
            (*at, "by"),
            Message("only units and allies can be made to strike"),
            Message("For a hero, use roll_for and attack."),
        )
    victims = pieces(scope, (*at, "strike"), step.strike, default=mortal)
    if victims.fixed and not victims.fixed & mortal:
        build.refuse((*at, "strike"), Message("none of these can be hurt"), Message("Give it a life."))
    slot = scope.inner().bind(at, None, "piece")
    with program.each(strikers & members(figures), slot):
        program.add(Effect.STRIKE, who=in_slot(slot), where=victims)
