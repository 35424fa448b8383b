"""The special rules of the bundled boards, played."""

import pytest

from sim.engine.queries.board import crossing_cost
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Side, Zone
from sim.engine.state.scenario import NO_WAY
from sim.scenario.load import load_text
from tests.scenario.playing import Play, mistakes

TEXT = """format = 1
name = "Test"
rounds = 4
dice = {{ yellow = [1, 1, 1, 1, 1, 1], orange = [1, 1, 1, 1, 1, 1], red = [1, 1, 1, 1, 1, 1] }}
board.base = "{board}"
heroes.conan = {{ area = "{hero}", skills = [], items = ["dagger"] }}
heroes.shevatas = {{ area = "{hero}", skills = [] }}
units.guards = {{ tile = "bossonian-guards", areas = ["{guard}"], life = 9 }}
overlord = {{ reserve = 6, recovery = 3, river = ["guards"] }}
victory.time_out = "overlord"
{more}"""
TUNNELS = """doors.lid = { between = ["jars", "bones"], locked = true }
board.borders = [
  { between = ["jars", "bones"], kind = "passage", free_for = "guards" },
  { among = ["jars", "urns", "entrance", "alcove"], kind = "passage", secret = true, free_for = "shevatas" },
]"""


def play(board, hero, guard, *settings, more=""):
    return Play(load_text(TEXT.format(board=board, hero=hero, guard=guard, more=more), settings=settings)).skip()


@pytest.mark.parametrize(
    ("board", "origin", "to", "skill", "there", "back"),
    [
        ("citadel", "courtyard-north", "pit", None, 1, 2),
        ("citadel", "balcony", "courtyard-south", None, 1, NO_WAY),
        ("citadel", "balcony", "courtyard-south", "climb", 1, 3),
        ("citadel-conqueror", "balcony", "courtyard-south", "climb", 1, 2),
        ("citadel-conqueror", "south-walk", "courtyard-south", "flying", NO_WAY, NO_WAY),
        ("swamp", "jetty", "north-water-1", None, 1, 3),
        ("swamp", "north-west-bank", "north-water-1", None, 1, 2),
        ("swamp", "north-water-2", "north-water-1", None, 2, 2),
        ("forest", "clearing", "west-thicket", None, 2, 1),
        ("forest", "below-the-rocks", "great-rock", None, 2, 1),
        ("market", "path-north", "river-2", "swimming", 1, 2),
        ("tower", "library-south", "pond", None, 2, NO_WAY),
        ("tower", "library-south", "tree", "climb", 2, 2),
        ("tower", "library-west", "study", "climb", 3, 3),
        ("tower", "library-west", "table", None, 2, 1),
        ("port", "quay-1", "harbor-1", "swimming", 1, 2),
        ("port", "quay-3", "harbor-3", "swimming", 1, NO_WAY),
        ("port", "roof-south-east", "quay-3", "climb", 1, NO_WAY),
        ("temple", "altar-foot", "altar", None, 3, 1),
        ("temple", "nave-north", "fallen-pillar", "climb", 1, 1),
        ("galley", "helm", "afterdeck", "climb", 1, NO_WAY),
        ("galley", "main-hatch", "main-ladder", None, 1, 1),
    ],
)
def test_a_border_costs_what_the_boards_rule_says_each_way(board, origin, to, skill, there, back):
    game = play(board, origin, origin, "heroes.shevatas.area=" + to, f"heroes.conan.skills={[skill] if skill else []}")
    one, other = game.index("areas", origin), game.index("areas", to)
    assert [crossing_cost(game.game, 0, *way) for way in ((one, other), (other, one))] == [there, back]


@pytest.mark.parametrize(
    ("room", "outside", "gives"), [("barracks", "south-deck", False), ("shop", "north-alley", True)]
)
def test_wall_wrecker_breaks_only_the_markets_thin_walls(room, outside, gives):
    game = play("market", room, "road", "heroes.conan.skills=['wall-wrecker']")
    assert game.can(game.moving("conan", outside) - Act.MOVE + Act.WRECK) == gives


def test_a_throw_goes_straight_through_a_window():
    game = play("citadel", "gallery-middle", "gate")
    assert (
        game.scenario.record.lines[game.index("areas", "gallery-middle")][game.index("areas", "north-cell")].length == 1
    )


def test_a_thing_can_be_thrown_into_the_temples_pit_where_nobody_follows():
    game = play("temple", "brink-north", "altar")
    game.do(action(Act.THROW, 0, game.index("areas", "pit"), game.index("pieces", "dagger"), 1))
    assert game.where("dagger") == "pit" and not game.can(game.moving("conan", "pit"))


@pytest.mark.parametrize(("skills", "where"), [([], "dead"), (["swimming"], "harbor-3"), (["flying"], "harbor-3")])
def test_whoever_enters_the_ports_sea_without_swimming_drowns(skills, where):
    game = play("port", "quay-3", "street-1", f"heroes.conan.skills={skills}").move("conan", "harbor-3")
    assert game.where("conan") == where


def test_a_model_that_a_rule_puts_into_a_deadly_sea_drowns():
    more = 'special.shove = { when = { start_of_turn = "heroes" }, do = { put = "guards", in = "harbor-2" } }'
    assert play("port", "quay-3", "street-1", more=more).where("guards") == "dead"


def test_slush_costs_one_gem_for_each_move_action_whatever_its_length():
    game = play("mound", "dead-tree", "red-banner", "heroes.conan.move={base=5,limit=2}").move(
        "conan", "lower-slope-west", "upper-slope-west"
    )
    assert game.gems("conan", "spent") == 1
    game.move("shevatas", "lower-slope-west").move("conan", "hilltop", "upper-slope-east")
    assert (game.gems("conan", "spent"), game.gems("shevatas", "spent")) == (2, 1)
    game.move("shevatas", "dead-tree")
    assert not game.can(game.moving("conan", "hilltop"))  # he has a point left, but his Move space is full


def test_a_hero_with_no_gem_cannot_move_in_slush_but_niord_and_units_can():
    niord = 'heroes.niord = { area = "dead-tree" }'
    game = play("mound", "dead-tree", "hilltop", more=niord)
    game.game.purses[0].gems[Zone.RESERVE] = 0
    assert not game.can(game.moving("conan", "lower-slope-west"))
    assert game.move("niord", "lower-slope-west").gems("niord", "spent") == 0
    before = game.activate("guards").gems("overlord", "reserve")
    assert game.move("guards", "upper-slope-east").gems("overlord", "reserve") == before


def test_a_misspelt_hero_in_slush_spares_is_refused():
    text = TEXT.format(board="mound", hero="hilltop", guard="hilltop", more='board.slush_spares = "conna"')
    assert '"conan"' in mistakes(text)[0].suggestion


def test_a_secret_passage_costs_two_more_unless_it_is_free_and_an_enemy_shuts_it():
    game = play("underground", "jars", "alcove", "heroes.conan.skills=['flying']", more=TUNNELS)
    assert not game.can(game.moving("conan", "alcove"))
    assert game.move("conan", "urns").piece("conan").bought == 3 - game.piece("conan").movement
    assert game.move("shevatas", "urns").piece("shevatas").moved == 1


def test_a_passage_leaves_an_open_border_as_it_is():
    assert play("underground", "jars", "alcove", more=TUNNELS).move("conan", "entrance").piece("conan").moved == 1


def test_a_shut_well_stops_all_but_those_for_whom_it_is_free_and_stays_shut():
    game = play(
        "underground",
        "jars",
        "bones",
        "heroes.conan.skills=['wall-wrecker']",
        "heroes.shevatas.area=urns",
        more=TUNNELS,
    )
    assert not any(game.can(game.moving("conan", "bones") - Act.MOVE + act) for act in (Act.MOVE, Act.WRECK))
    game.activate("guards").move("guards", "jars")
    assert (game.game.active, game.where("guards"), game.where("lid")) == (Side.OVERLORD, "jars", "jars")


def test_in_the_underground_no_area_sees_another():
    assert play("underground", "jars", "bones", more=TUNNELS).scenario.board.sight == set()
