"""What a spell goes on doing after it is cast, as ordinary rules.

The cast leaves its models and areas in tags, and its numbers in counters. The tag of its caster says that it lasts.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from sim.engine.state.codes import Place, Side
from sim.engine.state.script import Effect, Op, Slot, Trigger
from sim.jit.bits import Bits
from sim.scenario.compiler.scripts.algebra import TRUE, Expr, all_of, apply, in_slot, members, placed, slot_value, some
from sim.scenario.compiler.scripts.conditions import condition
from sim.scenario.compiler.scripts.emitting import Program, add_rule, closing_side, turn_of
from sim.scenario.compiler.scripts.flow import add_steps
from sim.scenario.compiler.scripts.scope import Kind, Scope
from sim.scenario.compiler.triggers import occasions, rule_scope
from sim.scenario.language.lasting import Lasting
from sim.scenario.language.rules import Special
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold
from sim.scenario.text.tables import walk

_RENAMED = {"actor": "caster", "target": "aim", "here": "site", "amount": "paid"}  # the triggers have the usual words


@dataclass(frozen=True)
class _Kept:
    word: str
    kind: Kind
    value: Expr


def add_lasting(cast: Scope, lasting: Lasting, program: Program) -> None:
    """`cast` and `program` are those of the spell's own steps, once they are all there."""
    at, words = (*cast.owner.key, "lasts"), _words_in(lasting) | {"caster"}
    slots = {_RENAMED.get(word, word): each for word, each in cast.slots.items()}
    kept = [_keep(cast, word, *slots[word], program) for word in slots if word in words]
    caster = next(each.value for each in kept if each.word == "caster")
    blank = Scope(cast.build, cast.owner, cast.side)
    for number, rule in enumerate(lasting.rules):
        _add_rule(blank, (*at, "rules", number), rule, kept, some(caster))
    if endings := _endings(blank, lasting.until, caster):
        ending = Program(cast.build, at)
        scope = _recall(blank, at, kept, ending)
        ending.add(Effect.UNTAG, who=caster, value=caster.code[0][1])
        add_steps(scope, (*at, "then"), lasting.then, ending)
        start = ending.finish()
        for trigger, truth in endings:
            add_rule(cast.build, cast.owner, trigger, start, all_of(some(caster), truth))


def _words_in(lasting: Lasting) -> set[str]:
    values = [value for _, table in walk(lasting) for value in vars(table).values()]
    values += [each for value in values if isinstance(value, list) for each in value]
    return {fold(value) for value in values if isinstance(value, str)}


def _keep(cast: Scope, word: str, slot: int, kind: Kind, program: Program) -> _Kept:
    build = cast.build
    label = replace(cast.owner, id=f"{cast.owner.id}-{word}-{build.record.ability_count}")
    if kind == "number":
        counter = build.add("counters", label)
        program.add(Effect.SET_COUNTER, value=counter, amount=slot_value(slot))
        return _Kept(word, kind, apply(Op.COUNTER, value=counter))
    tag = build.add("tags", label)
    program.add(Effect.UNTAG, who=apply(Op.TAGGED, value=tag), value=tag)
    program.add(Effect.TAG, who=in_slot(slot), value=tag)
    return _Kept(word, kind, apply(Op.TAGGED, value=tag))


def _recall(outer: Scope, at: KeyPath, kept: list[_Kept], program: Program) -> Scope:
    """Start a program by filling its slots. The caster takes the actor's, so that the attacks are his."""
    scope = outer.inner()
    if "actor" in scope.slots:
        scope.slots["actor"] = (scope.bind(at, None, "piece"), "piece")
        program.add(Effect.PICK, who=in_slot(Slot.ACTOR), slot=scope.slots["actor"][0])
    for each in kept:
        slot = Slot.ACTOR if each.word == "caster" else scope.bind(at, None, each.kind)
        scope.slots[each.word] = (slot, each.kind)
        if each.kind == "number":
            program.add(Effect.SET_SLOT, amount=each.value, slot=slot)
        else:
            program.add(Effect.PICK, who=each.value, slot=slot)
    return scope


def _add_rule(blank: Scope, at: KeyPath, rule: Special, kept: list[_Kept], lasts: Expr) -> None:
    build = blank.build
    program = Program(build, at)
    known = rule_scope(blank, at, rule)
    add_steps(_recall(known, at, kept, program), (*at, "do"), rule.do, program)
    start = program.finish()
    # A condition has no slots of its own, so it reads what was kept in their place.
    waiting = blank.inner()
    stand_ins = {waiting.bind(at, None, each.kind): each for each in kept}
    waiting.slots |= {each.word: (slot, each.kind) for slot, each in stand_ins.items()}
    truth = condition(waiting.knowing(*known.slots), (*at, "if"), rule.if_)
    for trigger, occasion, subjects in occasions(waiting, at, rule):
        add_rule(
            build, blank.owner, trigger, start, _reading(all_of(lasts, occasion, truth), stand_ins), subjects, rule
        )


def _reading(truth: Expr, stand_ins: dict[int, _Kept]) -> Expr:
    code = (
        stand_ins[value].value.code[0] if op in (Op.SLOT, Op.IN_SLOT) and value in stand_ins else (op, value, bits)
        for op, value, bits in truth.code
    )
    return replace(truth, code=tuple(code))


def _endings(scope: Scope, until: str, caster: Expr) -> list[tuple[Trigger, Expr]]:
    record, side = scope.build.record, scope.side or Side.HEROES
    next_turn = turn_of(side)
    specs = [record.pieces[model] for model in scope.build.groups["models"]]
    units = {spec.unit for spec in specs if record.ability_count - 1 in spec.abilities}  # the spell is the latest
    tiles = Bits.of(tile for tile in range(record.tile_count) if record.tiles[tile] in units)
    if until == "caster-acts" and tiles:
        return [
            (Trigger.TILE, some(members(tiles) & in_slot(Slot.AMOUNT))),
            (Trigger.TURN_STARTS, all_of(next_turn, some(caster - placed(Place.BOARD) - placed(Place.AWAY)))),
        ]
    return {
        "end-of-game": [],
        "end-of-turn": [(Trigger.TURN_ENDS, TRUE)],
        "end-of-round": [(Trigger.TURN_ENDS, turn_of(closing_side(scope.build)))],
    }.get(until, [(Trigger.TURN_STARTS, next_turn)])
