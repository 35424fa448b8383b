"""Which spell to cast, item to use or scenario's action to take, and on whom."""

from sim.engine.abilities import ability_targets, gems_on_card, may_use
from sim.engine.actions import Act, action
from sim.engine.board import sight
from sim.engine.codes import Ban, Side, Skill
from sim.engine.game import Decision, Game
from sim.engine.gems import purse_of, reserve
from sim.engine.jit.bits import EMPTY, NONE, Bits, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import copy_into, scratch
from sim.engine.script import Aim, Price
from sim.engine.stats import enemies_of, has, is_banned, is_hero
from sim.engine.triggers import is_allowed
from sim.tactics.attempts import consider_roll
from sim.tactics.deeds import Deed, Means, consider, no_deed, what_follows
from sim.tactics.foresight import shortlist
from sim.tactics.mind import Mind, our_goals
from sim.tactics.prices import price_of_gem
from sim.tactics.stakes import horizon, turns_left
from sim.tactics.tricks import Use
from sim.tactics.uses import gems_for, use_worth

_KEEPSAKE = 1.8  # an item that can be used only once, while there is time for a better use


@kernel
def _aims(game: Game, mind: Mind, means: Means, index: int) -> Bits:
    """Where a spell might be aimed: exactly from where the caster stands, roughly from elsewhere."""
    model, ability = means.model, game.scenario.abilities[index]
    here = means.area == game.pieces[model].area
    if mind.briefing.tricks[index].use == Use.UNKNOWN:
        return shortlist(game, mind, ability_targets(game, model, index), ability.aim == Aim.AREA)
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
def _consider_target(
    game: Game, mind: Mind, means: Means, index: int, target: int, in_earnest: bool, later: Deed, deed: Deed
) -> None:
    model, gems, trick = means.model, gems_for(game, mind, means.model, index), mind.briefing.tricks[index]
    gain = use_worth(game, mind, means, index, target)
    if trick.uses_up_item and turns_left(game, mind.side) > 0:
        gain -= _KEEPSAKE * (0.5 + 0.5 * horizon(game, mind.side))
    if gain <= means.price * gems:
        return
    rolls = game.scenario.abilities[index].price == Price.COMPLEX
    if in_earnest and not rolls and trick.use != Use.STRIKE and trick.use != Use.GIFT:
        gain += what_follows(later, means.gems - gems + trick.refreshes)
    if gain - means.price * gems <= deed.worth:
        return
    if in_earnest and not may_use(game, model, index, target, int(rolls), NONE):
        return
    if not rolls:
        consider(deed, means, action(Act.USE, model, target, index), gems, gain)
    elif is_hero(game, model):
        consider_roll(game, mind, means, Act.USE, target, index, trick.price, gain, deed)


@kernel
def is_at_hand(game: Game, mind: Mind, means: Means, index: int) -> bool:
    """Whether a model could use an ability, its target and its condition aside."""
    model, ability = means.model, game.scenario.abilities[index]
    if gems_for(game, mind, model, index) > means.gems:
        return False
    if ability.limit and gems_on_card(game, index) >= ability.limit:
        return False
    if ability.spell and (not has(game, model, Skill.SPELL_CASTER) or is_banned(game, model, Ban.CAST)):
        return False
    if (game.decision == Decision.GUARD or game.decision == Decision.REACT) and not ability.reaction:
        return False
    return is_allowed(game, ability.allowance, game.ability_usage[index], model)


@kernel
def sites_of(game: Game, mind: Mind, model: int) -> Bits:
    sites = EMPTY
    for index in game.pieces[model].abilities & mind.briefing.sited:
        if is_allowed(game, game.scenario.abilities[index].allowance, game.ability_usage[index], model):
            sites |= mind.briefing.tricks[index].sites
    return sites


@kernel
def consider_spells(game: Game, mind: Mind, means: Means, in_earnest: bool, deed: Deed) -> None:
    """`in_earnest`: the action is to be played now, so it must be legal.

    Of what could be done elsewhere, only attacks and the actions that belong there are foreseen.
    """
    model, later = means.model, scratch(Deed)
    copy_into(later, deed)
    for index in game.pieces[model].abilities - mind.memory.refused:
        aim, use = game.scenario.abilities[index].aim, mind.briefing.tricks[index].use
        if use == Use.TELEPORT or use == Use.SEARCH:
            continue
        if use != Use.STRIKE and means.area != game.pieces[model].area and index not in mind.briefing.sited:
            continue
        if not in_earnest and index in mind.briefing.sited and means.area not in mind.briefing.tricks[index].sites:
            continue
        if (use == Use.UNKNOWN and index in our_goals(mind).actions) or not is_at_hand(game, mind, means, index):
            continue
        for target in only(0) if aim == Aim.NOTHING else _aims(game, mind, means, index):
            _consider_target(game, mind, means, index, NONE if aim == Aim.NOTHING else target, in_earnest, later, deed)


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
