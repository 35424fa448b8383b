"""What the heroes can do next turn to a model that the Overlord must not lose."""

from typing import Annotated

from sim.ai.evaluation.combat_strength import HARDEST, blow_past_armor
from sim.ai.mind import Mind, our_goals, routes_for
from sim.engine.queries.board import is_blocked, move_hindering
from sim.engine.queries.gems import life, reserve, tired
from sim.engine.queries.stats import on_board
from sim.engine.rules.turns import recovery
from sim.engine.state.codes import Space
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_AREAS
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Record, scratch

_BREAKOUT = 2.1  # gems that a blocked hero is reckoned to lose
_GUARD_MARGIN = 3.5  # gems kept for each wound that a ward may be dealt
_LIFE_SPARED = 0.23  # of the life of a ward, what is counted on to take a blow


class Dangers(Record):
    at: Annotated[Array[float], MAX_AREAS]


class Blows(Record):
    by_gems: Annotated[Array[float], HARDEST + 1]


@kernel
def _add_danger(game: Game, mind: Mind, hero: int, model: int, areas: Bits, dangers: Dangers) -> None:
    here, blows, sized = game.pieces[hero].area, scratch(Blows), EMPTY
    rested = reserve(game, hero) + min(tired(game, hero), recovery(game, hero, False))
    costs, delay = routes_for(game, mind, hero).cost[here], int(_BREAKOUT * is_blocked(game, hero, here))
    free = game.pieces[hero].movement - move_hindering(game, hero, here)
    for area in areas:
        bought = 0 if area == here else max(0, costs[area] - free)
        gems = min(HARDEST, rested if area == here else rested - bought - delay)
        if gems > 0 and bought <= game.scenario.sheets[hero].limits[Space.MOVE]:
            if gems not in sized:
                blows.by_gems[gems], sized = blow_past_armor(game, mind, hero, model, gems), sized | only(gems)
            dangers.at[area] += blows.by_gems[gems]


@kernel
def dangers_to(game: Game, mind: Mind, model: int, areas: Bits, dangers: Dangers) -> Dangers:
    """The damage that the heroes could deal next turn to a model of the Overlord's, in each of these areas."""
    for area in areas:
        dangers.at[area] = 0.0
    for hero in game.scenario.heroes & on_board(game):
        _add_danger(game, mind, hero, model, areas, dangers)
    return dangers


@kernel
def threat_to(game: Game, mind: Mind, model: int, area: int) -> float:
    return dangers_to(game, mind, model, only(area), scratch(Dangers)).at[area]


@kernel
def watch_heroes(game: Game, mind: Mind) -> None:
    """Note the gems that the wards' Guard will need next turn, and the hero who could hurt each most."""
    memory = mind.memory
    memory.keep, memory.threats = 0, EMPTY
    for ward in our_goals(mind).wards & on_board(game) & game.scenario.models:
        needed = threat_to(game, mind, ward, game.pieces[ward].area) * _GUARD_MARGIN
        needed -= (life(game, ward) - 1) * _LIFE_SPARED
        memory.keep = max(memory.keep, int(needed + 0.5))
        strongest, most = NONE, 0.0
        for hero in game.scenario.heroes & on_board(game):
            damage = blow_past_armor(game, mind, hero, ward, life(game, hero))
            if damage > most:
                strongest, most = hero, damage
        memory.threats |= only(strongest)
