"""The files that `new` writes. A first scenario is laid out to suit whichever board it is given."""

from __future__ import annotations

import json
import textwrap
from string import Template

from sim.errors import InputError
from sim.folders import SCENARIOS
from sim.messages import Language, Message, language
from sim.scenario.boards import Board
from sim.scenario.text.mistakes import printable

_WALKABLE = ("open", "flap", "doorway", "rubble")
_MARCH = 5  # borders from the heroes to the captain, on a board that is large enough
_ROOMY = 4


def starter_policy(file: str) -> str:
    return _template("policy").substitute(file=_typed(file).replace("\\", "/").replace('"', "'"))


def starter_scenario(file: str, title: str, board_name: str, board: Board) -> str:
    """`board_name` is how the new file must name the board."""
    ways = _ways(board)
    routes = [route for start in ways for route in _routes(ways, start).values()]

    def merit(route: list[int]) -> tuple[int, ...]:
        start, lair = board.areas[route[0]], board.areas[route[-1]]
        room = min(start.capacity, lair.capacity, _ROOMY)
        return -abs(len(route) - 1 - _MARCH), room, start.edge, lair.indoors, not lair.edge, lair.capacity

    room = {area: board.areas[area].capacity for area in ways}
    route = max(routes, key=merit, default=[])

    def quoted(area: int) -> str:
        return _quoted(board.names[area].id)

    def stand(*steps: int) -> str:
        """A model at each of these steps of the route, or as near to it as there is room."""
        areas = []
        for step in steps:
            nearby = _routes(ways, route[max(-len(route), min(step, len(route) - 1))]) if route else {}
            area = next((area for area in nearby if room[area]), None)
            if area is None:
                raise InputError(
                    Message(
                        "{board_name}: a first scenario needs adjacent areas with room for 9 models in all",
                        board_name=board_name,
                    )
                )
            room[area] -= 1
            areas.append(quoted(area))
        return ", ".join(areas)

    models = {"conan": (0,), "shevatas": (0,), "captain": (-1,), "archers": (-2, -2), "guards": (2, 2, -3, -2)}
    ids = ", ".join(label.id for label in board.names)
    return _template("scenario.fr" if language() == Language.FRENCH else "scenario").substitute(
        {name: stand(*steps) for name, steps in models.items()},
        file=_typed(file),
        title=_quoted(title),
        board=_quoted(board_name),
        areas=textwrap.fill(ids, 110, initial_indent="#   ", subsequent_indent="#   ", break_on_hyphens=False),
        start=quoted(route[0]),
        midway=quoted(route[len(route) // 2]),
        lair=quoted(route[-1]),
    )


def _template(name: str) -> Template:
    return Template((SCENARIOS / "starters" / f"{name}.txt").read_text("utf-8"))


def _typed(file: str) -> str:
    """As it is typed on a command line."""
    return f'"{printable(file)}"' if " " in file else printable(file)


def _quoted(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)  # JSON's escapes are TOML's too


def _ways(board: Board) -> dict[int, list[int]]:
    """The dry, open areas, each with those that anyone can walk to and back from."""
    dry = [number for number, area in enumerate(board.areas) if not (area.closed or area.water)]

    def is_walkable(one: int, other: int) -> bool:
        borders = [board.borders[way] for way in ((one, other), (other, one)) if way in board.borders]
        return bool(borders) and all(border.kind in _WALKABLE for border in borders)

    return {area: [to for to in dry if is_walkable(area, to)] for area in dry}


def _routes(ways: dict[int, list[int]], start: int) -> dict[int, list[int]]:
    """A shortest route to each area, the nearest first."""
    routes, queue = {start: [start]}, [start]
    for area in queue:
        for to in ways[area]:
            if to not in routes:
                routes[to] = [*routes[area], to]
                queue.append(to)
    return routes
