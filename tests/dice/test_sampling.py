import numpy as np
import pytest
from scipy.stats import chisquare

import sim


@pytest.mark.parametrize(
    ("pot", "options"),
    [
        ("2R+O+Y", {}),
        ("R+2R~+O~+Y", {"rerolls": 2, "support": True, "need": 10}),
        ("2R~", {"rerolls": 1, "lowest": True}),
        ("3R", {"armor": 1, "vs": "O~", "repeat": 2}),
        ("2Y~", {"faces": {"Y": [0, 2, 4, 5, 7, 9]}}),
    ],
)
def test_sampled_rolls_fit_the_exact_distribution(pot, options):
    odds = sim.odds(pot, **options)
    counts = np.bincount(odds.sample(300_000, seed=1), minlength=len(odds.exactly))
    exact = np.array(odds.exactly, dtype=float)
    assert not counts[exact == 0].any()
    assert chisquare(counts[exact > 0], exact[exact > 0] * 300_000).pvalue > 0.001


def test_a_seed_fixes_the_rolls_and_seeds_are_unrelated():
    odds = sim.odds("3R")
    first, again, other = (odds.sample(100_000, seed) for seed in (2**64 - 1, 2**64 - 1, 2**64 - 2))
    assert (first == again).all()
    assert abs(np.corrcoef(first, other)[0, 1]) < 0.015


def test_rolls_repeat_neither_their_neighbours_nor_earlier_blocks():
    rolls = sim.odds("3R").sample(600_000)
    for lag in (1, 4096, 1 << 18):
        assert abs(np.corrcoef(rolls[:-lag], rolls[lag:])[0, 1]) < 0.01
