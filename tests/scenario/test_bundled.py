"""The bundled boards and scenarios."""

import json

import pytest

from sim.engine.state.actions import Act
from sim.engine.state.codes import Edge, Side
from sim.engine.state.game import Decision
from sim.scenario.boards import load_board
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_scenario, load_tables
from tests.scenario.playing import Play

NOT_ESTIMATED = ["demon-at-the-inn", "heist", "picts", "tutorial"]


def start(name, *settings):
    game = Play(load_scenario(name, settings=settings)).skip()
    while game.game.decision == Decision.CHOICE:
        game.do(game.legal()[0])
    return game


@pytest.mark.parametrize(
    ("name", "areas", "sight"),
    [("pict-village", 28, 28), ("inn", 38, 147), ("abandoned-fort", 34, 112 + 56 / 2), ("ships", 48, 505)],
)
def test_a_board_has_all_its_areas_and_lines_of_sight_and_says_what_is_model_labelled(name, areas, sight):
    board = load_board(name)
    assert (len(board.areas), len(board.sight)) == (areas, 2 * sight)
    assert "model-labelled" in board.estimated


@pytest.mark.parametrize(
    ("name", "origin", "to", "edge", "cost"),
    [
        ("picts", "west-lane", "chief-hut-front", Edge.FLAP, 1),
        ("picts", "south-yard", "south-east-yard", Edge.CLIMB, 2),
        ("heist", "breach", "north-rockslide", Edge.OPEN, 2),
        ("heist", "north-rockslide", "breach", Edge.OPEN, 0),
        ("heist", "north-wall-west", "campfire", Edge.DROP, 0),
        ("heist", "campfire", "north-wall-west", Edge.CLIFF, 0),
        ("trapped-like-rats", "hall-north-west", "balcony-1", Edge.CLIMB, 2),
        ("trapped-like-rats", "hearth", "bar-west", Edge.CLIFF, 1),
        ("demon-at-the-inn", "hearth", "bar-west", Edge.OPEN, 1),
        ("tigress", "north-starboard-2", "south-port-2", Edge.GAP, 2),
    ],
)
def test_each_kind_of_border_reaches_the_engine_in_its_direction(name, origin, to, edge, cost):
    loaded = load_scenario(name)
    border = loaded.record.borders[loaded.record.border_between[loaded.board.numbers[origin]][loaded.board.numbers[to]]]
    assert (border.edge, border.cost) == (edge, cost)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_scenario_loads_in_every_variant_and_again_from_what_it_resolves_to(name):
    for variant in load_scenario(name).variants or [None]:
        loaded = load_scenario(name, variant=variant)
        assert loaded.warnings == ()
        assert any(caveat.startswith("Estimated") for caveat in loaded.caveats) == (name not in NOT_ESTIMATED)
        assert bytes(load_tables(json.loads(json.dumps(loaded.resolved))).record) == bytes(loaded.record)


def test_an_unconfirmed_figure_is_a_caveat_until_the_file_states_it():
    def doubts(*settings):
        return " ".join(load_scenario("picts", settings=settings).caveats)

    assert "Giant Snake" in doubts() and "red die" in doubts()
    assert "Giant Snake" not in doubts("units.giant-snake.size=3")
    assert "red die" not in doubts("dice.red=0,1,1,2,2,3")


def test_tigress_the_demon_takes_the_place_and_the_slot_of_skuthus():
    game = start("tigress").activate("event").choose("options", "summon-the-demon")
    assert (game.where("skuthus"), game.where("outer-dark-demon")) == ("dead", "south-bow")
    assert game.river()[-2:] == ["outer-dark-demon", "event"]


def test_heart_of_darkness_no_statue_wakes_while_two_monsters_are_in_the_river():
    game = start("heart-of-darkness", "overlord.reserve=20").activate("event").choose("options", "wake-the-snake")
    assert game.river()[-1] == "giant-snake"
    game.activate("event")
    assert game.game.decision != Decision.CHOICE
    assert game.where("khosatral-khel") == "stock"


def test_final_ritual_each_relic_advances_the_invocation_and_a_pict_beside_one_removes_it():
    game = start("final-ritual", "dice.yellow=1,1,1,1,1,1", "units.warriors.areas=altar-yard")
    assert game.activate("event").counter("invocation") == 10 - 2


def test_final_ritual_a_group_keeps_to_one_barricade():
    game = start("final-ritual", "heroes.conan.area=north-gate").activate("warriors")
    assert game.can(game.acting(Act.MELEE, "warriors-2", "conan"))
    game.act(Act.MELEE, "warriors-1", "north-barricade")
    assert [game.can(game.acting(Act.MELEE, "warriors-2", target)) for target in ("conan", "north-barricade")] == [
        False,
        True,
    ]


def test_trapped_like_rats_wrecking_the_door_raises_the_alarm():
    game = start("trapped-like-rats")
    assert (game.counter("activations"), game.where("green-guards-1")) == (1, "stock")
    game.do(game.moving("conan", "behind-bar-south") - Act.MOVE + Act.WRECK)
    assert (game.counter("activations"), game.counter("recovery"), game.river()[0]) == (2, 5, "green-guards")
    assert game.where("green-guards-5") == "entrance"


def test_trapped_like_rats_a_hero_finds_only_his_own_kit():
    game = start("trapped-like-rats", "heroes.conan.area=bedroom-1", "dice.orange=1,1,1,1,1,1")
    assert not game.can(game.using("conan", "shevatas-kit", gems=1))
    assert (game.use("conan", "conans-kit", gems=1).where("sword"), game.where("kris")) == ("conan", "stock")


def test_trapped_like_rats_the_overlord_pays_to_shift_the_roll_for_thak():
    game = start(
        "trapped-like-rats", "dice.red=1,1,1,1,1,1", "event.choices.release-thak.if.from_round=1", "overlord.reserve=9"
    )
    game.activate("event").choose("options", "release-thak")
    game.do(game.legal()[2]).choose("options", "higher")
    assert (game.where("thak"), game.game.active) == ("bedroom-5", Side.HEROES)
    assert [slot for slot, tile in enumerate(game.river(), 1) if tile == "thak"] == [3, 6]


@pytest.mark.parametrize(("name", "is_his"), [("smoke-screen", True), ("picts", False)])
def test_an_authors_file_keeps_a_name_that_was_free_when_he_wrote_it(cli, tmp_path, name, is_his):
    (tmp_path / f"{name}.toml").write_text('extends = "tutorial"\nname = "My own"', "utf-8")
    (tmp_path / "next.toml").write_text(f'extends = "{name}"', "utf-8")
    assert [load_scenario(given).model.name == "My own" for given in (name, "next")] == [is_his] * 2
    assert ("My own" in cli("show", name).out) == is_his
