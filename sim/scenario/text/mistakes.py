"""What is wrong with a file, and where."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sim.errors import InputError
from sim.messages import Message, joined, rewritten

KeyPath = tuple[str | int, ...]  # ("units", "ogre", "skills", 0)

_SHOWN = 50


@dataclass(frozen=True)
class Mistake:
    """One mistake or warning. `file` is `--set ...` for a setting, which has no line."""

    file: str
    line: int | None
    cause: str
    suggestion: str = ""
    key: str = ""

    @property
    def message(self) -> str:
        text = Message("{cause}. {hint}", cause=self.cause, hint=self.suggestion)
        line = Message("{file}, line {line}", file=self.file, line=self.line)
        for place in filter(None, (self.key, self.file if self.line is None else line)):
            text = Message("{subject}: {text}", subject=place, text=text)
        return rewritten(text, lambda said: printable(said.rstrip()))

    def __str__(self) -> str:
        return str(self.message)


class ScenarioError(InputError):
    """Every mistake found in a scenario, a board or a catalog."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(sorted(dict.fromkeys(mistakes), key=lambda each: (each.file, each.line or 0)))
        super().__init__(self.mistakes)

    @property
    def message(self) -> str:
        lines = [mistake.message for mistake in self.mistakes[:_SHOWN]]
        if len(self.mistakes) > _SHOWN:
            lines.append(Message("... and {count} more mistakes.", count=len(self.mistakes) - _SHOWN))
        return joined("\n", lines)

    def __str__(self) -> str:
        return str(self.message)


def dotted(path: KeyPath) -> str:
    """The path as `--set` spells it; entries of a list count from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else shorten(part.strip()) for part in path)


def printable(text: str) -> str:
    """Without control characters, or the lone surrogates that stand for a command line's undecodable bytes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)


def shorten(text: str) -> str:
    return text if len(text) <= 60 else text[:57] + "..."
