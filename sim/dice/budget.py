"""The best use of a purse of gems on one roll: how many dice to buy, then whether to pay for each reroll.

Here a gem that is kept has a worth of its own, so payoffs go by total and by gems left. They are floats, as fractions
would grow beyond use over several rolls. Their last axis is a tally: its first entry is played for, and the others
are carried along. Any axes between are cases, each played apart.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.dice.induction import Induction, Option, Roll, Stage
from sim.dice.pot import SIDES

Tallies = NDArray[np.float64]

TIE = 1e-12  # a smaller gain is a rounding error


@dataclass(frozen=True)
class Purchase:
    """A roll, and the gems that its dice cost."""

    cost: int
    roll: Roll


def best_purchase(
    purchases: Sequence[Purchase], payoffs: Callable[[Purchase], Tallies], fallback: Tallies, *, rerolls: bool
) -> tuple[Tallies, NDArray[np.int64]]:
    """By gems in hand and case: the best tallies, and the gems put into dice for them.

    `fallback` is what comes of buying nothing. On a tie it stands, or else the earliest purchase.
    """
    best, cost = fallback.copy(), np.zeros(fallback.shape[:-1], np.int64)
    for purchase in purchases:
        affordable = best[purchase.cost :]
        if len(affordable):
            tallies = _Purse(purchase.roll).solve(payoffs(purchase)[:, : len(affordable)], rerolls)
            cost[purchase.cost :][_improve(affordable, tallies)] = purchase.cost
    return best, cost


def _improve(tallies: Tallies, others: Tallies) -> NDArray[np.bool_]:
    better = others[..., 0] - tallies[..., 0] > TIE * (1 + np.abs(tallies[..., 0]))
    np.copyto(tallies, others, where=better[..., None])
    return np.asarray(better)


class _Purse(Induction):
    def solve(self, payoffs: Tallies, rerolls: bool) -> Tallies:
        """From payoffs by total, gems left and case, to what can be expected by gems in hand once the dice are paid."""
        values = payoffs[self.totals()]
        for gems in range(1, values.shape[3] if rerolls else 0):
            values[:, :, :, gems] = self._reroll_once(values[:, :, :, gems], values[:, :, :, gems - 1])
        for _ in range(self.roll.support):
            values = self._reroll_once(values, values)
        values = self.with_arrows(values) / float(SIDES ** sum(self.roll.pot.arrows))
        for colour in self.colours:
            ways = np.array(colour.ways, dtype=np.float64)
            values = np.tensordot(ways / ways.sum(), values, axes=1)
        return values

    def _reroll_once(self, kept: Tallies, following: Tallies) -> Tallies:
        return self.choose(0, kept * SIDES, self.any_die(following)) / SIDES

    def choose(self, stage: Stage, values: Tallies, options: list[Option]) -> Tallies:
        for option in options:
            _improve(values, option.values)
        return values
