"""The points of win rate that a policy loses against perfect play, in duels that are solved exactly."""

import argparse
import sys
from collections import Counter, defaultdict

from benchmarks.duels.arena import NAMES, arena_of
from benchmarks.duels.measure import Loss, Slip, loss, perfect_wins
from benchmarks.duels.solver import solve
from benchmarks.duels.words import kind_of, tell
from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.study.statistics import z_score

_NEGLIGIBLE = 0.05  # points, below which a fault gets no examples


def check_agreement(duels: list[str], games: int, seed: int) -> bool:
    print(f"Perfect against perfect in the engine, {games:,} games a duel. The margins hold together at 95%.\n")
    print("| duel | exact value | the hero won | margin | agree |\n|---|--:|--:|--:|---|")
    agreed = True
    for name in duels:
        arena = arena_of(name)
        value, won = solve(arena.duel).value, perfect_wins(arena, games, seed) / games
        margin = z_score(len(duels)) * (value * (1 - value) / games) ** 0.5
        agrees = abs(won - value) <= margin
        print(f"| {name} | {value:.2%} | {won:.2%} | {margin:.2%} | {'yes' if agrees else 'NO'} |", flush=True)
        agreed &= agrees
    return agreed


def print_losses(measured: Loss) -> None:
    print("| duel | perfect play | won | loss, in points (95%) |\n|---|--:|--:|--:|")
    for trial in measured.trials:
        alone, won = Loss([trial]), trial.wins / len(trial.regrets)
        print(f"| {trial.duel} | {trial.value:.1%} | {won:.1%} | {alone.points:.1f} ± {alone.margin:.1f} |")
    print(f"| mean | | | {measured.points:.1f} ± {measured.margin:.1f} |")


def print_faults(measured: Loss, examples: int) -> None:
    faults: defaultdict[tuple[str, str], dict[Slip, float]] = defaultdict(dict)
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for slip, points in measured.costs():
        kind, fault = kind_of(slip)
        faults[kind, fault][slip] = points
        kinds[kind][fault] += points  # type: ignore[assignment]
    print("\n| decision | points | of which |\n|---|--:|---|")
    for kind, parts in sorted(kinds.items(), key=lambda each: -each[1].total()):
        shares = "; ".join(f"{fault} {points:.2f}" for fault, points in parts.most_common())
        print(f"| {kind} | {parts.total():.2f} | {shares} |")
    for (kind, fault), slips in sorted(faults.items(), key=lambda each: -sum(each[1].values())):
        if examples and sum(slips.values()) >= _NEGLIGIBLE:
            print(f"\n{kind}: {fault}")
            for slip, points in Counter(slips).most_common(examples):
                print(f"- ({points:.2f}) {tell(slip, arena_of(slip.duel).duel)}")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.duels", description=__doc__)
    parser.add_argument("--policy", action="append", help="as for --heroes; repeatable (default: seasoned)")
    parser.add_argument("--side", choices=SIDE_KEYS.values(), help="(default: each in turn)")
    parser.add_argument("--duel", action="append", choices=NAMES, help="repeatable (default: all)")
    parser.add_argument("--games", type=int, default=1000, help="for each duel and side (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--examples", type=int, default=2, help="positions for each fault (default: %(default)s)")
    parser.add_argument("--check", action="store_true", help="instead, see that the solver and the engine agree")
    options = parser.parse_args(arguments)
    if options.games < 2 or options.examples < 0:
        parser.error("--games must be 2 or more, and --examples 0 or more")
    duels = list(dict.fromkeys(options.duel or NAMES))
    if options.check:
        return 0 if check_agreement(duels, options.games, options.seed) else 1
    try:
        for policy in options.policy or ["seasoned"]:
            for side in (side for side in (Side.HEROES, Side.OVERLORD) if options.side in (None, SIDE_KEYS[side])):
                measured = loss(policy, side, games=options.games, seed=options.seed, duels=duels)
                print(f"## {policy} as the {SIDE_KEYS[side]}, {options.games:,} games a duel, seed {options.seed}\n")
                print_losses(measured)
                print_faults(measured, options.examples)
                print(flush=True)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
