"""Count how often the compiled code takes each branch, and write sim/jit/branches.json for the compiler.

Run it after a large change to the engine or the players. It compiles everything, apart from the usual cache.
"""

import argparse
import json
import os
import tempfile

from sim.jit import branches
from sim.scenario.files import bundled_scenarios
from sim.study.core import Study

_GAMES = {"picts": 6000}
_OTHERS = 60  # of each other bundled scenario
_TRAINED = "trained:games=1000"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    games = {name: _GAMES.get(name, _OTHERS) for name in bundled_scenarios()}
    with tempfile.TemporaryDirectory() as cache:
        os.environ["CONAN_SIM_CACHE"] = cache
        branches.counters = counters = {}
        for name, count in games.items():
            with Study(name, seed=1, jobs=1) as study:
                study.play([study.match()], count)
        with Study("picts", seed=1, jobs=1, heroes=_TRAINED, overlord=_TRAINED) as study:
            study.play([study.match()], 1000)
    scale = branches.SCALE / sum(games.values())
    counts = {
        function: {key: [round(times * scale) for times in pair] for key, pair in pairs.items() if any(pair)}
        | {branches.CALLS: [0, round(pairs[branches.CALLS][1] * scale)]}
        for function, pairs in sorted(counters.items())
    }
    branches.FILE.write_text(json.dumps(counts, separators=(",", ":")).replace("},", "},\n") + "\n", "utf-8")


if __name__ == "__main__":
    main()
