import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from sim.folders import SCENARIOS, SCHEMAS
from sim.scenario import schema
from tests.docs.test_scenario_reference import EXAMPLES


def errors(text, kind="scenario"):
    validator = Draft7Validator(json.loads((SCHEMAS / f"{kind}.schema.json").read_text("utf-8")))
    return [error.json_path for error in validator.iter_errors(tomllib.loads(text))]


def test_the_schemas_that_are_written_are_current_and_valid(cli, tmp_path):
    cli("schema")
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == schema.schemas(), schema.__doc__
    for path in tmp_path.iterdir():
        Draft7Validator.check_schema(json.loads(path.read_text("utf-8")))


def test_the_schemas_accept_the_bundled_files_and_the_examples():
    files = [path for path in SCENARIOS.rglob("*.toml") if path.stem not in ("skills", "boxes")]  # users add neither
    assert len(files) >= 17
    for path in files:
        assert errors(path.read_text("utf-8"), "board" if path.parent.name == "boards" else "scenario") == [], path
    assert [example for example in EXAMPLES if errors(example)] == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("[units.ogre]\narmuor = 2", "$.units.ogre"),
        ('first = "nobody"', "$.first"),
        ("[variants.hard]\noverlord.recovery = 99", "$.variants.hard.overlord.recovery"),
        ('[special.trap]\ndo = { give = "ogre" }', "$.special.trap.do"),
    ],
)
def test_the_schema_finds_a_mistake(text, place):
    assert errors(text) == [place]
