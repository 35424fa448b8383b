"""How each model and thing looks on a picture, and where it stands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, cycle

from sim.engine.state.codes import Role
from sim.jit.bits import NONE, first
from sim.report.charts.boards.fitting import RADIUS, spots
from sim.report.charts.boards.geometry import Geometry
from sim.report.charts.boards.outline import Point
from sim.report.words.naming import called, kind_name
from sim.scenario.load import LoadedScenario
from sim.scenario.text.spelling import fold

_HERO, _ALLY, _THING, _CHEST = "#FFFFFF", "#CDE7F7", "#F5E663", "#C9A26B"
BASES = {
    ("red", "rouge"): "#B3261E",
    ("green", "vert"): "#1B7340",
    ("purple", "violet"): "#6F3C9E",
    ("orange",): "#B85400",
    ("blue", "bleu"): "#1F4FB0",
    ("brown", "marron"): "#6B4423",
    ("pink", "rose"): "#B02A78",
    ("teal",): "#0B6E78",
    ("yellow", "jaune"): "#7D6A00",
    ("grey", "gray", "gris"): "#555F66",
}
_LEADER, _EVENT = "#1C1C1C", "#5B5B5B"
_NAMED = BASES | {("black", "noir"): _LEADER}  # never given unasked, since leaders wear it


@dataclass(frozen=True)
class Token:
    """The copies of a thing, like the models of a unit, share one."""

    name: str
    letters: str
    color: str
    ink: str
    round: bool  # a model; things are square


def tokens(scenario: LoadedScenario) -> list[Token]:
    """By piece."""
    record, names, model = scenario.record, scenario.names, scenario.model
    stated = [None] * record.hero_count + [unit.color for unit in (*model.allies.values(), *model.units.values())]
    chosen = [next((c for words, c in _NAMED.items() if fold(each or "") in words), None) for each in stated]
    spare = cycle([color for color in BASES.values() if color not in chosen] or BASES.values())
    made: dict[tuple[int, str], Token] = {}
    result = []
    for piece in range(record.piece_count):
        spec = record.pieces[piece]
        name = kind_name(scenario, piece) if spec.unit == NONE else called(names.units[spec.unit])
        if (spec.unit, name) not in made:
            light: dict[int, str] = {Role.HERO: _HERO, Role.ALLY: _ALLY}
            color = light.get(spec.role) if spec.unit != NONE else _CHEST if spec.card.chest else _THING
            ink = "#111111" if color else "#FFFFFF"
            color = color or chosen[spec.unit] or (_LEADER if spec.role == Role.LEADER else next(spare))
            letters = initials(name, {token.letters for token in made.values()})
            made[spec.unit, name] = Token(name, letters, color, ink, spec.unit != NONE)
        result.append(made[spec.unit, name])
    return result


def tile_colors(scenario: LoadedScenario) -> list[str]:
    record, looks = scenario.record, tokens(scenario)
    units = [record.tiles[tile] for tile in range(record.tile_count)]
    return [_EVENT if unit == NONE else looks[first(record.units[unit].models)].color for unit in units]


def initials(name: str, taken: set[str]) -> str:
    words = ["".join(filter(str.isalnum, word)) for word in name.split()]
    words = [word for word in words if word] or ["?"]
    initial = words[0][0].upper()
    options = [initial + word[0].upper() for word in words[:0:-1]] + [initial + c.lower() for c in "".join(words)[1:]]
    return next((each for each in options if each not in taken), "") or next(
        each for number in count(1) if (each := f"{initial}{number}") not in taken
    )


def stand(scenario: LoadedScenario, shape: Geometry, areas: Mapping[int, int]) -> dict[int, tuple[Point, float]]:
    """The centre and the radius of each of these pieces, given its area."""
    placed: dict[int, tuple[Point, float]] = {}
    crowds = defaultdict(list)
    for piece, area in areas.items():
        spec = scenario.record.pieces[piece]
        if spec.beyond != NONE and area == spec.area and not shape.is_far(area, spec.beyond):
            placed[piece] = (shape.gate(area, spec.beyond), RADIUS - 2)
        else:
            crowds[area].append(piece)
    for area, pieces in crowds.items():
        placed |= zip(pieces, spots(shape, area, called(scenario.board.names[area]), len(pieces)), strict=True)
    return placed
