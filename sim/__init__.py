"""An unofficial balance simulator for the board game Conan. Each command of `conan-sim` is a function here."""

from importlib import import_module
from typing import Any

from sim.errors import InputError

# Public name -> its module. They load on first use, so that `import sim` costs nothing.
_HOMES: dict[str, str] = {}

__all__ = ["InputError"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
