"""The reference names every key, and its examples load."""

import re

import pytest

from sim.folders import SCENARIOS
from sim.scenario import limits
from sim.scenario.load import load_text
from sim.scenario.models.scenario import ScenarioFile
from tests.scenario.playing import Play

DOCS = SCENARIOS.parent / "docs"
PAGES = "".join((DOCS / f"{page}.md").read_text("utf-8") for page in ("scenarios", "boards", "rule-language"))
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGES, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.split("\n")[0])
def test_an_example_loads_and_plays(example):
    text = example if example.startswith("format") else f'extends = "tutorial"\n{example}'
    for variant in load_text(text).variants or [None]:
        loaded = load_text(text, variant=variant)
        assert loaded.warnings == ()
        assert Play(loaded).at_random(30).game.turn > 0


@pytest.mark.parametrize("setting", re.findall(r'\| `--set "?(.*?)"?` \|', PAGES))
def test_an_example_of_a_setting_changes_the_scenario(setting):
    text = 'extends = "tutorial"'
    assert bytes(load_text(text, settings=[setting]).record) != bytes(load_text(text).record)


def test_the_table_of_limits_is_the_one_that_the_code_writes():
    page = limits.PAGE.read_text("utf-8")
    assert "| borders | 1,023 |\n" in page
    assert limits.with_table(page.replace("1,023", "1")) == page, "run python -m sim.scenario.limits"


def test_every_key_is_described_in_the_schema_and_named_in_the_reference():
    schema = ScenarioFile.model_json_schema()
    keys = [entry for table in (schema, *schema["$defs"].values()) for entry in table.get("properties", {}).items()]
    assert len(keys) > 300
    assert [key for key, field in keys if not field.get("description")] == []
    assert {key for key, _ in keys if not re.search(rf"`{key}[` ]|[{{,] {key}[ ,]", PAGES)} == set()
