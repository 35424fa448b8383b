"""The Play tab, without a browser."""

import csv
import io
import re

import pytest

import sim
from sim.app.desk import Desk
from sim.app.jobs import playroom
from sim.app.store.settings import Settings, save_settings
from tests.support.app import Controls, Tab
from tests.support.duel import DUEL
from tests.support.hostile import scenario_text
from tests.support.playing import QUICKLY, SECRETS, InstantLane, small_file


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(playroom, "Lane", InstantLane)
    desk = Desk(tmp_path / "folder")
    desk.close()
    save_settings(desk.folder, Settings(pace=4))
    return desk


@pytest.fixture
def duel(opened):
    with open(DUEL, "rb") as file:  # noqa: PTH123
        return opened(file.read(), "duel", tab="play")


def words(html):
    return " ".join(re.sub("<[^>]*>", " ", html).replace("&#39;", "'").split())


def press(tab, text):
    """The first button with these words."""
    buttons = re.findall(r"<button.*?</button>", tab.html, re.DOTALL)
    (order, *_) = Controls(next(each for each in buttons if text in words(each) or text in each)).orders
    return words(tab.draw(*order))


def seated(desk, tab, game):
    game.save(desk.games.path("given"))
    return tab.draw("open_game", "given")


def test_a_target_shows_its_odds_and_a_move_is_saved_at_once(desk, duel):
    duel.draw("begin", "heroes", "seasoned", [])
    press(duel, "Aggressive")
    assert "the chance to kill" in words(duel.draw("point", ["piece", 1]))
    assert "Conan attacks Ogre with Sword" in press(duel, "Sword, 2 gems")
    again = Tab(Desk(desk.folder.root), scenario="mine/duel", tab="play", game=duel.view.game)
    again.desk.close()
    assert "Conan attacks Ogre with Sword." in sim.play(desk.games.path(duel.view.game)).log
    assert words(again.html) == words(duel.html)


def test_a_click_on_an_older_page_makes_no_move(desk, duel):
    duel.draw("begin", "heroes", "seasoned", [])
    press(duel, "Aggressive")
    other = Tab(desk, scenario="mine/duel", tab="play", game=duel.view.game)
    press(duel, "End the heroes' turn")
    before = desk.games.path(duel.view.game).read_bytes()
    press(other, "End the heroes' turn")
    assert "has gone on since" in other.notice and desk.games.path(duel.view.game).read_bytes() == before


def test_the_opponents_turn_is_shown_a_step_at_a_time(desk, duel):
    duel.draw("set_pace", 0)
    duel.draw("begin", "heroes", "seasoned", ["guard", "rerolls"])
    press(duel, "Aggressive")
    steps = [press(duel, "End the heroes' turn")]
    while "data-after" in duel.html:
        assert not [each for each in Controls(duel.html).orders if each[0] == "make"]
        steps.append(words(duel.draw("go_on", duel.view.look.step)))
    assert len(set(steps)) > 3 and "Aggressive or Cautious?" in steps[-1]


@pytest.mark.parametrize("name", SECRETS)
def test_the_page_is_the_same_whatever_the_secrets_and_shows_them_at_the_end(desk, opened, tmp_path, name):
    path, pages, secrets = small_file(tmp_path, SECRETS[name]), set(), set()
    tab = opened(path.read_bytes(), tab="play")
    for seed in range(4):
        game = sim.play(path, opponent="random", seed=seed)
        game.apply(game.actions[0])
        pages.add(seated(desk, tab, game) + tab.draw("show_step", 0) + tab.view.model_dump_json())
        secrets.add(tuple(re.findall(r"In secret[^.]*", words(tab.draw("resign")))))
    assert len(pages) == 1 and len(secrets) > 1


def test_the_record_counts_unaided_games_of_this_version_and_those_at_a_table(desk, duel):
    for aid in (None, "take_back", None):
        duel.draw("begin", "heroes", "novice", [])
        press(duel, "Aggressive")
        duel.draw(*[aid] * bool(aid))
        duel.draw("resign")
    duel.draw("enter_table_game", {"winner": "heroes", "round": "2", "date": "2025-03-01", "notes": "=1+1"})
    page = words(duel.draw("open_game", ""))
    assert "The heroes, against Novice 0 of 2" in page and "At a real table 1 of 1" in page and "with undo" in page
    assert "At a real table 1 of 1" in words(duel.draw("show_tab", "setup"))
    rows = list(csv.DictReader(io.StringIO(desk.games.as_csv("duel.toml", desk.sketch(duel.text).fingerprint))))
    assert sorted((row["where"], row["winner"], row["unaided"], row["this_version"]) for row in rows) == [
        *(("app", "overlord", unaided, "1") for unaided in "011"),
        ("table", "heroes", "1", "1"),
    ]
    duel.draw("apply", ["rounds=5"])
    page = words(duel.draw("show_tab", "play"))
    assert " of 2" not in page and page.count("another version") == 4


def test_a_hint_marks_the_game_and_a_finished_game_is_reviewed_and_taken_over(desk, duel):
    seated(desk, duel, sim.play(DUEL, opponent=QUICKLY, seed=1))
    assert "400 games by the trained players" in press(duel, "Hint") and desk.games.heading("given").hints == 1
    assert "1,000 games by the trained players" in press(duel, "Play it out")
    press(duel, "Cautious")
    assert "Your costliest decisions" in words(duel.draw("resign"))
    duel.draw("show_step", 1)
    press(duel, "Play from here")
    duel.draw("choose", "level", "novice")
    duel.draw("choose", "seat", "overlord")
    assert "Which tile of the River?" in press(duel, "Start the game")
    assert duel.view.game != "given" and desk.games.heading(duel.view.game).is_taken_over


def test_a_deleted_game_comes_back_and_a_damaged_one_breaks_nothing(desk, duel):
    seated(desk, duel, sim.play(DUEL, opponent="random"))
    duel.draw("open_game", "")
    assert "No game yet" in press(duel, "Delete this game")
    assert "Under way" in words(duel.draw("bring_game_back", "given"))
    desk.games.path("given").write_text("{")
    assert "No game yet" in words(duel.draw()) and "is not a saved game" in words(duel.draw("open_game", "given"))


def test_users_text_stays_text_in_a_game(opened):
    tab = opened(scenario_text().replace("<", "<blink><"), tab="play")
    pages = [tab.draw("begin", "heroes", "random", []), press(tab, "Aggressive") and tab.html]
    pages += [tab.draw("point", ["piece", piece]) for piece in range(4)] + [tab.draw("resign")]
    assert all('id="game"' in page and "&lt;blink&gt;" in page and "<blink" not in page for page in pages)
