"""Killing one target within several turns: the best stance, gems and rerolls, worked out from the last turn back."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.dice.budget import TIE, Tallies
from sim.dice.constants import AGGRESSIVE_RECOVERY, CAUTIOUS_RECOVERY
from sim.dice.fights import Attack, Defence, Tally, best_attacks, fight_states
from sim.dice.induction import refuse_beyond
from sim.messages import Message

RECOVERY = (AGGRESSIVE_RECOVERY, CAUTIOUS_RECOVERY)
MAX_TURNS = 40
MAX_STATES = 30_000_000  # in all the turns together


@dataclass(frozen=True)
class Turn:
    """The best play of one turn. Each array goes by the Reserve before the stance, then by the target's life."""

    chance: NDArray[np.float64]  # of the kill, in this turn or a later one
    reserve: NDArray[np.int64]  # after the stance
    first_dice: NDArray[np.int64]  # the gems put into the first attack; 0 for a Cautious turn
    gems_on_dice: NDArray[np.float64]  # on average
    gems_on_rerolls: NDArray[np.float64]


def plan_turns(
    attack: Attack, defence: Defence, gems: int, life: int, turns: int, recovery: tuple[int, int] = RECOVERY
) -> list[Turn]:
    """The turns in the order of play. The hero has `gems` in all; the defender has all of his again in each turn.

    `recovery` is the hero's, when Aggressive and when Cautious.
    """
    states = turns * fight_states(attack, defence, gems, life)
    refuse_beyond(
        MAX_STATES,
        states,
        Message("this fight"),
        Message("Give fewer turns, the Overlord fewer gems, or the target less life."),
    )
    dead = np.zeros((gems + 1, life + 1))
    dead[:, 0] = 1
    plan: list[Turn] = []
    for _ in range(turns):
        later = plan[0].chance if plan else dead
        plan.insert(0, _best_turn(later, *best_attacks(attack, defence, dead if attack.once else later), recovery))
    return plan


def _best_turn(
    later: NDArray[np.float64], attacking: Tallies, dice: NDArray[np.int64], recovery: tuple[int, int]
) -> Turn:
    """On a tie he attacks, which ends the fight sooner."""
    before = np.arange(len(later))
    aggressive, cautious = (np.minimum(before + each, before[-1]) for each in recovery)
    tallies, dice = attacking[aggressive], dice[aggressive]
    attacks = (dice > 0) & (tallies[..., Tally.GOAL] > later[cautious] - TIE)
    spent = aggressive[:, None] - tallies[..., Tally.GEMS_LEFT]
    return Turn(
        np.where(attacks, tallies[..., Tally.GOAL], later[cautious]),
        np.where(attacks, aggressive[:, None], cautious[:, None]),
        dice * attacks,
        tallies[..., Tally.DICE_GEMS] * attacks,
        (spent - tallies[..., Tally.DICE_GEMS]) * attacks,
    )
