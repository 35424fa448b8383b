"""`--set overlord.recovery=7`: one key of a scenario, changed from outside the file."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sim.messages import Message
from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError, shorten
from sim.scenario.text.reading import MAX_NESTING, Source, Tables, parse
from sim.scenario.text.spelling import fold

_WORD = re.compile(r""""[^"]*+"|'[^']*+'|[^\s\[\]{},=][^\[\]{},=]*+""")
_PLAIN = re.compile(r"""["'].*|true|false|[+-]?\d+(\.\d+)?""", re.DOTALL)
_PROSE = ("name", "french", "description")  # where a comma does not make a list
_EXAMPLE = Message("Write KEY=VALUE, as in overlord.recovery=7. KEY+=2 adds, and KEY-=2 takes away.")
_SIGNS = {"": 0, "+": 1, "-": -1, "\u2212": -1, "\u2013": -1}  # a word processor makes a dash of the minus
_KEY = re.compile(r"""(.*[\w\]"'])\s*([^\w\]"']*)""", re.DOTALL)
_NAMES_FILES = ("board", "base", "boards", "catalog", "extends")
_FOLDER = re.compile(r"""(?<![^=,\["'\s])(?!\s)[^=,\["]*[/\\]""")


@dataclass(frozen=True)
class Setting:
    label: str  # as messages name it
    text: str  # as results show it
    keys: tuple[str, ...]
    value: Any
    sign: int = 0  # 1 for `+=`, -1 for `-=`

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
    keys, sign = parse_key(key)
    if not equals or not value or sign is None or not all(map(fold, keys)) or len(keys) > MAX_NESTING:
        raise ScenarioError([Mistake(label, None, Message("this is not a key and a value"), _EXAMPLE)])
    if re.fullmatch(r"[+-]?\d+,\d+", value):
        hint = Message("Write a whole number, a decimal with a point, or a list as [1, 2].")
        raise ScenarioError([Mistake(label, None, Message("a decimal comma"), hint)])
    return Setting(label, without_folders(text), keys, _value(value, label, prose=fold(keys[-1]) in _PROSE), sign)


def parse_key(text: str) -> tuple[tuple[str, ...], int | None]:
    """What stands before `=`: the keys, and the sign after them. None for any other sign, which spelling would drop."""
    key, sign = found.groups() if (found := _KEY.fullmatch(text.strip())) else (text, "")
    keys = tuple(part.strip(" \"'") for part in re.sub(r"\[(\d+)\]", r".\1", key).split("."))
    return ("overlord", *keys) if fold(keys[0]) == "river" else keys, _SIGNS.get(sign)


def without_folders(text: str) -> str:
    """A setting that names files, with their names alone. Results get posted, and folders tell who made them."""
    key, equals, value = text.partition("=")
    *tables, last = map(fold, parse_key(key)[0])
    names_files = last in _NAMES_FILES or tables[-1:] == ["boards"]
    return key + equals + (_FOLDER.sub("", value) if names_files else value)


def written(key: str, value: Any) -> str:
    """As `--set` takes it."""
    return f"{key}={_toml(value)}"


def settings_from(changes: Mapping[Any, Any]) -> list[str]:
    return [written(key, value) for key, value in changes.items()]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}={_toml(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if value is None:
        return ""  # which is refused as a key without a value
    if isinstance(value, str) and '"' in value:
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False, default=os.fspath)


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
    import tomlkit  # a run without settings has no use for it

    return tomlkit.string(word).as_string()
