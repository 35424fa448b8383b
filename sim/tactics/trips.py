"""How long a hero would take to get somewhere, with what holds him and what he carries."""

from sim.engine.board import move_hindering
from sim.engine.codes import Ban, Skill, Space
from sim.engine.game import Game
from sim.engine.gems import life
from sim.engine.jit.bits import EMPTY, NONE, Bits, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import Record
from sim.engine.movement import ways_out
from sim.engine.scenario import NO_WAY
from sim.engine.stats import card_of, enemies_of, has, having, is_banned, unit_of
from sim.tactics.goals import Want
from sim.tactics.mind import Chart, Errand, Intent, Mind, mean_of, our_goals
from sim.tactics.routes import chart_for, nearest
from sim.tactics.threats import blow_past_armor, full_strength, gear_of
from sim.tactics.tricks import Use

_CASTER = Skill.SPELL_CASTER.bit_length() - 1
_GEMS_A_TURN = 5.7  # that a hero can keep spending on the way
_TELEPORT_PACE = 13.0  # gems a turn
_DETOUR = 0.33  # movement points that he would add to his way to save a gem of fighting
_HOPELESS = 40.0  # gems: the most that one enemy is reckoned to cost
_AMBUSH = 0.077  # turns lost for each point of a journey with a heavy load, by a hero who cannot fight his way out


@kernel
def leaves_the_board(mind: Mind, errand: Errand) -> bool:
    if errand.want != Want.CARRY:
        return errand.want == Want.EXIT
    return not (our_goals(mind).steps[errand.goal].areas | our_goals(mind).steps[errand.goal].near)


@kernel
def teleport_of(game: Game, mind: Mind, model: int) -> int:
    if has(game, model, Skill.SPELL_CASTER):
        for ability in game.pieces[model].abilities - mind.memory.refused:
            if mind.briefing.tricks[ability].use == Use.TELEPORT:
                return ability
    return NONE


@kernel
def teleport_price(game: Game, mind: Mind, ability: int, origin: int, to: int) -> int:
    trick = mind.briefing.tricks[ability]
    return trick.price + trick.price_per_area * game.scenario.distance[origin][to]


@kernel
def distance_left(game: Game, mind: Mind, chart: Chart, teleport: int, origin: int, areas: Bits) -> int:
    """Movement points, or gems to teleport, to the nearest of these areas."""
    least = nearest(chart, origin, areas) if areas else 0
    for area in areas if teleport != NONE else EMPTY:
        least = min(least, teleport_price(game, mind, teleport, origin, area))
    return least


@kernel
def journey(game: Game, mind: Mind, model: int, origin: int, areas: Bits) -> int:
    return distance_left(game, mind, chart_for(game, mind, model), teleport_of(game, mind, model), origin, areas)


@kernel
def gems_to_kill(game: Game, mind: Mind, hero: int, target: int) -> float:
    gems = min(life(game, hero), full_strength(game, hero))
    return min(_HOPELESS, 1 + gems * life(game, target) / max(0.01, blow_past_armor(game, mind, hero, target, gems)))


@kernel
def captors(game: Game, hero: int, area: int) -> Bits:
    """The enemies that would have to die before he could walk out of an area."""
    if has(game, hero, Skill.EVASIVE) or hero in game.unseen:
        return EMPTY
    found = having(game, game.areas[area].pieces & enemies_of(game, hero), Skill.BLOCKING)
    return found | only(game.pieces[hero].constrictor if area == game.pieces[hero].area else NONE)


@kernel
def breakout(game: Game, mind: Mind, hero: int, area: int) -> float:
    """The gems that it takes to walk out of an area, on top of the border."""
    if not game.areas[area].pieces & enemies_of(game, hero):
        return 0.0
    gems, hindered = 0.0, move_hindering(game, hero, area)
    for captor in captors(game, hero, area):
        gems += gems_to_kill(game, mind, hero, captor) - min(1, hindered)
    return gems + hindered


class Traveller(Record):
    """What the length of any trip of a hero's depends on."""

    hero: int
    teleport: int
    delay: float  # to get out of his area
    speed: float


@kernel
def pack(game: Game, mind: Mind, hero: int, traveller: Traveller) -> Traveller:
    traveller.hero, traveller.teleport = hero, teleport_of(game, mind, hero)
    traveller.delay, traveller.speed = 0.0, _TELEPORT_PACE
    if traveller.teleport == NONE:
        traveller.delay = breakout(game, mind, hero, game.pieces[hero].area)
        traveller.speed = game.pieces[hero].movement + _GEMS_A_TURN
    return traveller


@kernel
def turns_to(game: Game, mind: Mind, chart: Chart, traveller: Traveller, areas: Bits) -> float:
    """NO_WAY if he cannot get there."""
    points = distance_left(game, mind, chart, traveller.teleport, game.pieces[traveller.hero].area, areas)
    if points >= NO_WAY or (points > 0 and is_banned(game, traveller.hero, Ban.MOVE)):
        return NO_WAY
    return (points + traveller.delay) / traveller.speed if points else 0.0


@kernel
def turns_to_deliver(game: Game, mind: Mind, hero: int, thing: int, origin: int, areas: Bits) -> float:
    """From `origin`, once he has the thing and has dropped all that he can do without."""
    sheet, weapon = game.scenario.sheets[hero], gear_of(game, mind, hero).weapon
    load = 0
    for kept in game.pieces[hero].things & our_goals(mind).cargo | only(thing) | only(weapon):
        load += card_of(game, kept).encumbrance
    if load < sheet.lost_at[_CASTER] and teleport_of(game, mind, hero) != NONE:
        return (journey(game, mind, hero, origin, areas) + 1) / _TELEPORT_PACE
    points = nearest(chart_for(game, mind, hero), origin, areas) + 1
    if points >= NO_WAY or load > sheet.max_encumbrance + (0 if weapon == NONE else card_of(game, weapon).encumbrance):
        return NO_WAY
    slowed = int(sheet.slowed_at[0] <= load) + int(sheet.slowed_at[1] <= load)
    speed = max(0, unit_of(game, hero).movement - slowed) + min(_GEMS_A_TURN, sheet.limits[Space.MOVE] / 2)
    might = mean_of(game, mind, unit_of(game, hero).melee) * full_strength(game, hero)
    return (points + breakout(game, mind, hero, origin)) / max(0.5, speed) + _AMBUSH * points * 4 / (1 + might)


@kernel
def _toll(game: Game, mind: Mind, hero: int, area: int) -> float:
    """For going through an area."""
    return _DETOUR * breakout(game, mind, hero, area) if area in mind.memory.foe_areas else 0.0


@kernel
def route(game: Game, mind: Mind, hero: int) -> Intent:
    """Bring `to_go` up to date: the cheapest way to his errand, around enemies or through them."""
    intent = mind.memory.intents[hero]
    if intent.routed:
        return intent
    intent.routed, chart, frontier = True, chart_for(game, mind, hero), intent.errand.areas
    for area in range(game.scenario.area_count):
        intent.to_go[area] = NO_WAY
    for area in frontier:
        intent.to_go[area] = 1 + _toll(game, mind, hero, area) if leaves_the_board(mind, intent.errand) else 0.0
    while frontier:
        reached, frontier = frontier, EMPTY
        for to in reached:
            shut = bool(game.areas[to].pieces & game.scenario.obstacles)
            for area in ways_out(game, to):
                points = intent.to_go[to] + chart.cost[area][to]
                if points < intent.to_go[area] and (shut or to in chart.ways[area]):
                    points += _toll(game, mind, hero, area)
                    if points < intent.to_go[area]:
                        intent.to_go[area] = points
                        frontier |= only(area)
    return intent


@kernel
def takes_the_long_way(game: Game, mind: Mind, hero: int) -> bool:
    """Whether his way is worth a `route`: he has a load or has to get out, and enemies can stop him."""
    want = mind.memory.intents[hero].errand.want
    walks = teleport_of(game, mind, hero) == NONE and not has(game, hero, Skill.EVASIVE)
    return walks and (want == Want.CARRY or want == Want.EXIT)
