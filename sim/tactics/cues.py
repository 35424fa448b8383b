"""Measuring the cues of an instinct. Each is capped, so that no scenario is far off the scale."""

from sim.engine.board import areas_of, is_blocked
from sim.engine.codes import Counter, Place, Side, Skill, Space, Tag
from sim.engine.exertion import base_points
from sim.engine.game import OVERLORD_PURSE, Decision, Game
from sim.engine.gems import life, reserve, tired
from sim.engine.jit.bits import EMPTY, NONE, Bits, first
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import clear
from sim.engine.river import slot_of
from sim.engine.stats import beside, card_of, enemies_of, friends_of, has, on_board, unit_of
from sim.engine.turns import AGGRESSIVE_RECOVERY
from sim.tactics.arms import full_strength, gear_of, passive_defence
from sim.tactics.goals import Want
from sim.tactics.hauling import dash
from sim.tactics.leanings import Cue
from sim.tactics.mind import Mind
from sim.tactics.networks import Cues
from sim.tactics.routes import chart_for, nearest
from sim.tactics.stakes import is_carrier, is_resting, is_vital, main_quarry, turns_left, yet_to_strike
from sim.tactics.trips import teleport_of


@kernel
def _share(amount: float, most: int) -> float:
    return max(0.0, min(1.0, amount * (1 / most)))


@kernel
def _read_sides(game: Game, cues: Cues) -> None:
    turns, heroes = turns_left(game, Side.HEROES), game.scenario.heroes & on_board(game)
    cues.of[Cue.LAST_TURN], cues.of[Cue.LAST_BUT_ONE], cues.of[Cue.TURNS] = turns == 0, turns == 1, _share(turns, 8)
    cues.of[Cue.HOLDING_OUT] = game.scenario.time_out == Side.HEROES
    cues.of[Cue.HEROES_TURN] = game.active == Side.HEROES
    cues.of[Cue.ALONE], cues.of[Cue.HEROES] = len(heroes) == 1, _share(len(heroes), 4)
    gems = lives = ready = 0
    for hero in heroes:
        gems, lives = gems + reserve(game, hero), lives + life(game, hero)
        ready += 0 if is_resting(game, hero) else reserve(game, hero)
    cues.of[Cue.TEAM_RESERVE], cues.of[Cue.TEAM_READY] = _share(gems, 32), _share(ready, 32)
    cues.of[Cue.TEAM_LIFE] = _share(lives, 40)
    cues.of[Cue.OVERLORD_RESERVE] = _share(reserve(game, OVERLORD_PURSE), 14)
    cues.of[Cue.OVERLORD_TIRED] = _share(tired(game, OVERLORD_PURSE), 14)
    cues.of[Cue.RECOVERY] = _share(game.counters[Counter.RECOVERY], 8)
    cues.of[Cue.ACTIVATIONS] = _share(game.activations, 2)
    cues.of[Cue.ENEMIES] = _share(len(game.scenario.sides[Side.OVERLORD] & on_board(game)), 24)


@kernel
def _read_quarry(game: Game, mind: Mind, quarry: int, cues: Cues) -> None:
    unit = unit_of(game, quarry)
    cues.of[Cue.QUARRY] = 1.0
    cues.of[Cue.QUARRY_LIFE], cues.of[Cue.QUARRY_ARMOR] = _share(life(game, quarry), 10), _share(unit.armor, 5)
    cues.of[Cue.QUARRY_SLOT] = _share(slot_of(game, first(unit.tiles)), 6)
    cues.of[Cue.QUARRY_MENACE] = _share(mind.briefing.menace[game.scenario.pieces[quarry].unit], 4)
    cues.of[Cue.STAKE] = mind.memory.breach if mind.side == Side.HEROES else _share(mind.memory.keep, 24)


@kernel
def _read_cargo(game: Game, mind: Mind, cues: Cues) -> Bits:
    """The areas where some lies."""
    cargo, areas, suspects, weight = mind.briefing.goals[Side.HEROES].cargo, EMPTY, 0, 0
    for thing in cargo & game.placed[Place.HIDDEN]:
        suspects += len(game.pieces[thing].suspects)
    for thing in cargo & on_board(game):
        areas, weight = areas | areas_of(game, thing), max(weight, card_of(game, thing).encumbrance)
    cues.of[Cue.SUSPECTS], cues.of[Cue.CARGO_WEIGHT] = _share(suspects, 8), _share(weight, 8)
    cues.of[Cue.CARGO_LYING] = _share(len(cargo & on_board(game)), 2)
    cues.of[Cue.CARGO_CARRIED] = _share(len(cargo & game.placed[Place.HELD]), 2)
    return areas


@kernel
def _read_hero(game: Game, mind: Mind, hero: int, cues: Cues) -> None:
    cues.of[Cue.RESERVE], cues.of[Cue.TIRED] = _share(reserve(game, hero), 12), _share(tired(game, hero), 12)
    cues.of[Cue.RESTING] = game.heroes[hero].cautious
    cues.of[Cue.MIGHT] = _share(gear_of(game, mind, hero).might, 12)
    cues.of[Cue.DEFENCE] = _share(passive_defence(game, mind, hero), 2)
    cues.of[Cue.MELEE_LEFT] = _share(full_strength(game, hero) - game.heroes[hero].exerted[Space.MELEE], 6)
    cues.of[Cue.BASE_POINTS] = _share(base_points(game, hero), 4)
    cues.of[Cue.CARRIER], cues.of[Cue.VITAL] = is_carrier(game, mind, hero), is_vital(game, mind, hero)
    cues.of[Cue.TELEPORTS] = teleport_of(game, mind, hero) != NONE
    cues.of[Cue.EVASIVE] = has(game, hero, Skill.EVASIVE)
    cues.of[Cue.FOES_HERE] = _share(len(beside(game, hero) & enemies_of(game, hero)), 5)
    cues.of[Cue.FRIENDS_HERE] = _share(len(beside(game, hero) & friends_of(game, hero)), 2)
    cues.of[Cue.BLOCKED] = is_blocked(game, hero, game.pieces[hero].area)


@kernel
def _read_plans(game: Game, mind: Mind, hero: int, cues: Cues) -> None:
    memory, here = mind.memory, game.pieces[hero].area
    want = memory.intents[hero].errand.want
    cues.of[Cue.THREAT], cues.of[Cue.PINNING] = _share(memory.threat[here], 12), _share(memory.pinning[here], 2)
    cues.of[Cue.PRESSURE] = memory.intents[hero].pressure
    cues.of[Cue.SEARCHING], cues.of[Cue.HUNTING] = want == Want.SEARCH, want == Want.KILL
    cues.of[Cue.FETCHING], cues.of[Cue.LEAVING] = want == Want.TAKE, want == Want.CARRY or want == Want.EXIT
    cues.of[Cue.ESCORTING], cues.of[Cue.IDLE] = want == Want.PROTECT, want == Want.NOTHING


@kernel
def read_cues(game: Game, mind: Mind, hero: int, cues: Cues) -> Cues:
    """`hero` is the one concerned. For NONE, or for an ally, his cues are 0."""
    clear(cues)
    _read_sides(game, cues)
    quarry, cargo = main_quarry(game, mind), _read_cargo(game, mind, cues)
    if quarry != NONE:
        _read_quarry(game, mind, quarry, cues)
    if hero not in game.scenario.heroes & on_board(game):
        return cues
    _read_hero(game, mind, hero, cues)
    chart, here = chart_for(game, mind, hero), game.pieces[hero].area
    cues.of[Cue.TO_QUARRY] = 1.0 if quarry == NONE else _share(chart.cost[here][game.pieces[quarry].area], 10)
    cues.of[Cue.TO_EXIT] = _share(nearest(chart, here, game.tags[Tag.EXITS]), 10)
    cues.of[Cue.TO_CARGO] = _share(nearest(chart, here, cargo), 10)
    thing = first((game.pieces[hero].things | beside(game, hero)) & mind.briefing.goals[Side.HEROES].cargo)
    if thing != NONE:
        gems = reserve(game, hero) + AGGRESSIVE_RECOVERY * (game.decision != Decision.HERO_ACTION)
        cues.of[Cue.DASH] = _share(dash(game, mind, hero, thing, gems) + 5, 5)
    if mind.side == Side.HEROES:
        cues.of[Cue.TO_ERRAND] = _share(nearest(chart, here, mind.memory.intents[hero].errand.areas), 10)
        _read_plans(game, mind, hero, cues)
    return cues


@kernel
def read_blow(game: Game, victim: int, short: int, worth: float, dice: int, cues: Cues) -> Cues:
    """Add the blow or the roll at hand: the successes that it is `short` of, and what its victim's life is worth."""
    cues.of[Cue.SHORT], cues.of[Cue.DICE] = _share(short + 4, 14), _share(dice, 8)
    if victim != NONE:
        cues.of[Cue.DEFENDING] = game.scenario.pieces[victim].side == game.decider
        cues.of[Cue.VICTIM_LIFE], cues.of[Cue.VICTIM_WORTH] = _share(life(game, victim), 10), worth / (worth + 8)
    cues.of[Cue.TO_COME] = _share(yet_to_strike(game), 4)
    return cues
