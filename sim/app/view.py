"""What one tab is looking at. The tab holds it and sends it with each command, so the server remembers no tab."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict

from sim.api.editing.tables import KeyPath
from sim.api.playing.scenes import Focus
from sim.report.language import Language

# What can be clicked, dragged or dropped on, as its kind and what tells it from its like:
#   ("area", id)  ("border", id, id)  ("tile", slot)  ("piece", table, key)  ("token", table, key, index, area)
#   ("card", table, id)  ("marker", kind)  ("away",)
Ref = tuple[str | int, ...]

_IN_ADDRESS = ("page", "scenario", "variant", "tab", "game")


class Pick(BaseModel):
    """A blank that is being filled in. `how`: one name, several, a list that may repeat, or sight from an area."""

    path: KeyPath
    shelf: str
    how: Literal["one", "some", "list", "sight"] = "some"


class Look(BaseModel):
    """Where a tab is in a game."""

    step: int | None = None  # None for the latest
    is_running: bool = False  # it moves on by itself, a step at a time
    focus: Focus = Focus()
    ticket: str = ""  # of the decision that it shows
    asked: Literal["", "hint", "play_out"] = ""  # of the coach, about this step


class View(BaseModel):
    model_config = ConfigDict(validate_assignment=True)

    page: Literal["library", "scenario", "dice"] = "library"
    scenario: str = ""  # mine/NAME or bundled/NAME
    variant: str = ""
    tab: str = "setup"
    game: str = ""  # the one that the Play tab shows
    look: Look = Look()
    language: Language = Language.ENGLISH
    version: str = ""  # the digest of the text that the tab shows
    selected: Ref = ()
    hand: Ref = ()  # what the next click on the board places
    pick: Pick | None = None
    dialog: Ref = ()
    form: dict[str, Any] = {}  # what is typed or chosen, and is no part of the scenario

    @classmethod
    def at(cls, query: Mapping[str, str]) -> View:
        stated = {key: query[key] for key in _IN_ADDRESS if key in query}
        return cls.model_validate(({"page": "scenario"} if "scenario" in query else {}) | stated)

    @property
    def address(self) -> str:
        stated = self.model_dump(
            include=set(_IN_ADDRESS) - ({"page"} if self.page == "scenario" else set()), exclude_defaults=True
        )
        return f"/?{urlencode(stated, safe='/')}".rstrip("?")

    def text(self, key: str, default: str = "") -> str:
        return str(self.form.get(key, default))

    def number(self, key: str, default: int, low: int = 0, high: int = 99) -> int:
        given = str(self.form.get(key))
        return max(low, min(high, int(given))) if given.isdecimal() and len(given) < 9 else default

    def go(self, page: str, scenario: str = "") -> None:
        blank = View.model_validate({"page": page, "scenario": scenario, "language": self.language})
        for field in View.model_fields:
            setattr(self, field, getattr(blank, field))
