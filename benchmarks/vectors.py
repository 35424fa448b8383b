"""The networks' inner loops: their vector instructions, and the share of the processor's peak that they reach.

The peak is that of multiply-adds of single precision which never leave the registers, and twice that for the integers
of the multipliers, which are half as wide. Exits 1 if a loop has no vector multiplication.
"""

import argparse
import random
import re
import sys
import time
from collections import Counter
from functools import partial

from measuring import header, row
from speed import in_turns

from sim.ai.multipliers import network as multipliers
from sim.ai.network.layers import RESERVED, add_rows
from sim.ai.players import BUCKETS, Features, Network, Span
from sim.jit import internals
from sim.jit.compile import Entry, entry
from sim.jit.records import copy_into, scratch, sparse
from sim.jit.simd import LANES, Vector, add_scaled
from sim.jit.vectors import apply_layer
from sim.training.gradients import Gradient, sum_for

REPEATS = 100_000
ROWS, FEATURES, POSITIONS = 15_000, 100, 1000  # as in a large scenario
_MULTIPLYING = re.compile(r"^\s*(v?(?:fmadd\d+ps|mulps|pmaddwd|pdpwssd))\b.*%([xyz]mm)\d+$|^\s*(fmla|smlal2?)\b", re.M)


@entry
def two_sums(total: Vector, source: Vector) -> None:
    """The peak with 16 narrow registers, which hold no more."""
    a, b = scratch(Vector), scratch(Vector)
    for each in (a, b):
        copy_into(each, total)
    for _ in range(FEATURES * REPEATS):
        add_scaled(a, source, 0.1)
        add_scaled(b, source, 0.2)
    for each in (a, b):
        add_scaled(total, each, 0.0)


@entry
def four_sums(total: Vector, source: Vector) -> None:
    """The peak with wide registers, where two sums would each wait for their last."""
    a, b, c, d = scratch(Vector), scratch(Vector), scratch(Vector), scratch(Vector)
    for each in (a, b, c, d):
        copy_into(each, total)
    for _ in range(FEATURES * REPEATS):
        add_scaled(a, source, 0.1)
        add_scaled(b, source, 0.2)
        add_scaled(c, source, 0.3)
        add_scaled(d, source, 0.4)
    for each in (a, b, c, d):
        add_scaled(total, each, 0.0)


@entry
def first_layer(total: Vector, network: Network, features: Features) -> None:
    span = scratch(Span)
    for repeat in range(REPEATS):
        span.start = repeat % POSITIONS * FEATURES
        span.end = span.start + FEATURES
        add_rows(total, network, features, span, 1.0)


@entry
def its_gradient(slope: Vector, gradient: Gradient, features: Features) -> None:
    for _ in range(REPEATS // POSITIONS):
        for index in range(POSITIONS * FEATURES):
            add_scaled(sum_for(gradient, features.at[index].bucket), slope, features.at[index].value)


@entry
def multiplier_layer(network: multipliers.Network, features: multipliers.Features, nodes: multipliers.Hidden) -> None:
    for repeat in range(REPEATS):
        features.of[0] = repeat & 1023
        apply_layer(network.from_features, network.node_bias, features.of, nodes.of, 0)


def vector_instructions(loop: Entry) -> str:
    """Compiled anew, as cached code keeps no assembly."""
    assembly = internals.compile_entry(loop.py_func, loop._signature).library.get_asm_str()
    found = Counter(" on ".join(filter(None, groups)) for groups in _MULTIPLYING.findall(assembly))
    return ", ".join(f"{count} {name}" for name, count in found.most_common())


def positions() -> tuple[Network, Features]:
    """Rows are drawn evenly, which is harder on the caches than real positions are."""
    network, features, draw = sparse(Network), sparse(Features), random.Random(1)
    buckets = draw.sample(range(RESERVED, BUCKETS), ROWS)
    for index, bucket in enumerate(buckets, 1):
        network.row_of[bucket], network.rows[index].at[0] = index, 0.001
    for feature in features.at[: POSITIONS * FEATURES]:
        feature.bucket, feature.value = draw.choice(buckets), 1.0
    return network, features


def a_nanosecond(loop: Entry, arguments: tuple, each: int) -> float:
    began = time.perf_counter()
    loop(*arguments)
    return each * REPEATS / (time.perf_counter() - began) / 1e9


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="a figure is their best (default: %(default)s)")
    rounds, (network, features) = parser.parse_args().rounds, positions()
    layer = multipliers.fitted_networks().at[0], multipliers.Features(), multipliers.Hidden()
    loops = [
        (two_sums, (Vector(), Vector()), 2 * FEATURES * LANES),
        (four_sums, (Vector(), Vector()), 4 * FEATURES * LANES),
        (first_layer, (Vector(), network, features), FEATURES * LANES),
        (its_gradient, (Vector(), sparse(Gradient), features), FEATURES * LANES),
        (multiplier_layer, layer, multipliers.INPUTS * multipliers.NODES),
    ]
    speeds = [max(each) for each in in_turns(rounds, *(partial(a_nanosecond, *loop) for loop in loops))]
    listings = [vector_instructions(loop) for loop, *_ in loops]
    header("loop", "multiply-adds a nanosecond", "of the peak", "instructions")
    for (loop, *_), speed, listing in zip(loops, speeds, listings, strict=True):
        peak = max(speeds[:2]) * (2 if loop is multiplier_layer else 1)
        row(loop.__name__.replace("_", " "), f"{speed:.1f}", f"{speed / peak:.0%}", listing or "NONE")
    return not all(listings)


if __name__ == "__main__":
    sys.exit(main())
