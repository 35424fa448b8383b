"""The heuristics remember their plans as if they were played. This tells them when one was not, and gives them others.

An *order* is spelled like an action, but the engine never sees it: the heuristics turn it into actions.
"""

from sim.ai.analysis.routes import nearest
from sim.ai.heuristic.reachable_areas import Walks, explore, lay_path
from sim.ai.mind import Mind, routes_for
from sim.engine.queries.exertion import base_points, buyable_points, points_available
from sim.engine.state.actions import Act, action, actor_of, item_of, kind_of, target_of
from sim.engine.state.game import Decision, Game
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import kernel
from sim.jit.records import scratch


@kernel
def walk_to(model: int, area: int) -> int:
    """The order to go there, and no further in this turn. It may be where the model stands."""
    return action(Act.MOVE, model, NONE, area)


@kernel
def hold_back(hero: int) -> int:
    """The order to do nothing more in this turn."""
    return action(Act.PASS, hero)


@kernel
def is_order(move: int) -> bool:
    return item_of(move) != NONE if kind_of(move) == Act.MOVE else kind_of(move) == Act.PASS and actor_of(move) != NONE


@kernel
def walks_of(game: Game, mind: Mind, model: int, walks: Walks) -> Walks:
    """Over a full area, a model only takes its next step."""
    points = points_available(game, model) if game.passing == NONE else 0
    explore(game, mind, routes_for(game, mind, model), model, points, walks)
    return walks


@kernel
def end_of_walk(game: Game, mind: Mind, advised: int, walks: Walks) -> int:
    """Where the heuristics are going, by this step."""
    memory, model, end = mind.memory, actor_of(advised), target_of(advised)
    if game.decision == Decision.HERO_ACTION:
        intent = memory.intents[model]
        for index in range(intent.steps - 1, -1, -1):
            end = end if kind_of(intent.path[index]) == Act.FLEE else target_of(intent.path[index])
        return end
    routes, points = routes_for(game, mind, model), base_points(game, model) + memory.allowance
    for area in walks.reached:
        nearer = nearest(routes, area, memory.heading) < nearest(routes, end, memory.heading)
        end = area if nearer and walks.points[area] <= points - game.pieces[model].bought else end
    return end


@kernel
def _overrule_hero(game: Game, mind: Mind, advised: int, played: int) -> None:
    memory, hero, kind = mind.memory, actor_of(played), kind_of(played)
    concerned = only(actor_of(advised)) | only(hero)
    for each in concerned & game.scenario.heroes:
        memory.intents[each].steps, memory.intents[each].arrived = 0, False
    memory.finished -= concerned
    memory.situation, memory.watched = 0, EMPTY
    memory.held_back = memory.held_back | only(hero) if kind == Act.PASS else memory.held_back - only(hero)
    if kind == Act.MOVE:
        memory.posted |= only(hero)
        walks = scratch(Walks)
        if is_order(played) and item_of(played) in walks_of(game, mind, hero, walks).reached:
            lay_path(game, hero, item_of(played), walks, memory.intents[hero])


@kernel
def _overrule_unit(game: Game, mind: Mind, played: int) -> None:
    memory, model = mind.memory, actor_of(played)
    memory.acted -= only(model)
    if model == memory.mover or kind_of(played) == Act.MOVE:
        memory.moved -= only(memory.mover)
        memory.mover = NONE
    if kind_of(played) == Act.MOVE:
        memory.moved |= only(model)
        memory.mover, memory.heading = model, only(item_of(played))
        memory.allowance = buyable_points(game, model) + game.pieces[model].bought


@kernel
def overrule(game: Game, mind: Mind, advised: int, played: int) -> None:
    """A model that is moved against their advice stays there, or they would only walk it back."""
    if advised != played and game.decision == Decision.HERO_ACTION:
        _overrule_hero(game, mind, advised, played)
    elif advised != played and game.decision == Decision.UNIT_ACTION and actor_of(played) != NONE:
        _overrule_unit(game, mind, played)
