"""Which deeds were done in which games, as one table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.study.story.deeds import Deed, Tale

Games = NDArray[np.bool_]


class Ledger:
    """`done` has a row for each game, and a column for each deed that was done in `least` games or more."""

    def __init__(self, tales: Sequence[Tale], least: int = 1) -> None:
        counts = Counter(deed for tale in tales for deed in tale.deeds)
        self.tales, self.deeds = tales, sorted(deed for deed, games in counts.items() if games >= least)
        self._columns = {deed: at for at, deed in enumerate(self.deeds)}
        self.done = np.zeros((len(tales), len(self.deeds)), bool)
        for row, tale in zip(self.done, tales, strict=True):
            row[[self._columns[deed] for deed in tale.deeds if deed in self._columns]] = True
        self.winners = np.array([tale.winner for tale in tales])

    def games_with(self, deed: Deed) -> Games:
        games: Games = self.done[:, self._columns[deed]]
        return games

    def shares(self, games: Games) -> dict[Deed, float]:
        """Of these games, for each deed; 0 if there are none."""
        return dict(zip(self.deeds, (self.done[games].sum(axis=0) / max(1, games.sum())).tolist(), strict=True))

    def among(self, games: Games) -> list[Tale]:
        return [self.tales[at] for at in np.flatnonzero(games).tolist()]
