"""What keeps a side that seldom wins from unlearning the game."""

import pytest

import sim
from sim.engine.state.codes import Side
from sim.training.curriculum import Curriculum
from sim.training.settings import Lesson, Settings
from sim.training.shard import Tally

BOTH = (Side.HEROES, Side.OVERLORD)


def lesson_after(batches, hero_rates=(0.5, 0.5, 0.5), entropies=(0.0, 0.0)):
    curriculum, lesson = Curriculum(Settings(), BOTH, 1000), Lesson()
    for _ in range(batches):
        tally = Tally()
        for pairing, rate in enumerate(hero_rates):
            tally.games[pairing], tally.hero_wins[pairing] = 20, 20 * rate
        for side, entropy in enumerate(entropies):
            tally.decisions[side], tally.entropy[side] = 100, 100 * entropy
        curriculum.review([tally], 0.1)
    curriculum.set_lesson(lesson, 0.1, 0)
    return lesson


def test_exploration_is_cut_for_a_side_that_plays_too_loosely_and_sooner_if_it_needs_help():
    assert list(lesson_after(1, entropies=(0.25, 0.25)).exploring) == [1, 1]
    loose, tight = lesson_after(1, entropies=(1.0, 0.25)).exploring
    assert loose < 0.02 and tight == 1
    helped, ahead = lesson_after(50, hero_rates=(0, 0, 0), entropies=(0.25, 0.25)).exploring
    assert helped < 0.1 and ahead == 1


def test_each_pairing_has_a_handicap_of_its_own():
    handicaps = lesson_after(10, hero_rates=(0.0, 0.5, 1.0)).handicaps
    assert handicaps[Side.HEROES] > 0 == handicaps[Side.OVERLORD] > handicaps[Side.NEITHER]


def test_a_side_that_seldom_wins_does_not_resign_at_its_usual_odds():
    heroes, overlord = lesson_after(200, hero_rates=(0.02, 0.02, 0.02)).resign
    assert heroes < 0.005 and overlord == pytest.approx(Settings().resign)


def test_a_quick_training_leaves_the_underdog_no_worse_than_seasoned():
    result = sim.train("tigress", side="overlord", effort="quick").to_dict()
    assert result["after"]["overlord"]["hero_win_rate"] < result["before"]["hero_win_rate"]


def test_the_side_that_loses_to_seasoned_meets_it_most():
    as_heroes, as_overlord = (rivals[0] for rivals in lesson_after(200, hero_rates=(0.05, 0.05, 0.05)).rivals)
    assert as_overlord > 4 * as_heroes > 0


def test_players_in_self_play_are_anchored_and_make_exploratory_moves_and_a_challenger_does_neither():
    challenger = Lesson()
    Curriculum(Settings(), (Side.HEROES,), 1000).set_lesson(challenger, 0.1, 0)
    for name in ("anchor", "exploratory", "exploratory_if_pivotal"):
        assert getattr(lesson_after(1), name) > 0 == getattr(challenger, name)
