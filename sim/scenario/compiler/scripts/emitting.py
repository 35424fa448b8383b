"""Writing programs, rules and endings into the record."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sim.engine.state.codes import Side
from sim.engine.state.limits import MAX_STEPS
from sim.engine.state.script import Allowance, Effect, Per, Slot, Step, Trigger
from sim.jit.bits import EMPTY, NONE, Bits
from sim.messages import Message
from sim.scenario.compiler.build import Build
from sim.scenario.compiler.scripts.algebra import TRUE, Expr, equal, number, slot_value
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.language.rules import Limited
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath

_SUBJECTS = {"actor": "actor", "target": "target", "item": "item", "area": "here"}
_JUMPING = (Effect.JUMP, Effect.IF, Effect.EACH)


class Program:
    """Steps gathered apart from the record, since compiling one program can call for another."""

    def __init__(self, build: Build, at: KeyPath) -> None:
        self.build, self.at = build, at
        self.steps: list[Step] = []

    def add(
        self,
        effect: Effect,
        *,
        who: Expr | None = None,
        where: Expr | None = None,
        amount: Expr | None = None,
        figure: Expr | None = None,
        pot: int = 0,
        value: int = 0,
        extra: int = 0,
        side: int = Side.NEITHER,
        slot: int = NONE,
    ) -> Step:
        if self.build.step_count + len(self.steps) >= MAX_STEPS:
            self.build.too_many(self.at, MAX_STEPS, Message("steps in all its rules"))
        step = Step()
        step.who, step.where, step.amount = (self.build.emit(self.at, each) for each in (who, where, amount))
        step.figure = self.build.emit(self.at, figure)
        step.effect, step.pot, step.value, step.extra, step.side, step.slot = effect, pot, value, extra, side, slot
        self.steps.append(step)
        return step

    def land(self, jump: Step) -> None:
        """Make a jump lead to the next step added."""
        jump.jump = len(self.steps)

    @contextmanager
    def only_if(self, truth: Expr) -> Iterator[None]:
        test = None if truth == TRUE else self.add(Effect.IF, amount=truth)
        yield
        if test is not None:
            self.land(test)

    @contextmanager
    def each(self, group: Expr, slot: int) -> Iterator[None]:
        loop = self.add(Effect.EACH, who=group, slot=slot)
        yield
        self.add(Effect.END)
        self.land(loop)

    def finish(self) -> int:
        self.add(Effect.END)
        start = self.build.step_count
        self.build.step_count += len(self.steps)
        for index, step in enumerate(self.steps, start):
            step.jump += start if step.effect in _JUMPING else 0
            self.build.record.steps[index] = step
        return start


def add_rule(
    build: Build,
    label: Named,
    trigger: Trigger,
    program: int,
    truth: Expr = TRUE,
    subjects: Bits = EMPTY,
    limit: Limited | None = None,
) -> None:
    rule = build.record.rules[build.add("rules", label)]
    build.record.rule_count += 1
    rule.trigger, rule.program, rule.subjects = trigger, program, subjects
    rule.condition = emit_condition(build, label.key, truth)
    allow(build, label, rule.allowance, limit)


def emit_condition(build: Build, at: KeyPath, truth: Expr) -> int:
    return build.emit(at, None if truth == TRUE else truth)


def allow(build: Build, label: Named, allowance: Allowance, limit: Limited | None) -> None:
    if limit and limit.times:
        allowance.times, allowance.per = limit.times, Per[limit.period.upper()]
        if limit.subject:
            allowance.track, allowance.subject = build.new_track(label), Slot[_SUBJECTS[limit.subject].upper()]


def check_subject(scope: Scope, at: KeyPath, limit: Limited) -> None:
    if limit.subject and limit.subject != "actor" and _SUBJECTS[limit.subject] not in scope.slots:
        cause = Message("there is no {subject} to count by here", subject=limit.subject)
        scope.build.refuse(
            (*at, "per"), cause, Message("Count per game, round or turn, or use a trigger that supplies one.")
        )


def ending(build: Build, at: KeyPath, reason: str) -> int:
    """Endings with one reason are counted together."""
    label = replace(named(at, reason), name=reason[:1].upper() + reason[1:])
    known = [each.id for each in build.names.endings]
    return known.index(label.id) if label.id in known else build.add("endings", label)


def turn_of(side: int) -> Expr:
    """For a rule on the start or the end of a turn."""
    return equal(slot_value(Slot.AMOUNT), number(side))


def closing_side(build: Build) -> Side:
    overlord_opens = build.record.first == Side.OVERLORD or build.record.options.overlord_opens_round
    return Side.HEROES if overlord_opens else Side.OVERLORD
