"""What one use of a spell, an item or a scenario's action is worth, by what `ability_profiles` found that it does."""

from sim.ai.analysis.ability_profiles import AbilityProfile, Use
from sim.ai.analysis.goals import Want
from sim.ai.candidates import Means
from sim.ai.evaluation.combat_strength import best_weapon, passive_defence
from sim.ai.evaluation.item_values import gain_from
from sim.ai.evaluation.piece_values import WINNING, horizon, is_ours, piece_value, turns_left
from sim.ai.evaluation.position_value import bound_for
from sim.ai.evaluation.threats import can_strike, expected_wounds
from sim.ai.evaluation.ward_danger import threat_to
from sim.ai.heuristic.attacks import blast_worth, room_on
from sim.ai.heuristic.boons import AVERTED, empowering_worth, stalling_worth, upgrade_worth, ward_worth
from sim.ai.heuristic.movement_spells import haste_worth_for
from sim.ai.mind import Mind, mean_of, multiplier, our_goals, their_goals
from sim.ai.multipliers.heads import Multiplier
from sim.ai.search.one_ply import may_try, recalled_gain
from sim.engine.queries.board import is_blocked, move_hindering
from sim.engine.queries.expressions import members
from sim.engine.queries.gems import life, purse_of, reserve, tired
from sim.engine.queries.stats import beside, enemies_of, has, is_hero, on_board
from sim.engine.rules.abilities import may_use, occasion, pooled_gems, price_of, spell_tax
from sim.engine.rules.turns import recovery
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Counter, Side, Skill, Space, Zone
from sim.engine.state.game import Decision, Game
from sim.engine.state.script import ABSENT, Aim, Bindings, Price, Slot
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import kernel
from sim.jit.records import scratch

_IN_PERIL = 0.26  # the chance that a model with one life left loses it
_LAST_CHANCE = 3.8  # how much more it is worth to hold a hero up, over the turns that he has left
_LEADING = 0.51  # a hero led one area off, against one held for a turn
_SLOWING = 0.7  # and one who must buy his movement
_FOILED = 1.2  # for each success of a spell that can no longer be paid for
_TAXED = 1.4  # for each gem on each spell
_SECOND_WIND = 2.5  # for each gem regained in a fight, or in the last turn
_MOST_TRIED = 100  # actions in a turn: a free one that always seems to gain must not be used for ever


@kernel
def gems_for(game: Game, mind: Mind, model: int, index: int) -> int:
    ability = game.scenario.abilities[index]
    if ability.price == Price.GEMS:
        price = max(0, mind.briefing.profiles[index].price - pooled_gems(game, model, index))
        return price + spell_tax(game, model, index)
    return int(ability.price != Price.FREE and is_hero(game, model))


@kernel
def _occasion(game: Game, means: Means, index: int, target: int, bindings: Bindings) -> Bindings:
    occasion(game, means.model, index, target, bindings).slots[Slot.HERE] = means.area
    return bindings


@kernel
def _strike(game: Game, mind: Mind, means: Means, index: int, target: int, more: int) -> float:
    model, profile, aim = means.model, mind.briefing.profiles[index], game.scenario.abilities[index].aim
    if means.area == game.pieces[model].area or aim == Aim.NOTHING:
        victims = members(game, profile.victims, _occasion(game, means, index, target, scratch(Bindings)))
    elif aim == Aim.PIECE:
        victims = only(target)
    else:
        victims = game.areas[target].pieces - only(model) | only(model if target == means.area else NONE)
    pot = profile.pot * (profile.price + more if profile.dice_per_gem else 1)
    amount = profile.amount * (profile.price + more if profile.damage_per_gem else 1)
    gain = blast_worth(game, mind, model, victims, profile.blow, pot, amount) + 0.7 * profile.tires
    gain *= multiplier(mind, Multiplier.BLASTING)
    if profile.kills_user or profile.hurts_user:
        (wound, death), left = piece_value(game, mind, model), life(game, model)
        gain -= wound * left + death if profile.kills_user or profile.hurts_user >= left else wound * profile.hurts_user
    return gain


@kernel
def healing_worth(game: Game, mind: Mind, profile: AbilityProfile, target: int) -> float:
    amount, (wound, death) = profile.amount + mean_of(game, mind, profile.pot), piece_value(game, mind, target)
    if not is_hero(game, target):
        left = life(game, target)
        amount = min(amount, game.scenario.pieces[target].life - left)
        return wound * amount + _IN_PERIL * death * (1 / max(1, left) - 1 / max(1.0, left + amount))
    healed = min(amount, game.purses[target].gems[Zone.WOUNDS])
    rested = min(max(0.0, profile.refreshes - healed), game.purses[target].gems[Zone.FATIGUE])
    # A gem back from Wounds is life and energy both.
    energy = 2.0 if turns_left(game, mind.side) == 0 else 1.0
    return healed * (wound + energy) + rested * energy


@kernel
def _sacrifice(game: Game, mind: Mind, means: Means, index: int, target: int) -> float:
    """The loss of the cheapest of those who could pay for it with their lives."""
    expression, least = mind.briefing.profiles[index].sacrifices, WINNING
    if expression == ABSENT:
        return 0.0
    for victim in members(game, expression, _occasion(game, means, index, target, scratch(Bindings))):
        wound, death = piece_value(game, mind, victim)
        least = min(least, (wound * life(game, victim) + death) * is_ours(game, mind, victim))
    return least


@kernel
def _shield(game: Game, mind: Mind, profile: AbilityProfile, target: int, reaction: bool) -> float:
    wound, death = piece_value(game, mind, target)
    later = 2 * horizon(game, 1 - mind.side)
    if game.decision == Decision.GUARD:
        return profile.amount * max(wound, death / 3) * (1 + later) if top(game).target == target else 0.0
    if reaction:  # it can wait for the blow
        return 0.0
    if mind.side == Side.OVERLORD:
        return max(wound, death / 3) * min(profile.amount, threat_to(game, mind, target, game.pieces[target].area))
    defence, area = passive_defence(game, mind, target), game.pieces[target].area
    return wound * (
        expected_wounds(game, mind, area, defence) - expected_wounds(game, mind, area, defence + profile.amount)
    )


@kernel
def _holds_up(game: Game, mind: Mind, target: int) -> int:
    """How many of our heroes, with somewhere else to be, this enemy blocks."""
    count = 0
    if has(game, target, Skill.BLOCKING):
        for hero in beside(game, target) & enemies_of(game, target) & game.scenario.heroes:
            areas, here = mind.memory.intents[hero].subgoal.areas, game.pieces[hero].area
            count += int(bool(areas) and here not in areas and is_blocked(game, hero, here))
    return count


@kernel
def _hamper(game: Game, mind: Mind, means: Means, use: int, target: int) -> float:
    """Of pinning an enemy where he is, of slowing him, or of leading him one area off."""
    engaged = bool(beside(game, target) & enemies_of(game, target))
    if is_hero(game, target):
        here, turns = game.pieces[target].area, turns_left(game, Side.HEROES)
        if not turns or not bound_for(game, mind, target) or is_blocked(game, target, here):
            return 0.0
        worth = mind.weights.blocking * (1 + _LAST_CHANCE / turns)
        if beside(game, target) & our_goals(mind).wards:
            return worth if use == Use.LEAD else 0.0
        return worth * (_LEADING if use == Use.LEAD else _SLOWING if use == Use.SLOW else 1.0)
    freed = 0.0 if use == Use.SLOW else _holds_up(game, mind, target) * means.pace * 4
    if mind.side == Side.OVERLORD or target in game.scenario.things:
        return 0.0
    unit = game.scenario.pieces[target].unit
    blow = mind.briefing.menace[unit] * mind.memory.likelihood[unit] * mind.weights.wound
    if use == Use.LEAD:
        return (
            freed + (0.3 * blow + means.price * move_hindering(game, means.model, means.area) * means.leaving) * engaged
        )
    stays_free = use == Use.PIN and has(game, target, Skill.BLOCKING)
    for hero in EMPTY if engaged or stays_free else game.scenario.heroes & on_board(game):
        if can_strike(game, mind, target, game.pieces[hero].area):
            return AVERTED * blow
    return freed


@kernel
def _waylay(game: Game, mind: Mind, means: Means, friend: int) -> float:
    """Of giving Blocking to a friend, by the heroes whom he would then hold."""
    worth = 0.0
    for hero in beside(game, friend) & enemies_of(game, friend) & game.scenario.heroes:
        worth += 0.0 if has(game, hero, Skill.EVASIVE) else _hamper(game, mind, means, Use.PIN, hero)
    return worth


@kernel
def _tax(game: Game, mind: Mind, profile: AbilityProfile, caster: int) -> float:
    purse = purse_of(game, caster)
    if purse == NONE or not turns_left(game, 1 - mind.side):
        return 0.0
    rested = recovery(game, caster, False) if is_hero(game, caster) else game.counters[Counter.RECOVERY]
    gems = reserve(game, purse) + min(rested, tired(game, purse)) - int(not is_hero(game, caster))  # for his tile
    foiled, spells = 0.0, game.pieces[caster].abilities
    for index in spells & game.scenario.harmful:
        if 0 <= gems - gems_for(game, mind, caster, index) < profile.amount:
            foiled = max(foiled, _FOILED * mean_of(game, mind, mind.briefing.profiles[index].pot))
    return foiled + _TAXED * profile.amount * min(3, len(spells))


@kernel
def trial_worth(game: Game, mind: Mind, means: Means, index: int, target: int, fresh: bool) -> float:
    """Of an ability that no rule of thumb fits. A roll for it is made with all the dice, and taken to succeed."""
    model, gems = means.model, gems_for(game, mind, means.model, index)
    if game.decision == Decision.STANCE or game.decision == Decision.TILE or game.actions > _MOST_TRIED:
        return 0.0
    if not may_try(mind):
        return 0.0
    dice = 0
    if game.scenario.abilities[index].price == Price.COMPLEX and is_hero(game, model):
        gems = dice = room_on(game, means, Space.MANIPULATION)
    elif game.scenario.abilities[index].price == Price.GEMS:  # a price that varies can be below its estimate
        gems = min(gems, price_of(game, model, index, target) + spell_tax(game, model, index))
    area = NONE if means.area == game.pieces[model].area else means.area
    if area == NONE and not may_use(game, model, index, target, dice, NONE):
        return 0.0
    gain = recalled_gain(game, mind, action(Act.USE, model, target, index, dice), area, fresh) + gems
    if game.scenario.abilities[index].price == Price.MOVEMENT and means.leaving:
        gain -= mind.briefing.profiles[index].price * (means.pace + means.price)
    return gain + (2 if mind.briefing.profiles[index].uses_up_item else 0)  # an item is priced apart


@kernel
def _rest_for_wounds(game: Game, mind: Mind, means: Means, profile: AbilityProfile) -> float:
    """Gems at the price of life, for a hero who has run short. A wound that Fatigue cannot take comes off them."""
    hero, wounds = means.model, profile.hurts_user
    if not is_hero(game, hero) or wounds >= life(game, hero) or means.gems > profile.refreshes:
        return 0.0
    rested = min(profile.refreshes, game.purses[hero].gems[Zone.FATIGUE])
    kept = rested - max(0, wounds - (tired(game, hero) - rested))
    urgent = turns_left(game, mind.side) == 0 or bool(beside(game, hero) & enemies_of(game, hero))
    return kept * (_SECOND_WIND if urgent else means.price) - wounds * piece_value(game, mind, hero)[0]


@kernel
def _aid(game: Game, mind: Mind, means: Means, profile: AbilityProfile, target: int) -> float:
    model, use = means.model, profile.use
    if use == Use.DRAIN:
        purse = purse_of(game, target)
        drained = min(profile.tires, reserve(game, purse)) if purse != NONE else 0
        own = purse_of(game, model)
        if profile.hurts_user:
            return drained + _rest_for_wounds(game, mind, means, profile)
        return drained + (0 if own == NONE else min(profile.refreshes, tired(game, own))) * max(0.6, means.price)
    if use == Use.GIFT:
        if not (is_hero(game, model) and is_hero(game, target)):
            return 0.0
        need = piece_value(game, mind, target)[0] + (1 if reserve(game, target) < 2 else 0)
        return profile.amount * (need - piece_value(game, mind, model)[0] + (0.5 if reserve(game, model) > 6 else 0.0))
    if use == Use.TAX:
        return _tax(game, mind, profile, target)
    if use == Use.FETCH and is_hero(game, model):
        fetched = game.pieces[target].holder == model
        return 0.0 if fetched else min(gain_from(game, mind, model, target), 3 * mind.weights.errand)
    if use == Use.FETCH:
        holder = game.pieces[target].holder
        coveted = target in their_goals(mind).cargo and (holder == NONE or not is_ours(game, mind, holder))
        return mind.weights.errand if coveted else 0.0
    fights = bool(game.areas[means.area].pieces & enemies_of(game, model))
    weapon = best_weapon(game, mind, model)  # to coat
    hunts = is_hero(game, model) and mind.memory.intents[model].subgoal.want == Want.KILL
    fresh = weapon != NONE and target in (weapon, model) and not game.pieces[weapon].dose
    return mean_of(game, mind, profile.pot) * mind.weights.assault if fresh and (hunts or fights) else 0.0


@kernel
def use_worth(game: Game, mind: Mind, means: Means, index: int, target: int, more: int = 0) -> float:
    """`more`: gems paid above the cost."""
    profile = mind.briefing.profiles[index]
    if profile.use == Use.STRIKE:
        return _strike(game, mind, means, index, target, more)
    if profile.use == Use.UNKNOWN:
        return trial_worth(game, mind, means, index, target, False)
    if game.scenario.abilities[index].aim == Aim.AREA:
        return 0.0
    piece = means.model if target == NONE else target
    kindly = profile.use in (Use.HEAL, Use.SHIELD, Use.GIFT, Use.UPGRADE, Use.WARD, Use.BLOCK)
    unkindly = profile.use in (Use.PIN, Use.LEAD, Use.TAX, Use.SLOW, Use.STALL)
    if (kindly or unkindly) and kindly != is_ours(game, mind, piece):
        return 0.0
    if profile.use == Use.HEAL:
        return healing_worth(game, mind, profile, piece) - _sacrifice(game, mind, means, index, target)
    if profile.use == Use.SHIELD:
        return _shield(game, mind, profile, piece, game.scenario.abilities[index].reaction)
    if profile.use == Use.HASTE:
        return haste_worth_for(game, mind, means, profile, piece if piece in game.scenario.models else means.model)
    if profile.use == Use.EMPOWER:
        bearers = members(game, profile.victims, _occasion(game, means, index, target, scratch(Bindings)))
        return empowering_worth(game, mind, means, profile, bearers)
    if profile.use == Use.UPGRADE:
        return upgrade_worth(game, mind, means, profile, piece)
    if profile.use == Use.WARD:
        return ward_worth(game, mind, profile, piece, game.scenario.abilities[index].reaction)
    if profile.use == Use.BLOCK:
        return _waylay(game, mind, means, piece)
    if profile.use == Use.STALL:
        return stalling_worth(game, mind, piece)
    if profile.use in (Use.PIN, Use.LEAD, Use.SLOW):
        return _hamper(game, mind, means, profile.use, piece)
    return _aid(game, mind, means, profile, piece)
