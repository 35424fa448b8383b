"""The steps that act on the game. Those that choose, loop and branch are in `flow`; others have their own files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import singledispatch
from itertools import product

from sim.engine.state.codes import Ban, Blow, Place, Side, Zone
from sim.engine.state.script import Arrival, Effect, Op
from sim.jit.bits import NONE, Bits, only
from sim.messages import Message
from sim.scenario.compiler.build import BANS, SIDES, Build, bans
from sim.scenario.compiler.modifiers import complete_change
from sim.scenario.compiler.scripts.algebra import (
    NOTHING,
    Expr,
    apply,
    in_slot,
    members,
    number,
    placed,
)
from sim.scenario.compiler.scripts.conditions import amount, is_overlord, rolled
from sim.scenario.compiler.scripts.emitting import Program, ending
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import IN_PLAY, among, areas, on_side, pieces
from sim.scenario.language import effects
from sim.scenario.language.effects import verb_of
from sim.scenario.language.phrases import Number, Selector
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

_REMOVALS = {"kill": Place.DEAD, "discard": Place.DEAD, "open": Place.DEAD, "remove": Place.STOCK, "flee": Place.FLED}
_BLOWS = {"attack": Blow.SPELL, "hurt": Blow.DIRECT, "poison": Blow.POISON, "fall": Blow.FALL}


@singledispatch
def compile_step(step: effects.Effect, scope: Scope, at: KeyPath, program: Program) -> None:
    raise NotImplementedError(type(step).__name__)


def times(count: Expr) -> Expr:
    """A set with so many members, to loop over."""
    return apply(Op.UP_TO, count) - members(only(0))


@compile_step.register
def _win(step: effects.Win, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.WIN, side=SIDES[step.win], value=ending(scope.build, at, step.reason or scope.owner.name))


@compile_step.register
def _tally(step: effects.Tally, scope: Scope, at: KeyPath, program: Program) -> None:
    build, verb = scope.build, verb_of(step)
    given = amount(scope, (*at, "by"), step.by) if step.to is None else amount(scope, (*at, "to"), step.to)

    def changed(old: Expr) -> Expr:
        return given if verb == "set" else apply(Op.ADD if verb == "increase" else Op.SUBTRACT, old, given)

    name = getattr(step, verb)
    if fold(name) == "round" and step.of is None:
        program.add(Effect.SET_ROUND, amount=changed(apply(Op.ROUND)))
    elif name in build.area_counters and step.of is None:
        build.refuse((*at, verb), Message('"{name}" is counted in each area', name=name), Message("Add of = ..."))
    elif name in build.area_counters and step.of is not None:
        track, slot = build.area_counters[name], scope.inner().bind(at, None, "area")
        with program.each(areas(scope, (*at, "of"), step.of), slot):
            new = changed(apply(Op.TRACK, in_slot(slot), value=track))
            program.add(Effect.SET_TRACK, who=in_slot(slot), value=track, amount=new)
    elif step.of is not None:
        token = build.look_up((*at, verb), name, build.tokens, Message("counter kept on models or things")) or 0
        slot = scope.inner().bind(at, None, "piece")
        with program.each(pieces(scope, (*at, "of"), step.of), slot):
            new = changed(apply(Op.TOKENS, in_slot(slot), value=token))
            program.add(Effect.SET_TOKENS, who=in_slot(slot), value=token, amount=new)
    elif name in build.tokens:
        build.refuse(
            (*at, verb), Message('"{name}" is counted on each model or thing', name=name), Message("Add of = ...")
        )
    else:
        counter = build.look_up((*at, verb), name, build.counters, Message("counter")) or 0
        program.add(Effect.SET_COUNTER, value=counter, amount=changed(apply(Op.COUNTER, value=counter)))


@compile_step.register
def _mark(step: effects.Mark, scope: Scope, at: KeyPath, program: Program) -> None:
    verb = verb_of(step)
    if step.who is not None:
        tags, chosen = scope.build.piece_tags, pieces(scope, (*at, "who"), step.who)
    else:
        tags, chosen = scope.build.area_tags, areas(scope, (*at, "where"), step.where or [])
    program.add(Effect[verb.upper()], who=chosen, value=tags[getattr(step, verb)])


@contextmanager
def _moved(scope: Scope, at: KeyPath, program: Program, who: Expr, count: Number | None) -> Iterator[Expr]:
    """What to move: all at once or, with a count, one at a time."""
    if count is None:
        yield who
        return
    slot = scope.inner().bind(at, None, "piece")
    with program.each(times(amount(scope, (*at, "count"), count)), slot):
        program.add(Effect.PICK, who=who - IN_PLAY - placed(Place.FLED), slot=slot)
        yield in_slot(slot)


def _ways(one: Bits, other: Bits) -> set[tuple[int, int]]:
    return {*product(one, other), *product(other, one)}


def _border(scope: Scope, at: KeyPath, ends: list[Selector], program: Program) -> Expr:
    """The first area of one end, and the first of the other that is next to it."""
    one, other = (areas(scope, (*at, index), end) for index, end in enumerate(ends))
    if one.fixed and other.fixed and not scope.build.board.borders.keys() & _ways(one.fixed, other.fixed):
        scope.build.refuse(at, Message("these areas share no border"), Message("Name two that are adjacent."))
    near, far = scope.bind(at, None, "area"), scope.bind(at, None, "area")
    program.add(Effect.PICK, who=one, slot=near)
    program.add(Effect.PICK, who=other & apply(Op.ADJACENT, in_slot(near)), slot=far)
    return in_slot(near) | in_slot(far)


@compile_step.register
def _put(step: effects.Put, scope: Scope, at: KeyPath, program: Program) -> None:
    build, who = scope.build, pieces(scope, (*at, "put"), step.put)
    if step.in_ is not None:
        effect, where = Effect.PUT, areas(scope, (*at, "in"), step.in_)
    else:
        specs = {thing: build.record.pieces[thing] for thing in build.groups["things"]}
        loose = Bits.of(thing for thing, spec in specs.items() if spec.beyond == NONE and not spec.card.portable)
        if who.fixed and who.fixed - loose:
            cause = Message("only a thing that cannot be carried, and has no border of its own, can be put on a border")
            build.refuse((*at, "put"), cause, Message("Describe it in [things], with no encumbrance and no between."))
        effect, who = Effect.PUT_BETWEEN, who & members(loose)
        scope = scope.inner()
        where = _border(scope, (*at, "between"), step.between or [], program)
    with _moved(scope, at, program, who, step.count) as moved:
        program.add(effect, who=moved, value=Place.BOARD, where=where)


@compile_step.register
def _breach(step: effects.Breach, scope: Scope, at: KeyPath, program: Program) -> None:
    one, other = (areas(scope, (*at, "breach", index), end) for index, end in enumerate(step.breach))
    walls = {way for way, border in scope.build.board.borders.items() if "wall" in border.kind}
    if one.fixed and other.fixed and not walls & _ways(one.fixed, other.fixed):
        scope.build.refuse(
            (*at, "breach"), Message("there is no wall between these areas"), Message("For a door, write open = ...")
        )
    program.add(Effect.BREACH, who=one, where=other)


@compile_step.register
def _give(step: effects.Give, scope: Scope, at: KeyPath, program: Program) -> None:
    holder = among(scope, (*at, "to"), step.to, "models") & placed(Place.BOARD)
    things = among(scope, (*at, "give"), step.give, "things")
    portable = members(Bits.of(p for p in scope.build.groups["things"] if scope.build.record.pieces[p].card.portable))
    if (things - portable).fixed:
        scope.build.refuse(
            (*at, "give"), Message("this cannot be carried"), Message("Give it an encumbrance, even of 0.")
        )
    with _moved(scope, at, program, things & portable, step.count) as moved:
        program.add(Effect.PUT, who=moved, value=Place.HELD, where=holder)


@compile_step.register
def _remove(step: effects.Remove, scope: Scope, at: KeyPath, program: Program) -> None:
    verb = verb_of(step)
    chosen = pieces(scope, (*at, verb), getattr(step, verb), live=verb in ("kill", "open", "flee"))
    program.add(Effect.PUT, who=chosen, value=_REMOVALS[verb])


def _reinforceable(scope: Scope, at: KeyPath, selector: Selector | None) -> Expr:
    """By default, models waiting for a rule to bring in their tile cannot come as reinforcements."""
    if selector is not None:
        groups = scope.build.groups
        neutrals = groups["models"] - groups["units"] - groups["heroes"] - groups["allies"]
        named = pieces(scope, at, selector).fixed if neutrals else None
        return (
            members(named) if named and not named - neutrals - groups["units"] else among(scope, at, selector, "units")
        )
    record = scope.build.record
    in_river = {record.tiles[tile] for tile in range(record.river_length)}
    specs = {piece: record.pieces[piece] for piece in scope.build.groups["units"]}
    priced = Bits.of(piece for piece, spec in specs.items() if record.units[spec.unit].reinforcement_cost)
    ready = Bits.of(piece for piece in priced if specs[piece].unit in in_river)
    return members(ready) | (members(priced - ready) & placed(Place.DEAD))


def add_reinforcement(
    scope: Scope, at: KeyPath, given: effects.Arrivals, points: Expr, where: Expr, program: Program
) -> None:
    arrival = Arrival.OR_BESIDE if getattr(given, "overflow", True) else Arrival.ONLY_THERE
    program.add(
        Effect.REINFORCE,
        amount=points,
        who=_reinforceable(scope, (*at, "who"), given.who),
        where=where,
        value=given.at_most or 0,
        extra=Arrival.WHERE_FALLEN if given.where_fallen else arrival,
        figure=number(given.per_area) if given.per_area else None,
        slot=scope.build.new_track(scope.owner) if given.per_area else NONE,
    )


@compile_step.register
def _reinforce(step: effects.Reinforce, scope: Scope, at: KeyPath, program: Program) -> None:
    points, where = amount(scope, (*at, "reinforce"), step.reinforce), areas(scope, (*at, "in"), step.in_)
    add_reinforcement(scope, at, step, points, where, program)


def vulnerable(build: Build) -> Bits:
    return build.groups["models"] | Bits.of(p for p in build.groups["things"] if build.record.pieces[p].life)


@compile_step.register
def _hurt(step: effects.Hurt, scope: Scope, at: KeyPath, program: Program) -> None:
    verb, mortal = verb_of(step), vulnerable(scope.build)
    victims = pieces(scope, (*at, verb), getattr(step, verb), default=mortal) & members(mortal) & IN_PLAY
    damage = None if step.damage is None else amount(scope, (*at, "damage"), step.damage)
    blow = Blow.AREA if step.area else _BLOWS[verb]
    pot, multiple = rolled(scope, (*at, "dice"), step.dice)
    program.add(Effect.HURT, who=victims, pot=pot, figure=multiple, amount=damage, value=blow)


@compile_step.register
def _heal(step: effects.Heal, scope: Scope, at: KeyPath, program: Program) -> None:
    patients = pieces(scope, (*at, "heal"), step.heal) & members(vulnerable(scope.build)) & IN_PLAY
    program.add(Effect.HEAL, who=patients, amount=amount(scope, (*at, "by"), step.by))


@compile_step.register
def _gems(step: effects.Gems, scope: Scope, at: KeyPath, program: Program) -> None:
    overlord = is_overlord(step.of)
    if overlord and "wounds" in (step.from_, step.to):
        scope.build.refuse(
            at, Message("the Overlord has no Wounds zone"), Message('For gems lost for good, write to = "aside".')
        )
    program.add(
        Effect.GEMS,
        who=None if overlord else among(scope, (*at, "of"), step.of, "models") & placed(Place.BOARD),
        where=None if step.give_to is None else among(scope, (*at, "give_to"), step.give_to, "heroes", live=True),
        amount=amount(scope, (*at, "gems"), step.gems),
        value=Zone[step.from_.upper()],
        extra=Zone[step.to.upper()],
        side=Side.OVERLORD if overlord else Side.NEITHER,
        slot=scope.bind(at, step.as_, "number") if step.as_ else NONE,
    )


@compile_step.register
def _activate(step: effects.Activate, scope: Scope, at: KeyPath, program: Program) -> None:
    build, path = scope.build, (*at, "activate")
    chosen, figures = pieces(scope, path, step.activate), build.groups["models"] - build.groups["heroes"]
    for deed in (deed for deed in step.cannot if BANS[deed] >= Ban.HINDER):
        hint = Message('Lay it first, with modify and until = "end-of-activation".')
        build.refuse((*at, "cannot"), Message("{deed} cannot be forbidden by an activation", deed=deed), hint)
    if chosen.fixed and not chosen.fixed & figures:
        build.refuse(
            path, Message("only units and allies can be activated"), Message("To move a hero, use choose_area and put.")
        )
    movement = None if step.movement is None else amount(scope, (*at, "movement"), step.movement)
    targets = None if step.against is None else pieces(scope, (*at, "against"), step.against)
    for side in (Side.OVERLORD, Side.HEROES, Side.NEITHER):
        models = chosen & (on_side(build, side) & members(figures))
        if side == Side.NEITHER and on_side(build, side) == NOTHING:
            continue
        if models.fixed is None or models.fixed:
            who, controller = models & placed(Place.BOARD), SIDES[step.by] if step.by else min(side, Side.OVERLORD)
            program.add(
                Effect.ACTIVATE,
                who=who,
                side=controller,
                value=bans(step.cannot),
                amount=movement,
                where=targets,
                extra=controller != side,
            )


@compile_step.register
def _modify(step: effects.Modify, scope: Scope, at: KeyPath, program: Program) -> None:
    bearers = pieces(scope, (*at, "modify"), step.modify)
    complete_change(scope, at, step, scope.build.laid_by[id(step)], bearers)
    for modifier in scope.build.laid_by[id(step)]:
        program.add(Effect.MODIFY, who=bearers, value=modifier)


@compile_step.register
def _lift(step: effects.Lift, scope: Scope, at: KeyPath, program: Program) -> None:
    bearers = pieces(scope, (*at, "from"), step.from_)
    for modifier in scope.build.look_up((*at, "lift"), step.lift, scope.build.modifiers, Message("modifier")) or []:
        if scope.build.record.modifiers[modifier].standing:
            scope.build.refuse(
                (*at, "lift"),
                Message('"{lift}" lasts while its condition holds', lift=step.lift),
                Message("Change its while."),
            )
        program.add(Effect.UNMODIFY, who=bearers, value=modifier)


@compile_step.register
def _cancel(step: effects.Cancel, scope: Scope, at: KeyPath, program: Program) -> None:
    if not scope.can_cancel:
        scope.build.refuse(
            (*at, "cancel"), Message("there is no hit to cancel here"), Message("Use it with when = { hit = ... }.")
        )
    program.add(Effect.CANCEL, amount=amount(scope, (*at, "leaving"), step.leaving))


@compile_step.register
def _coat(step: effects.Coat, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.COAT, who=among(scope, (*at, "coat"), step.coat, "weapons"), pot=scope.build.pot(step.dice))
