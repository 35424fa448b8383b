"""Each measure gives rows for one subject. Rates are the heroes'. Times are of this process, so start with no players
in the cache."""

import math
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import sim
from benchmarks.adapting import changes
from benchmarks.testbed.loadouts import LOADOUTS
from sim.scenario.files import bundled_scenarios
from sim.study.statistics import z_score

T = TypeVar("T")
Rows = list[dict[str, Any]]

SEED = 1
OTHER_SEED = 101  # none of those that a study trains from


def _options(given: Namespace) -> dict[str, Any]:
    return {"effort": given.effort, "training_games": given.training_games, "games": given.games, "jobs": given.jobs}


def _timed(work: Callable[[], T]) -> tuple[T, dict[str, int]]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, {"seconds": round(time.perf_counter() - wall), "CPU seconds": round(time.process_time() - cpu)}


def _differences(result: dict[str, Any]) -> Rows:
    return [row for row in result["variants"] if row["settings"]]


def _difference(row: dict[str, Any]) -> dict[str, Any]:
    return {key: row[key] for key in ("difference", "difference_low", "difference_high", "clear", "settled")}


def one_sided(scenario: str, given: Namespace) -> Rows:
    ways = changes.one_sided(scenario, list(bundled_scenarios()).index(scenario))
    result = sim.compare(scenario, *ways, seed=SEED, **_options(given)).to_dict()
    plain = {row["variant"]: row for row in sim.compare(scenario, *ways, seed=SEED, games=2000).to_dict()["variants"]}

    def is_wrong(row: dict[str, Any]) -> bool:
        return bool(row["clear"] and row["difference"] * ways[row["variant"]] < 0)

    return [
        {"change": row["variant"], "heroes win": row["hero_win_rate"], **_difference(row)}
        | {"clearly wrong": is_wrong(row), "clearly wrong with seasoned": is_wrong(plain[row["variant"]])}
        for row in _differences(result)
    ]


def loadouts(scenario: str, given: Namespace) -> Rows:
    variants = [f"heroes.conan.items=[{items}]" for items in LOADOUTS]
    result, times = _timed(lambda: sim.compare(scenario, *variants, seed=SEED, **_options(given)).to_dict())
    return [
        {"loadout": row["variant"].partition("=")[2], "heroes win": row["hero_win_rate"], **_difference(row)}
        | {"within 3 points": row["difference_high"] - row["difference_low"] <= 0.06, **times}
        for row in _differences(result)
    ]


def balance(scenario: str, given: Namespace) -> Rows:
    """A scenario that is on target already counts too: it is then assessed as it stands."""
    result, times = _timed(lambda: sim.balance(scenario, seed=SEED, **_options(given)))
    found = result.to_dict()
    fix = next((each for each in (found["base"], *found["fixes"]) if each["on_target"]), None)
    row = {"before": found["base"]["hero_win_rate"], "fix": fix and "; ".join(fix["settings"]), **times}
    if fix is None:
        return [row | {"confirmed": None, "assessed": None, "within 10 points": False}]
    with tempfile.TemporaryDirectory() as folder:
        path = result.write(Path(folder, "even.toml")) if fix["settings"] else scenario
        rate = sim.assess(path, seed=OTHER_SEED, afresh=True, **_options(given)).hero_win_rate
    return [row | {"confirmed": fix["hero_win_rate"], "assessed": rate, "within 10 points": abs(rate - 0.5) <= 0.1}]


def edit(scenario: str, given: Namespace) -> Rows:
    """The time of an assessment after a small edit, and how near it comes to one from nothing."""
    options = _options(given) | {"seed": SEED}
    edited = options | {"settings": ["overlord.recovery+=1"]}
    first, whole = _timed(lambda: sim.assess(scenario, afresh=True, **options))
    second, part = _timed(lambda: sim.assess(scenario, start=scenario, **edited))
    anew = sim.run(scenario, games=second.games, seed=SEED, settings=edited["settings"], **_trained(second))
    rates = {"before": first.hero_win_rate, "after": second.hero_win_rate, "after, afresh": anew.hero_win_rate}
    return [rates | whole | {"share of the time": part["CPU seconds"] / max(1, whole["CPU seconds"])}]


def _trained(assessment: Any) -> dict[str, Any]:
    return dict.fromkeys(("heroes", "overlord"), f"trained:games={assessment.to_dict()['training_games']}")


def false_alarms(trial: str, given: Namespace) -> Rows:
    """One small study of variants that change nothing. Trials take turns to have one variant and three.

    The scenario is a guessing game: its games are short, and its rate hangs on the luck of training.
    """
    scenario, count = str(Path(__file__).parents[1] / "learning/puzzles/barn-or-keep.toml"), 1 + 2 * (int(trial) % 2)
    options = {"training_games": given.training_games or 1000, "games": given.games or 2400, "jobs": given.jobs}
    result = sim.compare(scenario, *changes.idle(count), seed=10 * int(trial), **options).to_dict()
    rows = _differences(result)

    def beyond_the_dice(row: dict[str, Any]) -> bool:
        rate = row["hero_win_rate"] - row["difference"] / 2
        return bool(abs(row["difference"]) > z_score(count) * math.sqrt(2 * rate * (1 - rate) / row["games"]))

    alarms = {"false alarm": any(row["clear"] for row in rows), "by the dice alone": any(map(beyond_the_dice, rows))}
    return [{"variants": count, "largest difference": max(abs(row["difference"]) for row in rows)} | alarms]
