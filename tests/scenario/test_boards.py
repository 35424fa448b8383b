"""The bundled boards, boards laid together, and an author's own."""

import json

import pytest

import sim
from sim.scenario.boards import load_board
from sim.scenario.files import bundled_boards
from sim.scenario.load import load_scenario, load_tables, load_text
from sim.scenario.models.terrain import WALLS
from sim.scenario.starter import starter_scenario
from sim.scenario.text.mistakes import ScenarioError
from tests.scenario.playing import Play, mistakes

# Those that a scenario joins up, by wells or a gangplank.
PARTS = {"underground": 2, "chebek-galley": 2}
OWN = 'format = 1\nname = "Mine"\nareas = { gate = {}, pit = {} }\nborders = [{ between = ["gate", "pit"] }]\n'


def on(board, hero, guard, more=""):
    return f"""format = 1
name = "Test"
board = {board}
heroes.conan.area = "{hero}"
units.guards = {{ tile = "bossonian-guards", areas = ["{guard}"] }}
overlord = {{ reserve = 6, recovery = 3, river = ["guards"] }}
victory.heroes.dead = "guards"
{more}"""


def sees(board, one, other):
    return (board.numbers[one], board.numbers[other]) in board.sight


@pytest.fixture(scope="module", params=bundled_boards())
def bundled(request):
    return request.param, load_board(request.param)


def test_a_board_is_named_in_both_languages_and_outlined(bundled):
    _, board = bundled
    assert board.french and board.box and "model-labelled" in board.estimated
    assert sorted(board.outlines) == list(range(len(board.areas)))
    for number, label in enumerate(board.names):
        assert board.numbers[label.name] == board.numbers[label.french] == number


def test_every_open_area_can_be_reached_without_breaking_a_wall(bundled):
    name, board = bundled
    ways = {way for way, border in board.borders.items() if border.kind not in (*WALLS, "cliff")}
    ways |= {(to, origin) for (origin, to), border in board.borders.items() if border.kind != "drop"} - {*board.borders}
    reach = [{number} | {to for origin, to in ways if origin == number} for number in range(len(board.areas))]
    for via in range(len(reach)):
        for each in reach:
            each |= reach[via] if via in each else set()
    parts = {frozenset(each) for each, area in zip(reach, board.areas, strict=True) if not area.closed}
    assert len(parts) == PARTS.get(name, 1)


def test_sight_is_mutual_but_from_a_height_or_a_thicket(bundled):
    _, board = bundled
    for origin, to in board.sight:
        here, there = board.areas[origin], board.areas[to]
        assert origin != to
        assert (to, origin) in board.sight or here.elevation > there.elevation or "thicket" in here.tags


def test_a_first_scenario_plays_on_it(bundled):
    name, board = bundled
    loaded = load_text(starter_scenario("first.toml", "First", name, board))
    assert loaded.warnings == ()
    assert Play(loaded).at_random(20).game.turn > 0


@pytest.mark.parametrize("mutual", [False, True])
def test_the_wall_walks_see_the_ground_inside_the_fort_and_are_seen_only_by_option(mutual):
    loaded = load_scenario("heist", settings=[f"rules.upward_sight={str(mutual).lower()}"])
    board, areas = loaded.board, loaded.record.areas
    walks = [number for number, area in enumerate(board.areas) if "wall-walk" in area.tags]
    inside = ["breach", "campfire", "inner-ruin", "outer-ruin", "courtyard-west", "courtyard-east"]
    assert len(walks) == 8
    for ground in (board.numbers[name] for name in (*inside, "courtyard-south-west")):
        assert all(ground in areas[walk].sight and (walk in areas[ground].sight) == mutual for walk in walks)


def test_upward_sight_opens_no_thicket_and_warns_beside_its_opposite():
    loaded = load_text(on('"forest"', "clearing", "ledge", "rules = { upward_sight = true, no_upward_sight = true }"))
    assert sees(loaded.board, "west-thicket", "clearing") and not sees(loaded.board, "clearing", "west-thicket")
    assert "no_upward_sight" in loaded.warnings[0].cause


def test_only_what_touches_a_tower_of_the_fort_sees_into_it():
    board = load_board("abandoned-fort")
    for inner, outer in board.sight:
        tower = board.names[inner].id.partition("tower")[0]
        halves = [number for number, label in enumerate(board.names) if label.id.startswith(f"{tower}tower")]
        assert not halves or any((half, outer) in board.borders for half in halves)
    assert sees(board, "courtyard-south-west", "south-west-tower-cell")


def test_boards_laid_together_keep_their_areas_borders_and_sight():
    board = '{ boards = { village = "pict-village", keep = "citadel" } }'
    loaded = load_text(on(board, "keep-outside-south", "keep-pit", 'exits = "keep"'))
    both, alone = loaded.board, [load_board(name) for name in ("pict-village", "citadel")]
    for part in ("areas", "borders", "sight", "outlines"):
        assert len(getattr(both, part)) == sum(len(getattr(each, part)) for each in alone)
    assert (both.name, both.size) == ("Pict Village + Citadel", 148 + 63j)
    assert "outside-south" not in both.numbers and sees(both, "keep-outside-south", "gate")
    assert min(corner.real for corner in both.outlines[both.numbers["gate"]]) == pytest.approx(100 * 75 / 148)
    assert Play(loaded).where("guards") == "pit"
    assert bytes(load_tables(json.loads(json.dumps(loaded.resolved))).record) == bytes(loaded.record)


def test_a_setting_changes_an_area_of_a_layout_and_a_misspelt_one_is_refused():
    text = on('"chebek"', "helm", "brig")
    board = load_text(text, settings=["board.areas.brig.capacity=9"]).board
    assert (len(board.areas), board.areas[board.numbers["brig"]].capacity) == (49, 9)
    assert '"brig"' in mistakes(text, "board.areas.brigg.capacity=9")[0].suggestion


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ('{ boards = { a = "citadle" } }', 'there is no board called "citadle"'),
        ("{ boards = { a = 3 } }", "expected the name of a board"),
        ('{ boards = { a = { board = "citadel", without = "pitt" } } }', 'there is no area called "pitt"'),
        ('{ boards = { a = "inn", b = "inn", c = "inn", d = "inn", e = "inn" } }', "at most 4 boards"),
        ('{ base = "citadel", boards = { a = "inn" } }', "cannot go together"),
        ('{ base = "citadel", outlines.pit = "0,0 1,5,1 2,2" }', "3 to 200 corners"),
        ('{ base = "citadel", outlines.pit = "0,0 0,120 5,5" }', "from 0 to 100"),
    ],
)
def test_a_mistake_in_a_layout_or_an_outline_is_named(board, words):
    assert words in mistakes(on(board, "gate", "pit"))[0].cause


def test_a_board_cannot_be_laid_inside_itself(tmp_path):
    (tmp_path / "loop.toml").write_text('format = 1\nboards.a = "loop.toml"\n')
    with pytest.raises(ScenarioError, match="inside itself"):
        load_board(tmp_path / "loop.toml")


def test_an_authors_board_keeps_a_name_that_an_expansion_has_taken(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = on('"citadel"', "gate", "pit")
    stored = load_text(text).resolved
    for name in ("citadel", "inn"):
        (tmp_path / f"{name}.toml").write_text(OWN)
    assert [load_text(text).board.name, load_board("citadel").name, load_board("inn").name] == ["Mine", "Mine", "Inn"]
    assert sim.show("citadel").to_dict()["entries"][0]["stated"]["name"] == "Mine"
    assert load_tables(stored).board.name == "Citadel"


def test_a_scenario_may_be_named_after_its_board(tmp_path):
    (tmp_path / "citadel.toml").write_text(on('"citadel"', "gate", "pit"))
    assert load_scenario(tmp_path / "citadel.toml").board.name == "Citadel"
