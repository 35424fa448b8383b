"""Training players for their own sake, and showing what they gained on games that did not train them."""

from __future__ import annotations

from dataclasses import dataclass

from sim.batches.players_file import PlayersFile, Point
from sim.study.core import Study
from sim.study.variants import Score
from sim.training.courses import TrainingStopped, seated
from sim.training.trainer import Course

_PROVISIONAL_GAMES = 200


@dataclass(frozen=True)
class TrainFindings:
    """Every score is the heroes'."""

    budget: int
    curve: list[Point]
    before: Score  # with `seasoned` in the place of the trained players
    after: dict[str, Score]  # by the side that they took, or `both`


def train(study: Study, course: Course) -> tuple[TrainFindings, PlayersFile]:
    """After Ctrl-C, the latest players."""
    games = study.games
    try:
        players = study.trained(course)
    except TrainingStopped as stop:
        players, games = stop.players, min(games, _PROVISIONAL_GAMES)
        study.stop()
    seats = seated(course, players)
    before, *after = (Score.of(sample.winners) for sample in study.play([course.match, *seats.values()], games))
    return TrainFindings(course.games, players.origin.curve, before, dict(zip(seats, after, strict=True))), players
