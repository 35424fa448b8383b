"""Variants, settings, `extends`, and an author's own board and catalog files."""

import json

import pytest

from sim.engine.state.codes import Counter, Side
from sim.scenario.load import load_scenario, load_tables
from sim.scenario.text.mistakes import ScenarioError
from tests.scenario.playing import BASE, load, mistakes


@pytest.mark.parametrize(
    "ask",
    [
        {"name_or_path": "picts:four-heroes"},
        {"name_or_path": "Picts", "variant": "Four Heroes"},
        {"name_or_path": "picts", "settings": ["variant=four-heroes"]},
    ],
)
def test_a_variant_is_chosen_by_suffix_argument_or_setting(ask):
    loaded = load_scenario(**ask)
    assert (loaded.variant, loaded.record.hero_count, loaded.record.counters[Counter.RECOVERY]) == ("four-heroes", 4, 7)
    assert loaded.model.overlord.river == load_scenario("picts").model.overlord.river


def test_a_setting_wins_over_the_variant():
    loaded = load_scenario("picts:four-heroes", settings=["overlord.recovery=2", "heroes.belit.fatigue=1"])
    assert (loaded.record.counters[Counter.RECOVERY], loaded.record.sheets[3].fatigue) == (2, 1)


@pytest.mark.parametrize(
    ("setting", "read", "expected"),
    [
        ("heroes.conan.items=dagger,Battle Axe", lambda s: s.model.heroes["conan"].items, ["dagger", "Battle Axe"]),
        ('heroes.conan.items=["dagger"]', lambda s: s.model.heroes["conan"].items, ["dagger"]),
        ("heroes.conan.items=[]", lambda s: s.model.heroes["conan"].items, []),
        ("heroes.conan.items.1=kris", lambda s: s.model.heroes["conan"].items, ["kris"]),
        ("Heroes.Conan.melee.limit=2", lambda s: s.record.sheets[0].limits[0], 2),
        ("units.guards.armour=0", lambda s: s.record.units[2].armor, 0),
        ("tiles.captain.armor=1", lambda s: s.record.units[3].armor, 1),
        ("items.Épée.melee=2R~", lambda s: str(s.model.items["sword"].melee), "2R~"),
        ("rules.stealth=True", lambda s: s.record.options.stealth, True),
        ("dice.red=[0,0,0,3,3,3]", lambda s: list(s.record.faces[2]), [0, 0, 0, 3, 3, 3]),
        ("first=overlord", lambda s: s.record.first, Side.OVERLORD),
        ("name=Well, well", lambda s: s.model.name, "Well, well"),
        ("victory.heroes={dead=captain}", lambda s: s.names.endings[-1].name, "Captain dead"),
        ("heroes.valeria={area=road}", lambda s: s.record.hero_count, 3),
        ("without=heroes.conan", lambda s: list(s.model.heroes), ["hadrathus"]),
        ("board.areas.gate.capacity=2", lambda s: s.record.areas[1].capacity, 2),
    ],
)
def test_a_setting_reaches_any_key(setting, read, expected):
    assert read(load("", setting)) == expected


def test_a_setting_changes_one_area_of_a_bundled_board():
    loaded = load_scenario("picts", settings=["board.areas.straw-hut.capacity=4"])
    assert (loaded.record.areas[17].capacity, loaded.record.areas[17].indoors) == (4, True)


@pytest.mark.parametrize(
    ("setting", "hint"),
    [
        ("overlord.recovry=7", '"recovery"'),
        ("overlrd.recovery=7", '"overlord"'),
        ("heroes.conna.fatigue=1", '"conan"'),
        ("items.swrod.melee=1R", '"sword"'),
        ("board.areas.gaet.capacity=3", '"gate"'),
        ("rules.stelth=true", '"stealth"'),
        ("heroes.conan.items=dager", '"dagger"'),
        ("overlord.river.9=guards", "from 1 to 3"),
        ("overlord.recovery", "KEY=VALUE"),
        ("overlord.recovery=2,5", "whole number"),
        ("rounds.first=2", "as a whole"),
    ],
)
def test_a_bad_setting_is_refused_by_name(setting, hint):
    (mistake,) = mistakes(BASE, setting)
    assert (mistake.file, mistake.line) == (f"--set {setting}", None)
    assert hint in mistake.suggestion


def test_a_setting_that_could_change_nothing_is_not_passed_over():
    assert "top of the file" in mistakes(BASE, "extends=picts")[0].cause
    assert "changes nothing" in load("", "items.crossbow.ranged=2R").warnings[0].cause
    assert load("", "items.sword.melee=2R", "tiles.captain.armor=1").warnings == ()


def test_a_condition_is_replaced_whole_not_merged():
    loaded = load_scenario("picts", settings=["victory.heroes={dead=zogar-sag}"])
    assert loaded.model.victory.heroes.carried_out is None


@pytest.fixture
def shared_files(tmp_path):
    files = {
        "lib/lane.toml": 'format = 1\nareas = { west = {}, east = {} }\nborders = [{ between = ["west", "east"] }]',
        "lib/cards.toml": 'format = 1\n[tiles.ogre]\nmovement = 2\narmor = 1\n[items.club]\nmelee = "1O"',
        "lib/base.toml": (
            'format = 1\nname = "Base"\nboard = "lane.toml"\ncatalog = "cards.toml"\nvictory = {}\n'
            'heroes.conan = { area = "west", items = "club" }\nheroes.belit.area = "west"\n'
            'overlord = { reserve = 1, recovery = 1, river = "ogre" }\nunits.ogre.areas = "east"\n'
            "variants.hard.tiles.ogre.armor = 4"
        ),
        "mine.toml": 'extends = "lib/base.toml"\nwithout = "heroes.belit"\nboard.areas.east.elevation = 1',
    }
    (tmp_path / "lib").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_a_file_states_only_what_differs_and_paths_are_relative_to_their_file(shared_files):
    record = load_scenario(f"{shared_files / 'mine.toml'}:hard").record
    assert (record.hero_count, record.area_count, record.areas[1].elevation, record.units[1].armor) == (1, 2, 1, 4)


def test_the_resolved_scenario_needs_no_other_file(shared_files):
    loaded = load_scenario(shared_files / "mine.toml", variant="hard", settings=["overlord.reserve=9"])
    for file in shared_files.rglob("*.toml"):
        file.unlink()
    assert bytes(load_tables(json.loads(json.dumps(loaded.resolved))).record) == bytes(loaded.record)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "line"),
    [
        ("lib/lane.toml", '"east"]', '"est"]', 3),
        ("lib/cards.toml", "armor = 1", 'armor = 1\nskills = "blockng"', 5),
        ("lib/cards.toml", "armor = 1", "armor = -1", 4),
        ("lib/base.toml", '"club"', '"clubb"', 6),
        ("mine.toml", "elevation", "elevaton", 3),
    ],
)
def test_a_mistake_is_placed_in_the_file_that_has_it(shared_files, name, right, wrong, line):
    file = shared_files / name
    file.write_text(file.read_text().replace(right, wrong))
    with pytest.raises(ScenarioError) as refusal:
        load_scenario(shared_files / "mine.toml")
    assert [(mistake.file, mistake.line) for mistake in refusal.value.mistakes] == [(str(file), line)]


def test_a_file_that_extends_itself_is_refused(tmp_path):
    (tmp_path / "loop.toml").write_text('extends = "loop.toml"')
    with pytest.raises(ScenarioError, match="extends itself"):
        load_scenario(tmp_path / "loop.toml")


def test_a_warning_can_be_placed_at_anything_named():
    loaded = load()
    warning = loaded.warning(loaded.names.units[3].key, "he is alone")
    assert BASE.splitlines()[warning.line - 1] == "[units.captain]"
