"""A game's frames, written as it is played."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from sim.batches.playthrough import Moment, Occurrence
from sim.dice.pot import COLOURS
from sim.engine.state.actions import actor_of
from sim.engine.state.events import Happening
from sim.engine.state.game import Game, Purpose
from sim.jit.bits import NONE
from sim.messages import Language, Translations, speaking
from sim.report.language import _
from sim.report.playing.frames import Frame, Said, Thrown, Told, said
from sim.report.playing.table import TableReader, knowers
from sim.report.replay.steps import purpose_name
from sim.report.words.naming import called
from sim.report.words.narration import Line, Narrator
from sim.scenario.load import LoadedScenario

_SECRETS = (Happening.SECRET, Happening.DEALT)
_ON_THE_SHEETS = (Happening.ENERGY,)
_MOST_ROLLS = 4  # in the tray; the lines have them all


class _Teller(Narrator):
    def _river(self, game: Game) -> list[Line]:
        return []  # it lies on the table


class Chronicle:
    def __init__(self, scenario: LoadedScenario) -> None:
        self.frames: list[Frame] = []
        self._names, self._table = scenario.names, TableReader(scenario)
        self._narrators = {each: _Teller(scenario) for each in Language}

    def add(self, moment: Moment, decisions: int, *, joins: bool = False, untold: Said | None = None) -> None:
        """A moment that `joins`, or of which nothing is said, is part of the step before. `untold` says it instead."""
        lines = tuple(self._lines(moment)) or ((Told("detail", untold),) if untold else ())
        frame = replace(self._table.read(moment.game, decisions), lines=lines)
        last = self.frames[-1] if self.frames else None
        if last and (joins or not lines):
            self.frames.pop()
            frame = replace(frame, lines=last.lines + lines, trail=last.trail, wounds=last.wounds)
            frame = replace(frame, rolls=last.rolls, actor=last.actor, target=last.target, tile=last.tile)
        elif last and lines[0].level == "detail":  # of the action before, whose dice stay on the table
            frame = replace(frame, rolls=last.rolls, actor=last.actor, target=last.target, tile=last.tile)
        elif last and moment.action is not None:
            frame = replace(frame, actor=_piece(actor_of(moment.action)), tile=last.tile)
        self.frames.append(self._followed(frame, moment.events))

    def _lines(self, moment: Moment) -> Iterator[Told]:
        action, told = moment.action, (each for each in moment.events if each.kind not in _ON_THE_SHEETS)
        for is_secret, events in groupby(told, lambda each: each.kind in _SECRETS):
            if is_secret:
                yield from (self._secret(moment.game, event) for event in events)
            else:
                yield from self._told(Moment(action, list(events), moment.game))
            action = None

    def _told(self, moment: Moment) -> Iterator[Told]:
        lines: dict[str, list[Line]] = {}
        for each, narrator in self._narrators.items():
            with speaking(each):
                lines[each.value] = narrator.tell(moment)
        for versions in zip(*lines.values(), strict=True):
            level: Any = versions[0].level.name.lower()
            yield Told(level, Translations.of({each: line.text for each, line in zip(lines, versions, strict=True)}))

    def _secret(self, game: Game, event: Occurrence) -> Told:
        is_dealt, label = event.kind == Happening.DEALT, self._names.pieces[event.actor]

        def cover() -> str:
            text = _("{actor} is given a value, face down.") if is_dealt else _("{actor} is hidden.")
            return text.format(actor=called(label))

        line = next(self._told(Moment(None, [event], game)))
        return replace(line, known_to=knowers(game, event.actor, of_face=is_dealt), cover=said(cover))

    def _followed(self, frame: Frame, events: list[Occurrence]) -> Frame:
        """With the dice, and who did what to whom."""
        rolls, dice, areas = list(frame.rolls), list[Any](), self._names.areas
        for kind, actor, target, item, amount, _extra in events:
            if kind == Happening.DIE:
                dice.append((COLOURS[item], amount, False))
            elif kind == Happening.ROLLS:
                rolls, dice = [*rolls, Thrown(self._caption(actor, Purpose(item)), tuple(dice))], []
            elif kind == Happening.REROLLS and rolls:
                faces = list(rolls[-1].dice)
                faces[target] = (faces[target][0], amount, True)
                rolls[-1] = replace(rolls[-1], dice=tuple(faces))
            elif kind == Happening.ATTACKS:
                frame = replace(frame, actor=_piece(actor), target=_piece(target))
            elif kind == Happening.DAMAGE:
                frame = replace(frame, wounds=(*frame.wounds, (target, amount)))
            elif kind == Happening.MOVES and target != NONE:
                frame = replace(frame, trail=(*(frame.trail or (areas[item].id,)), areas[target].id))
            elif kind in (Happening.TILE, Happening.TURN):
                frame = replace(frame, tile=target if kind == Happening.TILE else None)
        return replace(frame, rolls=tuple(rolls[-_MOST_ROLLS:]))

    def _caption(self, roller: int, purpose: Purpose) -> Said:
        who = [] if roller == NONE else [self._names.pieces[roller]]
        return said(lambda: ", ".join([*map(called, who), purpose_name(purpose)]))


def _piece(number: int) -> int | None:
    return None if number == NONE else number
