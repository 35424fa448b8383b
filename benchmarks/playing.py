"""The bare loop of a game, for the benchmarks that need no report."""

from sim.ai.mind import Mind, wake
from sim.engine.machine import apply, start
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.jit.compile import call, entry, kernel


@kernel
def sit_down(game: Game, heroes: Mind, overlord: Mind, seed: int, index: int) -> None:
    wake(heroes, seed, index)
    wake(overlord, seed, index)
    start(game, seed, index)


@kernel
def play_decision(game: Game, heroes: Mind, overlord: Mind) -> None:
    mind = heroes if game.decider == Side.HEROES else overlord
    if not apply(game, call(mind.policy, game, mind)):
        raise RuntimeError("a policy played an illegal action")


@entry
def play_game(game: Game, heroes: Mind, overlord: Mind, seed: int, index: int) -> int:
    """The number of its decisions."""
    sit_down(game, heroes, overlord, seed, index)
    decisions = 0
    while not game.over:
        play_decision(game, heroes, overlord)
        decisions += 1
    return decisions
