"""What is wrong with a file, and where."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sim.errors import InputError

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

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        text = ": ".join(part for part in (place, self.key, f"{self.cause}. {self.suggestion}".strip()) if part)
        return printable(text)


class ScenarioError(InputError):
    """Every mistake found in a scenario, a board or a catalog."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(sorted(dict.fromkeys(mistakes), key=lambda each: (each.file, each.line or 0)))
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        lines = [str(mistake) for mistake in self.mistakes[:_SHOWN]]
        if len(self.mistakes) > _SHOWN:
            lines.append(f"... and {len(self.mistakes) - _SHOWN} more mistakes.")
        return "\n".join(lines)


def dotted(path: KeyPath) -> str:
    """The path as `--set` spells it; entries of a list count from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else shorten(part.strip()) for part in path)


def printable(text: str) -> str:
    """Without control characters, or the lone surrogates that stand for a command line's undecodable bytes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)


def shorten(text: str) -> str:
    return text if len(text) <= 60 else text[:57] + "..."
