"""An instinct is a small neural network, from cues to leanings. `benchmarks/training` fits them by self-play."""

import functools
import json
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from sim.engine.jit.records import Array, Record
from sim.tactics.leanings import CUES, LEANINGS_OF, Cue, Genre, Moment

FOLDER = Path(__file__).with_name("instincts")
NODES = 32
MOST_LEANINGS = 16  # of one moment


class Cues(Record):
    of: Annotated[Array[float], CUES]


class Nodes(Record):
    of: Annotated[Array[float], NODES]


class Outputs(Record):
    of: Annotated[Array[float], MOST_LEANINGS]


class Instinct(Record):
    count: int
    leanings: Annotated[Array[int], MOST_LEANINGS]  # that its outputs set
    node_bias: Nodes
    from_cues: Annotated[Array[Nodes], CUES]
    output_bias: Outputs
    from_nodes: Annotated[Array[Outputs], NODES]


class Instincts(Record):
    at: Annotated[Array[Instinct], len(Moment)]


def numbers(part: Any, width: int) -> Any:
    """A part of an instinct, as rows that can be written to."""
    return np.frombuffer(part, float).reshape(-1, width)


def write_instincts(instincts: Instincts) -> str:
    """By name, so that the file still loads when a cue or a leaning is added. A row begins with its bias."""
    rows = {}
    for moment, leanings in LEANINGS_OF.items():
        instinct, name = instincts.at[moment], moment.name.lower()
        rows[f"{name}.bias"] = numbers(instinct.node_bias, NODES)[0]
        rows |= {f"{name}.from.{cue.name.lower()}": numbers(instinct.from_cues, NODES)[cue] for cue in Cue}
        outputs = np.vstack([numbers(part, MOST_LEANINGS) for part in (instinct.output_bias, instinct.from_nodes)])
        rows |= {f"{name}.to.{lean.name.lower()}": outputs[:, index] for index, lean in enumerate(leanings)}
    kept = {name: row.round(3).tolist() for name, row in rows.items() if row.round(3).any()}
    return json.dumps(kept, separators=(",", ":")).replace("],", "],\n") + "\n"


def read_instincts(text: str) -> Instincts:
    """What the text leaves out is 0, so `{}` gives the plain rules of thumb."""
    rows, instincts = json.loads(text), Instincts()
    for moment, leanings in LEANINGS_OF.items():
        instinct, name = instincts.at[moment], moment.name.lower()
        instinct.count = len(leanings)
        numbers(instinct.node_bias, NODES)[0] = rows.get(f"{name}.bias", 0)
        numbers(instinct.from_cues, NODES)[:] = [
            rows.get(f"{name}.from.{cue.name.lower()}", [0] * NODES) for cue in Cue
        ]
        for index, lean in enumerate(leanings):
            instinct.leanings[index] = lean
            instinct.output_bias.of[index], *weights = rows.get(f"{name}.to.{lean.name.lower()}", [0, 0])
            numbers(instinct.from_nodes, MOST_LEANINGS)[:, index] = weights
    return instincts


def file_of(genre: int) -> Path:
    return FOLDER / f"{Genre(genre).name.lower()}.json"


@functools.cache
def fitted_instincts(genre: int) -> Instincts:
    return read_instincts(file_of(genre).read_text("utf-8"))
