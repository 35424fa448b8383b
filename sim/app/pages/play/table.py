"""The board in a game: where each piece stands, where the chosen model can go, and what has just happened."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing.terrain import Terrain, terrain_of
from sim.api.playing.menus import Control
from sim.api.playing.scenes import Figure, Scene, piece_notes
from sim.app.commands.playing import point
from sim.app.commands.registry import do
from sim.app.pages import ground
from sim.app.pages.board import framed, laid_photo
from sim.app.pages.ground import at, line, outline
from sim.app.pages.parts import empty, large, pressed, remembered
from sim.app.pages.tokens import look
from sim.app.visit import Visit
from sim.report.language import _, language

_PIPS = (("life", "8 8.5"), ("face", "-8 -8"), ("laid", "8 -8"))  # the kind of each, and its place on a token
_MARK = 0.78  # the size of a token that is no piece


@dataclass(frozen=True)
class _Token:
    area: str
    name: str
    look: Markup
    piece: int | None = None
    beyond: str | None = None


def look_of(figure: Figure) -> Markup:
    return look(figure.kind, str(figure.letters), figure.color if figure.kind == "units" else None)


def board(visit: Visit, scene: Scene) -> Node:
    if (terrain := terrain_of(scene.board)) is None:
        return h.div(".board")[empty("map", _("No board"), _("This game's board can no longer be drawn."))]
    tokens = [each for each in _tokens(scene) if terrain.number(each.area) is not None]
    places = _places(terrain, tokens)
    taken = {terrain.number(each.area) for each in tokens if each.beyond is None}
    is_same = visit.opened.shown is not None and visit.sketch.terrain is terrain
    photo = laid_photo(visit, terrain) if is_same else None
    spots = {token.piece: spot for token, (spot, _radius) in zip(tokens, places, strict=True)}
    layers = [
        large(visit, h.g, ("played", terrain.key), lambda: ground.ground(terrain, language(), point)),
        h.g(".marks", aria_hidden="true")[
            _lit(visit, scene, terrain),
            [ground.area_name(terrain, area, area in taken, language()) for area in range(len(terrain.ids))],
            _traces(scene, terrain, spots),
        ],
        h.g[[_token(visit, scene, token, *place) for token, place in zip(tokens, places, strict=True)]],
        h.g[_prices(scene, terrain, tokens)],
    ]
    return framed(visit, terrain, photo, layers, {})


def _tokens(scene: Scene) -> Iterator[_Token]:
    """Pieces come first and in their order, so that each keeps its element and is seen to move."""
    cast, frame, suspects = scene.cast, scene.frame, defaultdict(list)
    for piece, stand in frame.stands.items():
        figure = cast.figures[piece]
        if stand.area:
            name = ", ".join([str(figure.name), *piece_notes(cast, frame, piece)])
            yield _Token(stand.area, name, look_of(figure), piece, stand.beyond)
        for area in stand.suspects:
            suspects[area].append(str(figure.name))
    for area, names in suspects.items():
        yield _Token(
            area, _("{subject}: {text}").format(subject=_("Hiding place"), text=", ".join(names)), look("hidden", "?")
        )
    for area in frame.exits if len(frame.exits) < len(cast.areas) else ():
        yield _Token(area, _("Exit"), look("exit"))
    for area, text in frame.ground:
        yield _Token(area, str(text), look("ground", str(text)[:1] + "".join(filter(str.isdigit, str(text)))[-1:]))


def _places(terrain: Terrain, tokens: list[_Token]) -> list[tuple[complex, float]]:
    places, crowds = dict[int, tuple[complex, float]](), defaultdict(list)
    for index, token in enumerate(tokens):
        area, beyond = terrain.number(token.area) or 0, terrain.number(token.beyond)
        if beyond is None or terrain.geometry.is_far(area, beyond):
            crowds[area].append(index)
        else:
            places[index] = terrain.geometry.gate(area, beyond), 0.75 * terrain.token_radius
    for area, crowd in crowds.items():
        spots, radius = terrain.spots(area, len(crowd))
        places |= {index: (spot, radius) for index, spot in zip(crowd, spots, strict=True)}
    return [places[index] for index in range(len(tokens))]


def _token(visit: Visit, scene: Scene, token: _Token, spot: complex, radius: float) -> Node:
    piece, frame, menu = token.piece, scene.frame, scene.menu
    scale = radius / 10 * (1 if piece is not None and scene.cast.figures[piece].kind != "chests" else _MARK)
    style = f"transform: translate({spot.real:.0f}px, {spot.imag:.0f}px) scale({scale:.2f})"
    if piece is None:
        return _mark(token, style)
    stand, figure = frame.stands[piece], scene.cast.figures[piece]
    control, able = (menu.on_table.get(("piece", piece)), menu.models) if menu else (None, [])
    life = sum(frame.purses[piece].gems[:3]) if figure.kind == "heroes" else stand.life
    chosen = (menu.question.subject if menu.model is None else menu.model) if menu else frame.actor
    states = {
        "aimable": control,
        "able": piece in able,
        "aimed": visit.view.look.focus.target == ("piece", piece) or (not menu and piece == frame.target),
        "striking": piece == frame.actor != chosen and frame.target is not None and not able,
        "faded": stand.is_faded,
    }
    pips = str(life) * (figure.life > 1), str(stand.face or "")[:2], "\u2022" * bool(stand.marks)
    kinds, name = (
        " ".join(key for key in states if states[key]),
        f"{token.name}. {control.label}" if control else token.name,
    )
    return _piece(piece, token.look, name, style, kinds, pips, piece == chosen)


@remembered
def _mark(token: _Token, style: str) -> Node:
    order = do(point, ("area", token.area))
    return h.g(".token.mark", style=style, role="button", tabindex="-1", aria_label=token.name, data_do=order)[
        token.look
    ]


@remembered
def _piece(
    piece: int, drawn: Markup, name: str, style: str, kinds: str, pips: tuple[str, ...], is_chosen: bool
) -> Node:
    return h.g(
        id=f"piece-{piece}",
        class_=["token", kinds],
        style=style,
        role="button",
        tabindex="-1",
        aria_label=name,
        aria_pressed=pressed(is_chosen),
        data_do=do(point, ("piece", piece)),
    )[h.circle(".ring", r="13"), drawn, [_pip(*pip, text) for pip, text in zip(_PIPS, pips, strict=True) if text]]


def _pip(kind: str, place: str, text: str) -> Node:
    return h.g(class_=["pip", kind], transform=f"translate({place})")[
        h.circle(r=str(3.6 + len(text))), h.text(y="2.3")[text]
    ]


def _areas(scene: Scene, terrain: Terrain) -> dict[int, Control]:
    ids, controls = list(scene.cast.areas), scene.menu.on_table if scene.menu else {}
    return {terrain.ids.index(ids[at]): control for (kind, at), control in controls.items() if kind == "area"}


def _lit(visit: Visit, scene: Scene, terrain: Terrain) -> Node:
    target = visit.view.look.focus.target

    def kind(control: Control) -> str:
        return "chosen" if control.target == target else "dear" if control.points and control.gems else "open"

    return [
        h.path(class_=["lit", kind(each)], d=outline(terrain, area)) for area, each in _areas(scene, terrain).items()
    ]


def _prices(scene: Scene, terrain: Terrain, tokens: list[_Token]) -> Node:
    """On each area that can be walked to: a dot if that is free, and else the gems that it costs."""
    drawn = []
    for area, control in _areas(scene, terrain).items():
        crowd = sum(each.area == terrain.ids[area] and each.beyond is None for each in tokens)
        spots, radius = terrain.spots(area, crowd + 1)
        spot = spots[-1]
        if not crowd or radius != terrain.spots(area, crowd)[1]:  # under its name, or clear of a crowd that fills it
            spot = terrain.geometry.areas[area].label + 1.45j * terrain.token_radius
        is_dear = control.points is not None and control.gems > 0
        shape = [h.path(d="M0-11L11 0L0 11L-11 0Z"), h.text(y="4")[str(control.gems)]] if is_dear else h.circle(r="5.5")
        drawn.append(
            h.g(
                class_=["price", {"dear": is_dear}],
                transform=f"{at(spot)} scale({terrain.token_radius / 13:.2f})",
                role="button",
                tabindex="-1",
                aria_label=control.label,
                data_mark=terrain.ids[area],
                data_do=do(point, ("area", terrain.ids[area])),
            )[shape]
        )
    return drawn


def _traces(scene: Scene, terrain: Terrain, spots: dict[int | None, complex]) -> Node:
    """The way that a model has just come, the blow that it strikes, and the walls that are down."""
    frame, shapes = scene.frame, terrain.geometry
    trail = [area for area in map(terrain.number, frame.trail) if area is not None]
    points = [shapes.areas[area].label for area in trail]
    if points and frame.actor is not None and frame.actor in spots:
        points[-1] = spots[frame.actor]
    ends = [spots[piece] for piece in (frame.actor, frame.target) if piece is not None and piece in spots]
    walls = [(terrain.number(one), terrain.number(other)) for one, other in frame.breaches]
    return [
        h.path(".trail", d=line(points)) if len(points) > 1 else None,
        h.path(".blow", d=line(ends)) if len(ends) > 1 else None,
        [
            h.circle(".breach", transform=at(shapes.gate(one, other)), r=f"{0.6 * terrain.token_radius:.0f}")
            for one, other in walls
            if one is not None and other is not None
        ],
    ]
