import difflib
import tomllib

import pytest

from sim.api.editing.review import review
from sim.app.edits.changes import changes
from sim.app.edits.draft import Draft
from sim.app.edits.patterns import patterns
from sim.folders import SCENARIOS
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_text
from tests.support.app import Tab

TUTORIAL, PICTS = ((SCENARIOS / f"{name}.toml").read_text("utf-8") for name in ("tutorial", "picts"))


def difference(old, new):
    return [line for line in difflib.ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_is_unchanged_by_saving_each_of_its_tables(desk, name):
    text = (SCENARIOS / f"{name}.toml").read_text("utf-8")
    draft = Draft(text, desk.sketch)
    for key, value in tomllib.loads(text).items() if not draft.sketch.inherits else ():
        draft.set((key,), value)
    assert draft.text == text


def test_an_edit_changes_one_line_and_keeps_its_comment(opened):
    tab = opened()
    tab.do("shift", ["heroes", "conan", "fatigue"], 0, 0, 40, -1)
    comment = "  # the rest of his 11 gems start in Reserve"
    assert difference(TUTORIAL, tab.text) == [f"- fatigue = 5{comment}", f"+ fatigue = 4{comment}"]


def test_a_changed_border_keeps_the_comments_between_the_others(opened):
    tab = opened()
    tab.do("change_border", "road", "bridge", "wall")
    assert difference(TUTORIAL, tab.text) == [
        '-   { between = ["road", "bridge"] },',
        '+   { between = ["road", "bridge"], kind = "wall" },',
    ]


def test_a_bundled_board_becomes_the_base_of_the_changes_to_it(opened):
    tab = opened(PICTS)
    tab.do("put", ["board", "areas", "north-gate", "capacity"], 3)
    tab.do("ask", ["board", "sight", "north-gate"], "area", "sight")
    tab.do("touch", ["area", "south-hut"])
    board = load_text(tab.text).board
    gate, hut = board.numbers["north-gate"], board.numbers["south-hut"]
    assert (board.areas[gate].capacity, (hut, gate) in board.sight) == (3, True)
    tab.do("touch", ["area", "south-hut"])
    assert (hut, gate) not in load_text(tab.text).board.sight


def test_a_board_of_ones_own_stays_a_file_of_its_own(desk, opened):
    (desk.folder.root / "own.toml").write_bytes((SCENARIOS / "boards" / "pict-village.toml").read_bytes())
    tab = opened(PICTS.replace('"pict-village"', '"own.toml"'))
    tab.do("change_border", "north-gate", "north-yard", "rubble")
    assert tomllib.loads(tab.text)["board"] == {
        "base": "own.toml",
        "borders": [{"between": ["north-gate", "north-yard"], "kind": "rubble"}],
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_keeps_its_line_endings_and_undo_gives_back_its_bytes(desk, opened, encoding):
    saved = PICTS.replace("\n", "\r\n").encode(encoding)
    tab = opened(saved)
    tab.do("put", ["rounds"], 9)
    assert difference(PICTS, tab.text) == ["- rounds = 8", "+ rounds = 9"]
    assert desk.folder.read("mine").count(b"\r\n") == PICTS.count("\n")
    tab.do("undo")
    assert desk.folder.read("mine") == saved


def test_keys_keep_the_spelling_of_the_file(opened):
    loose = TUTORIAL.replace("[heroes.conan]", "[Heroes.Conan]").replace("recovery =", "Recovery =")
    tab = opened(loose)
    tab.do("put", ["overlord", "recovery"], 6)
    tab.do("put", ["heroes", "conan", "area"], "ford")
    assert difference(loose, tab.text) == ['- area = "road"', '+ area = "ford"', "- Recovery = 4", "+ Recovery = 6"]


def test_an_edit_in_a_variant_leaves_the_scenario_itself_alone(opened):
    tab = opened(PICTS, variant="four-heroes")
    tab.do("put", ["overlord", "recovery"], 9)
    tab.do("drop", ["card", "items", "sword"], ["piece", "heroes", "conan"])
    tab.do("drop", ["piece", "units", "hyenas"], ["away"])
    model = load_text(tab.text, variant="four-heroes").model
    assert (model.overlord.recovery, model.heroes["conan"].items[-2:]) == (9, ["leather-armor", "sword"])
    assert "hyenas" not in [*model.units, *model.overlord.river]
    assert load_text(tab.text).model == load_text(PICTS).model


def test_a_file_that_extends_another_states_only_its_changes(opened):
    tab = opened('format = 1\nextends = "tutorial"\n')
    tab.do("drop", ["piece", "heroes", "shevatas"], ["away"])
    tab.do("put", ["victory", "heroes", "dead"], "guards")
    stated = tomllib.loads(tab.text)
    assert (stated["without"], stated["victory"]) == (["heroes.shevatas"], {"heroes": {"dead": "guards"}})
    tab.do("drop", ["card", "heroes", "shevatas"], ["area", "ford"])
    assert load_text(tab.text).model.heroes["shevatas"].area == ["ford"]


def test_placing_moving_and_removing_keep_the_river_in_step(opened):
    tab = opened()
    for area in ("ford", "yard"):
        tab.do("drop", ["card", "units", "hyenas"], ["area", area])
    tab.do("drop", ["token", "units", "hyenas", 0, "ford"], ["token", "units", "captain", 0, "tower"])
    tab.do("drop", ["tile", 3], ["tile", 0])
    model = load_text(tab.text).model
    assert (model.units["hyenas"].areas, model.overlord.river[0]) == (["tower", "yard"], "hyenas")
    for area in ("tower", "yard"):
        tab.do("drop", ["token", "units", "hyenas", 0, area], ["away"])
    assert tab.text == TUTORIAL


def test_an_exit_taken_from_a_tag_leaves_its_other_areas(opened):
    tab = opened(PICTS)
    edge = load_text(PICTS).board
    tab.do("mark", "exit", "north-gate", False)
    kept = [label.id for label, area in zip(edge.names, edge.areas, strict=True) if area.edge]
    assert tomllib.loads(tab.text)["exits"] == [area for area in kept if area != "north-gate"]


@pytest.mark.parametrize("pattern", patterns())
def test_a_pattern_gives_a_sound_scenario_once_its_blank_is_filled(desk, opened, pattern):
    tab = opened(TUTORIAL.replace('heroes = { dead = "captain" }\n', "").replace("[event]\nreinforce", "[event]\n#"))
    tab.do("add_pattern", pattern)
    if tab.view.pick:
        assert any(each.is_mistake for each in review(tab.text, desk.folder.root, None))
        tab.do("touch", ["token", "units", "captain", 0, "tower"])
    if pattern == "carry-out":
        tab.do("mark", "exit", "road", True)
    assert [str(each.text) for each in review(tab.text, desk.folder.root, None) if each.is_mistake] == []


@pytest.mark.parametrize("table", ["sheets", "tiles", "items", "spells"])
def test_a_card_of_ones_own_can_be_played_at_once(desk, opened, table):
    tab = opened()
    tab.do("make_card", {"table": table, "name": "Épée"})
    shelf = {"sheets": "heroes", "tiles": "units"}.get(table, table)
    tab.do("drop", ["card", shelf, tab.view.selected[2]], ["token", "heroes", "conan", 0, "road"])
    names = load_text(tab.text).names
    assert "Épée" in [label.name for label in (*names.pieces, *names.abilities)]


def test_the_first_change_to_a_bundled_scenario_makes_a_copy(desk):
    tab = Tab(desk, scenario="bundled/picts")
    tab.draw("select", ["piece", "heroes", "conan"])
    assert desk.folder.names() == []
    tab.draw("put", ["rounds"], 9)
    assert (tab.view.scenario, "your own copy" in tab.notice) == ("mine/picts", True)
    tab.draw("undo")
    assert desk.folder.read("picts") == (SCENARIOS / "picts.toml").read_bytes()


def test_a_fix_is_applied_as_one_step(opened):
    tab = opened()
    tab.do("apply", ["overlord.recovery=2", 'units.guards.areas=["yard"]'])
    model = load_text(tab.text).model
    assert (model.overlord.recovery, model.units["guards"].areas) == (2, ["yard"])
    tab.do("undo")
    assert tab.text == TUTORIAL


def test_changes_are_told_in_words(desk):
    new = TUTORIAL.replace("recovery = 4", "recovery = 6").replace('["sword", ', '["kris", ').replace("life = 6", "")
    assert changes(desk.sketch(TUTORIAL), desk.sketch(new + "[heroes.belit]\n")) == [
        "Conan, equipment: + Kris, \u2212 Sword",
        "Bêlit: added",
        "Overlord, recovery: 4 → 6",
        "Captain, life: removed",
    ]
