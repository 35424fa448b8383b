"""The common ways to win and the common special rules, ready to fill in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sim.api.editing.tables import KeyPath, Tables, as_list, as_table, find_key
from sim.app.edits import placing
from sim.app.edits.draft import Draft
from sim.report.language import _

Blank = tuple[KeyPath, str]  # what to ask for first: its path, and the shelf to choose from


@dataclass(frozen=True)
class Pattern:
    name: str
    hint: str
    symbol: str
    add: Callable[[Draft], Blank | None]


def patterns() -> dict[str, Pattern]:
    return {
        "kill": Pattern(_("Kill"), _("The heroes must kill a leader, or destroy a thing."), "sword", _kill),
        "escape": Pattern(_("Escape"), _("The heroes must leave the board by an exit."), "exit", _escape),
        "carry-out": Pattern(_("Carry out"), _("The heroes must carry something off the board."), "weight", _carry_out),
        "hold": Pattern(_("Hold"), _("The heroes must keep an area to themselves."), "banner", _hold),
        "escort": Pattern(_("Escort"), _("Someone must reach an exit alive."), "shield", _escort),
        "survive": Pattern(_("Survive"), _("The heroes must last until the end."), "hourglass", _survive),
        "search": Pattern(_("Search"), _("Something is hidden in one of several areas."), "search", _search),
        "reinforce": Pattern(_("Reinforce"), _("The event tile brings minions back."), "again", _reinforce),
        "alarm": Pattern(_("Alarm"), _("The Overlord grows stronger once a hero enters an area."), "bell", _alarm),
    }


def add_way_to_win(draft: Draft, side: str, condition: Tables, join: str = "all") -> KeyPath:
    """Gives the path of the new condition."""
    path: KeyPath = ("victory", side)
    old = as_table(draft.get(path))
    if not old:
        draft.set(path, condition)
        return path
    key = find_key(old, join) if len(old) == 1 else None
    others = as_list(old[key]) if key else [old]
    draft.set(path, {join: [*others, condition]})
    return (*path, join, len(others))


def _kill(draft: Draft) -> Blank:
    return (*add_way_to_win(draft, "heroes", {"dead": ""}), "dead"), "pieces"


def _escape(draft: Draft) -> Blank | None:
    add_way_to_win(draft, "heroes", {"escaped": "heroes"})
    return _exits(draft)


def _carry_out(draft: Draft) -> Blank | None:
    things = [piece.id for piece in draft.sketch.pieces if piece.table == "things"]
    what: Any = things or placing.add_thing(draft, _("treasure"), {"encumbrance": 2, "areas": ""})
    add_way_to_win(draft, "heroes", {"carried_out": what})
    exits = _exits(draft, "edge" if not things else "")
    return exits if things else (("things", what, "areas"), "area")


def _hold(draft: Draft) -> Blank:
    return (*add_way_to_win(draft, "heroes", {"hold": "", "for_rounds": 1}), "hold"), "areas"


def _escort(draft: Draft) -> Blank | None:
    pieces = draft.sketch.pieces
    wards = [each.id for each in pieces if each.table == "allies"] or [
        each.id for each in pieces if each.table == "heroes"
    ]
    ward = wards[-1] if wards else ""
    add_way_to_win(draft, "heroes", {"fled": ward})
    add_way_to_win(draft, "overlord", {"dead": ward}, "any")
    return _exits(draft)


def _survive(draft: Draft) -> None:
    draft.set(("victory", "time_out"), None)
    draft.set(("victory", "survive"), "heroes")


def _search(draft: Draft) -> Blank:
    thing = placing.add_thing(draft, _("treasure"), {"encumbrance": 1})
    key = draft.free_key("secrets", _("hiding place"))
    draft.set(("secrets", key), {"things": thing, "among": "", "search": "simple"})
    if draft.get(("victory", "heroes")) is None and draft.get(("victory", "survive")) is None:
        add_way_to_win(draft, "heroes", {"found": thing})
    return ("secrets", key, "among"), "areas"


def _reinforce(draft: Draft) -> Blank:
    if draft.get(placing.REINFORCEMENT) is None:
        placing.add_reinforcements(draft, "")
    return placing.REINFORCEMENT, "areas"


def _alarm(draft: Draft) -> Blank:
    key = draft.free_key("special", _("alarm"))
    rule = {"when": {"enters": "heroes", "in": ""}, "times": 1, "do": [{"increase": "recovery", "by": 2}]}
    draft.set(("special", key), rule)
    return ("special", key, "when", 0, "in"), "areas"


def _exits(draft: Draft, start: str = "") -> Blank | None:
    if draft.get(("exits",)):
        return None
    terrain = draft.sketch.terrain
    draft.set(("exits",), start if terrain and terrain.picked(start) else "")
    return ("exits",), "areas"
