import json

import numpy as np
import pytest

from benchmarks.duels.arena import FOLDER
from sim.ai.heuristic.multipliers import factor, forward, is_close, tips_to_yes
from sim.ai.mind import Mind
from sim.ai.multipliers.heads import FEATURES, Head
from sim.ai.multipliers.network import FITTED, Features, Outputs, fitted_networks, read_layers, read_networks
from sim.engine.state.codes import Side
from sim.jit.records import sparse
from sim.jit.vectors import ONE
from sim.scenario.load import load_scenario
from tests.support.seasoned import hero_win_rate


def test_every_fitted_number_is_read():
    """A row would be lost if its feature or multiplier were renamed."""
    text = FITTED.read_text("utf-8")
    read = sum(np.count_nonzero(part) for layers in read_layers(text).values() for part in layers)
    assert read == sum(np.count_nonzero(row) for row in json.loads(text).values())


@pytest.mark.parametrize("head", Head)
def test_a_network_in_integers_computes_what_its_real_numbers_say(head):
    layers = read_layers(FITTED.read_text("utf-8"))[head]
    network, features, outputs, uncompiled = fitted_networks().at[head], Features(), Outputs(), Outputs()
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


@pytest.mark.parametrize("side", [Side.HEROES, Side.OVERLORD])
@pytest.mark.parametrize(("name", "games"), [("tigress", 600), ("picts", 2000), (FOLDER / "dawn.toml", 2000)])
def test_a_side_does_better_with_its_networks_than_without(name, games, side):
    scenario = load_scenario(name)
    change = hero_win_rate(scenario, games) - hero_win_rate(scenario, games, {side: read_networks("{}")})
    assert (change if side == Side.HEROES else -change) > 0.02
