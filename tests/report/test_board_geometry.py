"""Where areas, borders, names and pieces are drawn."""

import pytest
import shapely

from sim.report.charts.boards.fitting import spots
from sim.report.charts.boards.geometry import geometry
from sim.report.charts.boards.picture import setup_picture
from sim.report.charts.style import image
from sim.scenario.boards import load_board
from sim.scenario.files import bundled_boards
from sim.scenario.load import load_text

# Borders between areas that are drawn apart: stairs, ladders, climbs and dives.
FAR = {"tower": 14, "chebek": 3, "galley": 3}
ROOMS = """format = 1
size = [100, 50]
areas = { west = {}, east = { water = true } }
borders = [{ between = ["west", "east"], kind = "doorway" }]
outlines = { west = "0,0 49,0 49,20 51,20 51,30 49,30 49,100 0,100", east = "51,0 100,0 100,100 51,100" }
"""


def holds(area, point):
    return shapely.contains_xy(area.ground, point.real, point.imag)


@pytest.mark.parametrize("name", bundled_boards())
def test_a_bundled_boards_areas_meet_where_its_borders_say(name):
    board = load_board(name)
    shape = geometry(board)
    assert shape.traced and all(holds(area, area.label) for area in shape.areas)
    assert sum(shape.is_far(*way) for way in shape.borders) == FAR.get(name, 0)
    for (origin, to), border in board.borders.items():
        if border.kind == "drop" and not shape.is_far(origin, to):
            drawn = shape.borders[min(origin, to), max(origin, to)]
            onward = drawn.heading if origin < to else -drawn.heading
            ahead, behind = (shapely.Point((at := drawn.gate + step * onward).real, at.imag) for step in (15, -15))
            assert shape.areas[to].ground.distance(ahead) < shape.areas[to].ground.distance(behind)


def test_a_wall_runs_down_the_gap_and_its_door_is_where_the_outlines_touch(tmp_path):
    (tmp_path / "rooms.toml").write_text(ROOMS)
    shape = geometry(load_board(tmp_path / "rooms.toml"))
    door = shape.borders[0, 1]
    assert (shape.width / shape.height, [area.kind for area in shape.areas]) == (2, ["outdoors", "water"])
    assert door.gate == pytest.approx(complex(0.51 * shape.width, 0.25 * shape.height), abs=5)
    assert door.heading == pytest.approx(1, abs=0.1)
    lowest = max((point for line in door.lines for point in line), key=lambda point: point.imag)
    assert lowest == pytest.approx(complex(shape.width / 2, shape.height), abs=5)


def test_pieces_stand_inside_their_area_and_apart():
    board = load_board("citadel")
    shape = geometry(board)
    for number, area in enumerate(board.areas):
        placed = spots(shape, number, board.names[number].name, area.capacity)
        assert len(placed) == area.capacity and all(holds(shape.areas[number], centre) for centre, _ in placed)
        assert all(abs(a - b) >= 2 * radius for a, radius in placed for b, _ in placed if a != b)


@pytest.mark.parametrize(
    "outlines",
    [
        'road = "0,0 50,50 100,100"',
        'road = "0,0 0.1,0 0,0.1"',
        'road = "0,0 100,100 100,0 0,100"',
        'road = "0,0 100,0 100,100", ford = "0,0 100,0 100,100"',
    ],
    ids=["flat", "tiny", "crossed", "twice"],
)
def test_odd_outlines_and_areas_without_any_are_still_drawn(outlines):
    loaded = load_text(f'extends = "tutorial"\nboard.size = [40, 30]\nboard.outlines = {{ {outlines} }}')
    shape = geometry(loaded.board)
    assert all(holds(area, area.label) for area in shape.areas)
    assert image(setup_picture(loaded, "Odd"), "svg").startswith(b"<?xml")


def test_a_board_without_outlines_is_shared_out_whole():
    shape = geometry(load_text('extends = "tutorial"').board)
    assert not shape.traced
    assert sum(area.ground.area for area in shape.areas) == pytest.approx(shape.width * shape.height, rel=0.01)
