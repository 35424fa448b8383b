"""Mean gems by round."""

from __future__ import annotations

from typing import Any

import numpy as np

from sim.scenario.load import LoadedScenario
from sim.study.counts import Totals

WINNERS = ("heroes", "overlord", "nobody")  # by Side


def energy_rows(scenario: LoadedScenario, totals: Totals) -> list[dict[str, Any]]:
    """At the end of each round, over the games that reached it. Round 0 is the set-up."""
    purses = [*(scenario.names.pieces[hero].id for hero in scenario.record.heroes), "overlord"]
    energy, rows = totals["energy"].sum(axis=0), []
    for played, purse in np.argwhere(energy.any(axis=(2, 3))).tolist():
        games = int(energy[played, purse, 0].sum())
        means = [gems / games for gems in (energy[played, purse] @ np.arange(energy.shape[-1])).tolist()]
        row = {"round": played, "who": purses[purse], "games": games}
        rows.append(row | dict(zip(("reserve", "fatigue", "wounds"), means, strict=True)))
    return rows
