"""Where a hero should go this turn, and what he would do there.

Every area in his reach is weighed: progress on his errand, plus the best deed there, less the gems and the drawbacks.
"""

from sim.engine.actions import Act, action, kind_of
from sim.engine.board import has_room, is_blocked, move_hindering
from sim.engine.codes import Ban, Side, Space, Tag
from sim.engine.game import Game
from sim.engine.jit.bits import NONE, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import Record, copy_into, scratch
from sim.engine.scenario import NO_WAY
from sim.engine.stats import is_banned, on_board
from sim.tactics.blockers import pace_of
from sim.tactics.chores import consider_chores, errand_gain
from sim.tactics.deeds import Deed, Means, no_deed
from sim.tactics.goals import Want
from sim.tactics.leanings import Lean
from sim.tactics.mind import LONGEST_PATH, Errand, Intent, Mind, leaning, our_goals
from sim.tactics.outlook import Outlook, drawbacks, look_out, lure_of
from sim.tactics.prices import price_of_gem
from sim.tactics.routes import chart_for, step
from sim.tactics.spells import consider_spells
from sim.tactics.stakes import WINNING, turns_left
from sim.tactics.strikes import consider_melee, consider_ranged, room_on
from sim.tactics.trips import distance_left, leaves_the_board, route, takes_the_long_way, teleport_of, teleport_price
from sim.tactics.walks import Walks, explore, is_stuck

_CHANCE_FIND = 0.16  # searching a place that is not his errand, as a share of one that is
_INERTIA = 0.2  # gems that a move must gain


class Outing(Record):
    """The best place found. Its worth is relative to staying put and doing nothing."""

    area: int
    teleports: bool
    flees: bool
    gems: int  # for the move and the deed there
    strikes: bool  # whether that deed is a melee attack
    worth: float


@kernel
def take_stock(game: Game, mind: Mind, hero: int, gems: int, means: Means) -> Means:
    errand, area = mind.memory.intents[hero].errand, game.pieces[hero].area
    means.model, means.area, means.gems, means.price = hero, area, gems, price_of_gem(game, mind, hero, gems)
    means.pace = pace_of(mind, hero) * leaning(mind, Lean.PACE)
    means.leaving = bool(errand.areas) and (area not in errand.areas or errand.want != Want.KILL)
    return means


@kernel
def worth_there(game: Game, mind: Mind, means: Means, area: int, gems: int, deed: Deed) -> float:
    """Of the best deed in another area, once `gems` have gone on getting there."""
    there = scratch(Means)
    copy_into(there, means)
    there.area, there.gems = area, means.gems - gems
    return best_deed(game, mind, there, False, deed).worth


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
def arrival_gain(game: Game, mind: Mind, means: Means, errand: Errand, area: int) -> float:
    """For the errands that are done by being there."""
    if area in mind.memory.suspects:
        return errand_gain(game, mind, means) * (1.0 if area in errand.areas else _CHANCE_FIND)
    return errand_gain(game, mind, means) if errand.want in (Want.REACH, Want.HOLD) and area in errand.areas else 0.0


@kernel
def exit_gain(game: Game, mind: Mind, means: Means) -> float:
    done = not (mind.memory.undelivered | our_goals(mind).quarry & on_board(game))
    return WINNING if done or turns_left(game, Side.HEROES) == 0 else 3 * errand_gain(game, mind, means)


@kernel
def _note(
    outing: Outing, area: int, teleports: bool, flees: bool, gems: int, worth: float, strikes: bool = False
) -> None:
    if worth > outing.worth + 1e-6:
        outing.area, outing.teleports, outing.flees, outing.gems, outing.worth = area, teleports, flees, gems, worth
        outing.strikes = strikes


@kernel
def _consider_fleeing(game: Game, mind: Mind, means: Means, base: int, walks: Walks, outing: Outing) -> None:
    hero, bought = means.model, room_on(game, means, Space.MOVE)
    if is_banned(game, hero, Ban.FLEE):
        return
    teleport, gain = teleport_of(game, mind, hero), exit_gain(game, mind, means)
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
def _is_next_to_errand(game: Game, errand: Errand, area: int) -> bool:
    """Where its last step might be taken: a door is opened, and some quarry struck, from next door."""
    return area in errand.areas or (
        bool(game.scenario.obstacles) and bool(game.areas[area].pieces & game.scenario.obstacles)
    )


@kernel
def plan_outing(game: Game, mind: Mind, means: Means, base: int, walks: Walks, outing: Outing) -> Outing:
    """Deeds are looked at closely where his errand is, and in the one other area that promises most."""
    hero, here, errand = means.model, means.area, mind.memory.intents[means.model].errand
    outing.area, outing.teleports, outing.flees, outing.gems, outing.worth = here, False, False, 0, 0.0
    outing.strikes = False
    chart, teleport = chart_for(game, mind, hero), teleport_of(game, mind, hero)
    explore(game, mind, chart, hero, base + max(0, room_on(game, means, Space.MOVE)), walks)
    if leaves_the_board(mind, errand):
        _consider_fleeing(game, mind, means, base, walks, outing)
    areas = walks.reached - only(here)
    if teleport != NONE and means.gems > 1:  # next door is enough to get free
        areas |= (errand.areas | mind.memory.suspects | game.scenario.areas[here].neighbours) - only(here)
    if outing.worth > 0 or not areas:
        return outing
    outlook, deed = look_out(game, mind, means, teleport != NONE, scratch(Outlook)), scratch(Deed)
    routed = takes_the_long_way(game, mind, hero)
    if routed:
        route(game, mind, hero)
    away = mind.memory.to_go[here] if routed else distance_left(game, mind, chart, teleport, here, errand.areas)
    staying = arrival_gain(game, mind, means, errand, here) - drawbacks(game, mind, means, outlook, here, means.gems)
    staying += _INERTIA * leaning(mind, Lean.STAYING)
    tempting, temptation = scratch(Outing), 0.0
    tempting.area = NONE
    for area in areas:
        gems, teleports = max(0, walks.points[area] - base) if area in walks.reached else NO_WAY, False
        if teleport != NONE and teleport_price(game, mind, teleport, here, area) < gems and has_room(game, hero, area):
            gems, teleports = teleport_price(game, mind, teleport, here, area), True
        if gems > means.gems:
            continue
        strikes = False
        left = mind.memory.to_go[area] if routed else distance_left(game, mind, chart, teleport, area, errand.areas)
        worth = means.pace * (away - left) - staying
        worth += arrival_gain(game, mind, means, errand, area) - (0 if teleports else walks.risk[area])
        worth -= means.price * leaning(mind, Lean.STRIDING) * gems
        worth -= drawbacks(game, mind, means, outlook, area, means.gems - gems)
        if errand.want != Want.NOTHING and _is_next_to_errand(game, errand, area):
            worth += worth_there(game, mind, means, area, gems, deed)
            gems, strikes = gems + deed.gems, kind_of(deed.move) == Act.MELEE
        elif gems < means.gems:
            lure = lure_of(game, mind, outlook, area)
            if lure and worth + lure > temptation:
                tempting.area, tempting.teleports, tempting.gems, tempting.worth = area, teleports, gems, worth
                temptation = worth + lure
        _note(outing, area, teleports, False, gems, worth, strikes)
    snipes = outlook.shoots and errand.want == Want.KILL and tempting.area != NONE
    snipes = snipes and bool(game.areas[tempting.area].sight & errand.areas)
    if tempting.area != NONE and (snipes or temptation > outing.worth):
        worth = tempting.worth + worth_there(game, mind, means, tempting.area, tempting.gems, deed)
        _note(outing, tempting.area, tempting.teleports, False, tempting.gems + deed.gems, worth)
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
