"""Chests, doors and things."""

from __future__ import annotations

from sim.engine.state.codes import Place, Role, Side
from sim.jit.bits import Bits
from sim.messages import Message
from sim.scenario.compiler.build import SIDES, Build
from sim.scenario.compiler.roster import Roster
from sim.scenario.models.setup import Chests, Door, Thing
from sim.scenario.models.terrain import WALLS
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath

HOSTAGE_ENCUMBRANCE = 6

Placed = list[tuple[Named, Thing | Door, Bits]]


def compile_scenery(build: Build, roster: Roster) -> Placed:
    """Returns the doors and things, whose keys, holders and shorthands need every name to be known."""
    if build.model.chests:
        _add_chests(build, roster, build.model.chests)
    scenery: Placed = []
    for written, door in build.model.doors.items():
        label = named(("doors", written), written, door.name)
        scenery.append((label, door, Bits.of([_add_door(build, roster, label, door)])))
    for written, thing in build.model.things.items():
        label = named(("things", written), written, thing.name, thing.french)
        roster.declare(label)
        scenery.append((label, thing, _add_things(build, roster, label, thing)))
    return scenery


def _add_chests(build: Build, roster: Roster, chests: Chests) -> None:
    for number, area in enumerate(chests.areas):
        at = ("chests", "areas", number)
        piece = roster.add(Named("chest", "Chest", "Coffre", at), Role.THING, ["chests"])
        card = build.record.pieces[piece].card
        card.chest, card.difficulty = True, chests.difficulty
        roster.stand(at, piece, area)
    for number, name in enumerate(chests.contents):
        if (item := roster.add_item(("chests", "contents", number), name)) is not None:
            build.record.pieces[item].place = Place.DECK


def _add_door(build: Build, roster: Roster, label: Named, door: Door) -> int:
    roster.declare(label)
    piece = roster.add(label, Role.THING, ["doors", *roster.unreserved((*label.key, "tags"), door.tags)])
    spec = build.record.pieces[piece]
    spec.life, spec.armor, spec.smashable = door.life or 0, door.armor, door.life is not None
    card = spec.card
    card.door, card.blocks_sight, card.wreckable, card.difficulty = True, True, door.wreckable, door.difficulty or 0
    card.blocks_movement = door.locked or door.difficulty is not None or door.keys is not None
    card.move_cost = door.cost
    _stand_between(build, (*label.key, "between"), piece, door.between)
    return piece


def _stand_between(build: Build, at: KeyPath, piece: int, names: list[str]) -> None:
    first, second = (build.area((*at, number), name) for number, name in enumerate(names))
    if first is None or second is None:
        return
    border = build.board.borders.get((first, second)) or build.board.borders.get((second, first))
    if border is None or border.kind in (*WALLS, "leap"):
        ways = [way for way, each in build.board.borders.items() if first in way and each.kind not in WALLS]
        neighbours = sorted({build.names.areas[area].id for way in ways for area in way if area != first})
        hint = Message("{area} opens on: {areas}.", area=names[0], areas=", ".join(neighbours) or Message("nothing"))
        build.refuse(at, Message("there is no passage between {one} and {other}", one=names[0], other=names[1]), hint)
    spec = build.record.pieces[piece]
    spec.place, spec.area, spec.beyond = Place.BOARD, first, second


def _add_things(build: Build, roster: Roster, label: Named, thing: Thing) -> Bits:
    areas = [thing.area] if thing.area else thing.areas
    in_play = len(areas) or int(bool(thing.between or thing.held_by))
    item = thing.item or roster.first_items.id_of(label.id)
    is_late_namesake = label.id not in roster.first_items and roster.items.id_of(label.id) == roster.items.id_of(
        item or ""
    )
    if (
        item and item in roster.items and (not thing.item or is_late_namesake)
    ):  # it is that card, under whatever spelling
        card_label = roster.items[item][0]
        label = Named(label.id, thing.name or card_label.name, thing.french or card_label.french, label.key)
    pieces = []
    for number in range(max(in_play + thing.stock, 1)):
        piece = roster.add_item((*label.key, "item"), item, label) if item else roster.add(label, Role.THING, [])
        if piece is None:
            piece = roster.add(label, Role.THING, [])
        roster.call(piece, roster.unreserved((*label.key, "tags"), thing.tags))
        _describe(build, piece, thing)
        if number < len(areas):
            roster.stand((*label.key, "area") if thing.area else (*label.key, "areas", number), piece, areas[number])
        elif number == 0 and thing.between:
            _stand_between(build, (*label.key, "between"), piece, thing.between)
        pieces.append(piece)
    return Bits.of(pieces)


def _describe(build: Build, piece: int, thing: Thing) -> None:
    spec = build.record.pieces[piece]
    spec.life, spec.armor = thing.life or int(thing.hostage), thing.armor
    spec.side = SIDES[thing.side] if thing.side else Side.NEITHER
    spec.smashable = thing.life is not None and not thing.side and not thing.hostage
    card = spec.card
    if thing.encumbrance is not None or thing.hostage:
        card.portable = True
        card.encumbrance = HOSTAGE_ENCUMBRANCE if thing.encumbrance is None else thing.encumbrance
    card.blocks_movement, card.blocks_sight = thing.blocks_movement, thing.blocks_sight
    card.move_cost, card.wreckable, card.difficulty = thing.move_cost, thing.wreckable, thing.difficulty or 0
    if thing.improvised:
        card.improvised, card.melee = True, build.pot(thing.improvised)
    if card.portable and (thing.between or card.blocks_movement or card.blocks_sight or card.move_cost):
        at = build.names.pieces[piece].key
        build.refuse(
            at, Message("an obstacle cannot also be carried"), Message("Remove its encumbrance, or make two things.")
        )
