"""Commands that change one key of the scenario, or its whole text."""

from __future__ import annotations

import json
import re
from typing import Any, Literal

from sim.api.editing.cards import dice_of, pot_of, with_die
from sim.api.editing.grammar import required_part, slot_at
from sim.api.editing.tables import KeyPath, Tables, as_int, as_list, as_names, fold, read_value
from sim.app.commands.looking import ask, select
from sim.app.commands.registry import command
from sim.app.edits import patterns, placing
from sim.app.edits.draft import Draft
from sim.app.store.folder import Conflict
from sim.app.visit import Visit
from sim.errors import InputError
from sim.report.language import Language, _, language

_NEW_CARDS: dict[str, Tables] = {
    "sheets": {
        "gems": 10,
        "melee": {"die": "O", "limit": 4},
        "ranged": {"die": "Y", "limit": 3},
        "guard": {"die": "O"},
        "manipulation": {"die": "O", "limit": 3},
        "move": {"base": 2, "limit": 4},
        "encumbrance": {"max": 10, "slowed_at": [7, 9]},
    },
    "tiles": {"movement": 2, "armor": 1, "melee": "1O"},
    "items": {"encumbrance": 1},
    "spells": {
        "cost": 2,
        "target": {"is": "enemies", "in_sight_of": "actor"},
        "do": [{"attack": "target", "dice": "2O"}],
    },
}


@command
def put(visit: Visit, path: KeyPath, value: Any) -> None:
    """None removes the key."""
    with visit.editing() as draft:
        _bring_event_tile(draft, path)
        draft.set(path, value)
    if value is None:
        visit.view.pick = None


@command
def enter(visit: Visit, path: KeyPath, kind: Literal["text", "whole", "toml", "json"], typed: str) -> None:
    """From a field. An empty one removes the key."""
    value: Any
    if not typed.strip():
        value = None
    elif kind == "whole":
        if not re.fullmatch(r"[+-]?\d{1,6}", typed.strip()):
            raise InputError(_("Type a whole number."))
        value = int(typed)
    else:
        value = typed if kind == "text" else json.loads(typed) if kind == "json" else read_value(typed)
    put(visit, path, value)


@command
def shift(visit: Visit, path: KeyPath, default: int | None, low: int, high: int, step: int) -> None:
    """A number that has no default can be stepped down to nothing."""
    with visit.editing() as draft:
        value = as_int(draft.get(path), max(low, 1) - 1 if default is None else default) + step
        draft.set(path, None if default is None and value < low else max(low, min(high, value)))


@command
def change_dice(visit: Visit, path: KeyPath, die: str, step: int) -> None:
    """A hero's space has a single die, which another replaces."""
    with visit.editing() as draft:
        is_single = path[-1] == "die" and step > 0
        draft.set(path, pot_of([die] if is_single else with_die(dice_of(draft.get(path)), die, step)) or None)


@command
def retitle(visit: Visit, title: str) -> None:
    """In the language that is shown."""
    is_french = language() == Language.FRENCH and visit.sketch.at("french")
    if fold(title):
        put(visit, ("french" if is_french else "name",), title.strip())


@command
def extend(visit: Visit, path: KeyPath, chosen: str) -> None:
    """From a menu, each of whose options is a key to add to this table and its first value, in JSON."""
    key, value = json.loads(chosen)
    with visit.editing() as draft:
        _bring_event_tile(draft, path)
        if key is None:
            draft.append(path, value)
        else:
            draft.set((*path, key), value)


@command
def add_condition(visit: Visit, side: Literal["heroes", "overlord"], join: Literal["all", "any"], chosen: str) -> None:
    with visit.editing() as draft:
        patterns.add_way_to_win(draft, side, json.loads(chosen)[1], join)


@command
def reorder(visit: Visit, path: KeyPath, start: int, to: int) -> None:
    with visit.editing() as draft:
        placing.reorder(draft, path, start, to)
    if visit.view.selected == ("tile", start):
        visit.view.selected = ("tile", to)


@command
def picked(visit: Visit, name: str) -> None:
    """An answer to the question that `ask` put."""
    if (pick := visit.view.pick) is None:
        return
    with visit.editing() as draft:
        entries, terrain = as_list(draft.get(pick.path)), draft.sketch.terrain
        kept = [each for each, said in zip(entries, as_names(entries), strict=True) if fold(said) != fold(name)]
        if pick.how == "sight" and terrain:
            origin = str(pick.path[-1])
            if fold(origin) != fold(name):
                sees = terrain.number(name) in terrain.sees(terrain.number(origin) or 0)
                placing.change_sight(draft, origin, name, sees=not sees)
        elif pick.how == "one":
            draft.set(pick.path, name)
            visit.view.pick = None
        elif pick.how == "list" or kept == entries:
            draft.set(
                pick.path,
                [*entries, name]
                if entries or pick.shelf not in ("pieces", "area", "areas") or pick.how == "list"
                else name,
            )
        else:
            draft.set(pick.path, kept or "")


@command
def narrow(visit: Visit, path: KeyPath) -> None:
    """From "these" to "these, if they pass a test"."""
    with visit.editing() as draft:
        draft.set(path, {"is": draft.get(path) or "models", "in": ""})
    ask(visit, (*path, "in"), "areas", "some")


@command
def add_entry(visit: Visit, path: KeyPath, name: str) -> None:
    """A new rule, action, counter or choice."""
    model = slot_at(path).model or slot_at(("event", "choices")).model
    with visit.editing() as draft:
        _bring_event_tile(draft, path)
        key, taken = draft.free_key(str(path[-1]), name), draft.sketch.entries(*path)
        while key in taken:
            key += "-x"
        draft.set((*path, key), (required_part(model) if model else {}) or {"start": 0})


@command
def add_pattern(visit: Visit, name: str) -> None:
    with visit.editing() as draft:
        blank = patterns.patterns()[name].add(draft)
    visit.view.pick = None
    if blank:
        ask(visit, *blank, "some")


@command
def make_card(visit: Visit, typed: dict[str, str]) -> None:
    table, name = typed["table"], typed["name"].strip()[:80] or _("My card")
    if not fold(name):
        raise InputError(_("Give it a name."))
    with visit.editing() as draft:
        key = draft.free_key(table, f"my-{name}" if name in draft.sketch.cards(table) else name)
        draft.set((table, key), {"name": name, **_NEW_CARDS[table]})
    visit.view.dialog = ()
    select(visit, ("card", table, key))


@command
def write_text(visit: Visit, text: str) -> None:
    """If the file has changed meanwhile, it stays, and this text is kept in the history."""
    data = visit.opened.encoded(text)
    try:
        visit.save(data)
    except Conflict:
        visit.desk.folder.history(visit.opened.name).record(data, "aside")
        cause = _("The file was changed elsewhere, and is shown as it is now. What you typed is kept in History.")
        raise Conflict(cause) from None


@command
def undo(visit: Visit) -> None:
    if (history := visit.opened.history) and history.log.undo:
        visit.save(history.content(history.log.undo[-1]), "undo")
        visit.view.pick = None


@command
def redo(visit: Visit) -> None:
    if (history := visit.opened.history) and history.log.redo:
        visit.save(history.content(history.log.redo[-1]), "redo")
        visit.view.pick = None


@command
def restore(visit: Visit, digest: str) -> None:
    if (history := visit.opened.history) and history.has(digest):
        visit.save(history.content(digest), "restore")


def _bring_event_tile(draft: Draft, path: KeyPath) -> None:
    """Once the event is given something to do, its tile joins the River."""
    if path[0] == "event" and draft.get(("event",)) is None:
        placing.add_event_tile(draft)
