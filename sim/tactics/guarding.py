"""Answering an attack: Guard, Bodyguard and Sacrifice."""

from sim.engine.actions import PASS, Act, action
from sim.engine.codes import Blow, Skill, Space
from sim.engine.defence import (
    armor_against,
    fixed_armor,
    guard_pot,
    guard_purse,
    may_sacrifice,
    parrying_cards,
)
from sim.engine.game import Frame, Game, Task
from sim.engine.gems import life, purse_of, reserve, space_for, spendable
from sim.engine.jit.bits import NONE
from sim.engine.jit.compile import kernel
from sim.engine.stack import top
from sim.engine.stats import beside, card_of, friends_of, has, is_hero
from sim.tactics.mind import Mind, mean_of, odds_of
from sim.tactics.odds import chance_of, mean_above
from sim.tactics.stakes import price_of_gem, stake
from sim.tactics.threats import armor_dice

_WEBBED = 3.0


@kernel
def expected_loss(game: Game, mind: Mind, victim: int, blow: int, need: int, pot: int) -> float:
    """From a hit that a defence of `need` would stop."""
    odds, left = odds_of(game, mind, pot), life(game, victim)
    if blow == Blow.WEB:
        return _WEBBED * (1 - chance_of(odds, need))
    wound, death = stake(game, mind, victim)
    stopped = mean_above(odds, max(0, need - left)) - mean_above(odds, max(0, need))
    return wound * (max(0, min(need, left)) - stopped) + death * (1 - chance_of(odds, need - left + 1))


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
    victim, need = frame.target, frame.amount - armor_against(game, frame)
    armor = armor_dice(game, victim)
    unguarded = expected_loss(game, mind, victim, frame.kind, need, armor)
    best, least, paid = 0, unguarded, 0.0
    most = 0 if frame.unguarded else spendable(game, purse, space_for(game, guardian, Space.GUARD))
    for gems in range(1, most + 1):
        paid += price_of_gem(game, mind, purse, reserve(game, purse) - gems + 1)
        if paid >= least:
            break
        loss = paid + expected_loss(
            game, mind, victim, frame.kind, need, armor + guard_pot(game, guardian, gems, parry)
        )
        if loss < least:
            best, least = gems, loss
    return best, least


@kernel
def _own_guard(game: Game, mind: Mind, frame: Frame) -> tuple[int, float]:
    victim = frame.target
    actor = purse_of(game, victim) if victim in game.scenario.allies else victim
    parry = _best_parry(game, mind, victim, frame.kind)
    gems, loss = _best_guard(game, mind, frame, victim, guard_purse(game, victim, actor), parry)
    return (action(Act.GUARD, actor, NONE, parry, gems) if gems else PASS), loss


@kernel
def choose_guard(game: Game, mind: Mind) -> int:
    return _own_guard(game, mind, top(game))[0]


@kernel
def _loss_unguarded(game: Game, mind: Mind, frame: Frame, model: int, power: int) -> float:
    need = power + frame.pierce - fixed_armor(game, model, frame.kind, frame.item, frame.actor)
    return expected_loss(game, mind, model, frame.kind, need, armor_dice(game, model))


@kernel
def choose_interception(game: Game, mind: Mind) -> int:
    frame, best = top(game), PASS
    if frame.task == Task.HIT:
        power, least = frame.amount, _own_guard(game, mind, frame)[1]
    else:  # before the roll, by the option of C-22
        power = int(mean_of(game, mind, frame.pot) + frame.amount + 0.5)
        least = _loss_unguarded(game, mind, frame, frame.target, power)
    for friend in beside(game, frame.target) & friends_of(game, frame.target):
        if may_sacrifice(game, frame, friend):
            loss = _loss_unguarded(game, mind, frame, friend, power)
            if loss < least - 0.01:
                best, least = action(Act.SACRIFICE, friend), loss
        if frame.task == Task.HIT and has(game, friend, Skill.BODYGUARD) and is_hero(game, friend):
            parry = _best_parry(game, mind, friend, frame.kind)
            gems, loss = _best_guard(game, mind, frame, friend, friend, parry)
            if parry != NONE and gems and loss < least:
                best, least = action(Act.BODYGUARD, friend, NONE, parry, gems), loss
    return best
