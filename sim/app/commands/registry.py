"""The commands by name."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ConfigDict, validate_call
from starlette.exceptions import HTTPException

from sim.app.visit import Visit

C = TypeVar("C", bound=Callable[..., None])

_COMMANDS: dict[str, Callable[..., None]] = {}


def command(function: C) -> C:
    checks = ConfigDict(arbitrary_types_allowed=True, defer_build=True)
    _COMMANDS[function.__name__] = validate_call(config=checks)(function)
    return function


def order(function: Callable[..., None], *arguments: Any) -> list[Any]:
    return [function.__name__, *arguments]


def do(function: Callable[..., None], *arguments: Any) -> str:
    """For a control's attribute. A field adds its value as the last argument."""
    return json.dumps(order(function, *arguments), ensure_ascii=False, separators=(",", ":"))


def obey(visit: Visit, name: Any, *arguments: Any) -> None:
    if str(name) not in _COMMANDS:
        raise HTTPException(400)
    _COMMANDS[name](visit, *arguments)
