"""The words and tables for a hero's attacks, Guard and locks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sim.dice.fights import Attack, Defence, Guard, Plan
from sim.dice.pot import Faces, Pot
from sim.report.formats.document import Block, Bullets, Cell, Document, Heading, Note, Number, Paragraph, Percent, Table
from sim.report.language import _
from sim.report.results.odds import replaced_faces
from sim.report.words.glossary import translated

_BUDGETS_BY_POWER = 7


@dataclass(frozen=True)
class Setting:
    """Who rolls, and what was and was not taken into account. Skills are pairs of a name and its owner."""

    hero: str
    gems: int
    faces: Faces
    carried: Sequence[str]
    support: bool
    counted: Sequence[tuple[str, str]]
    not_counted: Sequence[tuple[str, str]]
    lost: Sequence[tuple[str, str]]
    unconfirmed: Sequence[tuple[str, str]]  # a card, and the catalog's doubt


@dataclass(frozen=True)
class Blow:
    """A unit's attack on the hero, and his best answers to it."""

    attacker: str
    pot: Pot
    ranged: bool
    powers: list[float]
    guards: list[Guard]  # by the hero's gems
    hindering: int
    rerolls: int


@dataclass(frozen=True)
class Assault:
    target: str
    life: int
    ranged: bool
    attack: Attack
    defence: Defence
    for_kill: list[Plan]
    for_damage: list[Plan]
    single: list[tuple[Plan, Plan]]  # one attack without paid rerolls: for the kill, for damage
    reply: Blow | None


@dataclass(frozen=True)
class Lock:
    difficulty: int
    hindering: int
    attempt: Attack
    plans: list[Plan]
    by_total: dict[int, list[Plan]]  # by difficulty plus hindering
    lock_gems: int = 0


def attack_title(setting: Setting, target: str, ranged: bool) -> str:
    text = _("{hero} attacks {target} at range") if ranged else _("{hero} attacks {target} in melee")
    return text.format(hero=translated(setting.hero), target=translated(target))


def guard_title(setting: Setting, blow: Blow) -> str:
    return _("{hero} guards against {attacker}").format(
        hero=translated(setting.hero), attacker=translated(blow.attacker)
    )


def lock_title(setting: Setting, lock: Lock) -> str:
    return _("{hero} picks a lock of difficulty {difficulty}").format(
        hero=translated(setting.hero), difficulty=lock.difficulty
    )


def attack_facts(setting: Setting, life: int, ranged: bool, attack: Attack, defence: Defence) -> list[str]:
    facts = [_("The target has life {life} and armor {armor}.").format(life=life, armor=defence.armor)]
    if defence.gems:
        text = _("Gems that the Overlord may spend on Guard dice and rerolls, after seeing each attack: {gems}.")
        facts.append(text.format(gems=defence.gems))
    else:
        facts.append(_("The Overlord buys no Guard."))
    if attack.penalty:
        text = _("Hindering takes {count} off each attack.") if ranged else _("Unarmed attacks lose {count}.")
        facts.append(text.format(count=attack.penalty))
    if attack.once:
        facts.append(_("The weapon is thrown, so there is one attack only."))
    return [*_facts(setting), _limit(attack), *facts]


def attack_document(setting: Setting, assault: Assault) -> list[Block]:
    attack = assault.attack
    single: list[list[Cell]] = [
        [kill.gems, str(purchase.roll.pot), Percent(kill.value), Number(damage.value)]
        for (kill, damage), purchase in zip(assault.single, attack.purchases, strict=False)
    ]
    blocks: list[Block] = [
        Heading(attack_title(setting, assault.target, assault.ranged)),
        Bullets(attack_facts(setting, assault.life, assault.ranged, attack, assault.defence)),
        Table([_("gems"), _("pot"), _("kill"), _("mean damage")], single, _("One attack, no paid rerolls")),
        _plans(_("Best split, playing for the kill"), _("kill"), _("attacks"), assault.for_kill, Percent),
    ]
    if assault.life > 1:
        title = _("Best split, playing for damage")
        blocks.append(_plans(title, _("mean damage"), _("attacks"), assault.for_damage, Number))
    text = _(
        'A budget is the most that you will spend. Put "first dice" gems into the first attack, then choose after each '
        "roll between a reroll, a new attack and stopping; the last three columns are averages. Damage counts only "
        "up to the target's life."
    )
    return [*blocks, Paragraph(text), *_reply(setting, assault), *skill_notes(setting)]


def guard_document(setting: Setting, blow: Blow) -> list[Block]:
    rows: list[list[Cell]] = [
        [each.gems, Number(each.wounds), Percent(each.unhurt), Number(each.gems_on_dice), Number(each.gems_on_rerolls)]
        for each in blow.guards
    ]
    columns = [_("budget"), _("mean wounds"), _("unhurt"), _("gems on dice"), _("gems on rerolls")]
    shown = blow.guards[:_BUDGETS_BY_POWER]
    heads = [_("power"), *(_("budget {gems}").format(gems=guard.gems) for guard in shown)]
    powers = [power for power, chance in enumerate(blow.powers) if power and chance]
    wounds: list[list[Cell]] = [
        [power, *(Number(guard.wounds_by_power[power]) for guard in shown), Percent(blow.powers[power])]
        for power in powers
    ]
    dice: list[list[Cell]] = [[power, *(guard.dice_by_power[power] for guard in shown)] for power in powers]
    text = _(
        "A budget is the most that you will spend. You choose your Guard after seeing the attack's power, and each "
        "reroll after seeing your dice, so as to take the fewest wounds on average."
    )
    return [
        Heading(guard_title(setting, blow)),
        Bullets([*_facts(setting), *_blow_facts(blow)]),
        Table(columns, rows, _("Before the attack is rolled")),
        Table([*heads, _("comes up")], wounds, _("Mean wounds, once the power is known")),
        Table(heads, dice, _("Gems to put into Guard dice; keep the rest for rerolls")),
        Paragraph(text),
        *skill_notes(setting),
    ]


def lock_document(setting: Setting, lock: Lock) -> list[Block]:
    facts = [_("One gem rolls {pot}.").format(pot=lock.attempt.purchases[0].roll.pot), _limit(lock.attempt)]
    if lock.lock_gems:
        facts.append(_("Gems that his items add to each budget: {count}.").format(count=lock.lock_gems))
    if lock.hindering:
        facts.append(_("Hindering takes {count} off the total.").format(count=lock.hindering))
    rows: list[list[Cell]] = [
        [plans[0].gems, *(Percent(plan.value) for plan in plans)] for plans in zip(*lock.by_total.values(), strict=True)
    ]
    text = _(
        'A budget is the most that you will spend. Put "first dice" gems into the first try, then choose after each '
        "roll between a reroll, a new try and stopping; tries and gems are averages."
    )
    return [
        Heading(lock_title(setting, lock)),
        Bullets([*_facts(setting), *facts]),
        _plans(_("Best split"), _("opens"), _("tries"), lock.plans, Percent),
        Table([_("budget"), *map(str, lock.by_total)], rows, _("Chance by difficulty plus hindering")),
        Paragraph(text),
        *skill_notes(setting),
    ]


def caption(document: Document) -> list[str]:
    """The conditions and notes of a document, for a chart that is seen without it."""
    facts = next(block.items for block in document if isinstance(block, Bullets))
    return [*facts, *(block.text for block in document if isinstance(block, Note))]


def _plans(title: str, goal: str, attempts: str, plans: Sequence[Plan], kind: type[Number]) -> Table:
    rows: list[list[Cell]] = [
        [
            plan.gems,
            kind(plan.value),
            plan.first_dice or None,
            Number(plan.attempts),
            Number(plan.gems_on_dice),
            Number(plan.gems_on_rerolls),
        ]
        for plan in plans
    ]
    return Table([_("budget"), goal, _("first dice"), attempts, _("gems on dice"), _("gems on rerolls")], rows, title)


def _reply(setting: Setting, assault: Assault) -> list[Block]:
    if assault.reply is None:
        return [Paragraph(_("{target} has no attack.").format(target=translated(assault.target)))]
    rows: list[list[Cell]] = [
        [
            spent,
            guard.gems,
            Number(guard.wounds),
            Percent(guard.unhurt),
            Number(guard.gems_on_dice + guard.gems_on_rerolls),
        ]
        for spent, guard in enumerate(reversed(assault.reply.guards))
    ]
    columns = [_("gems spent"), _("gems left"), _("mean wounds"), _("unhurt"), _("gems on Guard")]
    best = _("{hero} makes the best Guard that the gems left can buy.").format(hero=translated(setting.hero))
    return [
        Table(columns, rows, _("If {target} survives and attacks").format(target=translated(assault.target))),
        Paragraph(" ".join([*_blow_facts(assault.reply), best])),
    ]


def _facts(setting: Setting) -> list[str]:
    facts = [_("Gems in {hero}'s Reserve: {gems}.").format(hero=translated(setting.hero), gems=setting.gems)]
    if setting.carried:
        facts.append(_("Carried: {items}.").format(items=", ".join(map(translated, setting.carried))))
    if setting.support:
        facts.append(_("A friend's Support gives one free reroll on each roll."))
    return facts + replaced_faces(setting.faces)


def _limit(attack: Attack) -> str:
    return _("The exertion limit is {limit}.").format(limit=len(attack.purchases))


def _blow_facts(blow: Blow) -> list[str]:
    text = _("{unit} rolls {pot} at range.") if blow.ranged else _("{unit} rolls {pot} in melee.")
    facts = [text.format(unit=translated(blow.attacker), pot=blow.pot)]
    if blow.hindering:
        facts.append(_("Hindering takes {count} off the total.").format(count=blow.hindering))
    if blow.rerolls:
        facts.append(_("Rerolls that the Overlord may buy, for the most power: {count}.").format(count=blow.rerolls))
    else:
        facts.append(_("The Overlord buys no rerolls for it."))
    return facts


def skill_notes(setting: Setting) -> list[Note]:
    sentences = [
        (_("Skills counted: {skills}."), setting.counted),
        (_("Skills lost to encumbrance: {skills}."), setting.lost),
        (_("Not counted here, though they can change what happens: {skills}."), setting.not_counted),
    ]
    notes = [
        Note(text.format(skills=", ".join(f"{translated(skill)} ({translated(owner)})" for skill, owner in skills)))
        for text, skills in sentences
        if skills
    ]
    doubt = _("Unconfirmed, for {card}: {doubt}.")
    return notes + [
        Note(doubt.format(card=translated(card), doubt=translated(why))) for card, why in setting.unconfirmed
    ]
