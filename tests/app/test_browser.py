"""The real server and the real engine, in a real browser. Any script error or request to elsewhere fails a test."""

import shutil
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import sim
from benchmarks.testbed.clicking import check_against_engine, click_through
from sim.folders import SCENARIOS
from tests.support.app import Server
from tests.support.duel import DUEL

PATIENCE = 900_000  # milliseconds: the first test may have to wait for the compiler


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("app"))
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    troubles = []
    with browser.new_context(viewport={"width": 1280, "height": 720}, locale="en") as context:
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on("request", lambda each: each.url.startswith("http://127.0.0.1:") or troubles.append(each.url))
        context.set_default_timeout(120_000)
        expect.set_options(timeout=120_000)
        yield context.new_page()
    expect.set_options(timeout=None)
    assert not troubles


def open_copy(page, server, name, source=DUEL):
    path = server.folder / f"{name}.toml"
    shutil.copyfile(source, path)
    page.goto(f"{server.address}&scenario=mine/{name}")
    return path


def settle(page):
    expect(page.locator("#app")).not_to_have_attribute("aria-busy", "true")


def press(page, name, role="button", **where):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).first.click(**where)
    settle(page)


def stated(path):
    return tomllib.loads(path.read_text("utf-8"))


def test_a_scenario_is_set_up_with_the_mouse_and_gets_the_figure_that_run_gives(page, server):
    page.goto(server.address)
    press(page, "New scenario")
    page.get_by_role("dialog").get_by_text("Pict Village").click()
    press(page, "Create")
    page.locator('[data-name="Conan"]').drag_to(page.get_by_role("button", name="Village centre", exact=True))
    press(page, "Add an item")
    page.get_by_role("complementary", name="Choices").get_by_text("Battle Axe").click()
    expect(page.get_by_text("Encumbrance 3 of 12")).to_be_visible()
    for name in ("Back to the catalog", "Units"):
        press(page, name)
    page.locator('[data-name="Hyenas"]').click()
    for name in ("North lane", "Hyenas, in North lane", "Done"):
        press(page, name)
    page.locator('[data-name="Zogar Sag"]').click()
    for name in ("Snake hut", "9"):
        press(page, name)
    page.get_by_role("button", name="Slot 2").drag_to(page.get_by_role("button", name="Slot 1"))
    for name in ("Say how the heroes win", "Kill", "Zogar Sag, in Snake hut", "Done"):
        page.get_by_role("button", name=name).first.click()
        settle(page)
    path = server.folder / "my-scenario.toml"
    assert stated(path)["overlord"]["river"] == ["zogar-sag", "hyenas"]
    assert stated(path)["units"]["hyenas"]["areas"] == ["north-lane"] * 2
    rate = sim.run(path, games=1000, seed=1).hero_win_rate
    expect(page.locator(":not(.outdated) > .figure .rate")).to_have_text(f"{rate:.0%}", timeout=PATIENCE)
    expect(page.get_by_role("complementary", name="Verdict")).to_contain_text("rough")
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1280, 720]


def test_the_keyboard_moves_a_model_and_undoes_it(page, server):
    path = open_copy(page, server, "keys", SCENARIOS / "tutorial.toml")
    page.get_by_role("button", name="Captain, in Tower").press("Enter")
    page.get_by_role("button", name="Move from: Tower", exact=True).press("Enter")
    settle(page)
    expect(page.get_by_role("button", name="Road", exact=True)).to_be_focused()
    page.keyboard.press("PageDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    settle(page)
    assert stated(path)["units"]["captain"]["areas"] == ["ford"]
    page.keyboard.press("Control+z")
    settle(page)
    assert path.read_bytes() == (SCENARIOS / "tutorial.toml").read_bytes()


def test_a_change_from_a_text_editor_or_another_tab_shows_by_itself(page, server):
    path = open_copy(page, server, "watched")
    path.write_text(path.read_text().replace('area = "pit"', 'area = "ledge"'))
    expect(page.get_by_role("button", name="Conan, in Ledge")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("textbox", name="Title").fill("From the other tab")
    expect(page.get_by_role("textbox", name="Title")).to_have_value("From the other tab")


def test_an_assessment_draws_its_curve_can_be_stopped_and_has_its_report(page, server):
    path = server.folder / "assessed.toml"
    path.write_text(f'estimated = "{server.token}"\n{Path(DUEL).read_text()}')  # so that no training is in the cache
    page.goto(f"{server.address}&scenario=mine/assessed")
    press(page, "Assess")
    expect(page.get_by_role("img", name="while the players learn")).to_be_visible(timeout=PATIENCE)
    press(page, "Stop")
    expect(page.get_by_text("stopped early")).to_be_visible()
    press(page, "Read the report")
    expect(page.frame_locator("iframe").get_by_role("heading", name="The duel")).to_be_visible()
    with page.expect_download() as saved:
        press(page, "Save as one file", "link")
    assert "Not settled" in saved.value.path().read_text("utf-8")


def test_a_study_is_applied_and_the_history_takes_it_back(page, server):
    path = open_copy(page, server, "studied")
    press(page, "Studies", "tab")
    press(page, "Vary a number")
    page.get_by_role("combobox", name="Games for each option").select_option("500")
    press(page, "Start the study")
    page.get_by_role("button", name="Apply: 1").click(timeout=PATIENCE)
    press(page, "History", "tab")
    expect(page.get_by_role("row", name="Overlord, recovery: 3 → 1")).to_contain_text("Heroes win")
    press(page, "Restore: The first version")
    assert path.read_bytes() == Path(DUEL).read_bytes()


def test_a_file_is_imported_mended_in_its_text_and_outlives_a_killed_server(page, tmp_path):
    server, broken = Server(tmp_path), (SCENARIOS / "tutorial.toml").read_text().replace("rounds = 5", "rounds = five")
    try:
        page.goto(server.address)
        page.get_by_label("Import").set_input_files({"name": "gate.toml", "mimeType": "", "buffer": broken.encode()})
        page.get_by_role("button", name="Line 7").click()
        expect(page.get_by_role("textbox", name="The file's text")).to_be_focused()
        page.keyboard.press("Shift+End")
        page.keyboard.type("rounds = 6")
        expect(page.get_by_role("button", name="Conan, in Road")).to_be_visible()
        settle(page)
    finally:
        server.kill()
    expect(page.get_by_text("The app has stopped")).to_be_visible()
    server = Server(tmp_path)
    try:
        page.goto(f"{server.address}&scenario=mine/gate&tab=rules")
        expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value("6")
        press(page, "Français")
        press(page, "Annuler")
        assert "rounds = 6" not in (tmp_path / "gate.toml").read_text()
    finally:
        server.kill()


def test_a_game_by_random_clicks_is_the_engines_own_and_its_file_leaves_only_at_the_end(page, server):
    open_copy(page, server, "played")
    press(page, "Play", "tab")
    page.get_by_label("Against").select_option("seasoned")
    press(page, "Start the game")
    page.get_by_label("Pace").select_option("Fast")
    (path,) = (server.folder / "games").glob("played-*")
    address = page.url.partition("?")[0] + "games/" + path.name.removesuffix(".game.json")
    assert page.request.get(address).status == 403
    click_through(page, seed=1)
    assert len(check_against_engine(page, path)) >= 3
    assert page.request.get(address).body() == path.read_bytes()
    page.keyboard.press("Home")
    expect(page.get_by_role("button", name="Play from here")).to_be_visible()


def test_a_replay_is_taken_over_where_it_stands(page, server):
    open_copy(page, server, "watched")
    press(page, "Report", "tab")
    press(page, "Replay a win for the Overlord")
    replay = page.frame_locator("iframe")
    for _ in range(4):
        replay.locator("#next").click()
    shown = replay.locator("#lines p").last.inner_text()
    press(page, "Play from here")
    press(page, "Both sides")
    press(page, "Start the game")
    expect(page.locator(".log p").last).to_have_text(shown)
