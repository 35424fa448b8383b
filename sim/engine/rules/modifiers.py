"""Laying and ending modifiers, and working a piece's stats out again after a change."""

from sim.engine.queries.stats import card_of, is_hero, modified, unit_of
from sim.engine.state.codes import SKILLS, Skill, Stat, Until
from sim.engine.state.events import Happening
from sim.engine.state.game import Game
from sim.engine.state.stack import note
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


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
