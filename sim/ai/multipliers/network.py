"""A network is a small neural network, from features to multipliers. `benchmarks/training` fits them by self-play."""

import functools
import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.ai.multipliers.heads import FEATURES, MULTIPLIERS_OF, Feature, Genre, Head
from sim.jit.records import Array, Record, Short
from sim.jit.vectors import LARGEST, ONE

FOLDER = Path(__file__).with_name("fitted")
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


class Networks(Record):
    at: Annotated[Array[Network], len(Head)]


class Layers(NamedTuple):
    """A network in real numbers, as it is trained and stored."""

    from_features: NDArray[Any]
    node_bias: NDArray[Any]
    from_nodes: NDArray[Any]
    output_bias: NDArray[Any]


def _set_layer(weights: Any, biases: Any, real_weights: NDArray[Any], real_biases: NDArray[Any]) -> None:
    grid = np.zeros((len(weights) // len(biases), len(biases)))
    grid[: len(real_weights), : len(real_biases)] = (real_weights * ONE).round().clip(-LARGEST, LARGEST)
    np.frombuffer(weights, np.int16)[:] = grid.reshape(-1, 2, len(biases)).swapaxes(1, 2).ravel()
    np.frombuffer(biases, np.int32)[: len(real_biases)] = (real_biases * ONE * ONE).round()


def set_layers(networks: Networks, head: Head, layers: Layers) -> None:
    network = networks.at[head]
    _set_layer(network.from_features, network.node_bias, layers.from_features, layers.node_bias)
    _set_layer(network.from_nodes, network.output_bias, layers.from_nodes, layers.output_bias)
    network.count = len(MULTIPLIERS_OF[head])
    for index, set_multipliers in enumerate(MULTIPLIERS_OF[head]):
        network.multipliers[index] = set_multipliers


def write_layers(by_head: dict[Head, Layers]) -> str:
    """By name, so that the file still loads when a feature or a multiplier is added. A row begins with its bias."""
    rows = {}
    for head, layers in by_head.items():
        name, outputs = head.name.lower(), np.vstack([layers.output_bias, layers.from_nodes])
        rows[f"{name}.bias"] = layers.node_bias
        rows |= {f"{name}.from.{feature.name.lower()}": layers.from_features[feature] for feature in Feature}
        rows |= {
            f"{name}.to.{set_multipliers.name.lower()}": outputs[:, at]
            for at, set_multipliers in enumerate(MULTIPLIERS_OF[head])
        }
    kept = {name: row.astype(float).round(3).tolist() for name, row in rows.items() if row.round(3).any()}
    return json.dumps(kept, separators=(",", ":")).replace("],", "],\n") + "\n"


def read_layers(text: str) -> dict[Head, Layers]:
    """What the text leaves out is 0, so `{}` gives the plain rules of thumb."""
    rows, by_head, blank = json.loads(text), {}, [0.0] * NODES
    for head, multipliers in MULTIPLIERS_OF.items():
        name = head.name.lower()
        from_features = np.array([rows.get(f"{name}.from.{feature.name.lower()}", blank) for feature in Feature])
        outputs = np.array(
            [rows.get(f"{name}.to.{set_multipliers.name.lower()}", [0.0, *blank]) for set_multipliers in multipliers]
        ).T
        by_head[head] = Layers(from_features, np.array(rows.get(f"{name}.bias", blank)), outputs[1:], outputs[0])
    return by_head


def read_networks(text: str) -> Networks:
    networks = Networks()
    for head, layers in read_layers(text).items():
        set_layers(networks, head, layers)
    return networks


def file_of(genre: int) -> Path:
    return FOLDER / f"{Genre(genre).name.lower()}.json"


@functools.cache
def fitted_networks(genre: int) -> Networks:
    return read_networks(file_of(genre).read_text("utf-8"))
