"""Measuring the cues of an instinct. Each is capped, so that no scenario is far off the scale."""

from sim.engine.codes import Counter, Place, Side, Skill, Space, Tag
from sim.engine.exertion import base_points
from sim.engine.game import OVERLORD_PURSE, Decision, Game
from sim.engine.gems import life, reserve, tired
from sim.engine.jit.bits import EMPTY, NONE, first
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import clear
from sim.engine.jit.vectors import ONE
from sim.engine.river import slot_of
from sim.engine.stats import beside, card_of, enemies_of, friends_of, has, on_board, unit_of
from sim.engine.turns import AGGRESSIVE_RECOVERY
from sim.tactics.arms import full_strength, gear_of, passive_defence
from sim.tactics.goals import Want
from sim.tactics.hauling import dash
from sim.tactics.leanings import Cue
from sim.tactics.mind import Chart, Mind
from sim.tactics.networks import Cues
from sim.tactics.routes import chart_for, nearest
from sim.tactics.stakes import heaviest_lying, is_carrier, is_resting, is_vital, main_quarry, turns_left, yet_to_strike
from sim.tactics.trips import captors, teleport_of


@kernel
def _share(count: int, most: int) -> int:
    return min(count, most) * (ONE // most)


@kernel
def _real_share(amount: float, most: int) -> int:
    return int(max(0.0, min(amount * (ONE / most), ONE)))


@kernel
def _read_sides(game: Game, cues: Cues) -> None:
    turns, heroes = turns_left(game, Side.HEROES), game.scenario.heroes & on_board(game)
    cues.of[Cue.LAST_TURN] = ONE * (turns == 0)
    cues.of[Cue.LAST_BUT_ONE] = ONE * (turns == 1)
    cues.of[Cue.TURNS] = _share(turns, 8)
    cues.of[Cue.HOLDING_OUT] = ONE * (game.scenario.time_out == Side.HEROES)
    cues.of[Cue.HEROES_TURN] = ONE * (game.active == Side.HEROES)
    cues.of[Cue.ALONE] = ONE * (len(heroes) == 1)
    cues.of[Cue.HEROES] = _share(len(heroes), 4)
    gems = lives = ready = 0
    for hero in heroes:
        gems, lives = gems + reserve(game, hero), lives + life(game, hero)
        ready += 0 if is_resting(game, hero) else reserve(game, hero)
    cues.of[Cue.TEAM_RESERVE] = _share(gems, 32)
    cues.of[Cue.TEAM_READY] = _share(ready, 32)
    cues.of[Cue.TEAM_LIFE] = _share(lives, 40)
    cues.of[Cue.OVERLORD_RESERVE] = _share(reserve(game, OVERLORD_PURSE), 14)
    cues.of[Cue.OVERLORD_TIRED] = _share(tired(game, OVERLORD_PURSE), 14)
    cues.of[Cue.RECOVERY] = _share(max(0, game.counters[Counter.RECOVERY]), 8)
    cues.of[Cue.ACTIVATIONS] = _share(game.activations, 2)
    cues.of[Cue.ENEMIES] = _share(len(game.scenario.sides[Side.OVERLORD] & on_board(game)), 24)


@kernel
def _read_river(game: Game, cues: Cues) -> None:
    models, blocker, event = EMPTY, NONE, NONE
    for slot in range(min(game.river_length, 5)):
        unit = game.scenario.tiles[game.river[slot]]
        present = EMPTY if unit == NONE else game.scenario.units[unit].models & on_board(game)
        models |= present if slot < 3 else EMPTY
        blocker = min(blocker, slot if present & game.blockers else NONE)
        event = min(event, slot if unit == NONE else NONE)
    cues.of[Cue.NEXT_MODELS] = _share(len(models), 12)
    cues.of[Cue.BLOCKER_SLOT], cues.of[Cue.EVENT_SLOT] = _share(blocker, 5), _share(event, 5)
    cues.of[Cue.FALLEN] = _share(len(game.scenario.sides[Side.OVERLORD] - on_board(game)), 8)


@kernel
def _read_quarry(game: Game, mind: Mind, quarry: int, cues: Cues) -> None:
    unit = unit_of(game, quarry)
    cues.of[Cue.QUARRY] = ONE
    cues.of[Cue.QUARRY_LIFE] = _share(life(game, quarry), 10)
    cues.of[Cue.QUARRY_ARMOR] = _share(unit.armor, 5)
    cues.of[Cue.QUARRY_SLOT] = _share(slot_of(game, first(unit.tiles)), 6)
    cues.of[Cue.QUARRY_MENACE] = _real_share(mind.briefing.menace[game.scenario.pieces[quarry].unit], 4)
    cues.of[Cue.STAKE] = int(ONE * mind.memory.breach) if mind.side == Side.HEROES else _share(mind.memory.keep, 24)
    cues.of[Cue.HUNTERS] = _share(len(beside(game, quarry) & game.scenario.heroes), 3)
    cues.of[Cue.ESCORT] = _share(len(beside(game, quarry) & game.scenario.sides[Side.OVERLORD]), 4)


@kernel
def _read_cargo(game: Game, mind: Mind, cues: Cues) -> None:
    cargo, lying, suspects = mind.briefing.goals[Side.HEROES].cargo, heaviest_lying(game, mind), 0
    for thing in cargo & game.placed[Place.HIDDEN]:
        suspects += len(game.pieces[thing].suspects)
    cues.of[Cue.SUSPECTS] = _share(suspects, 8)
    cues.of[Cue.CARGO_WEIGHT] = 0 if lying == NONE else _share(card_of(game, lying).encumbrance, 8)
    cues.of[Cue.CARGO_LYING] = _share(len(cargo & on_board(game)), 2)
    cues.of[Cue.CARGO_CARRIED] = _share(len(cargo & game.placed[Place.HELD]), 2)


@kernel
def _read_state(game: Game, mind: Mind, hero: int, cues: Cues) -> None:
    cues.of[Cue.RESERVE] = _share(reserve(game, hero), 12)
    cues.of[Cue.TIRED] = _share(tired(game, hero), 12)
    cues.of[Cue.RESTING] = ONE * game.heroes[hero].cautious
    cues.of[Cue.MIGHT] = _real_share(gear_of(game, mind, hero).might, 12)
    cues.of[Cue.DEFENCE] = _real_share(passive_defence(game, mind, hero), 2)
    cues.of[Cue.MELEE_LEFT] = _share(max(0, full_strength(game, hero) - game.heroes[hero].exerted[Space.MELEE]), 6)
    cues.of[Cue.BASE_POINTS] = _share(base_points(game, hero), 4)
    cues.of[Cue.CARRIER] = ONE * is_carrier(game, mind, hero)
    cues.of[Cue.VITAL] = ONE * is_vital(game, mind, hero)
    cues.of[Cue.TELEPORTS] = ONE * (teleport_of(game, mind, hero) != NONE)
    cues.of[Cue.EVASIVE] = ONE * has(game, hero, Skill.EVASIVE)
    cues.of[Cue.FOES_HERE] = _share(len(beside(game, hero) & enemies_of(game, hero)), 5)
    cues.of[Cue.FRIENDS_HERE] = _share(len(beside(game, hero) & friends_of(game, hero)), 2)
    lives = 0
    for captor in captors(game, hero, game.pieces[hero].area):
        lives += life(game, captor)
    cues.of[Cue.BLOCKED], cues.of[Cue.CAPTORS] = ONE * (lives > 0), _share(lives, 8)


@kernel
def _read_plans(game: Game, mind: Mind, hero: int, cues: Cues) -> None:
    memory, here = mind.memory, game.pieces[hero].area
    want = memory.intents[hero].errand.want
    cues.of[Cue.THREAT] = _real_share(memory.threat[here], 12)
    cues.of[Cue.PINNING] = _real_share(memory.pinning[here], 2)
    cues.of[Cue.TRAPPING] = _real_share(memory.trapping[here], 1)
    cues.of[Cue.PRESSURE] = int(ONE * memory.intents[hero].pressure)
    cues.of[Cue.PART] = int(ONE * memory.intents[hero].part)
    cues.of[Cue.SEARCHING] = ONE * (want == Want.SEARCH)
    cues.of[Cue.HUNTING] = ONE * (want == Want.KILL)
    cues.of[Cue.FETCHING] = ONE * (want == Want.TAKE)
    cues.of[Cue.LEAVING] = ONE * (want == Want.CARRY or want == Want.EXIT)
    cues.of[Cue.ESCORTING] = ONE * (want == Want.PROTECT)
    cues.of[Cue.IDLE] = ONE * (want == Want.NOTHING)


@kernel
def _read_ways_out(game: Game, mind: Mind, hero: int, chart: Chart, cues: Cues) -> None:
    here, exits, lying = game.pieces[hero].area, game.tags[Tag.EXITS], heaviest_lying(game, mind)
    thing = first((game.pieces[hero].things | beside(game, hero)) & mind.briefing.goals[Side.HEROES].cargo)
    gems = reserve(game, hero) + AGGRESSIVE_RECOVERY * (game.decision != Decision.HERO_ACTION)
    cues.of[Cue.TO_EXIT] = _share(nearest(chart, here, exits), 10)
    cues.of[Cue.DASH] = 0 if thing == NONE else _real_share(dash(game, mind, hero, thing, gems) + 5, 5)
    cues.of[Cue.TO_CARGO], cues.of[Cue.CARGO_AWAY], cues.of[Cue.FETCH_AND_DASH] = ONE, 0, 0
    if lying != NONE:
        there = game.pieces[lying].area
        cues.of[Cue.TO_CARGO] = _share(chart.cost[here][there], 10)
        cues.of[Cue.CARGO_AWAY] = _share(nearest(chart, there, exits), 10)
        cues.of[Cue.FETCH_AND_DASH] = _real_share(dash(game, mind, hero, lying, gems) + 7, 8)


@kernel
def read_board(game: Game, mind: Mind, cues: Cues) -> Cues:
    """The cues that are the same for every hero. The others are 0."""
    clear(cues)
    _read_sides(game, cues)
    _read_river(game, cues)
    _read_cargo(game, mind, cues)
    if main_quarry(game, mind) != NONE:
        _read_quarry(game, mind, main_quarry(game, mind), cues)
    return cues


@kernel
def read_hero(game: Game, mind: Mind, hero: int, cues: Cues) -> Cues:
    """Put in the cues of a hero on the board, over those of any other."""
    chart, here, quarry = chart_for(game, mind, hero), game.pieces[hero].area, main_quarry(game, mind)
    _read_state(game, mind, hero, cues)
    cues.of[Cue.TO_QUARRY] = ONE if quarry == NONE else _share(chart.cost[here][game.pieces[quarry].area], 10)
    _read_ways_out(game, mind, hero, chart, cues)
    if mind.side == Side.HEROES:
        cues.of[Cue.TO_ERRAND] = _share(nearest(chart, here, mind.memory.intents[hero].errand.areas), 10)
        _read_plans(game, mind, hero, cues)
    return cues


@kernel
def read_cues(game: Game, mind: Mind, hero: int, cues: Cues) -> Cues:
    """`hero` is the one concerned. For NONE, or for an ally, his cues are 0."""
    read_board(game, mind, cues)
    return read_hero(game, mind, hero, cues) if hero in game.scenario.heroes & on_board(game) else cues


@kernel
def read_blow(game: Game, victim: int, short: int, worth: float, dice: int, cues: Cues) -> Cues:
    """Add the blow or the roll at hand: the successes that it is `short` of, and what its victim's life is worth."""
    cues.of[Cue.SHORT] = _share(max(0, short + 4), 14)
    cues.of[Cue.DICE] = _share(dice, 8)
    if victim != NONE:
        cues.of[Cue.DEFENDING] = ONE * (game.scenario.pieces[victim].side == game.decider)
        cues.of[Cue.VICTIM_LIFE] = _share(life(game, victim), 10)
        cues.of[Cue.VICTIM_WORTH] = int(ONE * worth / (worth + 8))
    cues.of[Cue.TO_COME] = _share(yet_to_strike(game), 4)
    return cues
