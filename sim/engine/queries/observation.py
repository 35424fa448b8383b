"""What one side knows of a game."""

from sim.engine.state.codes import Place
from sim.engine.state.copying import copy_game
from sim.engine.state.game import Game, Task
from sim.engine.state.limits import MAX_PIECES
from sim.engine.state.stack import top
from sim.jit.bits import NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import clear


@kernel
def whereabouts(game: Game, thing: int, side: int) -> Bits:
    """Where a hidden thing may be, as far as a side knows."""
    known = game.pieces[thing].known_to == side
    return only(game.secrets.hiding_places[thing]) if known else game.pieces[thing].suspects


@kernel
def is_hiding_from(game: Game, side: int) -> bool:
    """Whether the other side is choosing a hiding place. The areas left to it would give its earlier ones away."""
    return game.depth > 0 and top(game).task == Task.HIDING and top(game).side != side


@kernel
def observe(view: Game, game: Game, side: int) -> Game:
    """Make `view` a copy with all that a side cannot know blanked, and return it. To play it on, `determinize` it."""
    copy_game(view, game)
    clear(view.secrets)
    for thing in range(MAX_PIECES):
        known = thing in game.placed[Place.HIDDEN] and game.pieces[thing].known_to == side
        view.secrets.hiding_places[thing] = game.secrets.hiding_places[thing] if known else NONE
    if is_hiding_from(game, side):
        top(view).members = game.pieces[top(game).item].suspects
    return view
