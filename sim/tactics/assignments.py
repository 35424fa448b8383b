"""Sharing the errands out among the heroes."""

from typing import Annotated

from sim.engine.codes import Side, Tag
from sim.engine.game import Game
from sim.engine.gems import life, reserve
from sim.engine.jit.bits import EMPTY, NONE, Bits, first, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.hashing import mix
from sim.engine.jit.records import Array, Record, scratch
from sim.engine.limits import MAX_HEROES
from sim.engine.manipulation import can_lift
from sim.engine.scenario import NO_WAY
from sim.engine.stats import on_board, unit_of
from sim.tactics.errands import MAX_ERRANDS, Errands, destination_of, leaves_the_board, list_errands
from sim.tactics.goals import Want
from sim.tactics.mind import Errand, Mind, our_goals
from sim.tactics.routes import chart_for
from sim.tactics.stakes import turns_left
from sim.tactics.tempers import whim
from sim.tactics.threats import blow_past_armor
from sim.tactics.trips import breakout, captors, journey, teleport_of, turns_to, turns_to_deliver

_PATIENCE = 0.95  # turns: keeps a near errand from outweighing all else
_WAY_BACK = 0.83  # how much the turns to deliver a thing count, beside those to fetch it
_HANDOVER = 0.46  # turns that another carrier must save
_WAY_OUT = 0.14  # turns for each gem that it will cost to leave the place
_FEEBLE = 0.13  # the appeal of a hunt to a hero who cannot hurt the quarry
_RESTED = 0.049  # turns saved by each gem in his Reserve
_HABIT = 1.6  # the appeal of the errand that he already has
_FOLLOWING = 0.036  # that of one that another has taken
_EARLY_EXIT = 0.2  # that of leaving the board while others still have work
_EARLY_AND_LADEN = 1.2  # how much more with a load that slows him
_EARLY_AND_HURT = 0.97
_SPARE_TURNS = 0.82  # that an errand is reckoned to need after the journey
_EACH_SUSPECT = 0.087  # and for each other place left to search
_GUARDED_EXIT = 0.9  # movement points for each gem that it would take to get through
_STALKING = 2.7  # the pace toward the quarry
_HOMEWARD = 3.9  # and with the cargo
_FREEDOM = 0.38  # movement points that the death of a blocker is worth
_LONG_SIEGE = 0.42  # and how much more for each point of his life


class Appeals(Record):
    of: Annotated[Array[Annotated[Array[float], MAX_ERRANDS]], MAX_HEROES]


@kernel
def _delivery(game: Game, mind: Mind, hero: int, errand: Errand, origin: int) -> float:
    goal = our_goals(mind).steps[errand.goal]
    if goal.want != Want.CARRY or not destination_of(game, goal):
        return 0.0
    return turns_to_deliver(game, mind, hero, errand.target, origin, destination_of(game, goal))


@kernel
def _readiness_to_leave(game: Game, mind: Mind, hero: int, turns: float) -> float:
    """A hero who has left can do no more. So he stays while there is work, and time to leave later."""
    work = mind.memory.undelivered | our_goals(mind).quarry & on_board(game)
    if not work or turns + _SPARE_TURNS > turns_left(game, Side.HEROES) > 0:
        return 1.0
    if len(game.scenario.heroes & on_board(game)) == 1:
        return 0.0
    laden = game.pieces[hero].movement < unit_of(game, hero).movement
    hurt = 1 - life(game, hero) / game.scenario.sheets[hero].gems
    return _EARLY_EXIT * (1 + _EARLY_AND_LADEN * laden + _EARLY_AND_HURT * hurt)


@kernel
def _appeal(game: Game, mind: Mind, hero: int, errand: Errand) -> float:
    """Worth for each turn that it would take him."""
    turns, worth, area = turns_to(game, mind, hero, errand.areas), errand.worth, first(errand.areas)
    if turns >= NO_WAY:
        return 0.0
    if errand.want == Want.KILL:
        blow = blow_past_armor(game, mind, hero, errand.target, life(game, hero))
        worth *= mind.weights.hunting * min(1.0, _FEEBLE + blow / (life(game, errand.target) + 2))
    elif errand.want == Want.TAKE:
        carrier, delivery = game.pieces[errand.target].holder, _delivery(game, mind, hero, errand, area)
        if delivery >= NO_WAY or not can_lift(game, hero, errand.target):
            return 0.0
        if carrier != NONE and turns + delivery + _HANDOVER >= _delivery(game, mind, carrier, errand, area):
            return 0.0
        turns += _WAY_BACK * delivery
    elif errand.want == Want.CARRY:
        worth *= _readiness_to_leave(game, mind, hero, turns) if leaves_the_board(mind, errand) else 1.0
    elif area != NONE and teleport_of(game, mind, hero) == NONE:
        turns += _WAY_OUT * breakout(game, mind, hero, area)
    held = mind.memory.intents[hero].errand
    worth *= _HABIT if held.want == errand.want and held.areas & errand.areas else 1.0
    return worth / (_PATIENCE + max(0.0, turns - _RESTED * reserve(game, hero)))


@kernel
def _pressure(game: Game, mind: Mind, hero: int, errand: Errand) -> float:
    """By the turns that he could lose and still finish his errand, and carry out what it yields."""
    if errand.want == Want.NOTHING:
        return 0.0
    turns, exits = turns_to(game, mind, hero, errand.areas) + _SPARE_TURNS, game.tags[Tag.EXITS]
    if our_goals(mind).cargo and exits and errand.areas and not leaves_the_board(mind, errand):
        turns += (journey(game, mind, hero, first(errand.areas), exits) + 2) / (game.pieces[hero].movement + 2)
    if errand.want == Want.SEARCH:
        turns += _EACH_SUSPECT * len(game.pieces[errand.target].suspects)
    return 1 / (1 + max(0.0, turns_left(game, Side.HEROES) + 1 - turns)) ** 2


@kernel
def _best_exit(game: Game, mind: Mind, hero: int) -> Bits:
    best, least, row = NONE, 2.0 * NO_WAY, chart_for(game, mind, hero).cost[game.pieces[hero].area]
    for area in game.tags[Tag.EXITS]:
        points = row[area] + _GUARDED_EXIT * breakout(game, mind, hero, area) * whim(mind, NONE * NONE * 2 + area)
        if points < least:
            best, least = area, points
    return only(best)


@kernel
def _situation(game: Game, mind: Mind) -> int:
    """Changes when the errands may have."""
    key = game.turn + 256 * (len(game.tags[Tag.EXITS]) + len(game.scenario.heroes & on_board(game)))
    key += 65536 * len(mind.memory.blockers & on_board(game))
    for piece in our_goals(mind).watched:
        state = game.pieces[piece]
        key = mix(key, state.place + 8 * (state.holder + 256 * len(state.suspects)))
    return key


@kernel
def _share_out(game: Game, mind: Mind, errands: Errands, appeals: Appeals) -> None:
    """The best match first."""
    idle = game.scenario.heroes & on_board(game)
    while idle:
        taker, taken, most = NONE, NONE, 0.0
        for hero in idle:
            for index in range(errands.count):
                if appeals.of[hero][index] > most:
                    taker, taken, most = hero, index, appeals.of[hero][index]
        if taker == NONE:
            return
        errand = errands.open[taken]
        mind.memory.intents[taker].errand = errand
        idle -= only(taker)
        for hero in idle:
            appeals.of[hero][taken] *= mind.weights.teamwork if errand.want == Want.KILL else _FOLLOWING


@kernel
def assign_errands(game: Game, mind: Mind) -> bool:
    """Give each hero the errand that suits him best. Whether anything had changed."""
    memory = mind.memory
    if memory.situation == _situation(game, mind):
        return False
    errands, appeals, heroes = scratch(Errands), scratch(Appeals), game.scenario.heroes & on_board(game)
    list_errands(game, mind, errands)
    for hero in heroes:
        for index in range(errands.count):
            appeal = _appeal(game, mind, hero, errands.open[index]) if hero in errands.open[index].who else 0.0
            appeals.of[hero][index] = appeal * whim(mind, hero * MAX_ERRANDS + index)
        intent = memory.intents[hero]
        intent.errand.want, intent.errand.ability, intent.errand.areas, intent.steps = Want.NOTHING, NONE, EMPTY, 0
    _share_out(game, mind, errands, appeals)
    for hero in heroes:
        if leaves_the_board(mind, memory.intents[hero].errand) and teleport_of(game, mind, hero) == NONE:
            memory.intents[hero].errand.areas = _best_exit(game, mind, hero)
        memory.intents[hero].pressure = _pressure(game, mind, hero, memory.intents[hero].errand)
    note_blockers(game, mind)
    memory.situation = _situation(game, mind)
    return True


@kernel
def pace_of(mind: Mind, hero: int) -> float:
    """What a movement point toward his errand is worth to a hero."""
    intent = mind.memory.intents[hero]
    if intent.errand.want == Want.NOTHING:
        return 0.0
    pace = mind.weights.pace * (1 + mind.weights.urgency * intent.pressure)
    if intent.errand.want == Want.KILL:
        return pace * _STALKING
    return pace * _HOMEWARD if intent.errand.want == Want.CARRY else pace


@kernel
def note_blockers(game: Game, mind: Mind) -> None:
    """What it is worth, to any hero, to kill an enemy who holds one back."""
    memory = mind.memory
    memory.blockers = EMPTY
    for hero in game.scenario.heroes & on_board(game):
        errand, area = memory.intents[hero].errand, game.pieces[hero].area
        stays = not errand.areas or (area in errand.areas and not leaves_the_board(mind, errand))
        held_by = EMPTY if stays or teleport_of(game, mind, hero) != NONE else captors(game, hero, area)
        for captor in held_by:
            freedom = _FREEDOM * pace_of(mind, hero) * (1 + _LONG_SIEGE * (life(game, captor) - 1))
            memory.freedom[captor] = freedom + (memory.freedom[captor] if captor in memory.blockers else 0.0)
        memory.blockers |= held_by
