"""Train both sides of generated scenarios, with bounds checks on: `python benchmarks/soak_training.py --help`.

Exits 1 if a training crashes, leaves a weight that is not finite, or leaves a side clearly weaker than `seasoned`.
"""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path

os.environ["CONAN_SIM_BOUNDS_CHECKS"] = "1"
sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from benchmarks.testbed.generated import generated_scenario
from sim.batches.chunks import play_chunk
from sim.batches.match import Match
from sim.batches.policies import SIDE_KEYS
from sim.scenario.text.mistakes import ScenarioError
from sim.study.statistics import paired
from sim.training.budget import Effort, budget
from sim.training.courses import seated, seen_through, self_play


def winners(match: Match, seed: int, games: int) -> NDArray[np.int8]:
    chunk = play_chunk(match, seed, 0, games, False, None)
    if chunk.rule_fault:
        raise chunk.rule_fault.error(match, seed)
    if chunk.error:
        raise chunk.error
    return chunk.rows["winner"]


def soak(seed: int, options: argparse.Namespace) -> tuple[list[str], list[str]]:
    """What became of each side, and the failures."""
    try:
        scenario = generated_scenario(seed)
        course = self_play(
            scenario, budget(scenario, options.effort) if options.effort else options.training_games, seed
        )
        par = winners(course.match, seed, options.games)
        players = seen_through(course, map, lambda _origin: None)
        after = {side: winners(seated(course, players)[key], seed, options.games) for side, key in SIDE_KEYS.items()}
    except ScenarioError:
        return ["scenarios refused, as their rules never stop"], []
    except Exception as error:  # a bounds check, or an illegal action
        return [], [f"seed {seed}: {error!r}"]
    fates, failures = [], []
    if not all(np.isfinite(tensor).all() for tensor in players.tensors.values()):
        failures.append(f"seed {seed}: a weight is not finite")
    for side, found in after.items():
        gain, (low, high) = paired(found == side, par == side, 2 * options.scenarios)
        fates.append("sides stronger" if low > 0 else "sides weaker" if high < 0 else "sides alike")
        if high < 0:
            failures.append(f"seed {seed}: {SIDE_KEYS[side]} {gain:+.1%} from {(par == side).mean():.1%}")
    return fates, failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenarios", type=int, default=200, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the first seed; each generates a scenario")
    parser.add_argument("--training-games", type=int, default=6000, help="for each scenario (default: %(default)s)")
    parser.add_argument("--effort", type=Effort, help="train for as many games as `assess` would instead")
    parser.add_argument("--games", type=int, default=500, help="that judge each side (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=-1, help="threads (default: one for each core)")
    options = parser.parse_args()
    began, total, failed = time.perf_counter(), Counter[str](), False
    seeds = range(options.seed, options.seed + options.scenarios)
    for fates, failures in Parallel(options.jobs, prefer="threads", return_as="generator")(
        delayed(soak)(seed, options) for seed in seeds
    ):
        total.update(fates)
        for failure in failures:
            failed = True
            print(failure, flush=True)
    print(
        ", ".join(f"{count} {fate}" for fate, count in total.most_common()), f"in {time.perf_counter() - began:.0f} s"
    )
    return failed


if __name__ == "__main__":
    sys.exit(main())
