"""A saved game's frames as the data of the replay page. No rule is played, so any release can show them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from sim.jit.bits import NONE
from sim.report.charts.boards.fitting import RADIUS, spots
from sim.report.charts.boards.geometry import Geometry, geometry
from sim.report.charts.boards.tokens import Token, tokens
from sim.report.playing.frames import SIDE_NAMES, Cast, Frame
from sim.report.playing.position import state_name
from sim.report.replay.steps import Step, changes, rounded
from sim.report.words.naming import called
from sim.scenario.load import LoadedScenario

_UNKNOWN = Token("", "?", "#5B5B5B", "#FFFFFF", round=False)  # also an event tile's color


def page_data(scenario: LoadedScenario, cast: Cast, frames: Iterable[Frame]) -> dict[str, Any]:
    """The scenario lends its board and its colors. Pieces and areas are matched by name, as they may have changed."""
    known = dict(zip(map(called, scenario.names.pieces), tokens(scenario), strict=True))
    looks = [known.get(str(figure.name), _UNKNOWN) for figure in cast.figures]
    return {
        "pieces": [asdict(look) | {"name": str(each.name)} for look, each in zip(looks, cast.figures, strict=True)],
        "tiles": [[str(name), (_UNKNOWN if model is None else looks[model]).color] for name, model in cast.tiles],
        "steps": list(changes(_steps(scenario, geometry(scenario.board), cast, frames))),
    }


def _steps(scenario: LoadedScenario, shape: Geometry, cast: Cast, frames: Iterable[Frame]) -> Iterator[Step]:
    areas = {label.id: area for area, label in enumerate(scenario.names.areas)}
    for frame in frames:
        marked = {"actor": frame.actor, "target": frame.target, "tile": frame.tile}
        walls = [(areas[one], areas[other]) for one, other in frame.breaches if one in areas and other in areas]
        step: Step = {
            "during": "",
            "lines": [[line.level, str(line.text)] for line in frame.lines],
            "round": frame.round,
            "turn": f"{frame.round} {frame.side}",
            "side": SIDE_NAMES.index(frame.side),
            **{key: NONE if each is None else each for key, each in marked.items()},
            "rolls": [{"who": "", "why": str(roll.caption), "dice": roll.dice} for roll in frame.rolls],
            "river": [[tile, "\u00d7" if price is None else price, is_dead] for tile, price, is_dead in frame.river],
            "breaches": [rounded(shape.gate(*wall)) for wall in walls],
            "counters": list(map(str, frame.counters)),
        }
        for at, purse in frame.purses.items():
            held = (str(cast.figures[thing].name) for thing, stand in frame.stands.items() if stand.holder == at)
            notes = [state_name(purse), *(() if purse.state == "overlord" else held)]
            step[f"purse{at}"] = {"gems": purse.gems, "note": " \u00b7 ".join(notes)}
        yield step | _pieces(scenario, shape, cast, frame, areas)


def _pieces(scenario: LoadedScenario, shape: Geometry, cast: Cast, frame: Frame, areas: dict[str, int]) -> Step:
    placed, crowds = {}, defaultdict(list)
    for piece, stand in frame.stands.items():
        area, beyond = areas.get(stand.area or ""), areas.get(stand.beyond or "")
        if area is not None and beyond is not None and not shape.is_far(area, beyond):
            placed[piece] = shape.gate(area, beyond), RADIUS - 2.0
        elif area is not None:
            crowds[area].append(piece)
    for area, crowd in crowds.items():
        placed |= zip(crowd, spots(shape, area, called(scenario.board.names[area]), len(crowd)), strict=True)
    shown: Step = dict.fromkeys(f"piece{piece}" for piece in frame.stands)
    for piece, (centre, radius) in placed.items():
        stand, is_tough = frame.stands[piece], cast.figures[piece].life > 1
        shown[f"piece{piece}"] = [*rounded(centre), round(radius), stand.life * is_tough, stand.is_faded]
    return shown
