"""A scenario as far as it can be read. It takes milliseconds, and bears any mistake but one of syntax."""

from __future__ import annotations

import copy
import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sim.api.editing.cards import MODELS, Card, with_own
from sim.api.editing.pieces import Piece, pieces_of
from sim.api.editing.tables import KeyPath, Tables, as_table, as_text, fold, value_at
from sim.api.editing.terrain import Terrain, terrain_of
from sim.batches.players_file import NOT_RULES
from sim.errors import InputError
from sim.report.language import Language, _, language
from sim.report.words.glossary import translated
from sim.report.words.naming import titled
from sim.scenario.assembly import assemble
from sim.scenario.confinement import confined
from sim.scenario.files import kind_of_file
from sim.scenario.filling import fill_in
from sim.scenario.text.document import Document
from sim.scenario.text.reading import Source, read_text
from sim.scenario.text.spelling import Index

LABEL = "scenario"  # what mistakes call the text itself


class Sketch:
    """`tables` has the variant and all the files named worked in. `filled` has the cards' figures too."""

    def __init__(self, text: str, folder: Path, variant: str | None = None) -> None:
        source = read_text(text, LABEL, folder)
        self.is_scenario = kind_of_file(source) == "scenario"
        with confined(folder) as sought:
            assembly = assemble(source, variant, ())
        self.sought, self.files = sought, set(filter(os.path.isfile, sought))
        self.tables, self.variant, self.variants = assembly.document.tables, assembly.variant, assembly.variants
        self.inherits = bool(self.variant or value_at(source.tables, ("extends",)))
        self._cards: dict[str, Index[Card]] = {}
        self._pieces: dict[Language, list[Piece]] = {}

    @cached_property
    def filled(self) -> Tables:
        cards = Document.of(Source(LABEL, {key: each for key, each in self.tables.items() if fold(key) != "board"}))
        with suppress(InputError):
            fill_in(cards)
        filled = copy.copy(self.tables)
        for key, table in cards.tables.items():  # an entry whose card is unknown was dropped, and must still show
            filled[key] = filled[key] | table if isinstance(table, dict) else table
        return filled

    @cached_property
    def terrain(self) -> Terrain | None:
        return terrain_of(self.at("board"))

    @cached_property
    def fingerprint(self) -> str:
        """Of the game that it describes: comments, titles and descriptions leave it as it is."""
        return fingerprint_of(self.tables)

    @property
    def title(self) -> str:
        return titled(as_text(self.at("name")) or _("Untitled"), as_text(self.at("french")))

    @property
    def description(self) -> str:
        return translated(as_text(self.at("description")) or "")

    @property
    def pieces(self) -> list[Piece]:
        if language() not in self._pieces:  # their letters follow their names
            self._pieces[language()] = list(pieces_of(self.filled, self.cards("items")))
        return self._pieces[language()]

    def at(self, *path: str | int) -> Any:
        return value_at(self.filled, path)

    def states(self, path: KeyPath) -> bool:
        """As opposed to leaving it to a card or a default."""
        return value_at(self.tables, path) is not None

    def entries(self, *path: str | int) -> Tables:
        return as_table(self.at(*path))

    def cards(self, kind: str) -> Index[Card]:
        if kind not in self._cards:
            self._cards[kind] = with_own(kind, self.at(kind) if kind in MODELS else None)
        return self._cards[kind]

    def piece(self, name: str, table: str | None = None) -> Piece | None:
        """By its id, or else by one of its names."""
        pieces = [each for each in self.pieces if table in (None, each.table)]
        by_id = (each for each in pieces if fold(each.key) == fold(name))
        by_name = (each for each in pieces if fold(name) in (fold(each.label.name), fold(each.label.french or "")))
        return next(by_id, None) or next(by_name, None)


def fingerprint_of(tables: Tables) -> str:
    return digest({key: value for key, value in tables.items() if key not in NOT_RULES})


def digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Subject:
    """What a page is to be drawn of."""

    tables: Tables
    file: str  # what to call it
    variant: str | None
    saved: Path | None  # its saved result; with none, the games of the rough figure are played again
