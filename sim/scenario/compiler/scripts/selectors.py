"""Selectors, as sets of pieces or of areas."""

from __future__ import annotations

from sim.engine.state.codes import Place
from sim.engine.state.script import Op, Slot
from sim.jit.bits import EMPTY, Bits
from sim.scenario.catalog import load_catalog
from sim.scenario.compiler.scripts.algebra import NOTHING, Expr, apply, in_slot, members, placed, union
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.language.phrases import Selector, Tests
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import Index, fold

_STATES = {
    "on-board": Place.BOARD,
    "held": Place.HELD,
    "stock": Place.STOCK,
    "deck": Place.DECK,
    "hidden": Place.HIDDEN,
    "dead": Place.DEAD,
    "fled": Place.FLED,
}
_SIDE_WORDS = {"friends": Op.FRIENDS, "enemies": Op.ENEMIES}
_PLACE_TESTS = {"adjacent_to": Op.ADJACENT, "in_sight_of": Op.IN_SIGHT}
_ROOM_TESTS = {"with_room_for": Op.ROOM_FOR, "one_step_from": Op.STEPS}
_RELATIONS = {"holding": Op.HOLDERS, "held_by": Op.HELD_BY, "friend_of": Op.FRIENDS, "enemy_of": Op.ENEMIES}
_PIECE_TESTS = (*_RELATIONS, "state", "skill", "affected_by", "cautious", "unseen", "weighs_at_most", "nearest_to")

IN_PLAY = placed(Place.BOARD) | placed(Place.HELD)


def pieces(scope: Scope, at: KeyPath, selector: Selector, *, live: bool = False, default: Bits | None = None) -> Expr:
    """With `live`, a name stands only for those in play. `default` is what a table with no `is` picks from."""
    if isinstance(selector, list):
        parts = enumerate(selector)
        return union([pieces(scope, (*at, index), part, live=live, default=default) for index, part in parts])
    if isinstance(selector, str):
        return _named_pieces(scope, at, selector, live)
    if selector.is_ is not None:
        start = pieces(scope, (*at, "is"), selector.is_, live=live and selector.state is None)
        return passing(scope, at, selector, start, own_is=True)
    if default is None:
        default = scope.build.groups["things" if selector.stated("held_by", "weighs_at_most") else "models"]
    chosen = passing(scope, at, selector, members(default), own_is=True, carried=False)
    located = selector.stated("in_", "within", "state", *_PLACE_TESTS)
    return chosen & IN_PLAY if live and not located else chosen


def fixed_pieces(scope: Scope, at: KeyPath, selector: Selector) -> Bits:
    return _fixed(scope, at, pieces(scope, at, selector))


def fixed_areas(scope: Scope, at: KeyPath, selector: Selector) -> Bits:
    return _fixed(scope, at, areas(scope, at, selector))


def _fixed(scope: Scope, at: KeyPath, chosen: Expr) -> Bits:
    if chosen.fixed is None:
        scope.build.refuse(at, "this must be known before the game starts", "Use names, or tags that no rule changes.")
    return chosen.fixed or EMPTY


def _named_pieces(scope: Scope, at: KeyPath, name: str, live: bool) -> Expr:
    build = scope.build
    slot, kind = scope.slots.get(fold(name), (0, None))
    if kind == "piece":
        return in_slot(slot)
    if kind or (name in build.regions and name not in build.groups and name not in build.piece_tags):
        hint = "" if kind == "number" else f'For those who are there, write {{ in = "{name}" }}.'
        build.refuse(at, f'"{name}" is not a model or a thing', hint)
        return NOTHING
    if scope.lacks(at, "actor" if fold(name) in _SIDE_WORDS else name):
        return NOTHING
    if fold(name) in _SIDE_WORDS:
        chosen = apply(_SIDE_WORDS[fold(name)], in_slot(Slot.ACTOR))
    elif name in build.piece_tags:
        chosen = apply(Op.TAGGED, value=build.piece_tags[name])
    elif name not in build.groups and (name in load_catalog().items or name in Index(build.model.items)):
        hint = f'If a rule is to bring one in, add [things.{name}] with item = "{name}".'
        build.warn(at, f'there is no "{name}" in this scenario', hint)
        return NOTHING
    else:
        chosen = members(build.look_up(at, name, build.groups, "model, thing or tag") or EMPTY)
    if not live:
        return chosen
    return chosen & (
        IN_PLAY if _may_be_things(scope, chosen) and fold(name) not in _SIDE_WORDS else placed(Place.BOARD)
    )


def _may_be_things(scope: Scope, chosen: Expr) -> bool:
    op, value, named = chosen.code[0]
    if op == Op.MEMBERS and all(each[0] in (Op.PLACED, Op.BOTH) for each in chosen.code[1:]):
        return bool(named & scope.build.groups["things"])
    return not (chosen == in_slot(value) and value == Slot.ACTOR)


def passing(
    scope: Scope, at: KeyPath, tests: Tests, start: Expr, *, own_is: bool = False, carried: bool = True
) -> Expr:
    """Those of `start` that pass the tests. With `carried`, a thing is where its holder is."""
    build, chosen = scope.build, start
    if tests.is_ is not None and not own_is:
        chosen &= pieces(scope, (*at, "is"), tests.is_)
    if tests.also is not None:
        chosen &= pieces(scope, (*at, "also"), tests.also)
    if tests.except_ is not None:
        chosen -= pieces(scope, (*at, "except"), tests.except_)
    if tests.weighs_at_most is not None:
        cards = {piece: build.record.pieces[piece].card for piece in build.groups["things"]}
        light = (piece for piece, card in cards.items() if card.portable and card.encumbrance <= tests.weighs_at_most)
        chosen &= members(Bits.of(light))
    for region in _regions(scope, at, tests):
        there = apply(Op.PIECES_IN, region)
        chosen &= there | apply(Op.HELD_BY, there) if carried and _may_be_things(scope, start) else there
    if tests.state in _STATES:
        chosen &= placed(_STATES[tests.state])
    for key in tests.stated(*_RELATIONS):
        chosen &= apply(_RELATIONS[key], pieces(scope, (*at, key), getattr(tests, key)))
    if tests.skill is not None:
        chosen &= apply(Op.SKILLED, value=build.skills((*at, "skill"), tests.skill))
    if tests.affected_by is not None:
        uncast = tests.affected_by not in build.modifiers and tests.affected_by in load_catalog().spells
        known = Index[list[int]]({tests.affected_by: []}) if uncast else build.modifiers
        laid = build.look_up((*at, "affected_by"), tests.affected_by, known, "modifier") or []
        chosen &= union([apply(Op.MODIFIED, value=modifier) for modifier in laid])
    for wanted, op in ((tests.cautious, Op.CAUTIOUS), (tests.unseen, Op.UNSEEN)):
        if wanted is not None:
            chosen = chosen & apply(op) if wanted else chosen - apply(op)
    if tests.nearest_to is not None:
        chosen = apply(Op.NEAREST, chosen, areas(scope, (*at, "nearest_to"), tests.nearest_to))
    return chosen


def _regions(scope: Scope, at: KeyPath, tests: Tests) -> list[Expr]:
    """The areas that each test of place allows."""
    regions = [] if tests.in_ is None else [areas(scope, (*at, "in"), tests.in_)]
    for key in tests.stated(*_PLACE_TESTS):
        regions.append(apply(_PLACE_TESTS[key], areas(scope, (*at, key), getattr(tests, key))))
    for key in tests.stated(*_ROOM_TESTS):
        regions.append(apply(_ROOM_TESTS[key], pieces(scope, (*at, key), getattr(tests, key))))
    if tests.within:
        regions.append(apply(Op.WITHIN, areas(scope, (*at, "within", "of"), tests.within.of), value=tests.within.areas))
    return regions


def areas(scope: Scope, at: KeyPath, selector: Selector) -> Expr:
    """A model or a thing stands for the area where it is."""
    if isinstance(selector, list):
        return union([areas(scope, (*at, index), part) for index, part in enumerate(selector)])
    if isinstance(selector, str):
        return _named_areas(scope, at, selector)
    if selector.stated(*_PIECE_TESTS):
        return apply(Op.AREAS_OF, pieces(scope, at, selector))
    return areas_passing(scope, at, selector, members(scope.build.regions["anywhere"]))


def areas_passing(scope: Scope, at: KeyPath, tests: Tests, start: Expr) -> Expr:
    for key in tests.stated(*_PIECE_TESTS):
        scope.build.refuse((*at, key), f"{key} is a test for models and things, not for areas")
    chosen = start if tests.is_ is None else start & areas(scope, (*at, "is"), tests.is_)
    if tests.also is not None:
        chosen &= areas(scope, (*at, "also"), tests.also)
    if tests.except_ is not None:
        chosen -= areas(scope, (*at, "except"), tests.except_)
    for region in _regions(scope, at, tests):
        chosen &= region
    return chosen


def _named_areas(scope: Scope, at: KeyPath, name: str) -> Expr:
    build = scope.build
    slot, kind = scope.slots.get(fold(name), (0, None))
    if kind == "area":
        return in_slot(slot)
    if not kind and name in build.area_tags and name not in build.board.numbers:
        return apply(Op.TAGGED, value=build.area_tags[name])
    if not kind and name in build.regions:
        return members(build.regions[name])
    if kind or name in build.groups or name in build.piece_tags or fold(name) in _SIDE_WORDS:
        return apply(Op.AREAS_OF, _named_pieces(scope, at, name, live=False))
    if not scope.lacks(at, name):
        build.look_up(at, name, build.regions, "area")
    return NOTHING
