"""What can be idle in a step, a condition or a part of the set-up, besides a selector."""

from __future__ import annotations

from collections.abc import Iterator
from functools import singledispatch

from sim.engine.state.codes import Counter, Place
from sim.engine.state.script import Effect, Trigger
from sim.jit.bits import EMPTY, NONE
from sim.messages import Message
from sim.scenario.language import effects, river
from sim.scenario.language.phrases import Condition, Quantities, Selector
from sim.scenario.language.rules import Action, Special, When
from sim.scenario.models.scenario import Victory
from sim.scenario.models.setup import Door, Thing, Unit
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold
from sim.scenario.text.tables import Table
from sim.study.checking.audit.keys import Pieces
from sim.study.checking.audit.selectors import Reader
from sim.study.checking.audit.sorts import RECRUITS

Finding = tuple[str, str, str]  # the key, the cause and the remedy

_BOARD_WORDS = {
    "indoors": Message('To stop fliers, lay a change with loses = "flying" on those who are there.'),
    "outdoors": Message("To let fliers through, use breach."),
    "edge": Message('To make an area one that can be left by, tag it "exits".'),
    "anywhere": Message('To close an area, lay a change with cannot = "move" and into.'),
}
_KEPT_BY_ACTIVATION = ("cross-doors", "be-targeted", "be-controlled", "be-hurt")


@singledispatch
def findings(table: Table, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from ()


def _below_zero(table: Table, field: str, remedy: str) -> Iterator[Finding]:
    if isinstance(given := getattr(table, field), int) and given < 0:
        yield field, Message("{field} does nothing with a number below 0", field=field), remedy


def _without_tile(reader: Reader, table: Table, *fields: str) -> Iterator[Finding]:
    for field in table.stated(*fields):
        for name in (name for name in getattr(table, field) if reader.vocabulary.tiles.get(name) == []):
            yield (
                field,
                Message('"{name}" never has a tile in the River', name=name),
                Message("Add it to overlord.river."),
            )


# Steps


@findings.register
def _tally(table: effects.Tally, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    verb = effects.verb_of(table)
    if fold(getattr(table, verb)) == "vigilance" and not reader.cast.record.options.stealth:
        yield (
            verb,
            Message("vigilance counts only in the stealth variant"),
            Message("Set stealth = true under [rules]."),
        )


@findings.register
def _mark(table: effects.Mark, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    verb = effects.verb_of(table)
    word, vocabulary = getattr(table, verb), reader.vocabulary
    if table.where is not None and fold(word) in _BOARD_WORDS:
        yield verb, Message('a rule cannot change what is "{word}" on the board', word=word), _BOARD_WORDS[fold(word)]
    elif (vocabulary.piece_tags if table.where is None else vocabulary.area_tags)[word] not in reader.cast.tags_read:
        cause = Message('nothing reads the tag "{word}", and a tag does nothing by itself', word=word)
        yield (
            verb,
            cause,
            Message('Name it in a selector. For a skill, use modify with gains; "exits" and "water" take where.'),
        )


@findings.register
def _put(table: effects.Put, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _below_zero(table, "count", Message("To take some away, use remove."))
    record, put = reader.cast.record, reader.pieces((*at, "put"), "put", table.put, Pieces())
    yield from _dead_hero(reader, at, table)
    if table.in_ is not None and all(record.pieces[piece].beyond != NONE for piece in put.pieces):
        borders = {area for piece in put.pieces for area in (record.pieces[piece].area, record.pieces[piece].beyond)}
        if borders.isdisjoint(reader.areas((*at, "in"), "in", table.in_)):
            yield (
                "in",
                Message("a door, or a thing on a border, only goes back to that border"),
                Message("Describe another one there."),
            )


@findings.register
def _remove(table: effects.Remove, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _dead_hero(reader, at, table)


def _dead_hero(reader: Reader, at: KeyPath, step: effects.Put | effects.Remove) -> Iterator[Finding]:
    verb = effects.verb_of(step)
    moved = reader.pieces((*at, verb), verb, getattr(step, verb), Pieces())
    if not moved.pieces - reader.cast.record.heroes and moved.places == {Place.DEAD}:
        yield verb, Message("a dead hero stays dead"), Message("Save him before he dies, with cancel in a rule on hit.")


@findings.register
def _give(table: effects.Give, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _below_zero(table, "count", Message("To take some away, use remove."))


@findings.register
def _arrivals(table: effects.Arrivals, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    record, field = reader.cast.record, "reinforce" if isinstance(table, effects.Reinforce) else "points"
    recruits = RECRUITS.members(reader.cast) - record.allies
    if table.who is not None:
        recruits &= reader.pieces((*at, "who"), "who", table.who, Pieces()).pieces
    costs = [record.units[record.pieces[model].unit].reinforcement_cost for model in recruits]
    if not costs and table.who is None:
        yield field, Message("no unit has a reinforcement cost, so none can come"), RECRUITS.remedy
    elif costs and isinstance(points := getattr(table, field), int) and points and points < min(costs):
        yield (
            field,
            Message("these points bring nobody back: the cheapest model costs {costs}", costs=min(costs)),
            Message("Give more points."),
        )


@findings.register
def _hurt(table: effects.Hurt, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if table.dice is None:
        yield from _below_zero(table, "damage", Message("To give life back, use heal."))


@findings.register
def _heal(table: effects.Heal, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _below_zero(table, "by", Message("To take life, use hurt."))


@findings.register
def _gems(table: effects.Gems, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _below_zero(table, "gems", Message("Swap from and to."))
    if table.from_ == table.to and table.give_to is None and table.as_ is None:
        yield "to", Message("these gems go to the zone that they leave"), Message("Change from or to, or add give_to.")


@findings.register
def _spend(table: effects.Spend, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _below_zero(table, "spend", Message("To give gems back, use gems."))


@findings.register
def _activate(table: effects.Activate, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    for deed in (deed for deed in table.cannot if deed in _KEPT_BY_ACTIVATION):
        remedy = Message('Lay it first, with modify and until = "end-of-activation".')
        yield "cannot", Message("{deed} cannot be forbidden by an activation", deed=deed), remedy


@findings.register
def _lift(table: effects.Lift, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if reader.vocabulary.modifiers.get(table.lift) == []:
        yield (
            "lift",
            Message('nothing in this scenario lays "{lift}"', lift=table.lift),
            Message("Name the spell or the rule of a modify step."),
        )


@findings.register
def _each(table: effects.Each, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _below_zero(table, "repeat", Message("Write 1 or more."))
    yield from _never_in_play(reader, "each", table.each)


@findings.register
def _choose(table: effects.Choose, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _never_in_play(reader, "choose", table.choose)


def _never_in_play(reader: Reader, key: str, given: Selector | None) -> Iterator[Finding]:
    named = reader.exactly(given, reader.vocabulary.pieces_of) if isinstance(given, str) else EMPTY
    if named and not named & reader.cast.arriving:
        cause = Message('{key} sees only what is in play, and "{given}" never is', key=key, given=given)
        yield key, cause, Message('For those beside the board, write { is = "{given}", state = "stock" }.', given=given)


@findings.register
def _swap(table: river.Swap, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if isinstance(table.swap[0], str) and table.swap[0] == table.swap[1]:
        yield "swap", Message("this swaps a tile with itself"), Message("Name two different tiles.")


@findings.register
def _replace(table: river.Replace, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if isinstance(table.replace, str) and table.replace == table.with_:
        yield (
            "with",
            Message("this replaces a tile with itself"),
            Message("Name two different tiles. To move one, use insert."),
        )


# Triggers, numbers and conditions


@findings.register
def _special(table: Special, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if not table.do:
        yield "do", Message("this rule has no steps"), Message("Give it one, or leave the rule out.")


@findings.register
def _action(table: Action, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if not table.do and not reader.cast.record.rules_on[Trigger.USES]:
        yield (
            "do",
            Message("this action has no steps, and no rule waits for it"),
            Message("Give it one, or leave the action out."),
        )


@findings.register
def _when(table: When, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _without_tile(reader, table, "activated", "has_acted", "dredged")
    if table.fails_leap is not None and not any(reader.cast.record.areas[area].gaps for area in reader.cast.every_area):
        yield "fails_leap", Message("this board has no gap to leap"), Message('Add a border with kind = "leap".')


@findings.register
def _quantities(table: Quantities, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    yield from _without_tile(reader, table, "live_tiles")
    if isinstance(table.wounds, str) and fold(table.wounds) == "overlord":
        yield "wounds", Message("the Overlord has no Wounds zone"), Message("For what his models have left, use life.")
    if isinstance(table, Condition):
        yield from _condition(table, reader, at)


def _condition(table: Condition, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    record, least, most = reader.cast.record, table.at_least, table.at_most
    for field in table.stated("round", "from_round"):
        if 0 < record.rounds < getattr(table, field):
            yield (
                field,
                Message("the game ends before that, after round {rounds}", rounds=record.rounds),
                Message("Lower it, or raise rounds."),
            )
    if table.reason and at[0] != "victory":
        yield "reason", Message("a reason is shown only for a victory condition"), Message("Put it on the win step.")
    if isinstance(least, int) and isinstance(most, int) and least > most:
        yield "at_least", Message("at_least is above at_most, so this never holds"), Message("Swap the two.")
    least = table.equals if table.equals is not None else least
    if table.count is not None and isinstance(least, int):
        possible = len(reader.pieces((*at, "count"), "count", table.count, Pieces()).pieces)
        if least > possible:
            yield (
                "count",
                Message("there are never more than {possible} of these", possible=possible),
                Message("Ask for fewer, or add some."),
            )
    counter = reader.vocabulary.counters.get(table.counter or "")
    awaited = at[0] == "victory" and counter is not None and isinstance(least, int) and record.counters[counter] < least
    if awaited and _is_constant(reader, table.counter or ""):
        yield (
            "counter",
            Message('nothing changes the counter "{counter}"', counter=table.counter),
            Message("Add a rule that increases it."),
        )


def _is_constant(reader: Reader, name: str) -> bool:
    counter = reader.vocabulary.counters[name]
    changed = {Counter.VIGILANCE, *(deed.step.value for deed in reader.cast.outlook.deeds(Effect.SET_COUNTER))}
    return counter not in changed


# The set-up


@findings.register
def _unit(table: Unit, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if (
        table.weak_to
        and not reader.vocabulary.groups.get(table.weak_to.item)
        and reader.scenario.states((*at, "weak_to"))
    ):
        yield (
            "weak_to",
            Message('there is no "{item}" in this scenario', item=table.weak_to.item),
            Message("Give it to a hero, or to a chest."),
        )


@findings.register
def _thing(table: Thing, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    for field in table.stated("armor", "side") if table.life is None and not table.hostage else ():
        yield (
            field,
            Message("{field} does nothing for a thing that has no life", field=field),
            Message("Give it a life."),
        )
    if table.wreckable and not (table.blocks_movement or table.move_cost or table.between):
        yield "wreckable", Message("only an obstacle can be wrecked"), Message("Add blocks_movement = true.")
    copies = reader.vocabulary.groups.get(str(at[-1]), EMPTY)
    cast, deals = reader.cast, reader.cast.record.deals
    used = cast.things(lambda spec: spec.place != Place.STOCK) | cast.placeable | cast.handled(Effect.PUT, Place.HELD)
    if not copies & used and not any(copies & deals[deal].pieces for deal in range(cast.record.deal_count)):
        yield (
            "",
            Message("this starts beside the board, and nothing brings it in"),
            Message("Give it an area, or a rule that puts it."),
        )


@findings.register
def _door(table: Door, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if table.armor and table.life is None:
        yield "armor", Message("armor does nothing for a door that has no life"), Message("Give it a life.")


@findings.register
def _victory(table: Victory, reader: Reader, at: KeyPath) -> Iterator[Finding]:
    if table.time_out == "heroes" and not reader.cast.record.rounds:
        remedy = Message("Add rounds = ... at the top of the file or, to play with no limit, remove time_out.")
        yield "time_out", Message("time never runs out in a scenario with no round limit"), remedy
