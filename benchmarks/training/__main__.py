"""Fit the networks of `seasoned` by self-play, and write them to sim/ai/multipliers/fitted."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the threads are ours

import argparse
import random
import time

import numpy as np
from joblib import Parallel, delayed

from benchmarks.training.curriculum import curriculum
from benchmarks.training.trainer import School
from sim.ai.multipliers.heads import Genre
from sim.ai.multipliers.network import file_of
from sim.engine.state.codes import Side


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genre", choices=[genre.name.lower() for genre in Genre])
    parser.add_argument("--minutes", type=float, default=20, help="default: %(default)s")
    parser.add_argument("--side", choices=["heroes", "overlord"], help="train only this one")
    parser.add_argument("--afresh", action="store_true", help="start from the plain rules of thumb")
    parser.add_argument("--rates", type=float, nargs=2, default=(0.006, 0.0002), help="of learning: first and last")
    parser.add_argument("--noise", type=float, nargs=2, default=(0.5, 0.3), help="first and last")
    parser.add_argument("--seed", type=int, default=1, help="of the variations (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=2, help="threads (default: %(default)s)")
    options = parser.parse_args()
    genre = Genre[options.genre.upper()]
    sides = [Side[options.side.upper()]] if options.side else [Side.HEROES, Side.OVERLORD]
    school = School(file_of(genre), curriculum(genre, random.Random(options.seed)), sides, options.afresh, options.seed)
    school.prepare(options.noise[0], options.jobs)
    began, seconds = time.monotonic(), 60 * options.minutes

    def study(until: float) -> None:
        while (spent := time.monotonic() - began) < until:
            school.step(*(float(np.interp(spent, (0, seconds), ends)) for ends in (options.noise, options.rates)))

    with Parallel(options.jobs, prefer="threads") as threads:
        for until in np.linspace(0, seconds, 1 + max(1, round(options.minutes)))[1:]:
            threads(delayed(study)(until) for _ in range(options.jobs))
            school.save()


if __name__ == "__main__":
    main()
