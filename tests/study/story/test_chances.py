from dataclasses import replace

import numpy as np
import pytest

from sim.batches.chronicles import Chronicle, chronicles
from sim.batches.chunks import play_chunk
from sim.batches.playthrough import playthrough
from sim.engine.state.codes import Side
from sim.study.story import calibration
from sim.study.story.chances import Chance, Forecaster, critic_of, turning_points
from sim.study.story.suspense import suspense


def walks(games, seed):
    """True chances, eight to a game, and endings drawn from them."""
    random = np.random.default_rng(seed)
    won = random.random(games) < 0.5
    evidence = random.normal(np.where(won, 0.4, -0.4)[:, None], 1, (games, 8)).cumsum(axis=1)
    return 1 / (1 + np.exp(-0.8 * evidence)), won


def test_a_value_that_flatters_the_heroes_fails_the_check_until_it_is_calibrated_on_other_games():
    (fitting, fitting_won), (checking, checking_won) = walks(800, 1), walks(1500, 2)

    def rows(chances):
        return calibration.features(chances**0.3, *[np.zeros(chances.shape, int)] * 3)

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


@pytest.mark.parametrize(("one_win_in", "games"), [(2, 800), (30, 2400), (1000, 4800)])
def test_the_chance_is_fitted_on_more_games_the_rarer_a_sides_wins_are(learned, monkeypatch, one_win_in, games):
    game, asked = chronicles(learned, 1, range(1), judged=True)[0], []

    def lopsided(match, seed, numbers, *_jobs, **_options):
        asked.extend(numbers)
        return [replace(game, winner=Side.OVERLORD if number % one_win_in else Side.HEROES) for number in numbers]

    monkeypatch.setattr("sim.study.story.chances.chronicles", lopsided)
    chances = Forecaster(learned.scenario, critic_of(learned), 1).along(game)
    assert len(set(asked)) == games
    assert chances.mean() == pytest.approx(1 / one_win_in, abs=0.005)


def test_turning_points_are_the_three_greatest_swings_in_order():
    chances = [0.5, 0.25, 0.3, 0.9, 0.6, 0.65, 0.0]
    curve = [Chance(turn, 1 + turn // 2, turn % 2, chance) for turn, chance in enumerate(chances)]
    assert [(before.turn, after.heroes) for before, after in turning_points(curve)] == [(2, 0.9), (3, 0.6), (5, 0.0)]
    assert turning_points(curve[1:3]) == []


def chronicle(winner, rounds):
    """A game of two turns a round, which ends in the last."""
    readings = np.array([(1 + turn // 2,) for turn in range(2 * rounds)] + [(rounds,)], [("round", int)])
    return Chronicle(0, winner, 0, np.empty(0), readings)


def test_a_game_is_decided_by_the_turn_after_which_its_winner_stays_sure():
    curves = {
        (0.95, 0.95, 0.95, 0.95): Side.HEROES,  # from the start
        (0.5, 0.95, 0.3, 0.95): Side.HEROES,  # a false dawn, then the heroes' turn of round 2
        (0.5, 0.45, 0.05, 0.02): Side.OVERLORD,  # the Overlord's turn of round 1
        (0.7, 0.55, 0.45, 0.65): Side.OVERLORD,  # only its end
    }
    found = suspense([chronicle(winner, 2) for winner in curves.values()], [np.array(curve) for curve in curves])
    assert (found.decided, found.lead_changes) == ([1, 1, 2], [2, 1, 1])
    means = [each.mean for each in found.outlooks if each.winner == Side.OVERLORD]
    assert means == pytest.approx([0.6, 0.25, 0])


@pytest.mark.parametrize(("lucky_wins", "is_clear"), [(80, True), (52, False)])
def test_what_the_set_up_is_worth_is_counted_from_endings_whatever_the_critic_says(lucky_wins, is_clear):
    winners = [int(game >= lucky_wins) for game in range(100)] + [game % 2 for game in range(100)]
    curves = [np.array([0.9 if game < 100 else 0.1, 0.5]) for game in range(200)]
    luck = suspense([chronicle(winner, 1) for winner in winners], curves).luck
    assert (luck.best.wins, luck.worst.wins, luck.is_clear) == (lucky_wins, 50, is_clear)
