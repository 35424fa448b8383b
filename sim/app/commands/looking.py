"""Commands that change only what the tab shows."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import Json

from sim.api.editing.cards import with_die
from sim.api.editing.pieces import TABLES
from sim.api.editing.tables import KeyPath, as_names, fold
from sim.api.playing.scenes import Focus
from sim.app.commands.registry import command
from sim.app.view import Pick, Ref
from sim.app.visit import Visit

CARD_TABLES = ("sheets", "tiles", "items", "spells")


@command
def go(visit: Visit, page: Literal["library", "scenario", "dice"], scenario: str = "") -> None:
    visit.view.go(page, scenario)


@command
def show_tab(visit: Visit, tab: str, form: dict[str, Any] | None = None) -> None:
    view = visit.view
    view.tab, view.hand, view.pick, view.selected = tab, (), None, ()
    view.form |= form or {}


@command
def show_variant(visit: Visit, variant: str) -> None:
    view = visit.view
    view.variant, view.hand, view.pick, view.selected = variant, (), None, ()


@command
def choose(visit: Visit, key: str, value: Any) -> None:
    visit.view.form[key] = value


@command
def choose_json(visit: Visit, key: str, value: Json[Any]) -> None:
    visit.view.form[key] = value


@command
def roll_with(visit: Visit, die: str, step: int) -> None:
    visit.view.form["pot"] = with_die(as_names(visit.view.form.get("pot")), die, step)


@command
def select(visit: Visit, ref: Ref) -> None:
    view = visit.view
    view.tab, view.selected, view.hand, view.pick = "setup", ref, (), None
    view.form.pop("heat", None)


@command
def take(visit: Visit, ref: Ref) -> None:
    """Take something in hand, or put it down again."""
    view = visit.view
    view.hand, view.pick = () if view.hand == ref else ref, None
    view.form.pop("heat", None)


@command
def ask(visit: Visit, path: KeyPath, shelf: str, how: Literal["one", "some", "list", "sight"]) -> None:
    visit.view.pick, visit.view.hand = Pick(path=path, shelf=shelf, how=how), ()
    visit.view.form.pop("pick", None)


@command
def show_dialog(visit: Visit, *dialog: str) -> None:
    visit.view.dialog = dialog


@command
def back(visit: Visit) -> None:
    """One step out, as Escape does."""
    view = visit.view
    if view.dialog:
        view.dialog = ()
    elif view.tab == "play":
        view.look.focus = Focus(view.look.focus.model)
    elif view.pick or view.hand:
        view.pick, view.hand = None, ()
    else:
        view.selected = ()


@command
def reveal(visit: Visit, path: KeyPath, line: int | None) -> None:
    """Go to where a key can be changed."""
    table = fold(str(path[0])) if path and visit.opened.sketch else ""
    if table in (*TABLES, *CARD_TABLES) and path[1:]:
        select(visit, ("piece" if table in TABLES else "card", table, path[1]))
    elif table in ("chests", "overlord"):
        select(visit, (table,))
    elif table in (
        "victory",
        "event",
        "events",
        "special",
        "actions",
        "secrets",
        "face_down",
        "counters",
        "modifiers",
        "exits",
        "rounds",
    ):
        show_tab(visit, "rules")
    else:
        show_tab(visit, "text", {"line": line})
