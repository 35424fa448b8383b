"""Saved results: JSON with all that is needed to report on a study again, or to repeat it."""

from __future__ import annotations

import functools
import json
import os
from dataclasses import asdict, dataclass, field, replace
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from sim.batches.policies import Policy
from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Language, Message, Translations, in_each_language
from sim.training.budget import Regimen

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
    training: Regimen | None = None  # of a study of variants whose players learned each


@functools.cache
def version() -> str:
    return metadata.version("conan-sim")


def dumps(kind: str, setup: Setup, findings: Any) -> str:
    saved = {"format": FORMAT, "kind": kind, "setup": asdict(setup), "findings": asdict(findings)}
    return json.dumps(saved | {"translations": list(map(in_each_language, setup.warnings))}) + "\n"


def with_translations(setup: Setup, saved: dict[str, Any], path: Path) -> Setup:
    """Its warnings in every language, if the file has them: earlier releases saved only the English."""
    texts = parsed(list[dict[str, str]], saved.get("translations", []), path)
    known = {each[Language.ENGLISH]: Translations.of(each) for each in texts if Language.ENGLISH in each}
    return replace(setup, warnings=[known.get(warning, warning) for warning in setup.warnings])


def is_saved(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".json")


def read(path: Path) -> dict[str, Any]:
    try:
        saved = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(Message("cannot read {path}: {cause}", path=path, cause=system_cause(error))) from None
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or not isinstance(saved.get("format"), int):
        raise InputError(Message("{path} is not a saved result", path=path))
    if saved["format"] > FORMAT:
        raise InputError(
            Message("{path} was saved in a newer format than this conan-sim reads. Upgrade conan-sim.", path=path)
        )
    if "setup" not in saved:
        raise InputError(
            Message("{path} is not a saved result. Those are written by --out, and end in .saved.json.", path=path)
        )
    return saved


def parsed(kind: type[T], data: Any, path: Path) -> T:
    try:
        return TypeAdapter(kind).validate_python(data)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(
            Message("{path} is damaged: {where} is missing or wrong", path=path, where=where or Message("a part"))
        ) from None


def read_setup(path: Path) -> Setup:
    return parsed(Setup, read(path)["setup"], path)
