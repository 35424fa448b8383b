"""The heroes' chance along a game, as the replay page draws it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sim.report.formats.document import Percent
from sim.report.language import _
from sim.study.story.chances import Chance, turning_points


def curve_data(curve: Sequence[Chance]) -> dict[str, Any]:
    """Places are in hundredths of the drawing, from its top left corner."""
    places = {
        each.turn: {"x": round(100 * at / max(1, len(curve) - 1), 1), "y": round(100 - 100 * each.heroes, 1)}
        for at, each in enumerate(curve)
    }
    text = _("The heroes' chance as this turn starts: {chance}")
    points = [
        places[each.turn] | {"turn": each.turn, "text": text.format(chance=Percent(each.heroes, 0))} for each in curve
    ]
    points[-1]["text"] = _("The game is over.")
    turning = [
        {"turn": before.turn, "text": _swing(before, after)}
        | {axis: (places[before.turn][axis] + places[after.turn][axis]) / 2 for axis in "xy"}
        for before, after in turning_points(curve)
    ]
    return {"points": points, "turning": turning}


def _swing(before: Chance, after: Chance) -> str:
    texts = (
        _("Round {round}, the heroes' turn: from {before} to {after}"),
        _("Round {round}, the Overlord's turn: from {before} to {after}"),
    )
    return texts[before.side].format(
        round=before.round, before=Percent(before.heroes, 0), after=Percent(after.heroes, 0)
    )
