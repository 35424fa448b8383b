"""The words and tables of a tuning, and its file of weights."""

from __future__ import annotations

import tomlkit

from sim.ai.weights import WEIGHTS
from sim.batches.policies import Policy
from sim.report.formats.document import Block, Cell, Code, Note, Number, Paragraph, Percent, Table, one_line
from sim.report.language import _, grouped
from sim.report.results import standings as cells
from sim.report.words import provenance
from sim.study.saved import Setup
from sim.study.tune import TuneFindings


def tune_document(setup: Setup, findings: TuneFindings) -> list[Block]:
    return [
        *provenance.opening(setup),
        Paragraph(verdict(findings)),
        provenance.players(setup),
        *_confirmation(setup, findings),
        _weights(findings),
        *provenance.closing(setup),
    ]


def inline_policy(policy: Policy, findings: TuneFindings) -> str:
    """With the tuned weights, as `--heroes` and `--overlord` take it."""
    return f"{policy.file}:" + ",".join(
        f"{name}={value!r}" for name, value in (policy.weights | findings.after).items()
    )


def verdict(findings: TuneFindings) -> str:
    gain = findings.gain
    if not (gain and findings.untuned and findings.tuned):
        text = _("These are the best weights so far, after {searched} games. No fresh games have confirmed a gain.")
        return text.format(searched=grouped(findings.searched))
    text = (
        _("With the tuned weights the heroes win {after}, against {before} without.")
        if findings.side == "heroes"
        else _("With the tuned weights the Overlord wins {after}, against {before} without.")
    )
    before, after = (Percent(findings.wins(score) / score.games, 1) for score in (findings.untuned, findings.tuned))
    found = (
        _("The gain is {points} points (95% interval: {interval}).")
        if gain.low > 0
        else _("There is no clear gain: {points} points (95% interval: {interval}).")
    )
    figures = {"points": provenance.points(gain.value), "interval": provenance.span((gain.low, gain.high), signed=True)}
    return f"{text.format(before=before, after=after)} {found.format(**figures)}"


def side_wins(findings: TuneFindings) -> str:
    return _("heroes win") if findings.side == "heroes" else _("Overlord wins")


def policy_of(setup: Setup, findings: TuneFindings) -> Policy:
    return setup.heroes if findings.side == "heroes" else setup.overlord


def weights_file(setup: Setup, findings: TuneFindings) -> str:
    """As `--heroes` and `--overlord` take it."""
    policy = policy_of(setup, findings)
    said = f"{provenance.title(setup)}. {verdict(findings)} {provenance.players(setup).text}"
    if setup.partial:
        said = f"{provenance.partial_note().text} {said}"
    tables = {"format": 1, "description": one_line(said), "policy": policy.file}
    return tomlkit.dumps(tables | {findings.side: policy.weights | findings.after})


def _confirmation(setup: Setup, findings: TuneFindings) -> list[Block]:
    if not (findings.untuned and findings.tuned):
        policy = inline_policy(policy_of(setup, findings), findings)
        return [Paragraph(_("To play with them:")), Code(f"--{findings.side} {policy}")]
    rows: list[list[Cell]] = [
        [name, *cells.rate_cells(findings.wins(score), score.games)]
        for name, score in ((_("untuned"), findings.untuned), (_("tuned"), findings.tuned))
    ]
    fresh = _(
        "These are {games} fresh games of each, which played no part in the search of {searched} games. "
        "The weights are fitted to this scenario and this opponent, and may do worse against any other."
    )
    return [
        Table([_("weights"), side_wins(findings), _("low"), _("high")], rows, _("Confirmation")),
        Note(fresh.format(games=grouped(findings.tuned.games), searched=grouped(findings.searched))),
        *cells.unfinished_note([findings.untuned, findings.tuned]),
    ]


def _weights(findings: TuneFindings) -> Table:
    def change(name: str) -> float:
        before, after = findings.before[name], findings.after[name]
        return abs(after - before) / ((after + before) or 1)

    rows: list[list[Cell]] = [
        [name, Number(findings.before[name]), Number(findings.after[name]), _meaning(name)]
        for name in sorted(findings.after, key=change, reverse=True)
    ]
    return Table([_("weight"), _("untuned"), _("tuned"), _("what it weighs")], rows, _("Weights, most changed first"))


def _meaning(name: str) -> str:
    return _(WEIGHTS[name].meaning) if name in WEIGHTS else ""  # a saved result may be older than the list
