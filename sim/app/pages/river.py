"""The Overlord's gems and the River, under the board."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.editing.tables import as_int, as_names
from sim.api.editing.vocabulary import say
from sim.app.commands.board import touch
from sim.app.commands.looking import select
from sim.app.commands.registry import do
from sim.app.edits.placing import RIVER
from sim.app.pages.parts import button, icon, pressed, ref, remark_mark, stat
from sim.app.pages.tokens import badge, look_of
from sim.app.visit import Visit
from sim.report.language import _


def river(visit: Visit) -> Node:
    if (sketch := visit.opened.shown) is None:
        return None
    reserve, fatigue, recovery = (str(as_int(sketch.at("overlord", key))) for key in ("reserve", "fatigue", "recovery"))
    figures = [
        stat("gem", _("Reserve"), reserve),
        stat("spent", _("Fatigue"), fatigue),
        stat("again", _("recovery"), recovery),
    ]
    name = [h.b[_("Overlord"), remark_mark(visit.opened.remarks_in(("overlord",)))], h.span[figures]]
    is_selected = pressed(visit.view.selected == ("overlord",))
    tiles = [_tile(visit, slot, each) for slot, each in enumerate(as_names(sketch.at(*RIVER)))]
    nothing = h.li(".faint")[_("The River is empty. Each unit that you place brings its tile here.")]
    return h.div(".river")[
        button(name, do(select, ("overlord",)), "book", aria_pressed=is_selected),
        h.ol(aria_label=_("River"))[tiles or nothing],
    ]


def _tile(visit: Visit, slot: int, unit: str) -> Node:
    piece, name = visit.sketch.piece(unit, "units"), say(visit.sketch, unit)
    mark = remark_mark(visit.opened.remarks_in((*RIVER, slot)))
    return h.li[
        button(
            [
                h.span(".slot")[str(slot + 1), mark],
                badge(look_of(piece)) if piece else icon("eye"),
                h.span(".tile-name")[name],
            ],
            do(touch if not visit.view.hand else select, ("tile", slot)),
            "tile",
            aria_label=_("Slot {slot}: {name}").format(slot=slot + 1, name=name),
            title=name,
            aria_pressed=pressed(visit.view.selected == ("tile", slot)),
            data_drag=ref("tile", slot),
            data_drop=ref("tile", slot),
        )
    ]
