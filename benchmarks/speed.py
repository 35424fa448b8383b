"""The speed of play, of starting and of compiling: `python benchmarks/speed.py --help`. Needs the benchmark extra."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import psutil
from measuring import ENVIRONMENT, command, header, measure, row, timed

import sim
from sim.engine.state.limits import MAX_PIECES
from sim.jit import cache
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_scenario
from sim.training.budget import Effort, budget
from sim.training.courses import going_on, self_play, threads, trained
from sim.training.settings import STAGES
from sim.training.trainer import Trainer

ONE_GAME = ("run", "picts", "--games", 1, "--seed", 1)
TARGETS = {"random": 20, "seasoned": 9, "trained": 5}  # games of Picts for each of backgammon
LEAVES = 10  # of the search tree, which share the games of backgammon


def in_turns(rounds: int, *works: Callable[[], float]) -> list[list[float]]:
    """Each one's figures, after a round to warm up. Taking turns makes all meet the same load."""
    figures = [[work() for work in works] for _ in range(1 + rounds)]
    return [list(column) for column in zip(*figures[1:], strict=True)]


def spread(figures: list[float], form: str) -> str:
    return f"{median(figures):{form}} ({min(figures):{form}} to {max(figures):{form}})"


def ratios(figures: list[float], others: list[float]) -> str:
    return spread([figure / other for figure, other in zip(figures, others, strict=True)], ".2f")


def games_a_second(games: int, jobs: int, policy: str = "seasoned", scenario: str = "picts") -> float:
    """With every count that `run` reports."""
    result = sim.run(scenario, games=games, jobs=jobs, seed=1, heroes=policy, overlord=policy)
    return result.to_dict()["timing"]["games_per_second"]


def training_a_second(games: int, jobs: int) -> float:
    """Games of Picts, in the second half of a self-play: the trained players go on learning."""
    scenario = load_scenario("picts")
    course = self_play(scenario, budget(scenario, Effort.NORMAL), 1)
    trainer = Trainer(going_on(course, trained(course, 2), scenario, games))
    with threads(jobs) as parallel:
        began = time.perf_counter()
        for _ in range(STAGES):
            trainer.train_stage(parallel)
        return games / (time.perf_counter() - began)


def backgammon_a_second(games: int) -> float:
    """Random games, played to the end in C++ by the evaluator of a tree search."""
    import pyspiel

    game, each = pyspiel.load_game("backgammon"), max(1, games // LEAVES)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(each, 1), 2.0, LEAVES, 1000, False, 1, False)
    began = time.perf_counter()
    bot.step(state)
    return each * LEAVES / (time.perf_counter() - began)


def backgammon(options: argparse.Namespace) -> None:
    """Games a second on one core, beside OpenSpiel's random backgammon."""
    theirs, *ours, training = in_turns(
        options.rounds,
        partial(backgammon_a_second, options.games // 10),
        *(partial(games_a_second, options.games, 1, policy) for policy in TARGETS),
        partial(training_a_second, options.games // 2, 1),
    )
    header("Picts", "games a second", "against", "ratio", "target")
    for (policy, target), figures in zip(TARGETS.items(), ours, strict=True):
        row(policy, spread(figures, ",.0f"), f"backgammon, {spread(theirs, ',.0f')}", ratios(figures, theirs), target)
    row("training", spread(training, ",.0f"), "trained", ratios(training, ours[-1]), 0.33)


def cores(options: argparse.Namespace) -> None:
    """The same games of Picts, on one core and on two."""
    header("work", "one core", "two cores", "ratio", "target")
    for name, work in (("playing", games_a_second), ("training", training_a_second)):
        one, two = in_turns(options.rounds, *(partial(work, options.games, jobs) for jobs in (1, 2)))
        row(name, spread(one, ",.0f"), spread(two, ",.0f"), ratios(two, one), 1.8)


def scenarios(options: argparse.Namespace) -> None:
    """The time of a game of `seasoned` in each bundled scenario, against Picts."""
    header("scenario", "times Picts", "target")
    for name in bundled_scenarios():
        picts, other = (games_a_second(options.games // 20, 1, scenario=each) for each in ("picts", name))
        row(name, f"{picts / other:.1f}", 5)


def start(options: argparse.Namespace) -> None:
    """Seconds from start to exit, with a warm cache."""
    run, helping = in_turns(options.rounds, lambda: timed(*ONE_GAME)[0], lambda: timed("--help")[0])
    header("command", "seconds", "target")
    row("`run picts --games 1`", spread(run, ".2f"), 0.8)
    row("`--help`", spread(helping, ".2f"), 0.3)


def compiling(options: argparse.Namespace) -> None:
    """Seconds with an empty cache, for a run of one game and for the shortest training."""
    header("command", "seconds", "target")
    for words, target in ((ONE_GAME, 30), (("train", "picts", "--games", 100), 45)):
        with tempfile.TemporaryDirectory() as empty:
            row(f"`{' '.join(map(str, words))}`", f"{timed(*words, CONAN_SIM_CACHE=empty)[0]:.1f}", target)


def policy(options: argparse.Namespace) -> None:
    """Seconds for a run of one game with the policy that `new --policy` starts, not yet compiled."""
    timed(*ONE_GAME)
    with tempfile.TemporaryDirectory() as home:
        file, warm = Path(home, "mine.py"), shutil.copytree(cache.folder(), Path(home, "cache"))
        timed("new", file, "--policy")
        seconds, _ = timed(*ONE_GAME, "--heroes", file, CONAN_SIM_CACHE=str(warm))
    header("seconds", "target")
    row(f"{seconds:.1f}", 10)


def scale(options: argparse.Namespace) -> None:
    """Ten times the games, on two cores, from start to exit."""
    timed(*ONE_GAME)
    header("games", "seconds", "peak memory, MB")
    for games in (options.scale_games, 10 * options.scale_games):
        words, peak, began = command("run", "picts", "--games", games, "--jobs", 2), 0, time.perf_counter()
        with psutil.Popen(words, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, process.memory_info().rss)
                time.sleep(0.05)
        if process.returncode:
            sys.exit(f"{' '.join(words)} failed")
        row(f"{games:,}", f"{time.perf_counter() - began:.1f}", f"{peak / 1e6:.0f}")


def models(options: argparse.Namespace) -> None:
    """The time of a decision of `seasoned`, applied, on a board of the most areas."""
    from crowds import seconds_a_decision

    counts, games = [MAX_PIECES // share for share in (8, 4, 2, 1)], max(1, options.games // 100)
    times = in_turns(options.rounds, *(lambda count=count: 1e6 * seconds_a_decision(count, games) for count in counts))
    header("models", "microseconds", "times the first", "target")
    for count, each in zip(counts, times, strict=True):
        row(count, spread(each, ".2f"), ratios(each, times[0]), count // counts[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="a figure is their median and range (default: 5)")
    parser.add_argument("--games", type=int, default=20_000, help="for a core in a round (default: %(default)s)")
    parser.add_argument("--scale-games", type=int, default=100_000, help="the lesser run of scale (default: 100000)")
    parts = (backgammon, cores, scenarios, start, compiling, policy, scale, models)
    measure(parser, {part.__name__: part for part in parts})
