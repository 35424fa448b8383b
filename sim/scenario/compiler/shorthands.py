"""The one-line forms of common rules. Each stands for a rule that an author could write in full."""

from __future__ import annotations

from dataclasses import replace

from sim.engine.state.codes import Ban, Blow, Place, Side, Stat
from sim.engine.state.script import Aim, Choice, Effect, Facet, Op, Slot, Trigger
from sim.jit.bits import Bits, first, only
from sim.messages import Message
from sim.scenario.compiler.abilities import check_price, new_ability, set_price
from sim.scenario.compiler.build import SIDES, Build
from sim.scenario.compiler.modifiers import bear, check_bearers, make_standing, new_modifier, open_scope
from sim.scenario.compiler.roster import Roster
from sim.scenario.compiler.scenery import Placed
from sim.scenario.compiler.scripts.algebra import (
    TRUE,
    all_of,
    any_of,
    apply,
    at_least,
    equal,
    in_slot,
    members,
    negated,
    number,
    placed,
    slot_value,
    some,
)
from sim.scenario.compiler.scripts.conditions import all_dead, condition
from sim.scenario.compiler.scripts.emitting import Program, add_rule, emit_condition, ending
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import among, fixed_areas, fixed_pieces
from sim.scenario.language.phrases import Selector
from sim.scenario.language.rules import Limited, PriceTable
from sim.scenario.models.setup import Hero, Porters, Secret, Thing, Unit
from sim.scenario.names import Named, named

_ACTOR, _HERE = in_slot(Slot.ACTOR), in_slot(Slot.HERE)


def compile_shorthands(build: Build, roster: Roster, scenery: Placed) -> None:
    model = build.model
    figures: list[Hero | Unit] = [*model.heroes.values(), *model.allies.values(), *model.units.values()]
    for unit, figure in enumerate(figures):
        scope = Scope(build, build.names.units[unit])
        if isinstance(figure, Hero):
            models = only(unit)
            _hero(scope, figure, models)
        else:
            models = Bits.of(piece for piece in build.groups["models"] if build.record.pieces[piece].unit == unit)
            _unit(scope, roster, figure, models)
        check_bearers(build, (*scope.owner.key, "cannot"), figure.cannot, models)
    for label, thing, copies in scenery:
        scope = Scope(build, label)
        if thing.keys is not None:
            keys = fixed_pieces(scope, (*label.key, "key"), thing.keys)
            if not keys & build.groups["things"]:
                build.refuse(
                    (*label.key, "key"),
                    Message("no such key is in the scenario"),
                    Message("Put one in a chest or in [things]."),
                )
            for copy in copies:
                build.record.pieces[copy].card.keys = keys
        if isinstance(thing, Thing):
            _thing(scope, roster, thing, copies)
    for written, secret in model.secrets.items():
        _secret(Scope(build, named(("secrets", written), written, secret.name)), secret)


def _rule(scope: Scope, key: str, what: str) -> tuple[Named, Program]:
    owner = scope.owner
    label = Named(f"{owner.id}-{what.replace(' ', '-')}", f"{owner.name}: {what}", None, (*owner.key, key))
    return label, Program(scope.build, label.key)


def _hero(scope: Scope, hero: Hero, piece: Bits) -> None:
    build = scope.build
    if hero.recovery:
        index, modifier = new_modifier(build, replace(scope.owner, id=f"{scope.owner.id}-recovery", name="Recovery"))
        modifier.stat, modifier.amount = Stat.RECOVERY, hero.recovery
        bear(build, piece, [index])
    if len(hero.area) > 1:
        label, program = _rule(scope, "area", "starting area")
        listed = [build.area((*label.key, index), name) for index, name in enumerate(hero.area)]
        stays = apply(Op.AREAS_OF, members(piece))
        choices = members(Bits.of(area for area in listed if area is not None)) & apply(Op.ROOM_FOR, members(piece))
        program.add(Effect.CHOOSE, who=choices | stays, value=Choice.AREA, side=Side.HEROES, slot=Slot.OWN)
        with program.only_if(some(in_slot(Slot.OWN) - stays)):
            program.add(Effect.PUT, who=members(piece), value=Place.BOARD, where=in_slot(Slot.OWN))
        add_rule(build, label, Trigger.SETUP, program.finish())


def _unit(scope: Scope, roster: Roster, unit: Unit, models: Bits) -> None:
    build = scope.build
    if unit.poison and models:
        label, program = _rule(scope, "poison", "poison")
        victim = in_slot(Slot.TARGET) & members(build.groups["models"]) & placed(Place.BOARD)
        program.add(Effect.HURT, who=victim, pot=build.pot(unit.poison), value=Blow.POISON)
        add_rule(build, label, Trigger.ATTACKED, program.finish(), at_least(slot_value(Slot.AMOUNT), TRUE), models)
    if unit.shares_life_with is not None:
        _share_life(scope, models, unit.shares_life_with)
    if unit.weak_to:
        found = build.look_up((*scope.owner.key, "weak_to", "item"), unit.weak_to.item, roster.items, Message("item"))
        if found and (weapons := build.groups.get(found[0].id)):
            index, modifier = new_modifier(build, _rule(scope, "weak_to", "weakness")[0])
            modifier.stat, modifier.amount, modifier.replaces = Stat.ARMOR, unit.weak_to.armor, True
            open_scope(build, modifier)
            modifier.narrowing[Facet.THING] = build.emit(scope.owner.key, members(weapons))
            bear(build, models, [index])


def _thing(scope: Scope, roster: Roster, thing: Thing, copies: Bits) -> None:
    build, at = scope.build, scope.owner.key
    if thing.held_by:
        holders = fixed_pieces(scope, (*at, "held_by"), thing.held_by) & build.groups["models"]
        if holders and build.record.pieces[first(copies)].card.portable:
            roster.hand(first(copies), first(holders))
        elif thing.held_by in build.groups:
            build.refuse(
                (*at, "held_by"), Message("only a model can hold a thing, and only one that has an encumbrance")
            )
    if thing.dropped_by is not None:
        label, program = _rule(scope, "dropped_by", "dropped")
        bearers = fixed_pieces(scope, label.key, thing.dropped_by)
        program.add(Effect.PUT, who=members(copies), value=Place.BOARD, where=_HERE)
        all_gone = all_dead(scope, members(bearers)) if len(bearers) != 1 else TRUE
        add_rule(build, label, Trigger.DIES, program.finish(), all_gone, bearers, Limited(times=1))
    if thing.hidden_among is not None:
        places = fixed_areas(scope, (*at, "hidden_among"), thing.hidden_among)
        _hide(scope, "hidden_among", copies, places, Side.OVERLORD, build.groups["heroes"], None)
    if thing.hostage:
        _hostage(scope, copies)
    if thing.cloud:
        _cloud(scope, build.pot(thing.cloud), copies)
    if thing.shares_life_with is not None:
        _share_life(scope, copies, thing.shares_life_with)
    if thing.attacked_by is not None:
        _attacked_by(scope, thing, thing.attacked_by, copies)
    if thing.picked_up_by:
        _porters(scope, thing.picked_up_by, copies)


def _share_life(scope: Scope, own: Bits, others: Selector) -> None:
    build, at = scope.build, (*scope.owner.key, "shares_life_with")
    specs, whole = build.record.pieces, own | fixed_pieces(scope, at, others)
    for part in whole:
        whole |= specs[part].parts
    lives = {specs[part].life for part in whole}
    if whole & build.groups["heroes"]:
        build.refuse(
            at,
            Message("a hero's life is his gems, and cannot be shared"),
            Message("Pass his wounds on with a rule on hit."),
        )
    elif len(lives) > 1 or 0 in lives:
        build.refuse(
            at, Message("the parts of one whole must all start with its life"), Message("Give each the same life.")
        )
    for part in whole:
        specs[part].parts = whole - only(part)


def _attacked_by(scope: Scope, thing: Thing, attackers: Selector, copies: Bits) -> None:
    build, label = scope.build, _rule(scope, "attacked_by", "out of reach")[0]
    if thing.side or not (thing.life or thing.hostage):
        build.refuse(
            label.key,
            Message("attacked_by is for a thing that has life and no side"),
            Message("Add life, or remove side."),
        )
    for copy in copies:
        build.record.pieces[copy].smashable = True
    index, modifier = new_modifier(build, label)
    open_scope(build, modifier)
    modifier.bans, modifier.narrowing[Facet.OTHER] = Ban.MELEE | Ban.RANGED, build.emit(label.key, members(copies))
    make_standing(build, [index], members(build.groups["models"]) - among(scope, label.key, attackers, "models"))


def _porters(scope: Scope, porters: Porters, copies: Bits) -> None:
    build, (label, program) = scope.build, _rule(scope, "picked_up_by", "pick up")
    at, figures = label.key, build.groups["models"] - build.groups["heroes"]
    owners = fixed_pieces(scope, (*at, "who"), porters.who) & figures
    if not owners:
        build.refuse(
            (*at, "who"), Message("picked_up_by is for units and allies"), Message("Heroes can pick it up anyway.")
        )
    if not build.record.pieces[first(copies)].card.portable:
        build.refuse(at, Message("this cannot be carried"), Message("Give it an encumbrance, even of 0."))
    check_price(build, (*at, "price"), owners, porters.price)
    ability, scope = new_ability(build, label, owners), scope.knowing("actor", "here", "target")
    ability.aim, ability.targets = Aim.PIECE, build.emit(at, members(copies) & apply(Op.PIECES_IN, _HERE))
    set_price(scope, (*at, "price"), ability, porters.price)
    ability.condition = emit_condition(build, at, condition(scope, (*at, "if"), porters.if_))
    program.add(Effect.PUT, who=in_slot(Slot.TARGET), value=Place.HELD, where=_ACTOR, extra=1)
    ability.program = program.finish()


def _hostage(scope: Scope, copies: Bits) -> None:
    """With no killer, as after a fall, the side whose turn it is answers for the death."""
    build = scope.build
    label, program = _rule(scope, "hostage", "hostage")
    his_turn = equal(apply(Op.ACTIVE_SIDE), number(Side.OVERLORD))
    with program.only_if(
        any_of(some(_ACTOR & members(build.groups["units"])), all_of(negated(some(_ACTOR)), his_turn))
    ):
        program.add(
            Effect.WIN, side=Side.HEROES, value=ending(build, label.key, f"The Overlord killed {scope.owner.name}")
        )
    program.add(Effect.WIN, side=Side.OVERLORD, value=ending(build, label.key, f"The heroes killed {scope.owner.name}"))
    add_rule(build, label, Trigger.DIES, program.finish(), subjects=copies)


def _cloud(scope: Scope, virulence: int, copies: Bits) -> None:
    build = scope.build
    label, entry = _rule(scope, "cloud", "cloud")
    entry.add(Effect.HURT, who=_ACTOR & placed(Place.BOARD), pot=virulence, value=Blow.POISON)
    add_rule(build, label, Trigger.ENTERS, entry.finish(), some(apply(Op.PIECES_IN, _HERE) & members(copies)))
    arrival = Program(build, label.key)
    victims = apply(Op.PIECES_IN, _HERE) & members(build.groups["models"])
    arrival.add(Effect.HURT, who=victims, pot=virulence, value=Blow.POISON)
    add_rule(build, label, Trigger.PLACED, arrival.finish(), subjects=copies)


def _secret(scope: Scope, secret: Secret) -> None:
    at, groups = scope.owner.key, scope.build.groups
    things = fixed_pieces(scope, (*at, "things"), secret.things)
    if things - groups["things"]:
        scope.build.refuse(
            (*at, "things"),
            Message("only things can be hidden"),
            Message("Hide a token, and put the model there by a rule."),
        )
    searchers = fixed_pieces(scope, (*at, "searchers"), secret.searchers) & groups["models"]
    places = fixed_areas(scope, (*at, "among"), secret.among)
    _hide(scope, "among", things, places, SIDES[secret.by], searchers, secret.search)


def _hide(
    scope: Scope, key: str, things: Bits, places: Bits, by: Side, searchers: Bits, price: PriceTable | None
) -> None:
    build = scope.build
    label, hiding = _rule(scope, key, "hidden")
    if not places and not build.document.mistakes:
        build.refuse(label.key, Message("there is nowhere to hide it"), Message("Name at least one area."))
    hiding.add(Effect.HIDE, who=members(things), where=members(places), side=by)
    add_rule(build, label, Trigger.SETUP, hiding.finish())
    label, search = _rule(scope, key, "search")
    search.add(Effect.SEARCH, who=members(things), where=_HERE)
    worthwhile = all_of(some(members(places) & _HERE), some(members(things) & placed(Place.HIDDEN)))
    if price is not None:
        ability = new_ability(build, scope.owner, searchers)
        set_price(scope.knowing("actor", "here"), (*scope.owner.key, "search"), ability, price)
        ability.condition, ability.program = emit_condition(build, label.key, worthwhile), search.finish()
    elif searchers:
        add_rule(build, label, Trigger.ENTERS, search.finish(), worthwhile, searchers)
