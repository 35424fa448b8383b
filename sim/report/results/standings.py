"""The cells and rows that every study gives for a win rate and for a difference."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sim.report.formats.document import Cell, Note, Percent
from sim.report.language import _, grouped
from sim.report.words.glossary import translated
from sim.report.words.provenance import points
from sim.study.statistics import wilson
from sim.study.variants import BASE, Difference, Score, Standing


def name_of(standing: Standing) -> str:
    return _("as it stands") if standing.name == BASE else translated(standing.name)


def score_columns() -> list[str]:
    return [_("heroes win"), _("low"), _("high")]


def score_cells(score: Score) -> list[Cell]:
    return [Percent(share, 1) for share in (score.rate, *score.interval)]


def rate_cells(wins: int, games: int) -> list[Cell]:
    """Either side's win rate, and its interval."""
    return [Percent(share, 1) for share in (wins / games, *wilson(wins, games))]


def difference_columns(name: str | None = None) -> list[str]:
    return [name or _("points from base"), _("at least"), _("at most")]


def difference_cells(difference: Difference) -> list[Cell]:
    return [points(value) for value in (difference.value, difference.low, difference.high)]


def verdict_of(difference: Difference) -> str:
    if not difference.clear:
        return _("no clear difference")
    return _("helps the heroes") if difference.value > 0 else _("helps the Overlord")


def pairing_note(games: int) -> Note:
    text = _(
        'Each plays the same {games} seeded games. "Low" and "high" are a 95% interval for one win rate. "At least" '
        'and "at most" are wide enough for all the differences to lie inside them together, 95 times in 100.'
    )
    return Note(text.format(games=grouped(games)))


def unfinished_note(scores: Iterable[Score]) -> list[Note]:
    most = max(score.unfinished / score.games for score in scores)
    text = _("Nobody won up to {share} of a variant's games. They count for neither side.")
    return [Note(text.format(share=Percent(most, 1)))] if most else []


def score_row(score: Score) -> dict[str, Any]:
    low, high = score.interval
    counts = {"games": score.games, "hero_wins": score.wins, "unfinished": score.unfinished}
    seeds = {"seed_rates": list(score.seed_rates)} if score.seed_rates else {}
    return counts | {"hero_win_rate": score.rate, "low": low, "high": high} | seeds


def difference_row(difference: Difference) -> dict[str, Any]:
    bounds = {"difference_low": difference.low, "difference_high": difference.high}
    return {"difference": difference.value, **bounds, "clear": difference.clear}
