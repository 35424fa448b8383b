"""Who is who, and each piece's skills, bans and numbers after encumbrance and modifiers. Rules read them only here."""

from sim.engine.state.codes import SKILLS, Place, Side, Skill, Stat, Until
from sim.engine.state.events import Happening
from sim.engine.state.game import Game
from sim.engine.state.scenario import Card, Unit
from sim.engine.state.script import Modifier
from sim.engine.state.stack import note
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
        if modifier.stat == stat and _concerns(modifier, weapon, opponent):
            pot += modifier.pot
    return pot


@kernel
def refresh(game: Game, piece: int) -> None:
    """Call after a change to what a piece carries, or to its modifiers."""
    state, spec = game.pieces[piece], game.scenario.pieces[piece]
    state.encumbrance, state.abilities = spec.card.encumbrance, spec.abilities
    for thing in state.things:
        state.encumbrance += card_of(game, thing).encumbrance
        state.abilities |= game.scenario.pieces[thing].abilities
    skills = movement = 0
    if spec.unit != NONE:
        skills = unit_of(game, piece).skills
        movement = modified(game, piece, Stat.MOVEMENT, unit_of(game, piece).movement)
    if is_hero(game, piece):
        sheet = game.scenario.sheets[piece]
        for bit in range(SKILLS):
            if sheet.lost_at[bit] <= state.encumbrance:  # ENC-2
                skills &= ~(1 << bit)
        for threshold in range(2):
            if sheet.slowed_at[threshold] <= state.encumbrance:  # ENC-3
                movement -= 1
        if game.scenario.options.overload_ends_halo and unit_of(game, piece).skills & ~skills & Skill.SPELL_CASTER:
            _remove_modifiers(game, piece, _ending(game, state.modifiers, Until.ROUSED))
    bans, lost, lifted = spec.bans, 0, 0
    for index in state.modifiers:
        modifier = game.scenario.modifiers[index]
        skills |= modifier.gains
        lost |= modifier.loses
        lifted |= modifier.lifts
        if not (modifier.weapons | modifier.opponents):
            bans |= modifier.bans
    state.skills, state.bans, state.movement = skills & ~lost, bans & ~lifted, max(0, movement)
    game.blockers = game.blockers - only(piece) | only(piece if state.skills & Skill.BLOCKING else NONE)


@kernel
def lay_modifier(game: Game, piece: int, index: int, caster: int) -> None:
    state = game.pieces[piece]
    if game.scenario.modifiers[index].waits:
        state.awaited |= only(index)
    else:
        state.modifiers |= only(index)
    game.casters[index] = caster
    game.marked |= only(piece)
    note(game, Happening.MODIFIED, caster, piece, index, 1)
    refresh(game, piece)


@kernel
def _ending(game: Game, modifiers: Bits, until: int) -> Bits:
    ending = EMPTY
    for index in modifiers - game.scenario.standing:
        if game.scenario.modifiers[index].until == until:
            ending |= only(index)
    return ending


@kernel
def _remove_modifiers(game: Game, piece: int, modifiers: Bits) -> None:
    for index in modifiers & game.pieces[piece].modifiers:
        note(game, Happening.MODIFIED, NONE, piece, index, 0)
    game.pieces[piece].modifiers -= modifiers


@kernel
def end_modifiers(game: Game, piece: int, modifiers: Bits) -> None:
    if modifiers:
        _remove_modifiers(game, piece, modifiers)
        refresh(game, piece)


@kernel
def expire(game: Game, pieces: Bits, until: int) -> None:
    for piece in pieces & game.marked:
        end_modifiers(game, piece, _ending(game, game.pieces[piece].modifiers, until))


@kernel
def expire_laid_by(game: Game, casters: Bits) -> None:
    for piece in game.marked:
        for index in _ending(game, game.pieces[piece].modifiers, Until.CASTER_ACTS):
            if game.casters[index] in casters:
                end_modifiers(game, piece, only(index))


@kernel
def start_awaited(game: Game, models: Bits) -> None:
    for model in models & game.marked:
        state = game.pieces[model]
        if state.awaited:
            state.modifiers |= state.awaited
            state.awaited = EMPTY
            refresh(game, model)


@kernel
def live_tiles(game: Game) -> Bits:
    tiles = EMPTY
    for slot in range(game.river_length):
        tiles |= only(game.river[slot])
    return tiles - game.dead_tiles
