"""What the words of a rule can refer to: its occasion (`actor`, `here`) and its named results."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal

from sim.engine.state.codes import Side
from sim.engine.state.limits import MAX_SLOTS
from sim.engine.state.script import Slot
from sim.messages import Message
from sim.scenario.compiler.build import Build
from sim.scenario.names import Named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

Kind = Literal["piece", "area", "number", "tile"]

_OCCASION: dict[str, tuple[int, Kind]] = {
    "actor": (Slot.ACTOR, "piece"),
    "target": (Slot.TARGET, "piece"),
    "item": (Slot.ITEM, "piece"),
    "here": (Slot.HERE, "area"),
    "from": (Slot.FROM, "area"),
    "amount": (Slot.AMOUNT, "number"),
}


@dataclass
class Scope:
    build: Build
    owner: Named  # the rule, spell or action
    side: Side | None = None  # who chooses, unless a step says
    slots: dict[str, tuple[int, Kind]] = field(default_factory=dict)  # by folded name
    next_slot: int = Slot.OWN
    can_cancel: bool = False
    can_reroll: bool = False
    referee: bool = False  # it may read secrets: no policy evaluates what is compiled in it

    def knowing(self, *words: str) -> Scope:
        known = {word: _OCCASION[word] for word in words if word != "tile"}
        if "tile" in words and not self.build.is_taken("tile"):
            known["tile"] = (Slot.AMOUNT, "tile")
        return replace(self, slots=self.slots | known)

    def inner(self) -> Scope:
        """For a block, whose named results end with it."""
        return self.knowing()

    def bind(self, at: KeyPath, name: str | None, kind: Kind) -> int:
        if self.next_slot == MAX_SLOTS:
            self.build.too_many(at, MAX_SLOTS - Slot.OWN, Message("named results and loops at once in a rule"))
        slot, self.next_slot = self.next_slot, self.next_slot + 1
        if name is not None:
            build = self.build
            names: dict[Kind, Container[str]] = {
                "piece": build.groups,
                "area": build.regions,
                "number": build.counters,
                "tile": build.tiles,
            }
            taken = names[kind]
            # The catalog's spells must work whatever a scenario calls its own things.
            if fold(name) in (*_OCCASION, "round") or (name in taken and at[0] not in ("spells", "items")):
                self.build.refuse(
                    (*at, "as"), Message('"{name}" already means something', name=name), Message("Choose another name.")
                )
            self.slots[fold(name)] = (slot, kind)
        return slot

    def lacks(self, at: KeyPath, word: str) -> bool:
        """Refuse a word of the occasion that this rule's trigger does not supply."""
        if fold(word) in _OCCASION and fold(word) not in self.slots:
            known = [each for each in _OCCASION if each in self.slots]
            hint = Message("Here you can use: {names}.", names=", ".join(known)) if known else Message("Use a name.")
            self.build.refuse(at, Message('there is no "{word}" at this point', word=fold(word)), hint)
            return True
        return False
