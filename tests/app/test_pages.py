import random
import re
import subprocess
import sys

import pytest

from sim.api.editing import sentences
from sim.api.editing.review import review
from sim.app.edits.writing import written
from sim.app.pages.scenario import tabs
from sim.folders import SCENARIOS
from sim.report.language import language
from sim.scenario.files import bundled_scenarios
from tests.support.app import Controls, Tab
from tests.support.hostile import scenario_text

TUTORIAL = (SCENARIOS / "tutorial.toml").read_text("utf-8")
ELSEWHERE = ("go", "add_shortcut", "speak")


def reviewed(tab):
    """With what the child process would have found."""
    tab.desk.workshop.remarks[tab.view.scenario] = review(tab.text, tab.desk.folder.root, None)
    return tab


def words(html):
    return " ".join(re.sub(r"<select.*?</select>|<[^>]*>", " ", html).split())


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_has_its_models_on_the_board_and_its_rules_as_forms(desk, name):
    tab = Tab(desk, scenario=f"bundled/{name}", tab="rules")
    sketch = desk.sketch(tab.text)
    tokens = [each for each in Controls(tab.html).drags if each[:2] in (["token", "units"], ["token", "allies"])]
    assert len(tokens) == sum(len(each.areas) for each in sketch.pieces if each.table in ("units", "allies"))
    assert tab.html.count('<section class="rule"') >= 4 + len(sketch.entries("special")) + len(
        sketch.entries("actions")
    )


def test_a_rule_reads_as_a_sentence_in_each_tabs_own_language(opened):
    rule = '[special.bell]\nwhen = { enters = "heroes", in = "bridge" }\ndo = { heal = "captain", by = 2 }\n'
    english, french = (opened(TUTORIAL + rule, tab="rules") for _ in range(2))
    french.draw("speak", "fr")
    assert re.search(r"on the arrival of the heroes \+ in Bridge .* heal Captain \+ by", words(english.draw()))
    assert "Règles" in french.draw()
    assert language() == "en"


def test_every_step_of_the_language_has_a_form_with_no_raw_text(opened):
    steps = list(sentences.step_openings().values())
    page = opened(f'{TUTORIAL}[special.all]\nwhen = "setup"\ndo = {written(steps)}\n', tab="rules").html
    assert len(steps) > 35
    assert [attrs["aria-label"] for _tag, attrs in Controls(page).tags if attrs.get("class") == "code"] == []


def test_a_mistake_is_shown_on_its_token_its_field_and_its_line(opened):
    text = TUTORIAL.replace('"sword"', '"swrod"')
    tab = reviewed(opened(text))
    page = tab.draw("reveal", ["heroes", "conan", "items", 0], None)
    assert re.search(r'aria-label="Conan, in Road\. There is no item called[^"]*Did you mean', page)
    assert re.search(r"Add an item .*Mistake There is no item", words(page.partition('class="table-top"')[0]))
    line = text[: text.index("swrod")].count("\n") + 1
    assert f'data-marks="{{&#34;{line}&#34;: [&#34;mistake' in tab.draw("show_tab", "text")
    assert re.search(r"Objet introuvable.*swrod.*Vouliez-vous dire", words(tab.draw("speak", "fr")))


def test_a_sheet_shows_what_encumbrance_costs(opened):
    tab = opened()
    tab.do("put", ["heroes", "conan", "items"], ["battle-axe", "chain-mail", "sword"])
    said = words(tab.draw("select", ["piece", "heroes", "conan"]))
    assert "Encumbrance 8 of 12 movement \u22121" in said
    assert re.findall(r"(\w+) lost lost from", said) == ["Swimming", "Leap"]


def test_the_catalog_answers_to_french_and_keeps_to_ones_boxes(opened):
    tab = opened()
    assert ["card", "items", "battle-axe"] in Controls(tab.draw("choose", "search", "HACHE bataille")).drags
    assert not [each for each in Controls(tab.draw("own_box", "core box", False)).drags if each[-1] == "battle-axe"]


def test_the_dice_page_gives_the_odds(desk):
    tab = Tab(desk, page="dice")
    tab.do("roll_with", "Y", 1)
    assert "1 or more 75.0%" in words(tab.draw("roll_with", "Y", 1))
    tab.view.form = {"dice": "attack", "hero": "conan", "weapon": "sword", "target": "hyenas"}
    assert re.search(r"Chance to kill Gems spent Chance 1 \d+\.\d%", words(tab.draw()))


def test_users_text_stays_text(desk, opened):
    tab = opened(scenario_text().replace("<", "<blink><"))
    pages = [Tab(desk).html, *(tab.draw("show_tab", each) for each in tabs())]
    pages += [tab.draw("select", ["piece", *piece.path]) for piece in desk.sketch(tab.text).pieces]
    assert all("&lt;blink&gt;" in page and "<blink" not in page for page in pages)


@pytest.mark.parametrize("wrong", ["5", '"x"', "[[1], {}]", "{ a = [] }", "1979-05-27"])
def test_a_value_of_the_wrong_kind_breaks_no_page(opened, wrong):
    keys = ("heroes.conan", "heroes.conan.items", "units.guards.areas", "overlord", "victory.heroes", "special.a")
    for key in (*keys, "special.a.do", "event.choices", "chests", "board.areas", "items.sword", "exits", "secrets"):
        tab = opened(f'format = 1\nextends = "tutorial"\n{key} = {wrong}\n')
        pages = [tab.draw("select", ["piece", "heroes", "conan"]), tab.draw("show_tab", "rules")]
        assert all('role="tabpanel"' in page for page in pages), key


@pytest.mark.parametrize("seed", range(2))
def test_random_clicks_break_nothing_and_can_all_be_undone(opened, seed):
    tab, chance = opened(tab=("setup", "rules")[seed % 2]), random.Random(seed)
    for _ in range(70):
        controls = Controls(tab.html)
        orders = [each for each in controls.orders if each[0] not in ELSEWHERE]
        name = chance.choice(sorted({each[0] for each in orders}))
        order = chance.choice([each for each in orders if each[0] == name])
        if controls.drags and chance.random() < 0.2:
            order = ["drop", chance.choice(controls.drags), chance.choice(controls.drops)]
        assert 'role="tabpanel"' in tab.draw(*order), order
        assert "forms cannot change" not in tab.notice, order
        if tab.view.tab not in ("setup", "rules"):
            tab.draw("show_tab", ("setup", "rules")[seed % 2])
    assert tab.text != TUTORIAL
    while tab.desk.folder.history("mine").log.undo:
        tab.do("undo")
    assert tab.text == TUTORIAL


def test_other_commands_do_not_load_the_app():
    code = "import sys, sim.cli.main as m; m.build_app(); print({'starlette', 'uvicorn', 'htpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
