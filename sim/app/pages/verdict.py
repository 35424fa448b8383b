"""The column beside the board: what is left to do or to mend, and who wins."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.editing.findings import Verdict
from sim.app.commands.looking import choose, reveal, show_tab
from sim.app.commands.registry import do
from sim.app.commands.studying import assess
from sim.app.edits.changes import place_name
from sim.app.pages import figures
from sim.app.pages.parts import button, dropdown, icon, percent, remark_line
from sim.app.pages.play import record
from sim.app.visit import Visit
from sim.report.language import _

_MOST_REMARKS = 30
_LOOK_BACK = 6  # versions, for the figure before this one


def column(visit: Visit) -> Node:
    opened, steps = visit.opened, _first_steps(visit)
    is_ready = opened.is_playable and not steps
    body = (
        _verdict(visit)
        if is_ready
        else steps or h.p(".faint")[_("Mend the mistakes below, and the figure will follow.")]
    )
    review = opened.review
    return h.aside(".panel.verdict", aria_label=_("Verdict"), data_key="verdict")[
        h.div(".scroll")[
            h.h2[_("Verdict")],
            body,
            record.in_short(visit) if is_ready else None,
            _other_assessments(visit),
            figures.failure(review) if review and review.state == "failed" else None,
            _remarks(visit),
            _endings(visit) if is_ready else None,
        ]
    ]


def _first_steps(visit: Visit) -> Node:
    if (sketch := visit.opened.sketch) is None:
        return None
    has_goal = (
        any(sketch.at("victory", key) for key in ("heroes", "survive")) or sketch.at("victory", "time_out") == "heroes"
    )
    steps = [
        (
            sketch.entries("heroes"),
            _("Place a hero"),
            do(show_tab, "setup", {"shelf": "heroes", "side": "catalog", "search": ""}),
        ),
        (
            sketch.entries("units"),
            _("Place the Overlord's units"),
            do(show_tab, "setup", {"shelf": "units", "side": "catalog", "search": ""}),
        ),
        (
            has_goal or sketch.entries("special") or sketch.entries("actions"),
            _("Say how the heroes win"),
            do(show_tab, "rules"),
        ),
    ]
    if steps[0][0] and steps[2][0]:
        return None
    lines = [
        h.li[
            button(
                [h.span(".number")[icon("check") if is_done else str(at)], text],
                order,
                "step" + " done" * bool(is_done),
            )
        ]
        for at, (is_done, text, order) in enumerate(steps, 1)
    ]
    return [h.p(".faint")[_("Three steps, and a first figure appears here.")], h.ol(".steps")[lines]]


def _verdict(visit: Visit) -> Node:
    opened, workshop, sketch = visit.opened, visit.desk.workshop, visit.sketch
    job, rough, full = workshop.rough(opened.ref, sketch), opened.verdict("rough"), opened.verdict("assess")
    if opened.history and rough:
        opened.history.note_study("rough", sketch.fingerprint)
    earlier = _earlier(visit)
    if full:
        figure = _figure(full, None)
    elif rough:
        figure = _figure(rough, earlier)
    else:
        figure = h.div(".outdated", aria_hidden="true")[_figure(earlier, None)] if earlier else None
    playing = job and not rough and figures.pending(visit, job, _("Playing a thousand games…"))
    return [
        h.div(aria_live="polite")[figure],
        h.p(".remark.warning")[icon("warning"), _("This set-up is estimated, and may not be the printed one.")]
        if sketch.at("estimated")
        else None,
        h.div(class_={"over": bool(earlier and not workshop.compiling and job and job.is_pending)})[playing or None],
        _assessment(visit, full),
        h.p(".faint")[_("The rough figure, by simpler players: {rate}.").format(rate=percent(rough.rate))]
        if full and rough
        else None,
    ]


def _earlier(visit: Visit) -> Verdict | None:
    opened = visit.opened
    for version in reversed(opened.history.log.versions[-_LOOK_BACK:]) if opened.history else ():
        sketch = opened.earlier(version.before)
        is_another = sketch and sketch.fingerprint != visit.sketch.fingerprint
        if sketch and is_another and (verdict := visit.desk.results.verdict(sketch.fingerprint, "rough")):
            return verdict
    return None


def _figure(verdict: Verdict, earlier: Verdict | None) -> Node:
    was = earlier and h.span(".faint")[_("was {rate}").format(rate=percent(earlier.rate))]
    caveat = _("Rough: these players do not look ahead, and can be far out.") if verdict.is_rough else None
    return h.div(".figure")[
        h.div(".row.apart")[
            h.span[_("Heroes win")], h.span(class_=["tag", verdict.state])[figures.state_name(verdict)]
        ],
        h.div(".row.base")[h.strong(".rate")[percent(verdict.rate)], was],
        figures.gauge(verdict.rate, verdict.bracket or verdict.interval),
        h.div(".row.apart.ends", aria_hidden="true")[h.span[_("Heroes")], h.span[_("Overlord")]],
        h.p[str(verdict.judgement)] if not verdict.is_rough else None,
        h.p(".faint")[figures.reach_text(verdict), " ", caveat],
        [h.p(".faint")[str(note)] for note in verdict.notes],
        h.p(".faint")[_("From an earlier release of conan-sim.")] if verdict.is_outdated else None,
    ]


def _assessment(visit: Visit, full: Verdict | None) -> Node:
    fingerprint = visit.sketch.fingerprint
    job = visit.desk.workshop.long_job("assess", fingerprint)
    if job and job.is_pending:
        return figures.long_job(visit, job, "assess", fingerprint)
    efforts = {
        "quick": _("Quick, about a minute"),
        "normal": _("Normal, about five minutes"),
        "thorough": _("Thorough, about twenty"),
    }
    effort = visit.view.text("effort", "normal")
    text = _("Assess") if full is None else _("Go on assessing") if full.state == "stopped" else _("Assess again")
    is_done = bool(full and full.state == "settled")
    return h.div(".stack")[
        figures.failure(job) if job and job.state == "failed" else None,
        figures.curves(full.curves) if full and full.curves else None,
        button(_("Read the report"), do(show_tab, "report", {"report": "report"}), "primary" * is_done, "scroll")
        if full
        else None,
        button(
            text,
            do(assess, effort),
            "big primary" * (not is_done),
            "scales",
            title=_("Both sides learn this scenario, and then play it."),
        ),
        dropdown(_("Effort"), efforts, effort, do(choose, "effort")),
        h.p(".faint")[_("More effort may settle it.")] if full and full.state == "unsettled" else None,
    ]


def _other_assessments(visit: Visit) -> Node:
    """One that an edit has left behind goes on, for the history. It must still be possible to stop it."""
    sketch = visit.opened.sketch
    others = [
        figures.long_job(visit, job, kind, fingerprint)
        for (kind, fingerprint), job in visit.desk.workshop.long_jobs().items()
        if sketch is None or fingerprint != sketch.fingerprint
    ]
    return [h.h3[_("At work on another version")], others] if others else None


def _remarks(visit: Visit) -> Node:
    opened, lines = visit.opened, []
    for remark in opened.remarks[:_MOST_REMARKS]:
        place = place_name(opened.sketch, remark.path) if opened.sketch and remark.path else ""
        if remark.line and (visit.view.tab == "text" or not place):
            place = _("Line {line}").format(line=remark.line)
        order = do(reveal, () if visit.view.tab == "text" else remark.path, remark.line)
        lines.append(h.li[button([h.b[place], remark_line(remark)], order, "finding")])
    return (
        h.section(aria_label=_("Mistakes and warnings"))[h.h3[_("Mistakes and warnings")], h.ul(".findings")[lines]]
        if lines
        else None
    )


def _endings(visit: Visit) -> Node:
    verdict, is_current = visit.opened.last_verdict()
    if verdict is None or not is_current:
        return None
    symbols = {"heroes": "shield", "overlord": "eye"}
    lines = [
        h.li(class_=each.winner)[
            icon(symbols.get(each.winner, "hourglass")), h.span[str(each.name)], h.b[percent(each.share)]
        ]
        for each in verdict.endings[:5]
    ]
    caveats = h.details[
        h.summary[_("What to distrust")], h.ul(".stack.faint")[[h.li[str(each)] for each in verdict.caveats]]
    ]
    return h.section[h.h3[_("How games end")], h.ul(".endings")[lines], caveats if verdict.caveats else None]
