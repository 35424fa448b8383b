"""Whether players that came from another version of a scenario are held back by its habits.

A short training may not undo a habit that the change has made a losing one, nor find a line that it has opened. Players
that start from nothing have no habits. If, after as short a training, they do much better, the others are blind.
"""

from __future__ import annotations

from collections.abc import Sequence

from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Side
from sim.study.core import FRESH, Study
from sim.study.variants import SHORTFALL
from sim.training.courses import lent, probe
from sim.training.trainer import Course

_GAMES = 400  # the error of a gain is then at most a third of `SHORTFALL`

Gains = tuple[float, ...]  # by side


def gains_of_newcomers(study: Study, courses: Sequence[Course]) -> list[Gains]:
    """For each course that goes on from other players: what a side gains if newcomers take its place."""
    files, gains = study.all_trained([*courses, *map(probe, courses)]), []
    for course, heirs, newcomers in zip(courses, files, files[len(courses) :], strict=False):
        match, new = (lent(players, course.match.scenario) for players in (heirs, newcomers))
        matches = [match, *(match.played_by(side, new.policies[side]) for side in SIDE_KEYS)]
        par, *tried = study.play(matches, _GAMES, FRESH)
        gains.append(tuple((each.wins(Side(side)) - par.wins(Side(side))) / _GAMES for side, each in enumerate(tried)))
    return gains


def is_blind(gains: Gains, usual: Gains = (0.0, 0.0)) -> bool:
    """What newcomers gain on players of the very same version too is `usual`: starting afresh would not mend that."""
    return any(gain - max(0.0, excused) > SHORTFALL for gain, excused in zip(gains, usual, strict=True))
