"""Models that cannot do what they were given to do. These checks are quick, so every command that plays makes them."""

from __future__ import annotations

from collections.abc import Iterator

from sim.engine.state.codes import Ban, Place, Role, Side, Skill, Stat
from sim.engine.state.script import Effect
from sim.jit.bits import first
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import Mistake
from sim.study.checking.outlook import Outlook

_SPELL_CASTER_BIT = Skill.SPELL_CASTER.bit_length() - 1


def roster_warnings(scenario: LoadedScenario, outlook: Outlook) -> list[Mistake]:
    checks = (_idle_spells, _leaderless_allies, _idle_units)
    return [*_overloaded_heroes(scenario), *(warning for check in checks for warning in check(scenario, outlook))]


def _load(scenario: LoadedScenario, hero: int) -> int:
    specs = [scenario.record.pieces[thing] for thing in scenario.record.things]
    return sum(spec.card.encumbrance for spec in specs if spec.place == Place.HELD and spec.holder == hero)


def _skills_lost_later(scenario: LoadedScenario, hero: int) -> int:
    record = scenario.record
    specs = [record.pieces[thing] for thing in record.things]
    gifts = {index for spec in specs if spec.place == Place.HELD and spec.holder == hero for index in spec.card.gifts}
    return sum(each.amount for index in gifts if (each := record.modifiers[index]).stat == Stat.SKILLS_LOST_LATER)


def _overloaded_heroes(scenario: LoadedScenario) -> Iterator[Mistake]:
    for hero in scenario.record.heroes:
        label, load, most = (
            scenario.names.units[hero],
            _load(scenario, hero),
            scenario.record.sheets[hero].max_encumbrance,
        )
        if load > most:
            cause = Message(
                "{name} is overloaded, with {load} for a limit of {most}, and drops the excess at the start",
                name=label.name,
                load=load,
                most=most,
            )
            yield scenario.warning((*label.key, "items"), cause, Message("Take an item away."))


def _idle_spells(scenario: LoadedScenario, outlook: Outlook) -> Iterator[Mistake]:
    record = scenario.record
    for unit, label in enumerate(scenario.names.units):
        model = first(record.units[unit].models)
        if not any(record.abilities[ability].spell for ability in record.pieces[model].abilities):
            continue
        if not outlook.skills(model) & Skill.SPELL_CASTER:
            cause = Message("{name} has spells but not Spell Caster, and so can never cast them", name=label.name)
            yield scenario.warning(
                (*label.key, "spells"), cause, Message('List its skills, with "spell-caster" among them.')
            )
        elif model in record.heroes:
            load, lost_at = _load(scenario, model), record.sheets[model].lost_at[_SPELL_CASTER_BIT]
            lost_at += _skills_lost_later(scenario, model)
            if load >= lost_at and not outlook.gains(model) & Skill.SPELL_CASTER:
                cause = Message(
                    "{name} starts with an encumbrance of {load}, and loses Spell Caster from {lost_at}",
                    name=label.name,
                    load=load,
                    lost_at=lost_at,
                )
                yield scenario.warning((*label.key, "items"), cause, Message("Take an item away."))


def _needs_no_orders(outlook: Outlook, model: int) -> bool:
    """Whether a rule makes it act, or the file says that nothing is to."""
    spec = outlook.record.pieces[model]
    passive = spec.side == Side.NEITHER or spec.bans & (Ban.BE_COMMANDED | Ban.BE_ACTIVATED)
    return bool(passive or outlook.deeds(Effect.ACTIVATE, model) or outlook.deeds(Effect.STRIKE, model))


def _leaderless_allies(scenario: LoadedScenario, outlook: Outlook) -> Iterator[Mistake]:
    record = scenario.record
    if any(outlook.skills(hero) & Skill.LEADERSHIP for hero in record.heroes):
        return
    for unit, label in enumerate(scenario.names.units):
        model = first(record.units[unit].models)
        led = any(model in modifier.led for hero in record.heroes for modifier in outlook.modifiers(hero))
        if model in record.allies and not (led or _needs_no_orders(outlook, model)):
            cause = Message("no hero has Leadership, so {name} will never act", name=label.name)
            yield scenario.warning(
                label.key, cause, Message('Add a hero such as belit, or give one the skill "leadership".')
            )


def _idle_units(scenario: LoadedScenario, outlook: Outlook) -> Iterator[Mistake]:
    record = scenario.record
    for index, label in list(enumerate(scenario.names.units))[record.hero_count :]:
        unit = record.units[index]
        model = first(unit.models)
        if record.pieces[model].role != Role.ALLY and not unit.tiles and not _needs_no_orders(outlook, model):
            cause = Message("{name} is on no tile, and so will never act", name=label.name)
            yield scenario.warning(label.key, cause, Message('Add "{id}" to overlord.river.', id=label.id))
        if not any(_appears(outlook, each) for each in unit.models):
            cause = Message("{name} starts beside the board, and nothing brings it in", name=label.name)
            yield scenario.warning(
                label.key, cause, Message("Give it areas, or write a rule that puts it on the board.")
            )


def _appears(outlook: Outlook, model: int) -> bool:
    spec = outlook.record.pieces[model]
    recruited = outlook.record.units[spec.unit].reinforcement_cost and outlook.deeds(Effect.REINFORCE, model)
    put = any(deed.step.value == Place.BOARD for deed in outlook.deeds(Effect.PUT, model))
    return bool(spec.place == Place.BOARD or recruited or put)
