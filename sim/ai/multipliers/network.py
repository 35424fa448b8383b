"""A small neural network for each head, from features to multipliers. Their figures are fixed, in `fitted.json`."""

import functools
import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.ai.multipliers.heads import FEATURES, MULTIPLIERS_OF, Feature, Head
from sim.jit.records import Array, Record, Short, sparse
from sim.jit.vectors import LARGEST, ONE

FITTED = Path(__file__).with_name("fitted.json")
NODES = 32
MOST_MULTIPLIERS = 32  # of one head
INPUTS = FEATURES + FEATURES % 2  # they are read in pairs


class Features(Record):
    of: Annotated[Array[Short], INPUTS]


class Hidden(Record):
    of: Annotated[Array[Short], NODES]


class Outputs(Record):
    of: Annotated[Array[Short], MOST_MULTIPLIERS]


class Network(Record):
    """As `apply_layer` reads it."""

    from_features: Annotated[Array[Short], INPUTS * NODES]
    node_bias: Annotated[Array[int], NODES]
    from_nodes: Annotated[Array[Short], NODES * MOST_MULTIPLIERS]
    output_bias: Annotated[Array[int], MOST_MULTIPLIERS]
    count: int
    multipliers: Annotated[Array[int], MOST_MULTIPLIERS]  # that its outputs set
    padding: Annotated[Array[int], 15]  # keeps the next network's weights on cache lines


class Networks(Record):
    at: Annotated[Array[Network], len(Head)]


class Layers(NamedTuple):
    """A network in real numbers, as it is stored."""

    from_features: NDArray[Any]
    node_bias: NDArray[Any]
    from_nodes: NDArray[Any]
    output_bias: NDArray[Any]


def _set_layer(weights: Any, biases: Any, real_weights: NDArray[Any], real_biases: NDArray[Any]) -> None:
    grid = np.zeros((len(weights) // len(biases), len(biases)))
    grid[: len(real_weights), : len(real_biases)] = (real_weights * ONE).round().clip(-LARGEST, LARGEST)
    np.frombuffer(weights, np.int16)[:] = grid.reshape(-1, 2, len(biases)).swapaxes(1, 2).ravel()
    np.frombuffer(biases, np.int32)[: len(real_biases)] = (real_biases * ONE * ONE).round()


def _set_layers(networks: Networks, head: Head, layers: Layers) -> None:
    network = networks.at[head]
    _set_layer(network.from_features, network.node_bias, layers.from_features, layers.node_bias)
    _set_layer(network.from_nodes, network.output_bias, layers.from_nodes, layers.output_bias)
    network.count = len(MULTIPLIERS_OF[head])
    for index, multiplier in enumerate(MULTIPLIERS_OF[head]):
        network.multipliers[index] = multiplier


def read_layers(text: str) -> dict[Head, Layers]:
    """Rows go by name, and an output's begins with its bias. What is left out is 0: `{}` gives the plain rules."""
    rows, by_head, blank = json.loads(text), {}, [0.0] * NODES
    for head, multipliers in MULTIPLIERS_OF.items():
        name = head.name.lower()
        from_features = np.array([rows.get(f"{name}.from.{feature.name.lower()}", blank) for feature in Feature])
        outputs = np.array(
            [rows.get(f"{name}.to.{multiplier.name.lower()}", [0.0, *blank]) for multiplier in multipliers]
        ).T
        by_head[head] = Layers(from_features, np.array(rows.get(f"{name}.bias", blank)), outputs[1:], outputs[0])
    return by_head


def read_networks(text: str) -> Networks:
    networks = sparse(Networks)
    for head, layers in read_layers(text).items():
        _set_layers(networks, head, layers)
    return networks


@functools.cache
def fitted_networks() -> Networks:
    return read_networks(FITTED.read_text("utf-8"))
