"""The three things most worth knowing, after the verdict."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Side
from sim.report.results.chances import decided_sentence, luck_sentence
from sim.report.results.flags import flags
from sim.report.results.lines import habit_sentence, main_line
from sim.report.results.run_tables import RunTables
from sim.report.words.winnable import win_sentence
from sim.study.assess import AssessFindings
from sim.study.story.telling import Story

_MOST = 3
_GREAT_LUCK = 0.15


def highlights(findings: AssessFindings, tables: RunTables) -> list[str]:
    return list(islice(_by_importance(findings, tables), _MOST))


def _by_importance(findings: AssessFindings, tables: RunTables) -> Iterator[str]:
    """How each side wins, the favourite first, or that it hardly can. Then what is amiss, and what is merely so."""
    scenario, story = tables.scenario, findings.story
    for side in sorted(SIDE_KEYS, key=lambda side: -tables.wins(side)):
        win = findings.wins.get(SIDE_KEYS[side])
        if win and not tables.wins(Side(side)):
            yield win_sentence(scenario, SIDE_KEYS[side], win)
        elif story:
            yield from main_line(scenario, story, side)
    if story:
        yield from _remarks(story, tables)


def _remarks(story: Story, tables: RunTables) -> Iterator[str]:
    found, suspense = flags(story, tables), story.suspense
    yield from [flag.text for flag in found if flag.kind == "idle_hero"][:1]
    if suspense and (luck := suspense.luck) and luck.is_clear and luck.best.rate - luck.worst.rate >= _GREAT_LUCK:
        yield luck_sentence(suspense)
    yield from [decided_sentence(suspense)] if suspense else []
    yield from (flag.text for flag in found if flag.kind == "one_play")
    habits = (habit for ways in story.sides for habit in ways.habits if habit.trained > habit.seasoned)
    yield from (habit_sentence(tables.scenario, habit) for habit in islice(habits, 1))
    yield from (flag.text for flag in found if flag.kind in ("unused", "untaken"))
