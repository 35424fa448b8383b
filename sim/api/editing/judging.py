"""Playing a scenario given as tables, for a verdict. It takes seconds or minutes, and Ctrl-C gives what is known."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import tomlkit

import sim
from sim.api.editing.findings import Curve, Ending, Verdict, Words, program, remark_of
from sim.api.editing.progress import Progress, watched
from sim.api.editing.tables import Tables
from sim.api.run import Run
from sim.errors import Interrupted
from sim.jit import cache
from sim.report.results import assess, run
from sim.report.results.edit import edit_lines
from sim.report.results.run_tables import RunTables
from sim.report.words.glossary import translated
from sim.scenario.confinement import confined
from sim.study.checking.trial import aimless_sides, trial_warnings

R = TypeVar("R")

ROUGH_GAMES = 1000
SEED = 1  # the same games after each edit, so that the figure moves only when the scenario does


@contextmanager
def as_file(tables: Tables) -> Iterator[Path]:
    cache.folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache.folder()) as folder, confined(Path(folder)):
        path = Path(folder, "scenario.toml")
        path.write_text(tomlkit.dumps(tables), "utf-8")
        yield path


def played(study: Callable[..., R], tables: Tables, *arguments: str, **options: Any) -> R:
    with as_file(tables) as path:
        try:
            return study(path, *arguments, seed=SEED, **options)
        except Interrupted as stop:
            result: R = stop.result
            return result


def warm_up() -> None:
    """Compile the rules, or load them, before a figure is asked for."""
    sim.run("tutorial", games=2, seed=SEED)


def rough_run(tables: Tables) -> Run:
    return played(sim.run, tables, games=ROUGH_GAMES)


def rough_verdict(tables: Tables) -> Verdict:
    result = rough_run(tables)
    scenario, totals = result._tables.scenario, result._tables.totals
    totals = totals | {"seasoned_endings": totals["endings"]}  # as a trial counts them: none of these was at random
    warnings = [*aimless_sides(scenario, totals), *trial_warnings(scenario, totals)]
    return Verdict(
        is_rough=True,
        state="rough",
        judgement=Words.of(lambda: run.judgement(result.hero_wins, result.overlord_wins, result.games)),
        notes=_each(lambda: [note.text for note in run.idle_notes(result._tables)]),
        remarks=[remark_of(each, is_mistake=False, label=scenario.label) for each in warnings],
        **_figures(result),
    )


def full_verdict(tables: Tables, effort: str) -> tuple[Verdict, str]:
    """With the text of its saved result."""
    seen = [Progress()]
    with watched(seen.append):
        result = played(sim.assess, tables, effort=effort)
    findings, is_stopped = result._findings, result.partial
    games = findings.edit.further if findings.edit else findings.training_games
    learned = [(point.games / games, point.rates["both"]) for point in findings.curve]
    verdict = Verdict(
        is_rough=False,
        state="stopped" if is_stopped else "settled" if result.settled else "unsettled",
        bracket=None if is_stopped else result.bracket,
        judgement=Words.of(lambda: "" if is_stopped else assess.judgement(findings, result._tables)),
        notes=[] if is_stopped else _each(lambda: [*assess.reasons(findings), *edit_lines(findings.edit)]),
        curves=[Curve(seat="both", points=learned), *(each for each in seen[-1].curves if each.seat != "both")],
        **_figures(result),
    )
    return verdict, result._saved()


def _each(say: Callable[[], list[str]]) -> list[Words]:
    return [Words.of(partial(lambda at: say()[at], at)) for at in range(len(say()))]


def _figures(result: Run) -> dict[str, Any]:
    tables, games = result._tables, Counter[tuple[str, str]]()
    for row in tables.rows("endings"):
        games[row["winner"], row["ending"]] += row["games"]
    endings = [
        Ending(winner=winner, name=Words.of(partial(_ending, tables, ending)), share=count / result.games)
        for (winner, ending), count in games.most_common()
    ]
    rate = {"games": result.games, "rate": result.hero_win_rate, "interval": result.interval}
    caveats = [Words.of(partial(translated, caveat)) for caveat in result.caveats]
    return rate | {"program": program(), "caveats": caveats, "endings": endings, "heat": _heat(tables)}


def _ending(tables: RunTables, ending: str) -> str:
    return tables.names("endings")[ending]


def _heat(tables: RunTables) -> dict[str, dict[str, float]]:
    rows, maps = tables.rows("areas"), {}
    for count in ("presence", "deaths"):
        for side in ("heroes", "overlord"):
            counts = {row["area"]: row[count] for row in rows if row["side"] == side and row[count]}
            maps[f"{count}-{side}"] = {area: each / sum(counts.values()) for area, each in counts.items()}
    return maps
