"""Where an assessment starts after a small edit, and the memory of the last one, in the cache.

It starts from the last players that were trained from nothing, and never from those of another edit. So one scenario
and one seed say all of where it started, and a run of edits piles up neither training nor quirks.
"""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sim.batches.checkpoint import program_digest
from sim.batches.players_file import rules_digest
from sim.errors import InputError
from sim.messages import Message
from sim.scenario.files import file_name
from sim.scenario.load import LoadedScenario, load_scenario, load_tables
from sim.study import saved
from sim.study.core import PathLike, Study
from sim.study.edits import MOST_CHANGES, Change, is_small
from sim.study.variants import Score
from sim.training import cache
from sim.training.budget import Effort, budget
from sim.training.courses import cached, self_play


@dataclass(frozen=True)
class Earlier:
    """Two versions of a scenario, often the same."""

    first: LoadedScenario  # whose players are the start
    last: LoadedScenario  # against which the edit is told


@dataclass
class Edit:
    """What an assessment started from, and what the edit did."""

    first: dict[str, Any]  # as in `Earlier`, resolved
    last: dict[str, Any]
    players: str  # the checksum of those that it started from
    further: int  # games of training
    since_first: list[Change]
    since_last: list[Change]
    scores: list[Score] = field(default_factory=list)  # before and after, on the same games, with as much training


def start_for(study: Study, effort: Effort, games: int | None, given: PathLike | None) -> Earlier | None:
    """The start that was given, or a saved result's own, or else that of the last assessment."""
    scenario = study.scenario
    if given is not None:
        earlier = _given(given)
        if not is_small(earlier.first, scenario):
            raise InputError(
                Message(
                    "{start} is too different to start from: it needs the same heroes, areas and victory, "
                    "and at most {most} other keys changed",
                    start=file_name(given),
                    most=MOST_CHANGES,
                )
            )
    elif saved.is_saved(study.given):
        earlier = _given(study.given, repeated=not study.settings)
    elif (remembered := _recalled(study, effort, games)) is None:
        return None
    else:
        earlier = remembered
    return earlier if not _same(earlier.first, scenario) and is_small(earlier.first, scenario) else None


def remember(study: Study, effort: Effort, games: int | None, earlier: Earlier | None) -> None:
    now = study.scenario
    versions = [earlier.first, earlier.last, now] if earlier else [now, now, now]
    cache.store(_name(study, effort, games), json.dumps([each.resolved for each in versions]).encode())


def _same(one: LoadedScenario, other: LoadedScenario) -> bool:
    return rules_digest(one) == rules_digest(other)


def _name(study: Study, effort: Effort, games: int | None) -> str:
    """By the scenario's title, since an editor may save each version under a new name."""
    facts = [study.scenario.model.name, study.seed, effort, games, program_digest()]
    return f"{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]}.assessed"


def _recalled(study: Study, effort: Effort, games: int | None) -> Earlier | None:
    def has_players(scenario: LoadedScenario) -> bool:
        return cached(self_play(scenario, games or budget(scenario, effort), study.seed)) is not None

    with suppress(InputError):  # a bundled file that it names may have changed
        if (data := cache.fetch(_name(study, effort, games))) and not has_players(study.scenario):
            first, before, last = map(load_tables, json.loads(data))
            if has_players(first):
                return Earlier(first, before if _same(last, study.scenario) else last)
    return None


def _given(given: PathLike, repeated: bool = False) -> Earlier:
    if not saved.is_saved(given):
        scenario = load_scenario(given if isinstance(given, str) else Path(given))
        return Earlier(scenario, scenario)
    path = Path(given)
    findings, own = saved.read(path).get("findings"), saved.read_setup(path).scenario
    edit = saved.parsed(Edit, findings["edit"], path) if isinstance(findings, dict) and findings.get("edit") else None
    versions = (edit.first, edit.last if repeated else own) if edit else (own, own)
    return Earlier(*(load_tables(tables, label=str(given)) for tables in versions))
