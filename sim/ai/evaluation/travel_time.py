"""How long a hero would take to get somewhere, with what holds him and what he carries."""

from sim.ai.analysis.ability_profiles import Use
from sim.ai.analysis.goals import Want
from sim.ai.analysis.routes import RouteTable, nearest, planned_cost
from sim.ai.evaluation.combat_strength import blow_past_armor, full_strength
from sim.ai.evaluation.piece_values import is_undecided
from sim.ai.mind import Mind, Subgoal, our_goals, routes_for
from sim.dice.constants import AGGRESSIVE_RECOVERY
from sim.engine.queries.board import hindering, move_hindering
from sim.engine.queries.exertion import base_points
from sim.engine.queries.gems import life, reserve
from sim.engine.queries.stats import enemies_of, has, is_banned
from sim.engine.rules.movement import ways_out
from sim.engine.state.codes import Ban, Skill, Space
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Record

GEMS_A_TURN = 5.7  # that a hero can keep spending on the way
TELEPORT_PACE = 13.0  # gems a turn
_DETOUR = 0.33  # movement points that he would add to his way to save a gem of fighting
_PACKED = 3.0  # and to keep out of an area where he must first make room
_HOPELESS = 40.0  # gems: the most that one enemy is reckoned to cost


@kernel
def leaves_the_board(mind: Mind, subgoal: Subgoal) -> bool:
    if subgoal.want != Want.CARRY:
        return subgoal.want == Want.EXIT
    return not (our_goals(mind).steps[subgoal.goal].areas | our_goals(mind).steps[subgoal.goal].near)


@kernel
def is_kept(mind: Mind, subgoal: Subgoal) -> bool:
    """Whether it is done by standing there with the load."""
    return subgoal.want == Want.CARRY and bool(our_goals(mind).steps[subgoal.goal].needs)


@kernel
def teleport_of(game: Game, mind: Mind, model: int) -> int:
    if has(game, model, Skill.SPELL_CASTER):
        for ability in game.pieces[model].abilities - mind.memory.refused:
            if mind.briefing.profiles[ability].use == Use.TELEPORT:
                return ability
    return NONE


@kernel
def teleport_price(game: Game, mind: Mind, ability: int, origin: int, to: int) -> int:
    profile = mind.briefing.profiles[ability]
    return profile.price + profile.price_per_area * game.scenario.distance[origin][to]


@kernel
def distance_left(game: Game, mind: Mind, routes: RouteTable, teleport: int, origin: int, areas: Bits) -> int:
    """Movement points, or gems to teleport, to the nearest of these areas."""
    least = nearest(routes, origin, areas) if areas else 0
    for area in areas if teleport != NONE else EMPTY:
        least = min(least, teleport_price(game, mind, teleport, origin, area))
    return least


@kernel
def journey(game: Game, mind: Mind, model: int, origin: int, areas: Bits) -> int:
    return distance_left(game, mind, routes_for(game, mind, model), teleport_of(game, mind, model), origin, areas)


@kernel
def gems_to_kill(game: Game, mind: Mind, hero: int, target: int) -> float:
    gems = min(life(game, hero), full_strength(game, hero))
    return min(_HOPELESS, 1 + gems * life(game, target) / max(0.01, blow_past_armor(game, mind, hero, target, gems)))


@kernel
def captors(game: Game, hero: int, area: int, too_laden_to_evade: bool = False) -> Bits:
    """The enemies that would have to die before he could walk out of an area."""
    if (has(game, hero, Skill.EVASIVE) and not too_laden_to_evade) or hero in game.unseen:
        return EMPTY
    found = game.areas[area].pieces & enemies_of(game, hero) & game.blockers
    return found | only(game.pieces[hero].constrictor if area == game.pieces[hero].area else NONE)


@kernel
def breakout(game: Game, mind: Mind, hero: int, area: int, too_laden_to_evade: bool = False) -> float:
    """The gems that it takes to walk out of an area, on top of the border."""
    if not game.areas[area].pieces & enemies_of(game, hero):
        return 0.0
    caught = too_laden_to_evade and has(game, hero, Skill.EVASIVE)
    gems, hindered = 0.0, hindering(game, hero, area) if caught else move_hindering(game, hero, area)
    for captor in captors(game, hero, area, caught):
        gems += gems_to_kill(game, mind, hero, captor) - min(1, hindered)
    return gems + hindered


class Traveller(Record):
    """What the length of any trip of a hero's depends on."""

    hero: int
    teleport: int
    delay: float  # to get out of his area
    speed: float
    stride: int  # the points, or the gems to teleport, that he has this turn


@kernel
def pack(game: Game, mind: Mind, hero: int, traveller: Traveller) -> Traveller:
    traveller.hero, traveller.teleport = hero, teleport_of(game, mind, hero)
    traveller.delay, traveller.speed = 0.0, TELEPORT_PACE
    traveller.stride = reserve(game, hero) + AGGRESSIVE_RECOVERY * is_undecided(game, hero)
    if traveller.teleport == NONE:
        traveller.delay = breakout(game, mind, hero, game.pieces[hero].area)
        traveller.speed = game.pieces[hero].movement + GEMS_A_TURN
        bought = min(traveller.stride, game.scenario.sheets[hero].limits[Space.MOVE])
        traveller.stride = bought + (
            game.pieces[hero].movement if is_undecided(game, hero) else base_points(game, hero)
        )
    return traveller


@kernel
def turns_to(game: Game, mind: Mind, routes: RouteTable, traveller: Traveller, areas: Bits) -> float:
    """NO_WAY if he cannot get there."""
    points = distance_left(game, mind, routes, traveller.teleport, game.pieces[traveller.hero].area, areas)
    if points >= NO_WAY or (points > 0 and is_banned(game, traveller.hero, Ban.MOVE)):
        return NO_WAY
    return (points + traveller.delay) / traveller.speed if points else 0.0


@kernel
def _toll(game: Game, mind: Mind, hero: int, area: int) -> float:
    """For going through an area."""
    if area not in mind.memory.foe_areas:
        return 0.0
    shut = area in mind.memory.packed and area != game.pieces[hero].area
    return _DETOUR * breakout(game, mind, hero, area) + _PACKED * shut


@kernel
def route(game: Game, mind: Mind, hero: int) -> None:
    """Bring `to_go` up to date: the cheapest way to his subgoal, around enemies or through them."""
    subgoal, to_go = mind.memory.intents[hero].subgoal, mind.memory.to_go
    if hero in mind.memory.routed:
        return
    mind.memory.routed, routes, frontier = only(hero), routes_for(game, mind, hero), subgoal.areas
    for area in range(game.scenario.area_count):
        to_go[area] = NO_WAY
    for area in frontier:
        to_go[area] = 1 + _toll(game, mind, hero, area) if leaves_the_board(mind, subgoal) else 0.0
    while frontier:
        reached, frontier = frontier, EMPTY
        for to in reached:
            shut = bool(game.areas[to].pieces & game.scenario.obstacles)
            for area in ways_out(game, to):
                points = to_go[to] + routes.cost[area][to]
                if points < to_go[area] and (shut or to in routes.ways[area]):
                    points += _toll(game, mind, hero, area)
                    if to in game.scenario.areas[area].gaps:  # a leap is not hindered
                        points -= _DETOUR * move_hindering(game, hero, area) * (area in mind.memory.foe_areas)
                    if points < to_go[area]:
                        to_go[area] = points
                        frontier |= only(area)


@kernel
def takes_the_long_way(game: Game, mind: Mind, hero: int) -> bool:
    """Whether his way is worth a `route`: an area is full, or enemies can stop him as he gets out or carries a load."""
    subgoal = mind.memory.intents[hero].subgoal
    if not subgoal.areas or teleport_of(game, mind, hero) != NONE:
        return False
    if mind.memory.packed - subgoal.areas - only(game.pieces[hero].area):
        return True
    return not has(game, hero, Skill.EVASIVE) and (subgoal.want == Want.CARRY or subgoal.want == Want.EXIT)


@kernel
def is_on_the_way(game: Game, mind: Mind, model: int, origin: int, to: int, areas: Bits) -> bool:
    routes = routes_for(game, mind, model)
    through = planned_cost(game, model, origin, to) + routes.tolls[to] + nearest(routes, to, areas)
    return through <= nearest(routes, origin, areas)
