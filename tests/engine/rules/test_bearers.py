"""The monsters' skills on heroes' sheets, and the heroes' skills on tiles, with the printed cards that have them."""

import pytest

from sim.engine.state.game import Decision
from tests.support.table import Table


def hero(sheet, more="", **keys):
    stated = "".join(f", {key} = {value}" for key, value in keys.items())
    return Table(f'heroes.hero = {{ sheet = "{sheet}"{stated} }}\n{more}')


def tile(name, area="a", more=""):
    return Table(f'units.foe = {{ tile = "{name}", areas = ["{area}"] }}\n{more}')


@pytest.mark.rules("SKILL-reach")
@pytest.mark.parametrize(("own_area", "reaches"), [("{}", True), ("{ elevation = 1 }", False)])
def test_a_hero_with_reach_strikes_next_door_on_his_level(own_area, reaches):
    table = hero("leonidas", f'units.ogre.areas = ["b"]\nboard.areas.a = {own_area}')
    assert table.can("hero melee ogre - 1") == reaches


@pytest.mark.rules("SKILL-reach")
def test_reach_from_stairs_earns_no_elevation_die():
    table = hero("leonidas", 'units.ogre.areas = ["b"]\nboard.areas.a = { elevation = 1, stairs = true }')
    assert table.do("hero melee ogre - 1", 0).pots == ["1O"]


@pytest.mark.rules("SKILL-constriction")
@pytest.mark.parametrize(("face", "held"), [(2, True), (1, False)])
def test_a_hero_with_constriction_holds_a_unit(face, held):
    table = hero("heracles", "units.ogre.life = 9").do("hero melee ogre - 1", face).activate("ogre")
    assert table.can("ogre move b") != held


@pytest.mark.rules("SKILL-constriction", "SKILL-reach")
@pytest.mark.parametrize(("where", "helps"), [("a", True), ("b", False)])
def test_a_victim_is_dragged_in_before_his_bodyguard_can_help(where, helps):
    friend = f'heroes.friend = {{ area = "{where}", skills = ["bodyguard"], items = ["shield"] }}'
    table = tile("son-of-set", more=f'heroes.hero.area = "b"\n{friend}').activate("foe")
    table.do("foe melee hero", 2, 1, 1, until="intercept" if helps else "guard")
    assert table.where("hero") == "a"


@pytest.mark.rules("SKILL-blocking")
@pytest.mark.parametrize(("unit", "leaves"), [("pirates", False), ("hyenas", True)])
def test_a_hero_with_blocking_keeps_in_all_but_the_evasive(unit, leaves):
    assert hero("niord", f"units.{unit} = {{}}").activate(unit).can(f"{unit} move b") == leaves


@pytest.mark.rules("SKILL-flying", "SKILL-intangible")
@pytest.mark.parametrize(
    ("sheet", "indoors", "crosses"),
    [("conan", "false", False), ("winged-one", "false", True), ("winged-one", "true", False),
     ("nameless-horror", "true", True)],
)  # fmt: skip
def test_a_hero_flies_over_a_wall_outdoors_or_passes_through_it(sheet, indoors, crosses):
    board = f'board.areas.b.indoors = {indoors}\nboard.borders = [{{ between = ["a", "b"], kind = "wall" }}]'
    assert hero(sheet, board).can("hero move b") == crosses


@pytest.mark.rules("SKILL-horror")
def test_a_heros_horror_spares_his_friends_and_tiles_have_no_limit_to_cap():
    table = hero("nameless-horror", "heroes.conan = {}\nunits.ogre = { life = 30, movement = 4 }")
    assert table.can("conan melee ogre - 5")
    table.activate("ogre").do("ogre melee conan", 3, until="reroll")
    for _ in range(3):
        table.do("reroll 0 paid", 3, until="reroll")
    assert table.reserve("overlord") == 10 - 1 - 3


@pytest.mark.rules("SKILL-jinx")
@pytest.mark.parametrize(("sheet", "asked"), [("pelias", "guard"), ("conan", "reroll")])
def test_a_hero_with_jinx_denies_a_unit_its_rerolls(sheet, asked):
    table = hero(sheet, "units.pict-hunters = {}").activate("pict-hunters")
    assert table.do("pict-hunters melee hero", 1, 1, until=asked).decision.name.lower() == asked


@pytest.mark.rules("SKILL-sacrifice")
def test_a_hero_with_sacrifice_takes_a_friends_blow_and_cannot_guard():
    table = hero("pallantides", "heroes.conan = {}\nunits.ogre = {}").activate("ogre")
    table.do("ogre melee conan", 3, until="intercept").do("hero sacrifice")
    assert (table.wounds("hero"), table.wounds("conan")) == (3, 0)


@pytest.mark.rules("SKILL-protected")
@pytest.mark.parametrize(("escort", "exposed"), [("a", False), ("b", True)])
def test_a_hero_is_protected_by_a_friend_in_his_area(escort, exposed):
    table = hero("octavia", f'heroes.conan.area = "{escort}"\nunits.ogre = {{}}').activate("ogre")
    assert table.can("ogre melee hero") == exposed


@pytest.mark.rules("SKILL-precision-strike", "SKILL-precision-shot")
@pytest.mark.parametrize(
    ("name", "verb", "area", "wounds"),
    [("ghouls", "melee", "a", 4), ("khitan-guards", "melee", "a", 3), ("kerim-shah", "ranged", "b", 4)],
)
def test_a_tile_with_precision_ignores_a_point_of_a_heros_armor(name, verb, area, wounds):
    table = tile(name, area, 'heroes.hero.items = ["leather-armor"]').activate("foe")
    assert table.do(f"foe {verb} hero", 2, 2, 1).wounds("hero") == wounds


@pytest.mark.rules("SKILL-counterattack")
def test_a_tile_counterattacks_with_one_red_die():
    table = tile("foo-dogs").do("hero melee foe - 1", 0, until="counterattack")
    assert table.do("foe counterattack", 3).wounds("hero") == 3


@pytest.mark.rules("SKILL-concentration")
@pytest.mark.parametrize(("name", "wounds"), [("pirate-archers", 4), ("pict-archers", 3)])
def test_a_tile_with_concentration_shoots_unhindered(name, wounds):
    table = tile(name, more='heroes.conan = {}\nheroes.hero.area = "b"').activate("foe")
    assert table.do("foe ranged hero", 2, 2).wounds("hero") == wounds


@pytest.mark.rules("SKILL-attack-from-beyond")
def test_a_dying_tile_strikes_from_beyond():
    table = tile("akivasha", more='heroes.hero.items = ["halberd"]')
    table.do("hero melee foe halberd 1", 3, 3, 2, until="victim").do("choose hero", 1, 1, 2)
    assert (table.where("foe"), table.wounds("hero")) == ("dead", 4)


@pytest.mark.rules("SKILL-web-projection")
def test_a_hero_who_cannot_raise_four_points_breaks_a_web_with_all_that_he_can():
    more = 'units.giant-spider.areas = ["b"]\nmodifiers.venom = { who = "hero", movement = -1 }'
    table = hero("nyaga", more).activate("giant-spider").do("giant-spider web hero", 2, 2, 2).next_round()
    assert table.do("hero break-web").reserve("hero") == 8 and not table.piece("hero").webbed


@pytest.mark.rules("SKILL-fascination")
def test_fascination_bars_spells_aimed_at_its_bearer_and_not_area_attacks():
    table = tile("medusa", "b", 'heroes.hadrathus.spells = ["boris-rage", "sets-possession", "lightning-storm"]')
    assert not table.can("hadrathus use boris-rage foe") and not table.can("hadrathus use sets-possession foe")
    assert table.do("hadrathus use lightning-storm b", 3, 3).where("foe") == "dead"


def test_a_ranged_limit_of_0_forbids_shooting():
    table = hero("nameless-horror", 'units.ogre.areas = ["b"]', items=["bossonian-bow"])
    assert table.decision == Decision.HERO_ACTION and not table.can("hero ranged ogre bossonian-bow 1")
