"""A turn of attacks on one target, and a Guard against one attack, with every choice made after seeing the dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from sim.dice.budget import Purchase, Tallies, best_purchase
from sim.dice.induction import Roll, refuse_beyond
from sim.dice.pot import Pot
from sim.messages import Message

MAX_FIGHT_STATES = 50_000_000  # above one roll's limit, as few of them are in memory at once


class Tally(IntEnum):
    """Its entries."""

    GOAL = 0
    GEMS_LEFT = 1
    DICE_GEMS = 2
    UNHURT = 2  # in a Guard's
    ATTEMPTS = 3


@dataclass(frozen=True)
class Attack:
    purchases: Sequence[Purchase]  # for 1, 2... gems, up to the exertion limit
    penalty: int = 0  # hindering, bare hands
    rerolls: bool = True  # whether they can be bought
    once: bool = False  # a thrown weapon is gone


@dataclass(frozen=True)
class Defence:
    purchases: Sequence[Purchase] = (Purchase(0, Roll(Pot())),)  # cheapest first; armor dice alone cost nothing
    gems: int = 0
    armor: int = 0
    pierced: int = 0  # points of defence that the attacker ignores
    rerolls: bool = True


@dataclass(frozen=True)
class Plan:
    """The best play with at most `gems` gems. All but `gems` and `first_dice` are averages."""

    gems: int
    value: float
    first_dice: int  # gems put into the first roll; 0 if nothing can be gained
    attempts: float
    gems_on_dice: float
    gems_on_rerolls: float


@dataclass(frozen=True)
class Guard:
    """The Guard that takes the fewest wounds on average, with at most `gems` gems."""

    gems: int
    wounds: float
    unhurt: float
    gems_on_dice: float
    gems_on_rerolls: float
    dice_by_power: list[int]  # the gems to put into dice
    wounds_by_power: list[float]


def plan_attacks(attack: Attack, defence: Defence, gems: int, worth: Sequence[float]) -> list[Plan]:
    """For each budget from 1 to `gems`. `worth` scores the life that the target has left, from 0 to its present life.

    The attacker plays for the highest score and the defender for the lowest. Each sees every roll before he chooses,
    and may keep gems for the attacks to come.
    """
    states = fight_states(attack, defence, gems, len(worth) - 1)
    refuse_beyond(
        MAX_FIGHT_STATES,
        states,
        Message("this fight"),
        Message("Give either side fewer gems, or the target less life."),
    )
    best, dice = best_attacks(attack, defence, np.tile(worth, (gems + 1, 1)))
    return [
        Plan(budget, tidy(goal), int(dice[budget, -1]), tidy(tries), tidy(paid), tidy(budget - left - paid))
        for budget, (goal, left, paid, tries) in enumerate(best[:, -1].tolist())
        if budget
    ]


def best_attacks(attack: Attack, defence: Defence, worth: NDArray[np.float64]) -> tuple[Tallies, NDArray[np.int64]]:
    """The tallies of a turn, and the gems put into its first roll.

    Both go by the attacker's gems and the target's life, as does `worth`, the score of ending the turn so.
    """
    powers = _powers(attack)
    # Until the end, tallies go by the attacker's gems, the defender's gems and the target's life.
    resting = np.zeros((len(worth), defence.gems + 1, worth.shape[1], len(Tally)))
    resting[..., Tally.GOAL] = worth[:, None]
    resting[..., Tally.GEMS_LEFT] = np.arange(len(worth))[:, None, None]
    struck: list[Tallies] = []  # by the exertion that an attack leaves, then by its power

    def payoffs(purchase: Purchase) -> Tallies:
        power = np.maximum(np.arange(purchase.roll.highest + 1) - attack.penalty, 0)
        tallies = struck[0 if attack.once else len(struck) - purchase.cost][power]
        tallies[..., Tally.DICE_GEMS] += purchase.cost
        tallies[..., Tally.ATTEMPTS] += 1
        return tallies

    best, limit = resting, len(attack.purchases)
    for exertion in [limit] if attack.once else range(1, limit + 1):
        struck.append(_struck(defence, powers, best))
        best, dice = best_purchase(attack.purchases[:exertion], payoffs, resting, rerolls=attack.rerolls)
    return best[:, -1], dice[:, -1]


def plan_guard(defence: Defence, powers: Sequence[float]) -> list[Guard]:
    """For each budget from 0 to the defender's gems, against an attack with these chances of each power."""
    states = sum(purchase.roll.states for purchase in defence.purchases) * len(powers) * (defence.gems + 1)
    refuse_beyond(MAX_FIGHT_STATES, states, Message("this Guard"), Message("Give fewer gems."))
    after = np.zeros((len(powers), defence.gems + 1, 3))
    after[..., Tally.GOAL] = -np.arange(len(powers))[:, None]
    after[..., Tally.GEMS_LEFT] = np.arange(defence.gems + 1)
    after[0, :, Tally.UNHURT] = 1
    guards = []
    for gems, (tallies, dice) in enumerate(zip(*_defend(defence, after), strict=True)):
        goal, left, unhurt = (np.array(powers) @ tallies).tolist()
        paid = float(np.array(powers) @ dice)
        wounds = [tidy(-value) for value in tallies[:, Tally.GOAL].tolist()]
        guards.append(
            Guard(gems, tidy(-goal), tidy(unhurt), tidy(paid), tidy(gems - left - paid), dice.tolist(), wounds)
        )
    return guards


def _struck(defence: Defence, powers: int, following: Tallies) -> Tallies:
    """By an attack's power, the attacker's tallies once the defender has done his best about it."""
    life_left = np.maximum(np.arange(following.shape[2]) - np.arange(powers)[:, None], 0)
    after = following[:, :, life_left].transpose(2, 1, 0, 3, 4)
    tallies, _ = _defend(defence, -after)
    return -tallies.transpose(1, 2, 0, 3, 4)


def _defend(defence: Defence, after: Tallies) -> tuple[Tallies, NDArray[np.int64]]:
    """From tallies by damage and gems left, to the best by gems in hand and power, and the gems put into dice."""
    powers = np.arange(len(after))

    def payoffs(purchase: Purchase) -> Tallies:
        stopped = np.maximum(np.arange(purchase.roll.highest + 1) + defence.armor - defence.pierced, 0)
        damage = np.maximum(powers - stopped[:, None], 0)
        return after[:, : defence.gems - purchase.cost + 1][damage].swapaxes(1, 2)

    no_roll = after[np.maximum(powers - max(defence.armor - defence.pierced, 0), 0)].swapaxes(0, 1)
    return best_purchase(defence.purchases, payoffs, no_roll, rerolls=defence.rerolls)


def _powers(attack: Attack) -> int:
    return max(0, max(purchase.roll.highest for purchase in attack.purchases) - attack.penalty) + 1


def fight_states(attack: Attack, defence: Defence, gems: int, life: int) -> int:
    """Of one turn."""
    limit, cases = len(attack.purchases), (gems + 1) * (defence.gems + 1) * (life + 1)
    attacking = sum(purchase.roll.states * (limit - purchase.cost + 1) for purchase in attack.purchases)
    guarding = sum(purchase.roll.states * (defence.gems - purchase.cost + 1) for purchase in defence.purchases)
    return cases * attacking + cases * limit * _powers(attack) * guarding // (defence.gems + 1)


def tidy(value: float) -> float:
    """Without the rounding errors that would make a certainty 0.9999999999999998."""
    return round(value, 12) + 0.0
