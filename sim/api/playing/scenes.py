"""All that the app is told of a game. While it is played, nothing here holds what the person's side cannot know."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from sim.api.playing.menus import Focus as Focus
from sim.api.playing.menus import Menu
from sim.api.playing.saved import Heading
from sim.report.playing.frames import Cast as Cast
from sim.report.playing.frames import Figure as Figure
from sim.report.playing.frames import Frame as Frame
from sim.report.playing.frames import Purse as Purse
from sim.report.playing.frames import SideName as SideName
from sim.report.playing.frames import Told as Told
from sim.report.playing.offers import gems_text as gems_text
from sim.report.playing.position import piece_notes as piece_notes
from sim.report.playing.position import state_name as state_name
from sim.report.playing.position import when as when
from sim.report.words.naming import space_name as space_name
from sim.study.statistics import wilson as wilson


@dataclass(frozen=True)
class Scene:
    heading: Heading
    board: Any  # as the scenario's tables state it
    cast: Cast
    reminders: list[str]  # how to win, and the special rules
    frame: Frame
    step: int  # the frame's, from 0
    steps: int
    log: list[tuple[int, Told]]  # the latest lines up to it, each with its step
    ticket: str  # of the decision that is due, so that a click on an older page does nothing
    can_undo: bool
    menu: Menu | None  # at the last step of a game that goes on
    frozen: str | None  # why it can only be watched
    marks: list[tuple[int, int]]  # once it is over: the decisions made and the round, at each step

    @property
    def is_latest(self) -> bool:
        return self.step == self.steps - 1
