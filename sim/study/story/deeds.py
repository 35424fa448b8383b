"""What was done in one game, as the deeds that a player would tell of afterwards."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sim.batches.chronicles import Chronicle
from sim.engine.state.codes import Blow, Place, Role, Side
from sim.engine.state.events import Happening
from sim.engine.state.script import Choice
from sim.jit.bits import NONE, WIDTH, first
from sim.scenario.load import LoadedScenario

ANY = NONE
FIRST_ABILITY = 2 * WIDTH  # as the detail of a kill; the lower ones are weapons
LONG_STAY = 3  # turns

_CROWD = 3  # models


class Verb(StrEnum):
    """The comment says what a deed's `what` is, and then its `detail`."""

    ENDS = "ends"  # the ending
    KILLS = "kills"  # a piece; the weapon or the ability
    LOSES = "loses"  # a piece, to a fall or a rule
    FINDS = "finds"  # a thing; the area
    TAKES = "takes"  # a thing
    CARRIES = "carries"  # a thing, off the board; the area
    LEAVES = "leaves"  # nothing; the area
    OPENS = "opens"  # a chest or a door; the area
    USES = "uses"  # an ability
    THROWS = "throws"  # a thing; the area aimed at
    WRECKS = "wrecks"  # nothing; the area broken into
    CHOOSES = "chooses"  # an option of a menu
    HIDES = "hides"  # a thing; the area
    ENTERS = "enters"  # an area
    STAYS = "stays"  # an area
    RESTS = "rests"  # nothing: it is in the first round
    LEADS = "leads"  # the first tile activated
    DREDGES = "dredges"  # a tile
    FAVOURS = "favours"  # the tile activated most
    WOUNDS = "wounds"  # nothing: the doer deals the most damage of its side
    MASSES = "masses"  # the area with the most of the Overlord's models at the end


class Deed(NamedTuple):
    """A piece stands for all of its unit or of its name, as a tile and an ability do. ANY leaves a part open."""

    verb: Verb
    side: int
    what: int = ANY
    who: int = ANY
    detail: int = ANY

    @property
    def family(self) -> tuple[Verb, int, int, int]:
        """The deeds of one family tell the same thing, in more or less detail."""
        return self.verb, self.side, self.what, self.who if self.verb in PERSONAL else ANY


PERSONAL = (Verb.ENTERS, Verb.STAYS, Verb.RESTS, Verb.LEAVES)  # each doer's is a deed apart
OVERALL = (Verb.FAVOURS, Verb.WOUNDS, Verb.MASSES)  # said of a whole game

_UNSIGNED = (Verb.ENDS, Verb.LOSES, Verb.CHOOSES, Verb.HIDES, Verb.LEADS, Verb.DREDGES, Verb.FAVOURS, Verb.MASSES)
_PLACED = (Verb.FINDS, Verb.CARRIES, Verb.LEAVES, Verb.OPENS, Verb.THROWS, Verb.WRECKS, Verb.HIDES)

Stride = tuple[int, int, int]  # who, from which area, to which


class Occasion(NamedTuple):
    """The first on which a deed was done."""

    round: int
    order: int
    area: int


@dataclass(frozen=True)
class Tale:
    game: int
    winner: int
    deeds: dict[Deed, Occasion]
    times: Counter[Deed]
    strides: set[Stride]


def _firsts(names: Iterable[object]) -> list[int]:
    """For each, the first of the same name."""
    seen: dict[object, int] = {}
    return [seen.setdefault(name, at) for at, name in enumerate(names)]


class Teller:
    def __init__(self, scenario: LoadedScenario) -> None:
        record, names = scenario.record, scenario.names
        self.specs = [record.pieces[piece] for piece in range(record.piece_count)]
        self.kinds = _firsts(
            re.sub(r" \d+$", "", label.name) if spec.unit == NONE else first(record.units[spec.unit].models)
            for label, spec in zip(names.pieces, self.specs, strict=True)
        )
        self.abilities = _firsts(label.name for label in names.abilities)
        self.tiles = _firsts(label.id for label in names.tiles)
        self.sides, self.roles = [spec.side for spec in self.specs], [spec.role for spec in self.specs]
        self.starts = [spec.area if spec.place == Place.BOARD else NONE for spec in self.specs]
        self.holders = [spec.holder if spec.place == Place.HELD else NONE for spec in self.specs]
        self.heroes = list(record.heroes)

    def tale(self, game: Chronicle) -> Tale:
        return _Reading(self, game).tale()


class _Reading:
    def __init__(self, teller: Teller, game: Chronicle) -> None:
        self._teller, self._game = teller, game
        self._tale = Tale(game.game, game.winner, {}, Counter(), set())
        self._areas, self._holders = list(teller.starts), list(teller.holders)
        self._means: dict[int, int] = {}  # by model, what it last struck with
        self._unleashed: dict[int, int] = {}  # the ability just used, or the thing just thrown
        self._damage, self._tiles = Counter[int](), Counter[int]()
        self._round = self._order = 0

    def tale(self) -> Tale:
        for mention in self._game.mentions.tolist():
            self._read(*mention)
            self._order += 1
        self._stays()
        self._sum_up(self._game.readings[-1])
        return self._tale

    def _note(
        self, verb: Verb, doer: int, what: int = ANY, area: int = NONE, means: int = ANY, side: int = Side.NEITHER
    ) -> None:
        """With and without its doer and its detail."""
        who, detail = ANY, area if verb in _PLACED else means
        if verb not in _UNSIGNED:
            if doer == NONE or self._teller.roles[doer] == Role.THING:
                return
            who, side = self._teller.kinds[doer], self._teller.sides[doer]
        occasion = Occasion(self._round, self._order, area)
        for named in {who} if verb in (*PERSONAL, Verb.WOUNDS) else {who, ANY}:
            for told in {detail} if verb == Verb.HIDES else {detail, ANY}:
                deed = Deed(verb, side, what, named, told)
                self._tale.deeds.setdefault(deed, occasion)
                self._tale.times[deed] += 1

    def _read(
        self, kind: int, actor: int, target: int, item: int, at: int, mover: int, area: int, amount: int, extra: int
    ) -> None:
        teller, self._round = self._teller, at
        match kind:
            case Happening.MOVES if target != NONE:
                self._unleashed.clear()
                self._arrive(actor, target)
            case Happening.ATTACKS if extra in (Blow.SPELL, Blow.AREA, Blow.DIRECT):
                self._means[actor] = self._unleashed.get(actor, ANY)
            case Happening.ATTACKS:
                self._means[actor] = ANY if item == NONE else teller.kinds[item]
                self._unleashed.clear()
            case Happening.DAMAGE if actor != NONE and teller.sides[actor] != teller.sides[target]:
                self._damage[teller.kinds[actor]] += amount
            case Happening.DIES if actor in (NONE, target) or teller.roles[actor] == Role.THING:
                if teller.roles[target] in (Role.HERO, Role.LEADER):
                    self._note(Verb.LOSES, NONE, teller.kinds[target], item, side=teller.sides[target])
            case Happening.DIES:
                self._note(Verb.KILLS, actor, teller.kinds[target], item, self._means.get(actor, ANY))
            case Happening.PLACED:
                self._place(actor, item, target)
            case Happening.TILE:
                self._means.clear()
                self._unleashed.clear()
                if not self._tiles:
                    self._note(Verb.LEADS, NONE, teller.tiles[target], side=Side.OVERLORD)
                self._tiles[teller.tiles[target]] += 1
            case Happening.STANCE if amount and at == 1:
                self._note(Verb.RESTS, actor)
            case Happening.USES:
                self._means[actor] = self._unleashed[actor] = FIRST_ABILITY + teller.abilities[item]
                self._note(Verb.USES, actor, teller.abilities[item], area)
            case Happening.THROWS:
                self._means[actor] = self._unleashed[actor] = teller.kinds[item]
                self._note(Verb.THROWS, actor, teller.kinds[item], target)
            case Happening.OPENS:
                self._note(Verb.OPENS, actor, teller.kinds[target], area)
            case Happening.WRECKS:
                self._note(Verb.WRECKS, actor, ANY, target)
            case Happening.SEARCHES if amount:
                self._note(Verb.FINDS, mover, teller.kinds[actor], target)
            case Happening.SECRET:
                self._note(Verb.HIDES, NONE, teller.kinds[actor], target, side=Side.OVERLORD)
            case Happening.DREDGES:
                self._note(Verb.DREDGES, NONE, teller.tiles[target], side=Side.OVERLORD)
            case Happening.CHOOSES if item == Choice.OPTION and target != NONE and actor != Side.NEITHER:
                self._note(Verb.CHOOSES, NONE, target, side=actor)

    def _arrive(self, model: int, area: int) -> None:
        origin, self._areas[model] = self._areas[model], area
        if origin not in (NONE, area):
            self._tale.strides.add((self._teller.kinds[model], origin, area))
        if origin != area and self._teller.roles[model] in (Role.HERO, Role.LEADER):
            self._note(Verb.ENTERS, model, area, area)

    def _place(self, piece: int, place: int, where: int) -> None:
        teller, holder = self._teller, self._holders[piece]
        if teller.roles[piece] != Role.THING:
            if place == Place.BOARD:
                self._arrive(piece, where)
                return
            if place == Place.FLED:
                self._note(Verb.LEAVES, piece, ANY, self._areas[piece])
            self._areas[piece] = NONE
            return
        self._holders[piece] = where if place == Place.HELD else NONE
        if place == Place.HELD and self._round:
            self._note(Verb.TAKES, where, teller.kinds[piece], self._areas[where])
        elif place == Place.FLED and holder not in (NONE, teller.holders[piece]):
            self._note(Verb.CARRIES, holder, teller.kinds[piece], self._areas[holder])

    def _stays(self) -> None:
        """Where the heroes ended their turns is where the Overlord's found them."""
        readings = self._game.readings[:-1]
        readings = readings[readings["side"] == Side.OVERLORD]
        rounds = readings["round"].tolist()
        for hero in self._teller.heroes:
            posts = readings["posts"][:, hero].tolist()
            for at, area in enumerate(posts):
                is_new = Deed(Verb.STAYS, Side.HEROES, area, hero) not in self._tale.deeds
                if area != NONE and posts[at : at + LONG_STAY] == [area] * LONG_STAY and is_new:
                    self._round = rounds[at]
                    self._note(Verb.STAYS, hero, area, area)

    def _sum_up(self, end: Any) -> None:
        self._round = int(end["round"])
        if (tile := _most(self._tiles)) != NONE:
            self._note(Verb.FAVOURS, NONE, tile, side=Side.OVERLORD)
        for side in (Side.HEROES, Side.OVERLORD):
            ours = Counter({model: hurt for model, hurt in self._damage.items() if self._teller.sides[model] == side})
            self._note(Verb.WOUNDS, _most(ours))
        if end["crowded"] >= _CROWD:
            self._note(Verb.MASSES, NONE, int(end["crowd"]), int(end["crowd"]), side=Side.OVERLORD)
        self._note(Verb.ENDS, NONE, self._game.ending, side=self._game.winner)


def _most(counts: Counter[int]) -> int:
    """NONE for a tie."""
    (best, most), (_next, fewer), *_others = [*counts.most_common(2), (NONE, 0), (NONE, 0)]
    return best if most > fewer else NONE
