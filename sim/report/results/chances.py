"""The words and tables of the heroes' chance along a game, and of its check."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from sim.report.formats.document import Block, Cell, Details, Heading, Note, Number, Percent, Table, bullets
from sim.report.formats.shares import Shares
from sim.report.language import _, grouped
from sim.study.statistics import quantile
from sim.study.story.calibration import FEWEST_WINS, Check
from sim.study.story.suspense import AHEAD, SURE, Suspense
from sim.study.story.telling import Story

OUTLOOK_COLUMNS = ["winner", "round", "mean", "p25", "p75"]


def chances_heading() -> str:
    return _("When games are decided")


def chances_section(story: Story) -> Iterator[Block]:
    yield Heading(chances_heading(), 2)
    yield from findings(story)
    yield check_note(story.check)
    yield from figures(story)


def findings(story: Story) -> list[Block]:
    if not (suspense := story.suspense):
        return []
    key = _(
        "A game is decided once its winner's chance stays at {sure} or more. A side leads from {ahead} on, until the "
        "other does. Chances are read as each turn starts."
    )
    said = [decided_sentence(suspense), _lead_sentence(suspense), luck_sentence(suspense)]
    return [*bullets(said), Note(key.format(sure=Percent(SURE, 0), ahead=Percent(AHEAD, 0)))]


def decided_round(suspense: Suspense) -> int:
    return quantile(np.array(suspense.decided), 0.5)


def decided_sentence(suspense: Suspense) -> str:
    played = decided_round(suspense)
    share = Percent(sum(suspense.decided[: played + 1]) / sum(suspense.decided), 0)
    if not played:
        text = _("{share} of games are never in doubt: the winner's chance is {sure} or more from start to end.")
        return text.format(share=share, sure=Percent(SURE, 0))
    return _("{share} of games are decided by the end of round {round}.").format(share=share, round=played)


def _mean_changes(suspense: Suspense) -> float:
    return sum(changes * games for changes, games in enumerate(suspense.lead_changes)) / sum(suspense.lead_changes)


def _lead_sentence(suspense: Suspense) -> str:
    counts = suspense.lead_changes
    return _("The lead changes in {share} of games, and more than once in {more}.").format(
        share=Percent(sum(counts[1:]) / sum(counts), 0), more=Percent(sum(counts[2:]) / sum(counts), 0)
    )


def luck_sentence(suspense: Suspense) -> str:
    if not (luck := suspense.luck):
        return _("The set-up is the same in every game, but for the order of any deck, which is not measured.")
    figures = _(
        "the heroes win {best} of the {many} games whose set-up looked best for them, and {worst} of the {few} whose "
        "set-up looked worst"
    ).format(
        best=Percent(luck.best.rate, 0),
        many=grouped(luck.best.games),
        worst=Percent(luck.worst.rate, 0),
        few=grouped(luck.worst.games),
    )
    clear, unclear = _("The set-up matters: {figures}."), _("The set-up makes no clear difference: {figures}.")
    return (clear if luck.is_clear else unclear).format(figures=figures)


def check_note(check: Check) -> Note:
    texts = {
        "holds": _(
            "The chances were fitted on some games, and checked against the endings of {games} others. They are "
            "{gap} points out on average."
        ),
        "one_sided": _("No chances are given: checking them takes {wins} wins for each side, and one side has fewer."),
        "off": _(
            "No chances are given, as they failed their check: in {games} games, some were clearly over 10 points from "
            "how those games ended."
        ),
        "blind": _("No chances are given: in {games} games, they foretold the winner little better than the win rate."),
    }
    return Note(
        texts[check.outcome].format(games=grouped(check.games), gap=Number(100 * check.gap, 1), wins=FEWEST_WINS)
    )


def figures(story: Story) -> list[Details]:
    bands: list[list[Cell]] = [
        [Percent(band.forecast, 1), band.games, *(Percent(share, 1) for share in (band.won, *band.interval))]
        for band in story.check.bands
    ]
    columns = [_("chance given"), _("games"), _("heroes win"), _("low"), _("high")]
    tables = [Table(columns, bands, _("The chances against real endings"))] * bool(bands)
    if story.suspense:
        shares = Shares(story.games, 0).split(story.suspense.decided)
        rows: list[list[Cell]] = [[played, share] for played, share in enumerate(shares) if share.value]
        tables.append(Table([_("round"), _("share")], rows, _("The round in which games are decided")))
    return [Details(tables, _("The figures"))] * bool(tables)


def chances_dict(story: Story) -> dict[str, Any]:
    suspense = story.suspense
    luck = suspense and suspense.luck
    return {
        "check": story.check.outcome,
        "decided_round": suspense and decided_round(suspense),
        "lead_changes": suspense and _mean_changes(suspense),
        "setup_rates": luck and [luck.worst.rate, luck.best.rate],
    }


def outlook_rows(story: Story) -> list[dict[str, Any]]:
    outlooks = story.suspense.outlooks if story.suspense else []
    return [asdict(each) | {"winner": ("heroes", "overlord")[each.winner]} for each in outlooks]
