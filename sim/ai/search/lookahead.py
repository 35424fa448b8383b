"""Which decisions are worth playing out, with which options, and how many games each gets.

Work is shared so that a game takes about as long whatever its size: the shorter the playouts, the more of them.
"""

from typing import Annotated

from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.combat_strength import best_weapon
from sim.ai.evaluation.turn_start import note_turn
from sim.ai.mind import Mind
from sim.ai.search.rollout import TO_THE_END, TO_THE_TURNS_END, Rollout, start_rollout
from sim.ai.search.successive_halving import MAX_RUNNERS, Contest, Option, enter, follow, successive_halving, try_option
from sim.ai.weights import WEIGHTS
from sim.engine.legality import actors
from sim.engine.machine import legal_actions
from sim.engine.state.actions import PASS, Act, action, actor_of, extra_of, item_of, kind_of, target_of
from sim.engine.state.chance import below, draw
from sim.engine.state.game import Decision, Game, Reroll
from sim.jit.bits import NONE
from sim.jit.compile import call, kernel
from sim.jit.records import Array, Long, Record, scratch

_USUAL_GAME = 250.0  # decisions. `playouts` is for a turn's plan, halfway through such a game
_FEWEST = 12  # playouts for each option, or the contest would be a lottery
_SHORT_GAME = 50.0  # decisions: in so few, each counts for at least _ANY_DECISION
_ANY_DECISION = 0.6
_MOST = 2000  # for each option, at the default budget
_PERTURBATIONS = 11
_PILOTS = 2
_DEFAULT_BUDGET = WEIGHTS["playouts"].default


class Traces(Record):
    of: Annotated[Array[Long], _PERTURBATIONS + 2]


@kernel
def _measure(game: Game, mind: Mind, option: Option, rollout: Rollout) -> None:
    memory, decisions = mind.memory, 0
    for _ in range(_PILOTS):
        try_option(game, mind, option, draw(mind.stream) >> 1, TO_THE_END, rollout)
        decisions += rollout.decisions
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
def _enter_perturbations(game: Game, mind: Mind, contest: Contest, room: int, rollout: Rollout) -> None:
    """Those that play this turn as another does, with the same dice, are left out."""
    key, seen = draw(mind.stream) >> 1, scratch(Traces)
    try_option(game, mind, contest.options[0], key, TO_THE_TURNS_END, rollout)
    seen.of[0], count = rollout.trace, 1
    for _ in range(2 * room):
        if count > room or contest.count == MAX_RUNNERS:
            return
        enter(contest, NOTHING_TO_DO, draw(mind.stream) | 1)
        try_option(game, mind, contest.options[contest.count - 1], key, TO_THE_TURNS_END, rollout)
        seen.of[count] = rollout.trace
        fresh = True
        for index in range(count):
            fresh &= seen.of[index] != rollout.trace
        contest.count -= int(not fresh)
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
def _enter_actions(game: Game, mind: Mind, contest: Contest, room: int, rollout: Rollout) -> None:
    start_rollout(game, mind, 0, rollout)
    usual, legal = call(mind.model, rollout.game, rollout.minds[mind.side]), mind.legal
    legal_actions(game, legal)
    kept = 0
    for index in range(legal.count):
        if legal.actions[index] != usual and _is_sensible(game, mind, legal.actions[index], usual):
            legal.actions[kept] = legal.actions[index]
            kept += 1
    for _ in range(min(room, kept)):
        drawn = below(mind.stream, kept)
        enter(contest, legal.actions[drawn], 0)
        kept -= 1
        legal.actions[drawn] = legal.actions[kept]


@kernel
def look_ahead(game: Game, mind: Mind, model: int) -> int:
    """The action of the policy at the address `model`, unless its rollouts show a better one."""
    mind.model = model
    memory, contest, rollout = mind.memory, scratch(Contest), scratch(Rollout)
    note_turn(game, mind)
    contest.count = 0
    enter(contest, NOTHING_TO_DO, 0)
    opening = memory.searched_turn != game.turn + 1
    if opening:
        memory.searched_turn = game.turn + 1
        _measure(game, mind, contest.options[0], rollout)
    importance = max(_importance(game, mind, opening), _ANY_DECISION * min(1.0, _SHORT_GAME / memory.whole_game) ** 3)
    work = mind.weights.playouts * importance * _USUAL_GAME / 2 * _USUAL_GAME / memory.whole_game
    playouts = int(work / memory.rest_of_game)
    room = min(playouts // _FEWEST, MAX_RUNNERS) - 1
    if room <= 0:
        return follow(game, mind, contest.options[0])
    planning = game.decision in (Decision.STANCE, Decision.HERO_ACTION, Decision.TILE)
    _enter_actions(game, mind, contest, (room + 1) // 2 if planning else room, rollout)
    if planning:
        _enter_perturbations(game, mind, contest, min(_PERTURBATIONS, room + 1 - contest.count), rollout)
    playouts = min(playouts, int(contest.count * _MOST * mind.weights.playouts / _DEFAULT_BUDGET))
    return follow(
        game,
        mind,
        successive_halving(game, mind, contest, playouts, rollout) if contest.count > 1 else contest.options[0],
    )
