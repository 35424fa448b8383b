"""Who is who, and each piece's skills, bans and numbers after encumbrance and modifiers. Rules read them only here."""

from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Game
from sim.engine.state.pots import OVERFULL
from sim.engine.state.scenario import Card, Unit
from sim.engine.state.script import Modifier
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def is_hero(game: Game, piece: int) -> bool:
    return piece < game.scenario.hero_count


@kernel
def side_of(game: Game, piece: int) -> int:
    return game.scenario.pieces[piece].side


@kernel
def unit_of(game: Game, model: int) -> Unit:
    return game.scenario.units[game.scenario.pieces[model].unit]


@kernel
def card_of(game: Game, thing: int) -> Card:
    return game.scenario.pieces[thing].card


@kernel
def on_board(game: Game) -> Bits:
    return game.placed[Place.BOARD]


@kernel
def friends_of(game: Game, piece: int) -> Bits:
    """The other models of its side, wherever they are."""
    return game.scenario.sides[side_of(game, piece)] - only(piece)


@kernel
def enemies_of(game: Game, piece: int) -> Bits:
    side = side_of(game, piece)
    return EMPTY if side == Side.NEITHER else game.scenario.sides[1 - side]


@kernel
def beside(game: Game, piece: int) -> Bits:
    """The other pieces in its area."""
    area = game.pieces[piece].area
    return EMPTY if area == NONE else game.areas[area].pieces - only(piece)


@kernel
def has(game: Game, piece: int, skills: int) -> bool:
    return game.pieces[piece].skills & skills != 0


@kernel
def having(game: Game, pieces: Bits, skills: int) -> Bits:
    found = EMPTY
    if game.scenario.skills_in_play & skills:
        for piece in pieces:
            if has(game, piece, skills):
                found |= only(piece)
    return found


@kernel
def faces(game: Game, piece: int, skills: int) -> bool:
    """Whether an enemy in its area has one of these skills."""
    if not game.scenario.skills_in_play & skills:
        return False
    return bool(having(game, beside(game, piece) & enemies_of(game, piece) - game.unseen, skills))


@kernel
def is_banned(game: Game, piece: int, ban: int) -> bool:
    return game.pieces[piece].bans & ban != 0


@kernel
def _concerns(modifier: Modifier, weapon: int, opponent: int) -> bool:
    if modifier.weapons and weapon not in modifier.weapons:
        return False
    return not modifier.opponents or opponent in modifier.opponents


@kernel
def is_banned_against(game: Game, piece: int, ban: int, weapon: int, opponent: int) -> bool:
    for index in game.pieces[piece].modifiers:
        modifier = game.scenario.modifiers[index]
        if modifier.bans & ban and (modifier.weapons | modifier.opponents) and _concerns(modifier, weapon, opponent):
            return True
    return is_banned(game, piece, ban)


@kernel
def modified(game: Game, piece: int, stat: int, printed: int, weapon: int = NONE, opponent: int = NONE) -> int:
    change = 0
    for index in game.pieces[piece].modifiers:
        modifier = game.scenario.modifiers[index]
        if modifier.stat == stat and _concerns(modifier, weapon, opponent):
            if modifier.replaces:
                printed = modifier.amount
            else:
                change += modifier.amount
    return max(0, printed + change)


@kernel
def bonus_dice(game: Game, piece: int, stat: int, weapon: int = NONE, opponent: int = NONE) -> int:
    pot = 0
    for index in game.pieces[piece].modifiers:
        modifier = game.scenario.modifiers[index]
        if modifier.stat == stat and _concerns(modifier, weapon, opponent) and not pot & OVERFULL:
            pot += modifier.pot
    return pot


@kernel
def live_tiles(game: Game) -> Bits:
    tiles = EMPTY
    for slot in range(game.river_length):
        tiles |= only(game.river[slot])
    return tiles - game.dead_tiles
