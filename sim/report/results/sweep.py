"""The words and tables of a sweep."""

from __future__ import annotations

from itertools import product

from sim.report.formats.document import Block, Cell, Details, Paragraph, Percent, Plain, Table
from sim.report.language import _
from sim.report.results import standings as cells
from sim.report.results.footing import afresh_notes, doubt_notes, footing, no_difference, unsettled
from sim.report.words import provenance
from sim.study.saved import Setup
from sim.study.sweep import SweepFindings
from sim.study.variants import Standing


def sweep_document(setup: Setup, findings: SweepFindings) -> list[Block]:
    listing: list[Plain] = [_list(findings), cells.pairing_note(findings.base.score.games)]
    return [
        *provenance.opening(setup),
        Paragraph(verdict(findings)),
        *doubt_notes(setup, [(cells.name_of(each), each.doubts) for each in (findings.base, *findings.cells)]),
        provenance.players(setup),
        footing(setup),
        *afresh_notes([cell.name for cell in findings.cells if cell.afresh]),
        *([_grid(findings), Details(listing)] if len(findings.axes) == 2 else listing),
        *cells.unfinished_note(cell.score for cell in findings.cells),
        *provenance.closing(setup),
    ]


def verdict(findings: SweepFindings) -> str:
    rates = [cell.score.rate for cell in findings.cells]
    said = _("As the scenario stands, the heroes win {rate}.").format(rate=Percent(findings.base.score.rate, 1))
    said = unsettled(each.doubts for each in (findings.base, *findings.cells)) + said
    if not any(cell.difference.clear for cell in findings.cells):
        return f"{said} {no_difference(findings.base.score)}"
    even = min(findings.cells, key=lambda cell: abs(cell.score.rate - 0.5))
    text = _("Over this sweep they win from {low} to {high}. Nearest to an even game is {name}, with {rate}.")
    shares = {"low": min(rates), "high": max(rates), "rate": even.score.rate}
    return f"{said} {text.format(name=even.name, **{key: Percent(share, 1) for key, share in shares.items()})}"


def _grid(findings: SweepFindings) -> Table:
    down, across = findings.axes
    rates = iter(findings.cells)
    rows: list[list[Cell]] = [
        [value, *(Percent(next(rates).score.rate, 1) for _value in across.values)] for value in down.values
    ]
    title = _("The heroes' win rate; across: {key}").format(key=across.key)
    return Table([down.key, *map(str, across.values)], rows, title)


def _list(findings: SweepFindings) -> Table:
    is_trained = bool(findings.base.score.seed_rates)

    def settled(cell: Standing) -> list[str]:
        return [_("no") if cell.doubts else _("yes")] * is_trained

    rows: list[list[Cell]] = [
        [*values, *cells.score_cells(cell.score), *cells.difference_cells(cell.difference), *settled(cell)]
        for values, cell in zip(product(*(axis.values for axis in findings.axes)), findings.cells, strict=True)
    ]
    columns = [*(axis.key for axis in findings.axes), *cells.score_columns(), *cells.difference_columns()]
    columns += [_("settled")] * is_trained
    return Table(columns, rows, _("Each variant"))
