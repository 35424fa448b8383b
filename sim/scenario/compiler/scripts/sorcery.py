"""The steps that bend space or share out an attack."""

from __future__ import annotations

from sim.engine.state.codes import Blow, Place, Side
from sim.engine.state.script import Choice, Effect, Op
from sim.messages import Message
from sim.scenario.compiler.scripts.algebra import FALSE, TRUE, apply, at_least, in_slot, members, placed, slot_value
from sim.scenario.compiler.scripts.conditions import amount
from sim.scenario.compiler.scripts.emitting import Program
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import IN_PLAY, among, areas, pieces
from sim.scenario.compiler.scripts.steps import compile_step, times, vulnerable
from sim.scenario.language import effects
from sim.scenario.language.effects import verb_of
from sim.scenario.names import Named
from sim.scenario.text.mistakes import KeyPath

_SHARES = Named("shares-of-an-attack", "Shares of an attack", "Parts d'une attaque")


@compile_step.register
def _vanish(step: effects.Vanish, scope: Scope, at: KeyPath, program: Program) -> None:
    models = among(scope, (*at, "vanish"), step.vanish, "models") & placed(Place.BOARD)
    program.add(Effect.PUT, who=models, value=Place.AWAY)


@compile_step.register
def _exchange(step: effects.Exchange, scope: Scope, at: KeyPath, program: Program) -> None:
    one, other = (among(scope, (*at, "exchange", n), each, "models") for n, each in enumerate(step.exchange))
    program.add(Effect.EXCHANGE, who=one & placed(Place.BOARD), where=other & placed(Place.BOARD))


@compile_step.register
def _unlock(step: effects.Unlock, scope: Scope, at: KeyPath, program: Program) -> None:
    groups, path = scope.build.groups, (*at, "unlock")
    locks = members(groups["chests"] | groups["doors"])
    chosen = pieces(scope, path, step.unlock, default=locks.fixed)
    if (chosen - locks).fixed:
        scope.build.refuse(path, Message("only chests and doors can be unlocked"))
    scope.lacks(path, "actor")
    program.add(Effect.UNLOCK, who=chosen & locks & placed(Place.BOARD))


@compile_step.register
def _lend_sight(step: effects.LendSight, scope: Scope, at: KeyPath, program: Program) -> None:
    seers = among(scope, (*at, "to"), step.to, "models") & placed(Place.BOARD)
    program.add(Effect.LEND_SIGHT, who=seers, where=areas(scope, (*at, "lend_sight"), step.lend_sight))


@compile_step.register
def _ground(step: effects.Ground, scope: Scope, at: KeyPath, program: Program) -> None:
    verb = verb_of(step)
    where = areas(scope, (*at, verb), getattr(step, verb))
    program.add(Effect.GROUND, where=where, value=verb == "destabilize", extra=step.until == "next-turn")


@compile_step.register
def _split(step: effects.Split, scope: Scope, at: KeyPath, program: Program) -> None:
    """Each point goes onto a counter of the victim's, so that all the shares are known before anyone defends."""
    build, mortal = scope.build, vulnerable(scope.build)
    victims = pieces(scope, (*at, "among"), step.among, default=mortal) & members(mortal) & IN_PLAY
    if scope.side is None:
        build.refuse(at, Message("split is for a spell, an action or an event, whose side picks the shares"))
    if _SHARES not in build.names.tokens:
        build.add("tokens", _SHARES)
    points, token = amount(scope, (*at, "split"), step.split), build.names.tokens.index(_SHARES)
    inner = scope.inner()
    victim, share = inner.bind(at, None, "piece"), inner.bind(at, None, "number")
    so_far = apply(Op.TOKENS, in_slot(victim), value=token)
    with program.each(times(points), share):
        program.add(Effect.CHOOSE, who=victims, value=Choice.PIECE, side=scope.side or Side.HEROES, slot=victim)
        program.add(Effect.SET_TOKENS, who=in_slot(victim), value=token, amount=apply(Op.ADD, so_far, TRUE))
    with program.each(members(mortal), victim), program.only_if(at_least(so_far, TRUE)):
        program.add(Effect.SET_SLOT, slot=share, amount=so_far)
        program.add(Effect.SET_TOKENS, who=in_slot(victim), value=token, amount=FALSE)
        program.add(Effect.HURT, who=in_slot(victim) & IN_PLAY, amount=slot_value(share), value=Blow.SPELL)
