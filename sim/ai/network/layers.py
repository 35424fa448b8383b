"""The forward pass.

A position's features sum their rows into a first layer; one dense residual layer follows. An option's score is the
product of that output with the rows of the option's own features.
"""

from sim.ai.players import BUCKETS, MAX_FEATURES, Features, Hidden, Network, Span
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import clear, copy_into, scratch
from sim.jit.simd import LANES, Vector, add_scaled, dot, firing, where_positive

# The first buckets are the dense layer's, one for each input, and then these
DENSE_BIAS, FIRST_BIAS, VALUE_HEAD = LANES, LANES + 1, LANES + 2
RESERVED = LANES + 3
OPTION_BUCKETS = BUCKETS // 2  # options' features start here, and positions' lie before

_FIELD = 1 << 12


@kernel
def bucket_of(kind: int, a: int, b: int, c: int, d: int) -> int:
    """Among the positions' buckets."""
    key = (((kind * _FIELD + a) * _FIELD + b) * _FIELD + c) * _FIELD + d
    return max(RESERVED, mix(key, 0) & OPTION_BUCKETS - 1)


@kernel
def append(features: Features, bucket: int, value: float) -> None:
    if features.count < MAX_FEATURES:
        feature = features.at[features.count]
        feature.bucket, feature.value = bucket, value
        features.count += 1


@kernel
def clipped(number: int, low: int, high: int) -> int:
    return max(low, min(high, number))


@kernel
def row(network: Network, bucket: int) -> Vector:
    return network.rows[network.row_of[bucket]]


@kernel
def add_rows(total: Vector, network: Network, features: Features, span: Span, factor: float) -> None:
    summed = scratch(Vector)  # stays in registers
    clear(summed)
    for index in range(span.start, span.end):
        add_scaled(summed, row(network, features.at[index].bucket), features.at[index].value)
    add_scaled(total, summed, factor)


@kernel
def forward(network: Network, features: Features, span: Span, hidden: Hidden) -> None:
    total = scratch(Vector)
    copy_into(total, row(network, FIRST_BIAS))
    add_rows(total, network, features, span, 1.0)
    where_positive(hidden.first, total, total)
    copy_into(total, row(network, DENSE_BIAS))
    for lane in firing(hidden.first):
        add_scaled(total, row(network, lane), hidden.first.at[lane])
    where_positive(hidden.second, total, total)
    copy_into(hidden.output, hidden.first)
    add_scaled(hidden.output, hidden.second, 1.0)


@kernel
def score(network: Network, features: Features, span: Span, hidden: Hidden) -> float:
    total = scratch(Vector)
    clear(total)
    add_rows(total, network, features, span, 1.0)
    return dot(total, hidden.output)
