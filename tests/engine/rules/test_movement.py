"""Movement points, hindering, room, and the skills that bend them."""

import pytest

from sim.engine.state.codes import Zone
from tests.support.table import Table


def crowd(count, more=""):
    return f"units.guards = {{ areas = {['a'] * count}, {more} life = 1 }}\n"


@pytest.mark.rules("AREA-1", "MOVE-1", "MOVE-2", "MOVE-4")
def test_a_border_costs_a_point_base_points_first_then_gems_up_to_the_limit():
    table = Table("heroes.hero.items = ['key']")
    assert not table.can("hero move c")
    assert table.do("hero move b").do("hero move c").reserve("hero") == 10
    for area in "dcba":
        table.do(f"hero move {area}")
    assert table.gems("hero") == (6, 4, 0, 0)
    assert not table.can("hero move b")


@pytest.mark.rules("MOVE-3", "C-14", "A-34")
@pytest.mark.parametrize(
    ("deed", "lost"),
    [
        ("zelata melee ogre 1", True),
        ("zelata pick-up key", True),
        ("zelata use boris-rage ogre", True),
        ("zelata drop dagger", False),
        ("zelata use life-potion", False),
        ("zelata command wolf", False),
    ],
)
def test_an_action_forfeits_base_movement_that_has_begun(deed, lost):
    table = Table("""
        heroes.zelata = { items = ["dagger", "life-potion"], spells = ["boris-rage"] }
        allies.wolf = { areas = ["b"], movement = 0, cannot = "attack" }
        units.ogre = { areas = ["b"], life = 99 }
        things.key.area = "b"
    """)
    before = table.do("zelata move b").do(deed).reserve("zelata")
    assert table.do("zelata move c").reserve("zelata") == before - lost


@pytest.mark.rules("MOVE-6")
def test_unspent_points_are_not_carried_over():
    table = Table().next_round().do("hero move b").do("hero move c").do("hero move d")
    assert table.reserve("hero") == 9


@pytest.mark.rules("T-7", "MOVE-3", "MOVE-5", "TERRAIN-2")
def test_conan_kills_two_guards_then_enters_a_hut_on_base_points_and_a_gem():
    table = Table(
        crowd(3) + 'heroes.conan.items = ["battle-axe"]\nboard.borders = [{ between = ["a", "b"], kind = "flap" }]'
    )
    table.do("conan melee guards-1 battle-axe 1", 1, 1, until="victim").do("choose guards-2")
    table.do("conan move b")
    assert (table.points, table.reserve("conan")) == (3, 11 - 1 - 1)


@pytest.mark.rules("GENE-1", "GENE-2", "T-15", "T-16", "T-17", "T-18", "C-5")
@pytest.mark.parametrize(("enemies", "first", "second"), [(1, 1, 2), (3, 3, 4)])
def test_leaving_costs_a_point_for_each_enemy_beyond_the_other_friends(enemies, first, second):
    table = Table(crowd(enemies) + "heroes = { conan = {}, hadrathus = {} }")
    assert table.do("conan move b").points == first
    assert table.do("hadrathus move b").points == second
    assert table.do("conan move a").points == 1


@pytest.mark.rules("GENE-1", "A-49", "A-36")
def test_every_model_counts_one_and_allies_and_cautious_heroes_count():
    text = "heroes = { one = {}, two = {} }\nallies.wolf = {}\n" + crowd(3, "size = 2,")
    assert Table(text, cautious=["two"]).do("one move b").points == 2


@pytest.mark.rules("GENE-5")
def test_the_overlord_is_hindered_in_the_same_way():
    table = Table("heroes = { one = {}, two = {} }\n" + crowd(2, "ranged = '1R',")).activate("guards")
    assert table.do("guards-1 move b").points == 2
    assert table.do("guards-2 ranged one", 3).wounds("one") == 1


@pytest.mark.rules("AREA-2", "C-32", "A-3")
def test_a_model_cannot_enter_an_area_where_its_base_does_not_fit():
    table = Table("""
        board.areas.b.capacity = 2
        heroes.hero.area = "b"
        units = { ogre.size = 2, guards.areas = ["a", "a"] }
    """)
    assert not table.activate("ogre").can("ogre move b")
    assert not table.activate("guards").do("guards-1 move b").can("guards-2 move b")


@pytest.mark.rules("A-3")
def test_a_model_too_big_for_an_area_passes_through_without_stopping():
    table = Table('board.areas.b.capacity = 1\nunits.ogre.size = 2\nheroes.hero.area = "d"').activate("ogre")
    assert not table.do("ogre move b").can("pass")
    assert table.do("ogre move c").can("pass")


@pytest.mark.rules("SKILL-blocking", "SKILL-evasive", "A-29")
@pytest.mark.parametrize(
    ("skill", "leaves"), [("leap", False), ("flying", False), ("intangible", False), ("evasive", True)]
)
def test_only_the_evasive_leave_a_blocker(skill, leaves):
    table = Table(f"""
        heroes = {{ hero.skills = ["{skill}", "climb"], two = {{}}, three = {{}} }}
        units.ogre.skills = ["blocking"]
        board.borders = [{{ between = ["a", "c"], kind = "leap" }}, {{ between = ["a", "d"], kind = "climb" }}]
        exits = "a"
    """)
    assert [table.can(f"hero {way}") for way in ("move b", "move d", "flee")] == [leaves] * 3
    assert not table.can("hero leap c")


@pytest.mark.rules(
    "SKILL-evasive", "SKILL-feline-grace", "SKILL-flying", "SKILL-intangible", "SKILL-concentration", "T-29"
)
@pytest.mark.parametrize(
    ("skill", "points", "lost"),
    [("evasive", 1, 3), ("feline-grace", 3, 3), ("flying", 1, 3), ("intangible", 1, 0), ("concentration", 4, 0)],
)
def test_skills_ease_the_hindering_of_movement_or_of_dice(skill, points, lost):
    table = Table(
        crowd(3)
        + f"""
        heroes.hero = {{ skills = ['{skill}'], items = ['crossbow'] }}
        units.ogre = {{ areas = ['d'], life = 9 }}
    """
    )
    assert table.do("hero ranged ogre crossbow 1", 3, 2).life("ogre") == 9 - 5 + lost
    assert table.do("hero move b").points == points


@pytest.mark.rules("SKILL-flying")
def test_a_flier_crosses_a_full_area_only_if_it_can_get_beyond():
    text = 'board.areas.b.capacity = 1\nunits.ogre.areas = ["b"]\nheroes.hero = { skills = ["flying"], move = %s }'
    assert not Table(text % "{ base = 1, limit = 0 }" + "\nheroes.other = {}").can("hero move b")
    table = Table(text % "{ base = 2, limit = 0 }").do("hero move b")
    assert sorted(table.legal()) == [table.action("hero move a"), table.action("hero move c")]


@pytest.mark.rules("SKILL-flying", "A-29")
@pytest.mark.parametrize(("skills", "crosses"), [([], True), (["blocking"], False)])
def test_a_flier_does_not_enter_a_full_area_where_it_would_be_blocked(skills, crosses):
    table = Table(f"""
        board.areas = {{ b.capacity = 1, c.capacity = 1 }}
        units = {{ ogre = {{ areas = ["b"], skills = {skills} }}, wolf.areas = ["c"] }}
        heroes.hero.skills = ["flying"]
    """)
    assert table.can("hero move b") == crosses
    assert not crosses or table.do("hero move b").do("hero move c").do("hero move d").can("pass")


@pytest.mark.rules("SKILL-web-projection", "A-30")
@pytest.mark.parametrize(("move", "gems"), [("base = 2, limit = 4", 2), ("base = 2, limit = 1", 1)])
def test_a_web_holds_without_harm_until_four_points_are_paid_at_once(move, gems):
    table = Table(f'heroes.hero = {{ move = {{ {move} }}, skills = ["evasive"] }}\nunits.giant-spider.areas = ["c"]')
    table.activate("giant-spider").do("giant-spider web hero", 1, 0, 0)
    assert (table.pots, table.wounds("hero")) == (["3O"], 0)
    assert not table.can("giant-spider web hero")
    assert not table.next_round().can("hero move b")
    assert table.do("hero break-web").reserve("hero") == 10 - gems
    assert table.next_round().can("hero move b")


@pytest.mark.rules("A-30")
@pytest.mark.parametrize(("limit", "reserve", "gems"), [(4, 10, 3), (4, 3, 3), (4, 2, None), (2, 10, 2), (1, 10, 1)])
def test_breaking_a_web_in_slush_takes_its_gem_too_within_the_limit(limit, reserve, gems):
    table = Table(f"""
        board.areas.a.slush = true
        heroes.hero.move = {{ base = 2, limit = {limit} }}
        units.giant-spider.areas = ["c"]
    """)
    table.activate("giant-spider").do("giant-spider web hero", 1, 0, 0).next_round()
    table.game.purses[0].gems[Zone.RESERVE] = reserve
    assert table.can("hero break-web") == (gems is not None)
    assert gems is None or table.do("hero break-web").reserve("hero") == reserve - gems


@pytest.mark.parametrize(("points", "gems"), [(0, 0), (1, 1)])
def test_slush_takes_its_gem_only_with_a_movement_point(points, gems):
    action = f"actions.go = {{ price.movement = {points}, do.increase = 'n' }}"
    assert Table(f"board.areas.a.slush = true\ncounters.n = 0\n{action}").do("hero use go").reserve("hero") == 10 - gems


@pytest.mark.rules("A-30", "OL-5")
@pytest.mark.parametrize(("movement", "reserve", "frees"), [(1, 4, True), (1, 3, False), (0, 5, True), (3, 2, True)])
def test_a_webbed_unit_may_buy_past_its_cap_to_break_free(movement, reserve, frees):
    table = Table(f"""
        heroes.hero.skills = ["web-projection"]
        units.ogre.movement = {movement}
        overlord.reserve = {reserve}
    """)
    table.do("hero web ogre", 2, 2, 2).activate("ogre")
    assert table.can("ogre break-web") == frees
    if frees:
        assert (table.do("ogre break-web").reserve("overlord"), table.piece("ogre").webbed) == (0, False)


@pytest.mark.rules("OL-3", "GENE-1")
@pytest.mark.parametrize(("order", "gems"), [(["guards-1", "guards-2"], 0), (["guards-2", "guards-1"], 1)])
def test_the_overlord_picks_the_order_of_a_tiles_models_and_hindering_follows_it(order, gems):
    table = Table('heroes.hero.area = "b"\nunits.guards.areas = ["a", "a"]').activate("guards")
    paths = {"guards-1": "b", "guards-2": "bc"}
    for model in order:
        for area in paths[model]:
            table.do(f"{model} move {area}")
    assert table.reserve("overlord") == 9 - gems


@pytest.mark.rules("SKILL-web-projection", "TERRAIN-5")
def test_a_web_is_a_ranged_attack_that_must_beat_the_defence():
    table = Table('board.areas.c.elevation = 1\nunits.giant-spider.areas = ["c"]').activate("giant-spider")
    table.do("giant-spider web hero", 1, 0, 0, 1, until="guard").do("hero guard 1", 2)
    assert table.pots == ["3O+1Y", "1O"]
    assert table.next_round().can("hero move b")


def test_fleeing_costs_a_border_and_takes_the_load_along():
    table = Table(crowd(1) + 'exits = "a"\nheroes = { hero.items = ["key"], other.area = "b" }')
    assert not table.can("other flee")
    table.do("hero flee")
    assert (table.points, table.where("hero"), table.where("key")) == (2, "fled", "fled")
    assert not table.activate("guards").can("guards flee")
