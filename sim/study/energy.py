"""Mean gems by round."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sim.batches.counts import Totals

WINNERS = ("heroes", "overlord", "nobody")  # by Side


def energy_rows(heroes: Iterable[str], totals: Totals) -> list[dict[str, Any]]:
    """At the end of each round, over the games that reached it. Round 0 is the set-up."""
    purses = [*heroes, "overlord"]
    ended = totals["endings"].sum(axis=(0, 1))
    return [
        {"round": played, "who": who, "games": games, "reserve": r / games, "fatigue": f / games, "wounds": w / games}
        for played, sums in enumerate(totals["energy_sums"].tolist())
        if (games := int(ended[played:].sum()))
        for who, (r, f, w) in zip(purses, sums, strict=True)
    ]
