"""The Overlord's turn: which tile is worth its price, what to dredge, and whom to bring back."""

from sim.ai.candidates import NOTHING_TO_DO, Candidate, Means, no_candidate
from sim.ai.evaluation.gem_prices import cost_of, price_of_gem
from sim.ai.evaluation.goal_status import note_goal_status
from sim.ai.evaluation.piece_values import heaviest_lying, horizon, is_carrier, turns_left
from sim.ai.evaluation.ward_danger import watch_heroes
from sim.ai.heuristic.multiplier_features import read_board, read_hero
from sim.ai.heuristic.multipliers import set_multipliers
from sim.ai.heuristic.overlord.activation import stand
from sim.ai.heuristic.overlord.casters import improve_order
from sim.ai.heuristic.overlord.unit_orders import Order, forget_blows, plan_order
from sim.ai.heuristic.spells import consider_spells
from sim.ai.mind import Mind, keep_multipliers, multiplier, our_goals, routes_for, their_goals
from sim.ai.multipliers.heads import Head, Multiplier
from sim.ai.multipliers.network import Features
from sim.ai.search.one_ply import one_ply_gain
from sim.ai.search.perturbation import jitter
from sim.engine.queries.gems import reserve, tired
from sim.engine.queries.stats import enemies_of, on_board, unit_of
from sim.engine.rules.activation import may_patrol
from sim.engine.rules.reinforcements import entry_areas, recruits
from sim.engine.rules.river import DREDGING_PRICE, may_dredge, slot_of, tile_price
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Counter, Place, Side, Skill, Tag
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, first, only
from sim.jit.compile import kernel
from sim.jit.records import scratch

_FINDING = 2.4  # for each model that can come to search for a hidden hero
_GOAL_EVENT = 5.3
_CAREFREE_CYCLING = 0.33  # and with no ward to save gems for
_SECOND_LOOK = 1.4
_FOLLOWER = 0.43  # what a model adds by doing as the one before it does
_EACH_MODEL = 0.3  # at a multiplier of 2
_LATE_RECRUITS = 0.18  # what reinforcements are worth at the end, as they can still stand in the way
_EXIT_WATCH = 0.39  # how much more they are worth once a hero carries something
_DREDGE_RETURNING = 0.26  # for each turn left, if its models could come back
_DREDGE_FOR_GOOD = 1.3
_ANY_RECRUIT = 0.42  # as wounds dealt in a turn
_BLOCKING_RECRUIT = 0.34
_WITH_FELLOWS = 0.18  # for each model of its unit on the board
_DEAR_TILE = 0.25  # for each slot
_NEAR_CARRIER = 6.2
_ON_TOP = 2.2  # movement points: the lower, the more nearness counts


@kernel
def _unit_worth(game: Game, mind: Mind, unit: int, gems: int) -> float:
    order, worth, last = scratch(Order), 0.0, NONE
    for model in game.scenario.units[unit].models & on_board(game) - game.allies:
        state = game.pieces[model]
        if state.area != last or order.gems > gems:  # models that stand together do alike
            plan_order(game, mind, model, state.movement, gems, price_of_gem(game, mind, OVERLORD_PURSE, gems), order)
            worth += order.worth - order.bias
        else:
            worth += _FOLLOWER * (order.worth - order.bias)
        last, gems = state.area, gems - order.gems
        if state.abilities:
            means, candidate = (
                stand(game, mind, model, reserve(game, OVERLORD_PURSE) - gems, scratch(Means)),
                scratch(Candidate),
            )
            consider_spells(game, mind, means, False, no_candidate(candidate))
            walking = order.worth
            improve_order(game, mind, means, state.movement, means.gems, order)
            worth += candidate.worth + order.worth - walking
    return worth


@kernel
def _patrol_worth(game: Game, mind: Mind, unit: int) -> float:
    worth = 0.0
    for model in game.scenario.units[unit].models & on_board(game):
        away = routes_for(game, mind, model).cost[game.pieces[model].area]
        for hero in game.unseen:
            if away[game.pieces[hero].area] <= game.pieces[model].movement + 1:
                worth += _FINDING * (2 if is_carrier(game, mind, hero) else 1)
                break
    return worth


@kernel
def _event_worth(game: Game, mind: Mind, tile: int) -> float:
    points, wanted = mind.briefing.reinforces[tile], _GOAL_EVENT if tile in our_goals(mind).events else 0.0
    if not points:
        return (
            wanted + one_ply_gain(game, mind, action(Act.ACTIVATE, NONE, tile)) + tile_price(game, slot_of(game, tile))
        )
    waiting = 0
    for model in game.sides[Side.OVERLORD] & (game.placed[Place.DEAD] | game.placed[Place.STOCK]):
        unit = unit_of(game, model)
        waiting += unit.reinforcement_cost if unit.tiles - game.dredged else 0
    worth = min(points, waiting) * mind.weights.recruit * multiplier(mind, Multiplier.RECRUIT)
    worth *= max(_LATE_RECRUITS, horizon(game, Side.OVERLORD))
    for hero in game.scenario.heroes & on_board(game):
        if is_carrier(game, mind, hero):
            return worth * (1 + _EXIT_WATCH)
    return worth


@kernel
def _choose_dredging(game: Game, mind: Mind) -> int:
    """A dead tile near the front makes every activation dearer. Two gems are cheap to lose while he has plenty."""
    gems = reserve(game, OVERLORD_PURSE) + tired(game, OVERLORD_PURSE) - DREDGING_PRICE
    plenty = gems - max(mind.memory.keep, game.counters[Counter.RECOVERY]) - 2
    for slot in range(min(3, game.river_length)):
        tile = game.river[slot]
        if may_dredge(game, tile):
            unit = game.scenario.tiles[tile]
            returns = unit != NONE and game.scenario.units[unit].reinforcement_cost > 0
            gain = (
                mind.weights.dredging
                * multiplier(mind, Multiplier.DREDGING)
                * min(4, turns_left(game, Side.OVERLORD) + 1)
            )
            gain *= _DREDGE_RETURNING if returns else _DREDGE_FOR_GOOD
            if gain > (1.0 if plenty > 2 else 2.0 if plenty >= 0 else 6.0) + 2 * (tired(game, OVERLORD_PURSE) < 2):
                return action(Act.DREDGE, NONE, tile)
    return NOTHING_TO_DO


@kernel
def _tile_worth(game: Game, mind: Mind, tile: int, gems: int) -> tuple[int, float]:
    """How best to activate a tile, with `gems` left once it is paid for."""
    unit = game.scenario.tiles[tile]
    if unit == NONE:
        return Act.ACTIVATE, 0.0 if tile in game.dead_tiles else _event_worth(game, mind, tile)
    worth = 0.0 if tile in game.dead_tiles else _unit_worth(game, mind, unit, gems)
    worth += _GOAL_EVENT * (tile in our_goals(mind).events - game.dead_tiles)
    if game.scenario.units[unit].models & mind.briefing.improvisers & on_board(game):
        price = reserve(game, OVERLORD_PURSE) - gems
        worth = max(worth, one_ply_gain(game, mind, action(Act.ACTIVATE, NONE, tile)) + price)
    patrol = _patrol_worth(game, mind, unit) if may_patrol(game, tile) else 0.0
    return (Act.PATROL, patrol) if patrol > worth else (Act.ACTIVATE, worth)


@kernel
def _foremost_hero(game: Game, mind: Mind) -> int:
    """The slowest carrier, or else the hero who must not die, or the one whom a ward fears most."""
    heroes, slowest = game.scenario.heroes & on_board(game), NONE
    for hero in heroes:
        if is_carrier(game, mind, hero) and (
            slowest == NONE or game.pieces[hero].encumbrance > game.pieces[slowest].encumbrance
        ):
            slowest = hero
    if slowest != NONE:
        return slowest
    return first(heroes & their_goals(mind).wards or heroes & mind.memory.threats or heroes)


@kernel
def _gateway(game: Game, mind: Mind, foremost: int) -> int:
    """The exit nearest to the cargo that will be hardest to get out, or NONE."""
    cargo, gateway = heaviest_lying(game, mind), NONE
    if foremost != NONE and (cargo != NONE or is_carrier(game, mind, foremost)):
        costs = routes_for(game, mind, foremost).cost[game.pieces[foremost if cargo == NONE else cargo].area]
        for area in game.tags[Tag.EXITS]:
            gateway = area if gateway == NONE or costs[area] < costs[gateway] else gateway
    return gateway


@kernel
def _consult_networks(game: Game, mind: Mind) -> None:
    features, foremost = read_board(game, mind, scratch(Features)), _foremost_hero(game, mind)
    for hero in EMPTY if mind.memory.sized_up else game.scenario.heroes & on_board(game):
        set_multipliers(mind, Head.PREY, hero, read_hero(game, mind, hero, features))
        keep_multipliers(mind, hero)
    mind.memory.sized_up, mind.memory.gateway = True, only(_gateway(game, mind, foremost))
    set_multipliers(
        mind, Head.TILE, foremost, features if foremost == NONE else read_hero(game, mind, foremost, features)
    )


@kernel
def _favour(game: Game, mind: Mind, tile: int) -> float:
    """What the network alone adds to a tile's worth, by the kind and the number of its models."""
    if game.scenario.tiles[tile] == NONE or tile in game.dead_tiles:
        return 0.0
    unit = game.scenario.units[game.scenario.tiles[tile]]
    favour = _EACH_MODEL * (multiplier(mind, Multiplier.NUMBERS) - 1) * len(unit.models & on_board(game))
    favour += (multiplier(mind, Multiplier.BLOCKERS) - 1) * (unit.skills & Skill.BLOCKING != 0)
    if unit.models & our_goals(mind).wards:
        return favour + multiplier(mind, Multiplier.WARDS) - 1
    return favour + (multiplier(mind, Multiplier.LEADERS) - 1) * (game.scenario.pieces[first(unit.models)].life > 1)


@kernel
def choose_tile(game: Game, mind: Mind) -> int:
    memory = mind.memory
    note_goal_status(game, mind)
    watch_heroes(game, mind)
    _consult_networks(game, mind)
    forget_blows(game, mind)
    dredging = _choose_dredging(game, mind) if game.dead_tiles else NOTHING_TO_DO
    if dredging != NOTHING_TO_DO:
        return dredging
    best, most, cost, paid = PASS, 1 / multiplier(mind, Multiplier.ACTING) - 1, 0.0, 0
    cycling = mind.weights.cycling * horizon(game, Side.OVERLORD) / game.river_length
    cycling *= multiplier(mind, Multiplier.CYCLING) * (1.0 if our_goals(mind).wards else _CAREFREE_CYCLING)
    for slot in range(game.river_length):
        tile, price = game.river[slot], tile_price(game, slot)
        if price > reserve(game, OVERLORD_PURSE) or game.activations >= game.counters[Counter.ACTIVATIONS]:
            continue
        if price < paid:  # the tile before it is taxed
            cost, paid = 0.0, 0
        cost, paid = cost + cost_of(game, mind, OVERLORD_PURSE, price - paid, paid), price
        net = cycling * (game.river_length - slot - 1) - cost + _favour(game, mind, tile)
        # One activation seldom makes another worth more, so a tile that was found wanting is not weighed again.
        if tile in memory.weighed and memory.tile_worth[tile] * _SECOND_LOOK + net <= most:
            continue
        kind, worth = _tile_worth(game, mind, tile, reserve(game, OVERLORD_PURSE) - price)
        memory.weighed |= only(tile)
        memory.tile_worth[tile] = worth
        worth = worth * jitter(mind, tile) + net
        if worth > most:
            best, most = action(kind, NONE, tile), worth
    return best


@kernel
def choose_reinforcement(game: Game, mind: Mind) -> int:
    """The most menace for the points, as near as can be to the enemy that matters, and of a tile that is cheap."""
    frame, best, most = top(game), PASS, 0.0
    for model in recruits(game, frame):
        unit = unit_of(game, model)
        slot = NONE
        for tile in unit.tiles:
            slot = min(slot, slot_of(game, tile))
        worth = _ANY_RECRUIT + mind.briefing.menace[game.scenario.pieces[model].unit]
        worth = (
            worth + _BLOCKING_RECRUIT * multiplier(mind, Multiplier.BACKING) * (unit.skills & Skill.BLOCKING != 0)
        ) / unit.reinforcement_cost
        worth *= (1 + _WITH_FELLOWS * len(unit.models & on_board(game))) / (1 + _DEAR_TILE * min(slot, 8))
        routes = routes_for(game, mind, model)
        for area in entry_areas(game, frame, model):
            nearness = 0.01
            for foe in enemies_of(game, model) & on_board(game):
                points = routes.cost[area][game.pieces[foe].area]
                nearness += (_NEAR_CARRIER if is_carrier(game, mind, foe) else 1.0) / (_ON_TOP + points)
            if worth * nearness > most:
                best, most = action(Act.REINFORCE, model, area), worth * nearness
    return best
