"""Giving or throwing a thing to the hero who has more use for it."""

from sim.ai.analysis.ability_profiles import Use
from sim.ai.analysis.goals import Want
from sim.ai.candidates import Candidate, Means, consider
from sim.ai.evaluation.hauling import turns_to_deliver
from sim.ai.evaluation.item_values import burden, gain_from, item_worth
from sim.ai.evaluation.subgoals import destination_of
from sim.ai.heuristic.ability_values import healing_worth
from sim.ai.heuristic.manipulation_gems import consider_roll
from sim.ai.mind import Mind, our_goals
from sim.engine.queries.board import sight
from sim.engine.queries.stats import card_of, on_board
from sim.engine.rules.manipulation import can_lift, can_manipulate, is_throwable, may_give
from sim.engine.state.actions import Act, action
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, Bits, only
from sim.jit.compile import kernel

_WORTH_A_THROW = 1.0  # turns that another carrier must save
_MOST_SAVED = 3.0


@kernel
def _relay_gain(game: Game, mind: Mind, hero: int, friend: int, cargo: int) -> float:
    """A friend who stands beside the carrier takes the cargo himself, as a subgoal."""
    goals, here, there, areas = our_goals(mind), game.pieces[hero].area, game.pieces[friend].area, EMPTY
    for index in range(goals.count):
        goal = goals.steps[index]
        if goal.want == Want.CARRY and cargo in goal.targets and friend in goal.who:
            areas |= destination_of(game, goal)
    if here == there or not areas:
        return 0.0
    saved = turns_to_deliver(game, mind, hero, cargo, here, areas)
    saved -= turns_to_deliver(game, mind, friend, cargo, there, areas)
    return mind.weights.errand * min(saved, _MOST_SAVED) if saved > _WORTH_A_THROW else 0.0


@kernel
def _gain(game: Game, mind: Mind, hero: int, friend: int, thing: int) -> float:
    if thing in our_goals(mind).cargo:
        return _relay_gain(game, mind, hero, friend, thing)
    for ability in game.scenario.pieces[thing].abilities:
        profile = mind.briefing.profiles[ability]
        if profile.use != Use.HEAL:
            return 0.0
        return healing_worth(game, mind, profile, friend) - healing_worth(game, mind, profile, hero) - profile.amount
    loss = item_worth(game, mind, hero, thing) + burden(game, hero, -card_of(game, thing).encumbrance)
    return gain_from(game, mind, friend, thing) - max(0.0, loss)


@kernel
def consider_handing(game: Game, mind: Mind, means: Means, things: Bits, candidate: Candidate) -> None:
    hero, here = means.model, means.area
    for friend in game.scenario.heroes & on_board(game) - only(hero):
        there = game.pieces[friend].area
        catches = there in sight(game, here) and not game.heroes[friend].cautious and can_manipulate(game, friend, 1)
        if not (there == here or catches) or not can_manipulate(game, hero, 1):
            continue
        for thing in things:
            if there == here and may_give(game, hero, friend, thing):
                consider(
                    candidate, means, action(Act.GIVE, hero, friend, thing), 1, _gain(game, mind, hero, friend, thing)
                )
            elif there != here and is_throwable(game, hero, thing) and can_lift(game, friend, thing):
                gain = _gain(game, mind, hero, friend, thing) - means.price  # he pays to catch it
                length = game.scenario.lines[here][there].length
                if gain > means.price:
                    consider_roll(game, mind, means, Act.THROW, there, thing, length, gain, candidate)
