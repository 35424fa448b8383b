"""The board itself, as SVG. It seldom changes, so it is drawn once for each board and language."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing.terrain import Terrain
from sim.app.commands.board import touch
from sim.app.commands.registry import do
from sim.app.pages.parts import ref
from sim.report.language import _

_ROOMY = 3  # radii of a token


def line(points: Iterable[complex]) -> str:
    return "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in points)


def at(point: complex) -> str:
    return f"translate({point.real:.0f} {point.imag:.0f})"


@lru_cache(maxsize=512)
def outline(terrain: Terrain, number: int) -> str:
    return "".join(f"{line(ring)}Z" for ring in terrain.geometry.areas[number].rings)


@lru_cache(maxsize=16)
def ground(terrain: Terrain, _language: str, click: Callable[..., None] = touch) -> Markup:
    shapes, unit = terrain.geometry, terrain.token_radius
    areas = [
        h.path(
            class_=["area", shape.kind, f"level-{min(shape.height, 3)}", {"wet": "water" in terrain.tags(number)}],
            d=outline(terrain, number),
            role="button",
            tabindex="-1" if number else "0",
            aria_label=terrain.name(number),
            data_area=area,
            data_drop=ref("area", area),
            data_do=do(click, ("area", area)),
        )
        for number, (area, shape) in enumerate(zip(terrain.ids, shapes.areas, strict=True))
    ]
    borders: list[Node] = []
    for (one, other), border in shapes.borders.items():
        if border.lines and border.kind != "open":
            borders.append(h.path(class_=["border", border.kind], d="".join(map(line, border.lines))))
        if border.opening:
            borders.append(h.path(class_=["opening", border.kind], d=line(border.opening)))
        if border.linked:
            borders.append(h.path(".link", d=line(shapes.link(one, other))))
    captions = [
        h.text(".caption", transform=at(point), font_size=f"{0.7 * unit:.0f}")[text] for point, text in terrain.captions
    ]
    return Markup(h.fragment[areas, h.g(".marks", aria_hidden="true")[borders, captions]])


@lru_cache(maxsize=512)
def area_name(terrain: Terrain, number: int, is_taken: bool, _language: str) -> Markup:
    """Above the tokens, if it has any. Nothing where it would not fit."""
    shape, size = terrain.geometry.areas[number], 0.74 * terrain.token_radius
    if is_taken and shape.room < _ROOMY * terrain.token_radius:
        return Markup()
    middle = shape.label - 2.2j * terrain.token_radius * is_taken
    words = textwrap.wrap(terrain.name(number), max(7, int(4.4 * shape.room / size)), break_long_words=False)
    if max(map(len, words), default=0) * size > 6.5 * shape.room or len(words) * size > 2.6 * shape.room:
        return Markup()
    lines = [
        h.tspan(x="0", y=f"{size * (1.1 * row - 0.55 * len(words) + 0.85):.0f}")[text] for row, text in enumerate(words)
    ]
    return Markup(h.text(".area-name", transform=at(middle), font_size=f"{size:.0f}")[lines])


@lru_cache(maxsize=16)
def gates(terrain: Terrain, _language: str) -> Markup:
    """A dot on each border, shown while a door is being placed."""
    dots = []
    for (one, other), border in terrain.geometry.borders.items():
        if border.kind not in ("none", "wall", "cliff", "leap", "wooden-wall", "window"):
            where = ("border", terrain.ids[one], terrain.ids[other])
            dots.append(
                h.circle(
                    class_=["gate", border.kind],
                    transform=at(border.gate),
                    r=f"{0.5 * terrain.token_radius:.0f}",
                    role="button",
                    tabindex="-1",
                    aria_label=_("Between {one} and {other}").format(one=terrain.name(one), other=terrain.name(other)),
                    data_drop=ref(*where),
                    data_do=do(touch, where),
                )
            )
    return Markup(h.g(".gates")[dots])
