"""Places that matter in most scenarios. A distance to one means the same all over the board, so it is soon learned."""

from typing import Annotated

from sim.ai.analysis.goals import Goals
from sim.ai.mind import Mind
from sim.engine.queries.board import areas_of_all
from sim.engine.queries.observation import whereabouts
from sim.engine.queries.stats import on_board
from sim.engine.state.codes import Place, Side, Tag
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, Bits
from sim.jit.compile import kernel
from sim.jit.records import Array, Code, Record


class Landmark(Code):
    EXIT = 0
    HEROES_QUARRY = 1
    OVERLORDS_QUARRY = 2
    CARGO = 3  # lying on the board
    HIDING_PLACE = 4
    CHEST = 5
    HEROES_SITE = 6  # where a goal is done
    OVERLORDS_SITE = 7


LANDMARKS = len(Landmark)


class Landmarks(Record):
    areas: Annotated[Array[Bits], LANDMARKS]
    cargo: Bits


@kernel
def _sites(game: Game, goals: Goals, present: Bits) -> Bits:
    areas = near = EMPTY
    for index in range(goals.count):
        areas, near = areas | goals.steps[index].areas, near | goals.steps[index].near
    return areas | areas_of_all(game, near & present)


@kernel
def find_landmarks(game: Game, mind: Mind, side: int, landmarks: Landmarks) -> Landmarks:
    """As far as a side knows. For Side.NEITHER, as far as both do."""
    heroes, overlord = mind.briefing.goals[Side.HEROES], mind.briefing.goals[Side.OVERLORD]
    areas, present = landmarks.areas, on_board(game) - game.unseen
    landmarks.cargo = heroes.cargo | overlord.cargo
    areas[Landmark.EXIT] = game.tags[Tag.EXITS]
    areas[Landmark.HEROES_QUARRY] = areas_of_all(game, heroes.quarry & present)
    areas[Landmark.OVERLORDS_QUARRY] = areas_of_all(game, (overlord.quarry - game.scenario.heroes) & present)
    areas[Landmark.CARGO] = areas_of_all(game, landmarks.cargo & present)
    areas[Landmark.CHEST] = areas_of_all(game, mind.briefing.chests & present)
    areas[Landmark.HEROES_SITE] = _sites(game, heroes, present)
    areas[Landmark.OVERLORDS_SITE] = _sites(game, overlord, present)
    suspects = EMPTY
    for thing in game.placed[Place.HIDDEN]:
        suspects |= game.pieces[thing].suspects if side == Side.NEITHER else whereabouts(game, thing, side)
    areas[Landmark.HIDING_PLACE] = suspects
    return landmarks
