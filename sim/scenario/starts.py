"""Which card a table of a scenario starts from."""

from __future__ import annotations

from dataclasses import dataclass

from sim.scenario.catalog import Shelf, load_catalog
from sim.scenario.text.reading import Tables
from sim.scenario.text.spelling import find_key
from sim.scenario.text.tables import Table


@dataclass(frozen=True)
class Start:
    kind: str  # of card
    pointer: str  # the key that names the card
    telltale: tuple[str, ...]  # with one of these keys, a table under an unknown name is taken for homebrew
    needed: tuple[str, ...]  # with all of these, it is a whole card

    @property
    def shelf(self) -> Shelf[Table]:
        shelf: Shelf[Table] = getattr(load_catalog(), self.kind)
        return shelf

    def is_whole(self, entry: Tables) -> bool:
        return all(find_key(entry, key) for key in self.needed)

    def looks_homebrew(self, entry: Tables) -> bool:
        return not self.telltale or any(find_key(entry, key) for key in self.telltale)


_SHEET = Start(
    "sheets",
    "sheet",
    ("gems", "melee", "move"),
    ("gems", "melee", "ranged", "guard", "manipulation", "move", "encumbrance"),
)
_TILE = Start("tiles", "tile", ("movement", "armor"), ("movement", "armor"))
STARTS = {
    "sheets": _SHEET,
    "tiles": _TILE,
    "items": Start("items", "item", (), ()),
    "spells": Start("spells", "spell", ("do",), ("cost", "do")),
    "heroes": _SHEET,
    "allies": _TILE,
    "units": _TILE,
}
