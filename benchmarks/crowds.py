"""The time of a decision on the largest board, with more and more models. A part of speed.py."""

import math
import time

from playing import play_game

from sim.batches.match import Match
from sim.batches.policies import DEFAULT, find_policy
from sim.engine.machine import new_game
from sim.engine.state import limits
from sim.engine.state.codes import Side
from sim.scenario.load import load_tables

COLUMNS = 8
MOST_TILES = min(limits.MAX_TILES, limits.MAX_UNITS - limits.MAX_HEROES)


def crowd(models: int) -> dict:
    """A grid of the most areas. Heroes and tiles grow with the models, and reach their limits with them."""
    areas = [f"a{at}" for at in range(limits.MAX_AREAS)]
    pairs = [*zip(areas, areas[COLUMNS:], strict=False)]
    pairs += [(areas[at - 1], areas[at]) for at in range(len(areas)) if at % COLUMNS]
    sight = {area: [other for one, other in pairs if one == area] for area in areas[:-1]}
    heroes, tiles = (math.ceil(most * models / limits.MAX_PIECES) for most in (limits.MAX_HEROES, MOST_TILES))
    # The enemies fill the board from the heroes' end, so that there is a fight at every size.
    minions = (areas[2 * COLUMNS :] * 2)[: models - heroes - 1]
    units = {
        f"band{at}": {"movement": 2, "armor": 1, "melee": "2Y", "ranged": "1Y", "areas": minions[at :: tiles - 1]}
        for at in range(tiles - 1)
    }
    units["chief"] = {"movement": 2, "armor": 2, "melee": "2R", "life": 40, "areas": [areas[5 * COLUMNS]]}
    return {
        "format": 1,
        "name": "A crowd",
        "rounds": 8,
        "board": {
            "areas": {area: {} for area in areas},
            "borders": [{"between": list(pair)} for pair in pairs],
            "sight": sight,
        },
        "heroes": {f"hero{at}": {"sheet": "conan", "area": areas[at]} for at in range(heroes)},
        "overlord": {"reserve": 12, "recovery": 7, "river": list(units)},
        "units": units,
        "victory": {"heroes": {"dead": "chief"}},
    }


def seconds_a_decision(models: int, games: int) -> float:
    match = Match(load_tables(crowd(models)), find_policy(DEFAULT, Side.HEROES), find_policy(DEFAULT, Side.OVERLORD))
    assert match.scenario.record.piece_count == models
    table = new_game(match.scenario.record), match.mind(Side.HEROES), match.mind(Side.OVERLORD)
    play_game(*table, 1, games)  # compiles, and fills the minds' tables
    began = time.perf_counter()
    decisions = sum(play_game(*table, 1, index) for index in range(games))
    return (time.perf_counter() - began) / decisions
