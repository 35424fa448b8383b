"""Rollouts over the trained players (Tesauro and Galperin), cut short by the critic.

The policy's likeliest actions each meet the same imagined secrets and dice. The worse half drops out after each stage.
"""

from math import sqrt
from typing import Annotated

from sim.ai.mind import Mind
from sim.ai.network.menus import weigh_details
from sim.ai.network.policy import (
    commit,
    is_foregone,
    keeps_a_secret,
    need_players,
    play_trained,
    sample,
    threshold_in_play,
)
from sim.ai.network.value import value_of
from sim.ai.players import Menu
from sim.ai.search.rollout import Rollout, start_rollout
from sim.engine.machine import apply
from sim.engine.rules.secrets import redraw_dice
from sim.engine.state.chance import draw
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.jit.compile import call, entry, kernel
from sim.jit.records import Array, Long, Record, copy_into, scratch

_GROUPS, _DETAILS = 4, 3  # the likeliest of each that are tried; details only for the group that the policy chose
_UNLIKELY = 0.002
_TURNS, _LENGTH = 2, 40  # turns entered and decisions, both before the critic judges: a short game is played out
_STAGES = 3
_DECISIONS = 15  # imagined at a real one, for each of the weight `playouts`
_MOST_HEATS = 200  # in a stage
_DOUBT = 1.3  # standard errors by which an action must beat the policy's own


class Entrant(Record):
    move: Long
    lead: float  # over the first, summed
    squares: float


class Field(Record):
    count: int
    entrants: Annotated[Array[Entrant], 1 + _GROUPS + _DETAILS]


@kernel
def _enter(field: Field, move: int) -> None:
    for index in range(field.count):
        if field.entrants[index].move == move:
            return
    entrant = field.entrants[field.count]
    entrant.move, entrant.lead, entrant.squares = move, 0.0, 0.0
    field.count += 1


@kernel
def _take_likeliest(mind: Mind, menu: Menu) -> bool:
    """Choose the likeliest option that has not been taken yet, if it is worth a try."""
    options, best = mind.deliberation.options, menu.options.start
    for index in range(menu.options.start, menu.options.end):
        best = index if options[index].chance > options[best].chance else best
    chance, options[best].chance, menu.chosen = options[best].chance, 0.0, best
    return chance >= _UNLIKELY


@kernel
def _enter_others(game: Game, mind: Mind, field: Field) -> None:
    options, menus = mind.deliberation.options, mind.deliberation.menus
    for _ in range(_DETAILS):
        if _take_likeliest(mind, menus[1]):
            _enter(field, options[menus[1].chosen].move)
    for _ in range(_GROUPS):
        if _take_likeliest(mind, menus[0]):
            weigh_details(game, mind, True)
            _take_likeliest(mind, menus[1])
            _enter(field, options[menus[1].chosen].move)


@kernel
def _try(game: Game, mind: Mind, adviser: int, hint: int, move: int, key: int, rollout: Rollout) -> float:
    """The side's chance of winning."""
    start_rollout(game, mind, key, rollout)
    imagined, turn, enough = rollout.game, game.turn, rollout.decisions + _LENGTH
    move = commit(imagined, rollout.minds[mind.side], adviser, hint, move)
    while apply(imagined, move) and not imagined.over:
        if imagined.turn != turn:
            if imagined.turn >= game.turn + _TURNS and rollout.decisions >= enough:
                break
            turn = imagined.turn
            redraw_dice(imagined, key)
        rollout.decisions += 1
        move = play_trained(imagined, rollout.minds[imagined.decider], adviser)
    value = value_of(imagined, rollout.minds[mind.side])
    return value if mind.side == Side.HEROES else 1 - value


@kernel
def _drop_worst(field: Field) -> None:
    worst = 1
    for index in range(2, field.count):
        worst = index if field.entrants[index].lead < field.entrants[worst].lead else worst
    field.count -= 1
    copy_into(field.entrants[worst], field.entrants[field.count])


@entry
def roll_out_trained(game: Game, mind: Mind, adviser: int) -> int:
    """`adviser` is the address of the `decide` that gives the hints."""
    need_players(mind)
    hint, field, rollout = call(adviser, game, mind), scratch(Field), scratch(Rollout)
    if is_foregone(game, mind, hint):
        return hint
    field.count = 0
    _enter(field, sample(game, mind, hint, threshold_in_play(game)))
    if not keeps_a_secret(game):  # the best place against one opponent is not the mixed choice that is needed
        _enter_others(game, mind, field)
    for _ in range(_STAGES):
        heats = rollout.decisions = 0
        while (
            field.count > 1 and heats < _MOST_HEATS and rollout.decisions < mind.weights.playouts * _DECISIONS / _STAGES
        ):
            key, heats = draw(mind.stream) >> 1, heats + 1
            par = _try(game, mind, adviser, hint, field.entrants[0].move, key, rollout)
            for index in range(1, field.count):
                entrant = field.entrants[index]
                lead = _try(game, mind, adviser, hint, entrant.move, key, rollout) - par
                entrant.lead += lead
                entrant.squares += lead * lead
        for _ in range((field.count - 1) // 2):
            _drop_worst(field)
        if field.count == 2 and field.entrants[1].lead <= 0:
            break
    best = field.entrants[0]
    for index in range(1, field.count):
        entrant = field.entrants[index]
        best = entrant if entrant.lead > max(best.lead, _DOUBT * sqrt(entrant.squares)) else best
    return commit(game, mind, adviser, hint, best.move)
