"""The library: the user's scenarios and the bundled ones, as pictures with their last verdict."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.editing import shelf
from sim.api.editing.tables import fold
from sim.app.commands import library as commands
from sim.app.commands.looking import go, show_dialog
from sim.app.commands.registry import do
from sim.app.opened import BUNDLED, MINE, Opened
from sim.app.pages import figures, parts
from sim.app.pages.history import moment
from sim.app.pages.parts import button, icon, icon_button, modal, quoted
from sim.app.view import View
from sim.app.visit import Visit
from sim.errors import InputError
from sim.report.language import _


def library(visit: Visit) -> Node:
    folder, preparing = visit.desk.folder, visit.desk.workshop.compiling
    mine = [card for name in folder.names() if (card := _card(visit, f"{MINE}/{name}"))]
    bundled = [_card(visit, f"{BUNDLED}/{name}") for name in _bundled_in_order(visit)]
    trashed = len(folder.trashed())
    actions: list[Node] = [
        button(_("New scenario"), do(show_dialog, "new"), "big primary", "plus"),
        parts.upload(_("Import"), "scenario", ".toml,.txt", "upload"),
        button(_("Trash ({count})").format(count=trashed), do(show_dialog, "trash"), symbol="trash")
        if trashed
        else None,
    ]
    pitch = h.div[
        h.h1[_("Who wins your scenario?")],
        h.p[_("Set it up on the board. It is played thousands of times while you do.")],
    ]
    nothing = h.p(".faint")[
        _("None yet. Start a new one, or open a bundled one below: your first change makes your own copy.")
    ]
    return h.main(".library.scroll", data_key="library")[
        h.header(".welcome")[pitch, h.div(".row")[actions]],
        figures.compiling(preparing) if preparing else None,
        h.section(aria_label=_("Your scenarios"))[h.h2[_("Your scenarios")], h.ul(".shelf")[mine] if mine else nothing],
        h.section(aria_label=_("Bundled scenarios"))[h.h2[_("Bundled scenarios")], h.ul(".shelf")[bundled]],
        h.footer(".row.apart")[
            h.p(".faint")[
                _("Your files are in {folder}.").format(folder=folder.root),
                h.br,
                _("An unofficial fan tool, neither made nor endorsed by Monolith."),
            ],
            button(_("Add a desktop shortcut"), do(commands.add_shortcut), symbol="map"),
        ],
    ]


def _bundled_in_order(visit: Visit) -> list[str]:
    """Those whose set-up is known come before those where it is estimated."""

    def rank(name: str) -> tuple[bool, str]:
        opened = Opened(visit.desk, f"{BUNDLED}/{name}")
        return bool(opened.sketch and opened.sketch.at("estimated")), fold(opened.title)

    return sorted(shelf.bundled_scenarios(), key=rank)


def _card(visit: Visit, ref: str) -> Node:
    home, _slash, name = ref.partition("/")
    delete = home == MINE and icon_button("trash", _("Delete: {name}").format(name=name), do(commands.delete, name))
    try:
        opened = Opened(visit.desk, ref)
    except InputError as error:
        return h.li(".scenario", data_key=ref)[
            h.h3[name], h.p(".remark.mistake")[icon("mistake"), str(error)], h.div(".actions")[delete or None]
        ]
    if opened.sketch and not opened.sketch.is_scenario:
        return None
    title, (verdict, is_current) = opened.title, opened.last_verdict()
    said: Node = h.span(".faint")[_("Open it for a first figure") if opened.sketch else _("The text has a mistake")]
    if verdict and opened.sketch:
        said = [figures.in_short(verdict), None if is_current else h.small(".faint")[_("before the latest changes")]]

    def about(text: str) -> str:
        return text.format(name=title)

    exporting = about(_("Export: {name}"))
    actions: list[Node] = [
        icon_button("copy", about(_("Duplicate: {name}")), do(commands.duplicate, ref)),
        h.a(".button.plain", href=f"/export/{quoted(ref)}", download=True, aria_label=exporting, title=exporting)[
            icon("download")
        ],
        icon_button("quill", about(_("Rename: {name}")), do(show_dialog, "rename", name)) if delete else None,
        icon_button("trash", about(_("Delete: {name}")), do(commands.delete, name)) if delete else None,
    ]
    file = h.small(".faint.path")[f"{name}.toml"] if home == MINE else None
    picture = h.img(src=f"/pictures/{quoted(ref)}?{opened.version}", alt="", loading="lazy")
    address = View(page="scenario", scenario=ref).address
    link = h.a(href=address, data_do=do(go, "scenario", ref), title=opened.shown.description if opened.shown else None)[
        picture, h.h3[title]
    ]
    return h.li(".scenario", data_key=ref)[link, h.div(".said")[said], h.div(".actions")[file, actions]]


def new_dialog(_visit: Visit) -> Node:
    boards = [
        h.label(".board-choice")[
            h.input(".unseen", type="radio", name="board", value=board, checked=not at),
            h.img(src=f"/pictures/boards/{board}", alt="", loading="lazy"),
            name,
        ]
        for at, (board, name) in enumerate(shelf.board_names().items())
    ]
    title = h.input(type="text", name="name", maxlength="80", placeholder=_("My scenario"), autofocus=True)
    form = h.form(".stack", data_submit=do(commands.create))[
        h.label(".setting")[h.span[_("Title")], title],
        h.div(".boards", role="radiogroup", aria_label=_("Board"))[boards],
        h.button(".primary.big")[_("Create")],
    ]
    return modal(_("New scenario"), form, kind="wide")


def rename_dialog(visit: Visit) -> Node:
    name = str(visit.view.dialog[-1])
    title = h.input(
        type="text",
        name="name",
        maxlength="80",
        required=True,
        autofocus=True,
        value=Opened(visit.desk, f"{MINE}/{name}").title,
    )
    form = h.form(".stack", data_submit=do(commands.rename, name))[
        h.label(".setting")[h.span[_("Title")], title], h.button(".primary")[_("Rename")]
    ]
    return modal(_("Rename"), form)


def trash_dialog(visit: Visit) -> Node:
    lines = [
        h.li(".row.apart")[
            h.span[f"{each.name}.toml ", h.small(".faint")[moment(each.time)]],
            button(
                _("Bring it back"),
                do(commands.bring_back, each.id),
                aria_label=_("Bring back: {name}").format(name=each.name),
            ),
        ]
        for each in visit.desk.folder.trashed()
    ]
    return modal(_("Trash"), h.ul(".stack")[lines] if lines else h.p(".faint")[_("The trash is empty.")])
