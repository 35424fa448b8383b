"""Spells, uses of items and scenario actions."""

from __future__ import annotations

from dataclasses import replace

from sim.engine.state.codes import Place, Side
from sim.engine.state.script import Ability, Aim, Effect, Op, Price, Slot
from sim.jit.bits import EMPTY, Bits
from sim.messages import Message
from sim.scenario.compiler.build import Build, Kit
from sim.scenario.compiler.lasting import add_lasting
from sim.scenario.compiler.modifiers import add_change, bear, complete_change, make_standing
from sim.scenario.compiler.scripts.algebra import TRUE, Expr, all_of, apply, in_slot, members, number, some
from sim.scenario.compiler.scripts.conditions import amount, condition
from sim.scenario.compiler.scripts.emitting import Program, allow, check_subject, emit_condition
from sim.scenario.compiler.scripts.flow import add_steps
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import areas, pieces
from sim.scenario.language import effects
from sim.scenario.language.rules import Action, Aimed, PriceTable, Use
from sim.scenario.models.cards import Item, Spell
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.tables import walk

_PRICES = {
    "free": Price.FREE,
    "simple": Price.SIMPLE,
    "attack": Price.ATTACK,
    "complex": Price.COMPLEX,
    "gems": Price.GEMS,
    "movement": Price.MOVEMENT,
}


def compile_abilities(build: Build) -> None:
    copies: dict[str, Kit] = {}
    for kit in build.kits:
        if isinstance(kit.card, Spell):
            _add_spell(build, kit, kit.card)
        else:
            known = copies.setdefault(kit.label.id, kit)
            copies[kit.label.id] = replace(known, owners=known.owners | kit.owners)
    for kit in copies.values():
        if isinstance(kit.card, Item):
            _add_item(build, kit, kit.card)
    for written, action in build.model.actions.items():
        _add_action(build, named(("actions", written), written, action.name), action)


def new_ability(build: Build, label: Named, owners: Bits) -> Ability:
    index = build.add("abilities", label)
    build.record.ability_count += 1
    build.abilities.add(label.id, [*build.abilities.get(label.id, []), index], (label.name, label.french))
    for piece in owners:
        build.record.pieces[piece].abilities |= Bits.of([index])
    return build.record.abilities[index]


def set_price(scope: Scope, at: KeyPath, ability: Ability, price: PriceTable | None) -> None:
    key = price.stated(*_PRICES)[0] if price else "free"
    ability.price = _PRICES[key]
    if key in ("complex", "gems", "movement"):
        ability.amount = scope.build.emit(at, amount(scope, (*at, key), getattr(price, key)))


def check_price(build: Build, at: KeyPath, owners: Bits, price: PriceTable | None) -> None:
    if owners and not owners & build.groups["heroes"] and price and price.stated("simple", "complex"):
        build.refuse(
            at, Message("only heroes manipulate"), Message('For a unit, write "attack", { gems } or { movement }.')
        )


def _aim(scope: Scope, at: KeyPath, ability: Ability, aimed: Aimed) -> Scope:
    """Returns the scope with `target` in it."""
    targeted = scope.inner()
    if aimed.target is not None:
        ability.aim, targets = Aim.PIECE, pieces(scope, (*at, "target"), aimed.target, live=True)
    elif aimed.target_area is not None:
        ability.aim, targets = Aim.AREA, areas(scope, (*at, "target_area"), aimed.target_area)
    else:
        return targeted
    ability.targets = scope.build.emit(at, targets)
    targeted.slots["target"] = (Slot.TARGET, "piece" if ability.aim == Aim.PIECE else "area")
    harmful = any(isinstance(step, effects.Hurt | effects.Split) for _, step in walk(aimed.do))
    ability.hostile = harmful if aimed.hostile is None else aimed.hostile
    return targeted


def _finish(scope: Scope, at: KeyPath, ability: Ability, aimed: Aimed, also: Expr = TRUE) -> None:
    build = scope.build
    ability.condition = emit_condition(build, at, all_of(also, condition(scope, (*at, "if"), aimed.if_)))
    program = Program(build, at)
    done = add_steps(scope.knowing("amount"), (*at, "do"), aimed.do, program)
    if isinstance(aimed, Spell) and aimed.lasts:
        add_lasting(done, aimed.lasts, program)
    if isinstance(aimed, Use) and aimed.single_use:
        program.add(Effect.PUT, who=in_slot(Slot.ITEM), value=Place.DEAD)
    ability.program = program.finish()


def _add_spell(build: Build, kit: Kit, spell: Spell) -> None:
    at = kit.label.key
    ability = new_ability(build, replace(kit.label, key=kit.at), kit.owners)
    ability.spell, ability.reaction, ability.price, ability.limit = True, spell.reaction, Price.GEMS, spell.limit or 0
    scope = _aim(Scope(build, kit.label, build.side_of(kit.owners)).knowing("actor", "here"), at, ability, spell)
    cost = number(spell.cost)
    if spell.cost_per_area:
        distance = apply(Op.DISTANCE, in_slot(Slot.HERE), areas(scope, (*at, "cost_per_area"), "target"))
        cheap = build.model.rules is not None and build.model.rules.cheap_teleportation
        far = apply(Op.MULTIPLY, distance, number(spell.cost_per_area))
        cost = apply(Op.ADD, far, number(max(spell.cost - spell.cost_per_area, 0) if cheap else spell.cost))
    if spell.extra_cost is not None:
        cost = apply(Op.ADD, cost, amount(scope, (*at, "extra_cost"), spell.extra_cost))
    ability.amount = build.emit(at, cost)
    if spell.limit is not None and spell.limit < spell.cost:
        build.refuse(
            (*at, "limit"), Message("{name} could never be cast: its limit is below its cost", name=kit.label.name)
        )
    ability.or_more = spell.or_more
    allow(build, kit.label, ability.allowance, spell)
    _finish(scope, at, ability, spell)
    if kit.cast:
        lasting = [step for step in spell.do if isinstance(step, effects.Modify) and step.modify == "actor"]
        if not lasting:
            build.refuse(
                kit.at,
                Message("{name} has no lasting effect on its caster", name=kit.label.name),
                Message("Remove cast = true."),
            )
        bear(build, kit.owners, [modifier for step in lasting for modifier in build.laid_by[id(step)]])


def _add_item(build: Build, kit: Kit, item: Item) -> None:
    if item.gives:
        label = replace(kit.label, key=(*kit.label.key, "gives"))
        indices, holders = add_change(build, label, item.gives), apply(Op.HOLDERS, members(kit.owners))
        complete_change(Scope(build, label), label.key, item.gives, indices, holders)
        make_standing(build, indices, holders)
        for copy in kit.owners:
            build.record.pieces[copy].card.gifts = Bits.of(indices)
    if item.use is None:
        return
    at = (*kit.label.key, "use")
    # Uses are counted by ability, so each copy of a charged item needs its own.
    for owners in [Bits.of([copy]) for copy in kit.owners] if item.use.times else [kit.owners]:
        ability = new_ability(build, replace(kit.label, key=kit.at), owners)
        bearers = Bits.of(spec.holder for copy in owners if (spec := build.record.pieces[copy]).place == Place.HELD)
        scope = Scope(build, kit.label, build.side_of(bearers) or Side.HEROES).knowing("actor", "here", "item")
        scope = _aim(scope, at, ability, item.use)
        set_price(scope, (*at, "price"), ability, item.use.price)
        check_subject(scope, at, item.use)
        allow(build, kit.label, ability.allowance, item.use)
        _finish(scope, at, ability, item.use)


def _add_action(build: Build, label: Named, action: Action) -> None:
    at = label.key
    scope = Scope(build, label).knowing("actor", "here")
    doers = pieces(scope, (*at, "who"), action.who)
    owners = build.groups["models"] if doers.fixed is None else (doers.fixed or EMPTY) & build.groups["models"]
    if doers.fixed and not owners:
        build.refuse((*at, "who"), Message("only a model can do an action"))
    allowed = TRUE if doers.fixed is not None else some(doers & in_slot(Slot.ACTOR))
    if action.in_ is not None:
        allowed = all_of(allowed, some(areas(scope, (*at, "in"), action.in_) & in_slot(Slot.HERE)))
    check_price(build, (*at, "price"), owners, action.price)
    ability = new_ability(build, label, owners)
    scope.side = build.side_of(owners)
    scope = _aim(scope, at, ability, action)
    set_price(scope, (*at, "price"), ability, action.price)
    check_subject(scope, at, action)
    allow(build, label, ability.allowance, action)
    _finish(scope, at, ability, action, allowed)
