"""A scenario as a sheet to play from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from sim.report.formats.document import Block, Heading, Note, Paragraph, Table, bullets
from sim.report.language import _, contracted, ngettext
from sim.report.words import phrasebook
from sim.report.words.cards import items_table, sheets_table, spells_table, tiles_table
from sim.report.words.glossary import translated
from sim.report.words.ground import board_title
from sim.report.words.naming import called, titled
from sim.report.words.rules import Reader, either
from sim.scenario.language.phrases import Condition
from sim.scenario.load import LoadedScenario
from sim.scenario.models.cards import Item, Spell
from sim.scenario.models.setup import Door, Equipped, Thing, Unit
from sim.scenario.names import named
from sim.scenario.text.tables import Table as Entry

E = TypeVar("E", bound=Entry)


def scenario_title(scenario: LoadedScenario) -> str:
    return titled(scenario.model.name, scenario.model.french, scenario.variant)


def scenario_sheet(scenario: LoadedScenario) -> list[Block]:
    sheet, model = _Sheet(scenario), scenario.model
    sections: dict[str, Sequence[Block]] = {
        _("The game"): bullets(sheet.game() + sheet.victory()),
        _("Heroes"): sheet.heroes(),
        _("Overlord"): sheet.overlord(),
        _("On the board"): bullets(sheet.scenery()),
        _("Special rules"): bullets(sheet.rules()),
        _("Cards"): sheet.cards(),
        _("Variants"): bullets(_line(name, text) if text else name for name, text in scenario.variants.items()),
        _("Sources"): [*map(Paragraph, model.sources), *(Note(translated(caveat)) for caveat in scenario.caveats)],
    }
    blocks: list[Block] = [
        Heading(scenario_title(scenario)),
        Paragraph(model.description or _("A scenario for Conan.")),
    ]
    if model.estimated:
        blocks.append(Paragraph(_("This set-up is estimated: see the end of the sheet.")))
    return blocks + [block for title, section in sections.items() if section for block in (Heading(title, 2), *section)]


def reminders(scenario: LoadedScenario) -> list[str]:
    """What a player keeps in view: how each side wins, and the special rules."""
    sheet = _Sheet(scenario)
    return sheet.victory() + sheet.rules()


def _line(subject: str, text: str) -> str:
    return _("{subject}: {text}").format(
        subject=subject[:1].upper() + subject[1:], text=contracted(text).rstrip(".") + "."
    )


def _labelled(entries: Mapping[str, E]) -> list[tuple[str, E]]:
    return [
        (called(named((), key, getattr(entry, "name", None), getattr(entry, "french", None))), entry)
        for key, entry in entries.items()
    ]


class _Sheet:
    def __init__(self, scenario: LoadedScenario) -> None:
        self._scenario, self._model, self._reader = scenario, scenario.model, Reader(scenario)
        self._say = self._reader.say

    def game(self) -> list[str]:
        model, board = self._model, self._scenario.board
        lines = [
            _line(_("Board"), board_title(board)),
            _("The heroes play first.") if model.first == "heroes" else _("The Overlord plays first."),
        ]
        if model.rounds:
            rounds = ngettext("The game lasts {rounds} round.", "The game lasts {rounds} rounds.", model.rounds)
            lines.append(rounds.format(rounds=model.rounds))
        if exits := model.exits:
            text = _("{areas}, for {who}").format(areas=self._say(exits.areas), who=self._say(exits.who))
            lines.append(_line(_("Exits"), text))
        if options := [option for option, chosen in model.rules or () if chosen]:
            lines.append(_line(_("Optional rules"), ", ".join(option.replace("_", " ") for option in options)))
        dice = [f"{color} {' '.join(map(str, faces))}" for color, faces in model.dice or () if faces]
        return lines + [_line(_("Dice"), ", ".join(dice))] * bool(dice)

    def victory(self) -> list[str]:
        victory, wiped_out = self._model.victory, _("all heroes dead")
        ways = {"heroes": [victory.heroes], "overlord": [victory.overlord]}
        said = {side: [self._way_to_win(way) for way in stated if way] for side, stated in ways.items()}
        said["overlord"].append(wiped_out)
        if victory.survive is not None and victory.survive != "heroes":
            said["overlord"].append(phrasebook.facts()["dead"].format(value=self._say(victory.survive)))
        if self._model.rounds:
            last = "heroes" if victory.survive is not None else victory.time_out
            said.get(last, []).append(_("the end of the last round"))
        titles = {"heroes": _("The heroes win"), "overlord": _("The Overlord wins")}
        return [_line(titles[side], _("; or ").join(texts)) for side, texts in said.items() if texts]

    def _way_to_win(self, way: Condition) -> str:
        return f"{self._say(way)} ({translated(way.reason)})" if way.reason else self._say(way)

    def heroes(self) -> list[Block]:
        heroes = _labelled(self._model.heroes)
        rows = [
            (
                *(label, either(map(self._say, hero.area)), hero.gems - hero.fatigue, hero.fatigue),
                ", ".join(
                    self._kit(hero) + [_("recovery {value}").format(value=f"{hero.recovery:+}")] * bool(hero.recovery)
                ),
            )
            for label, hero in heroes
        ]
        columns = [_("hero"), _("starts in"), _("Reserve"), _("Fatigue"), _("equipment")]
        return [Table(columns, rows), sheets_table(self._reader, heroes), *self._units(self._model.allies, _("Allies"))]

    def overlord(self) -> list[Block]:
        model, tiles = self._model, self._scenario.names.tiles[: self._scenario.record.river_length]
        gems = _("Reserve {reserve}, Fatigue {fatigue}, recovery {recovery}. Tiles in a turn: {activations}.")
        lines = [gems.format_map(dict(model.overlord))]
        lines.append(_line(_("River"), ", ".join(f"{slot} {called(tile)}" for slot, tile in enumerate(tiles, 1))))
        lines += [_line(_("Gems set aside for the rules"), str(model.overlord.aside))] * bool(model.overlord.aside)
        events = [(_("Event"), model.event)] if model.event else []
        for label, event in events + _labelled(model.events):
            lines.append(_line(label, event.description or self._reader.event(event)))
        return [*bullets(lines), *self._units(model.units, _("Units"))]

    def scenery(self) -> list[str]:
        model, lines = self._model, []
        if chests := model.chests:
            text = _("{areas}; difficulty {difficulty}").format(
                areas=self._tally(chests.areas), difficulty=chests.difficulty
            )
            lines += [_line(_("Chests"), text), _line(_("Asset deck"), self._tally(chests.contents))]
        lines += [_line(label, self._door(door)) for label, door in _labelled(model.doors)]
        lines += [
            _line(self._say(key) if not thing.name else label, self._thing(thing))
            for key, (label, thing) in zip(model.things, _labelled(model.things), strict=True)
        ]
        book = {"search": _("searching an area costs {value}"), "searchers": _("found only by {value}")}
        for label, secret in _labelled(model.secrets):
            words = {"value": secret.things, "among": secret.among, "by": secret.by}
            hiding = phrasebook.verbs()["hide"].format_map({word: self._say(each) for word, each in words.items()})
            lines.append(_line(label, ", ".join([hiding, *self._reader.phrases(secret, book)])))
        book = {
            "on": _("one on each of {value}"),
            "known_to": _("seen by {value}"),
            "later": _("dealt only when a rule says so"),
        }
        for label, deal in _labelled(model.face_down):
            text = _("{values}, face down, as picked by {by}").format(
                values=self._tally(deal.values), by=self._say(deal.by)
            )
            lines.append(_line(label, ", ".join([text, *self._reader.phrases(deal, book)])))
        return lines

    def rules(self) -> list[str]:
        model, reader, lines = self._model, self._reader, []
        for label, counter in _labelled(model.counters):
            text = _("a counter that starts at {start}").format(start=counter.start)
            lines.append(
                _line(
                    label,
                    ", ".join(
                        [text, *reader.phrases(counter, dict.fromkeys(("of", "in_"), _("one for each of {value}")))]
                    ),
                )
            )
        for label, action in _labelled(model.actions):
            text = _("an action for {who}, {rule}").format(who=self._say(action.who), rule=reader.rule(action))
            lines.append(_line(label, action.description or text))
        lines += [_line(label, rule.description or reader.rule(rule)) for label, rule in _labelled(model.special)]
        return lines + [
            _line(label, _("for {who}, {change}").format(who=self._say(change.who), change=self._say(change)))
            for label, change in _labelled(model.modifiers)
        ]

    def cards(self) -> list[Block]:
        cards = [(called(label), card) for label, card in self._scenario.cards.items()]
        tables = [
            items_table(self._reader, [(label, card) for label, card in cards if isinstance(card, Item)]),
            spells_table(self._reader, [(label, card) for label, card in cards if isinstance(card, Spell)]),
        ]
        return [table for table in tables if table.rows]

    def _tally(self, names: Sequence[str | int]) -> str:
        counts = Counter(map(self._say, names))
        return ", ".join(name if count == 1 else f"{name} \u00d7{count}" for name, count in counts.items())

    def _kit(self, figure: Equipped) -> list[str]:
        spells = [
            (_("{spell} (already cast)") if spell.cast else "{spell}").format(spell=self._say(spell.name))
            for spell in figure.spells
        ]
        book = {"cannot": _("cannot {value}"), "oversized": _("oversized"), "side": _("neutral")}
        bans = self._reader.phrases(figure, book | {"shares_life_with": _("shares its life with {value}")})
        return [*map(self._say, figure.items), *spells, *bans]

    def _tile(self, unit: Unit) -> str:
        said = self._say(unit.tile or "")
        return Reader().say(said) if said == unit.tile else said  # a scenario's reader knows no expansion's tile

    def _units(self, units: Mapping[str, Unit], title: str) -> list[Block]:
        labelled = _labelled(units)
        rows = [
            (label, self._tile(unit), unit.life, self._starts(unit), ", ".join(self._kit(unit)))
            for label, unit in labelled
        ]
        columns = [_("unit"), _("tile"), _("life"), _("starts in"), _("equipment")]
        return [Table(columns, rows, title), tiles_table(self._reader, labelled)] if units else []

    def _starts(self, entry: Unit | Thing) -> str:
        stock = [_("{count} beside the board").format(count=entry.stock)] * bool(entry.stock)
        return ", ".join([self._tally(entry.areas)] * bool(entry.areas) + stock)

    def _door(self, door: Door) -> str:
        is_locked = door.locked or door.difficulty or door.keys
        kind = _("a locked door") if is_locked else _("a door, {value} more to cross").format(value=door.cost)
        return ", ".join([kind, *self._reader.phrases(door, _scenery_phrases())])

    def _thing(self, thing: Thing) -> str:
        placed = thing.stated("area", "between", "held_by", "dropped_by", "hidden_among")
        start = self._starts(thing) or ("" if placed else _("beside the board"))
        said = [start] * bool(start) + self._reader.phrases(thing, _scenery_phrases())
        if thing.picked_up_by:
            said += self._reader.phrases(
                thing.picked_up_by, {"who": _("can be picked up by {value}")} | phrasebook.uses()
            )
        return ", ".join(said)


def _scenery_phrases() -> dict[str, str]:
    return {
        "area": _("in {value}"),
        "between": _("between {value}"),
        "held_by": _("carried by {value}"),
        "dropped_by": _("dropped on the death of {value}"),
        "hidden_among": _("hidden by the Overlord among {value}, and found on entering"),
        "hostage": _("a hostage (encumbrance 6, life 1; the side that kills it loses)"),
        "encumbrance": _("encumbrance {value}"),
        "life": _("life {value}"),
        "armor": _("armor {value}"),
        "side": _("on the side of {value}"),
        "blocks_movement": _("blocks movement"),
        "blocks_sight": _("blocks sight"),
        "move_cost": _("{value} more to cross"),
        "wreckable": _("wreckable"),
        "not wreckable": _("proof against Wall Wrecker"),
        "improvised": _("an improvised weapon of {value}"),
        "cloud": _("a poison cloud of {value}"),
        "difficulty": _("a lock of difficulty {value}"),
        "keys": _("opened with {value}"),
        "attacked_by": _("attacked only by {value}"),
        "shares_life_with": _("shares its life with {value}"),
        "tags": _("counts as {value}"),
    }
