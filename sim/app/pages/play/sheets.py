"""The hero sheets, and the Overlord's gems and River, as they lie on the table."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.playing.scenes import Figure, Purse, Scene, gems_text, space_name, state_name
from sim.app.commands.playing import point
from sim.app.commands.registry import do
from sim.app.pages.parts import button, dice, icon, pressed, remembered, stat
from sim.app.pages.play.table import look_of
from sim.app.pages.tokens import badge
from sim.app.visit import Visit
from sim.report.language import _, pgettext

_SPACES = ("sword", "bow", "shield", "hand", "boot", "again")
_MOVE = _SPACES.index("boot")


def heroes(visit: Visit, scene: Scene) -> Node:
    sheets = [_sheet_of(scene, hero) for hero, purse in scene.frame.purses.items() if purse.state != "overlord"]
    reminders = h.details(".reminders", open=True)[
        h.summary[_("Victory and special rules")], h.ul(".stack.faint")[[h.li[each] for each in scene.reminders]]
    ]
    return h.div(".scroll", data_key=visit.view.game)[sheets, reminders if scene.reminders else None]


def _sheet_of(scene: Scene, hero: int) -> Node:
    figures, stands, menu = scene.cast.figures, scene.frame.stands, scene.menu
    carried = tuple((at, figures[at]) for at, stand in stands.items() if stand.holder == hero)
    is_chosen = bool(menu and hero in (menu.model, menu.question.subject))
    return _sheet(hero, figures[hero], scene.frame.purses[hero], carried, stands[hero].marks, is_chosen)


@remembered
def _sheet(
    hero: int,
    figure: Figure,
    purse: Purse,
    carried: tuple[tuple[int, Figure], ...],
    marks: tuple[str, ...],
    is_chosen: bool,
) -> Node:
    name = button([badge(look_of(figure)), h.b[str(figure.name)]], do(point, ("piece", hero)), "plain name")
    lost = _("This skill is lost, to encumbrance or to a rule.")
    chips = h.div(".chips")[
        stat("weight", _("encumbrance"), "{}/{}".format(*purse.load)),
        [button(str(each.name), do(point, ("piece", at)), "chip", title=_about(each)) for at, each in carried],
        [h.span(".chip.laid")[str(mark)] for mark in marks],
        [h.s(".chip.laid.lost", title=lost)[str(each)] for each in purse.lost],
    ]
    return h.article(class_=["sheet", purse.state], aria_label=str(figure.name), aria_current=pressed(is_chosen))[
        h.header[name, h.span(class_=["tag", purse.state])[state_name(purse)]],
        [_zones(purse, "heroes"), _spaces(figure.spaces, purse), chips] if purse.exerted else None,
    ]


def _about(figure: Figure) -> str:
    return "\n".join(map(str, figure.about))


@remembered
def _zones(purse: Purse, side: str) -> Node:
    """A hero's spent gems lie on his action spaces."""
    reserve, spent, fatigue, wounds = purse.gems
    zones = [("ready", pgettext("zone", "Reserve"), reserve), ("spent", _("Fatigue"), fatigue)]
    zones += [("wound", _("Wounds"), wounds)] if side == "heroes" else [("used", _("Spent"), spent)] * bool(spent)
    return h.div(".zones")[
        [
            h.div(class_=["zone", kind], style=f"flex-grow: {count + 1}", title=f"{name} {count}")[
                h.small[h.b[str(count)], " ", name], _gems(side, kind, count)
            ]
            for kind, name, count in zones
        ]
    ]


def _gems(side: str, kind: str, count: int) -> Node:
    return h.span(class_=["gems", side], aria_hidden="true")[[h.i(class_=["gem", kind])] * max(0, min(count, 40))]


def _spaces(spaces: tuple[tuple[str, int | None], ...], purse: Purse) -> Node:
    """Each has its die, and the gems put on it this turn out of its exertion limit."""
    drawn, lying = [], purse.gems[1]
    for space, ((die, limit), symbol, exerted) in enumerate(zip(spaces, _SPACES, purse.exerted, strict=False)):
        shown, lying = min(exerted, lying), lying - min(exerted, lying)
        title = space_name(space) if limit is None else f"{space_name(space)}, {_('exertion limit')} {limit}"
        face = h.b[str(purse.movement)] if space == _MOVE else dice(die) if die else None
        drawn.append(
            h.div(title=title, class_={"full": limit is not None and exerted >= limit})[
                h.span[icon(symbol), face],
                h.small[f"{exerted}/{limit}" if limit is not None else str(exerted or "\u00a0")],
                _gems("heroes", "used", shown),
            ]
        )
    return h.div(".exertion")[drawn]


def river(scene: Scene) -> Node:
    purse = scene.frame.purses[len(scene.frame.purses) - 1]
    book = h.div(".book")[
        h.div(".row.apart")[h.b[_("Overlord")], h.small[state_name(purse)]], _zones(purse, "overlord")
    ]
    tiles = []
    for tile, price, is_dead in scene.frame.river:
        name, model = scene.cast.tiles[tile]
        figure, is_aimable = (
            None if model is None else scene.cast.figures[model],
            scene.menu and ("tile", tile) in scene.menu.on_table,
        )
        tiles.append(_tile(tile, name, figure, price, is_dead, bool(is_aimable), tile == scene.frame.tile))
    return h.div(".river")[book, h.ol(aria_label=_("River"))[tiles]]


@remembered
def _tile(
    tile: int, name: str, model: Figure | None, price: int | None, is_dead: bool, is_aimable: bool, is_played: bool
) -> Node:
    label = ", ".join([str(name), _("barred") if price is None else gems_text(price), *[_("face down")] * is_dead])
    face = [
        h.span(".slot")["\u00d7" if price is None else str(price)],
        icon("close") if is_dead else badge(look_of(model)) if model else icon("eye"),
        h.span(".tile-name")[str(name)],
    ]
    words = {"aria_label": label, "title": f"{label}\n{_about(model)}" if model else label}
    control = button(face, do(point, ("tile", tile)), "tile", aria_pressed=pressed(is_played), data_once=True, **words)
    return h.li(id=f"tile-{tile}", class_={"dead": is_dead, "aimable": is_aimable})[control]
