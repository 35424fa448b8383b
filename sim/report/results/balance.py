"""The words and tables of a balancing."""

from __future__ import annotations

from sim.report.formats.document import Block, Cell, Details, Note, Number, Paragraph, Percent, Plain, Table, bullets
from sim.report.language import _, grouped, localized
from sim.report.results import standings as cells
from sim.report.results.footing import doubt_notes, footing, unsettled
from sim.report.words import provenance
from sim.report.words.glossary import translated
from sim.study.balancing.balance import BalanceFindings, Fix
from sim.study.balancing.knobs import Knob
from sim.study.balancing.swaps import Swap
from sim.study.saved import Setup
from sim.study.statistics import games_for


def balance_document(setup: Setup, findings: BalanceFindings) -> list[Block]:
    everything = [findings.base, *findings.fixes]
    return [
        *provenance.opening(setup),
        Paragraph(verdict(setup, findings)),
        *doubt_notes(setup, [(fix_name(findings, fix), fix.doubts) for fix in everything]),
        provenance.players(setup),
        _footing(setup),
        *bullets(fix_lines(findings)),
        _fixes(findings),
        Note(
            _("These are {games} fresh games of each, which played no part in the search.").format(
                games=grouped(findings.base.score.games)
            )
        ),
        *_too_few(findings),
        *cells.unfinished_note(fix.score for fix in everything),
        Details([*_levels(findings), *_effects(findings), *_swaps(findings)]),
        *provenance.closing(setup),
    ]


def _footing(setup: Setup) -> Note:
    if (regimen := setup.training) is None:
        return footing(setup)
    text = _(
        "The search lent the same players to many changes. Each row below has its own, trained for {games} games from "
        "each of {seeds} seeds, and its interval includes that luck. Its range is what challengers could reach in "
        "{further} games."
    )
    return Note(text.format(games=grouped(regimen.games), further=grouped(regimen.further), seeds=regimen.seeds))


def verdict(setup: Setup, findings: BalanceFindings) -> str:
    said = _(
        "As the scenario stands, the heroes win {rate}. The target is {target}, give or take {points} points."
    ).format(
        rate=Percent(findings.base.score.rate, 1),
        target=localized(f"{100 * findings.target:g}%"),
        points=localized(f"{100 * findings.tolerance:g}"),
    )
    said = unsettled(fix.doubts for fix in (findings.base, *findings.fixes)) + said
    if findings.on_target(findings.base):
        return f"{said} {_('It is on target, and needs no change.')}"
    if count := sum(map(findings.on_target, findings.fixes)):
        return f"{said} {_('Fixes that reach it: {count}.').format(count=count)}"
    if setup.partial and not findings.fixes:
        return f"{said} {_('The search was stopped before it found a fix.')}"
    return f"{said} {_('No change that was tried reaches the target. Allow more knobs, or wider bounds.')}"


def fix_name(findings: BalanceFindings, fix: Fix) -> str:
    if fix is findings.base:
        return _("as it stands")
    text = _("Fix {number}") if findings.on_target(fix) else _("Near miss {number}")
    return text.format(number=findings.fixes.index(fix) + 1)


def fix_lines(findings: BalanceFindings) -> list[str]:
    return [f"{fix_name(findings, fix)}. {in_words(findings, fix)}" for fix in findings.fixes]


def in_words(findings: BalanceFindings, fix: Fix) -> str:
    knobs = {effect.knob.key: effect.knob for effect in findings.effects}
    numbers = [_change(knobs[key], value) for key, value in fix.values.items()]
    return " ".join([swap_in_words(fix.swap), *numbers] if fix.swap else numbers)


def swap_in_words(swap: Swap) -> str:
    text = {
        "first": _("{what}: first in the River."),
        "last": _("{what}: last in the River."),
        "gains": _("{hero} also starts with: {what}."),
        "loses": _("{hero} starts without: {what}."),
        "area": _("{hero} starts in another area: {what}."),
    }[swap.kind]
    return text.format(hero=translated(swap.hero), what=translated(swap.what))


def _change(knob: Knob, value: int) -> str:
    text = {
        "recovery": _("The Overlord's recovery is {new} instead of {old}."),
        "reserve": _("The Overlord's starting Reserve is {new} instead of {old}."),
        "fatigue": _("{subject} starts with {new} in Fatigue instead of {old}."),
        "rounds": _("The last round is round {new} instead of {old}."),
        "life": _("{subject} has {new} life instead of {old}."),
        "models": _("{subject}: {new} on the board instead of {old} (in {areas})."),
        "reinforcement": _("{subject}: reinforcement points are {new} instead of {old}."),
    }.get(knob.kind) or _("{key} is {new} instead of {old}.")
    areas = ", ".join(knob.placed(value)) if knob.areas else ""
    return text.format(key=knob.key, subject=translated(knob.subject), new=value, old=knob.value, areas=areas)


def _fixes(findings: BalanceFindings) -> Table:
    rows: list[list[Cell]] = [
        [
            fix_name(findings, fix),
            "; ".join([*([fix.swap.setting] if fix.swap else []), *(f"{key}={n}" for key, n in fix.values.items())]),
            *cells.score_cells(fix.score),
            *([provenance.span(fix.bracket)] if fix.bracket else []),
            _("yes") if findings.on_target(fix) else _("no"),
        ]
        for fix in (findings.base, *findings.fixes)
    ]
    columns = [_("fix"), _("changes"), *cells.score_columns(), *[_("range")] * bool(findings.base.bracket)]
    return Table([*columns, _("on target")], rows, _("Confirmation"))


def _swaps(findings: BalanceFindings) -> list[Plain]:
    rows: list[list[Cell]] = [
        [swap_in_words(swap), *cells.difference_cells(gap), cells.verdict_of(gap)] for swap, gap in findings.swaps
    ]
    columns = [_("change"), *cells.difference_columns(_("points")), _("verdict")]
    note = _("These are the most promising. They were tried as the knobs were, and then again on other games.")
    return [Table(columns, rows, _("Changes that are not numbers")), Note(note)] if rows else []


def _too_few(findings: BalanceFindings) -> list[Note]:
    games = findings.base.score.games
    needed = games_for(100 * findings.tolerance)
    text = _("So few games cannot tell a win rate to within the tolerance. Play at least {games} to trust a verdict.")
    return [Note(text.format(games=grouped(needed)))] if games < needed else []


def _levels(findings: BalanceFindings) -> list[Plain]:
    rows: list[list[Cell]] = [
        [fix_name(findings, fix), pairing.heroes, pairing.overlord, *cells.score_cells(pairing.score)]
        for fix in (findings.base, *findings.fixes)
        for pairing in fix.pairings
    ]
    columns = [_("fix"), _("Heroes"), _("Overlord"), *cells.score_columns()]
    return [Table(columns, rows, _("At other levels of play"))] if rows else []


def _effects(findings: BalanceFindings) -> list[Plain]:
    if not findings.effects:
        return []
    rows: list[list[Cell]] = [
        [
            effect.knob.key,
            effect.knob.value,
            f"{effect.knob.low}..{effect.knob.high}",
            Percent(effect.at_low.rate, 1),
            Percent(effect.at_high.rate, 1),
            Number(100 * effect.per_step, 1, signed=True),
            cells.verdict_of(effect.swing),
        ]
        for effect in findings.effects
    ]
    columns = [_("knob"), _("now"), _("bounds"), _("at the lowest"), _("at the highest"), _("points a step"), _("more")]
    note = _(
        "Each knob was turned alone to each of its bounds, for {games} games. A step's effect is the mean between them."
    )
    if findings.base.bracket:
        note += " " + _("The players had not learned these changes, so this is rough.")
    if findings.measured_at:
        text = _("As it stands the game is too lopsided to show an effect, so all were tried on top of: {settings}.")
        note += " " + text.format(settings="; ".join(findings.measured_at))
    return [
        Table(columns, rows, _("The knobs, strongest first")),
        Note(note.format(games=grouped(findings.effects[0].at_low.games))),
    ]
