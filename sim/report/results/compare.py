"""The words and tables of a comparison: of variants, of loadouts, or of prices."""

from __future__ import annotations

from collections.abc import Sequence

from sim.report.formats.document import Block, Cell, Details, Note, Number, Paragraph, Percent, Plain, Table
from sim.report.language import _, grouped, ngettext
from sim.report.results import standings as cells
from sim.report.results.footing import afresh_notes, doubt_notes, footing, no_difference, unsettled
from sim.report.results.run import energy_note
from sim.report.words import provenance
from sim.report.words.glossary import translated
from sim.study.comparing.compare import CompareFindings, Price
from sim.study.saved import Setup
from sim.study.variants import Standing

_MOST_CURVES = 12


def ranked(findings: CompareFindings) -> list[Standing]:
    """Best for the heroes first, which is never one that was dropped. Prices go by worth, after the base."""
    base, *others = findings.standings
    if findings.prices:
        return [base, *sorted(others, key=lambda each: -each.difference.value)]
    best = max((each for each in findings.standings if each.name not in findings.dropped), key=lambda s: s.score.rate)
    return sorted(findings.standings, key=lambda each: (each is not best, -each.score.rate))


def compare_document(setup: Setup, findings: CompareFindings) -> list[Block]:
    order, base = ranked(findings), findings.standings[0]
    curved = [each for each in order if each.energy][:_MOST_CURVES]

    def name(standing: Standing) -> str:
        return price_name(findings, standing) if standing.name in findings.prices else cells.name_of(standing)

    body = _prices(findings, order) if findings.prices else [_ranking(findings, order), *_loadouts(findings, order)]
    return [
        *provenance.opening(setup),
        Paragraph(verdict(findings)),
        *doubt_notes(setup, [(name(each), each.doubts) for each in order]),
        provenance.players(setup),
        footing(setup),
        *afresh_notes([name(each) for each in order if each.afresh]),
        *body,
        cells.pairing_note(base.score.games),
        *cells.unfinished_note(each.score for each in order),
        *([] if findings.prices else [Details(_energy(curved), _("Gems by round"))]),
        *provenance.closing(setup),
    ]


def verdict(findings: CompareFindings) -> str:
    base, *others = findings.standings
    opening = _("As the scenario stands, the heroes win {rate}.").format(rate=Percent(base.score.rate, 1))
    opening = unsettled(each.doubts for each in findings.standings) + opening
    if not any(each.difference.clear for each in others):
        return f"{opening} {no_difference(base.score)}"
    if findings.prices:
        dearest = max((each for each in others if each.difference.clear), key=lambda each: abs(each.difference.value))
        text = _("What counts most is {name}, at {points} points.")
        worth = provenance.points(dearest.difference.value)
        return f"{opening} {text.format(name=price_name(findings, dearest), points=worth)}"
    best, *rest = ranked(findings)
    text = _("Best for the heroes: {name}, with {rate}.").format(
        name=cells.name_of(best), rate=Percent(best.score.rate, 1)
    )
    if close := [cells.name_of(each) for each in rest if not each.behind]:
        names = "; ".join([*close[:3], *["..."] * (len(close) > 3)])
        text += " " + _("There is no clear difference between that and: {names}.").format(names=names)
    return f"{opening} {text}"


def subject(findings: CompareFindings) -> str:
    return _("Loadouts for {hero}").format(hero=translated(findings.hero)) if findings.hero else ""


def price_name(findings: CompareFindings, standing: Standing) -> str:
    is_gem = findings.prices[standing.name].kind == "gem"
    name = translated(standing.name)
    return _("{who} gem").format(who=name) if is_gem else name


def _verdict_cell(standing: Standing) -> str:
    said = cells.verdict_of(standing.difference)
    return _("{verdict} (not settled)").format(verdict=said) if standing.doubts else said


def _ranking(findings: CompareFindings, order: Sequence[Standing]) -> Table:
    rows: list[list[Cell]] = []
    for each in order:
        row = [cells.name_of(each), *cells.score_cells(each.score)]
        if each is findings.standings[0]:
            rows.append([*row, None, None, None, _("base")])
        elif each.name in findings.dropped:
            said = _("dropped after {games} games").format(games=grouped(each.score.games))
            rows.append([*row, *cells.difference_cells(each.difference), said])
        else:
            rows.append([*row, *cells.difference_cells(each.difference), _verdict_cell(each)])
    columns = [_("variant"), *cells.score_columns(), *cells.difference_columns(), _("verdict")]
    return Table(columns, rows, subject(findings) or _("Ranking"))


def _loadouts(findings: CompareFindings, order: Sequence[Standing]) -> list[Block]:
    if not findings.burdens:
        return []
    rows: list[list[Cell]] = [
        [cells.name_of(each), burden.encumbrance, burden.movement_lost, _listed(burden.skills_lost) or _("none")]
        for each, burden in ((each, findings.burdens[each.name]) for each in order)
    ]
    notes = [
        _("{item} is left out: no copy is free, as it is held by {holders}.").format(
            item=translated(item), holders=_listed(who)
        )
        for item, who in findings.held.items()
    ]
    if findings.in_chests:
        text = _("These stay in the chests too, which may take more copies than you own: {items}.")
        notes.append(text.format(items=_listed(findings.in_chests)))
    if count := findings.too_heavy:
        notes.append(
            ngettext("{count} loadout is too heavy.", "{count} loadouts are too heavy.", count).format(count=count)
        )
    if findings.dropped:
        notes.append(_("A dropped loadout's figures are those that had it dropped, so they may be a little low."))
    columns = [_("loadout"), _("encumbrance"), _("movement lost"), _("skills lost")]
    return [Table(columns, rows, _("What the weight costs")), *map(Note, notes)]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(translated, names))


def _prices(findings: CompareFindings, order: Sequence[Standing]) -> list[Block]:
    def how(price: Price) -> str:
        return {"item": _("item"), "spell": _("spell"), "skill": _("skill"), "gem": _("gem")}[price.kind]

    rows: list[list[Cell]] = [
        [
            price_name(findings, each),
            how(findings.prices[each.name]),
            *cells.difference_cells(each.difference),
            _verdict_cell(each),
        ]
        for each in order[1:]
    ]
    notes = [
        _(
            "A price is the heroes' win rate with the thing less that without it, all else as it stands. What is "
            "marked + was added; the rest was taken away. Prices do not add up."
        )
    ]
    if findings.unpriced:
        text = _("Not priced, as the scenario would not be legal: {names}.")
        notes.append(text.format(names="; ".join(map(translated, findings.unpriced))))
    columns = [_("what"), _("kind"), *cells.difference_columns(_("points")), _("verdict")]
    return [Table(columns, rows, _("Prices, in points of win rate")), *map(Note, notes)]


def curves(standing: Standing) -> dict[str, list[float]]:
    """By round, from 0: the heroes' gems summed, and the Overlord's Reserve."""
    rounds = max(row["round"] for row in standing.energy) + 1
    sums = {name: [0.0] * rounds for name in ("reserve", "fatigue", "wounds", "overlord")}
    for row in standing.energy:
        if row["who"] == "overlord":
            sums["overlord"][row["round"]] = row["reserve"]
        else:
            for zone in ("reserve", "fatigue", "wounds"):
                sums[zone][row["round"]] += row[zone]
    return sums


def curve_titles() -> dict[str, str]:
    return {
        "reserve": _("The heroes' Reserve"),
        "fatigue": _("The heroes' Fatigue"),
        "wounds": _("The heroes' Wounds"),
        "overlord": _("The Overlord's Reserve"),
    }


def _energy(order: Sequence[Standing]) -> list[Plain]:
    all_curves, blocks = [curves(each) for each in order], list[Plain]()
    rounds = max(len(each["reserve"]) for each in all_curves)
    for zone in ("reserve", "wounds", "overlord"):
        rows: list[list[Cell]] = [
            [cells.name_of(each), *(Number(gems, 1) for gems in sums[zone]), *[None] * (rounds - len(sums[zone]))]
            for each, sums in zip(order, all_curves, strict=True)
        ]
        title = _("{gems}, by round").format(gems=curve_titles()[zone])
        blocks.append(Table([_("variant"), *map(str, range(rounds))], rows, title))
    return [*blocks, Note(energy_note())]
