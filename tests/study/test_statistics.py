"""The statistics, on simulated games whose true rates are known."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom, binomtest, t

import sim
from sim.study.statistics import SeededDifferences, clear_losers, games_for, hull, paired, seeded_rate, t_score, wilson
from tests.support.duel import BRAWL, DUEL


def games(chance, rates, count, shared=0.5):
    """Outcomes of variants that share this part of their luck."""
    common = chance.random(count)
    return [np.where(chance.random(count) < shared, common, chance.random(count)) < rate for rate in rates]


@pytest.mark.parametrize(("wins", "count"), [(0, 100), (1, 1), (37, 100), (9990, 10_000)])
def test_wilson_agrees_with_scipy(wins, count):
    assert wilson(wins, count) == pytest.approx(tuple(binomtest(wins, count).proportion_ci(method="wilson")))


def test_no_win_in_a_hundred_still_has_a_width():
    assert wilson(0, 100) == pytest.approx((0, 0.037), abs=0.001)


@pytest.mark.parametrize("rate", [0.02, 0.3, 0.5])
def test_wilson_covers_95_percent(rate):
    covered = [wins for wins in range(1001) if wilson(wins, 1000)[0] <= rate <= wilson(wins, 1000)[1]]
    assert binom.pmf(covered, 1000, rate).sum() == pytest.approx(0.95, abs=0.01)


@pytest.mark.parametrize("precision", [0.5, 1, 5])
def test_precision_gives_just_enough_games_for_an_even_scenario(precision):
    count = games_for(precision)
    low, high = wilson(count // 2, count)
    assert 0.99 * precision < 100 * (high - low) / 2 <= precision


@pytest.mark.parametrize(("rates", "shared"), [((0.5, 0.5), 0), ((0.55, 0.5), 0.9), ((0.03, 0.02), 0.5)])
def test_paired_intervals_cover_95_percent(rates, shared):
    chance = np.random.default_rng(1)
    intervals = [paired(*games(chance, rates, 1000, shared))[1] for _ in range(3000)]
    assert np.mean([low <= rates[0] - rates[1] <= high for low, high in intervals]) == pytest.approx(0.952, abs=0.013)


def test_among_equal_variants_a_false_winner_is_rare():
    chance = np.random.default_rng(2)
    trials = [games(chance, [0.5] * 9, 500) for _ in range(1500)]

    def false_alarms(comparisons):
        intervals = ([paired(won, base, comparisons)[1] for won in others] for base, *others in trials)
        return np.mean([any(low > 0 or high < 0 for low, high in each) for each in intervals])

    assert false_alarms(8) < 0.055
    assert false_alarms(1) > 0.2


def test_a_race_keeps_the_best_and_drops_the_worst():
    chance, rates = np.random.default_rng(3), [0.505, *[0.5] * 8, 0.3]
    lost = np.zeros(len(rates))
    for _ in range(400):
        won = games(chance, rates, 2400)
        lost[list({at for n in (300, 600, 1200, 2400) for at in clear_losers([w[:n] for w in won], 4, 10)})] += 1
    assert lost[0] / 400 <= 0.025
    assert lost[-1] == 400


def test_paired_unpaired_and_exact_results_agree_on_a_duel():
    # One blow of three red dice, with no reroll, against 1 armor and 2 or 3 life.
    blow = [
        "rounds=1",
        "heroes.conan.melee.limit=2",
        "heroes.conan.skills=[]",
        "items.sword.melee=1R",
        "units.ogre.life=2",
    ]
    totals = [sum(faces) for faces in product((0, 1, 1, 2, 2, 3), repeat=3)]
    easy, hard = (float(Fraction(sum(total > life for total in totals), len(totals))) for life in (2, 3))
    table = sim.compare(DUEL, "units.ogre.life=3", settings=blow, games=20_000, **BRAWL).table
    base, other = table.to_dicts()
    assert base["low"] < easy < base["high"]
    assert other["difference_low"] < hard - easy < other["difference_high"]
    unpaired = sim.run(DUEL, settings=[*blow, "units.ogre.life=3"], games=20_000, **BRAWL | {"seed": 2})
    assert unpaired.interval[0] < hard < unpaired.interval[1]


@pytest.mark.parametrize(("freedom", "comparisons"), [(1, 1), (2, 1), (3, 8), (16, 8), (801, 400)])
def test_students_t_agrees_with_scipy(freedom, comparisons):
    assert t_score(freedom, comparisons) == pytest.approx(t.isf(0.025 / comparisons, freedom))


def trainings(chance, rates, seeds, noise, count=400):
    """Outcomes by variant, seed and game. A seed's luck of training is partly common to the variants."""
    luck = chance.normal(0, 0.3, seeds) + chance.normal(0, 1, (len(rates), seeds)) * np.reshape(noise, (-1, 1))
    odds = np.reshape(rates, (-1, 1)) / (1 - np.reshape(rates, (-1, 1))) * np.exp(luck)
    return chance.random((len(rates), seeds, count)) < (odds / (1 + odds))[..., None]


@pytest.mark.parametrize(
    ("rates", "seeds", "noise"),
    [
        ([0.5] * 2, 4, 0.3),
        ([0.5] * 9, 3, 0.3),
        ([0.05] * 9, 3, 0.5),
        ([0.5] * 2 + [0.001] * 4 + [0.999] * 3, 3, 0.3),  # lopsided variants vary little, and must not lull the rest
        ([0.5] * 2 + [0.2, 0.4, 0.6, 0.8], 3, [0.3] * 2 + [0.15] * 4),
    ],
)
def test_with_the_luck_of_training_an_equal_variant_is_seldom_called_different(rates, seeds, noise):
    chance, count, trials = np.random.default_rng(3), len(rates) - 1, 3000 // len(rates)
    equals = [at for at in range(1, len(rates)) if rates[at] == rates[0]]
    alarms = np.zeros(2)
    for _ in range(trials):
        won = trainings(chance, rates, seeds, noise)
        table = SeededDifferences(won.mean(axis=2))
        dice = [paired(won[at].ravel(), won[0].ravel(), count)[1] for at in equals]
        both = [hull(each, table.interval(at, 0, count)) for at, each in zip(equals, dice, strict=True)]
        alarms += [any(low > 0 or high < 0 for low, high in each) for each in (both, dice)]
    assert alarms[0] / trials < 0.055
    assert alarms[1] / trials > 0.15


def test_a_difference_well_beyond_the_luck_of_training_is_found():
    chance = np.random.default_rng(4)
    tables = [SeededDifferences(trainings(chance, [0.4, 0.6, 0.4, 0.4], 3, 0.1).mean(axis=2)) for _ in range(100)]
    assert np.mean([table.interval(1, 0, 3)[0] > 0 for table in tables]) > 0.85


def test_variants_that_play_exactly_alike_do_not_narrow_an_interval():
    base, other = [0.5, 0.55, 0.45], [0.58, 0.52, 0.5]
    assert SeededDifferences([base, other, *[base] * 6]).interval(1, 0) == SeededDifferences([base, other]).interval(
        1, 0
    )


@pytest.mark.parametrize(("seeds", "peers"), [(3, []), (2, [0.5, 0.5, 0.02])])
def test_a_rate_from_a_few_trainings_is_covered(seeds, peers):
    chance = np.random.default_rng(5)
    means = np.reshape([0.5, *peers], (-1, 1))
    tables = means + chance.normal(0, 0.1, (600, len(means), seeds)) * np.sqrt(means * (1 - means))
    assert np.mean([low <= 0.5 <= high for low, high in (seeded_rate(own, others) for own, *others in tables)]) > 0.935
