"""Sorting a side's wins into a few lines of play, each defined by deeds that are true of every one of its games.

The method is monothetic divisive clustering: split on the deed that matters, and that tells most about the others.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.study.story.deeds import ANY, Deed, Verb
from sim.study.story.interest import DECISIVE, Interest
from sim.study.story.ledger import Games, Ledger

MOST_LINES = 3
FEWEST_GAMES = 10

_LEAST_SHARE = 0.12  # of the side's wins, in each line
_LEAST_GAIN = 1.0
_SHORTLIST = 12
_VAGUE = 0.5  # the gain of a split whose other half is only "somebody else did it"
_MOST_MARKS = 2
_NOISE = 4.0  # a chi-square that chance alone often gives
_DETAILED = (Verb.HIDES, Verb.CARRIES, Verb.LEAVES, Verb.KILLS)  # for which the place or the means makes a line


class Mark(NamedTuple):
    deed: Deed
    done: bool


@dataclass(frozen=True)
class Branch:
    marks: tuple[Mark, ...]
    games: Games


def is_progress(deed: Deed, interest: Interest) -> bool:
    """A step towards a side's victory, whoever takes it."""
    return deed.who == deed.detail == ANY and deed.verb != Verb.ENDS and interest.of(deed) >= DECISIVE


def branches(ledger: Ledger, interest: Interest, side: int) -> list[Branch]:
    """The commonest first. They share no game, and may leave a few out."""
    wins = ledger.winners == side
    least = max(FEWEST_GAMES, _LEAST_SHARE * wins.sum())
    splitter, found = _Splitter(ledger, interest, side, least), [Branch((), wins)] * bool(wins.any())
    while 0 < len(found) < MOST_LINES:
        gains = [(*splitter.best(branch), at) for at, branch in enumerate(found) if len(branch.marks) < _MOST_MARKS]
        gain, deed, at = max(gains, key=lambda each: each[0], default=(0, None, 0))
        if deed is None or gain * found[at].games.sum() / wins.sum() < _LEAST_GAIN:
            break
        found[at : at + 1] = splitter.split(found[at], deed)
    named = [_in_fewest_marks(branch, ledger, wins) for branch in found]
    return sorted(named, key=lambda branch: -branch.games.sum())


def _in_fewest_marks(branch: Branch, ledger: Ledger, wins: Games) -> Branch:
    """If the archers kill Conan, it need not be said that the guards do not."""
    for mark in reversed(branch.marks):
        if ((wins & (ledger.games_with(mark.deed) == mark.done)) == branch.games).all():
            return Branch((mark,), branch.games)
    return branch


class _Splitter:
    def __init__(self, ledger: Ledger, interest: Interest, side: int, least: float) -> None:
        self._ledger, self._least = ledger, least
        self._deeds = [
            deed
            for deed in ledger.deeds
            if (deed.side == side and (deed.detail == ANY or deed.verb in _DETAILED)) or is_progress(deed, interest)
        ]
        self._done = np.array([ledger.games_with(deed) for deed in self._deeds], float).T
        # The plainer of two deeds that split alike is the better name for a line.
        self._worth = np.array(
            [
                interest.of(deed) * (1 if deed.detail == ANY and deed.verb != Verb.TAKES else 0.75)
                for deed in self._deeds
            ]
        )
        self._verbs = np.array([deed.verb for deed in self._deeds])
        self._subjects = np.array([deed.what for deed in self._deeds])

    def best(self, branch: Branch) -> tuple[float, Deed | None]:
        done, games = self._done[branch.games], int(branch.games.sum())
        counts = done.sum(axis=0)
        usable = np.minimum(counts, games - counts) >= self._least
        if not usable.any():
            return 0.0, None
        spread = np.maximum(1e-9, counts * (games - counts)) / games**2
        related = np.maximum(
            0,
            (done.T @ done / games - np.outer(counts, counts) / games**2) ** 2 / np.outer(spread, spread)
            - _NOISE / games,
        )
        # Whoever takes a thing also carries it out, which is no news.
        related[np.equal.outer(self._subjects, self._subjects)] = 0
        told = sum((related * self._worth)[:, self._verbs == verb].max(axis=1) for verb in np.unique(self._verbs))
        gains = usable * self._worth**2 / DECISIVE * np.sqrt(4 * spread) * (1 + told / DECISIVE)
        shortlist = [(float(gains[at]), self._deeds[at]) for at in np.argsort(-gains, kind="stable")[:_SHORTLIST]]
        weighed = [(gain * (_VAGUE if self._is_vague(branch, deed) else 1), deed) for gain, deed in shortlist]
        return max(weighed, key=lambda each: each[0])

    def split(self, branch: Branch, deed: Deed) -> list[Branch]:
        """The games without the deed are named by what most of them did in its place, and the others are left out."""
        done, rival = self._ledger.games_with(deed), self._rival(branch, deed)
        other = Mark(deed, False) if rival is None else Mark(rival, True)
        rest = branch.games & ~done & (self._ledger.games_with(other.deed) == other.done)
        return [Branch((*branch.marks, Mark(deed, True)), branch.games & done), Branch((*branch.marks, other), rest)]

    def _rival(self, branch: Branch, deed: Deed) -> Deed | None:
        done = self._ledger.games_with(deed)
        for rival in (each for each in self._deeds if _is_rival(each, deed)):
            games = branch.games & self._ledger.games_with(rival)
            if not (games & done).any() and games.sum() >= max(self._least, 0.6 * (branch.games & ~done).sum()):
                return rival
        return None

    def _is_vague(self, branch: Branch, deed: Deed) -> bool:
        rest = branch.games & ~self._ledger.games_with(deed)
        others = (
            self._ledger.games_with(each) for each in self._deeds if _is_rival(each, deed) and each.what == deed.what
        )
        by_others = np.any([np.zeros_like(rest), *others], axis=0)
        return self._rival(branch, deed) is None and (rest & by_others).sum() > rest.sum() / 2


def _is_rival(one: Deed, other: Deed) -> bool:
    """The same deed by another doer, or with another object or detail."""
    differences = [(a, b) for a, b in zip(one[2:], other[2:], strict=True) if a != b]
    return one[:2] == other[:2] and len(differences) == 1 and ANY not in differences[0]
