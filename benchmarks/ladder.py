"""How strong the bundled policies are: `python benchmarks/ladder.py --help`.

Every figure is one side's own win rate against `seasoned`. A difference is in points, on the games that both policies
played, with a 95% interval of its own. The parts of one call share their games, so `steps gaps` plays `expert` once.
"""

import argparse
import functools
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from measuring import header, measure, row, timed
from numpy.typing import NDArray

import sim
from sim.ai.weights import WEIGHTS
from sim.batches.policies import DEFAULT, SIDE_KEYS
from sim.scenario.files import bundled_scenarios
from sim.study.core import Study
from sim.study.ladder import LEVELS
from sim.study.statistics import paired, wilson

SIDES = {name: side for side, name in SIDE_KEYS.items()}

Outcomes = NDArray[np.bool_]


@functools.cache
def outcomes(scenario: str, side: str, policy: str, games: int, seed: int, jobs: int) -> Outcomes:
    with Study(scenario, seed=seed, jobs=jobs, **{side: policy}) as study:
        return np.array(study.play([study.match()], games)[0].winners) == SIDES[side]


def won(options: argparse.Namespace, scenario: str, side: str, level: str) -> Outcomes:
    policy, games = (expert(options), options.expert_games) if level == "expert" else (level, options.games)
    return outcomes(scenario, side, policy, games, options.seed, options.jobs)


def expert(options: argparse.Namespace, times: int = 1) -> str:
    return f"expert:playouts={times * options.playouts}"


def seats(options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    return ((scenario, side) for scenario in options.scenarios.split(",") for side in options.sides.split(","))


def rate(games: Outcomes) -> str:
    low, high = wilson(int(games.sum()), len(games))
    return f"{games.mean():.1%} ({100 * low:.1f} to {100 * high:.1f})"


def gain(upper: Outcomes, lower: Outcomes) -> tuple[float, float, float]:
    both = min(len(upper), len(lower))
    value, (low, high) = paired(upper[:both], lower[:both])
    return value, low, high


def points(value: float, low: float, high: float) -> str:
    return f"{100 * value:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"


def steps(options: argparse.Namespace) -> None:
    """Each level, and each step up the ladder."""
    header("scenario", "side", *LEVELS, *(f"to {level}" for level in LEVELS[1:]))
    found = []
    for scenario, side in seats(options):
        levels = [won(options, scenario, side, level) for level in LEVELS]
        gains = [gain(upper, lower) for lower, upper in pairwise(levels)]
        row(scenario, side, *map(rate, levels), *(points(*each) for each in gains))
        found += gains
    better, worse = sum(low > 0 for _, low, _ in found), sum(high < 0 for _, _, high in found)
    print(f"\nOf {len(found)} steps, {better} are clearly better and {worse} clearly worse.", end=" ")
    print(f"{options.games:,} games of each level; {options.expert_games:,} of {expert(options)}.")


def gaps(options: argparse.Namespace) -> None:
    """What `expert` gains over `seasoned`."""
    _gaps(options, expert(options), options.expert_games)


def tenfold(options: argparse.Namespace) -> None:
    """What `expert` gains over `seasoned` at ten times the budget."""
    _gaps(options, expert(options, 10), options.tenfold_games)


def _gaps(options: argparse.Namespace, policy: str, games: int) -> None:
    header("scenario", "side", "games", DEFAULT, policy, "gain")
    for scenario, side in seats(options):
        base, strong = (outcomes(scenario, side, each, games, options.seed, options.jobs) for each in (DEFAULT, policy))
        row(scenario, side, f"{games:,}", rate(base), rate(strong), points(*gain(strong, base)))


def tuned(options: argparse.Namespace) -> None:
    """What `tune` gains over `seasoned`, on fresh games."""
    header("scenario", "side", "games", "generations", "games a trial", "gain")
    asked = {name: getattr(options, name) for name in ("generations", "trial_games", "games", "seed", "jobs")}
    for scenario, side in seats(options):
        found = sim.tune(scenario, side, **asked).to_dict()["gain"]
        difference = points(found["difference"], found["difference_low"], found["difference_high"])
        row(scenario, side, f"{options.games:,}", options.generations, options.trial_games, difference)


def pace(options: argparse.Namespace) -> None:
    """Picts with one `expert` side, from start to exit."""
    header("side", "policy", "games", "threads", "seconds", "target")
    for side in options.sides.split(","):
        words = ["run", "picts", f"--{side}", expert(options), "--seed", options.seed, "--jobs", options.jobs]
        timed(*words, "--games", 1)
        seconds, _ = timed(*words, "--games", options.pace_games)
        row(side, expert(options), f"{options.pace_games:,}", options.jobs, f"{seconds:.0f}", "1,000 games in 300 s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default, meaning in [
        ("--scenarios", ",".join(bundled_scenarios()), "names or files, with commas"),
        ("--sides", ",".join(SIDES), "with commas"),
        ("--games", 10_000, "of each level but expert, and to confirm a tuning"),
        ("--expert-games", 400, "for steps and gaps"),
        ("--tenfold-games", 100, "for tenfold"),
        ("--pace-games", 1000, "for pace"),
        ("--playouts", int(WEIGHTS["playouts"].default), "expert's budget"),
        ("--generations", 30, "for tuned"),
        ("--trial-games", 300, "for tuned"),
        ("--seed", 1, "of every game"),
        ("--jobs", 2, "threads"),
    ]:
        parser.add_argument(flag, type=type(default), default=default, help=f"{meaning} (default: %(default)s)")
    measure(parser, {part.__name__: part for part in (steps, gaps, tenfold, tuned, pace)})
