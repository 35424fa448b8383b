"""What each item, spell, skill and gem is worth: the win rate with it, less the win rate without."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.scenario.models.cards import Spell
from sim.scenario.settings import written
from sim.scenario.text.mistakes import ScenarioError
from sim.scenario.text.spelling import Index
from sim.scenario.text.tables import Table
from sim.study.adapting import standings
from sim.study.comparing.compare import CompareFindings, Price
from sim.study.comparing.equipment import Bearer, bearer, bearers, gear_of, skill_name
from sim.study.core import Study
from sim.study.variants import Variant, base_of, check_count, varied

Change = tuple[str, Price, str | None]  # what is priced, how, and the setting; None if it would overload the hero


def price(study: Study, hero: str | None, pool: Sequence[str]) -> tuple[CompareFindings, list[Variant]]:
    scenario = study.scenario
    heroes = list(bearers(scenario).values()) if hero is None else [bearer(scenario, hero)]
    changes = [
        (f"{who.name}: {name}", how, change) for who in heroes for name, how, change in _changes(scenario, who, pool)
    ]
    if hero is None:
        gem = written("overlord.reserve", scenario.model.overlord.reserve + 1)
        changes.append(("Overlord: +1", Price("gem", True), gem))
    check_count(len(changes), Message("things to price"))
    variants, prices, unpriced = [base_of(study)], dict[str, Price](), []
    for name, how, change in changes:
        if name in prices:  # a second copy
            continue
        if change is None:
            unpriced.append(name)
            continue
        try:
            variants.append(varied(study, name, [change]))
            prices[name] = how
        except ScenarioError:  # a rule names it, say
            unpriced.append(name)
    base, *others = standings(study, variants)
    worth = [each if prices[each.name].added else replace(each, difference=-each.difference) for each in others]
    return CompareFindings([base, *worth], prices=prices, unpriced=unpriced), variants


def _spell_names(scenario: LoadedScenario) -> Index[str]:
    """The names of the catalog's spells in play. An author's own go by what he wrote."""
    names: Index[str] = Index()
    for label, card in scenario.cards.items():
        if isinstance(card, Spell) and card.box:
            names.add(label.id, label.name, (label.name, label.french))
    return names


def _changes(scenario: LoadedScenario, who: Bearer, pool: Sequence[str]) -> Iterator[Change]:
    sheet, spells = who.sheet, _spell_names(scenario)
    own = gear_of(scenario, sheet.items)
    kinds: dict[str, tuple[list[str], Sequence[str | Table]]] = {
        "item": ([gear.name for gear in own], list(sheet.items)),
        "spell": ([spells.get(spell.name, spell.name) for spell in sheet.spells], sheet.spells),
        "skill": ([skill_name(skill.name) for skill in sheet.skills], sheet.skills),
    }
    for kind, (names, entries) in kinds.items():
        values = [each if isinstance(each, str) else each.model_dump(exclude_defaults=True) for each in entries]
        for at, name in enumerate(names):
            yield name, Price(kind, False), written(f"{who.key}.{kind}s", values[:at] + values[at + 1 :])
    for gear in gear_of(scenario, pool):
        added = written(f"{who.key}.items", [*sheet.items, gear.id]) if who.can_carry([*own, gear]) else None
        yield f"+{gear.name}", Price("item", True), added
    yield "+1", Price("gem", True), written(f"{who.key}.gems", sheet.gems + 1)
