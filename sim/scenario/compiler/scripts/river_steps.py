"""The steps that act on tiles."""

from __future__ import annotations

from sim.engine.state.codes import Until
from sim.engine.state.script import Effect
from sim.jit.bits import only
from sim.messages import Message
from sim.scenario.compiler.scripts.algebra import Expr, in_slot, members, number
from sim.scenario.compiler.scripts.conditions import amount
from sim.scenario.compiler.scripts.emitting import Program
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.steps import compile_step
from sim.scenario.compiler.scripts.tiles import tiles
from sim.scenario.language import river
from sim.scenario.language.effects import verb_of
from sim.scenario.language.phrases import Tiles
from sim.scenario.text.mistakes import KeyPath

_UNTIL = {
    "end-of-game": Until.FOREVER,
    "end-of-turn": Until.TURN_ENDS,
    "end-of-round": Until.ROUND_ENDS,
    "end-of-overlord-turn": Until.ENEMY_TURN_ENDS,
    "activated": Until.ACTIVATION_ENDS,
}


def _some_tiles(scope: Scope, at: KeyPath, selector: Tiles) -> Expr:
    if isinstance(selector, str) and scope.build.tiles.get(selector) == []:
        scope.build.refuse(
            at,
            Message('"{selector}" never has a tile in the River', selector=selector),
            Message("Add it to overlord.river."),
        )
    return tiles(scope, at, selector)


@compile_step.register
def _insert(step: river.Insert, scope: Scope, at: KeyPath, program: Program) -> None:
    chosen = _some_tiles(scope, (*at, "insert"), step.insert)
    slots = [amount(scope, (*at, "slot", index), slot) for index, slot in enumerate(step.slot)] or [number(0)]
    if isinstance(step.insert, str) and chosen.fixed is not None:  # of a unit's tiles, one for each slot
        for tile, slot in zip(chosen.fixed, slots, strict=False):
            program.add(Effect.RIVER_INSERT, who=members(only(tile)), amount=slot)
        return
    if len(slots) > 1:
        scope.build.refuse(
            (*at, "slot"), Message("only the name of a unit takes several slots"), Message("Give one slot.")
        )
    program.add(Effect.RIVER_INSERT, who=chosen, amount=slots[0])


@compile_step.register
def _withdraw(step: river.Withdraw, scope: Scope, at: KeyPath, program: Program) -> None:
    chosen = _some_tiles(scope, (*at, "withdraw"), step.withdraw)
    for each in [chosen] if chosen.fixed is None else [members(only(tile)) for tile in chosen.fixed]:
        program.add(Effect.RIVER_REMOVE, who=each)


@compile_step.register
def _replace(step: river.Replace, scope: Scope, at: KeyPath, program: Program) -> None:
    old, new = _some_tiles(scope, (*at, "replace"), step.replace), _some_tiles(scope, (*at, "with"), step.with_)
    program.add(Effect.RIVER_REPLACE, who=old, where=new)


@compile_step.register
def _swap(step: river.Swap, scope: Scope, at: KeyPath, program: Program) -> None:
    one, other = (_some_tiles(scope, (*at, "swap", index), each) for index, each in enumerate(step.swap))
    program.add(Effect.RIVER_SWAP, who=one, where=other)


@compile_step.register
def _flip(step: river.Flip, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.FLIP, who=_some_tiles(scope, (*at, "flip"), step.flip), value=step.face == "down")


@compile_step.register
def _toll(step: river.Toll, scope: Scope, at: KeyPath, program: Program) -> None:
    verb = verb_of(step)
    chosen, gems = _some_tiles(scope, (*at, verb), getattr(step, verb)), amount(scope, (*at, "by"), step.by)
    program.add(Effect[verb.upper()], who=chosen, amount=gems, value=_UNTIL[step.until])


@compile_step.register
def _release(step: river.Release, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.RELEASE, who=_some_tiles(scope, (*at, "release"), step.release))


@compile_step.register
def _dredge(step: river.Dredge, scope: Scope, at: KeyPath, program: Program) -> None:
    slot = scope.inner().bind(at, None, "tile")
    with program.each(_some_tiles(scope, (*at, "dredge"), step.dredge), slot):
        program.add(Effect.DREDGE, who=in_slot(slot))


@compile_step.register
def _activate_tile(step: river.ActivateTile, scope: Scope, at: KeyPath, program: Program) -> None:
    slot = scope.inner().bind(at, None, "tile")
    with program.each(_some_tiles(scope, (*at, "activate_tile"), step.activate_tile), slot):
        program.add(Effect.ACTIVATE_TILE, who=in_slot(slot), value=step.moves)
