"""Translating the English that comes with data: names, endings and caveats, fresh or from a saved result.

What the bundled files say is in the message catalog, under the context `data`, or in a card's `french`. A user's own
words are in neither, and stay as they are.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping

from sim.messages import DATA
from sim.report.language import Language, _, language, pgettext
from sim.scenario.catalog import load_catalog
from sim.scenario.names import Named


def translated(text: str, among: Iterable[Named] = ()) -> str:
    """`among` are the names that the text may be made of, beside the cards'."""
    if language() == Language.ENGLISH:
        return text
    names = card_names() | {each.name: each.french or translated(each.name) for each in among}
    return _known(text, names) or _reshaped(text, names) or text


@functools.cache
def card_names() -> dict[str, str]:
    catalog = load_catalog()
    shelves = catalog.sheets, catalog.tiles, catalog.items, catalog.spells, catalog.skills
    return {card["name"]: card.get("french") or card["name"] for shelf in shelves for card in shelf.stated.values()}


def _known(text: str, names: Mapping[str, str]) -> str | None:
    said = pgettext(DATA, text)
    return said if said != text else names.get(text)


def _reshaped(text: str, names: Mapping[str, str]) -> str | None:
    """A `name` or an `other` must be known: "Conan is dead" is not the shape "{name} dead"."""
    for shape, said in _shapes().items():
        if found := re.fullmatch(re.sub(r"\\{(\w+)\\}", _blank, re.escape(shape)), text):
            parts = {key: _known(part, names) or _reshaped(part, names) for key, part in found.groupdict().items()}
            if all(parts.get(key, True) for key in ("name", "other")):
                return said.format_map({key: part or found[key] for key, part in parts.items()})
    if (numbered := re.fullmatch(r"(\+?)(.+?)( \d+)?", text)) and (stem := _known(numbered[2], names)):
        return f"{numbered[1]}{stem}{numbered[3] or ''}"
    return None


def _blank(found: re.Match[str]) -> str:
    return rf"(?P<{found[1]}>\d+)" if found[1] == "number" else f"(?P<{found[1]}>.+?)"


def _shapes() -> dict[str, str]:
    """How the loader and the studies put English together."""
    return {
        "{card}: {key} is unconfirmed ({why}).": _("{card}: {key} is unconfirmed ({why})."),
        "{subject}: {text}.": _("{subject}: {text}."),
        "{subject}: {text}": _("{subject}: {text}"),
        "{item} + {items}": "{item} + {items}",
        "The Overlord killed {who}": _("The Overlord killed {who}"),
        "The heroes killed {who}": _("The heroes killed {who}"),
        "{name}, {other}": "{name}, {other}",
        "{name} or {other}": _("{name} or {other}"),
        "not {name}": _("not {name}"),
        "{name} dead": _("{name} dead"),
        "{name} opened": _("{name} opened"),
        "{name} found": _("{name} found"),
        "{name} carried out": _("{name} carried out"),
        "{name} fled": _("{name} fled"),
        "{name} escaped": _("{name} escaped"),
        "{name} held": _("{name} held"),
        "{name} alive": _("{name} alive"),
        "{name} in play": _("{name} in play"),
        "{name} in {other}": _("{name} in {other}"),
        "{name} holding {other}": _("{name} holding {other}"),
        "{name} at least {number}": _("{name} at least {number}"),
        "{name} at most {number}": _("{name} at most {number}"),
        "{name} equals {number}": _("{name} equals {number}"),
        "count {name}": _("count {name}"),
        "round {number}": _("round {number}"),
        "from round {number}": _("from round {number}"),
        "{name} and {other}": _("{name} and {other}"),
    }
