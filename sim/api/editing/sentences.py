"""A table of a rule as clauses with blanks, in the words of the printed sheet."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from string import Formatter

from sim.api.editing.grammar import Model, Slot, required_part, slots, spaced
from sim.api.editing.labels import label, per_language
from sim.api.editing.tables import Tables, find_key, fold
from sim.report.language import _, language
from sim.report.words import phrasebook
from sim.scenario.language.changes import Change
from sim.scenario.language.effects import VERBS, Activate
from sim.scenario.language.phrases import (
    COMPARISONS,
    QUANTITIES,
    SUBJECTS,
    TESTS,
    Condition,
    Filter,
    Measure,
    TileFilter,
)
from sim.scenario.language.rules import TRIGGERS, PriceTable, Reinforcements, When

# Keys without which another makes no sense, though neither is required alone.
_COMPANIONS = {
    **dict.fromkeys(("attack", "hurt", "poison", "fall"), "dice"),
    **dict.fromkeys(("tag", "untag"), "who"),
    **{"set": "to", "then": "if_"},
}


@dataclass(frozen=True)
class Clause:
    slot: Slot
    parts: list[str | Slot]

    @cached_property
    def wording(self) -> str:
        """With an ellipsis for each blank, for a menu."""
        return " ".join("".join(part if isinstance(part, str) else "…" for part in self.parts).split())


@dataclass(frozen=True, eq=False)
class Sentence:
    """One of `heads` says what the table is about; the model's other keys add to it."""

    model: Model
    book: Mapping[str, str]
    heads: Sequence[str] = ()

    def clause(self, field: str, value: object = None) -> Clause:
        slot = slots(self.model)[field]
        return self._clause(field, slot.kind == "flag" and (value is False or (value is None and bool(slot.default))))

    @cache  # noqa: B019 (a sentence lasts as long as the process)
    def _clause(self, field: str, is_denied: bool) -> Clause:
        known = slots(self.model)
        slot = known[field]
        template = self.book.get(f"not {field}" if is_denied else field) or f"{label(slot.key)} {{value}}"
        parts: list[str | Slot] = []
        for text, name, _format, _conversion in Formatter().parse(template):
            blank = slot if name == "value" else known.get(name or "")
            parts += [re.sub('[()"«»]', "", text), *([blank] if blank else [])]
        return Clause(slot, parts)

    def clauses(self, table: Tables) -> list[Clause]:
        """For the keys that the table states, its head first."""
        known, said, stated = slots(self.model), list[Clause](), set(map(fold, table))
        order = [
            each for each in dict.fromkeys([*self.book, *known]) if each in known and fold(known[each].key) in stated
        ]
        for field in sorted(order, key=lambda field: (field != "if_", field not in self.heads)):
            key = find_key(table, known[field].key)
            if key is not None and not any(known[field] in clause.parts for clause in said):
                said.append(self.clause(field, table[key]))
        return said

    def strays(self, table: Tables) -> list[str]:
        known = {fold(slot.key) for slot in slots(self.model).values()}
        return [key for key in table if fold(key) not in known]

    @cached_property
    def openings(self) -> dict[str, Tables]:
        """Each way to start such a table, by its wording."""
        return {self._wording(head): self.started(head) for head in self.heads}

    def started(self, head: str) -> Tables:
        known = slots(self.model)
        companion = _COMPANIONS.get(head)
        if self.model is Condition:
            companion = "in_" if head in SUBJECTS else "at_least" if head in QUANTITIES else None
        fields = [head, *([companion] if companion in known else [])]
        return {known[field].key: known[field].blank() for field in fields} | required_part(self.model)

    def additions(self, table: Tables) -> dict[str, Slot]:
        """The keys that the table may still take, by their wording."""
        shown = {
            part.key for each in self.clauses(table) for part in (each.slot, *each.parts) if isinstance(part, Slot)
        }
        unfit = self._unfit(table) if self.model is Condition else ()
        fields = (field for field, slot in slots(self.model).items() if slot.key not in shown)
        wanted = (field for field in fields if field not in (*self.heads, *unfit))
        return {self._wording(field): slots(self.model)[field] for field in wanted}

    def _wording(self, field: str) -> str:
        wording = self.clause(field).wording
        return wording if wording.strip("… ") else f"{label(slots(self.model)[field].key)} …"

    def _unfit(self, table: Tables) -> list[str]:
        needs = {TESTS: SUBJECTS, COMPARISONS: QUANTITIES, ("by", "for_rounds"): ("hold",), ("of",): ("counter",)}
        return [
            key for keys, heads in needs.items() if not any(find_key(table, each) for each in heads) for key in keys
        ]


def _quantities() -> dict[str, str]:
    sums = {"sum": _("the sum of {value}"), "difference": _("the difference of {value}")}
    return phrasebook.quantities() | sums | {"product": _("the product of {value}")}


@per_language
def conditions() -> Sentence:
    joins = {"all": _("all of these: {value}"), "any": _("any of these: {value}")}
    book = phrasebook.facts() | phrasebook.subjects(single=False) | phrasebook.tests() | _quantities()
    book |= phrasebook.comparisons() | joins | {"reason": _('called "{value}"')}
    details = (*TESTS, *COMPARISONS, "of", "by", "for_rounds", "reason")
    fields = [field for field in dict.fromkeys([*book, *slots(Condition)]) if field in slots(Condition)]
    return Sentence(Condition, book, [field for field in fields if field not in details])


@per_language
def measures() -> Sentence:
    return Sentence(Measure, _quantities(), QUANTITIES)


@per_language
def triggers() -> Sentence:
    return Sentence(When, phrasebook.triggers(), TRIGGERS)


@per_language
def prices() -> Sentence:
    return Sentence(PriceTable, phrasebook.prices(), tuple(slots(PriceTable)))


def plain(model: Model) -> Sentence:
    """For a table that has no head: a selector's tests, a change, an item's use, a choice."""
    return _plain(model, language())


@cache
def _plain(model: Model, _language: str) -> Sentence:
    if issubclass(model, Change):
        book = {"who": _("for {value}")} | phrasebook.changes()
    elif issubclass(model, Filter | TileFilter):
        book = {"is_": ""} | (phrasebook.tests() if model is Filter else phrasebook.tile_tests()) | {"is_": "{value}"}
    elif issubclass(model, Reinforcements):
        book = {"points": _("{value} points"), "areas": _("in {value}")} | phrasebook.step_details()
        book["who"] = _("for {value}")
    else:
        book = phrasebook.uses() | {"dice": "{value}", "do": "{value}"}
    return Sentence(model, book | {"name": _('called "{value}"')})


@per_language
def _steps() -> list[Sentence]:
    details = phrasebook.step_details() | phrasebook.changes() | {"if_": _("if {value}")}
    details |= {"who": _("for {value}"), "reason": _('called "{value}"')}
    verbs = phrasebook.verbs() | {"then": _("then {value}")}
    return [
        Sentence(
            model,
            {verb: verbs[verb] for verb in heads if verb in verbs}
            | {key: text for key, text in details.items() if key not in heads}
            | (phrasebook.activation_details() if model is Activate else {}),
            heads,
        )
        for model, heads in VERBS.items()
    ]


def step_of(table: Tables) -> Sentence | None:
    keys = set(map(fold, table))
    return next((each for each in _steps() if not keys.isdisjoint(map(fold, each.heads))), None)


@per_language
def step_openings() -> dict[str, Tables]:
    openings = {wording: table for each in _steps() for wording, table in each.openings.items()}
    return dict(sorted(openings.items(), key=lambda each: fold(each[0])))


def choice_names(slot: Slot) -> dict[str, str]:
    names = phrasebook.built_in_names() | phrasebook.newer_names()
    books = (phrasebook.spaces, phrasebook.manners, phrasebook.places_of_tiles, phrasebook.dice_picked)
    fitting = [book for book in (each() for each in books) if set(slot.choices) <= set(book)]
    names |= fitting[0] if fitting else phrasebook.key_values()
    names |= {"nobody": _("nobody"), "game": _("the game"), "round": _("a round"), "turn": _("a turn")}
    names |= {"actor": _("each model"), "target": _("each target"), "item": _("each item")}
    names.setdefault("area", _("each area"))
    names |= {"minion": _("minion"), "leader": _("lieutenant or monster")}
    return {choice: names.get(choice) or spaced(choice) for choice in slot.choices}
