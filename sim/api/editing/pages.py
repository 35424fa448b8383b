"""Sheets, reports and replays, each as the text of one page or of a forum post."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import sim
from sim.api.editing.judging import as_file, rough_run
from sim.api.editing.sketch import Subject
from sim.api.editing.tables import value_at
from sim.api.run import Run
from sim.api.study_result import StudyResult
from sim.batches.retracing import retrace
from sim.errors import InputError
from sim.messages import Message, rewritten
from sim.report.language import speaking

_THE_COPY = re.compile(r"^scenario\.toml(, \w+ \d+)?")  # that was played, whose lines are not the file's


def page(kind: str, subject: Subject, language: str) -> str:
    """`kind` is sheet, sheet-post, report, report-post, or the side whose typical win to replay."""
    with speaking(language):
        if kind.startswith("sheet"):
            return _sheet(subject, as_post=kind == "sheet-post")
        from sim.report.pages.page import to_page

        if not kind.startswith("report"):
            return _replay(*typical_game(subject, kind))
        result = _result(subject)
        return result.render("bbcode") if kind == "report-post" else to_page(result._report())


def typical_game(subject: Subject, winner: str) -> tuple[Run, int]:
    """The result, and the number of that side's typical win in it."""
    result = _result(subject)
    game = (result.typical_win if winner == "heroes" else result.typical_loss) if isinstance(result, Run) else None
    if game is None or not isinstance(result, Run):
        raise InputError(Message("This side won none of these games, so there is no win to replay."))
    return result, game


def _sheet(subject: Subject, *, as_post: bool) -> str:
    from sim.report.pages.page import to_page

    with as_file(subject.tables) as path:
        shown = sim.show(path)
    return shown.render("bbcode") if as_post else to_page(shown._page())


def _result(subject: Subject) -> StudyResult[Any]:
    """Scenarios that are the same game share their results, so it is given this one's names."""
    result = sim.load_result(subject.saved) if subject.saved else rough_run(subject.tables)
    if isinstance(result, Run):
        result._keep_moves()
    titles = {key: value_at(subject.tables, (key,)) for key in ("name", "french")}
    scenario = {key: value for key, value in (result._setup.scenario | titles).items() if value is not None}
    names = {"title": titles["name"], "source": subject.file, "variant": subject.variant, "scenario": scenario}
    warnings = [
        rewritten(each, lambda said: _THE_COPY.sub(lambda _found: subject.file, said))
        for each in result._setup.warnings
    ]
    return type(result)(replace(result._setup, warnings=warnings, **names), result._findings)


def _replay(result: Run, game: int) -> str:
    from sim.report.replay.page import replay_page

    scenario = result._tables.scenario
    moments = retrace(scenario, result.seed, game, result._findings.moves[game])
    return replay_page(result._setup, scenario, game, moments)
