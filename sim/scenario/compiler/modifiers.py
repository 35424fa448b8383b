"""Changes, as the engine's modifiers: one for each figure that a change touches."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sim.dice.pot import Pot
from sim.engine.state.codes import Right, Space, Stat, Until
from sim.engine.state.script import Facet, Modifier, Op
from sim.jit.bits import EMPTY, Bits
from sim.messages import Message
from sim.scenario.compiler.build import BANS, BLOWS, SIDES, Build, bans
from sim.scenario.compiler.scripts.algebra import TRUE, Expr
from sim.scenario.compiler.scripts.conditions import amount, rolled
from sim.scenario.compiler.scripts.emitting import emit_condition
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import areas, fixed_pieces, pieces
from sim.scenario.language.changes import Change
from sim.scenario.language.effects import Modify
from sim.scenario.names import Named
from sim.scenario.text.mistakes import KeyPath

_ON_SHEETS = ("cautious_recovery", "aggressive_recovery", "unarmed_penalty_is", "skills_lost_later")
_LIMITS = ("move_limit", "melee_limit", "ranged_limit", "manipulation_limit")
_NUMBERS = (
    *_ON_SHEETS,
    *("movement", "movement_is", "armor", "armor_is", "recovery", "move_cost", "spell_tax"),
    *("melee_bonus", "ranged_bonus", "guard_bonus", "manipulation_bonus", "range", "leap_difficulty"),
    *("difficulty", "encumbrance", "reinforcement_cost", "bought_movement", *_LIMITS),
)
_POTS = ("melee", "ranged", "guard", "manipulation", "stealth", "perception", "melee_is", "ranged_is", "other_attacks")
_FIGURES = (*_NUMBERS, *_POTS, "spell_gems", "side", "passes_walls")
_UPGRADE = "_upgrade"
_FACETS = {"with_": Facet.THING, "against": Facet.OTHER, "allies": Facet.ALLY}
_FACETS |= {"into": Facet.INTO, "from_": Facet.FROM, "over": Facet.OVER}
_ATTACKS = ("melee", "ranged", "melee_is", "ranged_is", "melee_bonus", "ranged_bonus", "range", "attack", "shoot")
_IN_COMBAT = ("armor", "armor_is", "guard", "guard_bonus", *_ATTACKS)
# The figures and deeds that each key can narrow
_NARROWS = {
    "with_": (*_IN_COMBAT, "pick-up", "drop", "throw", "cross-doors", "open-doors", "ignore-obstacles"),
    "against": (*_IN_COMBAT, "attack-friends", "strike-adjacent", "be-attacked", "be-shot"),
    "how": ("armor", "armor_is"),
    "allies": ("command", "buy-guard"),
    "into": ("move", "move_cost", "leap_difficulty", "be-reinforced", "reinforcement_cost"),
    "from_": ("move", "move_cost", "leap_difficulty"),
    "over": ("leap_difficulty",),
}
_FOR_HEROES = (*_ON_SHEETS, "be-aggressive", "command", "pick-up", "drop", "throw", "leads", *_LIMITS)
_FOR_UNITS = ("side", "be-commanded", "be-activated", "be-reinforced", "reinforcement_cost", "bought_movement")
_FOR_MODELS = (
    *("hinder", "buy-movement", "buy-guard", "buy-rerolls", "jump-down", "attack-friends", "strike-adjacent"),
    *("open-doors", "ignore-obstacles", "melee_is", "ranged_is", "melee_bonus", "ranged_bonus", "guard_bonus"),
    *("manipulation_bonus", "range", "leap_difficulty", "encumbrance", "spell_gems"),
    *("upgrade", "other_attacks", "passes_walls"),
)
_UNTIL = {
    "end-of-game": Until.FOREVER,
    "end-of-turn": Until.TURN_ENDS,
    "end-of-round": Until.ROUND_ENDS,
    "end-of-activation": Until.ACTIVATION_ENDS,
    "end-of-enemy-turn": Until.ENEMY_TURN_ENDS,
    "roused": Until.ROUSED,
    "caster-acts": Until.CASTER_ACTS,
    "end-of-own-turn": Until.OWN_TURN_ENDS,
    "next-move": Until.MOVED,
}


def new_modifier(build: Build, label: Named) -> tuple[int, Modifier]:
    index = build.add("modifiers", label)
    build.record.modifier_count += 1
    build.modifiers.add(label.id, [*build.modifiers.get(label.id, []), index], (label.name, label.french))
    return index, build.record.modifiers[index]


def _words(change: Change) -> list[str]:
    return [*change.stated(*_FIGURES, "upgrade", "leads", "gains", "loses"), *change.cannot, *change.can]


def _figures(change: Change) -> list[str]:
    """One for each of its modifiers."""
    return [*change.stated(*_FIGURES), *(space + _UPGRADE for space in dict.fromkeys(change.upgrade))] or ["nothing"]


def _check_narrowing(build: Build, at: KeyPath, change: Change) -> None:
    for key in change.stated(*_NARROWS):
        for word in (word for word in _words(change) if word not in _NARROWS[key]):
            hint = Message("It narrows only {names}. Make two changes.", names=", ".join(_NARROWS[key]))
            build.refuse(at, Message("{key} cannot narrow {word}", key=change.spelling(key), word=word), hint)
    if "move" in change.can and change.stated("into", "from_"):
        hint = Message('Narrow the ban instead: cannot = "move", into = { except = ... }.')
        build.refuse((*at, "can"), Message("moving cannot be allowed again for some areas only"), hint)


def add_change(build: Build, label: Named, change: Change) -> list[int]:
    """All but its expressions, which `complete_change` adds. `label.key` is the path of the change itself."""
    at = label.key
    if not change.stated(*_FIGURES, "upgrade", "leads", "gains", "loses", "cannot", "can"):
        build.refuse(
            at, Message("this changes nothing"), Message('Add a change, such as armor = 1 or cannot = "move".')
        )
    _check_narrowing(build, at, change)
    indices = []
    for key in _figures(change):
        index, modifier = new_modifier(build, label)
        given: Any = getattr(change, key, int(key.endswith(_UPGRADE)))
        space, _, stat = key.rpartition("_") if key.endswith((_UPGRADE, *_LIMITS)) else ("", "", key)
        modifier.stat, modifier.space = Stat[stat.removesuffix("_is").upper()], Space[space.upper()] if space else 0
        modifier.replaces = key.endswith("_is") or key in ("range", "bought_movement", "spell_gems", "side")
        modifier.blows = sum(1 << blow for how in set(change.how) for blow in BLOWS[how])
        if key == "side":
            modifier.amount = SIDES[given]
        elif key == "spell_gems":
            modifier.amount = build.look_up((*at, key), given, build.counters, Message("counter")) or 0
        elif isinstance(given, int):
            modifier.amount = given
        elif isinstance(given, Pot):
            modifier.pot = build.pot(given)
        else:
            modifier.track = build.new_track(label)
        if change.stated(*_FACETS):
            open_scope(build, modifier)
        if isinstance(change, Modify):
            modifier.until, modifier.waits = _UNTIL[change.until], change.delayed
        indices.append(index)
    first = build.record.modifiers[indices[0]]
    first.gains, first.loses = build.skills((*at, "gains"), change.gains), build.skills((*at, "loses"), change.loses)
    first.bans, first.lifts = bans(change.cannot), bans(deed for deed in change.can if deed in BANS)
    first.rights = sum(Right[word.upper().replace("-", "_")] for word in set(change.can) if word not in BANS)
    if change.leads is not None:
        first.led = fixed_pieces(Scope(build, label), (*at, "leads"), change.leads)
        if first.led - build.groups["allies"]:
            build.refuse(
                (*at, "leads"), Message("a hero can lead only allies"), Message("State these models under [allies].")
            )
    return indices


def open_scope(build: Build, modifier: Modifier) -> None:
    modifier.narrowed, modifier.scope = True, build.record.scope_count
    build.record.scope_count += 1


def complete_change(scope: Scope, at: KeyPath, change: Change, indices: list[int], bearers: Expr) -> None:
    """The figures that are computed, and what the change is narrowed to."""
    build, standing = scope.build, not isinstance(change, Modify)
    check_bearers(build, at, _words(change), bearers.fixed)
    own = scope.knowing("actor", "here") if standing else scope
    facets = {
        _FACETS[key]: (pieces if _FACETS[key] < Facet.INTO else areas)(
            scope, (*at, change.spelling(key)), getattr(change, key)
        )
        for key in change.stated(*_FACETS)
    }
    for index, key in zip(indices, _figures(change), strict=True):
        modifier = build.record.modifiers[index]
        for facet, chosen in facets.items():
            modifier.narrowing[facet] = build.emit(at, chosen)
        if modifier.track and key in _POTS:
            modifier.pot, multiple = rolled(own, (*at, key), getattr(change, key))
            modifier.figure = build.emit(at, multiple)
        elif modifier.track:
            modifier.figure = build.emit(at, amount(own, (*at, key), getattr(change, key)))


def check_bearers(build: Build, at: KeyPath, words: Iterable[str], bearers: Bits | None) -> None:
    """Refuse a figure or a deed that means nothing for any of those who would bear it."""
    groups, specs = build.groups, build.record.pieces
    heroes, models = groups["heroes"], groups["models"]
    sorts = (
        (
            _FOR_HEROES,
            heroes,
            Message("heroes"),
            Message("Units pick things up by a thing's picked_up_by, or by an action."),
        ),
        (
            _FOR_UNITS,
            models - heroes,
            Message("units and allies"),
            Message("To hold a hero back, forbid move, attack and manipulate."),
        ),
        (_FOR_MODELS, models, Message("models"), Message("Lay it on whoever carries the thing: { holding = ... }.")),
        (
            ("difficulty",),
            Bits.of(t for t in groups["things"] if specs[t].card.difficulty),
            Message("locks"),
            Message("Give it a difficulty."),
        ),
        (
            ("be-shielded",),
            Bits.of(t for t in groups["things"] if specs[t].life),
            Message("things with life"),
            Message("Sacrifice shields models anyway."),
        ),
    )
    for word in words if bearers else ():
        for meant, possible, sort, hint in sorts:
            if word in meant and not possible & (bearers or EMPTY):
                build.refuse(at, Message("{word} is only for {sort}", word=word, sort=sort), hint)


def make_standing(build: Build, indices: list[int], who: Expr, truth: Expr = TRUE) -> None:
    for index in indices:
        modifier, at = build.record.modifiers[index], build.names.modifiers[index].key
        modifier.standing, modifier.who = True, build.emit(at, who)
        modifier.condition = emit_condition(build, at, truth)
        modifier.personal = any(op == Op.IN_SLOT for op, *_ in truth.code)


def bear(build: Build, bearers: Bits, indices: list[int]) -> None:
    """From the start of the game."""
    for piece in bearers:
        build.record.pieces[piece].modifiers |= Bits.of(indices)
