"""What one model of a tile, or an ally, should do with its activation."""

from sim.ai.analysis.goals import Want
from sim.ai.analysis.odds import chance_of
from sim.ai.analysis.routes import RouteTable, count_hindering
from sim.ai.evaluation.combat_strength import best_weapon, passive_defence
from sim.ai.evaluation.goal_status import has_lapsed
from sim.ai.evaluation.piece_values import WINNING, horizon, is_carrier, piece_value, turns_left
from sim.ai.evaluation.threats import expected_wounds
from sim.ai.evaluation.travel_time import teleport_of
from sim.ai.evaluation.ward_danger import Dangers, dangers_to
from sim.ai.heuristic.attacks import harm_worth
from sim.ai.heuristic.overlord.errands import errand_areas, errand_worth, presses
from sim.ai.heuristic.overlord.porters import onward_share
from sim.ai.heuristic.reachable_areas import is_stuck
from sim.ai.mind import Mind, multiplier, odds_of, our_goals, routes_for, their_goals
from sim.ai.multipliers.heads import Multiplier
from sim.engine.queries.board import areas_of_all, has_room, is_blocked, move_hindering, neighbours, sight
from sim.engine.queries.exertion import most_bought
from sim.engine.queries.gems import life, reserve
from sim.engine.queries.stats import beside, bonus, enemies_of, has, has_right, is_banned, is_hero, on_board, unit_of
from sim.engine.queries.targets import is_hemmed_in, is_within_range, may_target, melee_pot, ranged_pot
from sim.engine.rules.combat.attacks import WEB_DICE, shooting_hindering
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.state.codes import Ban, Blow, Right, Side, Skill, Stat
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Record, scratch

_ERRAND_GEM = 1.5  # spent on an errand that presses: it is neither spare, nor better kept for Guard
_HAULING_BIAS = 0.5
_PRUDENCE = 3.0  # how much a model that must not die weighs its peril against such an errand,
_DUTY = 0.3  # and what is left of the errand's worth at worst
_NEXT_TIME = 0.2  # or once it has acted, and can only take up its place
_ALLY_ADVANCE = 0.44
_FORCED_MARCH = 0.55  # a bought point that only brings a model closer, against a free one
_GOAL_ADVANCE = 0.66
_WATCHING_BLOCKER = 1.5
_WATCHING = 0.5  # at a multiplier of 2
_HINDERING = 0.5  # likewise
_WEB = 5.0  # a web, against being blocked
_PIN_CARRIER = 1.4  # how much more a carrier is worth holding, in `priority`
_PIN_HUNTER = 0.81  # and the hero whom a ward must fear most
_PIN_LATE = 0.63  # and anyone as time runs out
_PIN_TOUGH = 0.11  # and for each point of the blocker's life
_PIN_BY_WARD = 0.035  # what is left of that when he stands by the ward
_PIN_SETTLED = 0.2  # and when the heroes have nowhere to go
_PIN_AGAIN = 0.16  # and when he is blocked already
_STAY = 0.13  # and for a blocker who is there now
_CROWD_CARRIER = 0.48  # how much more hindering a carrier is worth
_PERIL = 1.0  # how much worse it is for a ward when a blow may kill it
_GUARD_COUNTED = 1.1  # of the Overlord's Reserve, against that blow
_ALOOF = 0.14  # each border between a ward and the hero whom it fears
_LAST_STAND = 3.0  # how much more it fears the last turn that it has to live through
_WARD_BLOW = 0.85  # how much a ward cares to attack


class Order(Record):
    """Go toward `heading`, buying at most `gems` points. Its worth is net of them."""

    heading: Bits
    gems: int
    worth: float
    bias: float  # the part of its worth that only keeps the model to its errand, and is not worth a tile's price


class March(Record):
    """How far a model can go."""

    base: int  # after the hindering where it stands; may be below 0
    bought: int
    price: float
    advance: float  # what closing in is worth, as a share of the attack to come


@kernel
def attack_worth(game: Game, mind: Mind, model: int, origin: int, target: int, blow: int) -> float:
    weapon = best_weapon(game, mind, model) if blow == Blow.MELEE else NONE
    floor = fixed_armor(game, target, blow, weapon, model)
    floor -= bonus(game, model, Stat.MELEE_BONUS if blow == Blow.MELEE else Stat.RANGED_BONUS, weapon, target)
    if blow == Blow.MELEE:
        odds = odds_of(game, mind, melee_pot(game, model, origin, target, weapon, 0))
        return harm_worth(game, mind, target, odds, floor)
    floor += shooting_hindering(game, model, origin)
    if blow == Blow.RANGED:
        return harm_worth(
            game, mind, target, odds_of(game, mind, ranged_pot(game, model, origin, target, NONE, 0)), floor
        )
    if game.pieces[target].webbed or target not in game.scenario.models:
        return 0.0
    return _WEB * pin_worth(game, mind, target) * chance_of(odds_of(game, mind, WEB_DICE), floor + 2)


@kernel
def forget_blows(game: Game, mind: Mind) -> None:
    for unit in range(game.scenario.unit_count):
        mind.memory.sized[unit] = EMPTY


@kernel
def _melee_worth(game: Game, mind: Mind, model: int, target: int) -> float:
    """The same for all the plain models of a unit, until `forget_blows`."""
    memory, state, unit = mind.memory, game.pieces[model], game.scenario.pieces[model].unit
    if state.things | state.modifiers or not is_hero(game, target):
        return attack_worth(game, mind, model, game.pieces[target].area, target, Blow.MELEE)
    if target not in memory.sized[unit]:
        memory.sized[unit] |= only(target)
        memory.blows[unit][target] = attack_worth(game, mind, model, game.pieces[target].area, target, Blow.MELEE)
    return memory.blows[unit][target]


@kernel
def pin_worth(game: Game, mind: Mind, target: int) -> float:
    """Of keeping an enemy where he stands."""
    turns = turns_left(game, Side.HEROES)
    if not is_hero(game, target) or turns == 0 or teleport_of(game, mind, target) != NONE:
        return 0.0
    pressing = _PIN_CARRIER * is_carrier(game, mind, target) + _PIN_HUNTER * (target in mind.memory.threats)
    worth = mind.weights.blocking * multiplier(mind, Multiplier.BLOCKING) * (1 + _PIN_LATE / turns)
    worth *= mind.memory.hero_multipliers[target].holding
    worth *= 1 + mind.weights.priority * multiplier(mind, Multiplier.PRIORITY) * pressing
    if beside(game, target) & our_goals(mind).wards:
        return worth * _PIN_BY_WARD
    return worth if their_goals(mind).count else worth * _PIN_SETTLED


@kernel
def _presence(game: Game, mind: Mind, model: int, target: int) -> float:
    """Of standing with an enemy, attack aside."""
    area = game.pieces[target].area
    if not is_hero(game, target) or has(game, target, Skill.EVASIVE):
        return 0.0
    if has(game, model, Skill.BLOCKING | Skill.CONSTRICTION):
        share = _STAY if area == game.pieces[model].area else _PIN_AGAIN if is_blocked(game, target, area) else 1.0
        return share * pin_worth(game, mind, target) * (1 + _PIN_TOUGH * game.pieces[model].life)
    if turns_left(game, Side.HEROES) == 0 or area == game.pieces[model].area:
        return 0.0
    return (
        mind.weights.crowding
        * multiplier(mind, Multiplier.CROWDING)
        * (1 + _CROWD_CARRIER * is_carrier(game, mind, target))
    )


@kernel
def _offer(order: Order, march: March, heading: Bits, points: int, gain: float, advance: float) -> None:
    """Getting there now if the gain pays for it, or else closing in."""
    gems = max(0, points - march.base) if points else 0
    if points >= NO_WAY:
        return
    if gems <= march.bought and gain - gems * march.price > order.worth:
        order.heading, order.gems, order.worth, order.bias = heading, gems, gain - gems * march.price, 0.0
    each = advance * gain / (points + 1)
    bought = min(gems - 1, march.bought) if each * _FORCED_MARCH > march.price else 0
    closer = each * march.base + bought * (each * _FORCED_MARCH - march.price)
    if gems and closer > order.worth:
        order.heading, order.gems, order.worth, order.bias = heading, bought, closer, 0.0


@kernel
def _offer_attack(
    game: Game, mind: Mind, model: int, target: int, march: March, routes: RouteTable, order: Order
) -> None:
    area, here, unit, advance = game.pieces[target].area, game.pieces[model].area, unit_of(game, model), march.advance
    if unit.melee and may_target(game, model, target, Blow.MELEE):
        gain = _melee_worth(game, mind, model, target)
        if has_room(game, model, area):
            presence = _presence(game, mind, model, target)
            if is_hero(game, target):
                presence += _HINDERING * (mind.memory.hero_multipliers[target].hindering - 1)
            _offer(order, march, only(area), routes.cost[here][area], gain + presence, advance)
        reaches = has(game, model, Skill.REACH) or has_right(game, model, Right.STRIKE_ADJACENT, NONE, target)
        if not has_room(game, model, area) or reaches:
            for beyond in neighbours(game, area):
                near = routes.cost[here][area] - routes.cost[here][beyond] <= 2
                if near and has_room(game, model, beyond) and not is_hemmed_in(game, model, beyond):
                    _offer(order, march, only(beyond), routes.cost[here][beyond], gain, advance)
    blow = Blow.WEB if has(game, model, Skill.WEB_PROJECTION) else Blow.RANGED
    if (unit.ranged or blow == Blow.WEB) and may_target(game, model, target, Blow.RANGED):
        nearest = NONE
        for post in sight(game, area) - only(NONE if area == here else area):
            nearer = nearest == NONE or routes.cost[here][post] < routes.cost[here][nearest]
            if nearer and has_room(game, model, post) and is_within_range(game, model, post, target):
                nearest = post
        if nearest != NONE:
            gain = attack_worth(game, mind, model, nearest, target, blow)
            _offer(order, march, only(nearest), routes.cost[here][nearest], gain, advance)


@kernel
def _offer_errand(
    game: Game, mind: Mind, model: int, index: int, area: int, march: March, routes: RouteTable, order: Order
) -> None:
    goal, here, before = our_goals(mind).steps[index], game.pieces[model].area, order.worth
    held, points = game.areas[area].pieces & game.sides[mind.side] - only(model), routes.cost[here][area]
    short = max(0, points - max(0, march.base + march.bought))
    gain = errand_worth(game, mind, goal, bool(held), short) * onward_share(game, model, goal, area)
    if model in our_goals(mind).wards and presses(game, mind, goal):
        has_struck = game.decision == Decision.UNIT_ACTION and game.pieces[model].attacked
        gain *= _NEXT_TIME if has_struck else 1.0
        gain = gain if short else max(gain * _DUTY, gain - _PRUDENCE * _peril(game, mind, model, area))
    _offer(order, march, only(area), points, gain, _GOAL_ADVANCE)
    hauls, stands = goal.want == Want.CARRY or goal.want == Want.TAKE, goal.want in (Want.HOLD, Want.REACH)
    if order.worth > before and presses(game, mind, goal):
        order.bias = order.worth * (1.0 if stands and area == here else _HAULING_BIAS * hauls)
    if index in mind.memory.winning and not (hauls or (held and goal.want == Want.HOLD and not goal.together)):
        _offer(order, march, only(area), points + int(goal.want == Want.EXIT), WINNING, 0.0)


@kernel
def _offer_goals(game: Game, mind: Mind, model: int, march: March, routes: RouteTable, order: Order) -> bool:
    """Whether it has an errand that its side cannot win without."""
    goals, price, is_needed = our_goals(mind), march.price, False
    for index in range(goals.count):
        goal = goals.steps[index]
        if model in goal.who and not has_lapsed(game, mind, index):
            march.price = _ERRAND_GEM if presses(game, mind, goal) and turns_left(game, mind.side) > 0 else price
            for area in errand_areas(game, mind, model, goal):
                _offer_errand(game, mind, model, index, area, march, routes, order)
                is_needed |= presses(game, mind, goal)
    march.price = price
    return is_needed


@kernel
def _offer_watch(
    game: Game, model: int, posts: Bits, keenness: float, march: March, routes: RouteTable, order: Order
) -> None:
    """Wait where the heroes will have to come. A blocker is best at that."""
    gain = (keenness - 1) * (_WATCHING_BLOCKER if has(game, model, Skill.BLOCKING) else _WATCHING)
    for area in posts if gain > 0 else EMPTY:
        if has_room(game, model, area):
            _offer(order, march, only(area), routes.cost[game.pieces[model].area][area], gain, _GOAL_ADVANCE)


@kernel
def _exposure(game: Game, mind: Mind, model: int, area: int, dangers: Dangers) -> float:
    if mind.side == Side.HEROES:
        wounds = expected_wounds(game, mind, area, passive_defence(game, mind, model))
        return piece_value(game, mind, model)[1] * min(1.0, wounds)
    if turns_left(game, Side.HEROES) == 0:
        return 0.0
    damage, hunter = dangers.at[area] + mind.memory.doom[area], first(mind.memory.threats & on_board(game))
    damage += _PERIL * max(0.0, damage + 2 - life(game, model) - _GUARD_COUNTED * reserve(game, OVERLORD_PURSE))
    away = 0 if hunter == NONE else min(10, game.scenario.distance[game.pieces[hunter].area][area])
    last = turns_left(game, Side.HEROES) == 1 and game.scenario.time_out == Side.OVERLORD
    return (
        mind.weights.evasion
        * multiplier(mind, Multiplier.EVASION)
        * (damage - _ALOOF * away)
        * (_LAST_STAND if last else 1.0)
    )


@kernel
def _peril(game: Game, mind: Mind, model: int, area: int) -> float:
    """To a model that must not die, of going to an area instead of staying."""
    here = game.pieces[model].area
    areas = only(area) | only(here) if mind.side == Side.OVERLORD else EMPTY
    dangers = dangers_to(game, mind, model, areas, scratch(Dangers))
    return max(0.0, _exposure(game, mind, model, area, dangers) - _exposure(game, mind, model, here, dangers))


@kernel
def _plan_refuge(
    game: Game, mind: Mind, model: int, is_busy: bool, march: March, routes: RouteTable, order: Order
) -> None:
    """A model that must not die goes where it is safest, and fights only what it finds there, if it is not busy."""
    here, reachable = game.pieces[model].area, EMPTY
    for area in range(game.scenario.area_count):
        if area == here or (routes.cost[here][area] <= march.base + march.bought and has_room(game, model, area)):
            reachable |= only(area)
    dangers = dangers_to(game, mind, model, reachable if mind.side == Side.OVERLORD else EMPTY, scratch(Dangers))
    exposed = _exposure(game, mind, model, here, dangers)
    spent = game.pieces[model].attacked and model in mind.memory.acted and game.decision == Decision.UNIT_ACTION
    strikes = unit_of(game, model).melee != 0 and not (spent or is_busy) and not is_banned(game, model, Ban.MELEE)
    for area in reachable:
        gems = 0 if area == here else max(0, routes.cost[here][area] - march.base)
        worth, blow = exposed - _exposure(game, mind, model, area, dangers) - gems * march.price, 0.0
        for foe in game.areas[area].pieces & (enemies_of(game, model) | mind.memory.fatal) if strikes else EMPTY:
            blow = max(blow, _WARD_BLOW * attack_worth(game, mind, model, area, foe, Blow.MELEE))
        if worth + blow > order.worth + 0.01:
            order.heading, order.gems, order.worth, order.bias = only(area), gems, worth + blow, 0.0


@kernel
def plan_order(game: Game, mind: Mind, model: int, base: int, gems: int, price: float, order: Order) -> Order:
    here, march = game.pieces[model].area, scratch(March)
    order.heading, order.gems, order.worth, order.bias = EMPTY, 0, 0.0, 0.0
    routes, hindered = routes_for(game, mind, model), move_hindering(game, model, here)
    if hindered and routes.ways[here] & game.scenario.areas[here].gaps:
        routes, hindered = count_hindering(game, model, routes, scratch(RouteTable)), 0
    march.base, march.price = base - hindered, price * multiplier(mind, Multiplier.MARCHING)
    march.bought = 0 if is_banned(game, model, Ban.BENEFITS) else min(gems, most_bought(game, model))
    if is_stuck(game, model) or is_blocked(game, model, here):
        march.base, march.bought = 0, 0
    weigh_orders(game, mind, model, march, routes, order)
    return order


@kernel
def weigh_orders(game: Game, mind: Mind, model: int, march: March, routes: RouteTable, order: Order) -> None:
    """Of the routes, only the costs from where the model stands are read."""
    is_busy = our_goals(mind).count > 0 and _offer_goals(game, mind, model, march, routes, order)
    if model in our_goals(mind).wards and len(our_goals(mind).wards & on_board(game)) <= 3:
        _plan_refuge(game, mind, model, is_busy, march, routes, order)
    else:
        march.advance = mind.weights.advance if mind.side == Side.OVERLORD else _ALLY_ADVANCE
        march.advance *= horizon(game, mind.side) * multiplier(mind, Multiplier.ADVANCE)
        for target in (game.sides[1 - mind.side] | our_goals(mind).quarry) & on_board(game) - only(model):
            _offer_attack(game, mind, model, target, march, routes, order)
        if multiplier(mind, Multiplier.WATCH) > 1:
            posts = areas_of_all(game, (their_goals(mind).cargo | our_goals(mind).wards) & on_board(game))
            _offer_watch(game, model, posts, multiplier(mind, Multiplier.WATCH), march, routes, order)
        _offer_watch(game, model, mind.memory.gateway, multiplier(mind, Multiplier.BARRING), march, routes, order)
