"""Why a model cannot go to an area or attack a piece, and why a tile cannot be activated.

The engine has already said no. These only look for the likeliest reason, and else give a general one.
"""

from __future__ import annotations

from sim.engine.legality import actors
from sim.engine.queries.board import border, crossing_cost, has_room, is_blocked, move_hindering, obstacles_between
from sim.engine.queries.exertion import base_points, buyable_points, has_attack, is_held
from sim.engine.queries.gems import exertion_limit, reserve, spendable
from sim.engine.queries.stats import card_of, is_hero, own_dice
from sim.engine.queries.targets import foes_of, is_in_melee_range, is_in_sight, is_out_of_bounds, is_protected
from sim.engine.rules.movement import ways_out
from sim.engine.rules.river import BARRED, slot_of, tile_price
from sim.engine.state.codes import Counter, Edge, Space, Stat
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game
from sim.engine.state.scenario import NO_WAY
from sim.jit.bits import NONE
from sim.report.language import _
from sim.report.playing.offers import ACTING, Target
from sim.report.words.naming import called
from sim.scenario.load import LoadedScenario


def refusal(scenario: LoadedScenario, game: Game, model: int | None, target: Target) -> str:
    """For a target that no legal action of the model's has. Nothing if none could be expected."""
    kind, number = target
    if kind == "tile":
        return _tile(game, number) if game.decision == Decision.TILE else ""
    if game.decision not in ACTING:
        return ""
    if kind == "piece" and number in game.sides[game.decider]:
        model, text = number, _idle(game, number)
    elif model is None or kind not in ("area", "piece"):
        return ""
    else:
        text = _idle(game, model) or (_area if kind == "area" else _piece)(game, model, number)
    points = {"base": base_points(game, model), "bought": buyable_points(game, model)}
    return text.format(model=called(scenario.names.pieces[model]), **points)


def _idle(game: Game, model: int) -> str:
    if game.passing not in (NONE, model):
        return _("Another model must first move on.")
    if model in actors(game):
        return ""
    if game.decision == Decision.HERO_ACTION and is_hero(game, model):
        return _("{model} is Cautious, and can only Guard and reroll in this turn.")
    if game.decision == Decision.HERO_ACTION:
        return _("An ally acts once in a turn, when a hero with Leadership pays 1 gem to command it.")
    return _("{model} has no part in this activation.")


def _area(game: Game, model: int, to: int) -> str:
    state = game.pieces[model]
    if to == state.area:
        return ""
    if state.webbed or state.constrictor != NONE:
        return _("{model} is caught, and cannot leave the area.")
    if is_blocked(game, model, state.area):
        return _("An enemy with Blocking keeps {model} in the area.")
    if is_held(game, model):
        return _("A rule or a spell keeps {model} from moving.")
    if not has_room(game, model, to):
        return _("That area is full.")
    cost = _least_cost(game, model, to)
    if cost < NO_WAY and cost <= base_points(game, model) + buyable_points(game, model):
        return _("The way there is barred, by a full area, a blocker or a rule.")
    if to in ways_out(game, state.area) and crossing_cost(game, model, state.area, to) >= NO_WAY:
        return _border(game, state.area, to)
    if cost >= NO_WAY:
        return _("{model} has no way there.")
    text = _("That takes {cost} movement points, hindering included. {model} has {base}, and can buy {bought}.")
    lost = _("Base movement is lost after an attack or another action.") if state.halted else ""
    return f"{text.replace('{cost}', str(cost))} {lost}".strip()


def _border(game: Game, origin: int, to: int) -> str:
    if any(card_of(game, thing).blocks_movement for thing in obstacles_between(game, origin, to)):
        return _("A locked door or an obstacle is in the way.")
    reasons: dict[int, str] = {
        Edge.WALL: _("A wall is in the way."),
        Edge.CLIFF: _("That border is impassable from this side."),
        Edge.CLIMB: _("That border takes the skill Climb."),
        Edge.GAP: _("That gap takes the skill Leap."),
    }
    return reasons.get(border(game, origin, to).edge) or _(
        "{model} cannot enter that area: it is water, or a rule bars it."
    )


def _least_cost(game: Game, model: int, goal: int) -> int:
    costs, frontier = {game.pieces[model].area: 0}, [game.pieces[model].area]
    while frontier:
        area = frontier.pop(0)
        for to in ways_out(game, area):
            cost = costs[area] + crossing_cost(game, model, area, to) + move_hindering(game, model, area)
            if cost < costs.get(to, NO_WAY):
                costs[to] = cost
                frontier.append(to)
    return costs.get(goal, NO_WAY)


def _piece(game: Game, model: int, target: int) -> str:
    if target not in foes_of(game, model):
        return _thing(game, model, target)
    if not has_attack(game, model):
        return _("{model} has already attacked.")
    if is_out_of_bounds(game, model, target):
        return _("That model cannot be targeted: it hides, has Fascination, or a rule shields it.")
    if is_protected(game, target):
        return _("That model is Protected while a friend of its is in the area.")
    is_near = is_in_melee_range(game, model, target)
    has_bow = not is_hero(game, model) or any(card_of(game, each).ranged for each in game.pieces[model].things)
    if not is_near and not (has_bow and own_dice(game, model, Stat.RANGED, NONE, target)):
        return _("That is out of reach in melee, and {model} has no ranged attack.")
    if not is_near and not is_in_sight(game, model, target):
        return _("{model} has no line of sight to it.")
    return _unpaid(game, model, Space.MELEE if is_near else Space.RANGED) or _("A rule or a spell forbids that attack.")


def _thing(game: Game, model: int, thing: int) -> str:
    card = card_of(game, thing)
    if not is_hero(game, model) or game.pieces[thing].holder == model or not (card.portable or card.difficulty):
        return ""
    if thing not in game.areas[game.pieces[model].area].pieces:
        return _("{model} must be in its area first.")
    return _unpaid(game, model, Space.MANIPULATION) or _("It is too heavy, or a rule forbids it.")


def _unpaid(game: Game, model: int, space: int) -> str:
    if not is_hero(game, model) or spendable(game, model, space):
        return ""
    if not reserve(game, model):
        return _("{model} has no gem left in Reserve.")
    text = _("{model} has reached the exertion limit of {limit} for that action.")
    return text.replace("{limit}", str(exertion_limit(game, model, space)))


def _tile(game: Game, tile: int) -> str:
    price = tile_price(game, slot_of(game, tile))
    if game.activations >= game.counters[Counter.ACTIVATIONS]:
        return _("The Overlord has no activation left in this turn.")
    if price == BARRED:
        return _("A rule or a spell bars that tile.")
    text = _("That tile costs {price}, and the Overlord's Reserve is {gems}.")
    return text.format(price=price, gems=reserve(game, OVERLORD_PURSE))
