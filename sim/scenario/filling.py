"""Filling each hero, unit, item and spell in from the card that it starts from, and the board from its base."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from sim.scenario.assembly import set_board_base
from sim.scenario.catalog import catalog_sources
from sim.scenario.files import BOARDS, bundled
from sim.scenario.text.document import Document, Layer, merged, value_at
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.reading import Tables, read_file
from sim.scenario.text.spelling import Index, find_key, fold

# table: (the kind of card that its entries start from, the key that names the card, the keys that homebrew has)
_STARTS = {
    "sheets": ("sheets", "sheet", ("gems", "melee", "move")),
    "tiles": ("tiles", "tile", ("movement", "armor")),
    "items": ("items", "item", ()),
    "spells": ("spells", "spell", ("do",)),
    "heroes": ("sheets", "sheet", ("gems", "melee", "move")),
    "allies": ("tiles", "tile", ("movement", "armor")),
    "units": ("tiles", "tile", ("movement", "armor")),
}


@dataclass(frozen=True)
class _Card:
    id: str
    tables: Tables
    stated_at: KeyPath | None = None  # in the document, unless it is bundled


def fill_in(document: Document) -> None:
    name = value_at(document.tables, ("board", "base")) or value_at(document.tables, ("board",))
    if isinstance(name, str):
        set_board_base(document, read_file(bundled(BOARDS)[name]))
    cards = {kind: _bundled_cards(kind) for kind, _, _ in _STARTS.values()}
    for table, (kind, _, _) in _STARTS.items():
        entries = value_at(document.tables, (table,))
        for name, entry in list(entries.items()) if isinstance(entries, dict) else ():
            if isinstance(entry, dict) and _fill_entry(document, table, name, entries, cards[kind]) and table == kind:
                card_id = cards[kind].id_of(name) or name
                aliases = (value_at(entries[name], (alias,)) for alias in ("name", "french"))
                cards[kind].add(card_id, _Card(card_id, entries[name], (table, name)), _texts(aliases))


def _bundled_cards(kind: str) -> Index[_Card]:
    cards: Index[_Card] = Index()
    for source in catalog_sources():
        for card_id, card in source.tables.get(kind, {}).items():
            cards.add(card_id, _Card(card_id, card), (card.get("name"), card.get("french")))
    return cards


def _texts(values: Any) -> list[str]:
    return [value for value in values if isinstance(value, str)]


def _fill_entry(document: Document, table: str, name: str, entries: Tables, cards: Index[_Card]) -> bool:
    _, pointer, homebrew_keys = _STARTS[table]
    entry = entries[name]
    wanted = value_at(entry, (pointer,))
    if wanted is None and name not in cards and (not homebrew_keys or any(find_key(entry, k) for k in homebrew_keys)):
        return True
    if wanted is not None and not isinstance(wanted, str):
        return True  # for the model to refuse
    card = document.look_up((table, name, pointer), wanted or name, cards, pointer)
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
