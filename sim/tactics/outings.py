"""Where a hero should go this turn, and what he would do there.

Every area in his reach is weighed: progress on his errand, plus the best deed there, less the gems and the danger.
"""

from typing import Annotated

from sim.engine.actions import Act, action
from sim.engine.board import has_room, is_blocked, move_hindering
from sim.engine.codes import Ban, Side, Skill, Space, Tag
from sim.engine.game import Game
from sim.engine.gems import life
from sim.engine.jit.bits import EMPTY, NONE, Bits, first, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import Array, Record, scratch
from sim.engine.limits import MAX_AREAS
from sim.engine.movement import ways_out
from sim.engine.scenario import NO_WAY
from sim.engine.stats import has, is_banned
from sim.tactics.chores import consider_chores, errand_gain
from sim.tactics.deeds import Deed, Means, no_deed
from sim.tactics.errands import journey, teleport_of, teleport_price
from sim.tactics.goals import Want
from sim.tactics.mind import LONGEST_PATH, Errand, Intent, Mind, our_goals
from sim.tactics.routes import crossing, peril, step
from sim.tactics.spells import consider_spells
from sim.tactics.stakes import WINNING, hero_price, stake, turns_left
from sim.tactics.strikes import consider_melee, consider_ranged, room_on
from sim.tactics.threats import expected_wounds, passive_defence

_UNSEEN = 0.3  # of the danger is left to a hidden hero
_BEST_DEED = 12.0  # an area that is worse by more than this is not looked at


class Walks(Record):
    """The areas that a hero can walk to, with the points and the way."""

    reached: Bits
    points: Annotated[Array[int], MAX_AREAS]
    risk: Annotated[Array[int], MAX_AREAS]
    previous: Annotated[Array[int], MAX_AREAS]


class Outing(Record):
    """The best place found. Its worth is relative to staying put and doing nothing."""

    area: int
    teleports: bool
    flees: bool
    gems: int  # for the move and the deed there
    worth: float


@kernel
def is_stuck(game: Game, hero: int) -> bool:
    state = game.pieces[hero]
    coiled = state.constrictor != NONE and not has(game, hero, Skill.EVASIVE)
    return coiled or state.webbed or is_banned(game, hero, Ban.MOVE)


@kernel
def explore(game: Game, hero: int, budget: int, walks: Walks) -> None:
    here = game.pieces[hero].area
    walks.reached, walks.points[here], walks.risk[here] = only(here), 0, 0
    frontier = EMPTY if is_stuck(game, hero) else only(here)
    while frontier:
        area = first(frontier)
        frontier -= only(area)
        leaving = walks.points[area] + move_hindering(game, hero, area)
        if leaving >= budget or is_blocked(game, hero, area):
            continue
        for to in ways_out(game, area):
            if to in walks.reached and walks.points[to] + walks.risk[to] <= leaving + walks.risk[area] + 1:
                continue
            points = leaving + crossing(game, hero, area, to)[0]
            if points > budget or not has_room(game, hero, to):
                continue
            risk = walks.risk[area] + peril(game, hero, area, to)
            if to not in walks.reached or points + risk < walks.points[to] + walks.risk[to]:
                walks.points[to], walks.risk[to], walks.previous[to] = points, risk, area
                walks.reached |= only(to)
                frontier |= only(to)


@kernel
def leaves_the_board(mind: Mind, errand: Errand) -> bool:
    if errand.want != Want.CARRY:
        return errand.want == Want.EXIT
    return not (our_goals(mind).steps[errand.goal].areas | our_goals(mind).steps[errand.goal].near)


@kernel
def slack(game: Game, mind: Mind, hero: int) -> float:
    """The turns that he could lose and still finish his errand, and carry out what it yields."""
    errand, state = mind.memory.intents[hero].errand, game.pieces[hero]
    points = journey(game, mind, hero, state.area, errand.areas) + 2
    if our_goals(mind).cargo and game.tags[Tag.EXITS] and errand.areas and not leaves_the_board(mind, errand):
        points += journey(game, mind, hero, first(errand.areas), game.tags[Tag.EXITS]) + 2
    return turns_left(game, Side.HEROES) + 1 - points / (state.movement + 2)


@kernel
def take_stock(game: Game, mind: Mind, hero: int, gems: int, means: Means) -> Means:
    errand, area = mind.memory.intents[hero].errand, game.pieces[hero].area
    means.model, means.area, means.gems, means.price = hero, area, gems, hero_price(game, mind, hero, gems)
    means.pace, means.leaving = 0.0, False
    if errand.want != Want.NOTHING:
        means.pace = mind.weights.pace * (1 + mind.weights.urgency / (1 + max(0.0, slack(game, mind, hero))) ** 2)
        means.leaving = bool(errand.areas) and (area not in errand.areas or errand.want != Want.KILL)
    return means


@kernel
def best_deed(game: Game, mind: Mind, means: Means, in_earnest: bool, deed: Deed) -> Deed:
    no_deed(deed)
    if means.gems > 0:
        consider_melee(game, mind, means, deed)
        consider_ranged(game, mind, means, in_earnest, deed)
    consider_chores(game, mind, means, in_earnest, deed)
    if game.pieces[means.model].abilities:
        consider_spells(game, mind, means, in_earnest, deed)
    return deed


@kernel
def danger(game: Game, mind: Mind, hero: int, area: int, defence: float) -> float:
    wounds = expected_wounds(game, mind, area, defence) * (_UNSEEN if hero in game.unseen else 1.0)
    if wounds == 0:
        return 0.0
    wound, death = stake(game, mind, hero)
    left = life(game, hero)
    return mind.weights.caution * (wound * min(wounds, left) + death * min(1.0, (wounds / left) ** 3))


@kernel
def _arrival(game: Game, mind: Mind, means: Means, errand: Errand, area: int) -> float:
    """For the errands that are done by being there."""
    by_entering = errand.want in (Want.REACH, Want.HOLD) or (errand.want == Want.SEARCH and errand.ability == NONE)
    return errand_gain(game, mind, means) if by_entering and area in errand.areas else 0.0


@kernel
def _exit_gain(game: Game, mind: Mind, means: Means) -> float:
    return (
        WINNING
        if mind.memory.open_errands <= 1 or turns_left(game, Side.HEROES) == 0
        else 3 * errand_gain(game, mind, means)
    )


@kernel
def _note(outing: Outing, area: int, teleports: bool, flees: bool, gems: int, worth: float) -> None:
    if worth > outing.worth + 1e-6:
        outing.area, outing.teleports, outing.flees, outing.gems, outing.worth = area, teleports, flees, gems, worth


@kernel
def _consider_fleeing(game: Game, mind: Mind, means: Means, base: int, walks: Walks, outing: Outing) -> None:
    hero, bought = means.model, room_on(game, means, Space.MOVE)
    if is_banned(game, hero, Ban.FLEE):
        return
    teleport, gain = teleport_of(game, mind, hero), _exit_gain(game, mind, means)
    for area in game.tags[Tag.EXITS]:
        if is_blocked(game, hero, area):
            continue
        out = 1 + move_hindering(game, hero, area)
        if area in walks.reached and not is_stuck(game, hero) and walks.points[area] + out <= base + bought:
            gems = max(0, walks.points[area] + out - base)
            _note(outing, area, False, True, gems, gain - means.price * gems)
        if teleport != NONE and area != means.area and has_room(game, hero, area):
            gems = max(0, out - (0 if game.pieces[hero].moved else base))
            if gems <= bought and gems + teleport_price(game, mind, teleport, means.area, area) <= means.gems:
                gems += teleport_price(game, mind, teleport, means.area, area)
                _note(outing, area, True, False, gems, gain - means.price * gems)


@kernel
def plan_outing(game: Game, mind: Mind, means: Means, base: int, walks: Walks, outing: Outing) -> Outing:
    hero, here, errand = means.model, means.area, mind.memory.intents[means.model].errand
    outing.area, outing.teleports, outing.flees, outing.gems, outing.worth = here, False, False, 0, 0.0
    explore(game, hero, base + max(0, room_on(game, means, Space.MOVE)), walks)
    defence, teleport = passive_defence(game, mind, hero), teleport_of(game, mind, hero)
    away = min(journey(game, mind, hero, here, errand.areas), NO_WAY)
    staying = _arrival(game, mind, means, errand, here) - danger(game, mind, hero, here, defence)
    if leaves_the_board(mind, errand):
        _consider_fleeing(game, mind, means, base, walks, outing)
        if outing.worth > 0:
            outing.worth -= staying
            return outing
    areas, there, deed = walks.reached, scratch(Means), scratch(Deed)
    if teleport != NONE:  # next door is enough to get free
        areas |= errand.areas | game.scenario.areas[here].neighbours
    for area in areas - only(here):
        gems = max(0, walks.points[area] - base) if area in walks.reached else NO_WAY
        jump = (
            NO_WAY
            if teleport == NONE or not has_room(game, hero, area)
            else teleport_price(game, mind, teleport, here, area)
        )
        if min(gems, jump) > means.gems:
            continue
        worth = means.pace * (away - journey(game, mind, hero, area, errand.areas)) - staying
        worth += _arrival(game, mind, means, errand, area) - (walks.risk[area] if gems <= jump else 0)
        worth -= means.price * min(gems, jump)
        if worth < outing.worth - _BEST_DEED:
            continue
        there.model, there.area, there.gems, there.price = hero, area, means.gems - min(gems, jump), means.price
        there.pace, there.leaving = means.pace, errand.want != Want.NOTHING and errand.want != Want.KILL
        worth -= danger(game, mind, hero, area, defence)
        worth += best_deed(game, mind, there, False, deed).worth
        _note(outing, area, jump < gems, False, min(gems, jump) + deed.gems, worth)
    return outing


@kernel
def set_out(game: Game, mind: Mind, hero: int, outing: Outing, walks: Walks, intent: Intent) -> None:
    """Turn an outing into the actions that get him there."""
    intent.steps, area = 0, outing.area
    if outing.teleports:
        intent.steps, intent.path[0] = 1, action(Act.USE, hero, area, teleport_of(game, mind, hero))
        return
    if outing.flees:
        intent.steps, intent.path[0] = 1, action(Act.FLEE, hero)
    while area != game.pieces[hero].area:
        if intent.steps == LONGEST_PATH:  # keep the start of the way, and plan again at its end
            intent.steps = 0
        intent.path[intent.steps] = step(game, hero, walks.previous[area], area)
        intent.steps += 1
        area = walks.previous[area]
