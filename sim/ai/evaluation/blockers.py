"""What a hero's progress is worth, and so the death of an enemy who holds him back."""

from sim.ai.analysis.goals import Want
from sim.ai.evaluation.travel_time import captors, leaves_the_board, route, teleport_of
from sim.ai.mind import Mind, routes_for
from sim.engine.queries.board import move_hindering, neighbours
from sim.engine.queries.gems import life
from sim.engine.queries.stats import enemies_of, has, on_board
from sim.engine.state.codes import Skill
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import kernel

_STALKING = 4.3  # the pace toward the quarry
_HOMEWARD = 1.7  # and with the cargo
_ESCORTING = 2.4  # and toward its carrier
_UNHINDERED = 0.047  # movement points that the death of an enemy who hinders is worth
_FREEDOM = 0.17  # movement points that the death of a blocker is worth
_ROOM = 0.5  # and of one who fills an area on his way
_LONG_SIEGE = 0.69  # and how much more for each point of a blocker's life


@kernel
def pace_of(mind: Mind, hero: int) -> float:
    """What a movement point toward his subgoal is worth to a hero."""
    intent = mind.memory.intents[hero]
    if intent.subgoal.want == Want.NOTHING:
        return 0.0
    pace = mind.weights.pace * (1 + mind.weights.urgency * intent.pressure)
    if intent.subgoal.want == Want.KILL:
        return pace * _STALKING
    if intent.subgoal.want == Want.PROTECT:
        return pace * _ESCORTING
    return pace * _HOMEWARD if intent.subgoal.want == Want.CARRY else pace


@kernel
def _note_crowd(game: Game, mind: Mind, hero: int) -> None:
    """If his best way on is through a full area next door, he has to make room there."""
    memory, here = mind.memory, game.pieces[hero].area
    route(game, mind, hero)
    routes, onward = routes_for(game, mind, hero), here
    for area in routes.ways[here]:
        onward = area if memory.to_go[area] < memory.to_go[onward] else onward
    for foe in game.areas[onward].pieces & enemies_of(game, hero) if onward in memory.packed - only(here) else EMPTY:
        memory.freedom[foe] = _ROOM * pace_of(mind, hero) + (memory.freedom[foe] if foe in memory.blockers else 0.0)
        memory.blockers |= only(foe)


@kernel
def note_blockers(game: Game, mind: Mind) -> None:
    """What it is worth, to any hero, to kill an enemy who holds one back."""
    memory = mind.memory
    memory.blockers, memory.captors, memory.blockers_noted = EMPTY, EMPTY, game.actions
    for hero in game.scenario.heroes & on_board(game):
        subgoal, area = memory.intents[hero].subgoal, game.pieces[hero].area
        if memory.packed & neighbours(game, area) and subgoal.areas and teleport_of(game, mind, hero) == NONE:
            _note_crowd(game, mind, hero)
        foes = game.areas[area].pieces & enemies_of(game, hero)
        if not foes or not subgoal.areas or (area in subgoal.areas and not leaves_the_board(mind, subgoal)):
            continue
        if has(game, hero, Skill.EVASIVE) or teleport_of(game, mind, hero) != NONE:
            continue
        held_by, pace, hindered = captors(game, hero, area), pace_of(mind, hero), move_hindering(game, hero, area) > 0
        for foe in foes:
            points = _UNHINDERED * hindered + _FREEDOM * (1 + _LONG_SIEGE * (life(game, foe) - 1)) * (foe in held_by)
            memory.freedom[foe] = points * pace + (memory.freedom[foe] if foe in memory.blockers else 0.0)
        memory.blockers |= foes
        memory.captors |= held_by
