"""What the child processes are asked to do, done here."""

from pathlib import Path

import pytest

import sim
from sim.api.editing import studies
from sim.api.editing.judging import rough_verdict
from sim.api.editing.pages import page
from sim.api.editing.sketch import Subject
from sim.report.language import speaking
from tests.support.duel import DUEL

IDLE_RULE = '[special.late]\nwhen = { dies = "ogre", in = "ledge", by = "rats" }\ndo = { heal = "conan", by = 1 }\n'


@pytest.fixture
def tables(desk):
    return desk.sketch(Path(DUEL).read_text("utf-8")).tables


def test_the_rough_figure_is_that_of_run_with_its_words_in_both_languages(tables):
    verdict = rough_verdict(tables)
    assert verdict.rate == sim.run(DUEL, games=1000, seed=1).hero_win_rate
    assert sum(verdict.heat["presence-heroes"].values()) == pytest.approx(1)
    with speaking("fr"):
        french = str(verdict.judgement)
    assert "scénario" in french
    assert "scenario" in str(verdict.judgement)


def test_the_rough_games_warn_of_a_rule_that_never_fires_at_its_place(desk):
    verdict = rough_verdict(desk.sketch(Path(DUEL).read_text("utf-8") + IDLE_RULE).tables)
    assert [each.path for each in verdict.remarks if "never fired" in str(each.text)] == [("special", "late")]


def test_a_loadout_that_is_applied_is_the_one_that_was_played(opened, tables):
    found, _saved = studies.compare_loadouts(tables, 100, "conan", ["sword", "battle-axe"], 1)
    (axe,) = (each for each in found.options if each.settings)
    tab = opened(Path(DUEL).read_bytes())
    tab.do("apply", axe.settings)
    assert sim.run(tab.desk.folder.path("mine"), games=100, seed=1).hero_win_rate == axe.rate


def test_a_fix_moves_the_rate_towards_the_target(tables):
    found, _saved = studies.find_fixes(tables | {"rounds": 1}, 100, 80)
    base, fix = found.options[:2]
    assert abs(fix.rate - 0.8) < abs(base.rate - 0.8)


@pytest.mark.parametrize(
    ("kind", "wanted"), [("sheet", "<img"), ("sheet-post", "[table]"), ("report-post", "Les héros"), ("heroes", "<svg")]
)
def test_a_page_bears_the_present_title_and_no_folder(tables, kind, wanted):
    text = page(kind, Subject(tables | {"name": "Renamed"}, "mine.toml", None, None), "fr")
    assert ("Renamed" in text, wanted in text, "scenario.toml" in text) == (True, True, False)


def test_a_study_takes_the_effort_that_was_chosen(opened, monkeypatch):
    tab, started = opened(Path(DUEL).read_bytes(), tab="studies"), []
    monkeypatch.setattr(tab.desk.workshop, "start", lambda kind, sketch, depth, target: started.append(depth))
    tab.do("balance", 50)
    assert "Games for each option" not in tab.draw("choose", "study-effort", "quick")
    tab.do("balance", 50)
    assert started == [2000, "quick"]
