"""Looking for the smallest changes that bring a win rate to a target. It knows knobs as numbers, and no scenario.

A point is the steps that each knob is turned by. A line is a row of points, each one step further, along which the
win rate should move one way; so it can be bisected.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

Point = tuple[int, ...]

_STRONGEST = 5  # knobs tried in pairs
_MOST_JUDGED = 12


@dataclass(frozen=True)
class Dial:
    down: int  # the most steps each way
    up: int
    slope: float  # win rate for a step up; only its sign and its rank matter


def size(point: Point) -> int:
    """The steps taken, and one more for each knob touched: a fix should be short to state too."""
    return sum(abs(steps) + 1 for steps in point if steps)


def touched(point: Point) -> set[int]:
    return {knob for knob, steps in enumerate(point) if steps}


class Search:
    """`glance` and `judge` give a point's win rate from few games and from many, or None if the point is illegal."""

    def __init__(
        self,
        dials: Sequence[Dial],
        glance: Callable[[Point], float | None],
        judge: Callable[[Point], float | None],
        target: float,
        tolerance: float,
        noise: float,
    ) -> None:
        self._dials, self._glance, self._judge = dials, glance, judge
        self._target, self._tolerance, self._near = target, tolerance, tolerance + noise
        self._origin: Point = (0,) * len(dials)
        self._ranked = sorted(range(len(dials)), key=lambda knob: -abs(dials[knob].slope))
        self._seen: dict[Point, float | None] = {}
        self._judged: dict[Point, float] = {}

    def fixes(self, wanted: int) -> list[Point]:
        """The smallest points found on target, each turning a knob that the ones before it do not."""
        anchors = {knob: self._bisect(self._origin, [knob]) for knob in self._ranked}
        strongest = self._ranked[:_STRONGEST]
        for knob in strongest:
            for anchor in anchors[knob]:
                for other in strongest:
                    if other != knob and anchor != self._origin and self._worth_refining(anchor, wanted):
                        self._bisect(anchor, [other])
        found = self._choose(wanted)
        for knobs in self._teams():
            if len(found) == wanted:
                break
            for point in self._bisect(self._origin, knobs):
                self._trim(point)
            found = self._choose(wanted)
        return found

    def nearest(self) -> list[Point]:
        """The best point seen, for when none is on target. There is none if no knob turns the right way."""
        tried = [point for point in self._seen if point != self._origin]
        return sorted(tried, key=lambda point: (self._miss(point), size(point)))[:1]

    def all_together(self) -> Point:
        """The point nearest the target when all the knobs take a step in turn. It is no small fix, but soon found."""
        return min(self._bisect(self._origin, self._ranked), key=self._miss)

    def _gap(self, point: Point) -> float | None:
        if point not in self._seen:
            self._seen[point] = self._glance(point)
        rate = self._seen[point]
        return None if rate is None else self._target - rate

    def _miss(self, point: Point) -> float:
        gap = self._gap(point)
        return 2.0 if gap is None else abs(gap)

    def _line(self, start: Point, knobs: Sequence[int], way: float) -> list[Point]:
        """The knobs take a step in turn, each in the direction that moves the win rate this way."""
        line = [start]
        while True:
            length = len(line)
            for knob in knobs:
                dial, point = self._dials[knob], line[-1]
                steps = point[knob] + (1 if dial.slope * way > 0 else -1)
                if -dial.down <= steps <= dial.up:
                    line.append((*point[:knob], steps, *point[knob + 1 :]))
            if len(line) == length:
                return line

    def _bisect(self, start: Point, knobs: Sequence[int]) -> list[Point]:
        """The last point of a line that falls short of the target and, if there is one, the first that does not."""
        way = self._gap(start) or 0.0
        line = self._line(start, knobs, way)

        def short(at: int) -> bool:
            gap = self._gap(line[at])
            return gap is not None and gap * way > 0

        low, high = 0, len(line) - 1
        if high == 0 or short(high):
            return [line[high]]
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if short(middle) else (low, middle)
        for at in range(low, 0, -1):  # a weak knob has several values on target, and the first is the smallest
            if self._miss(line[at]) > self._tolerance:
                break
        return [point for point in (line[low], line[high]) if self._gap(point) is not None]

    def _candidates(self) -> list[Point]:
        near = [point for point in self._seen if point != self._origin and self._miss(point) <= self._near]
        return sorted(near, key=lambda point: (size(point), self._miss(point)))

    def _worth_refining(self, anchor: Point, wanted: int) -> bool:
        """Whether a second knob on top of this point could give one of the smallest fixes."""
        if self._miss(anchor) <= self._tolerance / 2:
            return False
        sure = [point for point in self._candidates() if self._miss(point) <= self._tolerance / 2]
        smaller = {frozenset(touched(point)) for point in sure if size(point) <= size(anchor) + 2}
        return len(smaller) < wanted

    def _teams(self) -> Iterator[list[int]]:
        """Ever more knobs together; then without the strongest, for a fix of another kind."""
        counts = sorted({min(count, len(self._ranked)) for count in (2, 3, 5, len(self._ranked))})
        for ranked in (self._ranked, self._ranked[1:], [*self._ranked[:1], *self._ranked[2:]]):
            yield from (ranked[:count] for count in counts if len(ranked[:count]) > 1)

    def _trim(self, point: Point) -> None:
        """Trade weak knobs for more of the strong ones, for as long as that stays on target."""
        kept = [knob for knob in self._ranked if point[knob]]
        way = self._gap(self._origin) or 0.0
        for knob in kept[::-1] if self._miss(point) <= self._near or (self._gap(point) or 0) * way < 0 else ():
            without = (*point[:knob], 0, *point[knob + 1 :])
            others = [other for other in kept if without[other]]
            if others and self._gap(without) is not None:
                best = min([without, *self._bisect(without, others)], key=self._miss)
                if self._miss(best) <= max(self._tolerance, self._miss(point)):
                    point = best

    def _choose(self, wanted: int) -> list[Point]:
        chosen: list[Point] = []
        allowance = _MOST_JUDGED
        for point in self._candidates():
            # A fix that only adds to another, or turns the same knobs, is no different fix.
            if len(chosen) == wanted or any(touched(other) <= touched(point) for other in chosen):
                continue
            if point not in self._judged and allowance:
                allowance -= 1
                self._judged[point] = self._judge(point) or 0.0
            if point in self._judged and abs(self._judged[point] - self._target) <= self._tolerance:
                chosen.append(point)
        return chosen
