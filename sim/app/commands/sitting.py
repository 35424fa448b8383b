"""Commands that begin, open and list games."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import ValidationError

from sim.api.playing.saved import Chore, Seat
from sim.app.commands.registry import command, order
from sim.app.store.games import TableGame
from sim.app.view import Look
from sim.app.visit import Visit
from sim.errors import InputError
from sim.report.language import _

Level = Literal["random", "novice", "seasoned", "expert", "trained", "master"]


@command
def begin(visit: Visit, side: Seat, level: Level, delegated: tuple[Chore, ...]) -> None:
    if not visit.opened.is_playable:
        raise InputError(_("Mend the scenario's mistakes first."))
    _start(visit, "begin", visit.subject(), side, level, delegated)
    visit.view.look = Look(step=0, is_running=True)


@command
def open_game(visit: Visit, name: str) -> None:
    """With no name, the list of games."""
    visit.view.tab, visit.view.game, visit.view.look, visit.view.dialog = "play", name, Look(), ()


@command
def leave(visit: Visit) -> None:
    """Give up waiting. A training goes on later from where it was."""
    visit.desk.playroom.stop()
    open_game(visit, "")


@command
def show_take_over(visit: Visit, source: Literal["game", "heroes", "overlord"], place: int) -> None:
    """From a step of the game that is shown, or a decision of a side's typical win."""
    visit.view.dialog, visit.view.look.is_running = ("take-over", source, place), False


@command
def take_over(
    visit: Visit, source: Literal["game", "heroes", "overlord"], place: int, side: Seat, level: Level
) -> None:
    if source == "game":
        _start(visit, "branch", visit.desk.games.path(visit.view.game), place, side, level)
    else:
        _start(visit, "branch_typical", visit.subject("assess"), source, place, side, level)


@command
def discard_game(visit: Visit, name: str) -> None:
    visit.desk.games.discard(name)
    visit.tell(_("The game was deleted."), (_("Bring it back"), order(bring_game_back, name)))


@command
def bring_game_back(visit: Visit, name: str) -> None:
    visit.desk.games.bring_back(name)


def import_game(visit: Visit, _file: str, data: bytes) -> None:
    open_game(visit, visit.desk.games.add(visit.opened.name, data))


@command
def enter_table_game(visit: Visit, typed: dict[str, Any]) -> None:
    stated = {"source": visit.opened.file, "rules": visit.sketch.fingerprint} | typed
    try:
        game = TableGame.model_validate(stated | {"round": typed.get("round") or None})
    except ValidationError:
        raise InputError(_("Give a date, a winner, and a round from 1 to 99 or none.")) from None
    visit.desk.games.enter(game)
    visit.view.dialog = ()


@command
def strike_table_game(visit: Visit, game: TableGame) -> None:
    visit.desk.games.enter(game, is_struck_out=True)
    visit.tell(_("The game was deleted."), (_("Bring it back"), order(enter_table_game, game.model_dump(mode="json"))))


def _start(visit: Visit, function: str, *arguments: Any) -> None:
    name = visit.desk.games.new_name(visit.opened.name)
    visit.desk.playroom.order(function, visit.desk.games.path(name), *arguments)
    open_game(visit, name)
