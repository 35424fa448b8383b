"""Who can attack whom, and with what dice."""

from sim.dice.constants import TWO_HANDED
from sim.engine.queries.board import (
    areas_of,
    border,
    crossing_cost,
    has_room,
    is_full_with,
    neighbours,
    obstacles_between,
    sight,
    sight_of,
    terrain_cost,
)
from sim.engine.queries.exertion import has_attack
from sim.engine.queries.gems import spendable
from sim.engine.queries.stats import (
    beside,
    bonus_dice,
    can_change,
    card_of,
    friends_of,
    has,
    has_right,
    having,
    is_banned,
    is_banned_against,
    is_hero,
    modified,
    own_dice,
    side_of,
    unit_of,
)
from sim.engine.state.codes import Ban, Blow, Edge, Right, Skill, Space, Stat
from sim.engine.state.game import Game, Task
from sim.engine.state.pots import YELLOW
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def _turned_on(game: Game, model: int) -> Bits:
    """Whom a rule lets it attack, beside its side's foes."""
    found, frame = EMPTY, top(game)
    if frame.task == Task.ACTIVATION and model in frame.members:
        found = frame.others & (game.scenario.models | game.scenario.fragile)
        if frame.side != side_of(game, model):
            found |= game.foes[frame.side]
    for friend in friends_of(game, model) if game.scenario.rights_in_play & Right.ATTACK_FRIENDS else EMPTY:
        found |= only(friend if has_right(game, model, Right.ATTACK_FRIENDS, NONE, friend) else NONE)
    return found - only(model)


@kernel
def foes_of(game: Game, model: int) -> Bits:
    """All that it may attack, wherever they are."""
    foes = game.foes[side_of(game, model)]
    return foes | _turned_on(game, model) if game.scenario.feuds else foes


@kernel
def is_out_of_bounds(game: Game, actor: int, target: int) -> bool:
    """Hidden, untargetable, or fascinating and yet to strike this model."""
    if target in game.unseen or is_banned(game, target, Ban.BE_TARGETED):
        return True
    return has(game, target, Skill.FASCINATION) and actor not in game.pieces[target].provoked


@kernel
def is_protected(game: Game, target: int) -> bool:
    if not has(game, target, Skill.PROTECTED):
        return False
    escort = beside(game, target) & friends_of(game, target) - game.unseen
    return bool(escort - having(game, escort, Skill.PROTECTED))


@kernel
def is_warded(game: Game, actor: int, target: int, blow: int) -> bool:
    """Whether the target is closed to this model's melee or ranged attacks."""
    ban = Ban.BE_SHOT if blow in (Blow.RANGED, Blow.WEB) else Ban.BE_STRUCK
    return blow < Blow.SPELL and is_banned_against(game, target, ban, NONE, actor)


@kernel
def may_target(game: Game, actor: int, target: int, blow: int) -> bool:
    if target not in foes_of(game, actor) or game.pieces[target].area == NONE or is_out_of_bounds(game, actor, target):
        return False
    if is_warded(game, actor, target, blow):
        return False
    return not is_protected(game, target) or (blow == Blow.RANGED and has(game, actor, Skill.ELITE_SHOOTER))


@kernel
def _is_shut(game: Game, origin: int, to: int) -> bool:
    for thing in obstacles_between(game, origin, to):
        card = card_of(game, thing)
        if game.pieces[thing].beyond != NONE and (card.door or card.blocks_movement):
            return True
    return False


@kernel
def is_hemmed_in(game: Game, model: int, area: int) -> bool:
    """Whether, standing in this area, it could not strike into a full one: melee never leaves a full area (AREA-3)."""
    return is_full_with(game, model, area) and not has(game, model, Skill.REACH)


@kernel
def reaches_across(game: Game, model: int, origin: int, to: int) -> bool:
    here, there = game.scenario.areas[origin], game.scenario.areas[to]
    into_full = not has_room(game, model, to) and not is_hemmed_in(game, model, origin)
    at_hand = into_full or here.platform or there.platform
    if not (at_hand or has(game, model, Skill.REACH)) or _is_shut(game, origin, to):
        return False
    if at_hand and crossing_cost(game, model, origin, to) < NO_WAY:
        return True
    edge = Edge.OPEN if to in game.areas[origin].breached else border(game, origin, to).edge
    level = here.elevation == there.elevation or here.ramp or there.ramp
    return has(game, model, Skill.REACH) and level and edge not in (Edge.WALL, Edge.FLAP) and to in sight(game, origin)


@kernel
def strikes_adjacent(game: Game, model: int, origin: int, target: int) -> bool:
    """Whether a rule lets it reach this target from an area next to the target's."""
    if not has_right(game, model, Right.STRIKE_ADJACENT, NONE, target):
        return False
    return game.pieces[target].area in game.areas[origin].sight or target in game.scenario.things


@kernel
def is_in_melee_range(game: Game, model: int, target: int) -> bool:
    origin = game.pieces[model].area
    if target in game.areas[origin].pieces:
        return True
    to = game.pieces[target].area
    if to not in neighbours(game, origin):
        return False
    if strikes_adjacent(game, model, origin, target):
        return True
    if target in game.scenario.obstacles and card_of(game, target).blocks_movement:  # nobody could join it there
        in_the_way = game.pieces[target].beyond == NONE and not _is_shut(game, origin, to)
        if in_the_way and terrain_cost(game, model, origin, to) < NO_WAY:
            return True
    return reaches_across(game, model, origin, to)


@kernel
def is_in_sight(game: Game, model: int, target: int) -> bool:
    return bool(sight_of(game, model) & areas_of(game, target))


@kernel
def is_within_range(game: Game, model: int, origin: int, target: int, weapon: int = NONE) -> bool:
    if not can_change(game, Stat.RANGE):
        return True
    away = game.scenario.distance[origin][game.pieces[target].area]
    return away <= modified(game, model, Stat.RANGE, NO_WAY, weapon, target)


@kernel
def is_two_handed(game: Game, weapon: int) -> bool:
    return weapon != NONE and card_of(game, weapon).encumbrance >= TWO_HANDED


@kernel
def sweeps(game: Game, model: int, weapon: int) -> bool:
    """Whether its melee attack is a Circular Strike. A tile needs no weapon for it."""
    return has(game, model, Skill.CIRCULAR_STRIKE) and (is_two_handed(game, weapon) or not is_hero(game, model))


@kernel
def elevation_die(game: Game, origin: int, to: int) -> int:
    return YELLOW if game.scenario.areas[origin].elevation > game.scenario.areas[to].elevation else 0


@kernel
def melee_pot(game: Game, model: int, origin: int, target: int, weapon: int, gems: int, extra: int = NONE) -> int:
    pot = own_dice(game, model, Stat.MELEE, weapon, target) * max(1, gems)
    pot += bonus_dice(game, model, Stat.MELEE, weapon, target)
    if weapon != NONE:
        pot += card_of(game, weapon).melee
    if extra != NONE:
        pot += card_of(game, extra).melee
    if game.scenario.options.melee_elevation or game.scenario.areas[origin].platform:
        pot += elevation_die(game, origin, game.pieces[target].area)
    return pot


@kernel
def ranged_pot(game: Game, model: int, origin: int, target: int, weapon: int, gems: int) -> int:
    pot = own_dice(game, model, Stat.RANGED, weapon, target) * max(1, gems)
    pot += bonus_dice(game, model, Stat.RANGED, weapon, target)
    if weapon != NONE:
        pot += card_of(game, weapon).ranged
    return pot + elevation_die(game, origin, game.pieces[target].area)


@kernel
def _may_attack(game: Game, model: int, target: int, weapon: int, gems: int, blow: int) -> bool:
    """What melee, ranged and web attacks share."""
    ban, space = (Ban.MELEE, Space.MELEE) if blow == Blow.MELEE else (Ban.RANGED, Space.RANGED)
    affordable = 1 <= gems <= spendable(game, model, space) if is_hero(game, model) else gems == 0
    if not (affordable and has_attack(game, model) and may_target(game, model, target, blow)):
        return False
    frame = top(game)
    if frame.task == Task.ACTIVATION and frame.others and target not in frame.others:
        return False
    if blow != Blow.MELEE and not is_within_range(game, model, game.pieces[model].area, target, weapon):
        return False
    return not (frame.bans & ban or is_banned_against(game, model, ban, weapon, target))


@kernel
def melee_weapons(game: Game, model: int) -> Bits:
    found = EMPTY
    for thing in game.pieces[model].things:
        found |= only(thing) if card_of(game, thing).melee else EMPTY
    return found


@kernel
def melee_extras(game: Game, model: int, weapon: int) -> Bits:
    """What can join a weapon: a chair, or a second one-handed weapon if Ambidextrous."""
    found = EMPTY
    for thing in beside(game, model) & game.scenario.things:
        found |= only(thing) if card_of(game, thing).improvised else EMPTY
    if has(game, model, Skill.AMBIDEXTROUS) and not is_two_handed(game, weapon):
        for other in melee_weapons(game, model):
            found |= only(other) if other > weapon and not is_two_handed(game, other) else EMPTY
    return found


@kernel
def may_melee(game: Game, model: int, target: int, weapon: int, gems: int, extra: int) -> bool:
    if not own_dice(game, model, Stat.MELEE, weapon, target):
        return False
    if weapon != NONE and weapon not in melee_weapons(game, model):
        return False
    if extra != NONE and extra not in melee_extras(game, model, weapon):
        return False
    return _may_attack(game, model, target, weapon, gems, Blow.MELEE) and is_in_melee_range(game, model, target)


@kernel
def may_shoot(game: Game, model: int, target: int, weapon: int, gems: int) -> bool:
    if weapon == NONE:
        armed = not is_hero(game, model)
    else:
        armed = weapon in game.pieces[model].things and card_of(game, weapon).ranged != 0
    if not (armed and own_dice(game, model, Stat.RANGED, weapon, target)):
        return False
    return _may_attack(game, model, target, weapon, gems, Blow.RANGED) and is_in_sight(game, model, target)


@kernel
def net_of(game: Game, model: int) -> int:
    """The thing that lends it Web Projection, or NONE if the skill is its own."""
    for thing in EMPTY if unit_of(game, model).skills & Skill.WEB_PROJECTION else game.pieces[model].things:
        for index in card_of(game, thing).gifts:
            if game.scenario.modifiers[index].gains & Skill.WEB_PROJECTION:
                return thing
    return NONE


@kernel
def may_web(game: Game, model: int, target: int) -> bool:
    """A hero with the skill pays one gem on Ranged."""
    if not has(game, model, Skill.WEB_PROJECTION) or target not in game.scenario.models:
        return False
    gems = 1 if is_hero(game, model) else 0
    return _may_attack(game, model, target, NONE, gems, Blow.RANGED) and is_in_sight(game, model, target)
