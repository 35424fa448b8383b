"""The coach, and what it and the opponent may know."""

import random

import pytest

import sim
from sim.api.playing import hosting
from sim.api.playing.menus import Focus
from sim.batches.match import Match
from sim.batches.policies import SEASONED
from sim.batches.retracing import moves_of
from sim.batches.sitting import Sitting
from sim.engine.state.actions import Act, action
from sim.jit.records import copy_into
from sim.study import reviewing
from tests.support.duel import DUEL
from tests.support.playing import QUICKLY, SECRETS, act, small_file, wander
from tests.support.secrets import with_other_secrets

CHORES = ["guard", "rerolls"]
# One step wins, and nothing else can.
DOORSTEP = 'rounds = 1\nexits = "a"\nunits.ogre.areas = ["d"]\nvictory.heroes.escaped = "hero"'


def test_the_coach_finds_the_winning_move_and_the_review_the_one_that_threw_it_away(tmp_path):
    game = sim.play(small_file(tmp_path, DOORSTEP), opponent="trained:games=200", seed=1, delegate=CHORES)
    advice = game.coach()
    assert "Aggressive" in advice.moves[0].text and advice.moves[-1].loss > 0.8
    assert advice.chance.hero_win_rate > 0.8
    act(game, "Cautious")
    review = game.review()
    assert [(each.decision, each.loss > 0.8) for each in review.lapses] == [(0, True)]
    assert "Aggressive" in review.lapses[0].better and review.chances[-1] == 0 and "Better:" in str(review)


def test_the_steps_of_one_bad_plan_are_listed_once():
    lapses = [reviewing.Lapse(at, 0, loss, 0.01) for at, loss in ((3, 0.17), (4, 0.18), (5, 0.12), (6, 0.3))]
    assert [each.decision for each in reviewing.costliest(lapses, pauses=[2, 5])] == [6, 4]


def test_playing_it_out_from_the_start_gives_the_trained_players_rate():
    played = sim.play(DUEL, opponent=QUICKLY, seed=1).play_out(2000)
    run = sim.run(DUEL, heroes=QUICKLY, overlord=QUICKLY, games=2000, seed=1, jobs=1)
    assert played.hero_win_rate == pytest.approx(run.hero_win_rate, abs=0.05)
    assert sum(count for *_ending, count in played.endings) == played.hero_wins + played.overlord_wins == 2000


def test_luck_is_nil_on_average_and_goes_with_winning():
    session, luck = sim.play(DUEL, opponent=QUICKLY, seed=1)._session, {True: [], False: []}
    match = Match(session.scenario, SEASONED, SEASONED)
    for index in range(24):
        played = Sitting(match.scenario, 1, index, moves_of(match, 1, index))
        found = reviewing.review(session.coach, played, 0, ())
        luck[played.game.winner == 0].append(sum(found.luck.values()))
    wins, losses = luck.values()
    assert abs(sum(wins + losses)) < 3 * sum(each**2 for each in wins + losses) ** 0.5
    assert sum(wins) / len(wins) > sum(losses) / len(losses) + 0.1


@pytest.mark.parametrize(("name", "side"), [("gambles", "heroes"), ("bluffs", "overlord")])
def test_the_coach_and_the_actions_are_the_same_whatever_the_secrets(tmp_path, name, side):
    game = sim.play(small_file(tmp_path, SECRETS[name]), side=side, opponent="trained:games=200", seed=1)
    session, lots = wander(game, seed=1, decisions=4)._session, random.Random(1)

    def heard():
        vars(game).pop("actions", None)
        return str(game.coach()), str(game.play_out(50)), [(each.text, each.odds) for each in game.actions]

    before = heard()
    copy_into(session.sitting.game, with_other_secrets(session.sitting.game, session.side, lots))
    assert heard() == before


def test_an_opponent_that_peeks_is_shown_no_secret(tmp_path):
    game = sim.play(small_file(tmp_path, SECRETS["gambles"]), opponent="seasoned", seed=1)
    sitting, lots = wander(game, seed=1, decisions=3)._session.sitting, random.Random(1)
    shown = bytes(sitting.known_to(1).secrets)
    copy_into(sitting.game, with_other_secrets(sitting.game, 1, lots))
    assert bytes(sitting.known_to(1).secrets) == shown


def test_a_scene_does_not_tell_even_how_many_secret_choices_were_made(tmp_path):
    """After the 2, the Overlord has no choice left, and is not asked."""
    layer = 'units.ogre.areas = ["d"]\nthings.bag.areas = ["a", "b", "c"]\n'
    path = small_file(tmp_path, layer, 'face_down.loot = { on = "bag", values = [1, 1, 2], by = "overlord" }')
    scenario, scenes = sim.play(path, opponent="random")._session.scenario, []
    for seed, values in enumerate([(2,), (1, 2), (1, 1)]):
        played = Sitting(scenario, seed, 0, [action(Act.CHOOSE, target=value) for value in values])
        game = sim.api.play.take_over(played, "small.toml", len(values), "heroes", "random")
        scene = hosting.scene(game.save(tmp_path / str(seed)), None, Focus(), "en")
        scenes.append(repr(scene).replace(scene.heading.started, ""))
    assert len(set(scenes)) == 1 and "is given a value, face down" in scenes[0]
