"""Many games with bounds checks on and the invariants audited at each step: `python benchmarks/soak.py --help`.

Exits 1 if a game breaks an invariant, crashes, or is given an illegal action, and says how to play that game again.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter
from itertools import product
from pathlib import Path

os.environ["CONAN_SIM_BOUNDS_CHECKS"] = "1"
sys.path.insert(0, str(Path(__file__).parents[1]))

from joblib import Parallel, delayed

from benchmarks.playing import play_decision, sit_down
from benchmarks.testbed.generated import generated_scenario
from benchmarks.testbed.invariants import AUDITOR_STREAM, Auditor, Fault, audit, play_at_random
from sim.ai.mind import Mind
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.machine import new_game
from sim.engine.state.chance import open_stream
from sim.engine.state.codes import Ending, Side
from sim.engine.state.game import Game
from sim.jit.compile import entry
from sim.scenario.load import load_scenario


@entry
def play_out(game: Game, auditor: Auditor, heroes: Mind, overlord: Mind, seed: int, index: int) -> int:
    open_stream(auditor.stream, seed, index, AUDITOR_STREAM)
    sit_down(game, heroes, overlord, seed, index)
    fault = audit(game, auditor)
    while not (fault or game.over):
        play_decision(game, heroes, overlord)
        fault = audit(game, auditor)
    return fault


def soak(seed: int, bundled: str | None, policies: list[str], games: int) -> tuple[Counter[str], list[str]]:
    """The games of one scenario, shared among every pairing of the policies. Its tally, and its failures."""
    scenario = load_scenario(bundled) if bundled else generated_scenario(seed)
    game, auditor, tally, failures = new_game(scenario.record), Auditor(), Counter[str](), []
    pairings = list(product(policies, repeat=2))
    minds, first = {}, Match(scenario, *(find_policy("random", side) for side in (Side.HEROES, Side.OVERLORD)))
    for heroes, overlord in pairings:
        match = first.played_by(Side.HEROES, find_policy(heroes, Side.HEROES))
        match = match.played_by(Side.OVERLORD, find_policy(overlord, Side.OVERLORD))
        minds[heroes, overlord] = match.mind(Side.HEROES), match.mind(Side.OVERLORD)
    for index in range(games):
        pairing = pairings[index % len(pairings)] if pairings else None
        try:
            if pairing:
                fault = Fault(play_out(game, auditor, *minds[pairing], seed, index)).name
            else:
                fault = Fault(play_at_random(game, auditor, seed, index)).name
        except Exception as error:  # a bounds check, an illegal action, or whatever a policy raises
            fault = repr(error)
        if fault == Fault.NOTHING.name:
            stalled = game.ending == Ending.STALLED
            culprit = f" by {pairing[game.culprit] if pairing else 'random play'}" if stalled else ""
            tally[Ending(min(game.ending, Ending.OWN)).name + culprit] += 1
        else:
            failures.append(f"seed {seed}, game {index}, {' against '.join(pairing or ['random play'])}: {fault}")
    tally["decisions"] = auditor.decisions
    return tally, failures


def differs_under_plain_njit(seed: int, scenario: str, policy: str) -> bool:
    """Whether a whole game goes otherwise as an untested numba would compile it. That is settled on import."""
    command = [sys.executable, "-m", "sim", "replay", scenario, "--seed", str(seed)]
    command += ["--heroes", policy, "--overlord", policy]
    usual, plain = (
        subprocess.check_output(command, env=os.environ | {"CONAN_SIM_PLAIN_NJIT": flag}) for flag in ("", "1")
    )
    print(f"{policy}: {len(usual.splitlines())} lines, {'the same' if plain == usual else 'OTHERS'} under plain njit")
    return plain != usual


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policies", nargs="*", help="each plays each; with none, random play that favours rare actions")
    parser.add_argument("--games", type=int, default=10_000, help="in all (default: %(default)s)")
    parser.add_argument("--each", type=int, default=200, help="games for each seed (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the first seed; each generates a scenario")
    parser.add_argument("--scenario", help="play this scenario instead of generated ones")
    parser.add_argument("--jobs", type=int, default=-1, help="threads (default: one for each core)")
    parser.add_argument("--plain-njit", action="store_true", help="first compare one game with numba's own compile")
    options = parser.parse_args()
    shares = [min(options.each, options.games - done) for done in range(0, options.games, options.each)]

    began, total, failed = time.perf_counter(), Counter[str](), 0
    for policy in (options.policies or ["random"]) if options.plain_njit else ():
        failed += differs_under_plain_njit(options.seed, options.scenario or "picts", policy)
    for tally, failures in Parallel(options.jobs, prefer="threads", return_as="generator")(
        delayed(soak)(seed, options.scenario, options.policies, games)
        for seed, games in enumerate(shares, options.seed)
    ):
        total += tally
        failed += len(failures)
        if failures:
            print(f"{failures[0]} ({len(failures)} in this scenario)", flush=True)
    print(
        f"{options.games:,} games of {len(shares):,} seeds, {total.pop('decisions', 0):,} decisions audited,", end=" "
    )
    print(f"{failed:,} failed, {time.perf_counter() - began:.0f} s")
    print("Endings:", ", ".join(f"{ending.lower()} {count:,}" for ending, count in total.most_common()))
    if failed:
        print("To play a seed's games again, add --seed SEED and set --games to the value of --each.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
