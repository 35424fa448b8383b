"""From a file, saved in whatever way, to plain tables; or to a message that names the cause."""

from __future__ import annotations

import math
import re
import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from sim.library_messages import system_cause
from sim.messages import Message
from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError
from sim.scenario.text.scanning import key_lines, quote_keys
from sim.scenario.text.spelling import find_key, fold
from sim.scenario.text.syntax import explain

FORMAT = 1
MAX_BYTES = 500_000
MAX_NESTING = 24
MAX_KEYS = 500  # in one table

Tables = dict[str, Any]

# UTF-32 is only ever chosen for its byte order mark, so no other file can be taken for it.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# tomllib takes quadratic time over a long dotted key, so that is refused before parsing.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}""")
_TOO_DEEP = Message("tables and lists are nested more than {most} deep", most=MAX_NESTING)
_TOO_BIG = Message("the file is larger than {most} kB", most=MAX_BYTES // 1000)
_NOT_TEXT = Message("Save it as plain text, from Notepad or another text editor.")


@dataclass(frozen=True)
class Source:
    """A parsed file, setting or dict. `folder` is where the files that it names are looked for."""

    label: str
    tables: Tables
    text: str = field(default="", repr=False)
    folder: Path = Path()
    stored: bool = False  # resolved earlier, so a bundled name in it is never a file

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return key_lines(self.text)

    def line(self, path: KeyPath) -> int | None:
        """The line of this key, or of the nearest table around it."""
        if not self.text:
            return None
        found: KeyPath = ()
        for part in path:
            deeper = (*found, fold(part) if isinstance(part, str) else part)
            if deeper in self._lines:
                found = deeper
            elif part != 0:  # a lone value may stand for a list of one
                break
        return self._lines.get(found, 1)


def read_file(path: Path) -> Source:
    label = str(path)
    try:
        if path.exists() and not path.is_file():
            raise _refusal(label, None, Message("this is not a file"), Message("Name a .toml file."))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, ScenarioError):
            raise
        raise _refusal(label, None, Message("cannot read the file ({cause})", cause=system_cause(error))) from None
    if len(data) > MAX_BYTES:
        raise _refusal(label, None, _TOO_BIG, Message("Is it really a scenario, a board or a catalog?"))
    return read_text(decode(data, label), label, path.parent)


def read_text(text: str, label: str, folder: Path) -> Source:
    if len(text) > MAX_BYTES:
        raise _refusal(label, None, _TOO_BIG)
    text = re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    source = Source(label, _joined(parse(text, label)), text, folder)
    check_format(source)
    return source


def parse(text: str, label: str) -> Tables:
    if long_key := _LONG_KEY.search(text):
        raise _refusal(label, text.count("\n", 0, long_key.start()) + 1, _TOO_DEEP)
    try:
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            text = quote_keys(text)
            tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(explain(error, text, label)) from None
    except RecursionError:
        raise _refusal(label, None, _TOO_DEEP) from None
    except ValueError:
        raise _refusal(label, None, Message("a number has thousands of digits")) from None
    check_nesting(tables, label)
    return tables


def _joined(tables: Tables) -> Tables:
    """`[Heroes.conan]` and `[heroes.belit]` are entries of one table."""
    joined: Tables = {}
    spellings: dict[str, str] = {}
    for key, value in tables.items():
        earlier = joined.get(spellings.setdefault(fold(key), key))
        if isinstance(earlier, dict) and isinstance(value, dict) and earlier.keys().isdisjoint(value):
            earlier.update(value)
        else:
            joined[key] = value
    return joined


def check_nesting(tables: Tables, label: str) -> None:
    level: list[Any] = [tables]
    for _ in range(MAX_NESTING):
        if any(isinstance(each, dict) and len(each) > MAX_KEYS for each in level):
            raise _refusal(label, None, Message("a table has more than {most} keys", most=MAX_KEYS))
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    if level:
        raise _refusal(label, None, _TOO_DEEP)


def check_format(source: Source) -> None:
    """Checked before all else: a newer format's keys would be reported as mistakes."""
    version = source.tables.get(find_key(source.tables, "format") or "")
    if isinstance(version, int) and version > FORMAT:
        cause = Message(
            "this file is in a newer format than format {format}, which this conan-sim reads", format=FORMAT
        )
        raise _refusal(source.label, source.line(("format",)), cause, Message("Upgrade conan-sim."))


def decode(data: bytes, label: str) -> str:
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise _refusal(label, None, Message("this is a word processor's document, not plain text"), _NOT_TEXT)
    # No threshold: a short file with a few accented capitals would be turned down as noise.
    found = from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise _refusal(label, None, Message("this is not a text file"), _NOT_TEXT)
    return str(found)


def _refusal(label: str, line: int | None, cause: str, suggestion: str = "") -> ScenarioError:
    return ScenarioError([Mistake(label, line, cause, suggestion)])
