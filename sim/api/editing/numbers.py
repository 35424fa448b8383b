"""The numbers of a scenario that a study can vary."""

from __future__ import annotations

from collections.abc import Iterator

from sim.api.editing.labels import label
from sim.api.editing.sketch import Sketch
from sim.api.editing.tables import KeyPath
from sim.report.words.naming import key_name


def numbers(sketch: Sketch) -> dict[str, tuple[str, int]]:
    """By the key that `sweep` takes: its name, and its present value."""
    found = {}
    for path, subject in _usual(sketch):
        key, value = ".".join(map(str, path)), sketch.at(*path)
        if type(value) is int:
            name = key_name(key, subject)
            found[key] = (f"{subject}: {label(str(path[-1]))}" if name == key else name, value)
    for unit in (piece for piece in sketch.pieces if piece.table == "units" and not piece.stands_alone and piece.areas):
        key = f"units.{unit.id}.models"
        found[key] = (key_name(key, unit.name), len(unit.areas))
    return found


def _usual(sketch: Sketch) -> Iterator[tuple[KeyPath, str]]:
    for key in ("recovery", "reserve", "fatigue"):
        yield ("overlord", key), ""
    yield ("rounds",), ""
    yield ("event", "reinforce", "points"), ""
    yield ("chests", "difficulty"), label("chests")
    for piece in sketch.pieces:
        keys = ("fatigue", "gems") if piece.table == "heroes" else ("life", "armor", "difficulty")
        yield from (((piece.table, piece.id, key), piece.name) for key in keys)
