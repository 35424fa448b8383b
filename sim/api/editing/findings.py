"""What checking and playing a scenario found, as plain data in every language, to pass between processes and keep."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, RootModel

from sim.api.editing.sketch import LABEL
from sim.api.editing.tables import KeyPath, fold, folded
from sim.batches.checkpoint import program_digest
from sim.errors import InputError
from sim.report.language import Language, language, speaking
from sim.scenario.text.mistakes import Mistake, ScenarioError
from sim.study.ladder import EVEN as EVEN


class Words(RootModel[dict[Language, str]]):
    @classmethod
    def of(cls, say: Callable[[], str]) -> Words:
        said = {}
        for each in Language:
            with speaking(each):
                said[each] = say()
        return cls(said)

    def __str__(self) -> str:
        return self.root.get(language()) or self.root.get(Language.ENGLISH, "")


class Remark(BaseModel):
    """A mistake or a warning. `path` is the key that it concerns, and `line` is in the scenario's own text."""

    text: Words
    is_mistake: bool
    path: KeyPath = ()
    line: int | None = None

    def concerns(self, path: KeyPath) -> bool:
        """Whether it is at this key or inside it."""
        return folded(self.path[: len(path)]) == folded(path)


class Curve(BaseModel):
    """The heroes' win rate, by the share of the training done."""

    seat: str  # both, or the side of the challenger
    points: list[tuple[float, float]]


class Ending(BaseModel):
    winner: str
    name: Words
    share: float


class Verdict(BaseModel):
    is_rough: bool
    program: str
    games: int
    rate: float
    interval: tuple[float, float]
    bracket: tuple[float, float] | None = None
    state: Literal["rough", "stopped", "unsettled", "settled"]
    judgement: Words
    notes: list[Words]
    caveats: list[Words]
    endings: list[Ending]
    heat: dict[str, dict[str, float]]  # "deaths-heroes": the share of each area
    curves: list[Curve] = []
    remarks: list[Remark] = []

    @property
    def is_outdated(self) -> bool:
        return self.program != program()


class Option(BaseModel):
    """A line of a study. Its settings make the scenario so; the scenario as it stands has none."""

    name: Words
    rate: float
    interval: tuple[float, float]
    settings: list[str]
    has_doubts: bool = False


class Options(BaseModel):
    games: int
    options: list[Option]
    summary: Words
    is_stopped: bool
    seeds: int = 0  # of training; none if `seasoned` played


@cache
def program() -> str:
    """Figures from another program may differ from this one's."""
    return program_digest()


def mistakes_of(error: InputError) -> list[Remark]:
    if not isinstance(error, ScenarioError):
        return [Remark(text=Words.of(lambda: str(error)), is_mistake=True)]
    return [remark_of(each, is_mistake=True) for each in error.mistakes]


def remark_of(mistake: Mistake, *, is_mistake: bool, label: str = LABEL) -> Remark:
    def text() -> str:
        cause = f"{mistake.cause}. {mistake.suggestion}".strip()
        cause = cause[:1].upper() + cause[1:]
        place = (Path(mistake.file).name, mistake.line)
        return cause if mistake.file == label else f"{', '.join(map(str, filter(None, place)))}: {cause}"

    line = mistake.line if mistake.file == LABEL else None
    return Remark(text=Words.of(text), is_mistake=is_mistake, path=_path(mistake.key), line=line)


def _path(dotted: str) -> KeyPath:
    parts = dotted.split(".") if dotted else []
    parts = parts[2:] if parts and fold(parts[0]) == "variants" else parts
    return tuple(int(part) - 1 if part.isdecimal() and at > 1 else part for at, part in enumerate(parts))
