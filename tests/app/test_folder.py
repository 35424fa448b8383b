import io
import json

import pytest
from PIL import Image

from sim.app import shortcut
from sim.app.commands.library import import_file, lay_photo
from sim.app.desk import Desk
from sim.app.store import history
from sim.app.store.folder import Conflict
from sim.app.store.settings import load_settings
from sim.app.visit import Visit
from sim.errors import InputError
from tests.support.app import Tab


def rounds(tab):
    return tab.desk.sketch(tab.text).at("rounds")


def test_undo_and_redo_outlive_the_server(desk, opened):
    tab = opened()
    for count in (6, 7):
        tab.do("put", ["rounds"], count)
    tab.do("undo")
    again = Desk(desk.folder.root)
    again.close()
    tab, seen = Tab(again, scenario="mine/mine"), []
    for step in ("redo", "redo", "undo", "undo", "undo"):
        tab.do(step)
        seen.append(rounds(tab))
    assert seen == [7, 7, 6, 5, 5]


def test_a_text_with_mistakes_is_saved_and_the_board_stays(desk, opened):
    tab = opened()
    page = tab.draw("write_text", tab.text + "[oops")
    assert desk.folder.read("mine").endswith(b"[oops")
    assert "The text has a mistake" in page
    assert "Conan, in Road" in page


def test_an_edit_from_a_tab_that_is_behind_is_refused(desk, opened):
    first, second = opened(), Tab(desk, scenario="mine/mine")
    first.do("put", ["rounds"], 9)
    with pytest.raises(Conflict):
        second.do("put", ["rounds"], 3)
    assert rounds(first) == 9


def test_typing_over_a_change_from_a_text_editor_loses_neither(desk, opened):
    tab = opened()
    typed, outside = tab.text + "# typed\n", tab.text + "# outside\n"
    desk.folder.path("mine").write_text(outside)
    tab.draw("write_text", typed)
    assert (tab.text, "kept in History" in tab.notice) == (outside, True)
    versions = desk.folder.history("mine").log.versions
    assert [each.origin for each in versions] == ["opened", "outside", "aside"]
    tab.do("restore", versions[-1].digest)
    assert tab.text == typed


def test_a_change_to_a_file_that_the_scenario_names_is_noticed(desk, opened):
    base = opened(name="base")
    tab, stamp = opened('format = 1\nextends = "base.toml"\n'), desk.stamp()
    base.do("put", ["rounds"], 12)
    assert (rounds(tab), desk.stamp() != stamp) == (12, True)


def test_the_oldest_versions_go_but_not_what_undo_needs(desk, opened, monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 3)
    tab = opened()
    for count in range(10, 18):
        tab.do("put", ["rounds"], count)
    assert len(list(desk.folder.private.glob("history/*/*.toml"))) == 4
    for _ in range(5):
        tab.do("undo")
    assert rounds(tab) == 14


def test_rename_duplicate_delete_and_bring_back(desk, opened):
    tab = opened()
    tab.do("put", ["rounds"], 9)
    tab.do("rename", "mine", {"name": "Le Gué: con"})
    tab.do("duplicate", "mine/le-gue-con")
    tab.do("delete", "le-gue-con")
    assert desk.folder.names() == ["le-gue-con-copy"]
    opened(name="le-gue-con")
    tab.do("bring_back", desk.folder.trashed()[0].id)
    back = Tab(desk, scenario="mine/le-gue-con-2")
    assert desk.sketch(back.text).title == "Le Gué: con"
    back.do("undo")
    assert (rounds(back), desk.folder.trashed()) == (9, [])


def test_a_file_that_another_names_keeps_its_name(desk, opened):
    opened(name="base")
    opened('format = 1\nextends = "base"\n').do("rename", "base", {"name": "Other"})
    assert sorted(desk.folder.names()) == ["base", "mine"]


@pytest.mark.parametrize(
    ("given", "name"), [("../../up.toml", "up"), ("C:\\x\\con.toml", "con-file"), ("mine.toml.txt", "mine-2")]
)
def test_an_import_lands_in_the_folder_and_replaces_nothing(desk, opened, given, name):
    import_file(Visit(desk, opened().view), given, b"format = 1\n")
    assert sorted(desk.folder.names()) == sorted(["mine", name])


@pytest.mark.parametrize(("file", "data"), [("policy.py", b"x = 1"), ("a.toml", b"%PDF-1.4"), ("a.toml", b"")])
def test_what_is_no_scenario_is_not_imported(desk, file, data):
    with pytest.raises(InputError):
        import_file(Visit(desk, Tab(desk).view), file, data)
    assert desk.folder.names() == []


def test_a_photo_is_drawn_again_turned_and_removed(desk, opened):
    tab, photo = opened(), io.BytesIO()
    Image.new("RGB", (40, 30)).save(photo, "PNG")
    with pytest.raises(InputError, match="JPEG, PNG or WebP"):
        lay_photo(Visit(desk, tab.view), "board.png", b"<svg/>")
    lay_photo(Visit(desk, tab.view), "board.png", photo.getvalue())
    assert "<image" in tab.draw("turn_photo")
    (kept,) = desk.folder.private.glob("photos/*")
    with Image.open(kept) as turned:
        assert (turned.format, turned.size) == ("JPEG", (30, 40))
    assert "<image" not in tab.draw("remove_photo")
    assert not kept.exists()


def test_records_carry_a_format_and_a_newer_one_is_left_alone(desk, opened):
    opened().do("speak", "fr")
    records = list(desk.folder.private.rglob("*.json"))
    assert [json.loads(each.read_text())["format"] for each in records] == [1, 1]
    (desk.folder.private / "settings.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer conan-sim"):
        load_settings(desk.folder)


def test_a_damaged_history_is_set_aside_and_the_scenario_opens(desk, opened):
    opened()
    (log,) = desk.folder.private.rglob("log.json")
    log.write_text("{")
    assert "Conan, in Road" in Tab(desk, scenario="mine/mine").html
    assert log.with_suffix(".damaged").exists()


@pytest.mark.parametrize(
    ("platform", "wanted"), [("win32", '100%% Bêlit"'), ("darwin", "100% Bêlit'"), ("linux", '100%% Bêlit"')]
)
def test_a_shortcut_names_the_folder_as_its_system_quotes_it(tmp_path, platform, wanted):
    assert wanted in shortcut.shortcut(tmp_path / "100% Bêlit", platform)[1]


def test_the_shortcut_is_put_on_the_desktop(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(shortcut, "user_desktop_path", lambda: tmp_path / "Desktop")
    Tab(desk).do("add_shortcut")
    assert str(desk.folder.root) in next((tmp_path / "Desktop").iterdir()).read_text("utf-8")
