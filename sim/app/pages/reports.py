"""The Report and Share tabs: pages that a child process draws, shown in place."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.editing.sketch import digest
from sim.app.commands.looking import show_tab
from sim.app.commands.registry import do
from sim.app.commands.sitting import show_take_over
from sim.app.jobs.lane import Job
from sim.app.pages import figures, parts
from sim.app.pages.parts import button, empty, icon
from sim.app.visit import Visit
from sim.report.language import _, language


def report(visit: Visit) -> Node:
    kinds = {
        "report": _("Full report"),
        "heroes": _("Replay a win for the heroes"),
        "overlord": _("Replay a win for the Overlord"),
    }
    kind = _chosen(visit, "report", kinds)
    is_rough = visit.opened.verdict("assess") is None
    note = h.span(".faint")[_("From the rough figure. Assess for a verdict.")] if is_rough else None
    maps = button(_("Heat maps"), do(show_tab, "setup", {"heat": "presence-heroes"}), symbol="map")
    take_over = button(_("Play from here"), do(show_take_over, kind), symbol="play", data_at_replay="true")
    bar = [parts.switch(_("Report"), "report", kinds, kind), maps if kind == "report" else take_over, note]
    return _shown(visit, kind, kinds[kind], bar)


def share(visit: Visit) -> Node:
    kinds = {
        "sheet": _("Sheet to print"),
        "report": _("Report"),
        "sheet-post": _("Sheet as BBCode"),
        "report-post": _("Verdict as BBCode"),
    }
    kind = _chosen(visit, "share", kinds)
    return _shown(
        visit,
        kind,
        kinds[kind],
        [parts.switch(_("Share"), "share", kinds, kind), export_link(visit.opened.ref, _("The scenario's file"))],
    )


def export_link(ref: str, text: str) -> Node:
    return h.a(".button", href=f"/export/{parts.quoted(ref)}", download=True)[icon("download"), text]


def page_job(visit: Visit, kind: str, study: str = "assess") -> tuple[str, Job]:
    """Its key, and the job that draws it."""
    subject = visit.subject(None if kind.startswith("sheet") else study)
    key = f"{kind}-{digest([subject, language(), subject.saved and subject.saved.stat().st_mtime_ns])}"
    return key, visit.desk.workshop.page(key, visit.opened.ref, kind, subject, language())


def framed(key: str, title: str) -> Node:
    return h.iframe(src=f"/pages/{key}", title=title, data_key=key)


def _chosen(visit: Visit, key: str, kinds: dict[str, str]) -> str:
    return visit.view.text(key) if visit.view.text(key) in kinds else next(iter(kinds))


def _shown(visit: Visit, kind: str, title: str, bar: list[Node]) -> Node:
    if not visit.opened.is_playable:
        return unplayable()
    key, job = page_job(visit, kind)
    if job.state != "done":
        body: Node = h.div(".empty")[figures.pending(visit, job, _("Drawing it. This takes a few seconds."))]
    elif kind.endswith("post"):
        body = h.textarea("#post.code", aria_label=title, readonly=True)["\n", job.result]
        bar.append(
            h.button(".primary", type="button", data_copy="#post", data_copied=_("Copied"))[icon("copy"), _("Copy")]
        )
    else:
        body, file = framed(key, title), parts.quoted(f"{visit.opened.name}-{kind}.html")
        bar.append(
            h.a(".button", href=f"/pages/{key}?file={file}", download=True)[icon("download"), _("Save as one file")]
        )
        bar += [h.button(".primary", type="button", data_print=True)[icon("print"), _("Print")]] * (kind == "sheet")
    return h.div(".document")[h.div(".row.bar")[bar], body]


def unplayable() -> Node:
    advice = _("The scenario has a mistake, or is not set up yet. The column beside the board says what is missing.")
    return empty(
        "hourglass", _("Not ready yet"), advice, button(_("Back to the board"), do(show_tab, "setup"), "primary")
    )
