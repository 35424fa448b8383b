"""What speaks for and against ending a turn in an area, what he could do there aside."""

from sim.ai.analysis.goals import Want
from sim.ai.candidates import Means
from sim.ai.evaluation.combat_strength import full_strength, gear_of, passive_defence
from sim.ai.evaluation.item_values import chest_worth
from sim.ai.evaluation.piece_values import heaviest_lying, is_carrier, is_vital, main_quarry, piece_value, turns_left
from sim.ai.evaluation.threats import blunted
from sim.ai.evaluation.travel_time import breakout
from sim.ai.heuristic.spells import sites_of
from sim.ai.mind import Mind, multiplier, our_goals
from sim.ai.multipliers.heads import Multiplier
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.gems import life
from sim.engine.queries.operators import distance
from sim.engine.queries.stats import has
from sim.engine.state.codes import Side, Skill
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Record

_UNSEEN = 0.45  # of the danger is left to a hidden hero
_PINNED = 0.76  # gems lost to a blocker who is sure to come
_PINNED_CARRIER = 0.72
_HEMMED_IN = 0.055  # how much it counts that an area will be dear to leave
_CLOSING_IN = 0.042  # gems kept for the assault, each worth this much more while he is short of full strength
_GUARD_WORTH = 3.2  # of a gem, as life
_MORTAL = 0.18  # how much a risk of death counts
_MORTAL_CARRIER = 0.55  # to a carrier
_FATAL = 0.48  # and one that would lose the game
_KEEPING = 0.12  # gems, at a multiplier of 2: for the square of what he is short of _AT_EASE
_AT_EASE = 6  # gems
_NEARNESS = 0.5  # gems, at a multiplier of 2: for each border nearer to a friend, the quarry or cargo, and each enemy
_PLACE = 2.0  # for standing with the quarry
_TRAP = 6.0  # and where a tough blocker is sure to come
_PLUGGING = 6.0  # filling an area that doomed friends may have to cross, for each border that it is short of _CLEAR
_CLEAR = 8
_GUARDED = 0.53  # how far each gem that he keeps lessens the danger
_LURE_OF_FOES = 0.55  # gems: a rough worth of what might be done in an area, to choose the one to look at closely
_LURE_OF_SIGHT = 0.27
_LURE_OF_QUARRY = 0.56
_LURE_OF_CHESTS = 0.49  # a share of their worth


class AreaValues(Record):
    """What a hero needs to know to weigh any area."""

    fear: float  # of each wound that a model without armor would take
    exposure: float  # the share of them that he would take
    death: float
    doom: float  # of each wound that he is sure to take
    doomed: Bits  # the areas of the friends who must get away from that
    pinned: float
    hemmed_in: float
    keeping: float
    company: float
    friends: Bits  # their areas
    stalking: float
    lair: int  # the quarry's area, or his own
    closing: float
    lurking: float
    hoard: int  # the area of the heaviest cargo that lies on the board, or his own
    trapped: float
    mingling: float
    shoots: bool
    chest: float  # the lure of one
    sites: Bits  # where he could take one of the scenario's actions


@kernel
def value_areas(game: Game, mind: Mind, means: Means, teleports: bool, values: AreaValues) -> AreaValues:
    hero, subgoal = means.model, mind.memory.intents[means.model].subgoal
    exposure = blunted(passive_defence(game, mind, hero)) * (_UNSEEN if hero in game.unseen else 1.0)
    wound, death = piece_value(game, mind, hero)
    values.fear = mind.weights.caution * multiplier(mind, Multiplier.FEAR) * exposure * wound
    dread = _FATAL if is_vital(game, mind, hero) else _MORTAL_CARRIER if is_carrier(game, mind, hero) else _MORTAL
    values.exposure, values.death = exposure, death * dread * multiplier(mind, Multiplier.FEAR)
    values.doom, values.doomed = wound, EMPTY
    for area in areas_of_all(game, game.scenario.heroes - only(hero)) if mind.briefing.ominous else EMPTY:
        values.doomed |= only(area if mind.memory.doom[area] else NONE)
    walks_on = subgoal.want != Want.NOTHING and not teleports and turns_left(game, Side.HEROES) > 0
    values.hemmed_in = _HEMMED_IN * multiplier(mind, Multiplier.HEMMED_IN) * means.price * walks_on
    values.pinned = (_PINNED_CARRIER if subgoal.want == Want.CARRY else _PINNED) * means.pace
    values.pinned *= multiplier(mind, Multiplier.PINNED) * (walks_on and not has(game, hero, Skill.EVASIVE))
    quarry, values.friends = main_quarry(game, mind), areas_of_all(game, game.scenario.heroes - only(hero))
    values.keeping = _KEEPING * (multiplier(mind, Multiplier.KEEPING) - 1)
    values.company = _NEARNESS * (multiplier(mind, Multiplier.COMPANY) - 1) * bool(values.friends)
    values.stalking = _NEARNESS * (multiplier(mind, Multiplier.STALKING) - 1) * (quarry != NONE)
    values.lair = means.area if quarry == NONE else game.pieces[quarry].area
    values.closing = _PLACE * (multiplier(mind, Multiplier.CLOSING) - 1) * (quarry != NONE)
    lying = heaviest_lying(game, mind)
    values.lurking = _NEARNESS * (multiplier(mind, Multiplier.LURKING) - 1) * (lying != NONE)
    values.hoard = means.area if lying == NONE else game.pieces[lying].area
    values.trapped = _TRAP * (multiplier(mind, Multiplier.TRAPPED) - 1)
    values.mingling = _NEARNESS * (multiplier(mind, Multiplier.MINGLING) - 1)
    gear = gear_of(game, mind, hero)
    values.shoots = bool(
        gear.shooters - only(gear.weapon) | gear.orbs | game.pieces[hero].abilities & game.scenario.harmful
    )
    values.sites = sites_of(game, mind, hero) if mind.briefing.sited else EMPTY
    values.chest = _LURE_OF_CHESTS * chest_worth(game, mind, hero)
    return values


@kernel
def drawbacks(game: Game, mind: Mind, means: Means, values: AreaValues, area: int, gems_left: int) -> float:
    """Of ending the turn in an area."""
    memory, hero = mind.memory, means.model
    subgoal = memory.intents[hero].subgoal
    cost = values.fear * memory.threat[area] / (1 + _GUARDED * gems_left)
    mortal = values.exposure * memory.threat[area] / (life(game, hero) + _GUARD_WORTH * gems_left)
    cost += values.death * min(1.0, mortal * mortal)
    cost += values.doom * memory.doom[area]
    if values.doomed and game.areas[area].load + int(area != means.area) >= game.scenario.areas[area].capacity:
        cost += _PLUGGING * max(0, _CLEAR - distance(game, only(area), values.doomed))
    cost += values.keeping * max(0, _AT_EASE - gems_left) ** 2
    cost += values.company * distance(game, only(area), values.friends)
    cost += values.stalking * game.scenario.distance[area][values.lair] - values.closing * (area == values.lair)
    cost += values.lurking * game.scenario.distance[area][values.hoard] + values.trapped * memory.trapping[area]
    cost += values.mingling * len(game.areas[area].pieces & game.sides[Side.OVERLORD])
    if subgoal.want == Want.KILL:
        if area in subgoal.areas:
            return cost
        cost += (
            _CLOSING_IN * max(0, full_strength(game, hero) - gems_left) ** 2 / 2 * (turns_left(game, Side.HEROES) > 0)
        )
    if values.hemmed_in and area in memory.foe_areas:
        cost += values.hemmed_in * breakout(game, mind, hero, area)
    return cost + values.pinned * min(1.0, memory.pinning[area])


@kernel
def lure_of(game: Game, mind: Mind, values: AreaValues, area: int) -> float:
    pieces = game.areas[area].pieces
    lure = values.chest if pieces & mind.briefing.chests else 0.0
    if pieces & (our_goals(mind).quarry | mind.memory.captors) or area in values.sites:
        return lure + _LURE_OF_QUARRY
    if area in mind.memory.foe_areas:
        return lure + _LURE_OF_FOES * mind.weights.fighting * multiplier(mind, Multiplier.FIGHTING)
    return lure + (_LURE_OF_SIGHT if values.shoots and game.areas[area].sight & mind.memory.foe_areas else 0.0)
