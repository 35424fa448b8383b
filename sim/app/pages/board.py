"""The board with all that stands on it, and the line above it that says what a click will do."""

from __future__ import annotations

from collections import defaultdict

import htpy as h
from htpy import Node

from sim.api.editing.tables import as_names
from sim.api.editing.terrain import Terrain
from sim.app.commands.board import another_tile, piece_of, touch
from sim.app.commands.library import photo_key
from sim.app.commands.looking import back, choose, select, show_tab
from sim.app.commands.registry import do
from sim.app.pages import ground
from sim.app.pages.catalog import marker_names
from sim.app.pages.ground import at, line, outline
from sim.app.pages.parts import button, dropdown, empty, icon_button, is_about, large, percent, pressed, ref
from sim.app.pages.tokens import Token, tokens_of
from sim.app.visit import Visit
from sim.report.language import _, language

_ZOOMS = (1, 1.5, 2.2)
_HOT = 0.02  # the least share that is written on a heat map


def board(visit: Visit) -> Node:
    terrain = visit.sketch.terrain if visit.opened.shown else None
    if terrain is None:
        advice = _("The file names no board that can be read. Mend it in the Text tab.")
        return h.div(".board")[empty("map", _("No board"), advice, button(_("Text"), do(show_tab, "text")))]
    view, heat = visit.view, _heat(visit)
    tokens = [] if heat else list(tokens_of(visit.sketch, terrain))
    taken = {token.area for token in tokens if token.beyond is None}
    names = [ground.area_name(terrain, area, area in taken, language()) for area in range(len(terrain.ids))]
    held = piece_of(visit.sketch, view.hand)
    states = {
        "placing": bool(view.hand or view.pick),
        "wants-border": view.hand == ("marker", "door") or bool(held and held["between"]),
        "stale": visit.opened.sketch is None,
    }
    layers = [
        large(visit, h.g, ("ground", terrain.key), lambda: ground.ground(terrain, language())),
        h.g(".marks", aria_hidden="true")[None if heat else names, _lit(visit, terrain)],
        h.g(".marks")[_heat_map(terrain, heat)],
        large(visit, h.g, ("gates", terrain.key), lambda: ground.gates(terrain, language())),
        h.g[_tokens(visit, terrain, tokens)],
    ]
    return [
        h.div(".board-bar")[_hint(visit) or _tools(visit, terrain)],
        framed(visit, terrain, laid_photo(visit, terrain), layers, states),
    ]


def framed(visit: Visit, terrain: Terrain, photo: Node, layers: Node, states: dict[str, bool]) -> Node:
    """A board's layers on the table and its photo, under the lens."""
    shapes = terrain.geometry
    picture = h.svg(
        "#board",
        class_={"traced": shapes.traced, "on-photo": bool(photo)} | states,
        style=f"--zoom: {_ZOOMS[_zoom(visit)]}",
        viewBox=f"0 0 {shapes.width} {shapes.height}",
        role="group",
        aria_label=terrain.title,
    )[h.rect(".table", width=str(shapes.width), height=str(shapes.height), rx="10"), h.g[photo], layers]
    return h.div(".board")[h.div(".lens")[picture], h.output("#pointed", aria_hidden="true"), _zoomer(visit)]


def heat_names() -> dict[str, str]:
    return {
        "presence-heroes": _("Where the heroes and their allies stand"),
        "deaths-heroes": _("Where the heroes and their allies die"),
        "presence-overlord": _("Where the Overlord's models stand"),
        "deaths-overlord": _("Where the Overlord's models die"),
    }


def _tools(visit: Visit, terrain: Terrain) -> Node:
    verdict, is_current = visit.opened.last_verdict()
    maps = {"": _("Show the set-up")} | heat_names()
    return [
        h.span(".board-name")[terrain.title],
        h.span(".faint")[_("from the rough figure") if _heat(visit) and verdict and verdict.is_rough else None],
        dropdown(_("Heat map"), maps, visit.view.text("heat"), do(choose, "heat"), disabled=not is_current),
        icon_button("photo", _("Your photo of the board"), do(select, ("photo",))),
    ]


def _zoom(visit: Visit) -> int:
    return visit.view.number("zoom", 0, 0, len(_ZOOMS) - 1)


def _zoomer(visit: Visit) -> Node:
    zoom = _zoom(visit)
    return h.div(".zoomer")[
        icon_button("plus", _("Zoom in"), do(choose, "zoom", zoom + 1), disabled=zoom == len(_ZOOMS) - 1),
        icon_button("minus", _("Zoom out"), do(choose, "zoom", zoom - 1), disabled=not zoom),
    ]


def _hint(visit: Visit) -> Node:
    view, sketch = visit.view, visit.sketch
    piece, more = piece_of(sketch, view.hand), None
    text = _("Click an area to place: {name}")
    match view.hand:
        case ("card", "items" | "spells" as table, str(card)) if card in sketch.cards(table):
            text, name = _("Click a model to give it: {name}"), sketch.cards(table)[card].name
        case ("card", table, str(card)) if card in (cards := sketch.cards("sheets" if table == "heroes" else "tiles")):
            name = cards[card].name
            piece = next(
                (each for each in reversed(sketch.pieces) if (each.table, each["tile"]) == (table, card)), None
            )
        case ("marker", str(kind)):
            text, name = _("Click a dot to place: {name}") if kind == "door" else text, marker_names().get(kind, "")
        case ():
            return None
        case _:
            name = piece.name if piece else _("Chest")
    if piece and piece.table in ("units", "allies") and view.hand[0] != "token":
        name = f"{piece.name} ({len(piece.areas)})"
        more = button(_("Start another tile"), do(another_tile, ("piece", *piece.path)), disabled=not piece.areas)
    return h.div(".hint", role="status")[h.span[text.format(name=name)], more, button(_("Done"), do(back), "primary")]


def laid_photo(visit: Visit, terrain: Terrain) -> Node:
    if (photo := visit.settings.photos.get(photo_key(visit.sketch))) is None:
        return None
    box = {
        "x": -photo.left,
        "y": -photo.top,
        "width": 100 + photo.left + photo.right,
        "height": 100 + photo.top + photo.bottom,
    }
    image = h.image(
        {key: f"{each}%" for key, each in box.items()}, href=f"/photos/{photo.digest}", preserveAspectRatio="none"
    )
    return h.svg(width=str(terrain.geometry.width), height=str(terrain.geometry.height), aria_hidden="true")[image]


def _lit(visit: Visit, terrain: Terrain) -> Node:
    """The selected area with what it sees and touches, or the areas of the blank that is being filled in."""
    view = visit.view

    def shapes(kind: str, areas: list[int]) -> Node:
        return [h.path(class_=["lit", kind], d=outline(terrain, area)) for area in areas]

    if view.pick and view.pick.how != "sight":
        return shapes("chosen", terrain.picked(visit.sketch.at(*view.pick.path))) if "area" in view.pick.shelf else None
    number = terrain.number(view.selected[1]) if view.selected[:1] == ("area",) else None
    if number is None or view.hand:
        return None
    labels, seen = [area.label for area in terrain.geometry.areas], terrain.sees(number)
    ways = [terrain.ids.index(each.id) for each in terrain.neighbours(number) if each.notes is not None]
    size = f"{0.26 * terrain.token_radius:.0f}"
    return [
        shapes("unseen-area", [area for area in range(len(labels)) if area not in (number, *seen)]),
        shapes("next", ways),
        shapes("chosen", [number]),
        h.path(".sight", d="".join(line([labels[number], labels[area]]) for area in seen)),
        [h.circle(".eye", transform=at(labels[area]), r=size) for area in seen],
    ]


def _heat(visit: Visit) -> dict[str, float] | None:
    view = visit.view
    if not view.text("heat") or view.hand or view.pick:
        return None
    verdict, is_current = visit.opened.last_verdict()
    if verdict is None or not is_current:  # after an edit, the set-up comes back for good
        del view.form["heat"]
        return None
    return verdict.heat.get(view.text("heat")) or {"": 0}


def _heat_map(terrain: Terrain, heat: dict[str, float] | None) -> Node:
    shares = {area: share for name, share in (heat or {}).items() if (area := terrain.number(name)) is not None}
    most, size = max(shares.values(), default=1), f"{0.95 * terrain.token_radius:.0f}"
    return [
        [
            h.path(".heat", d=outline(terrain, area), fill_opacity=f"{0.9 * (share / most) ** 0.7:.2f}")
            for area, share in shares.items()
        ],
        [
            h.text(
                ".heat-figure",
                transform=at(terrain.geometry.areas[area].label),
                font_size=size,
                role="img",
                aria_label=f"{terrain.name(area)}, {percent(share)}",
            )[percent(share)]
            for area, share in shares.items()
            if share >= _HOT
        ],
    ]


def _tokens(visit: Visit, terrain: Terrain, tokens: list[Token]) -> Node:
    crowds, drawn = defaultdict(list), []
    for token in tokens:
        if token.beyond is None:
            crowds[token.area].append(token)
        else:
            drawn.append(
                _token(
                    visit, terrain, token, terrain.geometry.gate(token.area, token.beyond), 0.75 * terrain.token_radius
                )
            )
    for area, crowd in crowds.items():
        spots, radius = terrain.spots(area, len(crowd))
        drawn += [_token(visit, terrain, token, spot, radius) for token, spot in zip(crowd, spots, strict=True)]
    return drawn


def _token(visit: Visit, terrain: Terrain, token: Token, spot: complex, radius: float) -> Node:
    selected, remarks = visit.view.selected, visit.opened.remarks_in(token.path)
    is_mark = token.ref[1] in ("exit", "reinforcement", "chests") or token.is_fixed
    is_selected = selected == token.ref or (
        selected[:1] == ("piece",) and is_about(token.ref, *as_names(list(selected[1:3])))
    )
    name = _("{name}, in {area}").format(name=token.name, area=terrain.name(token.area))
    flag = None
    if remarks:
        name = f"{name}. {remarks[0].text}"
        kind = "mistake" if remarks[0].is_mistake else "warning"
        flag = h.g(class_=["flag", kind], transform="translate(8 -8)")[h.circle(r="4.5"), h.text(y="2.6")["!"]]
    where = ("area", terrain.ids[token.area]) if token.is_fixed else token.ref
    return h.g(
        ".token",
        transform=f"{at(spot)} scale({radius / (12 if is_mark else 10):.2f})",
        role="button",
        tabindex="-1",
        aria_label=name,
        aria_pressed=pressed(is_selected and not token.is_fixed),
        data_drag=None if token.is_fixed else ref(*token.ref),
        data_on_border=token.beyond is not None,
        data_drop=ref(*where),
        data_do=do(touch, where if visit.view.hand or visit.view.pick else token.ref),
    )[h.circle(".ring", r="13"), token.look, flag]
