"""Commands within a game."""

from __future__ import annotations

from typing import Any, Literal

from sim.api.playing.saved import Chore
from sim.api.playing.scenes import Focus, Scene
from sim.app.commands.registry import command
from sim.app.jobs.lane import Job
from sim.app.store.settings import Settings, save_settings
from sim.app.view import Look
from sim.app.visit import Visit

Spot = tuple[Literal["area"], str] | tuple[Literal["piece", "tile", "die"], int]


def scene_of(visit: Visit) -> tuple[Scene | None, Job | None]:
    view = visit.view
    return visit.desk.playroom.scene(visit.desk.games.path(view.game), view.look.step, view.look.focus, view.language)


@command
def make(visit: Visit, ticket: str, step: int, moves: tuple[int, ...]) -> None:
    """`step` is the one that it is made from. What follows is then shown, a step at a time."""
    _order(visit, "move", ticket, moves)
    visit.view.look = Look(step=step + 1, is_running=True, focus=Focus(visit.view.look.focus.model))


@command
def focus_on(visit: Visit, focus: Focus) -> None:
    visit.view.look.focus = focus


@command
def point(visit: Visit, spot: Spot) -> None:
    """A click on the table. It makes a move, narrows the choice, or only asks what is there."""
    (scene, job), look = scene_of(visit), visit.view.look
    if scene is None or job or (spot[0] == "area" and spot[1] not in scene.cast.areas):
        return
    target: Any = ("area", list(scene.cast.areas).index(spot[1])) if spot[0] == "area" else spot
    menu = scene.menu if look.ticket == scene.ticket else None
    control = menu.on_table.get(target) if menu else None
    if control and control.moves:
        make(visit, scene.ticket, scene.step, control.moves)
    elif menu and control and look.focus == control.focus and [len(row.controls) for row in menu.rows] == [1]:
        make(visit, scene.ticket, scene.step, menu.rows[0].controls[0].moves)  # its odds have been seen
    elif control:
        look.focus = control.focus
    elif menu and target[0] == "piece" and target[1] in menu.models:
        look.focus = Focus(target[1])
    else:
        look.focus = Focus(menu.model if menu else None, "", target)


@command
def show_step(visit: Visit, step: int | None, is_running: bool = False) -> None:
    visit.view.look = Look(step=step, is_running=is_running, focus=Focus(visit.view.look.focus.model))


@command
def go_on(visit: Visit, step: int) -> None:
    """The browser's timer, which a click may have overtaken."""
    if visit.view.look.is_running and visit.view.look.step == step:
        show_step(visit, step + 1, True)


@command
def set_pace(visit: Visit, pace: int) -> None:
    visit.settings.pace = Settings(pace=pace).pace
    save_settings(visit.desk.folder, visit.settings)


@command
def take_back(visit: Visit) -> None:
    _order(visit, "undo")
    show_step(visit, None)


@command
def resign(visit: Visit) -> None:
    visit.view.dialog = ()
    _order(visit, "resign")
    show_step(visit, None)


@command
def delegate(visit: Visit, step: int, chores: tuple[Chore, ...], _is_ticked: bool = False) -> None:
    _order(visit, "delegate", chores)
    if visit.view.look.step is None:
        show_step(visit, step + 1, True)


@command
def consult(visit: Visit, question: Literal["hint", "play_out", "review", ""]) -> None:
    """The game is marked before the coach is asked, so that no advice goes unrecorded."""
    scene, job = scene_of(visit)
    if not question:
        visit.desk.playroom.stop(only_coach=True)
    elif scene is None or job:
        return
    elif scene.heading.outcome is None:
        _order(visit, "note_hint")
    visit.view.look.asked, visit.view.look.is_running = "" if question == "review" else question, False
    if scene and question:
        advice_job(visit, scene, question, asks=True)


def advice_job(visit: Visit, scene: Scene, question: str, *, asks: bool = False) -> Job | None:
    about, arguments = (
        (scene.ticket, scene.step if question == "play_out" else None),
        [scene.step] * (question == "play_out"),
    )
    return visit.desk.playroom.advice(question, visit.desk.games.path(visit.view.game), about, *arguments, asks=asks)


def _order(visit: Visit, function: str, *arguments: Any) -> None:
    visit.desk.playroom.order(function, visit.desk.games.path(visit.view.game), *arguments)
