"""What every result of played games says of itself: who played what, and what to distrust."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sim.batches.policies import Policy
from sim.report.formats.document import Block, Heading, Note, Number, Percent
from sim.report.language import _, ngettext
from sim.report.words.glossary import translated
from sim.report.words.naming import titled
from sim.study.saved import FORMAT, Setup
from sim.study.statistics import Interval


def title(setup: Setup) -> str:
    return titled(setup.title, setup.scenario.get("french"), setup.variant)


def span(interval: Interval, signed: bool = False) -> str:
    if signed:
        return _("{low} to {high}").format(low=points(interval[0]), high=points(interval[1]))
    return _("{low} to {high}").format(low=Percent(interval[0], 1), high=Percent(interval[1], 1))


def points(difference: float) -> Number:
    return Number(100 * difference, 1, signed=True)


def opening(setup: Setup) -> list[Block]:
    return [Heading(title(setup)), *[partial_note()] * setup.partial, *warning_notes(setup.warnings)]


def warning_notes(warnings: Iterable[str]) -> list[Note]:
    return [Note(_("Warning: {text}").format(text=warning)) for warning in warnings]


def alerts(setup: Setup) -> list[str]:
    """The notes of the opening, short enough for a picture."""
    count = len(setup.warnings)
    text = ngettext(
        "The scenario has {count} warning: see the report.", "The scenario has {count} warnings: see the report.", count
    )
    return [partial_note().text] * setup.partial + [text.format(count=count)] * bool(count)


def partial_note() -> Note:
    return Note(_("Partial result: it was stopped before all its games were played."))


def players(setup: Setup) -> Note:
    text = _("Heroes: {heroes}. Overlord: {overlord}. Seed: {seed}. conan-sim {version}.").format(
        heroes=setup.heroes.name, overlord=setup.overlord.name, seed=setup.seed, version=setup.version
    )
    if setup.settings:
        text += " " + _("Changed: {settings}.").format(settings="; ".join(setup.settings))
    return Note(text)


def caveats(setup: Setup) -> list[str]:
    return [translated(caveat) for caveat in setup.caveats]


def estimates(setup: Setup) -> list[str]:
    """The caveats that say what the scenario guesses."""
    return [translated(caveat) for caveat in setup.caveats if caveat.startswith("Estimated: ")]


def closing(setup: Setup) -> list[Block]:
    chance = _("An interval covers chance alone. It says nothing of how well these policies play.")
    if setup.training:
        chance = _("An interval covers the dice and the luck of training. A trick that no training finds is not in it.")
    return [Heading(_("What to distrust"), 2), *(Note(text) for text in (chance, *caveats(setup)))]


def setup_dict(setup: Setup, figures: dict[str, Any]) -> dict[str, Any]:
    """A result's JSON: its own figures, between the keys that all share."""
    rate = setup.played / setup.seconds if setup.seconds else 0.0
    return {
        "format": FORMAT,
        "version": setup.version,
        "scenario": setup.title,
        "variant": setup.variant,
        "settings": setup.settings,
        "policies": {"heroes": _policy(setup.heroes), "overlord": _policy(setup.overlord)},
        "seed": setup.seed,
        "partial": setup.partial,
        **figures,
        "caveats": setup.caveats,
        "warnings": setup.warnings,
        "timing": {"seconds": setup.seconds, "games_per_second": rate},
    }


def _policy(policy: Policy) -> dict[str, Any]:
    return {"name": policy.name, "weights": policy.weights}
