"""Answering an attack: Guard, Bodyguard and Sacrifice."""

from sim.ai.analysis.odds import Chances, chance_of, mean_above
from sim.ai.evaluation.combat_strength import armor_dice
from sim.ai.evaluation.gem_prices import price_of_gem
from sim.ai.evaluation.piece_values import DECISIVE, WINNING, piece_value
from sim.ai.heuristic.multiplier_features import read_blow, read_features
from sim.ai.heuristic.multipliers import set_multipliers
from sim.ai.mind import Mind, mean_of, multiplier, odds_of, their_goals
from sim.ai.multipliers.heads import Head, Multiplier
from sim.ai.multipliers.network import Features
from sim.engine.queries.gems import life, purse_of, reserve, space_for, spendable
from sim.engine.queries.stats import card_of, has, is_hero
from sim.engine.rules.combat.defence import (
    armor_against,
    fixed_armor,
    guard_pot,
    guard_purse,
    may_bodyguard,
    may_sacrifice,
    parrying_cards,
    protectors,
)
from sim.engine.rules.combat.rolls import size_of
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Blow, Side, Skill, Space
from sim.engine.state.game import Frame, Game, Task
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.jit.compile import kernel
from sim.jit.records import Record, scratch

_REPAIR = 0.55  # gems that it takes to make up one missing success with rerolls
_REPAIRABLE = 0.95  # successes that can be made up so, for each die
_RELIABLE = 0.71  # how often that works
_WEBBED = 3.2


class Hit(Record):
    """A blow on its way, as its victim's side sees it."""

    need: int  # the defence that would stop it
    life: int
    wound: float
    death: float


@kernel
def _size_up(game: Game, mind: Mind, victim: int, blow: int, need: int, hit: Hit) -> Hit:
    hit.need, hit.life = need, life(game, victim)
    wound, death = piece_value(game, mind, victim)
    hit.wound, hit.death = wound, death * multiplier(mind, Multiplier.SURVIVAL)
    if blow == Blow.WEB:
        hit.life, hit.wound, hit.death = 1, 0.0, _WEBBED
    return hit


@kernel
def _loss(hit: Hit, odds: Chances, need: int) -> float:
    stopped = mean_above(odds, max(0, need - hit.life)) - mean_above(odds, max(0, need))
    return hit.wound * (max(0, min(need, hit.life)) - stopped) + hit.death * (1 - chance_of(odds, need - hit.life + 1))


@kernel
def _loss_with_rerolls(hit: Hit, odds: Chances, repairs: int, price: float) -> float:
    """A reroll is bought only when the roll falls short, so it can be a better use of a gem than one more die."""
    plain = _loss(hit, odds, hit.need)
    if repairs <= 0:
        return plain
    # Against a killing blow, only the successes that save him need be bought.
    least = plain
    for goal in (hit.need, hit.need - hit.life + 1):
        if goal > 0:
            bought = min(repairs, goal) - mean_above(odds, max(0, goal - repairs)) + mean_above(odds, goal)
            mended = _loss(hit, odds, hit.need - repairs)
            if goal != hit.need:
                mended = plain - hit.death * (chance_of(odds, goal - repairs) - chance_of(odds, goal))
            least = min(least, plain + _RELIABLE * (mended - plain) + _RELIABLE * _REPAIR * price * bought)
    return least


@kernel
def _best_parry(game: Game, mind: Mind, model: int, blow: int) -> int:
    best, most = NONE, 0.0
    for card in parrying_cards(game, model, blow):
        if mean_of(game, mind, card_of(game, card).guard) > most:
            best, most = card, mean_of(game, mind, card_of(game, card).guard)
    return best


@kernel
def _best_guard(game: Game, mind: Mind, frame: Frame, guardian: int, purse: int, parry: int) -> tuple[int, float]:
    """The gems to spend, and the loss with their price."""
    armor = armor_dice(game, frame.target)
    hit = _size_up(game, mind, frame.target, frame.kind, frame.amount - armor_against(game, frame), scratch(Hit))
    best, least, paid = 0, WINNING * 2, 0.0
    most = 0 if frame.unguarded else spendable(game, purse, space_for(game, guardian, Space.GUARD))
    rerolls = spendable(game, purse, space_for(game, guardian, Space.REROLL))
    for gems in range(most + 1):
        pot = armor + guard_pot(game, guardian, gems, parry, frame.item, frame.actor)
        left = 0 if purse == NONE else reserve(game, purse) - gems
        price = price_of_gem(game, mind, purse, left) * multiplier(mind, Multiplier.GUARD) if left else 0.0
        repairs = min(rerolls, left, int(_REPAIRABLE * size_of(pot) + 0.5))
        loss = paid + _loss_with_rerolls(hit, odds_of(game, mind, pot), repairs, price)
        if loss < least:
            best, least = gems, loss
        paid += price
        if paid >= least:
            break
    return best, least


@kernel
def _own_guard(game: Game, mind: Mind, frame: Frame) -> tuple[int, float]:
    victim = frame.target
    actor = purse_of(game, victim) if victim in game.allies else victim
    parry = _best_parry(game, mind, victim, frame.kind)
    gems, loss = _best_guard(game, mind, frame, victim, guard_purse(game, victim, actor), parry)
    return (action(Act.GUARD, actor, NONE, parry, gems) if gems else PASS), loss


@kernel
def choose_guard(game: Game, mind: Mind) -> int:
    frame = top(game)
    hero = purse_of(game, frame.target) if mind.side == Side.HEROES else frame.actor
    features, need = read_features(game, mind, hero, scratch(Features)), frame.amount - armor_against(game, frame)
    read_blow(game, frame.target, need, piece_value(game, mind, frame.target)[1], 0, features)
    set_multipliers(mind, Head.HERO_GUARD if mind.side == Side.HEROES else Head.OVERLORD_GUARD, hero, features)
    return _own_guard(game, mind, frame)[0]


@kernel
def _loss_unguarded(game: Game, mind: Mind, frame: Frame, model: int, power: int) -> float:
    need = power + frame.pierce - fixed_armor(game, model, frame.kind, frame.item, frame.actor)
    hit = _size_up(game, mind, model, frame.kind, need, scratch(Hit))
    return _loss(hit, odds_of(game, mind, armor_dice(game, model)), need)


@kernel
def choose_interception(game: Game, mind: Mind) -> int:
    frame, best = top(game), PASS
    if frame.target in game.scenario.things:  # it has no Guard to weigh
        power, least = frame.amount, DECISIVE if frame.target in their_goals(mind).quarry else mind.weights.errand
    elif frame.task == Task.HIT:
        power, least = frame.amount, _own_guard(game, mind, frame)[1]
    else:  # before the roll, by the option of C-22
        power = int(mean_of(game, mind, frame.pot) + frame.amount + 0.5)
        least = _loss_unguarded(game, mind, frame, frame.target, power)
    for friend in protectors(game, frame, Skill.SACRIFICE | Skill.BODYGUARD):
        if may_sacrifice(game, frame, friend):
            loss = _loss_unguarded(game, mind, frame, friend, power)
            if loss < least - 0.01:
                best, least = action(Act.SACRIFICE, friend), loss
        if frame.task == Task.HIT and has(game, friend, Skill.BODYGUARD) and is_hero(game, friend):
            parry = _best_parry(game, mind, friend, frame.kind)
            gems, loss = _best_guard(game, mind, frame, friend, friend, parry)
            if gems and loss < least and may_bodyguard(game, frame, friend, parry, gems):
                best, least = action(Act.BODYGUARD, friend, NONE, parry, gems), loss
    return best
