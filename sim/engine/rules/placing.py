"""Moving a piece from one place to another, with the books kept. No rule is triggered here."""

from sim.engine.queries.stats import card_of, on_board, unit_of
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
def _is_across(game: Game, thing: int, origin: int, to: int) -> bool:
    """Whether a line of sight crosses a thing's border or, if it lies in an area, that area."""
    state, line, last = game.pieces[thing], game.scenario.lines[origin][to], origin
    for index in range(line.length):
        area = line.areas[index]
        if state.beyond == NONE and area == state.area and area != to:
            return True
        if only(last) | only(area) == only(state.area) | only(state.beyond):
            return True
        last = area
    return False


@kernel
def _refresh_sight(game: Game) -> None:
    obstacles, screens = game.scenario.obstacles & on_board(game), EMPTY
    for thing in obstacles:  # those that have no place of their own, so that `cuts` cannot know them
        screens |= only(
            thing if card_of(game, thing).blocks_sight and game.scenario.pieces[thing].beyond == NONE else NONE
        )
    for index in range(game.scenario.area_count):
        area = game.areas[index]
        area.sight = game.scenario.areas[index].sight | area.breached
        for door in obstacles:
            area.sight -= game.scenario.cuts[door][index]
        for screen in screens:
            for to in area.sight:
                cut = _is_across(game, screen, index, to) or _is_across(game, screen, to, index)
                area.sight -= only(to if cut else NONE)


@kernel
def refresh_terrain(game: Game) -> None:
    """Call after an obstacle has come or gone, a wall has been wrecked, or the ground has changed."""
    game.terrain = 0
    for thing in game.scenario.obstacles & on_board(game):
        game.terrain ^= mix(thing, game.pieces[thing].area | (NONE - game.pieces[thing].beyond) << 8)
    for area in range(game.scenario.area_count):
        for other in game.areas[area].breached:
            game.terrain ^= mix(area + NONE, other)
    for area in game.unstable:
        game.terrain ^= mix(area + NONE, NONE)
    for area in EMPTY if game.scenario.water_tag == NONE else game.tags[game.scenario.water_tag]:
        game.terrain ^= mix(area + 2 * NONE, NONE)
    _refresh_sight(game)


@kernel
def breach(game: Game, area: int, other: int) -> None:
    game.areas[area].breached |= only(other)
    game.areas[other].breached |= only(area)
    refresh_terrain(game)


@kernel
def _leave_area(game: Game, piece: int) -> None:
    state = game.pieces[piece]
    area = game.areas[state.area]
    area.pieces -= only(piece)
    game.trodden |= only(state.area)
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
    game.trodden |= only(area)
    game.areas[area].pieces |= only(piece)
    game.areas[area].load += game.scenario.pieces[piece].size


@kernel
def relocate(game: Game, model: int, to: int) -> None:
    """From one area to another. It is free of webs and coils, and so is whoever it held."""
    _leave_area(game, model)
    _enter_area(game, model, to)


@kernel
def _lift(game: Game, piece: int) -> None:
    state = game.pieces[piece]
    game.placed[state.place] -= only(piece)
    if state.place == Place.BOARD:
        state.left_at = state.area
        _leave_area(game, piece)
        if state.beyond != NONE:
            game.areas[state.beyond].pieces -= only(piece)
            state.beyond = NONE
    elif state.place == Place.HELD:
        game.pieces[state.holder].things -= only(piece)
        refresh(game, state.holder)
        state.holder = NONE


@kernel
def set_down(game: Game, piece: int, place: int, where: int, beyond: int = NONE) -> None:
    """Place a piece that is nowhere. A thing that belongs on a border always goes back there."""
    state, spec = game.pieces[piece], game.scenario.pieces[piece]
    state.place = place
    game.placed[place] |= only(piece)
    if place == Place.BOARD:
        _enter_area(game, piece, where if spec.beyond == NONE else spec.area)
        state.left_at, state.beyond = NONE, beyond if spec.beyond == NONE else spec.beyond
        if state.beyond != NONE:
            game.areas[state.beyond].pieces |= only(piece)
    elif place == Place.HELD:
        state.holder = where
        game.pieces[where].things |= only(piece)


@kernel
def _revive(game: Game, piece: int) -> None:
    """A piece that comes back starts afresh (A-27)."""
    state, spec = game.pieces[piece], game.scenario.pieces[piece]
    state.life, state.modifiers = spec.life, spec.modifiers
    for part in spec.parts - game.placed[Place.DEAD]:
        state.life = game.pieces[part].life
    state.awaited = state.provoked = EMPTY
    refresh(game, piece)
    if game.scenario.skills_in_play & Skill.FASCINATION:
        for other in game.scenario.models:
            game.pieces[other].provoked -= only(piece)


@kernel
def put(game: Game, piece: int, place: int, where: int = NONE, beyond: int = NONE) -> None:
    """`where` is the area, or the holder. With `beyond`, a thing goes on the border between the two."""
    if game.pieces[piece].place == Place.DEAD and place != Place.DEAD:
        _revive(game, piece)
    _lift(game, piece)
    set_down(game, piece, place, where, beyond)
    game.stirred = True
    note(game, Happening.PLACED, piece, where, place, extra=beyond)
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


@kernel
def set_life(game: Game, piece: int, life: int) -> None:
    """Not a hero's. Its other parts follow, short of 0, which is for `kill` to bring them."""
    game.pieces[piece].life = life
    for part in game.scenario.pieces[piece].parts - game.placed[Place.DEAD] if life else EMPTY:
        game.pieces[part].life = life
