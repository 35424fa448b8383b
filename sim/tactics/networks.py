"""An instinct is a small neural network, from cues to leanings. `benchmarks/training` fits them by self-play."""

import functools
import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.engine.jit.records import Array, Record, Short
from sim.engine.jit.vectors import LARGEST, ONE
from sim.tactics.leanings import CUES, LEANINGS_OF, Cue, Genre, Moment

FOLDER = Path(__file__).with_name("instincts")
NODES = 32
MOST_LEANINGS = 32  # of one moment
INPUTS = CUES + CUES % 2  # they are read in pairs


class Cues(Record):
    of: Annotated[Array[Short], INPUTS]


class Nodes(Record):
    of: Annotated[Array[Short], NODES]


class Outputs(Record):
    of: Annotated[Array[Short], MOST_LEANINGS]


class Instinct(Record):
    """As `apply_layer` reads it."""

    from_cues: Annotated[Array[Short], INPUTS * NODES]
    node_bias: Annotated[Array[int], NODES]
    from_nodes: Annotated[Array[Short], NODES * MOST_LEANINGS]
    output_bias: Annotated[Array[int], MOST_LEANINGS]
    count: int
    leanings: Annotated[Array[int], MOST_LEANINGS]  # that its outputs set


class Instincts(Record):
    at: Annotated[Array[Instinct], len(Moment)]


class Layers(NamedTuple):
    """An instinct in real numbers, as it is trained and stored."""

    from_cues: NDArray[Any]
    node_bias: NDArray[Any]
    from_nodes: NDArray[Any]
    output_bias: NDArray[Any]


def _set_layer(weights: Any, biases: Any, real_weights: NDArray[Any], real_biases: NDArray[Any]) -> None:
    grid = np.zeros((len(weights) // len(biases), len(biases)))
    grid[: len(real_weights), : len(real_biases)] = (real_weights * ONE).round().clip(-LARGEST, LARGEST)
    np.frombuffer(weights, np.int16)[:] = grid.reshape(-1, 2, len(biases)).swapaxes(1, 2).ravel()
    np.frombuffer(biases, np.int32)[: len(real_biases)] = (real_biases * ONE * ONE).round()


def instil(instincts: Instincts, moment: Moment, layers: Layers) -> None:
    instinct = instincts.at[moment]
    _set_layer(instinct.from_cues, instinct.node_bias, layers.from_cues, layers.node_bias)
    _set_layer(instinct.from_nodes, instinct.output_bias, layers.from_nodes, layers.output_bias)
    instinct.count = len(LEANINGS_OF[moment])
    for index, lean in enumerate(LEANINGS_OF[moment]):
        instinct.leanings[index] = lean


def write_layers(by_moment: dict[Moment, Layers]) -> str:
    """By name, so that the file still loads when a cue or a leaning is added. A row begins with its bias."""
    rows = {}
    for moment, layers in by_moment.items():
        name, outputs = moment.name.lower(), np.vstack([layers.output_bias, layers.from_nodes])
        rows[f"{name}.bias"] = layers.node_bias
        rows |= {f"{name}.from.{cue.name.lower()}": layers.from_cues[cue] for cue in Cue}
        rows |= {f"{name}.to.{lean.name.lower()}": outputs[:, at] for at, lean in enumerate(LEANINGS_OF[moment])}
    kept = {name: row.astype(float).round(3).tolist() for name, row in rows.items() if row.round(3).any()}
    return json.dumps(kept, separators=(",", ":")).replace("],", "],\n") + "\n"


def read_layers(text: str) -> dict[Moment, Layers]:
    """What the text leaves out is 0, so `{}` gives the plain rules of thumb."""
    rows, by_moment, blank = json.loads(text), {}, [0.0] * NODES
    for moment, leanings in LEANINGS_OF.items():
        name = moment.name.lower()
        from_cues = np.array([rows.get(f"{name}.from.{cue.name.lower()}", blank) for cue in Cue])
        outputs = np.array([rows.get(f"{name}.to.{lean.name.lower()}", [0.0, *blank]) for lean in leanings]).T
        by_moment[moment] = Layers(from_cues, np.array(rows.get(f"{name}.bias", blank)), outputs[1:], outputs[0])
    return by_moment


def read_instincts(text: str) -> Instincts:
    instincts = Instincts()
    for moment, layers in read_layers(text).items():
        instil(instincts, moment, layers)
    return instincts


def file_of(genre: int) -> Path:
    return FOLDER / f"{Genre(genre).name.lower()}.json"


@functools.cache
def fitted_instincts(genre: int) -> Instincts:
    return read_instincts(file_of(genre).read_text("utf-8"))
