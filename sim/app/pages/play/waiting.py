"""A game's job that is not done."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.app.jobs.lane import Job
from sim.app.pages import figures
from sim.app.pages.parts import waiting
from sim.app.visit import Visit
from sim.report.language import _, grouped


def under_way(visit: Visit, job: Job, text: str) -> Node:
    progress = job.progress
    if job.state == "running" and progress.stage == "compiling":
        return figures.compiling(job)
    if job.state != "running" or (progress.stage != "training" and job.seconds < 5):
        return figures.pending(visit, job, text)
    if progress.stage != "training":
        return [waiting(text), h.p(".faint")[_("The first time, the players must learn the scenario.")]]
    learning = _("Learning: {games} of {wanted} games")
    return h.div(".job")[
        waiting(learning.format(games=grouped(progress.done), wanted=grouped(progress.wanted or 0))),
        h.progress(max=str(progress.wanted or 1), value=str(progress.done), aria_label=_("Progress")),
        h.p(".faint")[_("The players learn each version of a scenario once. That takes a minute or two.")],
    ]
