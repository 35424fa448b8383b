"""Commands that start and stop long work, and apply what it found."""

from __future__ import annotations

from typing import Any, Literal

from sim.api.editing.numbers import numbers
from sim.api.editing.tables import read_setting
from sim.app.commands.fields import undo
from sim.app.commands.registry import command, order
from sim.app.visit import Visit
from sim.errors import InputError
from sim.report.language import _

GAMES = (500, 2000, 10_000)
EFFORTS = ("quick", "normal", "thorough")


@command
def assess(visit: Visit, effort: Literal["quick", "normal", "thorough"]) -> None:
    _start(visit, "assess", effort)


@command
def compare(visit: Visit, hero: str, pool: list[str], cards: int) -> None:
    _start(visit, "loadouts", effort_of(visit) or games_of(visit), hero, pool, cards)


@command
def sweep(visit: Visit, key: str, low: int, high: int) -> None:
    if key not in numbers(visit.sketch):  # any other key could name a file
        raise InputError(_("Choose a number to vary."))
    _start(visit, "sweep", effort_of(visit) or games_of(visit), key, min(low, high), max(low, high))


@command
def balance(visit: Visit, target: int) -> None:
    _start(visit, "balance", effort_of(visit) or games_of(visit), target)


@command
def stop(visit: Visit, kind: str, fingerprint: str) -> None:
    visit.desk.workshop.stop(kind, fingerprint)


@command
def retry(visit: Visit) -> None:
    visit.desk.workshop.forget_failures()
    visit.desk.playroom.forget_failures()


@command
def apply(visit: Visit, settings: list[str]) -> None:
    with visit.editing() as draft:
        for setting in settings:
            draft.set(*read_setting(setting))
    visit.tell(_("The scenario was changed."), (_("Undo"), order(undo)))


def games_of(visit: Visit) -> int:
    return visit.view.number("games", GAMES[1], GAMES[0], GAMES[-1])


def effort_of(visit: Visit) -> str:
    """Empty for players who do not learn."""
    return chosen if (chosen := visit.view.text("study-effort")) in EFFORTS else ""


def _start(visit: Visit, kind: str, *arguments: Any) -> None:
    opened = visit.opened
    if opened.sketch is None or not opened.is_playable:
        raise InputError(_("Mend the scenario's mistakes first."))
    visit.desk.workshop.start(kind, opened.sketch, *arguments)
    if opened.history:
        opened.history.note_study(kind, opened.sketch.fingerprint)
