"""The replay page, in a real browser."""

import re
import shutil
from collections import Counter
from itertools import pairwise

import pytest
from playwright.sync_api import sync_playwright

import sim
from tests.support.duel import AT_RANDOM

NAME = "</script><img src=x onerror=alert(1)>{round}"
SETTINGS = [f"name={NAME}", f"heroes.conan.name={NAME}", "estimated=a guess", "heroes.conan.area=bridge"]
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
WALK = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((node) => node.textContent);
    return Array.from({ length: Number(document.querySelector("#seek").max) + 1 }, () => {
        const seen = {
            lines: texts("#lines p"),
            river: texts("#river li"),
            dice: all(".roll:last-child .die").map((die) => die.classList[1] + die.textContent).join(" "),
            gems: all(".purse").map((row) => [0, 1, 2, 3].map((zone) => row.querySelectorAll(`.zone${zone}`).length)),
            pieces: Object.fromEntries(all(".piece").filter((piece) => piece.style.display !== "none")
                .map((piece) => [piece.firstChild.textContent, piece.style.transform])),
        };
        document.querySelector("#next").click();
        return seen;
    });
}"""


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    return sim.replay("tutorial", game=3, settings=SETTINGS, out=tmp_path_factory.mktemp("replay"), **AT_RANDOM)


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(chromium, replay):
    """Fails the test on any error, alert or request beyond the file."""
    troubles, address = [], replay.files[0].as_uri()

    def open_page(viewport, **options):
        page = chromium.new_context(viewport=viewport, offline=True, reduced_motion="reduce", **options).new_page()
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.on("request", lambda request: request.url.startswith((address, "data:")) or troubles.append(request.url))
        page.clock.install()
        page.goto(address)
        return page

    yield open_page
    assert troubles == []


def test_the_page_shows_the_game_that_the_text_tells(visit, replay):
    steps = visit(DESKTOP).evaluate(WALK)
    told, shown = replay.table["text"].to_list(), [line for step in steps for line in step["lines"]]
    assert shown == told[-len(shown) :] and shown[0] == "Round 1"
    checked = Counter()
    for before, step in pairwise(steps):
        text = "\n".join(step["lines"])
        if (rolls := re.findall(r"rolls ((?:[YOR]\d ?)+)", text)) and "rerolls" not in text:
            checked["dice"] += 1
            assert step["dice"] == rolls[-1].strip()
        if river := re.search(r"Reserve: (\d+)\. River: (.*)\.$", text):
            checked["river"] += 1
            assert (step["gems"][-1][0], step["river"]) == (int(river[1]), river[2].replace(" (dead)", "").split(", "))
        if move := re.match(r"(.*) moves from", text):
            checked["moves"] += 1
            assert step["pieces"][move[1]] != before["pieces"][move[1]]
        assert [sum(gems) for gems in step["gems"][:2]] == [11, 10]
        assert not step["pieces"].keys() & set(re.findall(r"kills (.*)\.", text))
    assert min(checked[kind] for kind in ("dice", "river", "moves")) > 1


def test_buttons_keys_and_the_slider_move_through_the_game(visit):
    page = visit(DESKTOP)
    first = page.inner_html("aside")
    page.click("#later-turn")
    assert page.text_content("#when") == "Round 1 · Overlord's turn"
    page.keyboard.press("End")
    assert re.search("(win|wins): ", page.text_content("#lines"))
    page.fill("#seek", "1")
    page.keyboard.press("ArrowLeft")
    assert page.inner_html("aside") == first
    page.click("#play")
    page.clock.run_for(3000)
    page.click("#play")
    stopped_at = page.input_value("#seek")
    page.clock.run_for(3000)
    assert page.input_value("#seek") == stopped_at != "0"


def test_names_stay_text_and_an_estimate_is_marked(visit):
    page = visit(DESKTOP)
    assert page.text_content("h1") == f"{NAME}: game 3" and page.text_content(".purse b") == NAME
    assert page.locator("img").count() == 0
    assert page.is_visible(".estimated")


def test_on_a_phone_the_buttons_are_in_reach_and_the_board_follows_the_action(visit):
    page = visit(PHONE, has_touch=True, is_mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    button, window = page.locator("#next").bounding_box(), page.locator("#window").bounding_box()
    assert button["height"] >= 44 and button["y"] + button["height"] <= PHONE["height"]
    assert page.locator("#board").bounding_box()["width"] > window["width"]
    page.tap("#later-turn")
    while not page.locator(".actor").count() or page.locator(".target").count():
        page.tap("#next")
    actor = page.locator(".actor").bounding_box()
    assert 0 <= actor["x"] < window["width"] and window["y"] <= actor["y"] < window["y"] + window["height"]
    page.tap("#zoom")
    assert page.locator("#board").bounding_box()["width"] == window["width"]
