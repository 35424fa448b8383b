"""The rule language read aloud: `Reader(scenario).rule(special)`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any

from sim.report.language import _, contracted, ngettext
from sim.report.words import phrasebook
from sim.report.words.naming import called
from sim.scenario.catalog import load_catalog
from sim.scenario.language.changes import Change
from sim.scenario.language.effects import Activate, Option, Spend, verb_of
from sim.scenario.language.lasting import Lasting
from sim.scenario.language.phrases import (
    Condition,
    Filter,
    Having,
    Landing,
    Multiple,
    Quantities,
    Spending,
    TileFilter,
    Within,
)
from sim.scenario.language.rules import Aimed, Event, Limited, PriceTable, Special
from sim.scenario.language.step import Effect
from sim.scenario.load import LoadedScenario
from sim.scenario.names import Named, named
from sim.scenario.text.spelling import Index, fold
from sim.scenario.text.tables import Table, walk

_SIGNS = {"sum": " + ", "difference": " - ", "product": " \u00d7 ", "quotient": " \u00f7 "}
_SHIFTS = (
    *("movement", "armor", "recovery", "difficulty", "leap_difficulty", "encumbrance"),
    *("cautious_recovery", "aggressive_recovery", "skills_lost_later"),
)
_KEY_VALUES = ("state", "until", "cannot", "can")


def both(parts: Iterable[str]) -> str:
    *others, last = list(parts) or [_("nothing")]
    return _("{some} and {last}").format(some=", ".join(others), last=last) if others else last


def either(parts: Iterable[str]) -> str:
    *others, last = parts
    return _("{some} or {last}").format(some=", ".join(others), last=last) if others else last


def as_sentence(text: str) -> str:
    return contracted(f"{text[:1].upper()}{text[1:].rstrip('.')}.")


class Reader:
    """Without a scenario, it knows the names of the catalog's cards alone."""

    def __init__(self, scenario: LoadedScenario | None = None) -> None:
        self._names: Index[str] = Index()
        pieces = scenario.names.pieces if scenario else []
        self._singles = Index(dict.fromkeys(["actor", "target", "item", "caster", *(label.id for label in pieces)]))
        catalog = load_catalog()
        own = _own_words(scenario.model) if scenario else set()
        for word, name in phrasebook.newer_names().items():
            if word not in own:
                self._names.add(word, name)
        for cards in (catalog.tiles, catalog.skills, catalog.spells, catalog.items):
            # In a scenario, an expansion's name may be the author's own word. The cards in play are learnt below.
            stated = {key: cards.stated[key] for key in (cards.originals if scenario else cards)}
            self._learn(Named(key, card["name"], card.get("french")) for key, card in stated.items())
        if scenario:
            names = scenario.names
            self._learn(
                named((), key, thing.name, thing.french)
                for key, thing in scenario.model.things.items()
                if key not in self._names
            )
            for labels in (scenario.cards, names.abilities, names.counters, names.pieces, names.units, names.areas):
                self._learn(labels)
        spare = {word: name for word, name in phrasebook.lasting_names().items() if word not in self._names}
        for word, name in (phrasebook.built_in_names() | spare).items():
            self._names.add(word, name)

    def _learn(self, labels: Iterable[Named]) -> None:
        for label in labels:
            self._names.add(label.id, called(label), (label.name, label.french))

    def say(self, value: Any) -> str:
        """Any value of a scenario's model."""
        match value:
            case str():
                return self._names.get(value, value)
            case [Effect(), *_rest]:
                return "; ".join(map(self._step, value))
            case list():
                return both(map(self.say, value))
            case dict():
                return either(self._option(key, option) for key, option in value.items())
            case Condition():
                return self._condition(value)
            case Filter():
                return self._filter(value)
            case Within():
                return _("at most {areas} areas from {place}").format(areas=value.areas, place=self.say(value.of))
            case TileFilter():
                tests = ", ".join(self.phrases(value, phrasebook.tile_tests()))
                return f"{self.say(value.is_ or 'tiles')} ({tests})" if tests else self.say(value.is_ or "tiles")
            case Having():
                return both(self.phrases(value, phrasebook.bounds()))
            case Landing():
                return self.phrases(value, {"successes": _("{value} areas along a throw from {from_} at {towards}")})[0]
            case Spending():
                return self.phrases(value, {"who": "{value} ({on})"})[0]
            case Multiple():
                return f"({self.say(value.dice)} \u00d7 {self.say(value.times)})"
            case Quantities():
                return self._quantity(value)
            case PriceTable():
                return self.phrases(value, phrasebook.prices())[0]
            case Change():
                return ", ".join(self.phrases(value, phrasebook.changes()))
            case Lasting():
                return self._lasting(value)
            case Aimed():
                return self.rule(value)
        return str(value)

    def phrases(self, table: Table, book: Mapping[str, str], **words: str) -> list[str]:
        """A phrase for each of the book's keys that the table states. `not key` stands for `key = false`."""
        said = []
        for key, template in book.items():
            field = key.removeprefix("not ")
            value = getattr(table, field) if table.stated(field) else None
            if value not in (None, [], {}) and (value is False) == (key != field):
                others = {name: self._field(table, name) for name in _placeholders(template) - {"value", *words}}
                said.append(template.format(value=self._field(table, field), **others, **words))
        return said

    def rule(self, rule: Special | Aimed) -> str:
        opening = []
        if isinstance(rule, Special):
            opening.append(either(" ".join(self.phrases(when, phrasebook.triggers())) for when in rule.when))
        opening += self.phrases(rule, phrasebook.uses())
        if isinstance(rule, Limited) and rule.times:
            opening.append(_how_often(rule.times, rule.period, rule.subject))
        steps = self.say(rule.do)
        return _("{when}: {steps}").format(when=", ".join(opening), steps=steps) if opening else steps

    def event(self, event: Event) -> str:
        options = [self._option(key, option) for key, option in event.choices.items()]
        if call := event.reinforce:
            text = phrasebook.verbs()["reinforce"].format(value=call.points, in_=self.say(call.areas))
            options.insert(0, ", ".join([text, *self.phrases(call, phrasebook.step_details())]))
        menu = [phrasebook.verbs()["choices"].format(value=either(options))] if len(options) > 1 else options
        return "; ".join([*menu, *map(self._step, event.do)]) or _("nothing")

    def _lasting(self, lasting: Lasting) -> str:
        until = self._field(lasting, "until")
        template = _("from then on, {rule}") if lasting.until == "end-of-game" else _("until {end}, {rule}")
        said = [template.format(end=until, rule=self.rule(rule)) for rule in lasting.rules]
        if lasting.then:
            said.append(_("it lasts until {end}; then {steps}").format(end=until, steps=self.say(lasting.then)))
        return " ".join(map(as_sentence, said))

    def _field(self, table: Table, field: str) -> str:
        value = getattr(table, field)
        if field == "upgrade":
            return both(phrasebook.spaces()[word] for word in value)
        if field == "alive" and isinstance(value, list) and value:
            return either(map(self.say, value))
        if words := _values_of(table, field):
            return either(words[word] for word in ([value] if isinstance(value, str) else value))
        if isinstance(table, Change) and (field in _SHIFTS or field.endswith(("_bonus", "_limit"))):
            return f"{value:+}" if isinstance(value, int) else f"+{self.say(value)}"
        return self.say(value)

    def _filter(self, tests: Filter) -> str:
        said = ", ".join(self.phrases(tests, {key: text for key, text in phrasebook.tests().items() if key != "is_"}))
        if tests.is_ is None:
            return _("those {tests}").format(tests=said)
        return f"{self.say(tests.is_)} ({said})" if said else self.say(tests.is_)

    def _quantity(self, quantity: Quantities) -> str:
        for field in quantity.stated(*_SIGNS):
            return "(" + _SIGNS[field].join(map(self.say, getattr(quantity, field))) + ")"
        return " ".join(self.phrases(quantity, phrasebook.quantities()))

    def _condition(self, condition: Condition) -> str:
        tests = both(self.phrases(condition, phrasebook.tests()) or [_("in play")])
        subject = condition.who or condition.nobody
        single = isinstance(subject, str) and subject in self._singles
        parts = self.phrases(condition, phrasebook.subjects(single=single), tests=tests)
        parts += self.phrases(condition, phrasebook.comparisons(), quantity=self._quantity(condition))
        parts += self.phrases(condition, phrasebook.facts())
        parts += map(self.say, condition.all or [])
        if condition.any:
            options = either(f"({self.say(each)})" for each in condition.any)
            parts.append(f"({options})" if parts else options)
        return ", ".join(parts)

    def _step(self, step: Effect) -> str:
        verb = verb_of(step)
        template = phrasebook.verbs()["put between" if step.stated("between") else verb]
        details = phrasebook.step_details() | phrasebook.changes()
        details |= phrasebook.activation_details() if isinstance(step, Activate) else {}
        told = {verb, *_placeholders(template)}
        opening = self.phrases(step, {verb: template}) or [template.format_map(_Nothing())]
        text = ", ".join(opening + self.phrases(step, {key: each for key, each in details.items() if key not in told}))
        return self._guarded(step.if_, text)

    def _option(self, key: str, option: Option) -> str:
        name = called(named((), key, option.name, option.french))
        return f"{name} ({self._guarded(option.if_, self.say(option.do))})"

    def _guarded(self, condition: Condition | None, text: str) -> str:
        return _("if {condition}, {step}").format(condition=self.say(condition), step=text) if condition else text


class _Nothing(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return _("nothing")


def _own_words(model: Table) -> set[str]:
    """A scenario's tags, and the names that its steps give."""
    tables = [table for _path, table in walk(model)]
    words = [word for table in tables for word in getattr(table, "tags", ())]
    return {
        fold(word) for word in words + [getattr(table, key) for table in tables for key in table.stated("as_", "tag")]
    }


def _placeholders(template: str) -> set[str]:
    return {name for _text, name, _format, _conversion in Formatter().parse(template) if name}


def _values_of(table: Table, field: str) -> dict[str, str]:
    """The words for a key's values, if it takes one of a few."""
    if field in ("face", "end") or (field == "state" and isinstance(table, TileFilter)):
        return phrasebook.places_of_tiles()
    if field in _KEY_VALUES or (field in ("from_", "to") and table.stated("gems")):
        return phrasebook.key_values()
    if field == "roll_for" or (field == "on" and isinstance(table, Spend | Spending)):
        return phrasebook.spaces()
    return phrasebook.manners() if field == "how" else phrasebook.dice_picked() if field == "reroll" else {}


def _how_often(times: int, period: str, subject: str | None) -> str:
    if (times, period, subject) == (1, "game", "actor"):
        return _("once for each model")
    often = {
        "game": ngettext("{times} time in a game", "{times} times in a game", times),
        "round": ngettext("{times} time in a round", "{times} times in a round", times),
        "turn": ngettext("{times} time in a turn", "{times} times in a turn", times),
    }[period].format(times=times)
    return {
        "actor": _("{often} for each model"),
        "target": _("{often} for each target"),
        "item": _("{often} for each item"),
        "area": _("{often} in each area"),
    }.get(subject or "", "{often}").format(often=often)
