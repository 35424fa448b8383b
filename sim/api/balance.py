"""The smallest changes that bring a scenario to a win rate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from sim.api.arguments import listed
from sim.api.door import guarded
from sim.api.new_files import check_new, write_new
from sim.api.study_result import StudyResult
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.formats.sheets import frame
from sim.report.results.balance import balance_document, in_words, swap_in_words
from sim.report.results.footing import doubt_row, footing_dict
from sim.report.results.standings import difference_row, score_row
from sim.study.balancing.balance import FIXES, BalanceFindings, Balancer, Fix
from sim.study.balancing.knobs import choose_knobs, is_allowed
from sim.study.balancing.rewriting import rewritten, without_folders
from sim.study.balancing.swaps import swaps_of
from sim.study.balancing.trained import TrainedBalancer
from sim.study.core import MAX_GAMES, Options, PathLike, whole
from sim.study.effort import opened

if TYPE_CHECKING:
    import polars as pl

    from sim.report.charts.style import Chart

_TOLERANCE, _TRAINED_TOLERANCE = 3, 5  # the luck of training alone is often over 3 points


def balance(
    scenario: PathLike,
    *,
    target: float = 50,
    tolerance: float | None = None,
    knobs: Sequence[str] = (),
    bounds: Sequence[str] = (),
    lock: Sequence[str] = (),
    levels: Sequence[str] = ("novice",),
    level_games: int | None = None,
    write: PathLike | None = None,
    fix: int = 1,
    effort: str | None = None,
    training_games: int | None = None,
    **options: Unpack[Options],
) -> Balance:
    """Find up to three small changes after which the heroes win `target` percent, give or take `tolerance` points.

    `knobs` lists the keys that may change, in place of the usual ones; `bounds` limits some, as in
    `"units.hyenas.models=3..5"`; `lock` leaves out keys or whole tables. Each fix is also played with the policies of
    `levels`. `write` is a new file for the scenario with fix number `fix`. The options are those of `run`.

    With an `effort` or `training_games`, as for `assess`, trained players search, each fix is confirmed by new ones
    and by challengers, and a fix may also change the River's order, an item or a start area. The tolerance is then 5
    by default, and otherwise 3.
    """
    if tolerance is None:
        tolerance = _TOLERANCE if effort is None and training_games is None else _TRAINED_TOLERANCE
    if not isinstance(target, int | float) or not 1 <= target <= 99:
        raise InputError(
            Message("the target is the heroes' win rate in percent, from 1 to 99, not {target}", target=repr(target))
        )
    if not isinstance(tolerance, int | float) or not 0.1 <= tolerance <= 50:
        raise InputError(
            Message(
                "the tolerance is in points of win rate, from 0.1 to 50, not {tolerance}", tolerance=repr(tolerance)
            )
        )
    whole("fix", fix, 1, FIXES)
    level_games = None if level_games is None else whole(Message("level games"), level_games, 1, MAX_GAMES)
    with opened(scenario, "balance", effort, training_games, options) as study:
        if write is not None:
            check_new(write)
        swaps = swaps_of(study.scenario) if study.regimen else []
        chosen = choose_knobs(study, listed(knobs), listed(bounds), listed(lock), [swap.key for swap in swaps])
        swaps = [swap for swap in swaps if is_allowed(swap.key, listed(knobs), listed(lock))]
        balancer = (
            TrainedBalancer(study, study.regimen, chosen, swaps, listed(levels), level_games)
            if study.regimen
            else Balancer(study, chosen, listed(levels), level_games)
        )
        findings = balancer.balance(target / 100, tolerance / 100)
        result = Balance(study.setup(), findings)._delivered(study)
    return result._also_write(write, lambda path: result.write(path, fix))


class Balance(StudyResult[BalanceFindings]):
    """`table` has the scenario as it stands, as fix 0, and each fix. `knobs` and `levels` are the other tables."""

    _kind = "balance"
    _findings_type = BalanceFindings

    @property
    def knobs(self) -> pl.DataFrame:
        """The effect of each knob, strongest first."""
        return frame(self._knobs())

    @property
    def levels(self) -> pl.DataFrame:
        """Each fix's win rate with other policies."""
        return frame(self._levels())

    @guarded
    def write(self, path: PathLike, fix: int = 1) -> Path:
        """Write the scenario with a fix, comments kept, as a new file. No file is ever replaced."""
        findings, new = self._findings, check_new(path)
        reached = [each for each in findings.fixes if findings.on_target(each)]
        if not reached:
            raise InputError(
                Message("the scenario needs no fix")
                if findings.on_target(findings.base)
                else Message("no fix is on target")
            )
        settings = reached[whole("fix", fix, 1, len(reached)) - 1].settings
        return write_new(new, rewritten(self._setup, findings.original, settings, new.parent))

    def document(self) -> Document:
        return balance_document(self._setup, self._findings)

    def chart(self) -> Chart:
        from sim.report.charts.studies import balance_chart

        return balance_chart(self._setup, self._findings)

    def _to_save(self) -> BalanceFindings:
        original = self._findings.original
        return replace(self._findings, original=original and without_folders(original))

    def _frames(self) -> dict[str, pl.DataFrame]:
        more = {"balance-knobs": self.knobs, "balance-levels": self.levels, "balance-swaps": frame(self._swaps())}
        return {"balance": self.table} | {name: table for name, table in more.items() if len(table)}

    def _numbered(self) -> list[tuple[int, Fix]]:
        return list(enumerate([self._findings.base, *self._findings.fixes]))

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"fix": number, "changes": in_words(self._findings, fix), "settings": fix.settings}
            | score_row(fix.score)
            | {"on_target": self._findings.on_target(fix)}
            | ({"bracket": list(fix.bracket)} if fix.bracket else {})
            | doubt_row(self._setup, fix.doubts)
            for number, fix in self._numbered()
        ]

    def _knobs(self) -> list[dict[str, Any]]:
        return [
            {"knob": each.knob.key, "value": each.knob.value, "lowest": each.knob.low, "highest": each.knob.high}
            | {"rate_at_lowest": each.at_low.rate, "rate_at_highest": each.at_high.rate, "per_step": each.per_step}
            | difference_row(each.swing)
            for each in self._findings.effects
        ]

    def _swaps(self) -> list[dict[str, Any]]:
        return [
            {"change": swap_in_words(swap), "setting": swap.setting} | difference_row(difference)
            for swap, difference in self._findings.swaps
        ]

    def _levels(self) -> list[dict[str, Any]]:
        return [
            {"fix": number, "heroes": pairing.heroes, "overlord": pairing.overlord} | score_row(pairing.score)
            for number, fix in self._numbered()
            for pairing in fix.pairings
        ]

    def _figures(self) -> dict[str, Any]:
        findings, (base, *fixes) = self._findings, self._rows()
        aim = {"games": findings.base.score.games, "target": findings.target, "tolerance": findings.tolerance}
        footing = footing_dict(self._setup, [fix.doubts for _, fix in self._numbered()])
        tables = {"levels": self._levels(), "knobs": self._knobs(), "swaps": self._swaps()}
        footing["measured_at"] = findings.measured_at
        return aim | footing | {"base": base, "fixes": fixes} | tables
