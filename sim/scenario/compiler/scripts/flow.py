"""Lists of steps, and the steps that choose, loop and branch."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from sim.engine.state.codes import Side
from sim.engine.state.script import Choice, Effect, Op, Slot
from sim.jit.bits import NONE, only
from sim.messages import Message
from sim.scenario.compiler.build import SIDES
from sim.scenario.compiler.scripts import model_steps, river_steps, secret_steps, sorcery  # noqa: F401 (they register their steps)
from sim.scenario.compiler.scripts.algebra import TRUE, Expr, apply, equal, in_slot, members, number, slot_value, union
from sim.scenario.compiler.scripts.conditions import amount, condition
from sim.scenario.compiler.scripts.emitting import Program
from sim.scenario.compiler.scripts.scope import Kind, Scope
from sim.scenario.compiler.scripts.selectors import areas, pieces
from sim.scenario.compiler.scripts.steps import compile_step, times
from sim.scenario.compiler.scripts.tiles import tiles
from sim.scenario.language import effects
from sim.scenario.language.effects import verb_of
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath

_CHOICES = {"piece": Choice.PIECE, "area": Choice.AREA, "number": Choice.NUMBER, "tile": Choice.TILE}


@dataclass(frozen=True)
class MenuEntry:
    label: Named
    available: Expr
    write: Callable[[Scope], object]  # adds its steps to the program


def compile_program(scope: Scope, at: KeyPath, steps: list[effects.Effect]) -> int:
    program = Program(scope.build, at)
    add_steps(scope, at, steps, program)
    return program.finish()


def add_steps(scope: Scope, at: KeyPath, steps: list[effects.Effect], program: Program) -> Scope:
    """Returns the scope that the last step leaves."""
    scope = replace(scope.inner(), referee=True)
    for index, step in enumerate(steps):
        path = (*at, index)
        if step.if_ is None or isinstance(step, effects.Branch):
            compile_step(step, scope, path, program)
            continue
        truth = condition(scope, (*path, "if"), step.if_)
        if getattr(step, "as_", None) and not isinstance(step, effects.Each):  # what its name means if it is skipped
            nobody = isinstance(step, effects.Choose) and step.choose_number is None
            program.add(Effect.SET_SLOT, slot=scope.next_slot, amount=number(NONE if nobody else 0))
        with program.only_if(truth):
            compile_step(step, scope, path, program)
    return scope


def _chooser(scope: Scope, at: KeyPath, by: str | None) -> Side:
    if by is None and scope.side is None:
        scope.build.refuse(at, Message("say who chooses"), Message('Add by = "heroes", "overlord" or "chance".'))
    return SIDES[by] if by else scope.side or Side.HEROES


def _own_chooser(scope: Scope, by: str | None) -> Expr | None:
    """The model whose side chooses, if that may no longer be the side that it started on."""
    return in_slot(Slot.ACTOR) if by is None and scope.build.turncoats and "actor" in scope.slots else None


def _candidates(step: effects.Choose | effects.Each, scope: Scope, at: KeyPath) -> tuple[Expr, Kind]:
    verb = verb_of(step)
    given, path = getattr(step, verb), (*at, verb)
    if verb in ("choose", "each"):
        return pieces(scope, path, given, live=True), "piece"
    if verb in ("choose_area", "each_area"):
        return areas(scope, path, given), "area"
    if verb in ("choose_tile", "each_tile"):
        return tiles(scope, path, given), "tile"
    count = amount(scope, path, given)
    return times(count) if verb == "repeat" else apply(Op.UP_TO, count), "number"


@compile_step.register
def _choose(step: effects.Choose, scope: Scope, at: KeyPath, program: Program) -> None:
    candidates, kind = _candidates(step, scope, at)
    side, slot = _chooser(scope, at, step.by), scope.bind(at, step.as_, kind)
    if step.optional and (kind == "number" or side == Side.NEITHER):
        cause = Message("a number, or a pick by chance, cannot be declined")
        scope.build.refuse((*at, "optional"), cause, Message("Remove optional; a side can pick 0."))
    chooser = _own_chooser(scope, step.by)
    program.add(
        Effect.CHOOSE, who=candidates, value=_CHOICES[kind], side=side, where=chooser, slot=slot, extra=step.optional
    )


@compile_step.register
def _each(step: effects.Each, scope: Scope, at: KeyPath, program: Program) -> None:
    candidates, kind = _candidates(step, scope, at)
    body = scope.inner()
    with program.each(candidates, body.bind(at, step.as_, kind)):
        add_steps(body, (*at, "do"), step.do, program)


@compile_step.register
def _branch(step: effects.Branch, scope: Scope, at: KeyPath, program: Program) -> None:
    if step.if_ is None:
        scope.build.refuse(at, Message("then needs an if"), Message("Write { if = { ... }, then = [...] }."))
    with program.only_if(condition(scope, (*at, "if"), step.if_)):
        add_steps(scope, (*at, "then"), step.then, program)
        skip = program.add(Effect.JUMP) if step.else_ else None
    if skip is not None:
        add_steps(scope, (*at, "else"), step.else_ or [], program)
        program.land(skip)


@compile_step.register
def _menu(step: effects.Menu, scope: Scope, at: KeyPath, program: Program) -> None:
    entries = menu_entries(scope, (*at, "choices"), step.choices, program)
    add_menu(scope, at, entries, _chooser(scope, at, step.by), program, _own_chooser(scope, step.by))


def menu_entries(scope: Scope, at: KeyPath, choices: dict[str, effects.Option], program: Program) -> list[MenuEntry]:
    def entry(written: str, option: effects.Option) -> MenuEntry:
        label = named((*at, written), written, option.name, option.french)
        available = condition(scope, (*label.key, "if"), option.if_)
        return MenuEntry(label, available, lambda inner: add_steps(inner, (*label.key, "do"), option.do, program))

    return [entry(written, option) for written, option in choices.items()]


def add_menu(
    scope: Scope, at: KeyPath, entries: list[MenuEntry], side: Side, program: Program, chooser: Expr | None = None
) -> None:
    scope = scope.inner()
    slot = scope.bind(at, None, "number")
    options = [scope.build.add("options", entry.label) for entry in entries]
    offers = [
        members(only(option)) if entry.available == TRUE else apply(Op.WHEN, members(only(option)), entry.available)
        for option, entry in zip(options, entries, strict=True)
    ]
    program.add(Effect.CHOOSE, who=union(offers), value=Choice.OPTION, side=side, where=chooser, slot=slot)
    for option, entry in zip(options, entries, strict=True):
        with program.only_if(equal(slot_value(slot), number(option))):
            entry.write(scope)
