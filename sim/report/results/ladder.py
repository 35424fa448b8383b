"""The words and tables of a ladder."""

from __future__ import annotations

from sim.report.formats.document import Block, Cell, Note, Paragraph, Percent, Table
from sim.report.language import _, grouped
from sim.report.results import standings as cells
from sim.report.words import provenance
from sim.study.ladder import DECISIVE, EVEN, LadderFindings, Pair, favoured
from sim.study.saved import Setup


def ladder_document(setup: Setup, findings: LadderFindings) -> list[Block]:
    return [
        *provenance.opening(setup),
        Paragraph(verdict(findings)),
        provenance.players(setup),
        _grid(findings),
        *_pairs(findings, findings.levels(), _("Each pair of levels")),
        *_pairs(findings, findings.styles(), _("Each style")),
        *_notes(findings),
        *cells.unfinished_note(pair.score for pair in findings.pairs),
        *provenance.closing(setup),
    ]


def verdict(findings: LadderFindings) -> str:
    base = findings.base
    said = [
        _("With {heroes} heroes against a {overlord} Overlord, the heroes win {rate}: {judgement}.").format(
            heroes=base.heroes, overlord=base.overlord, **_judged(base)
        )
    ]
    if dissenting := findings.dissenting():
        said.append(_("That depends on the players' skill."))
        text = _("When both sides are {level}, the heroes win {rate}: {judgement}.")
        said += [text.format(level=pair.heroes, **_judged(pair)) for pair in dissenting]
    elif matched := findings.matched():
        text = _("No clearly different verdict shows when both sides are: {levels}.")
        said.append(text.format(levels=", ".join(pair.heroes for pair in matched)))
    for pair in findings.breaking():
        text = (
            _("The heroes' style {style} breaks it: they then win {rate}.")
            if pair.style_of == "heroes"
            else _("The Overlord's style {style} breaks it: the heroes then win {rate}.")
        )
        said.append(text.format(style=style_name(pair), rate=Percent(pair.score.rate, 1)))
    if findings.styles() and not findings.breaking():
        said.append(_("No style that was tried breaks it."))
    return " ".join(said)


def style_name(pair: Pair) -> str:
    return pair.heroes if pair.style_of == "heroes" else pair.overlord


def grid(findings: LadderFindings) -> tuple[list[str], list[str], dict[tuple[str, str], Pair]]:
    """The heroes' levels, the Overlord's, and the pairs that were played."""
    pairs = {(pair.heroes, pair.overlord): pair for pair in findings.levels()}
    heroes, overlord = (list(dict.fromkeys(names)) for names in zip(*pairs, strict=True))
    return heroes, overlord, pairs


def margin(pair: Pair) -> str:
    """The longer arm of the interval, in whole points."""
    low, high = pair.score.interval
    return f"±{max(1, round(100 * max(pair.score.rate - low, high - pair.score.rate)))}"


def _judged(pair: Pair) -> dict[str, object]:
    words = {"heroes": _("it favours the heroes"), "overlord": _("it favours the Overlord"), None: _("it is even")}
    return {"rate": Percent(pair.score.rate, 1), "judgement": words[favoured(pair.score)]}


def _grid(findings: LadderFindings) -> Table:
    heroes, overlord, pairs = grid(findings)
    rows: list[list[Cell]] = [
        [
            down,
            *(
                f"{Percent(pair.score.rate, 0)} {margin(pair)}" if (pair := pairs.get((down, across))) else None
                for across in overlord
            ),
        ]
        for down in heroes
    ]
    return Table([_("Heroes"), *overlord], rows, _("The heroes' win rate; across: the Overlord's level"))


def _figures(findings: LadderFindings, pair: Pair) -> list[Cell]:
    gap: list[Cell] = [None] * 3 if pair == findings.base else cells.difference_cells(pair.difference)
    return [pair.score.games, *cells.score_cells(pair.score), *gap]


def _pairs(findings: LadderFindings, pairs: list[Pair], title: str) -> list[Table]:
    rows: list[list[Cell]] = [[pair.heroes, pair.overlord, *_figures(findings, pair)] for pair in pairs]
    columns = [_("Heroes"), _("Overlord"), _("games"), *cells.score_columns(), *cells.difference_columns()]
    return [Table(columns, rows, title)] if rows else []


def _notes(findings: LadderFindings) -> list[Note]:
    notes = [
        _(
            '"Low" and "high" are a 95% interval for one win rate. A difference from the base is taken on the games '
            "that both played, and its bounds allow for the number of pairs."
        ),
        _(
            "A scenario is even when the heroes win {low} to {high}. A level or a style is flagged only for a clear "
            "difference of {points} points or more."
        ).format(low=Percent(EVEN[0], 0), high=Percent(EVEN[1], 0), points=round(100 * DECISIVE)),
    ]
    if (fewest := min(pair.score.games for pair in findings.pairs)) < findings.base.score.games:
        text = _("Some pairs played only {games} games, so only a large difference can show there.")
        notes.append(f"{text.format(games=grouped(fewest))} {_('--expert-games gives an expert more.')}")
    return [Note(text) for text in notes]
