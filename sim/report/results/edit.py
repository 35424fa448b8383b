"""What an assessment after a small edit says of it: where it started, what changed, and what that did."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from sim.report.formats.document import Block, Heading, Note, Paragraph, Percent, bullets
from sim.report.language import _, grouped
from sim.report.results.standings import score_row
from sim.report.words.naming import key_name
from sim.report.words.provenance import points
from sim.scenario.settings import written
from sim.scenario.text.mistakes import shorten
from sim.study.earlier import Edit
from sim.study.edits import Change
from sim.study.statistics import wilson
from sim.study.variants import SPREAD


def edit_blocks(edit: Edit | None) -> list[Block]:
    if edit is None:
        return []
    return [
        Heading(_("Since the last assessment"), 2),
        *bullets(map(change_in_words, edit.since_last)),
        *map(Paragraph, outcome(edit)),
        Note(start_in_words(edit)),
    ]


def edit_lines(edit: Edit | None) -> list[str]:
    """For the app, which has no flags."""
    if edit is None:
        return []
    opening = _("The players started from those of an earlier version. Since the last assessment:")
    return [" ".join([opening, *map(change_in_words, edit.since_last)]), *outcome(edit)]


def change_in_words(change: Change) -> str:
    before, after = (_value(each) for each in (change.before, change.after))
    if change.before is None or change.after is None:
        text = _("{key} is new: {after}.") if change.before is None else _("{key} is gone.")
    else:
        text = _("{key}: {after} instead of {before}.")
    return text.format(key=key_name(change.key), before=before, after=after)


def _value(value: Any) -> str:
    if value and isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ", ".join(value)
    return value if isinstance(value, str) else shorten(written("", value)[1:])


def outcome(edit: Edit) -> list[str]:
    """One training of each version gives no interval. So it claims only what is beyond both the dice and the spread
    that a verdict allows its seeds."""
    if not edit.scores:
        return []
    before, after = edit.scores
    gap, (low, high) = after.rate - before.rate, wilson(before.wins, before.games)
    said = _("With equal training, the heroes win {before} before the edit and {after} after it: {gap} points.")
    said = said.format(before=Percent(before.rate, 1), after=Percent(after.rate, 1), gap=points(gap))
    if abs(gap) <= max(SPREAD, high - low):
        return [f"{said} {_('So small a change may be luck. To be sure, use compare with --effort.')}"]
    return [f"{said} {_('The edit helps the heroes.') if gap > 0 else _('The edit helps the Overlord.')}"]


def start_in_words(edit: Edit) -> str:
    text = _(
        "The players and the challengers started from those of an earlier version, and trained for {games} more games. "
        "They may keep its habits: before you publish, assess with --afresh."
    ).format(games=grouped(edit.further))
    if edit.since_first == edit.since_last:
        return text
    keys = "; ".join(key_name(change.key) for change in edit.since_first)
    return f"{text} {_('That version differs in: {keys}.').format(keys=keys)}" if keys else text


def edit_dict(edit: Edit | None) -> dict[str, Any]:
    if edit is None:
        return {"started_from": None, "edit": None}
    before, after = map(score_row, edit.scores) if edit.scores else (None, None)
    return {
        "started_from": {
            "players": edit.players,
            "further_games": edit.further,
            "changes": list(map(asdict, edit.since_first)),
        },
        "edit": {
            "changes": list(map(asdict, edit.since_last)),
            "before": before,
            "after": after,
            "difference": edit.scores[1].rate - edit.scores[0].rate if edit.scores else None,
        },
    }
