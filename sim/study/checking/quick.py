"""The warnings that take no game to find. Every command and every result gives them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from sim.scenario.files import file_name
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import Mistake
from sim.study.checking.audit.run import audit
from sim.study.checking.outlook import Outlook
from sim.study.checking.roster import roster_warnings


def quick_warnings(scenario: LoadedScenario) -> list[Mistake]:
    outlook = Outlook(scenario.record)
    return [*scenario.warnings, *roster_warnings(scenario, outlook), *audit(scenario, outlook)]


def as_results_say(warnings: Iterable[Mistake]) -> list[str]:
    """A result gets passed around, so it names no folder."""
    return [
        (each if each.file.startswith("--set") else replace(each, file=file_name(each.file))).message
        for each in warnings
    ]
