"""The forecast on which `balance` searches when games are dear."""

import math

import pytest

from sim.study.balancing.forecast import Forecast, log_odds
from sim.study.balancing.knobs import Knob
from sim.study.balancing.scouting import Effect
from sim.study.balancing.search import Dial
from sim.study.variants import Difference, Score

SLOPES = (0.5, -0.2, 0.01)  # in log-odds; the last is lost in the noise
CENTRE, ORIGIN = (2, -2, 0), (0, 0, 0)


def truth(point, level=-2.0):
    return 1 / (1 + math.exp(-level - sum(map(math.prod, zip(point, SLOPES, strict=True)))))


def forecast():
    effects = []
    for at in range(len(SLOPES)):
        low, high = (truth((*CENTRE[:at], end, *CENTRE[at + 1 :])) for end in (-5, 5))
        scores = (Score(10**6, round(10**6 * rate), 0) for rate in (low, high))
        swing = Difference(high - low, high - low - 0.05, high - low + 0.05)
        effects.append(Effect(Knob(str(at), "other", "", 10, 5, 15), *scores, swing))
    return Forecast.of(effects, [Dial(5, 5, slope) for slope in SLOPES], CENTRE, truth(CENTRE))


def best_try(forecast, is_wanted=lambda point: True):
    return forecast.best_try(0.5, 0.05, is_wanted)


def test_effects_measured_around_one_point_give_the_smallest_fix_from_another():
    assert forecast().rate(ORIGIN) == pytest.approx(truth(ORIGIN), abs=1e-4)
    assert best_try(forecast()) == (4, 0, 0)
    other = best_try(forecast().told(ORIGIN, [truth(ORIGIN)]), lambda point: point[0] < 4)
    assert other[0] < 4 and other[2] == 0


def test_a_knob_that_proves_twice_as_strong_is_turned_half_as_far():
    told = forecast().told(ORIGIN, [truth(ORIGIN)] * 3).told((4, 0, 0), [truth((8, 0, 0))])
    assert best_try(told) == (2, 0, 0)


def test_more_seeds_weigh_more_and_a_far_point_is_corrected_less():
    one, three = (forecast().told((4, 0, 0), [0.7] * seeds) for seeds in (1, 3))
    assert 0.65 < one.rate((4, 0, 0)) < three.rate((4, 0, 0)) < 0.7
    near, far = (log_odds(one.rate(point)) - log_odds(truth(point)) for point in ((3, 0, 0), (-3, 0, 0)))
    assert near > 2 * far > 0


def test_a_target_can_be_ruled_out_only_near_what_is_known():
    told = forecast().told((4, 0, 0), [0.3] * 3)
    assert not told.may_reach((4, 0, 0), 0.5, 0.05) and told.may_reach((5, 0, 0), 0.5, 0.05)


def test_a_change_that_is_no_number_is_one_more_knob():
    assert best_try(forecast().with_switch(2.0).told((*ORIGIN, 0), [truth(ORIGIN)])) == (0, 0, 0, 1)
    assert best_try(forecast().with_switch(0.0).told((*ORIGIN, 0), [truth(ORIGIN)]))[-1] == 0
