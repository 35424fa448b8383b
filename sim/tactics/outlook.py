"""What speaks for and against ending a turn in an area, the deed there aside."""

from sim.engine.board import areas_of_all
from sim.engine.codes import Side, Skill
from sim.engine.expressions import distance
from sim.engine.game import Game
from sim.engine.gems import life
from sim.engine.jit.bits import EMPTY, NONE, Bits, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import Record
from sim.engine.stats import has
from sim.tactics.arms import full_strength, gear_of, passive_defence
from sim.tactics.deeds import Means
from sim.tactics.goals import Want
from sim.tactics.leanings import Lean
from sim.tactics.mind import Mind, leaning, our_goals
from sim.tactics.spells import sites_of
from sim.tactics.stakes import heaviest_lying, is_carrier, is_vital, main_quarry, stake, turns_left
from sim.tactics.threats import blunted
from sim.tactics.trips import breakout

_UNSEEN = 0.45  # of the danger is left to a hidden hero
_PINNED = 0.76  # gems lost to a blocker who is sure to come
_PINNED_CARRIER = 0.72
_HEMMED_IN = 0.055  # how much it counts that an area will be dear to leave
_CLOSING_IN = 0.042  # gems kept for the assault, each worth this much more while he is short of full strength
_GUARD_WORTH = 3.2  # of a gem, as life
_MORTAL = 0.18  # how much a risk of death counts
_MORTAL_CARRIER = 0.55  # to a carrier
_FATAL = 0.48  # and one that would lose the game
_KEEPING = 0.12  # gems, at a leaning of 2: for the square of what he is short of _AT_EASE
_AT_EASE = 6  # gems
_NEARNESS = 0.5  # gems, at a leaning of 2: for each border nearer to a friend, the quarry or cargo, and each enemy
_PLACE = 2.0  # for standing with the quarry
_TRAP = 6.0  # and where a tough blocker is sure to come
_GUARDED = 0.53  # how far each gem that he keeps lessens the danger
_LURE_OF_FOES = 0.55  # gems: a rough worth of what might be done in an area, to choose the one to look at closely
_LURE_OF_SIGHT = 0.27
_LURE_OF_QUARRY = 0.56
_LURE_OF_CHESTS = 0.49  # a share of `loot`


class Outlook(Record):
    """What a hero needs to know to weigh any area."""

    fear: float  # of each wound that a model without armor would take
    exposure: float  # the share of them that he would take
    death: float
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
    sites: Bits  # where he could take one of the scenario's actions


@kernel
def look_out(game: Game, mind: Mind, means: Means, teleports: bool, outlook: Outlook) -> Outlook:
    hero, errand = means.model, mind.memory.intents[means.model].errand
    exposure = blunted(passive_defence(game, mind, hero)) * (_UNSEEN if hero in game.unseen else 1.0)
    wound, death = stake(game, mind, hero)
    outlook.fear = mind.weights.caution * leaning(mind, Lean.FEAR) * exposure * wound
    dread = _FATAL if is_vital(game, mind, hero) else _MORTAL_CARRIER if is_carrier(game, mind, hero) else _MORTAL
    outlook.exposure, outlook.death = exposure, death * dread * leaning(mind, Lean.FEAR)
    walks_on = errand.want != Want.NOTHING and not teleports and turns_left(game, Side.HEROES) > 0
    outlook.hemmed_in = _HEMMED_IN * leaning(mind, Lean.HEMMED_IN) * means.price * walks_on
    outlook.pinned = (_PINNED_CARRIER if errand.want == Want.CARRY else _PINNED) * means.pace
    outlook.pinned *= leaning(mind, Lean.PINNED) * (walks_on and not has(game, hero, Skill.EVASIVE))
    quarry, outlook.friends = main_quarry(game, mind), areas_of_all(game, game.scenario.heroes - only(hero))
    outlook.keeping = _KEEPING * (leaning(mind, Lean.KEEPING) - 1)
    outlook.company = _NEARNESS * (leaning(mind, Lean.COMPANY) - 1) * bool(outlook.friends)
    outlook.stalking = _NEARNESS * (leaning(mind, Lean.STALKING) - 1) * (quarry != NONE)
    outlook.lair = means.area if quarry == NONE else game.pieces[quarry].area
    outlook.closing = _PLACE * (leaning(mind, Lean.CLOSING) - 1) * (quarry != NONE)
    lying = heaviest_lying(game, mind)
    outlook.lurking = _NEARNESS * (leaning(mind, Lean.LURKING) - 1) * (lying != NONE)
    outlook.hoard = means.area if lying == NONE else game.pieces[lying].area
    outlook.trapped = _TRAP * (leaning(mind, Lean.TRAPPED) - 1)
    outlook.mingling = _NEARNESS * (leaning(mind, Lean.MINGLING) - 1)
    gear = gear_of(game, mind, hero)
    outlook.shoots = bool(
        gear.shooters - only(gear.weapon) | gear.orbs | game.pieces[hero].abilities & game.scenario.harmful
    )
    outlook.sites = sites_of(game, mind, hero) if mind.briefing.sited else EMPTY
    return outlook


@kernel
def drawbacks(game: Game, mind: Mind, means: Means, outlook: Outlook, area: int, gems_left: int) -> float:
    """Of ending the turn in an area."""
    memory, hero = mind.memory, means.model
    errand = memory.intents[hero].errand
    cost = outlook.fear * memory.threat[area] / (1 + _GUARDED * gems_left)
    mortal = outlook.exposure * memory.threat[area] / (life(game, hero) + _GUARD_WORTH * gems_left)
    cost += outlook.death * min(1.0, mortal * mortal)
    cost += outlook.keeping * max(0, _AT_EASE - gems_left) ** 2
    cost += outlook.company * distance(game, only(area), outlook.friends)
    cost += outlook.stalking * game.scenario.distance[area][outlook.lair] - outlook.closing * (area == outlook.lair)
    cost += outlook.lurking * game.scenario.distance[area][outlook.hoard] + outlook.trapped * memory.trapping[area]
    cost += outlook.mingling * len(game.areas[area].pieces & game.scenario.sides[Side.OVERLORD])
    if errand.want == Want.KILL:
        if area in errand.areas:
            return cost
        cost += (
            _CLOSING_IN * max(0, full_strength(game, hero) - gems_left) ** 2 / 2 * (turns_left(game, Side.HEROES) > 0)
        )
    if outlook.hemmed_in and area in memory.foe_areas:
        cost += outlook.hemmed_in * breakout(game, mind, hero, area)
    return cost + outlook.pinned * min(1.0, memory.pinning[area])


@kernel
def lure_of(game: Game, mind: Mind, outlook: Outlook, area: int) -> float:
    pieces = game.areas[area].pieces
    lure = _LURE_OF_CHESTS * mind.weights.loot * leaning(mind, Lean.LOOT) if pieces & mind.briefing.chests else 0.0
    if pieces & (our_goals(mind).quarry | mind.memory.captors) or area in outlook.sites:
        return lure + _LURE_OF_QUARRY
    if area in mind.memory.foe_areas:
        return lure + _LURE_OF_FOES * mind.weights.fighting * leaning(mind, Lean.FIGHTING)
    return lure + (_LURE_OF_SIGHT if outlook.shoots and game.areas[area].sight & mind.memory.foe_areas else 0.0)
