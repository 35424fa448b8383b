"""Laying and ending modifiers, and working a piece's stats out again after a change."""

from sim.engine.queries.board import areas_of, pieces_in
from sim.engine.queries.expressions import bind, holds, members, number, unbound
from sim.engine.queries.stats import bonus, can_change, card_of, is_hero, load_on_skills, modified, unit_of
from sim.engine.state.codes import SIDES, SKILLS, Ban, Place, Side, Skill, Stat, Until
from sim.engine.state.events import Happening
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_GEMS
from sim.engine.state.script import FACETS, Bindings, Slot
from sim.engine.state.stack import note
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import scratch


@kernel
def _change_side(game: Game, model: int, side: int) -> None:
    game.pieces[model].side, game.stirred = side, True
    for each in range(SIDES):
        game.sides[each] = game.sides[each] - only(model) | only(model if each == side else NONE)
        game.foes[each] = game.foes[each] - only(model) | only(NONE if each == side else model)
    game.allies = game.sides[Side.HEROES] - game.scenario.heroes


@kernel
def refresh(game: Game, piece: int) -> None:
    """Call after a change to what a piece carries, or to its modifiers."""
    _end_halo_if_overloaded(game, piece, _work_out_stats(game, piece))


@kernel
def _end_halo_if_overloaded(game: Game, piece: int, weighed_down: int) -> None:
    if weighed_down & Skill.SPELL_CASTER and game.scenario.options.overload_ends_halo:
        halo = _ending(game, game.pieces[piece].modifiers, Until.ROUSED)
        if halo:
            _remove_modifiers(game, piece, halo)


@kernel
def _work_out_stats(game: Game, piece: int) -> int:
    """Gives the skills that its encumbrance takes away."""
    state, spec = game.pieces[piece], game.scenario.pieces[piece]
    state.encumbrance, state.abilities = spec.card.encumbrance, spec.abilities
    for thing in state.things:
        state.encumbrance += card_of(game, thing).encumbrance
        state.abilities |= game.scenario.pieces[thing].abilities
    skills = movement = weighed_down = 0
    if spec.unit != NONE:
        skills = unit_of(game, piece).skills
        movement = modified(game, piece, Stat.MOVEMENT, unit_of(game, piece).movement)
        state.encumbrance = max(0, state.encumbrance + bonus(game, piece, Stat.ENCUMBRANCE))
        if can_change(game, Stat.SIDE) and not is_hero(game, piece):
            side = modified(game, piece, Stat.SIDE, spec.side)
            if side != state.side:
                _change_side(game, piece, side)
    if is_hero(game, piece):
        sheet = game.scenario.sheets[piece]
        load = load_on_skills(game, piece, state.encumbrance)
        for bit in range(SKILLS):
            if sheet.lost_at[bit] <= load:  # ENC-2
                weighed_down |= skills & 1 << bit
        skills &= ~weighed_down
        for threshold in range(2):
            if sheet.slowed_at[threshold] <= state.encumbrance:  # ENC-3
                movement -= 1
    bans, lost, lifted = spec.bans, 0, 0
    for index in state.modifiers:
        modifier = game.scenario.modifiers[index]
        skills |= modifier.gains
        lost |= modifier.loses
        if not modifier.narrowed:
            bans |= modifier.bans
            lifted |= modifier.lifts
    game.stirred |= state.skills != skills & ~lost
    state.skills, state.bans, state.movement = skills & ~lost, bans & ~lifted, max(0, movement)
    game.blockers = game.blockers - only(piece) | only(piece if state.skills & Skill.BLOCKING else NONE)
    aloof = state.bans & Ban.HINDER != 0 or (state.side == Side.NEITHER and lifted & Ban.HINDER == 0)
    game.bystanders = game.bystanders - only(piece) | only(piece if aloof else NONE)
    return weighed_down


@kernel
def narrow(game: Game, index: int, bindings: Bindings, widens: bool) -> None:
    """Work out what a modifier is narrowed to. If it `widens`, that joins what it covered."""
    modifier = game.scenario.modifiers[index]
    for facet in range(FACETS if modifier.narrowed else 0):
        facets = game.scopes[modifier.scope].facets
        facets[facet] = members(game, modifier.narrowing[facet], bindings) | (facets[facet] if widens else EMPTY)


@kernel
def work_out(game: Game, index: int, piece: int, bindings: Bindings) -> None:
    """A modifier's figure, for one bearer."""
    modifier = game.scenario.modifiers[index]
    if modifier.track:
        figure = max(-MAX_GEMS, min(number(game, modifier.figure, bindings), MAX_GEMS))
        if figure != game.tracks[modifier.track][piece]:
            game.tracks[modifier.track][piece] = figure
            refresh(game, piece)


@kernel
def as_bearer(game: Game, piece: int, bindings: Bindings) -> Bindings:
    bind(bindings, piece, NONE, NONE, first(areas_of(game, piece)), NONE, 0)
    return bindings


@kernel
def work_out_borne(game: Game) -> None:
    """The modifiers that are borne from the start, and the standing ones whose scope never changes."""
    bindings = unbound(scratch(Bindings))
    for index in game.scenario.standing:
        narrow(game, index, bindings, False)
    for piece in game.marked:
        for index in game.pieces[piece].modifiers:
            narrow(game, index, as_bearer(game, piece, bindings), True)
            work_out(game, index, piece, bindings)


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
def lay_on(game: Game, pieces: Bits, index: int, bindings: Bindings) -> None:
    """As a step does. Laid again while it lasts, a modifier covers what it did and what it now should."""
    if pieces and game.scenario.modifiers[index].narrowed:
        borne = EMPTY
        for piece in game.marked - game.placed[Place.DEAD]:
            borne |= game.pieces[piece].modifiers | game.pieces[piece].awaited
        narrow(game, index, bindings, index in borne)
    for piece in pieces:
        work_out(game, index, piece, bindings)
        lay_modifier(game, piece, index, bindings.slots[Slot.ACTOR])


@kernel
def _ending(game: Game, modifiers: Bits, until: int) -> Bits:
    ending = EMPTY
    for index in modifiers - game.scenario.standing:
        if game.scenario.modifiers[index].until == until:
            ending |= only(index)
    return ending


@kernel
def _remove_modifiers(game: Game, piece: int, modifiers: Bits) -> int:
    """Gives the skills that its encumbrance then takes away."""
    state = game.pieces[piece]
    for index in modifiers & state.modifiers:
        note(game, Happening.MODIFIED, NONE, piece, index, 0)
    state.modifiers -= modifiers
    load = state.encumbrance
    weighed_down = _work_out_stats(game, piece)
    if state.encumbrance > load and is_hero(game, piece):
        game.burdened, game.stirred = game.burdened | only(piece), True
    return weighed_down


@kernel
def end_modifiers(game: Game, piece: int, modifiers: Bits) -> None:
    if modifiers:
        _end_halo_if_overloaded(game, piece, _remove_modifiers(game, piece, modifiers))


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
def _qualified(game: Game, index: int, pieces: Bits) -> Bits:
    """Those for whom a modifier's condition holds, with their figures worked out."""
    modifier, own, passed, failed = game.scenario.modifiers[index], scratch(Bindings), EMPTY, EMPTY
    for piece in pieces:
        as_bearer(game, piece, own)
        here = only(own.slots[Slot.HERE] if modifier.local else NONE)
        if here & passed or (not here & failed and holds(game, modifier.condition, own)):
            passed |= here
            work_out(game, index, piece, own)
        else:
            failed, pieces = failed | here, pieces - only(piece)
    return pieces


@kernel
def _update(game: Game, index: int, pieces: Bits) -> None:
    modifier, bindings = game.scenario.modifiers[index], unbound(scratch(Bindings))
    in_force = modifier.personal or holds(game, modifier.condition, bindings)
    bearers = members(game, modifier.who, bindings) & pieces if in_force else EMPTY
    bearers = _qualified(game, index, bearers) if modifier.personal or modifier.track else bearers
    if bearers and modifier.shifting:
        narrow(game, index, bindings, False)
    for piece in bearers | game.marked & pieces:
        bears = index in game.pieces[piece].modifiers | game.pieces[piece].awaited
        if piece in bearers and not bears:
            lay_modifier(game, piece, index, NONE)
        elif bears and piece not in bearers:
            end_modifiers(game, piece, only(index))


@kernel
def update_standing(game: Game, stirred: bool) -> None:
    scenario, met = game.scenario, pieces_in(game, game.trodden) | game.placed[Place.HELD]
    for index in scenario.standing if stirred else scenario.restless:
        spared = scenario.modifiers[index].by_company and not (stirred or game.stirred)
        _update(game, index, met if spared else scenario.models | scenario.things)
    game.trodden = EMPTY
