"""Which die to reroll, and whether it is worth a gem."""

from math import sqrt

from sim.ai.evaluation.combat_strength import gear_of
from sim.ai.evaluation.gem_prices import drain_worth, price_of_gem
from sim.ai.evaluation.piece_values import LAST_GEMS, WINNING, is_last_blow, is_ours, piece_value, turns_left
from sim.ai.heuristic.attacks import is_finisher
from sim.ai.heuristic.multiplier_features import read_blow, read_features
from sim.ai.heuristic.multipliers import is_close, tips_to_yes
from sim.ai.mind import Mind, our_goals
from sim.ai.multipliers.heads import Head
from sim.ai.multipliers.network import Features
from sim.engine.queries.gems import life, reserve, spendable
from sim.engine.queries.stats import is_hero
from sim.engine.rules.combat.rolls import may_reroll, paid_rerolls, worst_die
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Blow, Side, Space
from sim.engine.state.game import OVERLORD_PURSE, Frame, Game, Purpose, Reroll
from sim.engine.state.limits import FACES
from sim.engine.state.pots import COLOURS
from sim.jit.bits import NONE
from sim.jit.compile import kernel
from sim.jit.records import Record, scratch

_TIE_BREAK = 0.001  # more is better, even where it changes nothing yet
_SECOND_CHANCE = 0.43  # of making up one missing success with the rerolls that are left
_NEW_ATTACK = 1.6  # gems: a miss costs no more than attacking again
_NEW_ATTEMPT = 2.1  # and a failed manipulation no more than this and its difficulty
_HERO_GUARDS = 0.46  # of a wound: what a success against a hero is worth, since he may Guard it
_GUARDED = 0.39  # how much of a success that the Overlord can Guard is a wound all the same
_BLUR = 0.38  # how unsure the total that kills is, by the root of the dice against it
_SWEEP = 0.57  # of a death: a success that a Circular Strike carries on
_ANY_SUCCESS = 0.26


class Payoff(Record):
    """`slope` for each success from `low` to `high`, and `prize` at `need`. `sign` is -1 if less is better."""

    sign: int
    low: int
    high: int
    slope: float
    need: int
    prize: float
    blur: float  # how far from `need` the total that wins it may turn out to be


@kernel
def _set(payoff: Payoff, low: int, high: int, slope: float, need: int, prize: float) -> None:
    payoff.sign, payoff.low, payoff.high, payoff.slope, payoff.need, payoff.prize = 1, low, high, slope, need, prize
    payoff.blur = 0.0


@kernel
def _cost_of_another_attack(game: Game, mind: Mind, frame: Frame) -> float:
    hero = frame.actor
    if frame.kind != Blow.MELEE or not is_hero(game, hero) or spendable(game, hero, Space.MELEE) == 0:
        return WINNING
    return _NEW_ATTACK * price_of_gem(game, mind, hero, reserve(game, hero))


@kernel
def _weigh_attack(game: Game, mind: Mind, frame: Frame, payoff: Payoff) -> None:
    target, need = frame.target, game.roll.need
    if target == NONE:
        gain = 0.0
        for victim in frame.members:
            wound, death = piece_value(game, mind, victim)
            gain += (wound + 0.2 * death / life(game, victim)) * (-1 if is_ours(game, mind, victim) else 1)
        _set(payoff, 0, 5, abs(gain), 0, 0.0)
        payoff.sign = 1 if gain >= 0 else -1
        return
    wound, death = piece_value(game, mind, target)
    floor = need - life(game, target)
    # A wound that no blow will follow up wins nothing, unless it takes a gem that a hero could still have spent.
    futile = is_last_blow(game, mind.side) and (mind.side == Side.HEROES or turns_left(game, Side.HEROES) == 0)
    if frame.kind == Blow.WEB:
        _set(payoff, floor, floor + 4, 0.7, 0, 0.0)
    elif is_hero(game, target):
        dice = reserve(game, target) + gear_of(game, mind, target).armor
        _set(payoff, floor, need + int(dice), wound * (_HERO_GUARDS if dice else 1.0), need + int(dice + 0.5), death)
        payoff.blur = _BLUR * sqrt(dice)
    elif target in our_goals(mind).delicate and not (frame.kind == Blow.MELEE and is_finisher(mind, frame.item)):
        _set(payoff, 0, 0, 0.0, need, WINNING)
        payoff.sign = -1
    elif target in our_goals(mind).quarry:
        spare = reserve(game, OVERLORD_PURSE) if mind.side == Side.HEROES else 0
        guarded = game.roll.total < floor + spare
        slope = _GUARDED * wound + (1 - _GUARDED) * drain_worth(mind) if guarded else wound
        _set(payoff, floor, need + spare + min(2, spare), slope, need + spare, death)
        payoff.blur = _BLUR * sqrt(spare)
    else:
        others = len(game.areas[game.pieces[target].area].pieces & game.sides[1 - mind.side]) - 1
        death = min(death, _cost_of_another_attack(game, mind, frame))
        if frame.sweeps and others > 0:
            _set(payoff, floor, need + 2 * others, max(wound, _SWEEP * death), need, death)
        else:
            _set(payoff, floor, need, wound, need, death)
    payoff.slope *= LAST_GEMS if futile and target in our_goals(mind).quarry else 1.0


@kernel
def _weigh(game: Game, mind: Mind, payoff: Payoff) -> None:
    roll, frame = game.roll, game.stack[game.depth - 2]
    if roll.purpose == Purpose.ATTACK:
        _weigh_attack(game, mind, frame, payoff)
    elif roll.purpose == Purpose.DEFENCE:
        wound, death = piece_value(game, mind, frame.target)
        if frame.kind == Blow.WEB:
            _set(payoff, 0, 0, 0.0, roll.need, 3.0)
        else:
            _set(payoff, roll.need - life(game, frame.target), roll.need, wound, 0, 0.0)
            payoff.need, payoff.prize = payoff.low + 1, death
    elif roll.purpose == Purpose.HARM:
        wound, death = piece_value(game, mind, roll.roller)
        for victim in frame.members & mind.briefing.hostages:
            _set(payoff, 0, 0, 0.0, life(game, victim), WINNING)
            payoff.sign = -1
            return
        _set(payoff, 0, life(game, roll.roller), wound, life(game, roll.roller), death)
        payoff.sign = -1
    elif roll.need:  # a lock, a leap or stealth: a reroll saves starting again
        urgent = turns_left(game, mind.side) == 0
        _set(payoff, 0, 0, 0.0, roll.need, WINNING if urgent else _NEW_ATTEMPT + roll.need)
    else:
        _set(payoff, 0, NONE, _ANY_SUCCESS, 0, 0.0)


@kernel
def _worth(payoff: Payoff, total: int, chances_left: int) -> float:
    worth = payoff.slope * (max(payoff.low, min(total, payoff.high)) - payoff.low) + _TIE_BREAK * total
    if payoff.blur:
        ahead = (total - payoff.need + 0.5) / payoff.blur
        worth += payoff.prize * (1 + ahead / sqrt(1 + ahead * ahead)) / 2
    elif total >= payoff.need:
        worth += payoff.prize
    elif payoff.sign > 0 and payoff.need - total <= 2 * chances_left:
        worth += payoff.prize * _SECOND_CHANCE / (payoff.need - total)
    return worth * payoff.sign


@kernel
def _best_die(game: Game, payoff: Payoff, how: int, chances_left: int) -> tuple[int, float]:
    """The die whose reroll gains most, and the gain."""
    roll, best, most = game.roll, NONE, 0.0
    now = _worth(payoff, roll.total, 0)
    for colour in range(COLOURS):
        index = NONE if how == Reroll.ARROW and not roll.arrows[colour] else worst_die(game, colour, how, payoff.sign)
        if index == NONE:
            continue
        rest, gain = roll.total - roll.dice[index].face, 0.0
        for face in range(FACES):
            total = rest + game.scenario.faces[colour][face]
            gain += _worth(payoff, total, chances_left if total > roll.total else 0) - now
        if gain / FACES > most + 1e-9:
            best, most = index, gain / FACES
    return best, most


@kernel
def _is_worth_a_gem(game: Game, mind: Mind, payoff: Payoff, gain: float) -> bool:
    roll, frame = game.roll, game.stack[game.depth - 2]
    price = price_of_gem(game, mind, roll.payer, reserve(game, roll.payer))
    if not is_close(gain, price):
        return gain > price
    victim = frame.target if roll.purpose == Purpose.ATTACK or roll.purpose == Purpose.DEFENCE else NONE
    hero = roll.payer if mind.side == Side.HEROES else min(frame.actor, victim)
    features = read_features(game, mind, hero, scratch(Features))
    read_blow(game, victim, roll.need - roll.total, payoff.prize, roll.count, features)
    head = Head.HERO_REROLL if mind.side == Side.HEROES else Head.OVERLORD_REROLL
    return tips_to_yes(mind, head, hero, features, gain, price)


@kernel
def choose_reroll(game: Game, mind: Mind) -> int:
    payoff, roll = scratch(Payoff), game.roll
    _weigh(game, mind, payoff)
    if payoff.sign > 0 and not payoff.blur and roll.total >= max(payoff.high, payoff.need):
        return PASS
    paid = paid_rerolls(game)
    for how in range(roll.stage, Reroll.PAID):
        if how == Reroll.ARROW or roll.support:
            index, _ = _best_die(game, payoff, how, min(1, paid))
            if index != NONE:
                return action(Act.REROLL, NONE, index, how)
    if paid and may_reroll(game, 0, Reroll.PAID):
        index, gain = _best_die(game, payoff, Reroll.PAID, paid - 1)
        if index != NONE and _is_worth_a_gem(game, mind, payoff, gain):
            return action(Act.REROLL, NONE, index, Reroll.PAID)
    return PASS
