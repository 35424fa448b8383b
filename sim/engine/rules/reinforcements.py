"""Bringing models back.

The frame: `members` may come to the areas `others`, as the Arrival `extra` says, for `amount` points, `step` at most.
Unless `item` is NONE, that track has how many more may come to each area.
"""

from sim.engine.queries.board import crossing_cost, has_room, neighbours
from sim.engine.queries.stats import change_on_way, is_banned, is_kept_from, unit_of
from sim.engine.rules.modifiers import update_standing
from sim.engine.rules.movement import carry_to
from sim.engine.rules.triggers import fire
from sim.engine.state.codes import Ban, Place, Stat
from sim.engine.state.game import Decision, Frame, Game
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import Arrival, Trigger
from sim.engine.state.stack import ask, pop
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel


@kernel
def recruits(game: Game, frame: Frame) -> Bits:
    """Of each unit that can come back for the points, the first model that is waiting (A-10), or all that lie about."""
    waiting = frame.members & game.scenario.models & (game.placed[Place.DEAD] | game.placed[Place.STOCK])
    found = EMPTY
    while waiting:
        model = first(waiting)
        unit = unit_of(game, model)
        waiting -= only(model)
        dredged = bool(unit.tiles) and not unit.tiles - game.dredged
        if not is_banned(game, model, Ban.BE_REINFORCED):
            waiting -= EMPTY if frame.extra == Arrival.WHERE_FALLEN else unit.models
            found |= only(model if 0 < unit.reinforcement_cost <= frame.amount and not dredged else NONE)
    return found


@kernel
def _price(game: Game, model: int, area: int) -> int:
    more = change_on_way(game, model, Stat.REINFORCEMENT_COST, NONE, area)
    return unit_of(game, model).reinforcement_cost + max(0, more)


@kernel
def entry_areas(game: Game, frame: Frame, model: int) -> Bits:
    """The reinforcement areas that have room and, if `extra` allows it, those beside one that has none."""
    found = EMPTY
    fallen = frame.extra == Arrival.WHERE_FALLEN
    for area in frame.others & only(game.pieces[model].left_at) if fallen else frame.others:
        if has_room(game, model, area):
            found |= only(area)
        elif frame.extra == Arrival.OR_BESIDE:
            for to in neighbours(game, area):
                if crossing_cost(game, model, area, to) < NO_WAY and has_room(game, model, to):
                    found |= only(to)
    for area in found if frame.item != NONE or game.pieces[model].modifiers else EMPTY:
        crowded = frame.item != NONE and game.tracks[frame.item][area] <= 0
        barred = is_kept_from(game, model, Ban.MOVE | Ban.BE_REINFORCED, NONE, area)
        found -= only(area if crowded or barred or _price(game, model, area) > frame.amount else NONE)
    return found


@kernel
def may_reinforce(game: Game, frame: Frame, model: int, area: int) -> bool:
    return model in recruits(game, frame) and area in entry_areas(game, frame, model)


@kernel
def reinforce(game: Game, frame: Frame, model: int, area: int) -> None:
    frame.amount -= _price(game, model, area)
    frame.step -= 1
    frame.members -= only(model)
    if frame.item != NONE:
        game.tracks[frame.item][area] -= 1
    fire(game, Trigger.REINFORCED, model, NONE, NONE, area)
    carry_to(game, model, area)


@kernel
def resume_reinforcement(game: Game, frame: Frame) -> None:
    if game.scenario.wayward:  # the last to come may have closed an area
        update_standing(game, True)
    available = recruits(game, frame)
    if available and frame.step > 0:
        ask(game, game.scenario.pieces[first(available)].side, Decision.REINFORCE)
    else:
        pop(game)
