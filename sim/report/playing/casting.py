"""The models, things and tiles of a scenario, with what their cards say."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from sim.engine.state.codes import SHEET_SPACES, Role
from sim.engine.state.pots import unpack
from sim.jit.bits import NONE, first
from sim.messages import Language, Translations, speaking
from sim.report.charts.boards.tokens import BASES, tokens
from sim.report.formats.document import Table
from sim.report.language import _
from sim.report.playing.frames import Cast, Figure, Said, said
from sim.report.words.cards import items_table, sheets_table, spells_table, tiles_table
from sim.report.words.glossary import translated
from sim.report.words.naming import called
from sim.report.words.rules import Reader, as_sentence
from sim.scenario.load import LoadedScenario
from sim.scenario.models.cards import Item, Spell
from sim.scenario.names import Named


def cast_of(scenario: LoadedScenario) -> Cast:
    record, names = scenario.record, scenario.names
    words: dict[str, list[list[str]]] = {}
    for each in Language:
        with speaking(each):
            cards = Cards(scenario)
            words[each.value] = [[look.letters, *cards.of_piece(at)] for at, look in enumerate(tokens(scenario))]
    figures = []
    for piece, look in enumerate(tokens(scenario)):
        texts = zip(*(each[piece] for each in words.values()), strict=True)
        letters, *about = (Translations.of(dict(zip(words, each, strict=True))) for each in texts)
        color = next((each[0] for each, color in BASES.items() if color == look.color), None)
        life = record.sheets[piece].gems if piece in record.heroes else record.pieces[piece].life
        kind, spaces = _kind(scenario, piece), _spaces(scenario, piece)
        figures.append(Figure(name_of(names.pieces[piece]), kind, letters, color, life, tuple(about), spaces))
    units = [record.tiles[tile] for tile in range(record.tile_count)]
    models = [None if unit == NONE else first(record.units[unit].models) for unit in units]
    tiles = tuple(zip(map(name_of, names.tiles), models, strict=True))
    return Cast(tuple(figures), tiles, {label.id: name_of(label) for label in names.areas}, record.rounds)


def name_of(label: Named) -> Said:
    return said(partial(called, label))


def _kind(scenario: LoadedScenario, piece: int) -> Any:
    spec = scenario.record.pieces[piece]
    if spec.role == Role.THING:
        return "chests" if spec.card.chest else "doors" if scenario.names.pieces[piece].key[0] == "doors" else "things"
    kinds: dict[int, str] = {Role.HERO: "heroes", Role.ALLY: "allies", Role.MINION: "units", Role.LEADER: "leader"}
    return kinds[spec.role]


def _spaces(scenario: LoadedScenario, piece: int) -> tuple[tuple[str, int | None], ...]:
    if piece not in scenario.record.heroes:
        return ()
    unit, limits = scenario.record.units[piece], scenario.record.sheets[piece].limits
    dice = [str(unpack(pot)) if pot else "" for pot in (unit.melee, unit.ranged, unit.guard, unit.manipulation, 0, 0)]
    return tuple((dice[space], None if limits[space] == NONE else limits[space]) for space in range(SHEET_SPACES))


class Cards:
    """What the sheet says of each piece, ability and rule, in the language of the time when this is made."""

    def __init__(self, scenario: LoadedScenario) -> None:
        self._scenario, self._reader = scenario, Reader(scenario)
        self._cards = {label.id: card for label, card in scenario.cards.items()}

    def of_piece(self, piece: int) -> list[str]:
        scenario, model = self._scenario, self._scenario.model
        spec, label = scenario.record.pieces[piece], scenario.names.pieces[piece]
        if spec.unit != NONE:
            stated = [*model.heroes.values(), *model.allies.values(), *model.units.values()][spec.unit]
            table: Callable[..., Table] = sheets_table if piece in scenario.record.heroes else tiles_table
            facts = _facts(table(self._reader, [("", stated)]))
            spells = [each for each in spec.abilities if scenario.record.abilities[each].spell]
            return [
                *(facts[-1:] if piece in scenario.record.heroes else [" \u00b7 ".join(facts)]),
                *(_titled(called(scenario.names.abilities[each]), self.of_ability(each)) for each in spells),
            ]
        card = self._cards.get(label.id) or self._cards.get(label.id.rpartition("-")[0])
        if isinstance(card, Item):
            return [" \u00b7 ".join(_facts(items_table(self._reader, [("", card)])))]
        figures = {
            _("encumbrance {value}"): spec.card.encumbrance * spec.card.portable,
            _("armor {value}"): spec.armor,
            _("a lock of difficulty {value}"): spec.card.difficulty,
            _("{value} more to cross"): spec.card.move_cost,
        }
        return [text.format(value=value) for text, value in figures.items() if value]

    def of_ability(self, ability: int) -> str:
        label = self._scenario.names.abilities[ability]
        card = self._cards.get(label.id) if label.key[:1] != ("actions",) else None
        if isinstance(card, Spell):
            return " \u00b7 ".join(_facts(spells_table(self._reader, [("", card)])))
        if isinstance(card, Item) and card.use:
            return as_sentence(self._reader.rule(card.use))
        return self.of_rule(label)

    def of_rule(self, label: Named) -> str:
        """The author's description, or else the rule read aloud. Nothing for one that the loader made."""
        model = self._scenario.model
        table, key = (*map(str, label.key), "", "")[:2]
        if event := model.event if table == "event" else model.events.get(key) if table == "events" else None:
            return translated(event.description or "") or as_sentence(self._reader.event(event))
        if rule := getattr(model, table).get(key) if table in ("actions", "special") else None:
            return translated(rule.description or "") or as_sentence(self._reader.rule(rule))
        return ""


def _titled(subject: str, text: str) -> str:
    return _("{subject}: {text}").format(subject=subject, text=text)


def _facts(table: Table) -> list[str]:
    """The cells of its one row, each under its column's name. The last is prose, and needs none."""
    *cells, (_column, prose) = list(zip(table.columns, table.rows[0], strict=True))[1:]
    return [f"{column} {cell}" for column, cell in cells if cell is not None] + [str(prose)] * bool(prose)
