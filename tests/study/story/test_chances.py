import numpy as np
import pytest

from sim.batches.chronicles import chronicles
from sim.batches.chunks import play_chunk
from sim.batches.playthrough import playthrough
from sim.engine.state.codes import Side
from sim.study.story import calibration
from sim.study.story.chances import Chance, Forecaster, critic_of, turning_points


def walks(games, seed):
    """True chances, eight to a game, and endings drawn from them."""
    random = np.random.default_rng(seed)
    won = random.random(games) < 0.5
    evidence = random.normal(np.where(won, 0.4, -0.4)[:, None], 1, (games, 8)).cumsum(axis=1)
    return 1 / (1 + np.exp(-0.8 * evidence)), won


def test_a_value_that_flatters_the_heroes_fails_the_check_until_it_is_calibrated_on_other_games():
    (fitting, fitting_won), (checking, checking_won) = walks(800, 1), walks(1500, 2)

    def rows(chances):
        return calibration.features(chances**0.3, np.zeros_like(chances), np.zeros_like(chances))

    weights = calibration.fitted(np.concatenate(rows(fitting)), fitting_won.repeat(8))
    assert calibration.check(list(checking**0.3), checking_won).outcome == "off"
    after = calibration.check(list(calibration.forecast(weights, rows(checking))), checking_won)
    assert after.holds and after.gap < 0.04


def test_true_chances_lie_in_all_their_intervals_19_times_in_20():
    def is_covered(seed):
        chances, won = walks(300, seed)
        bands = calibration.check(list(chances), won).bands
        return all(band.interval[0] <= band.forecast <= band.interval[1] for band in bands)

    assert sum(map(is_covered, range(200))) >= 190


@pytest.mark.parametrize(("rate", "outcome"), [(0.5, "blind"), (0.01, "one_sided"), (0, "one_sided")])
def test_a_forecast_that_only_repeats_the_win_rate_is_not_trusted(rate, outcome):
    won = np.arange(1000) < 1000 * rate
    assert calibration.check([np.full(5, rate)] * 1000, won).outcome == outcome


def test_the_games_written_down_are_those_of_a_batch_on_any_number_of_threads(learned):
    rows = play_chunk(learned, 5, 0, 250, False, None).rows
    written = chronicles(learned, 5, range(250), jobs=2, judged=True)
    assert [(each.winner, each.ending, each.readings[-1]["round"]) for each in written] == [
        (row["winner"], row["ending"], row["round"]) for row in rows
    ]


def test_a_curve_is_the_same_from_a_games_moments_as_from_the_sample_that_checks_it(learned):
    forecaster = Forecaster(learned.scenario, critic_of(learned), 1)
    for game in chronicles(learned, 1, range(5), judged=True):
        *turns, end = forecaster.curve(playthrough(learned, 1, game.game))
        assert [turn.heroes for turn in turns] == pytest.approx(forecaster.along(game), abs=1e-4)
        assert (end.heroes, end.turn) == (game.winner == Side.HEROES, game.readings[-1]["turn"] + 1)


def test_turning_points_are_the_three_greatest_swings_in_order():
    chances = [0.5, 0.25, 0.3, 0.9, 0.6, 0.65, 0.0]
    curve = [Chance(turn, 1 + turn // 2, turn % 2, chance) for turn, chance in enumerate(chances)]
    assert [(before.turn, after.heroes) for before, after in turning_points(curve)] == [(2, 0.9), (3, 0.6), (5, 0.0)]
    assert turning_points(curve[1:3]) == []
