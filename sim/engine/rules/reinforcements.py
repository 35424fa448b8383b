"""Bringing models back. The frame: `members` may come to the areas `others`, for `amount` points, `step` at most."""

from sim.engine.queries.board import crossing_cost, has_room, neighbours
from sim.engine.queries.stats import side_of, unit_of
from sim.engine.rules.movement import carry_to
from sim.engine.state.codes import Place
from sim.engine.state.game import Decision, Frame, Game
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.stack import ask, pop
from sim.jit.bits import EMPTY, Bits, first, only
from sim.jit.compile import kernel


@kernel
def recruits(game: Game, models: Bits, points: int) -> Bits:
    """Of each unit that can come back for these points, the first model that is waiting (A-10)."""
    waiting = models & game.scenario.models & (game.placed[Place.DEAD] | game.placed[Place.STOCK])
    found = EMPTY
    while waiting:
        model = first(waiting)
        unit = unit_of(game, model)
        waiting -= unit.models
        dredged = bool(unit.tiles) and not unit.tiles - game.dredged
        if 0 < unit.reinforcement_cost <= points and not dredged:
            found |= only(model)
    return found


@kernel
def entry_areas(game: Game, frame: Frame, model: int) -> Bits:
    """The reinforcement areas that have room and, unless `extra` forbids it, those beside one that has none."""
    found = EMPTY
    for area in frame.others:
        if has_room(game, model, area):
            found |= only(area)
        elif not frame.extra:
            for to in neighbours(game, area):
                if crossing_cost(game, model, area, to) < NO_WAY and has_room(game, model, to):
                    found |= only(to)
    return found


@kernel
def may_reinforce(game: Game, frame: Frame, model: int, area: int) -> bool:
    return model in recruits(game, frame.members, frame.amount) and area in entry_areas(game, frame, model)


@kernel
def reinforce(game: Game, frame: Frame, model: int, area: int) -> None:
    frame.amount -= unit_of(game, model).reinforcement_cost
    frame.step -= 1
    frame.members -= only(model)
    carry_to(game, model, area)


@kernel
def resume_reinforcement(game: Game, frame: Frame) -> None:
    available = recruits(game, frame.members, frame.amount)
    if available and frame.step > 0:
        ask(game, side_of(game, first(available)), Decision.REINFORCE)
    else:
        pop(game)
