"""Sharing the errands out among the heroes."""

from typing import Annotated

from sim.engine.codes import Side, Tag
from sim.engine.game import OVERLORD_PURSE, Decision, Game
from sim.engine.gems import life, reserve
from sim.engine.jit.bits import EMPTY, NONE, Bits, first, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.hashing import mix
from sim.engine.jit.records import Array, Record, scratch
from sim.engine.legality import actors
from sim.engine.limits import MAX_HEROES
from sim.engine.manipulation import can_lift
from sim.engine.scenario import NO_WAY
from sim.engine.stats import on_board, unit_of
from sim.tactics.arms import blow_past_armor
from sim.tactics.blockers import note_blockers
from sim.tactics.cues import read_board, read_hero
from sim.tactics.errands import MAX_ERRANDS, Errands, destination_of, list_errands
from sim.tactics.goals import Want
from sim.tactics.hauling import turns_to_deliver
from sim.tactics.instinct import lean
from sim.tactics.kit import is_heavy
from sim.tactics.leanings import Lean, Moment
from sim.tactics.mind import Errand, Mind, leaning, our_goals
from sim.tactics.networks import Cues
from sim.tactics.routes import chart_for
from sim.tactics.siege import weigh_siege
from sim.tactics.stakes import is_vital, main_quarry, turns_left
from sim.tactics.tempers import whim
from sim.tactics.trips import Traveller, breakout, journey, leaves_the_board, pack, teleport_of, turns_to

_PATIENCE = 0.23  # turns: keeps a near errand from outweighing all else
_WAY_BACK = 0.81  # how much the turns to deliver a thing count, beside those to fetch it
_HANDOVER = 0.3  # turns that another carrier must save
_WAY_OUT = 0.16  # turns for each gem that it will cost to leave the place
_FEEBLE = 0.066  # the appeal of a hunt to a hero who cannot hurt the quarry
_OPENING = 1.5  # and how much more to one who could help kill it this turn
_DANGER = 0.03  # turns lost for each wound that threatens there, at a leaning of 2
_RESTED = 0.023  # turns saved by each gem in his Reserve
_SHORT_OF_GUARD = 2  # gems
_HABIT = 1.5  # the appeal of the errand that he already has
_WORTHWHILE = 0.012  # the least appeal that is better than resting
_ALL_AT_ONCE = 0.43  # how much more readily a second hero joins the hunt for a breach
_FOLLOWING = 0.026  # that of one that another has taken
_STANDING_IN = 0.4  # or that another will take up when he has rested
_EARLY_EXIT = 0.16  # that of leaving the board while others still have work
_EARLY_AND_LADEN = 2.9  # how much more with a load that slows him
_EARLY_AND_HURT = 1.3
_LAST_OUT = 0.3
_LEAVING_TURNS = 1.4  # that he allows for trouble on the way out
_SPARE_TURNS = 0.83  # that an errand is reckoned to need after the journey
_EACH_SUSPECT = 0.14  # and for each other place left to search


class Appeals(Record):
    of: Annotated[Array[Annotated[Array[float], MAX_ERRANDS]], MAX_HEROES]
    turns: Annotated[Array[Annotated[Array[float], MAX_ERRANDS]], MAX_HEROES]  # to get there


@kernel
def _delivery(game: Game, mind: Mind, hero: int, errand: Errand, origin: int) -> float:
    goal = our_goals(mind).steps[errand.goal]
    if goal.want != Want.CARRY or not destination_of(game, goal):
        return 0.0
    return turns_to_deliver(game, mind, hero, errand.target, origin, destination_of(game, goal))


@kernel
def _other_carriers(game: Game, mind: Mind, hero: int) -> bool:
    carriers = EMPTY
    for thing in our_goals(mind).cargo:
        carriers |= only(game.pieces[thing].holder)
    return bool(carriers & on_board(game) - only(hero))


@kernel
def _readiness_to_leave(game: Game, mind: Mind, hero: int, turns: float) -> float:
    """A hero who has left can do no more. So he stays while there is work, and time to leave later."""
    work = mind.memory.undelivered | our_goals(mind).quarry & on_board(game)
    if turns + _LEAVING_TURNS > turns_left(game, Side.HEROES):
        return 1.0 if turns_left(game, Side.HEROES) or not work else _EARLY_EXIT
    if not work:  # one who can leave at will stays to see the other carriers out
        helps = teleport_of(game, mind, hero) != NONE and _other_carriers(game, mind, hero)
        return _LAST_OUT if helps else 1.0
    if len(game.scenario.heroes & on_board(game)) == 1:
        return 0.0
    laden = game.pieces[hero].movement < unit_of(game, hero).movement
    hurt = 1 - life(game, hero) / game.scenario.sheets[hero].gems
    return _EARLY_EXIT * (1 + _EARLY_AND_LADEN * laden + _EARLY_AND_HURT * hurt)


@kernel
def _kind_of(game: Game, mind: Mind, hero: int, errand: Errand) -> int:
    """The Lean that bears on an errand."""
    if errand.want == Want.KILL:
        return Lean.HUNT if errand.target in our_goals(mind).quarry else Lean.RESCUE
    if errand.want == Want.TAKE and game.pieces[errand.target].holder != NONE:
        return Lean.RELAY
    if errand.want == Want.TAKE:
        return Lean.HAUL if is_heavy(game, hero, errand.target) else Lean.FETCH
    if errand.want == Want.CARRY or errand.want == Want.EXIT:
        return Lean.DELIVER
    if errand.want == Want.PROTECT:
        return Lean.ESCORT
    return Lean.SEARCH if errand.want == Want.SEARCH else Lean.OTHER_ERRAND


@kernel
def _is_on(mind: Mind, hero: int, errand: Errand) -> bool:
    held = mind.memory.intents[hero].errand
    return held.want == errand.want and bool(held.areas & errand.areas)


@kernel
def _appeal(game: Game, mind: Mind, traveller: Traveller, errand: Errand, turns: float, resting: Bits) -> float:
    """Worth for each turn that it would take him."""
    hero, worth, area = traveller.hero, errand.worth, first(errand.areas)
    if turns >= NO_WAY:
        return 0.0
    if turns * traveller.speed < traveller.stride + 0.5:
        worth *= leaning(mind, Lean.AT_ONCE)
    if is_vital(game, mind, hero) and errand.want == Want.KILL and len(game.scenario.heroes & on_board(game)) > 1:
        return 0.0  # the others hunt
    if errand.want == Want.KILL:
        blow = blow_past_armor(game, mind, hero, errand.target, life(game, hero))
        worth *= mind.weights.hunting * min(1.0, _FEEBLE + blow / (life(game, errand.target) + 2))
        if errand.target == main_quarry(game, mind):
            worth *= 1 + _OPENING * max(0.0, mind.memory.breach) ** 2 * mind.memory.intents[hero].part
    elif errand.want == Want.TAKE:
        carrier, delivery = game.pieces[errand.target].holder, _delivery(game, mind, hero, errand, area)
        if delivery >= NO_WAY or not can_lift(game, hero, errand.target):
            return 0.0
        if carrier != NONE and turns + delivery + _HANDOVER >= _delivery(game, mind, carrier, errand, area):
            return 0.0
        turns += _WAY_BACK * leaning(mind, Lean.WAY_BACK) * delivery
    elif errand.want == Want.PROTECT:
        worth *= teleport_of(game, mind, errand.target) == NONE
    elif errand.want == Want.CARRY:
        worth *= _readiness_to_leave(game, mind, hero, turns) if leaves_the_board(mind, errand) else 1.0
    elif area in mind.memory.foe_areas and traveller.teleport == NONE:
        turns += _WAY_OUT * leaning(mind, Lean.WAY_OUT) * breakout(game, mind, hero, area)
    turns += _DANGER * (leaning(mind, Lean.DANGER) - 1) * (0.0 if area == NONE else mind.memory.threat[area])
    quarry = main_quarry(game, mind)
    if quarry != NONE and area != NONE:
        apart = game.scenario.distance[area][game.pieces[quarry].area]
        worth *= 1 + (leaning(mind, Lean.BY_THE_QUARRY) - 1) / (1 + apart)
    worth *= _HABIT * leaning(mind, Lean.HABIT) if _is_on(mind, hero, errand) else 1.0
    worth *= leaning(mind, Lean.OPTIONAL) if our_goals(mind).steps[errand.goal].optional else 1.0
    for other in resting if errand.want != Want.KILL else EMPTY:
        worth *= _STANDING_IN * leaning(mind, Lean.STAND_IN) if _is_on(mind, other, errand) else 1.0
    worth *= leaning(mind, _kind_of(game, mind, hero, errand))
    return worth / (_PATIENCE * leaning(mind, Lean.PATIENCE) + max(0.0, turns - _RESTED * reserve(game, hero)))


@kernel
def _pressure(game: Game, mind: Mind, hero: int, errand: Errand, turns: float) -> float:
    """By the turns that he could lose and still finish his errand, and carry out what it yields."""
    if game.scenario.time_out == Side.HEROES:
        return 0.0
    turns, exits = turns + _SPARE_TURNS, game.tags[Tag.EXITS]
    if our_goals(mind).cargo and exits and errand.areas and not leaves_the_board(mind, errand):
        turns += (journey(game, mind, hero, first(errand.areas), exits) + 2) / (game.pieces[hero].movement + 2)
    if errand.want == Want.SEARCH:
        turns += _EACH_SUSPECT * len(game.pieces[errand.target].suspects)
    return 1 / (1 + max(0.0, turns_left(game, Side.HEROES) + 1 - turns)) ** 2


@kernel
def _resting(game: Game) -> Bits:
    """They keep the errands that they had when they chose to rest."""
    return game.scenario.heroes & on_board(game) - actors(game) if game.decision == Decision.HERO_ACTION else EMPTY


@kernel
def _situation(game: Game, mind: Mind) -> int:
    """Changes when the errands may have."""
    key = game.turn + 256 * (len(game.tags[Tag.EXITS]) + len(game.scenario.heroes & on_board(game)))
    key += 65536 * len(mind.memory.captors & on_board(game))
    key += 2**24 * (reserve(game, OVERLORD_PURSE) <= _SHORT_OF_GUARD and main_quarry(game, mind) != NONE)
    key += 2**32 * len(_resting(game))
    for piece in our_goals(mind).watched:
        state = game.pieces[piece]
        key = mix(key, state.place + 8 * (state.holder + 256 * len(state.suspects)))
    return key


@kernel
def _share_out(game: Game, mind: Mind, idle: Bits, errands: Errands, appeals: Appeals) -> None:
    """The best match first."""
    teamwork = mind.weights.teamwork * (1 + _ALL_AT_ONCE * max(0.0, mind.memory.breach))
    while idle:
        taker, taken, most = NONE, NONE, _WORTHWHILE
        for hero in idle:
            for index in range(errands.count):
                if appeals.of[hero][index] > most:
                    taker, taken, most = hero, index, appeals.of[hero][index]
        if taker == NONE:
            return
        errand = errands.open[taken]
        mind.memory.intents[taker].errand = errand
        mind.memory.intents[taker].pressure = _pressure(game, mind, taker, errand, appeals.turns[taker][taken])
        idle -= only(taker)
        for hero in idle:
            appeals.of[hero][taken] *= teamwork if errand.want == Want.KILL else _FOLLOWING


@kernel
def assign_errands(game: Game, mind: Mind) -> bool:
    """Give each hero the errand that suits him best. Whether anything had changed."""
    memory = mind.memory
    if memory.situation == _situation(game, mind):
        return False
    errands, appeals, resting = scratch(Errands), scratch(Appeals), _resting(game)
    heroes = game.scenario.heroes & on_board(game) - resting
    list_errands(game, mind, errands)
    weigh_siege(game, mind)
    cues = read_board(game, mind, scratch(Cues))
    for hero in heroes:
        lean(mind, Moment.ERRAND, hero, read_hero(game, mind, hero, cues))
        traveller = pack(game, mind, hero, scratch(Traveller))
        chart = chart_for(game, mind, hero)
        for index in range(errands.count):
            errand = errands.open[index]
            turns = turns_to(game, mind, chart, traveller, errand.areas) if hero in errand.who else NO_WAY
            appeal = _appeal(game, mind, traveller, errand, turns, resting) * whim(mind, hero * MAX_ERRANDS + index)
            appeals.of[hero][index], appeals.turns[hero][index] = appeal, turns
        intent = memory.intents[hero]
        intent.errand.want, intent.errand.ability, intent.errand.areas, intent.steps = Want.NOTHING, NONE, EMPTY, 0
        intent.initiative, intent.arrived, intent.pressure = leaning(mind, Lean.INITIATIVE), False, 0.0
    _share_out(game, mind, heroes, errands, appeals)
    note_blockers(game, mind)
    memory.situation, memory.routed = _situation(game, mind), EMPTY
    return True
