"""Face-down values."""

from __future__ import annotations

from sim.engine.state.codes import Role
from sim.engine.state.limits import MAX_DEALS
from sim.engine.state.script import Trigger
from sim.jit.bits import only
from sim.messages import Message
from sim.scenario.compiler.build import SIDES, Build
from sim.scenario.compiler.roster import RESERVED, Roster
from sim.scenario.compiler.scripts.emitting import Program, add_rule
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.secret_steps import add_deal
from sim.scenario.compiler.scripts.selectors import all_dealt, fixed_pieces
from sim.scenario.models.setup import FaceDown
from sim.scenario.names import FIRST_WORD, Named, named
from sim.scenario.text.mistakes import KeyPath


def _tables(build: Build) -> list[tuple[Named, FaceDown]]:
    return [(named(("face_down", key), key, table.name), table) for key, table in build.model.face_down.items()]


def add_tokens(build: Build, roster: Roster) -> None:
    """A value that is on nothing gets a token of its own, beside the board."""
    for label, table in _tables(build):
        if table.on is None:
            roster.declare(label)
            roster.add(label, Role.THING, [])


def compile_deals(build: Build) -> None:
    for index, (label, table) in enumerate(_tables(build)):
        if index == MAX_DEALS:
            build.too_many(label.key, MAX_DEALS, Message("tables of face_down"))
        deal, at = build.record.deals[index], label.key
        deal.pieces, deal.dealer = fixed_pieces(Scope(build, label), (*at, "on"), table.on or label.id), SIDES[table.by]
        if deal.pieces & all_dealt(build):
            build.refuse(
                (*at, "on"),
                Message("a thing or a model can have only one face-down value"),
                Message("Give the second a token."),
            )
        if len(table.values) < len(deal.pieces):
            cause = Message(
                "{count} values are too few for {other} things or models",
                count=len(table.values),
                other=len(deal.pieces),
            )
            build.refuse((*at, "values"), cause, Message("List a value once for each copy: values = [1, 1, 2]."))
        for position, written in enumerate(table.values):
            value = _value(build, (*at, "values", position), written)
            deal.values |= only(value)
            deal.copies[value] += 1
        build.deals.add(label.id, index)
        build.record.deal_count += 1
        if not table.later:
            program = Program(build, at)
            add_deal(build, index, program)
            add_rule(build, label, Trigger.SETUP, program.finish())


def _value(build: Build, at: KeyPath, written: int | str) -> int:
    if isinstance(written, int):
        if not 0 <= written < FIRST_WORD:
            build.refuse(
                at,
                Message("a face-down number goes from 0 to {first_word}", first_word=FIRST_WORD - 1),
                Message("Scale it with a product."),
            )
        return written % FIRST_WORD
    if written.isdecimal():
        build.refuse(at, Message("a number takes no quotes"), Message("Write {written}.", written=written))
    if written in RESERVED or any(written in each for each in (build.counters, build.tokens, build.area_counters)):
        build.refuse(
            at, Message('"{written}" already means something', written=written), Message("Choose another word.")
        )
    if written not in build.faces:
        build.faces.add(written, FIRST_WORD + build.add("faces", named(at, written)))
    return build.faces[written]
