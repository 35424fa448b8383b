"""The speed of exact odds and of bulk sampling, beside icepool and numpy: `python benchmarks/odds.py`."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import product

import icepool
import numpy as np

import sim
from sim.dice import odds, states
from sim.dice.pot import STANDARD_FACES, Pot

POTS = [dice for dice in product(range(9), repeat=3) if 1 <= sum(dice) <= 8]
ROLLS = 1 << 18


def fastest(rounds: int, *works: Callable[[], object]) -> list[float]:
    """The best time of each, taken in turns so that all meet the same load."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            odds._one_colour.cache_clear()
            states.colour_states.cache_clear()
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [min(taken) for taken in times]


def our_tables() -> list[list[float]]:
    return [odds.at_least(Pot(dice)).tolist() for dice in POTS]


def icepool_tables() -> list[list[float]]:
    colours = [icepool.Die(faces) for faces in STANDARD_FACES]  # new dice, which have cached no sums
    totals = [sum(count @ die for count, die in zip(dice, colours, strict=True) if count) for dice in POTS]
    return [[ways / total.denominator() for ways in total.quantities(">=")] for total in totals]


def numpy_rolls(each: int) -> np.ndarray:
    random, totals = np.random.default_rng(0), np.zeros(ROLLS, np.uint8)
    for faces in STANDARD_FACES * each:
        totals += np.array(faces, np.uint8).take(random.integers(0, 6, ROLLS, dtype=np.uint8))
    return totals


def compare(name: str, rival: str, times: list[float], target: int) -> None:
    ours, theirs = times
    print(f"{name}: {ours * 1e3:.2f} ms, {rival} {theirs * 1e3:.2f} ms, ratio {theirs / ours:.1f} (target {target})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds

    for ours, theirs in zip(our_tables(), icepool_tables(), strict=True):
        np.testing.assert_allclose(ours, theirs)
    compare(f"{len(POTS)} pots of up to 8 dice", "icepool", fastest(rounds, our_tables, icepool_tables), 10)

    for each in (1, 2, 4):
        pot = sim.odds(f"{each}R+{each}O+{each}Y")
        np.testing.assert_allclose(pot.sample(ROLLS).mean(), numpy_rolls(each).mean(), rtol=0.01)
        times = fastest(rounds, lambda pot=pot: pot.sample(ROLLS), lambda each=each: numpy_rolls(each))
        compare(f"{ROLLS:,} rolls of {3 * each} dice", "numpy", times, 5)

    command = [sys.executable, "-m", "sim", "odds", "2R+1Y~"]
    large, call = fastest(
        rounds,
        lambda: sim.odds("3R+1R~+3O+1O~+3Y+1Y~", rerolls=4),
        lambda: subprocess.run(command, check=True, capture_output=True),
    )
    print(f"12 dice, 3 arrows, 4 paid rerolls: {large:.2f} s (target 2)")
    print(f"conan-sim odds 2R+1Y~, from start to exit: {call:.2f} s (target 0.5)")


if __name__ == "__main__":
    main()
