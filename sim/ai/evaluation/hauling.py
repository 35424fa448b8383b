"""How a hero would get on with a load."""

from sim.ai.analysis.routes import nearest
from sim.ai.evaluation.combat_strength import gear_of
from sim.ai.evaluation.travel_time import GEMS_A_TURN, TELEPORT_PACE, breakout, journey, teleport_of
from sim.ai.mind import Mind, routes_for
from sim.engine.queries.board import areas_of
from sim.engine.queries.exertion import base_points
from sim.engine.queries.stats import card_of, load_on_skills, unit_of
from sim.engine.state.codes import Side, Skill, Space, Tag
from sim.engine.state.game import Decision, Game
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import NONE, Bits, first, only
from sim.jit.compile import kernel

_CASTER = Skill.SPELL_CASTER.bit_length() - 1
_EVASIVE = Skill.EVASIVE.bit_length() - 1
_AMBUSH = 0.077  # turns lost for each point of a journey with a heavy load, by a hero who cannot fight his way out


@kernel
def _load_with(game: Game, mind: Mind, hero: int, thing: int) -> int:
    """His encumbrance, once he has the thing and has dropped all that he can do without."""
    load, cargo = 0, game.pieces[hero].things & mind.briefing.goals[Side.HEROES].cargo
    for kept in cargo | only(thing) | only(gear_of(game, mind, hero).weapon):
        load += card_of(game, kept).encumbrance
    return load


@kernel
def _laden_movement(game: Game, hero: int, load: int) -> int:
    sheet = game.scenario.sheets[hero]
    return max(0, unit_of(game, hero).movement - int(sheet.slowed_at[0] <= load) - int(sheet.slowed_at[1] <= load))


@kernel
def _laden_breakout(game: Game, mind: Mind, hero: int, area: int, load: int) -> float:
    return breakout(
        game, mind, hero, area, load_on_skills(game, hero, load) >= game.scenario.sheets[hero].lost_at[_EVASIVE]
    )


@kernel
def turns_to_deliver(game: Game, mind: Mind, hero: int, thing: int, origin: int, areas: Bits) -> float:
    """From `origin`, once he has the thing."""
    sheet, gear, load = game.scenario.sheets[hero], gear_of(game, mind, hero), _load_with(game, mind, hero, thing)
    if load_on_skills(game, hero, load) < sheet.lost_at[_CASTER] and teleport_of(game, mind, hero) != NONE:
        return (journey(game, mind, hero, origin, areas) + 1) / TELEPORT_PACE
    points = nearest(routes_for(game, mind, hero), origin, areas) + 1
    spare = 0 if gear.weapon == NONE else card_of(game, gear.weapon).encumbrance
    if points >= NO_WAY or load > sheet.max_encumbrance + spare:
        return NO_WAY
    speed = max(0.5, _laden_movement(game, hero, load) + min(GEMS_A_TURN, sheet.limits[Space.MOVE] / 2))
    ambush = _AMBUSH * points * 4 / (1 + gear.might)
    return (points + _laden_breakout(game, mind, hero, origin, load)) / speed + ambush


@kernel
def dash(game: Game, mind: Mind, hero: int, thing: int, gems: int) -> float:
    """The movement points that these gems would leave to spare, if he went for a thing and ran for an exit now.

    Below 0 if he would not get off the board, and -NO_WAY if he stands by it and could not even leave.
    """
    state, load, routes = game.pieces[hero], _load_with(game, mind, hero, thing), routes_for(game, mind, hero)
    start = first(areas_of(game, thing))
    left = gems - _laden_breakout(game, mind, hero, start, load) - int(thing not in state.things)
    room = game.scenario.sheets[hero].limits[Space.MOVE] - game.heroes[hero].exerted[Space.MOVE]
    begun = state.moved and game.decision == Decision.HERO_ACTION
    base = 0 if begun or start != state.area else _laden_movement(game, hero, load)  # lifting it ends base movement
    if start != state.area:
        bought = max(0, routes.cost[state.area][start] - (base_points(game, hero) if begun else state.movement))
        left, room = left - bought - breakout(game, mind, hero, state.area), room - bought
    elif left + base < 1:
        return -NO_WAY
    return base + min(left, room) - nearest(routes, start, game.tags[Tag.EXITS]) - 1
