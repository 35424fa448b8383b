"""How each side wins, as an assessment tells it."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

import sim
from sim.report.language import speaking
from sim.report.pages.page import to_page
from sim.report.results.flags import flags
from sim.study.story.calibration import Band, Check
from sim.study.story.chances import Forecaster
from tests.report.test_french import ENGLISH
from tests.support.hostile import NAMES

PLAYERS = "trained:games=600"
PASSED = Check("holds", 400, [Band(400, 0.5, 0.5, (0.4, 0.6))], 0.0, 0.5)


@pytest.fixture(scope="module")
def assessed(hostile):
    """What so short a training's critic knows is left to chance, so its check is taken as passed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Forecaster, "check", lambda *_: PASSED)
        return sim.assess(hostile, training_games=600, games=400, afresh=True, jobs=1)


@pytest.fixture(scope="module")
def page(assessed, tmp_path_factory):
    """Of the result as saved, on a laptop's screen."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    folder, troubles = tmp_path_factory.mktemp("story"), []
    (folder / "a.json").write_text(assessed._saved())
    (folder / "a.html").write_text(to_page(sim.load_result(folder / "a.json")._report()), "utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1280, "height": 900})
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.goto((folder / "a.html").as_uri())
        yield page
    assert not troubles


def test_the_first_screen_has_the_verdict_its_range_and_three_things_and_the_rest_is_folded(page):
    expect(page.locator("li:visible")).to_have_count(3)
    for part in (page.locator(".verdict"), page.locator(".range"), page.locator("li:visible").last):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator("img:visible, table:visible")).to_have_count(0)
    assert page.locator("main > details > summary h2").all_inner_texts()[:2] == [
        "How the heroes win",
        "How the Overlord wins",
    ]
    assert NAMES["Foe"] in page.locator("main > ul").inner_text()


def test_each_line_has_its_routes_and_a_replay_whose_turning_points_lead_to_their_turns(page, assessed):
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    lines = assessed.tables["lines"]
    assert page.locator('img[alt^="How the"]').count() == len(lines) <= page.locator("iframe").count()
    replay = next(frame for frame in page.frames[1:] if frame.locator("#curve button").count())
    swing = replay.locator("#curve button").last
    swing.click()
    played = re.match(r"Round \d+", swing.get_attribute("title"))[0]
    expect(replay.locator("#when")).to_contain_text(played)
    expect(replay.locator("#chance")).to_have_text(swing.get_attribute("title"))


def test_replay_tells_a_lines_game_with_the_same_curve(hostile, assessed, monkeypatch):
    monkeypatch.setattr(Forecaster, "check", lambda *_: PASSED)
    side, ways = next((side, ways) for side, ways in enumerate(assessed._findings.story.sides) if ways.lines)
    replay = sim.replay(hostile, game=ways.lines[0].game, heroes=PLAYERS, overlord=PLAYERS)
    assert replay.winner == ("heroes", "overlord")[side]
    assert replay._curve() == ways.lines[0].curve != []
    monkeypatch.setattr(Forecaster, "check", lambda *_: replace(PASSED, outcome="off"))
    assert '<div id="curve"' not in replay.page()


def test_chances_that_fail_their_check_are_withheld_and_the_report_says_why(hostile, monkeypatch):
    monkeypatch.setattr(Forecaster, "check", lambda *_: replace(PASSED, outcome="off"))
    result = sim.assess(hostile, training_games=600, games=60, afresh=True, jobs=1)
    chances = result.to_dict()["story"]["chances"]
    assert chances == {"check": "off", "decided_round": None, "lead_changes": None, "setup_rates": None}
    post = result.render("markdown")
    assert "failed their check" in post and "decided by the end" not in post
    assert not any(line.curve for ways in result._findings.story.sides for line in ways.lines)


def test_the_terminal_has_one_screen_and_a_forum_post_has_the_lines(assessed):
    text = str(assessed)
    assert len(text.partition("What to distrust")[0].splitlines()) < 36 and text.count("\n- ") == 3
    assert "How the heroes win" not in text and "How the heroes win" in assessed.render("bbcode")


def test_a_choice_that_is_never_offered_is_flagged_with_no_claim_that_it_is_worthless(assessed):
    (unused,) = (flag.text for flag in flags(assessed._findings.story, assessed._tables) if flag.kind == "unused")
    assert "Event: Eclipse (choice)" in unused and NAMES["Prize"] not in unused
    assert "is no proof that it is never worth using" in assessed.render("markdown")


def test_it_is_all_in_french_but_for_the_json(assessed):
    english = assessed.render("json")
    with speaking("fr"):
        said = assessed.render("markdown") + str(assessed)
        assert not ENGLISH.findall(said.replace(PLAYERS, ""))
        assert assessed.render("json") == english


def test_an_assessment_saved_with_no_story_opens_and_a_damaged_story_is_refused(assessed, tmp_path):
    saved, path = json.loads(assessed._saved()), tmp_path / "assess.saved.json"
    story = saved["findings"].pop("story")
    path.write_text(json.dumps(saved))
    older = sim.load_result(path)
    assert older.to_dict()["story"] is None and older.tables["lines"].is_empty() and "Trained heroes" in str(older)
    next(ways for ways in story["sides"] if ways["lines"])["lines"][0]["legs"] = [
        {"who": 0, "origin": 0, "to": 99, "games": 1}
    ]
    path.write_text(json.dumps(saved | {"findings": saved["findings"] | {"story": story}}))
    with pytest.raises(sim.InputError, match="damaged"):
        sim.load_result(path)
