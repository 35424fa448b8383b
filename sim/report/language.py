"""The language of results: all that they need of `sim.messages`, and the grammar of sentences made from phrases."""

import re

from sim.messages import CATALOGS, Language, _, grouped, language, localized, ngettext, pgettext, speaking

__all__ = [
    "CATALOGS",
    "Language",
    "_",
    "contracted",
    "grouped",
    "language",
    "localized",
    "ngettext",
    "pgettext",
    "speaking",
]

_FRENCH_CONTRACTIONS = {
    "de les": "des",
    "de le": "du",
    "de un": "d'un",
    "de une": "d'une",
    "à les": "aux",
    "à le": "au",
}


def contracted(text: str) -> str:
    """For a sentence that is put together from phrases: French makes "des" of "de les"."""
    if language() != Language.FRENCH:
        return text
    return re.sub(rf"\b({'|'.join(_FRENCH_CONTRACTIONS)})\b", lambda found: _FRENCH_CONTRACTIONS[found[0]], text)
