"""Which decisions are worth playing out, with which options, and how many games each gets.

Work is shared so that a game takes about as long whatever its size: the shorter the playouts, the more of them.
"""

from typing import Annotated

from sim.engine.actions import PASS, Act, action, actor_of, extra_of, item_of, kind_of, target_of
from sim.engine.chance import below, draw
from sim.engine.game import Decision, Game, Reroll
from sim.engine.jit.bits import NONE
from sim.engine.jit.compile import call, kernel
from sim.engine.jit.records import Array, Long, Record, scratch
from sim.engine.legality import actors
from sim.engine.machine import legal_actions
from sim.tactics.arms import best_weapon
from sim.tactics.deeds import NOTHING_TO_DO
from sim.tactics.mind import Mind
from sim.tactics.playout import TO_THE_END, TO_THE_TURNS_END, Dream, imagine
from sim.tactics.racing import MAX_RUNNERS, Option, Race, enter, follow, run_race, try_option
from sim.tactics.upkeep import note_turn
from sim.tactics.weights import WEIGHTS

_USUAL_GAME = 250.0  # decisions. `playouts` is for a turn's plan, halfway through such a game
_FEWEST = 12  # playouts for each option, or the race would be a lottery
_SHORT_GAME = 50.0  # decisions: in so few, each counts for at least _ANY_DECISION
_ANY_DECISION = 0.6
_MOST = 2000  # for each option, at the default budget
_TEMPERS = 11
_PILOTS = 2
_DEFAULT_BUDGET = WEIGHTS["playouts"].default


class Traces(Record):
    of: Annotated[Array[Long], _TEMPERS + 2]


@kernel
def _measure(game: Game, mind: Mind, option: Option, dream: Dream) -> None:
    memory, decisions = mind.memory, 0
    for _ in range(_PILOTS):
        try_option(game, mind, option, draw(mind.stream) >> 1, TO_THE_END, dream)
        decisions += dream.decisions
    memory.rest_of_game = decisions / _PILOTS + 5
    memory.whole_game = max(memory.whole_game, memory.rest_of_game)


@kernel
def _importance(game: Game, mind: Mind, opening: bool) -> float:
    decision = game.decision
    if opening and game.active == mind.side:
        return 1.0
    if decision == Decision.HERO_ACTION:
        for hero in actors(game):
            if mind.memory.intents[hero].steps:  # on his way
                return 0.0
        return 0.16
    if decision == Decision.TILE:
        return 0.7
    if decision == Decision.STANCE or decision == Decision.CHOICE:
        return 0.16
    return 0.06 if decision == Decision.GUARD or decision == Decision.UNIT_ACTION else 0.03


@kernel
def _enter_tempers(game: Game, mind: Mind, race: Race, room: int, dream: Dream) -> None:
    """Those that play this turn as another does, with the same dice, are left out."""
    key, seen = draw(mind.stream) >> 1, scratch(Traces)
    try_option(game, mind, race.options[0], key, TO_THE_TURNS_END, dream)
    seen.of[0], count = dream.trace, 1
    for _ in range(2 * room):
        if count > room or race.count == MAX_RUNNERS:
            return
        enter(race, NOTHING_TO_DO, draw(mind.stream) | 1)
        try_option(game, mind, race.options[race.count - 1], key, TO_THE_TURNS_END, dream)
        seen.of[count] = dream.trace
        fresh = True
        for index in range(count):
            fresh &= seen.of[index] != dream.trace
        race.count -= int(not fresh)
        count += int(fresh)


@kernel
def _is_sensible(game: Game, mind: Mind, move: int, usual: int) -> bool:
    """Among many legal actions: the usual one with other gems, or none."""
    if game.decision == Decision.REROLL and move != PASS:  # the lowest die of each colour
        die = game.roll.dice[target_of(move)]
        for index in range(game.roll.count):
            other = game.roll.dice[index]
            if other.colour == die.colour and (other.face, index) < (die.face, target_of(move)):
                return other.had_arrow and item_of(move) == Reroll.ARROW
        return True
    if game.decision != Decision.HERO_ACTION:
        return game.decision != Decision.GUARD or extra_of(move) == NONE
    alike = (move ^ usual) & ~action(0, 0, 0, 0, NONE, 0) == 0
    strikes = kind_of(move) == Act.MELEE and item_of(move) == best_weapon(game, mind, actor_of(move))
    return move == PASS or alike or (usual == PASS and strikes)


@kernel
def _enter_actions(game: Game, mind: Mind, race: Race, room: int, dream: Dream) -> None:
    imagine(game, mind, 0, dream)
    usual, legal = call(mind.model, dream.game, dream.minds[mind.side]), mind.legal
    legal_actions(game, legal)
    kept = 0
    for index in range(legal.count):
        if legal.actions[index] != usual and _is_sensible(game, mind, legal.actions[index], usual):
            legal.actions[kept] = legal.actions[index]
            kept += 1
    for _ in range(min(room, kept)):
        drawn = below(mind.stream, kept)
        enter(race, legal.actions[drawn], 0)
        kept -= 1
        legal.actions[drawn] = legal.actions[kept]


@kernel
def look_ahead(game: Game, mind: Mind) -> int:
    """The action of `mind.model`, unless playouts show a better one."""
    memory, race, dream = mind.memory, scratch(Race), scratch(Dream)
    note_turn(game, mind)
    race.count = 0
    enter(race, NOTHING_TO_DO, 0)
    opening = memory.searched_turn != game.turn + 1
    if opening:
        memory.searched_turn = game.turn + 1
        _measure(game, mind, race.options[0], dream)
    importance = max(_importance(game, mind, opening), _ANY_DECISION * min(1.0, _SHORT_GAME / memory.whole_game) ** 3)
    work = mind.weights.playouts * importance * _USUAL_GAME / 2 * _USUAL_GAME / memory.whole_game
    playouts = int(work / memory.rest_of_game)
    room = min(playouts // _FEWEST, MAX_RUNNERS) - 1
    if room <= 0:
        return follow(game, mind, race.options[0])
    planning = game.decision in (Decision.STANCE, Decision.HERO_ACTION, Decision.TILE)
    _enter_actions(game, mind, race, (room + 1) // 2 if planning else room, dream)
    if planning:
        _enter_tempers(game, mind, race, min(_TEMPERS, room + 1 - race.count), dream)
    playouts = min(playouts, int(race.count * _MOST * mind.weights.playouts / _DEFAULT_BUDGET))
    return follow(game, mind, run_race(game, mind, race, playouts, dream) if race.count > 1 else race.options[0])
