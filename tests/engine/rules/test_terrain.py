"""Sight, walls, doors, climbs, leaps, water and falls."""

import pytest

from tests.support.table import Table

ARCHER = 'heroes.hero.items = ["crossbow"]\nunits.ogre = { areas = ["%s"], life = 20, ranged = "1R" }\n'
SHOT = "hero ranged ogre crossbow 1"


def way(kind, skills=(), more=""):
    return f"""
        board.borders = [{{ between = ["a", "b"], {kind} }}]
        heroes.hero.skills = {list(skills)}
        {more}
    """


@pytest.mark.rules("TERRAIN-1", "TERRAIN-2", "TERRAIN-3", "TERRAIN-6", "SKILL-climb", "SKILL-intangible", "T-30")
@pytest.mark.parametrize(
    ("kind", "skill", "points"),
    [
        ("cost = 2", "leap", 3),
        ("kind = 'flap'", "leap", 2),
        ("kind = 'rubble'", "leap", 3),
        ("kind = 'rubble'", "climb", 1),
        ("kind = 'climb', cost = 2", "climb", 3),
        ("kind = 'climb', cost = 2", "leap", None),
        ("kind = 'cliff'", "climb", None),
        ("kind = 'wall'", "climb", None),
        ("kind = 'wooden-wall'", "wall-wrecker", None),
        ("kind = 'wall'", "intangible", 1),
    ],
)
def test_a_border_has_its_price_in_both_directions(kind, skill, points):
    table = Table(way(kind, [skill], "heroes.other.area = 'd'"))
    assert table.can("hero move b") == (points is not None)
    if points:
        assert table.do("hero move b").points == table.do("hero move a").points == points


@pytest.mark.rules("SKILL-flying")
@pytest.mark.parametrize(
    ("kind", "indoors", "flies"), [("wall", "false", True), ("wall", "true", False), ("cliff", "true", True)]
)
def test_a_flier_passes_scenery_and_outdoor_walls(kind, indoors, flies):
    table = Table(
        way(f"kind = '{kind}'", ["flying"], f"board.areas.b.indoors = {indoors}\nheroes.other = {{ area = 'd' }}")
    )
    assert table.can("hero move b") == flies
    assert not flies or table.do("hero move b").points == 1


@pytest.mark.rules("SKILL-wall-wrecker", "TERRAIN-3", "T-30", "A-33")
def test_a_wrecked_wall_stays_open_to_movement_and_sight():
    more = 'board.no_sight.a = ["b"]\nheroes.archer.items = ["crossbow"]\nunits.ogre.areas = ["b"]'
    assert not Table(way("kind = 'wall'", ["wall-wrecker"], more)).can("hero wreck b")
    table = Table(way("kind = 'wooden-wall'", ["wall-wrecker"], more))
    assert not table.can("archer wreck b")
    assert not table.can("archer ranged ogre crossbow 1")
    assert (table.do("hero wreck b").points, table.where("hero")) == (3, "b")
    assert table.can("archer ranged ogre crossbow 1")
    assert table.do("archer move b").points == 1


@pytest.mark.rules("SKILL-wall-wrecker")
@pytest.mark.parametrize(("capacity", "allowed"), [(1, False), (2, True)])
def test_a_wall_is_wrecked_only_with_room_on_the_far_side(capacity, allowed):
    more = f'board.areas.b.capacity = {capacity}\nunits.ogre.areas = ["b"]'
    assert Table(way("kind = 'wooden-wall'", ["wall-wrecker"], more)).can("hero wreck b") == allowed


@pytest.mark.rules("SKILL-wall-wrecker", "A-31")
def test_wrecking_an_obstacle_does_not_change_the_ground():
    more = 'heroes.other.area = "d"\nthings.barricade = { area = "b", blocks_movement = true, wreckable = true }'
    assert not Table(way("kind = 'cliff'", ["wall-wrecker"], more)).can("hero wreck b")
    assert not Table(way("kind = 'wooden-wall'", ["wall-wrecker"], more + "\nboard.areas.b.water = true")).can(
        "hero wreck b"
    )
    table = Table(way("kind = 'flap'", ["wall-wrecker"], more))
    assert not table.can("hero move b")
    assert (table.do("hero wreck b").where("barricade"), table.do("hero move a").points) == ("dead", 2)


def test_a_barricade_that_bars_an_area_is_smashed_from_the_next():
    more = 'heroes.other.area = "d"\nthings.barricade = { area = "b", blocks_movement = true, life = 1 }'
    assert not Table(way("kind = 'wall'", [], more)).can("hero melee barricade 2")
    assert Table(more + "\nheroes.hero = {}").do("hero melee barricade 2", 2, 1).can("hero move b")


@pytest.mark.rules("LOS-1", "LOS-2", "LOS-3", "RANGED-1")
def test_sight_is_mutual_and_heeds_obstacles_but_not_models_or_distance():
    table = Table(ARCHER % "d" + 'board.areas.b.capacity = 1\nunits.wolf.areas = ["b"]\nunits.rat = {}')
    assert table.can(SHOT)
    assert table.can("hero ranged rat crossbow 1")
    assert table.activate("ogre").can("ogre ranged hero")
    table = Table(ARCHER % "d" + 'board.no_sight.a = ["d"]')
    assert not table.can(SHOT)
    assert not table.activate("ogre").can("ogre ranged hero")


@pytest.mark.rules("LOS-4", "C-17")
@pytest.mark.parametrize(("option", "sees_up"), [("false", True), ("true", False)])
def test_the_edge_of_a_height_shares_sight_with_the_ground_unless_nobody_sees_upward(option, sees_up):
    heights = f"""
        board.areas = {{ b.elevation = 2, c.elevation = 2 }}
        board.no_sight.a = ['c']
        rules.no_upward_sight = {option}
    """
    table = Table(ARCHER % "b" + heights)
    assert table.can(SHOT) == sees_up
    assert table.activate("ogre").can("ogre ranged hero")
    assert not table.do("ogre move c").can("ogre ranged hero")


@pytest.mark.rules("LOS-5", "C-33")
@pytest.mark.parametrize(("option", "room", "sees"), [("true", 1, False), ("true", 2, True), ("false", 1, True)])
def test_an_occupied_area_blocks_sight_only_as_an_option(option, room, sees):
    table = Table(f"""{ARCHER % "c"}
        rules.occupied_blocks_sight = {option}
        board = {{ areas.b.capacity = {room}, sight_lines = [{{ between = ["a", "c"], through = ["b"] }}] }}
        units.wolf.areas = ["b"]
    """)
    assert table.can(SHOT) == sees


@pytest.mark.rules("TERRAIN-5", "C-26")
@pytest.mark.parametrize(("high", "hero", "ogre"), [("a", "1R+1O+1Y", "1R"), ("b", "1R+1O", "1R+1Y")])
def test_shooting_down_adds_a_yellow_die(high, hero, ogre):
    table = Table(ARCHER % "b" + f"board.areas.{high}.elevation = 1")
    assert table.do(SHOT).pots == [hero]
    assert table.activate("ogre").do("ogre ranged hero").pots == [ogre]


@pytest.mark.rules("C-1")
@pytest.mark.parametrize(("option", "pot"), [("false", "1O"), ("true", "1O+1Y")])
def test_elevation_counts_in_melee_only_as_an_option(option, pot):
    text = f"""
        rules.melee_elevation = {option}
        board.areas = {{ a.elevation = 1, b.capacity = 1 }}
        units.ogre.areas = ['b']
    """
    assert Table(text).do("hero melee ogre 1").pots == [pot]


@pytest.mark.rules("TERRAIN-7")
def test_a_table_gives_reach_and_height_and_a_chair_serves_once():
    table = Table("""
        board.areas.a = { furniture = true, elevation = 1 }
        heroes.hero.items = ["sword"]
        units.ogre = { areas = ["b"], life = 20 }
        things.chair = { area = "a", improvised = "1R" }
    """)
    assert table.do("hero melee ogre sword chair 1").pots == ["1R+2O+1Y"]
    assert not table.can("hero melee ogre sword chair 1")
    assert table.activate("ogre").do("ogre melee hero").pots == ["1R"]


@pytest.mark.rules("TERRAIN-4", "LOS-1", "A-5")
def test_a_door_blocks_sight_and_costs_a_point_until_it_is_crossed():
    table = Table(ARCHER % "c" + 'doors.door.between = ["a", "b"]')
    assert not table.can(SHOT)
    assert [table.do(f"hero move {area}").points for area in "ba"] == [2, 1]
    assert table.can(SHOT)


@pytest.mark.rules("TERRAIN-4", "SKILL-lock-picking", "SKILL-wall-wrecker", "SKILL-intangible", "T-30")
@pytest.mark.parametrize(
    ("hero", "deed", "faces", "opens"),
    [
        ("", "open door 1", [1], False),
        ("", "open door 1", [2], True),
        ("skills = ['lock-picking']", "open door 1", [2, 0], True),
        ("items = ['key']", "open door key 1", [], True),
        ("skills = ['wall-wrecker']", "wreck b", [], True),
        ("skills = ['intangible']", "move b", [], False),
        ("items = ['dagger']", "melee door dagger 1", [2, 1], True),
    ],
)
def test_the_ways_past_a_locked_door(hero, deed, faces, opens):
    table = Table(f"""
        heroes = {{ hero = {{ {hero} }}, other = {{}} }}
        doors.door = {{ between = ["a", "b"], difficulty = 2, key = "key", life = 2, armor = 1 }}
        things.spare = {{ item = "key", area = "d" }}
    """)
    assert not table.can("other move b")
    assert not table.can("hero open door")
    assert table.do(f"hero {deed}", *faces).can("other move b") == opens


@pytest.mark.rules("SKILL-swimming", "TERRAIN-6", "A-31")
def test_only_swimmers_enter_water_and_they_pay_to_leave_it():
    table = Table("""
        board.areas = { b.water = true, c.water = true }
        heroes = { hero.skills = ["swimming"], other = {} }
    """)
    assert not table.can("other move b")
    assert [table.do(f"hero move {area}").points for area in "bcd"] == [1, 1, 2]


@pytest.mark.rules("SKILL-flying", "TERRAIN-6")
def test_a_flyer_pays_nothing_to_leave_water_even_by_a_breach_indoors():
    table = Table("""
        board.areas.b = { water = true, indoors = true }
        board.borders = [{ between = ["b", "c"], kind = "wooden-wall" }]
        heroes.hero.skills = ["flying", "wall-wrecker"]
    """)
    assert table.do("hero move b").do("hero wreck c").do("hero move b").do("hero move c").points == 1


@pytest.mark.rules("SKILL-leap", "TERRAIN-6", "T-28", "A-32")
@pytest.mark.parametrize(("face", "lands"), [(1, "c"), (0, "a")])
@pytest.mark.parametrize("ogre", ["d", "a"])
def test_a_leap_costs_its_points_whether_or_not_it_succeeds_and_is_never_hindered(face, lands, ogre):
    table = Table(f"""
        board.borders = [{{ between = ["a", "c"], kind = "leap", over = ["b"], difficulty = 1 }}]
        heroes = {{ hero.skills = ["leap"], other.area = "c" }}
        units.ogre.areas = ["{ogre}"]
    """)
    assert not table.can("other leap a")
    assert not table.can("hero move c")
    table.do("hero leap c", face)
    assert (table.pots, table.where("hero"), table.piece("hero").moved) == (["1R"], lands, 2)
    assert table.reserve("hero") == 10


@pytest.mark.rules("SKILL-leap", "SKILL-blocking")
@pytest.mark.parametrize(("skills", "leaps"), [([], True), (["blocking"], False)])
def test_a_leaper_with_no_point_to_spare_leaves_a_crowd_but_not_a_blocker(skills, leaps):
    table = Table(f"""
        board.borders = [{{ between = ["a", "c"], kind = "leap", over = ["b"] }}]
        heroes.hero = {{ skills = ["leap"], cannot = "use-benefits" }}
        units.ogres = {{ areas = ["a", "a", "a"], skills = {skills} }}
    """)
    assert not table.can("hero move b")
    assert table.can("hero leap c") == leaps


DROP = 'board.borders = [{ from = "a", to = "c", kind = "drop", fall = "2O", fall_with_leap = "1O" }]\n'


@pytest.mark.rules("FALL-1", "FALL-2", "FALL-4", "A-39")
def test_a_fall_is_rolled_by_its_victim_with_no_defence_and_movement_goes_on():
    table = Table(f"""{DROP}
        heroes.hadrathus.skills = ["spell-caster"]
        heroes.hadrathus.items = ["chain-mail"]
        heroes.hadrathus.spells = [{{ name = "mitras-halo", cast = true }}]
    """)
    table.do("hadrathus move c", 2, 2, until="reroll").do("reroll 0 paid", 0)
    assert (table.pots, table.wounds("hadrathus"), table.reserve("hadrathus")) == (["2O"], 2, 8)
    assert not table.can("hadrathus move a")
    assert table.do("hadrathus move d").reserve("hadrathus") == 8


@pytest.mark.rules("FALL-3", "SKILL-leap")
def test_a_carried_character_takes_the_roll_of_its_carrier():
    table = Table(
        DROP
        + """
        heroes.hero.skills = ["leap"]
        things.girl = { held_by = "hero", encumbrance = 6, life = 5 }
    """
    )
    table.do("hero move c", 2)
    assert (table.pots, table.wounds("hero"), table.life("girl")) == (["1O"], 2, 3)
