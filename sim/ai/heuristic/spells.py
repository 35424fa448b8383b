"""Which spell to cast, item to use or scenario's action to take, and on whom."""

from sim.ai.analysis.ability_profiles import Use
from sim.ai.candidates import Candidate, Means, consider, no_candidate, what_follows
from sim.ai.evaluation.gem_prices import price_of_gem
from sim.ai.evaluation.piece_values import horizon, turns_left
from sim.ai.evaluation.travel_time import leaves_the_board
from sim.ai.heuristic.ability_values import gems_for, trial_worth, use_worth
from sim.ai.heuristic.manipulation_gems import consider_roll
from sim.ai.mind import Mind, our_goals
from sim.ai.search.one_ply import is_reacting, one_of_each_kind, shortlist
from sim.engine.queries.board import areas_of, sight
from sim.engine.queries.gems import purse_of, reserve
from sim.engine.queries.operators import distance
from sim.engine.queries.stats import enemies_of, has, is_banned, is_hero
from sim.engine.rules.abilities import ability_targets, gems_on_card, may_use
from sim.engine.rules.triggers import is_allowed
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Ban, Side, Skill
from sim.engine.state.game import Game
from sim.engine.state.script import Aim, Price
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import copy_into, scratch

_KEEPSAKE = 1.8  # an item that can be used only once, while there is time for a better use
_ON_THE_WAY_OUT = 0.3  # what is left of a spell's worth to a hero who needs his gems to leave the board
_LONGEST_TURN = 500  # actions: a spell that has become free must not be cast for ever
_MOST_ON_A_SPELL = 6  # gems, if it has no limit


@kernel
def _aims(game: Game, mind: Mind, means: Means, index: int) -> Bits:
    """Where a spell might be aimed: exactly from where the caster stands, roughly from elsewhere."""
    model, ability = means.model, game.scenario.abilities[index]
    here = means.area == game.pieces[model].area
    if mind.briefing.profiles[index].use == Use.UNKNOWN:
        targets, are_areas = ability_targets(game, model, index), ability.aim == Aim.AREA
        return shortlist(game, mind, targets if are_areas else one_of_each_kind(game, targets), are_areas)
    if here and ability.aim == Aim.PIECE:
        return ability_targets(game, model, index)
    found = EMPTY
    areas = sight(game, means.area) if mind.briefing.profiles[index].by_sight else only(means.area)
    for area in areas & mind.memory.foe_areas if mind.side == Side.HEROES else areas:
        foes = game.areas[area].pieces & enemies_of(game, model) - game.unseen
        found |= foes if ability.aim == Aim.PIECE else only(area if foes else NONE)
    if here and ability.aim == Aim.AREA and not mind.briefing.profiles[index].by_sight:
        return ability_targets(game, model, index)
    return found


@kernel
def _is_a_distraction(game: Game, mind: Mind, model: int, index: int) -> bool:
    """Whether it would take a hero's gems from getting out. One who cast it every turn would never save enough."""
    if not is_hero(game, model) or mind.side != Side.HEROES or game.active != Side.HEROES:
        return False
    profile = mind.briefing.profiles[index]
    idle = profile.use in (Use.HEAL, Use.PIN, Use.LEAD, Use.DRAIN, Use.TAX, Use.SLOW, Use.STALL)
    return idle and game.scenario.abilities[index].spell and leaves_the_board(mind, mind.memory.intents[model].subgoal)


@kernel
def _price_of_distance(game: Game, mind: Mind, means: Means, index: int, target: int) -> int:
    """A trial counts those gems for itself."""
    profile = mind.briefing.profiles[index]
    if not profile.price_per_area or profile.use == Use.UNKNOWN or target == NONE:
        return 0
    areas = only(target) if game.scenario.abilities[index].aim == Aim.AREA else areas_of(game, target)
    return profile.price_per_area * distance(game, only(means.area), areas)


@kernel
def _most_on_top(game: Game, mind: Mind, means: Means, index: int) -> int:
    """The gems above its cost that could go on an attack spell."""
    ability, profile = game.scenario.abilities[index], mind.briefing.profiles[index]
    if not ability.or_more or profile.use != Use.STRIKE:
        return 0
    return max(0, min(means.gems, ability.limit if ability.limit else _MOST_ON_A_SPELL) - profile.price)


@kernel
def _consider_target(
    game: Game,
    mind: Mind,
    means: Means,
    index: int,
    target: int,
    more: int,
    in_earnest: bool,
    later: Candidate,
    candidate: Candidate,
) -> None:
    model, gems, profile = means.model, gems_for(game, mind, means.model, index), mind.briefing.profiles[index]
    gems += more + _price_of_distance(game, mind, means, index, target)
    gain = use_worth(game, mind, means, index, target, more)
    if in_earnest and profile.use == Use.UNKNOWN and gain - means.price * gems > candidate.worth - later.worth:
        gain = trial_worth(game, mind, means, index, target, True)
    gain *= _ON_THE_WAY_OUT if _is_a_distraction(game, mind, model, index) else 1.0
    if profile.uses_up_item and turns_left(game, mind.side) > 0:
        gain -= _KEEPSAKE * (0.5 + 0.5 * horizon(game, mind.side))
    if gain <= means.price * gems:
        return
    rolls = game.scenario.abilities[index].price == Price.COMPLEX
    if in_earnest and not rolls and profile.use != Use.STRIKE and profile.use != Use.GIFT:
        gain += what_follows(later, means.gems - gems + profile.refreshes)
    if gain - means.price * gems <= candidate.worth:
        return
    if in_earnest and not may_use(game, model, index, target, 1 if rolls else more, NONE):
        return
    if not rolls:
        consider(candidate, means, action(Act.USE, model, target, index, more), gems, gain)
    elif is_hero(game, model):
        consider_roll(game, mind, means, Act.USE, target, index, profile.price, gain, candidate)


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
    if is_reacting(game) and not ability.reaction:
        return False
    return is_allowed(game, ability.allowance, game.ability_usage[index], model)


@kernel
def sites_of(game: Game, mind: Mind, model: int) -> Bits:
    sites = EMPTY
    for index in game.pieces[model].abilities & mind.briefing.sited:
        if is_allowed(game, game.scenario.abilities[index].allowance, game.ability_usage[index], model):
            sites |= mind.briefing.profiles[index].sites
    return sites


@kernel
def consider_spells(game: Game, mind: Mind, means: Means, in_earnest: bool, candidate: Candidate) -> None:
    """`in_earnest`: the action is to be played now, so it must be legal.

    Of what could be done elsewhere, only attacks and the actions that belong there are foreseen.
    """
    model, later = means.model, scratch(Candidate)
    copy_into(later, candidate)
    for index in game.pieces[model].abilities - mind.memory.refused if game.actions < _LONGEST_TURN else EMPTY:
        aim, use = game.scenario.abilities[index].aim, mind.briefing.profiles[index].use
        if use in (Use.TELEPORT, Use.SEARCH, Use.BEYOND):
            continue
        if use != Use.STRIKE and means.area != game.pieces[model].area and index not in mind.briefing.sited:
            continue
        if not in_earnest and index in mind.briefing.sited and means.area not in mind.briefing.profiles[index].sites:
            continue
        if (use == Use.UNKNOWN and index in our_goals(mind).actions) or not is_at_hand(game, mind, means, index):
            continue
        for aimed_at in only(0) if aim == Aim.NOTHING else _aims(game, mind, means, index):
            target = NONE if aim == Aim.NOTHING else aimed_at
            for more in range(1 + _most_on_top(game, mind, means, index)):
                _consider_target(game, mind, means, index, target, more, in_earnest, later, candidate)


@kernel
def choose_reaction(game: Game, mind: Mind, casters: Bits) -> int:
    """A reaction spell that is worth its gems now, or NOTHING_TO_DO."""
    candidate, means = no_candidate(scratch(Candidate)), scratch(Means)
    for model in casters:
        if game.pieces[model].abilities & game.scenario.reactions and purse_of(game, model) != NONE:
            purse = purse_of(game, model)
            means.model, means.area, means.gems = model, game.pieces[model].area, reserve(game, purse)
            means.price, means.pace, means.leaving = price_of_gem(game, mind, purse, means.gems), 0.0, False
            consider_spells(game, mind, means, True, candidate)
    return candidate.move
