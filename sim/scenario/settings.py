"""`--set overlord.recovery=7`: one key of a scenario, changed from outside the file."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import tomlkit

from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError, shorten
from sim.scenario.text.reading import MAX_NESTING, Source, Tables, parse
from sim.scenario.text.spelling import fold

_WORD = re.compile(r""""[^"]*+"|'[^']*+'|[^\s\[\]{},=][^\[\]{},=]*+""")
_PLAIN = re.compile(r"""["'].*|true|false|[+-]?\d+(\.\d+)?""", re.DOTALL)
_PROSE = ("name", "french", "description")  # where a comma does not make a list
_EXAMPLE = "Write KEY=VALUE, as in overlord.recovery=7."


@dataclass(frozen=True)
class Setting:
    label: str
    keys: tuple[str, ...]
    value: Any

    def source(self, path: KeyPath) -> Source:
        """The setting as a source of its own, once `path` has told list positions from keys."""
        tables: Any = self.value
        for part in reversed(path):
            tables = [None] * part + [tables] if isinstance(part, int) else {part: tables}
        return Source(self.label, tables)

    def refusal(self, cause: str, suggestion: str = "") -> Mistake:
        return Mistake(self.label, None, cause, suggestion)


def parse_setting(text: str) -> Setting:
    label = f"--set {shorten(text)}"
    key, equals, value = (part.strip() for part in text.partition("="))
    keys = tuple(part.strip(" \"'") for part in re.sub(r"\[(\d+)\]", r".\1", key).split("."))
    if not equals or not value or not all(map(fold, keys)) or len(keys) > MAX_NESTING:
        raise ScenarioError([Mistake(label, None, "this is not a key and a value", _EXAMPLE)])
    if re.fullmatch(r"-?\d+,\d+", value):
        raise ScenarioError([Mistake(label, None, "a decimal comma", "Write a whole number, or a list as [1, 2].")])
    return Setting(label, keys, _value(value, label, prose=fold(keys[-1]) in _PROSE))


def _value(text: str, label: str, *, prose: bool) -> Any:
    """TOML, except that words need no quotes: shells, those of Windows above all, eat them."""
    if prose and text[0] not in "\"'":
        return text
    if "," in text and text[0] not in "[{\"'":
        text = f"[{text}]"
    try:
        tables: Tables = parse("value = " + _WORD.sub(_quoted, " ".join(text.splitlines())), label)
    except ScenarioError as error:
        raise ScenarioError(Mistake(label, None, each.cause, each.suggestion) for each in error.mistakes) from None
    return tables["value"]


def _quoted(found: re.Match[str]) -> str:
    word = found[0].strip()
    if word.lower() in ("true", "false"):
        return word.lower()
    if _PLAIN.fullmatch(word) or re.search("[\u201c\u201d\u00ab\u00bb]", word):
        return word
    return tomlkit.string(word).as_string()
