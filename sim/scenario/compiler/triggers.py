"""Special rules and event tiles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sim.engine.state.codes import Side
from sim.engine.state.script import Op, Slot, Trigger
from sim.jit.bits import EMPTY, Bits
from sim.messages import Message
from sim.scenario.catalog import load_catalog
from sim.scenario.compiler.build import BLOWS, SIDES, Build
from sim.scenario.compiler.declarations import events
from sim.scenario.compiler.scripts.algebra import TRUE, Expr, all_of, apply, in_slot, members, number, some
from sim.scenario.compiler.scripts.conditions import condition
from sim.scenario.compiler.scripts.emitting import Program, add_rule, check_subject, closing_side, turn_of
from sim.scenario.compiler.scripts.flow import MenuEntry, add_menu, add_steps, compile_program, menu_entries
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import among, areas, pieces
from sim.scenario.compiler.scripts.steps import add_reinforcement
from sim.scenario.compiler.scripts.tiles import tiles
from sim.scenario.language.effects import verb_of
from sim.scenario.language.rules import TRIGGERS, Event, Reinforcements, Special, When
from sim.scenario.language.step import Effect
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.tables import walk

# key: the trigger, the slot that the key's selector tests, and the words that the rule can use
_TRIGGERS: dict[str, tuple[Trigger, Slot | None, tuple[str, ...]]] = {
    "setup": (Trigger.SETUP, None, ()),
    "start_of_round": (Trigger.TURN_STARTS, None, ()),
    "end_of_round": (Trigger.TURN_ENDS, None, ()),
    "start_of_turn": (Trigger.TURN_STARTS, None, ()),
    "end_of_turn": (Trigger.TURN_ENDS, None, ()),
    "activated": (Trigger.TILE, None, ("tile",)),
    "has_acted": (Trigger.HAS_ACTED, None, ("tile",)),
    "dredged": (Trigger.DREDGED, None, ("tile",)),
    "reinforced": (Trigger.REINFORCED, Slot.ACTOR, ("actor", "here")),
    "takes_stance": (Trigger.STANCE, Slot.ACTOR, ("actor", "here", "amount")),
    "rolls": (Trigger.ROLLS, Slot.ACTOR, ("actor", "here", "amount")),
    "enters": (Trigger.ENTERS, Slot.ACTOR, ("actor", "here", "from")),
    "placed": (Trigger.PLACED, Slot.ACTOR, ("actor", "here")),
    "attacked": (Trigger.ATTACKED, Slot.TARGET, ("actor", "target", "item", "here", "amount")),
    "hit": (Trigger.HIT, Slot.TARGET, ("actor", "target", "item", "here", "amount")),
    "dies": (Trigger.DIES, Slot.TARGET, ("actor", "target", "here")),
    "taken": (Trigger.TAKES, Slot.ITEM, ("actor", "item", "here")),
    "dropped": (Trigger.DROPS, Slot.ITEM, ("actor", "item", "here")),
    "opened": (Trigger.OPENS, Slot.TARGET, ("actor", "target", "here")),
    "used": (Trigger.USES, None, ("actor", "item", "here")),  # its target may be a piece or an area
    "explodes": (Trigger.EXPLODES, Slot.ITEM, ("actor", "item", "here")),
    "wrecks": (Trigger.WRECKS, Slot.ACTOR, ("actor", "here", "from")),
    "fails_leap": (Trigger.FAILS_LEAP, Slot.ACTOR, ("actor", "here", "from")),
    "flees": (Trigger.FLEES, Slot.ACTOR, ("actor", "from")),
    "becomes_true": (Trigger.WHENEVER, None, ()),
}
_NARROWING = {"by": "actor", "with_": "item", "in_": "here", "from_": "from"}
_SUBJECTS = {"reinforced": "models", "takes_stance": "heroes", "rolls": "models"}
# These set nothing off, and so cannot roll other dice over those that are on the table.
_DURING_A_ROLL = (
    "reroll",
    "set",
    "increase",
    "decrease",
    "tag",
    "untag",
    "modify",
    "lift",
    "choose",
    "choices",
    "then",
)


def compile_rules(build: Build) -> None:
    for label, event in events(build):
        _add_event(build, label, event)
    for written, special in build.model.special.items():
        _add_special(build, named(("special", written), written, special.name), special)


def _add_special(build: Build, label: Named, special: Special) -> None:
    at = label.key
    scope = rule_scope(Scope(build, label), at, special)
    truth = condition(scope, (*at, "if"), special.if_)
    program = compile_program(scope, (*at, "do"), special.do)
    for trigger, occasion, subjects in occasions(Scope(build, label), at, special):
        add_rule(build, label, trigger, program, all_of(occasion, truth), subjects, special)


def rule_scope(outer: Scope, at: KeyPath, special: Special) -> Scope:
    """With the words that all its triggers supply."""
    keys = {when.stated(*TRIGGERS)[0] for when in special.when}
    shared = set.intersection(*(set(_TRIGGERS[key][2]) for key in keys))
    scope = replace(outer, can_cancel=keys == {"hit"}, can_reroll=keys == {"rolls"}).knowing(*shared)
    check_subject(scope, at, special)
    for path, step in walk(special.do, (*at, "do")) if "rolls" in keys else ():
        if isinstance(step, Effect) and verb_of(step) not in _DURING_A_ROLL:
            hint = Message("Use only {names}; a rule on becomes_true can do the rest.", names=", ".join(_DURING_A_ROLL))
            outer.build.refuse(path, Message("{verb} cannot interrupt a roll", verb=verb_of(step)), hint)
    return scope


def occasions(scope: Scope, at: KeyPath, special: Special) -> Iterator[tuple[Trigger, Expr, Bits]]:
    for index, when in enumerate(special.when):
        key = when.stated(*TRIGGERS)[0]
        trigger, _, words = _TRIGGERS[key]
        yield trigger, *_occasion(scope.knowing(*words), (*at, "when", index), key, when)


def _occasion(scope: Scope, at: KeyPath, key: str, when: When) -> tuple[Expr, Bits]:
    """What the slots must hold, and the part of that which the engine's quick filter can test."""
    trigger, slot, _ = _TRIGGERS[key]
    tested = [] if slot is None else [(slot, pieces(scope, (*at, key), getattr(when, key)))]
    if key in _SUBJECTS:
        tested = [(Slot.ACTOR, among(scope, (*at, key), getattr(when, key), _SUBJECTS[key]))]
    for field in when.stated(*_NARROWING):
        path, word = (*at, when.spelling(field)), _NARROWING[field]
        if word in scope.slots:
            narrowed, kind = scope.slots[word]
            tested.append((Slot(narrowed), (pieces if kind == "piece" else areas)(scope, path, getattr(when, field))))
        else:
            scope.build.refuse(path, Message("{key} does not go with {other}", key=when.spelling(field), other=key))
    quick = Slot.TARGET if trigger in (Trigger.HIT, Trigger.DIES) else Slot.ACTOR
    truths, subjects = [_timing(scope, (*at, key), when), _manner(scope, (*at, "how"), key, when.how)], EMPTY
    for tested_slot, allowed in tested:
        if tested_slot == quick and allowed.fixed and not subjects:
            subjects = allowed.fixed
        else:
            truths.append(some(allowed & in_slot(tested_slot)))
    return all_of(*truths), subjects


def _manner(scope: Scope, at: KeyPath, key: str, manners: Sequence[str]) -> Expr:
    allowed = BLOWS if key in ("attacked", "hit", "dies") else ("walking", "placed") if key == "enters" else ()
    for how in manners:
        if how not in allowed or (key == "attacked" and how in ("fall", "poison")):
            hint = Message(
                "walking and placed go with enters; the others with hit and dies, and attacks with attacked too."
            )
            scope.build.refuse(at, Message('how = "{how}" does not go with {key}', how=how, key=key), hint)
            return TRUE
    if not manners:
        return TRUE
    if key == "enters":
        return some(members(Bits.of(int(how == "placed") for how in manners)) & in_slot(Slot.AMOUNT))
    return some(members(Bits.of(blow for how in manners for blow in BLOWS[how])) & apply(Op.BLOW))


def _timing(scope: Scope, at: KeyPath, when: When) -> Expr:
    build = scope.build
    if when.start_of_round or when.end_of_round:
        return turn_of(closing_side(build) if when.end_of_round else 1 - closing_side(build))
    if side := when.start_of_turn or when.end_of_turn:
        return turn_of(SIDES[side])
    for key in when.stated("activated", "has_acted", "dredged"):
        chosen = tiles(Scope(build, scope.owner), at, getattr(when, key))
        return TRUE if chosen.fixed is None else some(chosen & in_slot(Slot.AMOUNT))  # "tiles": any at all
    if when.used is not None:
        used = [ability for number, name in enumerate(when.used) for ability in _abilities(build, (*at, number), name)]
        return some(members(Bits.of(used)) & in_slot(Slot.AMOUNT))
    return condition(replace(scope, referee=True), at, when.becomes_true)


def _abilities(build: Build, at: KeyPath, name: str) -> list[int]:
    if name not in build.abilities and (name in load_catalog().spells or name in load_catalog().items):
        hint = Message("For a weapon write { attacked = ..., with = ... }, and for an orb { explodes = ... }.")
        build.warn(at, Message('nobody can use "{name}" in this scenario', name=name), hint)
        return []
    return build.look_up(at, name, build.abilities, Message("spell, item or action")) or []


def _add_event(build: Build, label: Named, event: Event) -> None:
    at, own = label.key, build.tiles[label.id]
    does_something = bool(event.reinforce or event.choices or event.do)
    if does_something and not own:
        hint = Message('Add "{id}" to overlord.river.', id=label.id)
        build.warn(at, Message("this event has no tile in the River"), hint)
    if not does_something:
        return
    scope, program = Scope(build, label, Side.OVERLORD), Program(build, at)
    entries = menu_entries(scope, (*at, "choices"), event.choices, program)
    if reinforcements := event.reinforce:
        option = Named("reinforce", "Reinforce", "Renforts", (*at, "reinforce"))
        entries.insert(0, MenuEntry(option, TRUE, lambda inner: _reinforce(inner, option.key, reinforcements, program)))
    if event.choices:
        add_menu(scope, at, entries, Side.OVERLORD, program)
    elif entries:
        entries[0].write(scope)
    add_steps(scope, (*at, "do"), event.do, program)
    add_rule(build, label, Trigger.TILE, program.finish(), some(members(Bits.of(own)) & in_slot(Slot.AMOUNT)))


def _reinforce(scope: Scope, at: KeyPath, given: Reinforcements, program: Program) -> None:
    add_reinforcement(scope, at, given, number(given.points), areas(scope, (*at, "areas"), given.areas), program)
