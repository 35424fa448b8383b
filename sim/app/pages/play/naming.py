"""What the Play tab calls the sides and the levels."""

from __future__ import annotations

from sim.api.playing.saved import Chore, Heading
from sim.report.language import _, pgettext


def side_names() -> dict[str, str]:
    return {"heroes": _("Heroes"), "overlord": _("Overlord"), "both": _("Both sides")}


def level_names() -> dict[str, str]:
    return {
        "random": pgettext("level", "At random"),
        "novice": pgettext("level", "Novice"),
        "seasoned": pgettext("level", "Seasoned"),
        "expert": pgettext("level", "Expert"),
        "trained": pgettext("level", "Trained"),
        "master": pgettext("level", "Master"),
    }


def level_notes() -> dict[str, str]:
    return {
        "random": _("Any legal move, for learning the rules."),
        "novice": _("Plays as in a first game."),
        "seasoned": _("Knows the game, and does not look ahead. The rough figure is theirs."),
        "expert": _("Seasoned, and looks ahead."),
        "trained": _("Has learned this very scenario, which takes a minute or two once. The verdict is theirs."),
        "master": _("Trained, and looks ahead. The strongest."),
    }


def chore_names() -> dict[Chore, str]:
    return {"guard": _("Guard"), "rerolls": _("Rerolls")}


def pairing(heading: Heading) -> str:
    texts = {"heroes": _("The heroes, against {level}"), "overlord": _("The Overlord, against {level}")}
    level = level_names().get(heading.opponent, heading.opponent)
    return texts.get(heading.side, _("Both sides")).format(level=level)
