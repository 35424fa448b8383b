"""Every mistake and warning that needs no game, each with its place."""

from __future__ import annotations

from pathlib import Path

from sim.api.editing.findings import Remark, mistakes_of, remark_of
from sim.api.editing.sketch import LABEL
from sim.batches.policies import SIDE_KEYS, scenario_weights
from sim.scenario.confinement import confined
from sim.scenario.load import load_source
from sim.scenario.text.mistakes import ScenarioError
from sim.scenario.text.reading import read_text
from sim.study.checking.objectives import Objectives
from sim.study.checking.quick import quick_warnings


def review(text: str, folder: Path, variant: str | None) -> list[Remark]:
    try:
        with confined(folder):
            scenario = load_source(read_text(text, LABEL, folder), variant, ())
        for side in SIDE_KEYS:
            scenario_weights(scenario, side)
    except ScenarioError as error:
        return mistakes_of(error)
    warnings = [*quick_warnings(scenario), *Objectives(scenario).warnings()]
    return [remark_of(each, is_mistake=False) for each in warnings]
