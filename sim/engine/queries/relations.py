"""What the tests of a selector ask about targets, trading places, lent sight and the ground."""

from sim.engine.queries.board import glimpse_of
from sim.engine.queries.stats import is_banned, is_kept_from, on_board
from sim.engine.queries.targets import foes_of, may_target
from sim.engine.state.codes import Ban, Blow
from sim.engine.state.game import Game
from sim.engine.state.script import Op
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def _fits_in_place_of(game: Game, model: int, other: int) -> bool:
    area, specs = game.pieces[other].area, game.scenario.pieces
    if is_kept_from(game, model, Ban.MOVE, game.pieces[model].area, area):
        return False
    return game.areas[area].load - specs[other].size + specs[model].size <= game.scenario.areas[area].capacity


@kernel
def trading_partners(game: Game, model: int) -> Bits:
    """The models in other areas that it could swap places with."""
    models, found = game.scenario.models & on_board(game), EMPTY
    for other in models - game.areas[game.pieces[model].area].pieces if model in models else EMPTY:
        fits = _fits_in_place_of(game, model, other) and _fits_in_place_of(game, other, model)
        found |= only(other if fits and not is_banned(game, other, Ban.BE_CONTROLLED) else NONE)
    return found


@kernel
def _spell_targets(game: Game, model: int) -> Bits:
    found = EMPTY
    for target in foes_of(game, model) if model in game.scenario.models else EMPTY:
        found |= only(target if may_target(game, model, target, Blow.SPELL) else NONE)
    return found


@kernel
def related(game: Game, op: int, member: int) -> Bits:
    if op == Op.TARGETS:
        return _spell_targets(game, member)
    if op == Op.PARTNERS:
        return trading_partners(game, member)
    return glimpse_of(game, member) if op == Op.GLIMPSES else only(member) & game.unstable
