"""The effects that bend space: swapping places, opening a lock untouched, and lending sight."""

from sim.engine.queries.relations import trading_partners
from sim.engine.queries.stats import card_of, is_hero, on_board
from sim.engine.rules.ground import shift_ground
from sim.engine.rules.movement import arrive
from sim.engine.rules.placing import put
from sim.engine.rules.stealth import reveal_if_witnessed
from sim.engine.rules.triggers import fire
from sim.engine.state.actions import Act
from sim.engine.state.codes import Place
from sim.engine.state.game import Game, Task
from sim.engine.state.script import Effect, Step, Trigger
from sim.engine.state.stack import push
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel


@kernel
def _exchange(game: Game, one: int, other: int) -> None:
    """Both move before either one's arrival sets anything off."""
    if other not in trading_partners(game, one):
        return
    here, there = game.pieces[one].area, game.pieces[other].area
    reveal_if_witnessed(game, one)
    reveal_if_witnessed(game, other)
    put(game, one, Place.BOARD, there)
    put(game, other, Place.BOARD, here)
    arrive(game, other, there, 1)
    fire(game, Trigger.PLACED, other, NONE, NONE, here)
    arrive(game, one, here, 1)
    fire(game, Trigger.PLACED, one, NONE, NONE, there)


@kernel
def _unlock(game: Game, actor: int, locks: Bits) -> None:
    """As a key does: a manipulation with no dice and no difficulty."""
    for lock in locks if actor in game.scenario.models & on_board(game) else EMPTY:
        if is_hero(game, actor) or not card_of(game, lock).chest:
            push(game, Task.MANIPULATION, actor, lock).kind = Act.OPEN


@kernel
def _lend_sight(game: Game, seers: Bits, area: int) -> None:
    for seer in seers if area != NONE else EMPTY:
        game.seers |= only(seer)
        game.pieces[seer].glimpse = area


@kernel
def work_sorcery(game: Game, step: Step, who: Bits, where: Bits, actor: int) -> None:
    if step.effect == Effect.EXCHANGE:
        _exchange(game, first(who), first(where))
    elif step.effect == Effect.UNLOCK:
        _unlock(game, actor, who)
    elif step.effect == Effect.LEND_SIGHT:
        _lend_sight(game, who, first(where))
    else:
        shift_ground(game, where, step.value != 0, step.extra != 0)
