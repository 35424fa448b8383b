"""The steps that act on the game. Those that choose, loop and branch are in `flow`."""

from __future__ import annotations

from functools import singledispatch

from sim.engine.state.codes import Blow, Place, Side, Zone
from sim.engine.state.script import Effect, Op
from sim.jit.bits import NONE, Bits, only
from sim.scenario.compiler.build import SIDES, Build, bans
from sim.scenario.compiler.scripts.algebra import Expr, apply, in_slot, members, number, placed
from sim.scenario.compiler.scripts.conditions import amount, is_overlord
from sim.scenario.compiler.scripts.emitting import Program, ending
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import IN_PLAY, areas, pieces
from sim.scenario.language import effects
from sim.scenario.language.effects import verb_of
from sim.scenario.language.phrases import Number, Selector
from sim.scenario.text.mistakes import KeyPath

_REMOVALS = {"kill": Place.DEAD, "discard": Place.DEAD, "open": Place.DEAD, "remove": Place.STOCK, "flee": Place.FLED}
_BLOWS = {"attack": Blow.SPELL, "hurt": Blow.DIRECT, "poison": Blow.POISON, "fall": Blow.FALL}


@singledispatch
def compile_step(step: effects.Effect, scope: Scope, at: KeyPath, program: Program) -> None:
    raise NotImplementedError(type(step).__name__)


def among(scope: Scope, at: KeyPath, selector: Selector, group: str, *, live: bool = False) -> Expr:
    """A selector narrowed to what a step can act on, so that the engine never meets anything else."""
    allowed = scope.build.groups[group]
    chosen = pieces(scope, at, selector, live=live, default=allowed)
    named = pieces(scope, at, selector).fixed if isinstance(selector, str) else None
    if named and not named & allowed:
        scope.build.refuse(at, f'this step is for {group}, and "{selector}" is not among them')
    return chosen if named is not None and not named - allowed else chosen & members(allowed)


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
    if step.of is not None:
        token = build.look_up((*at, verb), name, build.tokens, "counter kept on models or things") or 0
        slot = scope.inner().bind(at, None, "piece")
        with program.each(pieces(scope, (*at, "of"), step.of), slot):
            new = changed(apply(Op.TOKENS, in_slot(slot), value=token))
            program.add(Effect.SET_TOKENS, who=in_slot(slot), value=token, amount=new)
    elif name in build.tokens:
        build.refuse((*at, verb), f'"{name}" is counted on each model or thing', "Add of = ...")
    else:
        counter = build.look_up((*at, verb), name, build.counters, "counter") or 0
        program.add(Effect.SET_COUNTER, value=counter, amount=changed(apply(Op.COUNTER, value=counter)))


@compile_step.register
def _mark(step: effects.Mark, scope: Scope, at: KeyPath, program: Program) -> None:
    verb = verb_of(step)
    if step.who is not None:
        tags, chosen = scope.build.piece_tags, pieces(scope, (*at, "who"), step.who)
    else:
        tags, chosen = scope.build.area_tags, areas(scope, (*at, "where"), step.where or [])
    program.add(Effect[verb.upper()], who=chosen, value=tags[getattr(step, verb)])


def _move(scope: Scope, at: KeyPath, program: Program, who: Expr, count: Number | None, place: Place, to: Expr) -> None:
    if count is None:
        program.add(Effect.PUT, who=who, value=place, where=to)
        return
    slot = scope.inner().bind(at, None, "piece")
    with program.each(times(amount(scope, (*at, "count"), count)), slot):
        program.add(Effect.PICK, who=who - IN_PLAY - placed(Place.FLED), slot=slot)
        program.add(Effect.PUT, who=in_slot(slot), value=place, where=to)


@compile_step.register
def _put(step: effects.Put, scope: Scope, at: KeyPath, program: Program) -> None:
    who, where = pieces(scope, (*at, "put"), step.put), areas(scope, (*at, "in"), step.in_)
    _move(scope, at, program, who, step.count, Place.BOARD, where)


@compile_step.register
def _give(step: effects.Give, scope: Scope, at: KeyPath, program: Program) -> None:
    holder = among(scope, (*at, "to"), step.to, "models") & placed(Place.BOARD)
    things = among(scope, (*at, "give"), step.give, "things")
    portable = members(Bits.of(p for p in scope.build.groups["things"] if scope.build.record.pieces[p].card.portable))
    if (things - portable).fixed:
        scope.build.refuse((*at, "give"), "this cannot be carried", "Give it an encumbrance, even of 0.")
    _move(scope, at, program, things & portable, step.count, Place.HELD, holder)


@compile_step.register
def _remove(step: effects.Remove, scope: Scope, at: KeyPath, program: Program) -> None:
    verb = verb_of(step)
    chosen = pieces(scope, (*at, verb), getattr(step, verb), live=verb in ("kill", "open", "flee"))
    program.add(Effect.PUT, who=chosen, value=_REMOVALS[verb])


@compile_step.register
def _hide(step: effects.Hide, scope: Scope, at: KeyPath, program: Program) -> None:
    things = among(scope, (*at, "hide"), step.hide, "things")
    program.add(Effect.HIDE, who=things, where=areas(scope, (*at, "among"), step.among), side=SIDES[step.by])


@compile_step.register
def _search(step: effects.Search, scope: Scope, at: KeyPath, program: Program) -> None:
    things, where = among(scope, (*at, "search"), step.search, "things"), areas(scope, (*at, "in"), step.in_)
    program.add(Effect.SEARCH, who=things, where=where, slot=scope.bind(at, step.as_, "number") if step.as_ else NONE)


@compile_step.register
def _reveal(step: effects.Reveal, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.REVEAL, who=among(scope, (*at, "reveal"), step.reveal, "things"))


def reinforceable(scope: Scope, at: KeyPath, selector: Selector | None) -> Expr:
    """By default, models waiting for a rule to bring in their tile cannot come as reinforcements."""
    if selector is not None:
        return among(scope, at, selector, "units")
    record = scope.build.record
    in_river = {record.tiles[tile] for tile in range(record.river_length)}
    specs = {piece: record.pieces[piece] for piece in scope.build.groups["units"]}
    priced = Bits.of(piece for piece, spec in specs.items() if record.units[spec.unit].reinforcement_cost)
    ready = Bits.of(piece for piece in priced if specs[piece].unit in in_river)
    return members(ready) | (members(priced - ready) & placed(Place.DEAD))


@compile_step.register
def _reinforce(step: effects.Reinforce, scope: Scope, at: KeyPath, program: Program) -> None:
    points, where = amount(scope, (*at, "reinforce"), step.reinforce), areas(scope, (*at, "in"), step.in_)
    who = reinforceable(scope, (*at, "who"), step.who)
    program.add(Effect.REINFORCE, amount=points, who=who, where=where, value=step.at_most or 0, extra=not step.overflow)


def vulnerable(build: Build) -> Bits:
    return build.groups["models"] | Bits.of(p for p in build.groups["things"] if build.record.pieces[p].life)


@compile_step.register
def _hurt(step: effects.Hurt, scope: Scope, at: KeyPath, program: Program) -> None:
    verb, mortal = verb_of(step), vulnerable(scope.build)
    victims = pieces(scope, (*at, verb), getattr(step, verb), default=mortal) & members(mortal) & IN_PLAY
    damage = None if step.damage is None else amount(scope, (*at, "damage"), step.damage)
    blow = Blow.AREA if step.area else _BLOWS[verb]
    program.add(Effect.HURT, who=victims, pot=scope.build.pot(step.dice), amount=damage, value=blow)


@compile_step.register
def _heal(step: effects.Heal, scope: Scope, at: KeyPath, program: Program) -> None:
    patients = pieces(scope, (*at, "heal"), step.heal) & members(vulnerable(scope.build)) & IN_PLAY
    program.add(Effect.HEAL, who=patients, amount=amount(scope, (*at, "by"), step.by))


@compile_step.register
def _gems(step: effects.Gems, scope: Scope, at: KeyPath, program: Program) -> None:
    overlord = is_overlord(step.of)
    if overlord and "wounds" in (step.from_, step.to):
        scope.build.refuse(at, "the Overlord has no Wounds zone", 'For gems lost for good, write to = "aside".')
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
    chosen = pieces(scope, path, step.activate)
    if chosen.fixed and not chosen.fixed & (build.groups["units"] | build.groups["allies"]):
        build.refuse(path, "only units and allies can be activated", "To move a hero, use choose_area and put.")
    movement = None if step.movement is None else amount(scope, (*at, "movement"), step.movement)
    targets = None if step.against is None else pieces(scope, (*at, "against"), step.against)
    for group, side in (("units", Side.OVERLORD), ("allies", Side.HEROES)):
        models = chosen & members(build.groups[group])
        if models.fixed is None or models.fixed:
            who, controller = models & placed(Place.BOARD), SIDES[step.by] if step.by else side
            program.add(
                Effect.ACTIVATE, who=who, side=controller, value=bans(step.cannot), amount=movement, where=targets
            )


def _tiles(scope: Scope, at: KeyPath, name: str) -> list[int]:
    tiles = scope.build.look_up(at, name, scope.build.tiles, "unit or event")
    if tiles == []:
        scope.build.refuse(at, f'"{name}" never has a tile in the River', "Add it to overlord.river.")
    return tiles or [0]


@compile_step.register
def _insert(step: effects.Insert, scope: Scope, at: KeyPath, program: Program) -> None:
    for tile, slot in zip(_tiles(scope, (*at, "insert"), step.insert), step.slot or [0], strict=False):
        program.add(Effect.RIVER_INSERT, value=tile, amount=number(slot))


@compile_step.register
def _withdraw(step: effects.Withdraw, scope: Scope, at: KeyPath, program: Program) -> None:
    for tile in _tiles(scope, (*at, "withdraw"), step.withdraw):
        program.add(Effect.RIVER_REMOVE, value=tile)


@compile_step.register
def _replace(step: effects.Replace, scope: Scope, at: KeyPath, program: Program) -> None:
    old, new = _tiles(scope, (*at, "replace"), step.replace), _tiles(scope, (*at, "with"), step.with_)
    program.add(Effect.RIVER_REPLACE, value=old[0], extra=new[0])


@compile_step.register
def _swap(step: effects.Swap, scope: Scope, at: KeyPath, program: Program) -> None:
    first, second = (_tiles(scope, (*at, "swap", index), name)[0] for index, name in enumerate(step.swap))
    program.add(Effect.RIVER_SWAP, value=first, extra=second)


@compile_step.register
def _modify(step: effects.Modify, scope: Scope, at: KeyPath, program: Program) -> None:
    bearers = pieces(scope, (*at, "modify"), step.modify)
    for modifier in scope.build.laid_by[id(step)]:
        program.add(Effect.MODIFY, who=bearers, value=modifier)


@compile_step.register
def _lift(step: effects.Lift, scope: Scope, at: KeyPath, program: Program) -> None:
    bearers = pieces(scope, (*at, "from"), step.from_)
    for modifier in scope.build.look_up((*at, "lift"), step.lift, scope.build.modifiers, "modifier") or []:
        if scope.build.record.modifiers[modifier].standing:
            scope.build.refuse((*at, "lift"), f'"{step.lift}" lasts while its condition holds', "Change its while.")
        program.add(Effect.UNMODIFY, who=bearers, value=modifier)


@compile_step.register
def _cancel(step: effects.Cancel, scope: Scope, at: KeyPath, program: Program) -> None:
    if not scope.can_cancel:
        scope.build.refuse((*at, "cancel"), "there is no hit to cancel here", "Use it with when = { hit = ... }.")
    program.add(Effect.CANCEL, amount=amount(scope, (*at, "leaving"), step.leaving))


@compile_step.register
def _coat(step: effects.Coat, scope: Scope, at: KeyPath, program: Program) -> None:
    program.add(Effect.COAT, who=among(scope, (*at, "coat"), step.coat, "weapons"), pot=scope.build.pot(step.dice))


@compile_step.register
def _roll(step: effects.Roll, scope: Scope, at: KeyPath, program: Program) -> None:
    roller = None if step.by is None else among(scope, (*at, "by"), step.by, "models") & placed(Place.BOARD)
    slot = scope.bind(at, step.as_, "number")
    program.add(Effect.ROLL, pot=scope.build.pot(step.roll), who=roller, slot=slot, value=step.wants_little)
