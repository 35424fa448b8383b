"""Count the instructions in a game, beside those that its target of speed allows. Needs valgrind, on x86-64.

valgrind runs no AVX-512, so the program is compiled again for AVX2, and timed as that. It all takes a few minutes.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated, NamedTuple

os.environ.update(NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="")

from measuring import header, row
from speed import TARGETS, backgammon_a_second, in_turns

from sim.batches.chunks import play_chunk
from sim.batches.match import Match
from sim.batches.retracing import moves_of
from sim.engine.machine import apply, new_game, start
from sim.engine.state.game import Game
from sim.jit.compile import entry
from sim.jit.records import Array, Long, Record, sparse
from sim.study.core import Study

SEED, GAMES = 1, 200
MOST_MOVES = 2000 * GAMES
SLOWEST = ("price-of-success", "white-witch")


class Moves(Record):
    at: Annotated[Array[Long], MOST_MOVES]


class Work(NamedTuple):
    name: str
    play: Callable[[], object]
    decisions: float  # in a game
    target: int | None = None  # games for each of backgammon


@entry
def play_again(game: Game, moves: Moves) -> None:
    played = 0
    for index in range(GAMES):
        start(game, SEED, index)
        while not game.over:
            if not apply(game, moves.at[played]):
                raise ValueError("these are not the moves of this game")
            played += 1


def works(scenario: str, policy: str) -> list[Work]:
    """Whole games, and the same with their moves known beforehand."""
    match: Match = Study(scenario, seed=SEED, heroes=policy, overlord=policy).match()
    played, moves = [move for index in range(GAMES) for move in moves_of(match, SEED, index)], sparse(Moves)
    moves.at[: len(played)] = played
    target, decisions = TARGETS[policy] if scenario == "picts" else None, len(played) / GAMES
    return [
        Work(f"{scenario}, `{policy}`", partial(play_chunk, match, SEED, 0, GAMES, True, None), decisions, target),
        Work("its rules alone", partial(play_again, new_game(match.scenario.record), moves), decisions),
    ]


def microseconds(work: Work) -> float:
    began = time.perf_counter()
    work.play()
    return 1e6 * (time.perf_counter() - began) / GAMES


def instructions() -> list[float]:
    """In a game of each work. callgrind writes a file at each call of `getppid`, which nothing else makes."""
    with tempfile.TemporaryDirectory() as folder:
        tool = ["valgrind", "--tool=callgrind", "--instr-atstart=no", "--dump-before=getppid"]
        tool.append(f"--callgrind-out-file={folder}/counts")
        subprocess.run([*tool, sys.executable, __file__, "--counted"], check=True, capture_output=True)
        dumps = sorted(Path(folder).glob("counts.*"), key=lambda path: int(path.suffix[1:]))
        return [int(re.search(r"^totals: (\d+)", path.read_text(), re.M)[1]) / GAMES for path in dumps[1::2]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="a time is their median (default: %(default)s)")
    parser.add_argument("--counted", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    subjects = [*(("picts", policy) for policy in TARGETS), *((scenario, "seasoned") for scenario in SLOWEST)]
    every = [work for subject in subjects for work in works(*subject)]
    if options.counted:
        for work in every:
            work.play()  # which fills its tables
        subprocess.run(["callgrind_control", "--instr=on", str(os.getpid())], check=True)  # till now, less slowly
        for work in every:
            os.getppid()
            work.play()
            os.getppid()
        return
    timings = [lambda: 1e6 / backgammon_a_second(GAMES), *(partial(microseconds, work) for work in every)]
    backgammon, *times = map(median, in_turns(options.rounds, *timings))
    print(f"A game of backgammon takes {backgammon:.0f} microseconds. At each game's own pace:\n")
    header("game", "decisions", "microseconds", "thousands of instructions", "of which the target allows")
    for work, took, count in zip(every, times, instructions(), strict=True):
        allowed = f"{count / 1000 * backgammon / work.target / took:,.0f}" if work.target else ""
        row(work.name, f"{work.decisions:.0f}", f"{took:,.0f}", f"{count / 1000:,.0f}", allowed)


if __name__ == "__main__":
    main()
