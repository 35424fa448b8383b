"""What the counters behind a report cost: `python benchmarks/counters.py`. Needs the benchmark extra."""

import argparse
import time
from statistics import median

from measuring import header, measure, row
from playing import play_game
from speed import in_turns, spread

from sim.ai.mind import Mind
from sim.batches.chunks import play_chunk
from sim.batches.loop import MAX_CHUNK
from sim.batches.match import Match
from sim.engine.machine import new_game
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.jit.compile import entry
from sim.study.core import Study

SEED = 1


@entry
def play_uncounted(game: Game, heroes: Mind, overlord: Mind, games: int) -> int:
    """The least that any loop must do, with no journal. The heroes' wins."""
    wins = 0
    for index in range(games):
        play_game(game, heroes, overlord, SEED, index)
        wins += int(game.winner == Side.HEROES)
    return wins


def speeds(match: Match, games: int, rounds: int) -> list[list[float]]:
    """Games a second with no counters, and with all. The second includes turning the counts into arrays."""
    wins, minds = set(), [match.mind(side) for side in (Side.HEROES, Side.OVERLORD)]
    minds[0].atlas = minds[1].atlas  # one, kept between turns, as in a run

    def uncounted() -> float:
        began = time.perf_counter()
        wins.add(play_uncounted(new_game(match.scenario.record), *minds, games))
        return games / (time.perf_counter() - began)

    def counted() -> float:
        began = time.perf_counter()
        wins.add(int(play_chunk(match, SEED, 0, games, True, None).totals["endings"][Side.HEROES].sum()))
        return games / (time.perf_counter() - began)

    figures = in_turns(rounds, uncounted, counted)
    if len(wins) > 1:
        raise SystemExit("the two loops did not play the same games")
    return figures


def counters(options: argparse.Namespace) -> None:
    """Games a second on one core: the same games with no counters, and with every counter of a report."""
    header("scenario", "no counters", "every counter", "speed lost", "target")
    for name in options.scenario or ["picts"]:
        bare, counted = speeds(Study(name).match(), min(options.games, MAX_CHUNK), options.rounds)
        lost = median(1 - slow / fast for fast, slow in zip(bare, counted, strict=True))
        row(name, spread(bare, ",.0f"), spread(counted, ",.0f"), f"{lost:.1%}", "10%")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", action="append", help="picts by default; repeatable")
    parser.add_argument("--games", type=int, default=1000, help="in each turn")
    parser.add_argument("--rounds", type=int, default=15)
    measure(parser, {"counters": counters})
