"""The backward pass, and the step that follows it."""

from math import sqrt
from typing import Annotated

from sim.ai.network.layers import DENSE_BIAS, FIRST_BIAS, OPTION_BUCKETS, RESERVED, add_rows, row
from sim.ai.network.policy import uniform
from sim.ai.players import BUCKETS, MAX_ROWS, Features, Hidden, Network, Span
from sim.engine.state.chance import open_stream
from sim.engine.state.game import Stream
from sim.jit.compile import entry, kernel
from sim.jit.records import Array, Record, Single, clear, scratch
from sim.jit.simd import LANES, Vector, add_scaled, dot, firing, where_positive

_MEMORY = 0.99  # of the mean squares, for each step that a row takes
_FAINT = 1e-3  # a gradient that is only rounding
_POSITION_SPREAD, _DENSE_SPREAD = 0.09, 0.15  # of a new row's weights, either way


class Gradient(Record):
    """Of the rows that have been touched, in that order. Place 0 takes what there is no room for."""

    sums: Annotated[Array[Vector], MAX_ROWS]
    masses: Annotated[Array[Single], MAX_ROWS]  # the sum of each position feature's values
    buckets: Annotated[Array[int], MAX_ROWS]
    place_of: Annotated[Array[int], BUCKETS]
    count: int
    padding: Annotated[Array[int], 15]  # keeps the next gradient's sums on cache lines


class Moments(Record):
    """RMSprop's, by row."""

    squares: Annotated[Array[Single], MAX_ROWS]
    steps: Annotated[Array[int], MAX_ROWS]


@kernel
def sum_for(gradient: Gradient, bucket: int) -> Vector:
    if gradient.place_of[bucket] == 0 and gradient.count < MAX_ROWS - 1:
        gradient.count += 1
        gradient.place_of[bucket], gradient.buckets[gradient.count] = gradient.count, bucket
        clear(gradient.sums[gradient.count])
        gradient.masses[gradient.count] = 0
    return gradient.sums[gradient.place_of[bucket]]


@kernel
def _add_input(gradient: Gradient, bucket: int, slope: Vector, value: float) -> None:
    add_scaled(sum_for(gradient, bucket), slope, value)
    gradient.masses[gradient.place_of[bucket]] += value


@kernel
def back_from_score(
    network: Network, gradient: Gradient, features: Features, span: Span, hidden: Hidden, slope: float, onward: Vector
) -> None:
    """Of `score`. The slope at the hidden output is added to `onward`."""
    add_rows(onward, network, features, span, slope)
    for index in range(span.start, span.end):
        add_scaled(sum_for(gradient, features.at[index].bucket), hidden.output, slope * features.at[index].value)


@kernel
def backward(
    network: Network, gradient: Gradient, features: Features, span: Span, hidden: Hidden, slope: Vector
) -> None:
    """Of `forward`, given the slope at its output."""
    second, first = scratch(Vector), scratch(Vector)
    where_positive(second, slope, hidden.second)
    where_positive(first, slope, hidden.first)
    add_scaled(sum_for(gradient, DENSE_BIAS), second, 1.0)
    for lane in firing(hidden.first):
        add_scaled(sum_for(gradient, lane), second, hidden.first.at[lane])
        first.at[lane] += dot(row(network, lane), second)
    _add_input(gradient, FIRST_BIAS, first, 1.0)
    for index in range(span.start, span.end):
        _add_input(gradient, features.at[index].bucket, first, features.at[index].value)


@kernel
def _empty(gradient: Gradient) -> None:
    for place in range(1, gradient.count + 1):
        gradient.place_of[gradient.buckets[place]] = 0
    gradient.count = 0


@kernel
def pour(total: Gradient, part: Gradient) -> None:
    """Add a gradient to another, and empty it."""
    for place in range(1, part.count + 1):
        add_scaled(sum_for(total, part.buckets[place]), part.sums[place], 1.0)
        total.masses[total.place_of[part.buckets[place]]] += part.masses[place]
    _empty(part)


@kernel
def _add_row(network: Network, bucket: int, seed: int) -> None:
    """An option's row starts at zero, so that a new player follows the hint and has no other bias."""
    network.count += 1
    network.row_of[bucket] = network.count
    if bucket < LANES or RESERVED <= bucket < OPTION_BUCKETS:
        stream, spread = scratch(Stream), _DENSE_SPREAD if bucket < LANES else _POSITION_SPREAD
        open_stream(stream, seed, bucket, 0)
        for lane in range(LANES):
            network.rows[network.count].at[lane] = spread * (2 * uniform(stream) - 1)


@entry
def initialise(network: Network, seed: int) -> None:
    for bucket in range(RESERVED):
        _add_row(network, bucket, seed)


@kernel
def _step(moments: Moments, index: int, slope: Vector) -> float:
    """RMSprop's factor for one row."""
    moments.steps[index] += 1
    share = max(1 - _MEMORY, 1 / moments.steps[index])
    moments.squares[index] += share * (dot(slope, slope) / LANES - moments.squares[index])
    return 1 / (sqrt(moments.squares[index]) + _FAINT)


@kernel
def ascend(network: Network, moments: Moments, gradient: Gradient, rate: float, haste: float, seed: int) -> None:
    """One step, which empties the gradient. A feature that is met for the first time gets its row.

    Position features are centred on the batch's means, or a hundred rows would all move the same way at once.
    So their rows can take steps `haste` times as long.
    """
    bias = gradient.place_of[FIRST_BIAS]
    for place in range(1, gradient.count + 1):
        bucket, slope = gradient.buckets[place], gradient.sums[place]
        if network.row_of[bucket] == 0 and network.count < MAX_ROWS - 1:
            _add_row(network, bucket, seed)
        index = network.row_of[bucket]
        if index and RESERVED <= bucket < OPTION_BUCKETS:
            mean = gradient.masses[place] / gradient.masses[bias]
            add_scaled(slope, gradient.sums[bias], -mean)
            step = rate * haste * _step(moments, index, slope)
            add_scaled(network.rows[index], slope, step)
            add_scaled(row(network, FIRST_BIAS), slope, -mean * step)
        elif index:
            add_scaled(network.rows[index], slope, rate * _step(moments, index, slope))
    _empty(gradient)
