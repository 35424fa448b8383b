"""Sharing the subgoals out among the heroes."""

from typing import Annotated

from sim.ai.analysis.goals import Want
from sim.ai.evaluation.assault import weigh_assault
from sim.ai.evaluation.blockers import note_blockers
from sim.ai.evaluation.combat_strength import blow_past_armor
from sim.ai.evaluation.goal_status import is_winning
from sim.ai.evaluation.hauling import turns_to_deliver
from sim.ai.evaluation.item_values import gain_from, is_heavy
from sim.ai.evaluation.piece_values import main_quarry, turns_left
from sim.ai.evaluation.subgoals import MAX_SUBGOALS, Subgoals, destination_of, has_work_left, list_subgoals
from sim.ai.evaluation.travel_time import Traveller, breakout, journey, leaves_the_board, pack, teleport_of, turns_to
from sim.ai.heuristic.multiplier_features import read_board, read_hero
from sim.ai.heuristic.multipliers import set_multipliers
from sim.ai.mind import Mind, Subgoal, multiplier, our_goals, routes_for
from sim.ai.multipliers.heads import Head, Multiplier
from sim.ai.multipliers.network import Features
from sim.ai.search.perturbation import jitter
from sim.engine.legality import actors
from sim.engine.queries.gems import life, reserve
from sim.engine.queries.stats import on_board, unit_of
from sim.engine.rules.manipulation import can_lift
from sim.engine.state.codes import Side, Tag
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game
from sim.engine.state.limits import MAX_HEROES
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import Array, Record, scratch

_PATIENCE = 0.23  # turns: keeps a near subgoal from outweighing all else
_WAY_BACK = 0.81  # how much the turns to deliver a thing count, beside those to fetch it
_HANDOVER = 0.3  # turns that another carrier must save
_WAY_OUT = 0.16  # turns for each gem that it will cost to leave the place
_FEEBLE = 0.066  # the appeal of a hunt to a hero who cannot hurt the quarry
_OPENING = 1.5  # and how much more to one who could help kill it this turn
_A_GOOD_WEAPON = 8.0  # its worth to a hero who has none
_ONE_MORE = 0.1  # the appeal of a second thing to a hero who has yet to use the first
_DANGER = 0.03  # turns lost for each wound that threatens there, at a multiplier of 2
_RESTED = 0.023  # turns saved by each gem in his Reserve
_SHORT_OF_GUARD = 2  # gems
_HABIT = 1.5  # the appeal of the subgoal that he already has
_WINNING_STEP = 20.0  # and of one that would win the game this turn
_WORTHWHILE = 0.012  # the least appeal that is better than resting
_ALL_AT_ONCE = 0.43  # how much more readily a second hero joins the hunt for a breach
_FOLLOWING = 0.026  # that of one that another has taken
_STANDING_IN = 0.4  # or that another will take up when he has rested
_EARLY_EXIT = 0.16  # that of leaving the board while others still have work
_EARLY_AND_LADEN = 2.9  # how much more with a load that slows him
_EARLY_AND_HURT = 1.3
_LAST_OUT = 0.3
_LEAVING_TURNS = 1.4  # that he allows for trouble on the way out
_SPARE_TURNS = 0.83  # that a subgoal is reckoned to need after the journey
_EACH_SUSPECT = 0.14  # and for each other place left to search


class Appeals(Record):
    of: Annotated[Array[Annotated[Array[float], MAX_SUBGOALS]], MAX_HEROES]
    turns: Annotated[Array[Annotated[Array[float], MAX_SUBGOALS]], MAX_HEROES]  # to get there


@kernel
def _delivery(game: Game, mind: Mind, hero: int, subgoal: Subgoal, origin: int) -> float:
    goal = our_goals(mind).steps[subgoal.goal]
    if goal.want != Want.CARRY or not destination_of(game, goal):
        return 0.0
    return turns_to_deliver(game, mind, hero, subgoal.target, origin, destination_of(game, goal))


@kernel
def _other_carriers(game: Game, mind: Mind, hero: int) -> bool:
    carriers = EMPTY
    for thing in our_goals(mind).cargo:
        carriers |= only(game.pieces[thing].holder)
    return bool(carriers & on_board(game) - only(hero))


@kernel
def _readiness_to_leave(game: Game, mind: Mind, hero: int, subgoal: Subgoal, turns: float) -> float:
    """A hero who has left can do no more. So he stays while there is work, and time to leave later."""
    if is_winning(mind, subgoal):
        return 1.0
    left, teleports = turns_left(game, Side.HEROES), teleport_of(game, mind, hero) != NONE
    late, alone = turns + _LEAVING_TURNS > left, len(game.scenario.heroes & on_board(game)) == 1
    if not has_work_left(game, mind):  # one who can leave at will stays to see the other carriers out
        return _LAST_OUT if teleports and not late and _other_carriers(game, mind, hero) else 1.0
    laden = game.pieces[hero].movement < unit_of(game, hero).movement
    # His load is only a part of the win. Unless it slows him, or he must set out now, he helps to get the rest.
    if our_goals(mind).steps[subgoal.goal].serves and (alone or left == 0 or teleports or not (laden or late)):
        return 0.0
    if late:
        return 1.0 if left else _EARLY_EXIT
    hurt = 1 - life(game, hero) / game.scenario.sheets[hero].gems
    return 0.0 if alone else _EARLY_EXIT * (1 + _EARLY_AND_LADEN * laden + _EARLY_AND_HURT * hurt)


@kernel
def _kind_of(game: Game, mind: Mind, hero: int, subgoal: Subgoal) -> int:
    """The Multiplier that bears on a subgoal."""
    if subgoal.want == Want.KILL:
        return Multiplier.HUNT if subgoal.target in our_goals(mind).quarry else Multiplier.RESCUE
    if subgoal.want == Want.TAKE and game.pieces[subgoal.target].holder != NONE:
        return Multiplier.RELAY
    if subgoal.want == Want.TAKE:
        return Multiplier.HAUL if is_heavy(game, hero, subgoal.target) else Multiplier.FETCH
    if subgoal.want == Want.CARRY or subgoal.want == Want.EXIT:
        return Multiplier.DELIVER
    if subgoal.want == Want.PROTECT:
        return Multiplier.ESCORT
    return Multiplier.SEARCH if subgoal.want == Want.SEARCH else Multiplier.OTHER_SUBGOAL


@kernel
def _is_on(mind: Mind, hero: int, subgoal: Subgoal) -> bool:
    held = mind.memory.intents[hero].subgoal
    return held.want == subgoal.want and bool(held.areas & subgoal.areas)


@kernel
def _appeal(game: Game, mind: Mind, traveller: Traveller, subgoal: Subgoal, turns: float, resting: Bits) -> float:
    """Worth for each turn that it would take him."""
    hero, worth, area = traveller.hero, subgoal.worth, first(subgoal.areas)
    if turns >= NO_WAY:
        return 0.0
    if turns * traveller.speed < traveller.stride + 0.5:
        worth *= multiplier(mind, Multiplier.AT_ONCE)
        worth *= _WINNING_STEP if is_winning(mind, subgoal) and subgoal.want != Want.KILL else 1.0
    expendable = game.scenario.heroes & on_board(game) - our_goals(mind).wards
    if subgoal.want == Want.KILL and expendable and hero not in expendable:
        return 0.0  # the others hunt
    if subgoal.want == Want.KILL:
        blow = blow_past_armor(game, mind, hero, subgoal.target, life(game, hero))
        worth *= mind.weights.hunting * min(1.0, _FEEBLE + blow / (life(game, subgoal.target) + 2))
        if subgoal.target == main_quarry(game, mind):
            worth *= 1 + _OPENING * max(0.0, mind.memory.breach) ** 2 * mind.memory.intents[hero].part
    elif subgoal.want == Want.TAKE:
        carrier, delivery = game.pieces[subgoal.target].holder, _delivery(game, mind, hero, subgoal, area)
        if delivery >= NO_WAY or not can_lift(game, hero, subgoal.target):
            return 0.0
        if carrier != NONE and turns + delivery + _HANDOVER >= _delivery(game, mind, carrier, subgoal, area):
            return 0.0
        if our_goals(mind).steps[subgoal.goal].want == Want.EQUIP:
            worth *= max(0.0, gain_from(game, mind, hero, subgoal.target)) / _A_GOOD_WEAPON
        elif our_goals(mind).actions and game.pieces[hero].things & our_goals(mind).steps[subgoal.goal].targets:
            worth *= _ONE_MORE * (not is_heavy(game, hero, subgoal.target))
        turns += _WAY_BACK * multiplier(mind, Multiplier.WAY_BACK) * delivery
    elif subgoal.want == Want.PROTECT:
        worth *= teleport_of(game, mind, subgoal.target) == NONE
    elif subgoal.want == Want.CARRY:
        worth *= _readiness_to_leave(game, mind, hero, subgoal, turns) if leaves_the_board(mind, subgoal) else 1.0
    elif area in mind.memory.foe_areas and traveller.teleport == NONE:
        turns += _WAY_OUT * multiplier(mind, Multiplier.WAY_OUT) * breakout(game, mind, hero, area)
    turns += _DANGER * (multiplier(mind, Multiplier.DANGER) - 1) * (0.0 if area == NONE else mind.memory.threat[area])
    quarry = main_quarry(game, mind)
    if quarry != NONE and area != NONE:
        apart = game.scenario.distance[area][game.pieces[quarry].area]
        worth *= 1 + (multiplier(mind, Multiplier.BY_THE_QUARRY) - 1) / (1 + apart)
    worth *= _HABIT * multiplier(mind, Multiplier.HABIT) if _is_on(mind, hero, subgoal) else 1.0
    worth *= multiplier(mind, Multiplier.OPTIONAL) if our_goals(mind).steps[subgoal.goal].optional else 1.0
    for other in resting if subgoal.want != Want.KILL else EMPTY:
        worth *= _STANDING_IN * multiplier(mind, Multiplier.STAND_IN) if _is_on(mind, other, subgoal) else 1.0
    worth *= multiplier(mind, _kind_of(game, mind, hero, subgoal))
    return worth / (_PATIENCE * multiplier(mind, Multiplier.PATIENCE) + max(0.0, turns - _RESTED * reserve(game, hero)))


@kernel
def _pressure(game: Game, mind: Mind, hero: int, subgoal: Subgoal, turns: float) -> float:
    """By the turns that he could lose and still finish his subgoal, and carry out what it yields."""
    if game.scenario.time_out == Side.HEROES:
        return 0.0
    turns, exits = turns + _SPARE_TURNS, game.tags[Tag.EXITS]
    goals = our_goals(mind)
    if (goals.leaves or bool(goals.cargo)) and exits and subgoal.areas and not leaves_the_board(mind, subgoal):
        turns += (journey(game, mind, hero, first(subgoal.areas), exits) + 2) / (game.pieces[hero].movement + 2)
    if subgoal.want == Want.SEARCH:
        turns += _EACH_SUSPECT * len(game.pieces[subgoal.target].suspects)
    return 1 / (1 + max(0.0, turns_left(game, Side.HEROES) + 1 - turns)) ** 2


@kernel
def _resting(game: Game) -> Bits:
    """They keep the subgoals that they had when they chose to rest."""
    return game.scenario.heroes & on_board(game) - actors(game) if game.decision == Decision.HERO_ACTION else EMPTY


@kernel
def _situation(game: Game, mind: Mind) -> int:
    """Changes when the subgoals may have."""
    key = game.turn + 256 * (len(game.tags[Tag.EXITS]) + len(game.scenario.heroes & on_board(game)))
    key += 65536 * len(mind.memory.captors & on_board(game))
    key += 2**24 * (reserve(game, OVERLORD_PURSE) <= _SHORT_OF_GUARD and main_quarry(game, mind) != NONE)
    key += 2**32 * len(_resting(game)) + 2**40 * len(mind.memory.met) + 2**48 * len(mind.memory.winning)
    for piece in our_goals(mind).watched:
        state = game.pieces[piece]
        key = mix(key, state.place + 8 * (state.holder + 256 * len(state.suspects)))
    return key


@kernel
def _share_out(game: Game, mind: Mind, idle: Bits, subgoals: Subgoals, appeals: Appeals) -> None:
    """The best match first."""
    teamwork = mind.weights.teamwork * (1 + _ALL_AT_ONCE * max(0.0, mind.memory.breach))
    while idle:
        taker, taken, most = NONE, NONE, _WORTHWHILE
        for hero in idle:
            for index in range(subgoals.count):
                if appeals.of[hero][index] > most:
                    taker, taken, most = hero, index, appeals.of[hero][index]
        if taker == NONE:
            return
        subgoal = subgoals.open[taken]
        mind.memory.intents[taker].subgoal = subgoal
        mind.memory.intents[taker].pressure = _pressure(game, mind, taker, subgoal, appeals.turns[taker][taken])
        idle -= only(taker)
        for hero in idle:
            appeals.of[hero][taken] *= (
                teamwork if subgoal.want == Want.KILL else 1.0 if subgoal.together else _FOLLOWING
            )


@kernel
def assign_subgoals(game: Game, mind: Mind) -> bool:
    """Give each hero the subgoal that suits him best. Whether anything had changed."""
    memory = mind.memory
    if memory.situation == _situation(game, mind):
        return False
    subgoals, appeals, resting = scratch(Subgoals), scratch(Appeals), _resting(game)
    heroes = game.scenario.heroes & on_board(game) - resting
    list_subgoals(game, mind, subgoals)
    weigh_assault(game, mind)
    features = read_board(game, mind, scratch(Features))
    for hero in heroes:
        set_multipliers(mind, Head.SUBGOAL, hero, read_hero(game, mind, hero, features))
        traveller = pack(game, mind, hero, scratch(Traveller))
        routes = routes_for(game, mind, hero)
        for index in range(subgoals.count):
            subgoal = subgoals.open[index]
            turns = turns_to(game, mind, routes, traveller, subgoal.areas) if hero in subgoal.who else NO_WAY
            appeal = _appeal(game, mind, traveller, subgoal, turns, resting) * jitter(mind, hero * MAX_SUBGOALS + index)
            appeals.of[hero][index], appeals.turns[hero][index] = appeal, turns
        intent = memory.intents[hero]
        intent.subgoal.want, intent.subgoal.ability, intent.subgoal.areas, intent.steps = Want.NOTHING, NONE, EMPTY, 0
        intent.initiative, intent.arrived, intent.pressure = multiplier(mind, Multiplier.INITIATIVE), False, 0.0
    _share_out(game, mind, heroes, subgoals, appeals)
    note_blockers(game, mind)
    memory.situation, memory.routed = _situation(game, mind), EMPTY
    return True
