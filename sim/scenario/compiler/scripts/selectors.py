"""Selectors, as sets of pieces or of areas."""

from __future__ import annotations

from sim.engine.state.codes import Place, Side
from sim.engine.state.script import Op, Slot
from sim.jit.bits import EMPTY, NONE, Bits
from sim.messages import Message
from sim.scenario.catalog import load_catalog
from sim.scenario.compiler.build import SIDES, Build
from sim.scenario.compiler.scripts.algebra import (
    NOTHING,
    Expr,
    apply,
    in_slot,
    members,
    number,
    placed,
    slot_value,
    union,
)
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.language.phrases import Having, Selector, Tests
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import Index, fold, suggest

STATES = {
    "on-board": Place.BOARD,
    "held": Place.HELD,
    "stock": Place.STOCK,
    "deck": Place.DECK,
    "hidden": Place.HIDDEN,
    "dead": Place.DEAD,
    "fled": Place.FLED,
    "away": Place.AWAY,
}
_SIDE_WORDS = {"friends": Op.FRIENDS, "enemies": Op.ENEMIES}
_PLACE_TESTS = {"adjacent_to": Op.ADJACENT, "in_sight_of": Op.IN_SIGHT}
_GROUPS = {
    "models": Message("models"),
    "heroes": Message("heroes"),
    "units": Message("units"),
    "things": Message("things"),
    "weapons": Message("weapons"),
}
_ROOM_TESTS = {"with_room_for": Op.ROOM_FOR, "one_step_from": Op.STEPS, "where_fell": Op.LEFT_AT}
_RELATIONS = {"holding": Op.HOLDERS, "held_by": Op.HELD_BY, "friend_of": Op.FRIENDS, "enemy_of": Op.ENEMIES}
_RELATIONS |= {"targetable_by": Op.TARGETS, "can_trade_with": Op.PARTNERS}
PIECE_TESTS = (
    *(*_RELATIONS, "state", "skill", "affected_by", "cautious", "unseen", "weighs_at_most", "nearest_to"),
    *("side", "face_down", "showing", "fell_in"),
)

IN_PLAY = placed(Place.BOARD) | placed(Place.HELD)


def pieces(scope: Scope, at: KeyPath, selector: Selector, *, live: bool = False, default: Bits | None = None) -> Expr:
    """With `live`, a name stands only for those in play. `default` is what a table with no `is` picks from."""
    if isinstance(selector, list):
        parts = enumerate(selector)
        return union([pieces(scope, (*at, index), part, live=live, default=default) for index, part in parts])
    if isinstance(selector, str):
        return _named_pieces(scope, at, selector, live)
    if selector.is_ is not None:
        start = pieces(scope, (*at, "is"), selector.is_, live=live and not selector.stated("state", "fell_in"))
        return passing(scope, at, selector, start, own_is=True)
    if default is None:
        default = scope.build.groups["things" if selector.stated("held_by", "weighs_at_most") else "models"]
        default = all_dealt(scope.build) if selector.stated("face_down", "showing") else default
    chosen = passing(scope, at, selector, members(default), own_is=True, carried=False)
    located = selector.stated("in_", "within", "unstable", "state", "fell_in", *_PLACE_TESTS)
    return chosen & IN_PLAY if live and not located else chosen


def among(scope: Scope, at: KeyPath, selector: Selector, group: str, *, live: bool = False) -> Expr:
    """A selector narrowed to what a step can act on, so that the engine never meets anything else."""
    allowed = scope.build.groups[group]
    chosen = pieces(scope, at, selector, live=live, default=allowed)
    named = pieces(scope, at, selector).fixed if isinstance(selector, str) else None
    if named and not named & allowed:
        hint = suggest("", (scope.build.names.pieces[piece].id for piece in allowed))
        scope.build.refuse(
            at,
            Message(
                'this step is for {group}, and "{selector}" is not among them',
                group=_GROUPS.get(group, group),
                selector=selector,
            ),
            hint,
        )
    return chosen if named is not None and not named - allowed else chosen & members(allowed)


def on_side(build: Build, side: Side) -> Expr:
    if build.turncoats:
        return apply(Op.ON_SIDE, value=side)
    return members(Bits.of(model for model in build.groups["models"] if build.record.pieces[model].side == side))


def all_dealt(build: Build) -> Bits:
    return Bits.of(piece for deal in build.deals.values() for piece in build.record.deals[deal].pieces)


def dealt(scope: Scope, at: KeyPath, selector: Selector) -> Expr:
    """Pieces whose face-down values are meant."""
    chosen = pieces(scope, at, selector, default=all_dealt(scope.build))
    _need_values(scope, at, chosen)
    return chosen


def _need_values(scope: Scope, at: KeyPath, chosen: Expr) -> None:
    if not all_dealt(scope.build) or (chosen.named and not chosen.named & all_dealt(scope.build)):
        scope.build.refuse(
            at, Message("none of these has a face-down value"), Message("Give them one in [face_down.NAME].")
        )


def plain(scope: Scope, at: KeyPath, given: int | str) -> Expr:
    """A number that is written out, or named."""
    if isinstance(given, int):
        return number(given)
    build = scope.build
    slot, kind = scope.slots.get(fold(given), (0, None))
    if kind == "number":
        return slot_value(slot)
    if fold(given) == "round":
        return apply(Op.ROUND)
    if given in build.faces:
        return number(build.faces[given])
    if kind:
        build.refuse(at, Message('"{given}" is not a number', given=given))
    elif given in build.tokens:
        build.refuse(
            at,
            Message('"{given}" is counted on each model or thing', given=given),
            Message('Write { counter = "{given}", of = ... }.', given=given),
        )
    elif given in build.area_counters:
        build.refuse(
            at,
            Message('"{given}" is counted in each area', given=given),
            Message('Write { counter = "{given}", of = ... }.', given=given),
        )
    elif given.isdecimal():
        build.refuse(at, Message("a number takes no quotes"), Message("Write {given}.", given=given))
    elif (
        not scope.lacks(at, given)
        and (counter := build.look_up(at, given, build.counters, Message("counter"))) is not None
    ):
        return apply(Op.COUNTER, value=counter)
    return number(0)


def fixed_pieces(scope: Scope, at: KeyPath, selector: Selector) -> Bits:
    return _fixed(scope, at, pieces(scope, at, selector))


def fixed_areas(scope: Scope, at: KeyPath, selector: Selector) -> Bits:
    build, names = scope.build, selector if isinstance(selector, list) else [selector]
    for name in names:
        if isinstance(name, str) and name in build.groups and name not in build.regions and name not in build.area_tags:
            there = sorted({build.record.pieces[piece].area for piece in build.groups[name]} - {NONE})
            hint = (
                Message('Name an area, such as "{id}", where it starts.', id=build.names.areas[there[0]].id)
                if there
                else Message("Name an area.")
            )
            build.refuse(at, Message('this key takes areas, and "{name}" is a model or a thing', name=name), hint)
            return build.regions["anywhere"]
    return _fixed(scope, at, areas(scope, at, selector))


def _fixed(scope: Scope, at: KeyPath, chosen: Expr) -> Bits:
    if chosen.fixed is None:
        scope.build.refuse(
            at,
            Message("this must be known before the game starts"),
            Message("Use names, or tags that no rule changes."),
        )
    return chosen.fixed or EMPTY


def _named_pieces(scope: Scope, at: KeyPath, name: str, live: bool) -> Expr:
    build = scope.build
    slot, kind = scope.slots.get(fold(name), (0, None))
    if kind == "piece":
        return in_slot(slot)
    if kind == "tile":
        return apply(Op.MODELS_OF, in_slot(slot)) & (placed(Place.BOARD) if live else members(build.groups["models"]))
    if kind or (name in build.regions and name not in build.groups and name not in build.piece_tags):
        hint = "" if kind == "number" else Message('For those who are there, write { in = "{name}" }.', name=name)
        build.refuse(at, Message('"{name}" is not a model or a thing', name=name), hint)
        return NOTHING
    if scope.lacks(at, "actor" if fold(name) in _SIDE_WORDS else name):
        return NOTHING
    if fold(name) in _SIDE_WORDS:
        chosen = apply(_SIDE_WORDS[fold(name)], in_slot(Slot.ACTOR))
    elif name in build.piece_tags:
        chosen = apply(Op.TAGGED, value=build.piece_tags[name])
    elif name not in build.groups and (name in load_catalog().items or name in Index(build.model.items)):
        hint = Message('If a rule is to bring one in, add [things.{name}] with item = "{name}".', name=name)
        build.warn(at, Message('there is no "{name}" in this scenario', name=name), hint)
        return NOTHING
    else:
        chosen = members(build.look_up(at, name, build.groups, Message("model, thing or tag")) or EMPTY)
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
    if tests.state in STATES:
        chosen &= placed(STATES[tests.state])
    for key in tests.stated(*_RELATIONS):
        chosen &= apply(_RELATIONS[key], pieces(scope, (*at, key), getattr(tests, key)))
    if tests.skill is not None:
        chosen &= apply(Op.SKILLED, value=build.skills((*at, "skill"), tests.skill))
    if tests.affected_by is not None:
        uncast = tests.affected_by not in build.modifiers and tests.affected_by in load_catalog().spells
        known = Index[list[int]]({tests.affected_by: []}) if uncast else build.modifiers
        laid = build.look_up((*at, "affected_by"), tests.affected_by, known, Message("modifier")) or []
        chosen &= union([apply(Op.MODIFIED, value=modifier) for modifier in laid])
    for wanted, op in ((tests.cautious, Op.CAUTIOUS), (tests.unseen, Op.UNSEEN)):
        if wanted is not None:
            chosen = chosen & apply(op) if wanted else chosen - apply(op)
    if tests.side is not None:
        chosen &= on_side(build, SIDES[tests.side])
    if tests.fell_in is not None:
        chosen &= apply(Op.LEFT_FROM, areas(scope, (*at, "fell_in"), tests.fell_in))
    if tests.having and not _is_for_areas(scope, tests.having):
        token = build.look_up(
            (*at, "having", "counter"),
            tests.having.counter,
            build.tokens,
            Message("counter kept on models, things or areas"),
        )
        chosen = _having(scope, (*at, "having"), tests.having, chosen, Op.WITH_TOKENS, token or 0)
    for key in tests.stated("face_down", "showing"):
        _need_values(scope, (*at, key), start)
    if tests.face_down is not None:
        chosen &= apply(Op.FACE_DOWN if tests.face_down else Op.FACE_UP)
    if tests.showing is not None:
        chosen &= apply(Op.SHOWING, members(all_dealt(build)), plain(scope, (*at, "showing"), tests.showing))
    if tests.nearest_to is not None:
        chosen = apply(Op.NEAREST, chosen, areas(scope, (*at, "nearest_to"), tests.nearest_to))
    return chosen


def _is_for_areas(scope: Scope, having: Having) -> bool:
    return having.counter in scope.build.area_counters


def _having(scope: Scope, at: KeyPath, having: Having, chosen: Expr, op: Op, counter: int) -> Expr:
    if having.at_least is not None:
        chosen &= apply(op, chosen, plain(scope, (*at, "at_least"), having.at_least), value=counter)
    if having.at_most is not None:
        too_many = apply(Op.ADD, plain(scope, (*at, "at_most"), having.at_most), number(1))
        chosen -= apply(op, chosen, too_many, value=counter)
    return chosen


def _piece_tests(scope: Scope, tests: Tests) -> list[str]:
    return tests.stated(*PIECE_TESTS) + ["having"] * bool(tests.having and not _is_for_areas(scope, tests.having))


def _regions(scope: Scope, at: KeyPath, tests: Tests) -> list[Expr]:
    """The areas that each test of place allows."""
    regions = [] if tests.in_ is None else [areas(scope, (*at, "in"), tests.in_)]
    for key in tests.stated(*_PLACE_TESTS):
        regions.append(apply(_PLACE_TESTS[key], areas(scope, (*at, key), getattr(tests, key))))
        if key == "in_sight_of" and scope.build.record.lends_sight and _is_model(scope, tests.in_sight_of):
            regions[-1] |= apply(Op.GLIMPSES, pieces(scope, (*at, key), getattr(tests, key)))
    if tests.unstable is not None:
        anywhere = members(scope.build.regions["anywhere"])
        regions.append(apply(Op.UNSTABLE, anywhere) if tests.unstable else anywhere - apply(Op.UNSTABLE, anywhere))
    for key in tests.stated(*_ROOM_TESTS):
        regions.append(apply(_ROOM_TESTS[key], pieces(scope, (*at, key), getattr(tests, key))))
    if tests.within:
        regions.append(apply(Op.WITHIN, areas(scope, (*at, "within", "of"), tests.within.of), value=tests.within.areas))
    if tests.having and _is_for_areas(scope, tests.having):
        anywhere, track = members(scope.build.regions["anywhere"]), scope.build.area_counters[tests.having.counter]
        regions.append(_having(scope, (*at, "having"), tests.having, anywhere, Op.WITH_TRACK, track))
    if tests.towards is not None and tests.one_step_from is None:
        scope.build.refuse(
            (*at, "towards"), Message("towards goes with one_step_from"), Message("Add one_step_from = the model.")
        )
    elif tests.towards is not None and tests.one_step_from is not None:
        walkers = among(scope, (*at, "one_step_from"), tests.one_step_from, "models")
        regions.append(apply(Op.TOWARDS, walkers, areas(scope, (*at, "towards"), tests.towards)))
    if throw := tests.landing:
        path = (*at, "landing")
        ends = areas(scope, (*path, "from"), throw.from_), areas(scope, (*path, "towards"), throw.towards)
        regions.append(apply(Op.LANDING, *ends, plain(scope, (*path, "successes"), throw.successes)))
    return regions


def _is_model(scope: Scope, selector: Selector | None) -> bool:
    """Whether it is `actor`, or another such word, rather than an area."""
    return isinstance(selector, str) and scope.slots.get(fold(selector), (0, None))[1] == "piece"


def areas(scope: Scope, at: KeyPath, selector: Selector) -> Expr:
    """A model or a thing stands for the area where it is."""
    if isinstance(selector, list):
        return union([areas(scope, (*at, index), part) for index, part in enumerate(selector)])
    if isinstance(selector, str):
        return _named_areas(scope, at, selector)
    if _piece_tests(scope, selector):
        return apply(Op.AREAS_OF, pieces(scope, at, selector))
    return areas_passing(scope, at, selector, members(scope.build.regions["anywhere"]))


def areas_passing(scope: Scope, at: KeyPath, tests: Tests, start: Expr) -> Expr:
    for key in _piece_tests(scope, tests):
        scope.build.refuse((*at, key), Message("{key} is a test for models and things, not for areas", key=key))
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
        build.look_up(at, name, build.regions, Message("area"))
    return NOTHING
