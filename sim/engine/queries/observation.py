"""What one side knows of a game."""

from sim.engine.state.codes import Place
from sim.engine.state.copying import copy_game
from sim.engine.state.game import Frame, Game, Task
from sim.engine.state.limits import MAX_PIECES
from sim.engine.state.script import Choice
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import clear


@kernel
def whereabouts(game: Game, thing: int, side: int) -> Bits:
    """Where a hidden thing may be, as far as a side knows."""
    known = game.pieces[thing].known_to == side
    return only(game.secrets.hiding_places[thing]) if known else game.pieces[thing].suspects


@kernel
def known_faces(game: Game, side: int) -> Bits:
    """The pieces whose values a side knows."""
    return game.face_up | game.face_down & game.seen_by[side]


@kernel
def is_hiding_from(game: Game, side: int) -> bool:
    """Whether the other side is making a choice whose very options would give a secret away."""
    return game.depth > 0 and top(game).task in (Task.HIDING, Task.DEALING, Task.CLUE) and top(game).side != side


@kernel
def open_options(game: Game, frame: Frame) -> Bits:
    """The options of such a choice, for all that everyone knows."""
    if frame.task == Task.DEALING:
        return game.scenario.deals[frame.extra].values
    if frame.kind == Choice.FACE:
        return game.candidates[frame.item]
    areas = EMPTY
    for thing in frame.others if frame.task == Task.CLUE else only(frame.item):
        areas |= game.pieces[thing].suspects
    return areas


@kernel
def observe(view: Game, game: Game, side: int) -> Game:
    """Make `view` a copy with all that a side cannot know blanked, and return it. To play it on, `determinize` it."""
    copy_game(view, game)
    clear(view.secrets)
    for thing in range(MAX_PIECES):
        known = thing in game.placed[Place.HIDDEN] and game.pieces[thing].known_to == side
        view.secrets.hiding_places[thing] = game.secrets.hiding_places[thing] if known else NONE
    for piece in known_faces(game, side):
        view.secrets.faces[piece] = game.secrets.faces[piece]
    if is_hiding_from(game, side):
        top(view).members = open_options(game, top(game))
    return view
