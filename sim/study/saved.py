"""Saved results: JSON with all that is needed to report on a study again, or to repeat it."""

from __future__ import annotations

import functools
import json
import os
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from sim.batches.policies import Policy
from sim.errors import InputError

FORMAT = 1

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    """How a result came about."""

    version: str
    title: str
    source: str  # the scenario, as it was named
    variant: str | None
    settings: list[str]
    heroes: Policy
    overlord: Policy
    seed: int
    games: Annotated[int, Field(ge=1)]  # as asked for
    caveats: list[str]
    scenario: dict[str, Any]  # resolved: the variant and the settings are in it
    partial: bool  # stopped by Ctrl-C
    seconds: float
    played: int  # in those seconds
    variants: dict[str, dict[str, Any]] = field(default_factory=dict)  # the files and named variants compared, resolved
    warnings: list[str] = field(default_factory=list)  # of the scenario and the variants played


@functools.cache
def version() -> str:
    return metadata.version("conan-sim")


def dumps(kind: str, setup: Setup, findings: Any) -> str:
    return json.dumps({"format": FORMAT, "kind": kind, "setup": asdict(setup), "findings": asdict(findings)}) + "\n"


def is_saved(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".json")


def read(path: Path) -> dict[str, Any]:
    try:
        saved = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or not isinstance(saved.get("format"), int):
        raise InputError(f"{path} is not a saved result")
    if saved["format"] > FORMAT:
        raise InputError(f"{path} was saved in a newer format than this conan-sim reads. Upgrade conan-sim.")
    if "setup" not in saved:
        raise InputError(f"{path} is not a saved result. Those are written by --out, and end in .saved.json.")
    return saved


def parsed(kind: type[T], data: Any, path: Path) -> T:
    try:
        return TypeAdapter(kind).validate_python(data)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"{path} is damaged: {where or 'a part'} is missing or wrong") from None


def read_setup(path: Path) -> Setup:
    return parsed(Setup, read(path)["setup"], path)
