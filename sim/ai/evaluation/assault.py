"""Whether the heroes together can get past the Overlord's Guard this turn.

He recovers what he spends, so a lone blow at the quarry is mostly wasted, and a turn when he is short is a chance.
"""

from sim.ai.analysis.odds import mean_above
from sim.ai.evaluation.combat_strength import blow_past_armor, full_strength, gear_of
from sim.ai.evaluation.piece_values import is_undecided, main_quarry
from sim.ai.evaluation.travel_time import breakout, journey, teleport_of
from sim.ai.mind import Mind, odds_of
from sim.engine.queries.gems import life, reserve, tired
from sim.engine.queries.stats import on_board, unit_of
from sim.engine.queries.targets import ranged_pot
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.rules.turns import recovery
from sim.engine.state.codes import Blow, Space
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.jit.bits import NONE, first, only
from sim.jit.compile import kernel

_SPARE_GEM = 0.52  # successes, from rerolls
_GUARD_GEM = 0.84
_AMPLE = 0.97  # times the quarry's life


@kernel
def _gems_on_arrival(game: Game, mind: Mind, hero: int, area: int) -> int:
    state, gems = game.pieces[hero], reserve(game, hero)
    if is_undecided(game, hero):
        gems += min(tired(game, hero), recovery(game, hero, False))
    elif game.heroes[hero].cautious:
        return 0
    if area == state.area:
        return gems
    points = journey(game, mind, hero, state.area, only(area))
    if teleport_of(game, mind, hero) != NONE:
        return gems - points
    bought = max(0, points - (0 if state.moved and not is_undecided(game, hero) else state.movement))
    if bought > game.scenario.sheets[hero].limits[Space.MOVE]:
        return 0
    return gems - bought - int(breakout(game, mind, hero, state.area))


@kernel
def _volley(game: Game, mind: Mind, hero: int, quarry: int) -> float:
    """The mean damage of a melee attack and then a ranged one, Guard aside."""
    area, gear = game.pieces[quarry].area, gear_of(game, mind, hero)
    gems = _gems_on_arrival(game, mind, hero, area)
    if gems <= 0:
        return 0.0
    melee = min(gems, full_strength(game, hero) - game.heroes[hero].exerted[Space.MELEE])
    damage, gems = blow_past_armor(game, mind, hero, quarry, melee), gems - melee
    weapon, spare = first(gear.shooters - only(gear.weapon)), _SPARE_GEM * gems * min(1.0, damage / 2)
    if weapon == NONE or gems < 2 or not unit_of(game, hero).ranged:
        return damage + spare
    shot = ranged_pot(game, hero, area, quarry, weapon, min(gems, game.scenario.sheets[hero].limits[Space.RANGED]))
    armor = fixed_armor(game, quarry, Blow.RANGED, weapon, hero)
    return damage + max(spare, mean_above(odds_of(game, mind, shot), armor))


@kernel
def weigh_assault(game: Game, mind: Mind) -> None:
    """Note the breach, and each hero's part in it."""
    memory, quarry, force = mind.memory, main_quarry(game, mind), 0.0
    memory.breach = 0.0
    if quarry == NONE:
        return
    left = max(1, life(game, quarry))
    for hero in game.scenario.heroes & on_board(game):
        damage = _volley(game, mind, hero, quarry)
        memory.intents[hero].part, force = min(1.0, damage / left), force + damage
    memory.breach = max(-1.0, min(_AMPLE, (force - _GUARD_GEM * reserve(game, OVERLORD_PURSE)) / left))
