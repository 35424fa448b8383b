"""A game in words, one moment at a time: `Narrator(scenario).tell(moment)`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from sim.batches.playthrough import Moment, Occurrence
from sim.dice.pot import COLOURS
from sim.engine.queries.gems import life, reserve
from sim.engine.state.actions import Act, actor_of, item_of, kind_of
from sim.engine.state.codes import Place, Space, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game
from sim.engine.state.script import Aim, Choice, Effect
from sim.jit.bits import NONE
from sim.report.language import _
from sim.report.words.naming import called, ending_name, shown_price, space_name
from sim.report.words.provenance import title
from sim.report.words.sentences import sentence
from sim.scenario.load import LoadedScenario
from sim.scenario.names import FIRST_WORD
from sim.study.saved import Setup


class Level(IntEnum):
    ROUND = 0
    TURN = 1
    ACTION = 2
    DETAIL = 3


@dataclass(frozen=True)
class Line:
    level: Level
    text: str


_H = Happening
_LEVELS = {_H.ROUND: Level.ROUND, _H.TURN: Level.TURN, _H.ENDS: Level.ROUND} | dict.fromkeys(
    (
        *(_H.SPENDS, _H.ROLLS, _H.REROLLS, _H.HINDERED, _H.POWER, _H.GUARDS, _H.SACRIFICES, _H.DAMAGE, _H.HEALS),
        *(_H.DIES, _H.CAUGHT, _H.OPENS, _H.FAILS, _H.FLIPS, _H.GEMS_MOVE, _H.MODIFIED, _H.COUNTS, _H.RULE),
        _H.HOLDS_BACK,
    ),
    Level.DETAIL,
)
_PAID_FOR = (_H.MOVES, _H.ATTACKS, _H.TRIES, _H.THROWS, _H.USES, _H.PLACED, _H.HIDES, _H.CLEARS_BODY, _H.WRECKS)


def heading(setup: Setup, game: int) -> str:
    return _("{scenario}: game {game}").format(scenario=title(setup), game=game)


class Narrator:
    def __init__(self, scenario: LoadedScenario) -> None:
        self._record, self._names = scenario.record, scenario.names
        self._dice: list[str] = []
        self._river_told = 0  # in which turn

    def setting(self) -> list[Line]:
        """Who starts where, with what."""
        record, lines = self._record, [Line(Level.ROUND, _("Set-up"))]
        specs = list(enumerate(record.pieces[piece] for piece in range(record.piece_count)))
        for area in range(record.area_count):
            if there := [self._piece(at) for at, spec in specs if spec.place == Place.BOARD and spec.area == area]:
                text = _("{area}: {pieces}.").format(area=self._area(area), pieces=", ".join(there))
                lines.append(Line(Level.ACTION, text))
        for model in record.models:
            if held := [self._piece(at) for at, spec in specs if spec.place == Place.HELD and spec.holder == model]:
                text = _("{model} carries: {things}.").format(model=self._piece(model), things=", ".join(held))
                lines.append(Line(Level.ACTION, text))
        return lines

    def tell(self, moment: Moment) -> list[Line]:
        lines = self._handling(moment)
        events = _in_reading_order(moment.events)
        modified = Counter((event.item, event.amount) for event in events if event.kind == _H.MODIFIED)
        for at, event in enumerate(events):
            if event.kind == _H.DIE:
                self._dice.append(f"{COLOURS[event.item]}{event.amount}")
            elif event.kind == _H.MODIFIED and modified[event.item, event.amount] != 1:
                lines += self._modified(event, modified.pop((event.item, event.amount), 0))
            elif not self._goes_without_saying(event, events[:at]):
                if event.kind == _H.ENERGY and event.actor == 0:
                    lines.append(Line(Level.TURN, _("Gems")))
                text = sentence(event).format_map(self._words(event))
                lines.append(Line(_LEVELS.get(event.kind, Level.ACTION), text[:1].upper() + text[1:]))
                if event.kind == _H.DAMAGE:
                    lines += self._life_left(moment.game, event, events[at + 1 :])
            if event.kind == _H.ROLLS:
                self._dice = []
        return lines + self._river(moment.game)

    def _handling(self, moment: Moment) -> list[Line]:
        """The journal says where a thing goes, but not who let go of it."""
        move = moment.action
        if move is None or kind_of(move) not in (Act.DROP, Act.GIVE):
            return []
        text = _("{actor} drops {item}.") if kind_of(move) == Act.DROP else _("{actor} hands over {item}.")
        return [Line(Level.ACTION, text.format(actor=self._piece(actor_of(move)), item=self._piece(item_of(move))))]

    def _modified(self, event: Occurrence, models: int) -> list[Line]:
        """One line for a whole army."""
        text = _("{modifier} is laid on {count} models.") if event.amount else _("{modifier} ends for {count} models.")
        name = called(self._names.modifiers[event.item])
        return [Line(Level.DETAIL, text.format(modifier=name, count=models))] if models else []

    def _goes_without_saying(self, event: Occurrence, earlier: list[Occurrence]) -> bool:
        if event.kind == _H.SPENDS:
            return event.item == Space.TILE
        if event.kind == _H.CHOOSES:  # the gems for a roll are told as they are spent
            return self._record.steps[event.amount + 1].effect == Effect.ROLL_FOR
        if event.kind != _H.PLACED or event.item not in (Place.DEAD, Place.HIDDEN):
            return False
        told = any(each.kind in (_H.DIES, _H.OPENS) and each.target == event.actor for each in earlier)
        return told or event.item == Place.HIDDEN

    def _life_left(self, game: Game, event: Occurrence, later: list[Occurrence]) -> list[Line]:
        """The game shows the life after the whole moment, so only the last change can be followed by it."""
        again = any(each.kind in (_H.DAMAGE, _H.HEALS, _H.DIES) and each.target == event.target for each in later)
        if again or not event.amount or not life(game, event.target):
            return []
        text = _("Life left to {target}: {life}.")
        return [Line(Level.DETAIL, text.format(target=self._piece(event.target), life=life(game, event.target)))]

    def _river(self, game: Game) -> list[Line]:
        if game.decision != Decision.TILE or self._river_told == game.turn:
            return []
        self._river_told = game.turn
        tiles = [
            (_("{price} {tile} (dead)") if game.river[slot] in game.dead_tiles else _("{price} {tile}")).format(
                price=shown_price(game, slot), tile=called(self._names.tiles[game.river[slot]])
            )
            for slot in range(game.river_length)
        ]
        text = _("Reserve: {gems}. River: {tiles}.").format(gems=reserve(game, OVERLORD_PURSE), tiles=", ".join(tiles))
        return [Line(Level.ACTION, text)]

    def _words(self, event: Occurrence) -> _Words:
        """Each way to read the event's fields. A sentence asks only for those that make sense."""
        names, (_kind, actor, target, item, amount, extra) = self._names, event
        return _Words(
            actor=lambda: self._piece(actor),
            target=lambda: self._piece(target),
            item=lambda: self._piece(item),
            amount=lambda: amount,
            extra=lambda: extra,
            wounds=lambda: target,
            purse=lambda: self._purse(actor),
            receiver=lambda: self._purse(target),
            area=lambda: self._area(target),
            beyond=lambda: self._area(extra),
            origin=lambda: self._area(item),
            tile=lambda: called(names.tiles[target]),
            ability=lambda: called(names.abilities[item]),
            rule=lambda: called(names.rules[item]),
            counter=lambda: called(names.counters[item]),
            modifier=lambda: called(names.modifiers[item]),
            ending=lambda: ending_name(names, amount),
            space=lambda: space_name(item),
            source=lambda: _zone_name(item),
            destination=lambda: _zone_name(extra),
            dice=lambda: " ".join(self._dice),
            die=lambda: target + 1,
            aim=lambda: self._aim(item, target),
            choice=lambda: self._choice(item, target),
            face=lambda: target if target < FIRST_WORD else called(names.faces[target - FIRST_WORD]),
        )

    def _piece(self, piece: int) -> str:
        return called(self._names.pieces[piece])

    def _area(self, area: int) -> str:
        return called(self._names.areas[area])

    def _purse(self, purse: int) -> str:
        return _("the Overlord") if purse == OVERLORD_PURSE else self._piece(purse)

    def _aim(self, ability: int, target: int) -> str:
        return self._area(target) if self._record.abilities[ability].aim == Aim.AREA else self._piece(target)

    def _choice(self, kind: int, chosen: int) -> str:
        if chosen == NONE:
            return _("nothing")
        if kind == Choice.NUMBER:
            return str(chosen)
        lists = {Choice.PIECE: self._names.pieces, Choice.AREA: self._names.areas, Choice.OPTION: self._names.options}
        return called((lists | {Choice.TILE: self._names.tiles})[Choice(kind)][chosen])


class _Words:
    def __init__(self, **readers: Callable[[], object]) -> None:
        self._readers = readers

    def __getitem__(self, word: str) -> object:
        return self._readers[word]()


def _zone_name(zone: int) -> str:
    names = _("Reserve"), _("the spent gems"), _("Fatigue"), _("Wounds"), _("the box")
    return names[Zone(zone)]


def _in_reading_order(events: list[Occurrence]) -> list[Occurrence]:
    """The engine pays for an action first. A reader wants to know first what it is."""
    ordered = list(events)
    if len(ordered) > 1 and ordered[0].kind == _H.SPENDS and ordered[1].kind in _PAID_FOR:
        ordered[:2] = ordered[1], ordered[0]
    return ordered
