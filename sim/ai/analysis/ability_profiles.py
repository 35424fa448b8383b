"""What each spell, item and scenario action is good for, read from its effects, so that homebrew ones are used too."""

from sim.ai.analysis.goal_inference import occasion_for
from sim.ai.analysis.script_trees import conjuncts, tree
from sim.engine.state.codes import Ban, Blow, Place, Side, Skill, Stat, Zone
from sim.engine.state.finalize import steps
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Ability, Aim, Effect, Modifier, Op, Slot, Step
from sim.jit.bits import Bits
from sim.jit.records import Code, Long, Record

_MOBILITY = Skill.FLYING | Skill.EVASIVE | Skill.INTANGIBLE


class Use(Code):
    UNKNOWN = 0  # judged by trying it on a copy of the game
    STRIKE = 1
    HEAL = 2
    SHIELD = 3
    TELEPORT = 4
    HASTE = 5
    DRAIN = 6
    GIFT = 7
    PIN = 8
    TAX = 9
    LEAD = 10
    FETCH = 11
    COAT = 12
    SEARCH = 13
    EMPOWER = 14


class AbilityProfile(Record):
    use: int
    price: int  # as far as it is fixed
    price_per_area: int
    pot: Long
    amount: int
    blow: int
    victims: int  # expression
    sought: Bits
    sites: Bits  # the areas where it can be used, if not in all
    gains: Long  # skills
    by_sight: bool
    refreshes: int  # gems from its user's Fatigue to his Reserve
    tires: int  # gems from its target's Reserve to his Fatigue
    uses_up_item: bool
    kills_user: bool
    hurts_user: int


def _modifier_use(modifier: Modifier, on_self: bool) -> tuple[Use, int]:
    if modifier.track or (modifier.narrowed and modifier.bans):
        return Use.UNKNOWN, 0
    if modifier.stat == Stat.ARMOR and modifier.amount > 0:
        return Use.SHIELD, modifier.amount
    if on_self and (modifier.gains & _MOBILITY or (modifier.stat == Stat.MOVEMENT and modifier.amount > 0)):
        return Use.HASTE, modifier.amount if modifier.stat == Stat.MOVEMENT else 0
    if not on_self and (modifier.bans & Ban.MOVE or modifier.loses & Skill.BLOCKING):
        return Use.PIN, 0
    if modifier.stat == Stat.SPELL_TAX:
        return Use.TAX, modifier.amount
    return (Use.EMPOWER if on_self and modifier.stat in (Stat.MELEE, Stat.RANGED) else Use.UNKNOWN), 0


def _put_use(scenario: Scenario, ability: Ability, step: Step, on_self: bool) -> Use:
    where, on_target = tree(scenario, step.where), tree(scenario, step.who).uses(Op.IN_SLOT, Slot.TARGET)
    if step.value == Place.BOARD and on_self and ability.aim == Aim.AREA and where.uses(Op.IN_SLOT, Slot.TARGET):
        return Use.TELEPORT
    if step.value == Place.BOARD and on_target and ability.hostile:
        return Use.LEAD
    return Use.FETCH if step.value == Place.HELD and on_target else Use.UNKNOWN


def _read_step(profile: AbilityProfile, scenario: Scenario, ability: Ability, step: Step) -> Use:
    who, amount = tree(scenario, step.who), tree(scenario, step.amount)
    on_self = who.uses(Op.IN_SLOT, Slot.ACTOR) and not who.uses(Op.EXCEPT) and not who.uses(Op.PIECES_IN)
    if step.effect in (Effect.HURT, Effect.ROLL, Effect.COAT):
        profile.pot = step.pot or profile.pot
    if step.effect == Effect.HURT and not on_self:
        profile.blow, profile.victims, profile.amount = min(step.value, Blow.DIRECT), step.who, amount.estimate()
        return Use.STRIKE
    if step.effect == Effect.HURT:
        profile.hurts_user = amount.estimate()
    if step.effect == Effect.HEAL or (step.effect == Effect.GEMS and step.value == Zone.WOUNDS):
        profile.amount = 0 if amount.uses(Op.SLOT) else amount.estimate()
        return Use.HEAL
    if step.effect == Effect.GEMS and step.where:
        profile.amount = amount.estimate()
        return Use.GIFT
    if step.effect == Effect.GEMS:
        if step.extra == Zone.RESERVE:
            profile.refreshes = max(amount.estimate(), profile.amount)
        elif not on_self:
            profile.tires = amount.estimate()
        return Use.DRAIN if profile.refreshes or profile.tires else Use.UNKNOWN
    if step.effect == Effect.MODIFY:
        use, profile.amount = _modifier_use(scenario.modifiers[step.value], on_self)
        profile.pot = profile.pot or scenario.modifiers[step.value].pot
        profile.gains |= scenario.modifiers[step.value].gains
        return use
    if step.effect == Effect.PUT and step.value == Place.DEAD:
        profile.kills_user |= on_self
        profile.uses_up_item |= who.uses(Op.IN_SLOT, Slot.ITEM)
    if step.effect == Effect.SEARCH:
        profile.sought = who.at_most() & scenario.things
        return Use.SEARCH
    if step.effect == Effect.PUT:
        return _put_use(scenario, ability, step, on_self)
    return Use.COAT if step.effect == Effect.COAT else Use.UNKNOWN


def _is_plain(scenario: Scenario, ability: Ability, step: Step, use: Use) -> bool:
    """Whether a step falls on whom the rule of thumb for its use supposes. If not, it is better tried."""
    who = tree(scenario, step.who)
    if use == Use.STRIKE:  # not on whom an earlier step picks
        return all(node.value < Slot.OWN for node in who.walk() if node.op == Op.IN_SLOT)
    if use in (Use.HEAL, Use.SHIELD, Use.PIN, Use.TAX):
        slot = Slot.TARGET if ability.aim == Aim.PIECE else Slot.ACTOR
        return ability.aim != Aim.AREA and any(part.is_slot(slot) for part in conjuncts(who))
    return True


def read_profile(profile: AbilityProfile, scenario: Scenario, ability: Ability) -> None:
    price = tree(scenario, ability.amount)
    profile.price, profile.price_per_area = price.estimate(0), price.estimate(1) - price.estimate(0)
    profile.by_sight = tree(scenario, ability.targets).uses(Op.IN_SIGHT)
    profile.sites = occasion_for(scenario, Side.HEROES, ability.condition).areas
    uses = [(_read_step(profile, scenario, ability, step), step) for step in steps(scenario, ability.program)]
    known = [use for use, step in uses if use != Use.UNKNOWN and _is_plain(scenario, ability, step, use)]
    profile.use = min(known, default=Use.UNKNOWN)
