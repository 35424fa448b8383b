"""The tab itself: the list of games, or the one that is open."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.playing.scenes import Scene
from sim.app.commands.playing import go_on, scene_of
from sim.app.commands.registry import do
from sim.app.commands.sitting import leave, open_game
from sim.app.jobs.lane import Job
from sim.app.pages.parts import button
from sim.app.pages.play import coach, controls, deciding, sheets, table
from sim.app.pages.play.lobby import lobby
from sim.app.pages.play.waiting import under_way
from sim.app.visit import Visit
from sim.report.language import _

_DELAYS = (1500, 900, 550, 250, 0)  # milliseconds for a step, by pace
_QUICK = 0.55  # of that, for a step with no dice


def play(visit: Visit) -> Node:
    if not visit.view.game:
        return lobby(visit)
    look, delay = visit.view.look, _DELAYS[visit.settings.pace]
    if look.is_running and not delay:
        look.step = None
    scene, job = scene_of(visit)
    if scene is None:
        return _opening(visit, job)
    if job is None:
        look.ticket = scene.ticket
        if scene.is_latest:
            look.step, look.is_running = None, False
    cue = None
    if look.is_running and job is None:
        delay = delay if scene.frame.rolls else round(delay * _QUICK)
        cue = h.i(hidden=True, data_after=str(delay), data_then=do(go_on, scene.step))
    return h.div("#game", data_state=_state(visit, scene, job))[
        h.section(".panel.left", aria_label=_("Heroes"))[sheets.heroes(visit, scene)],
        h.div(".table-top")[controls.bar(visit, scene), table.board(visit, scene), sheets.river(scene)],
        h.aside(".panel.moves", aria_label=_("The game"))[
            h.div(".scroll", data_key="deciding")[deciding.panel(visit, scene, job), coach.panel(visit, scene)],
            controls.log(scene),
            controls.footer(visit, scene),
        ],
        cue,
    ]


def _state(visit: Visit, scene: Scene, job: Job | None) -> str:
    if job or visit.view.look.is_running:
        return "waiting"
    return "due" if scene.menu else "over" if scene.heading.outcome else "past"


def _opening(visit: Visit, job: Job | None) -> Node:
    is_failed = job is None or job.state == "failed"
    back = button(_("All games"), do(open_game, "")) if is_failed else button(_("Stop"), do(leave), symbol="stop")
    return h.div(".empty")[under_way(visit, job, _("Setting the table…")) if job else None, back]
