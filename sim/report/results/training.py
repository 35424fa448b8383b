"""The words and tables of a training."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sim.batches.players_file import Point
from sim.report.formats.document import Block, Cell, Details, Note, Paragraph, Percent, Table
from sim.report.language import _, grouped
from sim.report.results import standings as cells
from sim.report.words import provenance
from sim.study.saved import Setup
from sim.study.train import TrainFindings


def train_document(setup: Setup, findings: TrainFindings) -> list[Block]:
    both = len(findings.after) > 1
    scores = {_("before training"): findings.before} | {seat_name(seat, both): s for seat, s in findings.after.items()}
    rows: list[list[Cell]] = [[name, score.games, *cells.score_cells(score)] for name, score in scores.items()]
    return [
        *provenance.opening(setup),
        Paragraph(_verdict(findings)),
        provenance.players(setup),
        Table([_("players"), _("games"), *cells.score_columns()], rows, _("On games that trained nobody")),
        Details([curve_table(findings.curve), Note(curve_note())], _("How they learned")),
        *provenance.closing(setup),
    ]


def _verdict(findings: TrainFindings) -> str:
    seat, score = list(findings.after.items())[-1]
    texts = {
        "heroes": _("After {games} games of training the heroes win {after}, where seasoned heroes win {before}."),
        "overlord": _(
            "After {games} games of training the Overlord holds the heroes to {after}, where a seasoned Overlord "
            "holds them to {before}."
        ),
        "both": _("After {games} games of training for both sides the heroes win {after}; before it, {before}."),
    }
    games = grouped(findings.curve[-1].games)
    return texts[seat].format(games=games, after=Percent(score.rate, 1), before=Percent(findings.before.rate, 1))


def seat_name(seat: str, both: bool) -> str:
    """`both`: whether both sides were trained, and so are tried against `seasoned`."""
    if not both:
        return _("trained heroes") if seat == "heroes" else _("trained Overlord")
    return {
        "heroes": _("trained heroes, seasoned Overlord"),
        "overlord": _("seasoned heroes, trained Overlord"),
        "both": _("both trained"),
    }[seat]


def curve_rows(curve: Sequence[Point]) -> list[dict[str, Any]]:
    return [
        {"training_games": point.games, "trained": seat, "hero_win_rate": rate}
        for point in curve
        for seat, rate in point.rates.items()
    ]


def curve_table(curve: Sequence[Point]) -> Table:
    seats = list(curve[0].rates)
    rows: list[list[Cell]] = [[point.games, *(Percent(point.rates[seat], 0) for seat in seats)] for point in curve]
    columns = [_("games of training"), *(seat_name(seat, len(seats) > 1) for seat in seats)]
    return Table(columns, rows, _("The heroes' win rate as training went on"))


def curve_note() -> str:
    return _("Each point of the learning curve rests on 200 games or fewer, so it can be 7 points out, or more.")
