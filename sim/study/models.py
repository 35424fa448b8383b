"""`units.NAME.models`: a key that studies know and files do not, since a file lists where each model starts."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sim.errors import InputError
from sim.scenario.load import LoadedScenario
from sim.scenario.text.spelling import Index

_MODELS = re.compile(r"\s*units\.([^.=]+)\.models\s*=(.*)", re.IGNORECASE)


def placed(areas: Sequence[str], models: int) -> list[str]:
    """The last models listed are the first to go. New ones join the others, from the last on."""
    return [*areas, *list(areas)[::-1] * models][:models]


def placement(scenario: LoadedScenario, setting: str) -> tuple[str, list[str]] | None:
    """The key and the areas that a setting of a unit's `models` stands for. None for any other setting."""
    if not (found := _MODELS.fullmatch(setting)):
        return None
    name, count, units = found[1], found[2].strip(), Index(scenario.model.units)
    if name not in units:
        raise InputError(f'{setting}: there is no unit called "{name}". {units.suggest(name)}')
    if not re.fullmatch(r"[1-9]\d{0,2}", count):
        raise InputError(f"{setting}: expected a number of models, 1 or more")
    if not units[name].areas:
        raise InputError(f"{setting}: this unit starts off the board, so say where its models go, with `areas`")
    return f"units.{name}.areas", placed(units[name].areas, int(count))
