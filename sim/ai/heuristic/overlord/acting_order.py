"""The order in which a tile's models move, and then attack."""

from sim.ai.analysis.routes import nearest
from sim.ai.mind import Mind, routes_for
from sim.engine.queries.board import areas_of_all, sight
from sim.engine.queries.stats import enemies_of, on_board, unit_of
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_PIECES
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import NONE, Bits, first, only
from sim.jit.compile import kernel


@kernel
def next_mover(game: Game, mind: Mind, models: Bits) -> int:
    """The nearest to an enemy: it takes the room beside him for the fewest gems, and cancels his hindering."""
    best, least = first(models), NO_WAY
    if len(models) > 1:
        routes, foes = routes_for(game, mind, best), areas_of_all(game, enemies_of(game, best) & on_board(game))
        for model in models:
            away = nearest(routes, game.pieces[model].area, foes)
            if away < least:
                best, least = model, away
    return best


@kernel
def _choices(game: Game, model: int) -> int:
    here = game.pieces[model].area
    areas, count = sight(game, here) if unit_of(game, model).ranged else only(here), 0
    for foe in enemies_of(game, model) & on_board(game):
        count += game.pieces[foe].area in areas
    return count


@kernel
def next_attacker(game: Game, models: Bits) -> int:
    """The one with the fewest enemies to choose from, lest another kill them. Last, those who wait for an opening."""
    if len(models) <= 1:
        return first(models)
    best, fewest = NONE, MAX_PIECES + 1
    for model in models:
        choices = _choices(game, model)
        choices = choices if choices else MAX_PIECES
        if choices < fewest:
            best, fewest = model, choices
    return best
