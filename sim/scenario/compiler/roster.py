"""The list of pieces, and the names that pick them out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from sim.engine.state.codes import Place, Role
from sim.jit.bits import EMPTY, Bits, only
from sim.messages import Message
from sim.scenario.catalog import Shelf, load_catalog
from sim.scenario.compiler.build import Build, Kit
from sim.scenario.models.cards import Item, Spell
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import Index, fold

C = TypeVar("C", Item, Spell)
Offer = tuple[Named, Callable[[], C]]  # a card is checked only if it is taken, and few of the catalog's are

GROUPS = ("heroes", "allies", "units", "minions", "leaders", "models", "things", "chests", "doors", "weapons")
OCCASION = ("actor", "target", "item", "here", "from", "amount", "round", "friends", "enemies")
RESERVED = Index(dict.fromkeys((*GROUPS, *OCCASION, "overlord", "event")))
_CATALOG_TAGS = ("undead", "monster")  # spells name them, whether or not the scenario has any


class Roster:
    def __init__(self, build: Build) -> None:
        self.build = build
        items, spells = load_catalog().items, load_catalog().spells
        # Only these two lend their names unasked: to a thing, or to a modifier.
        self.first_items = _own_cards(build, "items", items, build.model.items)
        self.first_spells = _own_cards(build, "spells", spells, build.model.spells)
        self.items = items.fill_up(self.first_items, partial(_bundled, "items", items))
        self.spells = spells.fill_up(self.first_spells, partial(_bundled, "spells", spells))
        self._declared: Index[None] = Index()
        self._words: Index[Bits] = Index(dict.fromkeys((*GROUPS, *_CATALOG_TAGS), EMPTY))
        self._aliases: Index[Bits] = Index()

    def declare(self, label: Named) -> None:
        """Heroes, allies, units, doors, things and events share one set of ids."""
        if self.unreserved(label.key, [label.id]) and label.id in self._declared:
            self.build.refuse(
                label.key,
                Message('something else is already called "{id}"', id=label.id),
                Message("Choose another id."),
            )
        self._declared.add(label.id, None)

    def unreserved(self, at: KeyPath, words: list[str]) -> list[str]:
        """The built-in groups must stay true, since steps rely on them to get only what they can act on."""
        for word in words:
            if word in RESERVED:
                self.build.refuse(
                    at, Message('"{word}" is a word of the rule language', word=word), Message("Choose another word.")
                )
        return [word for word in words if word not in RESERVED]

    def add(self, label: Named, role: Role, words: Iterable[str], aliases: Iterable[str | None] = ()) -> int:
        """A new piece, beside the board."""
        piece = self.build.add("pieces", label)
        self.build.record.piece_count = piece + 1
        self.build.record.pieces[piece].role = role
        self.call(
            piece, [*self.unreserved(label.key, [label.id]), "things" if role == Role.THING else "models", *words]
        )
        for alias in (label.name, label.french, *aliases):
            if alias:
                _join(self._aliases, alias, only(piece))
        return piece

    def call(self, piece: int, words: Iterable[str]) -> None:
        for word in words:
            _join(self._words, word, only(piece))

    def add_item(self, at: KeyPath, name: str, label: Named | None = None) -> int | None:
        """One copy of an item, called by its card's name unless it has a `label` of its own."""
        found = self.build.look_up(at, name, self.items, Message("item"))
        if found is None:
            return None
        card_label, take = found
        item = take()
        words = self.unreserved(card_label.key, [card_label.id, *item.tags])
        words += ["weapons"] if item.melee or item.ranged else []
        piece = self.add(label or replace(card_label, key=at), Role.THING, words, (item.name, item.french))
        card = self.build.record.pieces[piece].card
        card.portable, card.encumbrance, card.thrown, card.shield = True, item.encumbrance, item.thrown, item.shield
        card.lock_gems = item.lock_gems
        for use in ("melee", "ranged", "guard", "armor", "manipulation", "blast"):
            setattr(card, use, self.build.pot(getattr(item, use)))
        self.build.kits.append(Kit(card_label, item, only(piece), at))
        self.build.note_doubts(item, card_label)
        return piece

    def hand(self, thing: int, holder: int) -> None:
        spec = self.build.record.pieces[thing]
        spec.place, spec.holder = Place.HELD, holder

    def stand(self, at: KeyPath, piece: int, name: str) -> None:
        area = self.build.area(at, name)
        if area is not None:
            spec = self.build.record.pieces[piece]
            spec.place, spec.area = Place.BOARD, area

    def finish(self) -> None:
        """Number the copies, and publish the names. An id or a tag wins over a card's name."""
        labels, groups = self.build.names.pieces, self.build.groups
        copies, seen = Counter(label.id for label in labels), Counter[str]()
        taken = {fold(word) for word in self._words}
        for word, pieces in self._words.items():
            groups.add(word, pieces)
        for piece, label in enumerate(labels):
            if copies[label.id] > 1:
                seen[label.id] += 1
                while fold(f"{label.id}{seen[label.id]}") in taken:
                    seen[label.id] += 1
                labels[piece] = _numbered(label, seen[label.id])
                taken.add(fold(labels[piece].id))
                groups.add(labels[piece].id, only(piece))
        for alias, pieces in self._aliases.items():
            if alias not in groups:
                groups.add(alias, pieces)


def _numbered(label: Named, number: int) -> Named:
    return Named(
        f"{label.id}-{number}", f"{label.name} {number}", label.french and f"{label.french} {number}", label.key
    )


def _join(index: Index[Bits], word: str, pieces: Bits) -> None:
    index.add(index.id_of(word) or word, index.get(word, EMPTY) | pieces)


def _own_cards(build: Build, kind: str, bundled: Shelf[C], own: dict[str, C]) -> Index[Offer[C]]:
    """The scenario's cards over the catalog's originals."""
    shelf: Index[Offer[C]] = Index()
    for written, card in own.items():
        card_id = bundled.id_for(written, card.item if isinstance(card, Item) else card.spell, Index(own))
        label = named((kind, written), card_id, card.name, card.french)
        if fold(shelf.id_of(label.id) or "") == fold(label.id):
            build.refuse(
                label.key, Message("this card is given twice, in two spellings"), Message("Keep one of the two.")
            )
        shelf.add(label.id, (label, partial(own.__getitem__, written)), (card.name, card.french))
    stated = set(shelf)
    for card_id in bundled.originals:
        if card_id not in stated:
            shelf.add(card_id, _bundled(kind, bundled, card_id), bundled.original_names(card_id))
    return shelf


def _bundled(kind: str, shelf: Shelf[C], card_id: str) -> Offer[C]:
    stated = shelf.stated[card_id]
    label = named((kind, card_id), card_id, stated.get("name"), stated.get("french"))
    return label, partial(shelf.__getitem__, card_id)
