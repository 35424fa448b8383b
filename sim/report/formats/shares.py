"""Shares that add up as they are shown."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from sim.report.formats.document import Percent


class Shares:
    """Of one total. A count keeps the rounding that it was first given, unless a sum cannot then be met."""

    def __init__(self, total: int, digits: int = 1) -> None:
        self._total, self._digits, self._steps = total, digits, 10 ** (digits + 2)
        self._given: dict[int, int] = {}

    def split(self, counts: Sequence[int], whole: Percent | None = None) -> list[Percent]:
        """Rounded to the nearest, but for the fewest that make them add up to `whole`, by default their own sum."""
        exact = [Fraction(count * self._steps, self._total) for count in counts]
        steps = [self._given.get(count, round(share)) for count, share in zip(counts, exact, strict=True)]
        wanted = round(sum(exact) if whole is None or whole.rounded is None else whole.rounded * self._steps)
        while missing := wanted - sum(steps):
            way = 1 if missing > 0 else -1
            # Only a share that was rounded the other way can move, and so stay within a step of the truth.
            free = [at for at, share in enumerate(exact) if (share - steps[at]) * way > 0]
            moved = min(
                free,
                key=lambda at: (counts[at] in self._given, counts.count(counts[at]), (steps[at] - exact[at]) * way),
            )
            steps[moved] += way
        self._given = dict(zip(counts, steps, strict=True)) | self._given
        return [
            Percent(count / self._total, self._digits, rounded=Fraction(step, self._steps))
            for count, step in zip(counts, steps, strict=True)
        ]
