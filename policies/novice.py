"""A beginner: goes for the objective, hits what is nearest, and spends gems as if they were free.

What a beginner would be told at the table (the way to the objective, what a spell is for) is left to `seasoned`.
"""

from sim.ai.analysis.goals import Want
from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.combat_strength import best_weapon
from sim.ai.evaluation.turn_start import note_turn
from sim.ai.heuristic.overlord.activation import step_toward
from sim.ai.mind import Mind, our_goals
from sim.batches.plugins import bundled
from sim.engine.legality import actors
from sim.engine.machine import is_legal
from sim.engine.queries.gems import reserve, spendable
from sim.engine.queries.stats import beside, enemies_of, on_board, unit_of
from sim.engine.rules.activation import may_activate_tile
from sim.engine.rules.combat.rolls import may_reroll
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.chance import one_of
from sim.engine.state.codes import Space
from sim.engine.state.game import Decision, Game, Purpose, Reroll
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import entry, kernel

seasoned = bundled("seasoned")

_BOLD_ATTACK = 4  # gems
_HASTY_MOVE = 1


@kernel
def _hit_a_neighbour(game: Game, mind: Mind, model: int, gems: int) -> int:
    foes = beside(game, model) & enemies_of(game, model)
    foes = foes & our_goals(mind).quarry if foes & our_goals(mind).quarry else foes
    move = action(Act.MELEE, model, one_of(mind.stream, foes), best_weapon(game, mind, model), gems)
    return move if foes and is_legal(game, move) else NOTHING_TO_DO


@kernel
def _hero_action(game: Game, mind: Mind) -> int:
    for hero in actors(game):
        move = _hit_a_neighbour(game, mind, hero, min(_BOLD_ATTACK, spendable(game, hero, Space.MELEE)))
        if move != NOTHING_TO_DO:
            return move
    return NOTHING_TO_DO


@kernel
def _has_a_post(mind: Mind, model: int) -> bool:
    goals = our_goals(mind)
    for index in range(goals.count):
        goal = goals.steps[index]
        if model in goal.who and goal.want in (Want.REACH, Want.HOLD, Want.ACT, Want.EXIT):
            return True
    return model in goals.wards


@kernel
def _charge(game: Game, mind: Mind) -> int:
    """Each model runs at the nearest enemy. Then each hits one."""
    for model in actors(game):
        if _has_a_post(mind, model) or not unit_of(game, model).melee or top(game).kind:
            return NOTHING_TO_DO
        heading = EMPTY
        for foe in enemies_of(game, model) & on_board(game) - game.unseen:
            heading |= only(game.pieces[foe].area)
        move = step_toward(game, mind, model, heading, _HASTY_MOVE)
        if move != NOTHING_TO_DO:
            return move
    for model in actors(game):
        move = _hit_a_neighbour(game, mind, model, 0)
        if move != NOTHING_TO_DO:
            return move
    return NOTHING_TO_DO


@kernel
def _first_tile(game: Game) -> int:
    for slot in range(game.river_length):
        tile = game.river[slot]
        if tile not in game.dead_tiles and may_activate_tile(game, tile):
            return action(Act.ACTIVATE, NONE, tile)
    return PASS


@kernel
def _reroll_a_blank(game: Game) -> int:
    roll = game.roll
    if roll.purpose != Purpose.HARM and (roll.purpose == Purpose.ATTACK or roll.total < roll.need):
        for how in range(roll.stage, Reroll.PAID + 1):
            for die in range(roll.count):
                if roll.dice[die].face == 0 and may_reroll(game, die, how):
                    return action(Act.REROLL, NONE, die, how)
    return PASS


@kernel
def _habit(game: Game, mind: Mind) -> int:
    decision = game.decision
    if decision == Decision.STANCE:
        return action(Act.AGGRESSIVE if reserve(game, top(game).actor) else Act.CAUTIOUS, top(game).actor)
    if decision == Decision.HERO_ACTION:
        return _hero_action(game, mind)
    if decision == Decision.TILE:
        return _first_tile(game)
    if decision == Decision.UNIT_ACTION and game.passing == NONE:
        return _charge(game, mind)
    return _reroll_a_blank(game) if decision == Decision.REROLL else NOTHING_TO_DO


@entry
def decide(game: Game, mind: Mind) -> int:
    note_turn(game, mind)
    move = _habit(game, mind)
    return seasoned(game, mind) if move == NOTHING_TO_DO else move
