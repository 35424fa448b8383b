"""The stealth variant."""

import pytest

from sim.engine.state.game import Decision
from tests.support.table import Table

SKELETONS = "units.skeletons.areas = ['b', 'b', 'b']\n"
SENTRY = "units.sentry = { areas = ['b'], armor = 1, reinforcement = 1 }\nheroes.hero.items = ['dagger', 'crossbow']\n"


def hidden(text, gems=1):
    return Table("rules.stealth = true\n" + text).do(f"hero hide {gems}")


def is_hidden(table, hero="hero"):
    return table.index(hero) in table.game.unseen


@pytest.mark.rules("STEALTH-1", "STEALTH-2", "A-57")
def test_hiding_takes_gems_on_manipulation_away_from_enemies():
    text = "heroes = { hero = {}, watched.area = 'b' }\n" + SKELETONS
    assert not Table(text).can("hero hide 1")
    table = Table("rules.stealth = true\n" + text)
    assert [table.can(f"hero hide {gems}") for gems in (0, 5, 6)] == [False, True, False]
    assert not table.can("watched hide 1")
    assert (is_hidden(table.do("hero hide 2")), table.gems("hero")) == (True, (8, 2, 0, 0))


@pytest.mark.rules("STEALTH-2", "STEALTH-3", "STEALTH-5", "STEALTH-6", "STEALTH-7", "STEALTH-9", "T-32", "A-55", "A-59")
@pytest.mark.parametrize(("faces", "stays"), [((1, 1), True), ((1, 0), False)])
def test_a_hero_who_enters_is_seen_if_perception_beats_stealth(faces, stays):
    table = hidden(SKELETONS, 2).do("hero move b", 1, 0, 1, *faces)
    assert (table.pots, is_hidden(table), table.counter("vigilance")) == (["3Y", "2O"], stays, 0)
    assert table.do("hero move c").points == (1 if stays else 4)
    assert not table.can("hero hide 1")


@pytest.mark.rules("STEALTH-8", "T-33", "STEALTH-3", "A-53")
def test_each_unit_rolls_apart_and_none_blocks_a_hidden_hero():
    table = hidden("units = { pict-warriors.areas = ['b'], hyenas = { areas = ['b'], perception = '1O' } }")
    table.do("hero move b", 2, 2, 2, 2)
    assert (table.pots, table.can("hero move c")) == (["1Y", "1O", "1O", "1O"], True)


@pytest.mark.rules("STEALTH-10", "C-38", "A-55")
def test_the_hero_adds_gems_and_rerolls_once_he_has_seen_the_perception_roll():
    table = hidden(SKELETONS, 2).do("hero move b", 2, 1, 0, until="sneak")
    assert [table.can(f"hero hide {gems}") for gems in (3, 4)] == [True, False]
    table.do("hero hide 1", 1, 1, 0, until="reroll").do("reroll 2 paid", 1)
    assert (is_hidden(table), table.reserve("hero")) == (True, 6)
    assert table.do("hero move a").do("hero move b", 1, 0, 0, 1, 0, 0).pots == ["3Y", "3O"]


@pytest.mark.rules("STEALTH-10", "STEALTH-11", "STEALTH-12")
def test_stealth_gems_stay_on_the_space_through_the_overlords_turn_and_no_longer():
    table = hidden(SKELETONS, 4).end_turn()
    assert table.gems("hero") == (6, 4, 0, 0)
    table.do("patrol skeletons").do("skeletons-1 move a").do("skeletons-1 search", 1, until="sneak")
    assert [table.can(f"hero hide {gems}") for gems in (1, 2)] == [True, False]
    table.do("pass", 1, 0, 0, 0).end_turn()
    assert (table.gems("hero"), is_hidden(table)) == ((6, 0, 4, 0), False)
    assert table.take_stances().can("hero hide 5")


@pytest.mark.rules("STEALTH-4", "STEALTH-13", "A-56")
@pytest.mark.parametrize(("face", "killed"), [(1, True), (0, False)])
@pytest.mark.parametrize("attack", ["melee sentry dagger 1", "ranged sentry crossbow 1"])
def test_a_shadow_attack_ignores_a_point_of_defence_and_must_kill(attack, face, killed):
    table = hidden(SENTRY).do("hero move b", 0).do(f"hero {attack}", face, 0)
    assert (table.where("sentry") == "dead", is_hidden(table)) == (killed, killed)


@pytest.mark.rules("STEALTH-14")
@pytest.mark.parametrize(("second", "stays"), [(None, False), (1, False), (2, True)])
def test_only_the_first_attack_is_from_the_shadows_and_no_witness_may_live(second, stays):
    table = (
        hidden(SENTRY.replace("['b']", "['b', 'b']")).do("hero move b", 0, 0).do("hero melee sentry-1 dagger 1", 1, 0)
    )
    assert is_hidden(table)
    if second:
        table.do("hero melee sentry-2 dagger 1", second, 0)
    assert is_hidden(table.end_turn()) == stays


@pytest.mark.rules("STEALTH-15", "STEALTH-16", "STEALTH-18")
@pytest.mark.parametrize("tidy", [False, True])
def test_a_body_raises_vigilance_when_found_unless_a_gem_hides_it(tidy):
    table = hidden(SENTRY + "units.ogre.areas = ['c']", 5).do("hero move b", 0).do("hero melee sentry dagger 1", 2, 0)
    if tidy:
        table.do("hero clear-body")
        assert (table.gems("hero"), table.game.heroes[0].stealth, table.can("hero clear-body")) == (
            (3, 6, 1, 0),
            5,
            False,
        )
    table.activate("ogre").do("ogre move b").do("ogre move c").do("ogre move b")
    assert table.counter("vigilance") == (0 if tidy else 1)


@pytest.mark.rules("STEALTH-17", "STEALTH-19", "A-54")
def test_vigilance_rises_once_a_turn_while_a_hero_is_in_plain_view_up_to_six():
    table = Table("rounds = 9\nrules.stealth = true\nheroes = { one = {}, two = {} }\nunits.ogre = {}")
    assert table.counter("vigilance") == 0
    assert [table.next_round().counter("vigilance") for _ in range(7)] == [1, 2, 3, 4, 5, 6, 6]


@pytest.mark.rules("STEALTH-20", "A-54")
@pytest.mark.parametrize(
    ("level", "pot", "arrow"),
    [
        (1, "4Y", False),
        (2, "4Y", True),
        (3, "1O+3Y", False),
        (4, "1O+3Y", True),
        (5, "1R+3Y", False),
        (6, "1R+3Y", True),
    ],
)
def test_vigilance_adds_one_die_to_each_perception_roll(level, pot, arrow):
    table = hidden(SKELETONS + f"special.alarm = {{ when = 'setup', do = {{ set = 'vigilance', to = {level} }} }}")
    table.do("hero move b", until="reroll")
    assert (table.pots, table.can("reroll 0 arrow")) == ([pot], arrow)


@pytest.mark.rules("STEALTH-21", "STEALTH-22", "A-57")
def test_a_hidden_hero_is_struck_only_by_an_area_spell_aimed_at_a_visible_one():
    witch = """
        units.witch = { tile = "zogar-sag", areas = ["b"], ranged = "1R", spells = ["boris-rage", "lightning-storm"] }
    """
    table = hidden(witch + "heroes.hero = {}").activate("witch").do("witch move a")
    deeds = ("melee hero", "ranged hero", "use boris-rage hero", "use lightning-storm a")
    assert not any(table.can(f"witch {deed}") for deed in deeds)
    assert table.do("witch move b").points == 1
    table = hidden(witch + "heroes = { hero = {}, decoy = {} }").activate("witch")
    assert table.do("witch use lightning-storm a", 1, 1).wounds("hero") == 2


@pytest.mark.rules("A-56")
def test_an_attack_spell_gives_its_caster_away():
    table = hidden("""
        heroes.hero = { skills = ["spell-caster"], spells = ["boris-rage"] }
        units.rat.areas = ["b"]
    """)
    assert not is_hidden(table.do("hero use boris-rage rat", 2, 2))


@pytest.mark.rules("STEALTH-23", "STEALTH-24", "STEALTH-25", "STEALTH-26", "A-58")
def test_a_patrol_searches_together_or_singly_and_goes_back():
    assert not Table("rules.stealth = true\n" + SKELETONS).end_turn().can("patrol skeletons")
    table = hidden("units.skeletons.areas = ['b', 'b', 'd']\nheroes = { hero = {}, decoy = {} }").end_turn()
    table.do("patrol skeletons")
    assert (table.reserve("overlord"), table.river) == (9, ["event", "skeletons"])
    assert not table.do("skeletons-1 move a").do("skeletons-2 move a").can("skeletons-1 melee decoy")
    assert table.do("skeletons-1 search", 0, 0).pots == ["2Y"]
    assert not table.can("skeletons-1 search")
    before = table.reserve("overlord")
    table.do("skeletons-3 move c").do("skeletons-3 move b").do("skeletons-3 move a")
    table.do("skeletons-3 search", 0, until="reroll").do("reroll 0 paid", 0)
    assert (table.pots, table.reserve("overlord")) == (["1Y"], before - 1 - 1)
    table.do("pass")
    assert [table.where(f"skeletons-{number}") for number in (1, 2, 3)] == ["b", "b", "d"]


@pytest.mark.rules("STEALTH-27", "STEALTH-28", "STEALTH-17", "C-37")
def test_finders_raise_the_alert_and_stay_while_others_attack():
    table = hidden("units = { scout.areas = ['b'], ogre.areas = ['b'] }").end_turn()
    table.do("patrol scout").do("scout move a").do("scout search", 2, 0)
    assert (is_hidden(table), table.counter("vigilance")) == (False, 1)
    assert (table.can("scout melee hero"), table.can("scout search")) == (False, False)
    assert table.do("scout move b").points == 2
    assert (table.do("scout move c").where("scout"), table.decision) == ("c", Decision.TILE)
    assert table.activate("ogre").do("ogre move a").can("ogre melee hero")


@pytest.mark.rules("STEALTH-29")
def test_a_scenario_can_add_dice_to_stealth_and_to_perception():
    table = hidden("""
        heroes.hero.items = ["boots"]
        units.sentry = { areas = ["b"], items = ["torch"] }
        items = { boots.gives.stealth = "1Y", torch.gives.perception = "1R" }
    """)
    assert table.do("hero move b", 1, 0, 0, 1).pots == ["1R+1Y", "1O+1Y"]
