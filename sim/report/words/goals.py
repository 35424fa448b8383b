"""What the simulated players have understood of a scenario."""

from __future__ import annotations

from collections.abc import Iterable

from sim.ai.analysis.drafts import Draft
from sim.ai.analysis.goals import Want
from sim.report.language import _
from sim.report.words.naming import called
from sim.report.words.rules import as_sentence, both, either
from sim.scenario.names import Named, Names


def goal_sentence(names: Names, goal: Draft) -> str:
    text = {
        Want.KILL: _("kill {targets}"),
        Want.TAKE: _("take {targets}"),
        Want.CARRY: _("carry {targets} to {areas}"),
        Want.OPEN: _("open {targets}"),
        Want.SEARCH: _("find {targets}"),
        Want.REACH: _("reach {areas}"),
        Want.HOLD: _("hold {areas}"),
        Want.ACT: _('take the action "{targets}"'),
        Want.EXIT: _("get {targets} off the board"),
        Want.EVENT: _("activate {targets}"),
        Want.PROTECT: _("protect {targets}") if goal.targets else _("hold {areas}"),
        Want.WOUND: _("wound {targets}"),
        Want.EQUIP: _("take {targets}"),
    }[goal.want]
    labels = {Want.ACT: names.abilities, Want.EVENT: names.tiles}.get(goal.want, names.pieces)
    places = _called(names.areas, goal.areas) + _called(names.pieces, goal.near)
    text = text.format(targets=both(_called(labels, goal.targets)), areas=either(places or [_("an exit")]))
    return as_sentence(_("{goal}, if it helps").format(goal=text) if goal.optional else text)


def _called(labels: list[Named], members: Iterable[int]) -> list[str]:
    return [called(labels[member]) for member in members if member < len(labels)]
