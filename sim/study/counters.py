"""The scenario's own counters, round by round. The batches do not count them, so a sample of games is played again."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from sim.batches.chronicles import chronicles
from sim.batches.match import Match
from sim.batches.scribe import FIRST_TOKEN, FIRST_TRACK
from sim.engine.state.codes import Counter
from sim.scenario.load import LoadedScenario
from sim.scenario.names import Named
from sim.study.energy import WINNERS

_FEWEST, _MOST = 50, 1000
_SHARE = 10  # one game in so many, so that a slow policy's run is hardly the longer


@dataclass(frozen=True)
class Level:
    """A counter at a round's first decision or, with no round, at the end of the game."""

    counter: str
    winner: str  # or "any"
    round: int | None
    games: int
    mean: float
    p25: int
    p75: int


def own_counters(scenario: LoadedScenario) -> dict[int, Named]:
    """By their place among a reading's gauges. Those kept on pieces or on areas are summed there."""
    names = scenario.names
    labels = dict(enumerate(names.counters)) | dict(enumerate(names.tokens, FIRST_TOKEN))
    labels |= dict(enumerate(names.tracks, FIRST_TRACK + 1))
    stealth = {int(Counter.VIGILANCE): labels[Counter.VIGILANCE]} if scenario.record.options.stealth else {}
    return stealth | {at: label for at, label in labels.items() if label.key[:1] == ("counters",)}


def counter_levels(match: Match, seed: int, games: int, jobs: int) -> list[Level]:
    """Over the first of a run's games."""
    if not (counters := own_counters(match.scenario)):
        return []
    seen = defaultdict[tuple[str, int | None], list[list[int]]](list)
    for game in chronicles(match, seed, range(min(games, max(_FEWEST, min(_MOST, games // _SHARE)))), jobs):
        *turns, end = game.readings["gauges"][:, list(counters)].tolist()
        rounds, firsts = np.unique(game.readings["round"][:-1], return_index=True)
        for played, values in (*zip(rounds.tolist(), (turns[at] for at in firsts), strict=True), (None, end)):
            for winner in ("any", WINNERS[game.winner]):
                seen[winner, played].append(values)
    moments = sorted(seen, key=lambda moment: (moment[0], moment[1] is None, moment[1]))
    return [
        _level(label.id, *moment, [values[at] for values in seen[moment]])
        for at, label in enumerate(counters.values())
        for moment in moments
    ]


def _level(counter: str, winner: str, played: int | None, values: list[int]) -> Level:
    low, high = np.quantile(values, (0.25, 0.75), method="inverted_cdf").tolist()
    return Level(counter, winner, played, len(values), sum(values) / len(values), low, high)
