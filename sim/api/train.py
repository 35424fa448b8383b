"""Players for one scenario, or a best response to one policy."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.api.door import guarded
from sim.api.new_files import check_new, write_new
from sim.api.sides import side_of
from sim.api.study_result import StudyResult
from sim.batches.players_file import PlayersFile, read_players
from sim.batches.policies import DEFAULT, LEAST_BUDGET, MOST_BUDGET, SIDE_KEYS, TRAINED, Policy
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.results.standings import score_row
from sim.report.results.training import curve_rows, train_document
from sim.study import train as training
from sim.study.core import PathLike, Study, whole
from sim.study.saved import Setup
from sim.study.train import TrainFindings
from sim.training.budget import budget, effort_of
from sim.training.courses import best_response, digest, self_play

if TYPE_CHECKING:
    from sim.report.charts.style import Chart

_JUDGING_GAMES = 2_000


def train(
    scenario: PathLike,
    *,
    write: PathLike | None = None,
    side: str | None = None,
    against: PathLike | None = None,
    games: int | None = None,
    effort: str = "normal",
    seed: int | None = None,
    variant: str | None = None,
    settings: Sequence[str] = (),
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
) -> Training:
    """Train both sides against each other or, with `side`, one against the policy `against`: `seasoned` by default.

    `games` is the budget of training; by default `effort` sets it. `write` is a new file, which `heroes` or `overlord`
    then takes. The seed is 1 by default. After Ctrl-C the file holds the latest players, and the same call goes on.
    """
    if against is not None and side is None:
        raise InputError(Message("against needs a side to train: heroes or overlord"))
    learner, chosen = (
        None if side is None else side_of(side, Message("the side to train is heroes or overlord, not {given}")),
        effort_of(effort),
    )
    games = None if games is None else whole("games", games, LEAST_BUDGET, MOST_BUDGET)
    heroes, overlord = (against if each != learner and against is not None else DEFAULT for each in SIDE_KEYS)
    with Study(
        scenario,
        "train",
        games=_JUDGING_GAMES,
        seed=seed,
        heroes=heroes,
        overlord=overlord,
        variant=variant,
        settings=settings,
        jobs=jobs,
        cluster=cluster,
        out=out,
        trains=True,
    ) as study:
        games = games or budget(study.scenario, chosen)
        if learner is None:
            course = self_play(study.scenario, games, study.seed)
        else:
            course = best_response(study.match(), learner, games, study.seed)
        if write is not None and not _holds(write, digest(course)):
            check_new(write)
        findings, players = training.train(study, course)
        study.heroes = Policy(TRAINED, TRAINED) if Side.HEROES in course.sides else study.heroes
        study.overlord = Policy(TRAINED, TRAINED) if Side.OVERLORD in course.sides else study.overlord
        result = Training(study.setup(), findings, players)
        return result._also_write(write, result.write)._delivered(study)


def _holds(path: PathLike, course: str) -> bool:
    """Whether a file has these very players, finished or not, so that nothing is lost with it."""
    with suppress(InputError):
        return read_players(Path(path).expanduser()).origin.course == course
    return False


class Training(StudyResult[TrainFindings]):
    """`table` is the learning curve."""

    _kind = "train"
    _findings_type = TrainFindings

    def __init__(self, setup: Setup, findings: TrainFindings, players: PlayersFile | None = None) -> None:
        super().__init__(setup, findings)
        self._players = players

    @guarded
    def write(self, path: PathLike) -> Path:
        """Write the players as a new file. It replaces only an earlier state of the same training."""
        if self._players is None:
            raise InputError(Message("a saved result holds no players: train them again, with write"))
        if _holds(path, self._players.origin.course):
            Path(path).expanduser().unlink()
        return write_new(path, self._players.data)

    def document(self) -> Document:
        return train_document(self._setup, self._findings)

    def chart(self) -> Chart:
        from sim.report.charts.training import learning_chart

        return learning_chart(self._setup, self._findings.curve)

    def _rows(self) -> list[dict[str, Any]]:
        return curve_rows(self._findings.curve)

    def _figures(self) -> dict[str, Any]:
        findings = self._findings
        return {
            "games": findings.curve[-1].games,
            "before": score_row(findings.before),
            "after": {seat: score_row(score) for seat, score in findings.after.items()},
            "learning": self._rows(),
        }
