"""Filling each hero, unit, item and spell in from the card that it starts from, and the board from its base."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from sim.messages import Message
from sim.scenario.assembly import set_board_base
from sim.scenario.catalog import Shelf, names_of
from sim.scenario.files import BOARDS, bundled
from sim.scenario.starts import STARTS
from sim.scenario.text.document import Document, Layer, merged, value_at
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.reading import Tables, read_file
from sim.scenario.text.spelling import Index, find_key, fold
from sim.scenario.text.tables import Table

_CARDS = {"sheet": Message("sheet"), "tile": Message("tile"), "item": Message("item"), "spell": Message("spell")}


@dataclass(frozen=True)
class _Card:
    id: str
    tables: Tables
    stated_at: KeyPath | None = None  # in the document, unless it is bundled


def fill_in(document: Document) -> None:
    name = value_at(document.tables, ("board", "base")) or value_at(document.tables, ("board",))
    if isinstance(name, str):
        set_board_base(document, read_file(bundled(BOARDS)[name]))
    shelves = {start.kind: start.shelf for start in STARTS.values()}
    cards = {kind: shelf.originals_as(partial(_bundled, shelf)) for kind, shelf in shelves.items()}
    for table, start in STARTS.items():
        entries, known = value_at(document.tables, (table,)), cards[start.kind]
        for name, entry in list(entries.items()) if isinstance(entries, dict) else ():
            if isinstance(entry, dict) and _fill_entry(document, table, name, entries, known) and table == start.kind:
                filled = entries[name]
                card_id = known.id_of(name) or start.shelf.id_for(name, value_at(filled, (start.pointer,)), known)
                known.add(card_id, _Card(card_id, filled, (table, name)), names_of(filled))


def _bundled(shelf: Shelf[Table], card_id: str) -> _Card:
    return _Card(card_id, shelf.stated[card_id])


def _fill_entry(document: Document, table: str, name: str, entries: Tables, cards: Index[_Card]) -> bool:
    """`cards` are the originals and the scenario's own, which come before the expansions'."""
    start, entry = STARTS[table], entries[name]
    pointer, shelf = start.pointer, start.shelf
    wanted = value_at(entry, (pointer,))
    if name in shelf:  # a card that is only a name lends it even to a whole table
        is_homebrew = start.is_whole(entry) and start.is_whole(shelf.stated[str(shelf.id_of(name))])
    else:
        is_homebrew = start.looks_homebrew(entry)
    if wanted is None and name not in cards and is_homebrew:
        return True
    if wanted is not None and not isinstance(wanted, str):
        return True  # for the model to refuse
    if (wanted or name) not in cards:
        cards = shelf.fill_up(cards, partial(_bundled, shelf))
    card = document.look_up((table, name, pointer), wanted or name, cards, _CARDS[pointer])
    if card is None:
        document.drop((table, name))
        return False
    own_name = cards.id_of(name) != card.id
    inherited = {key: value for key, value in card.tables.items() if not (own_name and fold(key) in ("name", "french"))}
    if isinstance(doubts := inherited.get("unconfirmed"), dict):
        inherited["unconfirmed"] = {key: why for key, why in doubts.items() if not find_key(entry, key)}
    entries[name] = merged(merged(inherited, entry), {pointer: card.id})
    if card.stated_at:
        copies = [Layer(each.source, (table, name), each.inside + card.stated_at) for each in document.layers]
        document.layers[:0] = [copy for copy in copies if value_at(copy.source.tables, copy.inside) is not None]
    return True
