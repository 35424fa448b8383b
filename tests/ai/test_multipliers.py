import json
import random
from itertools import islice

import numpy as np
import pytest

from benchmarks.duels.arena import FOLDER
from benchmarks.training.curriculum import Course
from benchmarks.training.homebrew import close_matches
from benchmarks.training.trainer import School
from benchmarks.training.transfer import PLAIN, gains, hero_win_rate
from sim.ai.heuristic.multipliers import factor, forward, is_close, tips_to_yes
from sim.ai.mind import Mind
from sim.ai.multipliers.heads import FEATURES, Genre, Head
from sim.ai.multipliers.network import (
    Features,
    Outputs,
    file_of,
    fitted_networks,
    read_layers,
    read_networks,
    write_layers,
)
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.state.codes import Side
from sim.jit.records import sparse
from sim.jit.vectors import ONE
from sim.scenario.load import load_scenario


def seasoned_match(scenario):
    return Match(scenario, find_policy("seasoned", Side.HEROES), find_policy("seasoned", Side.OVERLORD))


@pytest.mark.parametrize("genre", Genre)
def test_every_fitted_number_is_read(genre):
    """A row would be lost if its feature or multiplier were renamed."""
    text = file_of(genre).read_text("utf-8")
    assert json.loads(write_layers(read_layers(text))) == json.loads(text)


@pytest.mark.parametrize("head", Head)
def test_an_network_computes_what_training_supposes(head):
    layers = read_layers(file_of(Genre.RAID).read_text("utf-8"))[head]
    network, features, outputs, uncompiled = fitted_networks(Genre.RAID).at[head], Features(), Outputs(), Outputs()
    features.of[:FEATURES] = np.random.default_rng(1).integers(ONE, size=FEATURES)
    forward(network, features, outputs)
    forward.py_func(network, features, uncompiled)
    nodes = np.maximum(0, np.divide(features.of[:FEATURES], ONE) @ layers.from_features + layers.node_bias)
    expected = nodes @ layers.from_nodes + layers.output_bias
    assert expected.any()
    assert np.divide(outputs.of[: network.count], ONE) == pytest.approx(expected, abs=0.03)  # rounded to 10 bits
    assert list(uncompiled.of) == list(outputs.of)


@pytest.mark.parametrize("output", [-2.5, -0.4, 0.0, 0.7, 2.9])
def test_an_answer_is_yes_when_the_multiplier_outweighs_the_case_against(output):
    mind, networks = sparse(Mind), read_networks(json.dumps({"stance.to.yes": [output, 0]}))
    mind.networks = networks
    for pro in np.geomspace(0.2, 5, 30):
        assert is_close(pro, 1.0)
        assert tips_to_yes(mind, Head.STANCE, 0, Features(), pro, 1.0) == (pro * factor(output) > 1)
    assert not is_close(7.0, 1.0)
    assert not is_close(1.0, 7.0)


@pytest.mark.parametrize(
    ("name", "genre"),
    [("tigress", Genre.BATTLE), ("picts:four-heroes", Genre.RAID), (FOLDER / "dawn.toml", Genre.DUEL)],
)
def test_each_side_does_better_with_its_networks_than_without(name, genre):
    scenario, fitted, games = load_scenario(name), fitted_networks(genre), 2000 if genre == Genre.DUEL else 600
    assert seasoned_match(scenario).briefing.genre == genre
    assert min(gains(scenario, fitted, games)) > 0.02


@pytest.mark.parametrize("genre", [Genre.RAID, Genre.BATTLE])
def test_the_networks_help_each_side_in_homebrews_that_training_has_not_seen(genre):
    matches = list(islice(close_matches(genre, random.Random("unseen")), 12))
    assert {match.briefing.genre for match in matches} == {genre}
    found = [gains(match.scenario, fitted_networks(genre), 100) for match in matches]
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
    trained = read_networks(school.path.read_text("utf-8"))
    change = hero_win_rate(scenario, trained, trained, 4000) - hero_win_rate(scenario, PLAIN, PLAIN, 4000)
    assert (change if side == Side.HEROES else -change) > 0.1
