"""What each spell, item and scenario action is good for, read from its effects, so that homebrew ones are used too."""

from sim.ai.analysis.goal_inference import occasion_for
from sim.ai.analysis.script_trees import ANYTHING, conjuncts, tree
from sim.engine.state.codes import Ban, Blow, Place, Side, Skill, Space, Stat, Zone
from sim.engine.state.finalize import steps
from sim.engine.state.limits import MAX_GEMS
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import ABSENT, Ability, Aim, Effect, Facet, Modifier, Op, Slot, Step
from sim.jit.bits import Bits
from sim.jit.records import Code, Long, Record

_MOBILITY = Skill.FLYING | Skill.EVASIVE | Skill.INTANGIBLE
_WARDS = Ban.BE_STRUCK | Ban.BE_SHOT
_FLOW = (Effect.END, Effect.JUMP, Effect.IF, Effect.EACH, Effect.CHOOSE)
_UNFELT = (Stat.UPGRADE, Stat.LIMIT, Stat.PASSES_WALLS, Stat.ENCUMBRANCE)  # by `position_value`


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
    UPGRADE = 15
    WARD = 16
    SLOW = 17
    STALL = 18
    BEYOND = 19  # never used: no rule of thumb fits it, and a trial would not show what it is for
    BLOCK = 20


class AbilityProfile(Record):
    use: int
    price: int  # as far as it is fixed
    price_per_area: int
    pot: Long
    amount: int
    dice_per_gem: bool  # the pot counts once for each gem paid,
    damage_per_gem: bool  # or the amount does
    blow: int
    victims: int  # expression; for EMPOWER, the bearers
    sought: Bits
    sites: Bits  # the areas where it can be used, if not in all
    gains: Long  # skills
    space: int  # whose die goes up
    bans: int  # the attacks that it forbids,
    against: Bits  # and whose
    more_moves: int  # points that can be bought beyond the limit
    by_sight: bool
    refreshes: int  # gems from its user's Fatigue to his Reserve
    tires: int  # gems from its target's Reserve to his Fatigue
    uses_up_item: bool
    kills_user: bool
    hurts_user: int
    sacrifices: int  # expression: one of these dies


def _modifier_use(modifier: Modifier, on_self: bool, kindly: bool) -> tuple[Use, int]:
    """`kindly`: it is laid on its user, or on a target and is not hostile."""
    if modifier.track or (modifier.narrowed and modifier.bans & ~_WARDS):
        return Use.UNKNOWN, 0
    if modifier.stat == Stat.ARMOR and modifier.amount > 0:
        return Use.SHIELD, modifier.amount
    if kindly and (modifier.gains & _MOBILITY or (modifier.stat == Stat.MOVEMENT and modifier.amount > 0)):
        return Use.HASTE, modifier.amount if modifier.stat == Stat.MOVEMENT else 0
    if not on_self and (modifier.bans & Ban.MOVE or modifier.loses & Skill.BLOCKING):
        return Use.PIN, 0
    if modifier.stat == Stat.SPELL_TAX:
        return Use.TAX, modifier.amount
    if kindly and modifier.gains & Skill.BLOCKING:
        return Use.BLOCK, 0
    if modifier.stat == Stat.UPGRADE and modifier.space in (Space.MELEE, Space.RANGED):
        return Use.UPGRADE, 0
    if kindly and modifier.bans & _WARDS:
        return Use.WARD, 0
    if not kindly and modifier.stat == Stat.MOVEMENT and modifier.replaces and modifier.amount == 0:
        return Use.SLOW, 0
    if modifier.bans & Ban.BE_AGGRESSIVE:
        return Use.STALL, 0
    return (Use.EMPOWER if on_self and modifier.stat in (Stat.MELEE, Stat.RANGED) else Use.UNKNOWN), 0


def _read_modifier(profile: AbilityProfile, scenario: Scenario, ability: Ability, step: Step, on_self: bool) -> Use:
    modifier = scenario.modifiers[step.value]
    aimed = not ability.hostile and tree(scenario, step.who).is_slot(Slot.TARGET)
    use, amount = _modifier_use(modifier, on_self, on_self or aimed)
    if modifier.stat == Stat.LIMIT:
        profile.more_moves += modifier.amount * (modifier.space == Space.MOVE)
    else:
        profile.amount = amount
    profile.pot = profile.pot or modifier.pot
    profile.gains |= modifier.gains
    if use == Use.EMPOWER:
        profile.victims = profile.victims or step.who
    elif use == Use.UPGRADE:
        profile.space = modifier.space
    elif use == Use.WARD:
        against = modifier.narrowing[Facet.OTHER]
        profile.bans, profile.against = modifier.bans, tree(scenario, against).at_most() if against else ANYTHING
    return use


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
        profile.blow, profile.victims = min(step.value, Blow.DIRECT), step.who
        profile.amount = 0 if profile.pot and amount.op == Op.SLOT else amount.estimate()  # that is the roll
        profile.dice_per_gem = ability.or_more and tree(scenario, step.figure).uses(Op.SLOT, Slot.AMOUNT)
        profile.damage_per_gem = ability.or_more and amount.uses(Op.SLOT, Slot.AMOUNT)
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
            profile.tires = MAX_GEMS if amount.op == Op.GEMS else amount.estimate()
        return Use.DRAIN if profile.refreshes or profile.tires else Use.UNKNOWN
    if step.effect == Effect.MODIFY:
        return _read_modifier(profile, scenario, ability, step, on_self)
    if step.effect == Effect.PUT and step.value == Place.DEAD:
        profile.kills_user |= on_self
        profile.uses_up_item |= who.uses(Op.IN_SLOT, Slot.ITEM)
    if step.effect == Effect.SEARCH:
        profile.sought = who.at_most() & scenario.things
        return Use.SEARCH
    if step.effect == Effect.PUT:
        return _put_use(scenario, ability, step, on_self)
    return Use.COAT if step.effect == Effect.COAT else Use.UNKNOWN


def _picks(scenario: Scenario, step: Step) -> bool:
    """Whether it falls on whom an earlier step picks."""
    return any(node.op == Op.IN_SLOT and node.value >= Slot.OWN for node in tree(scenario, step.who).walk())


def _sacrificed(scenario: Scenario, ability: Ability) -> int:
    """The expression from which one is picked to die, if there is one."""
    program = list(steps(scenario, ability.program))
    deaths = [tree(scenario, step.who) for step in program if step.effect == Effect.PUT and step.value == Place.DEAD]
    choices = (step for step in program if step.effect == Effect.CHOOSE)
    return next((step.who for step in choices if any(who.uses(Op.IN_SLOT, step.slot) for who in deaths)), ABSENT)


def _is_plain(scenario: Scenario, ability: Ability, step: Step, use: Use) -> bool:
    """Whether a step falls on whom the rule of thumb for its use supposes. If not, it is better tried."""
    who = tree(scenario, step.who)
    if use == Use.STRIKE:
        return not _picks(scenario, step)
    if use in (Use.HEAL, Use.SHIELD, Use.PIN, Use.TAX, Use.UPGRADE, Use.WARD, Use.SLOW, Use.STALL):
        slot = Slot.TARGET if ability.aim == Aim.PIECE else Slot.ACTOR
        return ability.aim != Aim.AREA and any(part.is_slot(slot) for part in conjuncts(who))
    return True


def _is_unfelt(scenario: Scenario, index: int, step: Step) -> bool:
    """Whether what a step is for lies beyond the position that it leaves."""
    if step.effect == Effect.UNLOCK:  # only heroes are judged by what they hold and how far they have to go
        return any(index in scenario.pieces[model].abilities for model in scenario.models - scenario.heroes)
    if step.effect != Effect.MODIFY:
        return step.effect in (Effect.GROUND, Effect.LEND_SIGHT, Effect.TAG, Effect.UNTAG) or _vanishes(step)
    modifier = scenario.modifiers[step.value]
    skill_alone = modifier.stat == Stat.NOTHING and modifier.gains and not (modifier.bans or modifier.loses)
    bars_areas = modifier.narrowed and modifier.bans & Ban.MOVE != 0
    return modifier.stat in _UNFELT or bars_areas or bool(skill_alone and scenario.abilities[index].spell)


def _vanishes(step: Step) -> bool:
    return step.effect == Effect.PUT and step.value == Place.AWAY


def _is_beyond(scenario: Scenario, index: int) -> bool:
    deeds = [step for step in steps(scenario, scenario.abilities[index].program) if step.effect not in _FLOW]
    only_tags = all(step.effect in (Effect.TAG, Effect.UNTAG) for step in deeds)  # a rule may be waiting for them
    return not only_tags and all(_is_unfelt(scenario, index, step) for step in deeds)


def read_profile(profile: AbilityProfile, scenario: Scenario, index: int) -> None:
    ability = scenario.abilities[index]
    price = tree(scenario, ability.amount)
    profile.price, profile.price_per_area = price.estimate(0), price.estimate(1) - price.estimate(0)
    if ability.spell and price.uses(Op.IN_SLOT, Slot.TARGET) and not profile.price_per_area:
        profile.price = min(profile.price, 1)  # it depends on the target, which may be a cheap one
    profile.by_sight = tree(scenario, ability.targets).uses(Op.IN_SIGHT)
    profile.sites = occasion_for(scenario, Side.HEROES, ability.condition).areas
    profile.sacrifices = _sacrificed(scenario, ability)
    uses = [(_read_step(profile, scenario, ability, step), step) for step in steps(scenario, ability.program)]
    known = [use for use, step in uses if use != Use.UNKNOWN and _is_plain(scenario, ability, step, use)]
    if not any(index in scenario.pieces[model].abilities for model in scenario.sides[Side.OVERLORD]):
        known = [use for use in known if use != Use.BLOCK]  # only holding a hero up is given a worth
    profile.use = min(known, default=Use.BEYOND if _is_beyond(scenario, index) else Use.UNKNOWN)
