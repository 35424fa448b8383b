"""The words of a verdict."""

from dataclasses import replace

import pytest

import sim
from sim.report.results.assess import judgement
from sim.study.variants import Score
from tests.support.duel import DUEL


@pytest.fixture(scope="module")
def result():
    return sim.assess(DUEL, afresh=True, training_games=1500, games=400)


@pytest.mark.parametrize(
    ("challengers", "said"),
    [
        ({"overlord": 5, "heroes": 99}, "may favour either side"),
        ({"overlord": 50, "heroes": 99}, "seems to favour the heroes"),
        ({}, "seems to favour the heroes"),  # stopped early
    ],
)
def test_no_side_is_named_if_each_challenger_tips_the_game_its_way(result, challengers, said):
    scores = {side: Score.of(bytes([0] * wins + [1] * (100 - wins))) for side, wins in challengers.items()}
    assert said in judgement(replace(result._findings, rate=0.9, challengers=scores), result._tables)
