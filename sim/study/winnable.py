"""Can a side win at all? A win that is found is a proof; finding none is not."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sim.ai.search.go_explore import Opposition
from sim.batches.match import Match
from sim.batches.policies import SEASONED, SIDE_KEYS
from sim.batches.retracing import moves_of
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.scenario.language.phrases import COMPARISONS, QUANTITIES, SUBJECTS, TESTS, Condition
from sim.scenario.load import LoadedScenario, load_tables
from sim.scenario.text.spelling import find_key
from sim.training.planning import plans, search_once

Clause = dict[str, Any]  # a condition, as a file writes it

_TOGETHER = (
    {Condition.spelling(key) for key in (*SUBJECTS, *TESTS)},
    {*QUANTITIES, "of", *COMPARISONS},
    {"hold", "by", "for_rounds"},
)
_OF_EACH = ("dead", "opened", "found", "carried_out", "fled")
_MOST_CLAUSES = 12


@dataclass(frozen=True)
class Win:
    """`sometimes`: against an opponent who resists. `if_allowed`: only against one who idles, helps or plays badly."""

    verdict: Literal["sometimes", "if_allowed", "not_found"]
    planned: bool = False  # by the search, with kind dice, and not in a game that was simply played
    game: int = 0
    moves: list[int] = field(default_factory=list)
    unmet: list[Clause] = field(default_factory=list)  # if none was found: those never met, even by themselves

    @property
    def found(self) -> bool:
        return self.verdict != "not_found"


def find_win(
    match: Match, side: Side, seed: int, resisted: Sequence[Sample] = (), others: Sequence[Sample] = ()
) -> Win:
    """The match's other policy is the one that resists, as it or a stronger one did in the games of `resisted`."""
    if won := _first_win(resisted, side):
        return Win("sometimes", False, *won)
    if plan := next((plan for plan in plans(match, side, seed) if plan.wins), None):
        return Win("sometimes" if plan.opposition == Opposition.RESISTS else "if_allowed", True, plan.index, plan.moves)
    if won := _first_win(others, side):
        return Win("if_allowed", False, *won)
    stated = getattr(match.scenario.model.victory, SIDE_KEYS[side])
    parts = list(clauses(stated.model_dump(by_alias=True, exclude_unset=True))) if stated else []
    unmet = [each for each in parts[:_MOST_CLAUSES] if len(parts) == 1 or not _is_met(match.scenario, side, each, seed)]
    return Win("not_found", unmet=unmet)


def _first_win(samples: Sequence[Sample], side: Side) -> tuple[int, list[int]] | None:
    for sample in samples:
        if (at := sample.winners.find(side)) >= 0:
            return sample.first + at, moves_of(sample.match, sample.seed, sample.first + at)
    return None


def clauses(condition: Clause) -> Iterator[Clause]:
    """The smallest parts of a condition that stand alone."""
    for keys in _TOGETHER:
        if part := {key: value for key, value in condition.items() if key in keys}:
            yield part
    for key, value in condition.items():
        if key in ("all", "any"):
            yield from (clause for part in value for clause in clauses(part))
        elif key in _OF_EACH and isinstance(value, list):
            yield from ({key: member} for member in value)
        elif key != "reason" and not any(key in keys for keys in _TOGETHER):
            yield {key: value}


def _is_met(scenario: LoadedScenario, side: Side, clause: Clause, seed: int) -> bool:
    """By a search in a scenario where it is enough to win. A clause that cannot be tried is not blamed."""
    tables = copy.deepcopy(scenario.resolved)
    victory = tables[find_key(tables, "victory") or "victory"]
    victory[find_key(victory, SIDE_KEYS[side])] = clause
    try:
        match = Match(load_tables(tables, label=scenario.label), SEASONED, SEASONED)
    except InputError:
        return True
    return any(search_once(match, side, each, seed, 0).wins for each in (Opposition.IDLES, Opposition.HELPS))
