"""Reading the table from the engine's record."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from sim.engine.rules.river import BARRED, tile_price
from sim.engine.state.codes import SHEET_SPACES, Counter, Place, Side, Skill, Tag, Zone
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.jit.bits import NONE
from sim.report.language import _
from sim.report.playing.frames import SIDE_NAMES, Frame, Purse, Said, Secret, SideName, Stand, said
from sim.report.words.naming import called
from sim.scenario.catalog import load_catalog
from sim.scenario.load import LoadedScenario
from sim.scenario.names import FIRST_WORD, Named
from sim.scenario.text.spelling import slug

_ZONES = (Zone.RESERVE, Zone.SPENT, Zone.FATIGUE, Zone.WOUNDS)
_ABSENT = Stand()


def face_name(scenario: LoadedScenario, face: int) -> str:
    return str(face) if face < FIRST_WORD else called(scenario.names.faces[face - FIRST_WORD])


def knowers(game: Game, piece: int, *, of_face: bool) -> tuple[SideName, ...]:
    """The sides that know a piece's face-down value, or else its hiding place."""
    return tuple(
        name
        for side, name in enumerate(SIDE_NAMES)
        if (piece in game.seen_by[side] if of_face else game.pieces[piece].known_to == side)
    )


def _skill(skill: Skill) -> Named:
    card = load_catalog().skills.stated[key := slug(skill.name)]
    return Named(key, card["name"], card.get("french"))


class TableReader:
    def __init__(self, scenario: LoadedScenario) -> None:
        self._scenario, self._record, self._names = scenario, scenario.record, scenario.names
        self._areas: dict[int, str] = {at: label.id for at, label in enumerate(self._names.areas)}
        self._words: dict[Hashable, Said] = {}
        self._piece_tags = sorted(set(scenario.vocabulary.piece_tags.values()))
        self._area_tags = sorted(set(scenario.vocabulary.area_tags.values()) - {Tag.EXITS})
        self._area_tracks = [at for at, label in enumerate(self._names.tracks, 1) if label.key[:1] == ("counters",)]

    def read(self, game: Game, decisions: int) -> Frame:
        """With nothing said yet."""
        first = Counter.VIGILANCE if self._record.options.stealth else Counter.OWN
        counters = list(enumerate(self._names.counters))[first:]
        prices = [(game.river[slot], tile_price(game, slot)) for slot in range(game.river_length)]
        walls = ((one, other) for one in self._areas for other in game.areas[one].breached if one < other)
        return Frame(
            decisions=decisions,
            round=game.round,
            side=SIDE_NAMES[min(game.active, Side.OVERLORD)],
            stands={piece: self._stand(game, piece) for piece in range(self._record.piece_count)},
            purses=dict(enumerate(self._purse(game, each) for each in (*self._record.heroes, OVERLORD_PURSE))),
            river=tuple((tile, None if price == BARRED else price, tile in game.dead_tiles) for tile, price in prices),
            counters=tuple(self._named(label, game.counters[at]) for at, label in counters),
            exits=tuple(self._areas[area] for area in game.tags[Tag.EXITS]),
            ground=tuple((self._areas[area], text) for area, text in self._ground(game)),
            breaches=tuple((self._areas[one], self._areas[other]) for one, other in walls),
            secrets=tuple(self._secrets(game)),
        )

    def _stand(self, game: Game, piece: int) -> Stand:
        state, face = game.pieces[piece], None
        if piece in game.face_up:
            face = self._face(game.secrets.faces[piece])
        elif piece in game.face_down:
            face = self._say("?", lambda: "?")
        if state.place == Place.HIDDEN:
            return Stand(suspects=tuple(self._areas[area] for area in state.suspects), is_faded=True, face=face)
        if state.place not in (Place.BOARD, Place.HELD):
            return Stand(face=face) if face else _ABSENT
        return Stand(
            area=self._areas.get(state.area),
            beyond=self._areas.get(state.beyond),
            holder=state.holder if state.place == Place.HELD else None,
            life=0 if piece in self._record.heroes else state.life,
            marks=tuple(self._marks(game, piece)),
            is_faded=piece in game.unseen,
            face=face,
        )

    def _marks(self, game: Game, piece: int) -> Iterator[Said]:
        state, names = game.pieces[piece], self._names
        if state.webbed:
            yield self._say("web", lambda: _("In a web"))
        if state.constrictor != NONE:
            yield self._say("coils", lambda: _("Constricted"))
        if piece in self._record.models and state.side != self._record.pieces[piece].side:
            yield self._say("turned", lambda: _("Has changed sides"))
        if state.modifiers:
            laid = (each for each in state.modifiers if not self._record.modifiers[each].standing)
            yield from dict.fromkeys(self._named(names.modifiers[each]) for each in laid)
        yield from (self._named(names.tags[tag]) for tag in self._piece_tags if piece in game.tags[tag])
        yield from (self._named(label, state.tokens[at]) for at, label in enumerate(names.tokens) if state.tokens[at])

    def _ground(self, game: Game) -> Iterator[tuple[int, Said]]:
        for tag in self._area_tags:
            yield from ((area, self._named(self._names.tags[tag])) for area in game.tags[tag] - self._record.tags[tag])
        for track in self._area_tracks:
            counts = ((area, game.tracks[track][area]) for area in self._areas)
            yield from ((area, self._named(self._names.tracks[track - 1], count)) for area, count in counts if count)
        for area in game.unstable - self._record.unstable:
            yield area, self._say("unstable", lambda: _("Unstable ground"))
        for area in self._areas if self._record.options.stealth else ():
            yield from [(area, self._say("body", lambda: _("A body")))] * game.areas[area].bodies

    def _secrets(self, game: Game) -> Iterator[Secret]:
        for thing in game.placed[Place.HIDDEN]:
            area = self._areas.get(game.secrets.hiding_places[thing])
            yield Secret(thing, knowers(game, thing, of_face=False), area=area)
        for piece in game.face_down:
            yield Secret(piece, knowers(game, piece, of_face=True), face=self._face(game.secrets.faces[piece]))

    def _purse(self, game: Game, purse: int) -> Purse:
        gems: Any = tuple(game.purses[purse].gems[zone] for zone in _ZONES)
        if purse == OVERLORD_PURSE:
            return Purse(gems, "overlord", recovery=game.counters[Counter.RECOVERY])
        state, hero = game.pieces[purse], game.heroes[purse]
        if state.place != Place.BOARD:
            return Purse(gems, "dead" if state.place == Place.DEAD else "away")
        lost = self._record.units[purse].skills & ~state.skills
        return Purse(
            gems,
            "cautious" if hero.cautious else "aggressive",
            exerted=tuple(hero.exerted[space] for space in range(SHEET_SPACES)),
            movement=0 if state.halted or hero.cautious else max(0, state.movement - state.moved),
            load=(state.encumbrance, self._record.sheets[purse].max_encumbrance),
            lost=tuple(self._named(_skill(each)) for each in Skill if each & lost) if lost else (),
        )

    def _face(self, face: int) -> Said:
        return self._say(face, lambda: face_name(self._scenario, face))

    def _named(self, label: Named, count: int | None = None) -> Said:
        return self._say((label, count), lambda: called(label) if count is None else f"{called(label)} {count}")

    def _say(self, key: Hashable, say: Callable[[], str]) -> Said:
        if key not in self._words:
            self._words[key] = said(say)
        return self._words[key]
