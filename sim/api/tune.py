"""The weights that serve one side best in a scenario."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from sim.api.arguments import listed
from sim.api.door import guarded
from sim.api.new_files import check_new, write_new
from sim.api.sides import side_of
from sim.api.study_result import StudyResult
from sim.batches.policies import BUDGET, Policy, TrainedPolicy
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.results.standings import difference_row, score_row
from sim.report.results.tune import inline_policy, policy_of, tune_document, weights_file
from sim.scenario.files import is_path
from sim.study import tune as tuning
from sim.study.core import Options, PathLike, Study, whole
from sim.study.saved import Setup
from sim.study.tune import TuneFindings

if TYPE_CHECKING:
    from sim.report.charts.style import Chart

_MOST_GENERATIONS = 10_000
_MOST_TRIAL_GAMES = 10**7  # so that the search's games never reach those of the confirmation


def tune(
    scenario: PathLike,
    side: str,
    *,
    weights: Sequence[str] = (),
    generations: int = 30,
    trial_games: int = 300,
    write: PathLike | None = None,
    **options: Unpack[Options],
) -> Tuning:
    """Fit the weights of the `heroes` or the `overlord` against the other side, and confirm the gain on fresh games.

    `weights` lists those to fit; by default all of that side's. Each generation tries 20 sets, for `trial_games` each.
    `write` is a new TOML file, which `heroes` or `overlord` then takes. The options are those of `run`.
    """
    tuned = side_of(side, Message("the side to tune is heroes or overlord, not {given}"))
    names = tuning.tunable(tuned, [name.strip() for each in listed(weights) for name in each.split(",")])
    whole("generations", generations, 1, _MOST_GENERATIONS)
    whole(Message("trial games"), trial_games, 1, _MOST_TRIAL_GAMES)
    with Study(scenario, "tune", **options) as study:
        own = (study.heroes, study.overlord)[tuned]
        if write is not None:
            _check_bundled(own)
            check_new(write)
        findings = tuning.tune(study, tuned, names, generations, trial_games)
        result = Tuning(study.setup(), findings, own)._delivered(study)
    return result._also_write(write, result.write)


class Tuning(StudyResult[TuneFindings]):
    """`table` has each weight before and after."""

    _kind = "tune"
    _findings_type = TuneFindings

    def __init__(self, setup: Setup, findings: TuneFindings, played: Policy | None = None) -> None:
        super().__init__(setup, findings)
        self._played = played if played and played.source else policy_of(setup, findings)  # the first knows its folder

    @property
    def weights(self) -> dict[str, float]:
        return dict(self._findings.after)

    @property
    def policy(self) -> str:
        """The tuned policy, as `heroes` or `overlord` takes it."""
        return inline_policy(self._played, self._findings)

    @guarded
    def write(self, path: PathLike) -> Path:
        """Write the weights as a new TOML file. No file is ever replaced."""
        _check_bundled(policy_of(self._setup, self._findings))
        return write_new(path, weights_file(self._setup, self._findings))

    def document(self) -> Document:
        return tune_document(self._setup, self._findings)

    def chart(self) -> Chart:
        from sim.report.charts.skill import tune_chart

        return tune_chart(self._setup, self._findings)

    def _rows(self) -> list[dict[str, Any]]:
        before = self._findings.before
        return [{"weight": name, "untuned": before[name], "tuned": value} for name, value in self.weights.items()]

    def _figures(self) -> dict[str, Any]:
        findings = self._findings
        return {
            "games": findings.tuned.games if findings.tuned else 0,
            "side": findings.side,
            "untuned": findings.untuned and score_row(findings.untuned),
            "tuned": findings.tuned and score_row(findings.tuned),
            "gain": findings.gain and difference_row(findings.gain),
            "weights": self._rows(),
            "policy": inline_policy(policy_of(self._setup, findings), findings),
        }


def _check_bundled(policy: Policy) -> None:
    if policy.source is None and (
        isinstance(policy, TrainedPolicy) or is_path(policy.file) or BUDGET in policy.weights
    ):
        raise InputError(
            Message("a file of weights cannot name the players of {name}. Tune them with --no-write.", name=policy.name)
        )
    if policy.source is not None:
        raise InputError(
            Message("a file of weights cannot name {file}, which is code. Tune it with --no-write.", file=policy.file)
        )
