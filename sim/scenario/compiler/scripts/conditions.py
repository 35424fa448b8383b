"""Numbers and conditions."""

from __future__ import annotations

from sim.engine.state.codes import Place, Side, Zone
from sim.engine.state.script import Effect, Op, Trigger
from sim.jit.bits import Bits
from sim.scenario.compiler.build import SIDES
from sim.scenario.compiler.scripts import algebra
from sim.scenario.compiler.scripts.algebra import (
    FALSE,
    TRUE,
    Expr,
    all_of,
    apply,
    every,
    members,
    negated,
    placed,
    some,
)
from sim.scenario.compiler.scripts.emitting import Program, add_rule, closing_side, turn_of
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import IN_PLAY, areas, areas_passing, fixed_areas, passing, pieces
from sim.scenario.language.phrases import COMPARISONS, QUANTITIES, Condition, Number, Quantities, Selector
from sim.scenario.names import Named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

_ARITHMETIC = {"sum": Op.ADD, "difference": Op.SUBTRACT, "product": Op.MULTIPLY, "least": Op.LESSER}
_TOTALS = {"count": Op.COUNT, "life": Op.LIFE, "encumbrance": Op.ENCUMBRANCE}
_ALL_IN = {"dead": Place.DEAD, "opened": Place.DEAD, "carried_out": Place.FLED, "fled": Place.FLED}


def is_overlord(selector: Selector) -> bool:
    return isinstance(selector, str) and fold(selector) == "overlord"


def amount(scope: Scope, at: KeyPath, given: Number) -> Expr:
    if isinstance(given, int):
        return algebra.number(given)
    return _named_number(scope, at, given) if isinstance(given, str) else _quantity(scope, at, given)


def _named_number(scope: Scope, at: KeyPath, name: str) -> Expr:
    build = scope.build
    slot, kind = scope.slots.get(fold(name), (0, None))
    if kind == "number":
        return algebra.slot_value(slot)
    if fold(name) == "round":
        return apply(Op.ROUND)
    if kind:
        build.refuse(at, f'"{name}" is not a number')
    elif name in build.tokens:
        build.refuse(at, f'"{name}" is counted on each model or thing', f'Write {{ counter = "{name}", of = ... }}.')
    elif name.isdecimal():
        build.refuse(at, "a number takes no quotes", f"Write {name}.")
    elif not scope.lacks(at, name) and (counter := build.look_up(at, name, build.counters, "counter")) is not None:
        return apply(Op.COUNTER, value=counter)
    return FALSE


def _quantity(scope: Scope, at: KeyPath, table: Quantities) -> Expr:
    build = scope.build
    key = table.stated(*QUANTITIES)[0]
    given, path = getattr(table, key), (*at, key)
    if key in _ARITHMETIC:
        return algebra.chain(_ARITHMETIC[key], [amount(scope, (*path, n), each) for n, each in enumerate(given)])
    if key in _TOTALS:
        return apply(_TOTALS[key], pieces(scope, path, given, live=True))
    if key == "count_areas":
        return apply(Op.COUNT, areas(scope, path, given))
    if key == "distance":
        return apply(Op.DISTANCE, *(areas(scope, (*path, n), each) for n, each in enumerate(given)))
    if key == "live_tiles":
        return apply(Op.COUNT, apply(Op.LIVE_TILES) & tiles_of(scope, path, given))
    if key == "counter" and table.of is None:
        return _named_number(scope, path, given)
    if key == "counter" and table.of is not None:
        token = build.look_up(path, given, build.tokens, "counter kept on models or things")
        return apply(Op.TOKENS, pieces(scope, (*at, "of"), table.of), value=token or 0)
    if is_overlord(given):
        return apply(Op.OVERLORD_GEMS, value=Zone[key.upper()])
    return apply(Op.GEMS, pieces(scope, path, given) & members(build.groups["heroes"]), value=Zone[key.upper()])


def tiles_of(scope: Scope, at: KeyPath, names: list[str]) -> Expr:
    found = [scope.build.look_up((*at, n), name, scope.build.tiles, "unit or event") for n, name in enumerate(names)]
    return members(Bits.of(tile for tiles in found for tile in tiles or ()))


def condition(scope: Scope, at: KeyPath, given: Condition | None) -> Expr:
    if given is None:
        return TRUE
    truths = [*_moments(given), *_fates(scope, at, given), *_subjects(scope, at, given)]
    if given.hold is not None:
        truths.append(_held(scope, at, given, given.hold))
    if given.stated(*QUANTITIES):
        quantity = _quantity(scope, at, given)
        for key in given.stated(*COMPARISONS):
            bound = amount(scope, (*at, key), getattr(given, key))
            operands = (bound, quantity) if key == "at_most" else (quantity, bound)
            truths.append(apply(Op.EQUAL if key == "equals" else Op.AT_LEAST, *operands))
    for key, join in (("all", all_of), ("any", algebra.any_of)):
        if parts := getattr(given, key):
            truths.append(join(*(condition(scope, (*at, key, n), part) for n, part in enumerate(parts))))
    if given.not_:
        truths.append(negated(condition(scope, (*at, "not"), given.not_)))
    return all_of(*truths)


def _moments(given: Condition) -> list[Expr]:
    truths = []
    if given.round:
        truths.append(algebra.equal(apply(Op.ROUND), algebra.number(given.round)))
    if given.from_round:
        truths.append(algebra.at_least(apply(Op.ROUND), algebra.number(given.from_round)))
    if given.turn:
        truths.append(algebra.equal(apply(Op.ACTIVE_SIDE), algebra.number(SIDES[given.turn])))
    return truths


def all_dead(scope: Scope, group: Expr) -> Expr:
    """Spare models that never came in need not die."""
    spares = members(scope.build.spares) & group
    return every(group, placed(Place.DEAD) | (spares & placed(Place.STOCK)))


def _fates(scope: Scope, at: KeyPath, given: Condition) -> list[Expr]:
    truths = []
    for key in given.stated(*_ALL_IN, "alive", "found", "escaped"):
        group = pieces(scope, (*at, key), getattr(given, key))
        if key == "dead":
            truths.append(all_dead(scope, group))
        elif key in _ALL_IN:
            truths.append(every(group, placed(_ALL_IN[key])))
        elif key == "alive":
            truths.append(some(group & IN_PLAY))
        elif key == "found":
            truths.append(negated(some(group & placed(Place.HIDDEN))))
        else:
            truths.append(every(group - placed(Place.DEAD) - placed(Place.STOCK), placed(Place.FLED)))
    return truths


def _subjects(scope: Scope, at: KeyPath, given: Condition) -> list[Expr]:
    if given.where is not None:
        return [some(areas_passing(scope, at, given, areas(scope, (*at, "where"), given.where)))]
    for key in given.stated("who", "every", "nobody"):
        group = pieces(scope, (*at, key), getattr(given, key), live=given.state is None)
        passed = passing(scope, at, given, group)
        return [every(group, passed) if key == "every" else some(passed) if key == "who" else negated(some(passed))]
    return []


def _held(scope: Scope, at: KeyPath, given: Condition, selector: Selector) -> Expr:
    build = scope.build
    side = SIDES[given.by] if given.by else scope.side or Side.HEROES
    ours, theirs = build.groups["heroes"] | build.groups["allies"], build.groups["units"]
    if side == Side.OVERLORD:
        ours, theirs = theirs, ours
    path = (*at, "hold")
    ground = members(fixed_areas(scope, path, selector)) if given.for_rounds else areas(scope, path, selector)
    contested = some(apply(Op.PIECES_IN, ground) & members(theirs))
    held = all_of(every(ground, apply(Op.AREAS_OF, members(ours))), negated(contested))
    if given.for_rounds is None:
        return held
    label = Named(f"rounds-held-{len(build.names.counters)}", "Rounds held", key=at)
    counter = build.add("counters", label)
    rounds = apply(Op.COUNTER, value=counter)
    program = Program(build, at)
    program.add(Effect.SET_COUNTER, value=counter, amount=apply(Op.MULTIPLY, apply(Op.ADD, rounds, TRUE), held))
    add_rule(build, label, Trigger.TURN_ENDS, program.finish(), turn_of(closing_side(build)))
    return algebra.at_least(rounds, algebra.number(given.for_rounds))
