"""The forecast on which `balance` searches when games are dear."""

import math

import pytest

from sim.study.balancing.forecast import Forecast
from sim.study.balancing.knobs import Knob
from sim.study.balancing.scouting import Effect
from sim.study.balancing.search import Dial
from sim.study.variants import Difference, Score

SLOPES = (0.5, -0.2, 0.01)  # in log-odds; the last is lost in the noise
CENTRE = (2, -2, 0)


def truth(point, level=-2.0):
    return 1 / (1 + math.exp(-level - sum(map(math.prod, zip(point, SLOPES, strict=True)))))


def forecast(is_legal=lambda point: True):
    effects = []
    for at in range(len(SLOPES)):
        low, high = (truth((*CENTRE[:at], end, *CENTRE[at + 1 :])) for end in (-5, 5))
        scores = (Score(10**6, round(10**6 * rate), 0) for rate in (low, high))
        swing = Difference(high - low, high - low - 0.05, high - low + 0.05)
        effects.append(Effect(Knob(str(at), "other", "", 10, 5, 15), *scores, swing))
    return Forecast.of(effects, [Dial(5, 5, slope) for slope in SLOPES], CENTRE, truth(CENTRE), is_legal)


def test_effects_measured_around_one_point_give_the_smallest_fixes_from_another():
    assert forecast().rate((0, 0, 0)) == pytest.approx(truth((0, 0, 0)), abs=1e-4)
    assert forecast().fixes(0.5, 0.025, 3) == [(4, 0, 0)]
    (other,) = forecast(lambda point: point[0] < 4).fixes(0.5, 0.03, 1)
    assert other[0] < 4 and other[2] == 0 and truth(other) == pytest.approx(0.5, abs=0.03)


def test_a_measured_rate_moves_a_fix_along_its_own_knobs():
    corrected = forecast().through((4, 0, 0), truth((4, 0, 0), level=-1.0))
    assert corrected.mended((4, 0, 0), 0.5, 0.025) == (2, 0, 0)
    assert forecast().mended((4, 0, 0), 0.5, 0.025) == (4, 0, 0)
