"""The three studies, each as a list of options that can be applied. Each also gives the text of its saved result."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import sim
from sim.api.editing.findings import Option, Options, Words
from sim.api.editing.judging import played
from sim.api.editing.tables import Tables
from sim.api.study_result import StudyResult
from sim.report.formats.document import Paragraph
from sim.report.language import _
from sim.report.results.balance import in_words
from sim.report.words.glossary import translated
from sim.report.words.naming import key_name
from sim.study.balancing.balance import Fix
from sim.study.variants import Standing

_MOST_SHOWN = 30


def _depth(games: int | str) -> dict[str, Any]:
    """A number of games for `seasoned`, or an effort, which has its own."""
    return {"effort": games} if isinstance(games, str) else {"games": games}


def compare_loadouts(
    tables: Tables, games: int | str, hero: str, pool: Sequence[str], cards: int
) -> tuple[Options, str]:
    result = played(sim.compare, tables, hero=hero, pool=pool, cards=cards, **_depth(games))
    finalists = (each for each in result._findings.standings if each.name not in result._findings.dropped)
    best = sorted(finalists, key=lambda each: -each.score.rate)
    shown = [each for at, each in enumerate(best) if at < _MOST_SHOWN or not each.settings]
    return _kept(result, [_option(partial(translated, each.name), each, each.settings) for each in shown])


def sweep_number(tables: Tables, games: int | str, key: str, low: int, high: int) -> tuple[Options, str]:
    result = played(sim.sweep, tables, f"{key}={low}..{high}", **_depth(games))
    findings = result._findings
    cells = zip(findings.axes[0].values, findings.cells, strict=True)
    options = [_option(partial(str, value), cell, cell.settings) for value, cell in cells]
    return _kept(result, [_option(str, findings.base, []), *options], Words.of(partial(key_name, key)))


def find_fixes(tables: Tables, games: int | str, target: int) -> tuple[Options, str]:
    result = played(sim.balance, tables, target=target, levels=(), **_depth(games))
    findings = result._findings
    fixes = [findings.base, *findings.fixes]
    return _kept(result, [_option(partial(in_words, findings, fix), fix, fix.settings) for fix in fixes])


def _option(name: partial[str] | type[str], found: Standing | Fix, settings: list[str]) -> Option:
    words = Words.of(name if settings else lambda: _("As it stands"))
    score = found.score
    return Option(
        name=words, rate=score.rate, interval=score.interval, settings=settings, has_doubts=bool(found.doubts)
    )


def _kept(result: StudyResult[Any], options: list[Option], title: Words | None = None) -> tuple[Options, str]:
    summary = title or Words.of(lambda: next(block.text for block in result.document() if type(block) is Paragraph))
    games, regimen = result.to_dict()["games"], result._setup.training
    found = Options(
        games=games, options=options, summary=summary, is_stopped=result.partial, seeds=regimen.seeds if regimen else 0
    )
    return found, result._saved()
