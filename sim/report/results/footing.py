"""What a study of variants rests on: players that adapt to each or players that do not, and what is not settled."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from sim.batches.policies import lacks_players
from sim.report.formats.document import Block, Note
from sim.report.language import _, grouped
from sim.study.saved import Setup
from sim.study.variants import Doubt, Score
from sim.training.budget import Effort

_MOST_NAMED = 4


def footing(setup: Setup) -> Note:
    if regimen := setup.training:
        text = _(
            "Players learned the scenario for {games} games, then each variant, and the scenario itself, for {further} "
            "more. That was done from {seeds} seeds, and the intervals include the luck of training."
        )
        return Note(text.format(games=grouped(regimen.games), further=grouped(regimen.further), seeds=regimen.seeds))
    if lacks_players(setup.heroes) or lacks_players(setup.overlord):
        return Note(
            _("Each variant's players were trained once. Only with --effort do the intervals include that luck.")
        )
    return Note(
        _(
            "This rests on players who do not learn, and who can misjudge a change, even its direction. "
            "With --effort, players learn each variant."
        )
    )


def afresh_notes(names: Sequence[str]) -> list[Note]:
    text = _("The scenario's own players did not suit these, whose players started from nothing: {names}.")
    return [Note(text.format(names=_some(names)))] if names else []


def _some(names: Sequence[str]) -> str:
    return "; ".join([*names[:_MOST_NAMED], *["\u2026"] * (len(names) > _MOST_NAMED)])


def unsettled(doubts: Iterable[Sequence[Doubt]]) -> str:
    """What a verdict opens with."""
    return f"{_('Not every figure is settled.')} " if any(doubts) else ""


def no_difference(score: Score) -> str:
    if score.seed_rates:
        return _("There is no clear difference from that. More effort could show one.")
    return _("There is no clear difference from that. More games could show a small one.")


def doubt_notes(setup: Setup, named: Sequence[tuple[str, Sequence[Doubt]]]) -> list[Block]:
    """Each doubt with those that it concerns, and then what to do."""
    texts: dict[Doubt, str] = {
        "stopped": _("Not settled, as only one seed had finished: {names}."),
        "seeds": _("Not settled, as the seeds disagree by over 10 points: {names}."),
        "bracket": _("Not settled, as a challenger found much better play: {names}."),
        "weak_player": _("Not settled, as a trained side still plays worse than seasoned: {names}."),
    }
    said = []
    for doubt, text in texts.items():
        if names := [name for name, doubts in named if doubt in doubts]:
            said.append(text.format(names=_some(names)))
    if not said or setup.training is None:
        return []
    if setup.partial:
        advice = _("The same command goes on from here.")
    elif setup.training.effort == Effort.THOROUGH:
        advice = _("Trust the intervals, or train longer with --training-games {games}.")
    else:
        advice = _("Run it again with --effort {effort}.")
    more = Effort.NORMAL if setup.training.effort == Effort.QUICK else Effort.THOROUGH
    return [Note(" ".join([*said, advice.format(games=3 * setup.training.games, effort=more.value)]))]


def footing_dict(setup: Setup, doubts: Iterable[Sequence[Doubt]]) -> dict[str, Any]:
    """With players who do not learn, nothing tells whether a figure is settled."""
    if (regimen := setup.training) is None:
        return {"effort": None, "training": None, "settled": None}
    training = {"games": regimen.games, "further_games": regimen.further, "seeds": regimen.seeds}
    return {"effort": regimen.effort, "training": training, "settled": not (setup.partial or any(doubts))}


def doubt_row(setup: Setup, doubts: Sequence[Doubt], **more: Any) -> dict[str, Any]:
    return {"settled": not doubts, "doubts": list(doubts), **more} if setup.training else {}
