"""Moving gems between zones, and using up a model's movement points and its attack."""

from sim.engine.queries.exertion import base_points, payer_for, slush_toll
from sim.engine.queries.gems import space_for
from sim.engine.state.codes import SHEET_SPACES, Space, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Game, Task
from sim.engine.state.stack import note, top
from sim.jit.bits import EMPTY, only
from sim.jit.compile import kernel


@kernel
def shift(game: Game, purse: int, source: int, destination: int, most: int) -> int:
    """Move as many gems as there are, up to `most`. How many moved."""
    gems = game.purses[purse].gems
    moved = max(0, min(most, gems[source]))
    gems[source] -= moved
    gems[destination] += moved
    return moved


@kernel
def forfeit(game: Game, purse: int, destination: int, count: int) -> None:
    """Lose gems to wounds or to dredging: from Fatigue, then spent ones, then Reserve (DMG-2, A-14)."""
    count -= shift(game, purse, Zone.FATIGUE, destination, count)
    count -= shift(game, purse, Zone.SPENT, destination, count)
    shift(game, purse, Zone.RESERVE, destination, count)


@kernel
def recover(game: Game, purse: int, most: int) -> None:
    note(game, Happening.RECOVERS, purse, amount=shift(game, purse, Zone.FATIGUE, Zone.RESERVE, most))


@kernel
def spend(game: Game, purse: int, space: int, count: int, destination: int = Zone.SPENT) -> None:
    if count > 0:
        shift(game, purse, Zone.RESERVE, destination, count)
        if purse != OVERLORD_PURSE and space < SHEET_SPACES:
            game.heroes[purse].exerted[space] += count
        note(game, Happening.SPENDS, purse, item=space, amount=count)


@kernel
def pay_points(game: Game, model: int, points: int) -> None:
    """Base points first, then a gem for each of the rest (MOVE-2, MOVE-5)."""
    if game.scenario.mired:
        toll = slush_toll(game, model) if points else 0
        spend(game, payer_for(game, model), Space.MOVE, toll)
        game.underway = only(model) if toll else game.underway & only(model)
    free = min(points, base_points(game, model))
    game.pieces[model].moved += free
    if points > free:
        game.pieces[model].bought += points - free
        spend(game, payer_for(game, model), space_for(game, model, Space.MOVE), points - free)


@kernel
def interrupt(game: Game, model: int) -> None:
    """Base movement that has begun is lost (MOVE-3)."""
    game.underway = EMPTY
    if game.pieces[model].moved > 0:
        game.pieces[model].halted = True


@kernel
def halt_activation(game: Game) -> None:
    """A tile's first attack ends the base movement of all its models (OL-4)."""
    if top(game).task == Task.ACTIVATION:
        for model in top(game).members:
            game.pieces[model].halted = True


@kernel
def use_attack(game: Game, model: int) -> None:
    game.pieces[model].attacked = True
    interrupt(game, model)
    halt_activation(game)


@kernel
def set_counter(game: Game, counter: int, value: int) -> None:
    game.counters[counter], game.stirred = value, True
    note(game, Happening.COUNTS, item=counter, amount=value)
