"""The History tab: each version, what changed, and what that did to the verdict."""

from __future__ import annotations

from datetime import datetime

import htpy as h
from babel.dates import format_datetime
from htpy import Node

from sim.api.editing.sketch import Sketch
from sim.app.commands.fields import restore
from sim.app.commands.looking import choose
from sim.app.commands.registry import do
from sim.app.edits.changes import changes
from sim.app.pages import figures
from sim.app.pages.parts import button, empty
from sim.app.store.history import Version
from sim.app.visit import Visit
from sim.report.formats.document import Number
from sim.report.language import _, language

_PAGE, _MOST_CHANGES = 25, 6


def history(visit: Visit) -> Node:
    if visit.opened.history is None:
        return empty(
            "hourglass",
            _("No history yet"),
            _("Your first change makes your own copy. Every version of it is then listed here."),
        )
    versions, count = visit.opened.history.log.versions, visit.view.number("versions", _PAGE, _PAGE, 1000)
    latest = max(at for at, each in enumerate(versions) if each.origin != "aside")
    rows = [_row(visit, each, at == latest) for at, each in reversed(list(enumerate(versions))[-count:])]
    head = h.thead[h.tr[h.th[_("When")], h.th[_("What changed")], h.th(colspan="2")[_("Verdict")], h.td]]
    older = button(_("Show older versions"), do(choose, "versions", count + _PAGE)) if len(versions) > count else None
    return h.div(".document.scroll", data_key="history")[
        h.table(".options.versions")[head, h.tbody[rows]], h.div(".row")[older]
    ]


def moment(time: float) -> str:
    return str(format_datetime(datetime.fromtimestamp(time), "d MMM, HH:mm", locale=language()))


def _row(visit: Visit, version: Version, is_current: bool) -> Node:
    old, new = visit.opened.earlier(version.before), visit.opened.earlier(version.digest)
    origin = {
        "outside": _("changed outside the app"),
        "undo": _("undone"),
        "redo": _("redone"),
        "restore": _("restored"),
        "aside": _("typed, but not saved"),
    }.get(version.origin)
    said = _what_changed(version, old, new)
    verdict = new and visit.desk.results.best(new.fingerprint)
    kind = "rough" if verdict and verdict.is_rough else "assess"
    before = old and visit.desk.results.verdict(old.fingerprint, kind)
    moved = None
    if verdict and before and (points := round(100 * verdict.rate) - round(100 * before.rate)):
        moved = _("{points} points").format(points=Number(points, 0, signed=True))
    back = button(_("Restore"), do(restore, version.digest), aria_label=_("Restore: {name}").format(name=said[0]))
    return h.tr(class_={"base": is_current})[
        h.td(".faint")[moment(version.time)],
        h.th(scope="row")[origin and h.span(".tag")[origin], [h.div[line] for line in said]],
        h.td(".bar")[figures.in_short(verdict) if verdict else h.span(".faint")[_("not played")]],
        h.td[moved],
        h.td[h.span(".tag")[_("present version")] if is_current else back],
    ]


def _what_changed(version: Version, old: Sketch | None, new: Sketch | None) -> list[str]:
    if version.before is None:
        return [_("The first version")]
    if old is None or new is None:
        return [_("The text has a mistake") if new is None else _("The text was mended")]
    said = changes(old, new) or [_("Comments, layout or another variant")]
    return said[:_MOST_CHANGES] + [_("and {count} more").format(count=len(said) - _MOST_CHANGES)] * (
        len(said) > _MOST_CHANGES
    )
