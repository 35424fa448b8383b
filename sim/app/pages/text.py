"""The Text tab: the file itself. The browser colors it and numbers its lines."""

from __future__ import annotations

import json

import htpy as h
from htpy import Node

from sim.app.commands.fields import write_text
from sim.app.commands.registry import do
from sim.app.visit import Visit
from sim.report.language import _


def panel(visit: Visit) -> Node:
    opened = visit.opened
    marks = {
        each.line: ["mistake" if each.is_mistake else "warning", str(each.text)]
        for each in reversed(opened.remarks)
        if each.line
    }
    field = h.textarea(
        "#text",
        aria_label=_("The file's text"),
        spellcheck="false",
        wrap="off",
        data_input=do(write_text),
        data_marks=json.dumps(marks),
        data_line=visit.view.form.pop("line", None),
    )["\n", opened.text]
    where = (
        str(visit.desk.folder.path(opened.name))
        if opened.history
        else _("A bundled scenario. Your first change makes your own copy.")
    )
    return [
        h.div(".editor", data_key="editor")[
            h.div(".page")[h.pre("#painted", aria_hidden="true", data_same="painted"), field]
        ],
        h.footer(".faint.path", title=where)[where],
    ]
