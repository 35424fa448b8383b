"""The named weights of the bundled heuristics."""

from collections.abc import Mapping

from sim.engine.jit.records import Record


class Weights(Record):
    playouts: float


# Name -> its default, the least and the most that make sense, the side that reads it, and what it means.
WEIGHTS: dict[str, tuple[float, float, float, str, str]] = {
    "playouts": (200, 1, 100_000, "both", "games that `expert` plays out for one decision"),
}


def fill(weights: Weights, chosen: Mapping[str, float]) -> None:
    for name, (default, *_) in WEIGHTS.items():
        setattr(weights, name, chosen.get(name, default))
