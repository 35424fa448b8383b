"""How long the studies take, from start to exit with a warm cache: `python benchmarks/studies.py`."""

import argparse
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.measuring import header, measure, row, timed
from benchmarks.testbed.loadouts import LOADOUTS


def study(options: argparse.Namespace, *words: object) -> tuple[float, dict, int]:
    """Its seconds, its result and the games that it played."""
    for policy in ("seasoned", "novice"):
        timed("run", "picts", "--games", 1, "--heroes", policy)
    seconds, ended = timed(*words, "--seed", 1, "--jobs", options.jobs, "--format", "json")
    result = json.loads(ended.stdout)
    return seconds, result, round(result["timing"]["seconds"] * result["timing"]["games_per_second"])


def loadouts(options: argparse.Namespace) -> None:
    """Eight loadouts for Conan in Picts, beside his own."""
    variants = [f"heroes.conan.items=[{items}]" for items in LOADOUTS]
    seconds, result, games = study(options, "compare", "picts", *variants, "--precision", options.precision)
    widest = max(each["high"] - each["low"] for each in result["variants"])
    header("games", "widest interval", "seconds", "target")
    row(f"{games:,}", f"±{50 * widest:.2f}", f"{seconds:.1f}", "±1 within 20 s")


def balance(options: argparse.Namespace) -> None:
    """`conan-sim balance picts`."""
    aim = ["--target", options.target, *(["--games", options.games] if options.games else [])]
    seconds, result, games = study(options, "balance", "picts", *aim)
    fixes = sum(fix["on_target"] for fix in result["fixes"])
    header("heroes win", "aim", "fixes on target", "games", "seconds", "target")
    rate = result["base"]["hero_win_rate"]
    row(f"{rate:.1%}", f"{result['target']:.0%}", fixes, f"{games:,}", f"{seconds:.1f}", "120 s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--precision", type=float, default=1, help="of the loadouts (default: %(default)s)")
    parser.add_argument("--games", type=int, help="of balance (default: its own)")
    parser.add_argument("--target", type=float, default=50, help="of balance (default: %(default)s)")
    measure(parser, {"loadouts": loadouts, "balance": balance})
