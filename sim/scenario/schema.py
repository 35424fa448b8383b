"""JSON Schemas for editors, made from the models. To write the bundled ones anew: `python -m sim.scenario.schema`."""

from __future__ import annotations

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from sim.folders import SCHEMAS
from sim.scenario.language.effects import VERBS
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.models.terrain import BoardFile

# Any other table may be completed by the file that it extends, so only these can need a key.
_STATED_WHOLE = {"Within", "SightLine", *(step.__name__ for step in VERBS)}


class _ForToml(GenerateJsonSchema):
    """TOML has no null. Draft 7 is the latest that the TOML editors read."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        stated = super().default_schema(schema)
        return {key: value for key, value in stated.items() if key != "default" or value not in (None, [], {}, "")}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _schema(model: type[BaseModel], title: str) -> dict[str, Any]:
    schema = model.model_json_schema(schema_generator=_ForToml, ref_template="#/definitions/{model}")
    definitions = schema.pop("$defs")
    for name, table in (("", schema), *definitions.items()):
        if name not in _STATED_WHOLE:
            table.pop("required", None)
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "title": title, "definitions": definitions}


def schemas() -> dict[str, str]:
    """The text of each file, by its name. A catalog file's keys are among a scenario's."""
    scenario = _schema(ScenarioFile, "A conan-sim scenario or catalog, format 1")
    scenario["properties"]["variants"]["additionalProperties"] = {"$ref": "#"}
    both = {"scenario": scenario, "board": _schema(BoardFile, "A conan-sim board, format 1")}
    return {f"{name}.schema.json": json.dumps(schema, indent=1) + "\n" for name, schema in both.items()}


if __name__ == "__main__":
    for name, text in schemas().items():
        (SCHEMAS / name).write_text(text, "utf-8", newline="\n")
