import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.hostile import NAMES

PHONE, PAPER = {"width": 360, "height": 740}, {"width": 680, "height": 1000}


@pytest.fixture(scope="module")
def page(reported, tmp_path_factory):
    """The report, away from its other files and offline. Any error, alert or request fails the tests."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    alone = tmp_path_factory.mktemp("alone") / "run.html"
    shutil.copyfile(reported[1] / "run.html", alone)
    troubles = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_context(offline=True, viewport=PHONE).new_page()
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.on("request", lambda each: each.url.startswith((alone.as_uri(), "data:")) or troubles.append(each.url))
        page.goto(alone.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
        yield page
    assert not troubles


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def test_it_fits_a_phone_with_every_picture_drawn_and_the_verdict_on_the_first_screen(page):
    assert overflow(page) == 0
    assert page.evaluate("[...document.images].map((each) => each.naturalWidth > 0 && each.alt > '')") == [True] * 14
    assert page.title() == page.locator("h1").inner_text() == NAMES["Title"]
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)


def test_the_contents_lead_to_the_sections(page):
    page.get_by_role("link", name="Secrets").click()
    expect(page.get_by_role("heading", name="Secrets")).to_be_in_viewport()


def test_a_typical_game_can_be_stepped_through_to_its_end(page):
    replay = page.frame_locator("iframe").first
    expect(replay.locator("body")).not_to_contain_text(NAMES["End"], use_inner_text=True)
    replay.locator("#next").click()
    page.keyboard.press("End")
    expect(replay.locator("body")).to_contain_text(NAMES["End"], use_inner_text=True)


def test_it_prints_its_pictures_within_the_page_and_no_controls(page):
    page.set_viewport_size(PAPER)
    page.emulate_media(media="print")
    try:
        assert overflow(page) == 0
        expect(page.locator("nav")).to_be_hidden()
        expect(page.locator("iframe").first).to_be_hidden()
        expect(page.locator("img:visible")).to_have_count(14)
        assert 3 < len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) < 25
    finally:
        page.emulate_media(media="screen")
        page.set_viewport_size(PHONE)
