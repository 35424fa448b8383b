"""Learning the heroes' chance of winning as a turn starts, so that each turn is judged by what it changed."""

from typing import Annotated

import numba
import numpy as np
from numpy.typing import NDArray

from benchmarks.training.network import Floats, Network
from sim.ai.heuristic.multiplier_features import read_features
from sim.ai.mind import Mind
from sim.ai.multipliers.heads import Feature
from sim.ai.multipliers.network import Features
from sim.engine.queries.board import areas_of
from sim.engine.queries.gems import life
from sim.engine.queries.stats import on_board
from sim.engine.rules.river import slot_of
from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Game
from sim.jit.bits import NONE, first
from sim.jit.compile import kernel
from sim.jit.records import Array, Record, scratch
from sim.jit.vectors import ONE

WIDEST = 1024
_PLACES, _TURNS, _COUNTERS = len(Place), 28, 8
_FORESIGHT = 0.6  # how far a result is credited back, from turn to turn: the lambda of TD(lambda)
_NODES, _RATE = 64, 0.001


class View(Record):
    """A game in numbers. Their meaning differs from scenario to scenario."""

    width: int
    of: Annotated[Array[float], WIDEST]


@kernel
def _add(view: View, number: float) -> None:
    if view.width < WIDEST:
        view.of[view.width], view.width = number, view.width + 1


@kernel
def _add_piece(game: Game, piece: int, view: View) -> None:
    areas = areas_of(game, piece)
    for area in range(game.scenario.area_count):
        _add(view, area in areas)
    for place in range(_PLACES):
        _add(view, game.pieces[piece].place == place)
    _add(view, life(game, piece) / 5)


@kernel
def survey(game: Game, overlord: Mind, view: View) -> None:
    scenario, goals, view.width = game.scenario, overlord.briefing.goals[Side.HEROES], 0
    for turn in range(_TURNS):
        _add(view, game.turn == turn)
    for counter in range(_COUNTERS):
        _add(view, game.counters[counter] / 5)
    for hero in scenario.heroes:
        features = read_features(game, overlord, hero, scratch(Features))
        for feature in range(Feature.RESERVE if hero else 0, Feature.THREAT):
            _add(view, 2 * features.of[feature] / ONE)
    for index in range(scenario.hero_count, scenario.unit_count):
        unit = scenario.units[index]
        _add(view, len(unit.models & on_board(game)) / 3)
        _add(view, 1 / (1 + slot_of(game, first(unit.tiles))))
    for area in range(scenario.area_count):
        _add(view, len(game.areas[area].pieces & scenario.sides[Side.OVERLORD]) / 3)
    for piece in scenario.heroes | goals.wards | goals.watched:
        _add_piece(game, piece, view)
        _add(view, game.pieces[piece].holder != NONE)


@numba.njit(nogil=True)
def _returns(values: Floats, ends: NDArray[np.int64], wins: Floats, foresight: float) -> Floats:
    returns, begin = np.empty_like(values), 0
    for game, end in enumerate(ends):
        area_values = wins[game]
        for turn in range(end - 1, begin - 1, -1):
            returns[turn] = area_values
            area_values += (1 - foresight) * (values[turn] - area_values)
        begin = end
    return returns


class Critic:
    """For one scenario and its variations."""

    def __init__(self, chance: np.random.Generator) -> None:
        self._network: Network | None = None
        self._chance = chance

    def judge(self, views: Floats, ends: list[int], wins: list[bool]) -> Floats:
        """How much better than expected each turn went for the heroes. `ends` are the games' last turns, plus 1."""
        self._network = self._network or Network(views, _NODES, 1, self._chance, floor=0.5)
        nodes, values = self._network.forward(views)
        surprises = _returns(values[:, 0], np.array(ends), np.array(wins, np.float32), _FORESIGHT) - values[:, 0]
        self._network.climb(views, nodes, surprises[:, None] / len(views), _RATE)
        return surprises - surprises.mean()
