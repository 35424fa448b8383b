"""Listing a box's cards, and keeping within its models."""

import json

import pytest

import sim
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_scenario
from sim.study.balancing.knobs import choose_knobs, fits_the_boxes
from sim.study.checking.components import component_warnings
from sim.study.core import Study
from tests.scenario.playing import BASE, load


def pack(name, tile, placed=0, stock=0):
    return f'[units.{name}]\ntile = "{tile}"\nareas = {["gate"] * placed}\nstock = {stock}\n'


@pytest.mark.parametrize("box", ["Stygia", "stygie"])
def test_a_box_is_listed_by_either_name(cli, box):
    entries = json.loads(cli("list", "tiles", "--box", box, "--format", "json").out)["entries"]
    assert [entry["id"] for entry in entries] == [
        *("assassins", "assassins-no-reinforcement", "eternal-guard"),
        *("giant-scorpions", "scorpion-broodmother", "thoth-amon"),
    ]


def test_a_card_is_listed_in_each_box_that_holds_it():
    assert all("sword" in sim.list(box=box).table["id"] for box in ("core box", "Devil in Iron"))
    assert "sword" not in sim.list(box="Khitai").table["id"]
    assert sim.list("items", box="dragon").table["id"].is_empty()


def test_a_french_list_has_the_names_on_the_cards(cli):
    assert "Épée Aesir" in cli("list", "items", "--box", "nordheim", "--lang", "fr").out


@pytest.mark.parametrize(
    ("words", "said"), [(["--box", "nordhiem"], '"nordheim"'), (["skills", "--box", "core"], "do not come in a box")]
)
def test_a_wrong_box_is_refused(cli, words, said):
    assert said in cli("list", *words, code=2).err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (pack("a", "hyenas", 2, 3), None),
        (pack("a", "hyenas", 2, 4), "6 models of hyenas, and the boxes hold 5 (core box: 5)"),
        (pack("a", "hyenas", 0, 3) + pack("b", "enraged-hyenas", 0, 3), "6 models of hyenas"),
        ('[tiles.big]\ntile = "hyenas"\n' + pack("a", "big", 0, 6), "6 models of hyenas"),
        (pack("a", "hyenas", 0, 6) + 'model = "coins"', None),
        (pack("a", "bossonian-guards", 0, 18), None),
        (pack("a", "bossonian-guards", 0, 19), "21 models of bossonian-guards"),
        ("[tiles.crows]\nmovement = 1\narmor = 0\n" + pack("a", "crows", 0, 9), None),
        (pack("a", "conan", 1), "2 models of conan"),
        (pack("a", "wolves", 1) + pack("b", "wolves", 1), "2 tiles of wolves"),
        (pack("a", "wolves", 1) + pack("b", "wolves", 1) + "copies = 2", None),
    ],
)
def test_needing_more_than_the_boxes_hold(text, said):
    found = [warning.cause for warning in component_warnings(load(text))]
    assert [said in cause for cause in found] == [True] if said else not found


def test_check_gives_the_warning(tmp_path):
    (tmp_path / "mine.toml").write_text(BASE + pack("a", "hyenas", 2, 4), "utf-8")
    assert "the boxes hold 5" in str(sim.check(tmp_path / "mine.toml", games=0))


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_fits_in_the_boxes(name):
    assert component_warnings(load_scenario(name)) == []


def test_balance_keeps_within_the_boxes_unless_a_bound_says_otherwise(tmp_path):
    def knobs(text, *bounds):
        (tmp_path / "mine.toml").write_text(BASE + text, "utf-8")
        study = Study(tmp_path / "mine.toml", settings=["board.areas.gate.capacity=9"])
        return study.scenario, [knob for knob in choose_knobs(study, [], bounds, ["units.guards"]) if knob.areas]

    assert [knob.high for knob in knobs(pack("a", "hyenas", 5))[1]] == [5]
    scenario, bounded = knobs(pack("a", "hyenas", 5), "units.a.models=4..7")
    assert bounded[0].high == 7 and fits_the_boxes(scenario, bounded, [2])
    scenario, both = knobs(pack("a", "hyenas", 2) + pack("b", "hyenas", 2))
    assert [knob.high for knob in both] == [3, 3]
    assert fits_the_boxes(scenario, both, [1, 0]) and not fits_the_boxes(scenario, both, [1, 1])
