"""Copies of a game that hold nothing but what one side knows, and playing them on."""

from sim.ai.mind import Mind, wake
from sim.engine.machine import apply, copy_game, determinize
from sim.engine.rules.secrets import redraw_dice
from sim.engine.state.codes import Side
from sim.engine.state.game import Decision, Game
from sim.jit.compile import call, entry, kernel

TO_THE_END = 1_000  # turns
NO_MOVE = -1


@entry
def imagine(copy: Game, game: Game, side: int, key: int) -> None:
    """The dice to come, and each secret that `side` lacks, are drawn anew from `key`. The copy has no journal."""
    determinize(copy_game(copy, game), side, key)


@kernel
def is_between_actions(game: Game) -> bool:
    decision = game.decision
    return decision in (Decision.STANCE, Decision.HERO_ACTION, Decision.TILE, Decision.UNIT_ACTION)


@kernel
def _step(game: Game, heroes: Mind, overlord: Mind, move: int) -> None:
    mind = heroes if game.decider == Side.HEROES else overlord
    if not apply(game, call(mind.policy, game, mind) if move == NO_MOVE else move):
        raise ValueError("an imagined game met an illegal action")


@entry
def settle(game: Game, heroes: Mind, overlord: Mind, move: int, key: int) -> None:
    """Play `move`, if there is one, and then the rerolls, Guards and choices that the action under way still needs."""
    wake(heroes, key, 0)
    wake(overlord, key, 0)
    while not game.over and (move != NO_MOVE or not is_between_actions(game)):
        _step(game, heroes, overlord, move)
        move = NO_MOVE


@entry
def play_on(game: Game, heroes: Mind, overlord: Mind, move: int, key: int, turns: int, decisions: int) -> None:
    """Play `move`, and on to the first start of a turn after so many turns and so many decisions.

    Each turn's dice come from `key`, so that two lines of play meet the same luck again after they have rolled apart.
    """
    wake(heroes, key, 0)
    wake(overlord, key, 0)
    turn, last_turn = game.turn, game.turn + turns
    while not game.over:
        _step(game, heroes, overlord, move)
        move, decisions = NO_MOVE, decisions - 1
        if game.turn != turn:
            if game.turn >= last_turn and decisions <= 0:
                return
            turn = game.turn
            redraw_dice(game, key)
