"""Measuring the features of a network. Each is capped, so that no scenario is far off the scale."""

from sim.ai.analysis.goals import Want
from sim.ai.analysis.routes import RouteTable, nearest
from sim.ai.evaluation.combat_strength import full_strength, gear_of, passive_defence
from sim.ai.evaluation.hauling import dash
from sim.ai.evaluation.piece_values import (
    heaviest_lying,
    is_carrier,
    is_resting,
    is_vital,
    main_quarry,
    turns_left,
    yet_to_strike,
)
from sim.ai.evaluation.travel_time import captors, teleport_of
from sim.ai.mind import Mind, routes_for
from sim.ai.multipliers.heads import Feature
from sim.ai.multipliers.network import Features
from sim.dice.constants import AGGRESSIVE_RECOVERY
from sim.engine.queries.exertion import base_points
from sim.engine.queries.gems import life, reserve, tired
from sim.engine.queries.stats import beside, card_of, enemies_of, friends_of, has, on_board, unit_of
from sim.engine.rules.river import slot_of
from sim.engine.state.codes import Counter, Place, Side, Skill, Space, Tag
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game
from sim.jit.bits import EMPTY, NONE, first
from sim.jit.compile import kernel
from sim.jit.records import clear
from sim.jit.vectors import ONE


@kernel
def _share(count: int, most: int) -> int:
    return min(count, most) * (ONE // most)


@kernel
def _real_share(amount: float, most: int) -> int:
    return int(max(0.0, min(amount * (ONE / most), ONE)))


@kernel
def _read_sides(game: Game, features: Features) -> None:
    turns, heroes = turns_left(game, Side.HEROES), game.scenario.heroes & on_board(game)
    features.of[Feature.LAST_TURN] = ONE * (turns == 0)
    features.of[Feature.LAST_BUT_ONE] = ONE * (turns == 1)
    features.of[Feature.TURNS] = _share(turns, 8)
    features.of[Feature.HOLDING_OUT] = ONE * (game.scenario.time_out == Side.HEROES)
    features.of[Feature.HEROES_TURN] = ONE * (game.active == Side.HEROES)
    features.of[Feature.ALONE] = ONE * (len(heroes) == 1)
    features.of[Feature.HEROES] = _share(len(heroes), 4)
    gems = lives = ready = 0
    for hero in heroes:
        gems, lives = gems + reserve(game, hero), lives + life(game, hero)
        ready += 0 if is_resting(game, hero) else reserve(game, hero)
    features.of[Feature.TEAM_RESERVE] = _share(gems, 32)
    features.of[Feature.TEAM_READY] = _share(ready, 32)
    features.of[Feature.TEAM_LIFE] = _share(lives, 40)
    features.of[Feature.OVERLORD_RESERVE] = _share(reserve(game, OVERLORD_PURSE), 14)
    features.of[Feature.OVERLORD_TIRED] = _share(tired(game, OVERLORD_PURSE), 14)
    features.of[Feature.RECOVERY] = _share(max(0, game.counters[Counter.RECOVERY]), 8)
    features.of[Feature.ACTIVATIONS] = _share(game.activations, 2)
    features.of[Feature.ENEMIES] = _share(len(game.sides[Side.OVERLORD] & on_board(game)), 24)


@kernel
def _read_river(game: Game, features: Features) -> None:
    models, blocker, event = EMPTY, NONE, NONE
    for slot in range(min(game.river_length, 5)):
        unit = game.scenario.tiles[game.river[slot]]
        present = EMPTY if unit == NONE else game.scenario.units[unit].models & on_board(game)
        models |= present if slot < 3 else EMPTY
        blocker = min(blocker, slot if present & game.blockers else NONE)
        event = min(event, slot if unit == NONE else NONE)
    features.of[Feature.NEXT_MODELS] = _share(len(models), 12)
    features.of[Feature.BLOCKER_SLOT], features.of[Feature.EVENT_SLOT] = _share(blocker, 5), _share(event, 5)
    features.of[Feature.FALLEN] = _share(len(game.sides[Side.OVERLORD] - on_board(game)), 8)


@kernel
def _read_quarry(game: Game, mind: Mind, quarry: int, features: Features) -> None:
    unit = unit_of(game, quarry)
    features.of[Feature.QUARRY] = ONE
    features.of[Feature.QUARRY_LIFE] = _share(life(game, quarry), 10)
    features.of[Feature.QUARRY_ARMOR] = _share(unit.armor, 5)
    features.of[Feature.QUARRY_SLOT] = _share(slot_of(game, first(unit.tiles)), 6)
    features.of[Feature.QUARRY_MENACE] = _real_share(mind.briefing.menace[game.scenario.pieces[quarry].unit], 4)
    features.of[Feature.STAKE] = (
        int(ONE * mind.memory.breach) if mind.side == Side.HEROES else _share(mind.memory.keep, 24)
    )
    features.of[Feature.HUNTERS] = _share(len(beside(game, quarry) & game.scenario.heroes), 3)
    features.of[Feature.ESCORT] = _share(len(beside(game, quarry) & game.sides[Side.OVERLORD]), 4)


@kernel
def _read_cargo(game: Game, mind: Mind, features: Features) -> None:
    cargo, lying, suspects = mind.briefing.goals[Side.HEROES].cargo, heaviest_lying(game, mind), 0
    for thing in cargo & game.placed[Place.HIDDEN]:
        suspects += len(game.pieces[thing].suspects)
    features.of[Feature.SUSPECTS] = _share(suspects, 8)
    features.of[Feature.CARGO_WEIGHT] = 0 if lying == NONE else _share(card_of(game, lying).encumbrance, 8)
    features.of[Feature.CARGO_LYING] = _share(len(cargo & on_board(game)), 2)
    features.of[Feature.CARGO_CARRIED] = _share(len(cargo & game.placed[Place.HELD]), 2)


@kernel
def _read_state(game: Game, mind: Mind, hero: int, features: Features) -> None:
    features.of[Feature.RESERVE] = _share(reserve(game, hero), 12)
    features.of[Feature.TIRED] = _share(tired(game, hero), 12)
    features.of[Feature.RESTING] = ONE * game.heroes[hero].cautious
    features.of[Feature.MIGHT] = _real_share(gear_of(game, mind, hero).might, 12)
    features.of[Feature.DEFENCE] = _real_share(passive_defence(game, mind, hero), 2)
    features.of[Feature.MELEE_LEFT] = _share(
        max(0, full_strength(game, hero) - game.heroes[hero].exerted[Space.MELEE]), 6
    )
    features.of[Feature.BASE_POINTS] = _share(base_points(game, hero), 4)
    features.of[Feature.CARRIER] = ONE * is_carrier(game, mind, hero)
    features.of[Feature.VITAL] = ONE * is_vital(game, mind, hero)
    features.of[Feature.TELEPORTS] = ONE * (teleport_of(game, mind, hero) != NONE)
    features.of[Feature.EVASIVE] = ONE * has(game, hero, Skill.EVASIVE)
    features.of[Feature.FOES_HERE] = _share(len(beside(game, hero) & enemies_of(game, hero)), 5)
    features.of[Feature.FRIENDS_HERE] = _share(len(beside(game, hero) & friends_of(game, hero)), 2)
    lives = 0
    for captor in captors(game, hero, game.pieces[hero].area):
        lives += life(game, captor)
    features.of[Feature.BLOCKED], features.of[Feature.CAPTORS] = ONE * (lives > 0), _share(lives, 8)


@kernel
def _read_plans(game: Game, mind: Mind, hero: int, features: Features) -> None:
    memory, here = mind.memory, game.pieces[hero].area
    want = memory.intents[hero].subgoal.want
    features.of[Feature.THREAT] = _real_share(memory.threat[here], 12)
    features.of[Feature.PINNING] = _real_share(memory.pinning[here], 2)
    features.of[Feature.TRAPPING] = _real_share(memory.trapping[here], 1)
    features.of[Feature.PRESSURE] = int(ONE * memory.intents[hero].pressure)
    features.of[Feature.PART] = int(ONE * memory.intents[hero].part)
    features.of[Feature.SEARCHING] = ONE * (want == Want.SEARCH)
    features.of[Feature.HUNTING] = ONE * (want == Want.KILL)
    features.of[Feature.FETCHING] = ONE * (want == Want.TAKE)
    features.of[Feature.LEAVING] = ONE * (want == Want.CARRY or want == Want.EXIT)
    features.of[Feature.ESCORTING] = ONE * (want == Want.PROTECT)
    features.of[Feature.IDLE] = ONE * (want == Want.NOTHING)


@kernel
def _read_ways_out(game: Game, mind: Mind, hero: int, routes: RouteTable, features: Features) -> None:
    here, exits, lying = game.pieces[hero].area, game.tags[Tag.EXITS], heaviest_lying(game, mind)
    thing = first((game.pieces[hero].things | beside(game, hero)) & mind.briefing.goals[Side.HEROES].cargo)
    gems = reserve(game, hero) + AGGRESSIVE_RECOVERY * (game.decision != Decision.HERO_ACTION)
    features.of[Feature.TO_EXIT] = _share(nearest(routes, here, exits), 10)
    features.of[Feature.DASH] = 0 if thing == NONE else _real_share(dash(game, mind, hero, thing, gems) + 5, 5)
    features.of[Feature.TO_CARGO], features.of[Feature.CARGO_AWAY], features.of[Feature.FETCH_AND_DASH] = ONE, 0, 0
    if lying != NONE:
        there = game.pieces[lying].area
        features.of[Feature.TO_CARGO] = _share(routes.cost[here][there], 10)
        features.of[Feature.CARGO_AWAY] = _share(nearest(routes, there, exits), 10)
        features.of[Feature.FETCH_AND_DASH] = _real_share(dash(game, mind, hero, lying, gems) + 7, 8)


@kernel
def read_board(game: Game, mind: Mind, features: Features) -> Features:
    """The features that are the same for every hero. The others are 0."""
    clear(features)
    _read_sides(game, features)
    _read_river(game, features)
    _read_cargo(game, mind, features)
    if main_quarry(game, mind) != NONE:
        _read_quarry(game, mind, main_quarry(game, mind), features)
    return features


@kernel
def read_hero(game: Game, mind: Mind, hero: int, features: Features) -> Features:
    """Put in the features of a hero on the board, over those of any other."""
    routes, here, quarry = routes_for(game, mind, hero), game.pieces[hero].area, main_quarry(game, mind)
    _read_state(game, mind, hero, features)
    features.of[Feature.TO_QUARRY] = ONE if quarry == NONE else _share(routes.cost[here][game.pieces[quarry].area], 10)
    _read_ways_out(game, mind, hero, routes, features)
    if mind.side == Side.HEROES:
        features.of[Feature.TO_SUBGOAL] = _share(nearest(routes, here, mind.memory.intents[hero].subgoal.areas), 10)
        _read_plans(game, mind, hero, features)
    return features


@kernel
def read_features(game: Game, mind: Mind, hero: int, features: Features) -> Features:
    """`hero` is the one concerned. For NONE, or for an ally, his features are 0."""
    read_board(game, mind, features)
    return read_hero(game, mind, hero, features) if hero in game.scenario.heroes & on_board(game) else features


@kernel
def read_blow(game: Game, victim: int, short: int, worth: float, dice: int, features: Features) -> Features:
    """Add the blow or the roll at hand: the successes that it is `short` of, and what its victim's life is worth."""
    features.of[Feature.SHORT] = _share(max(0, short + 4), 14)
    features.of[Feature.DICE] = _share(dice, 8)
    if victim != NONE:
        features.of[Feature.DEFENDING] = ONE * (game.scenario.pieces[victim].side == game.decider)
        features.of[Feature.VICTIM_LIFE] = _share(life(game, victim), 10)
        features.of[Feature.VICTIM_WORTH] = int(ONE * worth / (worth + 8))
    features.of[Feature.TO_COME] = _share(yet_to_strike(game), 4)
    return features
