"""The panel beside the board: the catalog, or else whatever is selected."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.editing.grammar import slot_at
from sim.api.editing.labels import label
from sim.api.editing.tables import as_names
from sim.api.editing.terrain import Terrain, border_kinds
from sim.api.editing.vocabulary import say
from sim.app.commands.board import change_border, drop, mark, piece_of
from sim.app.commands.fields import extend, put, reorder
from sim.app.commands.library import fit_photo, photo_key, remove_photo, turn_photo
from sim.app.commands.looking import CARD_TABLES, ask, select, show_tab, take
from sim.app.commands.registry import do
from sim.app.edits import placing
from sim.app.pages import catalog, parts, sheets
from sim.app.pages.controls import menu, stepper
from sim.app.pages.forms import Forms
from sim.app.pages.parts import button, check, icon_button, panel_head, sections
from sim.app.pages.tokens import tokens_of
from sim.app.visit import Visit
from sim.report.language import _


def panel(visit: Visit) -> Node:
    sketch, selected = visit.sketch, visit.view.selected
    terrain = sketch.terrain
    if piece := piece_of(sketch, selected):
        return sheets.piece_panel(visit, piece)
    match selected:
        case ("card", str(table), str(key)) if table in CARD_TABLES and sketch.at(table, key) is not None:
            return sheets.card_panel(visit, table, key)
        case ("chests",) | ("token", "chests", _, _, _) if sketch.at("chests") is not None:
            return _chests(visit)
        case ("area" | "token", *_rest, area) if terrain and (number := terrain.number(area)) is not None:
            return _area(visit, terrain, number)
        case ("tile", int(slot)) if slot < len(as_names(sketch.at(*placing.RIVER))):
            return _tile(visit, slot)
        case ("overlord",):
            return _overlord(visit)
        case ("photo",):
            return _photo(visit)
    return _shelves(visit)


def _shelves(visit: Visit) -> Node:
    side = visit.view.text("side", "catalog")
    sides = {"catalog": _("Catalog"), "roster": _("In play ({count})").format(count=len(visit.sketch.pieces))}
    return [
        h.div(".sides")[parts.switch(_("Panel"), "side", sides, side)],
        catalog.roster(visit) if side == "roster" else catalog.catalog(visit),
    ]


def _area(visit: Visit, terrain: Terrain, number: int) -> Node:
    sketch, area, figures = visit.sketch, terrain.ids[number], terrain.board.areas[number]
    path, forms = ("board", "areas", area), Forms(visit)

    def figure(key: str) -> Node:
        slot, name, value = slot_at((*path, key)), parts.capital(label(key)), getattr(figures, key)
        control = (
            check(None, value, do(put, (*path, key)), aria_label=name)
            if slot.kind == "flag"
            else stepper(slot, (*path, key), value, name)
        )
        return h.div(".field")[h.span(".name")[name], h.div(".held")[control]]

    def marker(kind: str, text: str, where: tuple[str | int, ...]) -> Node:
        return check(text, number in terrain.picked(sketch.at(*where)), do(mark, kind, area))

    here = [token for token in tokens_of(sketch, terrain) if token.area == number and token.ref[0] != "area"]
    standing = [
        h.li[button(token.name, do(select, token.ref), "chip")]
        for token in here
        if token.ref[1] not in ("exit", "reinforcement")
    ]
    seen = [h.li(".chip", data_mark=terrain.ids[other])[terrain.name(other)] for other in terrain.sees(number)]
    sight = button(
        _("Change"),
        do(ask, ("board", "sight", area), "area", "sight"),
        "blank",
        aria_label=_("Change the lines of sight"),
    )
    groups = [
        (_("Standing here"), standing and h.ul(".chips")[standing]),
        (_("Neighbours"), h.ul(".neighbours")[_neighbours(visit, terrain, number)]),
        (_("In sight"), h.ul(".chips")[seen, h.li[sight]]),
    ]
    body = [
        h.div(".fields")[figure("capacity"), figure("elevation"), figure("closed")],
        h.div(".row")[
            marker("exit", _("Exit"), placing.exits_path(sketch)),
            marker("reinforcement", _("Reinforcements"), placing.REINFORCEMENT),
        ],
        h.p(".faint")[
            _("On the board, lines lead to the areas in sight, and a dashed outline marks those one step away.")
        ],
        sections(groups),
    ]
    return [panel_head(terrain.name(number)), h.div(".scroll", data_key=area)[forms.remarks(("board",)), body]]


def _neighbours(visit: Visit, terrain: Terrain, number: int) -> Node:
    lines = []
    for other in terrain.neighbours(number):
        name = say(visit.sketch, other.id)
        kinds = {kind: text for kind, text in border_kinds().items() if kind != "none" or other.kind == kind}
        about = _("Border with {name}").format(name=name)
        kind = parts.dropdown(about, kinds, other.kind, do(change_border, terrain.ids[number], other.id))
        more = (other.notes or "").removeprefix(kinds[other.kind]).lstrip(", ")
        lines.append(h.li(data_mark=other.id)[h.span[name, h.small(".faint")[" ", more]], kind])
    return lines


def _chests(visit: Visit) -> Node:
    forms, selected = Forms(visit), visit.view.selected
    this = (
        selected[:1] == ("token",)
        and h.div(".row")[
            button(_("Move this chest"), do(take, selected), symbol="move"),
            button(_("Remove it"), do(drop, selected, ("away",)), symbol="trash"),
        ]
    )
    counts = _("Chests: {chests}. Cards in the asset deck: {cards}.").format(
        chests=len(as_names(visit.sketch.at(*placing.CHESTS))),
        cards=len(as_names(visit.sketch.at("chests", "contents"))),
    )
    body = forms.fields(("chests",), ("contents", "difficulty", "areas"))
    away = icon_button("trash", _("Remove: {name}").format(name=_("Chests")), do(put, ("chests",), None))
    return [
        panel_head(_("Chests"), away),
        h.div(".scroll", data_key="chests")[this or None, h.p(".faint")[counts], forms.remarks(("chests",)), body],
    ]


def _tile(visit: Visit, slot: int) -> Node:
    river = as_names(visit.sketch.at(*placing.RIVER))
    unit, name = visit.sketch.piece(river[slot], "units"), say(visit.sketch, river[slot])
    more = do(select, ("piece", *unit.path)) if unit else do(show_tab, "rules")
    body = [
        h.p(".faint")[_("Drag a tile along the River to reorder it. The first slot is the cheapest.")],
        h.div(".row")[
            button(_("Earlier"), do(reorder, placing.RIVER, slot, slot - 1), symbol="back", disabled=not slot),
            button(
                _("Later"),
                do(reorder, placing.RIVER, slot, slot + 1),
                symbol="forward",
                disabled=slot == len(river) - 1,
            ),
        ],
        h.div(".row")[
            button(_("Show the unit") if unit else _("Show what it does"), more),
            button(_("Take it out"), do(drop, ("tile", slot), ("away",)), symbol="trash"),
        ],
    ]
    return [
        panel_head(_("Slot {slot}: {name}").format(slot=slot + 1, name=name)),
        h.div(".scroll.stack", data_key="tile")[body],
    ]


def _overlord(visit: Visit) -> Node:
    sketch, forms = visit.sketch, Forms(visit)
    reserve, fatigue = (
        each if type(each := sketch.at("overlord", key)) is int else 0 for key in ("reserve", "fatigue")
    )
    units = {piece.name: [None, piece.key] for piece in sketch.pieces if piece.table == "units"}
    events = {say(sketch, key): [None, key] for key in ("event", *sketch.entries("events"))}
    body = [
        h.div(".sheet")[parts.gems("overlord", reserve, fatigue)],
        forms.fields(("overlord",), ("reserve", "fatigue", "recovery", "activations"), ("river",)),
        menu(_("+ Tile"), _("Add a tile to the River"), units | events, do(extend, placing.RIVER)),
    ]
    return [panel_head(_("Overlord")), h.div(".scroll", data_key="overlord")[body, forms.remarks(("overlord",))]]


def _photo(visit: Visit) -> Node:
    photo = visit.settings.photos.get(photo_key(visit.sketch))
    advice = _(
        "Photograph your board from straight above. It lies under every scenario on this board, on this computer only."
    )
    body = [
        h.p(".faint")[advice],
        parts.upload(_("Choose a photo"), "photo", "image/jpeg,image/png,image/webp", "photo"),
    ]
    if photo:
        edges = {"left": _("Left edge"), "right": _("Right edge"), "top": _("Top edge"), "bottom": _("Bottom edge")}
        sliders = [
            h.label(".setting")[
                h.span[name],
                h.input(
                    type="range",
                    min="-20",
                    max="60",
                    step="0.5",
                    value=str(getattr(photo, edge)),
                    data_input=do(fit_photo, edge),
                ),
            ]
            for edge, name in edges.items()
        ]
        actions = [
            button(_("Turn"), do(turn_photo), symbol="again"),
            button(_("Remove it"), do(remove_photo), symbol="trash"),
        ]
        body += [
            h.p(".faint")[_("Slide each edge until the photo fits the outlines.")],
            sliders,
            h.div(".row")[actions],
        ]
    return [panel_head(_("Your photo of the board")), h.div(".scroll.stack", data_key="photo")[body]]
