"""The heroes' side of the stealth variant."""

from sim.ai.analysis.odds import chance_of
from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.combat_strength import passive_defence
from sim.ai.evaluation.gem_prices import price_of_gem
from sim.ai.evaluation.piece_values import horizon
from sim.ai.evaluation.threats import can_strike, expected_wounds
from sim.ai.mind import Mind, odds_of, routes_for
from sim.engine.queries.gems import reserve, spendable
from sim.engine.queries.stats import on_board
from sim.engine.rules.stealth import MAX_VIGILANCE, may_clear_body, may_hide, stealth_pot
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Counter, Side, Space
from sim.engine.state.game import Game
from sim.engine.state.stack import top
from sim.jit.compile import kernel

_STAYING_HIDDEN = 5.5
_NEAR = 5  # movement points: an enemy that he may well meet this turn


@kernel
def choose_stealth(game: Game, mind: Mind, hero: int) -> int:
    """One gem is enough to hide, since more can be added after a perception roll."""
    area = game.pieces[hero].area
    if may_hide(game, hero, 1) and not game.pieces[hero].moved:
        away = routes_for(game, mind, hero).cost[area]
        for enemy in game.sides[Side.OVERLORD] & on_board(game):
            if away[game.pieces[enemy].area] <= _NEAR or can_strike(game, mind, enemy, area):
                return action(Act.HIDE, hero, amount=1)
    if may_hide(game, hero, 1) and expected_wounds(game, mind, area, passive_defence(game, mind, hero)) > 1:
        return action(Act.HIDE, hero, amount=1)
    unwatched = game.counters[Counter.VIGILANCE] < MAX_VIGILANCE and horizon(game, Side.HEROES) == 1
    if may_clear_body(game, hero) and unwatched and game.areas[area].bodies == 1 and reserve(game, hero) > 3:
        return action(Act.CLEAR_BODY, hero)
    return NOTHING_TO_DO


@kernel
def choose_sneak(game: Game, mind: Mind) -> int:
    hero, perception = top(game).target, top(game).amount
    best, most = 0, 0.0
    for gems in range(spendable(game, hero, Space.MANIPULATION) + 1):
        odds = odds_of(game, mind, stealth_pot(game, hero, game.heroes[hero].stealth + gems))
        worth = _STAYING_HIDDEN * chance_of(odds, perception) - gems * price_of_gem(
            game, mind, hero, reserve(game, hero)
        )
        if worth > most:
            best, most = gems, worth
    return action(Act.HIDE, hero, amount=best) if best else PASS
