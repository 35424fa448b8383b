"""The hero sheets, and the Overlord's gems and River, as they lie on the table."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.playing.scenes import Purse, Scene, gems_text, space_name, state_name
from sim.app.commands.playing import point
from sim.app.commands.registry import do
from sim.app.pages.parts import button, dice, icon, pressed, stat
from sim.app.pages.play.table import look_of
from sim.app.pages.tokens import badge
from sim.app.visit import Visit
from sim.report.language import _, pgettext

_SPACES = ("sword", "bow", "shield", "hand", "boot", "again")
_MOVE = _SPACES.index("boot")


def heroes(visit: Visit, scene: Scene) -> Node:
    sheets = [_sheet(scene, hero, purse) for hero, purse in scene.frame.purses.items() if purse.state != "overlord"]
    reminders = h.details(".reminders", open=True)[
        h.summary[_("Victory and special rules")], h.ul(".stack.faint")[[h.li[each] for each in scene.reminders]]
    ]
    return h.div(".scroll", data_key=visit.view.game)[sheets, reminders if scene.reminders else None]


def _sheet(scene: Scene, hero: int, purse: Purse) -> Node:
    figure, frame, menu = scene.cast.figures[hero], scene.frame, scene.menu
    is_chosen = bool(menu and hero in (menu.model, menu.question.subject))
    name = button([badge(look_of(figure)), h.b[str(figure.name)]], do(point, ("piece", hero)), "plain name")
    load = stat("weight", _("encumbrance"), "{}/{}".format(*purse.load))
    carried = [at for at, stand in frame.stands.items() if stand.holder == hero]
    chips: list[Node] = [
        [
            button(str(scene.cast.figures[at].name), do(point, ("piece", at)), "chip", title=_about(scene, at))
            for at in carried
        ],
        [h.span(".chip.laid")[str(mark)] for mark in frame.stands[hero].marks],
        [
            h.s(".chip.laid.lost", title=_("This skill is lost, to encumbrance or to a rule."))[str(each)]
            for each in purse.lost
        ],
    ]
    return h.article(class_=["sheet", purse.state], aria_label=str(figure.name), aria_current=pressed(is_chosen))[
        h.header[name, h.span(class_=["tag", purse.state])[state_name(purse)]],
        [_zones(purse, "heroes"), _spaces(figure.spaces, purse), h.div(".chips")[load, chips]]
        if purse.exerted
        else None,
    ]


def _about(scene: Scene, piece: int) -> str:
    return "\n".join(map(str, scene.cast.figures[piece].about))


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
    return h.div(".river")[book, h.ol(aria_label=_("River"))[[_tile(scene, *each) for each in scene.frame.river]]]


def _tile(scene: Scene, tile: int, price: int | None, is_dead: bool) -> Node:
    name, model = scene.cast.tiles[tile]
    label = ", ".join([str(name), _("barred") if price is None else gems_text(price), *[_("face down")] * is_dead])
    states = {"dead": is_dead, "aimable": bool(scene.menu and ("tile", tile) in scene.menu.on_table)}
    face = [
        h.span(".slot")["\u00d7" if price is None else str(price)],
        icon("close") if is_dead else icon("eye") if model is None else badge(look_of(scene.cast.figures[model])),
        h.span(".tile-name")[str(name)],
    ]
    title = label if model is None else f"{label}\n{_about(scene, model)}"
    return h.li(id=f"tile-{tile}", class_=states)[
        button(
            face,
            do(point, ("tile", tile)),
            "tile",
            aria_label=label,
            title=title,
            aria_pressed=pressed(tile == scene.frame.tile),
            data_once=True,
        )
    ]
