"""`reports/regenerate.py`, and what it has left in the repository."""

import importlib
import json
import re
from pathlib import Path

import pytest

import sim
from sim.scenario.files import bundled_scenarios
from tests.support.duel import DUEL

HOME = Path(__file__).parents[2] / "reports"
BRIEFLY = {"training_games": 1500, "games": 400}


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(HOME)
    return importlib.import_module("regenerate")


def test_a_stopped_table_goes_on_and_each_row_says_how_it_was_made(script, tmp_path, monkeypatch):
    result, asked = sim.assess(DUEL, afresh=True, **BRIEFLY), []

    def assess(scenario, **options):
        asked.append(scenario)
        if asked == ["heist", "picts"]:
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(sim, "assess", assess)
    names = ["verdict:heist", "verdict:picts"]
    with pytest.raises(KeyboardInterrupt):
        script.regenerate(names, BRIEFLY, tmp_path)
    script.regenerate(names, BRIEFLY, tmp_path)
    script.regenerate(names[1:], {"effort": "quick"}, tmp_path)
    assert asked == ["heist", "picts", "picts", "picts"]
    english, french = ((tmp_path / "reports" / f"verdicts{lang}.md").read_text("utf-8") for lang in ("", ".fr"))
    settled = "yes" if result.settled else "no"
    assert re.search(rf"\(heist\).* {settled} .* own budget \| 1,500 \| 400 \|", english)
    assert re.search(r"\(picts\).* quick \|", english)
    assert english.count("Not assessed") == french.count("Non évalué") == len(bundled_scenarios()) - 2


def test_the_indexes_are_those_of_the_record_and_their_links_lead_somewhere(script):
    made = json.loads((HOME / "made.json").read_bytes())["made"]
    assert (HOME / "README.md").read_text("utf-8") == script.readme(made)
    assert all((HOME / link).exists() for link in re.findall(r"\]\((.*?)\)", script.readme(made)))
    assert all(name in (HOME / "verdicts.md").read_text("utf-8") for name in bundled_scenarios())
