"""Changes, as the engine's modifiers: one for each figure that a change touches."""

from __future__ import annotations

from sim.engine.state.codes import Stat, Until
from sim.engine.state.script import Modifier
from sim.jit.bits import EMPTY, Bits
from sim.scenario.compiler.build import Build, bans
from sim.scenario.compiler.scripts.algebra import TRUE, Expr
from sim.scenario.compiler.scripts.emitting import emit_condition
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import fixed_pieces
from sim.scenario.language.changes import Change
from sim.scenario.language.effects import Modify
from sim.scenario.names import Named

_NUMBERS = ("movement", "movement_is", "armor", "armor_is", "recovery", "move_cost", "spell_tax")
_POTS = ("melee", "ranged", "guard", "manipulation", "stealth", "perception")
_UNTIL = {
    "end-of-game": Until.FOREVER,
    "end-of-turn": Until.TURN_ENDS,
    "end-of-round": Until.ROUND_ENDS,
    "end-of-activation": Until.ACTIVATION_ENDS,
    "end-of-enemy-turn": Until.ENEMY_TURN_ENDS,
    "roused": Until.ROUSED,
    "caster-acts": Until.CASTER_ACTS,
}


def new_modifier(build: Build, label: Named) -> tuple[int, Modifier]:
    index = build.add("modifiers", label)
    build.record.modifier_count += 1
    build.modifiers.add(label.id, [*build.modifiers.get(label.id, []), index], (label.name, label.french))
    return index, build.record.modifiers[index]


def add_change(build: Build, label: Named, change: Change) -> list[int]:
    """`label.key` is the path of the change itself."""
    at, scope = label.key, Scope(build, label)
    if not change.stated(*_NUMBERS, *_POTS, "gains", "loses", "cannot", "can"):
        build.refuse(at, "this changes nothing", 'Add a change, such as armor = 1 or cannot = "move".')
    if change.stated("with_", "against") and (
        change.stated("movement", "movement_is", "recovery", "move_cost", "spell_tax", "manipulation", "stealth")
        or change.stated("perception", "gains", "loses")
        or {*change.cannot, *change.can} - {"attack", "melee", "shoot"}
    ):
        build.refuse(at, "with and against only narrow armor, attack and Guard dice, and bans on attacks")
    weapons = EMPTY if change.with_ is None else fixed_pieces(scope, (*at, "with"), change.with_)
    opponents = EMPTY if change.against is None else fixed_pieces(scope, (*at, "against"), change.against)
    if (change.with_ is not None and not weapons) or (change.against is not None and not opponents):
        return []  # to the engine, an empty set would mean every weapon or opponent
    indices = []
    for key in change.stated(*_NUMBERS, *_POTS) or ["nothing"]:
        index, modifier = new_modifier(build, label)
        modifier.stat = Stat[key.removesuffix("_is").upper()]
        modifier.weapons, modifier.opponents = weapons, opponents
        if key in _NUMBERS:
            modifier.amount, modifier.replaces = getattr(change, key), key.endswith("_is")
        elif key in _POTS:
            modifier.pot = build.pot(getattr(change, key))
        if isinstance(change, Modify):
            modifier.until, modifier.waits = _UNTIL[change.until], change.delayed
        indices.append(index)
    first = build.record.modifiers[indices[0]]
    first.gains, first.loses = build.skills((*at, "gains"), change.gains), build.skills((*at, "loses"), change.loses)
    first.bans, first.lifts = bans(change.cannot), bans(change.can)
    return indices


def make_standing(build: Build, indices: list[int], who: Expr, truth: Expr = TRUE) -> None:
    for index in indices:
        modifier, at = build.record.modifiers[index], build.names.modifiers[index].key
        modifier.standing, modifier.who = True, build.emit(at, who)
        modifier.condition = emit_condition(build, at, truth)


def bear(build: Build, bearers: Bits, indices: list[int]) -> None:
    """From the start of the game."""
    for piece in bearers:
        build.record.pieces[piece].modifiers |= Bits.of(indices)
