import json
import random
from itertools import islice

import numpy as np
import pytest

from benchmarks.duels.arena import FOLDER
from benchmarks.training.curriculum import Course
from benchmarks.training.homebrew import close_matches
from benchmarks.training.school import School
from benchmarks.training.transfer import PLAIN, gains, hero_win_rate
from sim.engine.codes import Side
from sim.engine.jit.records import sparse
from sim.engine.jit.vectors import ONE
from sim.scenario.load import load_scenario
from sim.study.match import Match
from sim.study.policies import find_policy
from sim.tactics.instinct import factor, is_close, think, tips_to_yes
from sim.tactics.leanings import CUES, Genre, Moment
from sim.tactics.mind import Mind
from sim.tactics.networks import (
    Cues,
    Outputs,
    file_of,
    fitted_instincts,
    read_instincts,
    read_layers,
    write_layers,
)


def seasoned_match(scenario):
    return Match(scenario, find_policy("seasoned", Side.HEROES), find_policy("seasoned", Side.OVERLORD))


@pytest.mark.parametrize("genre", Genre)
def test_every_fitted_number_is_read(genre):
    """A row would be lost if its cue or leaning were renamed."""
    text = file_of(genre).read_text("utf-8")
    assert json.loads(write_layers(read_layers(text))) == json.loads(text)


@pytest.mark.parametrize("moment", Moment)
def test_an_instinct_computes_what_training_supposes(moment):
    layers = read_layers(file_of(Genre.RAID).read_text("utf-8"))[moment]
    instinct, cues, outputs, uncompiled = fitted_instincts(Genre.RAID).at[moment], Cues(), Outputs(), Outputs()
    cues.of[:CUES] = np.random.default_rng(1).integers(ONE, size=CUES)
    think(instinct, cues, outputs)
    think.py_func(instinct, cues, uncompiled)
    nodes = np.maximum(0, np.divide(cues.of[:CUES], ONE) @ layers.from_cues + layers.node_bias)
    expected = nodes @ layers.from_nodes + layers.output_bias
    assert expected.any()
    assert np.divide(outputs.of[: instinct.count], ONE) == pytest.approx(expected, abs=0.03)  # rounded to 10 bits
    assert list(uncompiled.of) == list(outputs.of)


@pytest.mark.parametrize("output", [-2.5, -0.4, 0.0, 0.7, 2.9])
def test_an_answer_is_yes_when_the_leaning_outweighs_the_case_against(output):
    mind, instincts = sparse(Mind), read_instincts(json.dumps({"stance.to.yes": [output, 0]}))
    mind.instincts = instincts
    for pro in np.geomspace(0.2, 5, 30):
        assert is_close(pro, 1.0)
        assert tips_to_yes(mind, Moment.STANCE, 0, Cues(), pro, 1.0) == (pro * factor(output) > 1)
    assert not is_close(7.0, 1.0)
    assert not is_close(1.0, 7.0)


@pytest.mark.parametrize(
    ("name", "genre"),
    [("tigress", Genre.BATTLE), ("picts:four-heroes", Genre.RAID), (FOLDER / "dawn.toml", Genre.DUEL)],
)
def test_each_side_does_better_with_its_instincts_than_without(name, genre):
    scenario, fitted, games = load_scenario(name), fitted_instincts(genre), 2000 if genre == Genre.DUEL else 600
    assert seasoned_match(scenario).briefing.genre == genre
    assert min(gains(scenario, fitted, games)) > 0.02


@pytest.mark.parametrize("genre", [Genre.RAID, Genre.BATTLE])
def test_the_instincts_help_each_side_in_homebrews_that_training_has_not_seen(genre):
    matches = list(islice(close_matches(genre, random.Random("unseen")), 12))
    assert {match.briefing.genre for match in matches} == {genre}
    found = [gains(match.scenario, fitted_instincts(genre), 100) for match in matches]
    assert np.mean(found, axis=0).min() > 0.02


@pytest.mark.parametrize(("side", "duel"), [(Side.HEROES, "dawn"), (Side.OVERLORD, "fists")])
def test_a_little_training_improves_a_side(side, duel, tmp_path):
    scenario = load_scenario(FOLDER / f"{duel}.toml")
    course = Course(duel, 1, [seasoned_match(scenario)])
    school = School(tmp_path / "duel.json", [course], [side], afresh=True, seed=1)
    school.prepare(0.6, 1)
    for _ in range(60):
        school.step(0.6, 0.008)
    school.save()
    trained = read_instincts(school.path.read_text("utf-8"))
    change = hero_win_rate(scenario, trained, trained, 4000) - hero_win_rate(scenario, PLAIN, PLAIN, 4000)
    assert (change if side == Side.HEROES else -change) > 0.1
