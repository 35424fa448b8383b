"""Win rates as pictures, and the state of a job."""

from __future__ import annotations

from collections.abc import Sequence

import htpy as h
from htpy import Node

from sim.api.editing.findings import EVEN, Curve, Verdict
from sim.app.commands.registry import do
from sim.app.commands.studying import retry, stop
from sim.app.jobs.lane import Job
from sim.app.pages.parts import button, icon, percent, span, waiting
from sim.app.visit import Visit
from sim.report.language import _, grouped

_USUAL_COMPILE = 30  # seconds
_WIDTH, _HEIGHT = 240, 84


def gauge(rate: float, reach: tuple[float, float] | None = None) -> Node:
    """The heroes' share is plain and the Overlord's hatched. The white bar is `reach`; notches bound what is even."""

    def between(kind: str, low: float, high: float) -> Node:
        return h.i(class_=kind, style=f"left:{low:.1%};width:{high - low:.1%}")

    return h.span(".gauge", aria_hidden="true")[
        between("won", 0, rate), between("even", *EVEN), reach and between("reach", *reach)
    ]


def state_name(verdict: Verdict) -> str:
    return {"rough": _("rough"), "stopped": _("stopped early"), "unsettled": _("not settled"), "settled": _("settled")}[
        verdict.state
    ]


def in_short(verdict: Verdict) -> Node:
    text = _("Heroes win {rate}").format(rate=percent(verdict.rate))
    return h.span(".in-short")[
        h.span[h.b[text], " ", h.span(class_=["tag", verdict.state])[state_name(verdict)]], gauge(verdict.rate)
    ]


def curves(lines: Sequence[Curve]) -> Node:
    """Each training has its third of the width."""
    names = {"both": _("both learn"), "heroes": _("new heroes"), "overlord": _("new Overlord")}
    part, drawn = _WIDTH / max(3, len(lines)), list[Node]()
    for at, curve in enumerate(lines):
        points = [((at + 0.04 + 0.92 * done) * part, _HEIGHT * (1 - rate)) for done, rate in curve.points]
        drawn += [
            h.polyline(class_=curve.seat, points=" ".join(f"{x:.0f},{y:.0f}" for x, y in points)),
            [h.circle(class_=curve.seat, cx=f"{x:.0f}", cy=f"{y:.0f}", r="2.5") for x, y in points[-1:]],
            h.text(x=f"{(at + 0.5) * part:.0f}", y=str(_HEIGHT + 13))[names[curve.seat]],
        ]
    said = "; ".join(f"{names[curve.seat]} {percent(curve.points[-1][1])}" for curve in lines if curve.points)
    name = _("{subject}: {text}").format(subject=_("The heroes' win rate while the players learn"), text=said)
    even = h.rect(
        ".even", y=f"{_HEIGHT * (1 - EVEN[1]):.0f}", width=str(_WIDTH), height=f"{_HEIGHT * (EVEN[1] - EVEN[0]):.0f}"
    )
    scale = [h.text(".scale", x="2", y=str(y))[percent(rate)] for rate, y in ((1, 9), (0, _HEIGHT - 3))]
    frame = h.rect(width=str(_WIDTH), height=str(_HEIGHT))
    return h.svg(".curves", viewBox=f"0 -3 {_WIDTH} {_HEIGHT + 20}", role="img", aria_label=name)[
        h.title[name], frame, even, scale, drawn
    ]


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def compiling(job: Job) -> Node:
    text = _("Preparing the rules, part {part} ({time}).").format(part=job.progress.done, time=clock(job.seconds))
    advice = _("This takes about a minute, and happens once. You can edit meanwhile.")
    bar = h.progress(
        max="1", value=f"{1 - 0.2 ** (job.seconds / _USUAL_COMPILE):.2f}", aria_label=_("Preparing the rules")
    )
    return h.div(".job")[h.p(".waiting")[h.i(".spinner"), text], bar, h.p(".faint")[advice]]


def long_job(visit: Visit, job: Job, kind: str, fingerprint: str) -> Node:
    """While it waits or runs, with the button that stops it."""
    progress, preparing = job.progress, visit.desk.workshop.compiling
    text = {
        "starting": _("Starting…"),
        "compiling": _("Preparing the rules"),
        "training": _("Learning: {games} of {wanted} games"),
        "playing": _("{games} of {wanted} games") if progress.wanted else _("{games} games so far"),
    }[progress.stage].format(games=grouped(progress.done), wanted=grouped(progress.wanted or 0))
    text = {"waiting": _("Waiting for the work before it."), "stopping": _("Stopping…")}.get(job.state, text)
    bar = h.progress(
        max=str(progress.wanted or 1), value=str(progress.done) if progress.wanted else None, aria_label=_("Progress")
    )
    halt = button(_("Stop"), do(stop, kind, fingerprint), symbol="stop", disabled=job.state == "stopping")
    return h.div(".job")[
        compiling(job) if preparing is job else [h.p(".waiting")[h.i(".spinner"), text], bar],
        curves(progress.curves) if progress.curves else None,
        h.div(".row.apart")[h.span(".faint")[clock(job.seconds)], halt],
    ]


def failure(job: Job) -> Node:
    text = str(job.error or "") or _("The process that did this work has ended. Your scenario is safe.")
    return h.div(".job", role="alert")[
        h.p(".remark.mistake")[icon("mistake"), h.span[text]], button(_("Try again"), do(retry), symbol="again")
    ]


def pending(visit: Visit, job: Job, text: str) -> Node:
    """For a short job that is not done."""
    preparing = visit.desk.workshop.compiling
    return failure(job) if job.state == "failed" else compiling(preparing) if preparing else waiting(text)


def reach_text(verdict: Verdict) -> str:
    if verdict.bracket:
        return _("With good play on both sides: {range}.").format(range=span(*verdict.bracket))
    return _("{games} games; by the dice alone, {range}.").format(
        games=grouped(verdict.games), range=span(*verdict.interval)
    )
