"""What casting a spell or using an item is worth, by what `tricks` found that it does."""

from sim.engine.abilities import ability_targets, gems_on_card, may_use, occasion, spell_tax
from sim.engine.actions import Act, action
from sim.engine.board import is_blocked, move_hindering, sight
from sim.engine.codes import Ban, Side, Skill, Zone
from sim.engine.expressions import distance, members
from sim.engine.game import Decision, Game
from sim.engine.gems import life, purse_of, reserve, tired
from sim.engine.jit.bits import EMPTY, NONE, Bits, first, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import scratch
from sim.engine.script import Aim, Bindings, Price
from sim.engine.stack import top
from sim.engine.stats import beside, enemies_of, has, is_banned, is_hero, on_board
from sim.engine.triggers import is_allowed
from sim.tactics.deeds import Deed, Means, consider, no_deed
from sim.tactics.goals import Want
from sim.tactics.kit import gain_from
from sim.tactics.mind import Mind, mean_of, our_goals
from sim.tactics.stakes import horizon, price_of_gem, stake, turns_left
from sim.tactics.strikes import blast_worth
from sim.tactics.threats import best_weapon, can_strike, expected_wounds, passive_defence
from sim.tactics.tricks import Trick, Use
from sim.tactics.trips import journey

_KEEPSAKE = 2.0  # an item that can be used only once, while there is time for a better use


@kernel
def _strike(game: Game, mind: Mind, means: Means, index: int, target: int) -> float:
    model, trick, aim = means.model, mind.briefing.tricks[index], game.scenario.abilities[index].aim
    if means.area == game.pieces[model].area:
        victims = members(game, trick.victims, occasion(game, model, index, target, scratch(Bindings)))
    elif aim == Aim.PIECE:
        victims = only(target)
    elif aim == Aim.AREA:
        victims = game.areas[target].pieces - only(model) | only(model if target == means.area else NONE)
    else:
        victims = game.areas[means.area].pieces - only(model)
    gain = blast_worth(game, mind, model, victims, trick.blow, trick.pot, trick.amount) + 0.7 * trick.tires
    if trick.kills_user:
        wound, death = stake(game, mind, model)
        gain -= wound * life(game, model) + death
    return gain


@kernel
def _heal(game: Game, mind: Mind, trick: Trick, target: int) -> float:
    amount, wound = trick.amount + mean_of(game, mind, trick.pot), stake(game, mind, target)[0]
    if not is_hero(game, target):
        return wound * min(amount, game.scenario.pieces[target].life - life(game, target))
    healed = min(amount, game.purses[target].gems[Zone.WOUNDS])
    rested = min(max(0.0, trick.refreshes - healed), game.purses[target].gems[Zone.FATIGUE])
    # A gem back from Wounds is life and energy both.
    energy = 2.0 if turns_left(game, mind.side) == 0 else 1.0
    return healed * (wound + energy) + rested * energy


@kernel
def _shield(game: Game, mind: Mind, trick: Trick, target: int, reaction: bool) -> float:
    wound, death = stake(game, mind, target)
    later = 2 * horizon(game, 1 - mind.side)
    if game.decision == Decision.GUARD:
        return trick.amount * max(wound, death / 3) * (1 + later) if top(game).target == target else 0.0
    if mind.side == Side.OVERLORD or reaction:  # a reaction can wait for the blow
        return 0.0
    defence, area = passive_defence(game, mind, target), game.pieces[target].area
    return wound * (
        expected_wounds(game, mind, area, defence) - expected_wounds(game, mind, area, defence + trick.amount)
    )


@kernel
def _haste(game: Game, mind: Mind, means: Means, trick: Trick) -> float:
    model = means.model
    if not means.leaving or not is_hero(game, model) or game.pieces[model].moved:
        return 0.0
    areas = mind.memory.intents[model].errand.areas
    shortcut = journey(game, mind, model, means.area, areas) - distance(game, only(means.area), areas)
    if trick.amount:
        return means.pace * trick.amount
    indoors = game.scenario.areas[means.area].indoors or game.scenario.areas[first(areas)].indoors
    return means.pace * (move_hindering(game, model, means.area) + (0 if indoors else min(shortcut, 4)))


@kernel
def _holds_up(game: Game, mind: Mind, target: int) -> int:
    """How many of our heroes, with somewhere else to be, this enemy blocks."""
    count = 0
    if has(game, target, Skill.BLOCKING):
        for hero in beside(game, target) & enemies_of(game, target) & game.scenario.heroes:
            areas, here = mind.memory.intents[hero].errand.areas, game.pieces[hero].area
            count += int(bool(areas) and here not in areas and is_blocked(game, hero, here))
    return count


@kernel
def _hamper(game: Game, mind: Mind, means: Means, use: int, target: int) -> float:
    """Of pinning an enemy where he is, or of leading him one area off."""
    engaged = bool(beside(game, target) & enemies_of(game, target))
    if is_hero(game, target):
        wanted = bool(beside(game, target) & our_goals(mind).wards)
        if use == Use.LEAD:
            return mind.weights.blocking * (1.0 if wanted else 0.3)
        return 0.0 if wanted or is_blocked(game, target, game.pieces[target].area) else mind.weights.blocking
    freed = _holds_up(game, mind, target) * means.pace * 4
    if mind.side == Side.OVERLORD or target in game.scenario.things:
        return 0.0
    unit = game.scenario.pieces[target].unit
    blow = mind.briefing.menace[unit] * mind.memory.likelihood[unit] * mind.weights.wound
    if use == Use.LEAD:
        return (
            freed + (0.3 * blow + means.price * move_hindering(game, means.model, means.area) * means.leaving) * engaged
        )
    for hero in EMPTY if engaged or has(game, target, Skill.BLOCKING) else game.scenario.heroes & on_board(game):
        if can_strike(game, mind, target, game.pieces[hero].area):
            return blow
    return freed


@kernel
def _aid(game: Game, mind: Mind, means: Means, trick: Trick, target: int) -> float:
    model, use = means.model, trick.use
    if use == Use.DRAIN:
        purse = purse_of(game, target)
        drained = min(trick.tires, reserve(game, purse)) if purse != NONE else 0
        own = purse_of(game, model)
        return drained + (0 if own == NONE else min(trick.refreshes, tired(game, own))) * max(0.6, means.price)
    if use == Use.GIFT:
        if not (is_hero(game, model) and is_hero(game, target)):
            return 0.0
        need = stake(game, mind, target)[0] + (1 if reserve(game, target) < 2 else 0)
        return trick.amount * (need - stake(game, mind, model)[0] + (0.5 if reserve(game, model) > 6 else 0.0))
    if use == Use.TAX:
        return trick.amount * 1.3 * min(3, len(game.pieces[target].abilities)) * horizon(game, 1 - mind.side)
    if use == Use.FETCH:
        return min(gain_from(game, mind, model, target), 3 * mind.weights.errand) if is_hero(game, model) else 0.0
    fights = bool(game.areas[means.area].pieces & enemies_of(game, model))
    if use == Use.COAT:
        weapon = best_weapon(game, mind, model)
        hunts = is_hero(game, model) and mind.memory.intents[model].errand.want == Want.KILL
        fresh = weapon != NONE and target in (weapon, model) and not game.pieces[weapon].dose
        return mean_of(game, mind, trick.pot) * mind.weights.assault if fresh and (hunts or fights) else 0.0
    return 1.5 * mean_of(game, mind, trick.pot) if fights else 0.0


@kernel
def _gain(game: Game, mind: Mind, means: Means, index: int, target: int) -> float:
    trick = mind.briefing.tricks[index]
    if trick.use == Use.STRIKE:
        return _strike(game, mind, means, index, target)
    if game.scenario.abilities[index].aim == Aim.AREA:
        return 0.0
    piece = means.model if target == NONE else target
    if trick.use == Use.HEAL:
        return _heal(game, mind, trick, piece)
    if trick.use == Use.SHIELD:
        return _shield(game, mind, trick, piece, game.scenario.abilities[index].reaction)
    if trick.use == Use.HASTE:
        return _haste(game, mind, means, trick)
    if trick.use == Use.PIN or trick.use == Use.LEAD:
        return _hamper(game, mind, means, trick.use, piece)
    return _aid(game, mind, means, trick, piece)


@kernel
def _aims(game: Game, mind: Mind, means: Means, index: int) -> Bits:
    """Where a spell might be aimed: exactly from where the caster stands, roughly from elsewhere."""
    model, ability = means.model, game.scenario.abilities[index]
    here = means.area == game.pieces[model].area
    if here and ability.aim == Aim.PIECE:
        return ability_targets(game, model, index)
    found = EMPTY
    areas = sight(game, means.area) if mind.briefing.tricks[index].by_sight else only(means.area)
    for area in areas & mind.memory.foe_areas if mind.side == Side.HEROES else areas:
        foes = game.areas[area].pieces & enemies_of(game, model) - game.unseen
        found |= foes if ability.aim == Aim.PIECE else only(area if foes else NONE)
    if here and ability.aim == Aim.AREA and not mind.briefing.tricks[index].by_sight:
        return ability_targets(game, model, index)
    return found


@kernel
def gems_for(game: Game, mind: Mind, model: int, index: int) -> int:
    ability = game.scenario.abilities[index]
    if ability.price == Price.GEMS:
        return mind.briefing.tricks[index].price + spell_tax(game, model, index)
    return int(ability.price != Price.FREE and is_hero(game, model))


@kernel
def _consider_target(
    game: Game, mind: Mind, means: Means, index: int, target: int, in_earnest: bool, deed: Deed
) -> None:
    model, gems = means.model, gems_for(game, mind, means.model, index)
    gain = _gain(game, mind, means, index, target)
    if mind.briefing.tricks[index].uses_up_item and turns_left(game, mind.side) > 0:
        gain -= _KEEPSAKE * (0.5 + 0.5 * horizon(game, mind.side))
    rolls = int(game.scenario.abilities[index].price == Price.COMPLEX)
    if gain - means.price * gems > deed.worth and (not in_earnest or may_use(game, model, index, target, rolls, NONE)):
        consider(deed, means, action(Act.USE, model, target, index, rolls), gems, gain)


@kernel
def consider_spells(game: Game, mind: Mind, means: Means, in_earnest: bool, deed: Deed) -> None:
    """`in_earnest`: the action is to be played now, so it must be legal. Of later ones, only attacks are foreseen."""
    model = means.model
    for index in game.pieces[model].abilities - mind.memory.refused:
        ability, use = game.scenario.abilities[index], mind.briefing.tricks[index].use
        if use in (Use.UNKNOWN, Use.TELEPORT, Use.SEARCH) or (
            use != Use.STRIKE and means.area != game.pieces[model].area
        ):
            continue
        gems = gems_for(game, mind, model, index)
        if gems > means.gems or (ability.limit and gems_on_card(game, index) >= ability.limit):
            continue
        if ability.spell and (not has(game, model, Skill.SPELL_CASTER) or is_banned(game, model, Ban.CAST)):
            continue
        reacting = game.decision == Decision.GUARD or game.decision == Decision.REACT
        if (reacting and not ability.reaction) or not is_allowed(
            game, ability.allowance, game.ability_usage[index], model
        ):
            continue
        if ability.aim == Aim.NOTHING:
            _consider_target(game, mind, means, index, NONE, in_earnest, deed)
        else:
            for target in _aims(game, mind, means, index):
                _consider_target(game, mind, means, index, target, in_earnest, deed)


@kernel
def choose_reaction(game: Game, mind: Mind, casters: Bits) -> int:
    """A reaction spell that is worth its gems now, or NOTHING_TO_DO."""
    deed, means = no_deed(scratch(Deed)), scratch(Means)
    for model in casters:
        if game.pieces[model].abilities & game.scenario.reactions and purse_of(game, model) != NONE:
            purse = purse_of(game, model)
            means.model, means.area, means.gems = model, game.pieces[model].area, reserve(game, purse)
            means.price, means.pace, means.leaving = price_of_gem(game, mind, purse, means.gems), 0.0, False
            consider_spells(game, mind, means, True, deed)
    return deed.move
