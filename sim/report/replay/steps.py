"""A game as the steps of the replay page: what is said at each, and how the table looks after it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from sim.batches.playthrough import Moment, Occurrence
from sim.dice.pot import COLOURS
from sim.engine.state.actions import actor_of
from sim.engine.state.codes import Counter, Place, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Game, Purpose
from sim.jit.bits import NONE
from sim.report.charts.boards.canvas import xy
from sim.report.charts.boards.geometry import Geometry
from sim.report.charts.boards.outline import Point
from sim.report.charts.boards.tokens import stand
from sim.report.language import _
from sim.report.words.naming import called, shown_price
from sim.report.words.narration import Level, Line, Narrator
from sim.scenario.load import LoadedScenario

Step = dict[str, Any]

_SHOWN_ZONES = (Zone.RESERVE, Zone.SPENT, Zone.FATIGUE, Zone.WOUNDS)
_MOST_ROLLS = 6  # in the tray; the text has them all


def steps(scenario: LoadedScenario, shape: Geometry, moments: Iterable[Moment]) -> Iterator[Step]:
    narrator, table = Narrator(scenario), _Table(scenario, shape)
    told = ((decisions, moment, narrator.tell(moment)) for decisions, moment in enumerate(moments))
    return changes(table.after(moment, lines) | {"decision": decisions} for decisions, moment, lines in told if lines)


def changes(whole: Iterable[Step]) -> Iterator[Step]:
    """Each step holds only the keys that differ from the step before, which keeps the page small."""
    shown = Step()
    for step in whole:
        yield {key: value for key, value in step.items() if key not in shown or shown[key] != value}
        shown = step


class _Table:
    def __init__(self, scenario: LoadedScenario, shape: Geometry) -> None:
        self._scenario, self._record, self._names, self._shape = scenario, scenario.record, scenario.names, shape
        self._rolls: list[dict[str, Any]] = []
        self._actor = self._target = self._tile = NONE
        self._action = ""

    def after(self, moment: Moment, lines: list[Line]) -> Step:
        game = moment.game
        if lines[0].level < Level.DETAIL:  # details belong to the action before, whose dice stay on the table
            self._rolls, self._target = [], NONE
            self._actor = NONE if moment.action is None else actor_of(moment.action)
        self._follow(moment.events)
        during = self._action if lines[0].level == Level.DETAIL else ""
        self._action = next((line.text for line in reversed(lines) if line.level < Level.DETAIL), self._action)
        return {
            "during": during,
            "lines": [[line.level.name.lower(), line.text] for line in lines],
            "round": game.round,
            "turn": game.turn,
            "side": game.active,
            "actor": self._actor,
            "target": self._target,
            "tile": self._tile,
            "rolls": self._rolls[-_MOST_ROLLS:],
            "river": [
                [tile, shown_price(game, slot), tile in game.dead_tiles]
                for slot, tile in ((slot, game.river[slot]) for slot in range(game.river_length))
            ],
            "breaches": [
                rounded(self._shape.gate(area, other))
                for area in range(self._record.area_count)
                for other in game.areas[area].breached
                if area < other
            ],
            "counters": self._counters(game),
            **{f"purse{at}": self._purse(game, purse) for at, purse in enumerate(purses(self._scenario))},
            **self._pieces(game),
        }

    def _follow(self, events: list[Occurrence]) -> None:
        """A roll is replaced and never changed in place, since earlier steps hold it."""
        dice: list[list[Any]] = []
        for kind, actor, target, item, amount, _extra in events:
            if kind == Happening.DIE:
                dice.append([COLOURS[item], amount, False])
            elif kind == Happening.ROLLS:
                who = "" if actor == NONE else called(self._names.pieces[actor])
                self._rolls.append({"who": who, "why": purpose_name(Purpose(item)), "dice": dice})
                dice = []
            elif kind == Happening.REROLLS and self._rolls:
                faces = list(self._rolls[-1]["dice"])
                faces[target] = [faces[target][0], amount, True]
                self._rolls[-1] = self._rolls[-1] | {"dice": faces}
            elif kind == Happening.ATTACKS:
                self._actor, self._target = actor, target
            elif kind in (Happening.TILE, Happening.TURN):
                self._tile = target if kind == Happening.TILE else NONE

    def _pieces(self, game: Game) -> Step:
        """[x, y, radius, life, is it secret], or nothing for a piece that is off the board."""
        hidden = game.placed[Place.HIDDEN]
        areas = {piece: game.pieces[piece].area for piece in game.placed[Place.BOARD]}
        areas |= {piece: area for piece in hidden if (area := game.secrets.hiding_places[piece]) != NONE}
        shown: Step = dict.fromkeys(f"piece{piece}" for piece in range(self._record.piece_count))
        for piece, (centre, radius) in stand(self._scenario, self._shape, areas).items():
            is_tough = piece not in self._record.heroes and self._record.pieces[piece].life > 1
            life = game.pieces[piece].life if is_tough else 0
            shown[f"piece{piece}"] = [*rounded(centre), round(radius), life, piece in hidden | game.unseen]
        return shown

    def _purse(self, game: Game, purse: int) -> dict[str, Any]:
        gems = [game.purses[purse].gems[zone] for zone in _SHOWN_ZONES]
        if purse == OVERLORD_PURSE:
            return {"gems": gems, "note": _("Recovery {gems}").format(gems=game.counters[Counter.RECOVERY])}
        state = game.pieces[purse]
        fates: dict[int, str] = {Place.DEAD: _("Dead"), Place.FLED: _("Off the board"), Place.STOCK: _("Off the board")}
        fates[Place.AWAY] = fates[Place.STOCK]
        notes = [fates.get(state.place) or (_("Cautious") if game.heroes[purse].cautious else _("Aggressive"))]
        notes += [called(self._names.pieces[thing]) for thing in state.things]
        return {"gems": gems, "note": " \u00b7 ".join(notes)}

    def _counters(self, game: Game) -> list[str]:
        first = Counter.VIGILANCE if self._record.options.stealth else Counter.OWN
        labels = list(enumerate(self._names.counters))[first:]
        return [f"{called(label)} {game.counters[counter]}" for counter, label in labels]


def purses(scenario: LoadedScenario) -> list[int]:
    return [*scenario.record.heroes, OVERLORD_PURSE]


def rounded(point: Point) -> list[int]:
    return [round(coordinate) for coordinate in xy(point)]


def purpose_name(purpose: Purpose) -> str:
    return {
        Purpose.ATTACK: _("attack"),
        Purpose.DEFENCE: _("defense"),
        Purpose.MANIPULATION: _("manipulation"),
        Purpose.LEAP: _("leap"),
        Purpose.HARM: _("harm taken"),
        Purpose.PERCEPTION: _("perception"),
        Purpose.STEALTH: _("stealth"),
        Purpose.RULE: _("special rule"),
    }[purpose]
