"""Moving a piece from one place to another, with the books kept. No rule is triggered here."""

from sim.engine.queries.stats import on_board, unit_of
from sim.engine.rules.modifiers import refresh
from sim.engine.rules.river import flip_tiles
from sim.engine.state.codes import Place, Skill
from sim.engine.state.events import Happening
from sim.engine.state.game import Game
from sim.engine.state.stack import note
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import kernel
from sim.jit.hashing import mix


@kernel
def _refresh_sight(game: Game) -> None:
    doors = game.scenario.obstacles & on_board(game)
    for index in range(game.scenario.area_count):
        area = game.areas[index]
        area.sight = game.scenario.areas[index].sight | area.breached
        for door in doors:
            area.sight -= game.scenario.cuts[door][index]


@kernel
def refresh_terrain(game: Game) -> None:
    """Call after an obstacle has come or gone, or a wall has been wrecked."""
    game.terrain = 0
    for thing in game.scenario.obstacles & on_board(game):
        game.terrain ^= mix(thing, game.pieces[thing].area)
    for area in range(game.scenario.area_count):
        for other in game.areas[area].breached:
            game.terrain ^= mix(area + NONE, other)
    _refresh_sight(game)


@kernel
def _leave_area(game: Game, piece: int) -> None:
    state = game.pieces[piece]
    area = game.areas[state.area]
    area.pieces -= only(piece)
    area.load -= game.scenario.pieces[piece].size
    state.area = state.constrictor = NONE
    state.webbed = state.searched = False
    if game.passing == piece:
        game.passing = NONE
    if game.scenario.skills_in_play & Skill.CONSTRICTION:
        for other in on_board(game):
            if game.pieces[other].constrictor == piece:
                game.pieces[other].constrictor = NONE


@kernel
def _enter_area(game: Game, piece: int, area: int) -> None:
    game.pieces[piece].area = area
    game.areas[area].pieces |= only(piece)
    game.areas[area].load += game.scenario.pieces[piece].size


@kernel
def relocate(game: Game, model: int, to: int) -> None:
    """From one area to another. It is free of webs and coils, and so is whoever it held."""
    _leave_area(game, model)
    _enter_area(game, model, to)


@kernel
def _lift(game: Game, piece: int) -> None:
    state, beyond = game.pieces[piece], game.scenario.pieces[piece].beyond
    game.placed[state.place] -= only(piece)
    if state.place == Place.BOARD:
        _leave_area(game, piece)
        if beyond != NONE:
            game.areas[beyond].pieces -= only(piece)
    elif state.place == Place.HELD:
        game.pieces[state.holder].things -= only(piece)
        refresh(game, state.holder)
        state.holder = NONE


@kernel
def set_down(game: Game, piece: int, place: int, where: int) -> None:
    """Place a piece that is nowhere. A thing that belongs on a border always goes back there."""
    state, spec = game.pieces[piece], game.scenario.pieces[piece]
    state.place = place
    game.placed[place] |= only(piece)
    if place == Place.BOARD and spec.beyond != NONE:
        _enter_area(game, piece, spec.area)
        game.areas[spec.beyond].pieces |= only(piece)
    elif place == Place.BOARD:
        _enter_area(game, piece, where)
    elif place == Place.HELD:
        state.holder = where
        game.pieces[where].things |= only(piece)


@kernel
def _revive(game: Game, piece: int) -> None:
    """A piece that comes back starts afresh (A-27)."""
    state, spec = game.pieces[piece], game.scenario.pieces[piece]
    state.life, state.modifiers = spec.life, spec.modifiers
    state.awaited = state.provoked = EMPTY
    refresh(game, piece)
    if game.scenario.skills_in_play & Skill.FASCINATION:
        for other in game.scenario.models:
            game.pieces[other].provoked -= only(piece)


@kernel
def put(game: Game, piece: int, place: int, where: int = NONE) -> None:
    """`where` is the area, or the holder."""
    if game.pieces[piece].place == Place.DEAD and place != Place.DEAD:
        _revive(game, piece)
    _lift(game, piece)
    set_down(game, piece, place, where)
    game.stirred = True
    note(game, Happening.PLACED, piece, where, place)
    if place == Place.HELD:
        refresh(game, where)
    if place != Place.BOARD:
        game.unseen -= only(piece)
    if piece in game.scenario.models:
        flip_tiles(game, unit_of(game, piece))
    elif piece in game.scenario.obstacles:
        refresh_terrain(game)


@kernel
def remove_model(game: Game, model: int, place: int) -> None:
    """Take a model off the board. What it carries falls where it died, or flees with it."""
    area = game.pieces[model].area
    for thing in game.pieces[model].things:
        if place == Place.FLED:
            put(game, thing, Place.FLED)
        elif place == Place.DEAD and area != NONE:
            put(game, thing, Place.BOARD, area)
    if place == Place.DEAD:
        game.pieces[model].life = 0
    put(game, model, place)
