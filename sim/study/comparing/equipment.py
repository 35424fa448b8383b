"""A scenario's heroes and items, as the studies of loadouts and prices need them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sim.errors import InputError
from sim.messages import Message
from sim.scenario.catalog import load_catalog
from sim.scenario.load import LoadedScenario
from sim.scenario.models.cards import Item, Sheet
from sim.scenario.models.setup import Hero
from sim.scenario.names import named
from sim.scenario.text.spelling import Index
from sim.study.comparing.compare import Burden


@dataclass(frozen=True, order=True)
class Gear:
    id: str
    name: str
    encumbrance: int
    copies: int | None
    skills_lost_later: int = 0


@dataclass(frozen=True)
class Bearer:
    key: str  # for settings
    name: str
    sheet: Hero

    def can_carry(self, gear: Sequence[Gear]) -> bool:
        return self.burden(gear).encumbrance <= self.sheet.encumbrance.max

    def burden(self, gear: Sequence[Gear]) -> Burden:
        load = sum(each.encumbrance for each in gear)
        slowed, lost = slowing(self.sheet, load, sum(each.skills_lost_later for each in set(gear)))
        return Burden(load, slowed, list(map(skill_name, lost)))


def slowing(sheet: Sheet, load: int, skills_lost_later: int = 0) -> tuple[int, list[str]]:
    """The movement points and the skills that a load costs."""
    lost = [skill.name for skill in sheet.skills if skill.lost_at and skill.lost_at + skills_lost_later <= load]
    return sum(load >= limit for limit in sheet.encumbrance.slowed_at), lost


def skill_name(skill: str) -> str:
    return load_catalog().skills[skill].name or skill


def bearers(scenario: LoadedScenario) -> Index[Bearer]:
    heroes: Index[Bearer] = Index()
    for label, sheet in zip(scenario.names.pieces, scenario.model.heroes.values(), strict=False):
        heroes.add(label.id, Bearer(f"heroes.{label.id}", label.name, sheet), (label.name, label.french))
    return heroes


def bearer(scenario: LoadedScenario, name: str) -> Bearer:
    heroes = bearers(scenario)
    if name not in heroes:
        raise InputError(
            Message('there is no hero called "{name}" in this scenario. {hint}', name=name, hint=heroes.suggest(name))
        )
    return heroes[name]


def gear_of(scenario: LoadedScenario, names: Sequence[str]) -> list[Gear]:
    """The scenario's own cards come before the catalog's."""
    catalog, own = load_catalog().items, scenario.model.items

    def gear(written: str, card: Item) -> Gear:
        label = named((), catalog.id_for(written, card.item, Index(own)), card.name, card.french)
        later = card.gives.skills_lost_later if card.gives else None
        return Gear(label.id, label.name, card.encumbrance, card.copies, later if isinstance(later, int) else 0)

    shelf = catalog.originals_as(lambda card_id: gear(card_id, catalog[card_id]))
    for written, card in own.items():
        shelf.add(gear(written, card).id, gear(written, card), (card.name, card.french))
    shelf = catalog.fill_up(shelf, lambda card_id: gear(card_id, catalog[card_id]))
    for name in names:
        if name not in shelf:
            raise InputError(Message('there is no item called "{name}". {hint}', name=name, hint=shelf.suggest(name)))
    return [shelf[name] for name in names]
