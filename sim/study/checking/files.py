"""Every mistake in a file and in all its variants, whether it is a scenario, a board or a catalog."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sim.batches.policies import SIDE_KEYS, scenario_weights
from sim.scenario.assembly import assemble
from sim.scenario.load import find_scenario, load_scenario, load_tables
from sim.scenario.shifts import plain_settings
from sim.scenario.text.mistakes import Mistake, ScenarioError
from sim.scenario.text.reading import read_file


def check_catalog(path: Path) -> None:
    """Cards are checked as a scenario that names their file would check them."""
    load_tables({"extends": "tutorial", "catalog": str(path)})


def sound_variants(given: str | Path, variant: str | None, settings: Sequence[str]) -> list[str | None]:
    """The scenario as it is asked for, then its other variants unless one was named. Raises all their mistakes."""
    path, suffix = find_scenario(given)
    source, asked = read_file(path), variant or suffix
    variants: list[str | None] = [asked]
    if asked is None:
        with suppress(ScenarioError):  # loading gives it again
            assembly = assemble(source, None, plain_settings(source, None, settings))
            variants += [name for name in assembly.variants if name != assembly.variant]
    mistakes: list[Mistake] = []
    for each in variants:
        try:
            scenario = load_scenario(path, variant=each, settings=settings)
        except ScenarioError as error:
            mistakes += error.mistakes
            continue
        for side in SIDE_KEYS:
            try:
                scenario_weights(scenario, side)
            except ScenarioError as error:
                mistakes += error.mistakes
    if mistakes:
        raise ScenarioError(mistakes)
    return variants
