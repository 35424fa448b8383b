"""Ranking variants and loadouts, and pricing what the heroes have."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, Unpack

from sim.api.arguments import listed
from sim.api.study_result import StudyResult
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.formats.sheets import frame
from sim.report.results.compare import compare_document, ranked
from sim.report.results.footing import doubt_row, footing_dict
from sim.report.results.standings import difference_row, score_row
from sim.study.adapting import standings
from sim.study.comparing import loadouts, prices
from sim.study.comparing.compare import CompareFindings, alternatives
from sim.study.core import Options, PathLike, whole
from sim.study.effort import opened
from sim.study.variants import base_of

if TYPE_CHECKING:
    import polars as pl

    from sim.report.charts.style import Chart

_MOST_CARDS = 20


def compare(
    scenario: PathLike,
    *variants: PathLike,
    hero: str | None = None,
    pool: Sequence[str] = (),
    cards: int | None = None,
    price: bool = False,
    effort: str | None = None,
    training_games: int | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Play variants of a scenario on the same games as the scenario itself. The options are those of `run`.

    A variant is one of the file's own, another scenario, or changes such as `"rounds=9; overlord.recovery=7"`.
    With `hero`, `pool` and `cards`, the variants are the hero's legal loadouts. With `price`, they show the worth of
    each item, spell, skill and gem of the heroes, or of `hero`, and of adding each item of `pool`.

    With an `effort` or `training_games`, as for `assess`, players learn each variant, from several seeds.
    """
    items = [name.strip() for names in listed(pool) for name in names.split(",") if name.strip()]
    searching = not price and (hero is not None or bool(items) or cards is not None)
    if variants and (price or searching):
        raise InputError(Message("compare variants, loadouts or prices, one kind at a time"))
    if price and cards is not None:
        raise InputError(Message("prices take no number of cards"))
    with opened(scenario, "compare", effort, training_games, options) as study:
        if price:
            findings, played = prices.price(study, hero, items)
        elif searching:
            if hero is None or not items or cards is None:
                raise InputError(Message("a search for loadouts needs a hero, a pool of items and a number of cards"))
            findings, played = loadouts.search(study, hero, items, whole("cards", cards, 1, _MOST_CARDS))
        else:
            played = [base_of(study), *alternatives(study, variants)]
            findings = CompareFindings(standings(study, played))
        files = {each.name: each.scenario.resolved for each in played[1:] if not each.settings}
        for each in played:  # dropped loadouts too
            study.heed(each.scenario)
        setup = replace(study.setup(), variants=files)
        return Comparison(setup, findings)._delivered(study)


class Comparison(StudyResult[CompareFindings]):
    """`table` has a row for each variant, best for the heroes first. The scenario as it stands is called `base`."""

    _kind = "compare"
    _findings_type = CompareFindings

    @property
    def energy(self) -> pl.DataFrame:
        """Mean gems by variant, round and hero or Overlord."""
        return frame(self._energy())

    def document(self) -> Document:
        return compare_document(self._setup, self._findings)

    def chart(self) -> Chart:
        from sim.report.charts.studies import compare_chart

        return compare_chart(self._setup, self._findings)

    def _charts(self) -> dict[str, Chart]:
        from sim.report.charts.studies import compare_energy_chart

        return {"compare": self.chart(), "compare-energy": compare_energy_chart(self._setup, self._findings)}

    def _frames(self) -> dict[str, pl.DataFrame]:
        return {"compare": self.table, "compare-energy": self.energy}

    def _rows(self) -> list[dict[str, Any]]:
        findings, rows = self._findings, []
        for each in ranked(findings):
            row = (
                {"variant": each.name, "settings": each.settings}
                | score_row(each.score)
                | difference_row(each.difference)
                | doubt_row(self._setup, each.doubts, afresh=each.afresh)
            )
            if findings.prices:
                row |= (
                    asdict(findings.prices[each.name])
                    if each.name in findings.prices
                    else {"kind": None, "added": None}
                )
            else:
                row["behind_best"] = each.behind
            if findings.burdens:
                row |= asdict(findings.burdens[each.name]) | {"dropped": each.name in findings.dropped}
            rows.append(row)
        return rows

    def _energy(self) -> list[dict[str, Any]]:
        return [{"variant": each.name} | row for each in self._findings.standings for row in each.energy]

    def _figures(self) -> dict[str, Any]:
        every = self._findings.standings
        footing = footing_dict(self._setup, [each.doubts for each in every])
        return {"games": every[0].score.games, **footing, "variants": self._rows(), "energy": self._energy()}
