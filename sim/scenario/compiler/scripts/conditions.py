"""Numbers and conditions."""

from __future__ import annotations

from sim.engine.state.codes import Place, Side, Zone
from sim.engine.state.script import Effect, Op, Trigger
from sim.jit.bits import Bits
from sim.messages import Message
from sim.scenario.compiler.build import SIDES, space_of
from sim.scenario.compiler.scripts import algebra
from sim.scenario.compiler.scripts.algebra import (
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
from sim.scenario.compiler.scripts.selectors import (
    IN_PLAY,
    among,
    areas,
    areas_passing,
    dealt,
    fixed_areas,
    on_side,
    passing,
    pieces,
    plain,
)
from sim.scenario.compiler.scripts.tiles import tiles
from sim.scenario.language.phrases import (
    COMPARISONS,
    QUANTITIES,
    Condition,
    Multiple,
    Number,
    Quantities,
    Rolled,
    Selector,
)
from sim.scenario.names import Named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

_ARITHMETIC = {"sum": Op.ADD, "difference": Op.SUBTRACT, "product": Op.MULTIPLY, "least": Op.LESSER}
_ARITHMETIC |= {"greatest": Op.GREATER, "quotient": Op.DIVIDE}
_TOTALS = {"count": Op.COUNT, "life": Op.LIFE, "encumbrance": Op.ENCUMBRANCE}
_ALL_IN = {"dead": Place.DEAD, "opened": Place.DEAD, "carried_out": Place.FLED, "fled": Place.FLED}


def is_overlord(selector: Selector) -> bool:
    return isinstance(selector, str) and fold(selector) == "overlord"


def amount(scope: Scope, at: KeyPath, given: Number) -> Expr:
    return plain(scope, at, given) if isinstance(given, int | str) else _quantity(scope, at, given)


def rolled(scope: Scope, at: KeyPath, given: Rolled | None) -> tuple[int, Expr | None]:
    """A pot, and what multiplies it."""
    if isinstance(given, Multiple):
        return scope.build.pot(given.dice), amount(scope, (*at, "times"), given.times)
    return scope.build.pot(given), None


def _reinforcement_cost(scope: Scope, chosen: Expr) -> Expr:
    record = scope.build.record
    costs = {
        model: record.units[record.pieces[model].unit].reinforcement_cost for model in scope.build.groups["models"]
    }
    terms = [algebra.FALSE]
    for cost in sorted(set(costs.values()) - {0}):
        alike = members(Bits.of(model for model in costs if costs[model] == cost))
        terms.append(apply(Op.MULTIPLY, apply(Op.COUNT, chosen & alike), algebra.number(cost)))
    return algebra.chain(Op.ADD, terms)


def _quantity(scope: Scope, at: KeyPath, table: Quantities) -> Expr:
    build = scope.build
    key = table.stated(*QUANTITIES)[0]
    given, path = getattr(table, key), (*at, key)
    if key in _ARITHMETIC:
        return algebra.chain(_ARITHMETIC[key], [amount(scope, (*path, n), each) for n, each in enumerate(given)])
    if key in _TOTALS:
        return apply(_TOTALS[key], pieces(scope, path, given, live=True))
    if key == "reinforcement_cost":
        return _reinforcement_cost(scope, among(scope, path, given, "models"))
    if key == "count_areas":
        return apply(Op.COUNT, areas(scope, path, given))
    if key == "distance":
        return apply(Op.DISTANCE, *(areas(scope, (*path, n), each) for n, each in enumerate(given)))
    if key == "live_tiles":
        return apply(Op.COUNT, apply(Op.LIVE_TILES) & tiles(scope, path, given))
    if key in ("count_tiles", "slot_of"):
        return apply(Op.COUNT if key == "count_tiles" else Op.SLOT_OF, tiles(scope, path, given))
    if key == "can_spend":
        return apply(Op.SPENDABLE, among(scope, (*path, "who"), given.who, "models"), value=space_of(given.on))
    if key == "hindering":
        return apply(Op.HINDERING, among(scope, path, given, "models") & placed(Place.BOARD))
    if key == "room":
        return apply(Op.ROOM, areas(scope, path, given))
    if key == "max_encumbrance":
        return apply(Op.MAX_ENCUMBRANCE, among(scope, path, given, "heroes"))
    if key == "exertion_limit":
        if given.on == "movement":
            build.refuse(
                (*path, "on"),
                Message("movement points have no exertion limit"),
                Message('For the Move space, write "move".'),
            )
        return apply(Op.EXERTION_LIMIT, among(scope, (*path, "who"), given.who, "heroes"), value=space_of(given.on))
    if key == "move_cost":
        return apply(Op.STEP_COST, among(scope, (*path, 0), given[0], "models"), areas(scope, (*path, 1), given[1]))
    if key == "secret_value" and not scope.referee:
        hint = Message("Test it in the if of a step, or turn it up and write value.")
        build.refuse(path, Message("only steps and victory conditions may read a face-down value"), hint)
    if key in ("value", "secret_value"):
        return apply(Op.FACE if key == "value" else Op.SECRET_FACE, dealt(scope, path, given))
    if key == "counter" and table.of is not None and given in build.area_counters:
        return apply(Op.TRACK, areas(scope, (*at, "of"), table.of), value=build.area_counters[given])
    if key == "counter" and table.of is None:
        return plain(scope, path, given)
    if key == "counter" and table.of is not None:
        token = build.look_up(path, given, build.tokens, Message("counter kept on models or things"))
        return apply(Op.TOKENS, pieces(scope, (*at, "of"), table.of), value=token or 0)
    if is_overlord(given):
        return apply(Op.OVERLORD_GEMS, value=Zone[key.upper()])
    return apply(Op.GEMS, pieces(scope, path, given) & members(build.groups["heroes"]), value=Zone[key.upper()])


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
            truths.append(some(group & (IN_PLAY | placed(Place.AWAY) if scope.build.vanishes else IN_PLAY)))
        elif key == "found":
            truths.append(negated(some(group & placed(Place.HIDDEN))))
        else:
            truths.append(every(group - placed(Place.DEAD) - placed(Place.STOCK), placed(Place.FLED)))
    return truths


def _subjects(scope: Scope, at: KeyPath, given: Condition) -> list[Expr]:
    if given.where is not None:
        return [some(areas_passing(scope, at, given, areas(scope, (*at, "where"), given.where)))]
    for key in given.stated("who", "every", "nobody"):
        group = pieces(scope, (*at, key), getattr(given, key), live=not given.stated("state", "fell_in"))
        passed = passing(scope, at, given, group)
        return [every(group, passed) if key == "every" else some(passed) if key == "who" else negated(some(passed))]
    return []


def _held(scope: Scope, at: KeyPath, given: Condition, selector: Selector) -> Expr:
    build = scope.build
    side = SIDES[given.by] if given.by else scope.side or Side.HEROES
    ours, theirs = on_side(build, side), on_side(build, Side(1 - side))
    path = (*at, "hold")
    ground = members(fixed_areas(scope, path, selector)) if given.for_rounds else areas(scope, path, selector)
    contested = some(apply(Op.PIECES_IN, ground) & theirs)
    held = all_of(every(ground, apply(Op.AREAS_OF, ours)), negated(contested))
    if given.for_rounds is None:
        return held
    label = Named(f"rounds-held-{len(build.names.counters)}", "Rounds held", key=at)
    counter = build.add("counters", label)
    rounds = apply(Op.COUNTER, value=counter)
    program = Program(build, at)
    program.add(Effect.SET_COUNTER, value=counter, amount=apply(Op.MULTIPLY, apply(Op.ADD, rounds, TRUE), held))
    add_rule(build, label, Trigger.TURN_ENDS, program.finish(), turn_of(closing_side(build)))
    return algebra.at_least(rounds, algebra.number(given.for_rounds))
